"""Caption recognition in text layers and scans."""

from batch_harness import BatchTestCase, add_captions
from boards import generate_puzzles
from book_generator import build_pdf, build_pdf_book, build_stream, build_tiff_book, draw_page
from harness import SAMPLES

PUZZLES, SOLUTIONS = zip(*generate_puzzles(3, seed=5))
SIDE_CAPTION_POSITIONS = [(52, 540), (250, 540), (52, 300), (250, 300)]


class Captions(BatchTestCase):
    def test_bold_digits_that_touch_are_not_a_badge(self):
        self.run_batch(SAMPLES / "pencil.jpg", status=1)  # an entry is wrong
        self.assertEqual(self.get_field_values("number"), [453])

    def test_every_style_is_read_from_the_text_layer_and_from_a_scan(self):
        for caption_template, layout in [
            ("L-2-{}\tMedium", {"style": "bar", "font": "B"}),
            ("No. {}", {"style": "tab"}),
            ("{}", {"style": "disc", "font": "B"}),
            ("Puzzle {}\tEasy", {"style": "centre", "font": "T"}),
            ("{}", {"style": "left", "positions": SIDE_CAPTION_POSITIONS, "cell_size": 16}),
            ("#{}", {"style": "right", "positions": SIDE_CAPTION_POSITIONS, "cell_size": 14}),
        ]:
            pages = [[(caption_template.format(17 + index), PUZZLES[index]) for index in range(2)]]

            with self.subTest(layout["style"]):
                self.run_batch(
                    self.write_file("a.pdf", build_pdf_book(pages, **layout)),
                    self.write_file("b.tif", build_tiff_book(pages, **layout)),
                    status=1,
                )
                self.assertEqual(
                    [
                        (record["caption"], record["label"], record["number"])
                        for record in self.load_output_records()
                    ],
                    2
                    * [
                        (text.partition("\t")[0], text.partition("\t")[2] or None, 17 + index)
                        for index, (text, _) in enumerate(pages[0])
                    ],
                )

    def test_invisible_text_and_page_numbers_are_not_captions(self):
        content = draw_page([("", PUZZLES[0])]) + (
            "\nBT /F 9 Tf 110 325 Td (12) Tj ET\n1 g BT /F 9 Tf 30 547 Td (No. 4) Tj ET"
        )
        self.run_batch(self.write_file("book.pdf", build_pdf([content])))
        self.assertEqual(self.get_field_values("caption"), [None])

    def test_numbers_are_repaired_in_the_text_layer_of_a_scan_only(self):
        content = draw_page(
            [(f"No. {number}", PUZZLES[i]) for i, number in enumerate([11, 72, 13])]
        )
        scan_image = build_stream(
            "/Subtype /Image /Width 64 /Height 64 /BitsPerComponent 1 /ColorSpace "
            "/DeviceGray /Filter /ASCIIHexDecode",
            "F" * 1024 + ">",
        )
        book = build_pdf(
            [content, f"q 420 0 0 595 0 0 cm /I Do Q {content}"],
            "/Resources << /Font << /F 3 0 R >> /XObject << /I 6 0 R >> >>",
            [scan_image],
        )
        self.run_batch(self.write_file("book.pdf", book), status=1)
        self.assertEqual(self.get_field_values("number"), [11, 72, 13, 11, 12, 13])

    def test_small_grids_are_rendered_again_at_a_higher_resolution(self):
        page = add_captions("No.", 1, SOLUTIONS[:2])
        self.run_batch(
            self.write_file("book.pdf", build_pdf_book([page], cell_size=4, font_size=4)),
            env=self.mock_renderer(),
        )
        self.assertEqual(self.get_rendered_pages(), [1, 1])
        self.assertEqual(
            list(zip(self.get_field_values("caption"), self.get_field_values("givens"))), page
        )
