"""Tracks the grid of each video, and reports the latency, stability and cost of a sure result."""

import ctypes
import json
import subprocess
import sys
import time

from measure import DATA, print_ratio
from shared_library import Result, library, reader

FRAMES_PER_SECOND = 15
MIN_STABLE_FRACTION = 0.95


class Pixels(ctypes.Structure):
    _fields_ = [
        ("data", ctypes.c_char_p),
        ("width", ctypes.c_int),
        ("height", ctypes.c_int),
        ("channels", ctypes.c_int),
        ("stride", ctypes.c_size_t),
    ]


def decode_frames(clip):
    width, height = clip["width"], clip["height"]
    command = ["ffmpeg", "-v", "error", "-i", DATA / "videos" / clip["file"]]
    command += ["-vf", f"fps={FRAMES_PER_SECOND},scale={width}:{height}", "-noautoscale"]
    command += ["-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    raw = subprocess.run(command, capture_output=True, check=True).stdout
    size = 3 * width * height
    return [
        Pixels(raw[offset : offset + size], width, height, 3) for offset in range(0, len(raw), size)
    ]


def read_frame(open_input, frame):
    """Return the records of a frame, and the CPU seconds that they took."""
    lines, result = [], ctypes.POINTER(Result)()
    start = time.process_time()
    if open_input(reader, ctypes.byref(frame)) or library.nine_job_start(reader, None):
        sys.exit("a frame was refused")
    while library.nine_job_next(reader, ctypes.byref(result)) == 0:
        lines.append(result.contents.record)
    seconds = time.process_time() - start
    return [json.loads(line) for line in lines if line], seconds


def merge_digits(record):
    return "".join(
        entry if given == "." else given
        for given, entry in zip(record.get("givens", ""), record.get("entries", ""))
    )


def is_fully_visible(record, clip):
    """Whether the record matches the clip's grid, with all four corners inside the frame."""
    match_count = sum(a == b for a, b in zip(merge_digits(record), clip["grids"][0]["digits"]))
    return match_count >= 70 and all(
        0 <= x <= clip["width"] and 0 <= y <= clip["height"] for x, y in record["corners"]
    )


def is_another_puzzle(record, digits):
    match_count = sum(a == b for a, b in zip(merge_digits(record), digits))
    return record["status"] == "solved" and record["size"] == 9 and match_count < 40


def measure_clip(clip):
    """Print a row. Return whether the targets were met, the wrong frame count, and both costs."""
    frames, digits = decode_frames(clip), clip["grids"][0]["digits"]
    untracked = [read_frame(library.nine_open_pixels, frame) for frame in frames]
    tracked = [read_frame(library.nine_open_frame, frame) for frame in frames]
    sure = [merge_digits(record) if record.get("sure") else None for [record], _ in tracked]
    other_records = [
        record for [record], _ in tracked if record.get("sure") and merge_digits(record) != digits
    ]
    # The camera may pause on a neighboring puzzle, which has no label.
    neighbor_count = sum(is_another_puzzle(record, digits) for record in other_records)
    wrong = len(other_records) - neighbor_count
    # The labels do not say when the grid is fully visible. Use the first and the last frame in
    # which it is recognized, with or without tracking.
    visible = [
        n
        for n, (one, other) in enumerate(zip(untracked, tracked))
        if any(is_fully_visible(record, clip) for record in one[0] + other[0])
    ] or [0]
    first_visible, sure = visible[0], sure[: visible[-1] + 1]
    first = sure.index(digits) if digits in sure else len(sure)
    stable_fraction = sure[first:].count(digits) / max(1, len(sure) - first)
    outcome = (
        f"sure and exact {first - first_visible:2} later, "
        f"stable in {stable_fraction:4.0%} of {len(sure) - first}"
        if digits in sure
        else "never sure and exact"
    )
    print(
        f"{clip['file']:18} visible at frame {first_visible:2}, {outcome}, "
        f"sure and wrong on {wrong}, "
        f"sure of another puzzle on {neighbor_count}",
        flush=True,
    )
    return (
        first - first_visible <= FRAMES_PER_SECOND and stable_fraction >= MIN_STABLE_FRACTION,
        wrong,
        [seconds for _, seconds in tracked[first + 1 : len(sure)]],
        [seconds for _, seconds in untracked[first + 1 : len(sure)]],
    )


def main():
    clips = map(json.loads, (DATA / "videos/clips.jsonl").read_text().splitlines())
    met, wrong, tracked, untracked = zip(*map(measure_clip, clips))
    print(
        f"video: {sum(met)} of {len(met)} sure within a second and stable; "
        f"{sum(wrong)} frames sure and wrong"
    )
    count = sum(map(len, untracked))
    print_ratio(
        "a tracked frame / an untracked frame",
        sum(map(sum, tracked)) / count,
        sum(map(sum, untracked)) / count,
        0.2,
    )
    return sum(wrong) > 0


if __name__ == "__main__":
    sys.exit(main())
