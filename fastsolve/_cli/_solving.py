"""`solve`, `count` and `deduce`."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from json.encoder import encode_basestring_ascii
from typing import Any

from .._api import count, deduce, solve
from .._batch._compiled import Run, solve_runs
from .._batch._task import Turn
from .._board import UNDECIDED
from .._engine import Allowance, board_json
from .._formats import Record
from .._formats._json_text import DECODER
from .._puzzle import Puzzle
from .._result import STATUSES, Outcome, Result, Status
from .._settle import cells_where
from ._answer import Answer, Block, View, to_json
from ._jobs import Ask, label
from ._tally import SLOWEST

_NAMES = [status.value for status in STATUSES]


def solved(puzzle: Puzzle, allowance: Allowance, unique: bool = True) -> Result:
    result = solve(puzzle, unique=unique, **allowance.limits())
    allowance.spend(result.stats.work)
    return result


def ask_solve(puzzle: Puzzle, allowance: Allowance, *, unique: bool, verify: bool) -> Answer:
    result = solved(puzzle, allowance, unique)
    answer = Answer(result.status, {"solution": result.solution})
    if result.other is not None:
        answer.fields["other"] = result.other
    if puzzle.underclued:
        answer.fields["forced"] = result.forced

    if result.forced is not None:
        answer.headline = f"{result.status} (underclued: the cells that all solutions share)"
        answer.body = [View("", result.forced)]
    elif result.solution is not None and result.other is not None:
        differing = tuple(cells_where(result.solution != result.other))
        answer.body = [View("", result.solution), View("another:", result.other, differing)]
    elif result.solution is not None:
        answer.body = [View("", result.solution)]
        if result.status is Status.SOLVED:
            answer.headline = "solved (there may be other solutions)"

    if verify:
        from ._verify import compare

        answer.fields["verified"], difference = compare(puzzle, result, allowance)
        if difference:
            answer.fields["difference"] = answer.warning = difference
    return answer


def ask_count(puzzle: Puzzle, allowance: Allowance, *, limit: int | None) -> Answer:
    found = count(puzzle, limit=limit, **allowance.limits())
    at_least = found == limit
    status = (Status.UNSOLVABLE, Status.SOLVED if at_least else Status.UNIQUE, Status.MULTIPLE)
    headline = f"at least {found}" if at_least else str(found)
    return Answer(status[min(found, 2)], {"count": found, "at_least": at_least}, headline)


def ask_deduce(puzzle: Puzzle, allowance: Allowance) -> Answer:
    shared = deduce(puzzle, **allowance.limits())
    if shared is None:
        return Answer(Status.UNSOLVABLE, {"solution": None})
    if not (loose := int((shared == UNDECIDED).sum())):
        return Answer(Status.UNIQUE, {"solution": shared}, body=[View("", shared)])
    headline = f"multiple (solutions differ in {loose} cell{'s' * (loose > 1)})"
    return Answer(Status.MULTIPLE, {"solution": shared}, headline, [View("", shared)])


@dataclass(frozen=True, kw_only=True)
class SolveToJson(Ask):
    """The lines of `Ask` with `ask_solve`, made for plain links in a few microseconds."""

    unique: bool
    verify: bool

    @property
    def mostly_compiled(self) -> bool:
        return True

    def __call__(self, items: list[Record], turn: Turn) -> tuple[Block, int]:
        block = Block()
        runs = solve_runs(items, turn, self.unique, self.timeout, self.budget)
        for run in _undisputed(runs) if self.verify else runs:
            if run.outcomes:
                block.texts.append(self._lines(run))
                _count(block, run)
                if self.verify:
                    block.tally.verdicts.update(map(_verdict, run.outcomes))
            else:
                self.add(block, run.records[0], turn)
        return block, block.tally.total

    def _lines(self, run: Run) -> str:
        lines = []
        sources, verify = self.style.sources, self.verify
        for record, name, outcome in zip(*run, strict=True):
            if name is None:
                name = "null"
            elif type(name) is str:
                name = encode_basestring_ascii(name)
            elif type(name) is not int:
                name = to_json(name)
            rest = "null" if outcome[2] is None else board_json(outcome[2], outcome[1])
            if outcome[3] is not None:
                rest += f', "other": {board_json(outcome[3], outcome[1])}'
            if verify:
                rest += f', "verified": {to_json(_verdict(outcome))}'
            if sources:
                rest += f', "source": {encode_basestring_ascii(record[1])}'
            lines.append(
                f'{{"id": {name}, "status": "{_NAMES[outcome[0]]}", "solution": {rest}}}\n'
            )
        return "".join(lines)


def _undisputed(runs: Iterable[Run]) -> Iterator[Run]:
    """Leave to the slow lane each record whose solution is not exactly the one found."""

    def settled(entry: tuple[Any, Any, Outcome]) -> bool:
        (text, _, _), _, (code, cols, solution, *_) = entry
        if solution is None or text[0] != "{":
            return STATUSES[code] is Status.UNKNOWN
        return to_json(DECODER.decode(text).get("solution")) == board_json(solution, cols)

    for run in runs:
        if not run.outcomes:
            yield run
            continue
        for is_settled, entries in groupby(zip(*run, strict=True), settled):
            records, ids, outcomes = map(list, zip(*entries, strict=True))
            if is_settled:
                yield Run(records, ids, outcomes)
            else:
                yield from (Run([record], [], []) for record in records)


def _verdict(outcome: Outcome) -> bool | None:
    """Of an undisputed record."""
    return None if outcome[2] is None else True


def _count(block: Block, run: Run) -> None:
    for code, number in Counter([outcome[0] for outcome in run.outcomes]).items():
        block.tally.statuses[_NAMES[code]] += number
    seconds = [outcome[8] for outcome in run.outcomes]
    slowest = {seconds.index(taken) for taken in heapq.nlargest(SLOWEST, seconds)}
    block.tally.time((seconds[at], label(run.ids[at], run.records[at])) for at in slowest)
