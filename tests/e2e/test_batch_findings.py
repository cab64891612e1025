"""The findings and captions that batch reports for a book."""

from random import Random

from batch_harness import PUZZLES, SHORT_BOOK, SOLUTIONS, BatchTestCase, add_captions
from boards import add_conflict, make_ambiguous, permute_puzzle, replace_cell, swap_first_cells
from book_generator import build_pdf_book, build_tiff_book
from harness import SAMPLES


class Findings(BatchTestCase):
    def test_every_fault_type_in_one_book_is_found(self):
        puzzles = [
            *PUZZLES[:4],
            add_conflict(PUZZLES[4]),
            make_ambiguous(PUZZLES[5]),
            PUZZLES[0],
            permute_puzzle(PUZZLES[1], Random(1)),
        ]
        answers = [
            SOLUTIONS[4],
            swap_first_cells(SOLUTIONS[2]),
            SOLUTIONS[0],
            swap_first_cells(SOLUTIONS[5]),
        ]
        pages = [
            add_captions("Puzzle", 1, puzzles[:4]),
            add_captions("Puzzle", 5, puzzles[4:]),
            [],
            [(f"Answer {number}", answer) for number, answer in zip([5, 3, 1, 6], answers)],
        ]
        self.write_file("book.pdf", build_pdf_book(pages))
        self.assertIn("8 puzzles, 6 solved, 4 printed", self.run_batch("book.pdf", status=1).stdout)
        self.assertEqual(self.get_field_values("givens"), [*puzzles, None, *answers])
        self.assertEqual(
            [caption for caption in self.get_field_values("caption") if caption],
            [caption for page in pages for caption, _ in page],
        )
        self.assertEqual(
            self.summarize_findings("page", "grid"),
            [
                ("conflict", (2, 1)),
                ("many-solutions", (2, 2)),
                ("repeat", (1, 1), (2, 3)),
                ("disguised-repeat", (1, 2), (2, 4)),
                ("wrong-answer", (1, 3), (4, 2)),
                ("wrong-answer", (2, 2), (4, 4)),
            ],
        )
        files = self.read_output_files()
        self.assertEqual(files["puzzles.sdm"].decode().replace("0", ".").split(), puzzles)
        self.assertEqual(files["report.html"].count(b"data:image/jpeg;base64,/9j/"), 10)
        self.assertIn(
            f"change r1c1 from {SOLUTIONS[2][1]} to {SOLUTIONS[2][0]}".encode(),
            files["report.html"],
        )

    def test_isomorphic_puzzles_are_repeats_but_a_near_copy_is_not(self):
        rng, empty_cell = Random(2), PUZZLES[0].index(".")
        near_copy = replace_cell(PUZZLES[0], empty_cell, SOLUTIONS[0][empty_cell])
        lines = [permute_puzzle(puzzle, rng) for puzzle in PUZZLES * 5] + [near_copy, "." * 81]
        self.run_batch(self.write_file("many.txt", "\n".join(lines)), status=1)
        self.assertEqual(
            self.summarize_findings("grid"),
            [
                ("disguised-repeat", *((number,) for number in range(first_number, 41, 8)))
                for first_number in range(1, 9)
            ],
        )

    def test_an_answer_is_paired_with_a_puzzle_in_the_same_file(self):
        self.write_file("a.txt", f"{PUZZLES[0]}\n{SOLUTIONS[0]}\n{swap_first_cells(SOLUTIONS[7])}")
        self.write_file("b.txt", f"{swap_first_cells(SOLUTIONS[0])}\n{PUZZLES[0]}")
        self.run_batch("a.txt", "b.txt", status=1)
        self.assertEqual(
            self.summarize_findings("source", "grid"),
            [
                ("repeat", ("a.txt", 1), ("b.txt", 2)),
                ("wrong-answer", ("a.txt", 3)),
                ("wrong-answer", ("b.txt", 2), ("b.txt", 1)),
            ],
        )

    def test_filled_in_copies_have_mistakes_but_are_not_repeats(self):
        self.disable_ocr()
        for name in ["ann.jpg", "bo.jpg"]:
            self.write_file(f"class/{name}", (SAMPLES / "pencil.jpg").read_bytes())
        self.run_batch("class", status=1)
        self.assertEqual(
            self.summarize_findings("source"),
            [("mistakes", ("class/ann.jpg",)), ("mistakes", ("class/bo.jpg",))],
        )

    def test_captions_below_the_grids_of_a_rotated_page_are_read(self):
        page = add_captions("No.", 21, PUZZLES[:4])
        self.run_batch(
            self.write_file("book.pdf", build_pdf_book([page], "/Rotate 180", style="below"))
        )
        self.assertEqual(self.get_field_values("caption"), [caption for caption, _ in page])

    def test_captions_of_scans_are_read_once_the_ocr_model_is_installed(self):
        books = [
            self.write_file("a.pdf", build_pdf_book(SHORT_BOOK[:1])),
            self.write_file("b.tif", build_tiff_book(SHORT_BOOK[1:2])),
        ]
        process = self.run_batch(*books, env={"TESSDATA_PREFIX": str(self.directory)})
        self.assertEqual(
            (self.get_field_values("caption"), process.stderr), (["Puzzle 1", None], "")
        )
        self.run_batch(*books)
        self.assertEqual(self.get_field_values("caption"), ["Puzzle 1", "Puzzle 2"])
