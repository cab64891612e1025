"""Generates puzzles with drawn constraints and a unique solution, as input records.

The constraints are sampled from a random solution. The program's solver then shows which givens
can be removed.
"""

import json
import subprocess
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import pairwise, product
from random import Random
from typing import Any

Record = dict[str, Any]
Position = tuple[int, int]  # the row and the column, from 0
Solution = dict[Position, int]

DRAWN_RULES = (
    "thermo arrow kropki consecutive xv greater-than odd-even whisper renban palindrome quadruple"
    " sandwich little-killer"
).split()
STEPS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
KNIGHT_STEPS = [(a, b) for a, b in product((-2, -1, 1, 2), repeat=2) if abs(a) != abs(b)]
REMOVAL_ROUND_COUNT = 3

# The type of mark between the digits of two neighbors, if there can be one.
EDGE_MARKS: dict[str, Callable[[int, int], str | None]] = {
    "kropki": lambda a, b: (
        "black-dot" if a == 2 * b or b == 2 * a else "white-dot" if abs(a - b) == 1 else None
    ),
    "consecutive": lambda a, b: "bar" if abs(a - b) == 1 else None,
    "xv": lambda a, b: {10: "x", 5: "v"}.get(a + b),
    "greater-than": lambda a, b: "greater",
}
# Whether the digits of a path satisfy its rule in a grid of a size.
PATH_RULES: dict[str, Callable[[list[int], int], bool]] = {
    "thermo": lambda digits, _: all(a < b for a, b in pairwise(digits)),
    "arrow": lambda digits, _: digits[0] == sum(digits[1:]),
    "whisper": lambda digits, size: all(2 * abs(a - b) >= size for a, b in pairwise(digits)),
    "renban": lambda digits, _: len(set(digits)) == len(digits) == max(digits) - min(digits) + 1,
    "palindrome": lambda digits, _: digits == digits[::-1],
}


def sample_solution(rng: Random, size: int, is_anti_knight: bool) -> Solution:
    """Fill a grid by backtracking, and start again whenever that takes too many steps."""
    height = {4: 2, 6: 2, 8: 2, 9: 3}[size]
    cells = list(product(range(size), repeat=2))

    def are_peers(a: Position, b: Position) -> bool:
        boxes = {(row // height, column * height // size) for row, column in (a, b)}
        is_knight_step = is_anti_knight and (a[0] - b[0], a[1] - b[1]) in KNIGHT_STEPS
        return a != b and (a[0] == b[0] or a[1] == b[1] or len(boxes) == 1 or is_knight_step)

    peers = {cell: {other for other in cells if are_peers(cell, other)} for cell in cells}

    def fill_cells(candidates: dict[Position, set[int]], steps: Iterator[int]) -> Solution | None:
        if not candidates:
            return {}
        cell = min(candidates, key=lambda other: len(candidates[other]))
        for digit, _ in zip(rng.sample(sorted(candidates[cell]), len(candidates[cell])), steps):
            remaining = {
                other: digits - {digit} if other in peers[cell] else digits
                for other, digits in candidates.items()
                if other != cell
            }
            if (rest := fill_cells(remaining, steps)) is not None:
                return rest | {cell: digit}
        return None

    all_candidates = dict.fromkeys(cells, set(range(1, size + 1)))
    while not (solution := fill_cells(all_candidates, iter(range(20 * size * size)))):
        pass
    return dict(sorted(solution.items()))


def create_constraint(type_name: str, cells: list[Position], **fields: object) -> Record:
    return {"type": type_name, "cells": [f"r{r + 1}c{c + 1}" for r, c in cells], **fields}


class ConstraintSampler:
    """Samples constraints that `solution` satisfies, and that do not hide each other."""

    def __init__(self, rng: Random, solution: Solution, size: int, density: float) -> None:
        self.rng, self.solution, self.size, self.density = rng, solution, size, density
        self.free_cells = set(solution)
        self.used_sites: set[Position] = set()  # each is the sum of two opposite cells

    def sample_count(self, min_count: int, max_count: int) -> int:
        """Return a count whose bounds are those for a 9 x 9 grid with one rule."""
        scale = self.density * (self.size / 9) ** 2
        return max(2, round(scale * self.rng.randint(min_count, max_count)))

    def claim_site(self, first: Position, second: Position) -> bool:
        site = first[0] + second[0], first[1] + second[1]
        is_free = site not in self.used_sites
        self.used_sites.add(site)
        return is_free

    def sample_walk(self, length: int, steps: list[Position]) -> list[Position]:
        path = [self.rng.choice(sorted(self.free_cells))]
        for step in self.rng.choices(steps, k=length - 1):
            path.append((path[-1][0] + step[0], path[-1][1] + step[1]))
        return path if len(self.free_cells.intersection(path)) == length else []

    def find_walk(
        self, steps: list[Position], is_valid: Callable[[list[int]], bool]
    ) -> list[Position]:
        """Return free cells whose digits are valid, or [] if none are found."""
        for length in range(self.rng.randint(3, 5), 2, -1):
            for _ in range(600 if self.free_cells else 0):
                path = self.sample_walk(length, steps)
                if path and is_valid([self.solution[cell] for cell in path]):
                    self.free_cells -= set(path)
                    return path
        return []

    def sample_paths(self, rule: str) -> Iterator[Record]:
        for _ in range(self.sample_count(6, 11)):
            if path := self.find_walk(STEPS, lambda digits: PATH_RULES[rule](digits, self.size)):
                for first, second in pairwise(path):
                    if first[0] != second[0] and first[1] != second[1]:
                        self.claim_site(first, second)
                yield create_constraint(rule, path)

    def sample_cages(self) -> Iterator[Record]:
        straight_steps = [step for step in STEPS if not all(step)]
        for _ in range(self.sample_count(6, 12)):
            if cells := self.find_walk(straight_steps, lambda d: len(set(d)) == len(d)):
                total = sum(self.solution[cell] for cell in cells)
                names = create_constraint("cage", sorted(cells))["cells"]
                yield {"cells": names, "sum": total if self.rng.random() < 0.85 else None}

    def sample_edge_marks(self, rule: str, is_complete: bool) -> Iterator[Record]:
        solution = self.solution
        edges = [
            sorted([(row, column), other], key=solution.__getitem__, reverse=True)
            for row, column in solution
            for other in ((row, column + 1), (row + 1, column))
            if other in solution and EDGE_MARKS[rule](solution[row, column], solution[other])
        ]
        self.rng.shuffle(edges)
        for first, second in edges if is_complete else edges[: self.sample_count(16, 50)]:
            type_name = EDGE_MARKS[rule](solution[first], solution[second])
            if type_name and self.claim_site(first, second):
                yield create_constraint(type_name, [first, second])

    def sample_parities(self) -> Iterator[Record]:
        count = min(self.sample_count(14, 32), len(self.free_cells))
        for cell in self.rng.sample(sorted(self.free_cells), count):
            self.free_cells.remove(cell)
            yield create_constraint("odd" if self.solution[cell] % 2 else "even", [cell])

    def sample_quadruples(self) -> Iterator[Record]:
        corners = list(product(range(self.size - 1), repeat=2))
        for row, column in self.rng.sample(corners, self.sample_count(8, 16)):
            cells = [(row + i, column + j) for i, j in product((0, 1), repeat=2)]
            digits = self.rng.sample([self.solution[c] for c in cells], self.rng.randint(2, 4))
            if self.claim_site(cells[0], cells[3]):
                yield create_constraint("quadruple", cells, digits=sorted(digits))

    def sample_sandwiches(self) -> Iterator[Record]:
        lines = list(product("rc", range(self.size)))
        for axis, index in self.rng.sample(lines, self.rng.randint(self.size, 2 * self.size)):
            digits = [digit for cell, digit in self.solution.items() if cell[axis == "c"] == index]
            start, end = sorted((digits.index(1), digits.index(self.size)))
            total = sum(digits[start + 1 : end])
            yield {"type": "sandwich", "line": f"{axis}{index + 1}", "sum": total}

    def sample_little_killers(self) -> Iterator[Record]:
        """The clues go round the grid in one direction, so that no two share a margin cell."""
        last = self.size - 1
        starts = list(product(range(4), range(1, last)))
        for quarter_turns, offset in self.rng.sample(starts, self.sample_count(6, 14)):
            cells = [(i, offset + i) for i in range(self.size - offset)]
            for _ in range(quarter_turns):
                cells = [(column, last - row) for row, column in cells]
            total = sum(self.solution[cell] for cell in cells)
            yield create_constraint("little-killer", cells, sum=total)

    def sample_constraints(self, rule: str, rules: list[str]) -> Iterator[Record]:
        if rule in PATH_RULES:
            return self.sample_paths(rule)
        if rule in EDGE_MARKS:
            return self.sample_edge_marks(rule, f"negative-{rule}" in rules)
        return {
            "odd-even": self.sample_parities,
            "quadruple": self.sample_quadruples,
            "sandwich": self.sample_sandwiches,
            "little-killer": self.sample_little_killers,
        }[rule]()


def format_givens(solution: str, cells: set[int]) -> str:
    return "".join(digit if cell in cells else "." for cell, digit in enumerate(solution))


def check_uniqueness(binary: str, record: Record, cell_sets: list[set[int]]) -> list[bool]:
    """Return for each of `cell_sets` whether the puzzle has one solution with those givens."""
    lines = [
        json.dumps(record | {"givens": format_givens(record["solution"], cells), "solution": None})
        for cells in cell_sets
    ]
    if not lines:
        return []
    output = subprocess.run(
        [binary, "solve", "--json", "-"], input="\n".join(lines), text=True, stdout=subprocess.PIPE
    ).stdout
    return [json.loads(line)["status"] == "solved" for line in output.splitlines()]


def remove_longest_prefix(
    binary: str, record: Record, cells: set[int], removable: list[int]
) -> set[int]:
    """Return `cells` without as many of the first `removable` ones as keep the solution unique."""

    def is_ambiguous(count: int) -> bool:
        return not check_uniqueness(binary, record, [cells - set(removable[:count])])[0]

    count = bisect_left(range(len(removable) + 1), True, key=is_ambiguous)
    if not count:
        raise ValueError(f"the solver rejects the solution of {json.dumps(record)}")
    return cells - set(removable[: count - 1])


def select_givens(rng: Random, binary: str, record: Record) -> str:
    """Return few givens that determine the solution. Each round removes as many as it can."""
    cells = set(range(len(record["solution"])))
    removable = sorted(cells)
    for _ in range(REMOVAL_ROUND_COUNT):
        cells = remove_longest_prefix(binary, record, cells, rng.sample(removable, len(removable)))
        removable = sorted(cells.intersection(removable))
        are_unique = check_uniqueness(binary, record, [cells - {cell} for cell in removable])
        removable = [cell for cell, is_unique in zip(removable, are_unique) if is_unique]
    return format_givens(record["solution"], cells)


def generate_record(rng: Random, binary: str, rules: list[str], size: int = 9) -> Record:
    """Return a puzzle with `rules`, and its solution.

    They may be DRAWN_RULES, their negative constraints, "killer" for a partial layout of cages,
    and "anti-knight".
    """
    solution = sample_solution(rng, size, "anti-knight" in rules)
    drawn_rules = [rule for rule in DRAWN_RULES if rule in rules]
    density = (len(drawn_rules) + ("killer" in rules) or 1) ** -0.7
    sampler = ConstraintSampler(rng, solution, size, density)
    digits = "".join(map(str, solution.values()))
    record: Record = {"size": size, "rules": rules, "solution": digits}
    record["constraints"] = [
        constraint for rule in drawn_rules for constraint in sampler.sample_constraints(rule, rules)
    ]
    if "killer" in rules:
        record["cages"] = list(sampler.sample_cages())
    return record | {"givens": select_givens(rng, binary, record)}
