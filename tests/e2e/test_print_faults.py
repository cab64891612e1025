"""Proofreading: faults and text that only a printed page can have."""

from batch_harness import BatchTestCase, add_captions
from boards import add_conflict, format_cell_name, generate_puzzles, replace_cell
from book_generator import (
    DEFAULT_POSITIONS,
    build_pdf,
    build_pdf_book,
    build_tiff_book,
    draw_page,
    encode_image,
    render_page,
)

PUZZLES, SOLUTIONS = zip(*generate_puzzles(4, seed=5))
EMPTY_CELL = PUZZLES[0].index(".")
GIVEN_CELL = next(cell for cell, digit in enumerate(PUZZLES[0]) if digit != ".")


class PrintFaults(BatchTestCase):
    def run_on_pages(self, pages, *options, status):
        self.write_file("book.pdf", build_pdf_book(pages))
        return self.run_batch("book.pdf", *options, status=status)

    def test_an_invalid_symbol_is_a_fault_until_a_correction_says_it_was_misread(self):
        puzzles = [replace_cell(PUZZLES[0], EMPTY_CELL, "0"), replace_cell(PUZZLES[1], 40, "B")]
        answer = replace_cell(SOLUTIONS[2], 3, "0")
        page = [*add_captions("No.", 1, [*puzzles, PUZZLES[2]]), ("", answer)]
        self.run_on_pages([page], status=1)
        name = format_cell_name(EMPTY_CELL)
        self.assertEqual(
            self.summarize_findings("grid", "cells"),
            [
                ("invalid-symbol", (1, [name])),
                ("invalid-symbol", (2, ["r5c5"])),
                ("wrong-answer", (3, []), (4, ["r1c4"])),
            ],
        )
        self.write_file("out/corrections.txt", f"page 1, grid 1: {name}=.\npage 1, grid 2: ok")
        self.run_batch("book.pdf", status=1)
        self.assertEqual(self.get_field_values("invalid"), [None, ["r5c5"], None, ["r1c4"]])
        self.assertEqual(self.summarize_findings("grid")[0], ("invalid-symbol", (2,)))

    def test_zeros_in_every_empty_cell_are_empty_cells(self):
        self.run_on_pages([[("", PUZZLES[0].replace(".", "0"))]], status=0)
        self.assertEqual(self.get_field_values("givens"), [PUZZLES[0]])

    def test_a_cell_whose_text_differs_from_its_glyph_is_unsure(self):
        invisible_text = draw_page([("", SOLUTIONS[0])])
        remapped_digit = draw_page([("", PUZZLES[0])]).replace(
            f"({PUZZLES[0][GIVEN_CELL]}) Tj",
            f"/Span << /ActualText ({int(PUZZLES[0][GIVEN_CELL]) % 9 + 1}) >> BDC"
            f" ({PUZZLES[0][GIVEN_CELL]}) Tj EMC",
            1,
        )
        hidden_solution = "\n".join([draw_page([("", PUZZLES[0])]), "3 Tr", invisible_text])
        self.write_file("book.pdf", build_pdf([remapped_digit, hidden_solution]))
        first, second = self.get_records("read", "book.pdf", status=3)
        self.assertEqual(first["doubtful"], [format_cell_name(GIVEN_CELL)])
        self.assertEqual((first["givens"], second["sure"]), (PUZZLES[0], True))

    def test_a_grid_that_runs_off_the_page_is_the_only_finding(self):
        positions = [*DEFAULT_POSITIONS[:1], (330, 540), *DEFAULT_POSITIONS[2:]]
        pages = [
            draw_page(add_captions("No.", 1, PUZZLES), positions=positions),
            draw_page(add_captions("Solution", 1, SOLUTIONS)),
        ]
        self.run_batch(self.write_file("book.pdf", build_pdf(pages)), status=1)
        self.assertEqual(self.summarize_findings("page", "grid"), [("cut-off", (1, None))])
        self.assertIn("Page 1</a>: Cut off", self.read_report())

    def test_a_blank_grid_is_no_puzzle(self):
        self.run_on_pages([[("", PUZZLES[0]), ("Notes", 81 * ".")]], status=0)
        self.assertEqual([row["kind"] for row in self.read_csv("results.csv")].count("puzzle"), 1)

    def test_a_heading_labels_every_puzzle_of_its_page(self):
        grids = draw_page(add_captions("No.", 1, PUZZLES[:2]), positions=DEFAULT_POSITIONS[2:])
        pdf = build_pdf(
            [f"{grids}\nBT /B 16 Tf 170 400 Td ({text}) Tj ET" for text in ("Hard", "Easy to Hard")]
        )
        self.write_file("a.pdf", pdf)
        self.write_file("b.png", encode_image(render_page(pdf, dpi=200), "PNG"))
        self.run_batch("a.pdf", "b.png", status=1)
        self.assertEqual(self.get_field_values("label")[::2], ["Hard", None, "Hard"])
        self.assertEqual(self.get_field_values("label")[1::2], ["Hard", None, "Hard"])

    def test_a_clear_number_in_a_scan_is_reported_as_printed(self):
        page = [(f"No. {number}", PUZZLES[index]) for index, number in enumerate([11, 12, 12, 14])]
        self.run_batch(self.write_file("book.tif", build_tiff_book([page])), status=1)
        self.assertEqual(self.summarize_findings("grid"), [("duplicate-number", (2,), (3,))])

    def test_corrections_ignore_a_page_range(self):
        pages = [[("", add_conflict(puzzle))] for puzzle in PUZZLES[:3]]
        self.run_on_pages(pages, status=1)
        for line, remaining_pages in [
            ("pages 1-2: ignore", [3]),
            ("book.pdf, Page 2: ignore # an example", [1, 3]),
            ("pages 1, 3 \N{EN DASH} : ignore", [2]),
        ]:
            self.write_file("out/corrections.txt", line)
            self.run_batch("book.pdf", status=1)
            self.assertEqual(
                self.summarize_findings("page"), [("conflict", (page,)) for page in remaining_pages]
            )
        for line, status in [("pages 4-: ignore", 4), ("pages 1 2: ignore", 2), ("pages 1: ok", 2)]:
            self.write_file("out/corrections.txt", line)
            self.assertIn("line 1", self.run_batch("book.pdf", status=status).stderr)

    def test_a_correction_cannot_hide_a_misprint_silently(self):
        faulty = add_conflict(PUZZLES[0])
        cell = next(cell for cell in range(81) if faulty[cell] != PUZZLES[0][cell])
        self.run_on_pages([[("No. 1", faulty)]], status=1)
        self.write_file("out/corrections.txt", f"page 1, grid 1: {format_cell_name(cell)}=.")
        self.assertIn("corrections overrule", self.run_batch("book.pdf").stdout.splitlines()[0])
        self.assertIn("A correction overrules a sure reading", self.read_report())
        corrected = render_page(self.read_output_files()["solved/book.pdf"], dpi=72)
        beside_grid = corrected.convert("L").crop((204, 76, 220, 92))
        self.assertLess(beside_grid.getextrema()[0], 200)
