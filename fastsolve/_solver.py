"""A puzzle that is edited and asked again, keeping what the search has learned."""

from typing import Any

import numpy as np

from . import _core
from ._api import count_limit, with_forced
from ._board import HOLE, SHADED, UNDECIDED, UNSHADED, Board, BoardLike, Cell, cell_name
from ._core import Cancel
from ._encode import Encoder
from ._engine import Allowance, ask, board_or_none, seed_bits, stopped
from ._errors import PuzzleError, SearchStopped
from ._formats import as_puzzle
from ._puzzle import Puzzle, check_clue, fit_board
from ._result import STATUSES, Result, Status
from .rules import Clue
from .rules._base import whole_number

_STOPPED_AT_ONCE = (STATUSES.index(Status.UNKNOWN), 0, None, None, None, 0, 0, 0, 0.0)
# Clues that have gone stay in the engine, to come back cheaply, until they are this many more than
# the clues that are left.
_SPARE_CLUES = 64


class Solver:
    """An editable puzzle, for generators. Each answer is the one that a fresh solve would give.

    A clue's colour comes and goes with the clue. What was learned survives an edit, unless the
    puzzle reads which clues are absent: docs/generating.md lists the rules that do.
    One thread at a time may use a Solver.
    """

    __module__ = "fastsolve"

    def __init__(self, puzzle: Puzzle | str) -> None:
        self._start = start = as_puzzle(puzzle)
        self._blank = np.minimum(start.grid, UNDECIDED)
        self._encoder = Encoder(self._blank, start.rules, (), start.geometry)
        self._counts_clues = any(rule._counts_clues for rule in start.rules)
        self._clues = dict.fromkeys(start.clues)
        self._givens: dict[Cell, int] = {
            (row, col): start.grid.item(row, col)
            for row, col in np.argwhere(start.grid >= 0).tolist()
        }
        self._puzzle: Puzzle | None = start
        self._session: _core.Session | None = None
        self._guards: dict[Clue, int] = {}
        self._new_clues: dict[Clue, None] = {}
        self._work = 0

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle as it now stands."""
        if self._puzzle is None:
            grid = self._blank.copy()
            for cell, color in self._givens.items():
                grid[cell] = color
            self._puzzle = self._start.replace(grid=grid, clues=self._clues, solution=None)
        return self._puzzle

    @property
    def clues(self) -> tuple[Clue, ...]:
        """The clues, in the order in which they were added."""
        return tuple(self._clues)

    def add(self, clue: Clue) -> None:
        """Add a clue. Adding one that is there already changes nothing."""
        guard = self._guards.get(clue) if isinstance(clue, Clue) else None
        if guard is None:
            self._check(clue)
        if clue in self._clues:
            return
        if self._session and guard is not None:
            self._session.switch_on(guard)
        elif self._is_built_in(clue):
            self._forget()
        else:
            self._new_clues[clue] = None
        self._clues[clue] = self._puzzle = None

    def remove(self, clue: Clue) -> None:
        if clue not in self._clues:
            raise PuzzleError(f"{clue!r} is not one of the solver's clues")
        guard = self._guards.get(clue)
        if self._session and guard is not None:
            self._session.switch_off(guard)
        elif self._is_built_in(clue):
            self._forget()
        else:
            self._new_clues.pop(clue, None)
        del self._clues[clue]
        self._puzzle = None

    def replace(self, old: Clue, new: Clue) -> None:
        """Change one clue into another. If either is refused, nothing changes."""
        self._check(new)
        self.remove(old)
        self.add(new)

    def give(self, row: int, col: int, color: int | None) -> None:
        """Give a cell a colour, as a circle does, or take that away with None."""
        rows, cols = self._blank.shape
        if whole_number(row, 0, rows - 1) is None or whole_number(col, 0, cols - 1) is None:
            raise PuzzleError(f"({row!r}, {col!r}) is not a cell of a {rows}x{cols} grid")
        if self._blank.item(row, col) == HOLE:
            raise PuzzleError(f"{cell_name(row, col)} is a hole")
        if color is not None and whole_number(color, UNSHADED, SHADED) is None:
            raise PuzzleError(f"color must be SHADED (1), UNSHADED (0) or None, not {color!r}")
        old = self._givens.pop((row, col), None)
        if self._session and old is not None:
            self._session.switch_off(self._session.literal(row, col, bool(old)))
        if color is not None:
            self._givens[row, col] = int(color)
            if self._session:
                self._session.switch_on(self._session.literal(row, col, bool(color)))
        self._puzzle = None

    def solve(
        self,
        *,
        unique: bool = True,
        timeout: float | None = None,
        budget: int | None = None,
        cancel: Cancel | None = None,
    ) -> Result:
        """As `fastsolve.solve`."""
        allowance = Allowance(timeout, budget, cancel)
        try:
            outcome = self._call(allowance, _core.Session.solve, unique)
        except SearchStopped:
            return Result(_STOPPED_AT_ONCE)
        if self._start.underclued:
            allowance.spend(-outcome[7])
            outcome = with_forced(outcome, allowance, lambda: self._ask(allowance, "deduce", 0))
        return Result(outcome, self._puzzle)

    def count(
        self,
        *,
        limit: int | None = None,
        timeout: float | None = None,
        budget: int | None = None,
        cancel: Cancel | None = None,
    ) -> int:
        """As `fastsolve.count`."""
        return int(self._ask(Allowance(timeout, budget, cancel), "count", count_limit(limit)))

    def deduce(
        self,
        *,
        timeout: float | None = None,
        budget: int | None = None,
        cancel: Cancel | None = None,
    ) -> Board | None:
        """As `fastsolve.deduce`."""
        cells = self._ask(Allowance(timeout, budget, cancel), "deduce", 0)
        return board_or_none(cells, self._start.cols)

    def other_solution(
        self,
        board: BoardLike,
        *,
        timeout: float | None = None,
        budget: int | None = None,
        cancel: Cancel | None = None,
    ) -> Board | None:
        """A solution other than the full `board`, or None if there is none."""
        known = fit_board(board, self._blank)
        if (known == UNDECIDED).any():
            row, col = np.argwhere(known == UNDECIDED)[0]
            raise PuzzleError(f"the board is not full: {cell_name(row, col)} is undecided")
        return self._other(Allowance(timeout, budget, cancel), known.tobytes())

    def random_solution(
        self,
        seed: int,
        *,
        timeout: float | None = None,
        budget: int | None = None,
        cancel: Cancel | None = None,
    ) -> Board | None:
        """A solution that depends on the puzzle and the seed alone. Not all are equally likely."""
        allowance = Allowance(timeout, budget, cancel)
        try:
            cells = ask(self.puzzle._program, "random", allowance, seed_bits(seed))
        finally:
            self._work += allowance.spent
        return board_or_none(cells, self._start.cols)

    def redundant_clues(
        self,
        *,
        timeout: float | None = None,
        budget: int | None = None,
        cancel: Cancel | None = None,
    ) -> list[Clue]:
        """The clues of which any one can go, leaving the puzzle's one solution the only one."""
        allowance = Allowance(timeout, budget, cancel)
        status, solution = self._settle(allowance)
        if status is not Status.UNIQUE:
            raise PuzzleError(
                f"no clue is redundant unless the puzzle is unique, and it is {status}"
            )
        clues, puzzle = self._clues.copy(), self._puzzle
        found = []
        try:
            for clue in clues:
                self.remove(clue)
                try:
                    if self._settle(allowance) == (status, solution):
                        found.append(clue)
                finally:
                    self.add(clue)
        finally:
            self._clues, self._puzzle = clues, puzzle
        return found

    def _settle(self, allowance: Allowance) -> tuple[Status, bytes | None]:
        code, _, solution, *_ = self._call(allowance, _core.Session.solve, True)
        if STATUSES[code] in (Status.UNKNOWN, Status.SOLVED):
            allowance.limits()  # Raises with the cause.
            raise stopped("its time ran out")
        return STATUSES[code], solution

    def _check(self, clue: Clue) -> None:
        check_clue(clue, self._blank, self._start.rules, self._start.geometry)

    def _is_built_in(self, clue: Clue) -> bool:
        return self._counts_clues or clue._counts_clues

    def _forget(self) -> None:
        self._session = None
        self._guards.clear()

    def _open(self, allowance: Allowance) -> _core.Session:
        """An engine that knows every clue."""
        if self._new_clues and len(self._guards) > 2 * len(self._clues) + _SPARE_CLUES:
            self._forget()
        session, self._session = self._session, None  # Half an edit leaves no engine behind.
        try:
            if session is None:
                session = self._new_session(allowance)
            for clue in self._new_clues:
                self._guards[clue] = session.append(self._encoder.clue(clue), **allowance.limits())
                session.switch_on(self._guards[clue])
                self._spend(allowance, session.work)
        except BaseException:
            self._guards.clear()
            raise
        self._new_clues.clear()
        self._session = session
        return session

    def _new_session(self, allowance: Allowance) -> _core.Session:
        self._new_clues = {clue: None for clue in self._clues if not self._is_built_in(clue)}
        built_in = [clue for clue in self._clues if self._is_built_in(clue)]
        # Through Puzzle, since two spellings of one clue must count as one symbol.
        base = self._start.replace(grid=self._blank, clues=built_in, solution=None)
        session = _core.Session(base._program, **allowance.limits())
        self._spend(allowance, session.work)
        for (row, col), color in self._givens.items():
            session.switch_on(session.literal(row, col, bool(color)))
        return session

    def _spend(self, allowance: Allowance, work: int) -> None:
        allowance.spend(work)
        self._work += work

    def _call(self, allowance: Allowance, method: Any, *args: object) -> Any:
        session = self._session
        try:
            if session is None or self._new_clues:
                session = self._open(allowance)
            limits = allowance.limits()
            try:
                return method(session, *args, **limits)
            finally:
                self._spend(allowance, session.work)
        except _core.Stopped as stop:
            raise stopped(stop) from None
        except MemoryError:
            self._forget()
            raise

    def _ask(self, allowance: Allowance, question: str, argument: int) -> Any:
        return self._call(allowance, _core.Session.ask, _core.QUESTIONS[question], argument)

    def _other(self, allowance: Allowance, known: bytes) -> Board | None:
        cells = self._call(allowance, _core.Session.other_than, known)
        return board_or_none(cells, self._start.cols)
