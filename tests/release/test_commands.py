"""The flags, exit statuses, records and output files of each release are unchanged.

A probe is a command line that a user's script might run, and an observer. An observer takes the
command's standard output and working directory, and returns the facts to lock.
"""
import csv
import json
import re
import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from harness import BINARY, ENVIRONMENT, TIMEOUT_SECONDS, parse_json_lines
from probe_values import CAGE_FIXES, EMPTY_CELL, FIXES, PUZZLE, READ_COMMANDS
from record_facts import describe_record, detect_file_type, summarize_record
from released import (BOOKLET_ARGUMENTS, INPUT_DIRECTORY, LATEST_VERSION, ReleaseCase,
                      find_differences, get_versions_through, load_findings)

DRAW_COMMANDS = ("solve", "check", "validate", "hint")


def observe_nothing(stdout, directory):
    return {}


def observe_output(stdout, directory):
    return {"output": stdout}


def observe_records(stdout, directory):
    return {"records": list(map(describe_record, parse_json_lines(stdout)))}


def observe_summaries(stdout, directory):
    return {"records": list(map(summarize_record, parse_json_lines(stdout)))}


def observe_step_count(stdout, directory):
    return {"steps": len(json.loads(stdout)["steps"])}


def observe_flags(stdout, directory):
    return dict.fromkeys(re.findall(r"^ +(?:-\w, )?(--[\w-]+)", stdout, re.MULTILINE), "listed")


def observe_drawing(stdout, directory):
    return {"files": {path.name: detect_file_type(path.read_bytes())
                      for path in directory.glob("drawn*")}}


def observe_stage_images(stdout, directory):
    return {"has pictures": any(directory.glob("stages/*.png"))}


def read_table(path):
    """Returns the index of each column of a CSV file, and its rows."""
    with open(path, encoding="utf-8-sig") as file:
        reader = csv.DictReader(file)
        return {name: index for index, name in enumerate(reader.fieldnames)}, list(reader)


def observe_batch(stdout, directory, output_name="out", version="1.0.0"):
    output_directory = directory / output_name
    columns, rows = read_table(output_directory / "results.csv")
    return {"columns": columns,
            "rows": [{**summarize_record(row), "kind": row.get("kind")} for row in rows],
            "files": {str(path.relative_to(output_directory)): detect_file_type(path.read_bytes())
                      for path in sorted(output_directory.rglob("*.*")) if path.is_file()},
            "puzzles": (output_directory / "puzzles.sdm").read_text(),
            "findings": list(map(describe_record, load_findings(output_directory, version))),
            **observe_records((output_directory / "results.jsonl").read_text(), directory)}


def observe_marks(stdout, directory):
    columns, rows = read_table(directory / "marks/marks.csv")
    return {"columns": columns, "rows": [{**row, "message": bool(row["message"])} for row in rows],
            "marked": sorted(path.name for path in directory.glob("marks/marked/*"))}


def list_probes_1_0_0():
    yield "--version", observe_nothing
    yield "--help", observe_nothing
    for command in (*READ_COMMANDS, "batch", "merge", "serve"):
        yield f"{command} --help", observe_flags
        yield f"{command} --no-such-flag", observe_nothing
    for command in READ_COMMANDS:
        for name in ("one.txt", "conflict.txt", "picture.png"):
            yield f"{command} --json {name}", observe_records
        for arguments in ("blank.png", "absent.txt", "locked.pdf", "--page 0 one.txt",
                          "--fix r0c0=x one.txt", "--timings one.txt", "faults.txt"):
            yield f"{command} {arguments}", observe_nothing
        yield f"{command} --json --page 2 --grid 2 --password secret locked.pdf", observe_summaries
        yield f"{command} --json --fix {FIXES} --fix r7c7=2 one.txt", observe_summaries
    for command in DRAW_COMMANDS:
        yield f"{command} one.txt -o drawn.png", observe_drawing
        yield f"{command} picture.png --clean --output drawn.jpg", observe_drawing
        yield f"{command} scan.tif -o drawn.pdf", observe_drawing
        yield f"{command} one.txt -o one.txt/drawn.png", observe_nothing
    for text_format in ("line", "grid", "sdk", "json", "link"):
        yield f"solve --format {text_format} one.txt", observe_output
        yield f"read --format {text_format} one.txt", observe_output
    for arguments in ("faults.txt", "letters.txt", "blank.png", "absent.txt", "cut.jpg",
                      "--count 5 conflict.txt", "--count=5 one.txt"):
        yield f"solve --json {arguments}", observe_records
    for arguments in ("faults.txt", "blank.png", "absent.txt", "-", PUZZLE, "--count 5 faults.txt"):
        yield f"solve --line {arguments}", observe_output
    yield "solve scan.tif -o drawn.jpeg", observe_drawing
    yield "solve --debug stages picture.png", observe_stage_images
    yield f"check --json --reveal --fix {EMPTY_CELL}=5:entry one.txt", observe_records
    yield f"read --fix {EMPTY_CELL}=5:entry one.txt", observe_output
    yield f"read --givens --fix {EMPTY_CELL}=5:entry one.txt", observe_output
    yield "validate --complete one.txt", observe_nothing
    yield "hint --level 1 one.txt", observe_nothing
    yield "hint --json --skip 2 one.txt", observe_step_count
    yield "hint --json --candidates one.txt", observe_records
    yield f"hint --json --fix {EMPTY_CELL}=5:entry one.txt", observe_records
    yield "batch book.pdf scan.tif picture.png blank.png faults.txt -o out", observe_batch
    yield ("batch locked.pdf --password secret --pages 2- --json --jobs 1 --output out",
           observe_summaries)
    yield "batch --files-from list --json -j 2 -o out", observe_summaries
    yield "batch blank.png -o out", observe_nothing
    yield "batch conflict.txt -o out", observe_nothing
    yield "batch absent.txt -o out", observe_nothing
    yield "batch locked.pdf --password secret --shard 1/2 --json -o one", observe_summaries
    yield "batch locked.pdf --password secret --shard 2/2 --json -o two", observe_summaries
    yield "merge one two --password secret --json --jobs 1 --output both", observe_summaries
    yield "merge one two --password secret -j 1 -o merged", observe_nothing
    yield "merge one -o merged", observe_nothing


def list_probes_1_1_0():
    for variant in ("killer", "jigsaw", "samurai", "diagonal", "hyper", "six"):
        yield f"solve --json --any-size {variant}.json", observe_records
        yield f"solve --line {variant}.json", observe_output
    for command in READ_COMMANDS:
        yield f"{command} --json --any-size --rules diagonal six.json", observe_summaries
        yield f"{command} killer.json", observe_nothing
    for arguments in ("solve six.json", "solve pages.zip", "hint killer.json", "rate jigsaw.json",
                      "explain chains.txt", f"hint --fix {EMPTY_CELL}=34:notes one.txt",
                      f"solve --fix {CAGE_FIXES} killer.json",
                      "solve --fix r1c1-r2c1=wall killer.json",
                      "solve --fix r1c2-r1c3=no-border jigsaw.json"):
        yield f"{arguments} --json", observe_records
    yield "solve --json --fix g3r1c1=1 samurai.json", observe_summaries
    yield "solve --json --rules classic diagonal.json", observe_summaries
    yield "solve --json --any-size --fix r1c1=#6 six.json", observe_summaries
    yield "solve --line --any-size six.json", observe_output
    yield "solve --rules no-such-rule one.txt", observe_nothing
    for text_format in ("marks", "729"):
        yield f"read --format {text_format} --fix {EMPTY_CELL}=14:notes one.txt", observe_output
    for command in DRAW_COMMANDS:
        yield (f"{command} killer.json --clean --per-page 1 --paper letter -o drawn.pdf",
               observe_drawing)
    yield "solve pages.zip -o drawn.pdf", observe_drawing
    for output_name, arguments in (
            ("answers", "answers.pdf"),
            ("corrected", "book.pdf variants.pdf --any-size --corrections corrections.txt"),
            ("booklet", BOOKLET_ARGUMENTS), ("any-size", f"{BOOKLET_ARGUMENTS} --any-size")):
        yield (f"batch {arguments} -o {output_name}",
               partial(observe_batch, output_name=output_name, version="1.1.0"))
    yield "batch --check picture.png blank.png -o marks", observe_marks
    yield "batch one.txt --corrections corrections.txt -o unmatched", observe_nothing


ADDED_PROBES = {"1.0.0": list_probes_1_0_0, "1.1.0": list_probes_1_1_0}


def run_probe(command_line, observe, directory):
    process = subprocess.run([BINARY, *command_line.split()], cwd=directory, env=ENVIRONMENT,
                             text=True, input=PUZZLE, capture_output=True, timeout=TIMEOUT_SECONDS)
    try:
        facts = {"exit status": process.returncode, **observe(process.stdout, directory)}
    except (OSError, ValueError, KeyError) as error:
        raise AssertionError(f"ninesight {command_line}: {error}\n{process.stderr}") from None
    for path in directory.glob("drawn*"):
        path.unlink()
    return facts


def collect_command_facts(version):
    with tempfile.TemporaryDirectory() as parent:
        directory = Path(shutil.copytree(INPUT_DIRECTORY, Path(parent, "work")))
        (directory / "list").write_text("one.txt\nletters.txt\n")
        return {command_line: run_probe(command_line, observe, directory)
                for earlier in get_versions_through(version)
                for command_line, observe in ADDED_PROBES[earlier]()}


class Commands(ReleaseCase):
    def test_commands_are_compatible(self):
        self.assert_facts_compatible("commands", collect_command_facts(LATEST_VERSION))

    def test_the_comparison_allows_only_additions(self):
        record = {"status": "solved", "size": 9, "cells": [{"digit": 1}, {"digit": 2}]}

        def is_compatible(**changes):
            return not any(find_differences(describe_record(record),
                                            describe_record({**record, **changes})))

        self.assertTrue(is_compatible(rules="classic", cells=[{"digit": 3, "notes": []}]))
        self.assertFalse(is_compatible(status="done"))
        self.assertFalse(is_compatible(size=81))
        self.assertFalse(is_compatible(cells=[{"value": 1}]))
        self.assertFalse(is_compatible(cells=[{"digit": 1}, {"digit": "2"}]))
