"""Printed signs that are not symbols of the puzzle: misprints, and zeros in the empty cells."""

import sys
from random import Random

from boards import format_cell_name
from harness import ROOT, CliTestCase

sys.path.insert(0, str(ROOT))
from models.scenes.grid_printing import PrintStyle, print_grid  # noqa: E402
from models.scenes.puzzle_pool import sample_puzzle  # noqa: E402
from models.scenes.puzzles import format_board  # noqa: E402
from models.scenes.sheet import WHITE, Sheet, create_square  # noqa: E402


class InvalidSymbolTest(CliTestCase):
    def read_state(self, state):
        sheet, path = Sheet(520, 520, WHITE), self.directory / "puzzle.png"
        print_grid(sheet, create_square(35, 35, 450), state, PrintStyle())
        sheet.image.save(path)
        (record,) = self.get_records_and_derive_status("check", path)
        self.assertEqual(record["givens"], format_board(state.givens))
        return record

    def test_sign_is_not_replaced_by_the_similar_digit_that_the_solution_needs(self):
        for sign, digit in (("0", 8), ("0", 6), ("A", 4), ("X", 7)):
            with self.subTest(sign=sign, digit=digit):
                state = sample_puzzle(Random(digit), 24)
                cell = state.givens.index(digit)
                state.givens[cell], state.signs[cell] = 0, sign
                record = self.read_state(state)
                self.assertEqual(record["invalid"], [format_cell_name(cell)])
                self.assertFalse(record["sure"])

    def test_zeros_in_all_empty_cells_are_empty(self):
        state = sample_puzzle(Random(1), 30)
        state.signs = dict.fromkeys(state.get_empty_cells(), "0")
        record = self.read_state(state)
        self.assertEqual((record["status"], record["sure"]), ("solved", True))
        self.assertNotIn("invalid", record)
