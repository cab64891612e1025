"""Converts between puzzles and the fields of ninesight's JSON records."""

from typing import Any

from ..puzzles import Board, PuzzleState, format_board
from ..scene import GridLabel
from .board import VariantBoard
from .puzzle import Constraint, VariantPuzzle, format_groups, group_cells, map_cells_to_groups

Record = dict[str, Any]


def _parse_board(text: str) -> Board:
    return [0 if symbol == "." else int(symbol, 17) for symbol in text]


def _parse_cell(name: str | int, size: int) -> int:
    if isinstance(name, int):
        return name
    row, column = name.lower().removeprefix("r").split("c")
    return (int(row) - 1) * size + int(column) - 1


def _parse_constraint(fields: Record, size: int) -> Constraint:
    cells = [_parse_cell(name, size) for name in fields.get("cells", [])]
    if "line" in fields:
        index, is_row = int(fields["line"][1:]) - 1, fields["line"][0] == "r"
        cells = [index * size + k if is_row else k * size + index for k in range(size)]
    digits = [int(digit) for digit in fields.get("digits", [])]
    return Constraint(fields["type"], cells, fields.get("sum") or 0, digits)


def _format_constraint(constraint: Constraint, size: int) -> Record:
    fields: Record = {"type": constraint.type}
    cells = constraint.cells
    if constraint.type == "sandwich":
        is_row = cells[1] == cells[0] + 1
        fields["line"] = f"r{cells[0] // size + 1}" if is_row else f"c{cells[0] + 1}"
    else:
        fields["cells"] = [f"r{cell // size + 1}c{cell % size + 1}" for cell in cells]
    if constraint.type in ("sandwich", "little-killer"):
        fields["sum"] = constraint.sum
    if constraint.digits:
        fields["digits"] = constraint.digits
    return fields


def parse_entries(record: Record) -> Board:
    return _parse_board(record["entries"])


def parse_record(record: Record) -> VariantPuzzle:
    """Return the puzzle of `record`. Cages may be in `cages` or among its `constraints`."""
    size = record.get("size", 9)
    puzzle = VariantPuzzle(size, list(record.get("rules", [])), _parse_board(record["givens"]))
    puzzle.solution = _parse_board(record.get("solution") or record["givens"])
    puzzle.regions = group_cells(record.get("regions") or "") or puzzle.get_boxes()
    constraints = record.get("constraints", [])
    cages = record.get("cages", []) + [item for item in constraints if item["type"] == "cage"]
    puzzle.cages = [sorted(_parse_cell(name, size) for name in cage["cells"]) for cage in cages]
    puzzle.cage_sums = [cage.get("sum") for cage in cages]
    puzzle.constraints = [
        _parse_constraint(item, size) for item in constraints if item["type"] != "cage"
    ]
    return puzzle


def build_grid_label(board: VariantBoard, cells: list[int]) -> GridLabel:
    """Return the label of the grid that consists of `cells`; a samurai has five."""
    puzzle, style, state, size = board.puzzle, board.style, board.state, board.puzzle.size
    givens, solution, entries = (
        [digits[i] for i in cells] for digits in (state.givens, state.solution, state.entries)
    )
    notes = {cells.index(i): digits for i, digits in state.notes.items() if i in cells}
    top, left = divmod(cells[0], puzzle.extent)
    region_by_cell = map_cells_to_groups(puzzle.regions)
    xs, ys = board.xs[left : left + size + 1], board.ys[top : top + size + 1]
    intersections = [(x, y) for y in ys for x in xs]
    metadata: dict[str, object] = {
        "size": size,
        "rules": sorted(puzzle.rules),
        "regions": format_groups(group_cells(region_by_cell[i] for i in cells)),
        "solution": format_board(solution),
        "bold_walls": bool(style.boundary_style),
        "outlined_cages": bool(style.cage_outline),
    }
    if puzzle.cages:
        metadata["cages"] = [
            {"sum": cage_sum, "cells": cage}
            for cage, cage_sum in zip(puzzle.cages, puzzle.get_cage_sums())
        ]
    if puzzle.constraints:
        metadata["constraints"] = [_format_constraint(item, size) for item in puzzle.constraints]
    if board.clues:
        metadata["clues"] = [
            {"type": clue.type, "text": clue.text, "box": [round(x, 3) for x in clue.text_box]}
            for clue in board.clues
        ]
    if style.alphabet[0] in "0A":
        metadata["symbols"] = style.alphabet[:size]
    corners = [intersections[k] for k in (0, size, -1, -1 - size)]
    return GridLabel(
        PuzzleState(givens, solution, entries, notes),
        corners,
        handwritten_cells=[i for i, digit in enumerate(entries) if digit and style.is_on_paper],
        intersections=intersections,
        metadata=metadata,
    )
