"""The Python client of bench_interfaces.py, which describes its protocol."""

import resource
import sys
import time
from pathlib import Path

import ninesight

for line in sys.stdin:
    command, path = line.rstrip("\n").split(" ", 1)
    if command in ("picture", "book"):
        ninesight.draw(Path(path), output="pdf" if command == "book" else None)
    else:
        getattr(ninesight, command)(Path(path))
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(time.process_time() + children.ru_utime + children.ru_stime, flush=True)
