import threading

import numpy as np
import pytest

import fastsolve
from fastsolve import PuzzleError, solve_arrays

# Each kind's codes, with their spelling in the text format.
SPELLINGS = {
    "tapa": {0: "0", 2: "2", 3: "3", 5: "5", 11: "1,1", 31: "1,3", 9: "?", 19: "1,?"},
    "kurodoko": {2: "2", 3: "3", 5: "5", -2: "?"},
    "nurikabe": {1: "1", 2: "2", 4: "4", -2: "?"},
    "yinyang": {0: "o", 1: "#"},
}


def stack(kind, count, shape=(3, 4)):
    rng = np.random.default_rng(0)
    codes = rng.choice(list(SPELLINGS[kind]), (count, *shape))
    return np.where(rng.random(codes.shape) < (0.5 if kind == "yinyang" else 0.2), codes, -1)


@pytest.mark.parametrize("kind", SPELLINGS)
def test_answers_are_those_of_solve(kind):
    puzzles = stack(kind, 200)
    statuses, solutions = solve_arrays(kind, puzzles)
    assert set(statuses) == {"unique", "multiple", "unsolvable"}
    assert solutions.dtype == np.int8
    for codes, status, solution in zip(puzzles.tolist(), statuses, solutions, strict=True):
        rows = (" ".join(SPELLINGS[kind].get(code, ".") for code in row) for row in codes)
        text = "\n".join([f"genre: {kind}", *rows])
        assert status == fastsolve.solve(text).status
        if status == fastsolve.Status.UNSOLVABLE:
            assert (solution == -1).all()
        else:
            assert (solution >= 0).all() and not fastsolve.check(text, solution)


def test_workers_dtype_and_layout_change_nothing():
    puzzles = stack("tapa", 700)
    statuses, solutions = solve_arrays("tapa", puzzles, workers=1)
    spaced = np.repeat(puzzles, 2, axis=2)[:, :, ::2]
    frozen = puzzles.astype(np.int32)
    frozen.flags.writeable = False
    forms = (np.asfortranarray(puzzles), spaced, frozen, puzzles.astype(">i2"), puzzles.tolist())
    for form in forms:
        again = solve_arrays("tapa", form, workers=3)
        assert (again[0] == statuses).all() and (again[1] == solutions).all()


@pytest.mark.parametrize("kind", SPELLINGS)
@pytest.mark.parametrize("code", [-3, 2**32 + 1, -(2**32) + 1, 2**63 - 1])
def test_a_bad_code_spoils_its_own_puzzle_alone(kind, code):
    puzzles = np.full((3, 2, 2), -1)
    puzzles[1, 0, 0] = code
    statuses, solutions = solve_arrays(kind, puzzles)
    assert (statuses == "error").tolist() == [False, True, False]
    assert (solutions[1] == -1).all()


def test_an_unsigned_code_does_not_wrap_to_an_empty_cell():
    assert solve_arrays("tapa", np.full((1, 2, 2), 2**32 - 1, np.uint32))[0].tolist() == ["error"]


def test_an_empty_stack():
    statuses, solutions = solve_arrays("tapa", np.empty((0, 4, 5), int))
    assert statuses.shape == (0,) and solutions.shape == (0, 4, 5)


@pytest.mark.parametrize(
    ("kind", "puzzles", "message"),
    [
        ("sudoku", [[[1]]], "tapa, kurodoko"),
        ("tapa", [[1, 2]], r"shape \(1, 2\)"),
        ("tapa", [[[1.5]]], "float64"),
        ("tapa", [[[1]], [[1, 2]]], "same size"),
        ("tapa", np.zeros((1, 1, 513), int), "outside the limits"),
    ],
)
def test_bad_stacks_are_refused(kind, puzzles, message):
    with pytest.raises(PuzzleError, match=message):
        solve_arrays(kind, puzzles)


def test_limits_and_cancel_never_pass_for_an_answer():
    blank = np.full((4, 60, 60), -1)
    assert set(solve_arrays("yinyang", blank, budget=1)[0]) == {"unknown"}
    assert set(solve_arrays("tapa", blank, unique=False)[0]) == {"solved"}
    cancel = fastsolve.Cancel()
    threading.Timer(0.02, cancel.set).start()
    many = np.broadcast_to(blank[0], (4000, 60, 60))
    assert solve_arrays("yinyang", many, workers=2, cancel=cancel)[0][-1] == "unknown"
