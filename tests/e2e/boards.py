"""Generates and edits boards: strings with one character for each cell, and "." if it is empty."""

import sys
from random import Random

from harness import ROOT

sys.path.insert(0, str(ROOT))
from models.scenes.puzzles import format_board, generate_puzzle  # noqa: E402

EMPTY_BOARD = "." * 81
# Each row is a rotation of 1 to 9.
CYCLIC_SOLUTION = "".join(
    str((3 * row + row // 3 + column) % 9 + 1) for row in range(9) for column in range(9)
)


def generate_puzzles(count, seed=0):
    """Returns `count` pairs of givens and solution."""
    rng = Random(seed)
    states = [generate_puzzle(rng) for _ in range(count)]
    return [(format_board(state.givens), format_board(state.solution)) for state in states]


def format_cell_name(cell, size=9):
    """Converts a cell index to a name such as "r3c4"."""
    return f"r{cell // size + 1}c{cell % size + 1}"


def parse_cell_name(name):
    """Converts a name such as "r3c4" to the cell's index in a 9 x 9 board."""
    return 9 * (int(name[1]) - 1) + int(name[3]) - 1


def replace_cell(board, cell, digit):
    return board[:cell] + str(digit) + board[cell + 1 :]


def increment_digit(board, cell):
    """Returns `board` with the next digit in `cell`; 9 becomes 1."""
    return replace_cell(board, cell, int(board[cell]) % 9 + 1)


def permute_puzzle(puzzle, rng):
    """Returns an isomorphic puzzle: transposed, with its rows, columns and digits permuted."""

    def permute_lines():
        return [3 * band + i for band in rng.sample(range(3), 3) for i in rng.sample(range(3), 3)]

    rows, columns = permute_lines(), permute_lines()
    digit_map = str.maketrans("123456789", "".join(rng.sample("123456789", 9)))
    board = "".join(puzzle[9 * row + column] for column in columns for row in rows)
    return board.translate(digit_map)


def add_conflict(puzzle):
    """Copies a given into an empty cell of the first row that has both."""
    start = next(start for start in range(0, 81, 9) if 0 < puzzle[start : start + 9].count(".") < 9)
    return replace_cell(puzzle, puzzle.index(".", start), puzzle[start:].replace(".", "")[0])


def make_ambiguous(puzzle):
    """Removes every 1 and 2, so that exchanging those digits gives a second solution."""
    return puzzle.replace("1", ".").replace("2", ".")


def swap_first_cells(solution):
    return solution[1] + solution[0] + solution[2:]
