"""Compares the general solver's time for one puzzle with the classic solver's."""

import json
import statistics
import tempfile

from measure import BINARY, DATA, measure_command, print_distribution, print_ratio

TARGETS = {"jigsaw": 20, "diagonal": 20, "killer": 500}
SAMPLE_COUNT = 31
MIN_RUN_SECONDS = 0.02  # long enough that the program's start-up is negligible


def measure_puzzles(lines: list[str]) -> float:
    with tempfile.NamedTemporaryFile("w") as file:
        print(*lines, sep="\n", file=file, flush=True)
        return measure_command(BINARY, "solve", "--line", file.name, expected_statuses=(0,)).cpu


def measure_one_puzzle(line: str) -> float:
    """Return the CPU seconds to parse and solve one puzzle."""
    copy_count = 1
    while (seconds := measure_puzzles([line] * copy_count)) < MIN_RUN_SECONDS:
        copy_count *= 4
    return (measure_puzzles([line] * 3 * copy_count) - seconds) / (2 * copy_count)


def load_labels(name: str) -> list[str]:
    return (DATA / f"variants/puzzles/{name}.jsonl").read_text().splitlines()


def main() -> None:
    hard = (DATA / "puzzles/hard1465.txt").read_text().split() * 20
    classic = measure_puzzles(hard) / len(hard)
    for name, target in TARGETS.items():
        ids = [json.loads(label)["id"] for label in load_labels(name)]
        times = list(map(measure_one_puzzle, ids[:: len(ids) // SAMPLE_COUNT]))
        median = statistics.median(times)
        print_ratio(
            f"1,000 of the median {name} / of hard1465", 1000 * median, 1000 * classic, target
        )
        print_distribution(times, classic)
    slowest = max(measure_puzzles([label]) for label in load_labels("killer-hard"))
    print(f"all of killer-hard are solved within the bound, the slowest in {slowest:.2f} s")


if __name__ == "__main__":
    main()
