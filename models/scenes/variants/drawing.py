"""Draws a variant on a screen or on paper in a given style, and captures it as a scene."""

from dataclasses import replace
from random import Random

from .. import random_paper
from ..assets import Assets, TextStyle, compute_luma, create_gray
from ..camera import CameraSettings, photograph_sheet
from ..puzzles import PuzzleState
from ..scene import Box, Scene
from ..screens import create_screenshot, draw_controls, photograph_screen, sample_window
from ..sheet import WHITE, Sheet, create_square, expand_box
from ..themes import Appearance, Theme, sample_appearance, sample_theme
from .backgrounds import draw_backgrounds
from .board import VariantBoard
from .cages import draw_cages, measure_text_width
from .cell_marks import draw_cell_marks
from .digits import draw_digits
from .distractors import draw_distractors
from .edge_marks import draw_edge_marks
from .grid_lines import draw_grid_lines
from .margin_clues import draw_margin_clues
from .path_marks import draw_path_marks
from .puzzle import MARGIN_TYPES, VariantPuzzle
from .records import build_grid_label
from .styles import VariantStyle
from .vertex_marks import draw_vertex_marks

MARGIN_WIDTH = 1.1  # in cells, for clues or headings


def _format_title(puzzle: VariantPuzzle) -> str:
    return " ".join(puzzle.rules + ["Sudoku"]).title()


def _clamp_digit_height(
    style: VariantStyle, puzzle: VariantPuzzle, requested_height: float
) -> float:
    """Limit `requested_height`, in cells, to a digit height that is legible and fits."""
    max_height = (
        0.55 if style.is_lower_case else 0.8 - style.thick_width - 0.1 * bool(puzzle.constraints)
    )
    return min(max(requested_height, 0.33, 9 / style.cell_size), max_height)


def _get_margin_width(style: VariantStyle, puzzle: VariantPuzzle) -> float:
    return MARGIN_WIDTH * bool(style.has_margin_labels or puzzle.get_constraints(*MARGIN_TYPES))


def _draw_grid(board: VariantBoard) -> None:
    state, appearance, is_typeset = board.state, board.appearance, not board.style.is_on_paper
    board.text_styles = {
        i: appearance.entry for i, digit in enumerate(state.entries) if digit and is_typeset
    }
    board.text_styles |= {i: appearance.given for i, digit in enumerate(state.givens) if digit}
    draw_backgrounds(board)
    if board.style.are_paths_over_lines:
        draw_grid_lines(board)
    draw_cell_marks(board)
    draw_path_marks(board)
    if not board.style.are_paths_over_lines:
        draw_grid_lines(board)
    sum_boxes = draw_cages(board) if board.puzzle.cages else {}
    draw_edge_marks(board)
    draw_vertex_marks(board)
    draw_margin_clues(board)
    draw_digits(board, sum_boxes)
    draw_distractors(board)
    board.sheet.grids = [build_grid_label(board, cells) for cells in board.puzzle.grids]


def _sample_variant_theme(
    rng: Random, style: VariantStyle, puzzle: VariantPuzzle, cell_size: int
) -> Theme:
    theme = sample_theme(rng)
    excluded_cues = {"disc", "font", "italic"} if puzzle.size > 9 else set()
    if puzzle.get_constraints("odd", "even", "thermo", "arrow"):
        excluded_cues |= {"disc", "background"} if puzzle.get_constraints("even") else {"disc"}
    if style.coloring or style.diagonal_style or style.window_style:
        # The background shows a constraint, so it cannot also mark givens.
        excluded_cues.add("background")
    cues = tuple(cue for cue in theme.cues if cue not in excluded_cues)
    return replace(
        theme,
        is_dark=rng.random() < 0.24,
        background="plain" if style.coloring else theme.background,
        cues=cues or ("hue",),
        cell_size=cell_size,
        digit_height=_clamp_digit_height(style, puzzle, theme.digit_height),
        highlighted_unit_count=0 if style.coloring == "grays" else theme.highlighted_unit_count,
        # A row would resemble a sum.
        note_layout="block" if puzzle.cages and theme.note_layout == "row" else theme.note_layout,
        has_hint=False,
    )


def _draw_caption(board: VariantBoard, reserved_box: Box, caption: str) -> None:
    board.has_caption = True
    cell_size, font = board.theme.cell_size, board.sample_clue_font()
    text_style = TextStyle(font, cell_size * board.rng.uniform(0.28, 0.4), board.sheet.ink)
    scale = min(1, (reserved_box[2] - reserved_box[0]) / measure_text_width(text_style, caption))
    position = reserved_box[0], reserved_box[1] - 0.55 * cell_size
    replace(text_style, height=scale * text_style.height).draw_text(
        board.sheet, position, caption, 0
    )


def _draw_on_screen(
    rng: Random,
    assets: Assets,
    style: VariantStyle,
    puzzle: VariantPuzzle,
    state: PuzzleState,
    cell_size: int,
    caption: str,
) -> VariantBoard:
    theme = _sample_variant_theme(rng, style, puzzle, cell_size)
    board_size = cell_size * puzzle.extent
    # Scale the controls as for a 9 x 9 board of this size.
    control_theme = replace(theme, cell_size=-(-board_size // 9))
    appearance = sample_appearance(rng, assets, theme)
    (width, height), window_box = sample_window(rng, control_theme)
    margin_width = _get_margin_width(style, puzzle)
    margin = round(cell_size * (margin_width or style.thick_width * style.border_width))
    caption_height = cell_size * bool(caption)
    window_color = appearance.paper
    if (
        style.border_width
        and style.line_style != "tiles"
        and style.boundary_style != "gap"
        and not margin_width
        and rng.random() < 0.3
    ):
        window_color = assets.sample_color(rng, rng.random(), rng.choice([0, 0.1, 0.5]))
    ink = (
        appearance.ink
        if window_color == appearance.paper
        else create_gray(compute_luma(window_color) < 0.5)
    )
    sheet = Sheet(width + 2 * margin, height + 2 * margin + caption_height, window_color, ink)
    box = create_square(window_box[0] + margin, window_box[1] + margin + caption_height, board_size)
    board = VariantBoard(
        sheet, rng, assets, theme, appearance, state, box, puzzle=puzzle, style=style
    )
    reserved_box = expand_box(box, margin_width * cell_size)
    if caption:
        _draw_caption(board, reserved_box, caption)
    elif theme.framing != "cropped":
        controls = replace(board, theme=control_theme, box=reserved_box)
        draw_controls(controls, _format_title(puzzle), puzzle.size)
    _draw_grid(board)
    return board


def _draw_on_paper(
    rng: Random,
    assets: Assets,
    style: VariantStyle,
    puzzle: VariantPuzzle,
    state: PuzzleState,
    cell_size: int,
    caption: str,
) -> VariantBoard:
    # Beside cages or constraints, digits that look handwritten are taken for entries.
    may_be_informal = puzzle.size <= 9 and not puzzle.cages and not puzzle.constraints
    font = assets.sample_font(rng, is_informal=may_be_informal and rng.random() < 0.06)
    print_style = random_paper.sample_print_style(rng, assets, font)
    board_size = cell_size * puzzle.extent
    paper = WHITE if style.medium == "scan" and rng.random() < 0.5 else print_style.paper
    ink = print_style.ink if compute_luma(print_style.ink) < 0.33 else create_gray(0.15)
    height = _clamp_digit_height(style, puzzle, print_style.digit_height / font.scale) * cell_size
    given = TextStyle(font, height, print_style.digit_color or ink)
    appearance = Appearance(paper, ink, assets.sample_color(rng, 0.35, 0.7), ink, given, given)
    margin_width = _get_margin_width(style, puzzle)
    margin = round(max(0.18 * board_size, 1.2 * cell_size) + 0.7 * margin_width * cell_size)
    sheet = Sheet(board_size + 2 * margin, board_size + 2 * margin, paper, ink)
    theme, box = Theme(cell_size=cell_size, cues=()), create_square(margin, margin, board_size)
    board = VariantBoard(
        sheet, rng, assets, theme, appearance, state, box, puzzle=puzzle, style=style
    )
    reserved_box = expand_box(box, cell_size * (margin_width + style.thick_width))
    if caption:
        _draw_caption(board, reserved_box, caption)
    else:
        random_paper.draw_surrounding_text(
            sheet, rng, assets, reserved_box, board_size // 9, _format_title(puzzle)
        )
    _draw_grid(board)
    if rng.random() < 0.12:
        offset = (
            rng.randint(-board_size // 3, board_size // 3),
            rng.randint(-board_size // 3, board_size // 3),
        )
        sheet.add_bleed_through(sheet, offset, rng.uniform(0.04, 0.12))
    return board


def sample_legible_settings(
    rng: Random, assets: Assets, style: VariantStyle, puzzle: VariantPuzzle
) -> CameraSettings:
    """Return camera settings with blur and tilt limited so that the smallest text stays legible."""
    settings = random_paper.sample_capture_settings(
        rng, assets, style.cell_size * puzzle.extent / 9, style.medium == "scan"
    )
    min_text_height = style.cell_size * (
        style.sum_height or (0.2 if puzzle.get_constraints("quadruple") else 0.3)
    )
    has_small_text = min_text_height < 14
    return replace(
        settings,
        blur=min(settings.blur, min_text_height * rng.uniform(0.03, 0.075)),
        motion_blur=0 if has_small_text or puzzle.cages else min(settings.motion_blur, 3),
        shadow=min(settings.shadow, 0.35),
        tilt=min(settings.tilt, 20) if has_small_text else settings.tilt,
    )


def draw_board(
    rng: Random,
    assets: Assets,
    style: VariantStyle,
    puzzle: VariantPuzzle,
    state: PuzzleState,
    caption: str = "",
) -> VariantBoard:
    """Draw `state` on a flat sheet, with `caption` above it instead of random text."""
    content_height = style.cell_size * (1 - style.cage_inset - style.sum_height)
    if content_height < (34 if puzzle.size > 9 else 27):
        state.notes.clear()  # they would be too small to read
    if style.is_on_paper:
        # Pen widths are tuned for large cells.
        has_handwriting = any(state.entries) or bool(state.notes)
        cell_size = round(max(style.cell_size, 52 if has_handwriting else 32))
        return _draw_on_paper(rng, assets, style, puzzle, state, cell_size, caption)
    scale = rng.uniform(0.65, 1.15) if style.medium == "screen" and rng.random() < 0.35 else 1
    return _draw_on_screen(
        rng, assets, style, puzzle, state, round(style.cell_size / scale), caption
    )


def capture_board(board: VariantBoard) -> Scene:
    """Return a screenshot, scan or photo of `board`, with its style in the metadata."""
    rng, style, puzzle = board.rng, board.style, board.puzzle
    if style.medium == "screen":
        scene = create_screenshot(board.sheet, rng, style.cell_size / board.theme.cell_size)
    else:
        settings = sample_legible_settings(rng, board.assets, style, puzzle)
        # The frame grows to include the margin and the caption, so that the cells keep their size.
        zoom = 1 + 2 * (_get_margin_width(style, puzzle) + board.has_caption) / puzzle.extent
        settings = replace(
            settings,
            size=(round(zoom * settings.size[0]), round(zoom * settings.size[1])),
            frame_fraction=settings.frame_fraction / zoom,
            max_offset=settings.max_offset if zoom == 1 else 0.1,
        )
        if style.is_on_paper:
            scene = photograph_sheet(board.sheet, rng, settings)
        else:
            scene = photograph_screen(board.sheet, rng, replace(settings, crease_count=0, shadow=0))
    choices = {
        key: round(value, 3) if isinstance(value, float) else value
        for key, value in vars(style).items()
    }
    metadata: dict[str, object] = {"family": style.medium, "style": choices}
    metadata["theme"] = None if style.is_on_paper else vars(board.theme)
    return replace(scene, jpeg_quality=round(rng.triangular(60, 96, 88)), metadata=metadata)
