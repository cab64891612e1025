"""The Python package keeps its released names, and the documented examples give their results."""
import dataclasses
import inspect
import os
import subprocess
import sys

import numpy
from harness import parse_json_lines
from PIL import Image
from probe_values import PUZZLE, SOLUTION
from released import BUILD_DIRECTORY, INPUT_DIRECTORY, RELEASE_ROOT, ReleaseCase

PACKAGE_PATH = str(BUILD_DIRECTORY.parent / "src/apps/python")
os.environ["NINESIGHT_LIBRARY"] = str(BUILD_DIRECTORY / "libninesight.so.1")
sys.path.insert(0, PACKAGE_PATH)
import ninesight  # noqa: E402


def describe_export(value):
    if dataclasses.is_dataclass(value):
        return {field.name: "field" for field in dataclasses.fields(value)}
    if inspect.isfunction(value):
        return {name: index for index, name in enumerate(inspect.signature(value).parameters)
                if name != "options"}
    if inspect.isclass(value) and issubclass(value, Exception):
        return {base.__name__: "base class" for base in value.__mro__[1:]}
    if value is ninesight.Options:
        return dict.fromkeys(value.__annotations__, "option")
    return {}


def collect_python_facts():
    return {name: describe_export(getattr(ninesight, name)) for name in ninesight.__all__}


class Package(ReleaseCase):
    def test_exports_are_compatible(self):
        self.assert_facts_compatible("python", collect_python_facts(), first_version="1.1.0")


class Examples110(ReleaseCase):
    """The code in docs/python.md of release 1.1.0."""

    def test_the_script_solves_hints_and_draws(self):
        image = Image.open(INPUT_DIRECTORY / "picture.png").convert("RGB")
        image.save(self.directory / "photo.jpg")
        stdout = subprocess.check_output(
            [sys.executable, RELEASE_ROOT / "1.1.0/examples/package.py"], cwd=self.directory,
            env={**os.environ, "PYTHONPATH": PACKAGE_PATH}, text=True)
        [hint] = self.get_records("hint", PUZZLE)
        self.assertEqual(stdout.splitlines(), [SOLUTION, hint["steps"][0]["text"]])
        self.assertEqual(self.run_ninesight("read", "solved.jpg").stdout.strip(), SOLUTION)

    def test_check_takes_a_page_and_a_list_of_fixes(self):
        [puzzle] = ninesight.check(f"{INPUT_DIRECTORY}/book.pdf", page=1, fix=["r3c4=7:entry"])
        self.assertEqual((puzzle.rows("entries")[2][3], puzzle.verdict, list(puzzle.mistakes)),
                         (7, "mistakes", ["r3c4"]))

    def test_solve_takes_rows_and_a_list_of_rules(self):
        [record] = parse_json_lines((INPUT_DIRECTORY / "diagonal.json").read_text())
        rows = numpy.array(list(record["givens"].replace(".", "0")), int).reshape(9, 9).tolist()
        [puzzle] = ninesight.solve(rows, rules=["diagonal"])
        self.assertEqual((puzzle.rows("givens"), puzzle.rows()[0]),
                         (rows, [8, 1, 7, 2, 4, 3, 5, 9, 6]))

    def test_read_takes_every_documented_input_type(self):
        path = INPUT_DIRECTORY / "picture.png"
        bgr_frame = numpy.asarray(Image.open(path).convert("RGB"))[..., ::-1].copy()
        with path.open("rb") as file:
            for value in (path, PUZZLE, PUZZLE.encode(), file, Image.open(path),
                          bgr_frame[..., ::-1]):
                with self.subTest(type=type(value)):
                    self.assertEqual([puzzle.givens for puzzle in ninesight.read(value)], [PUZZLE])

    def test_results_continues_after_a_failure_and_ends_with_findings(self):
        text = "\n".join([PUZZLE, PUZZLE[1:], PUZZLE])
        results = [result for result in ninesight.results(text, command="solve", findings=True)
                   if not isinstance(result, ninesight.Unchecked)]
        self.assertEqual(list(map(type, results)),
                         [ninesight.Puzzle, ninesight.Failure, ninesight.Puzzle, ninesight.Finding])
        self.assertEqual(results[-1].finding, "repeat")

    def test_draw_returns_the_whole_book(self):
        book = INPUT_DIRECTORY / "book.pdf"
        solved = ninesight.read(ninesight.draw(book, command="solve", output="pdf"))
        self.assertEqual([numpy.add(puzzle.rows("givens"), puzzle.rows("entries")).tolist()
                          for puzzle in solved],
                         [puzzle.rows() for puzzle in ninesight.solve(book)])

    def test_failures_raise_the_documented_exceptions(self):
        for exception, name, options in ((ninesight.NoGridError, "blank.png", {}),
                                         (ninesight.UsageError, "one.txt", {"page": 0}),
                                         (ninesight.FormatError, "faults.txt", {}),
                                         (ninesight.ReadError, "absent.png", {}),
                                         (ninesight.PasswordError, "locked.pdf", {})):
            with self.subTest(name=name), self.assertRaises(exception):
                ninesight.solve(INPUT_DIRECTORY / name, **options)
