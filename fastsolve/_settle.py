"""Whole answers within an allowance that many searches share."""

import numpy as np
from numpy.typing import NDArray

from ._api import solve
from ._board import Board, Cell
from ._engine import Allowance
from ._errors import SearchStopped
from ._puzzle import Puzzle
from ._result import Result, Status
from ._solver import Solver


def settle(puzzle: Puzzle, allowance: Allowance, *, unique: bool = True) -> Result:
    """`solve`, but a search that was cut short raises `SearchStopped`."""
    if puzzle.underclued:
        puzzle = puzzle.replace(underclued=False)  # Its forced cells are not asked for.
    result = solve(puzzle, unique=unique, **allowance.limits())
    allowance.spend(result.stats.work)
    if result.status is Status.UNKNOWN or (unique and result.status is Status.SOLVED):
        allowance.limits()  # Names the limit that was reached.
        raise SearchStopped("the search was stopped before it had an answer")
    return result


def forced_cells(puzzle: Puzzle, allowance: Allowance) -> Board | None:
    """`deduce`, with its work charged."""
    solver = Solver(puzzle)
    try:
        return solver.deduce(**allowance.limits())
    finally:
        allowance.spend(solver._work)


def cells_where(mask: NDArray[np.bool_]) -> list[Cell]:
    """The cells that a mask selects, in reading order."""
    return [(row, col) for row, col in np.argwhere(mask).tolist()]
