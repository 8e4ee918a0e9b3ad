"""solve, solutions and deduce."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from fastsolve import _core
from fastsolve._core import Cancel, Outcome, Question
from fastsolve.formats.building import NOTHING
from fastsolve.formats.parsing import as_puzzle, parse_at
from fastsolve.model.board import Board, board_or_none, from_bytes
from fastsolve.model.errors import SearchStopped
from fastsolve.model.puzzle import Puzzle
from fastsolve.solving.allowance import Allowance
from fastsolve.solving.result import Result
from fastsolve.solving.status import STATUSES, Status
from fastsolve.solving.workspace import ask, thread


def solve(
    puzzle: Puzzle | str,
    *,
    unique: bool = True,
    timeout: float | None = None,
    budget: int | None = None,
    cancel: Cancel | None = None,
) -> Result:
    """Find a solution and, unless `unique` is false, settle whether it is the only one.

    A search that is stopped gives `unknown`, or `solved` if it had found a solution.
    """
    source = puzzle  # For the result's picture. A link is far smaller to keep than its puzzle.
    if type(puzzle) is str or not isinstance(puzzle, Puzzle):  # A failing `isinstance` is slow.
        puzzle = parse_at(puzzle, NOTHING, 1)
    outcome = thread.workspace.solve(puzzle, unique, timeout, budget, cancel)
    if puzzle.underclued:
        add_forced(outcome, partial(shared_cells, puzzle._program), timeout, budget, cancel)
    return outcome.wrapped(Result, source)


def add_forced(
    outcome: Outcome,
    deduce: Callable[[Allowance], bytes | None],
    timeout: float | None,
    budget: int | None,
    cancel: Cancel | None,
) -> None:
    """Add the cells that all solutions share, if what the solve left of its limits finds them."""
    allowance = Allowance(timeout and max(timeout - outcome.seconds, 0), budget, cancel)
    allowance.spend(outcome.work)
    started = time.perf_counter()
    if STATUSES[outcome.code] is Status.UNIQUE:
        outcome.forced = outcome.solution
    elif outcome.solution is not None:
        with suppress(SearchStopped):
            outcome.forced = deduce(allowance)
    outcome.work = allowance.spent
    outcome.seconds += time.perf_counter() - started


def settle(puzzle: Puzzle, allowance: Allowance, *, unique: bool = True) -> Result:
    """`solve` with no forced cells, within an allowance. A search that is cut short raises."""
    workspace = thread.workspace.idle()
    result = Result(allowance.charge(workspace, workspace.solve, puzzle, unique), puzzle)
    if result.status is Status.UNKNOWN or (unique and result.status is Status.SOLVED):
        allowance.raise_stopped()
    return result


def solutions(
    puzzle: Puzzle | str,
    *,
    timeout: float | None = None,
    budget: int | None = None,
    cancel: Cancel | None = None,
) -> Iterator[Board]:
    """Every solution once, in bounded memory. The limits are for the whole listing, from now."""
    return _list_solutions(as_puzzle(puzzle), Allowance(timeout, budget, cancel))


def _list_solutions(puzzle: Puzzle, allowance: Allowance) -> Iterator[Board]:
    listing = _core.Solutions(puzzle._program)
    while (cells := allowance.charge(listing, listing.next)) is not None:
        yield from_bytes(cells, puzzle.cols)


def deduce(
    puzzle: Puzzle | str,
    *,
    timeout: float | None = None,
    budget: int | None = None,
    cancel: Cancel | None = None,
) -> Board | None:
    """The cells that all solutions share, the others undecided; None if there is no solution."""
    return forced_cells(as_puzzle(puzzle), Allowance(timeout, budget, cancel))


def forced_cells(puzzle: Puzzle, allowance: Allowance) -> Board | None:
    return board_or_none(shared_cells(puzzle._program, allowance), puzzle.cols)


def shared_cells(program: bytes, allowance: Allowance) -> bytes | None:
    cells: bytes | None = ask(program, Question.DEDUCE, allowance)
    return cells
