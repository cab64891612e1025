"""Lattices that are not Sudoku, with independently chosen shape, lines, fills and text."""

from random import Random
from string import ascii_uppercase

from .assets import sample_weighted
from .rulings import Panel
from .sheet import WIDE_SANS, WORDS, blend_colors, expand_box

SUDOKU_SIZES = (4, 6, 8, 9, 12, 16)
TYPE_WEIGHTS = {"table": 55, "crossword": 17, "kakuro": 10, "kenken": 17, "board": 9, "paper": 7}
TEXT_WEIGHTS = {"": 18, "digits": 28, "numbers": 24, "days": 8, "letters": 13, "words": 9}


def sample_decoy_shape(rng: Random, decoy_type: str) -> tuple[int, int]:
    """Return the columns and rows. Most are those of a Sudoku, since the others are easy."""
    if decoy_type == "paper":
        return rng.randint(10, 30), rng.randint(10, 30)
    if decoy_type == "board":
        return (rng.choice([8, 8, 8, 10]),) * 2
    if decoy_type == "kenken":
        return (rng.choice([4, 4, 5, 6, 6, 7, 8, 9, 9]),) * 2
    size = rng.choice([4, 4, 6, 6, 8, 8, 12, 12, 16, *[9] * 7, 5, 7, 10, 11, 13, 15])
    return size, size if rng.random() < 0.7 else max(3, size + rng.randint(-3, 4))


def _draw_texts(panel: Panel, cells: list[int], text_type: str) -> None:
    rng = panel.rng
    # Sparse digits in a 9 x 9 lattice are a Sudoku with uniform lines, even if they conflict.
    is_classic = text_type == "digits" and panel.columns == 9
    fraction = rng.choice([1, rng.uniform(0.72 if is_classic else 0.35, 1)])
    low, high = rng.choice([(1, min(9, panel.columns)), (1, 9), (0, 9)])
    limit, first_day = rng.choice([20, 40, 99, 99, 999]), rng.randint(-5, 1)
    height = rng.uniform(0.3, 0.62) / (1 if text_type in ("digits", "letters") else 1.5)
    x, y = (0.5, 0.5) if rng.random() < 0.8 else (rng.uniform(0.35, 0.65), rng.uniform(0.3, 0.7))
    for i in cells if text_type else []:
        texts = {
            "digits": rng.randint(low, high),
            "numbers": rng.randint(0, limit),
            "days": max(0, i + first_day) or "",
            "letters": rng.choice(ascii_uppercase),
            "words": rng.choice(WORDS)[:4],
        }
        if rng.random() < fraction:
            panel.draw_text(panel.get_point(i, x, y), texts[text_type], height)


def _sample_major_lines(panel: Panel) -> list[int] | None:
    """Return regions for a header, for groups of rows, or for blocks that are not boxes."""
    rng, columns = panel.rng, panel.columns
    is_sudoku_shape = columns == panel.rows and columns in SUDOKU_SIZES
    span = rng.choice([5] if is_sudoku_shape else [2, 3, 3, 4, 5, 5])
    return rng.choice(
        [
            None,
            None,
            None,
            [(i < columns) + 2 * (i % columns == 0) for i in panel.cells],
            panel.list_blocks(columns, rng.randint(2, 5)),
            panel.list_blocks(span, span) if min(columns, panel.rows) != 9 else None,
        ]
    )


def _draw_table(panel: Panel) -> None:
    rng, columns = panel.rng, panel.columns
    is_shaded = rng.choice(
        [
            lambda i: False,
            lambda i: False,
            lambda i: i < columns,
            lambda i: i < columns or i % columns == 0,
            lambda i: i // columns % 2,
            lambda i: rng.random() < 0.3,
        ]
    )
    for i in filter(is_shaded, panel.cells):
        panel.sheet.fill_box(panel.get_cell_box(i), panel.ruling.tint)
    panel.draw_lines(_sample_major_lines(panel))
    _draw_texts(panel, list(panel.cells), sample_weighted(rng, TEXT_WEIGHTS))


def _draw_blocked_grid(panel: Panel, is_kakuro: bool) -> None:
    """Draw a crossword or a kakuro, which may be filled in."""
    rng, sheet, ruling, columns = panel.rng, panel.sheet, panel.ruling, panel.columns
    blocked = set(rng.sample(panel.cells, round(len(panel.cells) * rng.uniform(0.1, 0.25))))
    if is_kakuro:
        blocked |= {i for i in panel.cells if i < columns or i % columns == 0}
    elif rng.random() < 0.4:
        blocked |= {i for i in panel.cells if i // columns % 2 and i % columns % 2}
    color = blend_colors(ruling.paper, ruling.ink, rng.choice([1, 1, rng.uniform(0.2, 0.8)]))
    inset, has_words = rng.choice([0, 0, 0.08]), not is_kakuro and rng.random() < 0.2
    for i in sorted(blocked):
        sheet.fill_box(expand_box(panel.get_cell_box(i), -inset * panel.cell_size), color)
        if is_kakuro and rng.random() < 0.8:
            sheet.draw.line(panel.get_cell_box(i), rng.choice([ruling.paper, ruling.ink]), 1)
        for x, y in ((0.7, 0.3), (0.3, 0.72)):
            if has_words:
                panel.draw_text(panel.get_point(i, 0.5, y), rng.choice(WORDS)[:6], 0.15)
            elif is_kakuro and rng.random() < 0.6:
                panel.draw_text(panel.get_point(i, x, y), rng.randint(3, 35), 0.24)
    panel.draw_lines()
    open_cells = [i for i in panel.cells if i not in blocked]
    for number, i in enumerate([] if is_kakuro or has_words else open_cells):
        if i < columns or i % columns == 0 or {i - 1, i - columns} & blocked:
            panel.draw_text(panel.get_point(i, 0.05, 0.18), number // 2 + 1, 0.19, 0)
    if rng.random() < 0.35:
        _draw_texts(panel, open_cells, "digits" if is_kakuro else "letters")


def _draw_kenken(panel: Panel) -> None:
    rng = panel.rng
    cages = panel.sample_cages(rng.choice([[1, 2, 2, 2, 3, 3, 4], [2, 2, 3]]))
    panel.draw_lines(cages)
    height = rng.uniform(0.14, 0.26)
    for start in sorted(set(cages)):
        sign = rng.choice("++xx-/") * (cages.count(start) > 1)
        panel.draw_text(panel.get_point(start, 0.08, 0.2), f"{rng.randint(1, 24)}{sign}", height, 0)


def _draw_game_board(panel: Panel) -> None:
    rng, sheet, ruling = panel.rng, panel.sheet, panel.ruling
    dark = blend_colors(ruling.paper, ruling.ink, rng.choice([0, *[rng.uniform(0.15, 1)] * 4]))
    fraction, has_discs = rng.choice([0, rng.uniform(0.1, 0.5)]), rng.random() < 0.4
    for i in panel.cells:
        if (i // panel.columns + i % panel.columns) % 2:
            sheet.fill_box(panel.get_cell_box(i), dark)
        if rng.random() < fraction:
            piece = "\N{BLACK CIRCLE}" if has_discs else chr(0x2654 + rng.randrange(12))
            color = rng.choice([ruling.ink, ruling.tint])
            sheet.draw_text(panel.get_point(i), piece, WIDE_SANS, 0.65 * panel.cell_size, color)
    if dark == ruling.paper or rng.random() < 0.5:
        panel.draw_lines()


def draw_decoy(panel: Panel, decoy_type: str) -> None:
    """Draw a decoy of `decoy_type`, which is a key of TYPE_WEIGHTS."""
    if decoy_type == "table":
        _draw_table(panel)
    elif decoy_type == "kenken":
        _draw_kenken(panel)
    elif decoy_type == "board":
        _draw_game_board(panel)
    elif decoy_type == "paper":
        panel.draw_lines(_sample_major_lines(panel))
        _draw_texts(panel, list(panel.cells), panel.rng.choice(["", "", "digits"]))
    else:
        _draw_blocked_grid(panel, decoy_type == "kakuro")
