"""Digits that differ from their cells in color, but hardly in luminance."""

from boards import generate_puzzles
from harness import CliTestCase
from PIL import Image, ImageDraw, ImageFont

CELL_SIZE = 56
WHITE, BLACK = (255, 255, 255), (0, 0, 0)
# The colors of a digit and of its cell.
COLOR_PAIRS = [
    ((230, 80, 90), (30, 170, 130)),
    ((20, 160, 20), (255, 40, 40)),
    ((255, 235, 0), WHITE),
    ((0, 0, 255), (25, 25, 25)),
    ((255, 120, 0), (60, 170, 255)),
]


def draw_board(givens, entries, foreground, background):
    """`entries` maps a cell to its digit and its pair of colors."""
    image = Image.new("RGB", (11 * CELL_SIZE,) * 2, background)
    canvas, font = ImageDraw.Draw(image), ImageFont.truetype("DejaVuSans.ttf", 38)
    for cell, given in enumerate(givens):
        digit, (color, fill) = entries.get(cell, (given, (foreground, background)))
        x, y = (1 + cell % 9) * CELL_SIZE, (1 + cell // 9) * CELL_SIZE
        canvas.rectangle((x, y, x + CELL_SIZE, y + CELL_SIZE), fill)
        canvas.text((x + CELL_SIZE / 2, y + CELL_SIZE / 2), digit.strip("."), color, font, "mm")
    for line in range(10):
        position, width = (1 + line) * CELL_SIZE, 1 if line % 3 else 3
        canvas.line((position, CELL_SIZE, position, 10 * CELL_SIZE), foreground, width)
        canvas.line((CELL_SIZE, position, 10 * CELL_SIZE, position), foreground, width)
    return image


class ColorContrastTest(CliTestCase):
    def test_entries_are_read_in_light_and_dark_themes(self):
        ((givens, solution),) = generate_puzzles(1)
        empty_cells = [cell for cell, given in enumerate(givens) if given == "."][::7]
        entries = {cell: (solution[cell], pair) for cell, pair in zip(empty_cells, COLOR_PAIRS)}
        expected = "".join(solution[cell] if cell in entries else "." for cell in range(81))
        for theme in ((BLACK, WHITE), (WHITE, (40, 50, 70))):
            with self.subTest(theme):
                path = self.directory / "board.png"
                draw_board(givens, entries, *theme).save(path)
                (record,) = self.get_records_and_derive_status("check", path)
                self.assertEqual((record["givens"], record["entries"]), (givens, expected))
