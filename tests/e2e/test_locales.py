"""The library's output is independent of the host program's locale."""

import subprocess

from book_generator import build_pdf, build_zip, encode_image, render_page
from harness import CliTestCase
from pdf_forms import GRID_CONTENT, PUZZLE
from python_package import requires_shared_library, run_python


@requires_shared_library
class Locales(CliTestCase):
    SCRIPT = """
        import ctypes, hashlib, json, locale, pathlib
        import ninesight
        from ninesight._library import lib

        def get_decimal_point():
            return locale.localeconv()["decimal_point"]

        def hash_drawing(name, command="solve", **options):
            return hashlib.sha256(ninesight.draw(name, command, **options)).hexdigest()

        locale.setlocale(locale.LC_ALL, "")
        outputs = {name: hash_drawing(name, output="pdf") for name in ("in.pdf", "in.zip")}
        outputs["booklet"] = hash_drawing("in.pdf", output="pdf", clean=True)
        outputs["image"] = hash_drawing("in.pdf", "hint", style="HINT", output="pdf")
        outputs["records"] = repr(ninesight.rate("in.pdf", captions=True))
        outputs["members"] = [puzzle.member for puzzle in ninesight.read("in.zip")]
        outputs["text"] = repr(ninesight.hint("in.txt", rules="DIAGONAL", fix="r1c1=1:GIVEN"))
        try:
            ninesight.read(pathlib.Path("missing.pdf"))
        except ninesight.ReadError as error:
            outputs["error"] = str(error)

        decimal_points = []
        callback = ctypes.CFUNCTYPE(None)(lambda: decimal_points.append(get_decimal_point()))
        reader = ctypes.c_void_p(lib.nine_reader_new())
        lib.nine_set_stage_callback(reader, callback, None, False)
        lib.nine_open_file(reader, b"in.pdf")
        lib.nine_job_start(reader, None)
        outputs["status"] = lib.nine_job_draw_file(reader, b"out.png")
        print(json.dumps([outputs, sorted(set(decimal_points)), get_decimal_point()]))
        """

    def test_outputs_are_identical_in_a_turkish_locale(self):
        """Turkish has a decimal comma, and its lowercase "I" is not "i"."""
        subprocess.run(
            ["localedef", "-i", "tr_TR", "-f", "ISO-8859-9", self.directory / "tr_TR"], check=True
        )
        pdf = build_pdf([GRID_CONTENT], "/CropBox [10.75 340.5 240.25 570.75]")
        image = render_page(pdf)
        self.write_file("in.pdf", pdf)
        self.write_file(
            "in.zip",
            build_zip({"j.png": encode_image(image, "PNG"), "I.GIF": encode_image(image, "GIF")}),
        )
        self.write_file("in.txt", PUZZLE)
        expected, *_ = run_python(self.SCRIPT, self.directory, LC_ALL="C")
        actual, callback_decimal_points, final_decimal_point = run_python(
            self.SCRIPT, self.directory, LC_ALL="tr_TR", LOCPATH=str(self.directory)
        )
        self.assertEqual((expected["members"], expected["status"]), (["I.GIF", "j.png"], 0))
        self.assertEqual(actual, expected)
        self.assertEqual((callback_decimal_points, final_decimal_point), ([","], ","))
