"""The records of docs/record.md as dataclasses. An absent field has its default value."""
from dataclasses import dataclass, field
from typing import Literal

from .errors import Error

DIGITS = ".123456789ABCDEFG"

Rule = Literal["diagonal", "hyper", "jigsaw", "killer", "samurai", "thermo", "arrow", "kropki", "consecutive", "xv", "greater-than", "odd-even", "whisper", "renban", "palindrome", "quadruple", "sandwich", "little-killer", "rising-diagonal", "falling-diagonal", "anti-knight", "anti-king", "non-consecutive", "disjoint-groups", "negative-kropki", "negative-xv", "negative-consecutive"]  # noqa: E501
TextFormat = Literal[
    "line", "grid", "sdk", "json", "link", "marks", "729", "s9b", "fpuzzles", "sudokupad"]
Point = tuple[float, float]
Status = Literal["solved", "conflict", "no-solution", "many-solutions", "too-hard"]


@dataclass(frozen=True)
class Cell:
    digit: int
    kind: Literal["empty", "given", "entry", "notes"]
    confidence: float
    runner_up: int
    centre: Point


@dataclass(frozen=True)
class Constraint:
    """A constraint such as a thermo. A sandwich has a `line`, such as "r3", instead of `cells`."""

    type: str
    cells: list[str] = field(default_factory=list)
    line: str | None = None
    sum: int | None = None
    digits: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Conflict:
    unit: str
    digit: int
    cells: list[str]
    sum: int | None = None
    constraint: Constraint | None = None


@dataclass(frozen=True)
class Box:
    width: int
    height: int


@dataclass(frozen=True)
class Cage:
    sum: int | None
    cells: list[str]


@dataclass(frozen=True)
class Candidate:
    """A digit in a cell, such as "r1c2"."""

    cell: str
    digit: int


@dataclass(frozen=True)
class Link:
    from_: list[Candidate]
    to: list[Candidate]
    strong: bool


@dataclass(frozen=True)
class Step:
    """One solving step. `where`, `technique` and `text` are increasingly specific hints."""

    where: str
    technique: str
    text: str
    rating: float
    cells: list[str]
    pattern: list[Candidate]
    place: list[Candidate] = field(default_factory=list)
    eliminate: list[Candidate] = field(default_factory=list)
    cell: str | None = None
    links: list[Link] = field(default_factory=list)
    lines: str | None = None
    eureka: str | None = None


@dataclass(frozen=True)
class Puzzle:
    """The result for one grid. Each board is a string in row-major order, with "." for empty."""

    source: str
    page: int
    grid: int
    status: Status
    givens: str
    entries: str
    solution: str | None
    sure: bool
    doubtful: list[str]
    repaired: list[str]
    conflicts: list[Conflict]
    verdict: Literal["blank", "unfinished", "correct", "mistakes"]
    mistakes: list[str]
    notes: dict[str, list[int]]
    size: int = 9
    rules: list[Rule] = field(default_factory=list)
    box: Box | None = None
    part: int | None = None
    regions: str | None = None
    cages: list[Cage] = field(default_factory=list)
    symbols: list[str] = field(default_factory=list)
    advice: str | None = None

    # The recognized region borders, cage borders and sums of a jigsaw or killer.
    borders: str | None = None
    walls: str | None = None
    sums: dict[str, int | None] = field(default_factory=dict)
    doubtful_borders: list[str] = field(default_factory=list)
    doubtful_walls: list[str] = field(default_factory=list)
    doubtful_sums: list[str] = field(default_factory=list)
    flaw: str | None = None

    # Set only for image input.
    corners: list[Point] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list, repr=False)
    minor: bool = False
    kinds_unknown: bool = False
    possible_mistakes: list[str] = field(default_factory=list)
    doubtful_notes: list[str] = field(default_factory=list)
    member: str | None = None
    warning: str | None = None

    # Set only for text input.
    line: int | None = None

    # Set only by a specific command or option.
    count: int | None = None
    count_stopped: bool = False
    valid: bool | None = None
    complete: bool | None = None
    steps: list[Step] = field(default_factory=list)
    rating: float | None = None
    difficulty: str | None = None
    candidates: list[list[int]] = field(default_factory=list)
    caption: str | None = None
    number: int | None = None
    label: str | None = None
    corrected: bool = False
    text: str | None = None
    text_error: str | None = None
    text_warning: str | None = None

    # The constraints of a variant such as thermo, and those that may be misread.
    constraints: list[Constraint] = field(default_factory=list)
    doubtful_constraints: list[Constraint] = field(default_factory=list)
    doubtful_drawings: list[str] = field(default_factory=list)

    # Production faults of an image.
    invalid: list[str] = field(default_factory=list)
    cut_off: int = 0

    def rows(self, board: Literal["givens", "entries", "solution"] = "solution") -> list[list[int]]:
        """Returns the field named `board` as rows of integers, with 0 for an empty cell."""
        cells = getattr(self, board)
        if cells is None:
            raise ValueError(f"the puzzle has no unique solution: its status is {self.status}")
        digits = [DIGITS.index(cell) for cell in cells]
        return [digits[start:start + self.size] for start in range(0, len(digits), self.size)]


@dataclass(frozen=True)
class NoGrid:
    """A page without a grid."""

    source: str
    page: int
    advice: str | None = None
    member: str | None = None
    warning: str | None = None
    cut_off: int = 0


@dataclass(frozen=True)
class Failure:
    """An unreadable page or a malformed puzzle."""

    source: str
    page: int
    grid: int
    error: Error


@dataclass(frozen=True)
class Place:
    """A grid that a finding refers to, and the cells to highlight in it."""

    source: str
    page: int
    grid: int | None
    caption: str | None
    cells: list[str]
    member: str | None = None
    corrected: bool = False
    message: str | None = None


@dataclass(frozen=True)
class Repair:
    """The correct digit for a cell, or the correct sum for its cage."""

    cell: str
    digit: int | None = None
    sum: int | None = None


@dataclass(frozen=True)
class Finding:
    """A problem that proofreading detected; see docs/proofreading.md."""

    finding: str
    severity: Literal["fault", "doubt", "advice"]
    title: str
    message: str
    grids: list[Place]
    repair: list[Repair] = field(default_factory=list)
    as_read: Status | None = None


@dataclass(frozen=True)
class Unchecked:
    """A proofreading check that was skipped."""

    unchecked: str


Result = Puzzle | NoGrid | Failure | Finding | Unchecked
