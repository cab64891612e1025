"""Writes the scenes of one family, and their labels.jsonl, to a directory."""

import argparse
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

from . import FAMILIES, draw_scene, samples
from .puzzles import DigitChange
from .scene import Scene, write_scenes


def _parse_change(text: str) -> DigitChange:
    if not re.fullmatch(r"[1-9]:[1-9]", text):
        raise argparse.ArgumentTypeError(f"expected CORRECT:WRITTEN, such as 8:3, not {text!r}")
    return int(text[0]), int(text[2])


def _create_parser() -> argparse.ArgumentParser:
    listing = [f"{family}: {', '.join(cases)}" for family, (cases, _) in FAMILIES.items()]
    wrapper = textwrap.TextWrapper(78, "  ", "    ", break_on_hyphens=False)
    parser = argparse.ArgumentParser(
        prog="python3 -m models.scenes",
        description=__doc__,
        epilog="cases:\n" + "\n".join(map(wrapper.fill, listing)),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("family", choices=[*FAMILIES, "samples"])
    parser.add_argument("output_directory", type=Path)
    parser.add_argument("-n", "--count", type=int, help="number of images (default: one per case)")
    parser.add_argument("--seed", type=int, default=0, help="the first seed (default: 0)")
    parser.add_argument("--case", action="append", help="draw only this case; may be repeated")
    parser.add_argument("--change", type=_parse_change, metavar="8:3", help="write one 8 as a 3")
    return parser


def _generate_scenes(args: argparse.Namespace) -> Iterator[tuple[str, Scene]]:
    """Yield (file stem, scene) pairs. Each cycle through the cases uses the next seed."""
    cases = args.case or FAMILIES[args.family][0]
    for k in range(len(cases) if args.count is None else args.count):
        case, seed = cases[k % len(cases)], args.seed + k // len(cases)
        yield f"{case}-{seed}", draw_scene(args.family, case, seed, args.change)


def main() -> None:
    parser = _create_parser()
    args = parser.parse_args()
    try:
        write_scenes(
            args.output_directory,
            samples.draw_samples() if args.family == "samples" else _generate_scenes(args),
        )
    except (ValueError, OSError) as error:
        parser.exit(1, f"{parser.prog}: {error}\n")


if __name__ == "__main__":
    main()
