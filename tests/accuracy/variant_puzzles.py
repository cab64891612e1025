"""Checks solutions and hints against labelled puzzles: variant_puzzles.py BINARY DIRECTORY"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

Record = dict[str, Any]
DIGITS = ".123456789ABCDEFG"


def run_command(binary: str, command: str, lines: list[str]) -> list[Record]:
    process = subprocess.run(
        [binary, command, "--json", "-"], text=True, input="\n".join(lines), stdout=subprocess.PIPE
    )
    return [json.loads(line) for line in process.stdout.splitlines()]


def count_correct(records: list[Record], grids: list[Record]) -> int:
    return sum(
        actual.get("solution") == expected["solution"] and actual["rules"] == expected["rules"]
        for actual, expected in zip(records, grids, strict=True)
    )


def is_step_sound(step: Record, grid: Record) -> bool:
    def is_true(candidate: Record) -> bool:
        row, column = map(int, candidate["cell"][1:].split("c"))
        return DIGITS[candidate["digit"]] == grid["solution"][(row - 1) * grid["size"] + column - 1]

    return all(map(is_true, step.get("place", ()))) and not any(
        map(is_true, step.get("eliminate", ()))
    )


def check_file(binary: str, path: Path) -> bool:
    labels = [json.loads(line) for line in path.read_text().splitlines()]
    grids = [grid for label in labels for grid in label["grids"]]
    records = run_command(
        binary, "explain", [json.dumps({**grid, "solution": None}) for grid in grids]
    )
    with_ids = [label for label in labels if label["source"].startswith("sgt-puzzles")]
    by_id = run_command(binary, "solve", [label["id"] for label in with_ids]) if with_ids else []
    solved = count_correct(records, grids)
    solved_by_id = count_correct(by_id, [label["grids"][0] for label in with_ids])
    unsound = sum(
        not is_step_sound(step, grid)
        for record, grid in zip(records, grids)
        for step in record.get("steps", ())
    )
    guessed = sum(
        any(step["technique"] == "guess" for step in record.get("steps", ())) for record in records
    )
    print(
        f"{path.stem:12} {solved} of {len(grids)} solved, {solved_by_id} of {len(with_ids)} ids;"
        f" {guessed} explained with a guess, {unsound} unsound steps",
        flush=True,
    )
    return (solved, solved_by_id, unsound) == (len(grids), len(with_ids), 0)


def main() -> None:
    outcomes = [check_file(sys.argv[1], path) for path in sorted(Path(sys.argv[2]).glob("*.jsonl"))]
    if not outcomes or not all(outcomes):
        sys.exit("the variant puzzles are missing, or not all were solved correctly")


if __name__ == "__main__":
    main()
