"""What Python, the files and the workers add to the core's time, on 10x10 Tapa."""

import time
from contextlib import contextmanager
from itertools import cycle, islice

import fastsolve

from ..command import LongJob
from ..cores import on_one_core
from ..sets import small_tapa_links

_LINKS = 200_000
_ROUNDS = 10


def test_python_share(benchmark, options):
    links = list(islice(cycle(small_tapa_links(options)), options.scaled(20_000)))
    solve, clock = fastsolve.solve, time.perf_counter

    def whole_and_core_seconds():
        whole = core = 0.0
        for link in links:
            start = clock()
            result = solve(link)
            whole += clock() - start
            core += result.stats.seconds
            assert result.status == "unique"
        return whole, core

    whole, core = benchmark.pedantic(whole_and_core_seconds, warmup_rounds=1)
    benchmark.extra_info.update(whole=whole / len(links), core=core / len(links))


def test_rates(benchmark, options, tmp_path):
    """A bare loop, one worker and two take turns, so that a drifting machine treats all alike."""
    links = list(islice(cycle(small_tapa_links(options)), options.scaled(_LINKS)))
    job = LongJob(tmp_path, links, len(links))
    solve = fastsolve.solve
    seconds = {"bare_loop": [], "one_worker": [], "two_workers": []}

    @contextmanager
    def timed(way):
        start = time.perf_counter()
        yield
        seconds[way].append(time.perf_counter() - start)

    def run_command(way, workers):
        with timed(way):
            assert job.start(workers).wait() == 0
        job.check()

    def take_turns():
        with on_one_core():  # Or one worker would have a second core to read and write on.
            with timed("bare_loop"):
                for link in links:
                    solve(link)
            run_command("one_worker", 1)
        run_command("two_workers", 2)

    assert all(solve(link).status == "unique" for link in set(links))
    benchmark.pedantic(take_turns, rounds=options.scaled(_ROUNDS))
    benchmark.extra_info.update(seconds, count=len(links))
