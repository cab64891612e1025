"""Runs the metamorphic comparison of tests/accuracy on every image of its sets."""

import subprocess
import sys
from pathlib import Path

from measure import BINARY, DATA

SCRIPT = Path(__file__).parents[1] / "accuracy" / "metamorphic.py"

if __name__ == "__main__":
    sys.exit(subprocess.run([sys.executable, SCRIPT, BINARY, DATA]).returncode)
