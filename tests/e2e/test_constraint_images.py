"""Recognition of drawn constraints and of rules in the text, in generated images.

tests/bench/bench_constraint_images.py measures the same on many more styles.
"""

import sys
from random import Random

from constraint_generator import DRAWN_RULES, generate_record
from harness import BINARY, ROOT, CliTestCase
from PIL import Image, ImageDraw, ImageOps
from variant_records import format_json_lines

sys.path.insert(0, str(ROOT))
from models.scenes.assets import load_basic_assets  # noqa: E402
from models.scenes.sheet import SANS, load_font  # noqa: E402
from models.scenes.variants import draw_record_scene  # noqa: E402


def list_constraints(record):
    """Returns the constraints in a form that ignores their order, and that of undirected cells."""
    return sorted(
        (
            item["type"],
            sorted(item.get("cells", [])),
            item["cells"][0] if item["type"] in ("thermo", "arrow", "greater") else "",
            [item.get(key) for key in ("sum", "line", "digits")],
        )
        for item in record["constraints"]
    )


class ConstraintImages(CliTestCase):
    def draw_clean_puzzle(self, puzzle):
        path = self.directory / "printed.png"
        text_path = self.write_file("puzzle.json", format_json_lines([puzzle]))
        self.run_ninesight("validate", text_path, "--clean", "-o", path)
        return path

    def test_combined_constraints_are_read(self):
        """A sure record has every constraint, and any other lacks at most one."""
        for rules in (
            ["thermo", "kropki", "sandwich"],
            ["arrow", "xv", "little-killer"],
            ["whisper", "renban", "odd-even"],
            ["palindrome", "quadruple", "greater-than"],
            ["killer", "consecutive"],
        ):
            with self.subTest(rules):
                puzzle = generate_record(Random(1), BINARY, rules)
                path = self.draw_clean_puzzle(puzzle)
                [record] = self.get_records_and_derive_status("solve", path)
                self.assertEqual(record["solution"], puzzle["solution"])
                actual, expected = list_constraints(record), list_constraints(puzzle)
                self.assertEqual([item for item in actual if item not in expected], [])
                self.assertGreaterEqual(len(actual), len(expected) - (not record["sure"]))
                self.assertCountEqual(record.get("cages", []), puzzle.get("cages", []))

    def test_scenes_are_solved_or_unsure(self):
        """Some styles are barely legible, so three scenes may be unsolved."""
        self.disable_ocr()
        solutions = {}
        for rule in DRAWN_RULES:
            rng = Random(rule)
            puzzle = generate_record(rng, BINARY, [rule], size=6)
            scene = draw_record_scene(rng, load_basic_assets(), puzzle, "screen")
            solutions[str(scene.save(self.directory, rule))] = puzzle["solution"]
        unsolved = [
            record
            for record in self.get_records_and_derive_status("solve", *solutions)
            if record.get("solution") != solutions[record["source"]]
        ]
        self.assertEqual([record["source"] for record in unsolved if record.get("sure")], [])
        self.assertLessEqual(len(unsolved), 3, [record["source"] for record in unsolved])

    def test_options_override_the_constraints(self):
        puzzle = generate_record(Random(2), BINARY, ["thermo"])
        path = self.draw_clean_puzzle(puzzle)
        [record] = self.get_records_and_derive_status("solve", path, "--rules", "classic")
        self.assertEqual((record["rules"], record["status"]), ([], "many-solutions"))
        cells = puzzle["constraints"][0]["cells"]
        reversal = "-".join(reversed(cells)) + "=thermo"
        [record] = self.get_records_and_derive_status("read", path, "--fix", reversal)
        self.assertIn({"type": "thermo", "cells": cells[::-1]}, record["constraints"])
        self.assertEqual(len(record["constraints"]), len(puzzle["constraints"]))

    def test_a_clean_image_names_its_undrawn_rule(self):
        puzzle = generate_record(Random(3), BINARY, ["anti-knight"])
        path = self.draw_clean_puzzle({"givens": puzzle["givens"], "rules": ["anti-knight"]})
        [record] = self.get_records("solve", path)
        self.assertEqual(record["rules"], ["anti-knight"])
        self.assertEqual(record["solution"], puzzle["solution"])

    def test_an_undrawn_rule_comes_from_an_option_or_the_text(self):
        puzzle = generate_record(Random(3), BINARY, ["anti-knight"])
        path = self.draw_clean_puzzle({"givens": puzzle["givens"]})
        [record] = self.get_records("solve", path, status=3)
        self.assertIn("--rules anti-knight", record["advice"])
        [record] = self.get_records("solve", path, "--add-rules", "anti-knight")
        self.assertEqual(record["solution"], puzzle["solution"])
        with Image.open(path) as image:
            page = ImageOps.expand(image.convert("L"), (0, 0, 0, image.height // 6), "white")
            ImageDraw.Draw(page).text(
                (image.width // 12, image.height),
                "Cells a knight's move apart must\nnot contain the same digit.",
                font=load_font(SANS, image.width // 26),
            )
        page.save(path)
        [record] = self.get_records("solve", path)
        self.assertEqual(record["rules"], ["anti-knight"])
