"""Measures the cell features of generated scenes and of the training photos."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from random import Random

import numpy as np

from ..scenes.assets import Assets
from ..scenes.classic import draw_classic_scene
from ..scenes.corpus_assets import load_assets
from ..scenes.labeled_grids import label_scene
from ..scenes.scene import Scene
from ..scenes.variants import draw_layout_scene, draw_random_scene
from ..training import grid_samples
from ..training.grid_samples import GridSample
from ..training.photos import load_photos
from ..training.stage import Arrays, Stage

DEPENDENCIES = ("digits_small", "digits_large", "symbols")
DATA_SETS = ("digits", "newspaper", "newspaper-filled", "pencil", "conflicts/train")

SceneSource = Callable[[Random, Assets], Scene]


def draw_large_scene(rng: Random, assets: Assets) -> Scene:
    return draw_random_scene(rng, assets, rng.choice(["12x12", "16x16", "16x16"]))


# Each source, with its numbers of training and of validation scenes.
SOURCES: dict[str, tuple[SceneSource, int, int]] = {
    "classic": (draw_classic_scene, 8000, 900),
    # Apps have the most ways to distinguish entries from givens, and are the cheapest to draw.
    "screen": (partial(draw_classic_scene, family_weights={"screen": 1}), 9000, 200),
    "variant": (draw_random_scene, 1200, 60),
    "large": (draw_large_scene, 400, 20),
    "constraint": (draw_layout_scene, 1000, 60),
}
GRIDS_PER_CHUNK = 20
DEGRADED_FRACTION = 0.5  # of the training grids, which are measured a second time


def measure_samples(samples: Iterable[GridSample], is_validation: bool) -> Arrays:
    """Return arrays that are named SIZE/FIELD, with a row for each grid."""
    rows: dict[str, list[np.ndarray]] = {}
    for sample in samples:
        is_degraded = not is_validation and random.random() < DEGRADED_FRACTION
        for copy in [sample, grid_samples.degrade_image(sample)] if is_degraded else [sample]:
            # The context model runs both before and after the reclassification.
            is_reclassified = not is_validation and random.random() < 0.5
            for name, values in grid_samples.classify_cells(copy, is_reclassified).items():
                stored = values.astype(np.float16) if values.dtype == np.float32 else values
                rows.setdefault(f"{sample.size}/{name}", []).append(stored)
    return {key: np.stack(values) for key, values in rows.items()}


def get_chunk_name(source_name: str, is_validation: bool) -> str:
    return f"{source_name} validation" if is_validation else source_name


def save_scenes(stage: Stage, source_name: str, is_validation: bool) -> None:
    draw_scene, training_count, validation_count = SOURCES[source_name]
    name = get_chunk_name(source_name, is_validation)
    count = stage.scale(validation_count if is_validation else training_count, 2)
    assets = load_assets(stage.data_directory, is_validation)

    def draw_samples(chunk: int) -> Iterator[GridSample]:
        for index in range(min(count, GRIDS_PER_CHUNK)):
            rng = Random(f"{stage.seed}/{stage.name}/{name}/{chunk}/{index}")
            yield grid_samples.convert_scene(label_scene(draw_scene(rng, assets)))

    stage.generate_chunks(
        name,
        lambda chunk: measure_samples(draw_samples(chunk), is_validation),
        max(1, count // GRIDS_PER_CHUNK),
    )


def save_photos(stage: Stage, is_validation: bool) -> None:
    photos = [p for p in load_photos(stage.data_directory) if p.is_held_out == is_validation]
    photos = photos[: stage.scale(len(photos), 2)]
    chunk_count = max(1, len(photos) // GRIDS_PER_CHUNK)

    def measure_chunk(chunk: int) -> Arrays:
        samples = map(grid_samples.convert_photo, photos[chunk::chunk_count])
        return measure_samples(filter(None, samples), is_validation)

    stage.generate_chunks(get_chunk_name("photo", is_validation), measure_chunk, chunk_count)


def run(stage: Stage) -> dict[str, float]:
    for is_validation in (True, False):
        save_photos(stage, is_validation)
        for source_name in SOURCES:
            save_scenes(stage, source_name, is_validation)
    return {}
