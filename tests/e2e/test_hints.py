"""Hints that start from a player's notes, and the text and drawing of chains."""

import numpy as np
from harness import CliTestCase
from notes import HARD_PUZZLE, compute_candidates
from PIL import Image


class Hints(CliTestCase):
    def setUp(self):
        super().setUp()
        (self.record,) = self.get_records("explain", HARD_PUZZLE)

    def find_first_chain(self):
        """Returns the index and the step of the first chain in the explanation."""
        return next(
            (index, step)
            for index, step in enumerate(self.record["steps"])
            if step.get("eureka") and "chain" in step["technique"]
        )

    def draw_hint(self, *arguments):
        self.run_ninesight("hint", *arguments, "-o", "out.png")
        return np.asarray(Image.open(self.directory / "out.png").convert("RGB")).astype(int)

    def test_a_missing_candidate_is_the_first_hint_and_is_not_revealed(self):
        cells, correct_digit = compute_candidates(HARD_PUZZLE), self.record["solution"][2]
        cells[2] = cells[2].replace(correct_digit, "")
        notes_path = self.write_file(
            "marks.txt", "\n".join(map(" ".join, np.reshape(cells, (9, 9))))
        )
        [step] = self.get_records("hint", notes_path)[0]["steps"]
        self.assertEqual(
            (step["technique"], step["cell"], step["eliminate"], step["pattern"]),
            ("missing candidate", "r1c3", [], []),
        )
        text = self.run_ninesight("hint", notes_path).stdout
        self.assertIn("The notes in r1c3 lack the right digit", text)
        self.assertNotIn(correct_digit, text.replace("r1c3", "").replace("box 1", ""))

    def test_partial_notes_change_nothing(self):
        fix = ("--fix", "r1c3=48:notes")
        self.assertEqual(
            self.get_records("explain", HARD_PUZZLE, *fix)[0]["steps"], self.record["steps"]
        )
        self.assertIn("notes are partial", self.run_ninesight("hint", HARD_PUZZLE, *fix).stdout)

    def test_skip_lists_the_skipped_placements(self):
        [move] = self.record["steps"][0]["place"]
        self.assertIn(
            f"Taken as placed: {move['cell']}={move['digit']}.",
            self.run_ninesight("hint", "--skip", 1, HARD_PUZZLE).stdout,
        )

    def test_a_chain_has_a_line_for_each_link(self):
        skip, step = self.find_first_chain()
        text = self.run_ninesight("hint", "--skip", skip, HARD_PUZZLE).stdout
        self.assertIn(f"{step['lines']}\nEureka: {step['eureka']}\n", text)
        self.assertEqual(step["lines"].replace("\n", " "), step["text"])
        link_lines = [
            line for line in step["lines"].split("\n") if line.startswith(("Then ", "so "))
        ]
        self.assertEqual(len(link_lines), len(step["links"]))
        for line, link in zip(link_lines, step["links"]):
            [target] = link["to"]
            self.assertIn(
                f"{target['cell']} is {'' if link['strong'] else 'not '}{target['digit']}", line
            )

    def test_a_chain_is_drawn_in_two_colors_with_labels(self):
        skip, _ = self.find_first_chain()
        level_1_pixels, level_3_pixels = (
            self.draw_hint(HARD_PUZZLE, "--skip", skip, "--level", level) for level in (1, 3)
        )
        changed = level_3_pixels[(level_1_pixels != level_3_pixels).any(axis=2)]
        for channel in 1, 2:  # green and blue
            self.assertGreater((changed[:, channel] - changed[:, 3 - channel] > 70).sum(), 100)
        self.assertTrue((level_1_pixels[:24] == 255).all() and (level_3_pixels[:24] < 200).any())

    def test_candidates_are_drawn_in_cells_that_held_notes(self):
        pixels_with_notes = self.draw_hint(HARD_PUZZLE, "--candidates", "--fix", "r1c3=48:notes")
        self.assertTrue((pixels_with_notes == self.draw_hint(HARD_PUZZLE, "--candidates")).all())
