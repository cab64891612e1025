"""Corrections files in batch, merge and the server."""

import numpy as np
from batch_harness import BatchTestCase, add_captions
from boards import add_conflict, generate_puzzles, swap_first_cells
from book_generator import build_pdf_book, encode_image, render_page
from PIL import Image
from server_harness import ServerTestCase

PUZZLES, SOLUTIONS = zip(*generate_puzzles(2, seed=5))


def find_red_pixels(image):
    pixels = np.asarray(image.convert("RGB"), np.int16)
    return pixels[..., 0] - pixels[..., 2] > 25


class Corrections(BatchTestCase, ServerTestCase):
    def setUp(self):
        super().setUp()
        self.conflict_cell = PUZZLES[1].index(".")
        self.faulty_puzzle = add_conflict(PUZZLES[1])
        self.correction = f"page 1, grid 2: r1c{self.conflict_cell + 1}=."
        self.write_file(
            "book.pdf",
            build_pdf_book(
                [
                    add_captions("Puzzle", 1, [PUZZLES[0], self.faulty_puzzle]),
                    add_captions("Answer", 1, [swap_first_cells(SOLUTIONS[0]), SOLUTIONS[1]]),
                ]
            ),
        )

    def render_solved_page(self, page):
        return render_page(self.read_output_files()["solved/book.pdf"], page, dpi=144)

    def test_the_solved_copy_highlights_unsolved_puzzles_and_wrong_cells_only(self):
        self.run_batch("book.pdf", status=1)
        red_mask = find_red_pixels(self.render_solved_page(1))
        self.assertEqual(
            (red_mask[110:450, 60:400].any(), red_mask[110:450, 440:780].mean() > 0.5),
            (False, True),
        )
        red_mask = find_red_pixels(self.render_solved_page(2))
        self.assertTrue(red_mask[110:148, 60:98].any() and red_mask[110:148, 98:136].any())
        red_mask[106:152, 56:140] = False
        self.assertFalse(red_mask.any())

    def test_corrections_apply_to_every_output_and_persist_without_rendering(self):
        self.run_batch("book.pdf", status=1)
        text = f"\ufeff# mine\r\nPage 1 Grid 2: R1C{self.conflict_cell + 1} = ., ok\r\n"
        text += "page 2, grid 1: ignore"
        for arguments in (["--corrections", self.write_file("mine.txt", text)], []):
            self.run_batch("book.pdf", *arguments, env=self.mock_renderer())
            self.assertEqual((self.get_rendered_pages(), self.summarize_findings()), ([], []))
            record = self.load_output_records()[1]
            self.assertEqual((record["solution"], record["corrected"]), (SOLUTIONS[1], True))
            self.assertEqual(record["cells"][self.conflict_cell]["kind"], "empty")
            self.assertEqual(self.read_csv("results.csv")[1]["givens"], PUZZLES[1])
            self.assertFalse(find_red_pixels(self.render_solved_page(1)).any())
        self.run_batch("book.pdf", "--corrections", self.write_file("none.txt", ""), status=1)
        self.assertEqual(self.get_field_values("givens")[1], self.faulty_puzzle)
        self.assertEqual(self.read_output_files()["corrections.old.txt"], text.encode())

    def test_merge_applies_the_corrections_of_shards(self):
        self.write_file("1/corrections.txt", self.correction + " ok")
        for shard, status in ("1", 0), ("2", 1):
            self.run_batch(
                "book.pdf", "--shard", f"{shard}/2", output_directory=shard, status=status
            )
        self.run_ninesight("merge", "1", "2", "-o", "out", status=1)
        self.assertEqual(self.summarize_findings("page"), [("wrong-answer", (1,), (2,))])

    def test_a_corrected_image_is_drawn_again(self):
        self.disable_ocr()
        self.write_file(
            "p.png", encode_image(render_page(build_pdf_book([[("", self.faulty_puzzle)]])), "PNG")
        )
        self.run_batch("p.png", status=1)
        self.write_file("out/corrections.txt", self.correction.replace("grid 2", "grid 1") + " ok")
        self.run_batch("p.png")
        self.assertFalse(find_red_pixels(Image.open(self.directory / "out/solved/p.png")).any())

    def test_malformed_and_unmatched_lines_are_reported(self):
        self.write_file("a.txt", PUZZLES[0])
        for text, status, cause in [
            ("\n\nr1c1=4", 2, "line 3: write it like"),
            ("page 1, grid 1: r1=4", 2, "'r1=4'"),
            ("page 1, grid 1: ok".encode("utf-16"), 2, "UTF-8"),
            ("page 1, grid 2: ok", 4, "no grid 2"),
            ("b.txt page 1, grid 1: ok", 4, "no input"),
            ("page 1, grid 1: r10c1=4", 4, "outside"),
        ]:
            process = self.run_batch(
                "a.txt", "--corrections", self.write_file("c", text), status=status
            )
            self.assertIn(cause, process.stderr)

    def test_http_matches_the_findings_and_corrections_of_batch(self):
        server = self.start_server()
        book = (self.directory / "book.pdf").read_bytes()
        for text in ["page 1, grid 2: ok", self.correction + " ok"]:
            self.run_batch("book.pdf", "--corrections", self.write_file("c", text), status=1)
            query = f"source=book.pdf&corrections={text.replace(' ', '+')}"
            http_records = server.post(f"rate?findings=true&captions=true&{query}", book).json
            self.assertEqual(
                [record for record in http_records if "unchecked" not in record],
                self.load_output_records() + self.load_output_records("findings"),
            )
        self.assertFalse(
            find_red_pixels(render_page(server.post(f"book?{query}", book).body)).any()
        )
        long_corrections = "%0A".join(["page+1,+grid+1:+ok"] * 3000)
        self.assertEqual(
            server.post(f"read?corrections={long_corrections}", PUZZLES[0]).status, 200
        )
        for line in ["page+3,+grid+1:+ok", "page+1,+grid+3:+ok", "x.pdf,+page+1,+grid+1:+ok"]:
            self.assertEqual(server.post(f"book?corrections={line}", book).status, 400)
