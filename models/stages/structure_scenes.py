"""Draws the scenes of the structure network, and adds real photos of classic grids."""

from functools import partial

from ..scenes.assets import Assets
from ..scenes.corpus_assets import load_assets
from ..training.photos import load_photos
from ..training.stage import Arrays, Stage
from ..training.structure_dataset import draw_chunk

DEPENDENCIES = ()
DATA_SETS = ("digits", "newspaper", "newspaper-filled", "pencil", "conflicts/train")

CHUNK_COUNTS = {"training": 300, "validation": 16}  # of 100 scenes
MIN_CHUNK_FRACTION = 0.15


def run(stage: Stage) -> dict[str, float]:
    all_photos = load_photos(stage.data_directory)

    def draw_split_chunk(name: str, assets: Assets, index: int) -> Arrays:
        fraction = min(1, max(MIN_CHUNK_FRACTION, stage.fraction * CHUNK_COUNTS[name]))
        photos = [photo for photo in all_photos if photo.is_held_out == (name == "validation")]
        return draw_chunk(f"{stage.seed}/{stage.name}/{name}/{index}", assets, photos, fraction)

    for name, count in CHUNK_COUNTS.items():
        assets = load_assets(stage.data_directory, name == "validation")
        stage.generate_chunks(name, partial(draw_split_chunk, name, assets), stage.scale(count))
    return {}
