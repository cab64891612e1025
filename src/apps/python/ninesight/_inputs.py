"""Converts each supported input type to a path, file content or pixels."""
import json
import os
import re
import sys
from typing import Any, Protocol, Sequence

from ._library import Pixels
from ._pixels import convert_array, convert_image
from .records import Puzzle

MAX_BOARD_SIZE = 16
MIN_PUZZLE_LENGTH = 16
GAME_ID_OR_RECORD_PATTERN = re.compile(r'\d+(x\d+)?[a-z]*:|{"')
LINK_PATTERN = re.compile(r"https?://|(www\.)?f-puzzles\.com/|sudokupad\.app/|(fpuz(zles)?)?N4I")
# The fields of a result that state its puzzle.
PUZZLE_FIELDS = ("givens", "entries", "notes", "size", "rules", "box", "part", "regions", "borders",
                 "cages", "walls", "sums", "flaw", "constraints", "symbols")


class Readable(Protocol):
    def read(self) -> bytes | str: ...


class ArrayLike(Protocol):
    def __array__(self) -> Any: ...


class ImageLike(Protocol):
    def getbands(self) -> tuple[str, ...]: ...


Input = (str | os.PathLike | bytes | bytearray | memoryview | Readable | ImageLike | ArrayLike
         | Puzzle | Sequence)


def normalize_input(value: Any) -> str | bytes | Pixels:
    """Returns a path as str, file content as bytes, or pixels."""
    pillow = sys.modules.get("PIL.Image")
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, str):
        return _encode_content(value) if _is_puzzle_text(value) else value
    if isinstance(value, (bytes, bytearray, memoryview)):
        return bytes(value)
    if isinstance(value, Puzzle):
        return _encode_puzzle(value)
    if isinstance(value, (list, tuple)):
        if value and all(isinstance(item, Puzzle) for item in value):
            return b"".join(map(_encode_puzzle, value))
        return _encode_board(value)
    if pillow and isinstance(value, pillow.Image):
        return convert_image(value)
    if hasattr(value, "__array__"):
        return _normalize_array(value)
    if hasattr(value, "read"):
        return _encode_content(value.read())
    raise TypeError("the input must be a path, text, bytes, a file, a Pillow image, a NumPy array, "
                    f"a list of rows or a Puzzle, not {type(value).__name__}")


def _encode_content(data: bytes | str) -> bytes:
    return data.encode(errors="replace") if isinstance(data, str) else bytes(data)


def _encode_puzzle(puzzle: Puzzle) -> bytes:
    """Serializes `puzzle` as one line of JSON Lines."""
    fields = {name: getattr(puzzle, name) for name in PUZZLE_FIELDS}
    return json.dumps(fields, default=vars).encode() + b"\n"


def _is_puzzle_text(text: str) -> bool:
    """Whether `text` is neither an existing path nor shaped like one.

    A malformed puzzle then gets the parser's error, and a misspelled path the system's.
    """
    if os.path.exists(text):
        return False
    if GAME_ID_OR_RECORD_PATTERN.match(text) or LINK_PATTERN.match(text):
        return True
    if "\n" in text or len(text) >= 81 and "/" not in text.partition("://")[0]:
        return True
    return len(text) >= MIN_PUZZLE_LENGTH and not re.search(r"[^\W\d_]|/", text)


def _convert_to_builtin(value: Any) -> Any:
    """Converts NumPy values to lists and numbers, recursively. A masked cell becomes None."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, (list, tuple)):
        return [_convert_to_builtin(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _encode_board(board: Any) -> bytes:
    """Serializes `board` as JSON for the text parser.

    A square of numbers becomes a record, so that its size is not guessed.
    """
    rows = _convert_to_builtin(board)
    size = len(rows)
    is_square = all(isinstance(row, list) and len(row) == size for row in rows)
    if size in (4, 6, 8, 12, 16) and is_square and all(
            not cell or cell != cell or cell in range(-1, size + 1)  # NaN differs from itself.
            for row in rows for cell in row):
        rows = {"size": size, "givens": rows}
    return json.dumps(rows, ensure_ascii=False).encode()


def _normalize_array(value: ArrayLike) -> bytes | Pixels:
    import numpy

    array = numpy.asanyarray(value)
    if array.ndim in (1, 2) and array.size <= MAX_BOARD_SIZE ** 2:
        return _encode_board(array)
    is_masked = isinstance(array, numpy.ma.MaskedArray)
    return convert_array(array if is_masked else numpy.asarray(array))
