"""Generates seeded, labelled images of Sudoku. `python3 -m models.scenes -h` lists the cases."""

from collections.abc import Callable
from random import Random

from . import books, decoys, hand_drawn, hand_filled, printed, screens, variants
from .puzzles import DigitChange
from .scene import Scene

FAMILIES: dict[str, tuple[list[str], Callable[..., Scene]]] = {
    "printed": (printed.CASES, printed.draw_case),
    "decoys": (decoys.CASES, decoys.draw_case),
    "filled": (hand_filled.CASES, hand_filled.draw_case),
    "screens": (screens.CASES, screens.draw_case),
    "drawn": (hand_drawn.CASES, hand_drawn.draw_case),
    "books": (books.CASES, books.draw_case),
    "variants": (variants.CASES, variants.draw_case),
}
FAMILIES_WITH_ENTRIES = ("filled", "screens")


def draw_scene(family: str, case: str, seed: int = 0, change: DigitChange | None = None) -> Scene:
    """Draw one `case` of `family`. The same arguments always give the same scene.

    With `change=(8, 3)` the scene differs in one cell only, where the player has entered a 3
    instead of an 8. Raises ValueError for an unknown `case`, or a `change` in a family without
    entries.
    """
    cases, draw_case = FAMILIES[family]
    if case not in cases:
        raise ValueError(f"unknown case {case!r} in family {family}; expected {', '.join(cases)}")
    if change and family not in FAMILIES_WITH_ENTRIES:
        expected = " or ".join(FAMILIES_WITH_ENTRIES)
        raise ValueError(f"cannot change an entry in family {family}; expected {expected}")
    rng = Random(f"{family}/{case}/{seed}")
    return draw_case(case, rng, change) if change else draw_case(case, rng)
