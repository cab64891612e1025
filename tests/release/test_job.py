"""The options of the C API's job, which the ABI does not show, have their released effects."""
import ctypes
import json

from probe_values import CAGE_FIXES, FIXES, READ_COMMANDS
from record_facts import describe_record, detect_file_type, summarize_record
from released import BUILD_DIRECTORY, INPUT_DIRECTORY, ReleaseCase

# Each probe is an input's name, and options as `name=value`, separated by "&".
RECORD_PROBES = (
    *(("one.txt", f"command={command}") for command in READ_COMMANDS),
    ("one.txt", "source=named&count=3"), ("one.txt", "command=hint&level=1&skip=1&candidates=true"),
    ("one.txt", "corrections=page 1, grid 1: r1c1=1"), ("book.pdf", "page=2&grid=2&captions=true"),
    ("killer.json", f"fix={CAGE_FIXES}"))
SUMMARY_PROBES = (
    *(("six.json", f"any-size={value}") for value in ("true", "false", "auto")),
    ("six.json", "any-size=auto&grid=1"), ("one.txt", "rules=diagonal,hyper"),
    ("one.txt", f"fix={FIXES}&fix=r7c7=2"), ("one.txt", "records=false"),
    ("conflict.txt", "findings=true"), ("faults.txt", "command=solve"), ("picture.png", "grid=9"),
    ("one.txt", "no-such-option=1"), ("one.txt", "page=0"))
DRAWING_PROBES = (
    *(("one.txt", f"style={style}")
      for style in ("solution", "check", "reveal", "conflicts", "hint")),
    ("picture.png", "style=plain"),
    *(("picture.png", f"output={output}") for output in ("jpeg", "png", "pdf")),
    ("killer.json", "clean=true&output=pdf&per-page=1&paper=letter"))


class Result(ctypes.Structure):
    """The first members of nine_result."""
    _fields_ = [("kind", ctypes.c_int), ("page", ctypes.c_int), ("grid", ctypes.c_int64),
                ("record", ctypes.c_char_p)]


def collect_results(library, reader, describe):
    results, result = [], ctypes.POINTER(Result)()
    while not (error := library.nine_job_next(reader, ctypes.byref(result))):
        record = result.contents.record
        results.append({"kind": result.contents.kind,
                        "record": describe(json.loads(record)) if record else None})
    return {"results": results, "error": error}


def collect_records(library, reader):
    return collect_results(library, reader, describe_record)


def collect_summaries(library, reader):
    return collect_results(library, reader, summarize_record)


def collect_drawing(library, reader):
    data, size = ctypes.c_void_p(), ctypes.c_size_t()
    error = library.nine_job_draw_memory(reader, ctypes.byref(data), ctypes.byref(size))
    return {"error": error, "type": detect_file_type(ctypes.string_at(data, size.value))}


def run_job(library, reader, name, options, collect):
    request = ctypes.c_void_p(library.nine_request_new())
    try:
        for option in options.split("&"):
            if error := library.nine_request_set(request, *option.encode().split(b"=", 1)):
                return {"request error": error}
        error = (library.nine_open_file(reader, bytes(INPUT_DIRECTORY / name))
                 or library.nine_job_start(reader, request))
        return {"start error": error} if error else collect(library, reader)
    finally:
        library.nine_close(reader)
        library.nine_request_free(request)


def collect_job_facts():
    library = ctypes.CDLL(str(BUILD_DIRECTORY / "libninesight.so.1"))
    library.nine_reader_new.restype = library.nine_request_new.restype = ctypes.c_void_p
    reader = ctypes.c_void_p(library.nine_reader_new())
    try:
        return {f"{name} {options}": run_job(library, reader, name, options, collect)
                for probes, collect in ((RECORD_PROBES, collect_records),
                                        (SUMMARY_PROBES, collect_summaries),
                                        (DRAWING_PROBES, collect_drawing))
                for name, options in probes}
    finally:
        library.nine_reader_free(reader)


class Job(ReleaseCase):
    def test_options_are_compatible(self):
        self.assert_facts_compatible("job", collect_job_facts(), first_version="1.1.0")
