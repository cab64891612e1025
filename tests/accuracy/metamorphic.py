"""Checks that rotating, scaling, padding or re-encoding an image does not change a sure result.

It needs no labels: each transformed image is compared with its original. A comparison counts as

  same     the result is the same, and still sure
  unsure   the result is no longer sure, whether or not it is the same
  missed   no grid was found
  CHANGED  the result is sure, but differs in a digit, a role, the rules or the solution

The exit status is 1 if any result is CHANGED.
"""

import argparse
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from PIL import Image, ImageOps
from scoring import load_labels, merge_digits, parse_json_lines

SET_NAMES = ("apps", "screens", "handfilled", "wild", "variants/found")
COMPARED_FIELDS = ("givens", "entries", "rules", "status", "solution", "mistakes")
OUTCOMES = ("same", "unsure", "missed", "CHANGED")
MAX_SIDE = 1600  # pixels; a larger original is reduced first, to save time


def scale_image(image, factor):
    size = round(image.width * factor), round(image.height * factor)
    return image.resize(size, Image.Resampling.BICUBIC)


# The key is the end of the file name, which selects the format.
TRANSFORMS = {
    "rotated-90.png": lambda image: image.transpose(Image.Transpose.ROTATE_90),
    "rotated-7.png": lambda image: image.rotate(
        7, Image.Resampling.BICUBIC, expand=True, fillcolor="white"
    ),
    "scaled-0.6.png": lambda image: scale_image(image, 0.6),
    "scaled-1.7.png": lambda image: scale_image(image, 1.7),
    "padded.png": lambda image: ImageOps.expand(image, min(image.size) // 2, "gray"),
    "quality-60.jpg": lambda image: image,
}


def list_images(data, count_per_set):
    """Return evenly spaced images with one labelled grid, or all if `count_per_set` is 0."""
    images = []
    for name in SET_NAMES:
        labels = [label for label in load_labels(data / name) if len(label["grids"]) == 1]
        step = max(1, len(labels) // count_per_set) if count_per_set else 1
        images += [data / name / label["file"] for label in labels[::step][: count_per_set or None]]
    return images


def read_variations(binary, path):
    """Return the records of the image at `path`, and of each transform, by the transform's name."""
    with Image.open(path) as file, tempfile.TemporaryDirectory() as directory:
        original = ImageOps.exif_transpose(file).convert("RGB")
        original.thumbnail((MAX_SIDE, MAX_SIDE))
        paths = []
        for name, transform in {"original.png": lambda image: image, **TRANSFORMS}.items():
            paths.append(Path(directory, name))
            transform(original).save(paths[-1], quality=60, compress_level=0)
        process = subprocess.run(
            [binary, "check", "--json", "--any-size", *paths], capture_output=True, text=True
        )
    if not 0 <= process.returncode <= 4:
        sys.exit(f"{path}: exit status {process.returncode}: {process.stderr[-300:]}")
    records = defaultdict(list)
    for record in parse_json_lines(process.stdout):
        if record.get("givens"):
            records[Path(record["source"]).name].append(record)
    return records


def compare_records(original, records):
    """Return the outcome for the one of `records` that is most similar to `original`."""
    if not records:
        return "missed"
    digits = merge_digits(original)
    record = max(records, key=lambda other: sum(map(str.__eq__, digits, merge_digits(other))))
    if not record["sure"]:
        return "unsure"
    is_same = all(original.get(field) == record.get(field) for field in COMPARED_FIELDS)
    return "same" if is_same else "CHANGED"


def count_changes(binary, images):
    """Print the outcomes of each transform, and return the number of CHANGED results."""
    counts = defaultdict(Counter)
    for path in images:
        records = read_variations(binary, path)
        originals = records["original.png"]
        if len(originals) != 1 or not originals[0]["sure"]:
            continue
        for name in TRANSFORMS:
            outcome = compare_records(originals[0], records[name])
            counts[name][outcome] += 1
            if outcome != "same":
                print(f"  {path.parent.name}/{path.name} {name}: {outcome}", file=sys.stderr)
    if not counts:
        sys.exit("no original image has a sure result")
    print(f"{'transform':18}", *(f"{outcome:>8}" for outcome in OUTCOMES))
    for name, outcomes in counts.items():
        print(f"{Path(name).stem:18}", *(f"{outcomes[outcome]:8}" for outcome in OUTCOMES))
    return sum(outcomes["CHANGED"] for outcomes in counts.values())


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("binary")
    parser.add_argument("data", type=Path)
    parser.add_argument("--count", type=int, default=0, help="images of each set (default: all)")
    arguments = parser.parse_args()
    images = list_images(arguments.data, arguments.count)
    sys.exit(1 if count_changes(arguments.binary, images) else 0)


if __name__ == "__main__":
    main()
