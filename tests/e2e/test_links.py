"""f-puzzles JSON, f-puzzles and SudokuPad links, SudokuWiki strings and HoDoKu lines."""

import json
from base64 import b64decode, b64encode
from urllib.parse import quote

from boards import EMPTY_BOARD, replace_cell
from constraint_records import (
    GIVENS,
    RECORD,
    SOLUTION,
    build_constraint,
    build_empty_record,
    get_puzzle_fields,
)
from harness import CliTestCase
from variant_records import format_json_lines, load_records

PROGRESS = {"entries": replace_cell(EMPTY_BOARD, 0, 3), "notes": {"r1c2": [2, 4]}}
LINE = {"lines": [["R1C2", "R1C1"]]}
PAIR = {"cells": ["R1C1", "R1C2"]}


def encode_codes(codes):
    """Packs pairs of a value and its width in bits, as lz-string does."""
    bits = "".join(f"{value:0{width}b}"[::-1] for value, width in codes)
    bits += "0" * (-len(bits) % 24)
    return b64encode(int(bits, 2).to_bytes(len(bits) // 8, "big")).decode()


def encode_payload(text, repeat_count=0):
    """Encodes `text` as literals, and then `repeat_count` growing runs of its last character."""
    codes, size = [], 3
    for index, character in enumerate(text):
        is_wide = ord(character) > 255
        codes += [(is_wide, size.bit_length()), (ord(character), 16 if is_wide else 8)]
        size += 2 if index else 1
    codes += [(code, code.bit_length()) for code in range(size, size + repeat_count)]
    return encode_codes([*codes, (2, (size + repeat_count).bit_length())])


def decode_payload(payload):
    data = b64decode(payload.replace("=", "A"))  # lz-string may end with three padding characters
    bits = (byte >> shift & 1 for byte in data for shift in range(7, -1, -1))
    dictionary, phrases = [None] * 3, []

    def read_integer(width):
        return sum(next(bits) << index for index in range(width))

    while (code := read_integer(len(dictionary).bit_length())) != 2:
        if code < 2:
            dictionary.append(chr(read_integer(8 << code)))
            code = len(dictionary) - 1
        phrase = dictionary[code] if code < len(dictionary) else phrases[-1] + phrases[-1][0]
        dictionary += [previous + phrase[0] for previous in phrases[-1:]]
        phrases.append(phrase)
    return "".join(phrases)


def build_fpuzzles(givens=EMPTY_BOARD, first_cell=None, **members):
    cells = [{} if digit == "." else {"value": int(digit), "given": True} for digit in givens]
    cells[0].update(first_cell or {})
    grid = [cells[start : start + 9] for start in range(0, 81, 9)]
    return json.dumps({"size": 9, "grid": grid, **members}, ensure_ascii=False)


class LinkTestCase(CliTestCase):
    def read_text(self, text, *options, status=0):
        return self.get_records("read", "-", *options, stdin=text, status=status)

    def export_text(self, text, text_format, *options):
        return self.run_ninesight("read", "-", "--format", text_format, *options, stdin=text).stdout

    def assert_errors(self, cases):
        records = self.read_text("\n".join(text for text, _ in cases), status=4)
        for number, (record, (_, cause)) in enumerate(zip(records, cases, strict=True), 1):
            self.assertRegex(record.get("message", ""), f"^line {number}: .*{cause}")


class Fpuzzles(LinkTestCase):
    def test_every_rule_survives_both_links(self):
        black_dot = build_constraint("black-dot", "r1c1 r1c2")
        undrawn = ["rising-diagonal", "anti-knight", "anti-king", "disjoint-groups", "negative-xv"]
        records = [
            {**RECORD, **PROGRESS},
            build_empty_record(rules=undrawn, givens="11" + EMPTY_BOARD[2:]),
            build_empty_record(black_dot, rules=["non-consecutive"]),
            build_empty_record(black_dot, rules=["negative-kropki", "falling-diagonal"]),
            build_empty_record({**black_dot, "type": "bar"}, rules=["negative-consecutive"]),
            {**RECORD, "givens": EMPTY_BOARD},
            {"givens": "." * 36, "size": 6, "box": {"width": 2, "height": 3}},
            {"givens": "." * 16, "size": 4, "regions": "abba" + "cddc" * 2 + "abba"},
            *(load_records(name)[0] for name in ("diagonal", "hyper", "jigsaw", "killer")),
        ]
        text = format_json_lines(records)
        expected = list(map(get_puzzle_fields, self.read_text(text)))
        self.assertEqual(expected[7]["regions"], records[7]["regions"])
        for text_format, prefix in [
            ("fpuzzles", "https://www.f-puzzles.com/?load=N4I"),
            ("sudokupad", "https://sudokupad.app/fpuzzlesN4I"),
        ]:
            links = self.export_text(text, text_format)
            self.assertEqual(links.count(prefix), len(records))
            self.assertEqual(list(map(get_puzzle_fields, self.read_text(links))), expected)

    def test_the_payload_has_the_members_that_other_programs_read(self):
        link = self.export_text(json.dumps({**RECORD, **PROGRESS}), "fpuzzles")
        puzzle = json.loads(decode_payload(link.partition("load=")[2]))
        self.assertEqual(
            puzzle["grid"][0][:3],
            [{"value": 3}, {"centerPencilMarks": [2, 4]}, {"value": 9, "given": True}],
        )
        self.assertEqual(puzzle["solution"], list(map(int, SOLUTION)))
        arrow = {"lines": [["R1C7", "R1C6", "R1C5"]], "cells": ["R1C7"]}
        self.assertEqual(puzzle["arrow"], [arrow])
        self.assertEqual(
            puzzle["sandwichsum"], [{"cell": "R1C0", "value": "7"}, {"cell": "R0C2", "value": "8"}]
        )
        self.assertEqual(
            [(clue["cell"], clue["direction"]) for clue in puzzle["littlekillersum"]],
            [("R0C4", "DL"), ("R10C8", "UR")],
        )
        self.assertEqual([sign["value"] for sign in puzzle["text"]], list("><\u2228\u2227"))
        self.assertEqual(
            [line["lines"] for line in puzzle["line"]],
            [puzzle["renban"][0]["lines"], puzzle["whispers"][0]["lines"]],
        )

    def test_links_are_read_as_people_paste_them(self):
        payload = encode_payload(build_fpuzzles(GIVENS, title="\u03c0?>~\xff", thermometer=[LINE]))
        self.assertTrue({"+", "/"} <= set(payload))
        links = [
            f"https://www.f-puzzles.com/?load={payload}",
            f"f-puzzles.com/?load={payload.replace('+', ' ')}",
            f"Play [here](https://sudokupad.app/fpuz{quote(payload, safe='')}?setting-x=1).",
            f"https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{payload},{SOLUTION}",
            json.dumps({"url": f"https://sudokupad.app/fpuzzles{payload}"}).replace("/", "\\/"),
            json.dumps({"fpuzzles": payload, "solution": SOLUTION}),
        ]
        records = self.read_text("\n".join([*links, f"{links[0]} {links[0]}"]))
        records += self.get_records("solve", links[0])
        self.assertEqual(
            [(record["givens"], record["rules"]) for record in records],
            [(GIVENS, ["thermo"])] * (len(links) + 3),
        )

    def test_constraints_are_converted(self):
        branches = {"cells": ["R1C1"], "lines": [["R1C1", "R1C2"], ["R1C1", "R2C2", "R3C3"]]}
        sign = {"cells": ["R2C1", "R1C1"], "value": "<", "angle": 90}
        for members, expected in [
            ({"arrow": [branches]}, [("arrow", "r1c1 r1c2"), ("arrow", "r1c1 r2c2 r3c3")]),
            ({"minimum": [{"cell": "R1C1"}]}, [("greater", "r1c2 r1c1"), ("greater", "r2c1 r1c1")]),
            ({"text": [sign], "xv": [PAIR]}, [("greater", "r2c1 r1c1")]),
        ]:
            [record] = self.read_text(build_fpuzzles(**members))
            self.assertEqual(record["constraints"], [build_constraint(*item) for item in expected])

    def test_what_cannot_be_read_is_named(self):
        payload = encode_payload(build_fpuzzles(GIVENS))
        solution = list(map(int, SOLUTION))
        self.assert_errors(
            [
                ("https://sudokupad.app/abc123", "short link"),
                ("https://f-puzzles.com/?id=yabc123", "short link"),
                (f"https://sudokupad.app/scl{payload}", '"scl" payload'),
                (f"ctc{payload}", '"ctc" payload'),
                (f"https://sudokupad.app/fpuzzles{payload[:-30]}", "damaged or truncated"),
                (f"https://sudokupad.app/fpuzzles{encode_payload('[1]')}", 'no "grid"'),
                (f"https://sudokupad.app/fpuzzles{encode_payload('a', 1500)}", "limit of 1 MB"),
                (build_fpuzzles(GIVENS, betweenline=[LINE]), "betweenline"),
                (build_fpuzzles(GIVENS, whispers=[{**LINE, "value": "4"}]), 'whispers.*"4"'),
                (build_fpuzzles(GIVENS, ratio=[{**PAIR, "value": "3"}]), 'ratio.*"3"'),
                (build_fpuzzles(GIVENS, killercage=[{**PAIR, "value": "<9"}]), "killercage"),
                (build_fpuzzles(GIVENS, arrow=[{**LINE, **PAIR}]), "arrow.*several cells"),
                (build_fpuzzles(GIVENS, negative=["ratio"]), "negative"),
                (build_fpuzzles(GIVENS, extraregion=[PAIR]), "extraregion"),
                (build_fpuzzles(GIVENS, {"region": None}), "region: null"),
                (build_fpuzzles(GIVENS, {"givenPencilMarks": [1, 2]}), "givenPencilMarks"),
                (build_fpuzzles(GIVENS, line=[{**LINE, "fromConstraint": "Nabner"}]), "Nabner"),
                (build_fpuzzles(GIVENS, ruleset="Hi. " * 900 + "Entropic lines."), "Entropic"),
                (build_fpuzzles(GIVENS, even=[{"cell": "R1C1"}], solution=solution), "even cell"),
                (build_fpuzzles(GIVENS, ruleset="No king\u2019s move."), "No king"),
                (build_fpuzzles(GIVENS).replace("{", '{"ruleset": "A\\u00a0clone", ', 1), "clone"),
                (build_fpuzzles(line=[LINE]), '"line" drawing'),
                (build_fpuzzles(first_cell={"c": "#A8A8A8"}), "colour"),
                (build_fpuzzles(ruleset="Normal rules. No 5 touches a 7."), "No 5 touches a 7"),
            ]
        )

    def test_harmless_drawings_and_text_are_no_error(self):
        texts = [
            build_fpuzzles(GIVENS, {"givenPencilMarks": [2, 3]}, line=[LINE], ruleset="Have fun!"),
            build_fpuzzles(thermometer=[LINE], ruleset="Digits increase along thermometers."),
            f"Source: https://sudokupad.app/abc123\n{GIVENS}",
        ]
        statuses = [record["status"] for record in self.read_text("\n".join(texts))]
        self.assertEqual(statuses, ["solved", "many-solutions", "solved"])
        self.assert_errors([("Try https://sudokupad.app/abc123 today", "short link")])

    def test_stated_rules_account_for_text_and_drawings(self):
        text = build_fpuzzles(ruleset="Cells a knight's move apart differ.", line=[LINE])
        [record] = self.read_text(text, "--rules", "anti-knight")
        self.assertEqual(record["rules"], ["anti-knight"])

    def test_a_format_says_what_it_omits(self):
        samurai = format_json_lines(load_records("samurai"))
        for text, text_format, output, message in [
            (json.dumps(RECORD), "line", GIVENS, "thermo"),
            (json.dumps(RECORD), "link", "no-link", "--format sudokupad"),
            (samurai, "sudokupad", "no-link", "samurai"),
        ]:
            process = self.run_ninesight("read", "-", "--format", text_format, stdin=text)
            self.assertEqual(process.stdout.split()[0], output)
            self.assertIn(message, process.stderr)


class PackedStrings(LinkTestCase):
    def test_entries_and_notes_survive_the_sudokuwiki_link(self):
        text = json.dumps({"givens": GIVENS, **PROGRESS})
        link, string = self.export_text(text, "link"), self.export_text(text, "s9b")
        self.assertEqual(link, f"https://www.sudokuwiki.org/sudoku.htm?bd={string}")
        self.assertEqual(string[:11], "S9B0c0s0900")
        records = self.read_text(f"{text}\n{link}{string.upper()}")
        original, *copies = map(get_puzzle_fields, records)
        self.assertEqual(copies, [original] * 2)
        self.assertIn(GIVENS.replace(".", "0"), self.export_text(text, "link", "--givens"))

    def test_sudokuwiki_variants_have_their_rules(self):
        def encode_field(value, width):
            digits = "0123456789abcdefghijklmnopqrstuvwxyz"
            return "".join(digits[value // 36**power % 36] for power in reversed(range(width)))

        regions = "aaabacbbccdbcddd"
        diagonal, jigsaw, killer, headerless = self.read_text(
            f"X9B{'00' * 81}\n"
            f"J4B{''.join(encode_field(ord(label) - ord('a') << 5, 2) for label in regions)}\n"
            f"L9B{encode_field((1 << 6 | 3) << 10, 4)}{encode_field(1 << 16, 4)}{'0000' * 79}\n"
            f"https://www.sudokuwiki.org/sudoku.htm?bd=03080o{'00' * 78}"
        )
        self.assertEqual(diagonal["rules"], ["diagonal"])
        self.assertEqual(jigsaw["regions"], regions)
        self.assertEqual(killer["cages"], [{"sum": 3, "cells": ["r1c1", "r1c2"]}])
        self.assertEqual(
            (headerless["givens"][:2], headerless["entries"][:2], headerless["notes"]),
            ("1.", ".3", {"r1c3": [3, 4]}),
        )

    def test_a_hodoku_line_has_entries_and_deleted_candidates(self):
        board = "+3" + GIVENS[1:]
        plain, step = self.read_text(f":0000:x:{board}:::\n:0200:24:{board}:412 814:215 415::2")
        self.assertEqual((plain["givens"], plain["entries"]), (GIVENS, PROGRESS["entries"]))
        self.assertEqual(plain["notes"], {})
        self.assertEqual((step["notes"]["r1c2"], step["notes"]["r1c4"]), ([2], [1, 2, 5, 7]))

    def test_a_damaged_string_is_named(self):
        self.assert_errors(
            [
                (f"S9B{'00' * 80}", "S9B string of 163 characters"),
                (f"S9B{'zz' * 81}", "valid code"),
                (f"https://www.sudokuwiki.org/str8ts.htm?bd=T9B{'00' * 81}", '"T9B"'),
                (f":0000:x:{GIVENS[1:]}:::", "HoDoKu library line has 80 cells"),
                (f":0000:x:{GIVENS}:41::", "deleted candidate"),
            ]
        )
