"""Partial credit, batches, and the forms in which answers arrive."""

import json
import random
import sys
from pathlib import Path

import numpy as np
import pytest

import fastsolve
from fastsolve import Puzzle, PuzzleError, SearchStopped, rules, score, solve, verify
from fastsolve.model.board import to_rows
from fastsolve.pictures import terminal
from tests.support.items import KINDS
from tests.support.makers import small_case, source

EXAMPLES = Path(__file__).parents[2] / "examples"
TAPA = next(fastsolve.read(EXAMPLES / "tapa.txt"))
ANSWER = solve(TAPA).solution


def _spaced(rows, between=" "):
    return "\n".join(between.join(map(str, row)) for row in rows)


FORMS = {
    "digits": lambda b: _spaced(b, ""),
    "digits and slashes": lambda b: _spaced(b, "").replace("\n", "/"),
    "digit rows": lambda b: _spaced(b, "").split(),
    "spaced digits": _spaced,
    "commas": lambda b: _spaced(b, ", ").replace("\n", "\r\n") + "\r\n",
    "spaced letters": lambda b: "\n " + _spaced(to_rows(b)) + "\n",
    "tabs": lambda b: _spaced(to_rows(b), "\t"),
    "spaced rows": lambda b: _spaced(to_rows(b)).split("\n"),
    "one line": lambda b: " ".join(to_rows(b)),
    "lists of letters": lambda b: list(map(list, to_rows(b))),
    "json": lambda b: json.dumps(b.tolist(), indent=1),
    "json rows": lambda b: json.dumps(to_rows(b)),
    "json bools": lambda b: json.dumps((b == 1).tolist()),
    "json record": lambda b: json.dumps({"id": 1, "solution": to_rows(b)}),
    "numpy's print": str,
    "python's print": lambda b: str(to_rows(b)),
    "bool": lambda b: b == 1,
    "float": lambda b: b.astype(np.float32),
    "float lists": lambda b: b.astype(float).tolist(),
    "columns first": np.asfortranarray,
    "array rows": list,
    "printed": lambda b: "t.txt: unique\n" + terminal(TAPA, b, color=False),
    "fenced": lambda b: f"```text\n{terminal(TAPA, b, color=False)}\n```",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_call_reads_each_form(form):
    wrong = ANSWER.copy()
    wrong[0, 6] = 1
    good, bad = FORMS[form](ANSWER), FORMS[form](wrong)
    assert verify(TAPA, good) is True and verify(TAPA, bad) is False
    assert score(TAPA, [bad, good]).tolist() == [score(TAPA, wrong), 1]
    assert verify([TAPA, TAPA], [bad, good]).tolist() == [False, True]
    assert fastsolve.check(TAPA, bad) == fastsolve.check(TAPA, wrong) != []
    assert fastsolve.hint(TAPA, bad).cells == ((0, 6),)
    assert fastsolve.draw(TAPA, bad) == fastsolve.draw(TAPA, wrong)
    assert fastsolve.Solver(TAPA).other_solution(good) is None


@pytest.mark.parametrize("path", sorted(EXAMPLES.rglob("*.txt")), ids=lambda path: path.stem)
def test_the_printed_grid_of_each_example(path):
    puzzle = next(fastsolve.read(path))
    board = solve(puzzle).solution
    assert verify(puzzle, terminal(puzzle, board, color=False))
    rng = np.random.default_rng(0)
    board = np.where(puzzle._givens() == -1, rng.integers(-1, 2, board.shape), board)
    marked = terminal(puzzle, board, marks=np.argwhere(board == 1)[:2].tolist(), color=False)
    assert (puzzle._fit(marked) == board).all()


@pytest.mark.parametrize("kind", KINDS)
def test_the_printed_grid_of_each_rule(kind):
    rng = random.Random(kind)
    for _ in range(10):
        puzzle = small_case(rng, [kind], free=6).puzzle
        board = solve(puzzle).solution
        # A lone clue 1 is also a row of digits.
        if board is not None and (board > -2).sum() > 1:
            text = terminal(puzzle, board, color=False)
            assert (puzzle._fit(text) == board).all(), source(puzzle)


def test_a_printed_question_mark_is_a_clue():
    puzzle = fastsolve.tapa([["?", ""], ["", ""]])
    assert verify(puzzle, "? #\n. .") and not verify(puzzle, "?#/..")


def test_zero_stands_for_a_hole():
    puzzle = Puzzle(["?#", "?~"], [rules.Connected(rules.SHADED)])
    assert verify(puzzle, ["11/00", "1 1\n0 -2", "11/01"]).tolist() == [True, True, False]
    assert verify(puzzle, np.array([[[True, True], [False, False]]])).all()


def test_the_formula():
    # Of the open cells, 27 are shaded and 16 unshaded. There are 6 clues.
    assert [(ANSWER[TAPA._givens() == -1] == color).sum() for color in (1, 0)] == [27, 16]
    board = ANSWER.copy()
    board[0, 0], board[0, 6], board[0, 1] = 0, -1, 1
    assert score(TAPA, board) == pytest.approx(((25 / 27 + 15 / 16) / 2) ** 2 * 5 / 6)


@pytest.mark.parametrize("name", ["tapa", "akari", "nonogram", "yinyang", "starbattle"])
def test_guesses_get_little_and_mending_never_costs(name):
    puzzle = next(fastsolve.read(EXAMPLES / f"{name}.txt"))
    answer, givens, rng = solve(puzzle).solution, puzzle._givens(), np.random.default_rng(1)
    plain = [np.full_like(answer, state) for state in (-1, 0, 1)]
    assert not score(puzzle, plain + [np.where(givens == -1, b, givens) for b in plain]).any()
    guesses = np.where(givens == -1, rng.integers(0, 2, (500, *answer.shape)), givens)
    assert score(puzzle, guesses).mean() < 0.04
    for board in rng.integers(-1, 2, (20, *answer.shape)):
        steps = [board.copy()]
        for cell in map(tuple, rng.permutation(np.argwhere(board != answer))):
            board[cell] = answer[cell]
            steps.append(board.copy())
        scores = score(puzzle, steps)
        assert (np.diff(scores) >= 0).all() and scores[-2] < scores[-1] == 1


def test_puzzles_that_are_not_unique():
    loose = fastsolve.tapa([["", "", ""], ["", "", ""], ["", "", "2"]])
    shared = fastsolve.deduce(loose)
    assert (score(loose, list(fastsolve.solutions(loose))) == 1).all()
    assert score(loose, shared) == (shared >= 0).sum() / 8 - 1 / 8 > 0
    assert not verify(loose, shared) and verify(loose.replace(underclued=True), shared)
    assert score(fastsolve.tapa([["8", ""]]), ".#") == 0


def test_an_unreadable_answer_stops_no_batch():
    junk = [None, "", "I give up", "##/..", 7, [[0.5] * 7] * 7, "[[1,", np.zeros(3), {}, "{}"]
    for puzzles in (TAPA, [TAPA] * 11):
        assert verify(puzzles, [*junk, ANSWER]).tolist() == [False] * 10 + [True]
        assert score(puzzles, [*junk, ANSWER]).tolist() == [0] * 10 + [1]
        assert score(puzzles, [*junk, ANSWER], unreadable=-1).tolist() == [-1] * 10 + [1]
    assert score(TAPA, ["no idea", None]).tolist() == [0, 0]
    stack = np.stack([ANSWER, ANSWER + 256.0, ANSWER / 2, ANSWER * np.nan])
    assert score(TAPA, stack, unreadable=-1).tolist() == [1, -1, -1, -1]
    for board in ("I give up", ANSWER / 2, ["#x#####"] + to_rows(ANSWER)[1:], ANSWER[1:]):
        with pytest.raises(PuzzleError, match="the board has"):
            score(TAPA, board)


def test_puzzles_with_a_board_each():
    link = "https://puzz.link/p?tapa/3/3/j8j"
    boards = iter([ANSWER, "111/101/111", ANSWER])
    assert verify(iter([TAPA, link, link]), boards).tolist() == [True, True, False]
    assert score([], []).shape == verify(TAPA, []).shape == (0,)
    with pytest.raises(PuzzleError, match="2 puzzles, but 1 boards"):
        verify([TAPA, link], [ANSWER])
    with pytest.raises(SearchStopped):
        score(TAPA, -ANSWER, budget=20)


@pytest.mark.usefixtures("no_collections")
def test_no_python_runs_for_each_board():
    def calls(count):
        events = []
        batches = [[FORMS[form](ANSWER)] * count for form in ("spaced digits", "json", "float")]
        sys.setprofile(lambda frame, event, _: events.append(event))
        for batch in (*batches, np.broadcast_to(ANSWER * 1.0, (count, 7, 7))):
            score(TAPA, batch), verify([TAPA] * count, batch)
        sys.setprofile(None)
        return events.count("call")

    calls(2)
    assert calls(200) == calls(20)
