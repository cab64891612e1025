"""PDF inputs with unbalanced graphics state, form fields, warnings or encryption."""

import subprocess

import numpy as np
from batch_harness import BatchTestCase
from boards import generate_puzzles
from book_generator import build_pdf, build_stream, draw_page, encrypt_pdf, render_page

PUZZLES, SOLUTIONS = zip(*generate_puzzles(4, seed=9))
GRID_CONTENT = draw_page([("No. 1", PUZZLES[0])])


def find_blue_pixels(pdf):
    pixels = np.asarray(render_page(pdf, dpi=100).convert("RGB"), int)
    return pixels[..., 2] - pixels[..., 0] > 100


class UnusualPdfs(BatchTestCase):
    def solve_pdf(self, pdf, *arguments):
        self.run_ninesight("solve", self.write_file("in.pdf", pdf), "-o", "out.pdf", *arguments)
        return (self.directory / "out.pdf").read_bytes()

    def test_digit_positions_are_independent_of_unbalanced_graphics_state(self):
        expected = find_blue_pixels(self.solve_pdf(build_pdf([GRID_CONTENT])))
        self.assertTrue(expected.any())
        literal_q_tokens = (
            "BT /F 1 Tf (q \\) (q) q) Tj ET /q MP % q\nBI /W 4 /H 1 /BPC 8 /CS /G ID  q Q EI"
        )
        for content in [
            f"{GRID_CONTENT} 0.5 0 0 0.5 0 0 cm q 9 0 0 9 0 0 cm q",
            f"{GRID_CONTENT} Q Q",
            f"q {GRID_CONTENT} Q Q 2 0 0 2 0 0 cm q",
            f"{literal_q_tokens} {GRID_CONTENT} 2 0 0 2 0 0 cm",
        ]:
            with self.subTest(content[-30:]):
                self.assertTrue(
                    (find_blue_pixels(self.solve_pdf(build_pdf([content]))) == expected).all()
                )

    def test_form_fields_do_not_cover_the_drawn_digits(self):
        cell_origins = [
            (31 + 19 * (cell % 9), 522 - 19 * (cell // 9))
            for cell in range(81)
            if PUZZLES[0][cell] == "."
        ]
        fields = " ".join(
            f"<< /Subtype /Widget /Parent 7 0 R /F 4 /AP << /N 6 0 R >> /MK << /BG "
            f"[1 1 0.8] >> /Rect [{x} {y} {x + 17} {y + 17}] >>"
            for x, y in cell_origins
        )
        form = build_pdf(
            [GRID_CONTENT],
            f"/Annots [{fields}]",
            [
                build_stream("/Subtype /Form /BBox [0 0 1 1]", "1 1 0.8 rg 0 0 1 1 re f"),
                "<< /FT /Tx >>",
            ],
        )
        solved = self.solve_pdf(form)
        self.assertIn(SOLUTIONS[0], self.run_ninesight("read", "out.pdf").stdout)
        corner = (2 * cell_origins[0][0] + 3, 2 * (595 - cell_origins[0][1]) - 4)
        self.assertEqual(render_page(solved, dpi=144).getpixel(corner), (255, 255, 204))

    def test_renderer_warnings_are_not_errors(self):
        pages = [f"h {GRID_CONTENT}", "h f 1 2 3 w", "0 0 9 9 re f nonsense"]
        self.run_batch(self.write_file("a.pdf", build_pdf(pages)))
        self.assertEqual(self.get_field_values("status"), ["solved", "no-grid", "no-grid"])
        self.assertEqual(self.get_field_values("warning"), [None] * 3)

    def test_long_empty_and_unicode_passwords_open_a_book_and_encrypt_its_copy(self):
        plain_path = self.write_file("plain.pdf", build_pdf([GRID_CONTENT]))
        for password, argument, cipher in [
            ("p" * 40, "p" * 40, ["256"]),
            ("", "unneeded", ["256"]),
            ("grüße €", "grüße €", ["128", "--use-aes=y"]),
        ]:
            with self.subTest(password):
                self.solve_pdf(encrypt_pdf(plain_path, password, cipher), "--password", argument)
                command = ["qpdf", "--requires-password" if password else "--is-encrypted"]
                subprocess.run([*command, self.directory / "out.pdf"], check=True)
                process = self.run_ninesight("read", "out.pdf", "--password", argument)
                self.assertEqual(process.stdout.strip(), SOLUTIONS[0])
        self.assertIn(
            "is wrong",
            self.run_ninesight("read", "in.pdf", "--password", "grusse", status=4).stderr,
        )
