"""The lines of a lattice in a random style, shared by Sudoku and decoys so that it is no cue."""

from dataclasses import dataclass
from random import Random

from .assets import Assets, Font, TextStyle, create_gray, sample_weighted
from .scene import Box, Color, Point
from .sheet import Sheet, blend_colors, get_box_point, get_cell_box


@dataclass
class Ruling:
    """A page's colors and font, and the widths of its lines in cells."""

    paper: Color
    ink: Color
    thin_color: Color
    tint: Color
    font: Font
    thin_width: float
    bold_width: float
    border_width: float


@dataclass
class Panel:
    """A lattice of `columns` x `rows` cells in `box`."""

    sheet: Sheet
    rng: Random
    assets: Assets
    ruling: Ruling
    box: Box
    columns: int
    rows: int

    @property
    def cells(self) -> range:
        return range(self.columns * self.rows)

    @property
    def cell_size(self) -> float:
        return min(
            (self.box[2] - self.box[0]) / self.columns, (self.box[3] - self.box[1]) / self.rows
        )

    def get_cell_box(self, cell: int) -> Box:
        return get_cell_box(self.box, cell, self.columns, self.rows)

    def get_point(self, cell: int, x: float = 0.5, y: float = 0.5) -> Point:
        return get_box_point(self.get_cell_box(cell), x, y)

    def to_pixels(self, length: float) -> int:
        return max(1, round(length * self.cell_size))

    def list_neighbors(self, cell: int) -> list[int]:
        row, column = divmod(cell, self.columns)
        steps = {-1: column > 0, 1: column + 1 < self.columns}
        steps |= {-self.columns: row > 0, self.columns: row + 1 < self.rows}
        return [cell + step for step, is_inside in steps.items() if is_inside]

    def draw_text(self, position: Point, text: object, height: float, align: float = 0.5) -> None:
        style = TextStyle(self.ruling.font, height * self.cell_size, self.ruling.ink)
        style.ensure_contrast(self.sheet, position).draw_text(self.sheet, position, text, align)

    def list_blocks(self, width: int, height: int) -> list[int]:
        """Return the index of each cell's block, for blocks of `width` x `height` cells."""
        return [
            i // self.columns // height * self.columns + i % self.columns // width
            for i in self.cells
        ]

    def sample_cages(self, sizes: list[int]) -> list[int]:
        """Return the first cell of each cell's cage. A cage has at most one of `sizes` cells."""
        cages = [-1] * len(self.cells)
        for start in self.cells:
            cage = [start] if cages[start] < 0 else []
            for _ in range(self.rng.choice(sizes) - 1):
                free = {j for i in cage for j in self.list_neighbors(i) if cages[j] < 0} - {*cage}
                cage += self.rng.sample(sorted(free), min(1, len(free)))
            for i in cage:
                cages[i] = start
        return cages

    def draw_lines(self, regions: list[int] | None = None) -> None:
        """Draw the thin lines, the border, and bold edges between cells of different `regions`."""
        ruling, sheet = self.ruling, self.sheet
        thin = self.to_pixels(ruling.thin_width)
        sheet.draw_inner_lines(self.box, self.columns, self.rows, thin, ruling.thin_color)
        for i in self.cells if regions else []:
            for j in self.list_neighbors(i):
                if regions and j > i and regions[i] != regions[j]:
                    start = self.get_point(i, *((1, 0) if j == i + 1 else (0, 1)))
                    width = self.to_pixels(ruling.bold_width)
                    sheet.draw_line(start, self.get_point(i, 1, 1), width, ruling.ink)
        if ruling.border_width:
            is_bold = regions or ruling.border_width > ruling.thin_width
            color = ruling.ink if is_bold else ruling.thin_color
            corners = [get_box_point(self.box, x, y) for y in (0, 1) for x in (0, 1)]
            for first, second in ((0, 1), (0, 2), (1, 3), (2, 3)):
                width = self.to_pixels(ruling.border_width)
                sheet.draw_line(corners[first], corners[second], width, color)


def sample_ruling(rng: Random, assets: Assets, is_dark: bool) -> Ruling:
    luma = rng.uniform(0.03, 0.3) if is_dark else rng.triangular(0.75, 1, 1)
    paper = assets.sample_color(rng, luma, rng.choice([0, 0.05, 0.15]))
    ink_luma = rng.uniform(0.6, 1) if is_dark else rng.triangular(0, 0.45, 0)
    ink = assets.sample_color(rng, ink_luma, 0.6) if rng.random() < 0.2 else create_gray(ink_luma)
    thin_strength = rng.choice([1, rng.uniform(0.12, 0.8)])
    thin = rng.triangular(0.01, 0.07, 0.02)
    is_same_width = thin_strength < 0.6 and rng.random() < 0.3
    bold = thin if is_same_width else thin + rng.triangular(0.018, 0.1, 0.03)
    border = sample_weighted(rng, {bold: 50, 1.5 * bold: 22, 3 * bold: 3, thin * 0.99: 20, 0: 5})
    accent = assets.sample_color(rng, ink_luma, rng.choice([0, 0.8]))
    return Ruling(
        paper,
        ink,
        blend_colors(paper, ink, thin_strength),
        blend_colors(paper, accent, rng.uniform(0.08, 0.35)),
        assets.sample_font(rng, is_informal=rng.random() < 0.12),
        thin,
        bold,
        border,
    )
