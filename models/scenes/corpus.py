"""Writes a large, randomized set of labelled images for training the recognizer."""

import argparse
import json
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from . import variants
from .assets import Assets
from .classic import draw_classic_scene
from .corpus_assets import load_assets
from .scene import Scene

VALIDATION_FRACTION = 0.15


def write_corpus(
    data_directory: Path,
    output_directory: Path,
    count: int,
    seed: int,
    draw_scene: Callable[[Random, Assets], Scene],
) -> None:
    """Write `count` images from `draw_scene`, and labels.jsonl, to `output_directory`.

    The labels are written last, so a directory that has them is complete.
    """
    assets_by_split = [
        load_assets(data_directory, is_validation) for is_validation in (False, True)
    ]
    lines = []
    output_directory.mkdir(parents=True, exist_ok=True)
    for index in range(count):
        rng = Random(f"corpus/{seed}/{index}")
        is_validation = rng.random() < VALIDATION_FRACTION
        scene = draw_scene(rng, assets_by_split[is_validation])
        name = scene.save(output_directory, f"{scene.metadata['family']}-{seed}-{index}").name
        lines.append(
            json.dumps(scene.build_label(name, include_details=True) | {"left_out": is_validation})
        )
    (output_directory / "labels.jsonl").write_text("".join(line + "\n" for line in lines))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m models.scenes.corpus", description=__doc__)
    parser.add_argument("data_directory", type=Path, help="the directory that contains digits/")
    parser.add_argument("output_directory", type=Path)
    parser.add_argument("count", type=int)
    parser.add_argument("seed", type=int)
    parser.add_argument("--variants", action="store_true", help="draw Sudoku variants")
    parser.add_argument("--kind", choices=variants.CASES, help="draw only this variant")
    args = parser.parse_args()
    draw_scene: Callable[[Random, Assets], Scene] = draw_classic_scene
    if args.variants or args.kind:
        draw_scene = partial(variants.draw_random_scene, variant_name=args.kind)
    try:
        write_corpus(args.data_directory, args.output_directory, args.count, args.seed, draw_scene)
    except (OSError, subprocess.CalledProcessError) as error:
        parser.exit(1, f"{parser.prog}: {error}\n")


if __name__ == "__main__":
    main()
