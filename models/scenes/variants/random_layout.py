"""Random layouts of regions, cages and constraints, for training. They are not valid puzzles."""

from itertools import pairwise
from random import Random

from ..assets import sample_weighted
from .puzzle import (
    DIAGONAL_RULES,
    LINE_TYPES,
    Constraint,
    Groups,
    VariantPuzzle,
    find_components,
    get_neighbors,
    group_cells,
    map_cells_to_groups,
)

# The types that appear together, and the weight of each such family.
FAMILY_WEIGHTS = {
    ("thermo",): 14,
    ("arrow",): 15,
    ("whisper",): 6,
    ("renban",): 5,
    ("palindrome",): 4,
    ("white-dot", "black-dot"): 9,
    ("white-dot",): 1.5,
    ("black-dot",): 1,
    ("bar",): 4,
    ("x", "v"): 8,
    ("greater",): 8,
    ("odd", "even"): 4,
    ("odd",): 1.5,
    ("even",): 1.5,
    ("quadruple",): 6,
    ("sandwich",): 6,
    ("little-killer",): 7,
    ("unknown-line",): 2.5,
    ("pill-arrow",): 1,
    ("unknown-cell",): 2,
    ("unknown-edge",): 2,
    ("unknown-vertex",): 1,
    ("unknown-margin",): 1,
}
FAMILY_COUNT_WEIGHTS = {0: 20, 1: 25, 2: 22, 3: 18, 4: 10, 6: 5}
STEPS = [1, 1 + 1j, 1j, -1 + 1j, -1, -1 - 1j, -1j, 1 - 1j]


def _sample_regions(rng: Random, puzzle: VariantPuzzle) -> Groups:
    """Return connected regions of equal size, by exchanging cells between the boxes."""
    size, region_by_cell = puzzle.size, map_cells_to_groups(puzzle.regions)
    regions = [set(region) for region in puzzle.regions]
    for _ in range(rng.randint(4 * size, 22 * size)):
        cell = rng.randrange(size * size)
        first, second = region_by_cell[cell], region_by_cell[rng.choice(get_neighbors(cell, size))]
        if first == second:
            continue
        other = rng.choice(sorted(regions[second]))
        changed = [regions[first] ^ {cell, other}, regions[second] ^ {cell, other}]
        if any(region_by_cell[n] == first for n in get_neighbors(other, size)) and all(
            len(find_components(region, size)) == 1 for region in changed
        ):
            regions[first], regions[second] = changed
            region_by_cell[cell], region_by_cell[other] = second, first
    return group_cells(region_by_cell[cell] for cell in range(size * size))


def _add_cages(rng: Random, puzzle: VariantPuzzle, is_complete: bool) -> None:
    free, max_size = set(puzzle.cells), rng.choice([3, 4, 5, 7])
    kept_fraction = 1 if is_complete else rng.uniform(0.08, 0.7)
    for start in rng.sample(puzzle.cells, len(puzzle.cells)):
        if start not in free:
            continue
        cage = [start]
        free.remove(start)
        for _ in range(rng.randint(1, max_size - 1)):
            if options := [n for i in cage for n in get_neighbors(i, puzzle.size) if n in free]:
                cage.append(rng.choice(options))
                free.remove(cage[-1])
        if rng.random() < kept_fraction and (is_complete or len(cage) > 1):
            puzzle.cages.append(sorted(cage))
    omitted_fraction = rng.choice([0, 0, 0, 0.3, 1]) * (not is_complete)
    puzzle.cage_sums = [
        None if rng.random() < omitted_fraction else min(45, puzzle.compute_sum(cage))
        for cage in puzzle.cages
    ]


class ConstraintPlacer:
    """Adds constraints to a puzzle, so that they overlap only in ways that stay legible."""

    def __init__(self, rng: Random, puzzle: VariantPuzzle, density: float) -> None:
        self.rng, self.puzzle, self.size, self.density = rng, puzzle, puzzle.size, density
        self.diagonal_weight = rng.choice([0, 0.3, 0.6, 1, 3])
        self.straight_weight = rng.choice([1, 2, 6])
        self.sharing_probability = rng.choice([0, 0, 0.1, 0.4])
        self.branch_probability = rng.choice([0, 0.15, 0.25, 0.6])
        self.path_types: dict[int, set[str]] = {}  # of the paths through each cell
        self.end_types: dict[int, set[str]] = {}
        self.link_types: dict[frozenset[int], str] = {}
        self.shape_cells: set[int] = set()
        self.marked_sites: set[object] = set()  # edges, vertices and margin lines

    def sample_count(self, max_count: float) -> int:
        """Return a count that is at most `max_count` in a 9 x 9 grid."""
        fraction = self.rng.choice([self.rng.random(), self.rng.uniform(0.4, 1)])
        return 1 + int(fraction * self.density * max_count * (self.size / 9) ** 2)

    def get_cell(self, position: complex) -> int | None:
        is_inside = 0 <= position.real < self.size and 0 <= position.imag < self.size
        return int(position.imag * self.size + position.real) if is_inside else None

    def can_step(self, path_type: str, path: list[int], cell: int) -> bool:
        if cell in path:
            return False
        link_type = self.link_types.get(frozenset((path[-1], cell)))
        if link_type and (link_type == path_type or self.rng.random() > 0.5):
            return False
        if cell in self.shape_cells:
            return self.rng.random() < self.sharing_probability / 3
        return cell not in self.path_types or self.rng.random() < self.sharing_probability

    def extend_path(self, path_type: str, path: list[int], step_count: int) -> None:
        get_position = self.puzzle.get_position
        for _ in range(step_count):
            position = get_position(path[-1])
            previous = position - get_position(path[-2]) if len(path) > 1 else 0
            weights = {}
            for k, step in enumerate(STEPS):
                cell = self.get_cell(position + step)
                weight = self.diagonal_weight if k % 2 else 1
                if weight and cell is not None and self.can_step(path_type, path, cell):
                    is_sharp = (step * previous.conjugate()).real < 0
                    weights[cell] = weight * (
                        self.straight_weight if step == previous else 0.4 if is_sharp else 1
                    )
            if not weights:
                break
            path.append(sample_weighted(self.rng, weights))

    def sample_path_start(self, path_type: str) -> list[int]:
        """Return a free cell, the trunk of a branch, or a link that has another type of path."""
        rng, earlier = self.rng, self.puzzle.get_constraints(path_type)
        if earlier and rng.random() < self.branch_probability:
            cells = rng.choice(earlier).cells
            if path_type in ("thermo", "arrow"):
                return cells[: rng.choice([1, rng.randrange(1, len(cells))])]
            if path_type in LINE_TYPES and len(cells) > 2 and self.sharing_probability:
                return [rng.choice([cells[1], rng.choice(cells[1:-1])])]
        shared_links = [
            sorted(link)
            for link, link_type in self.link_types.items()
            if link_type != path_type
            and not link & self.shape_cells
            and not any(path_type in self.path_types[cell] for cell in link)
        ]
        is_narrow = path_type == "arrow" or path_type in LINE_TYPES
        if is_narrow and shared_links and rng.random() < self.sharing_probability:
            return rng.sample(rng.choice(shared_links), 2)
        starts = [
            cell
            for cell in self.puzzle.cells
            if cell not in self.shape_cells
            and path_type not in self.path_types.get(cell, ())
            and (cell not in self.path_types or rng.random() < self.sharing_probability)
        ]
        start = rng.sample(starts, min(1, len(starts)))
        if start and path_type == "pill-arrow":
            return start + rng.sample(get_neighbors(start[0], self.size), 1)
        return start

    def add_paths(self, path_type: str) -> None:
        rng, is_line = self.rng, path_type in LINE_TYPES
        max_steps = rng.choice([2, 4, 6, 8, 14] if is_line else [2, 3, 4, 5, 7])
        for _ in range(self.sample_count(70 / (max_steps + 2))):
            path = self.sample_path_start(path_type)
            prefix_length = len(path)
            if path:
                self.extend_path(path_type, path, rng.randint(1, max_steps))
            # Two paths of one type that end in the same cell would look like a single path.
            if len(path) == prefix_length or (
                path_type != "thermo" and path_type in self.end_types.get(path[-1], ())
            ):
                continue
            gap = self.puzzle.get_position(path[0]) - self.puzzle.get_position(path[-1])
            if is_line and len(path) > 3 and abs(gap) < 1.5 and rng.random() < 0.4:
                path.append(path[0])
            self.puzzle.constraints.append(Constraint(path_type, path))
            self.link_types |= {frozenset(link): path_type for link in pairwise(path)}
            for cell in path:
                self.path_types.setdefault(cell, set()).add(path_type)
            for cell in (path[0], path[-1]):
                self.end_types.setdefault(cell, set()).add(path_type)
            if not is_line:
                self.shape_cells |= (
                    {path[0], path[-1]} if path_type == "unknown-line" else {path[0]}
                )

    def add_edge_marks(self, types: tuple[str, ...]) -> None:
        rng, size = self.rng, self.size
        edges = [(i, n) for i in self.puzzle.cells for n in get_neighbors(i, size) if n > i]
        region_by_cell = map_cells_to_groups(self.puzzle.regions)
        if types == ("greater",) and rng.random() < 0.25:
            edges = [(a, b) for a, b in edges if region_by_cell[a] == region_by_cell[b]]
        else:
            edges = rng.sample(edges, min(len(edges), self.sample_count(rng.choice([15, 40, 65]))))
        for edge in edges:
            if edge not in self.marked_sites:
                self.marked_sites.add(edge)
                self.puzzle.constraints.append(Constraint(rng.choice(types), rng.sample(edge, 2)))

    def add_cell_marks(self, types: tuple[str, ...]) -> None:
        rng = self.rng
        cells = [cell for cell in self.puzzle.cells if cell not in self.shape_cells]
        count = self.sample_count(8 if types == ("unknown-cell",) else 36)
        for cell in rng.sample(cells, min(len(cells), count)):
            # A disc at the end of a line would be a thermometer, and a ring there an arrow.
            if cell not in self.end_types and (cell not in self.path_types or rng.random() < 0.3):
                self.shape_cells.add(cell)
                self.puzzle.constraints.append(Constraint(rng.choice(types), [cell]))

    def add_vertex_marks(self, mark_type: str) -> None:
        rng, size = self.rng, self.size
        for _ in range(self.sample_count(24)):
            cell = rng.randrange(size - 1) * size + rng.randrange(size - 1)
            if cell not in self.marked_sites:
                self.marked_sites.add(cell)
                digits = sorted(rng.choices(range(1, size + 1), k=rng.choice([1, 2, 2, 3, 4, 4])))
                cells = [cell, cell + 1, cell + size, cell + size + 1]
                self.puzzle.constraints.append(Constraint(mark_type, cells, digits=digits))

    def add_margin_clues(self, clue_type: str) -> None:
        rng, size = self.rng, self.size
        if clue_type == "little-killer":
            border = [complex(k, side) for k in range(-1, size + 1) for side in (-1, size)]
            border += [complex(side, k) for k in range(size) for side in (-1, size)]
            starts = rng.sample(border, rng.randint(1, 2 * size))
            lines = [(start, rng.choice(STEPS[1::2])) for start in starts for _ in range(3)]
        else:
            lines = [(complex(-1, k), 1 + 0j) for k in range(size)]
            lines += [(complex(k, -1), 1j) for k in range(size)]
            lines = rng.sample(lines, rng.choice([2 * size, rng.randint(1, 2 * size)]))
        for start, step in lines:
            positions = [start + k * step for k in range(1, size + 1)]
            cells = [cell for cell in map(self.get_cell, positions) if cell is not None]
            ends = {start, start + (len(cells) + 1) * step}
            if self.get_cell(positions[0]) is None or ends & self.marked_sites:
                continue
            self.marked_sites |= ends
            total = sum(self.puzzle.solution[cell] for cell in cells)
            if clue_type != "little-killer":
                total = rng.choice([0, *[rng.randint(2, size * (size - 1) // 2 - 1)] * 5])
            self.puzzle.constraints.append(Constraint(clue_type, cells, total))

    def add_family(self, types: tuple[str, ...]) -> None:
        first = types[0]
        if first in ("thermo", "arrow", "pill-arrow", "unknown-line", *LINE_TYPES):
            self.add_paths(first)
        elif first in ("odd", "even", "unknown-cell"):
            self.add_cell_marks(types)
        elif first in ("quadruple", "unknown-vertex"):
            self.add_vertex_marks(first)
        elif first in ("sandwich", "little-killer", "unknown-margin"):
            self.add_margin_clues(first)
        else:
            self.add_edge_marks(types)


def _sample_rules(rng: Random, size: int, has_constraints: bool) -> list[str]:
    if size == 9 and not has_constraints and rng.random() < 0.05:
        return ["samurai"]
    factor = 0.3 if has_constraints or size > 9 else 1
    rules = []
    if rng.random() < max(0.08, 0.2 * factor):
        rules.append(rng.choice(["diagonal", "diagonal", "diagonal", *DIAGONAL_RULES]))
    if size == 9 and rng.random() < 0.12 * factor:
        rules.append("hyper")
    if rng.random() < (0.7 if size in (5, 7) else 0.3 * factor) and "hyper" not in rules:
        rules.append("jigsaw")
    return rules


def sample_layout(rng: Random, size: int) -> VariantPuzzle:
    """Return a puzzle of `size` with random rules, constraints and digits."""
    family_count = sample_weighted(rng, FAMILY_COUNT_WEIGHTS) if size <= 9 else 0
    puzzle = VariantPuzzle(size, _sample_rules(rng, size, family_count > 0))
    puzzle.regions = puzzle.get_boxes()
    if "jigsaw" in puzzle.rules:
        puzzle.regions = _sample_regions(rng, puzzle)
    puzzle.solution = [rng.randint(1, size) for _ in range(puzzle.extent**2)]
    cage_probability = 0.2 if family_count else 0.15 if "jigsaw" in puzzle.rules else 0.55
    if puzzle.extent <= 9 and rng.random() < cage_probability:
        _add_cages(rng, puzzle, rng.random() < (0.2 if family_count else 0.85))
        puzzle.rules += ["killer"] * bool(puzzle.cages)
    families = rng.choices(list(FAMILY_WEIGHTS), list(FAMILY_WEIGHTS.values()), k=family_count)
    if ("x", "v") in families and ("greater",) in families and rng.random() < 0.85:
        # Setters avoid this combination, in which a V resembles a sign.
        omitted = rng.choice([("x", "v"), ("greater",)])
        families = [family for family in families if family != omitted]
    placer = ConstraintPlacer(rng, puzzle, max(1, family_count) ** -0.4)
    # Cell marks come last, since they must avoid the ends of paths.
    for family in sorted(dict.fromkeys(families), key=lambda types: types[0] in ("odd", "even")):
        placer.add_family(family)
    is_sparse = puzzle.constraints or puzzle.cages
    given_fraction = rng.choice([0, 0.1, 0.25, 0.5] if is_sparse else [0.6]) * rng.uniform(0.3, 1)
    if rng.random() < 0.02:
        given_fraction = 1
    cells = set(puzzle.cells)
    puzzle.givens = [
        digit * (cell in cells and rng.random() < given_fraction)
        for cell, digit in enumerate(puzzle.solution)
    ]
    return puzzle
