"""Draws the outlines and sums of killer cages."""

from dataclasses import replace

from ..assets import TextStyle, compute_luma, create_gray, sample_weighted
from ..scene import Box, Color
from ..sheet import DIGIT_HEIGHT_RATIO, expand_box, load_font
from .board import VariantBoard, trace_outlines
from .paths import Mask, Path, round_corners, split_into_dashes


def measure_text_width(text_style: TextStyle, text: str) -> float:
    size = round(text_style.height * text_style.font.scale / DIGIT_HEIGHT_RATIO)
    return float(load_font(text_style.font.path, max(1, size)).getlength(text))


def _compute_outline_paths(
    board: VariantBoard, cage: list[int], inset: float, is_drawn_by_side: bool
) -> list[Path]:
    style = board.style
    if style.cage_joints == "joined":
        radius = style.cage_corner_radius * board.theme.cell_size
        closed_paths = [
            round_corners(corners, radius) for corners in board.get_inset_outlines(cage, inset)
        ]
        if is_drawn_by_side and not radius:
            return [[a, b] for path in closed_paths for a, b in zip(path, path[1:])]
        return closed_paths
    paths = []
    for loop in trace_outlines(cage, board.puzzle.extent):
        for (_, before), (position, direction), (_, after) in zip(
            loop[-1:] + loop, loop, loop[1:] + loop[:1]
        ):
            convex = direction == 1j * before, after == 1j * direction
            start_inset, end_inset = {"short": (1, 1), "spanning": (0, 0)}.get(
                style.cage_joints, convex
            )
            start, end = (
                board.get_intersection(point) + 1j * direction * inset
                for point in (position, position + direction)
            )
            paths.append(
                [start + start_inset * inset * direction, end - end_inset * inset * direction]
            )
    return paths


class CageOutliner:
    """Draws cage outlines with one sampled line width and dash pattern."""

    def __init__(self, board: VariantBoard) -> None:
        rng, style, cell_size = board.rng, board.style, board.theme.cell_size
        self.board, self.is_drawn_by_side = board, rng.random() < 0.45
        widths = {"dots": (0.018, 0.045), "solid": (0.008, 0.028), "on-lines": (0.03, 0.055)}
        self.width = board.get_line_width(
            rng.uniform(*widths.get(style.cage_outline, (0.01, 0.034)))
        )
        self.has_round_dots = (
            style.cage_outline == "dots" and self.width > 1.8 and rng.random() < 0.6
        )
        self.dash_length = max(2 * self.width, cell_size * rng.triangular(0.04, 0.2, 0.07))
        self.gap_length = max(
            1.3 * board.get_line_width(0.02), self.dash_length * rng.uniform(0.35, 1.1)
        )
        if style.cage_outline == "dots":
            self.dash_length, self.gap_length = self.width, self.width * rng.uniform(1, 2.2)
        self.inset = style.cage_inset * cell_size
        if style.is_pixel_aligned:
            self.dash_length = max(1, round(self.dash_length))
            self.gap_length = max(1, round(self.gap_length))
        if self.inset:  # keep the outline off the bold lines
            self.inset = max(
                self.inset, (board.get_line_width(style.thick_width) + self.width) / 2 + 1
            )

    def draw_outlines(self, mask: Mask, cages: list[list[int]]) -> None:
        board = self.board
        paths = board.get_boundary_edges(cages)
        if self.inset:
            paths = [
                path
                for cage in cages
                for path in _compute_outline_paths(board, cage, self.inset, self.is_drawn_by_side)
            ]
        for path in paths:
            if board.style.cage_outline == "solid":
                mask.draw_line(path, self.width, "square")
                continue
            for dash in split_into_dashes(
                path, self.dash_length, self.gap_length, is_fitted=self.is_drawn_by_side
            ):
                if self.has_round_dots:
                    mask.draw_disc(dash[0], 0.55 * self.width)
                else:
                    mask.draw_line(dash, self.width)


def _lay_out_sums(
    board: VariantBoard, text_style: TextStyle, outliner: CageOutliner
) -> dict[int, Box]:
    rng, style, cell_size = board.rng, board.style, board.theme.cell_size
    min_offset = board.get_line_width(style.thick_width) / 2 + cell_size * rng.uniform(0.005, 0.04)
    outline_offset = outliner.inset + outliner.width / 2
    left = top = min_offset + cell_size * rng.uniform(0.01, 0.06)
    if style.sum_placement == "inside" and style.cage_outline:
        outline_offset = max(
            outline_offset + 0.25 * style.cage_corner_radius * cell_size, min_offset
        )
        left, top = (outline_offset + cell_size * rng.uniform(0.015, 0.05) for _ in "xy")
    elif style.sum_placement == "touching":
        left = outline_offset - rng.uniform(0, 0.02) * cell_size
        top = outline_offset - rng.uniform(0, 1) * outliner.width
    elif style.cage_outline:
        left = max(min_offset, outliner.inset - rng.uniform(-0.02, 0.07) * cell_size)
        top = max(min_offset, outliner.inset - rng.uniform(0, 0.5) * text_style.height)
    sum_boxes = {}
    for cage, cage_sum in zip(board.puzzle.cages, board.puzzle.get_cage_sums()):
        if cage_sum is None:
            continue
        corner = board.get_intersection(complex(*divmod(cage[0], board.puzzle.extent)[::-1]))
        x, y = corner.real + left, corner.imag + top
        width = measure_text_width(text_style, str(cage_sum))
        sum_boxes[cage[0]] = x, y, x + width, y + text_style.height
    return sum_boxes


def _draw_outlines(
    board: VariantBoard, outliner: CageOutliner, ink: Color, sum_boxes: list[Box]
) -> None:
    rng, style, cages = board.rng, board.style, board.puzzle.cages
    min_opacity = {"screen": 0.3, "scan": 0.5}.get(style.medium, 0.65)
    min_opacity += 0.2 * (style.cage_outline == "dots" or bool(style.coloring)) + (
        style.cage_outline == "on-lines"
    )
    opacity, margin = rng.choice([1, rng.uniform(min(1, min_opacity), 1)]), rng.uniform(0.01, 0.05)
    inks = [ink]
    if outliner.inset and not style.coloring and rng.random() < 0.06:
        inks = [board.sample_shade(0.65, 0.8) for _ in range(rng.randint(2, 4))]
    for k, color in enumerate(inks):
        is_curved = outliner.has_round_dots or style.cage_corner_radius > 0
        mask = board.create_mask(is_smooth=is_curved)
        outliner.draw_outlines(mask, cages[k :: len(inks)])
        for left, top, right, bottom in (
            sum_boxes if style.sum_placement in ("interrupting", "badge") else []
        ):
            gap = expand_box((left, top, right, bottom), max(1, margin * board.theme.cell_size))
            mask.draw_box((min(gap[0], left - outliner.inset / 2), *gap[1:]), 0)
        mask.paint_onto(board.sheet, color, opacity)


def draw_cages(board: VariantBoard) -> dict[int, Box]:
    """Draw the cages and their sums, and return the bounding box of each sum by its cell."""
    rng, style, appearance, sheet = board.rng, board.style, board.appearance, board.sheet
    contrast = rng.uniform(0.75 if style.is_photographed else 0.6, 0.9)
    colored_ink = board.sample_shade(contrast, rng.uniform(0.3, 0.9))
    ink = sample_weighted(rng, {appearance.ink: 66, appearance.accent: 14, colored_ink: 20})
    outliner = CageOutliner(board)
    font = board.sample_clue_font()
    color = sample_weighted(
        rng, {appearance.ink: 55, board.sample_shade(contrast): 15, ink: 25, colored_ink: 5}
    )
    if style.coloring:
        color, ink = appearance.ink, appearance.ink if style.is_photographed else ink
    text_style = TextStyle(font, style.sum_height * board.theme.cell_size, color)
    sum_boxes = _lay_out_sums(board, text_style, outliner)
    if style.cage_outline not in ("", "walls"):
        _draw_outlines(board, outliner, ink, list(sum_boxes.values()))
    badge_color = rng.choice([appearance.paper, appearance.paper, board.sample_shade(0.15), ink])
    sums = {cage[0]: value for cage, value in zip(board.puzzle.cages, board.puzzle.get_cage_sums())}
    for cell, sum_box in sum_boxes.items():
        position = (sum_box[0] + sum_box[2]) / 2, (sum_box[1] + sum_box[3]) / 2
        if style.sum_placement == "badge":
            sheet.blend_box(
                expand_box(sum_box, 0.14 * text_style.height),
                badge_color,
                1,
                0.25 * text_style.height,
            )
            text_style = replace(
                text_style,
                color=create_gray(compute_luma(ink) < 0.5) if badge_color == ink else color,
            )
        text_style.draw_text(sheet, position, sums[cell])
    return sum_boxes
