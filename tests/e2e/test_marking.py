"""The marked copies and marks.csv that `batch --check` writes."""

import numpy as np
from batch_harness import PUZZLES, BatchTestCase
from book_generator import build_blank_image, build_zip
from harness import load_sample
from PIL import Image


class Marking(BatchTestCase):
    def setUp(self):
        super().setUp()
        self.disable_ocr()

    def test_each_sheet_gets_a_marked_copy_and_a_csv_row(self):
        path, label = load_sample("pencil.jpg")
        blank_image = build_blank_image()
        self.write_file("class/ann.jpg", path.read_bytes())
        self.write_file(
            "class/more.zip", build_zip({"bo.jpg": path.read_bytes(), "cy.png": blank_image})
        )
        self.run_batch("class", status=1)
        self.run_batch("class", "--check", status=1)
        [record] = self.get_records("check", path, "-o", "direct.jpg", status=1)
        entry_count = 81 - label["entries"].count(".")
        photo_row, member_row, blank_row = self.read_csv("marks.csv")
        for row in (photo_row, member_row):
            self.assertEqual(row["wrong_cells"].split(), record["mistakes"])
            self.assertEqual(
                [int(row[key]) for key in ("right", "wrong", "empty", "doubtful")],
                [
                    entry_count - len(record["mistakes"]),
                    len(record["mistakes"]),
                    label["givens"].count(".") - entry_count,
                    0,
                ],
            )
        self.assertEqual(
            (member_row["member"], blank_row["page"], blank_row["right"]), ("bo.jpg", "2", "")
        )
        marked, direct = (
            np.asarray(Image.open(self.directory / name), int)
            for name in ("out/marked/class/ann.jpg", "direct.jpg")
        )
        self.assertLess((abs(marked - direct) > 100).mean(), 0.001)
        self.assertIn("marked/class/more.pdf", self.read_output_files())

    def test_an_existing_marks_csv_is_not_replaced(self):
        self.run_batch(PUZZLES[0])
        user_file = self.write_file("out/marks.csv", "original")
        self.assertIn("did not make", self.run_batch(PUZZLES[0], "--check", status=4).stderr)
        self.assertEqual(user_file.read_text(), "original")
