"""`generate`: attempt after attempt, within one budget."""

from collections.abc import Iterable
from operator import itemgetter
from random import Random

from fastsolve._core import Cancel, InternalError
from fastsolve.model.board import BoardLike, from_bytes
from fastsolve.model.errors import PuzzleError, SearchStopped, whole_number
from fastsolve.model.items import Clue, Rule
from fastsolve.model.puzzle import Puzzle
from fastsolve.setting.generate.effort import Effort
from fastsolve.setting.generate.kinds import kinds_in
from fastsolve.setting.generate.mend import Mender, Review
from fastsolve.setting.generate.paint import draw
from fastsolve.setting.generate.placing import tidied
from fastsolve.setting.generate.prune import Pruner, unfavoured_share
from fastsolve.setting.generate.refusals import not_found, refuse_contradiction
from fastsolve.setting.generate.request import Request, read_request
from fastsolve.setting.generate.theme import Values
from fastsolve.setting.hints import Difficulty
from fastsolve.setting.hints.ladder import Ladder, same
from fastsolve.solving.allowance import Allowance

_BASE_BUDGET = 50_000_000
_BUDGET_PER_CELL = 5_000_000
# A draft is pruned in so many orders, in the hope of the right grade, kinds and look.
_PRUNINGS = 5
_MOST_UNFAVOURED = 0.1
# After so many attempts the last clue of each kind stays, needed or not. After twice as many, a
# kind for which the grid has no room is done without.
_STRICT_ATTEMPTS = 6


def generate(
    kind: str | Puzzle | Iterable[Rule],
    rows: int,
    cols: int,
    *,
    seed: int | str | None = None,
    difficulty: Difficulty | str | None = None,
    symmetry: str | None = None,
    clues: Iterable[str | type[Clue]] | str | type[Clue] | None = None,
    minimal: bool = True,
    layout: BoardLike | None = None,
    values: Values | None = None,
    solution: BoardLike | None = None,
    timeout: float | None = None,
    budget: int | None = None,
    cancel: Cancel | None = None,
) -> Puzzle:
    """A new puzzle with exactly one solution, which is in its `solution`.

    `kind` is a genre, Tapa variants joined by `+`, a list of rules, or a puzzle that lends its
    rules and geometry. `clues` are the kinds of clue that it is to have. `layout` is a board that
    is shaded where they stand, `values` lists the clues allowed, and `solution` is a board, whole
    or in part, that the answer shows. With neither `timeout` nor `budget`, a default budget ends a
    request that cannot be met.
    """
    allowance = Allowance(timeout, budget, cancel)
    wishes = difficulty, symmetry, clues, minimal, layout, values, solution
    request = read_request(kind, rows, cols, *wishes)
    if timeout is None and budget is None:
        allowance = Allowance(None, _BASE_BUDGET + _BUDGET_PER_CELL * request.plan.size, cancel)
    effort = Effort(allowance, _random(seed), request.plan.size)
    mender, attempts = Mender(request, effort), 0
    try:
        if request.theme.parts:
            refuse_contradiction(request, effort)
        while True:
            attempts += 1
            if puzzle := _attempt(request, mender, attempts, effort):
                return _confirmed(puzzle, effort)
            if attempts == 1 and not request.theme.parts:
                refuse_contradiction(request, effort)
    except SearchStopped as stop:
        if cancel is not None and cancel.is_set():
            raise
        raise not_found(request, max(attempts, 1), stop, mender) from None


def _confirmed(puzzle: Puzzle, effort: Effort) -> Puzzle:
    """A fresh solve has the last word, since pruning builds each answer on the one before."""
    if not effort.is_only_solution(puzzle, puzzle._solution or b""):
        raise InternalError("a generated puzzle does not have its board as its only solution")
    return puzzle


def _random(seed: int | str | None) -> Random:
    if seed is None or isinstance(seed, str):
        return Random(seed)
    number = whole_number(seed, -(2**256), 2**256)
    if number is None:
        raise PuzzleError(f"seed must be a whole number or a string, not {seed!r:.40}")
    return Random(str(number))  # As a number, -1 would give the same as 1.


def _attempt(request: Request, mender: Mender, attempt: int, effort: Effort) -> Puzzle | None:
    draft = draw(request, effort)
    if draft and request.is_fussy:
        draft = draft._replace(leeway=attempt - 1)
    review = draft and mender.mend(mender.balanced(draft))
    if review and request.difficulty and not request.can_thin:
        review = mender.mend(review.draft, request.difficulty, exactly=True)
    if not review:
        return None
    mender.lacking = request.wanted - kinds_in(review.puzzle)
    if mender.lacking and (request.has_room_for_kinds or attempt <= 2 * _STRICT_ATTEMPTS):
        return None
    if request.can_thin:
        return _thinned(request, mender, review, attempt > _STRICT_ATTEMPTS, effort)
    return _finished(request, review.puzzle, review.draft.canvas.colors)


def _finished(request: Request, puzzle: Puzzle, board: bytes) -> Puzzle:
    if request.has_social_clues:
        puzzle = puzzle.replace(clues=tidied(puzzle.clues))
    if puzzle._solution == board:
        return puzzle
    return puzzle.replace(solution=from_bytes(board, puzzle.cols))


def _thinned(
    request: Request, mender: Mender, review: Review, keeps_kinds: bool, effort: Effort
) -> Puzzle | None:
    """Chance gives a common grade soonest. For a lower one, the ladder judges each removal."""
    difficulty, board = request.difficulty, review.draft.canvas.colors
    wanted = request.wanted - mender.lacking
    pruner, too_hard = Pruner(request, review.puzzle, board, effort), 0
    fit: list[tuple[float, Puzzle]] = []
    for _ in range(_PRUNINGS):
        puzzle = pruner.prune(keeps_kinds=keeps_kinds)
        if not wanted <= kinds_in(puzzle):
            continue
        if not (excess := _excess(request, puzzle, board, effort)):
            fit.append((unfavoured_share(request, puzzle), puzzle))
            if fit[-1][0] <= _MOST_UNFAVOURED:
                break
        too_hard += excess
    if fit:
        return _finished(request, min(fit, key=itemgetter(0))[1], board)
    if too_hard <= 0 or not (mended := mender.mend(review.draft, difficulty)):
        return None
    board = mended.draft.canvas.colors
    puzzle = Pruner(request, mended.puzzle, board, effort).prune(
        difficulty, keeps_kinds=keeps_kinds
    )
    is_fit = wanted <= kinds_in(puzzle) and not _excess(request, puzzle, board, effort)
    return _finished(request, puzzle, board) if is_fit else None


def _excess(request: Request, puzzle: Puzzle, board: bytes, effort: Effort) -> int:
    """1 if the puzzle is harder than was asked, and -1 if it is easier."""
    if request.difficulty is None:
        return 0
    effort.charge(2)
    ladder, goal = Ladder(puzzle, effort.allowance), from_bytes(board, request.plan.cols)
    settled = puzzle._givens()
    if easier := request.difficulty._below:
        settled = ladder.climb(settled, goal, easier)
        if same(settled, goal):
            return -1
    is_top = request.difficulty is Difficulty.EXPERT
    return int(not (is_top or same(ladder.climb(settled, goal, request.difficulty), goal)))
