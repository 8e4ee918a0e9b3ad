"""The sieve narrows the rings of a fresh solve, and not those of a `Solver`."""

import random
from collections import Counter

import numpy as np
import pytest

import fastsolve
from fastsolve import Geometry, Puzzle, Solver
from fastsolve.rules import Connected, KnappDaneben, NoBlock, Tapa
from fastsolve.solving.checking import by_cell, position_of
from tests.support.compare import assert_matches_brute_force, reproducible, spelled

WALL = [Connected(1), NoBlock(1)]
SIZES = [(7, 7), (10, 10), (12, 9), (14, 14), (4, 28), (4, 29), (30, 3), (20, 20)]
FLAT = Geometry()
WRAPPED = {
    "cylinder": Geometry(horizontal="wrap"),
    "torus": Geometry(horizontal="wrap", vertical="wrap"),
}


def draft(rng, shape, share, geometry=FLAT):
    """True clues, of which some are vague and one may be false, among holes and given cells."""
    grid = np.full(shape, -1)
    places = list(np.ndindex(shape))
    for cell in rng.sample(places, rng.choice([0, 0, 0, 1, 3])):
        grid[cell] = -2
    blank = Puzzle(grid, WALL, geometry=geometry)
    board = Solver(blank).random_solution(rng.getrandbits(32))
    position = position_of(blank, by_cell(blank, board))
    clues = []
    for cell in places:
        if board[cell] == 0 and rng.random() < share:
            numbers = next(iter(Tapa.measure(position, cell))).numbers
            clues.append(Tapa(*cell, [None if n and rng.random() < 0.1 else n for n in numbers]))
        elif board[cell] >= 0 and rng.random() < 0.05:
            grid[cell] = board[cell]
    if clues and rng.random() < 0.2:
        clues[0] = Tapa(clues[0].row, clues[0].col, rng.choice(["1", "3", "1,1", "1,2", "2,2"]))
    rules = rng.choice([WALL] * 5 + [WALL[:1], [*WALL, KnappDaneben()], [*WALL, Connected(0)]])
    return Puzzle(grid, rules, clues, geometry=geometry)


@pytest.mark.parametrize("shape", [(1, 9), (2, 7), (3, 5), (4, 4), (5, 3)])
def test_small_drafts_match_brute_force(shape):
    rng = random.Random(str(shape))
    drafts = [draft(rng, shape, share) for share in (0.3, 0.6, 1) for _ in range(10)]
    found = list(map(assert_matches_brute_force, drafts))
    assert {min(len(solutions), 2) for solutions in found} == {0, 1, 2}


@pytest.mark.parametrize("geometry", [FLAT, *WRAPPED.values()], ids=["flat", *WRAPPED])
@pytest.mark.parametrize("shape", [(3, 3), (3, 4), (4, 4), (2, 6)])
def test_a_lone_cell_between_walls_may_be_the_whole_colour(shape, geometry):
    rng, sizes = random.Random(str(shape)), Counter()
    for _ in range(60):
        grid = np.full(shape, -1)
        cells = rng.sample(list(np.ndindex(shape)), 6)
        for cell in cells[3:]:
            grid[cell] = 0
        clues = [Tapa(*cell, rng.choice(["1", "1", "?", "0", "1,1", "2"])) for cell in cells[:3]]
        found = assert_matches_brute_force(Puzzle(grid, WALL, clues, geometry=geometry))
        sizes.update(min(board.count("#"), 2) for board in found)
    assert sizes[1] and sizes[2]


def compare_drafts(shape, seed, drafts=40, geometry=FLAT):
    rng, tally = random.Random(f"{shape} {seed}"), Counter()
    for _ in range(drafts):
        puzzle = draft(rng, shape, rng.choice([0.4, 0.6, 0.8, 1]), geometry)
        with reproducible(puzzle):
            solver = Solver(puzzle)
            total = solver.count(limit=200)
            assert fastsolve.count(puzzle, limit=200) == total
            assert spelled(fastsolve.deduce(puzzle)) == spelled(solver.deduce())
        tally[min(total, 2)] += 1
    return tally


@pytest.mark.parametrize("shape", SIZES)
def test_larger_drafts_keep_their_solutions(shape):
    assert set(compare_drafts(shape, 0)) == {0, 1, 2}


@pytest.mark.parametrize("name", WRAPPED)
@pytest.mark.parametrize("shape", [(3, 12), (4, 4), (8, 9)])
def test_wrapped_drafts_keep_their_solutions(shape, name):
    assert set(compare_drafts(shape, 0, geometry=WRAPPED[name])) == {0, 1, 2}


def test_it_spares_most_conflicts():
    puzzles = [fastsolve.generate("tapa", 10, 10, seed=seed) for seed in range(40)]
    sieved = sum(fastsolve.solve(puzzle).stats.conflicts for puzzle in puzzles)
    assert sieved < sum(Solver(puzzle).solve().stats.conflicts for puzzle in puzzles) / 2
