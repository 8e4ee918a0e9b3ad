"""A puzzle that is edited and asked again, keeping what the search has learned."""

from functools import cached_property, partial
from typing import Any

import numpy as np

from fastsolve import _core
from fastsolve._core import Cancel, Question
from fastsolve.formats.parsing import as_puzzle
from fastsolve.model.board import (
    HOLE,
    SHADED,
    UNDECIDED,
    UNSHADED,
    Board,
    BoardLike,
    board_or_none,
)
from fastsolve.model.errors import PuzzleError, whole_number
from fastsolve.model.items import Clue, check_classes
from fastsolve.model.puzzle import Puzzle
from fastsolve.model.words import cell_name
from fastsolve.solving.allowance import Allowance, stopped
from fastsolve.solving.answers import add_forced
from fastsolve.solving.census import DEFAULT_MEMORY, Census
from fastsolve.solving.result import Result
from fastsolve.solving.status import Status
from fastsolve.solving.workspace import ask, seed_bits

# Turns the bytes of a full board, and of no other, into those of the blank grid.
_BLANKED = bytes.maketrans(b"\0\1\xff", b"\xff\xff\0")


class Solver:
    """An editable puzzle, for generators. Each answer is one that a fresh solve could give.

    A clue's colour comes and goes with the clue. What was learned survives an edit, unless the
    puzzle reads which clues are absent: docs/generating.md lists the rules that do.
    One thread at a time may use a Solver.
    """

    __module__ = "fastsolve"

    def __init__(self, puzzle: Puzzle | str) -> None:
        self._start = as_puzzle(puzzle)
        self._editor = _core.Editor(self._start)

    @cached_property
    def _blank(self) -> Board:
        return np.minimum(self._start.grid, UNDECIDED)

    @cached_property
    def _rules_alone(self) -> Puzzle:
        start = self._start
        has_givens = UNSHADED in start._cells or SHADED in start._cells
        return start.replace(grid=self._blank, clues=()) if has_givens else start.replace(clues=())

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle as it now stands."""
        editor = self._editor
        puzzle: Puzzle | None = editor.puzzle
        if puzzle is None:
            grid = self._blank.copy()
            for cell, color in editor.givens.items():
                grid.flat[cell] = color
            puzzle = self._start.replace(grid=grid, clues=editor.clues, solution=None)
            editor.puzzle = puzzle
        return puzzle

    @property
    def clues(self) -> tuple[Clue, ...]:
        """The clues, in the order in which they were added."""
        return self._editor.clues

    def __repr__(self) -> str:
        return f"<Solver of {self.puzzle!r}>"

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle has the edits so far, and builds an engine of its own."""
        editor, cols = self._editor, self._start.cols
        givens = {divmod(cell, cols): color for cell, color in editor.givens.items()}
        state = vars(self) | {"_givens": givens, "_clues": editor.clues, "_puzzle": editor.puzzle}
        return {name: state[name] for name in state if name not in ("_editor", "_rules_alone")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        own = vars(self)
        own.update(state)
        own.pop("_encoder", None)
        self._editor = _core.Editor(self._rules_alone)
        for (row, col), color in own.pop("_givens").items():
            self._editor.give(row * self._start.cols + col, color)
        for clue in own.pop("_clues"):
            self._editor.add(clue)
        self._editor.puzzle = own.pop("_puzzle")

    def add(self, clue: Clue) -> None:
        """Add a clue. Adding one that is there already changes nothing."""
        if not (isinstance(clue, Clue) and self._editor.restore(clue)):
            self._check(clue)
            self._editor.add(clue)

    def remove(self, clue: Clue) -> None:
        """Take a clue away."""
        if not (isinstance(clue, Clue) and self._editor.remove(clue)):
            shown = clue._name if isinstance(clue, Clue) else f"{clue!r:.60}"
            raise PuzzleError(f"{shown} is not one of the solver's clues")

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
        self._editor.give(int(row) * cols + int(col), None if color is None else int(color))

    def solve(
        self,
        *,
        unique: bool = True,
        timeout: float | None = None,
        budget: int | None = None,
        cancel: Cancel | None = None,
    ) -> Result:
        """As `fastsolve.solve`."""
        editor = self._editor
        outcome = (editor.session or self._open()).solve(unique, timeout, budget, cancel)
        if self._start.underclued:
            deduce = partial(self._ask, Question.DEDUCE)
            add_forced(outcome, deduce, timeout, budget, cancel)
        return outcome.wrapped(Result, editor.puzzle)

    def count(
        self,
        *,
        limit: int | None = None,
        memory: int = DEFAULT_MEMORY,
        timeout: float | None = None,
        budget: int | None = None,
        cancel: Cancel | None = None,
    ) -> int:
        """As `fastsolve.count`."""
        census = Census(lambda: self.puzzle, Allowance(timeout, budget, cancel), memory, limit)
        return census.count(self._ask)

    def deduce(
        self,
        *,
        timeout: float | None = None,
        budget: int | None = None,
        cancel: Cancel | None = None,
    ) -> Board | None:
        """As `fastsolve.deduce`."""
        cells = self._ask(Question.DEDUCE, Allowance(timeout, budget, cancel))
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
        session = self._editor.session or self._open()
        try:
            cells = session.other_than(self._full_board(board), timeout, budget, cancel)
        except _core.Stopped as stop:
            raise stopped(stop) from None
        return board_or_none(cells, self._start.cols)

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
        cells = ask(self.puzzle._program, Question.RANDOM, allowance, seed_bits(seed))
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
        clues, puzzle = self.clues, self._editor.puzzle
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
            self._editor.reorder(clues)
            self._editor.puzzle = puzzle
        return found

    def _settle(self, allowance: Allowance) -> tuple[Status, bytes | None]:
        session = self._editor.session or self._open()
        outcome = allowance.charge(session, session.solve, True)
        status = Result(outcome).status
        if status in (Status.UNKNOWN, Status.SOLVED):
            allowance.raise_stopped()
        return status, outcome.solution

    def _ask(self, question: Question, allowance: Allowance, argument: object = 0) -> Any:
        session = self._editor.session or self._open()
        return allowance.charge(session, session.ask, question, argument)

    def _full_board(self, board: BoardLike) -> bytes:
        if isinstance(board, np.ndarray) and board.shape == self._blank.shape:
            cells = board.tobytes()
            if board.dtype == np.int8 and cells.translate(_BLANKED) == self._blank.tobytes():
                return cells
        known = self._start._fit(board)
        if (known == UNDECIDED).any():
            row, col = np.argwhere(known == UNDECIDED)[0]
            raise PuzzleError(f"the board is not full: {cell_name(row, col)} is undecided")
        return known.tobytes()

    def _check(self, clue: Clue) -> None:
        check_classes([clue], Clue, False)
        _core.check_clue(self._start, clue)

    def _open(self) -> _core.Session:
        # A rule that is traced for each puzzle may not stand one that lacks its clues.
        is_fixed = (self.puzzle if self._start._book.code is None else self._rules_alone)._readers()
        session = None if is_fixed else self._editor.open_switched(self._rules_alone._program)
        return session or self._editor.open_fixed(self.puzzle._program)
