"""Draws the board of an app: its cells, highlights, grid lines and digits."""

from dataclasses import dataclass, field, replace
from itertools import compress
from random import Random

import numpy as np
from PIL import Image, ImageChops

from .assets import Assets, TextStyle, compute_luma, create_gray, sample_weighted
from .grid_printing import SHADED_CELLS
from .puzzles import PEERS, UNITS, PuzzleState
from .scene import Box, Color
from .sheet import (
    BLACK,
    Sheet,
    blend_colors,
    create_square,
    expand_box,
    get_box_point,
    get_cell_box,
    sample_smooth_noise,
)
from .themes import Appearance, Theme


@dataclass
class AppBoard:
    """The drawing state of an app's board.

    Highlights edit `text_styles` before digits are drawn.
    """

    sheet: Sheet
    rng: Random
    assets: Assets
    theme: Theme
    appearance: Appearance
    state: PuzzleState
    box: Box
    cells: list[Box] = field(default_factory=list)
    corner_radius: float = 0
    text_styles: dict[int, TextStyle] = field(default_factory=dict)
    isoluminant_cells: set[int] = field(default_factory=set)  # their digits keep a low contrast

    def paint_cell(
        self, cell: int, color: Color, opacity: float = 1, shape: str = "fill"
    ) -> None:
        box, cell_size = self.cells[cell], self.theme.cell_size
        if shape == "fill":
            self.sheet.blend_box(box, color, opacity, self.corner_radius)
        elif shape == "frame":
            self.sheet.blend_box(
                expand_box(box, -1), color, opacity, self.corner_radius, max(2, cell_size / 18)
            )
        elif shape == "dot":
            self.sheet.blend_box(
                create_square(*get_box_point(box, 0.74, 0.08), 0.17 * cell_size),
                color,
                opacity,
                cell_size,
            )
        else:
            outline_width = max(1, cell_size / 30) if shape == "ring" else 0
            self.sheet.blend_box(
                expand_box(box, -0.06 * cell_size), color, opacity, cell_size, outline_width
            )

    def set_digit_color(self, cell: int, color: Color) -> None:
        if cell in self.text_styles:
            self.text_styles[cell] = replace(self.text_styles[cell], color=color)

    def sample_pastel(self, contrast: float) -> Color:
        """Return a random hue whose luma is `contrast` of the way from the paper's to the ink's."""
        level = compute_luma(blend_colors(self.appearance.paper, self.appearance.ink, contrast))
        return self.assets.sample_color(self.rng, level, self.rng.uniform(0.1, 0.7))


def lay_out_cells(board: AppBoard) -> None:
    """Compute and fill `board.cells`. Separate tiles show another color in their gaps."""
    rng, theme, appearance, sheet = board.rng, board.theme, board.appearance, board.sheet
    gap = box_gap = 0.0
    background = appearance.paper
    if theme.line_style in ("gaps", "tiles"):
        gap = max(0.5, theme.cell_size * rng.uniform(0.012, 0.05))
        box_gap = max(1, theme.cell_size * rng.uniform(0.02, 0.06))
    if theme.line_style == "tiles":
        board.corner_radius = theme.cell_size * sample_weighted(
            rng, {0.08: 3, 0.15: 4, 0.25: 2, 0.5: 0.6}
        )
        background = blend_colors(
            appearance.paper, rng.choice([appearance.ink, appearance.accent]), rng.uniform(0.1, 0.2)
        )
    if theme.line_style == "gaps":
        gap_color = blend_colors(
            appearance.paper, rng.choice([appearance.ink, appearance.accent]), rng.uniform(0.2, 1)
        )
        gap_color = (
            create_gray(0)
            if compute_luma(appearance.paper) > 0.15 and rng.random() < 0.3
            else gap_color
        )
        sheet.fill_box(expand_box(board.box, box_gap + gap), gap_color, rng.choice([0, 3 * gap]))
    for i in range(81):
        block = expand_box(get_cell_box(board.box, UNITS[i][2] - 18, 3, 3), -box_gap)
        board.cells.append(expand_box(get_cell_box(block, i // 9 % 3 * 3 + i % 3, 3, 3), -gap))
        board.paint_cell(i, background)


def draw_texture(board: AppBoard) -> None:
    """Add a texture such as wood or paper, or a gradient over the board or over each cell."""
    rng, image = board.rng, board.sheet.image
    if board.theme.background == "textured":
        knot_counts = rng.choice([(3, 150), (150, 3), (200, 200), (12, 12), (40, 40)])
        offsets = rng.uniform(3, 9) * sample_smooth_noise(rng, image.size, knot_counts)
    elif rng.random() < 0.6:
        offsets = rng.uniform(8, 20) * sample_smooth_noise(rng, image.size, (2, 3))
    else:
        row_phase = (np.arange(image.height) - board.box[1]) / board.theme.cell_size % 1
        offsets = np.tile(rng.uniform(12, 40) * (0.5 - row_phase[:, None]), (1, image.width))
    layer = Image.fromarray((128 + offsets).clip(0, 255).astype(np.uint8)).convert("RGB")
    image.paste(ImageChops.add(image, layer, offset=-128))


def draw_backgrounds(board: AppBoard) -> None:
    rng, theme, appearance = board.rng, board.theme, board.appearance
    shade = rng.choice(
        [
            blend_colors(appearance.paper, appearance.ink, rng.uniform(0.05, 0.18)),
            board.sample_pastel(0.1),
        ]
    )
    for i in SHADED_CELLS.get(theme.shading, []):
        board.paint_cell(i, shade)
    marked = board.state.givens
    if theme.are_cues_swapped or rng.random() < 0.06:  # the entries, or every cell without a given
        marked = rng.choice([board.state.entries, [not digit for digit in marked]])
    contrast = 0.05 + 0.14 * theme.cue_strength
    color, opacity = (
        (board.sample_pastel(0.3), 4 * contrast)
        if rng.random() < 0.33
        else (appearance.ink, contrast)
    )
    shape = "fill" if "background" in theme.cues else rng.choice(["disc", "disc", "ring"])
    if shape == "ring" or shape == "disc" and rng.random() < 0.2:
        color, opacity = appearance.accent, 0.9
    if "background" in theme.cues or "disc" in theme.cues:
        for i in compress(range(81), marked):
            board.paint_cell(i, color, opacity, shape)


def draw_highlights(board: AppBoard) -> int:
    """Draw the player's cell colors and the selection, and return the selected digit."""
    rng = board.rng
    theme = board.theme
    appearance = board.appearance
    digits = board.state.get_digits()
    user_colors = [board.sample_pastel(rng.uniform(0.1, 0.4)) for _ in range(rng.randint(1, 4))]
    for i in rng.sample(range(81), theme.colored_cell_count):
        board.paint_cell(i, rng.choice(user_colors))
    cell_groups = [
        board.state.givens,
        board.state.entries,
        board.state.entries,
        [int(not value) for value in digits],
    ]
    group = rng.choice([group for group in cell_groups if any(group)])
    selected = rng.choice([i for i in range(81) if group[i]])
    digit, is_opaque = digits[selected] or rng.randint(0, 9), rng.random() < 0.55

    def highlight_cells(cells: list[int], contrast: float, shape: str = "") -> None:
        shape = shape or theme.highlight_shape
        contrast = 0.7 if shape == "frame" else contrast
        color = sample_weighted(
            rng, {appearance.accent: 6, appearance.ink: 1, board.sample_pastel(0.35): 3}
        )
        opacity = contrast * rng.uniform(0.7, 1.4) * (0.7 if color == appearance.ink else 1)
        color, opacity = (
            (blend_colors(appearance.paper, color, opacity), 1)
            if is_opaque
            else (color, opacity)
        )
        for i in cells:
            board.paint_cell(i, color, opacity, shape)

    highlighted_units = set(UNITS[selected][: theme.highlighted_unit_count])
    highlight_cells([i for i in range(81) if highlighted_units & set(UNITS[i])], 0.16)
    same_digit_cells = [i for i in board.text_styles if digits[i] == digit]
    if theme.same_digit_highlight in ("background", "disc"):
        highlight_cells(same_digit_cells, 0.34, "disc" * (theme.same_digit_highlight == "disc"))
    ink = rng.choice(
        [appearance.accent, board.assets.sample_color(rng, compute_luma(appearance.accent))]
    )
    for i in same_digit_cells:
        if theme.same_digit_highlight == "ink":
            board.set_digit_color(i, ink)
        elif theme.same_digit_highlight == "bold":
            board.text_styles[i] = replace(board.text_styles[i], is_synthetic_bold=True)
    if theme.selection == "fill":
        highlight_cells([selected], 0.42, "fill")
    elif theme.selection == "frame":
        board.paint_cell(
            selected, rng.choice([ink, appearance.ink, appearance.error]), shape="frame"
        )
    elif theme.selection:
        for i in [selected] + (same_digit_cells if theme.same_digit_highlight == "disc" else []):
            board.paint_cell(i, ink, shape="disc" if theme.selection == "disc" else "fill")
            board.set_digit_color(i, appearance.paper)
    return digit


def mark_errors(board: AppBoard) -> None:
    state, mode, error_color = board.state, board.theme.error_style, board.appearance.error
    digits = state.get_digits()
    fraction = board.rng.choice([0.2, 0.3, 0.45, 0.9 if mode == "background" else 0.2])
    wrong_cells = [i for i in range(81) if state.entries[i] not in (0, state.solution[i])]
    conflicting_cells = [
        j
        for i in wrong_cells
        for j in PEERS[i]
        if digits[j] == digits[i] and board.theme.marks_conflicts
    ]
    givens_keep_color = board.rng.random() < 0.4
    for i in wrong_cells + conflicting_cells:
        keeps_color = givens_keep_color and state.givens[i]
        if mode in ("ink", "both") and not keeps_color:
            board.set_digit_color(i, error_color)
        if mode in ("background", "both") or mode == "ink" and keeps_color:
            board.paint_cell(i, blend_colors(board.appearance.paper, error_color, fraction))
        if mode in ("frame", "dot"):
            board.paint_cell(i, error_color, shape=mode)


def draw_grid_lines(board: AppBoard) -> None:
    rng = board.rng
    theme = board.theme
    appearance = board.appearance
    sheet = board.sheet
    box = board.box
    ink = appearance.accent if rng.random() < 0.2 else appearance.ink
    contrast = rng.choice([rng.uniform(0.1, 0.35), rng.uniform(0.2, 0.5), rng.uniform(0.4, 1)])
    thin_color, thick_color = (
        blend_colors(appearance.paper, ink, level)
        for level in (contrast, rng.uniform(max(contrast, 0.35), 1))
    )
    thin = max(1, round(theme.cell_size * rng.uniform(0.008, 0.035)))
    thick = max(thin + (contrast > 0.3), round(theme.cell_size * rng.uniform(0.02, 0.08)))
    if theme.line_style in ("full", "inner", "even"):
        sheet.draw_inner_lines(box, 9, 9, thin, thin_color)
    if theme.line_style == "dashed":
        sheet.draw_dashed_lines(
            box, thin, blend_colors(thin_color, thick_color, 0.5), rng.choice([1, 1, 4, 7])
        )
    if theme.line_style == "even":
        thick, thick_color = thin, rng.choice([thin_color, thick_color])
    if theme.line_style not in ("gaps", "tiles"):
        sheet.draw_inner_lines(box, 3, 3, thick, thick_color)
    if (
        theme.line_style in ("full", "even", "boxes")
        or theme.line_style == "dashed"
        and contrast > 0.3
    ):
        sheet.draw_border(box, thick, thick_color)


def draw_digits(board: AppBoard) -> None:
    rng, sheet, digits = board.rng, board.sheet, board.state.get_digits()
    max_offset = min(0.05, (0.86 - board.theme.digit_height) / 4)
    relative_center = (
        0.5 + rng.triangular(-0.02, 0.02) + board.theme.digit_offset[0],
        0.5 + rng.triangular(-max_offset, max_offset) + board.theme.digit_offset[1],
    )
    has_shadow = board.theme.background != "plain" and rng.random() < 0.12
    for i, text_style in board.text_styles.items():
        x, y = get_box_point(board.cells[i], *relative_center)
        if i not in board.isoluminant_cells:
            text_style = text_style.ensure_contrast(sheet, (x, y))
        text, shadow_offset = board.state.signs.get(i, digits[i]), max(1, text_style.height / 20)
        if has_shadow:
            shadow_style = replace(
                text_style, color=blend_colors(board.appearance.paper, BLACK, 0.35)
            )
            shadow_style.draw_text(sheet, (x + shadow_offset, y + shadow_offset), text)
        text_style.draw_text(sheet, (x, y), text)
