"""Probes run before `solve`, `count` and `deduce`, and not before `solutions`."""

import random
from collections import Counter
from contextlib import suppress
from itertools import islice

import pytest

import fastsolve
from fastsolve import Puzzle
from fastsolve.rules import Connected, Forbid, NoBlock, NoLoops
from tests.support.compare import assert_matches_brute_force, assert_solutions
from tests.support.makers import small_case
from tests.support.oracle import spell

GENRES = [
    "aqre", "chocona", "creek", "heyawake", "hitori", "isowatari", "kurochute", "mines",
    "norinori", "nurimaze", "paintarea", "snake", "starbattle", "stostone", "tilepaint", "yajikazu",
]  # fmt: skip
MIXES = [
    ["Connected", "Forbid", "CornerCount"],
    ["Connected", "NoBlock", "SolidRooms", "Adjacent"],
    ["Connected", "NoLoops", "OnPath", "OffPath"],
    ["Connected", "NoBranches", "SnakeEnd", "SnakeBody", "LineCount"],
    ["NoLoops", "Forbid", "Arrow"],
    ["NoBranches", "Minesweeper"],
    ["RegionArea", "ZoneCount"],
    ["Rectangles", "RoomCount"],
    ["Gravity", "ZonesConnected", "ApartAtWalls"],
    ["ZonesConnected", "RoomCount", "CellCount"],
]
SIZES = [(6, 6), (4, 9), (8, 7), (10, 10), (12, 12), (4, 16), (16, 9)]
MOST_SOLUTIONS = 40


@pytest.mark.parametrize("kinds", MIXES, ids="-".join)
def test_what_lanes_can_take_matches_brute_force(kinds):
    rng = random.Random(str(kinds))
    cases = [small_case(rng, kinds, ()) for _ in range(25)]
    assert sum(bool(assert_matches_brute_force(case.puzzle)) for case in cases) >= 3


def drafts(rng, puzzle):
    """It loses some clues, and may gain a rule and some given cells, of which one may be wrong."""
    solution = fastsolve.solve(puzzle).solution
    more = [Connected(0), Connected(1), NoBlock(1), NoLoops(1), Forbid("###"), Forbid("#./.#")]
    for _ in range(12):
        kept, grid = rng.choice([0.7, 0.9, 1]), puzzle.grid.copy()
        for turn in range(rng.choice([0, 0, 1, 2, 8])):
            cell = rng.randrange(puzzle.rows), rng.randrange(puzzle.cols)
            grid[cell] = solution[cell] ^ (turn == 0 and rng.random() < 0.4)
        rules = [*puzzle.rules, *rng.sample(more, rng.random() < 0.15)]
        clues = [clue for clue in puzzle.clues if rng.random() < kept]
        yield puzzle.replace(grid=grid, rules=rules, clues=clues)


def compare_drafts(name, seed):
    """Returns how many had no, one and several solutions."""
    rng, tally = random.Random(f"{name} {seed}"), Counter()
    rows, cols = SIZES[seed % len(SIZES)]
    size = (rows, rows) if name == "starbattle" else (rows, cols)
    with suppress(fastsolve.SearchStopped, fastsolve.PuzzleError):
        puzzle = fastsolve.generate(name, *size, seed=seed, budget=3_000_000)
        for draft in drafts(rng, puzzle):
            boards = fastsolve.solutions(draft, budget=300_000)
            listed = set(map(spell, islice(boards, MOST_SOLUTIONS + 1)))
            if len(listed) <= MOST_SOLUTIONS:
                assert_solutions(draft, listed)
                tally[min(len(listed), 2)] += 1
    return tally


@pytest.mark.parametrize("name", GENRES)
def test_a_probe_keeps_the_solutions_that_the_search_lists(name):
    tally = sum((compare_drafts(name, seed) for seed in range(len(SIZES))), Counter())
    assert tally[0] > 0 and tally[1] > 0


# The Hitori that are made need no decision either way.
@pytest.mark.parametrize("name", [name for name in GENRES if name != "hitori"])
def test_a_probe_settles_puzzles_that_the_search_needs_decisions_for(name):
    puzzles = [fastsolve.generate(name, 8, 8, seed=seed) for seed in range(6)]
    assert any(
        fastsolve.solve(puzzle).stats.decisions
        == 0
        < fastsolve.Solver(puzzle).solve().stats.decisions
        for puzzle in puzzles
    )


def test_a_full_board_that_breaks_a_rule_is_no_solution():
    assert fastsolve.solve(Puzzle("#.#/.../#.#", [Connected(1)])).status == "unsolvable"
    assert fastsolve.count(Puzzle("##/##", [NoBlock(1)])) == 0
