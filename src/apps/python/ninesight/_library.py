"""Loads the shared library, and declares the parts of ninesight.h that a job uses."""
import ctypes
import os
from ctypes import POINTER, c_bool, c_char_p, c_int, c_int64, c_size_t, c_void_p

SONAME = "libninesight.so.1"
END = 1
PUZZLE, NO_GRID, ERROR, PAGE_END, FINDING, UNCHECKED = range(6)


class Pixels(ctypes.Structure):
    _fields_ = [("data", c_char_p), ("width", c_int), ("height", c_int), ("channels", c_int),
                ("stride", c_size_t)]
    owner: object  # If `data` is an address, this keeps its memory allocated.


class JobResult(ctypes.Structure):
    _fields_ = [("kind", c_int), ("page", c_int), ("grid", c_int64), ("record", c_char_p),
                ("puzzle", c_void_p), ("error", c_int), ("last", c_bool)]


# Each function's return type, followed by its parameter types.
_SIGNATURES: dict[str, tuple] = {
    "nine_version": (c_char_p,),
    "nine_reader_new": (c_void_p,),
    "nine_reader_free": (None, c_void_p),
    "nine_message": (c_char_p, c_void_p),
    "nine_set_password": (c_int, c_void_p, c_char_p),
    "nine_open_file": (c_int, c_void_p, c_char_p),
    "nine_open_memory": (c_int, c_void_p, c_char_p, c_size_t),
    "nine_open_pixels": (c_int, c_void_p, POINTER(Pixels)),
    "nine_close": (None, c_void_p),
    "nine_page_count": (c_int, c_void_p),
    "nine_request_new": (c_void_p,),
    "nine_request_free": (None, c_void_p),
    "nine_request_set": (c_int, c_void_p, c_char_p, c_char_p),
    "nine_request_message": (c_char_p, c_void_p),
    "nine_job_start": (c_int, c_void_p, c_void_p),
    "nine_job_next": (c_int, c_void_p, POINTER(POINTER(JobResult))),
    "nine_draw_warning": (c_char_p, c_void_p),
    "nine_job_draw_memory": (c_int, c_void_p, POINTER(c_void_p), POINTER(c_size_t)),
}


def _load_library() -> ctypes.CDLL:
    """Tries NINESIGHT_LIBRARY, else the link or copy in this package, else the system path."""
    bundled_path = os.path.join(os.path.dirname(__file__), SONAME)
    default_path = bundled_path if os.path.exists(bundled_path) else SONAME
    try:
        library = ctypes.CDLL(os.environ.get("NINESIGHT_LIBRARY") or default_path)
        for function_name, (return_type, *parameter_types) in _SIGNATURES.items():
            getattr(library, function_name).restype = return_type
            getattr(library, function_name).argtypes = parameter_types
    except (OSError, AttributeError) as error:
        raise ImportError(f"ninesight cannot load its C library ({error}): install it with `sudo "
                          "make install` or the .deb, or set NINESIGHT_LIBRARY to its "
                          "path") from error
    return library


lib = _load_library()
