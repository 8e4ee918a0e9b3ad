"""What Python, the files and the workers add to the core's time, on 10x10 Tapa."""

import time
from itertools import cycle, islice

import pytest

import fastsolve

from ..command import LongJob
from ..sets import small_tapa_links

_LINKS = 200_000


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


def test_bare_loop(benchmark, options):
    links = list(islice(cycle(small_tapa_links(options)), options.scaled(_LINKS)))
    solve = fastsolve.solve

    def loop():
        for link in links:
            solve(link)

    assert all(solve(link).status == "unique" for link in set(links))
    benchmark.pedantic(loop, rounds=2)
    benchmark.extra_info["count"] = len(links)


@pytest.mark.parametrize("workers", [1, 2])
def test_command(benchmark, options, tmp_path, workers):
    job = LongJob(tmp_path, small_tapa_links(options), options.scaled(_LINKS))
    assert benchmark.pedantic(lambda: job.start(workers).wait(), rounds=2) == 0
    job.check_and_remove()
    benchmark.extra_info["count"] = job.count
