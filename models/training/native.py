"""Loads the training library, which is the product's C code with the wrappers in models/native."""

import ctypes
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

DEFAULT_LIBRARY_PATH = Path(__file__).parents[2] / "build" / "libninesight-training.so"
MAX_LINES = 17  # as in src/core/geometry/mesh.h


class ImageBuffer(ctypes.Structure):
    """An `image_buffer` that borrows a gray [height, width] or RGB [height, width, 3] array."""

    _fields_ = [("pixels", ctypes.c_void_p)] + [
        (name, ctypes.c_int) for name in ("width", "height", "channels")
    ]

    def __init__(self, pixels: np.ndarray) -> None:
        self.array = np.ascontiguousarray(pixels, np.uint8)
        height, width, channel_count = np.atleast_3d(self.array).shape
        super().__init__(self.array.ctypes.data, width, height, channel_count)


class Mesh(ctypes.Structure):
    """A `grid_mesh`. `intersections` is [size + 1, size + 1, 2]: the x and y of each, in pixels."""

    _fields_ = [("size", ctypes.c_int), ("points", ctypes.c_float * 2 * MAX_LINES * MAX_LINES)]

    def __init__(self, intersections: np.ndarray | None = None) -> None:
        super().__init__()
        if intersections is not None:
            self.size = len(intersections) - 1
            self.get_intersections()[:] = intersections

    def get_intersections(self) -> np.ndarray:
        return np.ctypeslib.as_array(self.points)[: self.size + 1, : self.size + 1]


class ModelWeights(ctypes.Structure):
    _fields_ = [("data", ctypes.c_void_p), ("size", ctypes.c_size_t)]


WeightsLoader = ctypes.CFUNCTYPE(None, ctypes.c_char_p, ctypes.POINTER(ModelWeights))
# The C code does not own the loaders, or the buffers that they return.
active_loaders: list[Any] = []


@cache
def load_library() -> ctypes.CDLL:
    return ctypes.CDLL(os.environ.get("TRAINING_LIBRARY", str(DEFAULT_LIBRARY_PATH)))


def convert_argument(argument: Any) -> Any:
    if isinstance(argument, np.ndarray):
        if not argument.flags.c_contiguous:
            raise ValueError(f"an array of shape {argument.shape} is not contiguous")
        return ctypes.c_void_p(argument.ctypes.data)
    if isinstance(argument, ctypes.Structure):
        return ctypes.byref(argument)
    return ctypes.c_float(argument) if isinstance(argument, float) else argument


def call(function_name: str, *arguments: Any, result_type: Any = ctypes.c_int) -> Any:
    """Call a C function. Arrays and structures are passed by pointer, and a float as a C float."""
    function = getattr(load_library(), function_name)
    function.restype = result_type
    return function(*map(convert_argument, arguments))


def use_weights(find_file: Callable[[str], Path]) -> None:
    """Make the C code load each weights file again, from the path that `find_file` returns."""

    @cache
    def read_file(file_name: bytes) -> np.ndarray:
        return np.fromfile(find_file(file_name.decode()), np.uint8)

    def load_weights(file_name: bytes, weights: Any) -> None:
        contents = read_file(file_name)
        weights[0] = ModelWeights(contents.ctypes.data, contents.size)

    active_loaders.append(WeightsLoader(load_weights))
    call("set_weights_loader", active_loaders[-1], result_type=None)
