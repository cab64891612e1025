"""Runs test programs and Python test files on all cores, and counts the results.

The program under test is $NINESIGHT.
"""

import argparse
import importlib
import os
import re
import subprocess
import sys
import unittest
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path
from typing import Callable, Iterator, NamedTuple


class Outcome(NamedTuple):
    passed: int
    failed: int
    skipped: int
    report: str


def run_program(path: str) -> Outcome:
    """Run a cmocka program. A crash, a leak or a program without tests counts as a failure."""
    process = subprocess.run(
        [path],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        env={**os.environ, "CMOCKA_MESSAGE_OUTPUT": "subunit"},
    )
    passed, failed, skipped = (
        len(re.findall(f"^{outcome}: ", process.stdout, re.MULTILINE))
        for outcome in ("success", "failure", "skip")
    )
    if process.returncode or not passed + skipped:
        failed = max(failed, 1)
    return Outcome(passed, failed, skipped, process.stdout if failed else "")


def run_method(name: str) -> Outcome:
    result = unittest.TestResult()
    unittest.defaultTestLoader.loadTestsFromName(name).run(result)
    if not result.wasSuccessful():
        failures = result.failures + result.errors
        return Outcome(0, 1, 0, "\n".join(f"{test}\n{trace}" for test, trace in failures))
    if result.skipped:
        return Outcome(0, 0, 1, f"Skipped {name}: {result.skipped[0][1]}")
    return Outcome(1, 0, 0, "")


def list_test_names(suite: unittest.TestSuite) -> Iterator[str]:
    for test in suite:
        yield from list_test_names(test) if isinstance(test, unittest.TestSuite) else [test.id()]


def list_tasks(path: Path) -> list[tuple[Callable[[str], Outcome], str]]:
    if path.suffix != ".py":
        return [(run_program, str(path))]
    sys.path.insert(0, str(path.resolve().parent))
    suite = unittest.defaultTestLoader.loadTestsFromModule(importlib.import_module(path.stem))
    return [(run_method, name) for name in list_test_names(suite)]


def run_timed(run: Callable[[str], Outcome], name: str) -> tuple[Outcome, float]:
    before = sum(os.times()[:4])
    return run(name), sum(os.times()[:4]) - before


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", nargs="+", type=Path)
    parser.add_argument("--times", action="store_true", help="print each test's CPU seconds")
    args = parser.parse_args()
    sys.path.insert(0, str(Path(__file__).resolve().with_name("e2e")))
    tasks = [task for path in args.tests for task in list_tasks(path)]
    passed = failed = skipped = 0
    with ProcessPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        names = {pool.submit(run_timed, run, name): name for run, name in tasks}
        for future in as_completed(names):
            outcome, seconds = future.result()
            passed += outcome.passed
            failed += outcome.failed
            skipped += outcome.skipped
            if args.times:
                print(f"{seconds:6.1f} {names[future]}", flush=True)
            if outcome.failed:
                print(f"FAILED: {names[future]}")
            if outcome.report:
                print(outcome.report, flush=True)
    print(f"{passed} passed, {failed} failed" + (f", {skipped} skipped" if skipped else ""))
    return int(failed > 0 or passed == 0)


if __name__ == "__main__":
    sys.exit(main())
