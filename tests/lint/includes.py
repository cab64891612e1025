"""Checks the #include graph of the C sources. Usage: includes.py SOURCE_DIRECTORY

It checks the order of the layers, that the modules of a directory form no cycle, and that no header
consists only of #include lines. A module is a .c file together with the .h file of the same name.
"""
import graphlib
import posixpath
import re
import sys
from pathlib import Path
from typing import Iterator, NamedTuple

# A layer may include itself, the layers before it, and ninesight.h. A file belongs to the first
# layer that contains it, so "host" holds only the table of host functions.
LAYERS = ["core/base", "core/puzzle", "core/constraints", "core/solver", "core/formats",
          "core/geometry", "core/detection", "core/recognition", "core/inference", "core/pipeline",
          "core/proofread", "core/page_text", "core/render", "core/report",
          "host/os", "host/image", "host/pdf", "host/ocr", "host", "job", "api"]
# An app may include these, but not the private headers below. It reaches src/api by ninesight.h.
APP_PREFIXES = ("core/", "host/", "job/")
PRIVATE_HEADERS = {"job/reader_state.h"}
# The command-line program starts the other two native apps through these headers.
EXTRA_APP_HEADERS = {"cli": ("apps/batch/batch.h", "apps/batch/batch_options.h",
                             "apps/batch/output_directory.h", "apps/batch/page_range.h",
                             "apps/server/server.h")}
UNLAYERED_HEADERS = {"ninesight.h", "page_files.inc"}
# Standard C without signals and threads, libc's text functions, and the compilers' intrinsics.
CORE_SYSTEM_HEADERS = set("""
    assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp stdalign stdarg
    stdatomic stdbool stdckdint stddef stdint stdio stdlib stdnoreturn string tgmath time uchar
    wchar wctype iconv strings immintrin arm_neon wasm_simd128""".split())

INCLUDE_PATTERN = re.compile(r'\s*#\s*include\s*(["<])(.+?)[">]')
COMMENT_PATTERN = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
GUARD_PATTERN = re.compile(r"#\s*(ifndef \w+|define \w+_H|endif|pragma once)")


class Include(NamedTuple):
    file: str  # relative to the source directory, as is `header`
    line_number: int
    header: str
    is_system: bool


def parse_includes(root: Path, file: str) -> Iterator[Include]:
    for line_number, line in enumerate((root / file).read_text().splitlines(), 1):
        match = INCLUDE_PATTERN.match(line)
        if match and match[2] not in UNLAYERED_HEADERS:
            header = posixpath.normpath(match[2])
            is_system = match[1] == "<" and not (root / header).exists()
            yield Include(file, line_number, header, is_system)


def get_app_name(file: str) -> str | None:
    parts = file.split("/")
    return parts[1] if parts[0] == "apps" and len(parts) > 2 else None


def find_layer_index(file: str) -> int | None:
    return next((i for i, layer in enumerate(LAYERS) if file.startswith(f"{layer}/")), None)


def is_allowed(include: Include) -> bool:
    file, header = include.file, include.header
    if include.is_system:
        return not file.startswith("core/") or header.removesuffix(".h") in CORE_SYSTEM_HEADERS
    if app := get_app_name(file):
        prefixes = (f"apps/{app}/", *APP_PREFIXES, *EXTRA_APP_HEADERS.get(app, ()))
        return header.startswith(prefixes) and header not in PRIVATE_HEADERS
    file_layer, header_layer = find_layer_index(file), find_layer_index(header)
    return file_layer is not None and header_layer is not None and header_layer <= file_layer


def find_cycles(includes: list[Include]) -> Iterator[list[str]]:
    """Yields cycles of modules, each including the next, until the remaining graph has none."""
    includers: dict[str, set[str]] = {}
    for include in includes:
        module, included = (posixpath.splitext(name)[0] for name in (include.file, include.header))
        if not include.is_system and module != included:
            includers.setdefault(included, set()).add(module)
    while True:
        try:
            graphlib.TopologicalSorter({key: sorted(includers[key]) for key in includers}).prepare()
            return
        except graphlib.CycleError as error:
            cycle = error.args[1]
            includers[cycle[1]].remove(cycle[0])
            yield cycle


def has_only_includes(text: str) -> bool:
    lines = (line.strip() for line in COMMENT_PATTERN.sub("", text).splitlines())
    return all(not line or INCLUDE_PATTERN.match(line) or GUARD_PATTERN.fullmatch(line)
               for line in lines)


def find_violations(root: Path, files: list[str]) -> Iterator[str]:
    includes = [include for file in files for include in parse_includes(root, file)]
    for file in files:
        if get_app_name(file) is None and find_layer_index(file) is None:
            yield f"{root / file}: its directory is not in LAYERS of {Path(__file__).name}"
        if file.endswith(".h") and has_only_includes((root / file).read_text()):
            yield f"{root / file}: declares nothing; include its headers directly"
    for include in includes:
        if not is_allowed(include):
            yield (f"{root / include.file}:{include.line_number}: "
                   f"{posixpath.dirname(include.file)} may not include {include.header}")
    for cycle in find_cycles(includes):
        yield f"{root}: include cycle: {' -> '.join(cycle)}"


def main() -> None:
    root = Path(sys.argv[1])
    files = sorted(path.relative_to(root).as_posix() for path in root.rglob("*.[ch]"))
    if not files:
        sys.exit(f"{root} contains no C files")
    if violations := list(find_violations(root, files)):
        sys.exit("\n".join(violations))


if __name__ == "__main__":
    main()
