"""Taking clues away for as long as the puzzle keeps its one solution."""

from random import Random
from typing import TypeAlias

from .._board import Board, Cell
from .._engine import Allowance, Reasoner
from .._hints import Difficulty
from .._hints._ladder import Ladder, same
from .._puzzle import Puzzle
from .._solver import Solver
from ..rules import Clue, Tapa
from ._repair import is_solution
from ._request import Request

# Clues and circles that go or stay together.
_Group: TypeAlias = list[Clue | Cell]

# Without `minimal`, this share of the clues is never tried.
_SPARE_SHARE = 0.15


def prune(
    request: Request, puzzle: Puzzle, board: Board, rng: Random, allowance: Allowance
) -> Puzzle:
    """`puzzle`, whose one solution is `board`, without the groups that it can do without."""
    groups = _groups(request, puzzle, rng)
    if not request.minimal:
        groups = [group for group in groups if rng.random() > _SPARE_SHARE]
    editor = _Editor(request, puzzle, board, allowance)
    while True:
        kept = [group for group in groups if not editor.try_without(group)]
        # Where clues count each other, one that had to stay may be free once others have gone.
        if len(kept) == len(groups) or not editor.counts_clues:
            return editor.solver.puzzle
        groups = kept


def _groups(request: Request, puzzle: Puzzle, rng: Random) -> list[_Group]:
    """The orbits that have clues, in the order in which to try them."""
    places = request.plan.places
    found: dict[Cell, Clue | Cell] = {clue._home: clue for clue in puzzle.clues}
    circles = puzzle.grid.ravel().tolist()
    groups = [
        [found.get(places[cell], places[cell]) for cell in orbit]
        for orbit in request.plan.orbits
        if places[orbit[0]] in found or circles[orbit[0]] >= 0
    ]
    return sorted(groups, key=lambda group: rng.random() - max(map(_dullness, group)))


def _dullness(member: Clue | Cell) -> float:
    """How much earlier than others a clue is tried. Those tried last are the likeliest to stay."""
    if isinstance(member, Tapa):
        return 0.5 if member.numbers in ((0,), (7,), (8,)) else 0
    return 0 if isinstance(member, Clue) else 1


class _Editor:
    def __init__(
        self, request: Request, puzzle: Puzzle, board: Board, allowance: Allowance
    ) -> None:
        self.solver = Solver(puzzle)
        self.counts_clues = any(item._counts_clues for item in (*puzzle.rules, *puzzle.clues))
        self._difficulty = request.difficulty
        self._board = board
        self._allowance = allowance

    def try_without(self, group: _Group) -> bool:
        """Take the group out, unless the puzzle needs it."""
        solver = self.solver
        for member in group:
            if isinstance(member, Clue):
                solver.remove(member)
            else:
                solver.give(*member, None)
        if self._still_solves() and self._still_unique() and self._no_harder():
            return True
        for member in group:
            if isinstance(member, Clue):
                solver.add(member)
            else:
                solver.give(*member, int(self._board[member]))
        return False

    def _still_solves(self) -> bool:
        if not self.counts_clues:
            return True
        return is_solution(Reasoner(self.solver.puzzle, self._allowance), self._board)

    def _still_unique(self) -> bool:
        return self.solver._other(self._allowance, self._board.tobytes()) is None

    def _no_harder(self) -> bool:
        if self._difficulty in (None, Difficulty.EXPERT):
            return True
        puzzle = self.solver.puzzle
        ladder = Ladder(puzzle, self._allowance)
        return same(ladder.climb(puzzle._givens(), self._board, self._difficulty), self._board)
