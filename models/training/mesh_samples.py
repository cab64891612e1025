"""Lists the detector's candidates in scenes and photos, and labels them by their true grids."""

import io
import math
from dataclasses import dataclass
from random import Random

import numpy as np
from PIL import Image

from ..scenes import decoys, variants
from ..scenes.assets import Assets, sample_weighted
from ..scenes.classic import draw_classic_scene
from ..scenes.random_lattices import crop_at_random, draw_lattice_scene
from . import native
from .photos import Photo, find_intersections

SOURCE_WEIGHTS = {"lattices": 54, "classic": 20, "variants": 11, "layouts": 11, "decoys": 4}
MAX_CANDIDATE_COUNT = 10
MIRRORED_FRACTION = 0.25  # of the classic scenes, as from a front camera, and unlike show-through
# The mean distance between cell centers, in cells, up to which a mesh is on its grid, and from
# which it is not. A mesh between the two has no label.
MAX_TRUE_DISTANCE, MIN_FALSE_DISTANCE = 0.2, 0.4


@dataclass
class LabeledImage:
    pixels: np.ndarray
    grids: list[np.ndarray]  # the intersections of each, as for native.Mesh
    is_photo: bool = False  # its grid is one of the detector's meshes, and it may have others


def draw_image(seed: str, assets: Assets) -> LabeledImage:
    rng = Random(seed)
    source = sample_weighted(rng, SOURCE_WEIGHTS)
    if source == "lattices":
        scene = draw_lattice_scene(rng, assets)
    elif source == "decoys":
        scene = decoys.draw_case(rng.choice(decoys.CASES), rng)
    elif source == "layouts":
        scene = variants.draw_layout_scene(rng, assets, rng.choice([4, 6, 9, 9, 9, 9]))
    elif source == "variants":
        scene = variants.draw_random_scene(rng, assets)
    else:
        scene = draw_classic_scene(rng, assets)
    if source != "lattices" and rng.random() < 0.08:
        scene = crop_at_random(rng, scene)
    image = scene.image
    if scene.suffix == ".jpg":
        buffer = io.BytesIO()
        image.save(buffer, "JPEG", quality=scene.jpeg_quality)
        image = Image.open(buffer)
    points = [np.array(grid.intersections, np.float32) for grid in scene.grids]
    pixels, grids = np.asarray(image), [p.reshape(math.isqrt(len(p)), -1, 2) for p in points]
    if source == "classic" and rng.random() < MIRRORED_FRACTION:
        pixels = np.ascontiguousarray(pixels[:, ::-1])
        for grid in grids:
            grid[..., 0] = image.width - grid[..., 0]
            grid[:] = grid[:, ::-1].copy()
    return LabeledImage(pixels, grids)


def load_photo(photo: Photo) -> LabeledImage:
    pixels = photo.load_pixels()
    intersections = find_intersections(photo, pixels)
    return LabeledImage(pixels, [] if intersections is None else [intersections], True)


def get_cell_centers(intersections: np.ndarray) -> np.ndarray:
    sums = intersections[1:] + intersections[:-1]
    return np.asarray(sums[:, 1:] + sums[:, :-1]) / 4


def get_cell_size(intersections: np.ndarray) -> float:
    diagonals = intersections[-1, [-1, 0]] - intersections[0, [0, -1]]
    return math.sqrt(abs(np.linalg.det(diagonals)) / 2) / (len(intersections) - 1)


def measure_distances(image: LabeledImage, mesh: np.ndarray) -> tuple[float, float]:
    """Return the mean and greatest distance, in cells, of visible cells to the nearest grid."""
    centers = get_cell_centers(mesh)
    is_visible = ((centers >= 0) & (centers <= image.pixels.shape[1::-1])).all(2)
    results = [(math.inf, math.inf)]
    for grid in image.grids:
        if grid.shape == mesh.shape and is_visible.any():
            true_centers, cell_size = get_cell_centers(grid), get_cell_size(grid)
            for turns in range(8):
                rotated = np.rot90(true_centers if turns < 4 else true_centers[::-1], turns)
                distances = np.linalg.norm(rotated - centers, axis=2)[is_visible] / cell_size
                results.append((distances.mean(), distances.max()))
    return min(results)


def overlaps_a_grid(image: LabeledImage, mesh: np.ndarray) -> bool:
    center = mesh.mean((0, 1))
    return any(
        np.linalg.norm(grid.mean((0, 1)) - center) < 4 * get_cell_size(grid) for grid in image.grids
    )


def list_candidates(pixels: np.ndarray) -> list[np.ndarray]:
    meshes = (native.Mesh * MAX_CANDIDATE_COUNT)()
    count = native.call("list_candidate_meshes", native.ImageBuffer(pixels), meshes, len(meshes))
    return [mesh.get_intersections().copy() for mesh in meshes[:count]]


def sample_false_mesh(rng: Random, grid: np.ndarray) -> np.ndarray:
    """Return a mesh that is shifted along the lattice of `grid`, or has another size."""
    size, padding = len(grid) - 1, 16
    lattice = np.pad(grid, ((padding,) * 2,) * 2 + ((0, 0),), "reflect", reflect_type="odd")
    new_size = rng.choice([size, size, 4, 6, 8, 9])
    spare = size - new_size
    row, column = (padding + rng.randint(min(0, spare), max(0, spare)) for _ in range(2))
    if not spare:
        row += rng.choice([-3, -1, 1, 3])
    mesh = lattice[row : row + new_size + 1, column : column + new_size + 1]
    return np.ascontiguousarray(mesh)


def measure_meshes(function_name: str, pixels: np.ndarray, meshes: list[np.ndarray]) -> np.ndarray:
    """Return the features [mesh, feature] that a function of models/native/meshes.c measures."""
    width = native.call(function_name, None, None, 0, None)
    features = np.zeros((len(meshes), width), np.float32)
    mesh_array = (native.Mesh * len(meshes))(*map(native.Mesh, meshes))
    native.call(function_name, native.ImageBuffer(pixels), mesh_array, len(meshes), features)
    return features


def change_tones(rng: Random, pixels: np.ndarray) -> np.ndarray:
    """Return `pixels` with another gamma and range, and sometimes inverted."""
    levels = np.linspace(0, 1, 256) ** rng.uniform(0.6, 1.6)
    levels = levels[::-1] if rng.random() < 0.25 else levels
    black = rng.triangular(0, 0.4, 0)
    table = 255 * rng.uniform(0.5, 1) * (black + (1 - black) * levels)
    return np.asarray(table.astype(np.uint8)[pixels])
