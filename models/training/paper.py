"""Simulates the printed paper under a cell, and the camera or scanner that captures it."""

import random
from random import gauss, uniform

import cv2
import numpy as np

from . import tiles
from .drawing import (
    CELL_SIZE,
    X,
    Y,
    compute_coordinates,
    create_layer,
    sample_bool,
    sample_log_uniform,
    sample_smooth_noise,
    to_pixel,
)


def sample_cell_shading(edges: list[float]) -> np.ndarray:
    """Return the brightness of the cell and its neighbors, some of which may be tinted."""
    level = np.ones((3, 3), np.float32)
    if sample_bool(0.3):
        tint = random.choice([uniform(0.65, 0.95), uniform(0.1, 1)])
        level[np.random.random((3, 3)) < 0.4] = tint
        level[1, 1] = max(level[1, 1], 0.5)
    columns, rows = np.digitize(X[0], edges[:2]), np.digitize(X[0], edges[2:])
    return level[:, columns][rows]


def draw_grid_lines(edges: list[float], strength: float) -> np.ndarray:
    layer = create_layer()
    tilt = 0.07 if sample_bool(0.12) else 0.012
    thin_ink = strength * (1 if sample_bool(0.5) else uniform(0.1, 1))
    thin = random.choice([1, 1, 1, 2, 2, 2, 3, 4, 6])
    absence_probability = 0.7 if sample_bool(0.08) else 0.02
    for side, edge in enumerate(edges):
        endpoints = [(edge + gauss(0, tilt), -0.75), (edge + gauss(0, tilt), 0.75)]
        a, b = (to_pixel(*end) if side < 2 else to_pixel(*end[::-1]) for end in endpoints)
        if sample_bool(0.3):
            cv2.line(layer, a, b, strength, thin + random.randint(1, 9))
        elif not sample_bool(absence_probability):
            cv2.line(layer, a, b, thin_ink, thin)
    if sample_bool(0.04):  # a grid drawn by hand on squared paper
        pitch = CELL_SIZE // random.choice([2, 2, 3])
        start, squares = (to_pixel(-0.5, 0)[0] + random.randint(-4, 4)) % pitch, create_layer()
        squares[start::pitch] = squares[:, start::pitch] = 1
        layer = np.maximum(layer, cv2.blur(squares, (2, 2)) * uniform(0.2, 0.7))
    return layer


def draw_empty_cell(ink_contrast: float) -> np.ndarray:
    """Return the reflectance map of an empty printed cell."""
    edges = [sign * 0.5 + gauss(0, 0.025) for sign in (-1, 1, -1, 1)]
    if sample_bool(0.08):  # a misaligned mesh, as at the edge of a page
        edges[random.randrange(4)] *= uniform(0.55, 1.3)
    surface = sample_cell_shading(edges) * (
        1 - draw_grid_lines(edges, min(1, ink_contrast * uniform(0.6, 1.4)))
    )
    if sample_bool(0.06):  # halftone dots, or a screen's moire
        pitch = uniform(40, 160)
        surface *= 1 - ink_contrast * uniform(0.03, 0.2) * np.sin(pitch * (X + Y)) * np.sin(
            pitch * (X - Y)
        )
    return surface


def sample_lighting(ink_contrast: float) -> np.ndarray:
    """Return a brightness factor with uneven light, and sometimes a shadow's edge or a crease."""
    light = 1 + ink_contrast * uniform(0, 0.05) * sample_smooth_noise(random.choice([3, 5, 12]))
    across = compute_coordinates(uniform(0, 2 * np.pi))[0] + uniform(-0.5, 0.5)
    if sample_bool(0.12):
        light *= 1 - ink_contrast * uniform(0.1, 0.33) * (
            1 + np.tanh(across / sample_log_uniform(0.03, 0.4))
        )
    elif sample_bool(0.06):  # towards a book's gutter
        light *= np.exp(across * uniform(0.1, 0.9) * ink_contrast) / 1.5
    elif sample_bool(0.1):
        fold = (across + 0.03 * sample_smooth_noise(4)) / uniform(0.02, 0.1)
        light *= 1 + ink_contrast * uniform(0.05, 0.3) * (fold - uniform(-1, 1)) * np.exp(
            -fold * fold
        )
    return light


def sample_blur_kernels(blur: float) -> list[np.ndarray]:
    """Return the horizontal and vertical kernels of a defocus or motion blur of `blur` cells."""
    kernels = []
    for narrowing in random.sample([1, uniform(0.3, 1) if sample_bool(0.3) else 1], 2):
        sigma = max(blur * narrowing * CELL_SIZE, 0.3)
        offsets = np.arange(-int(2.5 * sigma) - 1, int(2.5 * sigma) + 2, dtype=np.float32)
        kernel = np.exp(-((offsets**2 / (2 * sigma**2)) ** random.choice([1, 1, 2])))
        kernels.append(kernel / kernel.sum())
    return kernels


def apply_jpeg(gray: np.ndarray) -> np.ndarray:
    quality = [cv2.IMWRITE_JPEG_QUALITY, random.randint(35, 90)]
    encoded = cv2.imencode(".jpg", np.clip(gray, 0, 255).astype(np.uint8), quality)[1]
    return cv2.imdecode(encoded, cv2.IMREAD_GRAYSCALE).astype(np.float32)


def apply_sensor(scene: np.ndarray, cell_resolution: float, noise: float) -> np.ndarray:
    """Sample `scene` (0..255) with noise, sharpening and JPEG, and resize it to a tile."""
    size = round(cell_resolution * tiles.TILE_SIZE / tiles.CELL_SIZE)
    gray = cv2.resize(scene, (size, size), interpolation=cv2.INTER_AREA)
    gray += noise * sample_smooth_noise(size * 2 // random.choice([2, 3, 4]), size)
    if sample_bool(0.3):
        gray += uniform(0.3, 1.2) * (gray - cv2.GaussianBlur(gray, (0, 0), 1.2))
    if sample_bool(0.4):
        gray = apply_jpeg(gray)
    return cv2.resize(gray, (tiles.TILE_SIZE, tiles.TILE_SIZE), interpolation=cv2.INTER_LINEAR)


def magnify_small_mark(layer: np.ndarray, cell_resolution: float) -> np.ndarray:
    """Return the tile of a low-resolution small mark, at full contrast on blank paper."""
    size = round(cell_resolution * tiles.TILE_SIZE / tiles.CELL_SIZE)
    ink = cv2.resize(layer, (size, size), interpolation=cv2.INTER_AREA)
    ink = cv2.GaussianBlur(ink, (0, 0), uniform(0.15, 0.3 + cell_resolution / 45))
    ink = (ink / max(float(ink.max()), 0.01)) ** uniform(0.7, 1.3)
    dilated_mask = cv2.dilate(np.uint8(ink > uniform(0.15, 0.4)), np.ones((3, 3), np.uint8))
    ink += uniform(0, 0.3) ** 2 * sample_smooth_noise(size, size)
    if sample_bool(0.4):
        ink = (220 - apply_jpeg(220 - 150 * ink)) / 150
    if sample_bool(0.6):  # keep only the mark itself
        ink *= dilated_mask if sample_bool(0.6) else ink > uniform(0.1, 0.35)
    else:  # keep its bounding box
        left, top, width, height = cv2.boundingRect(dilated_mask)
        ink *= cv2.rectangle(np.zeros_like(dilated_mask), (left, top, width, height), 1, -1)
    ink = cv2.resize(
        np.clip(ink, 0, 1), (tiles.TILE_SIZE, tiles.TILE_SIZE), interpolation=cv2.INTER_LINEAR
    )
    return tiles.normalize_tile(255 * (1 - ink), 1 / sample_log_uniform(0.8, 1.6), background=255)


def apply_bilevel_scan(scene: np.ndarray, threshold: float) -> np.ndarray:
    """Return `scene` as a fax or a black-and-white scan, at the size of a tile."""
    size = random.randint(40, 110)
    coarse = cv2.resize(scene, (size, size), interpolation=cv2.INTER_AREA)
    coarse += uniform(0, 0.2) * threshold * sample_smooth_noise(size, size)
    black_and_white = np.float32(coarse > threshold) * 255
    return cv2.resize(
        black_and_white, (tiles.TILE_SIZE, tiles.TILE_SIZE), interpolation=cv2.INTER_AREA
    )
