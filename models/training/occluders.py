"""Objects and glare that occlude a cell, and the labels that stay valid under them."""

import random
from dataclasses import dataclass
from random import gauss, uniform

import cv2
import numpy as np

from . import classes
from .drawing import (
    X,
    Y,
    compute_coordinates,
    create_soft_mask,
    sample_angle,
    sample_bool,
    sample_log_uniform,
    sample_smooth_noise,
)

DIGIT_AREA = (np.abs(X) < 0.2) & (np.abs(Y) < 0.27)
# The covered fractions up to which a cell is only its original class, and from which it is only
# occluded. Between them both labels are accepted, so a network outputs the digit only when it is
# legible.
DIGIT_COVERAGE_LIMITS = (0.14, 0.45)
EMPTY_COVERAGE_LIMITS = (0.28, 0.55)


@dataclass
class Occluder:
    opacity: np.ndarray
    brightness: np.ndarray | float  # relative to the paper
    shadow: np.ndarray | float = 0
    contrast_factor: float = 1  # multiplies the print contrast, by which the recognizer normalizes

    def apply_to(self, scene: np.ndarray) -> np.ndarray:
        shaded = scene * (1 - self.shadow)
        return shaded + self.opacity * (self.brightness - shaded)


def create_solid(distance: np.ndarray, half_width: float, brightness: np.ndarray) -> Occluder:
    """Return a shaded body with a shadow, which covers `distance` < `half_width`."""
    slope = np.minimum(distance / half_width, 1) ** 2
    brightness = (
        brightness
        * (1 - uniform(0, 0.5) * slope)
        * (1 + uniform(0, 0.04) * sample_smooth_noise(12))
    )
    shift = np.array([[1, 0, gauss(0, 6)], [0, 1, gauss(0, 6)]], np.float32)
    shadow = create_soft_mask(distance, half_width + uniform(0, 0.1), uniform(0.05, 0.4)) * uniform(
        0, 0.5
    )
    shadow = cv2.warpAffine(shadow, shift, shadow.shape, borderMode=cv2.BORDER_REPLICATE)
    return Occluder(
        create_soft_mask(distance, half_width, sample_log_uniform(0.015, 0.06)), brightness, shadow
    )


def create_pen() -> Occluder:
    half_width = sample_log_uniform(0.1, 0.5)
    along, across = compute_coordinates(sample_angle())
    across += uniform(-1, 1) * (half_width + 0.3)
    distance = np.abs(across)
    brightness = np.full_like(X, uniform(0.03, 0.4) if sample_bool(0.55) else uniform(0.4, 1.35))
    if sample_bool(0.3):  # the pen's end or tip
        beyond = np.maximum(along - uniform(-0.6, 0.3), 0)
        is_round = sample_bool(0.5)
        distance = cv2.magnitude(beyond, across) if is_round else distance + beyond * half_width
    if sample_bool(0.5):  # a highlight, or a pencil's facet
        highlight = create_soft_mask(
            np.abs(across - uniform(-0.6, 0.6) * half_width), uniform(0.1, 0.3) * half_width, 0.05
        )
        brightness += highlight * uniform(-0.5 * float(brightness[0, 0]), 0.5)
    if sample_bool(0.25):  # a cap, a band or lettering
        band = np.abs(along - uniform(-0.5, 0.5)) < sample_log_uniform(0.04, 0.6)
        lettering = (sample_smooth_noise(22) > 0.6) & (distance < half_width / 2)
        brightness[band if sample_bool(0.7) else lettering] = uniform(0, 1)
    return create_solid(distance, half_width, brightness)


def create_finger() -> Occluder:
    half_width = uniform(0.45, 1.4)
    along, across = compute_coordinates(sample_angle())
    along = along + uniform(-0.45, 1.2) - half_width
    across = across + uniform(-0.8, 0.8) * half_width
    brightness = uniform(0.25, 1.05) * (1 + uniform(0, 0.07) * sample_smooth_noise(4))
    if sample_bool(0.5):
        nail = cv2.magnitude(0.8 * along, across) - 0.65 * half_width
        brightness *= 1 + uniform(0, 0.25) * create_soft_mask(nail, 0, 0.05)
        brightness *= 1 - uniform(0, 0.3) * create_soft_mask(np.abs(nail), 0.02, 0.05)
    return create_solid(cv2.magnitude(np.minimum(along, 0), across), half_width, brightness)


def create_object() -> Occluder:
    """Return a coin, an eraser, a scrap of paper or an ink blot."""
    along, across = compute_coordinates(sample_angle(), (gauss(0, 0.3), gauss(0, 0.3)))
    if sample_bool(0.4):
        distance = cv2.magnitude(along, across) + uniform(0, 0.07) * sample_smooth_noise(8)
        return Occluder(create_soft_mask(distance, uniform(0.22, 0.6)), uniform(0.03, 0.25))
    half_width = uniform(0.4, 1.2)
    along += uniform(0, half_width)
    square = np.maximum(np.abs(along), np.abs(across))
    pattern = sample_smooth_noise(random.choice([3, 6, 14, 30])) * sample_log_uniform(0.01, 0.25)
    brightness = uniform(0.1, 1.25) * np.maximum(1 + pattern, 0.1)
    return create_solid(
        square if sample_bool(0.6) else cv2.magnitude(along, across), half_width, brightness
    )


def create_glare() -> Occluder:
    along, across = compute_coordinates(sample_angle(), (gauss(0, 0.45), gauss(0, 0.45)))
    distance = cv2.magnitude(along * uniform(0.4, 1), across) / sample_log_uniform(0.4, 1.8)
    glow = uniform(0.7, 1.8) * np.exp(-(distance ** uniform(2, 4)))
    opacity = np.minimum(glow * (1 + uniform(0, 0.06) * sample_smooth_noise(20)), 1)
    contrast_factor = max(0.4, min(1, (1 - float(opacity.mean())) / 0.7))
    return Occluder(opacity, uniform(1.03, 1.8), contrast_factor=contrast_factor)


def sample_occluder() -> Occluder:
    factories = [create_pen, create_finger, create_object, create_glare]
    return random.choices(factories, [7, 4, 4, 5])[0]()


def compute_occluded_labels(
    occluder: Occluder,
    layer: np.ndarray,
    labels: list[int],
    peak_ink: float,
    alphabet: classes.Alphabet,
) -> list[int]:
    """Return the accepted classes of the content `layer`, labelled `labels`, under `occluder`."""
    is_illegible = (1 - occluder.opacity) * min(peak_ink or 1, 1) < 0.1
    ink = layer > 0.4 * layer.max()
    lost_ink_fraction = float(is_illegible[ink].mean()) if ink.any() else 0
    if classes.EMPTY in labels or alphabet.notes in labels:
        coverage = float(is_illegible[DIGIT_AREA].mean())
        max_visible_coverage, min_occluded_coverage = EMPTY_COVERAGE_LIMITS
        labels = labels + [classes.EMPTY] * (lost_ink_fraction > 0.5)
    else:
        # Also count the area where another digit would have ink: a 3 may be an 8 whose left side is
        # covered.
        left, top, width, height = cv2.boundingRect(np.uint8(ink))
        margin = max(0, round(0.6 * height) - width) // 2
        box = is_illegible[top : top + height, max(left - margin, 0) : left + width + margin]
        coverage = max(lost_ink_fraction, float(box.mean()))
        max_visible_coverage, min_occluded_coverage = DIGIT_COVERAGE_LIMITS
    return labels * (coverage < min_occluded_coverage) + [alphabet.occluded] * (
        coverage > max_visible_coverage
    )
