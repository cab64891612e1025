"""Times images of pure lattice or noise, whose cost must be at most linear in their pixel count."""

import tempfile
from multiprocessing import Pool
from pathlib import Path

import numpy as np
from measure import BINARY, measure_command, print_ratio
from PIL import Image

SMALL_SIDE, LARGE_SIDE = 1000, 4000  # pixels
PATTERNS = {
    "noise": lambda x, y: np.random.default_rng(1).integers(0, 256, x.shape),
    "squared paper": lambda x, y: np.where((x % 24 < 2) | (y % 24 < 2), 90, 235),
    "a fine checkerboard": lambda x, y: (x // 4 + y // 4) % 2 * 255,
    "a coarse checkerboard": lambda x, y: (x // 20 + y // 20) % 2 * 255,
}


def write_pattern(name, side, path):
    pixels = PATTERNS[name](*np.indices((side, side), np.int16))
    Image.fromarray(pixels.astype(np.uint8)).save(path)


def measure_solve(name, side):
    """Write the image in a worker, because a child inherits its parent's peak memory."""
    with tempfile.TemporaryDirectory() as directory, Pool(1) as pool:
        path = Path(directory) / "pattern.pgm"
        pool.apply(write_pattern, (name, side, path))
        return measure_command(BINARY, "solve", path, expected_statuses=[3])


def main():
    growth = (LARGE_SIDE // SMALL_SIDE) ** 2
    for name in PATTERNS:
        small, large = measure_solve(name, SMALL_SIDE), measure_solve(name, LARGE_SIDE)
        print_ratio(f"{name}, {growth} times the pixels", large.cpu, small.cpu, max_ratio=growth)
        print(f"{'  its peak memory':44} {large.megabytes:9.1f} MB / {small.megabytes:9.1f} MB")


if __name__ == "__main__":
    main()
