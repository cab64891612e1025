"""A drawn Sudoku lattice is reported whatever its digits are, and other lattices are not."""

import sys
from dataclasses import replace
from random import Random

from harness import ROOT, CliTestCase
from PIL import Image

sys.path.insert(0, str(ROOT))
from models.scenes.grid_printing import PrintStyle, print_grid  # noqa: E402
from models.scenes.puzzles import PuzzleState, format_board, generate_puzzle  # noqa: E402
from models.scenes.sheet import WHITE, Sheet, create_square, get_box_point  # noqa: E402

CELL_SIZE = 40
GRID_SIZE = 9 * CELL_SIZE
BOX = create_square(CELL_SIZE, CELL_SIZE, GRID_SIZE)
STYLE = PrintStyle(paper=WHITE)
PUZZLE = generate_puzzle(Random(1))


def create_state(givens):
    return PuzzleState(givens, givens, [0] * 81, {})


def draw_page(states, gap=CELL_SIZE, column_count=3):
    """Returns a sheet with a grid for each of `states`, `gap` pixels apart."""
    pitch, row_count = GRID_SIZE + gap, -(-len(states) // column_count)
    margin = 2 * CELL_SIZE - gap
    sheet = Sheet(
        min(column_count, len(states)) * pitch + margin, row_count * pitch + margin, WHITE
    )
    for i, state in enumerate(states):
        left, top = CELL_SIZE + i % column_count * pitch, CELL_SIZE + i // column_count * pitch
        print_grid(sheet, create_square(left, top, GRID_SIZE), state, STYLE)
    return sheet


class Lattices(CliTestCase):
    def read_image(self, image):
        path = self.directory / "page.png"
        image.save(path, compress_level=1)
        return self.get_records_and_derive_status("solve", path)

    def assert_givens(self, image, boards):
        actual = [record.get("givens") for record in self.read_image(image)]
        self.assertEqual(actual, list(map(format_board, boards)))

    def test_random_digits_are_a_conflict(self):
        rng = Random(2)
        givens = [rng.randint(1, 9) * (rng.random() < 0.5) for _ in range(81)]
        [record] = self.read_image(draw_page([create_state(givens)]).image)
        self.assertEqual((record["status"], record["givens"]), ("conflict", format_board(givens)))

    def test_a_grid_with_few_or_no_digits_is_read_upright(self):
        for digits in ({}, {3: 6}, {10: 9, 50: 6, 70: 1}):
            with self.subTest(digits):
                givens = [digits.get(cell, 0) for cell in range(81)]
                self.assert_givens(draw_page([create_state(givens)]).image, [givens])

    def test_drawings_do_not_hide_or_rotate_a_grid(self):
        sheet = draw_page([create_state([0] * 81)])
        for row in range(0, 9, 2):
            cells = [(column, row + (column % 2 and row < 8)) for column in range(1, 8)]
            points = [get_box_point(BOX, (x + 0.5) / 9, (y + 0.5) / 9) for x, y in cells]
            sheet.draw.line(points, (150, 150, 150), 6)
        [record] = self.read_image(sheet.image)
        for actual, expected in zip(record["corners"][0], BOX):
            self.assertAlmostEqual(actual, expected, delta=CELL_SIZE / 4)

    def test_lines_with_the_luminance_of_their_background_are_found(self):
        green, red = (60, 170, 60), (255, 71, 60)
        sheet = Sheet(11 * CELL_SIZE, 11 * CELL_SIZE, green, red)
        print_grid(
            sheet,
            BOX,
            PUZZLE,
            replace(STYLE, thin_width=0.05, thick_width=0.1, digit_color=(0, 0, 0)),
        )
        self.assert_givens(sheet.image, [PUZZLE.givens])

    def test_adjacent_grids_are_separate(self):
        for gap, grid_count in ((0, 6), (CELL_SIZE // 4, 6), (CELL_SIZE, 2)):
            with self.subTest(gap):
                states = [generate_puzzle(Random(seed)) for seed in range(grid_count)]
                page = draw_page(states, gap, column_count=2)
                self.assert_givens(page.image, [state.givens for state in states])

    def test_a_sheet_of_many_blank_grids_has_no_puzzle(self):
        page = draw_page([create_state([0] * 81)] * 16, column_count=4).image.reduce(2)
        self.assertEqual([record["status"] for record in self.read_image(page)], ["no-grid"])

    def test_a_grid_that_runs_off_the_page_is_counted(self):
        page = draw_page([PUZZLE, generate_puzzle(Random(2))]).image
        for visible_columns, expected in ((3.4, 1), (6, 1), (7.7, 1), (9.05, None)):
            with self.subTest(visible_columns):
                width = round((11 + visible_columns) * CELL_SIZE)
                records = self.read_image(page.crop((0, 0, width, page.height)))
                self.assertEqual(len(records), 1 if expected else 2)
                self.assertEqual(records[0].get("cut_off"), expected)

    def test_a_transformed_image_has_the_same_grid(self):
        page = draw_page([PUZZLE]).image
        padded = Image.new("RGB", (1500, 1100), (90, 90, 90))
        padded.paste(page, (800, 300))
        for name, image in (
            ("rotated", page.rotate(17, Image.Resampling.BICUBIC, True, fillcolor=WHITE)),
            ("reduced", page.resize((264, 264))),
            ("enlarged", page.resize((748, 748))),
            ("padded", padded),
        ):
            with self.subTest(name):
                self.assert_givens(image, [PUZZLE.givens])
