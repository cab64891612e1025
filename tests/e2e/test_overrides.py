"""The effect of --fix, corrections and --rules on puzzles in images."""

import json

from boards import format_cell_name
from harness import CliTestCase
from PIL import Image, ImageDraw
from variant_records import format_json_lines, load_records


def summarize_records(records):
    return [
        [record[key] for key in ("status", "sure", "doubtful", "givens", "entries")]
        for record in records
    ]


class Overrides(CliTestCase):
    def draw_puzzle(self, records, status=0):
        path = self.directory / "puzzle.png"
        self.run_ninesight(
            "validate",
            self.write_file("puzzle.json", format_json_lines(records)),
            "--clean",
            "-o",
            path,
            status=status,
        )
        return path

    def draw_incomplete_samurai(self):
        """The bottom right part is erased, except for the box that it shares."""
        path = self.draw_puzzle(load_records("samurai"))
        (left, top), _, (right, bottom), _ = self.get_records("solve", path)[4]["corners"]
        box_side = (right - left) / 3 + 3
        with Image.open(path) as image:
            draw = ImageDraw.Draw(image)
            draw.rectangle((left + box_side, top - 9, right + 9, bottom + 9), "white")
            draw.rectangle((left - 9, top + box_side, right + 9, bottom + 9), "white")
            image.save(path)
        return path

    def test_restated_digits_leave_an_incomplete_samurai_unsure(self):
        path = self.draw_incomplete_samurai()
        records = self.get_records("solve", path, status=3)
        part = next(record for record in records if record["status"] == "many-solutions")
        self.assertFalse(part["sure"])
        self.assertIn("samurai", part["advice"])
        fixes = [
            f"g{part['grid']}{format_cell_name(cell)}={digit}"
            for cell, digit in enumerate(part["givens"])
        ]
        one_fix = next(fix for fix in fixes if not fix.endswith("."))
        for fix in (one_fix, ",".join(fixes)):
            self.assertEqual(
                summarize_records(self.get_records("solve", path, "--fix", fix, status=3)),
                summarize_records(records),
            )
        classic_records = self.get_records("solve", path, "--rules", "classic", status=1)
        classic_record = classic_records[part["grid"] - 1]
        self.assertEqual(
            (classic_record["status"], classic_record["sure"]), ("many-solutions", True)
        )

    def test_stated_jigsaw_rule_uses_the_drawn_borders(self):
        [puzzle] = load_records("classic")
        [record] = self.get_records("solve", self.draw_puzzle([puzzle]), "--rules", "jigsaw")
        self.assertEqual((record["rules"], record["solution"]), (["jigsaw"], puzzle["solution"]))

    def test_fix_has_the_same_effect_on_image_text_and_stored_record(self):
        [puzzle] = load_records("killer")
        cage = puzzle["cages"][0]
        fixes = [f"{cage['cells'][-1]}={cage['sum'] - 1}:sum", "r9c9=4:entry", "r9c9=5", "r5c5=6"]
        path = self.draw_puzzle([puzzle])
        [text_record] = self.get_records("solve", "puzzle.json", "--fix", ",".join(fixes), status=1)
        [image_record] = self.get_records("solve", path, "--fix", ",".join(fixes), status=1)
        corrections = self.write_file("corrections.txt", "page 1, grid 1: " + " ".join(fixes))
        self.run_ninesight("batch", path, "-o", "output", "--corrections", corrections, status=1)
        stored_record = json.loads((self.directory / "output/results.jsonl").read_text())
        self.assertEqual(text_record["entries"][80], "5")
        for record in (image_record, stored_record):
            self.assertEqual(summarize_records([record]), summarize_records([text_record]))
            self.assertCountEqual(record["cages"], text_record["cages"])
