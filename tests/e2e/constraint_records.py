"""Small puzzles with every constraint type and undrawn rule, as input records."""

from boards import EMPTY_BOARD

SOLUTION = "329714586145628379876539214463281957591467832287395641718956423934872165652143798"
GIVENS = "..9.....6..56..37.87...9.1...3..1.....14678.....3..6...1.9...23.34..21..6.....7.."


def build_constraint(constraint_type, cells, **fields):
    return {"type": constraint_type, "cells": cells.split(), **fields}


# Each holds for SOLUTION, and is paired with the fix that adds it.
CONSTRAINTS = {
    "r1c2-r1c1-r2c2-r2c4=thermo": build_constraint("thermo", "r1c2 r1c1 r2c2 r2c3 r2c4"),
    "r1c7-r1c5=arrow": build_constraint("arrow", "r1c7 r1c6 r1c5"),
    "r3c1-r3c2=white-dot": build_constraint("white-dot", "r3c1 r3c2"),
    "r4c2-r4c3=black-dot": build_constraint("black-dot", "r4c2 r4c3"),
    "r5c5-r5c6=bar": build_constraint("bar", "r5c5 r5c6"),
    "r6c1-r6c2=x": build_constraint("x", "r6c1 r6c2"),
    "r7c8-r7c9=v": build_constraint("v", "r7c8 r7c9"),
    "r8c1-r8c2=greater": build_constraint("greater", "r8c1 r8c2"),
    "r8c3-r8c2=greater": build_constraint("greater", "r8c3 r8c2"),
    "r8c1-r9c1=greater": build_constraint("greater", "r8c1 r9c1"),
    "r9c2-r8c2=greater": build_constraint("greater", "r9c2 r8c2"),
    "r9c4=odd": build_constraint("odd", "r9c4"),
    "r9c5=even": build_constraint("even", "r9c5"),
    "r4c4-r4c7=whisper": build_constraint("whisper", "r4c4 r4c5 r4c6 r4c7"),
    "r9c7-r9c9=renban": build_constraint("renban", "r9c7 r9c8 r9c9"),
    "r3c3-r2c4=palindrome": build_constraint("palindrome", "r3c3 r2c4"),
    "r3c3-r4c4=62:quadruple": build_constraint("quadruple", "r3c3 r3c4 r4c3 r4c4", digits=[2, 6]),
    "r1=7:sandwich": {"type": "sandwich", "line": "r1", "sum": 7},
    "c2=8:sandwich": {"type": "sandwich", "line": "c2", "sum": 8},
    "r1c3-r3c1=21:little-killer": build_constraint("little-killer", "r1c3 r2c2 r3c1", sum=21),
    "r9c9=8:little-killer": build_constraint("little-killer", "r9c9", sum=8),
}
CAGES = [{"sum": 10, "cells": ["r6c7", "r6c8"]}, {"sum": None, "cells": ["r7c4", "r7c5", "r8c4"]}]
RECORD = {"size": 9, "givens": GIVENS, "constraints": list(CONSTRAINTS.values()), "cages": CAGES}


def build_empty_record(*constraints, **fields):
    return {"size": 9, "givens": EMPTY_BOARD, "constraints": list(constraints), **fields}


def get_puzzle_fields(record):
    """Returns the fields of an output `record` that define its puzzle, in a canonical order."""
    keys = "givens", "entries", "notes", "rules", "regions", "box"
    return {
        **{key: record.get(key) for key in keys},
        **{key: sorted(record.get(key, []), key=str) for key in ("constraints", "cages")},
    }
