"""The services that a training stage uses: directories, seeds, parallel work and checkpoints."""

import multiprocessing
import os
import random
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch

from . import native

WORKER_NICENESS = 10
CHECKPOINT_SECONDS = 60
CHECKPOINT_ALIGNMENT = 50  # steps

Arrays = Mapping[str, np.ndarray]

# The function that generate_chunks() is running. Forked workers inherit it, so it may be a closure.
chunk_writers: list[Callable[[int], None]] = []


@contextmanager
def replace_atomically(path: Path) -> Iterator[Path]:
    """Yield a temporary path, and rename it to `path` if the block succeeds."""
    temporary_path = path.with_name(f"partial-{path.name}")
    yield temporary_path
    temporary_path.replace(path)


def seed_generators(text: str) -> None:
    """Seed the global generators of `random` and NumPy from `text`."""
    random.seed(text)
    np.random.seed(zlib.crc32(text.encode()))


def write_chunk(index: int) -> None:
    chunk_writers[-1](index)


@dataclass(frozen=True)
class Stage:
    name: str
    seed: int
    fraction: float  # of the full number of samples and steps
    data_directory: Path
    work_directory: Path  # has a directory for each stage
    weights_directories: tuple[Path, ...]  # of the models that it may use, in order of precedence

    @property
    def directory(self) -> Path:
        """The directory of this stage's chunks, checkpoints and weights."""
        return self.work_directory / self.name

    @property
    def device(self) -> torch.device:
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")

    def use_low_precision(self) -> torch.autocast:
        """Return a context that computes in bfloat16, on a device on which that is faster."""
        is_fast = self.device.type == "cuda" or "avx512_bf16" in Path("/proc/cpuinfo").read_text()
        return torch.autocast(self.device.type, torch.bfloat16, enabled=is_fast)

    def scale(self, count: int, minimum: int = 1) -> int:
        """Return the part of `count` samples or steps that this run uses."""
        return max(minimum, round(count * self.fraction))

    def generate_chunks(self, name: str, generate: Callable[[int], Arrays], count: int) -> None:
        """Save `generate(index)` for each index below `count`, using all cores.

        Saved chunks are skipped. The global generators of `random` and NumPy are seeded for each
        chunk, so the result does not depend on the number of cores.
        """

        def get_path(index: int) -> Path:
            return self.directory / f"{name}-{index:05}.npz"

        def generate_and_save(index: int) -> None:
            seed_generators(f"{self.seed}/{self.name}/{name}/{index}")
            with replace_atomically(get_path(index)) as path:
                np.savez(path, **generate(index))

        start_time = time.monotonic()
        chunk_writers.append(generate_and_save)
        worker_count = len(os.sched_getaffinity(0))
        context = multiprocessing.get_context("fork")
        # The workers have a lower priority, because a stage that is training cannot use more cores.
        with ProcessPoolExecutor(worker_count, context, os.nice, (WORKER_NICENESS,)) as pool:
            list(pool.map(write_chunk, [i for i in range(count) if not get_path(i).exists()]))
        chunk_writers.pop()
        print(f"generated {count} chunks of {name} in {time.monotonic() - start_time:.0f} s")

    def read_chunks(self, name: str, stage_name: str = "") -> Iterator[Arrays]:
        """Yield the chunks `name` of this stage, or of its dependency `stage_name`, in order."""
        directory = self.work_directory / (stage_name or self.name)
        for path in sorted(directory.glob(f"{name}-{'[0-9]' * 5}.npz")):
            with np.load(path) as arrays:
                yield arrays

    def load_chunks(self, name: str, stage_name: str = "") -> dict[str, np.ndarray]:
        """Return the arrays of read_chunks(), concatenated on their first axis."""
        chunks = [dict(chunk) for chunk in self.read_chunks(name, stage_name)]
        keys = list(chunks[0])
        return {key: np.concatenate([chunk.pop(key) for chunk in chunks]) for key in keys}

    def iterate_steps(self, name: str, step_count: int, **state: Any) -> Iterator[int]:
        """Yield the steps below `step_count` that the checkpoint `name` has not completed.

        Each value of `state` is a tensor, or has state_dict() and load_state_dict(). The global
        random generators are saved too. A run always resumes at a multiple of CHECKPOINT_ALIGNMENT.
        """
        path = self.directory / f"{name}.pt"
        first_step = restore_checkpoint(path, state) if path.exists() else 0
        save_time = time.monotonic()
        for step in range(first_step, step_count):
            yield step
            is_due = time.monotonic() > save_time + CHECKPOINT_SECONDS
            if (is_due and (step + 1) % CHECKPOINT_ALIGNMENT == 0) or step + 1 == step_count:
                save_checkpoint(path, step + 1, state)
                save_time = time.monotonic()
                print(f"{name}: step {step + 1} of {step_count}")

    def find_weights(self, file_name: str) -> Path:
        for directory in self.weights_directories:
            if (directory / file_name).exists():
                return directory / file_name
        raise FileNotFoundError(f"stage {self.name} has no dependency that writes {file_name}")

    def write_weights(self, file_name: str, contents: bytes) -> None:
        """Save a file for models/weights. The C code uses it from now on."""
        (self.directory / "weights" / file_name).write_bytes(contents)
        native.use_weights(self.find_weights)


def save_checkpoint(path: Path, step: int, state: dict[str, Any]) -> None:
    values = {
        key: value if isinstance(value, torch.Tensor) else value.state_dict()
        for key, value in state.items()
    }
    generators = (
        random.getstate(),
        np.random.get_state(),
        torch.get_rng_state(),
        torch.cuda.get_rng_state_all(),
    )
    with replace_atomically(path) as temporary_path:
        torch.save((step, values, generators), temporary_path)


def restore_checkpoint(path: Path, state: dict[str, Any]) -> int:
    """Restore `state` and the random generators, and return the number of completed steps."""
    step, values, generators = torch.load(path, weights_only=False)
    for key, value in state.items():
        if isinstance(value, torch.Tensor):
            value.data.copy_(values[key])
        else:
            value.load_state_dict(values[key])
    random.setstate(generators[0])
    np.random.set_state(generators[1])
    torch.set_rng_state(generators[2])
    torch.cuda.set_rng_state_all(generators[3])
    return step
