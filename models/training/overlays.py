"""Translucent marks over a cell, as layers of ink. None of them changes the cell's class."""

import math
import random
from random import gauss, uniform

import cv2
import numpy as np

from .drawing import (
    compute_coordinates,
    create_layer,
    create_soft_mask,
    draw_polyline,
    sample_angle,
    sample_bool,
    sample_log_uniform,
    sample_smooth_noise,
)


def draw_coffee_ring() -> np.ndarray:
    radius, half_width = sample_log_uniform(0.9, 5), sample_log_uniform(0.03, 0.2)
    along, across = compute_coordinates(sample_angle())
    ring = cv2.magnitude(along + radius + uniform(-0.55, 0.55), across) - radius
    distance = np.abs(ring + uniform(0, 0.02) * sample_smooth_noise(6))
    band = create_soft_mask(distance, half_width, uniform(0.015, 0.08))
    edge_darkening = 1 - uniform(0, 0.6) * create_soft_mask(distance, 0.6 * half_width, half_width)
    inside = (ring < 0) * (uniform(0, 0.15) if sample_bool(0.3) else 0)
    intensity = uniform(0.15, 0.8) * (1 + uniform(0, 0.15) * sample_smooth_noise(5))
    return np.maximum(band * edge_darkening * intensity, inside.astype(np.float32))


def draw_stain() -> np.ndarray:
    distance = cv2.magnitude(*compute_coordinates(0, (gauss(0, 0.35), gauss(0, 0.35))))
    distance += uniform(0.02, 0.12) * sample_smooth_noise(random.randint(4, 8))
    radius = uniform(0.15, 0.8)
    dried_edge = create_soft_mask(np.abs(distance - radius), 0.015, 0.04) * uniform(0, 0.2)
    return (
        create_soft_mask(distance, radius, sample_log_uniform(0.02, 0.3)) * uniform(0.08, 0.45)
        + dried_edge
    )


def draw_highlighter() -> np.ndarray:
    """Return a highlighter mark on the digit, or a stroke through the cell."""
    along, across = compute_coordinates(
        gauss(0, 0.15) if sample_bool(0.6) else sample_angle(), (0, gauss(0, 0.07))
    )
    half_width, length = uniform(0.18, 0.42), uniform(0.3, 0.55) if sample_bool(0.7) else 3
    x, y = np.abs(along + gauss(0, 0.05)) * half_width / length, np.abs(across)
    distance = cv2.magnitude(x, y) if sample_bool(0.6) else np.maximum(x, y)
    layer = create_soft_mask(
        distance + uniform(0, 0.015) * sample_smooth_noise(8), half_width, uniform(0.015, 0.08)
    )
    return layer * uniform(0.08, 0.7) * (1 + uniform(0, 0.1) * sample_smooth_noise(9))


def draw_circle() -> np.ndarray:
    """Return a hand-drawn circle around the digit of this cell or an adjacent one."""
    x, y = gauss(0, 0.04), gauss(0, 0.04)
    x_radius = uniform(0.34, 0.58)
    y_radius = max(0.36, x_radius * uniform(0.85, 1.15))
    if sample_bool(0.3):
        step = random.choice([-1, 1]) * uniform(0.85, 1)
        x, y = (x + step, y) if sample_bool(0.5) else (x, y + step)
    start, turns, spiral = uniform(0, math.tau), uniform(0.88, 1.3), gauss(0, 0.08)
    points = []
    for i in range(33):
        angle, size = start + math.tau * turns * i / 32, 1 + spiral * (i / 32 - 0.5)
        points.append(
            (x + x_radius * size * math.cos(angle), y + y_radius * size * math.sin(angle))
        )
    return draw_polyline(points, random.choice([1, 2, 2, 3, 4, 5])) * uniform(0.35, 1.3)


def draw_hint_line() -> np.ndarray:
    """Return a solid or dashed link of a hint's chain that passes through the cell."""
    along, across = compute_coordinates(sample_angle(), (uniform(-0.4, 0.4), uniform(-0.4, 0.4)))
    half_width = sample_log_uniform(0.008, 0.06)
    layer = create_soft_mask(np.abs(across + gauss(0, 0.1) * along * along), half_width)
    if sample_bool(0.3):
        layer *= along / uniform(0.12, 0.3) % 1 < 0.6
    return layer * uniform(0.2, 0.9 if half_width < 0.03 else 0.55)


def draw_hint_bar() -> np.ndarray:
    """Return a band along the row or column, which may have an outline and may end in this cell."""
    along, across = compute_coordinates(random.randrange(4) * math.pi / 2)
    distance = cv2.magnitude(np.maximum(along - random.choice([0, 1, 1]), 0), across)
    half_width = uniform(0.25, 0.46)
    outline = create_soft_mask(np.abs(distance - half_width), uniform(0.008, 0.025)) * max(
        0, uniform(-0.4, 0.8)
    )
    return np.maximum(create_soft_mask(distance, half_width) * uniform(0.05, 0.4), outline)


def draw_diagonals() -> np.ndarray:
    layer, thickness = create_layer(), random.randint(1, 3)
    for slope in random.choice([[1], [-1], [1], [-1], [1, -1]]):
        x = gauss(0, 0.015)
        layer = np.maximum(layer, draw_polyline([(x - 1, -slope), (x + 1, slope)], thickness))
    return layer * uniform(0.15, 0.9)


def sample_overlay(on_screen: bool) -> np.ndarray:
    draw_functions = [
        draw_coffee_ring,
        draw_stain,
        draw_highlighter,
        draw_circle,
        draw_hint_line,
        draw_hint_bar,
        draw_diagonals,
    ]
    weights = [1, 0, 1, 1, 4, 4, 2] if on_screen else [5, 2, 5, 7, 1, 0, 1]
    return random.choices(draw_functions, weights)[0]()
