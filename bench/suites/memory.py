"""Resident memory over long runs, in bytes."""

import contextlib
import multiprocessing
import random
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice

import psutil
import pytest

import fastsolve

from ..command import LongJob
from ..made import fully_clued_tapa
from ..sets import small_tapa_links

_MILLION = 1_000_000


def _peak_of_largest(process):
    """The most that the command, or any one of its workers, was seen to hold."""
    peak = 0
    command = psutil.Process(process.pid)
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            for member in (command, *command.children(recursive=True)):
                peak = max(peak, member.memory_info().rss)
        time.sleep(0.02)
    assert process.returncode == 0
    return peak


@pytest.mark.parametrize("count", [_MILLION // 10, _MILLION])
def test_peak(benchmark, options, tmp_path, count):
    job = LongJob(tmp_path, small_tapa_links(options), options.scaled(count))
    peak = benchmark.pedantic(lambda: _peak_of_largest(job.start(2)))
    job.check()
    benchmark.extra_info.update(peak=peak, count=job.count)


def _solve_calls(links):
    for link in cycle(links):
        result = fastsolve.solve(link)
        assert result.status == "unique" and result.solution is not None
        yield


def _solver_edits(seed):
    """Take a clue away and solve, or put one back. Each step is one edit."""
    chance = random.Random(seed)
    puzzle = fully_clued_tapa(10, seed)
    solver = fastsolve.Solver(puzzle)
    present, absent = list(puzzle.clues), []
    while True:
        if len(present) > len(absent):
            absent.append(present.pop(chance.randrange(len(present))))
            solver.remove(absent[-1])
            assert solver.solve().status in ("unique", "multiple")
        else:
            present.append(absent.pop(chance.randrange(len(absent))))
            solver.add(present[-1])
        yield


def _readings(work, argument, count):
    """Resident memory after each tenth of `count` steps."""
    steps = work(argument)
    readings = []
    for _ in range(10):
        for _ in islice(steps, count // 10):
            pass
        readings.append(psutil.Process().memory_info().rss)
    return readings


def _measure_growth(benchmark, work, argument, count):
    # A new process has no freed memory in which a leak could hide.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        first, *later = benchmark.pedantic(
            lambda: pool.submit(_readings, work, argument, count).result()
        )
    benchmark.extra_info.update(growth=max(later) - first, count=count)


def test_solve_calls(benchmark, options):
    _measure_growth(benchmark, _solve_calls, small_tapa_links(options), options.scaled(_MILLION))


def test_solver_edits(benchmark, options):
    _measure_growth(benchmark, _solver_edits, options.seed, options.scaled(_MILLION))
