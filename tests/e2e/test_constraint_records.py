"""Constraints in records and fixes, through the command line, Python and HTTP."""

import json

from boards import EMPTY_BOARD, replace_cell
from constraint_records import (
    CAGES,
    CONSTRAINTS,
    GIVENS,
    RECORD,
    SOLUTION,
    build_constraint,
    build_empty_record,
    get_puzzle_fields,
)
from harness import CliTestCase
from python_package import ninesight, requires_shared_library
from server_harness import ServerTestCase

THERMO = build_constraint("thermo", "r1c1 r1c2 r1c3")
DOT = build_constraint("white-dot", "r1c1 r1c2")


class Records(CliTestCase):
    def read_record(self, record, *options, command="read", status=0):
        [result] = self.get_records(command, "-", *options, stdin=json.dumps(record), status=status)
        return result

    def test_every_type_is_solved_and_read_back(self):
        record = self.read_record(RECORD, command="explain")
        self.assertEqual(record["solution"], SOLUTION)
        self.assertEqual((record["constraints"], record["cages"]), (RECORD["constraints"], CAGES))
        self.assertEqual(get_puzzle_fields(self.read_record(record)), get_puzzle_fields(record))
        self.assertEqual(record["sums"], {"r6c7": 10, "r7c4": None})
        self.assertEqual(self.read_record({**record, "cages": None})["cages"], CAGES)

    def test_a_conflict_names_the_constraint_and_its_cells(self):
        record = build_empty_record(THERMO, givens="21" + EMPTY_BOARD[2:])
        result = self.read_record(record, command="validate", status=1)
        expected = {"unit": "a thermometer", "digit": 0, "cells": ["r1c1", "r1c2"]}
        self.assertEqual(result["conflicts"], [{**expected, "constraint": THERMO}])
        self.assertEqual(self.read_record(result)["constraints"], [THERMO])
        process = self.run_ninesight("validate", json.dumps(record), status=1)
        self.assertIn("conflict with a thermometer (r1c1-r1c3): r1c1, r1c2.", process.stdout)

    def test_rules_replaces_and_add_rules_adds(self):
        record = build_empty_record(THERMO, DOT)
        replaced = self.read_record(record, "--rules", "kropki,anti-king")
        self.assertEqual(replaced["rules"], ["kropki", "anti-king"])
        self.assertEqual(replaced["constraints"], [DOT])
        added = self.read_record(record, "--add-rules", "anti-king", "--add-rules", "diagonal")
        self.assertEqual(added["rules"], ["diagonal", "thermo", "kropki", "anti-king"])
        process = self.run_ninesight("read", GIVENS, "--add-rules", "xv,anti-queen", status=2)
        self.assertIn("'anti-queen' is not a supported rule", process.stderr)

    def test_a_malformed_constraint_is_an_error_that_names_it(self):
        for record, cause in [
            (build_empty_record(build_constraint("x", "r1c1 r2c2")), '"x" at r1c1.*neighbouring'),
            (build_empty_record(build_constraint("thermo", "r1c1 r1c10")), '"thermo" is malformed'),
            (build_empty_record({"type": "sandwich", "line": "r1"}), '"sandwich".*a sum'),
            (build_empty_record({**DOT, "value": 3}), '"white-dot" is not supported with a value'),
            (build_empty_record(*[DOT] * 193), "at most 192 constraints"),
            ({"givens": "." * 144, "rules": ["anti-knight"]}, '"anti-knight".*up to 9 x 9'),
        ]:
            self.assertRegex(self.read_record(record, status=4)["message"], f"^line 1: .*{cause}")

    def test_fixes_add_every_type(self):
        fixes = ",".join([*CONSTRAINTS, "r6c7-r6c8=10:cage", "r7c5-r7c4-r8c4=cage"])
        [record] = self.get_records("solve", GIVENS, "--fix", fixes)
        self.assertEqual((record["constraints"], record["cages"]), (RECORD["constraints"], CAGES))

    def test_fixes_retype_and_remove(self):
        for fix, expected, rules in [
            ("r1c2-r1c1=x", [THERMO, build_constraint("x", "r1c2 r1c1")], ["thermo", "xv"]),
            ("r1c2=renban", [DOT, {**THERMO, "type": "renban"}], ["kropki", "renban"]),
            (
                "r1c3=thermo",
                [DOT, build_constraint("thermo", "r1c3 r1c2 r1c1")],
                ["thermo", "kropki"],
            ),
            ("r1c2=no-thermo", [DOT], ["kropki"]),
            ("r1c1-r1c2=none", [THERMO], ["thermo"]),
            ("r1c1=none", [], []),
            ("r5c5=none", [THERMO, DOT], ["thermo", "kropki"]),
        ]:
            record = self.read_record(build_empty_record(THERMO, DOT), "--fix", fix)
            self.assertEqual((record.get("constraints", []), record["rules"]), (expected, rules))

    def test_a_cage_without_a_sum_is_fixed_like_any_other(self):
        summed, sumless = CAGES
        for fix, expected in [
            ("r7c5=22:sum", [summed, {**sumless, "sum": 22}]),
            ("r7c5=.:sum", [summed]),
            ("r7c5=no-cage", [summed]),
            ("r6c8=no-cage", [sumless]),
            ("r6c8=cage", [sumless, {**summed, "sum": None}]),
            ("r7c4-r8c4=wall", [summed, {"sum": None, "cells": ["r7c4", "r7c5"]}]),
        ]:
            record = self.read_record(build_empty_record(cages=CAGES), "--fix", fix)
            self.assertEqual(record["cages"], expected, fix)

    def test_an_unusable_fix_is_refused(self):
        for fix, cause in [
            ("r1c1-r2c3=thermo", "a row, a column or a diagonal"),
            ("r1c1=thermo", "exactly one line"),
            ("r1c1-r1c3=v", "two neighbouring cells"),
            ("r1c2-r2c3=9:little-killer", "border to border"),
            ("r10=5:sandwich", "outside the grid"),
            ("r1=sandwich", "not 'r1=sandwich'"),
            ("r1c1=7,r1c1-r1c2=zipper", "not 'r1c1-r1c2=zipper'"),
        ]:
            self.assertIn(cause, self.run_ninesight("read", GIVENS, "--fix", fix, status=2).stderr)

    def test_batch_keeps_constraints_and_applies_their_corrections(self):
        wrong = build_constraint("odd", "r1c2")
        path = self.write_file(
            "a.json", json.dumps({**RECORD, "constraints": [*RECORD["constraints"], wrong]})
        )
        self.run_ninesight("batch", path, "-o", "out", status=1)
        corrections = self.write_file("c.txt", "page 1, grid 1: r1c2=even")
        self.run_ninesight("batch", path, "-o", "out", "--corrections", corrections)
        record = json.loads((self.directory / "out/results.jsonl").read_text())
        self.assertEqual(record["solution"], SOLUTION)
        self.assertEqual(record["constraints"], [*RECORD["constraints"], {**wrong, "type": "even"}])


@requires_shared_library
class Python(CliTestCase):
    def test_a_result_is_passed_back_and_written_as_text(self):
        entries = replace_cell(EMPTY_BOARD, 0, 3)
        record = {**RECORD, "entries": entries, "notes": {"r1c2": [2]}}
        [puzzle] = ninesight.read(json.dumps(record))
        self.assertIn(ninesight.Constraint("sandwich", line="c2", sum=8), puzzle.constraints)
        link = ninesight.format_text(puzzle, "sudokupad")
        for source in puzzle, [puzzle], link:
            [copy] = ninesight.hint(source)
            self.assertEqual((copy.entries, copy.notes), (entries, {"r1c2": [2]}))
            self.assertCountEqual(copy.constraints, puzzle.constraints)
            self.assertEqual(copy.cages, puzzle.cages)
        self.assertEqual(ninesight.format_text(puzzle, command="solve"), SOLUTION)
        with self.assertWarnsRegex(UserWarning, "thermo"):
            self.assertEqual(ninesight.format_text(puzzle, givens=True), GIVENS)
        with self.assertRaisesRegex(ninesight.UsageError, "only classic"):
            ninesight.format_text(puzzle, "link")
        with self.assertRaisesRegex(ninesight.FormatError, "short link"):
            ninesight.solve("https://sudokupad.app/abc123")


class Http(ServerTestCase):
    def test_format_and_add_rules_are_parameters(self):
        server = self.start_server()
        [solved] = json.loads(server.post("solve?format=line", json.dumps(RECORD)).body)
        self.assertEqual(solved["text"], SOLUTION)
        [read] = json.loads(server.post("read?format=fpuzzles&add_rules=anti-king", GIVENS).body)
        [unsolved] = json.loads(server.post("solve?format=grid", read["text"]).body)
        self.assertEqual((unsolved["rules"], unsolved["text"]), (["anti-king"], None))
        self.assert_http_error(server.post("read?format=xml", GIVENS), 400, "bad-request")
