"""Draws what resembles a constraint but is none: hints, a player's circles and pen strokes."""

import cmath

from ..assets import TextStyle, sample_weighted
from ..sheet import WORDS
from .board import VariantBoard
from .path_marks import draw_arrow_head
from .paths import create_polygon, normalize, smooth_path, split_into_dashes
from .puzzle import get_neighbors


def _draw_hint_chain(board: VariantBoard) -> None:
    """Draw arrows between candidates, which are off the cells' centers and often far apart."""
    rng, cell_size = board.rng, board.theme.cell_size
    color = board.sample_shade(rng.uniform(0.4, 0.8), rng.uniform(0.5, 1))
    width, radius = board.get_line_width(rng.uniform(0.015, 0.05)), rng.uniform(0.1, 0.17)
    cells, units = [rng.choice(board.puzzle.cells)], board.puzzle.get_units()
    for _ in range(rng.randint(1, 7)):
        unit = rng.choice([unit for unit in units if cells[-1] in unit])
        cells.append(rng.choice([cell for cell in unit if cell != cells[-1]]))
    offsets = [0.3 * complex(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
    if rng.random() < 0.5:
        offsets = [rng.choice(offsets)]
    points = [board.get_cell_center(cell) + cell_size * rng.choice(offsets) for cell in cells]
    bend, head_style = rng.choice([0, 0, 0.15j]), rng.choice(["open", "filled", ""])
    with board.paint(points, cell_size, color, rng.uniform(0.6, 1)) as mask:
        for k, (start, end) in enumerate(zip(points, points[1:])):
            gap = radius * cell_size * normalize(end - start)
            middle = (start + end) / 2 + bend * (end - start)
            path = smooth_path([start + gap, middle, end - gap], abs(end - start))
            dashes = split_into_dashes(path, 0.12 * cell_size, 0.08 * cell_size)
            for segment in dashes if k % 2 else [path]:
                mask.draw_line(segment, width)
            if head_style:
                back_vector = 0.16 * cell_size * normalize(middle - end)
                draw_arrow_head(mask, path[-1], back_vector, 0.45, width, head_style)
        for point in points:
            mask.draw_disc(point, radius * cell_size)
            mask.draw_disc(point, radius * cell_size - width, 70)


def _draw_digit_circles(board: VariantBoard) -> None:
    """Circle some digits: exactly on a screen, and with a pen on paper."""
    rng, cell_size, digits = board.rng, board.theme.cell_size, board.state.get_digits()
    cells = [cell for cell in board.puzzle.cells if digits[cell]]
    if not cells or not board.style.is_on_paper and board.puzzle.get_constraints("odd", "arrow"):
        return
    color = board.sample_shade(rng.uniform(0.4, 0.9), rng.choice([0, 0.7, 0.9]))
    width = board.get_line_width(rng.uniform(0.02, 0.05))
    digit, radius = digits[rng.choice(cells)], cell_size * rng.uniform(0.34, 0.46)
    wobble = cell_size * 0.05 * board.style.is_on_paper
    for cell in (cell for cell in cells if digits[cell] == digit):
        center = board.get_cell_center(cell) + complex(rng.gauss(0, wobble), rng.gauss(0, wobble))
        phase, drift = rng.uniform(0, 7), rng.gauss(0, wobble) / 12
        stretch = complex(rng.gauss(0, wobble), rng.gauss(0, wobble)) / 2
        turns = [cmath.exp(1j * (phase + k * cmath.pi / 12)) for k in range(27)]
        path = [center + (radius + k * drift) * t + stretch / t for k, t in enumerate(turns)]
        with board.paint(path, width, color) as mask:
            mask.draw_line(path, width, "round")


def _draw_pen_strokes(board: VariantBoard) -> None:
    """Draw stray strokes, ticks and crossings-out, in the grid and in its margin."""
    rng, cell_size, extent = board.rng, board.theme.cell_size, board.puzzle.extent
    color = board.sample_shade(rng.uniform(0.35, 0.9), rng.choice([0, 0.6]))
    width = board.get_line_width(rng.uniform(0.015, 0.05))
    for _ in range(rng.randint(1, 6)):
        position = complex(rng.uniform(-0.8, extent + 0.8), rng.uniform(-0.8, extent + 0.8))
        path, step = [board.get_point(position)], cell_size * rng.choice([0.2, 0.3, 0.9])
        for _ in range(rng.randint(1, 5)):
            path.append(path[-1] + cmath.rect(step * rng.uniform(0.5, 1.5), rng.uniform(0, 7)))
        with board.paint(path, width, color, rng.uniform(0.6, 1)) as mask:
            mask.draw_line(smooth_path(path, rng.choice([0, step])), width, "round")


def _draw_selection(board: VariantBoard) -> None:
    """Outline a few selected cells with one wide, translucent band."""
    rng, cell_size = board.rng, board.theme.cell_size
    cells = [rng.choice(board.puzzle.cells)]
    for _ in range(rng.choice([0, 2, 5, 9])):
        cells.append(rng.choice(get_neighbors(rng.choice(cells), board.puzzle.extent)))
    width, opacity = cell_size * rng.uniform(0.07, 0.17), rng.uniform(0.5, 0.9)
    color = board.sample_shade(rng.uniform(0.3, 0.6), rng.uniform(0.6, 1))
    for corners in board.get_inset_outlines(sorted(set(cells)), width / 2):
        with board.paint(corners, width, color, opacity) as mask:
            mask.draw_line(corners + corners[:1], width, "square")


def _draw_split_colors(board: VariantBoard) -> None:
    """Tint some cells with two colors each, which meet on a line through the center."""
    rng, half = board.rng, board.theme.cell_size / 2
    colors = [board.sample_shade(rng.uniform(0.3, 0.6), 0.9) for _ in range(3)]
    slope = rng.choice([1, -1, rng.uniform(-1, 1)])
    for cell in rng.sample(board.puzzle.cells, rng.randint(1, 12)):
        center = board.get_cell_center(cell)
        for side, color in zip((half, -half), rng.sample(colors, 2)):
            corners = [slope - 1j, 1 - 1j, 1 + 1j, -slope + 1j]
            with board.paint([center], half, color, 0.35) as mask:
                mask.draw_polygon([center + side * corner for corner in corners])


def _draw_corner_ornaments(board: VariantBoard) -> None:
    """Mark the cells of givens with small dots or triangles in their corners."""
    rng, cell_size = board.rng, board.theme.cell_size
    corners = rng.sample([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j], rng.choice([1, 4, 4]))
    radius, distance = cell_size * rng.uniform(0.025, 0.06), cell_size * rng.uniform(0.36, 0.44)
    color, corner_count = board.sample_mark_color(rng.uniform(0.4, 1), 0.3), rng.choice([3, 4, 8])
    for cell in (cell for cell in board.puzzle.cells if board.state.givens[cell]):
        center = board.get_cell_center(cell)
        with board.paint([center], 0.6 * cell_size, color) as mask:
            for corner in corners:
                mask.draw_polygon(
                    create_polygon(center + distance * corner, radius * corner, corner_count)
                )


def _draw_frame(board: VariantBoard) -> None:
    """Draw the outline of a card or of a neighboring panel in the margin."""
    rng, cell_size, extent = board.rng, board.theme.cell_size, board.puzzle.extent
    margin = rng.uniform(0.15, 0.95)
    if board.clues or board.style.has_margin_labels:
        margin = rng.uniform(1, 1.1)
    start, end = (board.get_point((1 + 1j) * offset) for offset in (-margin, extent + margin))
    corners = [start, complex(end.real, start.imag), end, complex(start.real, end.imag), start]
    color, width = board.sample_mark_color(rng.uniform(0.1, 1), 0.3), rng.uniform(0.01, 0.06)
    for side in zip(corners, corners[1:]):
        with board.paint(list(side), width * cell_size, color) as mask:
            mask.draw_line(list(side), board.get_line_width(width), "square")


def _draw_margin_text(board: VariantBoard) -> None:
    """Write a level, number or time anywhere above or below the grid, in type or by hand."""
    rng, extent = board.rng, board.puzzle.extent
    options = [
        rng.choice(["Difficult", "Fiendish", "Medium", "SUDOKU", "Very easy", "* * *", "Undo"]),
        " ".join(rng.sample(WORDS, 3)).capitalize(),
        f"{rng.choice(['No. ', '#', 'Puzzle ', 'Level '])}{rng.randint(1, 4000)}",
        f"{rng.randint(1, 59)}:{rng.randint(10, 59)}",
    ]
    font = board.assets.sample_font(rng, is_informal=rng.random() < 0.3)
    text_style = TextStyle(font, board.theme.cell_size * rng.uniform(0.15, 0.5), board.sheet.ink)
    distance, align = rng.uniform(0.35, 0.9), rng.choice([0, 0.5, 1, 1, rng.random()])
    point = board.get_point(complex(align * extent, rng.choice([-distance, extent + distance])))
    text_style.draw_text(board.sheet, (point.real, point.imag), rng.choice(options), align)


def draw_distractors(board: VariantBoard) -> None:
    """Draw distractors on a minority of boards, and more often if they have no rules."""
    on_paper = board.style.is_on_paper
    weights = {
        _draw_hint_chain: 1 if on_paper else 5,
        _draw_digit_circles: 4,
        _draw_pen_strokes: 6 if on_paper else 0.5,
        _draw_selection: 0 if on_paper else 5,
        _draw_split_colors: 0 if on_paper else 2,
        _draw_corner_ornaments: 0 if on_paper else 2,
        _draw_frame: 5,
    }
    is_margin_used = board.clues or board.style.has_margin_labels or board.has_caption
    if not is_margin_used and board.rng.random() < 0.25:
        _draw_margin_text(board)
    has_rules = board.puzzle.constraints or board.puzzle.rules
    if board.rng.random() < (0.18 if has_rules else 0.5):
        sample_weighted(board.rng, weights)(board)
