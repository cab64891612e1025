"""Formats boards in every supported text format, and parses text with the program."""

import json
import textwrap

from harness import CliTestCase

PUZZLES = [
    "..5.1..8.3..7...2..9....6.4.........81...2.5...49.....6...3...9.2......7...8.51..",
    ".........4..2..9.1.7...8....5.1...4.9.....3....6.7...2...5...6.2.8..4....1.....7.",
    "7.1...3...2..6..8....9....4.6....1..5...8...7..3....2.8....5....4..1..9..........",
]


def split_rows(puzzle, blank="."):
    return [
        [blank if cell == "." else cell for cell in puzzle[start : start + 9]]
        for start in range(0, 81, 9)
    ]


def create_row_formatter(separator, blank, prefix="", suffix=""):
    return lambda board: "\n".join(
        prefix + separator.join(row) + suffix for row in split_rows(board, blank)
    )


def create_box_formatter(border, bar="|", space=" ", blank=".", is_framed=True):
    def format_grid(puzzle):
        text = [
            f"{space}{bar}{space}".join(space.join(row[start : start + 3]) for start in (0, 3, 6))
            for row in split_rows(puzzle, blank)
        ]
        if is_framed:
            text = [f"{bar}{space}{line}{space}{bar}" for line in text]
        edge = [border] if is_framed else []
        return "\n".join(edge + text[:3] + [border] + text[3:6] + [border] + text[6:] + edge)

    return format_grid


def to_integer_rows(puzzle):
    return [[int(cell) for cell in row] for row in split_rows(puzzle, "0")]


def format_with_labels(puzzle):
    return "\n".join(
        ["  1 2 3 4 5 6 7 8 9"]
        + [f"{label} {' '.join(row)}" for label, row in zip("ABCDEFGHJ", split_rows(puzzle))]
    )


def format_data_frame(puzzle):
    return "\n".join(
        [",0,1,2,3,4,5,6,7,8"]
        + [f"{index},{','.join(row)}" for index, row in enumerate(split_rows(puzzle, ""))]
    )


def format_markdown(puzzle):
    return (
        "|   " * 9
        + "|\n"
        + "|---" * 9
        + "|\n"
        + create_row_formatter(" | ", " ", "| ", " |")(puzzle)
    )


def create_wrapping_formatter(width, prefix=""):
    return lambda board: "\n".join(
        prefix + board[start : start + width] for start in range(0, 81, width)
    )


def create_cell_mapper(template):
    return lambda board: [cell if cell == "." else template.format(cell) for cell in board]


# Functions that convert a board to each supported text format.
FORMATTERS = {
    "line": lambda board: board,
    "zeros": lambda board: board.replace(".", "0"),
    "line with x": lambda board: board.replace(".", "x"),
    "line with dashes": lambda board: board.replace(".", "-"),
    "line with fields": lambda board: f"00af1c93b27d {board.replace('.', '0')}  2.5 # no. 12",
    "numbered line": lambda board: f"#12 {board}",
    "long id": lambda board: f"000000000000000017,{board}",
    "rows on a line": lambda board: " ".join(map("".join, split_rows(board))),
    "rows with slashes": lambda board: "/".join(map("".join, split_rows(board))),
    "81 fields": lambda board: ",".join(board).replace(".", ""),
    "link": lambda board: f"https://example.org/9x9/play?level=3&bd={board.replace('.', '0')}#top",
    "xml": lambda board: f'<game id="7" data="{board}"/>',
    "bands": lambda board: "\n".join(board[start : start + 27] for start in (0, 27, 54)),
    "sdk": create_row_formatter("", "."),
    "underscores": create_row_formatter("", "_"),
    "dashes": create_row_formatter(" ", "-"),
    "stars": create_row_formatter("", "*"),
    "x": create_row_formatter(" ", "x"),
    "commas": create_row_formatter(",", ""),
    "quoted": create_row_formatter('","', "", '"', '"'),
    "semicolons": create_row_formatter(";", ""),
    "tabs": create_row_formatter("\t", ""),
    "bars": create_row_formatter("|", ""),
    "colons": create_row_formatter(":", "0"),
    "indented commas": create_row_formatter(",", "", "\t"),
    "81 named columns": lambda board: (
        ",".join(f"c{number}" for number in range(81)) + "\n" + ",".join(board)
    ),
    "fenced": lambda board: f"```\n{format_with_labels(board)}\n```",
    "underlined": lambda board: "Easy\n---------\n" + create_row_formatter(" ", "-")(board),
    "margins": create_row_formatter("\t", "", "\t", "\t\t"),
    "trailing commas": create_row_formatter(", ", "0", "", ","),
    "floats": lambda board: "\n".join(
        ",".join(cell and cell + ".0" for cell in row) for row in split_rows(board, "")
    ),
    "notes": create_row_formatter(" ", ".", "", "   checked"),
    "row names": lambda board: "\n".join(
        f"Row {number}: {''.join(row)}" for number, row in enumerate(split_rows(board), 1)
    ),
    "labels": format_with_labels,
    "data frame": format_data_frame,
    "double spaced": create_row_formatter(" ", "0", "", "\n"),
    "full width": lambda board: create_row_formatter("", "０")(
        board.translate({48 + digit: 0xFF10 + digit for digit in range(10)})
    ),
    "framed": create_box_formatter("+-------+-------+-------+"),
    "spaces in a frame": create_box_formatter("+-------+-------+-------+", blank=" "),
    "dotted frame": create_box_formatter(".-------.-------.-------."),
    "ss": create_box_formatter("-----------", "!", "", is_framed=False),
    "gaps between bands": create_box_formatter("", "", is_framed=False),
    "box drawing": create_box_formatter("├───────┼───────┼───────┤", "│", blank="·"),
    "markdown": format_markdown,
    "json": lambda board: json.dumps(to_integer_rows(board)),
    "json strings": lambda board: json.dumps(split_rows(board, "")),
    "json rows": lambda board: json.dumps(list(map("".join, split_rows(board))), indent=1),
    "json nulls": lambda board: json.dumps(
        [[cell or None for cell in row] for row in to_integer_rows(board)]
    ),
    "json indented": lambda board: json.dumps(
        {"id": 4, "grid": to_integer_rows(board), "size": 9}, indent=2
    ),
    "json flat": lambda board: json.dumps({"id": 4, "map": sum(to_integer_rows(board), [])}),
    "python": lambda board: "board9 = " + str(split_rows(board)).replace("],", "],\n"),
    "c": lambda board: (
        "int g[9][9] = "
        + str(to_integer_rows(board)).replace("],", "],\n").translate(str.maketrans("[]", "{}"))
        + ";"
    ),
    "sentence": lambda board: f"Can anyone help with {board}. Thanks!",
    "question": lambda board: f"Is it {board.replace('.', '0')}?",
    "bold line": lambda board: f"**{board}**",
    "forum code": lambda board: f"[code]{create_row_formatter('', '.')(board)}[/code]",
    "forum colours": lambda board: create_row_formatter(" ", ".")(
        create_cell_mapper("[color=#FF0000][b]{}[/b][/color]")(board)
    ),
    "html lines": lambda board: (
        f"<pre>{create_row_formatter('&nbsp;', '.', '', '<br>')(board)}</pre>"
    ),
    "html table": create_row_formatter("</td><td>", "", "<tr><td>", "</td></tr>"),
    "bold markdown": lambda board: format_markdown(create_cell_mapper("**{}**")(board)),
    "ellipses": lambda board: create_row_formatter("", ".")(board).replace("...", "…"),
    "line with ellipses": lambda board: board.replace("...", "…"),
    "numpy": lambda board: "[" + create_row_formatter(". ", "0", " [", ".]")(board)[1:] + "]",
    "savetxt": lambda board: "\n".join(
        " ".join(f"{cell:.18e}" for cell in row) for row in to_integer_rows(board)
    ),
    "numbered rows": lambda board: "\n".join(
        f"{number}. {''.join(row)}" for number, row in enumerate(split_rows(board), 1)
    ),
    "bracketed numbers": lambda board: "\n".join(
        f"{number}) {' '.join(row)}" for number, row in enumerate(split_rows(board), 1)
    ),
    "wrapped at 80": create_wrapping_formatter(80),
    "wrapped in mail": create_wrapping_formatter(38, "> "),
    "wrapped in a sentence": lambda board: f"Try this one: {board[:58]}\n{board[58:]} and tell me",
    "wrapped words": lambda board: textwrap.fill(" ".join(board), 72),
    "quoted twice": create_row_formatter("", ".", "> > "),
    "bullets": create_row_formatter(" ", "0", "- "),
    "three a line": create_wrapping_formatter(3),
}


class TextTestCase(CliTestCase):
    def read_givens(self, content, status=0):
        """Returns the givens of each puzzle in `content`, or else its error message."""
        return [
            record.get("givens") or record["message"]
            for record in self.get_records("read", "-", stdin=content, status=status)
        ]
