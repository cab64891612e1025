"""Compares batch with pdftoppm, two workers with one, and a long book with a short one."""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from measure import (
    BINARY,
    DATA,
    Cost,
    format_outcome,
    measure_command,
    print_distribution,
    print_ratio,
)

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from book_generator import build_pdf_book  # noqa: E402

COPY_COUNT = 10
RUN_COUNT = 3
GRIDS_PER_PAGE = 6
DIGITAL_PAGE_COUNT = 20
A4_PAGE_KEYS = "/MediaBox [0 0 595 842]"
CELL_SIZE = 26  # points
CAPTION_GAP = 20  # points; a narrower gap has no room for a caption
GRID_GAPS = (0, 6, CAPTION_GAP)


def measure_batch(book, worker_count):
    with tempfile.TemporaryDirectory() as directory:
        return measure_command(BINARY, "batch", book, "-j", worker_count, "-o", directory)


def create_long_book(book, directory):
    """Repeat the book. Copies need distinct file names, or qpdf would share their images."""
    copies = [directory / f"{number}.pdf" for number in range(COPY_COUNT)]
    for copy in copies:
        copy.write_bytes(book.read_bytes())
    subprocess.run(
        ["qpdf", "--empty", "--pages", *copies, "--", directory / "long.pdf"], check=True
    )
    return directory / "long.pdf"


def create_digital_book(gap, directory):
    """Create a book with two columns and three rows of grids on each page, `gap` points apart."""
    lines = (DATA / "puzzles/easy.txt").read_text().splitlines()
    grids = (
        (f"Puzzle {number}" if gap >= CAPTION_GAP else "", line.replace("0", "."))
        for number, line in enumerate(lines, 1)
    )
    pitch = 9 * CELL_SIZE + gap
    positions = [(55 + i % 2 * pitch, 790 - i // 2 * pitch) for i in range(GRIDS_PER_PAGE)]
    pages = [[next(grids) for _ in positions] for _ in range(DIGITAL_PAGE_COUNT)]
    book = directory / f"digital-{gap}.pdf"
    book.write_bytes(build_pdf_book(pages, A4_PAGE_KEYS, positions=positions, cell_size=CELL_SIZE))
    return book


def measure_rendering(book, directory, *options):
    return measure_command(
        "pdftoppm", "-r", 200, *options, book, directory / "page", expected_statuses=[0]
    )


def compare_with_rendering(label, book, directory, *options):
    """Print the ratio of batch to pdftoppm with `options`, and return the median cost of batch."""
    runs = [
        (measure_batch(book, 1), measure_rendering(book, directory, *options))
        for _ in range(RUN_COUNT)
    ]
    batch, rendering = map(compute_median_cost, zip(*runs))
    print_ratio(f"batch, {label} / pdftoppm", batch.cpu, rendering.cpu, max_ratio=3)
    print_distribution([cost.cpu for cost, _ in runs], rendering.cpu)
    return batch


def compute_median_cost(costs):
    return Cost(*map(median, zip(*costs)))


def main():
    book = DATA / "books/scan-gray.pdf"
    if not book.exists():
        sys.exit(f"{DATA} has no books: set DATA to the data directory")
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        for gap in GRID_GAPS:
            digital_book = create_digital_book(gap, directory)
            compare_with_rendering(f"six grids {gap} points apart", digital_book, directory)
        one_worker = compare_with_rendering("a scan", book, directory, "-gray")
        two_workers = compute_median_cost(measure_batch(book, 2) for _ in range(RUN_COUNT))
        long_run = measure_batch(create_long_book(book, directory), 2)
    print_ratio(
        "two workers / one, in wall time (1 / 1.8)",
        two_workers.wall,
        one_worker.wall,
        max_ratio=1 / 1.8,
    )
    print_ratio(
        f"a book {COPY_COUNT} times as long / the book", long_run.cpu, two_workers.cpu, max_ratio=11
    )
    ratio = long_run.megabytes / two_workers.megabytes
    print(
        f"{'  its peak memory':44} {long_run.megabytes:9.1f} MB / {two_workers.megabytes:9.1f} MB ="
        f" {ratio:6.3f}   target 1.2: {format_outcome(ratio <= 1.2)}"
    )


if __name__ == "__main__":
    main()
