"""Usage errors, and the output of solve, read and check for puzzles in text."""

import os
import pty
import re

from boards import CYCLIC_SOLUTION, format_cell_name
from harness import CliTestCase

SOLUTION = CYCLIC_SOLUTION
PUZZLE = "".join("." if cell % 4 == 0 else digit for cell, digit in enumerate(SOLUTION))
CONFLICTING_PUZZLE = "2" + PUZZLE[1:]
UNSOLVABLE_PUZZLE = "12345678." + "........9" + "." * 63
AMBIGUOUS_PUZZLE = SOLUTION[:27] + "." * 54


def parse_printed_board(text):
    return "".join(re.findall(r"[1-9.]", "".join(re.findall(r"^\|.*", text, re.MULTILINE))))


class Usage(CliTestCase):
    def test_every_command_has_help_with_an_example(self):
        commands = re.findall(r"^  (\w+)  +\w", self.run_ninesight("--help").stdout, re.MULTILINE)
        self.assertLessEqual(
            {"solve", "check", "read", "validate", "hint", "explain", "rate", "batch", "serve"},
            set(commands),
        )
        for command in commands:
            text = self.run_ninesight(command, "--help").stdout
            self.assertRegex(text, rf"Examples?:\n  .*ninesight {command}")
            self.assertEqual(self.run_ninesight("help", command).stdout, text)

    def test_version_is_printed(self):
        self.assertRegex(self.run_ninesight("--version").stdout, r"^ninesight \d+\.\d+\.\d+\n$")

    def test_usage_errors_print_advice(self):
        for arguments, advice in [
            ([], "Usage:"),
            (["slove", PUZZLE], "did you mean 'solve'"),
            (["val", PUZZLE], "did you mean 'validate'"),
            ([PUZZLE], "ninesight solve " + PUZZLE),
            (["solve"], "needs an input"),
            (["solve", "--jsno", PUZZLE], "did you mean --json"),
            (["solve", "--json=1", PUZZLE], "takes no value"),
            (["solve", PUZZLE, "-o"], "followed by FILE"),
            (["solve", PUZZLE, PUZZLE, "-o", "a.png"], "batch"),
            (["solve", PUZZLE, "-o", "a.gif"], ".jpg or .png"),
            (["solve", PUZZLE, "--clean"], "needs -o"),
            (["solve", PUZZLE, "--grid", "0"], "whole number"),
            (["solve", PUZZLE, "--grid", "2"], "no grid 2"),
            (["solve", PUZZLE, "--format", "xml"], "line, grid"),
            (["solve", PUZZLE, "--fix", "r0c1=3"], "r3c4=7"),
            (["solve", PUZZLE, "--fix", "r1c1=33"], "r3c4=7"),
        ]:
            with self.subTest(arguments):
                process = self.run_ninesight(*arguments, status=2)
                self.assertIn(advice, process.stderr)
                self.assertEqual(process.stdout, "")

    def test_color_requires_a_terminal_and_an_empty_no_color(self):
        def run_on_terminal(no_color):
            controller, terminal = pty.openpty()
            self.addCleanup(os.close, controller)
            self.addCleanup(os.close, terminal)
            self.run_ninesight(
                "solve", PUZZLE, stdout=terminal, env={"TERM": "xterm", "NO_COLOR": no_color}
            )
            return os.read(controller, 4096)

        self.assertIn(b"\033[", run_on_terminal(""))
        self.assertNotIn(b"\033", run_on_terminal("1"))
        self.assertNotIn("\033", self.run_ninesight("solve", PUZZLE).stdout)


class Solve(CliTestCase):
    def test_a_puzzle_is_read_from_an_argument_a_file_or_stdin(self):
        self.write_file("-named.jpg", PUZZLE + "\n")
        process = self.run_ninesight(
            "solve",
            "--line",
            PUZZLE,
            PUZZLE.replace(".", "-"),
            "-",
            "--",
            "-named.jpg",
            stdin=PUZZLE,
        )
        self.assertEqual(process.stdout.split(), [SOLUTION] * 4)

    def test_every_puzzle_has_an_output_line_and_the_highest_status_is_returned(self):
        self.write_file(
            "mixed.txt",
            "\n".join(
                [CONFLICTING_PUZZLE, UNSOLVABLE_PUZZLE, PUZZLE[1:], AMBIGUOUS_PUZZLE, PUZZLE]
            ),
        )
        process = self.run_ninesight("solve", "--line", "mixed.txt", "absent.jpg", PUZZLE, status=4)
        self.assertEqual(
            process.stdout.split(),
            ["conflict", "no-solution", "error", "many-solutions", SOLUTION, "error", SOLUTION],
        )
        self.assertRegex(process.stderr, "mixed.txt: line 3.*\n.*absent.jpg")

    def test_the_board_shows_the_unique_solution_or_else_the_puzzle(self):
        self.assertEqual(parse_printed_board(self.run_ninesight("solve", PUZZLE).stdout), SOLUTION)
        for puzzle, cause in [
            (CONFLICTING_PUZZLE, "row 1 has 2 twice: r1c1, r1c2"),
            (UNSOLVABLE_PUZZLE, "No solution"),
            (AMBIGUOUS_PUZZLE, "differ in r"),
        ]:
            text = self.run_ninesight("solve", puzzle, status=1).stdout
            self.assertEqual(parse_printed_board(text), puzzle)
            self.assertIn(cause, text)

    def test_count_stops_at_its_limit(self):
        process = self.run_ninesight(
            "solve", "--line", "--count", 7, PUZZLE, CONFLICTING_PUZZLE, AMBIGUOUS_PUZZLE, status=1
        )
        self.assertEqual(process.stdout.split(), ["1", "0", "7"])

    def test_every_command_prints_the_same_record(self):
        [record] = self.get_records("solve", CONFLICTING_PUZZLE, status=1)
        self.assertEqual(
            record,
            {
                "source": CONFLICTING_PUZZLE,
                "page": 1,
                "grid": 1,
                "status": "conflict",
                "givens": CONFLICTING_PUZZLE,
                "entries": "." * 81,
                "solution": None,
                "sure": True,
                "doubtful": [],
                "repaired": [],
                "verdict": "blank",
                "mistakes": [],
                "notes": {},
                "line": 1,
                "size": 9,
                "rules": [],
                "box": {"width": 3, "height": 3},
                "conflicts": [
                    {"unit": "row 1", "digit": 2, "cells": ["r1c1", "r1c2"]},
                    {"unit": "column 1", "digit": 2, "cells": ["r1c1", "r4c1"]},
                    {"unit": "box 1", "digit": 2, "cells": ["r1c1", "r1c2"]},
                ],
            },
        )
        self.assertEqual(self.get_records("read", CONFLICTING_PUZZLE), [record])
        self.assertEqual(self.get_records("check", CONFLICTING_PUZZLE, status=1), [record])

    def test_file_names_are_escaped(self):
        name = b'a"\\\n\x1b[31m\xff\xed\xa0\x80\xc3\xa9'
        [record] = self.get_records("solve", name, status=4)
        self.assertEqual(record["source"], 'a"\\\n\x1b[31m' + "\ufffd" * 4 + "é")
        message = self.run_ninesight("solve", name, status=4).stderr
        self.assertEqual((message.count("\n"), message.count("\x1b")), (1, 0))

    def test_grid_selects_one_puzzle_and_fix_changes_only_that_one(self):
        self.write_file("two.txt", f"{AMBIGUOUS_PUZZLE}\n{CONFLICTING_PUZZLE}\n")
        [record] = self.get_records("solve", "two.txt", "--grid", 2, "--fix", "r1c1=1")
        self.assertEqual((record["grid"], record["givens"]), (2, "1" + PUZZLE[1:]))
        first, second = self.get_records("read", "two.txt", "--fix", "r1c1=.,r1c2=.")
        self.assertEqual(
            (first["givens"], second["givens"]), (".." + AMBIGUOUS_PUZZLE[2:], CONFLICTING_PUZZLE)
        )


class Check(CliTestCase):
    def build_entry_options(self, digits):
        return [
            argument
            for cell, digit in digits.items()
            for argument in ("--fix", f"{format_cell_name(cell)}={digit}:entry")
        ]

    def test_each_verdict_has_its_message_and_exit_status(self):
        correct_entries = {cell: SOLUTION[cell] for cell in range(81) if PUZZLE[cell] == "."}
        for digits, status, verdict, message in [
            ({}, 0, "blank", "no entries"),
            ({0: 1}, 0, "unfinished", f"{len(correct_entries) - 1} cells left"),
            (correct_entries, 0, "correct", "complete and right"),
            ({**correct_entries, 0: 9, 4: 9}, 1, "mistakes", "r1c1 and r1c5"),
        ]:
            with self.subTest(verdict):
                command = "check", PUZZLE, *self.build_entry_options(digits)
                self.assertEqual(self.get_records(*command, status=status)[0]["verdict"], verdict)
                self.assertIn(message, self.run_ninesight(*command, status=status).stdout)

    def test_solution_digits_are_shown_only_with_reveal(self):
        command = "check", PUZZLE, *self.build_entry_options({0: 9})
        text = self.run_ninesight(*command, status=1).stdout
        self.assertEqual(parse_printed_board(text), "9" + PUZZLE[1:])
        self.assertNotIn("should be", text)
        text = self.run_ninesight(*command, "--reveal", status=1).stdout
        self.assertEqual(parse_printed_board(text), SOLUTION)
        self.assertIn("r1c1 should be 1, not 9", text)

    def test_read_prints_entries_unless_givens_is_set(self):
        command = "read", PUZZLE, *self.build_entry_options({0: 9})
        self.assertEqual(self.run_ninesight(*command).stdout, "9" + PUZZLE[1:] + "\n")
        self.assertEqual(self.run_ninesight(*command, "--givens").stdout, PUZZLE + "\n")
