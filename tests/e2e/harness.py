"""The base class of the end-to-end tests, which runs the program in a temporary directory."""

import json
import os
import resource
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = str(Path(os.environ.get("NINESIGHT", ROOT / "build/ninesight")).resolve())
SAMPLES = ROOT / "samples"
# Sanitizers reserve terabytes of address space and replace malloc, so some tests must be skipped.
IS_SANITIZED = Path(BINARY).parent.name in ("asan", "tsan")
SANITIZER_EXIT_STATUS = 99
ENVIRONMENT = {
    **os.environ,
    **{f"{name}SAN_OPTIONS": f"exitcode={SANITIZER_EXIT_STATUS}" for name in ("A", "UB", "T")},
}
TIMEOUT_SECONDS = 300
POLL_INTERVAL_SECONDS = 0.02
# A shell's background job ignores SIGINT, and the program would inherit that disposition.
signal.signal(signal.SIGINT, signal.default_int_handler)


def parse_json_lines(text):
    # splitlines() would also split at U+2028 and similar characters inside a JSON string.
    return [json.loads(line) for line in text.split("\n") if line]


def load_sample_labels():
    """Returns the label of each sample image's first grid, by file name."""
    labels = parse_json_lines((SAMPLES / "labels.jsonl").read_text())
    return {label["file"]: label["grids"][0] for label in labels}


def load_sample(name):
    """Returns the path of the sample image `name`, and the label of its grid."""
    return SAMPLES / name, load_sample_labels()[name]


def wait_until(predicate):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not predicate():
        if time.monotonic() > deadline:
            raise TimeoutError(f"the condition is still false after {TIMEOUT_SECONDS} s")
        time.sleep(POLL_INTERVAL_SECONDS)


def create_limit_setter(resource_type, size):
    """Returns a `preexec_fn` that sets the child's limit on `resource_type` to `size`."""
    return lambda: resource.setrlimit(resource_type, (size, size))


def compute_exit_status(command, records):
    """Returns the exit status that docs/commands.md specifies for the `records` of a command.

    `command` is "read", "solve" or "check", without --grid or --count.
    """
    if any(record["status"] == "error" for record in records):
        return 4
    grids = [record for record in records if record["status"] != "no-grid"]
    if {record["source"] for record in records} != {grid["source"] for grid in grids}:
        return 3  # an input has no grid
    grids = [grid for grid in grids if not grid.get("minor")]
    if not all(grid["sure"] for grid in grids):
        return 3
    if command == "read":
        return 0
    has_unsolved_grid = any(grid["status"] != "solved" for grid in grids)
    has_mistakes = any(grid["mistakes"] for grid in grids)
    return int(has_unsolved_grid or (command == "check" and has_mistakes))


class CliTestCase(unittest.TestCase):
    """Gives each test an empty `self.directory`, which is the program's working directory."""

    def setUp(self):
        directory = tempfile.TemporaryDirectory(prefix="ninesight-test-")
        self.addCleanup(directory.cleanup)
        self.directory = Path(directory.name)
        self.environment = dict(ENVIRONMENT)

    def disable_ocr(self):
        """Hides the OCR model, which takes longer to load than a small image takes to read."""
        self.environment["TESSDATA_PREFIX"] = str(self.directory)

    def write_file(self, name, content):
        """Writes the text or bytes `content` to `name` in self.directory, and returns the path."""
        path = self.directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def mock_program(self, name, script, directory="bin"):
        """Installs the shell `script` as the program `name`, and returns the `env` that uses it."""
        path = self.write_file(f"{directory}/{name}", f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return {"PATH": f"{path.parent}:{os.environ['PATH']}"}

    def run_ninesight(self, *arguments, status=0, stdin=b"", env=None, **options):
        """Runs the program, asserts its exit status, and returns the CompletedProcess.

        `status` is the expected exit status, or a function that computes it from the
        CompletedProcess. `env` extends the environment, and `options` go to subprocess.run().
        The result's `stdout` and `stderr` are text.
        """
        defaults = {"stdout": subprocess.PIPE, "cwd": self.directory, "timeout": TIMEOUT_SECONDS}
        process = subprocess.run(
            [BINARY, *(item if isinstance(item, bytes) else str(item) for item in arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            stderr=subprocess.PIPE,
            env={**self.environment, **(env or {})},
            **(defaults | options),
        )
        process.stdout = (process.stdout or b"").decode(errors="replace")
        process.stderr = process.stderr.decode(errors="replace")
        details = f"{arguments}\n{process.stdout[-2000:]}\n{process.stderr[-4000:]}"
        self.assertEqual(
            process.returncode, status(process) if callable(status) else status, details
        )
        return process

    def get_records(self, command, *arguments, **options):
        """Runs `command` with --json and returns its records. `options` go to run_ninesight()."""
        return parse_json_lines(self.run_ninesight(command, "--json", *arguments, **options).stdout)

    def get_records_and_derive_status(self, command, *arguments, **options):
        """Like get_records(), but expects the exit status that the records imply.

        Use it only where the test allows several outcomes, such as a grid that may be uncertain.
        """

        def derive_status(process):
            return compute_exit_status(command, parse_json_lines(process.stdout))

        return self.get_records(command, *arguments, status=derive_status, **options)
