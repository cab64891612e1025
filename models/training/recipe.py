"""Finds the stages of `make model`, and identifies the inputs of each.

A stage is a module of models/stages with these attributes:

    DEPENDENCIES  the names of the stages whose chunks or weights it uses
    DATA_SETS     the directories of the data that it reads, which must be training sets
    run(stage)    does the work, and returns the validation scores
"""

import ast
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[2]
TRAINING_SETS = {"newspaper", "newspaper-filled", "pencil", "conflicts/train", "digits"}


@dataclass(frozen=True)
class StageDefinition:
    name: str
    dependencies: tuple[str, ...]  # direct and indirect
    data_sets: tuple[str, ...]
    source_checksum: str  # of its module, and of the modules of models/ that it imports


def compute_checksum(paths: Iterable[Path]) -> str:
    """Return the SHA-256 of the concatenated contents of the files in `paths`, sorted by path."""
    digest = hashlib.sha256()
    for path in sorted(paths):
        if path.is_file():
            digest.update(path.read_bytes())
    return digest.hexdigest()


def collect_imports(path: Path, paths: set[Path]) -> set[Path]:
    """Add the module at `path` to `paths`, with all that it reaches through relative imports."""
    if path in paths or not path.exists():
        return paths
    paths.add(path)
    package = ".".join(path.parent.relative_to(ROOT).parts)
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom) and node.level:
            module = resolve_name("." * node.level + (node.module or ""), package)
            directory = ROOT.joinpath(*module.split("."))
            for base in (directory, *(directory / alias.name for alias in node.names)):
                collect_imports(base.with_suffix(".py"), paths)
                collect_imports(base / "__init__.py", paths)
    return paths


def read_names(path: Path, attribute: str) -> tuple[str, ...]:
    """Return the literal that the module at `path` assigns to `attribute`, without importing it."""
    for node in ast.parse(path.read_text()).body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == attribute:
            return tuple(ast.literal_eval(node.value))
    raise ValueError(f"{path} does not assign {attribute}")


def load_recipe() -> dict[str, StageDefinition]:
    """Return the stages by name, each after its dependencies."""
    paths = {path.stem: path for path in sorted((ROOT / "models" / "stages").glob("[a-z]*.py"))}
    graph = {name: read_names(path, "DEPENDENCIES") for name, path in paths.items()}
    recipe: dict[str, StageDefinition] = {}
    for name in TopologicalSorter(graph).static_order():
        data_sets = read_names(paths[name], "DATA_SETS")
        if not TRAINING_SETS.issuperset(data_sets):
            raise ValueError(f"stage {name} reads {data_sets}, which are not all training sets")
        dependencies = set(graph[name]).union(*(recipe[key].dependencies for key in graph[name]))
        checksum = compute_checksum(collect_imports(paths[name], set()))
        recipe[name] = StageDefinition(name, tuple(sorted(dependencies)), data_sets, checksum)
    return recipe
