"""Batch runs that are parallel, sharded, interrupted or resumed."""

import os
import resource
import shlex
import shutil
import signal
import subprocess
from contextlib import suppress
from random import Random

from batch_harness import PUZZLES, SHORT_BOOK, BatchTestCase
from book_generator import FIRST_GRID_CROP_BOX, build_pdf_book, build_tiff_book
from harness import BINARY, ENVIRONMENT, SAMPLES, create_limit_setter, wait_until
from PIL import Image

STRIP_OFFSETS_TAG, STRIP_BYTE_COUNTS_TAG = 273, 279


class ResumeAndRecovery(BatchTestCase):
    def setUp(self):
        super().setUp()
        self.write_file("in/book.pdf", build_pdf_book(SHORT_BOOK))

    def assert_equals_fresh_run(self, *arguments, **options):
        self.run_batch("in", "-j", "1", *arguments, output_directory="fresh", **options)
        self.assertEqual(self.read_output_files(), self.read_output_files("fresh"))
        self.assertEqual(list(self.directory.rglob(".ninesight-part-*")), [])

    def start_run_that_blocks_at_page_3(self):
        environment = {**ENVIRONMENT, **self.mock_renderer('[ "$2" = 3 ] && exec sleep 600')}
        process = subprocess.Popen(
            [BINARY, "batch", "in", "-j", "1", "-o", "out"],
            cwd=self.directory,
            env=environment,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self.addCleanup(process.wait)
        self.addCleanup(self.kill_process_group, process)
        wait_until(lambda: 3 in self.get_rendered_pages() or process.poll() is not None)
        self.assertIsNone(process.poll())
        return process

    @staticmethod
    def kill_process_group(process):
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)

    def test_output_is_independent_of_the_worker_count(self):
        self.write_file(
            "in/scan.tif", build_tiff_book(SHORT_BOOK[:2], page_keys=FIRST_GRID_CROP_BOX)
        )
        self.write_file("in/photo.jpg", (SAMPLES / "newspaper.jpg").read_bytes())
        self.run_batch("in", "-j", "5", status=1)
        self.assert_equals_fresh_run(status=1)

    def test_an_interrupted_run_resumes(self):
        for signal_number in [signal.SIGINT, signal.SIGKILL]:
            with self.subTest(signal_number):
                shutil.rmtree(self.directory / "out", ignore_errors=True)
                process = self.start_run_that_blocks_at_page_3()
                os.killpg(process.pid, signal_number)
                self.assertEqual((process.wait(), self.read_output_files()), (-signal_number, {}))
                self.run_batch("in", env=self.mock_renderer())
                self.assertEqual(self.get_rendered_pages(), [3, 4])
                self.assert_equals_fresh_run()

    def test_a_concurrent_run_in_the_same_directory_is_refused(self):
        self.start_run_that_blocks_at_page_3()
        self.assertIn("another run", self.run_batch("in", status=4).stderr)

    def test_a_full_disk_leaves_no_partial_file_and_the_run_resumes(self):
        self.disable_ocr()
        shutil.rmtree(self.directory / "in")
        self.write_file("in/scan.tif", build_tiff_book(SHORT_BOOK, page_keys=FIRST_GRID_CROP_BOX))
        self.run_batch("in", output_directory="fresh")
        expected_files = self.read_output_files("fresh")
        for max_file_size in [2000, len(expected_files["solved/in/scan.pdf"]) - 1]:
            set_limit = create_limit_setter(resource.RLIMIT_FSIZE, max_file_size)
            process = self.run_batch("in", status=4, preexec_fn=set_limit)
            self.assertIn("free some space", process.stderr)
            self.assertLessEqual(self.read_output_files().items(), expected_files.items())
        self.run_batch("in")
        self.assert_equals_fresh_run()

    def test_only_new_and_modified_pages_are_read_again(self):
        self.run_batch("in", "--pages", "1-2")
        self.run_batch("in", env=self.mock_renderer())
        self.assertEqual(self.get_rendered_pages(), [3, 4])
        book = self.directory / "in/book.pdf"
        original_stat = book.stat()
        book.write_bytes(book.read_bytes().replace(b"Puzzle 1", b"Puzzle 9"))
        os.utime(book, ns=(original_stat.st_atime_ns, original_stat.st_mtime_ns))
        self.run_batch("in", status=1)
        self.assertEqual(self.get_field_values("caption")[0], "Puzzle 9")

    def test_corrupt_or_newer_cached_pages_are_read_again(self):
        self.run_batch("in")
        cached_pages = sorted((self.directory / "out/.ninesight-batch/pages").iterdir())
        cached_pages[0].write_bytes(cached_pages[0].read_bytes()[:-9])
        cached_pages[1].write_bytes(cached_pages[1].read_bytes().replace(b"solved", b"soLved"))
        cached_pages[2].write_bytes(cached_pages[2].read_bytes().replace(b"format 1", b"format 2"))
        self.run_batch("in", env=self.mock_renderer())
        self.assertEqual(self.get_rendered_pages(), [1, 2, 3])
        self.assert_equals_fresh_run()

    def test_pages_whose_renderer_hangs_or_crashes_are_retried_by_the_next_run(self):
        environment = self.mock_renderer('[ "$2" = 1 ] && exec sleep 600\n[ "$2" = 3 ] && exit 99')
        self.run_batch("in", env={**environment, "NINESIGHT_RENDER_SECONDS": "4"}, status=4)
        self.assertEqual(self.get_field_values("status"), ["error", "solved", "error", "solved"])
        self.run_batch("in", env=self.mock_renderer())
        self.assertEqual(self.get_rendered_pages(), [1, 3])

    def test_a_corrupt_page_is_an_error_and_a_blank_one_is_not(self):
        self.write_file("in/book.pdf", build_pdf_book([None, [], SHORT_BOOK[0]]))
        self.assertIn("book.pdf: page 1: ", self.run_batch("in", status=4).stderr)
        self.assertEqual(self.get_field_values("status"), ["error", "no-grid", "solved"])
        self.assertIn("solved/in/book.pdf", self.read_output_files())

    def test_a_corrupt_tiff_page_is_an_error(self):
        self.disable_ocr()
        book = self.write_file(
            "book.tif", build_tiff_book(SHORT_BOOK[:2], page_keys=FIRST_GRID_CROP_BOX)
        )
        with Image.open(book) as first_page:
            strips = list(
                zip(first_page.tag_v2[STRIP_OFFSETS_TAG], first_page.tag_v2[STRIP_BYTE_COUNTS_TAG])
            )
        original = book.read_bytes()
        for generate_bytes in [bytes, Random(0).randbytes]:
            data = bytearray(original)
            for start, size in strips:
                data[start : start + size] = generate_bytes(size)
            book.write_bytes(data)
            self.run_batch(book, status=4)
            self.assertEqual(self.get_field_values("status"), ["error", "solved"])

    def test_merged_shards_from_gnu_parallel_equal_a_single_run(self):
        self.write_file("in/more.txt", PUZZLES[0])
        self.write_file("in/photo.jpg", (SAMPLES / "newspaper.jpg").read_bytes())
        command = f"{shlex.quote(BINARY)} batch in --shard {{}}/3 -j 1 -o shards/{{}}"
        subprocess.run(
            ["parallel", "--plain", "-j2", command, ":::", "1", "2", "3"],
            cwd=self.directory,
            env={**ENVIRONMENT, "HOME": str(self.directory)},
            capture_output=True,
            check=True,
        )
        self.assertEqual(
            [len(self.load_output_records(output_directory=f"shards/{shard}")) for shard in "123"],
            [2, 2, 2],
        )
        for shards, status, message in [
            ("13", 2, "2 of 3 is missing"),
            ("1223", 2, "twice"),
            ("124", 4, "no finished batch"),
        ]:
            process = self.run_ninesight(
                "merge", *(f"shards/{shard}" for shard in shards), "-o", "out", status=status
            )
            self.assertIn(message, process.stderr)
        self.run_ninesight(
            "merge", "3", "1", "2", "-o", "../out", cwd=self.directory / "shards", status=1
        )
        self.assert_equals_fresh_run(status=1)

    def test_progress_is_shown_on_a_terminal(self):
        controller, terminal = os.openpty()
        self.addCleanup(os.close, controller)
        subprocess.run(
            [BINARY, "batch", "in", "-o", "out"],
            cwd=self.directory,
            env=ENVIRONMENT,
            stdout=terminal,
            stderr=terminal,
            check=True,
        )
        os.close(terminal)
        terminal_output = b""
        with suppress(OSError):
            while chunk := os.read(controller, 4096):
                terminal_output += chunk
        self.assertRegex(terminal_output, rb"#\] 4/4 +[\d.]+ pages/s +0:00 left.*4 puzzles")
