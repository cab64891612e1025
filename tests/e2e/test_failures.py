"""Corrupt inputs, write errors and memory exhaustion give a clear error and lose no data."""

import os
import resource
import shutil
import unittest

from harness import IS_SANITIZED, CliTestCase, create_limit_setter, load_sample

NEWSPAPER, NEWSPAPER_LABEL = load_sample("newspaper.jpg")
TRUNCATION_STEPS = 6


class Failures(CliTestCase):
    def list_file_names(self):
        return sorted(path.name for path in self.directory.iterdir())

    def check_truncations(self, sample_name):
        path, label = load_sample(sample_name)
        content = path.read_bytes()
        lengths = [
            1,
            3,
            20,
            200,
            *(len(content) * step // TRUNCATION_STEPS for step in range(1, TRUNCATION_STEPS)),
            len(content) - 1,
        ]
        names = [
            self.write_file(f"{length}-{sample_name}", content[:length]).name for length in lengths
        ]
        records = self.get_records("read", *names, status=4)
        self.assertEqual([record["source"] for record in records], names)
        self.assertEqual(records[-1]["givens"], label["givens"])
        for record in records:
            if record.get("sure"):
                self.assertEqual(record["givens"], label["givens"], record["source"])
        # Recognition is slow, so the text output is checked with the shortest file of each outcome.
        name_by_outcome = {
            (record["status"], record.get("sure")): record["source"] for record in reversed(records)
        }
        process = self.run_ninesight("read", *name_by_outcome.values(), status=4)
        self.assertRegex(process.stderr, r"\A(ninesight: .*\n|Advice: .*\n|Unsure .*\n)+\Z")

    def test_an_unreadable_input_gives_one_error_line_and_the_next_is_read(self):
        self.write_file("empty.jpg", b"")
        self.write_file("noise.jpg", bytes(range(256)) * 9)
        self.write_file("broken.png", b"\x89PNG\r\n\x1a\n" + bytes(99))
        (self.directory / "directory").mkdir()
        for name in ["empty.jpg", "noise.jpg", "broken.png", "directory", "absent.jpg"]:
            with self.subTest(name):
                process = self.run_ninesight("read", name, NEWSPAPER_LABEL["givens"], status=4)
                self.assertRegex(process.stderr, rf"^ninesight: {name}: .+\n\Z")
                self.assertEqual(process.stdout.strip(), NEWSPAPER_LABEL["givens"])

    def test_a_truncated_photo_is_correct_uncertain_or_an_error(self):
        self.check_truncations("newspaper.jpg")

    def test_a_truncated_photo_with_entries_is_correct_uncertain_or_an_error(self):
        self.check_truncations("pencil.jpg")

    def test_a_truncated_screenshot_is_correct_uncertain_or_an_error(self):
        self.check_truncations("screenshot.png")

    def test_the_input_is_never_overwritten(self):
        shutil.copy(NEWSPAPER, self.directory / "photo.jpg")
        (self.directory / "soft.jpg").symlink_to("photo.jpg")
        os.link(self.directory / "photo.jpg", self.directory / "hard.jpg")
        for name in ["photo.jpg", "./photo.jpg", "soft.jpg", "hard.jpg"]:
            process = self.run_ninesight("solve", "photo.jpg", "-o", name, status=2)
            self.assertIn("is the input", process.stderr)
            self.assertEqual((self.directory / name).read_bytes(), NEWSPAPER.read_bytes())

    def test_a_full_disk_keeps_the_old_file(self):
        existing_file = self.write_file("out.jpg", "original")
        process = self.run_ninesight(
            "solve",
            NEWSPAPER,
            "-o",
            "out.jpg",
            status=4,
            preexec_fn=create_limit_setter(resource.RLIMIT_FSIZE, 4096),
        )
        self.assertIn("out.jpg: cannot write", process.stderr)
        self.assertIn("Solved", process.stdout)
        self.assertEqual(
            (self.list_file_names(), existing_file.read_text()), (["out.jpg"], "original")
        )

    def test_replacing_a_file_keeps_its_links_and_permissions(self):
        target = self.write_file("private.png", "old")
        target.chmod(0o600)
        (self.directory / "link.png").symlink_to("private.png")
        self.run_ninesight("solve", NEWSPAPER_LABEL["givens"], "-o", "link.png")
        self.assertTrue((self.directory / "link.png").is_symlink())
        self.assertEqual((target.read_bytes()[1:4], target.stat().st_mode & 0o777), (b"PNG", 0o600))

    def test_a_missing_or_read_only_output_directory_is_an_error(self):
        process = self.run_ninesight(
            "solve", NEWSPAPER_LABEL["givens"], "-o", "absent/out.png", status=4
        )
        self.assertIn("create its directory", process.stderr)
        process = self.run_ninesight(
            "solve", NEWSPAPER_LABEL["givens"], "-o", "/proc/out.png", status=4
        )
        self.assertIn("/proc/out.png: cannot write", process.stderr)
        self.run_ninesight("solve", NEWSPAPER_LABEL["givens"], "--debug", "/proc/stages", status=4)

    def test_a_full_standard_output_is_an_error(self):
        with open("/dev/full", "wb") as full_device:
            process = self.run_ninesight(
                "solve", NEWSPAPER_LABEL["givens"], stdout=full_device, status=4
            )
        self.assertIn("standard output: cannot write: No space", process.stderr)

    def test_a_closed_pipe_prints_no_error_and_the_image_is_still_written(self):
        read_end, write_end = os.pipe()
        os.close(read_end)
        self.addCleanup(os.close, write_end)
        process = self.run_ninesight(
            "solve", NEWSPAPER, "-o", "out.jpg", stdout=write_end, status=4
        )
        self.assertEqual((process.stderr, self.list_file_names()), ("", ["out.jpg"]))

    @unittest.skipIf(IS_SANITIZED, "a sanitizer cannot start under a memory limit")
    def test_a_memory_limit_gives_the_solution_or_an_error(self):
        def derive_status(process):
            return 4 if process.stderr else 0

        statuses = set()
        for megabytes in range(24, 140, 4):
            process = self.run_ninesight(
                "solve",
                "--line",
                NEWSPAPER,
                "-o",
                "out.jpg",
                status=derive_status,
                preexec_fn=create_limit_setter(resource.RLIMIT_AS, megabytes << 20),
            )
            statuses.add(process.returncode)
            self.assertEqual(self.list_file_names(), [] if process.returncode else ["out.jpg"])
            (self.directory / "out.jpg").unlink(missing_ok=True)
        self.assertEqual(statuses, {0, 4})
