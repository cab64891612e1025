"""Recognition of variants in images, without --rules.

To view the failing scene killer-0: python3 -m models.scenes variants DIR --case killer
"""

import sys
from random import Random

from boards import format_cell_name
from harness import ROOT, CliTestCase
from PIL import Image, ImageChops, ImageDraw
from variant_records import format_json_lines, load_records

sys.path.insert(0, str(ROOT))
from models import scenes  # noqa: E402
from models.scenes.sheet import SANS, load_font  # noqa: E402


class GeneratedScenes(CliTestCase):
    def read_scenes(self, cases):
        scenes_by_case = {case: scenes.draw_scene("variants", case) for case in cases}
        paths = {
            case: str(scene.save(self.directory, case)) for case, scene in scenes_by_case.items()
        }
        records = self.get_records_and_derive_status("solve", "--any-size", *paths.values())
        for case, scene in scenes_by_case.items():
            scene_records = [record for record in records if record["source"] == paths[case]]
            yield case, scene.build_label(case)["grids"], scene_records

    def test_each_variant_is_detected_and_solved(self):
        """Some styles are barely legible, so one image may be uncertain."""
        known_cases = [case for case in scenes.variants.CASES if case != "unknown"]
        uncertain_cases = []
        for case, labels, records in self.read_scenes(known_cases):
            with self.subTest(case):
                self.assertEqual(
                    [record.get("rules") for record in records],
                    [label["rules"] for label in labels],
                )
                solutions = [record["solution"] for record in records]
                if solutions != [label["solution"] for label in labels]:
                    self.assertFalse(any(record["sure"] for record in records))
                    uncertain_cases.append(case)
        self.assertLessEqual(len(uncertain_cases), 1, uncertain_cases)

    def test_markings_of_an_unknown_rule_make_the_grid_uncertain(self):
        [(_, _, [record])] = self.read_scenes(["unknown"])
        self.assertFalse(record["sure"])
        self.assertIn("rule", record["advice"])


class PlainDrawings(CliTestCase):
    def draw_grid(
        self, record, cell_size, has_inner_lines=True, symbols="123456789", digit_height=0.55
    ):
        """Draws uniform thin lines in a bold frame. `digit_height` is a fraction of a cell."""
        size = record["size"]
        image = Image.new("L", ((size + 2) * cell_size,) * 2, "white")
        draw, font = ImageDraw.Draw(image), load_font(SANS, round(1.4 * digit_height * cell_size))
        for i, given in enumerate(record["givens"]):
            x, y = (i % size + 1) * cell_size, (i // size + 1) * cell_size
            if has_inner_lines:
                draw.rectangle((x, y, x + cell_size, y + cell_size), outline="black")
            if given != ".":
                draw.text(
                    (x + cell_size / 2, y + cell_size / 2),
                    symbols[int(given, 17) - 1],
                    font=font,
                    anchor="mm",
                )
        draw.rectangle(
            (cell_size, cell_size, (size + 1) * cell_size, (size + 1) * cell_size),
            outline="black",
            width=3,
        )
        image.save(self.directory / "drawn.png")
        return self.directory / "drawn.png"

    def assert_solved(self, puzzle, path):
        [record] = self.get_records("solve", "--any-size", path)
        self.assertEqual((record["givens"], record["sure"]), (puzzle["givens"], True))

    def test_a_grid_with_only_a_frame_is_read(self):
        [puzzle] = load_records("classic")
        self.assert_solved(puzzle, self.draw_grid(puzzle, 50, has_inner_lines=False))

    def test_a_samurai_with_only_box_lines_is_read(self):
        parts, cell_size = load_records("samurai"), 32
        image = Image.new("L", (23 * cell_size,) * 2, "white")
        draw, font = ImageDraw.Draw(image), load_font(SANS, 24)
        for part, (left, top) in zip(parts, [(1, 1), (13, 1), (7, 7), (1, 13), (13, 13)]):
            for i, given in enumerate(part["givens"]):
                x, y = (left + i % 9) * cell_size, (top + i // 9) * cell_size
                if i % 3 == i // 9 % 3 == 0:
                    draw.rectangle((x, y, x + 3 * cell_size, y + 3 * cell_size), outline="black")
                draw.text(
                    (x + cell_size / 2, y + cell_size / 2), given.strip("."), font=font, anchor="mm"
                )
        image.save(self.directory / "drawn.png")
        self.assertEqual(
            [
                record["solution"]
                for record in self.get_records("solve", self.directory / "drawn.png")
            ],
            [part["solution"] for part in parts],
        )

    def test_digits_as_small_as_candidates_are_read(self):
        [puzzle] = load_records("classic")
        self.assert_solved(puzzle, self.draw_grid(puzzle, 75, digit_height=0.19))

    def test_the_letters_o_and_i_are_read_as_symbols(self):
        [puzzle] = load_records("16x16")
        self.assert_solved(puzzle, self.draw_grid(puzzle, 36, symbols="ABCDEFGHIJKLMNOP"))

    def test_part_of_a_classic_grid_is_not_a_smaller_puzzle(self):
        [puzzle] = load_records("classic")
        path = self.draw_grid(puzzle, 50)
        with Image.open(path) as image:
            image.crop((0, 0, 9 * 50 + 10, 9 * 50 + 10)).save(path)
        [record] = self.get_records("solve", path, status=3)
        self.assertEqual(record["status"], "no-grid")

    def test_a_digit_above_the_size_of_a_grid_is_not_a_given(self):
        [puzzle] = load_records("8x8")
        puzzle_with_nine = {**puzzle, "givens": puzzle["givens"].replace(".", "9", 1)}
        [record] = self.get_records("solve", self.draw_grid(puzzle_with_nine, 50), status=3)
        self.assertEqual((record["givens"], record["invalid"]), (puzzle["givens"], ["r1c1"]))

    def test_a_jigsaw_without_visible_regions_is_uncertain(self):
        """Its givens repeat in several boxes. One repeat would be a misprint in a classic grid."""
        puzzle = load_records("jigsaw")[0]
        givens = "".join("." if i % 2 else digit for i, digit in enumerate(puzzle["solution"]))
        path = self.draw_grid({**puzzle, "givens": givens}, 50)
        [record] = self.get_records("solve", path, status=3)
        self.assertFalse(record["sure"])
        self.assertIn("jigsaw", record["advice"])
        [record] = self.get_records("solve", path, "--rules", "classic", status=1)
        self.assertTrue(record["sure"])


class CleanGrids(CliTestCase):
    def draw_clean_grid(self, records, status=0):
        path = self.directory / "printed.png"
        self.run_ninesight(
            "validate",
            self.write_file("puzzle.json", format_json_lines(records)),
            "--clean",
            "-o",
            path,
            status=status,
        )
        return path

    def test_a_killer_without_givens_is_oriented_by_its_sums(self):
        [puzzle] = load_records("killer")
        path = self.draw_clean_grid([puzzle])
        Image.open(path).rotate(90, expand=True).save(path)
        [record] = self.get_records("solve", path)
        self.assertEqual((record["solution"], record["sure"]), (puzzle["solution"], True))

    def test_read_warns_that_a_bare_board_omits_the_cages(self):
        self.assertIn(
            "--json",
            self.run_ninesight("read", self.draw_clean_grid(load_records("killer"))).stderr,
        )

    def test_sums_are_read_at_the_full_resolution_of_a_small_image(self):
        [puzzle] = load_records("killer")
        path = self.draw_clean_grid([puzzle])
        (left, _), (right, _), _, _ = self.get_records("solve", path)[0]["corners"]
        with Image.open(path) as image:
            size = [round(length * 9 * 45 / (right - left)) for length in image.size]
            image.resize(size, Image.Resampling.LANCZOS).save(path)
        [record] = self.get_records("solve", path)
        self.assertCountEqual(record["cages"], puzzle["cages"])

    def test_a_misprinted_sum_stays_as_printed_until_it_is_corrected(self):
        [puzzle] = load_records("killer")
        cage = next(cage for cage in puzzle["cages"] if 10 <= cage["sum"] <= 14)
        cage["sum"] += 1
        path = self.draw_clean_grid([puzzle])
        [record] = self.get_records("solve", path, status=1)
        self.assertEqual((record["status"], record["sure"]), ("no-solution", True))
        self.assertIn(cage, record["cages"])
        [record] = self.get_records(
            "solve", path, "--fix", f"{cage['cells'][0]}={cage['sum'] - 1}:sum"
        )
        self.assertEqual(record["solution"], puzzle["solution"])

    def test_entries_in_a_completed_part_of_a_samurai_are_checked(self):
        parts = load_records("samurai")
        givens, solution = parts[0]["givens"], parts[0]["solution"]
        wrong_cell = givens.index(".")
        entries = ["." if given != "." else digit for given, digit in zip(givens, solution)]
        entries[wrong_cell] = str(int(solution[wrong_cell]) % 9 + 1)
        parts[0]["entries"] = "".join(entries)
        parts[2]["entries"] = "".join(
            entries[(6 + i // 9) * 9 + 6 + i % 9] if i // 9 < 3 and i % 9 < 3 else "."
            for i in range(81)
        )
        path = self.draw_clean_grid(parts, status=1)
        first_record, *_ = self.get_records("check", path, status=1)
        self.assertEqual(
            (first_record["givens"], first_record["entries"]), (givens, parts[0]["entries"])
        )
        self.assertEqual(first_record["mistakes"], [format_cell_name(wrong_cell)])

    def test_candidates_in_cage_corners_are_not_read_as_sums(self):
        [puzzle] = load_records("killer")
        path = self.draw_clean_grid([puzzle])
        (left, top), (right, _), _, _ = self.get_records("solve", path)[0]["corners"]
        cell_size = (right - left) / 9
        with Image.open(path) as image:
            draw, font = ImageDraw.Draw(image), load_font(SANS, round(cell_size / 4))
            for cage in puzzle["cages"]:
                positions = [(int(name[1]), int(name[3])) for name in cage["cells"]]
                for row, column in positions[1:]:
                    if not {(row - 1, column), (row, column - 1)} & set(positions):
                        origin = left + (column - 0.84) * cell_size, top + (row - 0.84) * cell_size
                        draw.text(origin, "13", "black", font, "lt")
            image.save(path)
        [record] = self.get_records("solve", path)
        self.assertCountEqual(record["cages"], puzzle["cages"])

    def test_an_occluded_sum_is_inferred_or_uncertain(self):
        [puzzle] = load_records("killer")
        path = self.draw_clean_grid([puzzle])
        (left, top), (right, _), _, _ = self.get_records("solve", path)[0]["corners"]
        cell_size = (right - left) / 9
        with Image.open(path) as image:
            occlusion_box = (
                left + 0.08 * cell_size,
                top + 0.08 * cell_size,
                left + 0.5 * cell_size,
                top + 0.36 * cell_size,
            )
            ImageDraw.Draw(image).ellipse(occlusion_box, "black")
            image.save(path)
        [record] = self.get_records_and_derive_status("solve", path)
        if record["status"] == "solved":
            self.assertEqual(record["solution"], puzzle["solution"])  # the other sums imply it
        else:
            self.assertIn("r1c1", record["doubtful_sums"])

    def test_faint_hyper_shading_is_accepted_only_if_the_puzzle_requires_it(self):
        for variant, rules in ("hyper", ["hyper"]), ("classic", []):
            [puzzle] = load_records(variant)
            path, rng = self.draw_clean_grid([{**puzzle, "rules": []}]), Random(1)
            [unshaded] = self.get_records("solve", path, status=3 if rules else 0)
            (left, top), (right, _), _, _ = unshaded["corners"]
            image, cell_size = Image.open(path).convert("L"), (right - left) / 9
            background = Image.new("L", image.size, 240)
            for row, column in (divmod(i, 9) for i in range(81)):
                x, y = left + column * cell_size, top + row * cell_size
                level = rng.randint(230, 250) - 13 * bool(row % 4 and column % 4)
                ImageDraw.Draw(background).rectangle((x, y, x + cell_size, y + cell_size), level)
            ImageChops.multiply(image, background).save(path)
            [record] = self.get_records("solve", path)
            self.assertEqual((record["rules"], record["solution"]), (rules, puzzle["solution"]))

    def test_an_incomplete_samurai_is_uncertain(self):
        [puzzle] = load_records("classic")
        page = None
        for index, givens in enumerate((puzzle["solution"][:-9] + "." * 9, puzzle["givens"][:54])):
            path = self.draw_clean_grid([{"givens": givens.ljust(81, ".")}])
            (left, _), (right, _), _, _ = self.get_records("read", path)[0]["corners"]
            offset = round((right - left) * 12 / 9)
            with Image.open(path) as image:
                page = page or Image.new("L", [side + offset for side in image.size], "white")
                page.paste(image, (index * offset, index * offset))
        page.save(path)
        records = self.get_records("solve", path, status=3)
        self.assertEqual(
            [(record["status"], record["sure"]) for record in records],
            [("solved", True), ("many-solutions", False)],
        )

    def test_undrawn_diagonals_give_advice_only(self):
        [puzzle] = load_records("diagonal")
        path = self.draw_clean_grid([{**puzzle, "rules": []}])
        [record] = self.get_records("solve", path, status=3)
        self.assertEqual((record["rules"], record["status"]), ([], "many-solutions"))
        self.assertIn("--rules diagonal", record["advice"])
        [record] = self.get_records("solve", path, "--rules", "diagonal")
        self.assertEqual((record["solution"], record["sure"]), (puzzle["solution"], True))
