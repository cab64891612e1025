"""Draws the givens, entries, candidates and margin labels of a variant."""

from dataclasses import replace
from math import isqrt

from ..app_notes import draw_notes
from ..assets import TextStyle
from ..hand_filled import fill_cells
from ..puzzles import PuzzleState
from ..random_paper import sample_player
from ..scene import Box, Point
from ..sheet import blend_colors, expand_box, get_box_point, get_cell_box
from .board import VariantBoard
from .cages import measure_text_width
from .paths import Mask


def _draw_symbol(board: VariantBoard, text_style: TextStyle, position: Point, digit: int) -> None:
    text = board.style.get_symbol(digit)
    text_style.draw_text(board.sheet, position, text)
    if text == "0" and board.style.has_slashed_zero:
        mask = Mask(expand_box((*position, *position), text_style.height), 4)
        half_slash = (0.26 - 0.42j) * text_style.height
        width = 0.8 * text_style.font.weight * text_style.height
        mask.draw_line([complex(*position) - half_slash, complex(*position) + half_slash], width)
        mask.paint_onto(board.sheet, text_style.color)


def _draw_typeset_digits(board: VariantBoard, sum_boxes: dict[int, Box]) -> None:
    """Draw the typeset digits, scaled and moved down so that they barely touch the sums."""
    rng = board.rng
    cell_size = board.theme.cell_size
    digits = board.state.get_digits()
    given = board.appearance.given
    x_fraction, y_fraction = rng.gauss(0.5, 0.01), rng.gauss(0.5, 0.015)
    max_width = max(
        measure_text_width(given, board.style.get_symbol(index + 1))
        for index in range(board.puzzle.size)
    )
    scale = min(1, (0.86 - board.style.thick_width) * cell_size / max_width)
    if sum_boxes:
        cell, sum_box = next(iter(sum_boxes.items()))
        sum_bottom = (sum_box[3] - board.cells[cell][1]) / cell_size
        y_fraction = max(
            y_fraction, min(0.62, sum_bottom + given.height / cell_size / 2 - rng.uniform(0, 0.1))
        )
        free_height = min(
            y_fraction - sum_bottom + 0.04, 0.95 - board.style.cage_inset - y_fraction
        )
        scale = min(scale, max(0.34, 2 * free_height) * cell_size / given.height)
        x_fraction += 0.08 * (sum_bottom > 0.33)
    for i, text_style in board.text_styles.items():
        position = get_box_point(board.cells[i], x_fraction, y_fraction)
        # This point is inside a bulb, but beside any thin line through the cell's center.
        background_point = get_box_point(board.cells[i], 0.74, 0.6)
        text_style = replace(text_style, height=scale * text_style.height).ensure_contrast(
            board.sheet, background_point
        )
        _draw_symbol(board, text_style, position, digits[i])


def _compute_content_boxes(board: VariantBoard, sum_boxes: dict[int, Box]) -> list[Box]:
    """Return the part of each cell that is free of its cage outline and sum."""
    content_boxes = [
        expand_box(box, -board.style.cage_inset * board.theme.cell_size) for box in board.cells
    ]
    for cell, sum_box in sum_boxes.items():
        left, _, right, bottom = content_boxes[cell]
        content_boxes[cell] = left, sum_box[3] + 1, right, bottom
    return content_boxes


def _draw_typeset_notes(board: VariantBoard, content_boxes: list[Box]) -> None:
    size, notes = board.puzzle.size, board.state.notes
    if size <= 9:
        theme = replace(board.theme, cell_size=round(min(box[3] - box[1] for box in content_boxes)))
        draw_notes(
            board.sheet, board.rng, board.assets, theme, board.appearance, content_boxes, notes, 0
        )
        return
    text_style = replace(
        board.appearance.entry, height=0.16 * board.theme.cell_size, color=board.sample_shade(0.7)
    )
    for i, digits in notes.items():
        block = expand_box(content_boxes[i], -0.05 * board.theme.cell_size)
        for digit in digits:
            _draw_symbol(
                board,
                text_style,
                get_box_point(get_cell_box(block, digit - 1, 4, isqrt(size))),
                digit,
            )


def _write_by_hand(board: VariantBoard, content_boxes: list[Box]) -> None:
    state, cells = board.state, board.puzzle.cells
    play_style, writer = sample_player(board.rng, board.assets, state)
    if board.puzzle.size < 9 or board.puzzle.cages:
        play_style = replace(
            play_style,
            stale_note_probability=0,
            max_entry_offset=min(play_style.max_entry_offset, 0.09),
        )
    givens, entries = ([digits[i] for i in cells] for digits in (state.givens, state.entries))
    compact_state = PuzzleState(
        givens, [], entries, {cells.index(i): notes for i, notes in state.notes.items()}
    )
    boxes = [content_boxes[i] for i in cells]
    if board.puzzle.cages:  # an entry keeps about its size, but is shifted away from the sum
        for k, i in enumerate(cells):
            left, top, right, bottom = board.cells[i]
            shift = (content_boxes[i][1] - top) / 2
            boxes[k] = (left + shift, top + shift, right, bottom) if entries[k] else boxes[k]
        play_style = replace(play_style, scribble_probability=0)
        writer = replace(writer, digit_height=min(writer.digit_height, 0.65))
    fill_cells(board.sheet, board.rng, boxes, compact_state, play_style, writer)
    state.notes = {cells[k]: notes for k, notes in compact_state.notes.items()}


def _draw_margin_labels(board: VariantBoard) -> None:
    rng, cell_size, (left, top, right, bottom) = board.rng, board.theme.cell_size, board.box
    color = blend_colors(board.sheet.paper, board.sheet.ink, rng.choice([1, rng.uniform(0.4, 1)]))
    text_style = TextStyle(board.appearance.given.font, cell_size * rng.uniform(0.14, 0.4), color)
    row_format, column_format = rng.choice(
        [("{n}", "{n}")] * 3
        + [("{n:02}", "{n:02}"), ("R{n}", "C{n}"), ("r{n}", "c{n}"), ("{a}", "{n}"), ("{n}", "{a}")]
    )
    y = rng.choice([top - 0.45 * cell_size, top - 0.45 * cell_size, bottom + 0.45 * cell_size])
    x = rng.choice([left - rng.uniform(0.12, 0.45) * cell_size] * 4 + [right + 0.7 * cell_size])
    first_number, first_letter = rng.choice([1, 1, 1, 1, 0]), rng.choice("AAAa")
    for k in range(board.puzzle.extent):
        names = {"n": k + first_number, "a": chr(ord(first_letter) + k)}
        center = board.get_cell_center(k * (board.puzzle.extent + 1))
        text_style.draw_text(board.sheet, (x, center.imag), row_format.format(**names), 1)
        text_style.draw_text(board.sheet, (center.real, y), column_format.format(**names))


def draw_digits(board: VariantBoard, sum_boxes: dict[int, Box]) -> None:
    _draw_typeset_digits(board, sum_boxes)
    if not board.style.is_on_paper:
        _draw_typeset_notes(board, _compute_content_boxes(board, sum_boxes))
    elif any(board.state.entries) or board.state.notes:
        _write_by_hand(board, _compute_content_boxes(board, sum_boxes))
    if board.style.has_margin_labels:
        _draw_margin_labels(board)
