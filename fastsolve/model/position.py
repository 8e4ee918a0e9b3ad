"""A board under a puzzle, and what can be said of it however it is completed."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple, TypeAlias, TypeVar

from fastsolve.model.board import HOLE, SHADED, UNDECIDED, UNSHADED, Board, Cell
from fastsolve.model.items import Clue, Item, Rule
from fastsolve.model.lazy import np
from fastsolve.model.puzzle import Puzzle
from fastsolve.model.words import COLOR_NAMES, cell_name

Cells: TypeAlias = tuple[Cell, ...]

_T = TypeVar("_T")
_C = TypeVar("_C", bound=Clue)
_R = TypeVar("_R", bound=Rule)


def ordered(cells: Iterable[Cell | None]) -> Cells:
    return tuple(sorted({cell for cell in cells if cell is not None}))


class Span(NamedTuple):
    """Bounds on a count. They meet on a full board."""

    low: int
    high: int

    def allows(self, number: int) -> bool:
        return self.low <= number <= self.high

    def meets(self, other: "Span") -> bool:
        return self.low <= other.high and other.low <= self.high

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low} to {self.high}"


@dataclass(frozen=True, eq=False)
class Group:
    """A connected set of cells. Groups compare by identity, so they are cheap as keys."""

    cells: Cells


class Position:
    """The board that `faults` and `measure` get. `board[row, col]` is a cell's state.

    `colors` has every cell that exists. `judge` says whether the constraints of an item refute it.
    """

    def __init__(
        self, puzzle: Puzzle, colors: dict[Cell, int], judge: Callable[["Position", Item], bool]
    ) -> None:
        self.puzzle, self.rows, self.cols = puzzle, puzzle.rows, puzzle.cols
        self.layout = layout = puzzle._layout()
        self.colors = colors
        self.clues = puzzle.clues
        # Clues whose values a `measure` may try.
        self.samples: tuple[Clue, ...] = ()
        # For a `measure` that has to invent. It is the same for all boards of one draft.
        self.seed = 0
        self.full = UNDECIDED not in colors.values()
        # Past a flipped seam, where a walk goes depends on the way by which it came.
        self.flipped = "reverse" in layout.geometry.horizontal + layout.geometry.vertical
        self._judge = judge
        self._remembered: dict[object, Any] = {}

    def __getitem__(self, cell: Cell) -> int:
        return self.colors.get(cell, HOLE)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Board:
        states = [[self[row, col] for col in range(self.cols)] for row in range(self.rows)]
        return np.array(states, dtype or np.int8)

    @property
    def has_liars(self) -> bool:
        return self.puzzle._book.has_liars

    def breaks(self, item: Item) -> bool:
        return self._judge(self, item)

    @cached_property
    def _listed(self) -> list[int | None]:
        """For `Layout._picker`, which is quicker than looking up each cell."""
        return [*map(self.colors.get, product(range(self.rows), range(self.cols))), None]

    def among(self, clues: Iterable[Clue]) -> "Position":
        """The same board, with other clues."""
        return Position(self.puzzle.replace(clues=clues), self.colors, self._judge)

    def once(self, key: object, compute: Callable[[], _T]) -> _T:
        """Work that many clues share, so that checking stays linear."""
        if key not in self._remembered:
            self._remembered[key] = compute()
        value: _T = self._remembered[key]
        return value

    def rule(self, kind: type[_R]) -> _R | None:
        return self.once(
            kind, lambda: next((r for r in self.puzzle.rules if isinstance(r, kind)), None)
        )

    def clues_of(self, kind: type[_C]) -> list[_C]:
        return self.once(kind, lambda: [clue for clue in self.clues if isinstance(clue, kind)])

    def home(self, clue: Clue) -> Cell | None:
        return self.layout.locate(*clue._home)

    def touched(self, clue: Clue) -> list[Cell | None]:
        return [self.layout.locate(*place) for place in clue._touched]

    def having(self, color: int, cells: Iterable[Cell]) -> Cells:
        colors = self.colors
        return tuple([cell for cell in cells if colors[cell] == color])

    def span(self, color: int, cells: Iterable[Cell]) -> Span:
        """How many of these cells have, or may come to have, this colour."""
        tally = Counter(self.colors[cell] for cell in cells)
        return Span(tally[color], tally[color] + tally[UNDECIDED])

    def groups(self, cells: Iterable[Cell], *, corners: bool = False) -> dict[Cell, Group]:
        """For each of these cells, its connected part of them."""
        starts = list(cells)
        left = set(starts)
        group_of: dict[Cell, Group] = {}
        sides = self.layout.sides
        for start in starts:
            if start not in left:
                continue
            left.remove(start)
            found = [start]
            for cell in found:
                for other in self.layout.ring(*cell) if corners else sides[cell]:
                    if other in left:
                        left.remove(other)
                        found.append(other)
            group_of.update(dict.fromkeys(found, Group(tuple(sorted(found)))))
        return group_of

    @cached_property
    def region_of(self) -> dict[Cell, Group]:
        """Each decided cell's region as it stands. A completion can only add to it."""
        shaded, unshaded = self.having(SHADED, self.colors), self.having(UNSHADED, self.colors)
        return self.groups(shaded) | self.groups(unshaded)

    def reach_of(self, color: int) -> dict[Cell, Group]:
        """For each cell that may have this colour, all that its region could grow to."""

        def reaches() -> dict[Cell, Group]:
            cells = [cell for cell, state in self.colors.items() if state != 1 - color]
            return {c: self.region_of[c] for c in cells} if self.full else self.groups(cells)

        return self.once(("reaches", color), reaches)

    def regions(self, color: int) -> list[Group]:
        cells = self.having(color, self.colors)
        return list(dict.fromkeys(self.region_of[cell] for cell in cells))

    def reach(self, cell: Cell) -> Group:
        """All that the region of a decided cell could grow to."""
        return self.reach_of(self.colors[cell])[cell]

    def size(self, cell: Cell) -> Span:
        """The size of a decided cell's region."""
        size = len(self.region_of[cell].cells)
        return Span(size, size if self.full else len(self.reach(cell).cells))

    def region_name(self, region: Group) -> str:
        first = region.cells[0]
        return f"the {COLOR_NAMES[self.colors[first]]} region at {cell_name(*first)}"
