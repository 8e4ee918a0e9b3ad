"""The fast lane: records that reach the core without ever being a `Puzzle`."""

import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from .._engine import solve_programs, thread
from .._formats import MEANING_KEYS
from .._formats._json_text import DECODER
from .._formats._parse import _solution_fits
from .._result import Outcome
from ._task import Turn


class Compiled(NamedTuple):
    """All that a worker needs of a puzzle that is already built."""

    program: bytes
    id: Any


class Run(NamedTuple):
    """Records that were solved in one call; or one record, and no outcome, for the slow lane."""

    records: Sequence[Any]
    ids: list[Any]
    outcomes: list[Outcome]


def solve_runs(
    records: Sequence[Any], turn: Turn, unique: bool, timeout: float | None, budget: int | None
) -> Iterator[Run]:
    """The records in order, run by run, for as long as the turn lasts."""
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
        yield Run(records[start : start + count], ids[:count], outcomes)
        start += count


def _leading_programs(records: Sequence[Any]) -> tuple[list[bytes], list[Any]]:
    """The programs and ids of the records before the first that needs the parser."""
    programs, ids = [], []
    program: bytes | None
    fitting = set()
    # Without their Python wrappers, which would be a tenth of this loop.
    link_program, decode = thread.workspace.link_program, vars(DECODER)["scan_once"]
    only_link = MEANING_KEYS.isdisjoint
    for text, _, _ in records:
        if type(text) is not str:
            if type(text) is not Compiled:
                break
            program, name = text
        elif text[:1] != "{":
            program, name = link_program(text), None
        else:
            try:
                fields, end = decode(text, 0)
            except (ValueError, RecursionError, StopIteration):
                break
            url = fields.get("url")
            if end != len(text) or type(url) is not str or not only_link(fields):
                break
            program, name = link_program(url), fields.get("id")
            if program and (solution := fields.get("solution")) is not None:
                # The parser refuses a malformed one. It is asked once for each shape.
                try:
                    cells = "/".join(solution).replace("#", ".")
                except TypeError:
                    break
                shape = url[: url.rfind("/")], type(solution), len(solution), cells
                if shape not in fitting:
                    if not _solution_fits(solution, url):
                        break
                    fitting.add(shape)
        if program is None:
            break
        programs.append(program)
        ids.append(name)
    return programs, ids
