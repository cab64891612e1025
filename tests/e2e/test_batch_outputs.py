"""The output directory of batch across runs, and the report of --check."""

import os
import re
import shutil
import signal
import subprocess
import tarfile

from batch_harness import PUZZLES, SHORT_BOOK, BatchTestCase
from book_generator import build_blank_image, build_pdf_book, build_scan, build_zip
from harness import BINARY, ROOT, load_sample


class OutputDirectory(BatchTestCase):
    def setUp(self):
        super().setUp()
        self.disable_ocr()
        self.write_file("in/book.pdf", build_pdf_book(SHORT_BOOK[:1]))
        self.write_file("in/sub/image.png", build_scan(PUZZLES[1]))

    def list_backups(self):
        root = self.directory / "out/.ninesight-batch/backup"
        return {
            str(path.relative_to(root)): path.read_bytes()
            for path in root.rglob("*")
            if path.is_file()
        }

    def assert_equals_fresh_run(self, *arguments, status=0):
        """Runs a command into out/ and into an empty directory, and compares the two."""
        shutil.rmtree(self.directory / "fresh", ignore_errors=True)
        for directory in ("out", "fresh"):
            self.run_ninesight(*arguments, "-o", directory, status=status)
        self.assertEqual(self.read_output_files(), self.read_output_files("fresh"))
        self.assertCountEqual(
            os.listdir(self.directory / "out"), os.listdir(self.directory / "fresh")
        )
        self.assertEqual(self.list_backups(), {})

    def test_other_options_leave_no_stale_output(self):
        self.run_batch("in", "--clean")
        for options in (["--check"], [], ["--check", "--clean"], ["--shard", "1/2"]):
            with self.subTest(options):
                self.assert_equals_fresh_run("batch", "in", *options)

    def test_removed_and_changed_inputs_leave_no_stale_output(self):
        self.run_batch("in", "--clean")
        (self.directory / "in/sub/image.png").unlink()
        self.assert_equals_fresh_run("batch", "in", "--clean")
        self.assertFalse((self.directory / "out/solved/in/sub").exists())
        self.write_file("in/book.pdf", "%PDF-1.4 truncated")
        self.assert_equals_fresh_run("batch", "in", "--clean", status=4)

    def test_merge_leaves_no_stale_output(self):
        self.run_batch("in", "--clean")
        self.run_batch("in", "--shard", "1/2", output_directory="shard-1")
        self.run_batch("in", "--shard", "2/2", output_directory="shard-2")
        self.assert_equals_fresh_run("merge", "shard-1", "shard-2", "--check")

    def test_correction_removes_the_booklet_that_it_outdates(self):
        self.run_batch("in", "--clean")
        self.write_file("fixes.txt", "book.pdf, page 1, grid 1: caption Puzzle 7\n")
        self.assert_equals_fresh_run("batch", "in", "--corrections", "fixes.txt")

    def test_killed_run_leaves_no_output_of_the_previous_run(self):
        self.run_batch("in", "--clean")
        self.write_file("in/book.pdf", build_pdf_book(SHORT_BOOK[2:3]))
        process = subprocess.run(
            [BINARY, "batch", "in", "--check", "-o", "out"],
            cwd=self.directory,
            check=False,
            env={**self.environment, **self.mock_renderer("kill -9 $PPID; exit")},
        )
        self.assertEqual((process.returncode, self.read_output_files()), (-signal.SIGKILL, {}))
        self.assert_equals_fresh_run("batch", "in")

    def test_usage_error_changes_nothing(self):
        self.run_batch("in", "--clean")
        expected = self.read_output_files()
        self.run_batch("in", "--check", "--corrections", "missing.txt", status=2)
        self.assertEqual(self.read_output_files(), expected)
        self.assert_equals_fresh_run("merge", "out")

    def test_user_files_are_never_deleted(self):
        self.run_batch("in/book.pdf", "--clean")
        self.run_batch("in/book.pdf")
        unrelated = {
            name: name.encode()
            for name in ("booklet.pdf", "notes.txt", "solved/own.pdf", "marked/book.pdf")
        }
        displaced = {"solved/book.pdf": b"annotated", "solved/image.png": b"same name"}
        for name, content in (unrelated | displaced).items():
            self.write_file(f"out/{name}", content)
        stderr = self.run_batch("in/sub/image.png").stderr
        self.assertLessEqual(unrelated.items(), self.read_output_files().items())
        self.assertNotIn("solved/book.pdf", self.read_output_files())
        self.assertEqual(
            self.list_backups(), {f"1/{name}": content for name, content in displaced.items()}
        )
        self.assertIn("moved to out/.ninesight-batch/backup/1/solved/book.pdf", stderr)
        self.write_file("out/solved/image.png", "second")
        self.run_batch("in/sub/image.png")
        self.assertEqual(self.list_backups()["2/solved/image.png"], b"second")

    def test_directory_of_an_earlier_release_is_cleaned(self):
        with tarfile.open(ROOT / "tests/release/1.0.0/folders.tar.xz") as archive:
            archive.extractall(self.directory)
        for removed_state in ("lock", "plan", "pages"):
            with self.subTest(removed_state):
                shutil.rmtree(self.directory / "out", ignore_errors=True)
                shutil.copytree(
                    self.directory / "whole",
                    self.directory / "out",
                    ignore=shutil.ignore_patterns(removed_state),
                )
                self.write_file("out/.ninesight-batch/booklet.pdf", "")
                self.write_file("out/booklet.pdf", "stale")
                expected = {
                    f"1/{name}": content for name, content in self.read_output_files().items()
                }
                self.write_file("out/solved/own.pdf", "user file")
                self.run_batch(PUZZLES[0], "--check")
                self.assertEqual(self.list_backups(), expected)
                self.assertEqual(
                    [name for name in self.read_output_files() if name.endswith(".pdf")],
                    ["solved/own.pdf"],
                )


class CheckReport(BatchTestCase):
    def test_every_sheet_has_a_row_and_the_summary_counts_verdicts(self):
        path, label = load_sample("pencil.jpg")
        self.write_file("class/ann.jpg", path.read_bytes())
        self.write_file("class/bo.zip", build_zip({"<b>.png": build_blank_image()}))
        self.write_file("class/cy.jpg", "")
        self.write_file("class/di.png", build_scan(PUZZLES[0]))
        stdout = self.run_batch("class", "--check", status=4).stdout
        self.assertIn("4 sheets, 1 with mistakes, 1 blank, 1 no grid, 1 unreadable", stdout)
        report = self.read_report()
        self.assertEqual(
            re.findall(r"<li[^>]*><b>(\d+)</b>([\w ]+)", report),
            [
                ("4", "Sheets"),
                ("0", "Correct"),
                ("1", "With mistakes"),
                ("1", "Blank"),
                ("1", "No grid"),
                ("1", "Unreadable"),
            ],
        )
        correct_count = sum(map(str.__eq__, label["entries"], self.get_field_values("solution")[0]))
        rows = re.findall(r"class/(\w+)\..*</th><td><b>(.*?)</b>.*?<td>(?:<b>)?([^<]*)", report)
        self.assertEqual(
            rows,
            [
                ("ann", "With mistakes", f"{correct_count} / {label['givens'].count('.')}"),
                ("bo", "No grid", "No score"),
                ("cy", "Unreadable", "No score"),
                ("di", "Blank", f"0 / {PUZZLES[0].count('.')}"),
            ],
        )
        self.assertIn("bo.zip: &#60;b&#62;.png", report)
        self.assertIn(b'"no grid was found","<b>.png"', self.read_output_files()["marks.csv"])
