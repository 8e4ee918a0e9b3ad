"""After any edits and queries, a `Solver` answers as a fresh solve does."""

import contextlib
import copy
import dataclasses
import pickle
import random
from collections import Counter
from functools import partial

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

import fastsolve
from fastsolve import Puzzle, PuzzleError, SearchStopped, Solver
from fastsolve import rules as r
from tests.support.compare import STATUS_OF_COUNT, reproducible, spelled
from tests.support.items import CLUE_KINDS, HEXAGON_KINDS, KINDS, random_clue, true_clue
from tests.support.makers import medium_case, small_case
from tests.support.oracle import Judge, Oracle, kind

SEEDS = st.integers(0, 2**32).map(random.Random)
LIMIT = 40


class Editing:
    """A solver, and beside it the plain record of its edits. Each step takes a `Random`."""

    def __init__(self, case, tally):
        self.start, self.tally = case.puzzle, tally
        self.solver = Solver(self.start)
        self.clues, self.givens = list(self.start.clues), self.start.grid.copy()
        self.removed = []
        grid = Oracle(self.start).grid
        color = grid.read(case.planted) if case.planted else dict.fromkeys(grid.cells, 0)
        self.judge = Judge(grid, color, self.start.rules)

    @property
    def puzzle(self):
        return self.start.replace(grid=self.givens, clues=self.clues)

    def _new_clue(self, rng):
        """Mostly one that the planted board meets, so that the puzzle stays solvable."""
        if self.removed and rng.random() < 0.5:
            return self.removed.pop(rng.randrange(len(self.removed)))
        known = HEXAGON_KINDS if self.start.geometry.hexagonal else KINDS
        names = [kind(clue) for clue in self.start.clues] + ["Marker"]
        name = rng.choice(names if rng.random() < 0.7 else [n for n in CLUE_KINDS if n in known])
        if rng.random() < 0.1:
            return random_clue(rng, name, self.judge.grid, rng.choice(self.judge.grid.cells))
        clue = true_clue(rng, name, self.judge, self.judge.grid.cells)
        color = self.judge.color.get((clue.row, clue.col))
        return dataclasses.replace(clue, color=rng.choice([color, None]))

    def _note(self, clue):
        if clue not in self.clues:
            self.clues.append(clue)

    def add(self, rng):
        self.solver.add(clue := self._new_clue(rng))
        self._note(clue)

    def remove(self, rng):
        if self.clues:
            clue = self.clues.pop(rng.choice([-1, rng.randrange(len(self.clues))]))
            self.solver.remove(clue)
            self.removed.append(clue)

    def replace(self, rng):
        if self.clues:
            old, new = self.clues.pop(rng.randrange(len(self.clues))), self._new_clue(rng)
            self.solver.replace(old, new)
            self.removed.append(old)
            self._note(new)

    def give(self, rng):
        cell = rng.choice(self.judge.grid.cells)
        planted = self.judge.color[cell]
        color = rng.choice([None] * 4 + [planted] * 5 + [1 - planted])
        self.solver.give(*cell, color)
        self.givens[cell] = -1 if color is None else color

    def repair(self, rng):
        """Take back the givens that the planted board lacks."""
        for cell, planted in self.judge.color.items():
            if self.givens[cell] == 1 - planted:
                self.solver.give(*cell, None)
                self.givens[cell] = -1

    def solve(self, rng):
        puzzle, unique = self.puzzle, rng.random() < 0.8
        result, fresh = self.solver.solve(unique=unique), fastsolve.solve(puzzle)
        self.tally[fresh.status.value] += 1
        if unique or fresh.status == "unsolvable":
            assert result.status == fresh.status
        else:
            assert result.status in ("solved", fresh.status)
        boards = {spelled(result.solution), spelled(result.other)} - {None}
        assert len(boards) == (STATUS_OF_COUNT.index(result.status) if unique else bool(boards))
        assert all(map(Oracle(puzzle).accepts, boards))
        assert spelled(result.forced) == spelled(fresh.forced)

    def count(self, rng):
        assert self.solver.count(limit=LIMIT) == fastsolve.count(self.puzzle, limit=LIMIT)

    def deduce(self, rng):
        assert spelled(self.solver.deduce()) == spelled(fastsolve.deduce(self.puzzle))

    def other_solution(self, rng):
        fresh = fastsolve.solve(self.puzzle)
        known = {spelled(fresh.solution), spelled(fresh.other)} - {None}
        board = rng.choice([*sorted(known), self.judge.grid.spell(self.judge.color)])
        other = spelled(self.solver.other_solution(board))
        assert (other is not None) == bool(known - {board})
        assert other is None or (other != board and Oracle(self.puzzle).accepts(other))

    def random_solution(self, rng):
        seed = rng.randrange(100)
        board = spelled(self.solver.random_solution(seed))
        assert board == spelled(Solver(self.puzzle).random_solution(seed))
        assert Oracle(self.puzzle).accepts(board) if board else not self.solver.count(limit=1)

    def redundant_clues(self, rng):
        while (fresh := fastsolve.solve(self.puzzle)).status == "multiple":
            cell = tuple(rng.choice(np.argwhere(fresh.solution != fresh.other).tolist()))
            self.solver.give(*cell, self.judge.color[cell])
            self.givens[cell] = self.judge.color[cell]
        if fresh.status == "unsolvable":
            with pytest.raises(PuzzleError, match="unsolvable"):
                self.solver.redundant_clues()
            return

        def can_go(clue):
            rest = [other for other in self.clues if other != clue]
            without = fastsolve.solve(self.start.replace(grid=self.givens, clues=rest))
            return without.status == "unique" and (without.solution == fresh.solution).all()

        expected = list(filter(can_go, self.clues))
        assert self.solver.redundant_clues() == expected
        self.tally.update(redundant=len(expected), needed=len(self.clues) - len(expected))

    def stop_early(self, rng):
        ask = rng.choice([self.solver.solve, self.solver.deduce, self.solver.count])
        with contextlib.suppress(SearchStopped):
            ask(budget=rng.choice([1, 30, 300, 3000]))

    def look(self, rng):
        assert self.solver.puzzle == self.puzzle
        assert self.solver.clues == tuple(self.clues)

    EDITS = (add, remove, remove, replace, give, give, repair)
    QUERIES = (solve, solve, count, deduce, other_solution, random_solution, redundant_clues)
    STEPS = (*EDITS, *QUERIES, stop_early, look)

    def take(self, step, rng):
        with reproducible(self.start):
            step(self, rng)


def assert_varied(tally):
    assert min(tally[seen] for seen in (*STATUS_OF_COUNT, "redundant", "needed")) > 0, tally


def test_any_sequence_of_edits_and_queries():
    tally = Counter()

    class Machine(RuleBasedStateMachine):
        @initialize(rng=SEEDS, underclued=st.booleans())
        def begin(self, rng, underclued):
            case = small_case(rng, free=14)
            self.editing = Editing(
                case._replace(puzzle=case.puzzle.replace(underclued=underclued)), tally
            )

        @rule(step=st.sampled_from(Editing.STEPS), rng=SEEDS)
        def take(self, step, rng):
            self.editing.take(step, rng)

    run_state_machine_as_test(Machine, settings=settings(max_examples=100, stateful_step_count=40))
    assert_varied(tally)


def test_long_sequences_under_each_class():
    tally = Counter()
    for name in KINDS:
        rng = random.Random(name)
        for case in (
            small_case(rng, [name], free=14),
            medium_case(rng, [name, "Connected", "Tapa"]),
        ):
            editing = Editing(case, tally)
            for _ in range(60):
                editing.take(rng.choice(Editing.STEPS), rng)
    assert_varied(tally)


def test_a_cipher_clue_bears_on_the_rings_of_the_others():
    """Taking one away can change the key, and so the board far from it, with its own ring kept."""
    for seed in range(30):
        puzzle = fastsolve.generate("cipher", 6, 6, seed=seed, minimal=False)
        solver = Solver(puzzle)
        assert solver.solve().status == "unique"
        for clue in puzzle.clues:
            solver.remove(clue)
            status = solver.solve().status
            assert status == fastsolve.solve(solver.puzzle).status
            if status != "unique":
                solver.add(clue)
                solver.solve()


@pytest.mark.parametrize("genre", ["tapa", "hexa", "kurodoko", "mines", "yinyang", "creek"])
def test_each_answer_while_a_puzzle_is_pruned(genre):
    """Many of the second solutions are the first with one cell flipped."""
    flips = 0
    for seed in range(5):
        puzzle = fastsolve.generate(genre, 9, 9, seed=seed, minimal=False)
        solver = Solver(puzzle)
        solver.solve()
        edits = [(partial(solver.remove, c), partial(solver.add, c)) for c in puzzle.clues]
        for cell in map(tuple, np.argwhere(puzzle.grid >= 0).tolist()):
            give = partial(solver.give, *cell)
            edits.append((partial(give, None), partial(give, puzzle.grid[cell])))
        for take_out, put_back in edits:
            take_out()
            result = solver.solve()
            assert result.status == fastsolve.solve(solver.puzzle).status
            if result.status == "multiple":
                assert Oracle(solver.puzzle).accepts(spelled(result.other))
                flips += (result.other != result.solution).sum() == 1
                assert (result.other != result.solution).any()
                put_back()
    assert flips


def test_clues_at_one_place_are_told_apart_and_keep_their_order():
    solver = Solver(Puzzle((3, 3)))
    for number in [*range(200), 5, 199]:
        solver.add(r.Area(1, 1, number + 1))
        solver.add(r.Minesweeper(1, 1, 4))
        solver.remove(r.Area(1, 1, number + 1))
    solver.add(r.Area(1, 1, 1))
    solver.remove(r.Minesweeper(1, 1, 4))
    solver.add(r.Minesweeper(1, 1, 4))
    assert solver.clues == (r.Area(1, 1, 1), r.Minesweeper(1, 1, 4))
    assert solver.count() == 1


def test_a_solution_outlasts_just_the_new_clues_that_are_true_of_it():
    solver = Solver(Puzzle((6, 6), [r.Connected(1), r.NoBlock(1)], [r.Tapa(2, 2, (3,))]))
    known = solver.solve(unique=False).solution
    row, col = np.argwhere(known == 0).tolist()[-1]
    beside = int(known[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2].sum())
    solver.add(true := r.Minesweeper(row, col, beside))
    kept = solver.solve(unique=False)
    assert (kept.solution == known).all() and kept.stats.decisions == 0
    solver.replace(true, r.Minesweeper(row, col, 1 + (beside == 1)))
    assert fastsolve.verify(solver.puzzle, solver.solve(unique=False).solution)


def test_answers_stay_right_when_old_clues_are_cleared_out():
    rng = random.Random(0)
    editing = Editing(medium_case(rng, ["Connected", "NoBlock", "Tapa"], set()), Counter())
    for _ in range(400):
        editing.add(rng)
        editing.count(rng)
        editing.solver.remove(editing.clues.pop())
    editing.deduce(rng)


def test_random_solutions_vary_with_the_seed():
    solver = Solver(Puzzle((5, 5), [r.Connected(1), r.NoBlock(1)]))
    assert len({spelled(solver.random_solution(seed)) for seed in range(20)}) > 15


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda solver: solver.add(r.Area(5, 5, 1)), "outside the grid"),
        (lambda solver: solver.add(r.Connected(1)), "not a clue"),
        (lambda solver: solver.remove(r.Area(0, 0, 1)), "not one of"),
        (lambda solver: solver.replace(r.Area(0, 0, 2), r.Area(0, 3, 1)), "on a hole"),
        (lambda solver: solver.replace(r.Area(0, 0, 1), r.Area(0, 1, 1)), "not one of"),
        (lambda solver: solver.give(0, 3, 1), "r1c4 is a hole"),
        (lambda solver: solver.give(-1, 0, 1), "not a cell"),
        (lambda solver: solver.give(0, 0, 2), "color must be"),
        (lambda solver: solver.other_solution("..?~"), "r1c3 is undecided"),
    ],
)
def test_a_refused_edit_changes_nothing(edit, message):
    puzzle = Puzzle("???~", clues=[r.Area(0, 0, 2)])
    solver = Solver(puzzle)
    solver.solve()
    with pytest.raises(PuzzleError, match=message):
        edit(solver)
    assert solver.puzzle == puzzle
    assert spelled(solver.deduce()) == "..#~"


@pytest.mark.parametrize(
    "kind", [r.Marker, r.Galaxy, lambda *at, color: r.Area(*at, 2, color=color)]
)
@pytest.mark.parametrize("place", [(0, 2.5), (0, -0.5), (1.5, 2.5), (-0.5, 0.5), (0.5, 0.5)])
@pytest.mark.parametrize("color", [0, 1])
def test_a_coloured_clue_on_a_seam_means_the_same_everywhere(kind, place, color):
    torus = fastsolve.Geometry(horizontal="wrap", vertical="wrap")
    solver = Solver(Puzzle((2, 3), geometry=torus))
    solver.add(kind(*place, color=color))
    assert (
        solver.count() == fastsolve.count(solver.puzzle) == len(Oracle(solver.puzzle).solutions())
    )


@pytest.mark.parametrize(
    "fork",
    [
        copy.copy,
        copy.deepcopy,
        lambda solver: pickle.loads(pickle.dumps(solver)),
        lambda solver: pickle.loads(pickle.dumps(solver, protocol=0)),
    ],
)
def test_a_fork_shares_nothing_with_its_solver(fork):
    solver = Solver("https://puzz.link/p?tapa/3/3/j8j")
    assert solver.solve().status == "unique"
    twin = fork(solver)
    twin.remove(solver.clues[0])
    twin.give(0, 0, 1)
    assert twin.solve().status == "multiple"
    assert solver.solve().status == "unique" and solver.puzzle == fastsolve.parse("tapa/3/3/j8j")
    solver.give(0, 0, 0)
    assert solver.count() == 0
    assert twin.count() == fastsolve.count(twin.puzzle) > 1
