"""The drawing style of a variant, as choices that are independent unless legibility requires."""

from dataclasses import dataclass
from random import Random

from ..assets import sample_weighted
from .puzzle import CELL_TYPES, MARGIN_TYPES, PATH_TYPES, VariantPuzzle

MEDIUM_WEIGHTS = {"screen": 52, "photo": 30, "scan": 14, "screen-photo": 4}
LINE_STYLE_WEIGHTS = {"solid": 82, "dashed": 4, "dotted": 4, "absent": 3, "segments": 3}
# A "bold" boundary is thicker than other lines, a "dark" one is only darker, and a "gap" is blank.
BOX_BOUNDARY_WEIGHTS = {"bold": 80, "dark": 10, "coloured": 10}
REGION_BOUNDARY_WEIGHTS = {"bold": 62, "coloured": 14, "gap": 3, "inset": 4, "": 17}
COLORING_WEIGHTS = {"reused": 58, "each": 32, "grays": 10}
OUTLINE_WEIGHTS = {"dashes": 52, "dots": 19, "solid": 13, "on-lines": 5, "walls": 13, "": 11}
# How a cage outline continues into the next cell of its cage. "joined" is continuous; "reaching"
# extends to the edge but omits inner corners; "short" stops at the inset in each cell; and
# "spanning" always spans the whole cell.
JOINT_WEIGHTS = {"joined": 74, "reaching": 13, "short": 8, "spanning": 5}
SUM_PLACEMENT_WEIGHTS = {"interrupting": 48, "inside": 30, "touching": 16, "badge": 6}
DIAGONAL_LINE_STYLES = ("solid", "dashed", "band", "both")
SHADED_UNIT_STYLES = ("shaded", "tinted", "two-tints", "both")
ALPHABET_WEIGHTS = {
    "numbers": 36,
    "123456789ABCDEFG": 28,
    "0123456789ABCDEF": 24,
    "ABCDEFGHIJKLMNOP": 12,
}


@dataclass
class VariantStyle:
    """How a variant is drawn. Lengths are in cells, and contrasts are fractions of the ink's."""

    medium: str
    cell_size: float = 0  # pixels in the final image
    is_pixel_aligned: bool = False  # lines cover whole pixels
    line_style: str = "solid"
    thin_width: float = 0.02
    thin_contrast: float = 1
    boundary_style: str = "bold"  # of boxes or regions; "" if they look like other lines
    thick_width: float = 0.06
    has_box_spacing: bool = False  # box boundaries add space between the cells
    border_width: float = 1  # in boundary widths
    coloring: str = ""  # of the cages, or else of the regions
    shading: str = ""
    colored_cell_count: int = 0
    diagonal_style: str = ""
    window_style: str = ""
    cage_outline: str = ""
    has_thin_walls: bool = False  # they differ from the other lines mainly in contrast
    has_dashed_boxes: bool = False  # between the walls
    cage_joints: str = ""
    cage_inset: float = 0
    cage_corner_radius: float = 0
    sum_placement: str = ""
    sum_height: float = 0
    alphabet: str = "numbers"
    is_lower_case: bool = False
    has_slashed_zero: bool = False
    has_margin_labels: bool = False
    is_monochrome: bool = False  # constraints are printed in black and gray
    are_dots_inverted: bool = False  # on a dark theme, white dots are dark and black ones light
    are_paths_over_lines: bool = False

    @property
    def is_on_paper(self) -> bool:
        return self.medium in ("photo", "scan")

    @property
    def is_photographed(self) -> bool:
        return self.medium in ("photo", "screen-photo")

    @property
    def background_contrast(self) -> float:
        """The typical contrast of the tinted cells, or 0 if there are none."""
        is_shaded = {self.diagonal_style, self.window_style} & set(SHADED_UNIT_STYLES)
        is_tiled = self.line_style == "tiles"
        return 0.25 if self.coloring or is_shaded else 0.14 if self.shading or is_tiled else 0

    def get_symbol(self, digit: int) -> str:
        text = str(digit) if self.alphabet == "numbers" else self.alphabet[digit - 1]
        return text.lower() if self.is_lower_case else text


def _choose_lines(rng: Random, style: VariantStyle, puzzle: VariantPuzzle) -> None:
    is_jigsaw, is_on_paper = "jigsaw" in puzzle.rules, style.is_on_paper
    style.line_style = sample_weighted(
        rng, LINE_STYLE_WEIGHTS | {"tiles": 0 if is_on_paper else 2 if puzzle.constraints else 7}
    )
    if style.line_style == "absent" and not puzzle.cages:
        style.line_style = "solid"
    style.is_pixel_aligned = not is_on_paper and rng.random() < 0.6
    style.thin_width = rng.triangular(0.008, 0.038, 0.016)
    low_contrast = (
        rng.uniform(0.25, 0.6) if is_on_paper else rng.uniform(0.07 if puzzle.cages else 0.13, 0.45)
    )
    style.thin_contrast = sample_weighted(
        rng, {low_contrast: 30 if is_on_paper else 55, rng.uniform(0.5, 1): 20, 1: 35}
    )
    style.boundary_style = sample_weighted(
        rng, REGION_BOUNDARY_WEIGHTS if is_jigsaw else BOX_BOUNDARY_WEIGHTS
    )
    if style.boundary_style == "dark":
        style.thin_contrast = min(low_contrast, 0.35)
    no_boundary_probability = 0.2 if "hyper" in puzzle.rules else 0.1 if puzzle.size != 9 else 0.03
    has_no_boxes = puzzle.size in (5, 7)
    if not is_jigsaw and (
        has_no_boxes or rng.random() < no_boundary_probability and style.line_style != "absent"
    ):
        style.boundary_style = ""
    style.thick_width = style.thin_width * rng.choice([rng.uniform(1.6, 2.5), rng.uniform(2, 4)])
    if rng.random() < (0.5 if is_jigsaw else 0.3):
        style.thick_width = max(
            style.thick_width, rng.triangular(0.045, 0.17 if is_jigsaw else 0.11, 0.06)
        )
    style.has_box_spacing = not is_jigsaw and bool(style.boundary_style) and rng.random() < 0.2
    style.border_width = sample_weighted(
        rng, {1: 66, 1.5: 22, 2.2: 5, 0: 7 * (not is_jigsaw and puzzle.extent < 21)}
    )


def _choose_cages(rng: Random, style: VariantStyle, puzzle: VariantPuzzle) -> None:
    # Bold walls would hide a jigsaw's regions, and only a sum shows that a wall or tint is a cage.
    has_all_sums = None not in puzzle.cage_sums
    is_complete = sum(map(len, puzzle.cages)) == len(puzzle.cells)
    excluded = ["walls"] * (not has_all_sums or not is_complete) + [""] * (not has_all_sums)
    excluded += ["walls", "on-lines", ""] * ("jigsaw" in puzzle.rules)
    style.cage_outline = sample_weighted(rng, OUTLINE_WEIGHTS | dict.fromkeys(excluded, 0))
    style.cage_joints = sample_weighted(rng, JOINT_WEIGHTS)
    if style.line_style in ("dashed", "dotted") and rng.random() < 0.7:
        style.line_style = "solid"
    style.thick_width = min(style.thick_width, 0.085)
    style.thin_width = min(style.thin_width, style.thick_width / 1.6)
    style.cage_inset = max(rng.triangular(0.04, 0.16, 0.08), style.thick_width / 2 + 0.028)
    if style.cage_joints == "joined" and rng.random() < 0.28:
        style.cage_corner_radius = rng.uniform(0.05, 0.25)
    style.sum_placement = sample_weighted(rng, SUM_PLACEMENT_WEIGHTS)
    style.sum_height = rng.triangular(0.13, 0.3, 0.18)
    if style.sum_placement in ("inside", "touching"):  # limit the sum, so that a digit still fits
        style.sum_height = min(style.sum_height, 0.32 - style.cage_inset)
    if not style.cage_outline or rng.random() < 0.17:
        style.coloring = sample_weighted(rng, COLORING_WEIGHTS | {"each": 14, "grays": 5})
        if style.cage_outline and puzzle.constraints and rng.random() < 0.6:
            style.coloring = ""
    if style.cage_outline == "on-lines":  # the dashes must be visible over all the other lines
        style.line_style = rng.choice(["solid", "absent"])
        style.thin_contrast = rng.uniform(0.12, 0.3)
        style.boundary_style, style.thick_width = "bold", max(style.thick_width, 0.05)
    if "jigsaw" in puzzle.rules:
        style.coloring, style.boundary_style = "", rng.choice(["bold", "bold", "coloured"])
    if style.cage_outline == "walls":
        style.line_style = rng.choice(["solid", "solid", "dashed", "dotted"])
        style.boundary_style, style.has_box_spacing = "", False
        if style.line_style == "solid" and style.thin_contrast > 0.4:
            style.thick_width = max(style.thick_width, 0.045, 2.5 * style.thin_width)
        if rng.random() < 0.35:
            style.has_thin_walls, style.line_style = True, "solid"
            style.thin_contrast = rng.uniform(0.15 if style.is_photographed else 0.05, 0.3)
        style.has_dashed_boxes = style.line_style == "solid" and rng.random() < 0.35
        is_shaded = not style.coloring and not style.has_dashed_boxes and rng.random() < 0.6
        style.shading = "boxes" if is_shaded else ""
    if style.cage_outline in ("on-lines", "walls", ""):
        style.cage_inset = 0
        style.cage_corner_radius = 0
        style.cage_joints = ""
        style.sum_placement = "inside"
    if not style.cage_outline and style.line_style == "absent":
        style.line_style = "solid"


def _choose_backgrounds(rng: Random, style: VariantStyle, puzzle: VariantPuzzle) -> None:
    rules, has_no_drawn_rules = puzzle.rules, not puzzle.rules and not puzzle.cages
    needs_colors = style.boundary_style in ("", "gap", "inset")
    if "jigsaw" in rules and not puzzle.cages and (needs_colors or rng.random() < 0.27):
        style.coloring = sample_weighted(rng, COLORING_WEIGHTS)
    color_probability = 0.3 if not style.boundary_style else 0.03 if puzzle.constraints else 0.1
    if has_no_drawn_rules and rng.random() < color_probability:
        style.coloring = sample_weighted(rng, COLORING_WEIGHTS)
    if puzzle.get_diagonals():
        line_weights = {"solid": 20, "dashed": 13, "band": 4}
        shading_weights = {"shaded": 28, "tinted": 23, "two-tints": 6, "both": 6}
        style.diagonal_style = sample_weighted(
            rng, line_weights if style.coloring or style.shading else line_weights | shading_weights
        )
    if "hyper" in rules:
        if style.diagonal_style:
            style.diagonal_style = rng.choice(["solid", "dashed"])
        style.window_style = sample_weighted(
            rng, {"shaded": 38, "tinted": 32, "outlined": 15 * (not puzzle.cages), "both": 15}
        )
        style.shading = ""
    elif "samurai" in rules:
        style.shading = sample_weighted(rng, {"": 50, "overlaps": 40, "boxes": 10})
    elif (
        "jigsaw" not in rules
        and puzzle.size not in (5, 7)
        and not (style.coloring or style.diagonal_style)
        and rng.random() < 0.12 + 0.18 * (has_no_drawn_rules and not puzzle.constraints)
    ):
        style.shading = "boxes"
    if not style.is_on_paper and rng.random() < (
        0.04 if rules else 0.12 if puzzle.constraints else 0.25
    ):
        style.colored_cell_count = 0 if style.coloring else rng.randint(1, len(puzzle.cells) // 4)


def _sample_cell_size(rng: Random, style: VariantStyle, puzzle: VariantPuzzle) -> float:
    """Return the cell size in final image pixels, allowing for a photo's tilt and blur."""
    is_photographed = style.is_photographed
    if puzzle.cages:
        height = rng.triangular(10.5, 21, 12) if is_photographed else rng.triangular(8.5, 21, 11)
        return min(max(height / style.sum_height, 36), 92 if puzzle.size == 9 else 110)
    if puzzle.get_constraints("quadruple"):
        return rng.triangular(60 if is_photographed else 48, 100, 66)
    if puzzle.extent > 9:
        min_size = (
            19 if puzzle.size > 9 and style.alphabet == "numbers" else 14
        ) + 7 * is_photographed
        return rng.triangular(min_size, 800 / puzzle.extent + 6, 28)
    min_size = 24 + 14 * is_photographed if puzzle.constraints else 24
    return rng.triangular(min_size, 80 + 8 * (9 - puzzle.size), 50)


def sample_variant_style(rng: Random, puzzle: VariantPuzzle, medium: str = "") -> VariantStyle:
    """Return a style for `medium`, a key of MEDIUM_WEIGHTS, or for a random one if it is empty."""
    style = VariantStyle(medium or sample_weighted(rng, MEDIUM_WEIGHTS))
    style.is_monochrome = rng.random() < (0.7 if style.is_on_paper else 0.1)
    style.are_paths_over_lines = rng.random() < (
        0.3 if puzzle.get_constraints(*PATH_TYPES, *CELL_TYPES) else 0
    )
    _choose_lines(rng, style, puzzle)
    if puzzle.cages:
        _choose_cages(rng, style, puzzle)
    _choose_backgrounds(rng, style, puzzle)
    if puzzle.size > 9:
        style.alphabet = sample_weighted(rng, ALPHABET_WEIGHTS)
        style.is_lower_case = rng.random() < 0.25 and "P" not in style.alphabet
        style.has_slashed_zero = rng.random() < 0.3
    style.has_margin_labels = (
        puzzle.extent < 21
        and not puzzle.get_constraints(*MARGIN_TYPES)
        and rng.random() < (0.2 if puzzle.size > 9 else 0.12)
    )
    style.cell_size = _sample_cell_size(rng, style, puzzle)
    return style
