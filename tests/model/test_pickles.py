"""The pickles of each release open, and mean what they meant."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import fastsolve
from fastsolve import parse, solve

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples" / "pickles"


@pytest.fixture(params=["v1", "v2"])
def sample(request):
    """Version 2 has fewer private parts in a `Solver`."""
    return pickle.loads((SAMPLES / f"{request.param}.pickle").read_bytes())


@pytest.fixture(params=["as saved", "saved again"])
def saved(request, sample):
    return sample if request.param == "as saved" else pickle.loads(pickle.dumps(sample))


def test_they_open_before_the_package_is_imported():
    for module in ("fastsolve._encode\nEncoder", "fastsolve._pictures._draw\nSvg"):
        code = f"import pickle; pickle.loads({f'c{module}{chr(10)}.'.encode()!r})"
        subprocess.run([sys.executable, "-c", code], check=True)


def test_puzzles(saved):
    assert len(saved["puzzles"]) > 50
    for name, puzzle in saved["puzzles"].items():
        assert puzzle == parse((ROOT / "examples" / name).read_bytes()), name


def test_results(saved):
    for result in (saved["result"], saved["link_result"]):
        assert result.stats.work > 0 and result.solution is not None
        assert result._repr_svg_().startswith("<svg")
    assert fastsolve.verify(saved["result"]._puzzle, saved["result"].solution)
    assert "error" in {result.status for result in saved["batch"]}
    assert isinstance(saved["error"], fastsolve.PuzzleError)
    assert saved["picture"]._repr_svg_().startswith("<svg")
    assert all(saved[name].message for name in ("why", "hint", "violation"))


def test_a_solver_can_still_be_edited(saved):
    solver = saved["solver"]
    assert len(solver.clues) == 5 and solver.puzzle.clues == solver.clues
    assert solver.solve().status == solve(solver.puzzle).status
    solver.remove(solver.clues[0])
    assert solver.count(limit=50) == fastsolve.count(solver.puzzle, limit=50)
