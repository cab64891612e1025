"""Measures how often generated images of each constraint type are solved, and at what CPU time.

COUNT is the number of images of each type and medium, and SEED selects other ones. If DIRECTORY is
set, the images and their labels are kept there, in the format of tests/accuracy/score_variants.py.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from measure import BINARY, SINGLE_THREAD_ENV, compute_percentile, format_outcome

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT), str(ROOT / "tests/e2e")]
from constraint_generator import DRAWN_RULES, generate_record  # noqa: E402

from models.scenes.assets import load_basic_assets  # noqa: E402
from models.scenes.variants import draw_record_scene  # noqa: E402

COUNT = int(os.environ.get("COUNT", "40"))
SEED = os.environ.get("SEED", "1")
TARGET_PERCENTAGES = {"screen": 95, "photo": 90}
MAX_TIME_RATIO = 4


def sample_rules(rng: Random, case: str) -> list[str]:
    if case == "classic":
        return []
    if case == "combined":
        return [*rng.sample(DRAWN_RULES[:-2], 2), rng.choice([*DRAWN_RULES[-2:], "killer"])]
    is_negative = case in ("kropki", "consecutive", "xv") and rng.random() < 0.5
    return [case, f"negative-{case}"] if is_negative else [case]


def solve_image(path: Path) -> tuple[dict[str, Any], float]:
    """Return the first record of the image at `path`, and the CPU time that it took."""
    start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    output = subprocess.run(
        [BINARY, "solve", "--json", path], env=SINGLE_THREAD_ENV, stdout=subprocess.PIPE
    ).stdout
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - start
    return json.loads(output.splitlines()[0]), seconds


def measure_case(case: str, medium: str, directory: Path) -> tuple[Counter[str], list[float]]:
    """Return the counts of the outcomes, and the CPU time of each image."""
    counts: Counter[str] = Counter()
    times = []
    for index in range(COUNT):
        stem = f"{case}-{medium}-{index}"
        rng = Random(f"{SEED} {stem}")
        puzzle = generate_record(rng, BINARY, sample_rules(rng, case), rng.choice([9] * 9 + [6]))
        scene = draw_record_scene(rng, load_basic_assets(), puzzle, medium)
        path = scene.save(directory, stem)
        with (directory / "labels.jsonl").open("a") as labels:
            print(json.dumps(scene.build_label(path.name)), file=labels)
        record, seconds = solve_image(path)
        is_solved, is_sure = record.get("solution") == puzzle["solution"], bool(record.get("sure"))
        counts.update(solved=is_solved, sure=is_solved and is_sure, wrong=is_sure and not is_solved)
        times.append(seconds)
    return counts, times


def measure_medium(medium: str, directory: Path) -> None:
    print(f"{medium:16} solved   sure  WRONG   time / classic: median  95th percentile")
    classic_seconds = 0.0
    for case in ["classic", *DRAWN_RULES, "killer", "combined"]:
        counts, times = measure_case(case, medium, directory)
        seconds = median(times)
        classic_seconds = classic_seconds or seconds
        is_met = (
            100 * counts["solved"] >= TARGET_PERCENTAGES[medium] * COUNT
            and not counts["wrong"]
            and seconds <= MAX_TIME_RATIO * classic_seconds
        )
        print(
            f"{case:16} {counts['solved'] / COUNT:6.0%} {counts['sure'] / COUNT:6.0%}"
            f" {counts['wrong']:6} {seconds / classic_seconds:24.2f}"
            f" {compute_percentile(times, 95) / classic_seconds:16.2f}"
            f"   targets {format_outcome(is_met)}",
            flush=True,
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary_directory:
        directory = Path(os.environ.get("DIRECTORY", temporary_directory))
        directory.mkdir(parents=True, exist_ok=True)
        (directory / "labels.jsonl").write_text("")
        for medium in TARGET_PERCENTAGES:
            measure_medium(medium, directory)


if __name__ == "__main__":
    main()
