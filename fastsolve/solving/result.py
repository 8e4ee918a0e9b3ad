"""What a solve gives back."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import fastsolve
from fastsolve._core import Outcome
from fastsolve.model.board import Board, from_bytes, to_rows
from fastsolve.solving.status import STATUSES, Status

if TYPE_CHECKING:
    from fastsolve.model.puzzle import Puzzle


@dataclass(frozen=True)
class Stats:
    """The work that a solve took. `work` is in the units of `budget`."""

    __module__ = "fastsolve"

    decisions: int
    conflicts: int
    work: int
    seconds: float


class Result:
    """The answer to one puzzle. Its boards are built on first use."""

    __module__ = "fastsolve"
    __slots__ = ("__dict__", "__weakref__", "_outcome", "_puzzle")

    id: Any = None
    error: str | None = None

    def __init__(self, outcome: Outcome, puzzle: "Puzzle | str | None" = None) -> None:
        self._outcome = outcome
        self._puzzle = puzzle

    def __getstate__(self) -> dict[str, Any]:
        """A pickle has the outcome as a tuple, and so names nothing that is private."""
        return vars(self) | {"_outcome": self._outcome.fields, "_puzzle": self._puzzle}

    def __setstate__(self, state: dict[str, Any]) -> None:
        own = vars(self)
        own.update(state)
        self._outcome, self._puzzle = Outcome(*own.pop("_outcome")), own.pop("_puzzle", None)

    @property
    def status(self) -> Status:
        return STATUSES[self._outcome.code]

    @cached_property
    def solution(self) -> Board | None:
        """A solution, if one was found."""
        return self._board(self._outcome.solution)

    @cached_property
    def other(self) -> Board | None:
        """A second solution, if the status is `multiple`."""
        return self._board(self._outcome.other)

    @cached_property
    def forced(self) -> Board | None:
        """For an underclued puzzle, the cells that all solutions share."""
        return self._board(self._outcome.forced)

    @property
    def stats(self) -> Stats:
        return Stats(*self._outcome.fields[5:])

    def _board(self, cells: bytes | None) -> Board | None:
        return None if cells is None else from_bytes(cells, self._outcome.cols)

    def _repr_svg_(self) -> str | None:
        if self._puzzle is None:
            return None
        return fastsolve.draw(self._puzzle, self.solution if self.forced is None else self.forced)

    def __repr__(self) -> str:
        detail = f": {self.error}" if self.error else ""
        if self.solution is not None and self.solution.size <= 144:
            detail = " " + "/".join(to_rows(self.solution))
        return f"<Result {self.status}{detail}>"
