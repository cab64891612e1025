"""Checks solutions and hints of published variant puzzles: constraint_puzzles.py BINARY RECORDS"""

import json
import sys
from pathlib import Path

from variant_puzzles import Record, is_step_sound, run_command

EXPLAINED_STRIDE = 20  # explaining takes much longer than solving
# Interactive Sudoku Solver also finds a second solution.
AMBIGUOUS_TITLES = {"Sandwich snipe 18"}


def is_record_sound(record: Record) -> bool:
    """Return False for a record that does not state a puzzle with its one solution."""
    uses_digit_zero = "0" in record["solution"]
    has_lost_cells = any(constraint.get("cells") == [] for constraint in record["constraints"])
    return not (uses_digit_zero or has_lost_cells or record["title"] in AMBIGUOUS_TITLES)


def load_sound_records(path: Path) -> list[Record]:
    return list(filter(is_record_sound, map(json.loads, path.read_text().splitlines())))


def format_input(record: Record) -> str:
    return json.dumps({key: record[key] for key in record.keys() - {"solution", "iss"}})


def main() -> None:
    binary, records = sys.argv[1], load_sound_records(Path(sys.argv[2]))
    results = run_command(binary, "solve", list(map(format_input, records)))
    solved_count = sum(
        result.get("status") == "solved" and result["solution"] == record["solution"]
        for result, record in zip(results, records, strict=True)
    )
    sample = records[::EXPLAINED_STRIDE]
    paths = [
        result["steps"]
        for result in run_command(binary, "explain", list(map(format_input, sample)))
    ]
    unsound_count = sum(
        not is_step_sound(step, record)
        for steps, record in zip(paths, sample, strict=True)
        for step in steps
    )
    guessed_count = sum(any(step["technique"] == "guess" for step in steps) for steps in paths)
    print(
        f"constraints  {solved_count} of {len(records)} solved; {guessed_count} of {len(sample)}"
        f" explained with a guess, {unsound_count} unsound steps"
    )
    if not records or solved_count < len(records) or unsound_count:
        sys.exit("the published variant puzzles are missing, or not all were solved correctly")


if __name__ == "__main__":
    main()
