"""Imports the Python package with the shared library that was built beside the program."""

import json
import os
import subprocess
import sys
import textwrap
import unittest
from pathlib import Path

from harness import BINARY, ENVIRONMENT, IS_SANITIZED, ROOT

PACKAGE_PATH = str(ROOT / "src/apps/python")
LIBRARY_PATH = str(Path(BINARY).with_name("libninesight.so.1"))
requires_shared_library = unittest.skipIf(IS_SANITIZED, "Python cannot load a sanitized library")

if IS_SANITIZED:
    ninesight = None
else:
    sys.path.insert(0, PACKAGE_PATH)
    os.environ["NINESIGHT_LIBRARY"] = LIBRARY_PATH
    import ninesight  # noqa: F401


def run_python(script, directory, **environment):
    """Runs `script` in a new interpreter that can import ninesight, and parses its JSON output."""
    process = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(script)],
        cwd=directory,
        stdout=subprocess.PIPE,
        check=True,
        env={
            **ENVIRONMENT,
            "PYTHONPATH": PACKAGE_PATH,
            "NINESIGHT_LIBRARY": LIBRARY_PATH,
            **environment,
        },
    )
    return json.loads(process.stdout)
