"""Generates many puzzle states cheaply, by permuting and filling a small pool of puzzles."""

from functools import cache
from pathlib import Path
from random import Random

from .assets import sample_weighted
from .puzzles import (
    DIGITS,
    UNITS,
    Board,
    PuzzleState,
    Symmetry,
    compute_candidates,
    find_solution,
    format_board,
    generate_puzzle,
    has_another_solution,
    rotate_cell_180,
)


def _mirror_cell(cell: int) -> int:
    return cell + 8 - 2 * (cell % 9)


def _map_to_self(cell: int) -> int:
    return cell


SYMMETRY_WEIGHTS: dict[Symmetry, float] = {rotate_cell_180: 42, _mirror_cell: 13, _map_to_self: 45}
POOL_SIZE = 20  # puzzles per symmetry
POOL_PATH = Path(__file__).with_name("base_puzzles.txt")  # the output of running this module
# Removing givens at random stops at about 22 givens. These puzzles have fewer; they came from a
# long search that moved givens.
SPARSE_PUZZLES = [
    ".2..5...9.......2....8.....5.1.6....86.5..4....7...3............4...1.87...32.5..",
    "423.....9...8.........1..7..91......8....6........436.......6..7......8....32.5..",
    "4.......9...5.......21...7..94.7.....65.....2......3..15.....8......9.......2.5..",
    "4.6.....9...5............7..9..7.........6..2..1...3...5.....8..2...9...8...2.5..",
]
INVALID_SIGNS = ["0"] * 24 + list("ABCDEFGHJKLMNPQRSTUVWXYZabcdefx?#*") + ["10", "11", "12", "17"]
PLACEHOLDER_WEIGHTS = {"0": 6, ".": 2, "-": 1}
SIMILAR_DIGITS = dict(zip(DIGITS, "74 73 852 91 638 58 129 3569 478".split()))


def _sample_line_order(rng: Random, is_symmetric: bool) -> list[int]:
    """Return a row order that preserves bands and, if `is_symmetric`, opposite pairs."""
    if not is_symmetric:
        return [3 * band + k for band in rng.sample(range(3), 3) for k in rng.sample(range(3), 3)]
    half = rng.sample(rng.choice([(0, 1, 2), (6, 7, 8)]), 3) + [rng.choice([3, 5])]
    return half + [4] + [8 - line for line in reversed(half)]


def _permute_puzzle(rng: Random, state: PuzzleState, symmetry: Symmetry) -> list[Board]:
    rows = _sample_line_order(rng, symmetry is rotate_cell_180)
    columns = _sample_line_order(rng, symmetry is not _map_to_self)
    digit_map = [0, *rng.sample(DIGITS, 9)]
    cells = [9 * row + column for row in rows for column in columns]
    return [[digit_map[board[i]] for i in cells] for board in (state.givens, state.solution)]


def _transpose_board(board: Board) -> Board:
    return [board[i % 9 * 9 + i // 9] for i in range(81)]


def _parse_board(text: str) -> Board:
    return [int(digit) for digit in text.replace(".", "0")]


@cache
def _load_pool() -> dict[Symmetry, list[PuzzleState]]:
    """Return a few minimal puzzles of each symmetry, with the fewest givens first."""
    pool: dict[Symmetry, list[PuzzleState]] = {symmetry: [] for symmetry in SYMMETRY_WEIGHTS}
    lines = [line.split() for line in POOL_PATH.read_text().splitlines()]
    for index, givens, solution in sorted(lines, key=lambda line: -line[1].count(".")):
        state = PuzzleState(_parse_board(givens), _parse_board(solution), [0] * 81, {})
        pool[list(SYMMETRY_WEIGHTS)[int(index)]].append(state)
    return pool


def sample_puzzle(rng: Random, given_count: int) -> PuzzleState:
    """Return an unplayed puzzle with a unique solution and about `given_count` givens."""
    symmetry = sample_weighted(rng, SYMMETRY_WEIGHTS) if given_count > 22 else _map_to_self
    states = _load_pool()[symmetry]
    eligible = [state for state in states if 81 - state.givens.count(0) <= given_count]
    givens, solution = _permute_puzzle(rng, rng.choice(eligible or states[:3]), symmetry)
    for cell in rng.sample(range(81), 81):
        if 81 - givens.count(0) < given_count:
            givens[cell], givens[symmetry(cell)] = solution[cell], solution[symmetry(cell)]
    if rng.random() < 0.5:
        givens, solution = _transpose_board(givens), _transpose_board(solution)
    return PuzzleState(givens, solution, [0] * 81, {})


def add_givens(rng: Random, state: PuzzleState, count: int) -> None:
    """Make `count` more digits of the solution givens, but leave one cell empty."""
    cells = state.get_empty_cells()
    for cell in rng.sample(cells, max(0, min(count, len(cells) - 1))):
        state.givens[cell] = state.solution[cell]


def keep_givens(rng: Random, state: PuzzleState, count: int) -> None:
    """Remove all but `count` of the givens."""
    cells = [i for i in rng.sample(range(81), 81) if state.givens[i]]
    for cell in cells[count:]:
        state.givens[cell] = 0


def randomize_digits(rng: Random, state: PuzzleState) -> None:
    """Replace some or all of the givens and entries by random digits."""
    fraction = rng.choice([1, 1, rng.uniform(0.05, 0.5)])
    for board in (state.givens, state.entries):
        board[:] = [
            rng.choice(DIGITS) if digit and rng.random() < fraction else digit for digit in board
        ]


def add_invalid_signs(rng: Random, state: PuzzleState) -> None:
    """Replace one to three givens by signs that are not digits."""
    cells = [i for i in rng.sample(range(81), 81) if state.givens[i]]
    for cell in cells[: rng.choice([1, 1, 2, 3])]:
        state.givens[cell], state.signs[cell] = 0, rng.choice(INVALID_SIGNS)


def add_placeholders(rng: Random, state: PuzzleState) -> None:
    """Print the same sign in every empty cell."""
    state.notes.clear()
    state.signs = dict.fromkeys(state.get_empty_cells(), sample_weighted(rng, PLACEHOLDER_WEIGHTS))


def add_misprint(rng: Random, state: PuzzleState) -> None:
    """Remove givens until there are several solutions, change one, or add a wrong one."""
    givens = state.givens
    misprint_type = rng.choice(["dropped", "conflicting", "conflict-free", "extra"])
    if misprint_type == "extra" and state.get_empty_cells():
        cell = rng.choice(state.get_empty_cells())
        givens[cell] = _sample_wrong_digit(rng, state.solution[cell])
        return
    for cell in rng.sample(range(81), 81):
        if not givens[cell]:
            continue
        correct_digit, givens[cell] = givens[cell], 0
        if misprint_type == "dropped":
            if has_another_solution(givens, state.solution, cell) or givens.count(0) < 12:
                return
            continue
        conflict_free_digits = [
            digit for digit in compute_candidates(givens, cell) if digit != correct_digit
        ]
        givens[cell] = (
            rng.choice(conflict_free_digits)
            if conflict_free_digits and misprint_type == "conflict-free"
            else _sample_wrong_digit(rng, correct_digit)
        )
        return


def _sample_wrong_digit(rng: Random, correct_digit: int) -> int:
    others = [digit for digit in DIGITS if digit != correct_digit]
    return rng.choice([int(rng.choice(SIMILAR_DIGITS[correct_digit])), rng.choice(others)])


def add_entries(rng: Random, state: PuzzleState, count: int, has_mistakes: bool) -> None:
    """Add `count` entries to `state`: in random order, digit by digit, or unit by unit."""
    empty_cells, unit_type = state.get_empty_cells(), rng.randrange(3)
    rank, order = rng.sample(range(27), 27), rng.choice(["any", "any", "digit", "unit"])
    rng.shuffle(empty_cells)
    if order != "any":
        key = state.solution if order == "digit" else [units[unit_type] for units in UNITS]
        empty_cells.sort(key=lambda i: rank[key[i]] + rng.uniform(0, 8))
    filled = empty_cells[:count]
    for cell in filled:
        state.entries[cell] = state.solution[cell]
    mistake_count = has_mistakes * sample_weighted(rng, {1: 55, 2: 25, 3: 12, 6: 8})
    for cell in rng.sample(filled, min(mistake_count, len(filled))):
        conflict_free_digits = [
            digit
            for digit in compute_candidates(state.get_digits(), cell)
            if digit != state.solution[cell]
        ]
        avoids_conflict = conflict_free_digits and rng.random() < 0.6
        state.entries[cell] = (
            rng.choice(conflict_free_digits)
            if avoids_conflict
            else _sample_wrong_digit(rng, state.solution[cell])
        )


def add_notes(rng: Random, state: PuzzleState, has_lone_notes: bool = False) -> None:
    """Add candidates to all or some empty cells. They may be complete, outdated or partial."""
    board = state.givens if rng.random() < 0.15 else state.get_digits()
    fraction = rng.choice([1, 1, rng.random(), 0.12])
    max_count = sample_weighted(rng, {9: 55, 3: 15, 2: 22, 1: 8})
    if has_lone_notes:
        fraction, max_count = rng.uniform(0.05, 0.6), rng.choice([1, 1, 2])
    for cell in state.get_empty_cells():
        digits = compute_candidates(board, cell)
        if digits and rng.random() < fraction:
            note_count = (
                len(digits)
                if max_count == 9
                else rng.choice([max_count, rng.randint(1, max_count)])
            )
            digits.sort(key=lambda digit: rng.random() - 0.8 * (digit == state.solution[cell]))
            state.notes[cell] = sorted(digits[:note_count])


def print_pool() -> None:
    """Print the index of each puzzle's symmetry, its givens and its solution."""
    rng = Random(1)
    for index, symmetry in enumerate(SYMMETRY_WEIGHTS):
        boards = [generate_puzzle(rng, 17, symmetry).givens for _ in range(POOL_SIZE)]
        boards += map(_parse_board, SPARSE_PUZZLES if symmetry is _map_to_self else [])
        for givens in boards:
            print(index, format_board(givens), format_board(find_solution(givens) or []))


if __name__ == "__main__":
    print_pool()
