"""The Python package: inputs, errors and results."""

import dataclasses
import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy
from book_generator import build_pdf_book, encrypt_pdf
from harness import CliTestCase, load_sample
from PIL import Image
from python_package import PACKAGE_PATH, ninesight, requires_shared_library
from record_requests import PHOTO_PATH, PUZZLE, REQUESTS, SMALL_PUZZLE, TEXT_WITH_FAULTS
from server_harness import ServerTestCase


@requires_shared_library
class Inputs(CliTestCase):
    def assert_givens(self, inputs):
        for index, source in enumerate(inputs):
            with self.subTest(index=index, type=type(source)):
                self.assertEqual([puzzle.givens for puzzle in ninesight.read(source)], [PUZZLE])

    def test_paths_bytes_text_and_boards_are_accepted(self):
        path = self.write_file("1234567890-1234567890", PUZZLE)
        rows = ninesight.read(PUZZLE)[0].rows("givens")
        lines = "\n".join(PUZZLE[start : start + 9] for start in range(0, 81, 9))
        self.assert_givens(
            [
                path,
                str(path),
                self.write_file("\udcff.txt", PUZZLE),
                PHOTO_PATH.read_bytes(),
                bytearray(PUZZLE.encode()),
                io.BytesIO(PUZZLE.encode()),
                PUZZLE,
                lines,
                io.StringIO(lines),
                f"https://example.org/?p={PUZZLE}",
                rows,
                numpy.array(rows),
                numpy.array(rows, float),
                list(numpy.array(rows)),
            ]
        )

    def test_pillow_images_and_arrays_of_any_type_are_accepted(self):
        photo = Image.open(PHOTO_PATH)
        color, gray = numpy.asarray(photo), numpy.asarray(photo.convert("L"))
        alpha_only = numpy.dstack([0 * gray] * 3 + [255 - gray])
        gray_16_bit = gray.astype(numpy.uint16) * 257
        self.assert_givens(
            [
                photo,
                photo.convert("CMYK"),
                Image.fromarray(alpha_only),
                Image.fromarray(gray_16_bit),
                color[..., ::-1],
                gray / 255,
                gray_16_bit,
                alpha_only,
            ]
        )

    def test_coordinates_follow_the_exif_orientation(self):
        exif = Image.Exif()
        exif[0x0112] = 6
        Image.open(PHOTO_PATH).save(path := self.directory / "rotated.jpg", exif=exif)
        numpy.testing.assert_allclose(
            ninesight.read(Image.open(path))[0].corners, ninesight.read(path)[0].corners, atol=3
        )

    def test_errors_are_exceptions_that_name_the_cause(self):
        blank = numpy.full((300, 300), 200, numpy.uint8)
        for error_class, pattern, source, options in (
            (ninesight.ReadError, "absent.jpg: ", "scans-of-2024/absent.jpg", {}),
            (ninesight.FormatError, "80", PUZZLE[:80], {}),
            (ninesight.FormatError, "JPEG", PHOTO_PATH.read_bytes()[:100], {}),
            (ninesight.NoGridError, "corners", blank, {}),
            (ninesight.NoGridError, "no grid 2", PUZZLE, {"grid": 2}),
            (ninesight.UsageError, "no option 'colour'", PUZZLE, {"colour": "red"}),
            (ninesight.UsageError, "page must be", PUZZLE, {"page": 0}),
            (ninesight.UsageError, "NUL", f"{PHOTO_PATH}\0.txt", {}),
            (ninesight.UsageError, "shaped", numpy.zeros((3, 50, 50)), {}),
            (TypeError, "not int", 7, {}),
        ):
            with self.subTest(pattern), self.assertRaisesRegex(error_class, pattern):
                ninesight.solve(source, **options)

    def test_a_password_applies_to_one_call(self):
        plain_path = self.write_file("plain.pdf", build_pdf_book([[]]))
        path = self.write_file("locked.pdf", encrypt_pdf(plain_path, "pä"))
        self.assertIsInstance(next(ninesight.results(path, password="pä")), ninesight.NoGrid)
        self.assertRaises(ninesight.PasswordError, ninesight.solve, path)

    def test_a_missing_library_gives_installation_advice(self):
        process = subprocess.run(
            [sys.executable, "-c", "import ninesight"],
            capture_output=True,
            env={"PYTHONPATH": PACKAGE_PATH, "NINESIGHT_LIBRARY": "absent.so"},
        )
        self.assertRegex(process.stderr.decode(), "ImportError: .*make install")


@requires_shared_library
class Results(ServerTestCase):
    def assert_matches_record(self, value, record):
        if dataclasses.is_dataclass(value):
            for key, expected in record.items():
                self.assert_matches_record(getattr(value, key + "_" * (key == "from")), expected)
        elif isinstance(record, list):
            for item, expected in zip(value, record, strict=True):
                self.assert_matches_record(item, expected)
        else:
            self.assertEqual(value, record)

    def test_results_have_every_field_of_the_records(self):
        server = self.start_server()
        for command, content, options in REQUESTS:
            query = "&".join(f"{name}={value}" for name, value in options.items())
            records = server.post(f"{command}?{query.replace(' ', '+')}", content).json
            results = ninesight.results(content, command, source="upload", **options)
            for result, record in zip(results, records, strict=True):
                if isinstance(result, ninesight.Failure):
                    self.assertIn(record["message"], str(result.error))
                elif isinstance(result, ninesight.NoGrid):
                    self.assertEqual(
                        (record["status"], record["advice"]), ("no-grid", result.advice)
                    )
                else:
                    self.assert_matches_record(result, record)

    def test_each_function_runs_its_command(self):
        [solved] = ninesight.solve(PUZZLE)
        self.assertEqual([sorted(row) for row in solved.rows()], [list(range(1, 10))] * 9)
        self.assertEqual(ninesight.check(PUZZLE, fix=["r1c1=9:entry"])[0].mistakes, ["r1c1"])
        [step] = ninesight.hint(PUZZLE)[0].steps
        self.assertEqual(step.place, [ninesight.Candidate("r1c1", 3)])
        self.assertEqual(len(ninesight.explain(PUZZLE)[0].steps), PUZZLE.count("."))
        self.assertGreater(ninesight.rate(PUZZLE)[0].rating, 1)
        self.assertIs(ninesight.validate(PUZZLE)[0].complete, False)

    def test_any_size_and_the_rules_option_are_supported(self):
        rows = [[2, 0, 0, 0], [4, 0, 0, 0], [0, 0, 0, 4], [0, 0, 0, 3]]
        for source in (SMALL_PUZZLE, "2x2:2c4f4c3", rows, numpy.array(rows)):
            [puzzle] = ninesight.solve(source)
            self.assertEqual((puzzle.rows("givens"), puzzle.box), (rows, ninesight.Box(2, 2)))
        self.assertEqual(ninesight.solve("2x2:2c4f4c3", any_size=False)[0].rows("givens"), rows)
        large = numpy.diag([*range(1, 16), 0])
        self.assertEqual(ninesight.read(large)[0].rows("givens"), large.tolist())
        for rules in ([], ["diagonal", "hyper"]):
            self.assertEqual(ninesight.read(PUZZLE, rules=rules)[0].rules, rules)

    def test_drawings_equal_those_of_the_program(self):
        self.run_ninesight("hint", PHOTO_PATH, "--level", 1, "-o", "hint.jpg")
        self.assertEqual(
            ninesight.draw(PHOTO_PATH, "hint", level=1), (self.directory / "hint.jpg").read_bytes()
        )
        self.assertEqual(ninesight.draw(PUZZLE, output="pdf", clean=True, per_page=2)[:4], b"%PDF")

    def test_threads_and_unfinished_jobs_are_independent(self):
        unfinished = ninesight.results(TEXT_WITH_FAULTS)
        next(unfinished)
        samples = [load_sample(name) for name in ("newspaper.jpg", "pencil.jpg")] * 3
        with ThreadPoolExecutor(3) as pool:
            results = pool.map(ninesight.read, [path for path, _ in samples])
            self.assertEqual(
                [puzzle.givens for [puzzle] in results], [label["givens"] for _, label in samples]
            )
        self.assertEqual([result.grid for result in unfinished], [2, 3, 4])
