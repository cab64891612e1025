"""Runs the stages that are not complete, and installs their weights with the manifest."""

import argparse
import json
import multiprocessing
import os
import shutil
import sys
import time
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from .recipe import ROOT, StageDefinition, compute_checksum, load_recipe
from .run_stage import run_stage
from .stage import Stage

SHIPPED_WEIGHTS = ROOT / "models" / "weights"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stages", nargs="*", help="the stages to run (default: all)")
    parser.add_argument("--data", type=Path, required=True, help="the directory of the data sets")
    parser.add_argument("--work", type=Path, required=True, help="the directory for checkpoints")
    parser.add_argument("--output", type=Path, required=True, help="the directory for the weights")
    parser.add_argument("--commit", default="", help="the commit to record in the manifest")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--fraction", type=float, default=1, help="of all samples and steps")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    return parser.parse_args()


def read_json(path: Path) -> dict[str, Any]:
    return json.loads(path.read_text()) if path.exists() else {}


def describe_inputs(definition: StageDefinition, options: argparse.Namespace) -> dict[str, Any]:
    """Return everything but the C code that determines the output of a stage."""
    for name in definition.data_sets:
        if not (options.data / name).is_dir():
            sys.exit(f"{options.data / name} does not exist: see models/README.md for the data")
    return {
        "seed": options.seed,
        "fraction": options.fraction,
        "source": definition.source_checksum,
        "data": {
            name: compute_checksum((options.data / name).iterdir()) for name in definition.data_sets
        },
    }


def start_stage(definition: StageDefinition, options: argparse.Namespace) -> BaseProcess | None:
    """Start or resume a stage, or return None if it is complete.

    Its saved work is discarded if its inputs, or the results of its dependencies, have changed.
    """
    directory = options.work / definition.name
    inputs = describe_inputs(definition, options)
    dependency_directories = [options.work / name for name in definition.dependencies]
    fingerprint = inputs | {
        "dependencies": compute_checksum(path / "result.json" for path in dependency_directories)
    }
    if read_json(directory / "inputs.json") != fingerprint:
        shutil.rmtree(directory, ignore_errors=True)
        (directory / "weights").mkdir(parents=True)
        (directory / "inputs.json").write_text(json.dumps(fingerprint))
    if (directory / "result.json").exists():
        return None
    weights_directories = [path / "weights" for path in (directory, *dependency_directories)]
    if options.stages:
        weights_directories.append(SHIPPED_WEIGHTS)
    stage = Stage(
        definition.name,
        options.seed,
        options.fraction,
        options.data,
        options.work,
        tuple(weights_directories),
    )
    process = multiprocessing.get_context("fork").Process(
        target=run_stage, args=(stage, {"commit": options.commit} | inputs), name=stage.name
    )
    process.start()
    return process


def run_stages(definitions: list[StageDefinition], options: argparse.Namespace) -> list[str]:
    """Run each stage after its dependencies. Return the names of those that did not complete."""
    waiting, start_time = list(definitions), time.monotonic()
    incomplete = {definition.name for definition in definitions}
    running: dict[Any, BaseProcess] = {}  # by sentinel
    while True:
        ready = next((item for item in waiting if incomplete.isdisjoint(item.dependencies)), None)
        if ready and len(running) < options.jobs:
            waiting.remove(ready)
            if process := start_stage(ready, options):
                running[process.sentinel] = process
            else:
                incomplete.remove(ready.name)
        elif running:
            process = running.pop(wait(running)[0])
            process.join()
            outcome = "failed" if process.exitcode else "completed"
            print(f"{process.name} {outcome} at {time.monotonic() - start_time:.0f} s", flush=True)
            if not process.exitcode:
                incomplete.remove(process.name)
        else:
            return sorted(incomplete)


def install_weights(names: list[str], options: argparse.Namespace) -> None:
    """Copy the weights of the stages `names` to the output, and replace their manifest entries."""
    options.output.mkdir(parents=True, exist_ok=True)
    manifest_path = options.output / "manifest.json"
    manifest = read_json(manifest_path) if options.stages else {}
    for name in names:
        shutil.copytree(options.work / name / "weights", options.output, dirs_exist_ok=True)
        manifest[name] = read_json(options.work / name / "result.json")
    manifest_path.write_text(json.dumps(dict(sorted(manifest.items())), indent=2) + "\n")


def main() -> None:
    options, recipe = parse_arguments(), load_recipe()
    if unknown_names := set(options.stages) - set(recipe):
        sys.exit(f"unknown stage {unknown_names.pop()}: the stages are {', '.join(recipe)}")
    names = [name for name in recipe if name in (options.stages or recipe)]
    if incomplete_names := run_stages([recipe[name] for name in names], options):
        sys.exit(f"not completed: {', '.join(incomplete_names)}; see {options.work}/*/log.txt")
    install_weights(names, options)


if __name__ == "__main__":
    main()
