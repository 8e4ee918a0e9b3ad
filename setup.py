"""Builds the Cython core. Everything else about the package is in pyproject.toml.

FASTSOLVE_CHECKING=1 builds the checking core, and FASTSOLVE_CHECKING=sanitize adds
AddressSanitizer and UBSan to it.
"""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CHECKING = os.environ.get("FASTSOLVE_CHECKING", "0")
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


class BuildCore(build_ext):
    def build_extension(self, ext: Extension) -> None:
        if self.compiler.compiler_type != "msvc":
            # No fused multiply-add: the search must take the same steps on every CPU.
            ext.extra_compile_args = ["-ffp-contract=off"]
            # No function that takes a vector by value is seen from outside.
            ext.extra_compile_args += ["-Wno-psabi"]
            if CHECKING == "0":
                ext.extra_compile_args += ["-g0"]
            else:
                ext.extra_compile_args += ["-O1", "-g1", "-fno-wrapv"]
            if CHECKING == "sanitize":
                ext.extra_compile_args += SANITIZERS
                ext.extra_link_args = SANITIZERS
        self.force = True  # A change of FASTSOLVE_CHECKING leaves no newer file behind.
        super().build_extension(ext)


core = Extension(
    "fastsolve._core",
    ["csrc/_core.pyx"],
    include_dirs=["csrc"],
    depends=[path.as_posix() for path in sorted(Path("csrc").rglob("*.*"))],
    define_macros=[("FASTSOLVE_CHECKING", str(int(CHECKING != "0")))],
)

setup(ext_modules=cythonize([core], build_dir="build"), cmdclass={"build_ext": BuildCore})
