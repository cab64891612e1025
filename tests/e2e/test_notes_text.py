"""Notes (pencil marks) in text inputs and in fixes."""

import json

from boards import CYCLIC_SOLUTION, format_cell_name
from harness import CliTestCase, load_sample
from notes import compute_candidates

PUZZLE = "..5.1..8.3..7...2..9....6.4.........81...2.5...49.....6...3...9.2......7...8.51.."


class Fixes(CliTestCase):
    def test_notes_replace_a_cell_of_the_first_puzzle_only(self):
        first, second = self.get_records(
            "read", "-", "--fix", "r1c1=742:notes,r1c3=5:NOTES", stdin=f"{PUZZLE}\n{PUZZLE}\n"
        )
        self.assertEqual(first["notes"], {"r1c1": [2, 4, 7], "r1c3": [5]})
        self.assertEqual(first["givens"], "..." + PUZZLE[3:])
        self.assertEqual(second["notes"], {})

    def test_notes_in_an_image_survive_later_fixes_of_other_cells(self):
        image, _ = load_sample("newspaper.jpg")
        fixes = "r1c1=13:notes,r2c2=4:notes,r3c3=56:notes,r2c2=.,r3c3=2:entry"
        [record] = self.get_records("read", image, "--fix", fixes)
        self.assertEqual(record["notes"], {"r1c1": [1, 3]})
        self.assertEqual(
            [record["cells"][cell]["kind"] for cell in (0, 10, 20)], ["notes", "empty", "entry"]
        )

    def test_malformed_notes_are_usage_errors(self):
        for fix in ("r1c1=:notes", "r1c1=10:notes", "r1c1=1a:notes", "r1c1=124"):
            self.assertIn(
                "fix", self.run_ninesight("read", "-", "--fix", fix, stdin=PUZZLE, status=2).stderr
            )


def split_rows(items, width=9):
    return [items[start : start + width] for start in range(0, len(items), width)]


def format_framed_grid(cells, top, middle, bottom, prefix=lambda row: "", suffix=lambda row: ""):
    boxes = [" ".join(f"{cell:8}" for cell in box) for box in split_rows(cells, 3)]
    rows = [
        f"{prefix(index)}| {' | '.join(row)} |{suffix(index)}"
        for index, row in enumerate(split_rows(boxes, 3))
    ]
    return "\n".join([top, *rows[:3], middle, *rows[3:6], middle, *rows[6:], bottom])


def format_729(cells, blank="."):
    """Returns nine characters for each cell: each digit if it is a candidate, else `blank`."""
    return "".join(digit if digit in cell else blank for cell in cells for digit in "123456789")


def create_formatter(separator, prefix="", suffix=""):
    return lambda cells: "\n".join(
        prefix + separator.join(row) + suffix for row in split_rows(cells)
    )


def add_tags(cells):
    """Adds the markers with which forum posts highlight cells."""
    tags = ["{}", "*{}", "{}#", "a{}", "{}-", "[{}]", "B{}*"]
    return [
        tags[index % 7].format(cell) if len(cell) > 1 else f"<{cell}>"
        for index, cell in enumerate(cells)
    ]


BORDER = "+" + "+".join(["-" * 28] * 3) + "+"
NOTE_FORMATTERS = {
    "HoDoKu": lambda cells: format_framed_grid(
        cells, BORDER.replace("+", "."), f":{BORDER[1:-1]}:", BORDER.replace("+", "'")
    ),
    "stars": lambda cells: format_framed_grid(
        cells, "*" + "-" * 86 + "*", f"|{BORDER[1:-1]}|", "*" + "-" * 86 + "*"
    ),
    "tagged": lambda cells: format_framed_grid(
        add_tags(cells), "[code]" + BORDER, BORDER, BORDER + "[/code]"
    ),
    "letters": lambda cells: format_framed_grid(
        cells, "  1 2 3 4 5 6 7 8 9\n" + BORDER, BORDER, BORDER, lambda row: "ABCDEFGHJ"[row] + " "
    ),
    "numbers": lambda cells: format_framed_grid(
        cells, BORDER, BORDER, BORDER, lambda row: f"{row + 1} "
    ),
    "remarks": lambda cells: format_framed_grid(
        cells,
        BORDER,
        BORDER,
        BORDER,
        lambda row: f"r{row + 1} ",
        lambda row: "  pivot here" * (row == 4),
    ),
    "spaces": create_formatter(" "),
    "quoted mail": create_formatter("  ", "> "),
    "tabs": create_formatter("\t"),
    "commas": create_formatter(","),
    "Markdown": create_formatter(" | ", "| ", " |"),
    "braces": lambda cells: create_formatter(" ")(["{" + ",".join(cell) + "}" for cell in cells]),
    "one line": " ".join,
    "strings": lambda cells: json.dumps(split_rows(cells)),
    "lists": lambda cells: json.dumps(split_rows([list(map(int, cell)) for cell in cells])),
    "729": format_729,
    "729 with zeros and a rating": lambda cells: format_729(cells, "0") + " ED=7.2/1.2/1.2",
    "729 in rows": lambda cells: "\r\n".join(split_rows(format_729(cells), 81)),
    "729 in words": lambda cells: create_formatter(" ")(split_rows(format_729(cells))),
    "729, a cell a line": lambda cells: "\n".join(split_rows(format_729(cells))),
    "729 wrapped": lambda cells: "Try this:\n" + "\n".join(split_rows(format_729(cells), 80)),
    "729 wrapped short": lambda cells: "\n".join(split_rows(format_729(cells), 66)),
}


class TextNotes(CliTestCase):
    CANDIDATES = compute_candidates(PUZZLE)
    CANDIDATES[:9] = "265413789"  # a row without notes

    def assert_cells(self, record, cells):
        self.assertEqual(
            record.get("givens"), "".join(cell if len(cell) == 1 else "." for cell in cells), record
        )
        self.assertEqual(
            record["notes"],
            {
                format_cell_name(index): list(map(int, cell))
                for index, cell in enumerate(cells)
                if len(cell) > 1
            },
        )

    def test_every_format_gives_the_same_notes_between_other_puzzles(self):
        for name, format_notes in NOTE_FORMATTERS.items():
            with self.subTest(name):
                boards = [self.CANDIDATES, compute_candidates(PUZZLE)]
                text = "\n".join(
                    [PUZZLE, format_notes(boards[0]), "", format_notes(boards[1]), PUZZLE]
                )
                first, *records_with_notes, last = self.get_records("read", "-", stdin=text)
                self.assertEqual(len(records_with_notes), 2, records_with_notes)
                for record, cells in zip(records_with_notes, boards):
                    self.assert_cells(record, cells)
                self.assertEqual((first["notes"], last["notes"], last["givens"]), ({}, {}, PUZZLE))
                self.assertEqual(last["line"], text.count("\n") + 1)

    def test_the_729_format_is_streamed_and_may_share_a_line(self):
        text = (NOTE_FORMATTERS["729 in rows"](self.CANDIDATES) + "\n") * 200
        records = self.get_records(
            "read", "-", stdin=text + json.dumps([format_729(self.CANDIDATES)] * 2)
        )
        self.assertEqual([record["line"] for record in records], [*range(1, 1802, 9), 1801])
        for record in records:
            self.assert_cells(record, self.CANDIDATES)

    def test_printed_notes_round_trip(self):
        cells = compute_candidates(PUZZLE)
        cells[0] = "27"
        for text_format in ("marks", "729"):
            process = self.run_ninesight(
                "read", "-", "--format", text_format, "--fix", "r1c1=27:notes", stdin=PUZZLE
            )
            self.assert_cells(self.get_records("read", "-", stdin=process.stdout)[0], cells)
        self.assertEqual(process.stdout, format_729(cells) + "\n")

    def test_boards_that_resemble_notes_are_parsed_as_boards(self):
        diagonal = "".join(str(index // 9 + 1) if index % 10 == 0 else "." for index in range(81))
        solution = CYCLIC_SOLUTION
        bands = create_formatter(" ")(split_rows(solution, 3))
        records = self.get_records("read", "-", stdin="\n".join([diagonal, "123456789" * 9, bands]))
        self.assertEqual(
            [record["givens"] for record in records], [diagonal, "123456789" * 9, solution]
        )

    def test_malformed_notes_give_one_error(self):
        for text, cause in [
            (format_729(self.CANDIDATES)[:-9], "720 characters"),
            (format_729(self.CANDIDATES)[:-9] + "9........", "r9c9"),
            (create_formatter(" ")(self.CANDIDATES[:-1]), "line 9: this row has 8 cells"),
        ]:
            [record] = self.get_records("read", "-", stdin=text, status=4)
            self.assertIn(cause, record["message"])
