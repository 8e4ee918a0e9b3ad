"""Redrawing a draft, spot by spot, until its clues settle every cell."""

from random import Random
from typing import NamedTuple

from .._board import UNDECIDED, Board
from .._check import check
from .._engine import Allowance, Reasoner
from .._hints import Difficulty
from .._hints._ladder import Ladder
from .._puzzle import Puzzle
from .._settle import cells_where, forced_cells
from ._draft import Draft, redraw
from ._placing import clued
from ._request import Request

# A draft is given up after this many redraws in a row that do not improve it.
_PATIENCE = 80
# The work that a redraw is charged for each cell, for the part of it that is not search.
_WORK_PER_CELL = 300


class _Flaws(NamedTuple):
    """Lower is better. `broken` cells break a rule, and `open` ones are not settled."""

    broken: int
    open: int


def repair(
    request: Request, draft: Draft, rng: Random, allowance: Allowance
) -> tuple[Puzzle, Board] | None:
    """A puzzle and its one solution, that is no harder than was asked. None if stuck."""
    puzzle, flaws, spots = _examine(request, draft, allowance)
    idle = 0
    while any(flaws):
        if idle == _PATIENCE or not spots:
            return None
        idle += 1
        allowance.spend(_WORK_PER_CELL * request.plan.size)
        changed = redraw(request, draft, rng.choice(spots), rng, allowance)
        if changed is None or changed == draft:
            continue
        outcome = _examine(request, changed, allowance)
        if outcome[1] < flaws:
            idle = 0
        if outcome[1] <= flaws:
            draft, (puzzle, flaws, spots) = changed, outcome
    return puzzle, draft.board(request)


def is_solution(reasoner: Reasoner, board: Board) -> bool:
    return reasoner.solve(board, range(len(reasoner.items))) is not None


def _examine(
    request: Request, draft: Draft, allowance: Allowance
) -> tuple[Puzzle, _Flaws, list[int]]:
    """The draft's puzzle, its flaws, and the cells at which a redraw could mend them."""
    plan = request.plan
    puzzle, board = clued(request, draft), draft.board(request)
    ladder = Ladder(puzzle, allowance)
    if not is_solution(ladder.reasoner, board):
        violations = check(puzzle, board)
        spots = [plan.number(cell) for violation in violations for cell in violation.cells]
        return puzzle, _Flaws(max(len(violations), 1), 0), spots
    if request.difficulty is Difficulty.EXPERT:
        settled = forced_cells(puzzle, allowance)
    else:
        settled = ladder.climb(puzzle._givens(), board, request.difficulty or Difficulty.HARD)
    unsettled = {plan.number(cell) for cell in cells_where(settled == UNDECIDED)}
    return puzzle, _Flaws(0, len(unsettled)), sorted(unsettled)
