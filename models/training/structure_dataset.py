"""Draws the scenes of the structure network, and samples its input from them with the C code."""

import traceback
from random import Random

import numpy as np

from ..scenes.assets import Assets
from ..scenes.classic import draw_classic_scene
from ..scenes.labeled_grids import LabeledGrid, label_scene
from ..scenes.variants import draw_layout_board
from ..scenes.variants.drawing import capture_board
from ..scenes.variants.puzzle import VariantPuzzle
from . import native
from .photos import Photo, find_intersections
from .structure_labels import SiteLabels, find_channels, label_board

LUMA_RESOLUTION = 32  # pixels per cell, as in structure_input.h; the other planes have half as many
CLASSIC_FRACTION = 0.14  # of the 9 x 9 scenes
PHOTO_COUNT = 5  # real classic photos in a chunk
MAX_RETRY_COUNT = 2
# The number of scenes of each size in a chunk. Small grids are cheap, but have few sites.
SCENE_COUNTS = {4: 3, 5: 1, 6: 10, 7: 1, 8: 3, 9: 75, 12: 1, 16: 1}


def jitter_mesh(rng: Random, intersections: np.ndarray) -> np.ndarray:
    """Add the errors of a detected mesh: a shift, a change of scale, and noise at each point."""
    generator, size = np.random.default_rng(rng.getrandbits(32)), len(intersections) - 1
    cell_size = np.linalg.norm(intersections[0, 0] - intersections[-1, -1]) / size / 2**0.5
    deviation = cell_size * rng.choice([0.003, 0.008, 0.015, 0.025])
    centered = (intersections - intersections.mean((0, 1))) / (cell_size * size / 2)
    noise = generator.normal(size=intersections.shape) * rng.choice([0, 0.5, 1])
    noise *= 1 + 2 * (generator.random((size + 1, size + 1, 1)) < 0.03)
    return intersections + deviation * (
        noise + generator.normal(size=2) + centered * generator.normal(size=2)
    )


def sample_planes(pixels: np.ndarray, intersections: np.ndarray) -> dict[str, np.ndarray]:
    side = (len(intersections) + 1) * LUMA_RESOLUTION
    planes = {
        "luma": np.empty((1, side, side), np.int8),
        "chroma": np.empty((2, side // 2, side // 2), np.int8),
        "gate_luma": np.empty((1, side // 2, side // 2), np.int8),
    }
    image, mesh = native.ImageBuffer(pixels), native.Mesh(intersections)
    if native.call("sample_structure_planes", image, mesh, *planes.values()):
        raise MemoryError(f"cannot build the pyramid of an image of shape {pixels.shape}")
    return planes


def label_classic_sites() -> SiteLabels:
    """Return the labels of a classic grid whose boxes may or may not be marked."""
    sites = SiteLabels(9)
    sites.ignore_boundaries(VariantPuzzle(9, []).get_boxes(), "border", "color")
    return sites


def draw_classic_grid(rng: Random, assets: Assets) -> tuple[LabeledGrid, SiteLabels]:
    """Return a classic scene. Some have shaded diagonals, which their labels omit."""
    grid, sites = label_scene(draw_classic_scene(rng, assets)), label_classic_sites()
    theme = grid.metadata["theme"]
    if not isinstance(theme, dict) or theme["shading"] == "diagonals":
        sites.mask[:, :, find_channels("shaded")] = False
    return grid, sites


def draw_labeled_grid(rng: Random, assets: Assets, size: int) -> tuple[LabeledGrid, SiteLabels]:
    if size == 9 and rng.random() < CLASSIC_FRACTION:
        return draw_classic_grid(rng, assets)
    board = draw_layout_board(rng, assets, size)
    scene, regions = capture_board(board), board.puzzle.regions
    if len(scene.grids) > 1:
        scene.grids, regions = [rng.choice(scene.grids)], VariantPuzzle(9, []).get_boxes()
    return label_scene(scene), label_board(board, regions)


def draw_sample(rng: Random, assets: Assets, size: int) -> dict[str, np.ndarray]:
    grid, sites = draw_labeled_grid(rng, assets, size)
    planes = sample_planes(grid.pixels, jitter_mesh(rng, grid.intersections))
    return planes | sites.to_arrays() | {"is_screen": np.array(grid.metadata["family"] == "screen")}


def draw_sample_with_retries(seed: str, assets: Assets, size: int) -> dict[str, np.ndarray]:
    """Log and replace a scene whose rare combination of choices cannot be drawn."""
    for attempt in range(MAX_RETRY_COUNT):
        try:
            return draw_sample(Random(f"{seed}/{attempt}"), assets, size)
        except (ArithmeticError, LookupError, ValueError):
            traceback.print_exc()
    return draw_sample(Random(seed), assets, size)


def sample_photos(rng: Random, photos: list[Photo], count: int) -> list[dict[str, np.ndarray]]:
    """Return the samples of `count` random classic `photos`, except those with no detected mesh."""
    samples = []
    for photo in rng.sample(photos, count):
        pixels = photo.load_pixels()
        if (intersections := find_intersections(photo, pixels)) is not None:
            planes = sample_planes(pixels, jitter_mesh(rng, intersections))
            labels = label_classic_sites().to_arrays()
            samples.append(planes | labels | {"is_screen": np.array(False)})
    return samples


def draw_chunk(
    seed: str, assets: Assets, photos: list[Photo], fraction: float
) -> dict[str, np.ndarray]:
    """Return `fraction` of SCENE_COUNTS and PHOTO_COUNT, as arrays that are named SIZE/FIELD."""
    arrays = {}
    for size, count in SCENE_COUNTS.items():
        samples = [
            draw_sample_with_retries(f"{seed}/{size}/{index}", assets, size)
            for index in range(round(count * fraction))
        ]
        if size == 9:
            samples += sample_photos(Random(seed), photos, round(PHOTO_COUNT * fraction))
        for key in samples[0] if samples else ():
            arrays[f"{size}/{key}"] = np.stack([sample[key] for sample in samples])
    return arrays
