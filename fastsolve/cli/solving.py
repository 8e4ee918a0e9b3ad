"""`solve`."""

import heapq
from dataclasses import dataclass
from json.encoder import encode_basestring_ascii
from operator import itemgetter

import click

from fastsolve._core import Outcome, board_json
from fastsolve.batch.solving import Solving
from fastsolve.batch.task import Turn
from fastsolve.cli.answer import Answer, Block, View, to_json
from fastsolve.cli.jobs import Style, joined
from fastsolve.cli.options import EXAMPLE_LINK, examples, inputs_argument, with_run
from fastsolve.cli.run import Run
from fastsolve.cli.tally import SLOWEST
from fastsolve.cli.verify import compare
from fastsolve.formats.records import Record
from fastsolve.model.board import cells_where
from fastsolve.model.errors import PuzzleError
from fastsolve.model.puzzle import Puzzle
from fastsolve.solving.allowance import Allowance
from fastsolve.solving.result import Result
from fastsolve.solving.status import STATUSES, Status

_STATUS_NAMES = [status.value for status in STATUSES]


@click.command(
    "solve",
    epilog=examples(
        f"solve '{EXAMPLE_LINK}'",
        "solve puzzle.txt --variant toroidal",
        "solve corpus.jsonl --verify --timeout 1 -o results.jsonl --resume",
    ),
)
@inputs_argument
@click.option("--first", is_flag=True, help="Stop at a solution, and leave uniqueness open.")
@click.option("--verify", is_flag=True, help="Compare with the solutions that records carry.")
@with_run
def solve_command(run: Run, first: bool, verify: bool) -> int:
    """Find a solution, and settle whether it is the only one."""
    solving = Solving(unique=not first, timeout=run.timeout, budget=run.budget, given=run.given)
    return run.over_inputs(Solve(solving, verify, run.style()), tables=True)


@dataclass(frozen=True)
class Solve:
    solving: Solving
    verify: bool
    style: Style
    mostly_compiled = True

    def __call__(self, items: list[Record], turn: Turn) -> tuple[Block, int]:
        block, style, timings = Block(), self.style, []
        statuses = block.tally.statuses
        for record, puzzle, outcome in self.solving(items, turn):
            if isinstance(outcome, Exception):
                style.refuse(block, record, puzzle, outcome)
                continue
            if puzzle._warnings:
                style.warn(block, record, puzzle)
            timings.append((outcome.seconds, record, puzzle))
            more = self._verdict(block, record, puzzle, outcome, turn) if self.verify else ""
            if style.table:
                try:
                    style.add(block, record, puzzle, _for_a_table(Result(outcome), puzzle))
                except PuzzleError as error:
                    style.refuse(block, record, puzzle, error)
                continue
            if not style.json:
                style.add(block, record, puzzle, _for_people(Result(outcome)))
                continue
            if style.sources:
                more += f', "source": {encode_basestring_ascii(record[1])}'
            block.texts.append(_line(puzzle, outcome, more))
            statuses[_STATUS_NAMES[outcome.code]] += 1
        slowest = heapq.nlargest(SLOWEST, timings, key=itemgetter(0))
        block.tally.time((taken, style.name(record, puzzle)) for taken, record, puzzle in slowest)
        return block, block.tally.total

    def _verdict(
        self, block: Block, record: Record, puzzle: Puzzle, outcome: Outcome, turn: Turn
    ) -> str:
        """Count how the recorded solution compares, and give that as fields of a JSON line."""
        allowance = Allowance(self.solving.timeout, self.solving.budget, turn.cancel)
        allowance.spend(outcome.work)
        verdict, difference = compare(puzzle, Result(outcome), allowance)
        block.tally.verdicts[verdict] += 1
        fields = f', "verified": {"null" if verdict is None else str(verdict).lower()}'
        if difference:
            block.warnings.append(joined(self.style.name(record, puzzle), difference))
            fields += f', "difference": {to_json(difference)}'
        return fields


def _line(puzzle: Puzzle, outcome: Outcome, more: str) -> str:
    """Put together by hand: the JSON encoder would take as long as the solve."""
    name, cols = puzzle.id, outcome.cols
    if type(name) is not int:
        name = "null" if name is None else to_json(name)
    boards = board_json(outcome.solution, cols)
    if outcome.other is not None:
        boards += f', "other": {board_json(outcome.other, cols)}'
    if puzzle.underclued:
        boards += f', "forced": {board_json(outcome.forced, cols)}'
    status = _STATUS_NAMES[outcome.code]
    return f'{{"id": {name}, "status": "{status}", "solution": {boards}{more}}}\n'


def _for_a_table(result: Result, puzzle: Puzzle) -> Answer:
    board = result.forced if puzzle.underclued else result.solution
    return Answer(result.status, {"solution": board})


def _for_people(result: Result) -> Answer:
    answer = Answer(result.status)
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
    return answer
