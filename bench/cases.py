"""One puzzle with what is known of its answer, and the check of any solver's answer to it."""

from dataclasses import dataclass
from functools import cached_property

import fastsolve

from .peers.answers import SETTLED


def rows_of(board):
    return None if board is None else ["".join(".#~?"[c] for c in row) for row in board.tolist()]


@dataclass(frozen=True)
class Case:
    """`status` and `solution` are None where they are not on record."""

    id: str
    text: str
    status: str | None = None
    solution: list[str] | None = None

    @cached_property
    def puzzle(self):
        return fastsolve.parse(self.text)

    @property
    def is_logic_pad(self):
        return "logic-pad.com" in self.text

    def fault(self, answer):
        """What is wrong with an answer, or None."""
        if answer.status not in SETTLED:
            return None
        if self.status not in (None, answer.status):
            return f"called it {answer.status}, but it is {self.status}"
        if answer.status == "unsolvable":
            return "called it unsolvable, but a solution is on record" if self.solution else None
        if answer.solution is None:
            return "gave no solution"
        undecided = "?" in "".join(answer.solution)
        if answer.status == "unique" and undecided:
            return "called it unique, but left cells undecided"
        if (
            answer.status == "multiple"
            and not undecided
            and answer.other in (None, answer.solution)
        ):
            return "called it ambiguous, but gave one solution"
        exact = answer.status == "unique" or self.puzzle.underclued
        if exact and self.solution not in (None, answer.solution):
            return "differs from the recorded solution"
        for board in filter(None, (answer.solution, answer.other)):
            try:
                if broken := fastsolve.check(self.puzzle, board):
                    return broken[0].message
            except fastsolve.PuzzleError as error:
                return str(error)
        return None
