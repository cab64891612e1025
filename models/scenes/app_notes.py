"""Draws candidates as apps typeset them, and the hint graphics over them."""

import cmath
from dataclasses import replace
from random import Random

from PIL import Image, ImageDraw

from .assets import Assets, TextStyle, compute_luma, create_gray, sample_weighted
from .scene import Box, Color, Point, compute_bounding_box
from .sheet import Sheet, blend_colors, expand_box, get_box_point, get_cell_box, round_box
from .themes import Appearance, Theme

# the slots of a 3 x 3 block, in the order in which they fill
CORNER_SLOT_ORDER = [0, 2, 6, 8, 1, 7, 3, 5, 4]
PlacedNote = tuple[int, Point, float]  # digit, center and height


def _lay_out_lines(
    cell: Box, notes: list[int], height: float, notes_per_line: int, is_top_aligned: bool
) -> list[PlacedNote]:
    lines = [notes[k : k + notes_per_line] for k in range(0, len(notes), notes_per_line)]
    cell_size, (x, y) = cell[2] - cell[0], get_box_point(cell)
    height = min(height, 1.1 * cell_size / len(lines[0]), 0.65 * cell_size / len(lines))
    pitch, leading = 0.8 * height, 1.3 * height
    y = (
        cell[1] + 0.1 * cell_size + height / 2
        if is_top_aligned
        else y - leading * (len(lines) - 1) / 2
    )
    placed_notes = []
    for row, line in enumerate(lines):
        left = (
            cell[0] + 0.07 * cell_size + pitch / 2
            if is_top_aligned
            else x - pitch * (len(line) - 1) / 2
        )
        placed_notes += [
            (digit, (left + k * pitch, y + row * leading), height) for k, digit in enumerate(line)
        ]
    return placed_notes


def _lay_out_notes(
    rng: Random, theme: Theme, cells: list[Box], notes: dict[int, list[int]]
) -> list[PlacedNote]:
    max_height = theme.digit_height * (
        0.62 if theme.digit_height > 0.3 else rng.uniform(0.55, 0.78)
    )
    small_height = max(5, min(rng.uniform(0.15, 0.26), max_height) * theme.cell_size)
    large_height = max(small_height, rng.uniform(0.5, 0.72) * theme.digit_height * theme.cell_size)
    inset, notes_per_line = rng.uniform(0, 0.11) * theme.cell_size, rng.choice([3, 4, 5, 9])
    # The outer notes of a block stay 0.04 of a cell from its border.
    min_inset = min(inset, 0.75 * small_height - 0.19 * theme.cell_size)
    inset = max(inset - theme.note_spread * theme.cell_size, min_inset)
    is_keypad_order, placed_notes = rng.random() < 0.06, []
    for i, digits in notes.items():
        if theme.note_layout in ("block", "corners"):
            slots = [
                (2 - (digit - 1) // 3) * 3 + (digit - 1) % 3 if is_keypad_order else digit - 1
                for digit in digits
            ]
            slots = (
                sorted(CORNER_SLOT_ORDER[: len(digits)])
                if theme.note_layout == "corners"
                else slots
            )
            block = expand_box(cells[i], -inset)
            height = min(small_height, 0.28 * (block[2] - block[0]))
            placed_notes += [
                (digit, get_box_point(get_cell_box(block, slot, 3, 3)), height)
                for digit, slot in zip(digits, slots)
            ]
        else:
            height = large_height if theme.note_layout == "large" else small_height
            placed_notes += _lay_out_lines(
                cells[i], digits, height, notes_per_line, theme.note_layout == "row"
            )
    return placed_notes


def _draw_arrow(
    sheet: Sheet, rng: Random, endpoints: list[Point], color: Color, cell_size: int
) -> None:
    """Draw a solid or dashed arrow that stops short of the two candidates at `endpoints`."""
    start, end = (complex(*point) for point in endpoints)
    if abs(end - start) < cell_size / 2:
        return
    direction, head_length = (end - start) / abs(end - start), 0.2 * cell_size
    start, end = start + 0.14 * cell_size * direction, end - 0.14 * cell_size * direction
    steps = rng.choice([1, 1 + 2 * round(4 * abs(end - start) / cell_size)])
    dash_points = [start + (end - start) * k / steps for k in range(steps + 1)]
    lines = list(zip(dash_points[::2], dash_points[1::2]))
    lines += [(end, end - head_length * direction * cmath.exp(angle)) for angle in (0.4j, -0.4j)]
    left, top, right, bottom = round_box(expand_box(compute_bounding_box(endpoints), head_length))
    mask = Image.new("L", (2 * (right - left), 2 * (bottom - top)))
    for line in lines:
        points = [(2 * (point.real - left), 2 * (point.imag - top)) for point in line]
        ImageDraw.Draw(mask).line(points, 230, max(2, cell_size // 14))
    sheet.image.paste(color, (left, top), mask.reduce(2))


def draw_hint_bars(sheet: Sheet, rng: Random, assets: Assets, cells: list[Box]) -> None:
    """Draw the translucent bars with which a hint highlights rows and columns."""
    inset = rng.uniform(0.04, 0.3) * (cells[0][2] - cells[0][0])
    for unit_step, end_offset in ((9, 8), (1, 72)):
        color = assets.sample_color(rng, 0.6)
        for k in rng.sample(range(9), rng.randint(0, 3)):
            bar = expand_box(
                (*cells[k * unit_step][:2], *cells[k * unit_step + end_offset][2:]), -inset
            )
            sheet.blend_box(bar, color, 0.3, radius=2 * inset)


def draw_notes(
    sheet: Sheet,
    rng: Random,
    assets: Assets,
    theme: Theme,
    appearance: Appearance,
    cells: list[Box],
    notes: dict[int, list[int]],
    selected_digit: int,
) -> None:
    """Draw `notes` in the boxes `cells`. The app may highlight the notes of `selected_digit`."""
    placed_notes = _lay_out_notes(rng, theme, cells, notes)
    muted_color = blend_colors(appearance.ink, appearance.paper, rng.uniform(0.2, 0.45))
    base_style = replace(
        appearance.entry,
        color=sample_weighted(
            rng, {muted_color: 5, appearance.entry.color: 3, appearance.ink: 2}
        ),
    )
    highlight_mode = (
        rng.choice(["ink", "disc", "square", "ring", ""]) if theme.same_digit_highlight else ""
    )
    hinted_notes = (
        rng.sample(placed_notes, min(len(placed_notes), rng.randint(3, 24)))
        if theme.has_hint
        else []
    )
    if theme.has_dense_hint:
        boxes = [cells[i] for i in rng.sample(list(notes), min(len(notes), rng.randint(1, 8)))]
        hinted_notes += [
            note
            for note in placed_notes
            for left, top, right, bottom in boxes
            if left < note[1][0] < right and top < note[1][1] < bottom and rng.random() < 0.9
        ]
    inks = [assets.sample_color(rng, rng.uniform(0.45, 0.8)) for _ in range(3)]
    hint_mode = rng.choice(["disc", "disc", "ring", "square", "ink"])
    # Half the width of a badge, in note heights.
    badge_half_width = 0.75 if theme.note_layout in ("block", "corners") else 0.45
    badge_scale = rng.uniform(0.9, 1.3) if theme.has_dense_hint else 1
    for note in placed_notes:
        digit, (x, y), height = note
        mode, color = (highlight_mode if digit == selected_digit else ""), appearance.accent
        if note in hinted_notes:
            mode, color = hint_mode, rng.choice(inks)
        text_style = TextStyle(
            base_style.font, height, color if mode == "ink" else base_style.color
        )
        if mode in ("disc", "square", "ring"):
            radius = 0 if mode == "square" else height
            outline_width = max(1, height / 9) if mode == "ring" else 0
            badge = (
                x - badge_half_width * height,
                y - 0.75 * height,
                x + badge_half_width * height,
                y + 0.75 * height,
            )
            badge = expand_box(badge, (badge_scale - 1) * 0.75 * height)
            sheet.blend_box(badge, color, 0.9, radius, outline_width)
            text_style = (
                text_style
                if outline_width
                else replace(text_style, color=create_gray(compute_luma(color) < 0.5))
            )
        text_style.ensure_contrast(sheet, (x, y)).draw_text(sheet, (x, y), digit)
    chain = [position for _, position, _ in hinted_notes[: rng.choice([0, 3, 5, 8])]]
    for k in range(len(chain) - 1):
        _draw_arrow(
            sheet, rng, chain[k : k + 2], rng.choice([appearance.error, inks[0]]), theme.cell_size
        )
