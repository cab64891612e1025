"""Variants in the findings and output files of batch, and as clean grids."""

import numpy as np
from batch_harness import BatchTestCase
from boards import format_cell_name, generate_puzzles, increment_digit, parse_cell_name
from PIL import Image
from variant_records import build_answer_records, format_json_lines, load_records

VARIANTS = ["killer", "jigsaw", "diagonal", "hyper", "samurai"]


class Findings(BatchTestCase):
    def run_batch_on_records(self, *record_lists, options=(), status):
        self.write_file("book", format_json_lines(*record_lists))
        return self.run_batch("book", *options, status=status)

    def test_answers_without_rules_are_paired_and_give_no_findings(self):
        puzzles = [load_records(variant) for variant in VARIANTS]
        process = self.run_batch_on_records(
            *puzzles, *map(build_answer_records, puzzles), options=["--clean"], status=0
        )
        self.assertIn("5 puzzles, 5 solved, 5 printed answers\nNo findings", process.stdout)
        self.assertNotIn("no puzzle was found", self.read_report())
        self.assertEqual(self.read_report().count('<svg class="figure"'), 5)
        self.assertEqual([row["rules"] for row in self.read_csv("results.csv")][:5], VARIANTS)
        self.assertEqual((self.directory / "out/puzzles.sdm").read_text(), "")

    def test_a_misprinted_sum_is_reported_with_or_without_the_answer(self):
        killer = load_records("killer")
        cage = killer[0]["cages"][4]
        cell, correct_sum = cage["cells"][0], cage["sum"]
        cage["sum"] += 1
        for answers in (build_answer_records(killer), []):
            self.run_batch_on_records(killer, answers, status=1)
            [finding] = self.load_output_records("findings")
            self.assertEqual(finding["finding"], "no-solution")
            self.assertIn("406 instead of 405", finding["message"])
            self.assertIn(
                f"the sum at {cell} from {correct_sum + 1} to {correct_sum}", finding["message"]
            )
            self.assertEqual(
                finding.get("repair"), answers and [{"cell": cell, "sum": correct_sum}] or None
            )
        self.write_file("out/corrections.txt", f"page 1, grid 1: {cell}={correct_sum}:sum")
        self.run_batch("book", status=0)
        [record] = self.load_output_records()
        self.assertEqual(
            (record["solution"], record["cages"][4]["sum"]), (killer[0]["solution"], correct_sum)
        )

    def test_a_misprinted_constraint_is_named_and_can_be_corrected(self):
        puzzle, solution = generate_puzzles(1)[0]
        cell = next(cell for cell in range(8) if puzzle[cell : cell + 2] == "..")
        cells = [format_cell_name(cell), format_cell_name(cell + 1)]
        falling = cells if solution[cell] > solution[cell + 1] else cells[::-1]
        thermo = {"type": "thermo", "cells": falling}
        record = {"size": 9, "givens": puzzle, "constraints": [thermo]}
        for answers in ([], [{"size": 9, "givens": solution}]):
            self.run_batch_on_records([record], answers, status=1)
            self.assertEqual(self.summarize_findings("cells"), [("no-solution", (cells,))])
            self.assertIn(f"a thermometer at {cells[0]} and {cells[1]}", self.read_report())
        for fix, types in [
            (f"{falling[1]}-{falling[0]}=thermo", ["thermo"]),
            (f"{cells[0]}=none {falling[0]}-{falling[1]}=greater", ["greater"]),
            (f"{cells[0]}=no-thermo", []),
        ]:
            self.write_file("out/corrections.txt", f"page 1, grid 1: {fix}")
            self.run_batch("book", "--clean")
            constraints = self.load_output_records()[0].get("constraints", [])
            self.assertEqual([constraint["type"] for constraint in constraints], types)

    def test_puzzles_repeat_only_if_their_constraints_are_equal(self):
        lines = [["r1c1", "r1c2"], ["r5c1", "r5c2"], ["r7c1", "r7c2"]]
        records = [
            {
                "size": 9,
                "givens": 81 * ".",
                "constraints": [{"type": "whisper", "cells": cells} for cells in paths],
            }
            for paths in (lines[:2], lines[1:], [lines[1][::-1], lines[0]])
        ]
        self.run_batch_on_records(records, status=1)
        self.assertEqual(self.summarize_findings("grid")[3:], [("repeat", (1,), (3,))])

    def test_a_misprinted_answer_is_checked_against_the_rules_of_its_puzzle(self):
        for variant, part in (("jigsaw", 0), ("killer", 0), ("samurai", 3)):
            puzzle = load_records(variant)
            answers = build_answer_records(puzzle)
            answers[part]["givens"] = increment_digit(answers[part]["givens"], 40)
            self.run_batch_on_records(puzzle, answers, status=1)
            self.assertEqual(
                self.summarize_findings("grid", "cells"),
                [("wrong-answer", (1 + part, []), (1 + len(puzzle) + part, ["r5c5"]))],
            )

    def test_a_samurai_misprint_is_one_finding_that_one_correction_repairs(self):
        samurai = load_records("samurai")
        answers, givens = build_answer_records(samurai), samurai[4]["givens"]
        cell = max(i for i in range(81) if givens[i] != ".")
        samurai[4]["givens"] = increment_digit(givens, cell)
        self.run_batch_on_records(samurai, answers, status=1)
        [finding] = self.load_output_records("findings")
        [change] = finding["repair"]
        self.assertEqual((finding["grids"][0]["grid"], parse_cell_name(change["cell"])), (5, cell))
        self.assertIn("in the bottom right grid", finding["message"])
        self.write_file(
            "out/corrections.txt", f"page 1, grid 5: {change['cell']}={change['digit']}"
        )
        self.run_batch("book", status=0)
        self.assertEqual(
            self.get_field_values("solution")[:5], [part["solution"] for part in samurai]
        )

    def test_a_repeat_requires_identical_rules(self):
        killers = [load_records("killer", index) for index in (0, 1, 0)]
        self.run_batch_on_records(*killers, status=1)
        self.assertEqual(self.summarize_findings("grid"), [("repeat", (1,), (3,))])

    def test_every_size_is_read_by_default(self):
        book = load_records("6x6"), load_records("diagonal"), load_records("16x16")
        self.run_batch_on_records(*book, status=0)
        self.assertEqual(
            self.get_field_values("solution"), [records[0]["solution"] for records in book]
        )


class CleanGrids(BatchTestCase):
    CELL_SIZE, MARGIN = 80, 30

    def draw_cells(self, records, *arguments, command="check"):
        """Draws `records`, and returns the gray levels indexed by row, column, y and x."""
        self.run_ninesight(
            command, self.write_file("p", format_json_lines(records)), "-o", "p.png", *arguments
        )
        pixels = np.asarray(Image.open(self.directory / "p.png").convert("L"))
        grid_pixels = pixels[self.MARGIN : -self.MARGIN, self.MARGIN : -self.MARGIN]
        size = len(grid_pixels) // self.CELL_SIZE
        return grid_pixels.reshape(size, self.CELL_SIZE, size, self.CELL_SIZE).transpose(0, 2, 1, 3)

    def test_regions_shading_and_cages_are_drawn_at_their_positions(self):
        [jigsaw] = records = load_records("jigsaw-diagonal")
        cells, regions = self.draw_cells(records), np.array(list(jigsaw["regions"])).reshape(9, 9)
        np.testing.assert_array_equal(cells[:, 1:, 40, 2] < 99, regions[:, 1:] != regions[:, :-1])
        np.testing.assert_array_equal(cells[..., 8, 8] < 240, np.eye(9) + np.eye(9)[::-1] > 0)

        [killer] = records = load_records("killer")
        cages = np.zeros(81)
        for cage_index, cage in enumerate(killer["cages"]):
            cages[list(map(parse_cell_name, cage["cells"]))] = cage_index
        cages = cages.reshape(9, 9)
        has_cage_border = self.draw_cells(records)[:-1, :, 72, 25:55].min(axis=-1) < 99
        np.testing.assert_array_equal(has_cage_border, cages[1:] != cages[:-1])

    def test_a_samurai_is_drawn_as_one_figure(self):
        cells = self.draw_cells(load_records("samurai"), command="solve")
        self.assertEqual(cells.shape[:2], (21, 21))
        self.assertEqual((cells[..., 10:70, 10:70].min(axis=(2, 3)) < 150).sum(), 369)

    def test_notes_are_shown_unless_the_solution_is(self):
        [record] = load_records("classic")
        cell = record["givens"].index(".")
        record_with_notes = {**record, "notes": {format_cell_name(cell): [1]}}
        corner = (*divmod(cell, 9), slice(8, 22), slice(8, 22))
        self.assertLess(self.draw_cells([record_with_notes])[corner].min(), 180)
        self.assertEqual(self.draw_cells([record_with_notes], command="solve")[corner].min(), 255)
