"""The fast paths for a PDF page that is one gray JPEG, and for one of gray text and paths."""

import base64
import shutil

import numpy as np
from boards import generate_puzzles
from book_generator import (
    FIRST_GRID_CROP_BOX,
    PAGE_HEIGHT,
    PAGE_WIDTH,
    build_pdf,
    build_pdf_book,
    build_stream,
    encode_image,
    render_page,
)
from harness import CliTestCase
from PIL import Image

[(PUZZLE, _)] = generate_puzzles(1, seed=4)
PAGE_IMAGE = render_page(build_pdf_book([[("No. 1", PUZZLE)]]), dpi=200).convert("L")
JPEG = encode_image(PAGE_IMAGE, "JPEG")
DRAW_SCAN = f"q {PAGE_WIDTH} 0 0 {PAGE_HEIGHT} 0 0 cm /Scan Do Q"


def build_scanned_pdf(content=DRAW_SCAN, page_keys="", image_keys="", jpeg=JPEG):
    image = build_stream(
        f"/Subtype /Image /Width {PAGE_IMAGE.width} /Height {PAGE_IMAGE.height} {image_keys}"
        " /ColorSpace /DeviceGray /BitsPerComponent 8"
        " /Filter [/ASCII85Decode /DCTDecode]",
        base64.a85encode(jpeg).decode() + "~>",
    )
    return build_pdf([content], f"/Resources << /XObject << /Scan 6 0 R >> >> {page_keys}", [image])


class Scans(CliTestCase):
    def read_and_trace(self, pdf):
        """Returns the first record, and whether pdftoppm was run."""
        trace_path = self.directory / "rendered"
        trace_path.unlink(missing_ok=True)
        environment = self.mock_program(
            "pdftoppm", f': >"{trace_path}"\nexec {shutil.which("pdftoppm")} "$@"'
        )
        path = self.write_file("scan.pdf", pdf)
        records = self.get_records_and_derive_status("read", path, env=environment)
        return records[0], trace_path.exists()

    def test_direct_decoding_gives_the_same_result_as_poppler(self):
        expected, was_rendered = self.read_and_trace(build_scanned_pdf(DRAW_SCAN + " 0 0 1 1 re f"))
        self.assertEqual((expected["givens"], was_rendered), (PUZZLE, True))
        for size in (PAGE_IMAGE.size, (900, 1275), (2800, 3967), (1400, 1300)):
            with self.subTest(size):
                jpeg = encode_image(PAGE_IMAGE.resize(size), "JPEG")
                record, was_rendered = self.read_and_trace(
                    build_scanned_pdf("1 0 0 1 0 0 cm BT ET " + DRAW_SCAN, jpeg=jpeg)
                )
                self.assertEqual((record["givens"], was_rendered), (PUZZLE, False))
                np.testing.assert_allclose(record["corners"], expected["corners"], rtol=0, atol=0.6)

    def test_transformed_annotated_and_corrupt_scans_are_rendered_by_poppler(self):
        exif = Image.Exif()
        exif[0x0112] = 3
        for name, pdf in {
            "rotated": build_scanned_pdf(page_keys="/Rotate 180"),
            "cropped": build_scanned_pdf(page_keys=FIRST_GRID_CROP_BOX),
            "annotated": build_scanned_pdf(
                page_keys="/Annots [<< /Subtype /Square /Rect [0 0 9 9] >>]"
            ),
            "translated": build_scanned_pdf("1 0 0 1 5 0 cm " + DRAW_SCAN),
            "upside down": build_scanned_pdf(
                f"{PAGE_WIDTH} 0 0 -{PAGE_HEIGHT} 0 {PAGE_HEIGHT} cm /Scan Do"
            ),
            "matrix restored": build_scanned_pdf(
                f"q {PAGE_WIDTH} 0 0 {PAGE_HEIGHT} 0 0 cm Q /Scan Do"
            ),
            "inverted": build_scanned_pdf(image_keys="/Decode [1 0]"),
            "EXIF orientation": build_scanned_pdf(jpeg=encode_image(PAGE_IMAGE, "JPEG", exif=exif)),
            "truncated": build_scanned_pdf(jpeg=JPEG[: len(JPEG) // 2]),
        }.items():
            with self.subTest(name):
                self.assertTrue(self.read_and_trace(pdf)[1])

    def test_only_a_page_without_colors_is_rendered_in_grayscale(self):
        contents = {
            "0.5 g 0.2 0.2 0.2 RG 0 0 0 1 k": True,
            "BT /F 9 Tf (1 0 0 rg) Tj ET % 1 0 0 rg": True,
            "0.2 0.2 1 rg": False,
            "1 0 0 0 K": False,
            "/DeviceRGB cs 1 0 0 sc": False,
        }
        log_path = self.directory / "arguments"
        environment = self.mock_program(
            "pdftoppm", f"echo \"$@\" >>'{log_path}'\nprintf 'P5 1 1 255 x'"
        )
        path = self.write_file("book.pdf", build_pdf(list(contents)))
        for page in range(1, len(contents) + 1):
            self.run_ninesight("read", path, "--page", page, env=environment, status=3)
        lines = log_path.read_text().splitlines()
        self.assertEqual(["-gray" in line for line in lines], list(contents.values()))
