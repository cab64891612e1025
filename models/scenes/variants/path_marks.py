"""Draws thermometers, arrows and lines. Each scene samples one style for each type."""

from ..assets import compute_luma, sample_weighted
from ..scene import Color
from ..sheet import blend_colors
from .board import VariantBoard
from .paths import (
    Mask,
    Path,
    create_chevron,
    create_polygon,
    normalize,
    smooth_path,
    split_into_dashes,
)
from .puzzle import LINE_TYPES, Constraint

THERMO_STYLE_WEIGHTS = {"solid": 74, "outlined": 12, "hollow": 8, "hollow-bulb": 6}
ARROW_HEAD_WEIGHTS = {"open": 72, "filled": 20, "notched": 8}
UNKNOWN_END_WEIGHTS = {"circle": 55, "diamond": 25, "square": 10, "small-circles": 10}
CAP_WEIGHTS = {"round": 72, "flat": 12, "square": 6, "mitered": 10}
LINE_HUES = {"whisper": (85, 155), "renban": (265, 325)}  # palindromes are gray


def _get_centers(board: VariantBoard, constraint: Constraint) -> Path:
    return [board.get_cell_center(cell) for cell in constraint.cells]


def _extend_end(path: Path, length: float) -> Path:
    return [*path[:-1], path[-1] + length * normalize(path[-1] - path[-2])]


def _draw_stroke(mask: Mask, path: Path, width: float, cap: str) -> None:
    """Draw `path` with ends in the style `cap` of CAP_WEIGHTS. Most styles have round joints."""
    if cap in ("square", "mitered"):
        path = _extend_end(_extend_end(path, width / 2)[::-1], width / 2)
    mask.draw_line(path, width)
    for point in path if cap == "round" else path[1:-1]:
        mask.draw_disc(point, width / 2)
    for before, corner, after in zip(path, path[1:], path[2:]) if cap == "mitered" else ():
        if min(abs(corner - before), abs(after - corner)) < width:
            continue
        incoming, outgoing = normalize(corner - before), normalize(after - corner)
        turn = outgoing / incoming
        if turn.real > -0.1:  # a sharper turn exceeds the miter limit
            a, b = (v * width / 2 * (-1j if turn.imag > 0 else 1j) for v in (incoming, outgoing))
            tip = corner + (a + b) / (1 + turn.real)
            mask.draw_polygon([corner, corner + a, tip, corner + b])


def _sample_translucency(board: VariantBoard, color: Color) -> tuple[Color, float]:
    """Return a color and an opacity that look like `color` on the paper."""
    if board.rng.random() < 0.6:
        return color, 1
    paper = board.appearance.paper
    min_opacity = max(
        (level - base) / ((255 if level > base else 0) - base)
        for level, base in zip((c + 1e-6 * (128 - c) for c in color), paper)
    )
    opacity = min(1, max(min_opacity, board.rng.uniform(0.3, 0.8)))
    return blend_colors(paper, color, 1 / opacity), opacity


def _group_by_start(constraints: list[Constraint]) -> list[list[Constraint]]:
    groups: dict[int, list[Constraint]] = {}
    for constraint in constraints:
        groups.setdefault(constraint.cells[0], []).append(constraint)
    return list(groups.values())


def _draw_thermos(board: VariantBoard, thermos: list[Constraint]) -> None:
    rng, cell_size = board.rng, board.theme.cell_size
    width = cell_size * rng.choice([rng.triangular(0.1, 0.45, 0.3)] * 4 + [rng.uniform(0.1, 0.68)])
    radius = max(cell_size * rng.triangular(0.24, 0.47, 0.4), 0.5 * width + 0.08 * cell_size)
    style, cap = sample_weighted(rng, THERMO_STYLE_WEIGHTS), sample_weighted(rng, CAP_WEIGHTS)
    contrast = rng.triangular(0.15 if board.style.is_photographed else 0.1, 0.55, 0.2)
    color_probability = 1 if rng.random() < 0.25 else 0
    fills = [
        _sample_translucency(board, board.sample_mark_color(contrast, color_probability))
        for _ in range(rng.choice([1, 1, 1, 4]))
    ]
    outline_width = board.get_line_width(rng.uniform(0.015, 0.05))
    outline_color = board.sample_mark_color(rng.uniform(min(1, contrast + 0.25), 1), 0.15)
    corner_radius = cell_size * rng.choice([0, 0, 0, 0, rng.uniform(0.15, 0.5)])
    extension = cell_size * rng.choice([0, 0, 0, rng.uniform(-0.15, 0.25)])
    has_separate_bulb = rng.random() < 0.5  # a translucent line then shows inside the bulb

    def draw_shape(mask: Mask, paths: list[Path], inset: float, has_bulb: bool = True) -> None:
        for path in paths:
            shortening = inset * (cap == "flat")
            _draw_stroke(mask, _extend_end(path, extension - shortening), width - 2 * inset, cap)
        if has_bulb:
            mask.draw_disc(paths[0][0], radius - inset)

    for group in _group_by_start(thermos):
        paths = [smooth_path(_get_centers(board, thermo), corner_radius) for thermo in group]
        points, bulb = [point for path in paths for point in path], paths[0][0]
        color, opacity = rng.choice(fills)
        if style in ("outlined", "hollow"):
            with board.paint(points, 0.7 * cell_size, outline_color) as mask:
                draw_shape(mask, paths, 0)
            paper = board.appearance.paper
            fill = paper if style == "hollow" else blend_colors(paper, color, opacity)
            with board.paint(points, 0.7 * cell_size, fill) as mask:
                draw_shape(mask, paths, min(outline_width, 0.3 * width))
            continue
        is_bulb_separate = has_separate_bulb and style == "solid"
        with board.paint(points, 0.7 * cell_size, color, opacity) as mask:
            draw_shape(mask, paths, 0, not is_bulb_separate)
            if style == "hollow-bulb":
                mask.draw_disc(bulb, radius - max(outline_width, 0.25 * width), 0)
        if is_bulb_separate:
            with board.paint([bulb], radius, color, opacity) as mask:
                mask.draw_disc(bulb, radius)


def _sample_line_color(board: VariantBoard, line_type: str, used: list[Color]) -> Color:
    """Return a color that differs from those `used`, and is often the type's usual one."""
    rng = board.rng
    for _ in range(20):
        contrast = rng.triangular(0.14, 0.7, 0.28)
        color = board.sample_mark_color(contrast, 0.7)
        if rng.random() < 0.6 and not board.style.is_monochrome:
            color = board.sample_mark_color(contrast, 0)
            if line_type in LINE_HUES:
                chroma = rng.uniform(0.2, 1)
                hues = LINE_HUES[line_type]
                if any(hue in board.assets.hues for hue in range(*hues)):
                    color = board.assets.sample_color(rng, compute_luma(color), chroma, hues)
        if all(max(abs(a - b) for a, b in zip(color, other)) > 55 for other in used):
            break
    return color


def _draw_lines(board: VariantBoard) -> None:
    rng, cell_size = board.rng, board.theme.cell_size
    width, cap = rng.triangular(0.05, 0.38, 0.15), sample_weighted(rng, CAP_WEIGHTS)
    corner_radius = cell_size * rng.choice([0, 0, 0, 0, rng.uniform(0.15, 0.5)])
    extension = cell_size * rng.choice([0, 0, 0, rng.uniform(-0.12, 0.25)])
    colors: list[Color] = []
    for line_type in rng.sample(LINE_TYPES, len(LINE_TYPES)):
        lines = board.puzzle.get_constraints(line_type)
        if not lines:
            continue
        colors.append(_sample_line_color(board, line_type, colors))
        color, opacity = _sample_translucency(board, colors[-1])
        offset = complex(rng.gauss(0, 0.04), rng.gauss(0, 0.04)) * cell_size * (rng.random() < 0.1)
        core_color = board.sample_mark_color(rng.uniform(0, 0.2), 0.5)
        has_core = width > 0.16 and rng.random() < 0.08
        for line in lines:
            path = smooth_path([p + offset for p in _get_centers(board, line)], corner_radius)
            if line.cells[0] != line.cells[-1]:
                path = _extend_end(_extend_end(path, extension)[::-1], extension)
            with board.paint(path, 0.6 * cell_size, color, opacity) as mask:
                _draw_stroke(mask, path, width * cell_size, cap)
            if has_core:
                with board.paint(path, 0.6 * cell_size, core_color) as mask:
                    _draw_stroke(mask, path, 0.65 * width * cell_size, cap)
        # A later line is narrower, so that it does not hide an earlier one on a shared link.
        width = max(0.05, width * rng.choice([1, rng.uniform(0.5, 0.8), rng.uniform(0.5, 0.8)]))


def draw_arrow_head(
    mask: Mask, tip: complex, back_vector: complex, half_angle: float, width: float, style: str
) -> None:
    """Draw a head in a `style` of ARROW_HEAD_WEIGHTS, whose sides are as long as `back_vector`."""
    if style == "open":
        mask.draw_line(create_chevron(tip, back_vector, half_angle), width, "round")
        return
    head = create_chevron(tip - 1.5 * width * normalize(back_vector), back_vector, half_angle)
    mask.draw_polygon(head + [head[1] + 0.6 * back_vector] * (style == "notched"))


def _draw_arrows(board: VariantBoard, arrows: list[Constraint]) -> None:
    rng, cell_size = board.rng, board.theme.cell_size
    width = board.get_line_width(rng.triangular(0.015, 0.11, 0.045))
    ring_width = rng.choice([width, width, board.get_line_width(rng.uniform(0.015, 0.07))])
    radius = cell_size * rng.triangular(0.3, 0.48, 0.41)
    contrast = min(1, rng.triangular(0.2, 1.1, 0.4) + 0.15 * (width < 0.03 * cell_size))
    color_probability = 1 if rng.random() < 0.22 else 0
    colors = [
        board.sample_mark_color(contrast, color_probability)
        for _ in range(rng.choice([1, 1, 1, 3]))
    ]
    fill = sample_weighted(rng, {None: 4, board.appearance.paper: 5, board.sample_shade(0.1): 1})
    head_style, half_angle = sample_weighted(rng, ARROW_HEAD_WEIGHTS), rng.uniform(0.4, 0.85)
    head_length = max(cell_size * rng.triangular(0.12, 0.38, 0.22), 2.8 * width)
    extension = cell_size * rng.choice([0, rng.uniform(-0.2, 0.3), rng.uniform(0, 0.25)])
    corner_radius = cell_size * rng.choice([0, 0, 0, 0, rng.uniform(0.15, 0.5)])
    ring_opacity, starts_at_center = rng.choice([1, 1, rng.uniform(0.6, 1)]), rng.random() < 0.06
    for group in _group_by_start(arrows):
        color, outline = rng.choice(colors), _get_centers(board, group[0])[:1]
        paths = [_get_centers(board, arrow) for arrow in group]
        if group[0].type == "pill-arrow":
            outline, paths = paths[0][:2], [paths[0][1:]]
        with board.paint([p for path in paths for p in path], 0.7 * cell_size, color) as mask:
            for path in paths:
                is_short = len(path) == 2
                path = _extend_end(path, max(0, extension) if is_short else extension)
                mask.draw_line(smooth_path(path, corner_radius), width, "round")
                back_vector = head_length * normalize(path[-2] - path[-1])
                draw_arrow_head(mask, path[-1], back_vector, half_angle, width, head_style)
            if not starts_at_center:
                mask.draw_line(outline, 2 * radius - ring_width, "round", 0)
        if fill:
            with board.paint(outline, radius, fill) as mask:
                mask.draw_line(outline, 2 * radius - ring_width, "round")
        with board.paint(outline, radius, color, ring_opacity) as mask:
            mask.draw_line(outline, 2 * radius, "round")
            mask.draw_line(outline, 2 * (radius - ring_width), "round", 0)


def _draw_unknown_lines(board: VariantBoard, lines: list[Constraint]) -> None:
    """Draw between lines, lockout lines and the like, which have a shape at both ends."""
    rng, cell_size = board.rng, board.theme.cell_size
    width = board.get_line_width(rng.triangular(0.025, 0.25, 0.07))
    ring_width = board.get_line_width(rng.uniform(0.02, 0.07))
    color = board.sample_mark_color(rng.uniform(0.25, 0.8), 0.5)
    shape = sample_weighted(rng, UNKNOWN_END_WEIGHTS)
    radius = cell_size * (0.2 if shape == "small-circles" else rng.uniform(0.33, 0.46))
    fill = rng.choice([board.appearance.paper, blend_colors(board.appearance.paper, color, 0.25)])
    is_dashed = rng.random() < 0.12
    for line in lines:
        path = _get_centers(board, line)
        with board.paint(path, 0.3 * cell_size, color) as mask:
            dashes = split_into_dashes(path, 0.2 * cell_size, 0.14 * cell_size)
            for segment in dashes if is_dashed else [path]:
                mask.draw_line(segment, width, "" if is_dashed else "round")
        for center in path if shape == "small-circles" else (path[0], path[-1]):
            for layer_color, size in ((color, radius), (fill, radius - 1.2 * ring_width)):
                with board.paint([center], 1.2 * radius, layer_color) as mask:
                    if shape in ("diamond", "square"):
                        corner = size * (1.1 if shape == "diamond" else 0.85 + 0.85j)
                        mask.draw_polygon(create_polygon(center, corner, 4))
                    else:
                        mask.draw_disc(center, size)


def draw_path_marks(board: VariantBoard) -> None:
    """Draw the constraints of PATH_TYPES, with the usually widest ones at the bottom."""
    if thermos := board.puzzle.get_constraints("thermo"):
        _draw_thermos(board, thermos)
    _draw_lines(board)
    if lines := board.puzzle.get_constraints("unknown-line"):
        _draw_unknown_lines(board, lines)
    if arrows := board.puzzle.get_constraints("arrow", "pill-arrow"):
        _draw_arrows(board, arrows)
