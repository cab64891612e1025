"""The images that -o writes, and the options that apply to photos."""

import numpy as np
from boards import parse_cell_name
from harness import CliTestCase, load_sample
from PIL import Image, ImageOps

NEWSPAPER, NEWSPAPER_LABEL = load_sample("newspaper.jpg")
PENCIL, PENCIL_LABEL = load_sample("pencil.jpg")
SCREENSHOT, SCREENSHOT_LABEL = load_sample("screenshot.png")
ORIENTATION_TAG, GPS_TAG, MAKE_TAG = 0x112, 0x8825, 0x10F


def load_pixels(path):
    with Image.open(path) as image:
        return np.asarray(ImageOps.exif_transpose(image).convert("RGB"), dtype=np.int16)


def find_filled_cells(board):
    return {cell for cell, digit in enumerate(board) if digit != "."}


def find_empty_cells(*boards):
    """Returns the cells that are empty in all of `boards`."""
    return {cell for cell, digits in enumerate(zip(*boards)) if set(digits) == {"."}}


class Drawing(CliTestCase):
    def draw_and_compare(self, command, photo, *arguments, status=0):
        """Returns the record, and for each cell the output pixels minus the input pixels."""
        [record] = self.get_records(command, photo, "-o", "out.png", *arguments, status=status)
        before, after = load_pixels(self.directory / photo), load_pixels(self.directory / "out.png")
        self.assertEqual(after.shape, before.shape)
        centers = np.array([cell["centre"] for cell in record["cells"]]).round().astype(int)
        radius = int(np.linalg.norm(centers[40] - centers[41]) * 0.38)
        difference = after - before
        return record, [
            difference[y - radius : y + radius, x - radius : x + radius] for x, y in centers
        ]

    def find_changed_cells(self, differences, center_only=False):
        if center_only:
            differences = [
                patch[len(patch) // 3 : -len(patch) // 4, len(patch) // 4 : -len(patch) // 3]
                for patch in differences
            ]
        return {
            cell for cell, difference in enumerate(differences) if np.abs(difference).max() > 60
        }

    def test_solve_draws_only_in_empty_cells(self):
        _, differences = self.draw_and_compare("solve", NEWSPAPER)
        self.assertEqual(
            self.find_changed_cells(differences), find_empty_cells(NEWSPAPER_LABEL["givens"])
        )

    def test_the_drawn_digits_read_back_as_the_solution(self):
        with Image.open(NEWSPAPER) as photo:
            ImageOps.mirror(photo).rotate(90).save(self.directory / "rotated.png", compress_level=1)
            photo.convert("L").resize((2700, 2700)).save(self.directory / "large-gray.jpg")
        for photo, *arguments in [["rotated.png"], ["large-gray.jpg"], [NEWSPAPER, "--clean"]]:
            with self.subTest(photo):
                [record] = self.get_records("solve", photo, "-o", "out.jpg", *arguments)
                board = self.run_ninesight("read", "out.jpg").stdout
                self.assertEqual(board.strip(), record["solution"])

    def test_digits_are_light_on_a_dark_background(self):
        _, differences = self.draw_and_compare("solve", SCREENSHOT)
        empty_cells = find_empty_cells(SCREENSHOT_LABEL["givens"], SCREENSHOT_LABEL["entries"])
        self.assertEqual(self.find_changed_cells(differences), empty_cells)
        self.assertTrue(all(differences[cell].max() > 120 for cell in empty_cells))

    def test_solve_draws_over_wrong_entries_only(self):
        record, differences = self.draw_and_compare("solve", PENCIL)
        self.assertEqual(
            self.find_changed_cells(differences) & find_filled_cells(PENCIL_LABEL["entries"]),
            set(map(parse_cell_name, record["mistakes"])),
        )

    def test_check_draws_a_mark_beside_each_entry_and_no_digits(self):
        _, differences = self.draw_and_compare("check", PENCIL, status=1)
        self.assertEqual(
            self.find_changed_cells(differences), find_filled_cells(PENCIL_LABEL["entries"])
        )
        self.assertEqual(self.find_changed_cells(differences, center_only=True), set())

    def test_reveal_adds_the_digits_and_the_correction(self):
        record, hidden = self.draw_and_compare("check", PENCIL, status=1)
        _, shown = self.draw_and_compare("check", PENCIL, "--reveal", status=1)
        empty_cells = find_empty_cells(PENCIL_LABEL["givens"], PENCIL_LABEL["entries"])
        self.assertEqual(
            self.find_changed_cells(map(np.subtract, shown, hidden)),
            empty_cells | set(map(parse_cell_name, record["mistakes"])),
        )

    def test_a_conflict_is_marked_and_nothing_is_filled_in(self):
        given_cell = min(find_filled_cells(NEWSPAPER_LABEL["givens"][:9]))
        column = min(find_empty_cells(NEWSPAPER_LABEL["givens"][:9])) + 1
        record, differences = self.draw_and_compare(
            "solve",
            NEWSPAPER,
            "--fix",
            f"r1c{column}={NEWSPAPER_LABEL['givens'][given_cell]}",
            status=1,
        )
        self.assertEqual(
            self.find_changed_cells(differences),
            {
                parse_cell_name(name)
                for conflict in record["conflicts"]
                for name in conflict["cells"]
            },
        )

    def test_the_output_is_upright_and_has_no_exif_tags(self):
        exif = Image.Exif()
        exif.update({ORIENTATION_TAG: 6, MAKE_TAG: "camera", GPS_TAG: {1: "N"}})
        with Image.open(NEWSPAPER) as photo:
            photo.rotate(90).save(self.directory / "tagged.jpg", exif=exif, quality=95)
        _, differences = self.draw_and_compare("solve", "tagged.jpg")
        self.assertEqual(
            self.find_changed_cells(differences), find_empty_cells(NEWSPAPER_LABEL["givens"])
        )
        for name, image_format in [("out.JPEG", "JPEG"), ("out.png", "PNG")]:
            self.run_ninesight("solve", "tagged.jpg", "-o", name)
            with Image.open(self.directory / name) as output_image:
                self.assertEqual(
                    (output_image.format, dict(output_image.getexif())), (image_format, {})
                )

    def test_all_the_puzzles_of_a_text_are_drawn(self):
        self.write_file("two.txt", f"{NEWSPAPER_LABEL['givens']}\n{PENCIL_LABEL['givens']}\n")
        solutions = self.run_ninesight("solve", "--line", "two.txt", "-o", "out.png").stdout
        self.assertEqual(self.run_ninesight("read", "out.png").stdout, solutions)
        self.write_file("many.txt", f"{NEWSPAPER_LABEL['givens']}\n" * 60)
        self.assertIn("48", self.run_ninesight("solve", "many.txt", "-o", "x.png", status=4).stderr)
        self.run_ninesight("solve", "many.txt", "--grid", 55, "-o", "x.png")

    def test_each_page_is_written_to_a_separate_image(self):
        with Image.open(NEWSPAPER) as first, Image.open(PENCIL) as second:
            first.save(self.directory / "two.tiff", save_all=True, append_images=[second])
        self.run_ninesight("solve", "two.tiff", "-o", "out.jpg")
        self.assertEqual(
            {path.name for path in self.directory.glob("*.jpg")}, {"out.jpg", "out-p2.jpg"}
        )
        [record] = self.get_records("solve", "two.tiff", "--page", 2)
        self.assertEqual((record["page"], record["givens"]), (2, PENCIL_LABEL["givens"]))

    def test_a_document_is_drawn_as_a_pdf_in_the_style_of_the_command(self):
        with Image.open(NEWSPAPER) as first, Image.open(PENCIL) as second:
            for name in ("two.pdf", "two.tiff"):
                # Pillow keeps the settings of the last format in each appended image.
                path, pages = self.directory / name, [second.copy()]
                first.save(path, save_all=True, append_images=pages, resolution=150)
        for name, command, field, status in [
            ("two.pdf", "solve", "solution", 0),
            ("two.tiff", "solve", "solution", 0),
            ("two.pdf", "check", "givens", 1),
        ]:
            record, _ = self.get_records(command, name, "-o", "out.pdf", status=status)
            first_page, _ = self.get_records_and_derive_status("read", "out.pdf")
            digits = [cell["digit"] for cell in first_page["cells"]]
            self.assertEqual(digits, [int(digit) for digit in record[field].replace(".", "0")])
        self.run_ninesight("solve", NEWSPAPER, "-o", "photo.pdf", status=2)


class PhotoOptions(CliTestCase):
    def test_a_fix_keeps_the_cell_class_unless_it_names_one(self):
        [before] = self.get_records("check", PENCIL, status=1)
        [name] = before["mistakes"]
        digit = before["solution"][parse_cell_name(name)]
        [after] = self.get_records("check", PENCIL, "--fix", f"{name}={digit}")
        self.assertEqual((after["verdict"], after["givens"]), ("unfinished", before["givens"]))
        [after] = self.get_records("check", PENCIL, "--fix", f"{name}={digit}:clue")
        self.assertEqual(after["givens"][parse_cell_name(name)], digit)

    def test_a_minor_grid_affects_neither_the_exit_status_nor_the_target_of_a_fix(self):
        self.run_ninesight("validate", NEWSPAPER_LABEL["givens"][:54] + "." * 27, "-o", "small.png")
        page = Image.new("RGB", (1500, 1100), "white")
        with Image.open(self.directory / "small.png") as small, Image.open(NEWSPAPER) as large:
            page.paste(small.resize((340, 340), Image.LANCZOS), (20, 150))
            page.paste(large.resize((1100, 1100), Image.LANCZOS), (400, 0))
        page.save(self.directory / "page.png", compress_level=1)
        given_cell = min(find_filled_cells(NEWSPAPER_LABEL["givens"][:9]))
        small, large = self.get_records("solve", "page.png")
        self.assertEqual(
            (small["minor"], small["status"], large["minor"]), (True, "many-solutions", False)
        )
        fixed = self.get_records("read", "page.png", "--fix", f"r1c{given_cell + 1}=.")
        self.assertEqual(
            (fixed[0]["givens"], fixed[1]["givens"][given_cell]), (small["givens"], ".")
        )

    def test_an_image_without_a_grid_gives_advice_and_no_output_file(self):
        Image.new("L", (400, 300), 200).save(self.directory / "blank.png")
        process = self.run_ninesight("solve", "blank.png", "-o", "out.png", status=3)
        self.assertRegex(process.stderr, "blank.png: no grid found: .+")
        self.assertFalse((self.directory / "out.png").exists())
        [record] = self.get_records("solve", "blank.png", status=3)
        self.assertEqual((record["status"], "givens" in record), ("no-grid", False))

    def test_debug_writes_stage_images_for_every_input(self):
        process = self.run_ninesight("read", NEWSPAPER, NEWSPAPER, "--debug", "a/b", "--timings")
        first, second = (sorted(self.directory.glob(f"a/b/00{number}-*.png")) for number in (1, 2))
        self.assertGreater(len(first), 2)
        self.assertEqual(len(first), len(second))
        self.assertRegex(process.stderr, r"\nload +\d+\.\d(.|\n)*\ntotal +\d+\.\d")
        self.assertEqual(process.stdout.split(), [NEWSPAPER_LABEL["givens"]] * 2)
