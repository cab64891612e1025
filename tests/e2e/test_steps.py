"""The commands validate, hint, explain and rate."""

import json

import numpy as np
from boards import parse_cell_name
from harness import CliTestCase
from PIL import Image

EASY_PUZZLE = "..9.....6..56..37.87...9.1...3..1.....14678.....3..6...1.9...23.34..21..6.....7.."
CONFLICTING_PUZZLE = "." * 79 + "99"
UNSOLVABLE_PUZZLE = ".123456789" + "." * 71
DIGITS_TO_LETTERS = str.maketrans("123456789", "ABCDEFGHI")


class Steps(CliTestCase):
    def setUp(self):
        super().setUp()
        self.solution = self.get_records("solve", EASY_PUZZLE)[0]["solution"]

    def write_game(self, entries):
        """Writes EASY_PUZZLE with `entries`, such as {0: "5"}, to a file and returns its path."""
        line = "".join(entries.get(cell, ".") for cell in range(81))
        return self.write_file("game.json", json.dumps({"givens": EASY_PUZZLE, "entries": line}))

    def draw_pixels(self, *arguments, status=0):
        self.run_ninesight(*arguments, "-o", "out.png", status=status)
        return np.asarray(Image.open(self.directory / "out.png").convert("RGB")).astype(int)

    def test_validate_names_each_conflict(self):
        text = self.run_ninesight("validate", CONFLICTING_PUZZLE, status=1).stdout
        self.assertIn("row 9 has 9 twice: r9c8, r9c9\nbox 9 has 9 twice: r9c8, r9c9", text)
        [record] = self.get_records("validate", CONFLICTING_PUZZLE, status=1)
        self.assertEqual((record["valid"], record["complete"]), (False, False))

    def test_validate_checks_only_filled_cells(self):
        [record] = self.get_records("validate", UNSOLVABLE_PUZZLE)
        self.assertEqual((record["valid"], record["status"]), (True, "no-solution"))
        self.assertIn(
            "Incomplete", self.run_ninesight("validate", "--complete", EASY_PUZZLE, status=1).stdout
        )
        self.assertTrue(self.get_records("validate", "--complete", self.solution)[0]["complete"])

    def test_validate_marks_conflicts_in_red(self):
        def find_red_pixels(pixels):
            return np.argwhere(pixels[..., 0] - pixels[..., 2] > 100)

        self.assertEqual(len(find_red_pixels(self.draw_pixels("validate", EASY_PUZZLE))), 0)
        pixels = self.draw_pixels("validate", CONFLICTING_PUZZLE, status=1)
        self.assertTrue((find_red_pixels(pixels).min(axis=0) > 0.7 * len(pixels)).all())

    def test_explain_fills_the_grid(self):
        [record] = self.get_records("explain", EASY_PUZZLE)
        board = list(EASY_PUZZLE)
        for step in record["steps"]:
            for move in step.get("place", []):
                self.assertEqual(board[parse_cell_name(move["cell"])], ".")
                self.assertIn(f"{move['cell']} is {move['digit']}.", step["text"])
                board[parse_cell_name(move["cell"])] = str(move["digit"])
        self.assertEqual("".join(board), self.solution)
        self.assertEqual(self.get_records("hint", EASY_PUZZLE)[0]["steps"], record["steps"][:1])
        self.assertIn(
            record["steps"][5]["text"], self.run_ninesight("hint", "--skip", 5, EASY_PUZZLE).stdout
        )
        [rated] = self.get_records("rate", EASY_PUZZLE)
        self.assertEqual(rated["rating"], max(step["rating"] for step in record["steps"]))

    def test_each_hint_level_reveals_more(self):
        [step] = self.get_records("hint", EASY_PUZZLE)[0]["steps"]
        for level in 1, 2, 3:
            text = self.run_ninesight("hint", "--level", level, EASY_PUZZLE).stdout
            is_shown = [step[part] in text for part in ("where", "technique", "text")]
            self.assertEqual(is_shown, [True, level > 1, level > 2])
        level_1_pixels, level_3_pixels = (
            self.draw_pixels("hint", "--level", level, EASY_PUZZLE) for level in (1, 3)
        )
        self.assertTrue((level_1_pixels != self.draw_pixels("validate", EASY_PUZZLE)).any())
        changed = np.argwhere((level_1_pixels != level_3_pixels).any(axis=2))
        self.assertTrue((np.ptp(changed, axis=0) < len(level_3_pixels) / 8).all())  # one cell

    def test_hint_starts_from_the_entries_and_reports_mistakes_first(self):
        first, second = self.get_records("explain", EASY_PUZZLE)[0]["steps"][:2]
        cell, digit = first["place"][0]["cell"], first["place"][0]["digit"]
        game_path = self.write_game({parse_cell_name(cell): str(digit)})
        self.assertEqual(self.get_records("hint", game_path)[0]["steps"], [second])

        wrong_digit = digit % 9 + 1
        game_path = self.write_game({parse_cell_name(cell): str(wrong_digit)})
        [step] = self.get_records("hint", game_path)[0]["steps"]
        self.assertEqual(
            (step["technique"], step["eliminate"]),
            ("mistake", [{"cell": cell, "digit": wrong_digit}]),
        )
        self.assertIn(
            f"The {wrong_digit} in {cell} is wrong", self.run_ninesight("hint", game_path).stdout
        )

    def test_candidates_are_printed_and_drawn(self):
        for skip, expected_prefix in (0, "r1c1: 1234  r1c2: 24  "), (1, "r1c2: 24  r1c4: "):
            text = self.run_ninesight("hint", "--candidates", "--skip", skip, EASY_PUZZLE).stdout
            self.assertEqual(text[: len(expected_prefix)], expected_prefix)
        [record] = self.get_records("hint", "--candidates", EASY_PUZZLE)
        self.assertEqual(record["candidates"][:3], [[1, 2, 3, 4], [2, 4], []])
        self.assertTrue(
            (
                self.draw_pixels("hint", "--candidates", EASY_PUZZLE)
                != self.draw_pixels("hint", EASY_PUZZLE)
            ).any()
        )

    def test_steps_use_the_symbols_of_the_input(self):
        process = self.run_ninesight("hint", "-", stdin=EASY_PUZZLE.translate(DIGITS_TO_LETTERS))
        cell, symbol = process.stdout.rstrip(".\n").split()[-3::2]
        self.assertEqual(symbol, self.solution.translate(DIGITS_TO_LETTERS)[parse_cell_name(cell)])

    def test_rate_prints_a_line_for_each_puzzle(self):
        one_empty_cell = "." + self.solution[1:]
        process = self.run_ninesight(
            "rate", one_empty_cell, UNSOLVABLE_PUZZLE, CONFLICTING_PUZZLE, status=1
        )
        self.assertEqual(process.stdout, "1.0 easy\nno-solution\nconflict\n")

    def test_a_puzzle_without_a_unique_solution_has_no_steps(self):
        for command in "hint", "explain":
            self.assertEqual(self.get_records(command, "." * 81, status=1)[0]["steps"], [])
            self.assertIn(
                "No solution", self.run_ninesight(command, UNSOLVABLE_PUZZLE, status=1).stdout
            )
            self.assertIn("complete", self.run_ninesight(command, self.solution).stdout)
        self.assertIsNone(self.get_records("rate", "." * 81, status=1)[0]["rating"])
