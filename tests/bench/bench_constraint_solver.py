"""Compares the time to prove published variant puzzles unique with Interactive Sudoku Solver's.

ISS in the environment names a checkout of github.com/sigh/Interactive-Sudoku-Solver. The solvers
take turns, so that both see the same load, and neither's start-up is counted.
"""

import ctypes
import json
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from measure import DATA, compute_percentile, print_ratio
from shared_library import Result, library, reader

sys.path.append(str(Path(__file__).parents[1] / "accuracy"))
from constraint_puzzles import Record, format_input, load_sound_records  # noqa: E402

MAX_RATIO = 1 / 5
WARM_UP_COUNT = 100  # puzzles that let the peer's just-in-time compiler finish
BLOCK_SIZE = 50  # puzzles of one turn
NINE_SOLVED = 0
SUMMARIES = {
    "median": partial(compute_percentile, percent=50),
    "95th percentile": partial(compute_percentile, percent=95),
    "total": sum,
}


def time_ninesight(record: Record) -> float:
    """Return the CPU seconds to parse the record and to prove its solution unique."""
    text = format_input(record).encode()
    result = ctypes.POINTER(Result)()
    start = time.thread_time()
    error = (
        library.nine_open_memory(reader, text, ctypes.c_size_t(len(text)))
        or library.nine_job_start(reader, None)
        or library.nine_job_next(reader, ctypes.byref(result))
    )
    seconds = time.thread_time() - start
    puzzle = not error and result.contents.puzzle
    if not puzzle or library.nine_puzzle_status(ctypes.c_void_p(puzzle)) != NINE_SOLVED:
        sys.exit(f"ninesight did not solve {record['title']}")
    return seconds


def time_peer(peer: subprocess.Popen[str], record: Record) -> float:
    """Return the same for the peer."""
    assert peer.stdin and peer.stdout
    print(json.dumps(record["iss"]), file=peer.stdin, flush=True)
    result = json.loads(peer.stdout.readline())
    if result["solutionCount"] != 1:
        sys.exit(f"the peer did not solve {record['title']}")
    return float(result["seconds"])


def main() -> None:
    if not os.environ.get("ISS"):
        print("skipped: ISS must name a checkout of github.com/sigh/Interactive-Sudoku-Solver")
        return
    records = load_sound_records(DATA / "constraints/puzzles/records.jsonl")
    command = ["node", str(Path(__file__).with_name("time_peer_solver.mjs")), os.environ["ISS"]]
    own_seconds: list[float] = []
    peer_seconds: list[float] = []
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as peer:
        for record in records[:WARM_UP_COUNT]:
            time_peer(peer, record)
        for start in range(0, len(records), BLOCK_SIZE):
            block = records[start : start + BLOCK_SIZE]
            peer_seconds += [time_peer(peer, record) for record in block]
            own_seconds += [time_ninesight(record) for record in block]
    for name, summarize in SUMMARIES.items():
        label = f"{name} of {len(records)} / the peer's"
        print_ratio(label, summarize(own_seconds), summarize(peer_seconds), MAX_RATIO)


if __name__ == "__main__":
    main()
