"""Samples and draws the less common choices of an app's theme, such as tiles under the digits."""

from dataclasses import replace
from random import Random

from PIL import Image, ImageChops

from .app_board import AppBoard
from .assets import RED_HUES, compute_luma, create_gray, sample_weighted
from .scene import Box, Color
from .sheet import blend_colors, expand_box, get_box_point, round_box, sample_smooth_noise
from .themes import Theme

GREEN_HUES = (85, 170)
PLATE_SHAPE_WEIGHTS = {"": 76, "fill": 8, "tile": 8, "disc": 8}
# With "digits", both roles have the same plate. With "both", each role has its own color.
PLATE_ROLE_WEIGHTS = {"givens": 52, "entries": 8, "digits": 20, "both": 20}
ISOLUMINANT_WEIGHTS = {"": 96, "one": 2, "entries": 1, "digits": 1}


def add_rare_choices(rng: Random, theme: Theme) -> Theme:
    """Return `theme` with the less common choices."""
    shape = sample_weighted(rng, PLATE_SHAPE_WEIGHTS)
    roles = sample_weighted(rng, PLATE_ROLE_WEIGHTS) if shape else ""
    cues = tuple(cue for cue in theme.cues if not shape or cue not in ("background", "disc"))
    max_offset = max(0, 0.4 - theme.digit_height / 2) * (rng.random() < 0.07)
    return replace(
        theme,
        cues=() if roles not in ("", "digits") and rng.random() < 0.5 else cues,
        highlight_shape=sample_weighted(rng, {"fill": 93, "frame": 7}),
        has_colored_ink="tint" not in cues and rng.random() < 0.08,
        note_spread=rng.uniform(0.05, 0.16) * (rng.random() < 0.2),
        plate_shape=shape,
        plate_roles=roles,
        has_feedback_colors=rng.random() < 0.07,
        has_cell_pattern=rng.random() < 0.08,
        isoluminant_cells=sample_weighted(rng, ISOLUMINANT_WEIGHTS),
        digit_offset=(max_offset * rng.triangular(-1, 1), max_offset * rng.triangular(-1, 1)),
        has_dense_hint=rng.random() < 0.12,
    )


def has_role_cue(theme: Theme) -> bool:
    """Return whether entries look different from givens."""
    return bool(
        theme.cues
        or theme.plate_roles not in ("", "digits")
        or theme.has_feedback_colors
        or theme.isoluminant_cells == "entries"
    )


def _draw_cell_pattern(board: AppBoard) -> None:
    rng, size = board.rng, board.theme.cell_size
    color = blend_colors(
        board.appearance.paper,
        rng.choice([board.appearance.ink, board.appearance.accent, create_gray(1)]),
        rng.uniform(0.08, 0.3),
    )
    shape, inset = rng.choice(["diamond", "recess", "recess", "dot"]), rng.uniform(0.04, 0.14)
    radius, width = rng.choice([0, 0.15, 0.5]) * size, rng.choice([0, max(1, size / 25)])
    for i, cell in enumerate(board.cells):
        box = expand_box(cell, -inset * size)
        if shape == "diamond":
            vertices = [get_box_point(box, *xy) for xy in ((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5))]
            board.sheet.draw.polygon(vertices, None if width else color, color)
        elif shape == "recess":
            board.sheet.blend_box(box, color, 1, radius, width)
        elif i not in board.text_styles and i not in board.state.notes:
            x, y = get_box_point(cell)
            board.sheet.blend_box(expand_box((x, y, x, y), max(2, size / 16)), color, 1, size)


def _add_grain(board: AppBoard, box: Box, amplitude: float) -> None:
    left, top, right, bottom = round_box(box)
    noise = sample_smooth_noise(board.rng, (right - left, bottom - top), (3, 14))
    layer = Image.fromarray((128 + amplitude * noise).clip(0, 255).astype("uint8")).convert("RGB")
    plate = board.sheet.image.crop((left, top, right, bottom))
    board.sheet.image.paste(ImageChops.add(plate, layer, offset=-128), (left, top))


def _draw_plate_group(board: AppBoard, cells: list[int], contrast: float) -> None:
    """Draw plates whose luma is `contrast` of the way from the paper's to the ink's."""
    rng, appearance = board.rng, board.appearance
    shape, size = board.theme.plate_shape, board.theme.cell_size
    gray = blend_colors(appearance.paper, appearance.ink, contrast)
    color = rng.choice([gray, board.sample_pastel(contrast)])
    is_inverted = contrast > rng.uniform(0.45, 0.65)
    inset = 0 if shape == "fill" else rng.uniform(0.02, 0.1) * size
    radius = {"fill": board.corner_radius, "tile": rng.uniform(0, 0.25) * size, "disc": size}[shape]
    edge_width = max(1, size * rng.uniform(0.02, 0.07)) if rng.random() < 0.3 else 0
    grain = rng.uniform(3, 10) if shape != "disc" and rng.random() < 0.2 else 0
    for i in cells:
        box = expand_box(board.cells[i], -inset)
        board.sheet.blend_box(box, color, 1, radius)
        if grain:
            _add_grain(board, box, grain)
        if edge_width:
            board.sheet.blend_box(box, create_gray(0), 0.3, radius, edge_width)
        if is_inverted:
            ink = board.text_styles[i].color
            board.set_digit_color(i, blend_colors(appearance.paper, ink, 0.2))


def draw_plates(board: AppBoard) -> None:
    """Draw the cell pattern and the plates of the theme."""
    rng, roles = board.rng, board.theme.plate_roles
    if board.theme.has_cell_pattern:
        _draw_cell_pattern(board)
    if not roles:
        return
    entries = [i for i in board.text_styles if board.state.entries[i]]
    givens = [i for i in board.text_styles if i not in entries]
    # Where both roles have a plate, they must differ, and the givens' is usually the stronger.
    contrast = rng.choice([rng.uniform(0.05, 0.2), rng.uniform(0.15, 0.85)])
    if roles == "both":
        contrasts = [contrast + 0.1, contrast * rng.uniform(0.2, 0.8)]
        for cells, level in zip((givens, entries), contrasts[:: -1 if rng.random() < 0.2 else 1]):
            _draw_plate_group(board, cells, level)
    else:
        cells = {"givens": givens, "entries": entries, "digits": givens + entries}[roles]
        _draw_plate_group(board, cells, contrast)


def _draw_feedback_colors(board: AppBoard) -> None:
    rng, state = board.rng, board.state
    colors_background = rng.random() < 0.6
    dark_luma = rng.uniform(0.35, 0.5) + 0.15 * board.theme.is_dark
    luma = rng.uniform(0.45, 0.85) - 0.3 * board.theme.is_dark if colors_background else dark_luma
    wrong, correct = (
        board.assets.sample_color(rng, luma, rng.uniform(0.3, 0.9), hues)
        for hues in (RED_HUES, GREEN_HUES)
    )
    for i, entry in enumerate(state.entries):
        color = correct if entry == state.solution[i] else wrong
        if entry and colors_background:
            board.paint_cell(i, color)
        elif entry:
            board.set_digit_color(i, color)


def _sample_isoluminant_colors(board: AppBoard) -> tuple[Color, Color]:
    """Return a background and an ink of the opposite hue."""
    rng = board.rng
    background = board.assets.sample_color(rng, rng.uniform(0.35, 0.65), rng.uniform(0.3, 0.8))
    luma = compute_luma(background)
    level, gain = 255 * (luma + rng.triangular(-0.12, 0.12)), rng.uniform(0.5, 1.2)
    red, green, blue = (
        min(255, max(0, round(level - gain * (value - 255 * luma)))) for value in background
    )
    return background, (red, green, blue)


def recolor_digits(board: AppBoard) -> None:
    """Apply the theme's feedback colors and isoluminant colors."""
    if board.theme.has_feedback_colors:
        _draw_feedback_colors(board)
    if mode := board.theme.isoluminant_cells:
        digits = list(board.text_styles)
        entries = [i for i in digits if board.state.entries[i]]
        one = board.rng.sample(entries or digits, min(1, len(digits)))
        cells = {"one": one, "entries": entries, "digits": digits}[mode]
        background, ink = _sample_isoluminant_colors(board)
        if mode == "digits":  # the entries keep any cue in their color
            cells = [i for i in digits if i not in entries or not has_role_cue(board.theme)]
        for i in cells:
            board.paint_cell(i, background)
            board.set_digit_color(i, ink)
        board.isoluminant_cells = set(cells)
