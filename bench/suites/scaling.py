"""How the time grows with the grid."""

import numpy as np
import pytest

import fastsolve
from fastsolve.rules import SHADED, Connected, Letter, Mirror

from ..made import fully_clued_tapa


def _corners(side):
    grid = np.full((side, side), -1, np.int8)
    grid[0, 0] = grid[-1, -1] = SHADED
    return fastsolve.Puzzle(grid, [Connected(SHADED)])


def _letters(side):
    return fastsolve.Puzzle((side, side), [], [Letter(0, 0, "A"), Letter(side - 1, side - 1, "A")])


def _mirror(side):
    return fastsolve.Puzzle((side, side), [], [Mirror(side // 2, side // 2, "vertical")])


def _diagonal_mirror(side):
    return fastsolve.Puzzle((side, side), [], [Mirror(side // 2, side // 2, "rising")])


_SPARSE = {
    "corners": _corners,
    "letters": _letters,
    "mirror": _mirror,
    "diagonal-mirror": _diagonal_mirror,
}


@pytest.mark.parametrize("side", [20, 100])
@pytest.mark.parametrize("kind", _SPARSE)
def test_sparse(benchmark, kind, side):
    puzzle = _SPARSE[kind](side)
    result = benchmark(fastsolve.solve, puzzle, timeout=60)
    assert result.status == "multiple"
    assert not fastsolve.check(puzzle, result.solution)


@pytest.mark.parametrize("side", [30, 95, 300])
def test_fully_clued(benchmark, options, side):
    puzzle = fully_clued_tapa(side, options.seed)
    result = benchmark(fastsolve.solve, fastsolve.convert(puzzle, "puzzlink"), timeout=60)
    assert result.status == "unique"
    assert np.array_equal(result.solution, puzzle.solution)
