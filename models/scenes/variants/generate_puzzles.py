"""Prints base_puzzles.txt. A SAT solver proves that each puzzle has a unique solution."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations, product
from random import Random

from pycryptosat import Solver  # type: ignore[import]

from ..puzzles import Board
from .puzzle import (
    EDGE_MARKS,
    MARKS,
    Groups,
    VariantPuzzle,
    find_components,
    format_puzzle,
    get_neighbors,
    map_cells_to_groups,
)

PUZZLE_COUNTS = {
    "4": 6,
    "6": 10,
    "8": 6,
    "9": 16,
    "12": 6,
    "16": 6,
    "9 diagonal": 12,
    "9 hyper": 12,
    "9 samurai": 4,
    "6 jigsaw": 16,
    "9 jigsaw": 56,
    "9 jigsaw diagonal": 8,
    "6 killer": 20,
    "9 killer diagonal": 6,
    "9 killer": 72,
} | {f"9 {mark}": 8 for mark in MARKS}
MAX_CONFLICTS = 3000  # a puzzle that needs more solver conflicts would be too hard for a person
# The relation between the digits of consecutive cells of each constraint mark.
RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "kropki": lambda a, b: b in (a + 1, 2 * a),
    "xv": lambda a, b: a < b and a + b in (5, 10),
    "inequality": lambda a, b: a < b,
    "thermometer": lambda a, b: a < b,
    "whisper": lambda a, b: abs(a - b) >= 5,
    "arrow": lambda a, b: True,
}


def _get_variable(cell: int, digit: int) -> int:
    """Return the SAT variable that is true if `cell` contains `digit`."""
    return 16 * cell + digit


class Formula:
    """The constraints of a puzzle, without its givens, as a SAT formula."""

    def __init__(self, puzzle: VariantPuzzle) -> None:
        self.puzzle, self.digits = puzzle, range(1, puzzle.size + 1)
        self.solver = Solver(confl_limit=MAX_CONFLICTS)
        self.last_variable = _get_variable(puzzle.extent**2, 0)
        choices = [[_get_variable(i, digit) for digit in self.digits] for i in puzzle.cells]
        choices += [
            [_get_variable(i, digit) for i in unit]
            for unit in puzzle.get_units()
            for digit in self.digits
        ]
        self.solver.add_clauses(choices)
        choices += [
            [_get_variable(i, digit) for i in cage]
            for cage in puzzle.cages
            for digit in self.digits
        ]
        self.solver.add_clauses(
            [[-a, -b] for choice in choices for a, b in combinations(choice, 2)]
        )
        for cage in puzzle.cages:
            self._add_cage(cage)
        for path in puzzle.marks:
            self._add_mark(puzzle.rules[-1], path)

    def _add_cage(self, cage: list[int]) -> None:
        total = self.puzzle.compute_sum(cage)
        digit_sets = [
            digit_set
            for digit_set in combinations(self.digits, len(cage))
            if sum(digit_set) == total
        ]
        selectors = dict(enumerate(digit_sets, self.last_variable + 1))
        self.last_variable += len(digit_sets)
        clauses = [
            [-selector] + [_get_variable(i, digit) for i in cage]
            for selector, digit_set in selectors.items()
            for digit in digit_set
        ]
        for i, digit in product(cage, self.digits):
            clauses.append(
                [-_get_variable(i, digit)]
                + [selector for selector, digit_set in selectors.items() if digit in digit_set]
            )
        clauses += [[-a, -b] for a, b in combinations(selectors, 2)]
        self.solver.add_clauses(clauses + [list(selectors)])

    def _add_mark(self, rule: str, path: list[int]) -> None:
        """Add the clauses of the mark on `path`.

        A Kropki dot or an X or V shows which relation holds, but not which digit is smaller.
        """
        x, y = (self.puzzle.solution[i] for i in path[:2])
        predicates: dict[str, Callable[..., bool]] = {
            "arrow": lambda total, *parts: total == sum(parts),
            "xv": lambda a, b: a + b == x + y,
            "kropki": lambda a, b: a == 2 * b or b == 2 * a if y == 2 * x else abs(a - b) == 1,
        }
        is_allowed = predicates.get(rule, RELATIONS[rule])
        for cells in [tuple(path)] if rule == "arrow" else list(zip(path, path[1:])):
            forbidden = [
                digits
                for digits in product(self.digits, repeat=len(cells))
                if not is_allowed(*digits)
            ]
            self.solver.add_clauses(
                [[-_get_variable(*pair) for pair in zip(cells, digits)] for digits in forbidden]
            )

    def solve(self, board: Board, *assumptions: int) -> Board | None:
        """Return a solution of `board`, [] if there is none, or None at MAX_CONFLICTS."""
        is_satisfiable, assignment = self.solver.solve(
            [_get_variable(i, digit) for i, digit in enumerate(board) if digit] + [*assumptions]
        )
        if not is_satisfiable:
            return None if is_satisfiable is None else []
        digit_by_cell = {
            i: digit
            for i in self.puzzle.cells
            for digit in self.digits
            if assignment[_get_variable(i, digit)]
        }
        return [digit_by_cell.get(i, 0) for i in range(len(board))]

    def exclude_solution(self, board: Board) -> "Formula":
        self.solver.add_clause([-_get_variable(i, board[i]) for i in self.puzzle.cells])
        return self


def _randomize_regions(rng: Random, regions: Groups, extent: int) -> None:
    """Swap random cells between `regions`, keeping every region connected."""
    swap_count = rng.randint(extent, 7 * extent)
    while swap_count:
        a, b = rng.sample(regions, 2)
        x, y = rng.choice(a), rng.choice(b)
        swapped = [sorted({*region} ^ {x, y}) for region in (a, b)]
        if all(len(find_components(region, extent)) == 1 for region in swapped):
            a[:], b[:] = swapped
            swap_count -= 1


def _generate_solved_puzzle(rng: Random, size: int, rules: list[str]) -> VariantPuzzle:
    while True:
        puzzle = VariantPuzzle(size, rules)
        puzzle.regions, board = puzzle.get_boxes(), [0] * puzzle.extent**2
        if "jigsaw" in rules:
            _randomize_regions(rng, puzzle.regions, size)
        formula = Formula(puzzle)
        if not (solution := formula.solve(board)):
            continue
        for cell in rng.sample(puzzle.cells, len(puzzle.cells) // 4):
            board[cell] = rng.randint(1, size)
            solution = formula.solve(board) or solution
            board[cell] = solution[cell]
        return replace(puzzle, givens=solution[:], solution=solution)


def _move_to_adjacent_cage(
    rng: Random, puzzle: VariantPuzzle, cell: int, moved_cells: list[int], max_cage_size: int
) -> None:
    """Move `moved_cells` from the cage of `cell` to an adjacent cage, if one can accept them."""
    cages, cage_by_cell = puzzle.cages, map_cells_to_groups(puzzle.cages)
    current_cage = cages[cage_by_cell[cell]]
    others = [
        cages[cage_by_cell[neighbor]]
        for neighbor in get_neighbors(cell, puzzle.extent)
        if neighbor not in current_cage
    ]
    others = [
        other
        for other in others
        if len(other + moved_cells) == len({puzzle.solution[i] for i in other + moved_cells})
    ]
    if others := [other for other in others if len(other + moved_cells) <= max_cage_size]:
        other = min(rng.choices(others, k=2), key=len)
        changed = [
            sorted(other + moved_cells),
            *find_components(set(current_cage) - set(moved_cells), puzzle.extent),
        ]
        puzzle.cages = [cage for cage in cages if cage not in (current_cage, other)] + changed


def _generate_cages(rng: Random, puzzle: VariantPuzzle) -> None:
    """Merge cells into cages, then reshape the cages until the solution is unique."""
    extent, solution, max_cage_size = puzzle.extent, puzzle.solution, rng.randint(4, puzzle.size)
    puzzle.givens, puzzle.cages = [0] * extent**2, [[i] for i in puzzle.cells]
    single_cell_probability = rng.choice([0, 0, 0.1])
    for cell in rng.sample(puzzle.cells, len(puzzle.cells)):
        current_cage = puzzle.cages[map_cells_to_groups(puzzle.cages)[cell]]
        if rng.random() < (
            1 - single_cell_probability if len(current_cage) == 1 else max_cage_size / 22
        ):
            _move_to_adjacent_cage(rng, puzzle, cell, current_cage, max_cage_size)
    while (
        second_solution := Formula(puzzle).exclude_solution(solution).solve(puzzle.givens)
    ) != []:
        cell = rng.choice(
            [i for i in puzzle.cells if not second_solution or second_solution[i] != solution[i]]
        )
        cage = puzzle.cages[map_cells_to_groups(puzzle.cages)[cell]]
        if second_solution and rng.random() < 0.8:
            _move_to_adjacent_cage(rng, puzzle, cell, [cell], max_cage_size)
        else:
            puzzle.cages.remove(cage)
            half = len(cage) // 2
            puzzle.cages += find_components(cage[:half], extent) + find_components(
                cage[half:], extent
            )
        for single in [cage for cage in puzzle.cages if len(cage) == 1]:
            if single in puzzle.cages and rng.random() > 3 * single_cell_probability:
                _move_to_adjacent_cage(rng, puzzle, single[0], single, max_cage_size)


def _sample_mark_path(
    rng: Random, puzzle: VariantPuzzle, rule: str, used_cells: set[int]
) -> list[int]:
    """Return a random walk that satisfies `rule`, or [] if the attempt fails."""
    solution, path = puzzle.solution, [rng.choice(puzzle.cells)]
    length = 2 if rule in EDGE_MARKS else rng.randint(3, 4 if rule == "arrow" else 7)
    while len(path) < length:
        current, next_cells = path[-1], get_neighbors(path[-1], 9)
        if length > 2 and rng.random() < 0.35:
            next_cells = [
                i for i in range(81) if abs(i // 9 - current // 9) == abs(i % 9 - current % 9) == 1
            ]
        next_cells = [
            i
            for i in next_cells
            if i not in path and RELATIONS[rule](solution[current], solution[i])
        ]
        if not next_cells:
            break
        path.append(rng.choice(next_cells))
    has_wrong_sum = rule == "arrow" and solution[path[0]] != puzzle.compute_sum(path[1:])
    overlaps = path in puzzle.marks if length == 2 else used_cells & set(path)
    return [] if has_wrong_sum or overlaps or len(path) < min(length, 3) else path


def _generate_marks(rng: Random, puzzle: VariantPuzzle, rule: str) -> None:
    count = rng.randint(12, 36) if rule in EDGE_MARKS else rng.randint(5, 11)
    for _ in range(5000):
        if len(puzzle.marks) < count:
            path = _sample_mark_path(rng, puzzle, rule, set(map_cells_to_groups(puzzle.marks)))
            puzzle.marks += [path] if path else []


def _remove_givens(rng: Random, puzzle: VariantPuzzle) -> None:
    formula, givens = Formula(puzzle), puzzle.givens
    min_given_count = 0.42 * len(puzzle.cells) if puzzle.size > 9 else 0
    for cell in rng.sample(puzzle.cells, len(puzzle.cells)):
        digit, givens[cell] = givens[cell], 0
        if (
            sum(map(bool, givens)) < min_given_count
            or formula.solve(givens, -_get_variable(cell, digit)) != []
        ):
            givens[cell] = digit


def _find_alternative_solution(rng: Random, puzzle: VariantPuzzle) -> Board | None:
    """Return a nearby second solution that violates only the last rule, or None."""
    if puzzle.rules in ([], ["jigsaw"]):
        return puzzle.solution
    if puzzle.rules == ["samurai"]:  # the center grid alone
        center = puzzle.grids[2]
        givens, solution = (
            [values[i] for i in center] for values in (puzzle.givens, puzzle.solution)
        )
        center_puzzle = VariantPuzzle(
            9, ["alone"], givens, solution, VariantPuzzle(9, []).get_boxes()
        )
        changed = dict(zip(center, _find_alternative_solution(rng, center_puzzle) or []))
        return (
            [changed.get(i, digit) for i, digit in enumerate(puzzle.solution)] if changed else None
        )
    rules, board = puzzle.rules[:-1], puzzle.givens[:]
    relaxed = replace(puzzle, rules=rules, marks=[], cages=puzzle.cages * ("killer" in rules))
    formula = Formula(relaxed).exclude_solution(puzzle.solution)
    alternative = formula.solve(board)
    for cell in rng.sample(puzzle.cells, len(puzzle.cells)) if alternative else []:
        board[cell] = puzzle.solution[cell]
        if closer := formula.solve(board):
            alternative = closer
        else:
            board[cell] = 0
    return alternative


def generate_puzzle(rng: Random, size: int, rules: list[str]) -> VariantPuzzle:
    while True:
        puzzle = _generate_solved_puzzle(rng, size, rules)
        if rules and rules[-1] in MARKS:
            _generate_marks(rng, puzzle, rules[-1])
        (_generate_cages if "killer" in rules else _remove_givens)(rng, puzzle)
        if alternative := _find_alternative_solution(rng, puzzle):
            return replace(puzzle, alternative_solution=alternative)


def main() -> None:
    for number in range(max(PUZZLE_COUNTS.values())):
        for variant in (variant for variant, count in PUZZLE_COUNTS.items() if number < count):
            size, *rules = variant.split()
            print(
                format_puzzle(generate_puzzle(Random(f"{variant}/{number}"), int(size), rules)),
                flush=True,
            )


if __name__ == "__main__":
    main()
