"""Generates random classic puzzles with a unique solution, and partly solved states of them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

Board = list[int]  # 81 digits, row by row, with 0 for an empty cell
DigitChange = tuple[int, int]  # the correct digit of a cell, and the digit written there instead
Symmetry = Callable[[int], int]  # maps a cell index to that of its symmetric cell

DIGITS = range(1, 10)
UNITS = [(i // 9, 9 + i % 9, 18 + i // 27 * 3 + i % 9 // 3) for i in range(81)]
PEERS = [[j for j in range(81) if j != i and set(UNITS[i]) & set(UNITS[j])] for i in range(81)]


@dataclass
class PuzzleState:
    """A puzzle, its solution, and a player's entries and notes."""

    givens: Board
    solution: Board
    entries: Board
    notes: dict[int, list[int]]
    # The text that is printed in cells without a digit: placeholders, or misprints such as "0".
    signs: dict[int, str] = field(default_factory=dict)

    def get_digits(self) -> Board:
        return [given or entry for given, entry in zip(self.givens, self.entries)]

    def get_empty_cells(self) -> list[int]:
        return [i for i, digit in enumerate(self.get_digits()) if not digit and i not in self.signs]


def format_board(board: Board) -> str:
    return "".join(".123456789ABCDEFG"[digit] for digit in board)


def compute_candidates(board: Board, cell: int) -> list[int]:
    peer_digits = {board[peer] for peer in PEERS[cell]}
    return [digit for digit in DIGITS if digit not in peer_digits]


def find_solution(givens: Board) -> Board | None:
    """Return any one solution of `givens`, which must have no conflict, or None."""
    board, unit_masks = givens[:], [0] * 27

    def toggle_digit(cell: int) -> None:
        for unit in UNITS[cell]:
            unit_masks[unit] ^= 1 << board[cell]

    def search_cells(empty_cells: list[int]) -> bool:
        if not empty_cells:
            return True
        excluded_masks = [
            unit_masks[a] | unit_masks[b] | unit_masks[c]
            for a, b, c in map(UNITS.__getitem__, empty_cells)
        ]
        most_excluded = max(excluded_masks, key=int.bit_count)
        index = excluded_masks.index(most_excluded)
        cell, remaining_cells = empty_cells[index], empty_cells[:index] + empty_cells[index + 1 :]
        for digit in DIGITS:
            if not most_excluded >> digit & 1:
                board[cell] = digit
                toggle_digit(cell)
                if search_cells(remaining_cells):
                    return True
                toggle_digit(cell)
        return False

    for cell in range(81):
        if board[cell]:
            toggle_digit(cell)
    return board if search_cells([i for i in range(81) if not board[i]]) else None


def generate_solution(rng: Random) -> Board:
    """Return a random solved board.

    The three boxes on the diagonal share no unit, so they are filled independently first.
    """
    board = [0] * 81
    for corner in (0, 30, 60):
        for k, digit in enumerate(rng.sample(DIGITS, 9)):
            board[corner + k // 3 * 9 + k % 3] = digit
    return find_solution(board) or generate_solution(rng)


def has_another_solution(givens: Board, solution: Board, cell: int) -> bool:
    other_digits = (digit for digit in compute_candidates(givens, cell) if digit != solution[cell])
    return any(
        find_solution(givens[:cell] + [digit] + givens[cell + 1 :]) for digit in other_digits
    )


def rotate_cell_180(cell: int) -> int:
    return 80 - cell


def generate_puzzle(
    rng: Random, given_count: int = 0, symmetry: Symmetry = rotate_cell_180
) -> PuzzleState:
    """Return an unplayed puzzle with `symmetry`, reduced to `given_count` givens if possible.

    A `given_count` of 0 selects a random count from 27 to 36.
    """
    given_count = given_count or rng.randint(27, 36)
    solution = generate_solution(rng)
    givens = solution[:]
    representatives = [cell for cell in range(81) if cell <= symmetry(cell)]
    for cell in rng.sample(representatives, len(representatives)):
        if 81 - givens.count(0) <= given_count:
            break
        pair = {cell, symmetry(cell)}
        reduced = [0 if i in pair else digit for i, digit in enumerate(givens)]
        if not any(has_another_solution(reduced, solution, i) for i in pair):
            givens = reduced
    return PuzzleState(givens, solution, [0] * 81, {})


def generate_played_puzzle(
    rng: Random,
    filled_fraction: float,
    note_probability: float = 0,
    change: DigitChange | None = None,
) -> PuzzleState:
    """Return a puzzle with entries in `filled_fraction` of its empty cells.

    Each remaining cell has notes with `note_probability`. Every digit occurs among the entries, so
    any `change` is possible. It alters one entry and consumes no random number, so the rest of a
    scene is unchanged.
    """
    state = generate_puzzle(rng)
    while any(state.givens.count(digit) == 9 for digit in DIGITS):
        state = generate_puzzle(rng)
    empty_cells = state.get_empty_cells()
    rng.shuffle(empty_cells)
    cell_by_digit = {state.solution[cell]: cell for cell in empty_cells}
    for cell in empty_cells[: round(filled_fraction * len(empty_cells))] + list(
        cell_by_digit.values()
    ):
        state.entries[cell] = state.solution[cell]
    board = state.get_digits()
    state.notes = {
        i: compute_candidates(board, i)
        for i in state.get_empty_cells()
        if rng.random() < note_probability
    }
    if change:
        correct_digit, written_digit = change
        cells = [cell for cell in empty_cells if state.entries[cell] == correct_digit]
        # Prefer a mistake that causes no conflict, since it is harder to detect.
        conflict_free_cells = [
            cell for cell in cells if written_digit in compute_candidates(board, cell)
        ]
        state.entries[(conflict_free_cells or cells)[0]] = written_digit
    return state
