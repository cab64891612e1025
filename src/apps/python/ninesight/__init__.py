"""Reads, checks and solves Sudoku from photos, books and text.

    [puzzle] = ninesight.solve("photo.jpg")
    print(puzzle.solution, puzzle.sure)

An input is a path, puzzle text, a link, bytes, a file, a Pillow image, a NumPy array, a list of
rows, or an earlier result. All functions are thread-safe.
"""
from __future__ import annotations

import warnings
from typing import TYPE_CHECKING, Any, Generator, Literal, Mapping, TypedDict

from . import _job, _library
from ._inputs import Input
from .errors import (Error, FormatError, LimitError, MissingError, NoGridError, OutOfMemoryError,
                     PasswordError, ReadError, UsageError, WriteError)
from .records import (Box, Cage, Candidate, Cell, Conflict, Constraint, Failure, Finding, Link,
                      NoGrid, Place, Puzzle, Repair, Result, Rule, Step, TextFormat, Unchecked)

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "solve", "check", "read", "hint", "explain", "rate", "validate", "results", "draw",
    "format_text", "Constraint", "TextFormat",
    "Input", "Options", "Result", "Puzzle", "NoGrid", "Failure", "Finding", "Unchecked",
    "Box", "Cage", "Candidate", "Cell", "Conflict", "Link", "Place", "Repair", "Rule", "Step",
    "Error", "FormatError", "LimitError", "MissingError", "NoGridError", "OutOfMemoryError",
    "PasswordError", "ReadError", "UsageError", "WriteError",
]
__version__: str = _library.lib.nine_version().decode()

Command = Literal["solve", "check", "read", "hint", "explain", "rate", "validate"]


class Options(TypedDict, total=False):
    """The job options of ninesight.h, and `password`. None selects the default value."""

    password: str | None
    source: str | None
    page: int | None
    grid: int | None
    any_size: bool
    rules: str | list[Rule] | None
    add_rules: str | list[Rule] | None
    format: TextFormat | None
    givens: bool
    fix: str | list[str] | None
    corrections: str | list[str] | None
    count: int | None
    level: int | None
    skip: int | None
    candidates: bool
    captions: bool
    findings: bool
    style: Literal["solution", "check", "reveal", "conflicts", "hint", "plain"]
    clean: bool
    per_page: int
    paper: str
    output: Literal["jpeg", "png", "pdf"]


def solve(x: Input, **options: Unpack[Options]) -> list[Puzzle]:
    """Returns each puzzle in `x` with its `solution`. Raises NoGridError if there is none."""
    return _collect_puzzles(x, "solve", options)


def check(x: Input, **options: Unpack[Options]) -> list[Puzzle]:
    """Like solve(); `verdict` and `mistakes` evaluate the player's entries."""
    return _collect_puzzles(x, "check", options)


def read(x: Input, **options: Unpack[Options]) -> list[Puzzle]:
    """Like solve(); `givens`, `entries` and `notes` are the contents of `x`."""
    return _collect_puzzles(x, "read", options)


def hint(x: Input, **options: Unpack[Options]) -> list[Puzzle]:
    """Like solve(), with the easiest next step as the last of `steps`."""
    return _collect_puzzles(x, "hint", options)


def explain(x: Input, **options: Unpack[Options]) -> list[Puzzle]:
    """Like solve(), with all the `steps` to the solution."""
    return _collect_puzzles(x, "explain", options)


def rate(x: Input, **options: Unpack[Options]) -> list[Puzzle]:
    """Like solve(), with `rating` and `difficulty`."""
    return _collect_puzzles(x, "rate", options)


def validate(x: Input, **options: Unpack[Options]) -> list[Puzzle]:
    """Like solve(), with `valid` and `complete`."""
    return _collect_puzzles(x, "validate", options)


def results(x: Input, command: Command = "solve",
            **options: Unpack[Options]) -> Generator[Result, None, None]:
    """Yields each result of `command` on `x` lazily, and continues after a Failure."""
    with _job.start_job(x, {**options, "command": command}) as job:
        yield from job.iterate_results()


def draw(x: Input, command: Command = "solve", **options: Unpack[Options]) -> bytes:
    """Returns one annotated page of `x` as JPEG or PNG, or all pages with output="pdf"."""
    with _job.start_job(x, {**options, "command": command, "records": False}) as job:
        return job.draw_output()


def format_text(x: Input, text_format: TextFormat = "line", command: Command = "read",
                **options: Unpack[Options]) -> str:
    """Returns each puzzle of `x` in `text_format`, or with command="solve" each solution.

    Raises UsageError if a puzzle has no such text, and warns if the format omits its rules.
    """
    texts = []
    for puzzle in _collect_puzzles(x, command, {**options, "format": text_format}):
        if puzzle.text is None:
            raise UsageError(f"grid {puzzle.grid} has no {text_format} text: {puzzle.text_error}")
        if puzzle.text_warning:
            warnings.warn(puzzle.text_warning, stacklevel=2)
        if not puzzle.sure:
            warnings.warn(f"grid {puzzle.grid} may be misread", stacklevel=2)
        texts.append(puzzle.text)
    return "\n".join(texts)


def _collect_puzzles(x: Input, command: Command, options: Mapping[str, Any]) -> list[Puzzle]:
    if options.get("findings"):
        raise UsageError("findings=True requires results(): this function returns only puzzles")
    puzzles, advice = [], None
    with _job.start_job(x, {**options, "command": command}) as job:
        for result in job.iterate_results():
            if isinstance(result, Failure):
                raise result.error
            if isinstance(result, Puzzle):
                puzzles.append(result)
            elif isinstance(result, NoGrid):
                advice = advice or result.advice
    if not puzzles:
        raise NoGridError(f"{job.error_prefix}no grid found" + (f": {advice}" if advice else ""))
    return puzzles
