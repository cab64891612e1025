"""Measures the cost of a command, and prints a ratio beside its target."""

import ctypes
import math
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import namedtuple
from pathlib import Path

BINARY = os.environ.get("NINESIGHT", "build/ninesight")
DATA = Path(os.environ.get("DATA", "../shared/data"))
SINGLE_THREAD_ENV = {**os.environ, "OMP_THREAD_LIMIT": "1"}

Cost = namedtuple("Cost", "cpu wall megabytes")


def measure_command(*command, expected_statuses=(0, 1, 3)):
    """Run the command, and return its CPU time, wall time and peak memory, with its children's."""
    start = time.monotonic()
    child = subprocess.Popen(
        [str(argument) for argument in command],
        env=SINGLE_THREAD_ENV,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in expected_statuses:
        sys.exit(f"{command[0]} {command[1]} exited with status {child.returncode}")
    return Cost(usage.ru_utime + usage.ru_stime, time.monotonic() - start, usage.ru_maxrss / 1024)


def compute_percentile(values, percent):
    """Return the least of `values` that is at least as great as `percent` percent of them."""
    return sorted(values)[math.ceil(percent * len(values) / 100) - 1]


def print_distribution(values, baseline):
    """Print the median and the 95th percentile of `values`, as multiples of `baseline`."""
    median, high = (compute_percentile(values, percent) / baseline for percent in (50, 95))
    print(f"  of {len(values)}: median {median:.3g}, 95th percentile {high:.3g} times as long")


def format_outcome(is_target_met):
    return "met" if is_target_met else "MISSED"


def print_ratio(label, seconds, baseline_seconds, max_ratio):
    ratio = seconds / baseline_seconds
    print(
        f"{label:44} {seconds * 1000:9.1f} ms / {baseline_seconds * 1000:9.1f} ms = {ratio:6.3f}"
        f"   target {max_ratio:g}: {format_outcome(ratio <= max_ratio)}",
        flush=True,
    )


def measure_peak_megabytes(*command):
    """Return the command's peak memory. measure_command() reports at least that of Python."""
    with tempfile.NamedTemporaryFile("r") as report:
        measure_command("time", "--quiet", "--format=%M", f"--output={report.name}", *command)
        return int(report.read()) / 1024


def get_peak_megabytes(process_id):
    """Return the peak memory of a running process, without its children's."""
    status = Path(f"/proc/{process_id}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def get_cpu_seconds(process_id):
    """Return the CPU time of a running process, and of the children that it has waited for."""
    clock_id = ctypes.c_int()
    ctypes.CDLL(None).clock_getcpuclockid(process_id, ctypes.byref(clock_id))
    fields = Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()
    child_ticks = int(fields[13]) + int(fields[14])
    return time.clock_gettime(clock_id.value) + child_ticks / os.sysconf("SC_CLK_TCK")
