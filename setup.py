"""The parts of the Python package's build that pyproject.toml cannot declare."""
import ctypes
import os
import re
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py
from setuptools.errors import CompileError

VERSION = re.findall(r'#define NINE_VERSION "(.+)"', Path("include/ninesight.h").read_text())[0]
SUMMARY = re.findall(r"SUMMARY := (.+)", Path("Makefile").read_text())[0]
SONAME = f"libninesight.so.{VERSION.split('.')[0]}"


def is_library_installed() -> bool:
    try:
        version = ctypes.CDLL(SONAME).nine_version
    except OSError:
        return False
    version.restype = ctypes.c_char_p
    return version() == VERSION.encode()


class WithLibrary(Distribution):
    def has_ext_modules(self) -> bool:
        return True


class BuildLibrary(build_py):
    def run(self) -> None:
        super().run()
        try:
            subprocess.run(["make", "-s", f"-j{os.cpu_count() or 1}", f"build/{SONAME}"],
                           check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            raise CompileError("the C library is not installed, and cannot be built: run `make "
                               "packages` first, or install the .deb") from error
        self.copy_file(f"build/{SONAME}", os.path.join(self.build_lib, "ninesight", SONAME))


os.makedirs("build/python", exist_ok=True)
bundling: dict = {"distclass": WithLibrary, "cmdclass": {"build_py": BuildLibrary}}
setup(version=VERSION, description=SUMMARY,
      options={"build": {"build_base": "build/python"}, "egg_info": {"egg_base": "build/python"}},
      **({} if is_library_installed() else bundling))
