"""The last check, as `verify` exposes it."""

import random

import numpy as np
import pytest

from fastsolve import Puzzle, PuzzleError, rules, score, verify
from fastsolve.model.board import as_board
from tests.support.items import KINDS
from tests.support.makers import small_case, source
from tests.support.oracle import Oracle, spell
from tests.support.unplanted import unplanted_puzzle


def _assert_like_the_oracle(rng, puzzle):
    oracle = Oracle(puzzle)
    boards = [as_board(oracle.grid.spell(color)) for color in oracle.colorings()]
    for board in boards[:20]:  # These may go against a given cell or a tile.
        boards.append(flipped := board.copy())
        flipped[rng.choice(oracle.grid.cells)] ^= 1
    expected = [oracle.accepts(spell(board)) for board in boards]
    if boards:
        assert verify(puzzle, np.stack(boards)).tolist() == expected, source(puzzle)
        assert (score([puzzle] * len(boards), boards) == 1).tolist() == expected, source(puzzle)
    return sum(expected)


@pytest.mark.parametrize("kind", KINDS)
def test_every_board_of_each_rule(kind):
    rng = random.Random(kind)
    puzzles = [small_case(rng, [kind], free=6).puzzle for _ in range(12)]
    puzzles += [unplanted_puzzle(rng, [kind]) for _ in range(6)]
    assert sum(
        _assert_like_the_oracle(rng, puzzle) for puzzle in puzzles if (puzzle.grid > -2).any()
    )


@pytest.mark.parametrize("color", [0, 1])
@pytest.mark.parametrize(
    "shape", [(1, 62), (6, 62), (4, 63), (9, 31), (10, 10), (17, 17), (20, 20), (22, 20), (120, 3)]
)
def test_connection_across_the_words_of_a_board(shape, color):
    """A winding tree of the colour, and that with one cell flipped."""
    rng, blank = random.Random(f"{shape}"), Puzzle(shape, [rules.Connected(color)])
    tree, stack = np.full(shape, 1 - color, np.int8), [(0, 0)]
    while stack:
        row, col = stack.pop()
        sides = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
        sides = [(r, c) for r, c in sides if 0 <= r < shape[0] and 0 <= c < shape[1]]
        if tree[row, col] != color and sum(tree[side] == color for side in sides) < 2:
            tree[row, col] = color
            stack += rng.sample(sides, len(sides))
    boards = np.stack([tree] * 40)
    for board in boards[1:]:
        board[rng.randrange(shape[0]), rng.randrange(shape[1])] ^= 1
    expected = list(map(Oracle(blank).accepts, map(spell, boards)))
    assert verify(blank, boards).tolist() == expected
    assert expected[0] and not all(expected)


def test_only_a_whole_answer_passes():
    puzzle = Puzzle(["?#", "?~"], [rules.Connected(rules.SHADED)])
    assert verify(puzzle, "##/.~") is True
    assert verify(puzzle, "?#/.~") is False
    assert verify(puzzle, "../.~") is False
    assert verify(puzzle, ["##/.~", ".#/#~"]).tolist() == [True, False]
    assert verify(puzzle, np.zeros((0, 2, 2), np.int8)).shape == (0,)
    assert verify(puzzle, np.array([[[1, 1], [7, -2]]], np.int8)).tolist() == [False]


def test_a_board_of_another_size_is_refused():
    with pytest.raises(PuzzleError, match="has 1 rows"):
        verify(Puzzle((2, 2)), "##")
