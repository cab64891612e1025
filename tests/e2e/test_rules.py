"""Variants and other sizes: text formats, records, fixes and options."""

import json
import sys
from string import ascii_lowercase

from boards import format_cell_name, parse_cell_name
from harness import ROOT, CliTestCase, load_sample
from PIL import Image, ImageDraw, ImageFont, ImageOps
from server_harness import ServerTestCase
from variant_records import build_rule_fields, format_digits, format_json_lines

sys.path.insert(0, str(ROOT))
from models.scenes.variants.puzzle import map_cells_to_groups  # noqa: E402
from models.scenes.variants.sampling import load_base_puzzles  # noqa: E402

VARIANTS = [
    "4",
    "6",
    "8",
    "12",
    "16",
    "9 diagonal",
    "9 hyper",
    "6 jigsaw",
    "9 jigsaw",
    "9 jigsaw diagonal",
    "6 killer",
    "9 killer",
    "9 killer diagonal",
    "9 samurai",
]
CLASSIC_PUZZLE = load_sample("newspaper.jpg")[1]["givens"]


def load_puzzle(variant):
    """Returns a base puzzle for `variant`, which is a size followed by rule names."""
    size, *rules = variant.split()
    return load_base_puzzles("-".join(rules + [f"{size}x{size}"] * (size != "9")))[0]


def build_minimal_records(puzzle):
    """Returns a record for each grid, with only the fields that `puzzle` requires."""
    fields = build_rule_fields(puzzle)
    return [{**fields, "givens": format_digits(puzzle.givens, cells)} for cells in puzzle.grids]


def format_game_id(puzzle):
    """Returns the game ID of `puzzle` in the format of Simon Tatham's Solo."""
    size = puzzle.size

    def encode_numbers(values):
        return "".join(f"{value}_" if value else "a" for value in values).rstrip("_")

    def encode_boundaries(groups):
        group_by_cell = map_cells_to_groups(groups)
        pairs = [(row * size + column, 1) for row in range(size) for column in range(size - 1)]
        pairs += [(row * size + column, size) for column in range(size) for row in range(size - 1)]
        edges = "".join(
            " |"[group_by_cell[cell] != group_by_cell[cell + step]] for cell, step in pairs
        )
        return "".join(("_" + ascii_lowercase)[len(run)] for run in edges.split("|"))

    box_height = len({cell // size for cell in puzzle.get_boxes()[0]})
    shape = f"{size}j" if "jigsaw" in puzzle.rules else f"{box_height}x{size // box_height}"
    parts = [encode_numbers(puzzle.givens)] + [encode_boundaries(puzzle.regions)] * (
        "jigsaw" in puzzle.rules
    )
    if puzzle.cages:
        sums = {min(cage): puzzle.compute_sum(cage) for cage in puzzle.cages}
        parts += [
            encode_boundaries(puzzle.cages),
            encode_numbers(map(sums.get, range(size * size))),
        ]
    flags = "x" * ("diagonal" in puzzle.rules) + "k" * bool(puzzle.cages)
    return f"{shape}{flags}:{','.join(parts)}"


def format_solutions(*puzzles):
    return [format_digits(puzzle.solution, grid) for puzzle in puzzles for grid in puzzle.grids]


class VariantTestCase(CliTestCase):
    def solve_text(self, text, *options, status=0):
        return self.get_records("solve", "--any-size", *options, "-", stdin=text, status=status)

    def assert_solves(self, text, puzzles, *options):
        records = self.solve_text(text, *options)
        self.assertEqual([record["solution"] for record in records], format_solutions(*puzzles))
        return records


class TextFormats(VariantTestCase):
    def test_records_round_trip_in_any_json_layout(self):
        puzzles = [load_puzzle(variant) for variant in VARIANTS]
        input_records = [record for puzzle in puzzles for record in build_minimal_records(puzzle)]
        records = self.assert_solves(format_json_lines(input_records), puzzles)
        for input_record, output_record in zip(input_records, records):
            self.assertEqual(output_record["rules"], sorted(input_record["rules"]))
            self.assertEqual(output_record.get("cages"), input_record.get("cages"))
        self.assertEqual([record["part"] for record in records[-5:]], [1, 2, 3, 4, 5])
        for text in (
            format_json_lines(records),
            format_json_lines(records, indent=2),
            format_json_lines([records], indent=1),
        ):
            self.assertEqual(
                [{**record, "line": 0} for record in self.solve_text(text)],
                [{**record, "line": 0} for record in records],
            )

    def test_a_record_keeps_its_entries_notes_and_symbols(self):
        record = {
            "size": 4,
            "givens": "1" + "." * 15,
            "entries": ".2" + "." * 14,
            "notes": {"r1c3": [3, 4]},
            "symbols": ["a", "é", "🍎", "d"],
        }
        [actual] = self.solve_text(format_json_lines([record]), status=1)
        self.assertEqual({key: actual[key] for key in record}, record)

    def test_game_ids_are_parsed(self):
        puzzles = [
            load_puzzle(variant) for variant in VARIANTS if variant not in ("9 hyper", "9 samurai")
        ]
        self.assert_solves("\n".join(map(format_game_id, puzzles)), puzzles)
        self.assertIn(
            "6 x 6 killer Sudoku\n+",
            self.run_ninesight("solve", format_game_id(load_puzzle("6 killer"))).stdout,
        )
        self.assertEqual(
            self.solve_text("9x9:" + CLASSIC_PUZZLE.replace(".", "0"))[0]["givens"], CLASSIC_PUZZLE
        )

    def test_bare_boards_of_any_size_are_parsed_from_lines_and_rows(self):
        puzzles = [load_puzzle(variant) for variant in VARIANTS[:5]]
        lines = "\n".join(format_digits(puzzle.givens) for puzzle in puzzles)
        self.assert_solves(lines.replace(".", "0"), puzzles, "--rules", "classic")
        for text_format in "line", "grid", "sdk":
            text = self.run_ninesight(
                "read", "--any-size", "--format", text_format, "-", stdin=lines
            ).stdout
            self.assert_solves(text, puzzles, "--rules", "classic")
        large = puzzles[-1]
        numbers = "".join(
            f"{digit}{' ' if (cell + 1) % 16 else chr(10)}"
            for cell, digit in enumerate(large.givens)
        )
        self.assert_solves(numbers, [large])

    def test_symbols_are_numbered_in_natural_order_and_accepted_in_fixes(self):
        large = load_puzzle("16")
        cell = large.givens.index(0)
        for alphabet in "0123456789ABCDEF", "ABCDEFGHIJKLMNOP":
            line = "".join(("." + alphabet)[digit] for digit in large.givens)
            [record] = self.assert_solves(line, [large])
            self.assertEqual(record["symbols"], list(alphabet))
            for symbol, digit in (alphabet[0], "1"), (alphabet[-1].lower(), "G"), ("#3", "3"):
                is_correct = digit == format_digits(large.solution)[cell]
                fix = f"{format_cell_name(cell, 16)}={symbol}"
                [fixed] = self.solve_text(line, "--fix", fix, status=0 if is_correct else 1)
                self.assertEqual(fixed["givens"][cell], digit)

    def test_both_box_orientations_are_detected(self):
        puzzle = load_puzzle("6")
        transposed_cells = [6 * (cell % 6) + cell // 6 for cell in range(36)]
        wide, tall = self.solve_text(
            f"{format_digits(puzzle.givens)}\n{format_digits(puzzle.givens, transposed_cells)}"
        )
        self.assertEqual((wide["box"]["width"], tall["box"]["width"]), (3, 2))
        self.assertEqual(tall["solution"], format_digits(puzzle.solution, transposed_cells))

    def test_the_rules_option_applies_to_bare_boards(self):
        for variant in "9 diagonal", "9 hyper", "9 samurai", "9 jigsaw":
            puzzle = load_puzzle(variant)
            text = "\n".join(
                f"{record['givens']} {record.get('regions', '')}"
                for record in build_minimal_records(puzzle)
            )
            self.assert_solves(text, [puzzle], "--rules", variant[2:])
        [record] = self.solve_text(
            format_game_id(load_puzzle("9 diagonal")), "--rules", "classic", status=1
        )
        self.assertEqual((record["rules"], record["status"]), ([], "many-solutions"))
        self.run_ninesight("solve", "--rules", "classic,killer", CLASSIC_PUZZLE, status=2)

    def test_a_malformed_puzzle_is_reported_and_the_next_is_read(self):
        [killer] = build_minimal_records(load_puzzle("9 killer"))
        outside_cages = [{"sum": 3, "cells": ["r1c1", "r1c10"]}]
        for text, cause in [
            (format_game_id(load_puzzle("9 killer"))[:-5], "sums of this game id"),
            ("5x5:zzzz", "limit of 16 x 16"),
            (json.dumps({**killer, "cages": outside_cages}), "cages must be"),
            (json.dumps({**killer, "rules": ["arrow"]}), '"arrow" needs its "constraints"'),
            (json.dumps({**killer, "size": 6}), "givens need"),
            (json.dumps({**killer, "symbols": ["\x1b"] * 9}), "symbols must be"),
            (
                format_json_lines(build_minimal_records(load_puzzle("9 samurai"))[:3]),
                "all its five",
            ),
        ]:
            error_record, next_record = self.solve_text(f"{text}\n{CLASSIC_PUZZLE}\n", status=4)
            self.assertRegex(error_record["message"], f"^line 1: .*{cause}")
            self.assertEqual(next_record["givens"], CLASSIC_PUZZLE)


class Fixes(VariantTestCase):
    def test_a_removed_boundary_is_a_flaw_until_it_is_restored(self):
        for variant, edge_type, field, flaw in (
            ("9 jigsaw", "border", "borders", "regions"),
            ("9 killer", "wall", "walls", "cage-sums"),
        ):
            puzzle = load_puzzle(variant)
            [original] = self.solve_text(format_game_id(puzzle))
            cell = original[field].index("3")
            edge = f"{format_cell_name(cell + 9)}-{format_cell_name(cell)}"
            [broken] = self.solve_text(
                format_game_id(puzzle), "--fix", f"{edge}=no-{edge_type}", status=1
            )
            self.assertEqual(
                (broken["status"], broken["flaw"], broken[field][cell]), ("no-solution", flaw, "1")
            )
            self.assertIn(f"={edge_type}", broken["advice"])
            self.run_ninesight("validate", "-", stdin=format_json_lines([broken]), status=1)
            self.assertEqual(
                self.solve_text(format_json_lines([broken]), "--fix", f"{edge}={edge_type}"),
                [original],
            )
            self.assertIn(
                "needs a",
                self.run_ninesight(
                    "solve", CLASSIC_PUZZLE, "--fix", f"{edge}={edge_type}", status=2
                ).stderr,
            )

    def test_a_sum_is_fixed_by_any_cell_of_its_cage(self):
        puzzle = load_puzzle("9 killer")
        [record] = build_minimal_records(puzzle)
        cage = next(cage for cage in record["cages"] if len(cage["cells"]) > 1)
        correct_sum, cage["sum"] = cage["sum"], cage["sum"] + 1
        self.assertEqual(
            self.solve_text(format_json_lines([record]), status=1)[0]["status"], "no-solution"
        )
        self.assert_solves(
            format_json_lines([record]), [puzzle], "--fix", f"{cage['cells'][-1]}={correct_sum}:sum"
        )
        solved_text = format_json_lines([{**record, "givens": format_digits(puzzle.solution)}])
        self.assertEqual(
            self.solve_text(solved_text, status=1)[0]["conflicts"],
            [{"unit": "a cage", "digit": 0, **cage}],
        )
        self.assertIn(
            f"a cage does not add up to {correct_sum + 1}",
            self.run_ninesight("validate", "-", stdin=solved_text, status=1).stdout,
        )

    def test_a_fix_in_one_grid_of_a_samurai_applies_to_the_others(self):
        puzzle = load_puzzle("9 samurai")
        text = format_json_lines(build_minimal_records(puzzle))
        wrong_digit = puzzle.solution[puzzle.grids[4][0]] % 9 + 1
        records = self.solve_text(text, "--fix", f"g5r1c1={wrong_digit}", status=1)
        self.assertEqual(
            (records[2]["givens"][60], records[0]["status"]), (str(wrong_digit), "no-solution")
        )
        self.run_ninesight("solve", "-", "--fix", "g6r1c1=1", stdin=text, status=2)


class Commands(VariantTestCase):
    def test_every_output_includes_other_sizes(self):
        puzzle = load_puzzle("6")
        text = f"{format_game_id(puzzle)}\n{CLASSIC_PUZZLE}\n"
        small, classic = self.get_records("solve", "-", stdin=text)
        self.assertEqual(([small["solution"]], classic["grid"]), (format_solutions(puzzle), 2))
        lines = self.run_ninesight("solve", "--line", "-", stdin=text).stdout.split()
        self.assertEqual(lines, [small["solution"], classic["solution"]])
        self.assertIn("6 x 6 Sudoku", self.run_ninesight("solve", "-", stdin=text).stdout)

    def test_a_bare_board_of_another_size_requires_any_size(self):
        puzzle = load_puzzle("6")
        text = format_digits(puzzle.givens)
        [record] = self.get_records("solve", "-", stdin=text, status=4)
        self.assertEqual(record["status"], "error")
        [record] = self.get_records("solve", "--any-size", "-", stdin=text)
        self.assertEqual([record["solution"]], format_solutions(puzzle))

    def test_only_classic_rules_are_rated(self):
        killer = format_game_id(load_puzzle("9 killer"))
        self.assertEqual(self.run_ninesight("rate", killer).stdout, "unrated\n")
        self.assertIsNone(self.get_records("rate", killer)[0]["rating"])

    def test_samurai_steps_use_the_overlapping_grids(self):
        puzzle = load_puzzle("9 samurai")
        records = self.get_records(
            "explain", "-", stdin=format_json_lines(build_minimal_records(puzzle))
        )
        steps = [(step, record) for record in records for step in record["steps"]]
        self.assertLessEqual({"overlap", "other grids"}, {step["technique"] for step, _ in steps})
        for step, record in steps:
            for move in "place", "eliminate":
                for candidate in step.get(move, ()):
                    correct_digit = int(record["solution"][parse_cell_name(candidate["cell"])])
                    self.assertEqual(candidate["digit"] == correct_digit, move == "place")


class Images(CliTestCase):
    def draw_clean_grid(self, text):
        self.run_ninesight("validate", "-", "-o", "clean.png", stdin=text)
        return self.directory / "clean.png"

    def test_undrawn_diagonals_require_a_title_or_the_rules_option(self):
        puzzle = load_puzzle("9 diagonal")
        path = self.draw_clean_grid(format_digits(puzzle.givens))
        [untitled_record] = self.get_records("solve", path, status=3)
        self.assertEqual((untitled_record["rules"], untitled_record["solution"]), ([], None))
        self.assertIn("--rules diagonal", untitled_record["advice"])
        with Image.open(path) as grid:
            page = ImageOps.expand(grid, 90, "white")
        font = ImageFont.truetype("DejaVuSans.ttf", 44)
        for title in "Sudoku X", "Diagonal Sudoku 7":
            titled_page = page.copy()
            ImageDraw.Draw(titled_page).text((130, 45), title, "black", font)
            titled_page.save(self.directory / f"{title}.png", compress_level=1)
        for arguments in ["Sudoku X.png"], ["Diagonal Sudoku 7.png"], [path, "--rules", "diagonal"]:
            [record] = self.get_records("solve", *arguments)
            self.assertEqual([record["solution"]], format_solutions(puzzle))

    def test_a_fix_in_a_shared_box_of_a_samurai_applies_to_both_grids(self):
        puzzle = load_puzzle("9 samurai")
        path = self.draw_clean_grid(format_json_lines(build_minimal_records(puzzle)))
        digit = puzzle.solution[puzzle.grids[4][0]]
        records = self.get_records("solve", path, "--fix", f"g5r1c1={digit}:entry")
        self.assertEqual([record["solution"] for record in records], format_solutions(puzzle))
        self.assertEqual((records[2]["entries"][60], records[4]["entries"][0]), (str(digit),) * 2)
        self.assertFalse(any(record["minor"] for record in records))

    def test_another_size_is_read_without_an_option(self):
        puzzle = load_puzzle("6")
        [record] = self.get_records("solve", self.draw_clean_grid(format_game_id(puzzle)))
        self.assertEqual([record["solution"]], format_solutions(puzzle))


class Routes(ServerTestCase):
    def test_other_sizes_are_solved_and_drawn(self):
        server, puzzle = self.start_server(), load_puzzle("6 killer")
        body = format_game_id(puzzle).encode()
        for route in "solve", "solve?any_size=true", "solve?any_size=false":
            self.assertEqual(
                [server.post(route, body).json[0]["solution"]], format_solutions(puzzle)
            )
        self.assertEqual(server.post("picture", body).getheader("Content-Type"), "image/png")
