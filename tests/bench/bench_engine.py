"""Compares the solver's and rater's speed with peers, and their results with the labels.

In the environment, TDOKU names a checkout of github.com/t-dillon/tdoku, and BASELINE names the
program of release 1.1.0. A comparison is skipped without its variable.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from measure import BINARY, DATA, format_outcome, measure_command, print_distribution, print_ratio

PUZZLES = DATA / "puzzles"
SPEED_TARGETS = {"17clue": 85, "hard1465": 90, "hardest": 160}
TDOKU_TARGETS = {"17clue": 1.5, "hard1465": 1.25, "hardest": 1.25}
BASELINE_TARGET = 3
MAX_COUNT = 10**9


def measure_qqwing(puzzles: Path, *options: str) -> float:
    script = 'exec qqwing --solve --one-line "$@" <"$0"'
    return measure_command("sh", "-c", script, puzzles, *options).cpu


def run_ninesight(*arguments: object) -> list[str]:
    process = subprocess.run([BINARY, *map(str, arguments)], stdout=subprocess.PIPE, text=True)
    return process.stdout.splitlines()


def load_labels(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (PUZZLES / name).read_text().splitlines()]


def compare_solvers() -> None:
    for name, target in SPEED_TARGETS.items():
        path = PUZZLES / f"{name}.txt"
        count = len(path.read_text().split())
        seconds = measure_command(BINARY, "solve", "--line", path, expected_statuses=(0,)).cpu
        ratio = measure_qqwing(path, "--count-solutions") / seconds
        print(
            f"solve --line {name:10} {count / seconds:9.0f} puzzles/s = {ratio:4.0f} x qqwing"
            f"   target {target}: {format_outcome(ratio >= target)}",
            flush=True,
        )


def build_timer(tdoku: Path, directory: Path) -> Path:
    """Link time_classic_solver.c with the solver's objects and with tdoku, built for this CPU."""
    root = Path(__file__).parents[2]
    source = Path(__file__).with_name("time_classic_solver.c")
    timer, timer_object = directory / "timer", directory / "timer.o"
    flags = ["-std=gnu23", "-O2", "-Wno-psabi", f"-I{root}/include", f"-I{root}/src"]
    subprocess.run(["cc", *flags, "-c", source, "-o", timer_object], check=True)
    peer_sources = [tdoku / "src/solver_dpll_triad_simd.cc", tdoku / "src/util.cc"]
    objects = [timer_object, Path(BINARY).resolve().parent / "obj/internals.a"]
    compiler = os.environ.get("CXX", "c++")
    subprocess.run(
        [compiler, "-O3", "-march=native", "-DNDEBUG", *peer_sources, *objects, "-o", timer],
        check=True,
    )
    return timer


def compare_with_tdoku(tdoku: Path) -> None:
    with tempfile.TemporaryDirectory() as directory:
        timer = build_timer(tdoku, Path(directory))
        for name, target in TDOKU_TARGETS.items():
            with (PUZZLES / f"{name}.txt").open() as puzzles:
                output = subprocess.check_output([timer], stdin=puzzles, text=True)
            own, peer = np.loadtxt(output.splitlines(), unpack=True)
            print_ratio(f"AVX2 solver on {name} / tdoku", own.sum(), peer.sum(), 1 / target)
            print_distribution(own / peer, 1)


def load_findings(path: Path) -> list[object]:
    """Return the findings without the `message` of each grid, which release 1.1.0 lacks."""
    findings = [json.loads(line) for line in path.read_text().splitlines()]
    for finding in findings:
        for grid in finding["grids"]:
            grid.pop("message", None)
    return findings


def measure_and_capture(program: str, command: str, puzzles: Path) -> tuple[float, object]:
    """Return the CPU seconds of one command, and its ratings, steps or findings."""
    with tempfile.TemporaryDirectory() as directory:
        output = Path(directory)
        if command == "batch":
            seconds = measure_command(program, command, puzzles, "-o", output / "batch").cpu
            return seconds, load_findings(output / "batch/findings.jsonl")
        redirection = ["sh", "-c", 'exec "$@" >"$0"', output / "text"]
        seconds = measure_command(*redirection, program, command, puzzles).cpu
        return seconds, (output / "text").read_bytes()


def compare_with_baseline(baseline: str) -> None:
    for command, name in ("rate", "hard1465"), ("explain", "hard1465"), ("batch", "17clue"):
        seconds, output = measure_and_capture(BINARY, command, PUZZLES / f"{name}.txt")
        baseline_seconds, expected = measure_and_capture(baseline, command, PUZZLES / f"{name}.txt")
        if output != expected:
            sys.exit(f"the results of {command} on {name} differ from those of {baseline}")
        label = f"{command} {name} / the baseline"
        print_ratio(label, seconds, baseline_seconds, 1 / BASELINE_TARGET)


def check_counts() -> None:
    for name, limit in ("counts.txt", MAX_COUNT), ("traps.txt", 2):
        expected = [count for _, count in load_labels(name)]
        if run_ninesight("solve", "--line", "--count", limit, PUZZLES / name) != expected:
            sys.exit(f"the counts differ from {name}")
        print(f"solve --count agrees with all {len(expected)} lines of {name}")


def compute_ranks(values: list[float]) -> np.ndarray:
    """Return twice the rank of each value. Ties get their mean rank."""
    ordered = np.sort(values)
    return np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")


def compare_ratings() -> None:
    path = PUZZLES / "rated.tsv"
    puzzles, published = zip(
        *((puzzle, float(rating)) for puzzle, rating in load_labels(path.name))
    )
    with tempfile.NamedTemporaryFile("w") as puzzle_file:
        print(*puzzles, sep="\n", file=puzzle_file, flush=True)
        baseline = measure_qqwing(Path(puzzle_file.name))
    print_ratio(
        "rate rated.tsv / qqwing --solve", measure_command(BINARY, "rate", path).cpu, baseline, 10
    )

    ratings, guessed, contradictions = [], 0, 0
    for record in map(json.loads, run_ninesight("explain", "--json", path)):
        ratings.append(max(step["rating"] for step in record["steps"]))
        guessed += any(step["technique"] == "guess" for step in record["steps"])
        for step in record["steps"]:
            for move in step.get("place", []) + step.get("eliminate", []):
                cell = int(move["cell"][1]) * 9 + int(move["cell"][3]) - 10
                is_true = record["solution"][cell] == str(move["digit"])
                contradictions += is_true != ("place" in step)
    correlation = np.corrcoef(compute_ranks(ratings), compute_ranks(list(published)))[0, 1]
    print(
        f"rated.tsv: rank correlation {correlation:.3f}, "
        f"{np.mean(np.array(ratings) == published):.0%} exact, {guessed} of {len(published)} "
        f"need a guess, {contradictions} steps contradict the solution"
    )
    if contradictions:
        sys.exit(1)


if __name__ == "__main__":
    check_counts()
    compare_solvers()
    compare_ratings()
    if os.environ.get("TDOKU"):
        compare_with_tdoku(Path(os.environ["TDOKU"]))
    else:
        print("skipped: TDOKU must name a checkout of github.com/t-dillon/tdoku")
    if os.environ.get("BASELINE"):
        compare_with_baseline(os.environ["BASELINE"])
    else:
        print("skipped: BASELINE must name the program of release 1.1.0")
