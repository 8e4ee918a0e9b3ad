"""Redrawing a draft, spot by spot, until its clues settle every cell."""

from random import Random
from typing import NamedTuple

import numpy as np

from .._board import UNDECIDED, Board
from .._check import check
from .._engine import Allowance, Reasoner
from .._hints import Difficulty
from .._hints._ladder import Ladder
from .._puzzle import Puzzle
from .._settle import forced_cells
from ._draft import Draft, redraw
from ._placing import clued
from ._reading import Painting
from ._request import Request

# A draft is given up after this many redraws in a row that do not improve it.
_PATIENCE = 80
# Where each region needs a symbol, one of a single cell, or a sprawling one, makes a dull clue.
_LARGEST_ISLAND = 9
_CELLS_PER_DULL_ISLAND = 80


class _Review(NamedTuple):
    """`flaws` counts broken rules and open cells. `spots` are where to redraw."""

    puzzle: Puzzle
    flaws: tuple[int, int]
    spots: list[int]


def repair(
    request: Request, draft: Draft, searching: bool, rng: Random, allowance: Allowance
) -> tuple[Puzzle, Board] | None:
    """A puzzle, no harder than was asked, and its one solution. None if stuck.

    A cell is settled if the ladder decides it or, with `searching`, if all solutions share it.
    """
    draft = _with_shapely_islands(request, draft, rng, allowance)
    review = _review(request, draft, searching, allowance)
    most_dull = max(len(_dull_spots(request, draft)), _dull_limit(request))
    idle = 0
    while any(review.flaws):
        if idle == _PATIENCE or not review.spots:
            return None
        idle += 1
        changed = redraw(request, draft, rng.choice(review.spots), rng, allowance)
        if changed is None or changed == draft:
            continue
        if len(_dull_spots(request, changed)) > most_dull:
            continue
        outcome = _review(request, changed, searching, allowance)
        if outcome.flaws < review.flaws:
            idle = 0
        if outcome.flaws <= review.flaws:
            draft, review = changed, outcome
    return review.puzzle, draft.board(request)


def is_solution(reasoner: Reasoner, board: Board) -> bool:
    return reasoner.solve(board, range(len(reasoner.items))) is not None


def _review(request: Request, draft: Draft, searching: bool, allowance: Allowance) -> _Review:
    request.charge(allowance, passes=3)
    puzzle, board = clued(request, draft), draft.board(request)
    ladder = Ladder(puzzle, allowance)
    if not is_solution(ladder.reasoner, board):
        request.charge(allowance, passes=3)
        violations = check(puzzle, board)
        spots = [request.plan.number(cell) for fault in violations for cell in fault.cells]
        return _Review(puzzle, (max(len(violations), 1), 0), spots)
    if searching:
        settled = forced_cells(puzzle, allowance)
    else:
        settled = ladder.climb(puzzle._givens(), board, request.difficulty or Difficulty.HARD)
    spots = np.flatnonzero(settled == UNDECIDED).tolist()
    return _Review(puzzle, (0, len(spots)), spots)


def _with_shapely_islands(
    request: Request, draft: Draft, rng: Random, allowance: Allowance
) -> Draft:
    spots = _dull_spots(request, draft)
    for _ in range(2 * request.plan.size):
        if len(spots) <= _dull_limit(request):
            break
        changed = redraw(request, draft, rng.choice(spots), rng, allowance)
        if changed and len(left := _dull_spots(request, changed)) <= len(spots):
            draft, spots = changed, left
    return draft


def _dull_limit(request: Request) -> int:
    return 1 + request.plan.size // _CELLS_PER_DULL_ISLAND


def _dull_spots(request: Request, draft: Draft) -> list[int]:
    """The islands of one cell, and every other cell by which an island is too large."""
    colors = [quota.color for quota in request.quotas if quota.comparison == "eq"]
    if not colors:
        return []
    regions = Painting(request.plan, (), draft.colors).region_of
    islands = (r for cell, r in regions.items() if cell == r[0] and draft.colors[cell] in colors)
    return [
        cell
        for island in islands
        for cell in (island if len(island) == 1 else island[_LARGEST_ISLAND::2])
    ]
