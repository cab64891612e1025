"""Draws the clues around the grid: sandwich sums, little killers and unsupported ones."""

from dataclasses import replace

from ..assets import TextStyle, sample_weighted
from .board import Clue, VariantBoard
from .cages import measure_text_width
from .edge_marks import draw_dot
from .path_marks import ARROW_HEAD_WEIGHTS, draw_arrow_head
from .paths import normalize
from .puzzle import MARGIN_TYPES, Constraint, VariantPuzzle

# A little killer's arrow is at the grid's vertex, or in the same row of text as its number.
ARROW_PLACEMENT_WEIGHTS = {"vertex": 68, "inline": 32}


def _find_placements(
    puzzle: VariantPuzzle, constraint: Constraint
) -> list[tuple[complex, complex]]:
    """Return the center of the margin cell at each end of a clue's line, and the line's step."""
    first, last = (puzzle.get_position(constraint.cells[k]) + 0.5 + 0.5j for k in (0, -1))
    if first == last:  # a diagonal of one corner cell
        step = 1 - 1j if first.real == first.imag else 1 + 1j
    else:
        step = (last - first) / (len(constraint.cells) - 1)
    return [(first - step, step), (last + step, -step)]


def _get_outward_vector(size: int, position: complex) -> complex:
    return complex(
        (position.real > size) - (position.real < 0), (position.imag > size) - (position.imag < 0)
    )


class ClueDrawer:
    """Draws the margin clues of one board in one sampled style. Lengths are in cells."""

    def __init__(self, board: VariantBoard) -> None:
        rng, self.board = board.rng, board
        color = board.sample_mark_color(rng.choice([1, 1, rng.uniform(0.55, 1)]), 0.25)
        self.height = max(rng.triangular(0.18, 0.56, 0.36), 9 / board.style.cell_size)
        self.text_style = TextStyle(
            board.sample_clue_font(), self.height * board.theme.cell_size, color
        )
        self.inward_shift = rng.choice([0, rng.uniform(-0.08, 0.2)])
        self.is_aligned_to_grid = rng.random() < 0.25
        self.arrow_placement = sample_weighted(rng, ARROW_PLACEMENT_WEIGHTS)
        self.arrow_length, self.arrow_gap = rng.triangular(0.15, 0.5, 0.25), rng.uniform(0.03, 0.16)
        self.arrow_width = board.get_line_width(rng.uniform(0.015, 0.045))
        self.head_style = sample_weighted(rng, ARROW_HEAD_WEIGHTS | {"filled": 45})
        self.head_length, self.head_angle = rng.uniform(0.1, 0.17), rng.uniform(0.45, 0.8)
        if self.arrow_placement == "inline":
            self.arrow_length = min(0.32, max(0.2, self.height * rng.uniform(0.9, 1.4)))
            self.head_length = self.arrow_length * rng.uniform(0.45, 0.7)
        self.max_inline_height = max(rng.uniform(0.18, 0.34), 9 / board.style.cell_size)
        self.arrow_color = rng.choice([color, color, board.sample_mark_color(0.6, 0.2)])
        self.unknown_style = rng.choice(["circled", "arrow", "list"])
        self.tile_color = board.sample_mark_color(0.12, 0.5) if rng.random() < 0.08 else None

    def measure_text(self, text: str, max_height: float = 1) -> tuple[TextStyle, complex]:
        """Return a style in which `text` fits a margin cell, and half of its size."""
        width = measure_text_width(self.text_style, text) / self.board.theme.cell_size
        scale = min(1, 0.85 / width, max_height / self.height)
        text_style = replace(self.text_style, height=scale * self.text_style.height)
        return text_style, scale * complex(width, self.height) / 2

    def draw_arrow(self, tip: complex, direction: complex, length: float) -> None:
        board = self.board
        path = [board.get_point(tip - length * direction), board.get_point(tip)]
        back_vector = -self.head_length * board.theme.cell_size * direction
        with board.paint(path, 0.2 * board.theme.cell_size, self.arrow_color) as mask:
            mask.draw_line(path, self.arrow_width)
            draw_arrow_head(
                mask, path[1], back_vector, self.head_angle, self.arrow_width, self.head_style
            )

    def draw_little_killer_arrow(self, position: complex, step: complex, half: complex) -> complex:
        """Draw the arrow of a number of the size 2 * `half`, and return the number's center."""
        direction = normalize(step)
        if self.arrow_placement == "inline":
            length = min(self.arrow_length, max(0.2, 2.6 * half.imag))
            center = position - 0.36 * length - 0.02 + self.inward_shift * step / 3
            arrow_center = center + half.real + 0.36 * length + 0.05
            self.draw_arrow(arrow_center + direction * length / 2, direction, length)
            return center
        tip = position + step / 2 - self.arrow_gap * direction
        self.draw_arrow(tip, direction, self.arrow_length)
        # The number is in the middle of its cell, or as much farther out as the arrow requires.
        distance = self.arrow_gap + self.arrow_length + 1.3 * half.imag + 0.05
        distance = min(0.95, max(distance, 0.707 - self.inward_shift))
        return position + step / 2 - distance * direction

    def draw_clue(self, constraint: Constraint, position: complex, step: complex) -> None:
        board, text, cell_size = self.board, str(constraint.sum), self.board.theme.cell_size
        is_unknown = constraint.type == "unknown-margin"
        if is_unknown and self.unknown_style == "list":
            text = " ".join(board.rng.sample("123456789", 3))
        is_inline = constraint.type == "little-killer" and self.arrow_placement == "inline"
        max_height = self.max_inline_height if is_inline else 0.32 if is_unknown else 1
        text_style, half = self.measure_text(text, max_height)
        outward = _get_outward_vector(board.puzzle.size, position)
        extent = abs(outward.real) * half.real + abs(outward.imag) * half.imag
        max_shift = 0.4 - extent - board.style.thick_width * max(0, board.style.border_width - 1)
        shift = max_shift - 0.05 if self.is_aligned_to_grid else min(self.inward_shift, max_shift)
        center = position - outward * shift
        if constraint.type == "little-killer":
            center = self.draw_little_killer_arrow(position, step, half)
        elif is_unknown and self.unknown_style == "arrow":
            center = position + 0.2 * outward
            self.draw_arrow(position + 0.44 * step, step, 0.25)
        elif is_unknown and self.unknown_style == "circled":
            center, paper = position, board.appearance.paper
            point = board.get_point(center)
            draw_dot(board, point, 0.38 * cell_size, paper, self.arrow_color, self.arrow_width)
        elif self.tile_color:
            center = position
            ends = [board.get_point(center + offset) for offset in (-0.42, 0.42)]
            with board.paint(ends, 0.45 * cell_size, self.tile_color) as mask:
                mask.draw_line(ends, 0.84 * cell_size)
        point = board.get_point(center)
        text_style.draw_text(board.sheet, (point.real, point.imag), text)
        start, end = center - half, center + half
        text_box = start.real, start.imag, end.real, end.imag
        board.clues.append(Clue(constraint.type, position, text, text_box, step))


def draw_margin_clues(board: VariantBoard) -> None:
    """Draw each clue at one end of its line: the other end if the preferred one is occupied."""
    if not board.puzzle.get_constraints(*MARGIN_TYPES):
        return
    drawer, occupied = ClueDrawer(board), set()
    is_reversed = {step: board.rng.random() < 0.15 for step in (1 + 0j, 1j)}
    for clue_type in MARGIN_TYPES:
        for constraint in board.puzzle.get_constraints(clue_type):
            placements = _find_placements(board.puzzle, constraint)
            if is_reversed.get(placements[0][1]):
                placements.reverse()
            position, step = min(placements, key=lambda placement: placement[0] in occupied)
            occupied.add(position)
            drawer.draw_clue(constraint, position, step)
