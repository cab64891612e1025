"""Screenshots of Sudoku apps, in which the entries are typeset too."""

from dataclasses import replace
from random import Random

from PIL import Image, ImageChops

from . import app_board
from .app_board import AppBoard
from .app_notes import draw_hint_bars, draw_notes
from .app_plates import draw_plates, has_role_cue, recolor_digits
from .assets import Assets, TextStyle, compute_luma, create_gray, load_basic_assets
from .camera import CameraSettings, photograph_sheet, sample_camera_settings
from .puzzles import DIGITS, DigitChange, PuzzleState, generate_played_puzzle
from .scene import Box, GridLabel, Scene, get_corners
from .sheet import (
    BLACK,
    Sheet,
    blend_colors,
    create_square,
    expand_box,
    get_box_point,
    get_cell_box,
)
from .themes import Theme, sample_appearance

HIGHLIGHTED_THEME = Theme(
    selection="fill", highlighted_unit_count=3, same_digit_highlight="background"
)
THEMES = {
    "light": Theme(),
    "dark": Theme(is_dark=True),
    "highlighted": HIGHLIGHTED_THEME,
    "candidates": Theme(),
    "dark-candidates": replace(HIGHLIGHTED_THEME, is_dark=True),
    "rounded-tiles": Theme(line_style="tiles"),
    "no-border": Theme(line_style="inner", is_dark=True),
    "box-lines-only": Theme(line_style="boxes"),
    "by-weight": Theme(cues=("weight",)),
    "by-background": Theme(cues=("background",)),
    "cropped": Theme(framing="cropped"),
    "photographed": Theme(),
    "mix": replace(HIGHLIGHTED_THEME, line_style="gaps", cues=("hue", "weight")),
}
CASES = list(THEMES)
NOTE_PROBABILITIES = {"candidates": 0.8, "dark-candidates": 0.8, "cropped": 0.3, "mix": 0.4}
RESAMPLING_FILTERS = [Image.Resampling.BILINEAR, Image.Resampling.BICUBIC, Image.Resampling.LANCZOS]


def draw_board(board: AppBoard) -> None:
    """Draw `board.state` on `board.sheet`, from the backgrounds up to the notes."""
    sheet, rng, assets = board.sheet, board.rng, board.assets
    theme, appearance, state = board.theme, board.appearance, board.state
    board.text_styles = {
        i: appearance.entry if state.entries[i] else appearance.given
        for i in range(81)
        if state.givens[i] or state.entries[i] or i in state.signs
    }
    app_board.lay_out_cells(board)
    app_board.draw_backgrounds(board)
    if theme.background in ("textured", "gradient"):
        app_board.draw_texture(board)
    draw_plates(board)
    selected_digit = app_board.draw_highlights(board)
    app_board.mark_errors(board)
    recolor_digits(board)
    app_board.draw_grid_lines(board)
    if theme.has_hint and rng.random() < 0.5:
        draw_hint_bars(sheet, rng, assets, board.cells)
    app_board.draw_digits(board)
    draw_notes(sheet, rng, assets, theme, appearance, board.cells, state.notes, selected_digit)


def draw_controls(board: AppBoard, title: str = "Sudoku", size: int = 9) -> None:
    """Draw a title and a timer above the board, and a keypad below or beside it."""
    rng = board.rng
    sheet = board.sheet
    appearance = board.appearance
    cell_size = board.theme.cell_size
    left, top, right, bottom = board.box
    text_style = TextStyle(
        appearance.given.font, 0.27 * cell_size, blend_colors(sheet.paper, sheet.ink, 0.7)
    )
    sheet.fill_box(
        (0, 0, sheet.image.width, top - 1.1 * cell_size),
        rng.choice([appearance.accent, sheet.paper]),
    )
    replace(text_style, color=sheet.ink).draw_text(
        sheet, ((left + right) / 2, top - 1.5 * cell_size), title
    )
    text_style.draw_text(
        sheet, (left, top - 0.65 * cell_size), rng.choice(["Easy", "Mistakes: 1/3", "Expert"]), 0
    )
    text_style.draw_text(
        sheet, (right, top - 0.65 * cell_size), f"{rng.randint(1, 39)}:{rng.randint(10, 59)}", 1
    )
    keypad_top = bottom + rng.uniform(0.3, 0.9) * cell_size
    columns, rows = rng.choice([(9, 1), (9, 1), (5, 2)])
    keypad_box = left, keypad_top, right, keypad_top + cell_size * rng.uniform(0.85, 1.1) * rows
    if board.theme.framing == "window":
        columns, rows, keypad_box = 3, 3, create_square(right + 0.5 * cell_size, top, 3 * cell_size)
        for k in range(9 * (rng.random() < 0.4 and size == 9)):
            text_style.draw_text(
                sheet, (left - 0.3 * cell_size, top + (k + 0.5) * cell_size), "ABCDEFGHJ"[k]
            )
            text_style.draw_text(
                sheet, (left + (k + 0.5) * cell_size, top - 0.3 * cell_size), k + 1
            )
    key_color = blend_colors(sheet.paper, appearance.accent, rng.choice([0, 0.12, 0.25]))
    for digit in DIGITS[:size]:
        button = expand_box(get_cell_box(keypad_box, digit - 1, columns, rows), -cell_size / 15)
        sheet.fill_box(button, key_color, cell_size / 7)
        replace(text_style, height=cell_size / 2, color=appearance.accent).draw_text(
            sheet, get_box_point(button), digit
        )


def sample_window(rng: Random, theme: Theme) -> tuple[tuple[int, int], Box]:
    """Return the size of a screenshot, and the board's box in it."""
    small_margin = rng.uniform(0.12, 0.5)
    margins = {
        "cropped": [rng.choice([0.03, 0.1, small_margin])] * 4,
        "phone": [small_margin, rng.uniform(1.1, 2.1), small_margin, rng.uniform(1.5, 2.9)],
        "window": [0.6, rng.uniform(1, 1.9), 3.8, small_margin],
    }
    left, top, right, bottom = (
        round(margin * theme.cell_size) for margin in margins[theme.framing]
    )
    size = 9 * theme.cell_size
    return (left + size + right, top + size + bottom), create_square(left, top, size)


def draw_app(
    rng: Random,
    assets: Assets,
    theme: Theme,
    state: PuzzleState,
    window: tuple[tuple[int, int], Box] | None = None,
) -> Sheet:
    appearance = sample_appearance(rng, assets, theme)
    image_size, box = window or sample_window(rng, theme)
    window_color = appearance.paper
    if theme.line_style not in ("inner", "tiles", "dashed") and rng.random() < 0.35:
        window_color = assets.sample_color(rng, rng.random(), rng.choice([0, 0.1, 0.5]))
    sheet = Sheet(
        *image_size,
        window_color,
        appearance.ink
        if window_color == appearance.paper
        else create_gray(compute_luma(window_color) < 0.5),
    )
    board = AppBoard(sheet, rng, assets, theme, appearance, state, box)
    draw_board(board)
    if theme.framing != "cropped":
        draw_controls(board)
    roles_unknown = any(state.entries) and not has_role_cue(theme)
    sheet.grids.append(GridLabel(state, get_corners(box), roles_unknown=roles_unknown))
    return sheet


def create_screenshot(sheet: Sheet, rng: Random, scale: float) -> Scene:
    """Return `sheet` as a screenshot that is resized by `scale`, and saved as PNG or JPEG."""
    image = sheet.image
    if sheet.reflection:
        image = ImageChops.screen(image, sheet.reflection.convert("RGB"))
    size = round(scale * image.width), round(scale * image.height)
    grids = [
        grid.transform(lambda points: [(scale * x, scale * y) for x, y in points])
        for grid in sheet.grids
    ]
    image = image.resize(size, rng.choice(RESAMPLING_FILTERS))
    return Scene(image, grids, suffix=rng.choice([".png", ".jpg"]))


def photograph_screen(sheet: Sheet, rng: Random, settings: CameraSettings) -> Scene:
    """Return a photo of `sheet` on a screen, with a moire pattern from its pixel rows."""
    gaps, darkness = Image.new("L", (1, sheet.image.height)), rng.randint(10, 45)
    gaps.putdata([darkness * (y % 3 == 0) for y in range(gaps.height)])
    sheet.image.paste(BLACK, mask=gaps.resize(sheet.image.size))
    return photograph_sheet(
        sheet, rng, replace(settings, glare=rng.uniform(0, 0.3), curvature=0, background=BLACK)
    )


def draw_case(case: str, rng: Random, change: DigitChange | None = None) -> Scene:
    filled_fraction = rng.uniform(0, 0.25) if case in NOTE_PROBABILITIES else rng.uniform(0.15, 0.9)
    state = generate_played_puzzle(rng, filled_fraction, NOTE_PROBABILITIES.get(case, 0), change)
    sheet = draw_app(rng, load_basic_assets(), THEMES[case], state)
    if case == "photographed":
        return photograph_screen(sheet, rng, sample_camera_settings(rng))
    return Scene(sheet.image, sheet.grids, suffix=".png")
