"""Times every command through every interface, on small and large inputs.

It prints the median and the 95th percentile of the CPU time of a call, the shortest wall time, and
each interface's peak memory. The interfaces take turns on each input, so they share any noise.
INPUTS and INTERFACES list the rows and columns to run. SAMPLES limits the inputs of a row.

A client (run_jobs.*) reads lines "COMMAND PATH". After each job, it prints the CPU time in seconds
that it and its children have used since it started.
"""

import http.client
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

import measure
from measure import BINARY, DATA, Cost, compute_percentile, get_peak_megabytes, measure_command

BENCH_DIRECTORY = Path(__file__).resolve().parent
ROOT = BENCH_DIRECTORY.parents[1]
BUILD_DIRECTORY = Path(BINARY).resolve().parent
sys.path.insert(0, str(ROOT / "tests/e2e"))
from server_harness import LOOPBACK, Server  # noqa: E402

JOB_COMMANDS = ["solve", "check", "read", "validate", "hint", "explain", "rate"]
BATCH_COMMANDS = ["batch", "merge"]  # only in the program; a second run would resume the first
LIST_LENGTH = 1000
START_COUNT = 5
# The server's CPU clock omits the current time slice of a thread that is still running.
SERVER_SETTLE_SECONDS = 0.005


class CommandLine:
    """Starts a process for each call."""

    name = "program"

    def __init__(self):
        self.directory = tempfile.TemporaryDirectory()
        self.largest_run = (0, [])

    def supports(self, command, path):
        return True

    def run_job(self, command, path):
        output = Path(tempfile.mkdtemp(dir=self.directory.name))
        if command == "merge":
            shards = [output / "1", output / "2"]
            for shard in shards:
                measure_command(BINARY, "batch", path, "--shard", f"{shard.name}/2", "-o", shard)
            arguments = ["merge", *shards, "-o", output / "merged"]
        else:
            arguments = {
                "picture": ["solve", path, "-o", output / "solved.jpg"],
                "book": ["solve", path, "-o", output / "solved.pdf"],
                "batch": ["batch", path, "-j", 1, "-o", output],
            }.get(command, [command, "--json", path])
        cost = measure_command(BINARY, *arguments)
        if command not in BATCH_COMMANDS and cost.megabytes >= self.largest_run[0]:
            self.largest_run = (cost.megabytes, arguments)
        return cost

    def get_peak_megabytes(self):
        return measure.measure_peak_megabytes(BINARY, *self.largest_run[1])

    def close(self):
        self.directory.cleanup()


class LibraryClient:
    """Sends each call to one process that uses the library. The first call includes its start."""

    name = "C"
    arguments = [BUILD_DIRECTORY / "run_jobs"]

    def __init__(self):
        environment = {
            **measure.SINGLE_THREAD_ENV,
            "PYTHONPATH": ROOT / "src/apps/python",
            "NINESIGHT_LIBRARY": BUILD_DIRECTORY / "libninesight.so",
        }
        self.process = subprocess.Popen(
            self.arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
        )
        self.total_seconds = 0.0

    def supports(self, command, path):
        return command not in BATCH_COMMANDS

    def run_job(self, command, path):
        start_seconds, start_time = self.total_seconds, time.monotonic()
        self.total_seconds = self.send_job(command, path)
        return Cost(self.total_seconds - start_seconds, time.monotonic() - start_time, None)

    def send_job(self, command, path):
        self.process.stdin.write(f"{command} {path}\n".encode())
        self.process.stdin.flush()
        return float(self.process.stdout.readline() or sys.exit(f"{self.name} failed on {path}"))

    def get_peak_megabytes(self):
        return get_peak_megabytes(self.process.pid)

    def close(self):
        self.process.communicate()


class PythonClient(LibraryClient):
    name = "Python"
    arguments = [sys.executable, BENCH_DIRECTORY / "run_jobs.py"]


class WebAssemblyClient(LibraryClient):
    name = "WebAssembly"
    arguments = ["node", BENCH_DIRECTORY / "run_jobs.mjs", ROOT / "build/npm/ninesight.js"]

    def supports(self, command, path):
        return command in JOB_COMMANDS and path.suffix != ".pdf"


class HttpClient(LibraryClient):
    """Sends each call over one connection. The CPU time is the server's."""

    name = "HTTP"

    def __init__(self):
        self.server = Server()
        self.process = self.server.process
        self.connection = http.client.HTTPConnection(LOOPBACK, self.server.port)
        self.last_request_time = time.monotonic()
        self.total_seconds = 0.0

    def run_job(self, command, path):
        body = path.read_bytes()
        start_seconds, start_time = self.total_seconds, time.monotonic()
        if start_time - self.last_request_time > 1:  # the server closes an idle connection
            self.connection.close()
        self.connection.request("POST", f"/api/v1/{command}", body)
        response = self.connection.getresponse()
        content = response.read()
        self.last_request_time = time.monotonic()
        if response.status != http.client.OK:
            sys.exit(f"{command} {path}: {content}")
        time.sleep(SERVER_SETTLE_SECONDS)
        self.total_seconds = measure.get_cpu_seconds(self.process.pid)
        return Cost(self.total_seconds - start_seconds, self.last_request_time - start_time, None)

    def close(self):
        self.connection.close()
        self.server.stop()


INTERFACES = [CommandLine, LibraryClient, PythonClient, HttpClient, WebAssemblyClient]


def select_evenly(items, count):
    count = min(count, len(items), int(os.environ.get("SAMPLES", count)))
    return [items[index * len(items) // count] for index in range(count)]


def is_selected(variable, name):
    return name in os.environ.get(variable, name).split()


def write_texts(directory, name, texts):
    paths = [directory / f"{name}-{index}.txt" for index in range(len(texts))]
    for path, lines in zip(paths, texts):
        path.write_text("".join(f"{line}\n" for line in lines))
    return paths


def list_inputs(directory):
    """Return the commands and the files of each type of input, by its name."""
    easy = (DATA / "puzzles/easy.txt").read_text().split()
    minimal = (DATA / "puzzles/17clue.txt").read_text().split()
    starts = select_evenly(range(0, len(minimal) - LIST_LENGTH, LIST_LENGTH), 10)
    lists = [minimal[start : start + LIST_LENGTH] for start in starts]
    lines = [[puzzle] for puzzle in select_evenly(easy, 40)]
    large_photos = sorted(DATA.glob("handfilled/[0-9]*.jpg"))
    drawing_commands = [*JOB_COMMANDS, "picture"]
    return {
        "line": (drawing_commands, write_texts(directory, "line", lines)),
        "list": ([*JOB_COMMANDS, "batch"], write_texts(directory, "list", lists)),
        "photo": (drawing_commands, select_evenly(sorted(DATA.glob("creased/*.jpg")), 20)),
        "large-photo": (drawing_commands, select_evenly(large_photos, 10)),
        "book": (["solve", "book", *BATCH_COMMANDS], [DATA / "books/digital.pdf"]),
    }


def measure_input(interfaces, commands, paths):
    """Return the costs by command and interface name, and the peak memory by interface name."""
    costs = defaultdict(lambda: defaultdict(list))
    for interface in interfaces:
        for path in select_evenly(paths, START_COUNT):
            with closing(interface()) as client:
                if client.supports("solve", path):
                    costs["start + solve"][client.name].append(client.run_job("solve", path))
    with ExitStack() as stack:
        clients = [stack.enter_context(closing(interface())) for interface in interfaces]
        clients = [client for client in clients if client.supports("solve", paths[0])]
        for client in clients:
            client.run_job("solve", paths[0])
        for path in paths:
            for command in commands:
                for client in clients:
                    if client.supports(command, path):
                        costs[command][client.name].append(client.run_job(command, path))
        return costs, {client.name: client.get_peak_megabytes() for client in clients}


def format_milliseconds(seconds):
    return f"{seconds * 1000:.3g}" if seconds < 0.1 else f"{seconds * 1000:.0f}"


def format_costs(costs):
    if not costs:
        return "-"
    cpu_times = [cost.cpu for cost in costs]
    figures = median(cpu_times), compute_percentile(cpu_times, 95), min(cost.wall for cost in costs)
    return "{} / {} ({})".format(*map(format_milliseconds, figures))


def print_row(title, cells):
    print(f"{title:26}" + "".join(f"{cell:>25}" for cell in cells), flush=True)


def main():
    interfaces = [item for item in INTERFACES if is_selected("INTERFACES", item.name)]
    names = [interface.name for interface in interfaces]
    print("CPU time of a call in ms: median / 95th percentile (shortest wall time)")
    with tempfile.TemporaryDirectory() as directory:
        for input_name, (commands, paths) in list_inputs(Path(directory)).items():
            if not is_selected("INPUTS", input_name):
                continue
            costs, megabytes = measure_input(interfaces, commands, paths)
            print_row(f"{input_name}, {len(paths)} inputs", names)
            for command, row in costs.items():
                print_row(f"  {command}", [format_costs(row[name]) for name in names])
            peaks = [f"{megabytes[name]:.0f} MB" if name in megabytes else "-" for name in names]
            print_row("  peak memory", peaks)


if __name__ == "__main__":
    main()
