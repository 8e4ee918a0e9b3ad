"""Each solver on each set."""

import gc
import statistics
import zlib

import pytest

from .. import sets
from ..peers.answers import SETTLED
from ..solvers import OURS

_MAX_ROUNDS = 15
_SECONDS_OF_ROUNDS = 1.5
_WARM_UP_PUZZLES = 3
_WARM_UP_CAP = 0.2


def test_set(benchmark, options, set_name, solver):
    prepared = [(case, solver.prepare(case)) for case in sets.load(set_name, options)]
    if not prepared and solver.name == OURS:
        pytest.skip(f"{set_name} needs a corpus")
    jobs = [job for job in prepared if job[1] is not None]
    cap = options.cap_for(set_name)
    if set_name == "nurikabe-hard" and not solver.is_peer:
        cap = max(cap, 10.0)  # Its target is 10 s a puzzle.
    sample = options.sample_for(solver.name, set_name) if solver.is_peer else None
    gc.collect()  # The harness's garbage is not to be collected on a solver's time.
    for _, puzzle in sorted(jobs, key=lambda job: len(job[0].text))[:_WARM_UP_PUZZLES]:
        solver.run(puzzle, min(cap, _WARM_UP_CAP))
    jobs, rounds = benchmark.pedantic(_rounds, (solver, jobs, cap, sample))
    benchmark.extra_info.update(
        solver=solver.name,
        version=solver.version,
        is_peer=solver.is_peer,
        from_corpus=sets.is_from_corpus(set_name, options),
        cap=cap,
        puzzles={
            case.id: _judged(case, solver, runs, cap)
            for (case, _), runs in zip(jobs, zip(*rounds, strict=True), strict=True)
        },
    )


def _rounds(solver, jobs, cap, sample):
    """The jobs taken, and each round's (seconds, outcome) for them. A round is one pass."""
    taken, first = [], []
    for case, puzzle in jobs:
        if len(taken) == sample:
            break
        run = solver.run(puzzle, cap)
        if solver.supports(run[1]):
            taken.append((case, puzzle))
            first.append(run)
    rounds = [first]
    round_seconds = sum(seconds for seconds, _ in first)
    while len(rounds) < _MAX_ROUNDS and (len(rounds) + 1) * round_seconds < _SECONDS_OF_ROUNDS:
        rounds.append([solver.run(puzzle, cap) for _, puzzle in taken])
    return taken, rounds


def _judged(case, solver, runs, cap):
    answers = [solver.answer(case, outcome) for _, outcome in runs]
    distinct = {repr((a.status, a.solution, a.other)): a for a in answers}.values()
    fault = next(filter(None, map(case.fault, distinct)), None)
    answer = answers[0]
    seconds = statistics.median(seconds for seconds, _ in runs)
    status = answer.status
    if fault or status == "crashed":
        status, fault = "wrong", fault or "crashed"
    elif status not in SETTLED or seconds > cap:
        status, seconds = "unknown", cap
    return {
        "status": status,
        "fault": fault,
        "seconds": min(seconds, cap),
        "conflicts": answer.conflicts,
        # Solvers are compared with each other too, since not every answer is on record.
        "board": zlib.crc32("".join(answer.solution).encode()) if status == "unique" else None,
    }
