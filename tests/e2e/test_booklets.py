"""The booklet PDF that --clean writes."""

import subprocess

from batch_harness import BatchTestCase
from boards import generate_puzzles
from book_generator import build_pdf_book, check_pdf_structure, render_page
from harness import SAMPLES, load_sample
from PIL import ImageOps
from server_harness import ServerTestCase

PUZZLES, SOLUTIONS = zip(*generate_puzzles(5, seed=5))


class Booklets(BatchTestCase, ServerTestCase):
    def get_pdf_info(self, name):
        return subprocess.check_output(["pdfinfo", self.directory / name], text=True)

    def test_a_booklet_round_trips_with_its_answers(self):
        self.write_file("five.txt", "\n".join(PUZZLES[:5]))
        for arguments, page_count, paper in [
            ([], 3, "A4"),
            (["--per-page", "1"], 7, "A4"),
            (["--per-page", "12", "--paper", "letter"], 2, "letter"),
        ]:
            with self.subTest(arguments):
                self.run_ninesight("solve", "five.txt", "--clean", "-o", "b.pdf", *arguments)
                self.assertRegex(
                    self.get_pdf_info("b.pdf"), rf"(?s)Pages: +{page_count}\n.*\({paper}\)"
                )
                self.run_batch("b.pdf")
                self.assertEqual(self.get_field_values("givens"), [*PUZZLES[:5], *SOLUTIONS[:5]])
                self.assertEqual(self.get_field_values("number"), [1, 2, 3, 4, 5] * 2)
        self.assertNotIn(b"/Image", (self.directory / "b.pdf").read_bytes())
        check_pdf_structure(self.directory / "b.pdf")

    def test_captions_are_kept_and_solve_batch_and_http_give_the_same_bytes(self):
        book = build_pdf_book([[("L-2-7 \\(a\\)\tHard", PUZZLES[0]), ("L-2-7", SOLUTIONS[0])]])
        self.run_ninesight("solve", self.write_file("book.pdf", book), "--clean", "-o", "b.pdf")
        booklet = (self.directory / "b.pdf").read_bytes()
        self.run_batch("book.pdf", "--clean")
        self.assertEqual(self.read_output_files()["booklet.pdf"], booklet)
        server = self.start_server()
        self.assertEqual(server.post("book?clean=true&per-page=4&paper=a4", book).body, booklet)
        self.run_batch("b.pdf")
        self.assertEqual(
            (self.get_field_values("caption"), self.get_field_values("label")[0]),
            (["L-2-7 (a)", "Answer: L-2-7 (a)"], "Hard"),
        )

    def test_a_photo_gives_a_booklet_but_a_solution_alone_does_not(self):
        self.run_ninesight("solve", SAMPLES / "newspaper.jpg", "--clean", "-o", "b.pdf")
        self.assertEqual(
            self.get_records("read", "b.pdf")[0]["givens"],
            load_sample("newspaper.jpg")[1]["givens"],
        )
        process = self.run_ninesight("solve", SOLUTIONS[0], "--clean", "-o", "c.pdf", status=4)
        self.assertIn("no puzzle", process.stderr)
        self.run_ninesight("solve", PUZZLES[0], "--per-page", "2", status=2)

    def test_a_trim_size_has_an_embedded_font_and_a_gutter_on_alternate_sides(self):
        self.write_file("two.txt", "\n".join(PUZZLES[:2]))
        for paper, size in [("6x9in", "432 x 648"), ("15,2 x 22,9 cm", "430.9 x 649.1")]:
            options = ["--clean", "--per-page", "1", "--paper", paper]
            self.run_ninesight("solve", "two.txt", "-o", "b.pdf", *options)
            self.assertIn(f"{size} pts", self.get_pdf_info("b.pdf"))
        fonts = subprocess.check_output(["pdffonts", self.directory / "b.pdf"], text=True)
        self.assertRegex(fonts, r"-\nLiberationSans +TrueType +WinAnsi +yes [^\n]*\n$")
        for page in (1, 2):
            image = render_page((self.directory / "b.pdf").read_bytes(), page, dpi=72)
            left, _, right, _ = ImageOps.invert(image).getbbox()
            inner, outer = (left, image.width - right)[:: 1 if page == 1 else -1]
            self.assertGreater(inner, outer + 18)
            self.assertGreater(outer, 18)
        for paper in ("6x9", "0x9in", "6x900in", "6.1.1x9in", "a3x"):
            process = self.run_batch("two.txt", "--clean", "--paper", paper, status=2)
            self.assertIn(f"not '{paper}'", process.stderr)

    def test_a_rule_without_a_drawing_is_named(self):
        options = ["--rules", "anti-knight", "--clean", "-o", "b.pdf"]
        self.run_ninesight("solve", "1" + 80 * ".", *options, status=1)
        text = subprocess.check_output(["pdftotext", self.directory / "b.pdf", "-"], text=True)
        self.assertIn("anti-knight", text)
