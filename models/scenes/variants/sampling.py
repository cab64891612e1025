"""Derives many puzzles from base_puzzles.txt, by changes that preserve the unique solution."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from random import Random

from ..assets import sample_weighted
from ..puzzles import Board, PuzzleState
from .puzzle import (
    EDGE_MARKS,
    MARKS,
    Constraint,
    Groups,
    VariantPuzzle,
    find_components,
    parse_puzzle,
)

BASE_PUZZLES_PATH = Path(__file__).with_name("base_puzzles.txt")


def get_variant_name(puzzle: VariantPuzzle) -> str:
    if set(puzzle.rules) & set(MARKS):
        return "unknown"
    size = [f"{puzzle.size}x{puzzle.size}"] * (puzzle.size != 9)
    return "-".join(puzzle.rules + size) or "classic"


@lru_cache(maxsize=None)
def load_base_puzzles(variant_name: str) -> list[VariantPuzzle]:
    def parse_variant_name(line: str) -> str:
        size, rules, _ = line.split(";", 2)
        return get_variant_name(VariantPuzzle(int(size), rules.split(",") if rules else []))

    lines = BASE_PUZZLES_PATH.read_text().splitlines()
    return [parse_puzzle(line) for line in lines if parse_variant_name(line) == variant_name]


def _sample_isomorph(rng: Random, puzzle: VariantPuzzle) -> VariantPuzzle:
    """Return `puzzle` rotated or mirrored, with its digits permuted as far as its rules allow."""
    extent, digits = puzzle.extent, list(range(1, puzzle.size + 1))
    rows, columns = (range(extent)[:: rng.choice([1, -1])] for _ in "yx")
    row_stride, column_stride = rng.choice([(extent, 1), (extent, 1), (1, extent)])
    target = [row * row_stride + column * column_stride for row in rows for column in columns]
    if puzzle.cages:
        digits = digits[:: rng.choice([1, -1])]
    elif not puzzle.marks:
        rng.shuffle(digits)

    def map_board(original: Board) -> Board:
        return [digit and digits[digit - 1] for _, digit in sorted(zip(target, original))]

    def map_groups(original: Groups) -> Groups:
        return sorted(sorted(target[i] for i in group) for group in original)

    return replace(
        puzzle,
        givens=map_board(puzzle.givens),
        solution=map_board(puzzle.solution),
        alternative_solution=map_board(puzzle.alternative_solution),
        regions=map_groups(puzzle.regions),
        cages=map_groups(puzzle.cages),
        marks=[[target[i] for i in path] for path in puzzle.marks],
    )


def _split_cages(
    rng: Random, puzzle: VariantPuzzle, probability: float, min_cage_size: int
) -> None:
    cages = []
    for cage in puzzle.cages:
        split_index = rng.randint(1, len(cage))
        parts = find_components(cage[:split_index], puzzle.extent) + find_components(
            cage[split_index:], puzzle.extent
        )
        is_allowed = min(map(len, parts)) >= min_cage_size
        if puzzle.rules[-1] != "killer":
            is_allowed &= all(
                sum(puzzle.alternative_solution[i] for i in part) == puzzle.compute_sum(part)
                for part in parts
            )
        cages += parts if is_allowed and rng.random() < probability else [cage]
    puzzle.cages = sorted(cages)


def sample_puzzle(rng: Random, variant_name: str) -> VariantPuzzle:
    puzzle = _sample_isomorph(rng, rng.choice(load_base_puzzles(variant_name)))
    _split_cages(rng, puzzle, rng.choice([0, rng.uniform(0, 0.6)]), rng.choice([1, 2, 2, 2]))
    max_probability = sample_weighted(
        rng, {0: 68, 0.08: 12, 0.45: 20} if puzzle.cages else {0: 15, 0.15: 50, 0.35: 35}
    )
    given_probability = max_probability * rng.uniform(0.3, 1)
    for i in puzzle.cells:
        if (
            puzzle.alternative_solution[i] == puzzle.solution[i]
            and rng.random() < given_probability
        ):
            puzzle.givens[i] = puzzle.solution[i]
    if puzzle.marks:
        mark_type = "unknown-edge" if puzzle.rules[-1] in EDGE_MARKS else "unknown-line"
        puzzle.constraints = [Constraint(mark_type, cells) for cells in puzzle.marks]
        puzzle.rules = puzzle.rules[:-1]
    return puzzle


def sample_state(rng: Random, puzzle: VariantPuzzle, is_playable: bool) -> PuzzleState:
    """Return a state of `puzzle`.

    If `is_playable`, about a third have entries, some with mistakes.
    """
    state = PuzzleState(puzzle.givens, puzzle.solution, [0] * len(puzzle.givens), {})
    empty_cells = [i for i in puzzle.cells if not puzzle.givens[i]]
    if is_playable and rng.random() < 0.36:
        filled_fraction = rng.choice(
            [rng.uniform(0, 0.15), rng.random(), rng.random(), rng.uniform(0.8, 1.3)]
        )
        filled = rng.sample(
            empty_cells, min(len(empty_cells), 1 + int(filled_fraction * len(empty_cells)))
        )
        mistake_count = sample_weighted(rng, {0: 75, 1: 15, 2: 7, 3: 3})
        for k, i in enumerate(filled):
            digit_offset = rng.randrange(1, puzzle.size) if k < mistake_count else 0
            state.entries[i] = (puzzle.solution[i] - 1 + digit_offset) % puzzle.size + 1
    if is_playable and rng.random() < (0.4 if any(state.entries) else 0.08):
        digits, units = state.get_digits(), puzzle.get_units() + puzzle.cages
        unit_digits = [(set(unit), {digits[i] for i in unit}) for unit in units]
        note_probability, max_count = rng.choice([1, rng.random(), 0.15]), rng.choice([2, 3, 4, 9])
        for i in empty_cells:
            if not digits[i] and rng.random() < note_probability:
                peer_digits = set().union(*(used for unit, used in unit_digits if i in unit))
                candidates = [
                    digit for digit in range(1, puzzle.size + 1) if digit not in peer_digits
                ]
                candidates.sort(key=lambda digit: rng.random() - (digit == puzzle.solution[i]))
                state.notes |= {i: sorted(candidates[:max_count])} if candidates else {}
    return state
