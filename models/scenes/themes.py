"""The appearance of an app, as independently sampled choices."""

from dataclasses import dataclass, replace
from random import Random

from .assets import (
    ALL_HUES,
    BLUE_HUES,
    RED_HUES,
    Assets,
    TextStyle,
    compute_luma,
    create_gray,
    sample_weighted,
)
from .scene import Color
from .sheet import blend_colors

BACKGROUND_WEIGHTS = {"plain": 64, "tinted": 21, "gradient": 7, "textured": 8}
LINE_STYLE_WEIGHTS = {
    "full": 48,
    "inner": 13,
    "even": 4,
    "boxes": 3,
    "dashed": 5,
    "gaps": 13,
    "tiles": 14,
}
SHADING_WEIGHTS = {"": 80, "boxes": 16, "chequers": 3, "diagonals": 1}
# The visual cues that distinguish entries from givens.
CUE_WEIGHTS = {"hue": 40, "tint": 9, "gray": 10, "weight": 15, "font": 5, "italic": 2, "size": 4}
CUE_WEIGHTS |= {"background": 17, "disc": 4}
SELECTION_WEIGHTS = {"": 30, "fill": 42, "frame": 14, "disc": 6, "inverse": 8}
SAME_DIGIT_HIGHLIGHT_WEIGHTS = {"": 50, "background": 30, "disc": 5, "ink": 9, "bold": 6}
ERROR_STYLE_WEIGHTS = {"": 25, "ink": 42, "background": 15, "both": 12, "frame": 3, "dot": 3}
NOTE_LAYOUT_WEIGHTS = {"block": 58, "row": 9, "center": 13, "corners": 8, "large": 12}
FRAMING_WEIGHTS = {"cropped": 45, "phone": 35, "window": 20}


@dataclass(frozen=True)
class Theme:
    """The style choices of an app. String fields are keys of the weight tables above."""

    is_dark: bool = False
    background: str = "plain"
    line_style: str = "full"
    shading: str = ""
    cues: tuple[str, ...] = ("hue",)
    are_cues_swapped: bool = False  # the givens, not the entries, are colored, pale or light
    cue_strength: float = 1  # 0 to 1; at 0 the cues are barely visible
    cell_size: int = 78  # pixels
    digit_height: float = 0.52  # as a fraction of the cell size
    selection: str = ""
    # How many of the selected cell's row, column and box are highlighted.
    highlighted_unit_count: int = 0
    same_digit_highlight: str = ""  # for other cells that have the selected digit
    colored_cell_count: int = 0
    error_style: str = ""
    marks_conflicts: bool = False  # the digits that conflict with a wrong entry are marked too
    note_layout: str = "block"
    has_hint: bool = False  # drawn as circles, bars and arrows
    framing: str = "phone"
    # Only app_plates.py samples the remaining choices.
    highlight_shape: str = "fill"  # or "frame", around each highlighted cell
    has_colored_ink: bool = False  # the givens have a strong color too
    note_spread: float = 0  # moves the notes of a block towards the border, in cells
    plate_shape: str = ""  # of a colored shape under some of the digits
    plate_roles: str = ""  # which cells have one
    has_feedback_colors: bool = False  # entries are colored by whether they are correct
    has_cell_pattern: bool = False  # every cell has an ornament or a bevel
    isoluminant_cells: str = ""  # those whose digit has the luminance of its background
    digit_offset: tuple[float, float] = (0, 0)  # from the center of the cell, in cells
    has_dense_hint: bool = False  # all the candidates of some cells are on badges


def sample_theme(rng: Random) -> Theme:
    cues = {
        sample_weighted(rng, CUE_WEIGHTS)
        for _ in range(sample_weighted(rng, {0: 4, 1: 53, 2: 32, 3: 11}))
    }
    selection = sample_weighted(rng, SELECTION_WEIGHTS)
    has_small_digits = rng.random() < 0.06
    return Theme(
        is_dark=rng.random() < 0.33,
        background=sample_weighted(rng, BACKGROUND_WEIGHTS),
        line_style=sample_weighted(rng, LINE_STYLE_WEIGHTS),
        shading=sample_weighted(rng, SHADING_WEIGHTS),
        cues=tuple(sorted(cues)),
        are_cues_swapped=rng.random() < 0.11,
        cue_strength=rng.random(),
        cell_size=round(
            rng.triangular(50, 110, 60) if has_small_digits else rng.triangular(22, 110, 38)
        ),
        digit_height=rng.uniform(0.17, 0.3)
        if has_small_digits
        else rng.triangular(0.25, 0.8, 0.52),
        selection=selection,
        highlighted_unit_count=sample_weighted(rng, {0: 45, 1: 4, 2: 16, 3: 35})
        if selection
        else 0,
        same_digit_highlight=sample_weighted(rng, SAME_DIGIT_HIGHLIGHT_WEIGHTS),
        colored_cell_count=rng.randint(1, 18) if rng.random() < 0.1 else 0,
        error_style=sample_weighted(rng, ERROR_STYLE_WEIGHTS),
        marks_conflicts=rng.random() < 0.4,
        note_layout=sample_weighted(rng, NOTE_LAYOUT_WEIGHTS),
        has_hint=rng.random() < 0.16,
        framing=sample_weighted(rng, FRAMING_WEIGHTS),
    )


@dataclass(frozen=True)
class Appearance:
    """The concrete colors and text styles that implement a theme."""

    paper: Color
    ink: Color
    accent: Color
    error: Color
    given: TextStyle
    entry: TextStyle


def _sample_paper_color(rng: Random, assets: Assets, theme: Theme) -> Color:
    if theme.background == "plain":
        luma_offset = rng.choice(
            [0, rng.uniform(0.08, 0.25) if theme.is_dark else rng.uniform(0, 0.06)]
        )
        chroma = rng.choice([0, 0.03])
    else:
        luma_offset, chroma = rng.triangular(0.04, 0.36, 0.1), rng.uniform(0.04, 0.35)
    return assets.sample_color(rng, luma_offset if theme.is_dark else 1 - luma_offset, chroma)


def _sample_text_styles(
    rng: Random, assets: Assets, theme: Theme, base_style: TextStyle
) -> list[TextStyle]:
    """Return the text styles of the givens and of the entries."""
    given = entry = base_style
    if "weight" in theme.cues:
        bold = assets.sample_bolder_font(rng, base_style.font)
        given = (
            replace(base_style, font=bold) if bold else replace(base_style, is_synthetic_bold=True)
        )
    if "size" in theme.cues:
        smaller = replace(entry, height=entry.height * (0.88 - 0.14 * theme.cue_strength))
        given, entry = (smaller, given) if rng.random() < 0.2 else (given, smaller)
    if theme.are_cues_swapped and rng.random() < 0.5:
        given, entry = entry, given
    italic = assets.find_opposite_slant(entry.font) if "italic" in theme.cues else None
    if italic:
        entry = replace(entry, font=italic)
    elif "font" in theme.cues or "italic" in theme.cues:
        is_informal = "italic" in theme.cues or rng.random() < 0.7
        while entry.font.family == given.font.family:
            entry = replace(entry, font=assets.sample_font(rng, is_informal))
    return [given, entry]


def sample_appearance(rng: Random, assets: Assets, theme: Theme) -> Appearance:
    paper = _sample_paper_color(rng, assets, theme)
    luma_offset = rng.choice([0, rng.uniform(0.05, 0.24)])
    chroma = sample_weighted(
        rng, {0: 60, 0.06: 20, 0.14: 14, 0.5: 6 * (theme.background != "plain")}
    )
    if {"hue", "tint"} & set(theme.cues):  # colored ink would mask these cues
        chroma = min(chroma, 0.06 if "tint" in theme.cues else 0.14)
    if theme.has_colored_ink:
        luma_offset, chroma = rng.uniform(0.15, 0.35), rng.uniform(0.25, 0.6)
    ink = assets.sample_color(rng, 1 - luma_offset if theme.is_dark else luma_offset, chroma)
    level = compute_luma(blend_colors(ink, paper, rng.uniform(0.15, 0.45)))
    hue_range = rng.choice(
        [BLUE_HUES, BLUE_HUES, ALL_HUES if theme.error_style == "" else (25, 320)]
    )
    accent = assets.sample_color(rng, level, 0.4 + 0.5 * theme.cue_strength, hue_range)
    error = assets.sample_color(rng, rng.uniform(0.28, 0.45) + 0.17 * theme.is_dark, 0.9, RED_HUES)
    cue_color = ink
    if "hue" in theme.cues:
        cue_color = accent
    elif "tint" in theme.cues:
        cue_color = blend_colors(ink, accent, 0.3 + 0.25 * theme.cue_strength)
    if "gray" in theme.cues:
        fading = 0.2 + 0.28 * theme.cue_strength if cue_color == ink else 0.2
        cue_color = blend_colors(cue_color, create_gray(compute_luma(paper)), fading)
    font = assets.sample_font(
        rng, is_informal=theme.background != "plain" and rng.random() < 0.12, serif_weight=0.25
    )
    height = max(8.5, theme.digit_height * theme.cell_size)
    given, entry = _sample_text_styles(rng, assets, theme, TextStyle(font, height, ink))
    if theme.are_cues_swapped:
        return Appearance(paper, ink, accent, error, replace(given, color=cue_color), entry)
    return Appearance(paper, ink, accent, error, given, replace(entry, color=cue_color))
