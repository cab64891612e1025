"""Tests the training framework, with the interpreter that has PyTorch."""

import random
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import numpy as np
import torch

from models.training import export, recipe, stage, tiles, train_classifier
from models.training.networks import NETWORKS


def create_cells(count):
    """Return tiles of noise with a dark bar, whose position is the class."""
    generator = np.random.default_rng(0)
    labels = generator.integers(0, 8, count)
    images = generator.integers(110, 146, (count, *tiles.TILE_SHAPE), np.uint8)
    for image, label in zip(images, labels):
        image[10:38, 8 + 4 * label : 12 + 4 * label] = 20
    return {"tiles": images, "targets": np.eye(30, dtype=bool)[labels]}


class TrainingTest(unittest.TestCase):
    def create_stage(self):
        directory = Path(self.enterContext(tempfile.TemporaryDirectory()))
        weights_directory = directory / "digits_small" / "weights"
        weights_directory.mkdir(parents=True)
        return stage.Stage("digits_small", 1, 1, directory, directory, (weights_directory,))

    def train_network(self, current_stage, seed=1):
        torch.set_num_threads(1)
        torch.manual_seed(seed)
        network = NETWORKS["digits_small"]().to(current_stage.device)
        with mock.patch.object(train_classifier, "BATCH_SIZE", 16):
            train_classifier.train_network(current_stage, network, [create_cells(200)], 70)
        return network.eval()

    def test_resumed_training_gives_the_same_weights(self):
        expected = export.encode_traineddata(self.train_network(self.create_stage()).cpu())
        interrupted_stage, save_checkpoint = self.create_stage(), stage.save_checkpoint

        def save_and_interrupt(*arguments):
            save_checkpoint(*arguments)
            raise KeyboardInterrupt

        with mock.patch.multiple(stage, CHECKPOINT_SECONDS=-1, save_checkpoint=save_and_interrupt):
            self.assertRaises(KeyboardInterrupt, self.train_network, interrupted_stage)
        # With another seed, the weights can be the same only if all of the state was restored.
        resumed = self.train_network(interrupted_stage, seed=2)
        self.assertEqual(export.encode_traineddata(resumed.cpu()), expected)

    def test_export_check_rejects_other_weights(self):
        current_stage, cells = self.create_stage(), create_cells(30)
        network = self.train_network(current_stage)
        current_stage.write_weights("digits_small.traineddata", export.encode_traineddata(network))
        self.assertLess(train_classifier.check_export(current_stage, network, cells), 0.03)
        network.head.weight.data = network.head.weight.data.roll(1, 0)
        with self.assertRaisesRegex(ValueError, "differs from PyTorch"):
            train_classifier.check_export(current_stage, network, cells)

    def test_only_missing_chunks_are_generated_again(self):
        def generate(marker):
            return lambda _: {"values": np.array([[marker, random.random(), np.random.random()]])}

        current_stage = self.create_stage()
        current_stage.generate_chunks("sample", generate(1), 3)
        expected = current_stage.load_chunks("sample")["values"]
        self.assertEqual(len(np.unique(expected[:, 1:])), 6)
        (current_stage.directory / "sample-00001.npz").unlink()
        current_stage.generate_chunks("sample", generate(2), 3)
        expected[1, 0] = 2
        np.testing.assert_array_equal(current_stage.load_chunks("sample")["values"], expected)

    def test_a_stage_cannot_declare_a_measure_set(self):
        with mock.patch.object(recipe, "TRAINING_SETS", recipe.TRAINING_SETS - {"pencil"}):
            self.assertRaisesRegex(ValueError, "not all training sets", recipe.load_recipe)

    def test_a_stage_depends_on_the_modules_that_it_imports(self):
        paths = recipe.collect_imports(recipe.ROOT / "models/stages/digit_cells.py", set())
        self.assertIn(recipe.ROOT / "models/training/pen_strokes.py", paths)
        self.assertNotIn(recipe.ROOT / "models/training/muon.py", paths)
