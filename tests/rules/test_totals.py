"""Reasoning about whole regions: their sizes, the symbols in them, and a wall that is short."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import fastsolve
from fastsolve import Puzzle
from fastsolve import rules as r
from fastsolve.solving.checking import position_of
from tests.support.compare import assert_consistent, assert_matches_brute_force
from tests.support.makers import medium_case, small_case
from tests.support.oracle import spell
from tests.support.unplanted import assert_unplanted, unplanted_puzzle

BUDGET = 5_000_000
NURIKABE = fastsolve.parse("genre: nurikabe\n1").rules
MIXES = [
    ["Connected", "Area"],
    ["Connected", "Area", "OffBy"],
    ["Connected", "AreaSum"],
    ["Connected", "AreaSum", "OffBy"],
    ["Connected", "House"],
    ["Connected", "House", "OffBy"],
    ["Connected", "EveryLetter"],
    ["Connected", "SameShape"],
    ["Connected", "SameShape", "Minesweeper"],
]


@pytest.mark.parametrize("kinds", MIXES, ids="+".join)
def test_against_brute_force(kinds):
    rng, solvable = random.Random(str(kinds)), 0
    for _ in range(60):
        solvable += bool(assert_unplanted(rng, unplanted_puzzle(rng, kinds)))
        solvable += bool(assert_matches_brute_force(small_case(rng, kinds).puzzle))
    assert 20 < solvable < 120
    conflicts = [assert_consistent(rng, *medium_case(rng, kinds)) for _ in range(3)]
    assert conflicts.count(None) <= 1


def walled_in(size, top, left, height, width):
    """The shortest wall round a rectangle, and two islands that meet at its missing corner."""
    board = np.zeros(size, np.int8)
    board[top : top + height + 2, left : left + width + 2] = 1
    board[top + 1 : top + height + 1, left + 1 : left + width + 1] = board[top, left] = 0
    outside = int((board == 0).sum()) - height * width
    return board, [r.Area(top, left, outside), r.Area(top + 1, left + 1, height * width)]


def test_islands_that_meet_at_a_corner_against_brute_force():
    rng, tally = random.Random(0), Counter()
    for _ in range(60):
        height, width, top, left = (rng.randint(low, 2) for low in (1, 1, 0, 0))
        board, (outer, inner) = walled_in((7, 7), top, left, height, width)
        if moved := rng.choice([0, 0, 0, -1, 1]):
            outer = r.Area(top, left, outer.number + moved)
        near = [(top + row, left + col) for row in range(5) for col in range(5)]
        for cell in rng.sample(near, 10):
            board[cell] = -1
        puzzle = Puzzle(board, NURIKABE, [outer, inner]).turned(rng.randrange(4))
        tally[bool(assert_matches_brute_force(puzzle))] += 1
    assert min(tally[True], tally[False]) > 5


@pytest.mark.parametrize("side", [10, 12])
def test_a_wall_with_no_cell_to_spare_is_found(side):
    board, clues = walled_in((side, side + 1), 1, 1, side - 4, side - 4)
    result = fastsolve.solve(Puzzle(board.shape, NURIKABE, clues), budget=BUDGET)
    assert result.status == "unique" and spell(result.solution) == spell(board)


def test_numbers_in_a_connected_colour_share_one_count():
    clues = [r.Area(row, col, 170) for row in (1, 5, 9, 13) for col in (2, 7, 12)]
    puzzle = Puzzle((15, 15), [r.Connected(0), r.Forbid("##")], clues, underclued=True)
    forced = fastsolve.solve(puzzle, budget=4 * BUDGET).forced
    assert (forced == -1).sum() == 15 * 15 - len(clues)


@pytest.mark.parametrize(("other", "status"), [(50, "multiple"), (49, "unsolvable")])
def test_sums_beside_a_connected_colour_are_equal(other, status):
    clues = [r.AreaSum(1, 1, 50), r.AreaSum(7, 8, other)]
    puzzle = Puzzle((10, 10), [r.Connected(1), r.NoBlock(1)], clues)
    assert fastsolve.solve(puzzle, budget=BUDGET).status == status


SCATTERED = [(1, 7), (5, 8), (6, 2), (3, 12), (9, 10), (12, 6), (12, 12), (9, 1), (1, 2)]


@pytest.mark.parametrize(
    ("kind", "labels", "shaded", "status"),
    [
        (r.House, [2] * 7 + [1] * 2, 0, "unsolvable"),
        (r.House, [2] * 8 + [1], 0, "multiple"),
        (r.House, [3] * 7 + [2] * 2, 0, "unsolvable"),
        (r.House, [3] * 6 + [2] * 2, 0, "multiple"),
        (r.House, [2] * 8, 3, "unsolvable"),
        (r.House, [2] * 8, 2, "multiple"),
        (r.EveryLetter, "AAABB", 0, "unsolvable"),
        (r.EveryLetter, "AAABBB", 0, "multiple"),
        (r.EveryLetter, "ABCABCAB", 0, "unsolvable"),
        (r.EveryLetter, "AABB", 2, "unsolvable"),
        (r.EveryLetter, "ABABAB", 2, "multiple"),
    ],
)
def test_symbols_must_go_round_their_regions(kind, labels, shaded, status):
    clues = [kind(*SCATTERED[i], label, color=int(i < shaded)) for i, label in enumerate(labels)]
    rules = [r.NoBlock(1)] if shaded else [r.Connected(1), r.NoBlock(1)]
    assert fastsolve.solve(Puzzle((15, 15), rules, clues), budget=4 * BUDGET).status == status


def test_three_of_one_hollow_letter_and_two_of_another():
    places = {(4, 0): "B", (5, 0): "A", (8, 9): "B", (10, 9): "A", (11, 3): "A"}
    clues = [r.EveryLetter(*place, letter, color=0) for place, letter in places.items()]
    puzzle = Puzzle((12, 12), [r.Connected(1), r.NoBlock(1)], clues)
    assert fastsolve.solve(puzzle, budget=BUDGET // 10).status == "unsolvable"


def crowded(rng, kind):
    """Symbols that are true of a random board, or all but one. Some do not say their colour."""
    blank = Puzzle((3, 4), rng.choice([[], [], [], [r.OffBy(1)]]))
    board = position_of(blank, {cell: rng.randrange(2) for cell in np.ndindex(3, 4)})
    places = rng.sample(list(board.colors), rng.randint(4, 9))
    clues = [*kind._agreed(board, [next(iter(kind.measure(board, place))) for place in places])]
    vague = rng.choice([0, 0.3, 1])
    clues = [replace(clue, color=None) if rng.random() < vague else clue for clue in clues]
    return blank.replace(clues=clues[rng.random() < 0.3 :])


def test_crowded_symbols_against_brute_force():
    """Their totals are compared at the first restart, which the checking build reaches here."""
    rng = random.Random(0)
    puzzles = [crowded(rng, kind) for kind in (r.House, r.EveryLetter) for _ in range(50)]
    assert 50 < sum(bool(assert_matches_brute_force(puzzle)) for puzzle in puzzles) < 100


def test_random_solutions_have_one_shape_of_many_sizes():
    solver = fastsolve.Solver(Puzzle((8, 8), [r.Connected(0), r.SameShape(1)]))
    assert len({int(solver.random_solution(seed).sum()) for seed in range(30)}) > 8
