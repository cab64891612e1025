"""Loads the facts that were recorded from each release, and compares the current build's."""
import json
from pathlib import Path

from harness import BINARY, CliTestCase, parse_json_lines

RELEASE_ROOT = Path(__file__).resolve().parent
INPUT_DIRECTORY = RELEASE_ROOT / "inputs"
BUILD_DIRECTORY = Path(BINARY).parent
# In release order. Each has a directory in RELEASE_ROOT.
VERSIONS = ("1.0.0", "1.1.0")
LATEST_VERSION = VERSIONS[-1]
ADDED_FINDING_TYPES = {
    "1.0.0": ("conflict", "no-solution", "many-solutions", "repeat", "disguised-repeat",
              "wrong-answer", "mistakes", "unsure"),
    "1.1.0": ("misplaced-answer", "missing-answer", "same-solution", "difficulty"),
}
MAX_REPORTED_DIFFERENCES = 40
BOOKLET_ARGUMENTS = "one.txt six.json --rules classic --clean --per-page 2 --paper a4"
# Deliberate changes, whose upgrade steps are in CHANGELOG.md. Each probe on the left must now give
# the facts that were recorded for the probe on the right.
CHANGED_PROBES = {
    # Release 1.1.0 omitted grids of other sizes than 9 x 9 unless they were requested.
    "solve --line six.json": "solve --line --any-size six.json",
    "solve six.json --json": "solve --json --any-size six.json",
    f"batch {BOOKLET_ARGUMENTS} -o booklet": f"batch {BOOKLET_ARGUMENTS} --any-size -o any-size",
    "POST solve six.json": "POST solve?any_size=true six.json",
    "six.json any-size=false": "six.json any-size=true",
    "six.json any-size=auto&grid=1": "six.json any-size=true",
}


def get_versions_through(version):
    return VERSIONS[:VERSIONS.index(version) + 1]


def load_findings(output_directory, version):
    """Returns the findings of the types that `version` has; later releases may add types."""
    types = {name for earlier in get_versions_through(version)
             for name in ADDED_FINDING_TYPES[earlier]}
    findings = parse_json_lines((output_directory / "findings.jsonl").read_text())
    return [finding for finding in findings if finding["finding"] in types]


def save_facts(version, name, facts):
    """Writes `facts`, which maps each probe to a dictionary, with one line for each probe."""
    lines = (f"{json.dumps(probe)}: {json.dumps(observed, ensure_ascii=False)}"
             for probe, observed in facts.items())
    (RELEASE_ROOT / version / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def find_differences(expected, actual, path=""):
    """Yields each value that `actual` lacks or changes. Dictionaries may gain keys at any depth."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key, value in expected.items():
            if key in actual:
                yield from find_differences(value, actual[key], f"{path} / {key}")
            else:
                yield f"{path} / {key}: missing"
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for index, pair in enumerate(zip(expected, actual)):
            yield from find_differences(*pair, f"{path} / {index}")
    elif expected != actual or isinstance(expected, bool) != isinstance(actual, bool):
        yield f"{path}: expected {expected!r:.200}, got {actual!r:.200}"


class ReleaseCase(CliTestCase):
    def assert_compatible(self, expected, actual):
        differences = list(find_differences(expected, actual))
        if differences:
            self.fail("\n".join([f"{len(differences)} released values are missing or changed:",
                                 *differences[:MAX_REPORTED_DIFFERENCES]]))

    def assert_facts_compatible(self, name, facts, first_version=VERSIONS[0]):
        """Compares `facts` with NAME.json of `first_version` and of every later release."""
        for version in VERSIONS[VERSIONS.index(first_version):]:
            with self.subTest(version=version):
                recorded = json.loads((RELEASE_ROOT / version / f"{name}.json").read_text())
                expected = {probe: recorded[CHANGED_PROBES.get(probe, probe)] for probe in recorded}
                self.assert_compatible(expected, facts)
