"""Counts beside a forbidden line, at and near the least that the line allows."""

import random
from dataclasses import dataclass

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import fastsolve
from fastsolve import Puzzle
from fastsolve.rules import Forbid, RoomCount, Rule
from tests.support.oracle import spell


@dataclass(frozen=True)
class Counted(Rule):
    cells: tuple
    color: int
    allowed: tuple

    def post(self, model):
        shaded = [model.shaded(*cell) for cell in self.cells]
        model.count(shaded if self.color else [~lit for lit in shaded], self.allowed)


def boards_without_line(shape, length, color):
    size = shape[0] * shape[1]
    boards = (np.arange(1 << size)[:, None] >> np.arange(size) & 1).reshape(-1, *shape)
    for axis in (1, 2):
        if boards.shape[axis] >= length:
            lines = (sliding_window_view(boards, length, axis) == color).all(-1)
            boards = boards[~lines.any((1, 2))]
    return boards


@pytest.mark.parametrize("color", [0, 1])
@pytest.mark.parametrize("length", [3, 4])
@pytest.mark.parametrize("shape", [(4, 4), (2, 8), (5, 3), (1, 13)])
def test_tight_counts_have_the_solutions_that_brute_force_finds(shape, length, color):
    rng, solvable = random.Random(f"{shape} {length} {color}"), 0
    boards = boards_without_line(shape, length, color)
    for _ in range(30):
        cells = [cell for cell in np.ndindex(shape) if rng.random() < 0.9]
        cells += rng.sample(cells, rng.random() < 0.1)
        rare = rng.choices(range(len(cells) // length + 2), k=rng.choice([1, 1, 2]))
        counted = rng.randrange(2)
        allowed = tuple(len(cells) - n if counted == color else n for n in rare)
        totals = sum(boards[:, row, col] == counted for row, col in cells)
        expected = set(map(spell, boards[np.isin(totals, allowed)]))
        puzzle = Puzzle(shape, [Forbid(".#"[color] * length), Counted((*cells,), counted, allowed)])
        assert set(map(spell, fastsolve.solutions(puzzle))) == expected, puzzle.rules
        assert fastsolve.count(puzzle) == len(expected), puzzle.rules
        solvable += bool(expected)
    assert 0 < solvable < 30


def test_a_room_with_too_few_for_its_rows_fails_without_a_search():
    result = fastsolve.solve(Puzzle((20, 20), [Forbid("....")], [RoomCount(0, 0, 99)]))
    assert (result.status, result.stats.decisions) == ("unsolvable", 0)
