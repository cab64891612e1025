"""The solved copies that batch writes, and the escaping of file names."""

import os

import numpy as np
from batch_harness import PUZZLES, SHORT_BOOK, SOLUTIONS, BatchTestCase
from book_generator import (
    FIRST_GRID_CROP_BOX,
    build_pdf_book,
    build_scan,
    build_tiff_book,
    check_pdf_structure,
    encode_image,
    encrypt_pdf,
    render_page,
)
from PIL import Image


class SolvedCopies(BatchTestCase):
    def assert_solved_in_place(self, original, solved):
        """Asserts that blue digits were added at the centers of the empty cells, and only there."""
        self.assertEqual(original.size, solved.size)
        [record] = self.get_records("read", "-", stdin=encode_image(original, "PNG"))
        pixels = np.asarray(solved.convert("RGB"), int)
        blue_mask = pixels[..., 2] - pixels[..., 0] > 60
        radius = round(np.hypot(*np.subtract(*record["corners"][:2])) / 9 * 0.4)
        stray_mask = blue_mask.copy()
        for cell, given in zip(record["cells"], record["givens"]):
            x, y = map(round, cell["centre"])
            center_region = np.s_[y - radius : y + radius, x - radius : x + radius]
            self.assertEqual(blue_mask[center_region].any(), given == ".")
            stray_mask[center_region] = False
        self.assertFalse(stray_mask.any())
        [solved_record] = self.get_records("read", "-", stdin=encode_image(solved, "PNG"))
        self.assertEqual(
            [cell["digit"] for cell in solved_record["cells"]], [*map(int, SOLUTIONS[0])]
        )

    def test_digits_are_added_to_rotated_and_cropped_pages_as_vectors(self):
        for degrees in [0, 90, 180, -90]:
            with self.subTest(degrees):
                page_keys = f"/Rotate {degrees} /CropBox [12 250 300 580] /TrimBox [50 300 200 500]"
                original = build_pdf_book(SHORT_BOOK[:1], page_keys)
                self.run_batch(self.write_file("book.pdf", original))
                solved = self.read_output_files()["solved/book.pdf"]
                self.assertIn(b"(First puzzles)", solved)
                self.assertNotIn(b"/Image", solved)
                self.assert_solved_in_place(render_page(original), render_page(solved))
        check_pdf_structure(self.directory / "out/solved/book.pdf")

    def test_a_tiff_becomes_a_pdf_of_the_same_size(self):
        self.disable_ocr()
        self.run_batch(self.write_file("book.tif", build_tiff_book(SHORT_BOOK[1::-1], dpi=288)))
        check_pdf_structure(self.directory / "out/solved/book.pdf")
        self.assert_solved_in_place(
            render_page(build_pdf_book(SHORT_BOOK), dpi=144),
            render_page(self.read_output_files()["solved/book.pdf"], 2, dpi=144),
        )

    def test_the_copy_of_an_encrypted_book_is_encrypted(self):
        self.write_file(
            "a.pdf",
            encrypt_pdf(self.write_file("plain.pdf", build_pdf_book(SHORT_BOOK[:1])), "word"),
        )
        self.run_batch("a.pdf", PUZZLES[1], "--password", "wrong", status=4)
        self.assertEqual(self.get_field_values("status"), ["error", "solved"])
        self.run_batch("a.pdf", "--password", "word")
        self.assertIn(b"/Encrypt", self.read_output_files()["solved/a.pdf"])

    def test_output_names_are_unique_ignoring_case(self):
        self.disable_ocr()
        names = ["a/p.png", "b/p.png", "b/P.gif", "b/p-2.png", "b/p.jpg"]
        for name, puzzle in zip(names, PUZZLES):
            self.write_file(name, build_scan(puzzle, Image.registered_extensions()[name[-4:]]))
        self.run_batch(*names)
        copies = {
            name: data for name, data in self.read_output_files().items() if "solved/" in name
        }
        self.assertEqual(len(set(copies.values())), len(names))
        self.assertEqual(len({name.lower() for name in copies}), len(names))

    def test_file_names_are_escaped_in_json_csv_and_html(self):
        names = [b"=1+1", b'@a,"b"\n', b"<img src=x onerror=alert(1)>#?.png", b"caf\xe9"]
        for name, puzzle in zip(names, PUZZLES):
            page = encode_image(
                render_page(build_pdf_book([[("+Puzzle 1", puzzle)]], FIRST_GRID_CROP_BOX)), "PNG"
            )
            self.write_file(os.fsdecode(name), page)
        self.run_batch(*names)
        decoded_names = [name.decode(errors="replace") for name in names]
        self.assertEqual(self.get_field_values("source"), decoded_names)
        rows = self.read_csv("results.csv")
        self.assertEqual(
            [row["source"] for row in rows], ["'=1+1", "'" + decoded_names[1], *decoded_names[2:]]
        )
        self.assertEqual([row["solution"] for row in rows], list(SOLUTIONS[:4]))
        self.assertEqual(rows[0]["caption"], "'+Puzzle 1")
        report = self.read_report()
        self.assertNotIn("<img src=x", report)
        self.assertIn('href="solved/%3Cimg%20src%3Dx%20onerror%3Dalert%281%29%3E%23%3F.png', report)
