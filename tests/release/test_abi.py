"""The library runs the C programs that were written for each release."""
import os
import re
import subprocess
from xml.etree import ElementTree

from harness import ROOT
from PIL import Image
from probe_values import SOLUTION
from released import (BUILD_DIRECTORY, INPUT_DIRECTORY, LATEST_VERSION, RELEASE_ROOT, VERSIONS,
                      ReleaseCase, get_versions_through)

# Callers hold these only by pointer, and the header allows new members at their ends.
EXTENSIBLE_STRUCTS = ("nine_grid", "nine_page", "nine_step", "nine_result")


def read_header(version):
    return (RELEASE_ROOT / version / "ninesight.h").read_text()


def format_type(types, node):
    """Returns the type that `node` refers to, with typedefs resolved."""
    target = types[node.get("type-id")]
    if target.tag == "pointer-type-def":
        return format_type(types, target) + " *"
    if target.tag == "qualified-type-def":
        return format_type(types, target) + " const" * (target.get("const") == "yes")
    if target.tag == "array-type-def":
        return format_type(types, target) + "".join(f"[{axis.get('length')}]" for axis in target)
    if target.tag == "typedef-decl":
        return format_type(types, target)
    if target.tag == "function-type":
        return format_signature(types, target)
    return target.get("name")


def format_signature(types, function):
    parameters = ", ".join(format_type(types, node) if node.get("type-id") else "..."
                           for node in function.iter("parameter"))
    return f"{format_type(types, function.find('return'))} ({parameters})"


def describe_layout(types, struct):
    members = {member[0].get("name"):
               f"{format_type(types, member[0])} at bit {member.get('layout-offset-in-bits')}"
               for member in struct.iter("data-member") if member[0].get("name") != "reserved"}
    if struct.get("name") not in EXTENSIBLE_STRUCTS:
        members["size in bits"] = struct.get("size-in-bits")
    return members


def collect_abi_facts(version):
    """Returns the exported functions and the types in the header of `version`, read with abidw.

    abidiff is not used, because it cannot allow new members at the end of a struct without also
    ignoring other changes to that struct.
    """
    corpus = ElementTree.fromstring(
        subprocess.check_output(["abidw", BUILD_DIRECTORY / "libninesight.so.1"]))
    types = {node.get("id"): node for node in corpus.iter() if node.get("id")}
    public_types = re.findall(r"typedef (?:struct|enum) (\w+) {", read_header(version))
    facts = {"library": {"soname": corpus.get("soname")}}
    # Matched by name: abidw does not link a function to its symbol if another file calls it first.
    exported_names = {symbol.get("name") for symbol in corpus.iter("elf-symbol")}
    for node in corpus.iter():
        name = node.get("name")
        if node.tag == "function-decl" and name in exported_names:
            facts[name] = {"type": format_signature(types, node)}
        elif node.tag == "class-decl" and name in public_types and len(node):
            facts[f"struct {name}"] = describe_layout(types, node)
        elif node.tag == "enum-decl" and name in public_types:
            facts[f"enum {name}"] = {value.get("name"): int(value.get("value"))
                                     for value in node.iter("enumerator")}
    return dict(sorted(facts.items()))


class Library(ReleaseCase):
    def run_program(self, source, include_directory, *arguments):
        """Builds `source` and runs it in the input directory. Returns its standard output."""
        program = self.directory / source.stem
        subprocess.run(["cc", "-Wall", "-Wextra", "-Werror", "-I", include_directory, source,
                        "-L", BUILD_DIRECTORY, "-lninesight", "-o", program], check=True)
        frame = Image.open(INPUT_DIRECTORY / "picture.png").convert("L").tobytes()
        process = subprocess.run([program, *arguments], cwd=INPUT_DIRECTORY, capture_output=True,
                                 env={**os.environ, "LD_LIBRARY_PATH": BUILD_DIRECTORY},
                                 input=frame)
        self.assertEqual(process.returncode, 0, process.stderr.decode())
        return process.stdout.decode()

    def run_caller(self, version, include_directory):
        """Runs the caller of `version`, and returns the library functions that it imports."""
        source = RELEASE_ROOT / f"caller_{version.replace('.', '_')}.c"
        self.run_program(source, include_directory, self.directory / "drawn.png")
        symbols = subprocess.check_output(["nm", "-Du", self.directory / source.stem], text=True)
        return set(re.findall(r"nine_\w+", symbols))

    def test_functions_and_public_types_are_compatible(self):
        self.assert_facts_compatible("abi", collect_abi_facts(LATEST_VERSION))

    def test_callers_built_with_a_released_header_run(self):
        for version in VERSIONS:
            with self.subTest(version=version):
                imported = set().union(*(self.run_caller(earlier, RELEASE_ROOT / version)
                                         for earlier in get_versions_through(version)))
                declared = set(re.findall(r"\b(nine_\w+)\(", read_header(version)))
                self.assertEqual(imported, declared - {"nine_stage_callback"},
                                 "the callers must use every released function")

    def test_callers_built_with_the_current_header_run(self):
        for version in VERSIONS:
            with self.subTest(version=version):
                self.run_caller(version, ROOT / "include")

    def test_the_current_header_compiles_as_c11_and_cpp(self):
        source = '#include "ninesight.h"\nint main(void) { return !nine_version(); }\n'
        for compiler, language, standard in (("cc", "c", "c11"), ("c++", "c++", "c++11"),
                                             ("c++", "c++", "c++23")):
            with self.subTest(standard=standard):
                process = subprocess.run(
                    [compiler, f"-std={standard}", "-pedantic-errors", "-Wall", "-Wextra",
                     "-Werror", "-I", ROOT / "include", "-x", language, "-", "-L", BUILD_DIRECTORY,
                     "-lninesight", "-o", self.directory / "program"],
                    input=source, capture_output=True, text=True)
                self.assertEqual(process.returncode, 0, process.stderr)

    def test_the_documented_example_solves_and_draws(self):
        source = RELEASE_ROOT / "1.1.0/examples/job.c"
        for include_directory, name in ((RELEASE_ROOT / "1.1.0", "solved.jpg"),
                                        (ROOT / "include", "solved.pdf")):
            with self.subTest(name=name):
                stdout = self.run_program(source, include_directory, "picture.png",
                                          self.directory / name)
                self.assertEqual(stdout, f"{SOLUTION}\n")
                self.assertEqual(self.run_ninesight("read", name).stdout, f"{SOLUTION}\n")
