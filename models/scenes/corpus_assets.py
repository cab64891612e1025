"""Loads the installed fonts and scanned handwriting, split into training and validation assets."""

from functools import cache, lru_cache
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..training.glyphs import (
    DIGIT_HEIGHT,
    HandwrittenGlyph,
    create_handwritten_glyph,
    get_held_out_mask,
    list_font_files,
    list_font_packages,
    read_idx,
)
from .assets import Assets, Font, WriterWeights, load_usable_fonts
from .handwriting import ScanSampler

VALIDATION_HUES = [(345, 355), (38, 48), (162, 180), (224, 234), (275, 295)]
VALIDATION_WRITERS = {"swiss": [18], "pendigits": [107, 108, 109, 110, 111, 112, 113, 114]}
VALIDATION_WRITERS["mnist"] = [2]
MNIST_VALIDATION_COUNT = 4000  # the last of its test images count as the writer 2, the others as 1
# The sampling weights of each collection: for its writers that the cell classifiers were not
# trained on, and for those that they were.
COLLECTION_WEIGHTS = {"swiss": (16, 9), "pendigits": (34, 3), "mnist": (24, 0)}
STROKE_TEMPLATE_WEIGHT = 14
# MNIST has no writer IDs, so a writer is simulated by this many similar samples of each digit.
SIMILAR_SAMPLE_COUNT = 8


class ScannedWriter:
    """Scanned samples of each digit, which can be redrawn with any pen width."""

    def __init__(
        self, images: NDArray[np.uint8], labels: NDArray[np.uint8], has_writer_ids: bool
    ) -> None:
        self.images = [images[labels == digit] for digit in range(10)]
        self.has_writer_ids = has_writer_ids
        self.get_glyph = lru_cache(maxsize=3000)(self._create_glyph)

    def _create_glyph(self, digit: int, index: int) -> HandwrittenGlyph:
        return create_handwritten_glyph(self.images[digit][index])

    def _select_samples(self, rng: Random, digit: int) -> list[int]:
        images = self.images[digit]
        if self.has_writer_ids:
            return list(range(len(images)))
        coarse = images[:, ::2, ::2].astype(np.int16)
        distances = np.abs(coarse - coarse[rng.randrange(len(coarse))]).sum(axis=(1, 2))
        return [int(index) for index in distances.argsort()[:SIMILAR_SAMPLE_COUNT]]

    def __call__(self, rng: Random) -> ScanSampler:
        """Return a sampler for one grid written by this writer."""
        choices = [self._select_samples(rng, digit) for digit in range(10)]
        keeps_scan_texture = rng.random() < 0.3

        def sample_scan(rng: Random, digit: int, width: float) -> tuple[Image.Image, float]:
            glyph = self.get_glyph(digit, rng.choice(choices[digit]))
            ink = glyph.render_with_pen(max(1, width * DIGIT_HEIGHT - 1))
            if keeps_scan_texture:
                ink = ink * (0.6 + 0.4 * glyph.scan / glyph.scan.max())
            return Image.fromarray((255 * ink).astype(np.uint8)), DIGIT_HEIGHT

        return sample_scan


def _load_writers(directory: Path, is_validation: bool) -> WriterWeights:
    writers: WriterWeights = {}
    if not is_validation:
        writers[None] = STROKE_TEMPLATE_WEIGHT
    for name, weights in COLLECTION_WEIGHTS.items():
        labels = read_idx(directory / f"{name}-labels-idx1-ubyte.gz")
        images = read_idx(directory / f"{name}-images-idx3-ubyte.gz")
        is_held_out = get_held_out_mask(directory, name, len(labels))
        has_writer_ids = name != "mnist"
        writer_ids = (
            np.loadtxt(directory / f"{name}-writers.txt", int)
            if has_writer_ids
            else is_held_out * (1 + (np.arange(len(labels))[::-1] < MNIST_VALIDATION_COUNT))
        )
        is_in_split = np.isin(writer_ids, VALIDATION_WRITERS[name]) == is_validation
        for group, weight in zip((is_held_out, ~is_held_out), weights):
            selected_ids = np.unique(writer_ids[is_in_split & group]) if weight else []
            for writer_id in selected_ids:
                scanned_writer = ScannedWriter(
                    images[writer_ids == writer_id], labels[writer_ids == writer_id], has_writer_ids
                )
                writers[scanned_writer] = weight / len(selected_ids)
    return writers


@cache
def load_assets(data_directory: Path, is_validation: bool) -> Assets:
    """Return the validation assets if `is_validation`, and otherwise the training assets."""

    def load_fonts(packages: list[str]) -> list[list[Font]]:
        return [fonts for fonts in map(load_usable_fonts, map(list_font_files, packages)) if fonts]

    writers = _load_writers(data_directory / "digits", is_validation)
    formal, informal = map(load_fonts, list_font_packages("fonts.txt", is_validation))
    hues = [
        hue
        for hue in range(360)
        if any(start <= hue < end for start, end in VALIDATION_HUES) == is_validation
    ]
    return Assets(formal, informal, frozenset(hues), writers, is_validation)
