"""Runs one job on a pooled reader. ctypes releases the GIL during each library call."""
import atexit
import ctypes
import json
import os
import warnings
from contextlib import ExitStack, contextmanager
from typing import Any, Iterator, Mapping

from . import _library, records
from ._decoding import decode_record
from ._inputs import Input, normalize_input
from ._library import JobResult, Pixels, lib
from .errors import OutOfMemoryError, UsageError, create_error

# A reader loads the models for its first image, so readers are reused. list.pop and list.append
# are atomic, so the pool needs no lock and is safe across a fork.
_idle_readers: list[int] = []
_MAX_IDLE_READERS = os.cpu_count() or 1

_RECORD_TYPES: dict[int, type] = {
    _library.PUZZLE: records.Puzzle, _library.NO_GRID: records.NoGrid,
    _library.FINDING: records.Finding, _library.UNCHECKED: records.Unchecked}


@atexit.register
def _free_readers() -> None:
    while _idle_readers:
        lib.nine_reader_free(_idle_readers.pop())


def _check_allocation(pointer: int | None, object_name: str) -> int:
    if not pointer:
        raise OutOfMemoryError(f"out of memory: cannot allocate a {object_name}")
    return pointer


@contextmanager
def _acquire_reader() -> Iterator[int]:
    try:
        reader = _idle_readers.pop()
    except IndexError:
        reader = _check_allocation(lib.nine_reader_new(), "reader")
    try:
        yield reader
    finally:
        lib.nine_close(reader)
        lib.nine_set_password(reader, None)
        if len(_idle_readers) < _MAX_IDLE_READERS:
            _idle_readers.append(reader)
        else:
            lib.nine_reader_free(reader)


def _encode_c_string(value: object, parameter_name: str) -> bytes:
    encoded = os.fsencode(str(value).lower() if isinstance(value, bool) else str(value))
    if b"\0" in encoded:
        raise UsageError(f"{parameter_name} contains a NUL character")
    return encoded


def _set_options(request: int, options: Mapping[str, Any]) -> None:
    for keyword, values in options.items():
        name = _encode_c_string(keyword.replace("_", "-"), "an option name")
        for value in values if isinstance(values, (list, tuple)) else [values]:
            if value is None:
                continue
            if code := lib.nine_request_set(request, name, _encode_c_string(value, keyword)):
                raise create_error(code, lib.nine_request_message(request).decode(errors="replace"))


class Job:
    def __init__(self, reader: int, source: str) -> None:
        self.reader = reader
        self.error_prefix = f"{source}: " if source else ""

    def check_status(self, code: int) -> None:
        """Raises the exception for `code`, unless it is NINE_OK."""
        if code:
            message = lib.nine_message(self.reader).decode(errors="replace")
            raise create_error(code, self.error_prefix + message)

    def open_input(self, content: str | bytes | Pixels) -> None:
        if isinstance(content, str):
            code = lib.nine_open_file(self.reader, _encode_c_string(content, "the path"))
        elif isinstance(content, bytes):
            code = lib.nine_open_memory(self.reader, content, len(content))
        else:
            code = lib.nine_open_pixels(self.reader, content)
        self.check_status(code)

    def iterate_results(self) -> Iterator[records.Result]:
        pointer = ctypes.POINTER(JobResult)()
        while (code := lib.nine_job_next(self.reader, pointer)) != _library.END:
            self.check_status(code)
            result = pointer.contents
            if result.kind == _library.ERROR:
                record = json.loads(result.record)
                location = f"page {result.page}: " if lib.nine_page_count(self.reader) > 1 else ""
                error = create_error(result.error, self.error_prefix + location + record["message"])
                yield records.Failure(record["source"], result.page, result.grid, error)
            elif result.kind in _RECORD_TYPES:
                yield decode_record(_RECORD_TYPES[result.kind], result.record)

    def draw_output(self) -> bytes:
        data, size = ctypes.c_void_p(), ctypes.c_size_t()
        self.check_status(lib.nine_job_draw_memory(self.reader, data, size))
        if warning := lib.nine_draw_warning(self.reader):
            warnings.warn(warning.decode(), stacklevel=3)
        return ctypes.string_at(data, size.value)


@contextmanager
def start_job(input_value: Input, options: Mapping[str, Any]) -> Iterator[Job]:
    # The library does not copy `content`, so it must stay referenced until the reader is closed.
    content = normalize_input(input_value)
    options = {"source": content if isinstance(content, str) else "", "any_size": True, **options}
    if isinstance(options.get("rules"), (list, tuple)):
        options["rules"] = ",".join(options["rules"]) or "classic"
    password = options.pop("password", None)
    with ExitStack() as stack:
        request = _check_allocation(lib.nine_request_new(), "request")
        stack.callback(lib.nine_request_free, request)
        _set_options(request, options)
        job = Job(stack.enter_context(_acquire_reader()), options["source"])
        if password is not None:
            encoded_password = _encode_c_string(password, "password")
            job.check_status(lib.nine_set_password(job.reader, encoded_password))
        job.open_input(content)
        job.check_status(lib.nine_job_start(job.reader, request))
        yield job
