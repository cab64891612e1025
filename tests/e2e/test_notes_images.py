"""Recognition of notes (pencil marks) in images."""

import sys

from boards import format_cell_name
from harness import ROOT, CliTestCase
from notes import HARD_PUZZLE, compute_candidates
from PIL import Image

sys.path.insert(0, str(ROOT))
from models import scenes  # noqa: E402


class ImageNotes(CliTestCase):
    def assert_note_accuracy(self, family, cases, min_accuracy):
        """Asserts that at least `min_accuracy` of the cells classified as notes are correct.

        Confident errors may be at most a fifth of the allowed errors.
        """
        correct_count, confident_error_count, errors = 0, 0, []
        for case in cases:
            for seed in range(3):
                scene = scenes.draw_scene(family, case, seed)
                [record] = self.get_records_and_derive_status(
                    "read", scene.save(self.directory, case)
                )
                for cell, digits in scene.grids[0].state.notes.items():
                    name = format_cell_name(cell)
                    if record["notes"].get(name) == digits:
                        correct_count += 1
                    elif record["cells"][cell]["kind"] == "notes":
                        errors.append((case, seed, name, digits, record["notes"].get(name)))
                        confident_error_count += (
                            name in record["notes"].keys() - record["doubtful_notes"]
                        )
        self.assertGreater(correct_count, 30)
        self.assertGreaterEqual(correct_count / (correct_count + len(errors)), min_accuracy, errors)
        self.assertLessEqual(confident_error_count, correct_count * (1 - min_accuracy) / 5, errors)

    def test_notes_are_read_in_screenshots(self):
        self.assert_note_accuracy("screens", ["candidates", "dark-candidates"], 0.95)

    def test_handwritten_notes_are_read(self):
        self.assert_note_accuracy("filled", ["candidates"], 0.75)

    def test_a_note_that_violates_the_rules_is_kept(self):
        self.run_ninesight("hint", "--candidates", "--level", 1, HARD_PUZZLE, "-o", "drawn.png")
        image = Image.open(self.directory / "drawn.png")
        cell_size = (image.width - 60) // 9
        r9c8 = image.crop(
            [36 + cell_size * 7, 36 + cell_size * 8, 24 + cell_size * 8, 24 + cell_size * 9]
        )
        image.paste(r9c8, (36 + cell_size * 2, 36))
        image.save(self.directory / "stale.png")
        [record] = self.get_records("read", "stale.png")
        self.assertEqual(compute_candidates(HARD_PUZZLE)[2], "2468")
        self.assertEqual(record["notes"]["r1c3"], [2, 4, 5, 6, 8])
