"""Scenes of Sudoku variants on screens and on paper, in random styles."""

from random import Random

from ..assets import Assets, load_basic_assets, sample_weighted
from ..damage import apply_damage
from ..scene import Scene
from .board import VariantBoard
from .drawing import capture_board, draw_board
from .random_layout import sample_layout
from .records import Record, parse_entries, parse_record
from .sampling import sample_puzzle, sample_state
from .styles import sample_variant_style

VARIANT_WEIGHTS = {
    "4x4": 1.5,
    "6x6": 3,
    "8x8": 1.5,
    "12x12": 2,
    "16x16": 4,
    "diagonal": 3.5,
    "hyper": 3.5,
    "samurai": 2,
    "jigsaw": 15,
    "jigsaw-6x6": 3,
    "jigsaw-diagonal": 2,
    "killer": 38,
    "killer-6x6": 5,
    "killer-diagonal": 2,
    "unknown": 8,
    "classic": 6,
}
CASES = list(VARIANT_WEIGHTS)
DAMAGED_FRACTION = 0.06


def draw_random_scene(rng: Random, assets: Assets, variant_name: str | None = None) -> Scene:
    """Draw a scene of `variant_name`, or of a random variant if it is None."""
    variant_name = variant_name or sample_weighted(rng, VARIANT_WEIGHTS)
    puzzle = sample_puzzle(rng, variant_name)
    style = sample_variant_style(rng, puzzle)
    state = sample_state(rng, puzzle, is_playable=puzzle.size <= 9 or not style.is_on_paper)
    scene = capture_board(draw_board(rng, assets, style, puzzle, state))
    scene.metadata["kind"] = variant_name
    return scene


def draw_record_scene(
    rng: Random, assets: Assets, record: Record, medium: str = "", caption: str = ""
) -> Scene:
    """Draw the puzzle of `record` in a random style.

    `medium` is "screen", "photo", "scan" or "screen-photo", and is random if it is empty. Rules
    without a drawing appear only in `caption`. If the record has a `solution` and no `entries`,
    some scenes get random entries and candidates.
    """
    puzzle = parse_record(record)
    style = sample_variant_style(rng, puzzle, medium)
    state = sample_state(rng, puzzle, is_playable="solution" in record and "entries" not in record)
    if "entries" in record:
        state.entries[:] = parse_entries(record)
    return capture_board(draw_board(rng, assets, style, puzzle, state, caption))


def draw_layout_board(rng: Random, assets: Assets, size: int) -> VariantBoard:
    """Draw dense random constraints and digits, which form no valid puzzle, for training."""
    puzzle = sample_layout(rng, size)
    style = sample_variant_style(rng, puzzle)
    state = sample_state(rng, puzzle, is_playable=size <= 9 or not style.is_on_paper)
    board = draw_board(rng, assets, style, puzzle, state)
    if puzzle.extent == 9 and rng.random() < DAMAGED_FRACTION:
        apply_damage(board.sheet, rng, assets, not style.is_on_paper)
    return board


def draw_layout_scene(rng: Random, assets: Assets, size: int = 9) -> Scene:
    """Return a scene of draw_layout_board(). A few of size 9 are samurai, with five grids."""
    return capture_board(draw_layout_board(rng, assets, size))


def draw_case(case: str, rng: Random) -> Scene:
    return draw_random_scene(rng, load_basic_assets(), case)
