"""Scores every labelled set in a directory, and fails if one is missing or worse than recorded."""

import argparse
import json
import sys
from pathlib import Path

import score
import score_books
import score_variants

RECORDED = Path(__file__).with_name("recorded.jsonl")
HIGHER_IS_BETTER = (
    "exact",
    "split",
    "sure",
    "caught",
    "noted",
    "solved",
    "captions",
    "found",
    "right",
)
LOWER_IS_BETTER = ("WRONG", "missed", "ghost", "accused", "false")
# If one of these changes, the labels have changed and the scores cannot be compared.
LABEL_COUNTS = ("grids", "mistakes", "notes", "faults", "repairs")


def list_regressions(row, recorded):
    regressed_columns = [
        column
        for column in recorded
        if column in HIGHER_IS_BETTER
        and row[column] < recorded[column]
        or column in LOWER_IS_BETTER
        and row[column] > recorded[column]
        or column in LABEL_COUNTS
        and row[column] != recorded[column]
    ]
    return [
        f"{row['set']}: {column} is {row[column]}, recorded as {recorded[column]}"
        for column in regressed_columns
    ]


def score_all(binary, data):
    """Yield a row of scores for each set. variants/elsewhere is skipped: it has only labels."""
    classic = [labels.parent for labels in sorted(data.glob("*/labels.jsonl"))]
    classic.append(data / "conflicts/measure")
    variants = [data / "variants/found", data / "variants/printed", data / "constraints/images"]
    books = [data / "proofs", data / "signoff/books"]
    for scorer, directories in ((score, classic), (score_variants, variants), (score_books, books)):
        print(f"{'set':18}", *(f"{column:>8}" for column in scorer.COLUMNS))
        for directory in directories:
            counts = scorer.score_directory(binary, directory, verbose=False)
            name = str(directory.relative_to(data)) + (":findings" if scorer is score_books else "")
            print(f"{name:18}", *(f"{counts[column]:8}" for column in scorer.COLUMNS), flush=True)
            yield {"set": name, **{column: counts[column] for column in scorer.COLUMNS}}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("data", type=Path)
    parser.add_argument("--record", action="store_true", help="record the scores of this run")
    args = parser.parse_args()
    recorded = {row["set"]: row for row in map(json.loads, RECORDED.read_text().splitlines())}
    missing = [
        name
        for name in recorded
        if not (args.data / name.partition(":")[0] / "labels.jsonl").is_file()
    ]
    if missing:
        sys.exit(f"These recorded sets are not in {args.data}: {', '.join(missing)}")
    rows = {row["set"]: row for row in score_all(args.binary, args.data)}
    if args.record:
        RECORDED.write_text("".join(json.dumps(row) + "\n" for row in rows.values()))
        return
    for name in sorted(rows.keys() - recorded.keys()):
        print(f"{name} has no recorded score yet.")
    regressions = [
        regression
        for name in recorded
        for regression in list_regressions(rows[name], recorded[name])
    ]
    if regressions:
        sys.exit("\n".join(regressions))
    print("No set is below its recorded score.")


if __name__ == "__main__":
    main()
