"""Compares photos and start-up with Tesseract and djpeg in CPU time, and profiles the stages.

BASELINE in the environment names the program of release 1.1.0, to compare classic photos with it.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, median

from measure import BINARY, DATA, format_outcome, measure_command, print_distribution, print_ratio
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT), str(ROOT / "tests/e2e")]
from python_package import ninesight  # noqa: E402

from models import scenes  # noqa: E402

PUZZLE = ".2.4....9..6....3.9..1.3......5.1.7.5...4...8.7.8.9......3.8..1.4....9..8....7.2."
SINGLE_PHOTO_COUNT = 15
STARTUP_RUN_COUNT = 41
MAX_MEGABYTES = 100
DECOY_SEEDS = (1001, 1002)  # the tests and the training use other seeds


def get_image_size(photo):
    with Image.open(photo) as image:
        return image.size


def compare_many_photos(photos):
    with tempfile.NamedTemporaryFile("w", suffix=".txt") as path_list:
        print(*photos, sep="\n", file=path_list, flush=True)
        baseline = measure_command(
            "tesseract", path_list.name, "-", "--psm", "6", expected_statuses=[0]
        )
    print_ratio(
        f"solve, {len(photos)} photos / tesseract",
        measure_command(BINARY, "solve", *photos).cpu,
        baseline.cpu,
        max_ratio=1 / 12,
    )


def compare_release(photos):
    if "BASELINE" not in os.environ:
        print("set BASELINE to compare with release 1.1.0")
        return
    # The order is symmetric, because the machine's speed drifts.
    programs = [BINARY, os.environ["BASELINE"]]
    first, second, third, fourth = (
        measure_command(program, "solve", *photos).cpu for program in programs + programs[::-1]
    )
    print_ratio(
        f"solve, {len(photos)} photos / release 1.1.0",
        mean([first, fourth]),
        mean([second, third]),
        max_ratio=1.05,
    )


def measure_image_seconds(image):
    """Return the CPU time of solving `image` in this process, where the models stay loaded."""
    start = time.process_time()
    with contextlib.suppress(ninesight.NoGridError):
        ninesight.solve(image)
    return time.process_time() - start


def list_labelled_images(name):
    return sorted(path for path in (DATA / name).iterdir() if path.suffix != ".jsonl")


def draw_decoys(directory):
    return [
        scenes.draw_scene("decoys", case, seed).save(directory, f"{case}-{seed}")
        for case in scenes.decoys.CASES
        for seed in DECOY_SEEDS
    ]


def compare_slow_images(photos):
    measure_image_seconds(photos[0])
    photo_times = [measure_image_seconds(photo) for photo in photos]
    photo_seconds = mean(photo_times)
    print(f"{'solve, a newspaper photo':44} {photo_seconds * 1000:9.1f} ms")
    print_distribution(photo_times, photo_seconds)
    with tempfile.TemporaryDirectory() as directory:
        for label, images, max_ratio in [
            ("no Sudoku", draw_decoys(Path(directory)), 6),
            ("damaged", list_labelled_images("damaged"), 5),
            ("apps", list_labelled_images("apps"), 3),
        ]:
            times = [measure_image_seconds(image) for image in images]
            print_ratio(f"solve, {label} / newspaper", mean(times), photo_seconds, max_ratio)
            print_distribution(times, photo_seconds)


def compare_one_photo(photos):
    small = [photo for photo in photos if get_image_size(photo) == (640, 480)]
    selected = small[:: max(1, len(small) // SINGLE_PHOTO_COUNT)][:SINGLE_PHOTO_COUNT]
    times = [measure_command(BINARY, "solve", photo).cpu for photo in selected]
    baseline = median(
        measure_command("tesseract", photo, "-", "--psm", "6").cpu for photo in selected
    )
    print_ratio("solve, one 640 x 480 photo / tesseract", median(times), baseline, max_ratio=1 / 8)
    print_distribution(times, baseline)


def compare_large_photos(photos):
    result = measure_command(BINARY, "check", *photos)
    print_ratio(
        f"check, {len(photos)} full-size photos / djpeg",
        result.cpu,
        sum(measure_command("djpeg", photo, expected_statuses=[0]).cpu for photo in photos),
        max_ratio=1.6,
    )
    print(
        f"{'  its peak memory':44} {result.megabytes:9.1f} MB   target {MAX_MEGABYTES}:",
        format_outcome(result.megabytes < MAX_MEGABYTES),
    )


def compare_startup():
    print_ratio(
        "solve, one typed puzzle / tesseract --version",
        median(measure_command(BINARY, "solve", PUZZLE).cpu for _ in range(STARTUP_RUN_COUNT)),
        median(measure_command("tesseract", "--version").cpu for _ in range(STARTUP_RUN_COUNT)),
        max_ratio=1,
    )


def print_profile(title, photos):
    process = subprocess.run(
        [BINARY, "check", "--json", "--timings", *photos],
        text=True,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    print(
        f"\n{len(photos)} {title}, in total:",
        process.stderr[process.stderr.rindex("stage  ") :],
        sep="\n",
        end="",
    )


def main():
    newspaper = sorted(DATA.glob("newspaper/*.jpg"))
    large = [
        photo
        for photo in sorted(DATA.glob("handfilled/*.jpg"))
        if max(get_image_size(photo)) > 3000
    ]
    if not newspaper or not large:
        sys.exit(f"{DATA} has no photos: set DATA to the data directory")
    compare_many_photos(newspaper)
    compare_one_photo(newspaper)
    compare_large_photos(large)
    compare_startup()
    compare_release(newspaper)
    # A child's peak memory includes this process's, so the models are loaded after measuring that.
    compare_slow_images(newspaper)
    print_profile("newspaper photos", newspaper)
    print_profile("full-size photos", large)


if __name__ == "__main__":
    main()
