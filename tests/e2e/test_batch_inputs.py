"""How batch selects its input files and pages."""

import json
import os
from random import Random

from batch_harness import PUZZLES, SHORT_BOOK, BatchTestCase
from book_generator import FIRST_GRID_CROP_BOX, build_pdf_book, build_tiff_book
from harness import SAMPLES


class BatchInputs(BatchTestCase):
    def setUp(self):
        super().setUp()
        self.disable_ocr()

    def test_directories_are_read_in_natural_order_without_other_files_or_the_output(self):
        names = ["scans/Page1.txt", "scans/page2/x", "scans/page09.sdm", "scans/page10.txt"]
        for name, puzzle in zip(names, PUZZLES):
            self.write_file(name, puzzle)
        self.write_file("scans/z.png", (SAMPLES / "screenshot.png").read_bytes())
        self.write_file("scans/.hidden/a.txt", PUZZLES[0])
        self.write_file("scans/notes.txt", "Scanned on 3 May 2024, pages 1 to 10.\n")
        self.write_file("scans/Thumbs.db", Random(0).randbytes(999))
        self.write_file("scans/saved", 2 * (json.dumps({"givens": PUZZLES[0]}) + "\n"))
        self.write_file("scans/empty", "")
        os.mkfifo(self.directory / "scans/pipe")
        (self.directory / "scans/page2/loop").symlink_to("..")
        for output_directory in ["scans/out", "scans/out", "scans", "scans"]:
            self.run_batch("scans/", output_directory=output_directory)
            self.assertEqual(
                [
                    record["source"]
                    for record in self.load_output_records(output_directory=output_directory)
                ],
                [*names, "scans/z.png"],
            )

    def test_a_corrupt_file_in_a_directory_is_an_error(self):
        self.write_file("scans/1.jpg", "")
        self.write_file("scans/2.txt", f"{PUZZLES[0][1:]}\n{PUZZLES[1]}\n")
        self.assertIn("scans/1.jpg: ", self.run_batch("scans", "absent", status=4).stderr)
        self.assertEqual(self.get_field_values("status"), ["error", "error", "solved", "error"])

    def test_inputs_come_from_arguments_stdin_and_file_lists(self):
        self.write_file("two\nlines", PUZZLES[1])
        self.write_file("list", "two\nlines\0")
        printed_records = self.get_records(
            "batch",
            PUZZLES[2],
            "-",
            "--files-from",
            "list",
            "-o",
            "out",
            stdin=build_pdf_book(SHORT_BOOK[:1]),
        )
        self.assertEqual(printed_records, self.load_output_records())
        self.assertEqual(self.get_field_values("source"), [PUZZLES[2], "-", "two\nlines"])
        self.assertIn("solved/stdin.pdf", self.read_output_files())
        self.write_file("a b", PUZZLES[1])
        self.run_batch("--files-from", "-", stdin="a b\r\n\r\na b\r\n")
        self.assertEqual(self.get_field_values("source"), ["a b"])

    def test_the_pages_option_selects_pages_and_the_copy_keeps_all(self):
        self.write_file("book.tif", build_tiff_book(SHORT_BOOK, page_keys=FIRST_GRID_CROP_BOX))
        self.run_batch("book.tif", PUZZLES[7], "--pages", "2,4-")
        self.assertEqual(self.get_field_values("page"), [2, 4, 1])
        self.assertEqual(self.get_records("read", "out/solved/book.pdf")[2]["givens"], PUZZLES[2])
        self.run_batch("book.tif", "--pages", "9", status=3)

    def test_usage_errors_create_no_files(self):
        self.run_ninesight("batch", PUZZLES[0], status=2)
        for arguments in [[], ["x", "--pages", "4-2"], ["x", "--shard", "3/2"], ["x", "-j", "0"]]:
            self.run_batch(*arguments, status=2)
        self.assertEqual(list(self.directory.iterdir()), [])

    def test_existing_user_files_are_not_replaced(self):
        user_file = self.write_file("out/puzzles.sdm", PUZZLES[0])
        self.assertIn("did not make", self.run_batch(PUZZLES[1], status=4).stderr)
        self.assertEqual(user_file.read_text(), PUZZLES[0])
