"""The puzzle model: a grid, its geometry, rules and clues, checked and in one canonical form."""

import numbers
import operator
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any, NoReturn

import fastsolve
from fastsolve import _core
from fastsolve.model.board import Board, BoardLike, from_bytes
from fastsolve.model.draft import Draft
from fastsolve.model.errors import PuzzleError
from fastsolve.model.geometry import PLAIN, Geometry, Layout, layout_of
from fastsolve.model.items import Clue, Item, Rule, check_classes
from fastsolve.model.turning import Motion

_NOTES = ("underclued", "title", "author", "id", "solution")
_ARGUMENTS = frozenset(("grid", "rules", "clues", "geometry", *_NOTES))


class Puzzle(_core.Arrays):
    """An immutable puzzle.

    `grid` is `(rows, cols)`, or a board of given cells and holes. `rules` and `clues` come from
    `fastsolve.rules`. A given colour under a clue becomes that clue's `color`, so that `grid`
    keeps only the circles. `title`, `author`, `id` and `solution` (a recorded answer, which the
    solver never reads) take no part in comparisons.
    """

    __module__ = "fastsolve"

    def __init__(
        self,
        grid: tuple[int, int] | BoardLike,
        rules: Iterable[Rule] = (),
        clues: Iterable[Clue] = (),
        *,
        geometry: Geometry = PLAIN,
        underclued: bool = False,
        title: str = "",
        author: str = "",
        id: Any = None,
        solution: BoardLike | None = None,
    ) -> None:
        draft = _draft_of(grid)
        draft.rules = rules
        if geometry is not PLAIN:
            draft.geometry = geometry
        draft.clues = _checked(clues)
        draft.underclued, draft.title, draft.author = underclued, str(title), str(author)
        draft.id, draft.solution = id, solution
        draft._prepare()
        draft.seal(self)

    @cached_property
    def grid(self) -> Board:
        return _read_only(self._cells, self.cols)

    @cached_property
    def solution(self) -> Board | None:
        return None if self._solution is None else _read_only(self._solution, self.cols)

    @cached_property
    def geometry(self) -> Geometry:
        return Geometry._from_frame(self._frame)

    def replace(self, **changes: Any) -> "Puzzle":
        """A copy with some of the constructor's arguments changed."""
        for name in changes:
            if name not in _ARGUMENTS:
                raise TypeError(f"replace() got an unexpected keyword argument {name!r}")
        draft = _draft_of(changes["grid"]) if "grid" in changes else Draft(self.rows, self.cols)
        draft.copy_from(self, "grid" not in changes)
        if "rules" in changes:
            draft.rules = changes["rules"]
        if "geometry" in changes or (draft.rows, draft.cols) != (self.rows, self.cols):
            draft.geometry = changes.get("geometry", self.geometry)
            draft.solution = self.solution
        elif "grid" in changes:
            draft.solution = self.solution  # It must still have the grid's holes.
        if "clues" in changes:
            draft.clues = _checked(changes["clues"])
        for name, value in changes.items():
            if name in _NOTES:
                setattr(draft, name, str(value) if name in ("title", "author") else value)
        return draft.finish(Puzzle)

    def turned(self, quarters: int = 1, *, flip: bool = False) -> "Puzzle":
        """Flipped from left to right if `flip`, and then turned anticlockwise, as by `numpy.rot90`.

        A turn that the rules, the clues or the grid do not survive raises PuzzleError.
        """
        return Motion(self, operator.index(quarters), bool(flip))._turned_puzzle()

    def _layout(self) -> Layout:
        return layout_of(self._cells, self.cols, self._frame)

    def _fit(self, board: BoardLike, what: str = "board") -> Board:
        """A checked copy of a board for this grid. An undecided cell may stand for a hole."""
        return from_bytes(_core.fit_answer(board, self, what), self.cols)

    def _read_printed(self, source: object) -> bytes | None:
        """For the core: the cells, if this is the grid as a terminal shows it."""
        return fastsolve._read_printed(self, source) if isinstance(source, str) else None

    def _givens(self) -> Board:
        """The grid with each clue's colour drawn in, where no other colour is given."""
        return from_bytes(self._given_cells(), self.cols)

    def _readers(self) -> list[Item]:
        """The rules and clues that read which clues there are, so that taking one away can lose
        a solution."""
        flags = _core.item_flags(self._program)
        if not any(flag & _core.READS_CLUES for flag in flags):
            return []
        items = zip((*self.rules, *self.clues), flags, strict=True)
        return [item for item, flag in items if flag & _core.READS_CLUES]

    def _key(self) -> tuple[object, ...]:
        return self.cols, self._cells, self._frame, self.rules, self.clues, self.underclued

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Callable[[], "Puzzle"], tuple[()]]:
        return partial(Puzzle, **{name: getattr(self, name) for name in sorted(_ARGUMENTS)}), ()

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a Puzzle is immutable: use replace()")

    __delattr__ = __setattr__

    def _repr_svg_(self) -> str:
        return fastsolve.draw(self)

    def __repr__(self) -> str:
        rules = ", ".join(type(rule).__name__ for rule in self.rules) or "no rules"
        clues = "1 clue" if len(self.clues) == 1 else f"{len(self.clues)} clues"
        return f"<Puzzle {self.rows}x{self.cols}: {clues}; {rules}>"


def _checked(clues: Iterable[Clue]) -> tuple[Clue, ...]:
    listed = tuple(clues)
    check_classes(listed, Clue, False)
    return listed


def _read_only(cells: bytes, cols: int) -> Board:
    board = from_bytes(cells, cols)
    board.flags.writeable = False
    return board


def _draft_of(grid: Any) -> Draft:
    if isinstance(grid, tuple | list) and [isinstance(n, numbers.Integral) for n in grid] == [1, 1]:
        return Draft(*grid)
    if hasattr(grid, "dtype") and grid.dtype.kind == "f":
        # Such as `zeros(shape)`, which was hardly meant as a grid of unshaded cells.
        raise PuzzleError(f"the grid must be an array of integers, not of {grid.dtype}")
    cells, cols = _core.read_cells(grid, "grid")
    draft = Draft(len(cells) // cols, cols)
    draft.cells[:] = cells
    return draft
