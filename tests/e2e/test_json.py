"""JSON input: solutions are skipped, digit conventions are detected, and no rule is dropped."""

import json

from boards import CYCLIC_SOLUTION
from text_formats import PUZZLES, TextTestCase, to_integer_rows

PUZZLE = PUZZLES[0]
ROWS = to_integer_rows(PUZZLE)
SOLUTION = CYCLIC_SOLUTION
MEGABYTE_OF_LINES = ["x" * 1000] * 1100


def serialize_all_ways(value):
    return [
        json.dumps(value),
        json.dumps(value, indent=1),
        repr(value),
        json.dumps(value, indent="\t").replace("\n", "\r\n"),
    ]


def make_fpuzzles(**members):
    grid = [[{"value": digit, "given": True} if digit else {} for digit in row] for row in ROWS]
    return {"size": 9, "grid": grid, "solution": list(map(int, SOLUTION)), **members}


class Boards(TextTestCase):
    def test_solutions_are_skipped(self):
        for key in "solution", "answer", "solvedGrid", "puzzle_solution":
            values = [
                value
                for solution in (
                    SOLUTION,
                    to_integer_rows(SOLUTION),
                    list(SOLUTION),
                    {"grid": to_integer_rows(SOLUTION)},
                )
                for value in (
                    {key: solution, "puzzle": ROWS},
                    {"data": [{"puzzle": PUZZLE, key: solution}]},
                )
            ]
            texts = [text for value in values for text in serialize_all_ways(value)]
            with self.subTest(key):
                self.assertEqual(self.read_givens("\n".join(texts)), [PUZZLE] * len(texts))

    def test_solution_without_puzzle_is_an_error(self):
        [message] = self.read_givens(json.dumps({"solution": to_integer_rows(SOLUTION)}), status=4)
        self.assertIn("has a solution but no puzzle", message)

    def test_digit_conventions(self):
        for givens in PUZZLE, "2...4.....14...3":
            size = int(len(givens) ** 0.5)
            for empty, offset in (None, 1), (-1, 1), (-1, 0), (None, 0):
                cells = [empty if cell == "." else int(cell) - offset for cell in givens]
                rows = [cells[start : start + size] for start in range(0, len(cells), size)]
                texts = [json.dumps(rows), json.dumps({"givens": cells, "size": size})]
                if size == 9:
                    texts += serialize_all_ways({"puzzle": rows}) + [json.dumps(cells)]
                with self.subTest(size=size, empty=empty, offset=offset):
                    records = self.get_records("read", "--any-size", "-", stdin="\n".join(texts))
                    self.assertEqual(
                        [record["givens"] for record in records], [givens] * len(texts)
                    )

    def test_zeros_beside_a_null_are_empty_if_they_cannot_be_digits(self):
        expected = PUZZLE.replace("9", ".")
        self.assertEqual(
            self.read_givens(json.dumps(to_integer_rows(expected)).replace("0", "null", 1)),
            [expected],
        )

    def test_wrapped_puzzle_may_end_in_a_dash_and_a_one(self):
        text = PUZZLE[:79].replace(".", "-") + "\n-1"
        self.assertEqual(self.read_givens(text), [PUZZLE[:79] + ".1"])


class Rules(TextTestCase):
    def test_unsupported_rules_are_named(self):
        thermo = {"type": "thermo", "cells": ["r1c1", "r1c2"]}
        cases = [
            ("anti-queen", {"givens": PUZZLE, "rules": ["diagonal", "anti-queen"]}),
            ("zipper", {"givens": PUZZLE, "constraints": [thermo, {**thermo, "type": "zipper"}]}),
            ("thermo", {"givens": PUZZLE, "rules": ["thermo"]}),
            ("thermo", {"givens": PUZZLE, "constraints": [], "lines": [thermo]}),
            ("thermo", {"puzzle": ROWS, "clues": [thermo]}),
            ("Toroidal", {"variant": "Toroidal", "board": ROWS}),
            ("kingSum", {"puzzle": {"grid": ROWS}, "options": {"kingSum": True}}),
            ("arrows", {"puzzle": PUZZLE, "arrows": [[0, 1, 2]]}),
            ("cages must be", {"givens": PUZZLE, "cages": [{"total": 9, "cells": [0, 1]}]}),
            ("2 boards", {"rules": ["diagonal"], "puzzles": PUZZLES[:2]}),
            ("lockout", make_fpuzzles(lockout=[{"lines": [["R1C1", "R1C2"]]}])),
            ("knight", make_fpuzzles(ruleset="Cells a knight's move apart differ.")),
        ]
        for name, value in cases:
            for text in serialize_all_ways([{"puzzle": PUZZLES[1]}, value, {"grid": ROWS}]):
                with self.subTest(name=name, text=text[:40]):
                    before, message, after = self.read_givens(text, status=4)
                    self.assertEqual((before, after), (PUZZLES[1], PUZZLE))
                    self.assertIn(name, message)

    def test_supported_rules_are_applied(self):
        jigsaw = make_fpuzzles()
        jigsaw["grid"][0][3]["region"], jigsaw["grid"][2][2]["region"] = 0, 1
        cases = [
            (
                [],
                {
                    "puzzle": ROWS,
                    "type": "daily",
                    "rules": "Normal sudoku rules apply.",
                    "thermos": [],
                    "antiKnight": False,
                },
            ),
            ([], make_fpuzzles(title="Example", antiknight=False)),
            (["diagonal"], {"givens": ROWS, "rules": ["diagonal"], "solution": SOLUTION}),
            (["diagonal"], {"puzzle": PUZZLE, "variant": "Sudoku X"}),
            (["hyper"], {"grid": ROWS, "isWindoku": True}),
            (["killer"], {"givens": PUZZLE, "size": 9, "cages": [{"sum": 9.0, "cells": [0, 1]}]}),
            (["diagonal"], make_fpuzzles(**{"diagonal+": True, "diagonal-": True})),
            (["killer"], make_fpuzzles(killercage=[{"cells": ["R1C1", "R1C2"], "value": "9"}])),
            (["jigsaw"], jigsaw),
            (["anti-king"], {"puzzle": {"grid": ROWS}, "options": {"antiKing": True}}),
            (["non-consecutive"], {"grid": ROWS, "rules": "Nonconsecutive Sudoku"}),
            (["rising-diagonal"], make_fpuzzles(**{"diagonal+": True})),
            (["killer"], {"givens": PUZZLE, "cages": [{"sum": None, "cells": [0, 1]}]}),
        ]
        text = "\n".join(json.dumps(value) for _, value in cases)
        actual = [
            (record["givens"], record["rules"])
            for record in self.get_records("read", "-", stdin=text)
        ]
        self.assertEqual(actual, [(PUZZLE, rules) for rules, _ in cases])

    def test_long_record_keeps_its_rules(self):
        text = json.dumps(
            {"givens": PUZZLE, "comment": "x" * 900_000, "rules": ["diagonal"]}, indent=1
        )
        [record] = self.get_records("read", "-", stdin=text)
        self.assertEqual(record["rules"], ["diagonal"])

    def test_oversized_record_names_the_limit(self):
        members = [("givens", PUZZLE), ("comment", MEGABYTE_OF_LINES), ("rules", ["diagonal"])]
        for ordered in members, members[::-1], members[1:] + members[:1]:
            text = json.dumps(dict(ordered), indent=1) + "\n" + PUZZLES[1]
            message, following = self.read_givens(text, status=4)
            self.assertRegex(message, "^line 1: .*limit of 1 MB")
            self.assertEqual(following, PUZZLES[1])

    def test_collection_may_exceed_the_limit(self):
        value = {
            "comment": MEGABYTE_OF_LINES,
            "solutions": [to_integer_rows(SOLUTION)],
            "puzzles": [{"grid": ROWS, "answer": to_integer_rows(SOLUTION)}] * 2,
        }
        self.assertEqual(self.read_givens(json.dumps(value, indent=1)), [PUZZLE] * 2)

    def test_truncated_record_is_an_error(self):
        record = json.dumps({"givens": PUZZLE, "rules": ["diagonal"]})
        message, following = self.read_givens(f"{record[:-8]}\n{record}\n", status=4)
        self.assertRegex(message, "^line 1: .*truncated")
        self.assertEqual(following, PUZZLE)
