"""Tests that the structure network's augmentation transforms labels as it does images."""

import unittest
from random import Random
from types import SimpleNamespace

import torch

from models.scenes.variants.puzzle import Constraint, VariantPuzzle
from models.scenes.variants.random_layout import sample_layout
from models.scenes.variants.styles import VariantStyle
from models.training.structure_batches import SYMMETRY_WEIGHTS, transform_scenes
from models.training.structure_labels import label_board

SIZE = 6


def label_constraints(constraints, are_dots_inverted=False):
    board = SimpleNamespace(
        puzzle=VariantPuzzle(SIZE, [], constraints=constraints),
        style=VariantStyle("screen", are_dots_inverted=are_dots_inverted),
        clues=[],
        sheet=SimpleNamespace(grids=[SimpleNamespace(occluded_cells=[])]),
    )
    sites = label_board(board, [])
    arrays = {"targets": sites.labels, "mask": sites.mask}
    return {key: torch.from_numpy(array).permute(2, 0, 1)[None] for key, array in arrays.items()}


class AugmentationTest(unittest.TestCase):
    def test_transformed_labels_are_the_labels_of_the_transformed_layout(self):
        cell_image = {"luma": torch.arange(SIZE * SIZE).view(1, 1, SIZE, SIZE)}
        for symmetry in SYMMETRY_WEIGHTS:
            sources = transform_scenes(cell_image, symmetry, False)["luma"].flatten().tolist()
            for seed in range(30):
                constraints, is_inverted = sample_layout(Random(seed), SIZE).constraints, seed % 2
                moved = [
                    Constraint(item.type, list(map(sources.index, item.cells)), 0, item.digits)
                    for item in constraints
                ]
                expected = label_constraints(moved, is_inverted)
                actual = transform_scenes(label_constraints(constraints), symmetry, is_inverted)
                for key, values in expected.items():
                    self.assertTrue(torch.equal(actual[key], values), (symmetry, seed, key))
