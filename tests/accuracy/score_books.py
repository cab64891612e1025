"""Score `batch` as a proofreader.

  grids, captions  labelled grids, and those whose caption was read exactly
  faults, found    planted faults, and those reported with the labelled finding and first
                   grid
  repairs, right   faults that the book's answer can repair, and those whose `repair` gives
                   only that solution
  false            any other finding, including `unsure`; `difficulty` counts only where
                   it is labelled

A labelled finding without `grid` matches any grid of its page;
one without `page` matches any page.
"""

import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from scoring import load_labels, parse_json_lines, run_scorer, solve_classic

COLUMNS = "grids captions faults found repairs right false".split()
MAX_REPAIR_LENGTH = 4


def apply_repair(givens, repair):
    cells = list(givens)
    for change in repair:
        cells[int(change["cell"][1]) * 9 + int(change["cell"][3]) - 10] = str(
            change["digit"] or "."
        )
    return "".join(cells)


def is_match(expected, actual):
    first_grid = (actual["grids"] or [{}])[0]
    return expected["finding"] == actual["finding"] and all(
        expected[key] == first_grid.get(key) for key in ("page", "grid") if key in expected
    )


def score_book(binary, path, label, verbose):
    with tempfile.TemporaryDirectory() as output_directory:
        subprocess.run([binary, "batch", path, "-o", output_directory], capture_output=True)
        records, findings = (
            parse_json_lines(Path(output_directory, name).read_text())
            for name in ("results.jsonl", "findings.jsonl")
        )
    grids = {(grid["page"], grid["grid"]): grid for grid in label["grids"]}
    captions = {(record["page"], record.get("grid")): record.get("caption") for record in records}
    counts = Counter(
        grids=len(grids),
        captions=sum(captions.get(key) == grid["caption"] for key, grid in grids.items()),
    )
    missed = []
    for expected in label["findings"]:
        actual = next((finding for finding in findings if is_match(expected, finding)), {})
        counts.update(faults=1, found=bool(actual))
        missed += [] if actual else [expected]
        if "repaired_solution" in expected:
            repair, givens = (
                actual.get("repair") or [],
                grids[expected["page"], expected["grid"]]["givens"],
            )
            counts.update(
                repairs=1,
                right=0 < len(repair) <= MAX_REPAIR_LENGTH
                and solve_classic(apply_repair(givens, repair))[1] == expected["repaired_solution"],
            )
    unexpected = [
        finding
        for finding in findings
        if finding["finding"] != "difficulty"
        and not any(is_match(expected, finding) for expected in label["findings"])
    ]
    counts["false"] = len(unexpected)
    if verbose and (missed or unexpected):
        print(
            f"  {path.name}: missed {missed}; "
            f"false {[(f['finding'], f['grids'][:1]) for f in unexpected]}",
            file=sys.stderr,
        )
    return counts


def score_directory(binary, directory, verbose):
    total = Counter()
    for label in load_labels(directory):
        total.update(score_book(binary, directory / label["file"], label, verbose))
    return total


if __name__ == "__main__":
    run_scorer(__doc__, COLUMNS, score_directory)
