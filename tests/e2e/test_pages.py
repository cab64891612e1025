"""Grids in context: neighboring grids, long screenshots, transparency and occlusion."""

import sys
from random import Random

from boards import format_cell_name, parse_cell_name
from harness import ROOT, CliTestCase
from PIL import Image, ImageDraw, ImageFont, ImageOps

sys.path.insert(0, str(ROOT))
from models import scenes  # noqa: E402
from models.scenes.puzzles import format_board  # noqa: E402

PUZZLE_STATE = scenes.draw_scene("screens", "highlighted").grids[0].state
GIVENS, SOLUTION = format_board(PUZZLE_STATE.givens), format_board(PUZZLE_STATE.solution)


def draw_grid(digits, cell_size=40):
    """Returns a black grid on white, with a margin of half a cell."""
    image = Image.new("L", (10 * cell_size, 10 * cell_size), 255)
    draw = ImageDraw.Draw(image)
    font = ImageFont.truetype("DejaVuSans.ttf", cell_size * 7 // 10)
    start, end = cell_size // 2, cell_size // 2 + 9 * cell_size
    for i in range(10):
        position, width = start + i * cell_size, 1 if i % 3 else 3
        draw.line([start, position, end, position], 0, width)
        draw.line([position, start, position, end], 0, width)
    for i, digit in enumerate(digits):
        draw.text(
            (cell_size * (1 + i % 9), cell_size * (1 + i // 9)), digit.strip("."), 0, font, "mm"
        )
    return image


def build_puzzle(given_count):
    """Returns GIVENS with digits of SOLUTION added, so that it has `given_count` givens."""
    empty_cells = [i for i in range(81) if GIVENS[i] == "."]
    omitted_cells = Random(given_count).sample(empty_cells, 81 - given_count)
    return "".join("." if i in omitted_cells else digit for i, digit in enumerate(SOLUTION))


class PageLayouts(CliTestCase):
    def check_image(self, image, name="page.png", status=0, **options):
        image.save(self.directory / name, **options)
        return self.get_records("check", name, status=status)

    def test_clean_print_is_confident_at_any_given_count(self):
        for given_count in (49, 62, 80, 81):
            with self.subTest(given_count):
                [record] = self.check_image(draw_grid(build_puzzle(given_count)))
                self.assertEqual(
                    (record["givens"], record["sure"]), (build_puzzle(given_count), True)
                )

    def test_a_legible_misprint_is_a_confident_conflict(self):
        digits = list(build_puzzle(55))
        first, second = [i for i in range(9) if digits[i] != "."][:2]
        digits[first] = digits[second]
        [record] = self.check_image(draw_grid(digits), status=1)
        self.assertEqual((record["status"], record["sure"]), ("conflict", True))

    def test_circled_givens_are_read_as_givens(self):
        digits = build_puzzle(40)
        image = draw_grid(digits).convert("RGB")
        for i in [i for i in range(81) if digits[i] != "."][::6]:
            x, y = 40 * (1 + i % 9), 40 * (1 + i // 9)
            ImageDraw.Draw(image).ellipse([x - 16, y - 17, x + 16, y + 17], None, "navy", 2)
        [record] = self.check_image(image)
        self.assertEqual((record["givens"], record["sure"]), (digits, True))

    def test_a_printed_solution_beside_the_puzzle_is_minor(self):
        page = Image.new("L", (1100, 1000), 255)
        page.paste(draw_grid(SOLUTION[1] + SOLUTION[1:], 44), (20, 100))
        page.paste(draw_grid(GIVENS), (600, 100))
        answer, puzzle = self.check_image(page)
        self.assertEqual((answer["status"], answer["minor"]), ("conflict", True))
        self.assertEqual((puzzle["givens"], puzzle["minor"]), (GIVENS, False))

    def test_a_neighboring_grid_that_the_image_edge_crops_is_ignored(self):
        for column_count in (6, 7, 8):
            page = Image.new("L", (440 + 40 * column_count, 500), 255)
            page.paste(draw_grid(GIVENS), (0, 50))
            page.paste(draw_grid(SOLUTION), (420, 50))
            with self.subTest(column_count):
                self.assertEqual([record["givens"] for record in self.check_image(page)], [GIVENS])

    def test_a_grid_is_found_far_down_a_scrolling_screenshot(self):
        page = Image.new("L", (1080, 20000), 255)
        page.paste(draw_grid(GIVENS, 60), (200, 15000))
        self.assertEqual([record["givens"] for record in self.check_image(page)], [GIVENS])

    def test_white_and_black_grids_are_read_on_a_transparent_background(self):
        for color in ("white", "black"):
            image = Image.new("RGBA", (400, 400), color)
            image.putalpha(ImageOps.invert(draw_grid(GIVENS)))
            for name in ("a.png", "a.webp", "a.tiff"):
                with self.subTest(color=color, name=name):
                    [record] = self.check_image(image, name)
                    self.assertEqual((record["givens"], record["sure"]), (GIVENS, True))

    def test_more_than_200_grids_on_a_page_are_an_error(self):
        page, grid = Image.new("L", (14 * 200, 15 * 200), 255), draw_grid(GIVENS, 20)
        for i in range(201):
            page.paste(grid, (i % 14 * 200, i // 14 * 200))
        [record] = self.check_image(page, status=4)
        self.assertIn("more than 200 grids", record["message"])


class Occlusion(CliTestCase):
    def test_an_occluded_cell_is_uncertain_until_it_is_fixed(self):
        cell = GIVENS.index(".", 40)
        image = draw_grid(GIVENS).convert("RGB")
        x, y = 40 * (1 + cell % 9), 40 * (1 + cell // 9)
        ImageDraw.Draw(image).ellipse([x - 30, y - 35, x + 45, y + 40], "chocolate")
        image.save(self.directory / "a.png")
        [record] = self.get_records("check", "a.png", status=3)
        self.assertIn(format_cell_name(cell), record["doubtful"])
        values = {name: GIVENS[parse_cell_name(name)] for name in record["doubtful"]}
        fixes = [f"{name}={value}" + ":clue" * (value != ".") for name, value in values.items()]
        [record] = self.get_records("check", "a.png", "--fix", ",".join(fixes))
        self.assertEqual(record["givens"], GIVENS)
