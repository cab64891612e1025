"""Lays out the puzzle page of a newspaper."""

from random import Random

from .scene import Box
from .sheet import SANS, SANS_BOLD, SERIF_BOLD, Sheet, blend_colors, create_square

CELL_SIZE = 72  # pixels
HEADLINES = ["Ferry returns", "Market moves", "A mild winter", "Bridge opens", "Garden notes"]
DIFFICULTIES = ["Easy", "Moderate", "Tricky", "Hard"]


class NewspaperPage:
    """Columns of text around a box for a puzzle, which is two columns wide."""

    def __init__(self, sheet: Sheet, cell_size: int) -> None:
        self.sheet, self.cell_size = sheet, cell_size
        self.puzzle_size, self.gutter = 9 * cell_size, 0.7 * cell_size
        width, height = sheet.image.size
        self.puzzle_box = create_square(
            (width - self.puzzle_size) // 2, (height - self.puzzle_size) // 2, self.puzzle_size
        )
        self.reserved_boxes = [self._add_heading_margins(self.puzzle_box)]

    def _add_heading_margins(self, box: Box) -> Box:
        return box[0], box[1] - 1.6 * self.cell_size, box[2], box[3] + 1.1 * self.cell_size

    def reserve_side_box(self, size: float) -> Box:
        """Reserve and return a square of `size` pixels to the right of the puzzle."""
        box = create_square(self.puzzle_box[2] + self.gutter, self.puzzle_box[3] - size, size)
        self.reserved_boxes.append(self._add_heading_margins(box))
        return box

    def draw_heading(self, box: Box, title: str, height: float = 0.58) -> None:
        position = box[0], box[1] - (0.35 + height / 2) * self.cell_size
        self.sheet.draw_text(position, title, SERIF_BOLD, height * self.cell_size, align=0)

    def draw_title(self, rng: Random, title: str = "Sudoku") -> None:
        left, top, right, bottom = self.puzzle_box
        issue = f"No. {rng.randint(100, 4999)}  {rng.choice(DIFFICULTIES)}"
        self.draw_heading(self.puzzle_box, title)
        self.sheet.draw_text(
            (right, top - 0.48 * self.cell_size), issue, SANS_BOLD, self.cell_size / 4, align=1
        )
        footer = "Take your time. The answer is in the next edition."
        self.sheet.draw_text(
            (left, bottom + self.cell_size / 2), footer, SANS, self.cell_size / 5, align=0
        )

    def draw_articles(self, rng: Random) -> None:
        """Fill the unreserved part of every column with text."""
        width, height = self.sheet.image.size
        pitch = (self.puzzle_size + self.gutter) / 2
        left = self.puzzle_box[0] % pitch
        while (right := left + pitch - self.gutter) < width:
            top = self.gutter
            for box in sorted(self.reserved_boxes, key=lambda box: box[1]):
                if box[0] < right and left < box[2]:
                    self._draw_article(rng, (left, top, right, box[1]))
                    top = box[3]
            self._draw_article(rng, (left, top, right, height - self.gutter))
            left += pitch

    def _draw_article(self, rng: Random, box: Box) -> None:
        left, top, right, bottom = box
        sheet, cell_size = self.sheet, self.cell_size
        sheet.draw_line((left, top), (right, top), 2, blend_colors(sheet.ink, sheet.paper, 0.3))
        sheet.draw_text(
            (left, top + cell_size / 2), rng.choice(HEADLINES), SERIF_BOLD, 0.4 * cell_size, align=0
        )
        sheet.draw_paragraphs(rng, (left, top + cell_size, right, bottom), 0.21 * cell_size)
