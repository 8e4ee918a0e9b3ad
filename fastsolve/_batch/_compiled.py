"""The fast lane: records that reach the core without ever being a `Puzzle`."""

import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from .._engine import solve_programs
from .._formats import read_quickly
from .._result import Outcome
from ._task import Turn


class Compiled(NamedTuple):
    """All that a worker needs of a puzzle that is already built."""

    program: bytes
    id: Any


class Stretch(NamedTuple):
    """Records that were solved in one call; or one record, and no outcome, for the slow lane."""

    records: Sequence[Any]
    ids: list[Any]
    outcomes: list[Outcome]


def solve_stretches(
    records: Sequence[Any], turn: Turn, unique: bool, timeout: float | None, budget: int | None
) -> Iterator[Stretch]:
    """The records in order, for as long as the turn lasts."""
    start = careful_until = 0
    while start < len(records) and (turn.seconds_left or not start):
        programs, ids = _leading_programs(records[start:] if start >= careful_until else ())
        outcomes = []
        if programs:
            before = time.thread_time()
            try:
                outcomes = solve_programs(
                    programs,
                    unique=unique,
                    timeout=timeout,
                    budget=budget,
                    cancel=turn.cancel,
                    pause_after=turn.seconds_left,
                )
            except MemoryError:
                careful_until = start + len(programs)  # The slow lane finds which it was.
            turn.core_seconds += time.thread_time() - before
        count = len(outcomes) or 1
        yield Stretch(records[start : start + count], ids[:count], outcomes)
        start += count


def _leading_programs(records: Sequence[Any]) -> tuple[list[bytes], list[Any]]:
    """The programs and ids of the records before the first that needs the parser."""
    programs, ids = [], []
    for item, _, _ in records:
        if type(item) is str:
            item = read_quickly(item)
        if not isinstance(item, tuple):
            break
        programs.append(item[0])
        ids.append(item[1])
    return programs, ids
