"""Solves f-puzzles links, and again after export: fpuzzles_links.py BINARY FILE

FILE has a JSON object on each line, with the payload `fpuzzles`, its `solution`, and the keys of
its constraints as `categories`. A puzzle that is not solved must be refused by one of those keys.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from scoring import parse_json_lines

MIN_SOLVED_COUNT = 71


def read_links(binary: str, links: list[str], text_format: str) -> list[dict[str, Any]]:
    process = subprocess.run(
        [binary, "read", "--json", "--format", text_format, "-"],
        text=True,
        input="\n".join(links),
        capture_output=True,
    )
    return parse_json_lines(process.stdout)


def main() -> None:
    binary, path = sys.argv[1:]
    labels = parse_json_lines(Path(path).read_text())
    links = [f"https://www.f-puzzles.com/?load={label['fpuzzles']}" for label in labels]
    solved, refused_count = [], 0
    for label, record in zip(labels, read_links(binary, links, "sudokupad"), strict=True):
        if record.get("solution") == label["solution"]:
            solved.append(record)
        elif any(json.dumps(key) in record.get("message", "") for key in label["categories"]):
            refused_count += 1
        else:
            print(f"{label['title']}: {record.get('message', record['status'])}")
    copies = read_links(binary, [record["text"] for record in solved], "sudokupad")
    exported_count = sum(
        all(copy.get(key) == record[key] for key in ("solution", "rules", "text"))
        for record, copy in zip(solved, copies, strict=True)
    )
    print(
        f"fpuzzles     {len(solved)} of {len(labels)} solved, {exported_count} again after export;"
        f" {refused_count} refused by name"
    )
    if len(solved) + refused_count < len(labels) or exported_count < max(
        len(solved), MIN_SOLVED_COUNT
    ):
        sys.exit("not every f-puzzles link was solved twice or refused by name")


if __name__ == "__main__":
    main()
