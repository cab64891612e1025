"""The geometry of a variant on its sheet, and the outlines and colors of its cell groups."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from math import dist

from ..app_board import AppBoard
from ..assets import Font, compute_luma
from ..scene import Box, Color, compute_bounding_box
from ..sheet import blend_colors, expand_box, get_box_point
from .paths import Mask, Path
from .puzzle import Groups, VariantPuzzle, get_neighbors, map_cells_to_groups
from .styles import VariantStyle

# A side of a cell: its starting intersection (column + i * row) and its clockwise direction.
DirectedEdge = tuple[complex, complex]
# offset within the cell, by direction
EDGE_STARTS = {1 + 0j: 0j, 1j: 1 + 0j, -1 + 0j: 1 + 1j, -1j: 1j}


def _find_outline_edges(cells: list[int], extent: int) -> list[DirectedEdge]:
    """Return the directed edges on the outline of `cells`, in a board `extent` cells wide."""
    positions = [complex(i % extent, i // extent) for i in cells]
    inside = set(positions)
    return [
        (point + start, direction)
        for point in positions
        for direction, start in EDGE_STARTS.items()
        if point - 1j * direction not in inside
    ]


def trace_outlines(cells: list[int], extent: int) -> Iterator[list[DirectedEdge]]:
    """Yield the closed outlines of `cells`, each with the cells on its right."""
    remaining = dict.fromkeys(_find_outline_edges(cells, extent))
    while remaining:
        loop = [next(iter(remaining))]
        while True:
            position, direction = loop[-1]
            next_edge = next(
                edge
                for turn in (1j, 1, -1j)
                if (edge := (position + direction, direction * turn)) in remaining
            )
            del remaining[next_edge]
            if next_edge == loop[0]:
                break
            loop.append(next_edge)
        yield loop


@dataclass
class Clue:
    """Where a quadruple or a clue in the margin was drawn."""

    type: str
    position: complex  # of the vertex or of the margin cell's center, as column + i * row
    text: str  # with a newline between rows
    text_box: Box  # in cells from the board's top left corner
    direction: complex = 0j  # of a little killer's diagonal


@dataclass(kw_only=True)
class VariantBoard(AppBoard):
    """The drawing state of a variant.

    `theme.cell_size` is the cell size on the sheet, in pixels.
    """

    puzzle: VariantPuzzle
    style: VariantStyle
    xs: list[float] = field(default_factory=list)  # of the vertical lines
    ys: list[float] = field(default_factory=list)
    has_caption: bool = False  # it names the rules, so no other text may cover it
    clues: list[Clue] = field(default_factory=list)

    def __post_init__(self) -> None:
        extent, first_region = self.puzzle.extent, self.puzzle.regions[0]
        box_height = len({i // extent for i in first_region})
        box_spacing = (
            (self.style.thick_width - self.style.thin_width) / 2 * self.style.has_box_spacing
        )

        def compute_line_positions(start: float, end: float, step: int) -> list[float]:
            offsets = [
                k + box_spacing * (k // step + (k - 1) // step + 1) for k in range(extent + 1)
            ]
            positions = [start + (end - start) * offset / offsets[-1] for offset in offsets]
            return (
                [round(position) for position in positions]
                if self.style.is_pixel_aligned
                else positions
            )

        xs = self.xs = compute_line_positions(
            self.box[0], self.box[2], max(1, self.puzzle.size // box_height)
        )
        ys = self.ys = compute_line_positions(self.box[1], self.box[3], box_height)
        self.cells = [
            (left, top, right, bottom)
            for top, bottom in pairwise(ys)
            for left, right in pairwise(xs)
        ]

    def get_line_width(self, fraction: float) -> float:
        """Convert `fraction` of a cell to sheet pixels.

        The minimum is about one pixel of the final image.
        """
        min_width = (
            self.theme.cell_size
            / self.style.cell_size
            * (1 if self.style.is_pixel_aligned else 0.8)
        )
        return max(min_width, fraction * self.theme.cell_size)

    def get_intersection(self, position: complex) -> complex:
        return complex(self.xs[round(position.real)], self.ys[round(position.imag)])

    def get_cell_center(self, cell: int) -> complex:
        return complex(*get_box_point(self.cells[cell]))

    def get_point(self, position: complex) -> complex:
        """Convert `position`, which may be between the lines or outside the board, to pixels."""

        def interpolate(lines: list[float], coordinate: float) -> float:
            k = min(max(int(coordinate), 0), len(lines) - 2)
            return lines[k] + (coordinate - k) * (lines[k + 1] - lines[k])

        return complex(interpolate(self.xs, position.real), interpolate(self.ys, position.imag))

    @contextmanager
    def paint(
        self, points: Path, margin: float, color: Color, opacity: float = 1
    ) -> Iterator[Mask]:
        """Yield a mask that covers `margin` pixels around `points`, and then paint through it."""
        box = compute_bounding_box((point.real, point.imag) for point in points)
        mask = Mask(expand_box(box, margin + 2), 3 if margin > 12 else 5)
        yield mask
        mask.paint_onto(self.sheet, color, opacity)

    def sample_clue_font(self) -> Font:
        """Return a font that is legible at a small size: often the givens' own."""
        font = self.appearance.given.font
        for attempt in range(30):
            is_legible = font.weight > 0.075 and not font.has_old_style_digits
            if is_legible and (attempt or self.rng.random() < 0.6):
                break
            font = self.assets.sample_font(self.rng, serif_weight=0.4)
        return self.rng.random() < 0.25 and self.assets.sample_bolder_font(self.rng, font) or font

    def sample_mark_color(self, contrast: float, color_probability: float) -> Color:
        """Return a shade with `contrast` against tinted cells too. It is neutral in gray print."""
        is_colored = self.rng.random() < color_probability and not self.style.is_monochrome
        contrast += self.style.background_contrast * (1 - contrast)
        return self.sample_shade(contrast, is_colored * self.rng.uniform(0.15, 1))

    def create_mask(self, cells: list[int] | None = None, is_smooth: bool = False) -> Mask:
        corners = [self.cells[i][k : k + 2] for i in cells or self.puzzle.cells for k in (0, 2)]
        box = expand_box(
            compute_bounding_box((x, y) for x, y in corners), 0.3 * self.theme.cell_size
        )
        is_pixel_aligned = self.style.is_pixel_aligned and not is_smooth
        return Mask(
            box,
            1 if is_pixel_aligned else 3 if self.theme.cell_size > 36 else 4,
            is_pixel_aligned,
        )

    def get_boundary_edges(self, groups: Groups) -> list[Path]:
        """Return each edge on the boundary of any of `groups`, without duplicates."""
        edges = [
            edge for group in groups for edge in _find_outline_edges(group, self.puzzle.extent)
        ]
        unique_edges = {
            (point, direction) if direction in (1, 1j) else (point + direction, -direction): 0
            for point, direction in edges
        }
        return [
            [self.get_intersection(point), self.get_intersection(point + direction)]
            for point, direction in unique_edges
        ]

    def get_inset_outlines(self, cells: list[int], inset: float) -> Iterator[Path]:
        for loop in trace_outlines(cells, self.puzzle.extent):
            turns = [
                (point, incoming + outgoing)
                for (_, incoming), (point, outgoing) in zip(loop[-1:] + loop, loop)
                if incoming != outgoing
            ]
            yield [
                self.get_intersection(point) + 1j * inset * diagonal for point, diagonal in turns
            ]

    def sample_shade(self, contrast: float, chroma: float = 0) -> Color:
        """Return a color whose luma is `contrast` of the way from the paper's to the ink's."""
        neutral = blend_colors(self.appearance.paper, self.appearance.ink, contrast)
        return (
            self.assets.sample_color(self.rng, compute_luma(neutral), chroma) if chroma else neutral
        )

    def assign_group_colors(self, groups: Groups) -> list[Color]:
        """Return a color for each group that differs clearly from those of adjacent groups."""
        rng, mode, group_by_cell = self.rng, self.style.coloring, map_cells_to_groups(groups)
        adjacent_groups = [
            {group_by_cell.get(n, -1) for i in group for n in get_neighbors(i, self.puzzle.extent)}
            for group in groups
        ]
        color_count = min(12, len(groups)) if mode == "each" else rng.randint(3, 5)
        color_indexes: dict[int, int] = {}
        adjacent_colors: list[set[int]] = [set() for _ in groups]
        while len(color_indexes) < len(groups):  # DSatur: color the most constrained group first
            k = max(
                (k for k in range(len(groups)) if k not in color_indexes),
                key=lambda k: len(adjacent_colors[k]),
            )
            available = [n for n in range(color_count) if n not in adjacent_colors[k]] or [
                color_count
            ]
            assigned = list(color_indexes.values())
            least_used = min(available, key=lambda n: assigned.count(n) + rng.random())
            color_indexes[k] = available[0] if mode == "grays" else least_used
            for n in adjacent_groups[k] - {-1}:
                adjacent_colors[n].add(color_indexes[k])
            color_count = max(color_count, color_indexes[k] + 1)
        # A tile, or a cage among uncaged cells, would be invisible in the paper's color.
        is_tiled = self.style.line_style == "tiles" or len(group_by_cell) < len(self.puzzle.cells)
        if mode == "grays":
            step = rng.uniform(0.09, 0.11)
            return [
                self.sample_shade(step * (color_indexes[k] + is_tiled)) for k in range(len(groups))
            ]
        contrast, chroma = rng.uniform(0.1, 0.26), rng.uniform(0.16, 0.5)
        options = [
            self.sample_shade(contrast * rng.uniform(0.6, 1.5), chroma)
            for _ in range(3 * color_count + 9)
        ]
        palette = [options[0] if is_tiled or rng.random() < 0.67 else self.appearance.paper]
        while len(palette) < color_count:
            palette.append(
                max(options, key=lambda color: min(dist(color, other) for other in palette))
            )
        return [palette[color_indexes[k]] for k in range(len(groups))]
