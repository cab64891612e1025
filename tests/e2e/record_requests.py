"""Requests that together produce every record field, to test the OpenAPI and Python schemas."""

import json

from boards import add_conflict, format_cell_name
from book_generator import build_pdf_book
from constraint_records import SOLUTION
from harness import load_sample
from notes import HARD_PUZZLE

PHOTO_PATH, LABEL = load_sample("newspaper.jpg")
PUZZLE = LABEL["givens"]
TEXT_WITH_FAULTS = "\n".join([PUZZLE, add_conflict(PUZZLE), PUZZLE[:80], PUZZLE])
SMALL_PUZZLE = "2...4......4...3"
# Each cell is a cage, and the first sum is misprinted.
KILLER_RECORD = json.dumps(
    {
        "size": 9,
        "rules": ["killer"],
        "givens": "." * 81,
        "cages": [
            {"sum": int(digit) + (cell == 0), "cells": [format_cell_name(cell)]}
            for cell, digit in enumerate(SOLUTION)
        ],
    }
)

# Each request is a command, an input and options.
REQUESTS = [
    ("hint", PHOTO_PATH.read_bytes(), {"candidates": True, "fix": "r1c1=9:entry,r1c2=24:notes"}),
    ("solve", build_pdf_book([[]]), {}),
    ("validate", TEXT_WITH_FAULTS.encode(), {"findings": True, "captions": True}),
    ("rate", TEXT_WITH_FAULTS.encode(), {"corrections": "page 1, grid 1: r1c1=3"}),
    ("solve", PUZZLE.translate(str.maketrans("123456789", "abcdefghi")).encode(), {"count": 2}),
    ("explain", HARD_PUZZLE.encode(), {}),
    ("solve", PUZZLE.encode(), {"rules": "jigsaw,killer", "fix": "r1c1=9:sum"}),
    ("hint", f"{SMALL_PUZZLE}\n1.......{'.' * 247}G".encode(), {"any_size": True}),
    ("read", f"{PUZZLE}\n2x2:2c4f4c3".encode(), {}),
    ("check", f"{KILLER_RECORD}\n{SOLUTION}".encode(), {"findings": True}),
    ("check", KILLER_RECORD.encode(), {"fix": "r1c1=3:entry"}),
    ("rate", f"{PUZZLE}\n".encode() * 5, {"rules": "samurai"}),
]
