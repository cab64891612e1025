"""Draws the dots, bars, letters and signs that lie on the edge between two cells."""

from collections.abc import Iterator
from dataclasses import replace
from math import cos

from ..assets import TextStyle, compute_luma, create_gray, sample_weighted
from ..scene import Color
from .board import VariantBoard
from .paths import create_chevron, create_polygon, normalize

# What is behind a letter or sign: nothing, a patch or halo of background, or a gap in the line.
BACKING_WEIGHTS = {"": 22, "disc": 30, "square": 22, "gap": 18, "ring": 6, "halo": 14}
SIGN_STYLE_WEIGHTS = {"centered": 45, "glyph": 27, "protruding": 18, "filled": 10}
UNKNOWN_SYMBOL_WEIGHTS = {"numbered-dot": 4, "number": 2, "diamond": 3, "square": 1, "colored": 1}


def _iterate_edges(board: VariantBoard, *types: str) -> Iterator[tuple[str, complex, complex]]:
    """Yield each mark's type, its center, and the unit vector towards its second cell."""
    for constraint in board.puzzle.get_constraints(*types):
        first, second = map(board.puzzle.get_position, constraint.cells)
        yield constraint.type, board.get_point((first + second + 1 + 1j) / 2), second - first


def draw_dot(
    board: VariantBoard, center: complex, radius: float, fill: Color, outline: Color, width: float
) -> None:
    for color, layer_radius in ((outline, radius), (fill, radius - width)):
        with board.paint([center], radius, color) as mask:
            mask.draw_disc(center, layer_radius)


def _draw_dots(board: VariantBoard) -> None:
    rng, paper, ink = board.rng, board.appearance.paper, board.appearance.ink
    radius = max(3, board.theme.cell_size * rng.triangular(0.07, 0.2, 0.125))
    width = min(board.get_line_width(rng.uniform(0.012, 0.04)), 0.4 * radius)
    ink = rng.choice([ink, ink, ink, board.sample_mark_color(rng.uniform(0.65, 1), 0.3)])
    white, black = (paper, ink), (ink, ink)
    if compute_luma(paper) < 0.5:
        board.style.are_dots_inverted = rng.random() < 0.3
        if not board.style.are_dots_inverted:
            dark, gray = create_gray(rng.uniform(0, 0.08)), board.sample_shade(rng.uniform(0.3, 1))
            is_visible = max(abs(a - b) for a, b in zip(dark, paper)) > (
                30 if board.style.is_photographed else 4
            )
            light = rng.choice([ink, create_gray(1)])
            white = light, rng.choice([light, dark, gray])
            black = dark, dark if is_visible and rng.random() < 0.45 else gray
    elif not board.style.is_on_paper and rng.random() < 0.5:
        white = create_gray(1), ink
    halo_radius = radius * rng.choice([0, 0, 0, 0, 1.3])
    is_white_unfilled = white[0] == paper and radius > 4 and rng.random() < 0.15
    for mark_type, center, _ in _iterate_edges(board, "white-dot", "black-dot"):
        if mark_type == "white-dot" and is_white_unfilled:
            with board.paint([center], radius, ink) as mask:
                mask.draw_disc(center, radius)
                mask.draw_disc(center, radius - width, 0)
            continue
        if halo_radius:
            draw_dot(board, center, halo_radius, paper, paper, 0)
        draw_dot(board, center, radius, *(white if mark_type == "white-dot" else black), width)


def _draw_bars(board: VariantBoard) -> None:
    rng, cell_size = board.rng, board.theme.cell_size
    width = cell_size * max(rng.triangular(0.07, 0.22, 0.11), board.style.thick_width + 0.05)
    length = max(cell_size * rng.triangular(0.25, 0.85, 0.4), 2.2 * width)
    color = board.sample_mark_color(rng.choice([1, rng.uniform(0.35, 1)]), 0.35)
    cap, is_hollow = rng.choice(["square", "round"]), rng.random() < 0.2
    layers = [(color, width)]
    if is_hollow and width > 4:
        layers = [(board.appearance.ink, width), (board.sample_shade(0.05), 0.6 * width)]
    for _, center, direction in _iterate_edges(board, "bar"):
        ends = [center + side * direction * (length - width) / 2 for side in (1j, -1j)]
        for layer_color, layer_width in layers:
            with board.paint(ends, width, layer_color) as mask:
                mask.draw_line(ends, layer_width, cap)


def _draw_backing(
    board: VariantBoard, style: str, center: complex, direction: complex, radius: float
) -> None:
    paper = board.appearance.paper
    if style == "ring":
        draw_dot(board, center, 1.3 * radius, paper, board.sample_shade(0.7), 1)
    elif style not in ("", "halo"):
        with board.paint([center], 1.2 * radius, paper) as mask:
            ends = [center + side * direction * radius for side in (1j, -1j)]
            gap_width = board.get_line_width(board.style.thick_width) + 2
            if style == "disc":
                mask.draw_disc(center, 1.1 * radius)
            else:
                mask.draw_line(ends, gap_width if style == "gap" else 1.8 * radius)


def _draw_letters(board: VariantBoard) -> None:
    rng = board.rng
    height = max(8, board.theme.cell_size * rng.triangular(0.17, 0.4, 0.24))
    color = board.sample_mark_color(rng.choice([1, rng.uniform(0.55, 1)]), 0.3)
    is_lower_case, backing = rng.random() < 0.2, sample_weighted(rng, BACKING_WEIGHTS)
    if not backing and board.style.thick_width * board.theme.cell_size > 0.3 * height:
        backing = "gap"
    font_height = height * (1.25 if is_lower_case else 1)
    text_style = TextStyle(board.sample_clue_font(), font_height, color, rng.random() < 0.15)
    shift = height * (rng.uniform(-0.08, 0.08) - 0.15 * is_lower_case)
    for letter, center, direction in _iterate_edges(board, "x", "v"):
        _draw_backing(board, backing, center, direction, 0.62 * height)
        text = letter if is_lower_case else letter.upper()
        for offset in create_polygon(0j, 0.14 * height, 8) if backing == "halo" else ():
            position = center.real + offset.real, center.imag + shift + offset.imag
            replace(text_style, color=board.appearance.paper).draw_text(board.sheet, position, text)
        text_style.draw_text(board.sheet, (center.real, center.imag + shift), text)


def _draw_signs(board: VariantBoard) -> None:
    rng, cell_size = board.rng, board.theme.cell_size
    length = max(6, cell_size * rng.triangular(0.12, 0.42, 0.2))
    style = sample_weighted(rng, SIGN_STYLE_WEIGHTS)
    half_angle = rng.uniform(0.65, 1.1) if style == "protruding" else rng.triangular(0.38, 1, 0.55)
    width = min(board.get_line_width(rng.triangular(0.015, 0.07, 0.03)), 0.28 * length)
    if style == "glyph":  # the proportions of "<" in a font
        length, half_angle = max(6, cell_size * rng.uniform(0.15, 0.3)), rng.uniform(0.36, 0.52)
        width = max(1, length * rng.uniform(0.1, 0.26))
    color = board.sample_mark_color(rng.choice([1, rng.uniform(0.5, 1)]), 0.3)
    depth, cap = length * cos(half_angle), rng.choice(["round", "square", ""])
    backing = sample_weighted(rng, BACKING_WEIGHTS | {"gap": 35})
    tip_offset = depth * rng.triangular(0.3, 0.75, 0.5)
    if style == "protruding":
        backing, tip_offset = rng.choice(["", "gap"]), depth * rng.uniform(0.9, 1.15)
    if not backing and board.style.thick_width * cell_size > 0.4 * depth:
        backing = "gap"
    for _, center, direction in _iterate_edges(board, "greater"):
        _draw_backing(board, backing, center, direction, 0.7 * length)
        tip = center + tip_offset * normalize(direction)
        chevron = create_chevron(tip, -length * direction, half_angle)
        if backing == "halo":
            with board.paint(chevron, length, board.appearance.paper) as mask:
                mask.draw_line(chevron, width + 0.25 * length, "round")
        with board.paint(chevron, 2 * width, color) as mask:
            mask.draw_line(chevron, width, cap)
            mask.draw_disc(tip, width / 2)
            if style == "filled":
                mask.draw_polygon(chevron)


def _draw_unknown_marks(board: VariantBoard) -> None:
    rng, paper, ink = board.rng, board.appearance.paper, board.appearance.ink
    excluded = {"colored": 0} if board.style.is_monochrome else {}
    symbol = sample_weighted(rng, UNKNOWN_SYMBOL_WEIGHTS | excluded)
    radius, font = board.theme.cell_size * rng.uniform(0.13, 0.2), board.sample_clue_font()
    width, color = board.get_line_width(0.025), board.sample_shade(rng.uniform(0.35, 0.6), 1)
    for _, center, direction in _iterate_edges(board, "unknown-edge"):
        fill, text_color = rng.choice([(paper, ink), (ink, paper)])
        if symbol in ("diamond", "square"):
            corner = 1.1 if symbol == "diamond" else 0.75 + 0.75j
            for layer_color, size in ((ink, radius), (fill, radius - 1.4 * width)):
                with board.paint([center], 1.2 * radius, layer_color) as mask:
                    mask.draw_polygon(create_polygon(center, corner * size, 4))
        elif symbol == "colored":
            draw_dot(board, center, 0.8 * radius, color, ink, width)
        else:
            text = str(rng.randint(2, 7 if symbol == "numbered-dot" else 17))
            if symbol == "number":
                _draw_backing(board, "square", center, direction, radius)
                text_color = ink
            else:
                draw_dot(board, center, radius, fill, ink, width)
            text_style = TextStyle(font, 1.2 * radius, text_color)
            text_style.draw_text(board.sheet, (center.real, center.imag), text)


def draw_edge_marks(board: VariantBoard) -> None:
    for draw, types in (
        (_draw_dots, ["white-dot", "black-dot"]),
        (_draw_bars, ["bar"]),
        (_draw_letters, ["x", "v"]),
        (_draw_signs, ["greater"]),
        (_draw_unknown_marks, ["unknown-edge"]),
    ):
        if board.puzzle.get_constraints(*types):
            draw(board)
