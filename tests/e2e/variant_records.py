"""Converts the base puzzles of models/scenes to JSON records."""

import json
import sys

from boards import format_cell_name
from harness import ROOT

sys.path.insert(0, str(ROOT))
from models.scenes.variants.puzzle import format_groups  # noqa: E402
from models.scenes.variants.sampling import load_base_puzzles  # noqa: E402


def format_digits(digits, cells=None):
    """Returns the board for the indexes `cells` of `digits`, by default for all of them."""
    return "".join(".123456789ABCDEFG"[digits[cell]] for cell in cells or range(len(digits)))


def build_rule_fields(puzzle):
    """Returns the fields `rules`, `regions` and `cages`, as far as `puzzle` needs them."""
    fields = {"rules": puzzle.rules}
    if "jigsaw" in puzzle.rules:
        fields["regions"] = format_groups(puzzle.regions)
    if puzzle.cages:
        fields["cages"] = [
            {
                "sum": puzzle.compute_sum(cage),
                "cells": [format_cell_name(cell, puzzle.size) for cell in cage],
            }
            for cage in puzzle.cages
        ]
    return fields


def load_records(variant, index=0):
    """Returns one record, or five for a samurai, with the `solution` of base puzzle `index`."""
    puzzle = load_base_puzzles(variant)[index]
    fields = {"size": puzzle.size, **build_rule_fields(puzzle)}
    return [
        {
            **fields,
            **({"part": part} if "samurai" in puzzle.rules else {}),
            "givens": format_digits(puzzle.givens, cells),
            "solution": format_digits(puzzle.solution, cells),
        }
        for part, cells in enumerate(puzzle.grids, 1)
    ]


def build_answer_records(records):
    """Returns the solutions as books print them: without cages, shading or regions."""
    return [
        {
            "size": record["size"],
            "givens": record["solution"],
            **({"rules": record["rules"], "part": record["part"]} if "part" in record else {}),
        }
        for record in records
    ]


def format_json_lines(*record_lists, **options):
    """Serializes every record of `record_lists`. `options` go to json.dumps()."""
    return "".join(
        json.dumps(record, **options) + "\n" for records in record_lists for record in records
    )
