"""Runs one stage in its own process, and saves its entry of the manifest."""

import importlib
import json
import os
import sys

import cv2
import numpy as np
import torch

from . import native
from .recipe import compute_checksum
from .stage import Stage, replace_atomically, seed_generators


def run_stage(stage: Stage, inputs: dict[str, object]) -> None:
    """Run `stage`, and write `inputs` and its results to result.json in its directory."""
    with open(stage.directory / "log.txt", "a") as log:
        os.dup2(log.fileno(), sys.stdout.fileno())
    sys.stdout = os.fdopen(sys.stdout.fileno(), "w", buffering=1, closefd=False)
    # Stages run side by side. One thread each also makes sums independent of the number of cores.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(stage.seed)
    seed_generators(f"{stage.seed}/{stage.name}")
    native.use_weights(stage.find_weights)
    scores = importlib.import_module(f"models.stages.{stage.name}").run(stage)
    weights_paths = sorted((stage.directory / "weights").iterdir())
    result = inputs | {
        "device": stage.device.type,
        "versions": {module.__name__: module.__version__ for module in (torch, np, cv2)},
        "weights": {path.name: compute_checksum([path]) for path in weights_paths},
        "scores": {name: round(float(score), 6) for name, score in scores.items()},
    }
    with replace_atomically(stage.directory / "result.json") as path:
        path.write_text(json.dumps(result))
