"""Loads the shared library that was built beside the program, and creates one reader."""

import ctypes
from pathlib import Path

from measure import BINARY


class Result(ctypes.Structure):
    """The leading fields of nine_result."""

    _fields_ = [
        ("kind", ctypes.c_int),
        ("page", ctypes.c_int),
        ("grid", ctypes.c_int64),
        ("record", ctypes.c_char_p),
        ("puzzle", ctypes.c_void_p),
    ]


library = ctypes.CDLL(str(Path(BINARY).resolve().with_name("libninesight.so")))
library.nine_reader_new.restype = ctypes.c_void_p
reader = ctypes.c_void_p(library.nine_reader_new())
