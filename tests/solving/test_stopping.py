"""A search that is stopped gives no false answer, and leaves the next call unharmed."""

import _thread
import gc
import itertools
import random
import sys
import threading
from contextlib import contextmanager

import numpy as np
import pytest

from fastsolve import (
    Cancel,
    Puzzle,
    SearchStopped,
    Solver,
    count,
    deduce,
    odds,
    sample,
    solutions,
    solve,
)
from fastsolve import rules as r
from tests.support.compare import spelled
from tests.support.items import KINDS
from tests.support.makers import medium_case
from tests.support.oracle import Oracle

# One shaded cell more than can fit: as with pigeons in holes, learning finds no short proof.
ENDLESS = Puzzle((40, 40), [r.Forbid("##"), r.CellCount(1, 801)])
COUNTLESS = Puzzle((30, 30), [r.Connected(1)])
EASY = Puzzle((3, 3), [r.Connected(1)], [r.Tapa(1, 1, 8)])
# Ends a test whose way of stopping has failed.
BACKSTOP = 60

SEARCHES = {
    "count": lambda **limits: count(ENDLESS, **limits),
    "count many": lambda **limits: count(COUNTLESS, **limits),
    "sample": lambda **limits: sample(COUNTLESS, 1, **limits),
    "odds": lambda **limits: odds(COUNTLESS, **limits),
    "deduce": lambda **limits: deduce(ENDLESS, **limits),
    "solutions": lambda **limits: next(solutions(ENDLESS, **limits)),
    "solutions, many": lambda **limits: sum(1 for _ in solutions(COUNTLESS, **limits)),
    "Solver.count": lambda **limits: Solver(COUNTLESS).count(**limits),
    "Solver.deduce": lambda **limits: Solver(ENDLESS).deduce(**limits),
    "Solver.random_solution": lambda **limits: Solver(ENDLESS).random_solution(1, **limits),
}


@contextmanager
def soon(action):
    timer = threading.Timer(0.05, action)
    gc.disable()  # An interrupt that lands in a collector's callback is lost.
    timer.start()
    try:
        yield
    finally:
        gc.enable()
        timer.cancel()
        timer.join()


@pytest.fixture(params=["timeout", "budget", "cancel"])
def limits(request):
    if request.param == "cancel":
        cancel = Cancel()
        with soon(cancel.set):
            yield {"cancel": cancel}
    else:
        yield {"timeout": 0.02} if request.param == "timeout" else {"budget": 100_000}


def test_a_stopped_solve_is_unknown(limits):
    result = solve(ENDLESS.replace(underclued=True), **limits)
    assert result.status == "unknown"
    assert result.solution is result.other is result.forced is None
    assert solve(EASY).status == "unique"


@pytest.mark.parametrize("search", SEARCHES)
def test_calls_with_no_status_raise(search, limits):
    with pytest.raises(SearchStopped):
        SEARCHES[search](**limits)


def test_a_cancel_that_is_already_set_stops_every_call_that_has_it():
    cancel = Cancel()
    assert solve(EASY, cancel=cancel).status == "unique"
    assert not cancel.is_set()
    cancel.set()
    assert [solve(ENDLESS, cancel=cancel).status for _ in range(2)] == ["unknown"] * 2
    assert cancel.is_set()


def test_a_growing_budget_goes_from_unknown_through_solved_to_the_answer():
    rng = random.Random(0)
    seen = set()
    for _ in range(40):
        puzzle = medium_case(rng, ["Connected", "Area", "Sight"]).puzzle
        final, oracle = solve(puzzle), Oracle(puzzle)
        order = ["unknown", "solved", final.status]
        results = [solve(puzzle, budget=1 + final.stats.work * step // 16) for step in range(18)]
        statuses = [result.status for result in results]
        assert statuses == sorted(statuses, key=order.index)
        assert statuses[-1] == final.status
        for result in results:
            assert (result.solution is None) == (result.status == "unknown")
            assert result.solution is None or oracle.accepts(spelled(result.solution))
        seen.update(statuses)
    assert seen >= {"unknown", "solved"}


def test_a_budget_stops_at_the_same_point_each_time():
    first, second = (solve(ENDLESS, budget=1_000_000).stats for _ in range(2))
    assert (first.work, first.conflicts) == (second.work, second.conflicts)
    assert 1_000_000 <= first.work < 1_500_000


@pytest.mark.parametrize("search", [*SEARCHES.values(), lambda **limits: solve(ENDLESS, **limits)])
def test_ctrl_c_stops_a_search_and_the_next_call_works(search):
    backstop = Cancel()
    guard = threading.Timer(BACKSTOP, backstop.set)
    guard.start()
    try:
        with pytest.raises(KeyboardInterrupt), soon(_thread.interrupt_main):
            search(cancel=backstop)
    finally:
        guard.cancel()
    assert not backstop.is_set()
    assert solve(EASY).status == "unique"


def test_a_solver_works_on_after_each_kind_of_stop(limits):
    solver = Solver(COUNTLESS)
    with pytest.raises(SearchStopped):
        solver.count(**limits)
    with pytest.raises(KeyboardInterrupt), soon(_thread.interrupt_main):
        solver.count(timeout=BACKSTOP)
    for row, col in np.ndindex(COUNTLESS.grid.shape):
        if row or col >= 8:
            solver.give(row, col, 0)
    assert solver.count() == 8 * 9 // 2 + 1


@pytest.mark.parametrize("kind", KINDS)
def test_a_solver_is_right_after_a_stop_at_any_point(kind):
    for seed in range(4):
        puzzle, _ = medium_case(random.Random(seed), [kind], ())
        puzzle = puzzle.replace(underclued=False)
        whole = Solver(puzzle).solve()
        for budget in range(1, whole.stats.work, 1 + whole.stats.work // 40):
            solver = Solver(puzzle)
            solver.solve(budget=budget)
            assert solver.solve().status == whole.status, (seed, budget)


def test_a_stop_inside_a_rule_does_not_lose_its_conflict():
    for budget in range(1, 200):
        solver = Solver(Puzzle((3, 3), [r.RegionArea(1, 2), r.CellCount(1, 9)]))
        solver.solve(budget=budget)
        assert solver.solve().status == "unsolvable", budget


def corridor():
    grid = np.full((199, 200), -1)
    grid[1::2] = 0
    grid[1::4, -1] = grid[3::4, 0] = -1
    return Puzzle(grid, [r.Connected(1), r.CellCount(1, 9000), r.Forbid("#.#")])


def comb():
    grid = np.full((200, 200), -1)
    grid[0] = grid[:80, ::3] = 1
    return Puzzle(grid, [r.RegionArea(1, int((grid == 1).sum()) + 50)])


@pytest.mark.parametrize("make", [corridor, comb])
def test_no_one_step_runs_far_past_the_budget(make):
    assert solve(make(), budget=2_000_000).stats.work < 2_200_000


def interrupt_at_line(edit, solver, lines):
    """Run an edit, with Ctrl-C after so many lines. True if it got to its end first."""

    def trace(frame, event, argument):
        nonlocal lines
        lines -= event == "line"
        if lines < 0:
            raise KeyboardInterrupt
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        edit(solver)
    except KeyboardInterrupt:
        return False
    finally:
        sys.settrace(previous)
    return True


@pytest.mark.parametrize(
    "edit",
    [
        lambda solver: solver.remove(r.Tapa(1, 1, 7)),
        lambda solver: solver.add(r.Tapa(0, 0, "1,1")),
        lambda solver: solver.give(0, 1, 0),
    ],
)
@pytest.mark.usefixtures("no_collections")
def test_ctrl_c_in_an_edit_leaves_a_solver_true_to_its_puzzle(edit):
    for lines in itertools.count():
        solver = Solver(Puzzle("?#?/???/???", [r.Connected(1)], [r.Tapa(1, 1, 7)]))
        solver.solve()
        finished = interrupt_at_line(edit, solver, lines)
        assert solver.count() == count(solver.puzzle), lines
        if finished:
            break
