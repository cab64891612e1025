"""The output channels of the structure network, and their labels for a drawn board.

Sites are half a cell apart, and the first is the center of the margin's top left cell. A direction
is the complex number column + i * row. src/core/recognition/structure_sites.h defines each label.
"""

from collections.abc import Iterable
from itertools import combinations, pairwise

import numpy as np

from ..scenes.variants.board import VariantBoard
from ..scenes.variants.puzzle import (
    CELL_TYPES,
    EDGE_TYPES,
    LINE_TYPES,
    PATH_TYPES,
    VERTEX_TYPES,
    WINDOWS,
    Constraint,
    Groups,
    get_neighbors,
    map_cells_to_groups,
)
from ..scenes.variants.random_layout import STEPS as DIRECTIONS
from ..scenes.variants.styles import DIAGONAL_LINE_STYLES, SHADED_UNIT_STYLES

# A name, and the directions that it refers to. A rotation of the image rotates those.
Channel = tuple[str, frozenset[complex]]
STRAIGHT, DIAGONAL = DIRECTIONS[::2], DIRECTIONS[1::2]
LINK_NAMES = ["thermo", "arrow", "line", "second-line", "diagonal", "unknown-line"]


def create_channels(names: Iterable[str], *directions: complex) -> list[Channel]:
    return [(name, frozenset(directions)) for name in names]


def create_directed_channels(name: str, directions: Iterable[complex]) -> list[Channel]:
    return [(name, frozenset([direction])) for direction in directions]


CELL_CHANNELS = [
    *create_channels(["bulb", "circle", "odd", "even", "shaded", "caged", "unknown-cell"]),
    *create_directed_channels("head", DIRECTIONS),
    *(("continuation", frozenset(pair)) for pair in combinations(DIRECTIONS, 2)),
    *create_directed_channels("sum", DIAGONAL),
]
MARK_CHANNELS = [  # these share one softmax
    *create_channels(["no-mark", "white-dot", "black-dot", "bar", "x", "v", "unknown-edge"]),
    *create_directed_channels("greater", STRAIGHT),
]
EDGE_CHANNELS = [
    *create_channels(["border", "cage", "color", "window"]),
    *MARK_CHANNELS,
    *create_channels(LINK_NAMES),
]
VERTEX_CHANNELS = [
    *create_channels(LINK_NAMES, 1 + 1j, -1 - 1j),
    *create_channels(LINK_NAMES, -1 + 1j, 1 - 1j),
    *create_channels(VERTEX_TYPES),
]
DIGIT_COUNT_CHANNELS = create_channels(f"{count}-digits" for count in range(1, 5))
MARGIN_CHANNELS = [
    *create_channels(["sandwich"]),
    *create_directed_channels("little-killer", DIAGONAL),
    *create_channels(["unknown-margin"]),
]
EXTENT_CHANNELS = create_directed_channels("extent", STRAIGHT)  # of text; these are regressed
CHANNELS = CELL_CHANNELS + EDGE_CHANNELS + VERTEX_CHANNELS + DIGIT_COUNT_CHANNELS
CHANNELS += MARGIN_CHANNELS + EXTENT_CHANNELS
CHANNEL_INDEXES = {channel: index for index, channel in enumerate(CHANNELS)}
EXTENT_SCALE = 64  # stored units per cell


def get_slice(channels: list[Channel]) -> slice:
    return slice(CHANNEL_INDEXES[channels[0]], CHANNEL_INDEXES[channels[-1]] + 1)


def find_channels(*names: str) -> list[int]:
    return [index for index, (name, _) in enumerate(CHANNELS) if name in names]


class SiteLabels:
    """The labels of one grid as [row, column, channel], and the mask of those that are known."""

    def __init__(self, size: int) -> None:
        side = 2 * size + 3
        self.size = size
        self.labels, self.mask = np.zeros((2, side, side, len(CHANNELS)), bool)
        self.extents = np.zeros((side, side, len(EXTENT_CHANNELS)), np.int8)
        centers, lines = slice(2, -2, 2), slice(3, -3, 2)
        self.mask[::2, ::2, get_slice(MARGIN_CHANNELS)] = True
        self.mask[centers, centers] = False
        self.mask[centers, centers, get_slice(CELL_CHANNELS)] = True
        self.mask[:, :, find_channels("continuation")] = False
        self.mask[lines, lines, get_slice(VERTEX_CHANNELS)] = True
        for rows, columns in ((centers, lines), (lines, centers)):
            self.mask[rows, columns, get_slice(EDGE_CHANNELS)] = True
            self.labels[rows, columns, find_channels("no-mark")[0]] = True

    def get_site(self, position: complex) -> tuple[int, int]:
        """Return the row and column of the site at `position`, in grid coordinates."""
        return round(2 * position.imag + 1), round(2 * position.real + 1)

    def get_center(self, cell: int) -> complex:
        return complex(cell % self.size + 0.5, cell // self.size + 0.5)

    def get_index(self, position: complex, name: str, *directions: complex) -> tuple[int, int, int]:
        return *self.get_site(position), CHANNEL_INDEXES[name, frozenset(directions)]

    def set_label(self, position: complex, name: str, *directions: complex) -> None:
        self.labels[self.get_index(position, name, *directions)] = True

    def set_cells(self, cells: Iterable[int], name: str) -> None:
        for cell in cells:
            self.set_label(self.get_center(cell), name)

    def find_boundaries(self, groups: Groups) -> list[complex]:
        """Return the midpoints of the inner edges that separate a group from any other cell."""
        group_by_cell = map_cells_to_groups(groups)
        return [
            (self.get_center(cell) + self.get_center(neighbor)) / 2
            for cell, group in group_by_cell.items()
            for neighbor in get_neighbors(cell, self.size)
            if group_by_cell.get(neighbor) != group
        ]

    def set_boundaries(self, groups: Groups, name: str) -> None:
        for position in self.find_boundaries(groups):
            self.set_label(position, name)

    def set_link(self, start: complex, end: complex, name: str) -> None:
        step, middle = end - start, (start + end) / 2
        directions = (step, -step) if step in DIAGONAL else ()
        if name == "line" and self.labels[self.get_index(middle, name, *directions)]:
            name = "second-line"
        self.set_label(middle, name, *directions)

    def ignore_boundaries(self, groups: Groups, *names: str) -> None:
        for position in self.find_boundaries(groups):
            self.mask[(*self.get_site(position), find_channels(*names))] = False

    def ignore_surroundings(self, cell: int) -> None:
        row, column = self.get_site(self.get_center(cell))
        self.mask[row - 2 : row + 3, column - 2 : column + 3] = False

    def to_arrays(self) -> dict[str, np.ndarray]:
        return {
            "labels": np.packbits(self.labels, axis=2),
            "mask": np.packbits(self.mask, axis=2),
            "extents": self.extents,
        }


def _label_paths(sites: SiteLabels, paths: list[Constraint]) -> None:
    directions_by_center: dict[complex, set[complex]] = {}
    for path in paths:
        points = [sites.get_center(cell) for cell in path.cells]
        name = "line" if path.type in LINE_TYPES else path.type.removeprefix("pill-")
        if path.type == "pill-arrow":
            sites.set_cells(path.cells[:2], "unknown-cell")
            points = points[1:]
        elif path.type == "unknown-line":
            sites.set_cells([path.cells[0], path.cells[-1]], "unknown-cell")
        elif name != "line":
            sites.set_label(points[0], "bulb" if name == "thermo" else "circle")
        if name == "arrow":
            sites.set_label(points[-1], "head", points[-2] - points[-1])
        for start, end in pairwise(points):
            sites.set_link(start, end, name)
            directions_by_center.setdefault(start, set()).add(end - start)
            directions_by_center.setdefault(end, set()).add(start - end)
        points += points[1:2] * (points[0] == points[-1])  # a loop also continues at its start
        for before, center, after in zip(points, points[1:], points[2:]):
            sites.set_label(center, "continuation", before - center, after - center)
    for center, directions in directions_by_center.items():
        for pair in combinations(directions, 2):
            sites.mask[sites.get_index(center, "continuation", *pair)] = True


def _label_marks(sites: SiteLabels, board: VariantBoard) -> None:
    swapped = {"white-dot": "black-dot", "black-dot": "white-dot"}
    for mark in board.puzzle.get_constraints(*EDGE_TYPES, *CELL_TYPES, *VERTEX_TYPES):
        points = [sites.get_center(cell) for cell in mark.cells]
        middle = sum(points) / len(points)
        name = swapped.get(mark.type, mark.type) if board.style.are_dots_inverted else mark.type
        sites.set_label(middle, name, *[points[0] - points[-1]] * (name == "greater"))
        sites.labels[sites.get_index(middle, "no-mark")] = False
        if mark.type == "quadruple":
            sites.mask[(*sites.get_site(middle), get_slice(DIGIT_COUNT_CHANNELS))] = True
            sites.set_label(middle, f"{len(mark.digits)}-digits")
    for clue in board.clues:
        site, (left, top, right, bottom) = sites.get_site(clue.position), clue.text_box
        sites.set_label(
            clue.position, clue.type, *[clue.direction] * (clue.type == "little-killer")
        )
        x, y = clue.position.real, clue.position.imag
        extents = np.array([right - x, bottom - y, x - left, y - top])
        sites.extents[site] = np.round(EXTENT_SCALE * extents)
        sites.mask[(*site, get_slice(EXTENT_CHANNELS))] = True


def _label_groups(sites: SiteLabels, board: VariantBoard, regions: Groups) -> None:
    puzzle, style = board.puzzle, board.style
    if style.boundary_style or style.line_style == "tiles" and "jigsaw" not in puzzle.rules:
        sites.set_boundaries(regions, "border")
    if style.coloring:
        sites.set_boundaries(puzzle.cages or regions, "color")
    elif style.shading == "boxes":
        sites.set_boundaries(regions, "color")
    if style.shading == "overlaps" or style.shading and style.coloring:
        sites.ignore_boundaries(regions, "color")
    if style.cage_outline:
        sites.set_boundaries(puzzle.cages, "cage")
    for cage, cage_sum in zip(puzzle.cages, puzzle.get_cage_sums()):
        sites.set_cells(cage, "caged")
        if cage_sum is not None:
            sites.set_label(sites.get_center(cage[0]), "sum", -1 - 1j)
    if style.window_style:
        sites.set_boundaries(WINDOWS, "window")
    if style.window_style in SHADED_UNIT_STYLES:
        sites.set_cells(map_cells_to_groups(WINDOWS), "shaded")
    for diagonal in puzzle.get_diagonals():
        if style.diagonal_style in SHADED_UNIT_STYLES:
            sites.set_cells(diagonal, "shaded")
        if style.diagonal_style in DIAGONAL_LINE_STYLES:
            for start, end in pairwise(map(sites.get_center, diagonal)):
                sites.set_link(start, end, "diagonal")


def label_board(board: VariantBoard, regions: Groups) -> SiteLabels:
    """Return the labels of `board`. For a samurai, `regions` are the boxes of one grid."""
    sites = SiteLabels(board.puzzle.size)
    _label_groups(sites, board, regions)
    _label_paths(sites, board.puzzle.get_constraints(*PATH_TYPES))
    _label_marks(sites, board)
    for cell in board.sheet.grids[0].occluded_cells:
        sites.ignore_surroundings(cell)
    return sites
