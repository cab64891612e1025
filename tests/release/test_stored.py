"""Batch directories and shards that a release wrote are resumed and merged without loss.

A cached page stores its input's timestamps, and a plan stores absolute paths. A checkout
preserves neither, so relocate_batch() rewrites them in the extracted copy. Every other byte,
including the version number, stays as released.
"""
import csv
import io
import re
import shutil
import subprocess
import tarfile
import zlib
from typing import NamedTuple

import numpy as np
from book_generator import build_pdf_book, build_tiff_book, encode_image
from harness import parse_json_lines
from PIL import Image
from released import INPUT_DIRECTORY, RELEASE_ROOT, ReleaseCase, load_findings

STATE_HEADER = b"ninesight batch state, format 1\n"
ARCHIVE_NAME = "folders.tar.xz"


class Run(NamedTuple):
    options: str
    exit_status: int


class Fixture(NamedTuple):
    """The commands that wrote a release's archive."""
    input_names: tuple[str, ...]
    runs: dict[str, Run]  # by output directory; shard-1 and shard-2 together equal `whole`
    corrections_name: str | None
    blank_statuses: list[str]  # of the records of `whole`, after the inputs are replaced by blanks


FIXTURES = {
    "1.0.0": Fixture(
        ("book.pdf", "scan.tif", "picture.png", "faults.txt"),
        {"whole": Run("", 4), "shard-1": Run("--shard 1/2", 0), "shard-2": Run("--shard 2/2", 4)},
        None, ["no-grid"] * 5 + ["many-solutions"]),
    "1.1.0": Fixture(
        ("book.pdf", "variants.pdf", "killer.json", "six.json"),
        {"whole": Run("--any-size", 1), "without-any-size": Run("", 1),
         "shard-1": Run("--any-size --shard 1/2", 0), "shard-2": Run("--any-size --shard 2/2", 1)},
        "corrections.txt", ["no-grid"] * 3 + ["many-solutions"] * 2),
}


def read_chunks(path):
    with path.open("rb") as file:
        assert file.readline() == STATE_HEADER
        return [(name, file.read(int(size))) for name, size, _ in map(bytes.split, file)]


def write_chunks(path, chunks):
    path.write_bytes(STATE_HEADER + b"".join(
        b"%s %d %08x\n%s" % (name, len(body), zlib.crc32(body), body) for name, body in chunks))


def format_file_stamp(path):
    status = path.stat()
    return b"%d %d.%09d %d.%09d" % (status.st_size, *divmod(status.st_mtime_ns, 10**9),
                                    *divmod(status.st_ctime_ns, 10**9))


def relocate_batch(output_directory, input_directory, format_stamp=format_file_stamp):
    """Rewrites the state in `output_directory` to refer to the files in `input_directory`."""
    def relocate_chunks(chunks):
        for name, body in chunks:
            if name == b"name":
                source = input_directory / body.decode()
            elif name == b"path":
                body = bytes(source)
            elif name == b"stamp":
                body = format_stamp(source)
            elif name == b"origin":
                version, _, *fields = body.split(b"\n")
                stamp = format_stamp(input_directory / fields[-1].decode())
                body = b"\n".join([version, stamp, *fields])
            yield name, body

    state_directory = output_directory / ".ninesight-batch"
    for path in (state_directory / "plan", *state_directory.glob("pages/*")):
        write_chunks(path, relocate_chunks(read_chunks(path)))


def compute_pixel_checksum(path):
    """Returns a checksum of an image's pixels, or of all the rendered pages of a PDF."""
    if path.suffix == ".pdf":
        return zlib.crc32(subprocess.check_output(["pdftoppm", "-r", "60", path]))
    return zlib.crc32(Image.open(path).convert("RGB").tobytes())


def compute_solution_checksum(path):
    """Returns a checksum of the positions of the solution's blue strokes in a PDF.

    It disregards the marks that later releases add to a corrected grid.
    """
    checksums = []
    output = io.BytesIO(subprocess.check_output(["pdftoppm", "-r", "60", path]))
    while output.read(len(b"P6\n")):
        width, height = map(int, output.readline().split())
        output.readline()
        red, green, blue = np.frombuffer(output.read(3 * width * height), np.uint8).reshape(-1, 3).T
        checksums.append(zlib.crc32(np.packbits((red < 60) & (green > red) & (blue > 180))))
    return checksums


def omit_wording(records):
    """A finding's texts and a record's advice are generated again by each run, and may change."""
    return [{name: value for name, value in record.items()
             if name not in (("title", "message") if "finding" in record else ("advice",))}
            for record in records]


def load_results(directory, version):
    crops = re.findall(rb"data:image/jpeg;base64,[^\"]+", (directory / "report.html").read_bytes())
    has_corrections = FIXTURES[version].corrections_name is not None
    compute_checksum = compute_solution_checksum if has_corrections else compute_pixel_checksum
    with open(directory / "results.csv", encoding="utf-8-sig") as table:
        return {"records": omit_wording(
                    parse_json_lines((directory / "results.jsonl").read_text())),
                "findings": omit_wording(load_findings(directory, version)),
                "table": list(csv.DictReader(table)),
                "puzzles": (directory / "puzzles.sdm").read_text(),
                "corrections": {line: True for path in directory.glob("corrections.txt")
                                for line in path.read_text().splitlines()},
                "report crops": {zlib.crc32(crop): True for crop in crops},
                "solved": {path.name: compute_checksum(path)
                           for path in directory.glob("solved/*")}}


def create_blank_input(name):
    """Returns a file with the type and the page count of the input `name`, but no puzzle."""
    if name.endswith(".pdf"):
        return build_pdf_book([[]] * {"book.pdf": 2, "variants.pdf": 1}[name])
    if name.endswith(".tif"):
        return build_tiff_book([[], []], dpi=50)
    if name.endswith(".png"):
        return encode_image(Image.new("L", (200, 200), 255), "PNG")
    return "." * 81


class StoredBatchTests:
    """The tests for the archive of `version`, which a subclass sets."""
    version: str

    def setUp(self):
        super().setUp()
        self.fixture = FIXTURES[self.version]
        with tarfile.open(RELEASE_ROOT / self.version / ARCHIVE_NAME) as archive:
            archive.extractall(self.directory)
        for name in self.fixture.input_names:
            shutil.copy(INPUT_DIRECTORY / name, self.directory)
        self.expected = load_results(self.directory / "whole", self.version)

    def relocate_runs(self):
        for name in self.fixture.runs:
            relocate_batch(self.directory / name, self.directory)

    def replace_inputs_with_blanks(self):
        """Leaves the puzzles only in the page cache, so that reading a page again loses them."""
        for name in self.fixture.input_names:
            self.write_file(name, create_blank_input(name))
            if name.endswith(".pdf"):  # its solved copy is drawn on the input
                del self.expected["solved"][name]

    def resume_run(self, name, exit_status=None):
        run = self.fixture.runs[name]
        self.run_ninesight("batch", *self.fixture.input_names, *run.options.split(), "-o", name,
                           status=run.exit_status if exit_status is None else exit_status)
        return load_results(self.directory / name, self.version)

    def merge_shards(self):
        self.run_ninesight("merge", "shard-1", "shard-2", "-o", "merged",
                           status=self.fixture.runs["whole"].exit_status)
        return load_results(self.directory / "merged", self.version)

    def interrupt_run(self, name):
        """Leaves the state of a run that was killed after its last page."""
        shutil.rmtree(self.directory / name / "solved")
        (self.directory / name / ".ninesight-batch/plan").unlink()
        for path in self.directory.glob(f"{name}/[!.]*"):
            if path.name != "corrections.txt":
                path.unlink()

    def assert_run_resumes(self):
        self.assert_compatible(self.expected, self.resume_run("whole"))

    def test_a_finished_directory_keeps_its_results(self):
        self.relocate_runs()
        self.assert_run_resumes()

    def test_an_interrupted_run_is_completed(self):
        self.relocate_runs()
        self.interrupt_run("whole")
        self.assert_run_resumes()

    def test_resuming_reads_no_page_again(self):
        self.replace_inputs_with_blanks()
        self.relocate_runs()
        self.interrupt_run("whole")
        self.assert_run_resumes()

    def test_modified_inputs_are_read_again(self):
        self.relocate_runs()
        self.replace_inputs_with_blanks()
        (self.directory / "whole/corrections.txt").unlink(missing_ok=True)
        records = self.resume_run("whole", exit_status=0)["records"]
        self.assertEqual([record["status"] for record in records], self.fixture.blank_statuses)

    def test_shards_are_merged(self):
        self.relocate_runs()
        self.assert_compatible(self.expected, self.merge_shards())

    def test_shards_are_resumed_and_merged_without_reading_a_page_again(self):
        self.replace_inputs_with_blanks()
        self.relocate_runs()
        self.resume_run("shard-2")
        self.assert_compatible(self.expected, self.merge_shards())

    def test_a_released_shard_is_merged_with_a_current_one(self):
        self.relocate_runs()
        shutil.rmtree(self.directory / "shard-2")
        self.resume_run("shard-2")
        expected, merged = self.expected, self.merge_shards()
        for key in ("findings", "puzzles", "corrections"):
            self.assert_compatible(expected[key], merged[key])
        self.assertLessEqual(set(expected["solved"]), set(merged["solved"]))


class Stored100(StoredBatchTests, ReleaseCase):
    version = "1.0.0"


class Stored110(StoredBatchTests, ReleaseCase):
    version = "1.1.0"

    # Grid 3 of variants.pdf is a 6 x 6 puzzle, which the run `without-any-size` skipped. That run
    # gave the number 3 to the first grid of a samurai, which is now grid 4.
    SKIPPING_RUN = "without-any-size"
    SHIFTED_LINE = "variants.pdf, page 1, grid 3: caption Samurai 1\n"

    def append_correction(self, name, line):
        with open(self.directory / name / "corrections.txt", "a", encoding="utf-8") as file:
            file.write(line)

    def assert_has_all_sizes(self, results):
        def summarize(records):
            return [[record[key] for key in ("source", "page", "grid", "size", "givens", "status")]
                    + [record.get("corrected")] for record in records]

        self.assertEqual(summarize(results["records"]), summarize(self.expected["records"]))
        self.assert_compatible(self.expected["findings"], results["findings"])

    def assert_shifted_line_is_refused(self, *arguments):
        process = self.run_ninesight(*arguments, status=4)
        self.assertIn("grid 3 on page 1 has become grid 4", process.stderr)
        directory = self.directory / arguments[-1]
        self.assert_has_all_sizes(load_results(directory, self.version))
        self.assertIn(self.SHIFTED_LINE, (directory / "corrections.txt").read_text())

    def test_only_pages_that_skipped_grids_are_read_again(self):
        self.write_file("killer.json", create_blank_input("killer.json"))
        self.relocate_runs()
        self.assert_has_all_sizes(self.resume_run(self.SKIPPING_RUN))

    def test_merge_reads_pages_that_skipped_grids_again(self):
        self.relocate_runs()
        self.run_ninesight("merge", self.SKIPPING_RUN, "-o", "merged", status=1)
        self.assert_has_all_sizes(load_results(self.directory / "merged", self.version))

    def test_a_shifted_correction_is_refused_until_it_is_renumbered(self):
        self.relocate_runs()
        self.append_correction(self.SKIPPING_RUN, self.SHIFTED_LINE)
        self.assert_shifted_line_is_refused("merge", self.SKIPPING_RUN, "-o", "merged")
        for _ in range(2):  # the second run finds no state of the earlier release
            self.assert_shifted_line_is_refused("batch", *self.fixture.input_names,
                                                "-o", self.SKIPPING_RUN)
        path = self.directory / self.SKIPPING_RUN / "corrections.txt"
        path.write_text("# all sizes\n" + path.read_text().replace("grid 3", "grid 4"))
        records = self.resume_run(self.SKIPPING_RUN)["records"]
        self.assertEqual([record["grid"] for record in records if record["caption"] == "Samurai 1"],
                         [4])

    def test_a_shifted_correction_is_refused_after_an_interrupted_run(self):
        self.relocate_runs()
        self.append_correction(self.SKIPPING_RUN, self.SHIFTED_LINE)
        self.interrupt_run(self.SKIPPING_RUN)
        self.assert_shifted_line_is_refused("batch", *self.fixture.input_names,
                                            "-o", self.SKIPPING_RUN)

    def test_corrections_of_a_run_with_any_size_keep_their_numbers(self):
        self.replace_inputs_with_blanks()
        self.relocate_runs()
        self.append_correction("whole", self.SHIFTED_LINE)
        self.run_ninesight("batch", "book.pdf", "variants.pdf", "-o", "whole", status=1)
        records = load_results(self.directory / "whole", self.version)["records"]
        self.assertEqual([record["size"] for record in records if record["caption"] == "Samurai 1"],
                         [6])

    def test_merge_writes_the_shared_lines_of_corrections_once(self):
        self.relocate_runs()
        shared_text = (self.directory / "shard-1/corrections.txt").read_text()
        self.merge_shards()
        self.assertEqual((self.directory / "merged/corrections.txt").read_text(), shared_text)
        (self.directory / "merged/corrections.txt").unlink()
        extra_lines = [f"book.pdf, page 2, grid 2: caption Example {number}\n" for number in (1, 2)]
        self.append_correction("shard-1", extra_lines[0])
        self.append_correction("shard-2", extra_lines[1])
        self.merge_shards()
        self.assertEqual((self.directory / "merged/corrections.txt").read_text(),
                         extra_lines[0] + shared_text + extra_lines[1])
