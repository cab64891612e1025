"""A puzzle of any variant, and its line format in base_puzzles.txt."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_letters, digits

from ..puzzles import Board

GROUP_NAMES = ascii_letters + digits  # of regions and cages
BOX_HEIGHTS = {4: 2, 5: 1, 6: 2, 7: 1, 8: 2, 9: 3, 12: 3, 16: 4}
SAMURAI_EXTENT = 21
SAMURAI_ORIGINS = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)]
WINDOWS = [[position + k // 3 * 9 + k % 3 for k in range(9)] for position in (10, 14, 46, 50)]
DIAGONAL_RULES = ["falling-diagonal", "rising-diagonal"]
# The rules of base_puzzles.txt that are drawn as unsupported constraints. An edge mark relates two
# adjacent cells.
EDGE_MARKS = ["kropki", "xv", "inequality"]
MARKS = EDGE_MARKS + ["thermometer", "arrow", "whisper"]
LINE_TYPES = ["whisper", "renban", "palindrome"]
EDGE_TYPES = ["white-dot", "black-dot", "bar", "x", "v", "greater", "unknown-edge"]
# An "unknown-line" has shapes at its ends, and a "pill-arrow" starts with two cells in one outline.
PATH_TYPES = ["thermo", *LINE_TYPES, "unknown-line", "arrow", "pill-arrow"]
CELL_TYPES = ["odd", "even", "unknown-cell"]
VERTEX_TYPES = ["quadruple", "unknown-vertex"]
MARGIN_TYPES = ["little-killer", "sandwich", "unknown-margin"]
Groups = list[list[int]]


def group_cells(names: Iterable[object]) -> Groups:
    """Group the indexes of equal `names`, in the order of each group's first cell."""
    groups: dict[object, list[int]] = {}
    for cell, name in enumerate(names):
        groups.setdefault(name, []).append(cell)
    return list(groups.values())


def map_cells_to_groups(groups: Groups) -> dict[int, int]:
    return {cell: k for k, group in enumerate(groups) for cell in group}


def format_groups(groups: Groups) -> str:
    return "".join(GROUP_NAMES[k] for _, k in sorted(map_cells_to_groups(sorted(groups)).items()))


def get_neighbors(cell: int, extent: int) -> list[int]:
    row, column = divmod(cell, extent)
    adjacent = [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]
    return [r * extent + c for r, c in adjacent if 0 <= r < extent and 0 <= c < extent]


def find_components(cells: Iterable[int], extent: int) -> Groups:
    """Return the orthogonally connected components of `cells`, in a board `extent` cells wide."""
    remaining, components = set(cells), []
    while remaining:
        component = [min(remaining)]
        for cell in component:
            component += [
                neighbor
                for neighbor in get_neighbors(cell, extent)
                if neighbor in remaining and neighbor not in component
            ]
        remaining -= set(component)
        components.append(sorted(component))
    return components


@dataclass
class Constraint:
    """A drawn constraint. Its cells are in the order of a record, and a sandwich lists its line."""

    type: str
    cells: list[int]
    sum: int = 0
    digits: list[int] = field(default_factory=list)


@dataclass
class VariantPuzzle:
    """A puzzle. Cells are indexed row by row over a square that includes a samurai's gaps."""

    size: int
    rules: list[str]  # as in a record, or items of MARKS
    givens: Board = field(default_factory=list)
    solution: Board = field(default_factory=list)
    regions: Groups = field(default_factory=list)
    cages: Groups = field(default_factory=list)
    # The printed sum of each cage, or None. If the list is empty, the solution gives the sums.
    cage_sums: list[int | None] = field(default_factory=list)
    constraints: list[Constraint] = field(default_factory=list)
    # Cell paths that start at the bulb, circle or smaller digit.
    marks: Groups = field(default_factory=list)
    # A solution that violates only the last rule. While the givens agree with it, that rule is
    # necessary.
    alternative_solution: Board = field(default_factory=list)

    @cached_property
    def extent(self) -> int:
        return SAMURAI_EXTENT if "samurai" in self.rules else self.size

    @cached_property
    def grids(self) -> Groups:
        origins, size = SAMURAI_ORIGINS if "samurai" in self.rules else [(0, 0)], self.size
        positions = [divmod(k, size) for k in range(size * size)]
        return [[(top + r) * self.extent + left + c for r, c in positions] for top, left in origins]

    @cached_property
    def cells(self) -> list[int]:
        return sorted(map_cells_to_groups(self.grids))

    def get_boxes(self) -> Groups:
        box_height = BOX_HEIGHTS[self.size]
        box_width, extent, cells = self.size // box_height, self.extent, set(self.cells)
        boxes = group_cells(
            (i // extent // box_height, i % extent // box_width) for i in range(extent * extent)
        )
        return [box for box in boxes if box[0] in cells]

    def get_diagonals(self) -> Groups:
        """Return the diagonals that are units."""
        size = self.size
        lines = [[k * (size + 1) for k in range(size)], [(k + 1) * (size - 1) for k in range(size)]]
        return [
            line
            for line, rule in zip(lines, DIAGONAL_RULES)
            if rule in self.rules or "diagonal" in self.rules
        ]

    def get_constraints(self, *types: str) -> list[Constraint]:
        return [constraint for constraint in self.constraints if constraint.type in types]

    def get_position(self, cell: int) -> complex:
        """Return the top left corner of `cell` as column + i * row."""
        return complex(cell % self.extent, cell // self.extent)

    def get_units(self) -> Groups:
        size = self.size
        rows = [grid[k * size : (k + 1) * size] for grid in self.grids for k in range(size)]
        columns = [grid[k::size] for grid in self.grids for k in range(size)]
        extra = self.get_diagonals() + WINDOWS * ("hyper" in self.rules)
        return rows + columns + self.regions + extra

    def compute_sum(self, cage: list[int]) -> int:
        return sum(self.solution[cell] for cell in cage)

    def get_cage_sums(self) -> list[int | None]:
        return self.cage_sums or [self.compute_sum(cage) for cage in self.cages]


def _format_number_lists(groups: Groups) -> str:
    return ",".join(".".join(map(str, group)) for group in groups)


def _parse_number_lists(text: str) -> Groups:
    return [[int(number) for number in group.split(".")] for group in text.split(",") if group]


def format_puzzle(puzzle: VariantPuzzle) -> str:
    """Return the size, rules, solution, regions, cages, marks and alternative, joined by ";".

    The solution is written with `a` for 1, and with givens in upper case.
    """
    letters = [
        ascii_letters[puzzle.solution[i] - 1 + 26 * bool(puzzle.givens[i])] for i in puzzle.cells
    ]
    regions = format_groups(puzzle.regions) if "jigsaw" in puzzle.rules else ""
    changes = [
        [i, digit]
        for i, digit in enumerate(puzzle.alternative_solution)
        if digit != puzzle.solution[i]
    ]
    fields = [str(puzzle.size), ",".join(puzzle.rules), "".join(letters), regions]
    return ";".join(
        fields
        + [
            format_groups(puzzle.cages),
            _format_number_lists(puzzle.marks),
            _format_number_lists(changes),
        ]
    )


def parse_puzzle(line: str) -> VariantPuzzle:
    size, rules, letters, regions, cages, marks, changes = line.split(";")
    puzzle = VariantPuzzle(int(size), rules.split(",") if rules else [])
    puzzle.givens, puzzle.solution = [0] * puzzle.extent**2, [0] * puzzle.extent**2
    for cell, letter in zip(puzzle.cells, letters):
        puzzle.solution[cell] = ascii_letters.index(letter.lower()) + 1
        puzzle.givens[cell] = puzzle.solution[cell] * letter.isupper()
    puzzle.regions = group_cells(regions) or puzzle.get_boxes()
    puzzle.cages, puzzle.marks = group_cells(cages), _parse_number_lists(marks)
    puzzle.alternative_solution = puzzle.solution[:]
    for cell, digit in _parse_number_lists(changes):
        puzzle.alternative_solution[cell] = digit
    return puzzle
