"""Records the facts of a release from its build, into the directory of its version:

    NINESIGHT=RELEASE/build/ninesight PYTHONPATH=tests/e2e python3 tests/release/record.py

An existing archive of batch directories is not overwritten.
"""
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from harness import BINARY
from released import BUILD_DIRECTORY, INPUT_DIRECTORY, RELEASE_ROOT, VERSIONS, save_facts
from test_abi import collect_abi_facts
from test_commands import collect_command_facts
from test_http import collect_http_facts
from test_stored import ARCHIVE_NAME, FIXTURES, relocate_batch

# The version number alone does not identify a release: later commits keep it until the next one.
RELEASE_COMMITS = {"1.0.0": "0670957", "1.1.0": "e0e37ee"}


def clear_metadata(member):
    member.uid = member.gid = member.mtime = 0
    member.uname = member.gname = ""
    return member


def format_stamp_without_times(path):
    return b"%d 0.000000000 0.000000000" % (INPUT_DIRECTORY / path.name).stat().st_size


def record_batch_runs(fixture, archive_path):
    corrections = ["--corrections", fixture.corrections_name] if fixture.corrections_name else []
    with tempfile.TemporaryDirectory() as directory:
        shutil.copytree(INPUT_DIRECTORY, directory, dirs_exist_ok=True)
        for name, run in fixture.runs.items():
            process = subprocess.run([BINARY, "batch", *fixture.input_names, *run.options.split(),
                                      *corrections, "-o", name], cwd=directory)
            if process.returncode != run.exit_status:
                sys.exit(f"{name}: exit status {process.returncode}, expected {run.exit_status}")
            relocate_batch(Path(directory, name), Path("/books"), format_stamp_without_times)
        with tarfile.open(archive_path, "w:xz") as archive:
            for name in fixture.runs:
                archive.add(Path(directory, name), name, filter=clear_metadata)


def main():
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=BUILD_DIRECTORY, text=True)
    version = next((key for key in VERSIONS if commit.startswith(RELEASE_COMMITS[key])), None)
    if version is None:
        sys.exit(f"{BINARY} was built from commit {commit.strip()}, which is not a release")
    archive_path = RELEASE_ROOT / version / ARCHIVE_NAME
    if not archive_path.exists():
        record_batch_runs(FIXTURES[version], archive_path)
    save_facts(version, "abi", collect_abi_facts(version))
    save_facts(version, "commands", collect_command_facts(version))
    save_facts(version, "http", collect_http_facts(version))
    if version != "1.0.0":  # which has neither the job nor the Python package
        from test_job import collect_job_facts
        from test_python_package import collect_python_facts
        save_facts(version, "job", collect_job_facts())
        save_facts(version, "python", collect_python_facts())


if __name__ == "__main__":
    main()
