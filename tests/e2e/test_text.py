"""Puzzles in text: every format gives the same boards, and errors affect one puzzle only."""

import itertools
import json
import textwrap

from text_formats import (
    FORMATTERS,
    PUZZLES,
    TextTestCase,
    create_box_formatter,
    create_row_formatter,
    split_rows,
)

UNICODE_SYMBOLS = ["🍎", "👩‍👩‍👧", "🇫🇷", "👍🏽", "❤️", "é", "🇫🇮", "👍", "漢"]
TITLES = [
    "",
    "Grid 01",
    "Puzzle 123456789",
    "2024-05-01",
    "25/12/2024",
    "Difficult",
    "17",
    "# 123456789",
    "Sudoku no. 4 of 12 (easy)",
    "Level: 3;;;;;;;;",
    "Top 100 for May 2024",
    "\t\t",
]


def join_side_by_side(texts, gutter):
    return "\n".join(map(gutter.join, zip(*(text.split("\n") for text in texts))))


class Formats(TextTestCase):
    maxDiff = None

    def test_every_format_is_parsed_below_every_title(self):
        cases = list(itertools.product(FORMATTERS, TITLES))
        files = [
            self.write_file(
                str(index),
                "".join(f"{title}\n{FORMATTERS[format_name](puzzle)}\n\n" for puzzle in PUZZLES),
            )
            for index, (format_name, title) in enumerate(cases)
        ]
        results = {file.name: [] for file in files}
        for record in self.get_records("read", *results):
            results[record["source"]].append(record.get("givens") or record.get("message"))
        failures = {
            name: actual for name, actual in zip(cases, results.values()) if actual != PUZZLES
        }
        self.assertEqual(failures, {})

    def test_grids_without_a_separator_are_parsed(self):
        for format_name in "sdk", "dashes", "commas", "framed", "json", "line":
            with self.subTest(format_name):
                self.assertEqual(
                    self.read_givens("\n".join(map(FORMATTERS[format_name], PUZZLES * 4))),
                    PUZZLES * 4,
                )

    def test_grids_side_by_side_are_parsed(self):
        gutters = {
            "sdk": " ",
            "dashes": "    ",
            "framed": "  ",
            "labels": "     ",
            "ss": " -> ",
            "commas": ",,",
            "tabs": "\t",
            "numbered rows": "\t",
            "box drawing": "   ",
            "markdown": "  ",
            "row names": "   ",
            "double spaced": "   ",
            "spaces in a frame": "   ",
        }
        for (format_name, gutter), count in itertools.product(gutters.items(), (2, 3, 4)):
            with self.subTest(format_name=format_name, count=count):
                puzzles = (PUZZLES * 2)[:count]
                block = join_side_by_side(map(FORMATTERS[format_name], puzzles), gutter)
                self.assertEqual(
                    self.read_givens(f"Before    After\n{block}\n\n{block}"), puzzles * 2
                )
        bands = [" ".join(textwrap.wrap(band, 9)) for band in textwrap.wrap("".join(PUZZLES), 27)]
        self.assertEqual(self.read_givens("\n".join(bands)), PUZZLES)
        corrupt_text = join_side_by_side(map(FORMATTERS["sdk"], PUZZLES), "  ").replace(
            "3..7", "3.7"
        )
        [message] = self.read_givens(corrupt_text, status=4)
        self.assertIn("line 2: grids side by side", message)

    def test_one_cell_per_line_is_parsed(self):
        column = "\n".join("".join(PUZZLES).replace(".", "0"))
        self.assertEqual(self.read_givens(f"Puzzle 1\n{column}"), PUZZLES)
        for text, count in (column[:159], 80), ("7\n" + column[:161], 82):
            [message] = self.read_givens(text, status=4)
            self.assertIn(f"line 1: {count} cells", message)

    def test_every_encoding_and_line_ending_is_parsed(self):
        text = "Rätsel 1\n" + "\n\n".join(map(create_box_formatter("------", blank="·"), PUZZLES))
        encodings = "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"
        for encoding, line_ending in itertools.product(encodings, ("\n", "\r\n", "\r")):
            with self.subTest(encoding=encoding, line_ending=line_ending):
                self.assertEqual(
                    self.read_givens(text.replace("\n", line_ending).encode(encoding)), PUZZLES
                )

    def test_spacer_rows_of_a_spreadsheet_are_skipped(self):
        grid, spacer = FORMATTERS["semicolons"](PUZZLES[0]) + "\n", ";" * 8 + "\n"
        text = "Week 12;;;;;;;;\n" + spacer + grid + spacer * 2 + grid + spacer
        self.assertEqual(self.read_givens(text), [PUZZLES[0]] * 2)

    def test_an_ambiguous_empty_row_is_an_error(self):
        text = FORMATTERS["commas"](PUZZLES[1]) + "\n" + "," * 8
        self.assertIn("cannot tell which empty rows", self.read_givens(text, status=4)[0])

    def test_trailing_tabs_may_be_missing(self):
        puzzle = PUZZLES[0][:27] + "2" + PUZZLES[0][28:]
        text = "\n".join(line.rstrip() for line in FORMATTERS["tabs"](puzzle).split("\n"))
        self.assertEqual(self.read_givens(text), [puzzle])

    def test_a_solution_beside_its_puzzle_is_skipped(self):
        answer = "123456789" * 9
        for text in (
            f"{PUZZLES[0]},{answer}",
            f"{answer};{PUZZLES[0]}",
            json.dumps({"puzzle": PUZZLES[0], "solution": answer}, indent=1),
        ):
            self.assertEqual(self.read_givens(text), PUZZLES[:1])
        self.assertEqual(self.read_givens(json.dumps([answer, answer])), [answer] * 2)
        self.assertEqual(self.read_givens(json.dumps(PUZZLES)), PUZZLES)

    def test_saved_games_and_records_keep_their_entries(self):
        state = "9" + PUZZLES[0][1:]
        text = f"[Puzzle]\n{FORMATTERS['sdk'](PUZZLES[0])}\n[State]\n{FORMATTERS['sdk'](state)}\n"
        for _ in range(2):
            [record] = self.get_records("read", "-", stdin=text)
            self.assertEqual((record["givens"], record["entries"]), (PUZZLES[0], "9" + "." * 80))
            text = json.dumps(record)

    def test_every_output_format_round_trips(self):
        for format_name in "line", "grid", "sdk", "json", "link":
            printed = self.run_ninesight("read", "--format", format_name, *PUZZLES).stdout
            self.assertEqual(self.read_givens(printed), PUZZLES, format_name)


class Symbols(TextTestCase):
    def test_symbols_are_numbered_by_first_appearance(self):
        order = list(dict.fromkeys(PUZZLES[0].replace(".", "")))
        renumbered = PUZZLES[0].translate(str.maketrans("".join(order), "123456789"))
        for symbols in UNICODE_SYMBOLS, list("ABCDEFGHI"):
            cells = [symbols[order.index(cell)] if cell in order else cell for cell in PUZZLES[0]]
            triples = [[row[start : start + 3] for start in (0, 3, 6)] for row in split_rows(cells)]
            for text in (
                "".join(cells),
                create_row_formatter("", ".")(cells),
                create_row_formatter(" ", "⬜")(cells),
                json.dumps(triples),
                json.dumps(triples, ensure_ascii=False, indent=1),
            ):
                with self.subTest(text):
                    [record] = self.get_records("read", "-", stdin=text)
                    self.assertEqual((record["givens"], record["symbols"]), (renumbered, symbols))
                    self.assertEqual(
                        self.run_ninesight("read", "-", stdin=text).stdout, "".join(cells) + "\n"
                    )


class Malformed(TextTestCase):
    def assert_only_second_puzzle_fails(self, format_name, corrupt, message):
        """Applies `corrupt` to the second of three puzzles, and expects the error `message`."""
        texts = [FORMATTERS[format_name](puzzle) for puzzle in PUZZLES]
        separator = "\n" if format_name == "line" else "\n\n"
        results = self.read_givens(
            separator.join([texts[0], corrupt(texts[1]), texts[2]]), status=4
        )
        self.assertEqual(results[:1] + results[2:], PUZZLES[::2])
        self.assertIn(message, results[1])

    def test_a_malformed_line_does_not_affect_its_neighbors(self):
        for length in 80, 72, 30, 9:
            self.assert_only_second_puzzle_fails(
                "line", lambda text: text[:length], f"line 2: {length} cells"
            )
        self.assert_only_second_puzzle_fails("line", lambda text: text + "1", "line 2: 82 cells")
        self.assert_only_second_puzzle_fails(
            "line", lambda text: "." * (1 << 21), "line 2: longer than"
        )
        self.assert_only_second_puzzle_fails(
            "line", lambda text: "Q" + text[1:], 'line 2: "Q" in r1c1 is a tenth symbol'
        )

    def test_a_malformed_grid_does_not_affect_its_neighbors(self):
        self.assert_only_second_puzzle_fails(
            "sdk", lambda text: text[10:], "line 11: the grid that starts"
        )
        self.assert_only_second_puzzle_fails("sdk", lambda text: text + text[-10:], "has 10 rows")
        self.assert_only_second_puzzle_fails(
            "sdk", lambda text: text[1:], "line 11: this row has 8 cells"
        )
        self.assert_only_second_puzzle_fails(
            "sdk", lambda text: text.replace("4", "4.", 1), "line 12: this row"
        )
        self.assert_only_second_puzzle_fails(
            "sdk", lambda text: text.replace("4", "Q", 1), 'line 12: "Q"'
        )
        self.assert_only_second_puzzle_fails(
            "framed", lambda text: text.replace("4 ", "", 1), "line 17: this"
        )
        self.assert_only_second_puzzle_fails(
            "commas", lambda text: text.replace("2", ",2", 1), "line 12: this"
        )
        self.assert_only_second_puzzle_fails(
            "commas",
            lambda text: text.replace("2", "N/A", 1),
            "line 12: r2c4 should hold one digit",
        )
        self.assert_only_second_puzzle_fails(
            "json", lambda text: text.replace("4, ", "", 1), "line 3: 80 cells"
        )
        self.assert_only_second_puzzle_fails(
            "json indented", lambda text: text.replace("      4,\n", "", 1), "this row has 8 cells"
        )

    def test_solve_prints_a_line_for_a_malformed_puzzle(self):
        process = self.run_ninesight(
            "solve", "--line", "-", stdin="1" * 80 + "\n" + "1" * 81, status=4
        )
        self.assertEqual(process.stdout, "error\nconflict\n")
