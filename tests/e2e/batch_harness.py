"""The base class of the tests that run `ninesight batch` and inspect its output directory."""

import csv
import shutil

from boards import generate_puzzles
from harness import CliTestCase, parse_json_lines

PUZZLES, SOLUTIONS = zip(*generate_puzzles(8))
SHORT_BOOK = [[(f"Puzzle {index + 1}", PUZZLES[index])] for index in range(4)]


def add_captions(prefix, first_number, boards):
    """Returns pairs of a numbered caption and a board."""
    return [(f"{prefix} {number}", board) for number, board in enumerate(boards, first_number)]


class BatchTestCase(CliTestCase):
    """The output directory is "out" unless a parameter names another."""

    def run_batch(self, *arguments, output_directory="out", **options):
        return self.run_ninesight("batch", *arguments, "-o", output_directory, **options)

    def proofread_texts(self, status, **files):
        """Runs batch on text `files` of (caption, board), and returns the findings.

        A text file has no captions, so a corrections file sets them.
        """
        lines = [
            f"{name}, page 1, grid {grid}: caption {caption}"
            for name, grids in files.items()
            for grid, (caption, _) in enumerate(grids, 1)
            if caption
        ]
        for name, grids in files.items():
            self.write_file(name, "\n".join(digits for _, digits in grids))
        self.run_batch(
            *files, "--corrections", self.write_file("captions", "\n".join(lines)), status=status
        )
        return self.summarize_findings("grid")

    def load_output_records(self, name="results", output_directory="out"):
        return parse_json_lines((self.directory / output_directory / f"{name}.jsonl").read_text())

    def get_field_values(self, key):
        """Returns the field `key` of each record in results.jsonl, or None if it is absent."""
        return [record.get(key) for record in self.load_output_records()]

    def summarize_findings(self, *keys):
        """Returns each finding as its type, followed by a tuple of the `keys` of each grid."""
        return [
            (record["finding"], *(tuple(grid[key] for key in keys) for grid in record["grids"]))
            for record in self.load_output_records("findings")
        ]

    def read_output_files(self, output_directory="out"):
        """Returns the content of each file by relative path, without the state directory."""
        root = self.directory / output_directory
        return {
            str(path.relative_to(root)): path.read_bytes()
            for path in root.rglob("*")
            if path.is_file() and ".ninesight-batch" not in path.parts
        }

    def read_report(self):
        return (self.directory / "out/report.html").read_text()

    def read_csv(self, name):
        with open(self.directory / "out" / name, newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def mock_renderer(self, command=""):
        """Returns the `env` for a pdftoppm that logs its page, $2, and runs `command` first."""
        log_path = self.write_file("rendered", "")
        return self.mock_program(
            "pdftoppm", f'echo "$2" >>{log_path}\n{command}\nexec {shutil.which("pdftoppm")} "$@"'
        )

    def get_rendered_pages(self):
        """Returns the sorted page numbers logged since the last call of mock_renderer()."""
        return sorted(map(int, (self.directory / "rendered").read_text().split()))
