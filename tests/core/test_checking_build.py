"""The comparisons again, on a core that checks its bounds and verifies every explanation."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support.corpus import corpus_path

pytestmark = pytest.mark.exhaustive

ROOT = Path(__file__).parents[2]
FILES = ("setup.py", "pyproject.toml", "README.md", "LICENSE")
FOLDERS = ("csrc", "examples", "fastsolve", "tests")
# For each build: the random puzzles to run, and one in how many of the corpus.
EFFORT = {"1": (200, 10), "sanitize": (80, 40)}
# The share of reasons on which the twin engine may give up.
MOST_UNPROVED = 0.002

CORPUS_SAMPLE = """
import sys
from tests.solving.test_corpus import UNSETTLED
from tests.support.compare import assert_recorded_answer
from tests.support.corpus import records
for name in UNSETTLED:
    sample = records(name)[:: int(sys.argv[1])]
    assert any([assert_recorded_answer(record, 300_000) for record in sample]), name
"""


def compiler():
    command = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl"
    return shutil.which(command.split()[0])


def sanitizer_environment():
    if sys.platform != "linux":
        pytest.skip("the sanitizers' library is preloaded on Linux only")
    library = subprocess.check_output(
        [compiler(), "-print-file-name=libasan.so"], text=True
    ).strip()
    if not Path(library).is_absolute():
        pytest.skip("the compiler has no libasan")
    # The interpreter frees little at exit, and its own allocator would hide overruns.
    return {"LD_PRELOAD": library, "ASAN_OPTIONS": "detect_leaks=0", "PYTHONMALLOC": "malloc"}


def python(folder, environment, *arguments):
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=folder,
        env=os.environ | environment | {"PYTHONPATH": str(folder)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
    return done.stdout


# One worker runs all the tests of a build, so that it is built once.
BUILDS = [pytest.param(mode, marks=pytest.mark.xdist_group(f"build {mode}")) for mode in EFFORT]


@pytest.fixture(scope="module", params=BUILDS, ids=["checking", "sanitized"])
def build(request, tmp_path_factory):
    """A copy of the project with this core built in it, the environment to run it in, its mode."""
    if not all((ROOT / name).exists() for name in FILES + FOLDERS):
        pytest.skip("the core's sources are not beside the tests")
    if not compiler() or not all(map(importlib.util.find_spec, ("Cython", "setuptools"))):
        pytest.skip("building the core needs a C compiler, Cython and setuptools")
    environment = sanitizer_environment() if request.param == "sanitize" else {}
    folder = tmp_path_factory.mktemp("checking")
    for name in FILES:
        shutil.copy(ROOT / name, folder)
    built = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    for name in FOLDERS:
        shutil.copytree(ROOT / name, folder / name, ignore=built)
    python(folder, {"FASTSOLVE_CHECKING": request.param}, "setup.py", "build_ext", "--inplace")
    code = "from fastsolve import _core; assert _core.CHECKING; print(_core.__file__)"
    assert Path(python(folder, environment, "-c", code).strip()).parents[1].samefile(folder)
    return folder, environment, request.param


def test_random_puzzles(build):
    folder, environment, mode = build
    options = ["--count", EFFORT[mode][0], "--seed", 1000, "--seconds", "inf", "--free", 8]
    summary = python(folder, environment, "-m", "tests.support.stress", *options)
    assert "small, solvable" in summary
    proved, unproved = map(int, re.search(r"(\d+) reasons proved, (\d+) left", summary).groups())
    assert proved > 1000 and unproved <= MOST_UNPROVED * proved


def test_counts_of_repeated_and_opposite_literals(build):
    folder, environment, _ = build
    test = "test_counts_that_list_a_literal_twice_or_with_its_opposite"
    python(folder, environment, "-c", f"from tests.rules import test_own_rules as t; t.{test}()")


def test_whole_regions_also_in_a_solver_that_gains_clues(build):
    folder, environment, _ = build
    code = "from tests.rules.test_totals import *; [test_against_brute_force(mix) for mix in MIXES]"
    code += "; test_crowded_symbols_against_brute_force()"
    python(folder, environment, "-c", code)


def test_drafts_of_each_genre(build):
    folder, environment, _ = build
    code = "from tests.genres.test_drafts import *; [compare(name, 0) for name in NAMES]"
    python(folder, environment, "-c", code)


def test_sieved_rings(build):
    folder, environment, _ = build
    code = "from tests.core.test_ring_sieve import *; [compare_drafts(s, 1, 10) for s in SIZES]"
    code += "; [compare_drafts((7, 8), 1, 10, geometry) for geometry in WRAPPED.values()]"
    python(folder, environment, "-c", code)


def test_each_propagator_is_missed_when_it_is_switched_off(build):
    folder, environment, mode = build
    if mode == "sanitize":
        pytest.skip("the other build shows it")
    assert int(python(folder, environment, "-m", "tests.support.witnesses").split()[0]) > 20


def test_a_sample_of_the_corpus(build):
    corpus = corpus_path("tapa").parent.resolve()
    folder, environment, mode = build
    environment = environment | {"FASTSOLVE_CORPUS": str(corpus)}
    python(folder, environment, "-c", CORPUS_SAMPLE, EFFORT[mode][1])
