"""Runs programs on the core: each thread's reusable engine, and limits that span several calls."""

import hashlib
import math
import operator
import threading
import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NoReturn, TypedDict

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._board import Board, from_bytes
from ._core import Cancel, board_json
from ._encode import CLUE_KINDS, MODIFIERS, READ_NUMBERS, Encoder
from ._errors import PuzzleError, SearchStopped
from ._genres import GENRES
from ._geometry import PLAIN
from ._result import Outcome
from .rules import Clue, Rule

if TYPE_CHECKING:
    from ._puzzle import Puzzle

__all__ = [
    "Allowance",
    "Cancel",
    "Reasoner",
    "board_json",
    "solve_each",
    "solve_stack",
]


def _compiled_genres() -> _core.Genres:
    genres = _core.Genres()
    encoder = Encoder(np.zeros((1, 1), np.int8), (), (), PLAIN)
    for name, genre in GENRES.items():
        rules = b"".join(map(encoder.rule, sorted(genre.rules, key=repr)))
        genres.add(name, rules, -1 if genre.clue is None else CLUE_KINDS[genre.clue])
    return genres


class _PerThread(threading.local):
    _genres = _compiled_genres()

    def __init__(self) -> None:
        self.workspace = _core.Workspace(self._genres)


thread = _PerThread()


def stopped(cause: object) -> SearchStopped:
    return SearchStopped(f"the search stopped before it had an answer: {cause}")


def seed_bits(seed: int) -> int:
    """64 bits for any integer, the same in every process."""
    return int.from_bytes(
        hashlib.blake2b(hex(operator.index(seed)).encode(), digest_size=8).digest()
    )


class Limits(TypedDict):
    timeout: float | None
    budget: int | None
    cancel: Cancel | None


class Allowance:
    """One time-out, budget and token, shared by several searches."""

    def __init__(
        self, timeout: float | None = None, budget: int | None = None, cancel: Cancel | None = None
    ) -> None:
        for name, value in (("timeout", timeout), ("budget", budget)):
            if value is not None and not value >= 0:
                raise ValueError(f"{name} must be 0 or more, not {value!r}")
        self._deadline = None if timeout is None else time.monotonic() + timeout
        self._budget = budget
        self._cancel = cancel
        self.spent = 0

    def limits(self) -> Limits:
        """What is left, as keyword arguments."""
        timeout = None if self._deadline is None else self._deadline - time.monotonic()
        budget = None if self._budget is None else self._budget - self.spent
        if budget is not None and budget <= 0:
            raise stopped("its budget was spent")
        if timeout is not None and timeout <= 0:
            raise stopped("its time ran out")
        if self._cancel is not None and self._cancel.is_set():
            raise stopped("it was cancelled")
        return {"timeout": timeout, "budget": budget, "cancel": self._cancel}

    def raise_stopped(self) -> NoReturn:
        """After a search that was cut short: raise, naming the limit that was reached."""
        self.limits()
        raise stopped("its time ran out")

    def spend(self, work: int) -> None:
        self.spent += work

    def charge(self, owner: _core.Owner, method: Callable[..., Any], *args: object) -> Any:
        """Call a method of the core within what is left, and pay for its work."""
        limits = self.limits()
        try:
            return method(*args, **limits)
        except _core.Stopped as stop:
            raise stopped(stop) from None
        finally:
            self.spent += owner.work


def ask(program: bytes, question: str, allowance: Allowance, argument: int = 0) -> Any:
    """Put one of `_core.QUESTIONS` to a fresh engine."""
    workspace = thread.workspace.idle()
    return allowance.charge(workspace, workspace.ask, program, _core.QUESTIONS[question], argument)


def board_or_none(cells: bytes | None, cols: int) -> Board | None:
    return None if cells is None else from_bytes(cells, cols)


def solve_each(
    sources: Iterable[bytes | str],
    *,
    unique: bool = True,
    pause_after: float | None = None,
    timeout: float | None = None,
    budget: int | None = None,
    cancel: Cancel | None = None,
) -> list[Outcome]:
    """Read and solve programs and canonical links without the GIL, each under its own limits.

    This ends at any other text, and begins none after `pause_after` seconds.
    """
    seconds = math.inf if pause_after is None else pause_after
    try:
        return thread.workspace.solve_each(sources, unique, seconds, timeout, budget, cancel)
    except _core.BadProgram as error:
        raise PuzzleError(str(error)) from None


def solve_stack(
    kind: str,
    codes: NDArray[np.int32],
    statuses: NDArray[np.int8],
    solutions: NDArray[np.int8],
    *,
    unique: bool = True,
    timeout: float | None = None,
    budget: int | None = None,
    cancel: Cancel | None = None,
) -> None:
    """Solve a stack of grids of the clue codes that csrc/bindings/codecs.pxi describes."""
    genre = list(GENRES).index(kind)
    thread.workspace.solve_stack(genre, codes, statuses, solutions, unique, timeout, budget, cancel)


class Reasoner:
    """Deduces from a board with only some of a puzzle's rules and clues in force.

    The others are muted, not removed: a muted clue keeps its colour and still counts as a symbol.
    So whatever a subset deduces holds in the whole puzzle.
    """

    def __init__(self, puzzle: "Puzzle", allowance: Allowance) -> None:
        self.items: tuple[Rule | Clue, ...] = (*puzzle.rules, *puzzle.clues)
        self._allowance = allowance
        self._grid = puzzle.grid
        self._encoder = encoder = Encoder(puzzle.grid, puzzle.rules, puzzle.clues, puzzle.geometry)
        rules = [encoder.rule(rule) for rule in puzzle.rules]
        self._active = rules + [encoder.clue(clue) for clue in puzzle.clues]
        self._muted = [
            records if isinstance(rule, MODIFIERS) else b""
            for rule, records in zip(puzzle.rules, rules, strict=True)
        ] + [encoder.clue(clue, muted=True) for clue in puzzle.clues]
        self._readers = [
            (index, rule)
            for index, rule in enumerate(puzzle.rules)
            if isinstance(rule, READ_NUMBERS)
        ]
        self._givens = np.flatnonzero(puzzle.grid >= 0)

    def infer(
        self, board: Board, active: Iterable[int], *, look_ahead: bool = False
    ) -> Board | None:
        """The board with all that propagation adds; None if that meets a contradiction."""
        return self._ask(board, active, "look_ahead" if look_ahead else "propagate", 0)

    def solve(
        self, board: Board, active: Iterable[int], *, seed: int | None = None
    ) -> Board | None:
        if seed is None:
            return self._ask(board, active, "solution", 0)
        return self._ask(board, active, "random", seed_bits(seed))

    def _ask(
        self, board: Board, active: Iterable[int], question: str, argument: int
    ) -> Board | None:
        board = np.asarray(board, np.int8)
        if self._givens.size:
            if (board.take(self._givens) + self._grid.take(self._givens) == 1).any():
                return None
            board = np.maximum(board, self._grid)
        parts = self._muted.copy()
        for index in active:
            parts[index] = self._active[index]
        for index, rule in self._readers:
            if parts[index]:
                pairs = zip(self.items, parts, self._muted, strict=True)
                muted = {item for item, part, silent in pairs if part is silent}
                parts[index] = self._encoder.rule(rule, muted)
        program = self._encoder.start(board) + b"".join(parts)
        return board_or_none(ask(program, question, self._allowance, argument), board.shape[1])
