"""Compares the CPU time of each variant with classic puzzles, on generated images."""

import sys
import tempfile
from pathlib import Path
from statistics import median

from measure import BINARY, measure_command, print_ratio

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from models import scenes  # noqa: E402

VARIANTS = "6x6 16x16 diagonal hyper jigsaw killer samurai".split()
IMAGE_COUNT = 15


def measure_median_seconds(variant, directory):
    paths = [
        scenes.draw_scene("variants", variant, seed).save(directory, f"{variant}-{seed}")
        for seed in range(IMAGE_COUNT)
    ]
    return median(
        measure_command(BINARY, "solve", path, expected_statuses=range(5)).cpu for path in paths
    )


def main():
    with tempfile.TemporaryDirectory() as directory:
        classic = measure_median_seconds("classic", Path(directory))
        for variant in VARIANTS:
            print_ratio(
                f"solve, {variant} / classic",
                measure_median_seconds(variant, Path(directory)),
                classic,
                max_ratio=4,
            )


if __name__ == "__main__":
    main()
