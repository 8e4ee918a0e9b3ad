"""The time from Ctrl-C to KeyboardInterrupt, in a process that does nothing but search."""

import multiprocessing
import os
import random
import signal
import time

import pytest

import fastsolve
from fastsolve.rules import SHADED, UNSHADED, Connected, Letter, Mirror, NoBlock, RegionArea

from ..made import fully_clued_tapa

_PATIENCE_SECONDS = 60


def _wall(side):
    return fastsolve.Puzzle((side, side), [Connected(SHADED), NoBlock(SHADED)])


def _areas(side):
    return fastsolve.Puzzle((side, side), [RegionArea(SHADED, 6), RegionArea(UNSHADED, 7)])


def _letters_and_mirror(side):
    last = side - 1
    clues = [Letter(0, 0, "A"), Letter(last, last, "A"), Letter(0, last, "B"), Letter(1, 5, "B")]
    return fastsolve.Puzzle((side, side), [], [*clues, Mirror(side // 2, side // 3, "rising")])


def _clued(side):
    return fully_clued_tapa(side, 0)


_SEARCHES = {
    "count-wall-12": (fastsolve.count, _wall, 12),
    "solve-areas-30": (fastsolve.solve, _areas, 30),
    "count-wall-512": (fastsolve.count, _wall, 512),
    "solve-areas-512": (fastsolve.solve, _areas, 512),
    "deduce-letters-512": (fastsolve.deduce, _letters_and_mirror, 512),
    "solve-clued-512": (fastsolve.solve, _clued, 512),
}


def _search_until_interrupted(name, pipe):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    call, make, side = _SEARCHES[name]
    puzzle, small = make(side), _clued(6)
    while True:
        try:
            pipe.send(str(fastsolve.solve(small).status))
            while True:
                call(puzzle)
        except KeyboardInterrupt:
            pipe.send("interrupted")


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
@pytest.mark.parametrize("name", _SEARCHES)
def test_interrupt(benchmark, options, name):
    context = multiprocessing.get_context("spawn")
    pipe, theirs = context.Pipe()
    child = context.Process(target=_search_until_interrupted, args=(name, theirs))
    chance = random.Random(options.seed)

    def expect(word):
        assert pipe.poll(_PATIENCE_SECONDS), f"no {word!r} in {_PATIENCE_SECONDS} s"
        assert pipe.recv() == word

    def let_it_search():
        expect("unique")
        time.sleep(0.01 * 60 ** chance.random())  # Early in the set-up, or deep in the search.

    def interrupt():
        os.kill(child.pid, signal.SIGINT)
        expect("interrupted")

    child.start()
    theirs.close()
    try:
        benchmark.pedantic(interrupt, setup=let_it_search, rounds=options.scaled(10))
        expect("unique")
    finally:
        child.kill()
        child.join()
