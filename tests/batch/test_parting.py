"""A thread that is still searching when Python shuts down can crash the process."""

import threading

import fastsolve

LINK = "https://puzz.link/p?tapa/3/3/j8j"


def test_a_batch_that_is_closed_early_leaves_no_thread_searching():
    before = set(threading.enumerate())
    results = fastsolve.solve_many([LINK] * 3000, workers=2)
    assert next(results).status == "unique"
    workers = [t for t in set(threading.enumerate()) - before if t.name == "fastsolve"]
    results.close()
    assert workers and not any(worker.is_alive() for worker in workers)
