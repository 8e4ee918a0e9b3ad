"""`Model`: the constraints in which every rule and clue is written."""

import itertools
import operator
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from fastsolve import _core
from fastsolve.model.board import SHADED, UNSHADED, Cell
from fastsolve.model.errors import PuzzleError, whole_number
from fastsolve.model.geometry import Layout
from fastsolve.model.items import MAX_NUMBER, Clue, Item, Rule
from fastsolve.model.scopes import Cells, Clues, Literal, Literals, Numbers, Trace, Value, family_of

if TYPE_CHECKING:
    from fastsolve.model.puzzle import Puzzle

# (row, col, colour) for each coloured cell of a pattern.
Shape: TypeAlias = tuple[tuple[int, int, int], ...]
Totals: TypeAlias = int | Iterable[int] | Numbers

UNBOUNDED = 2**30

_R = TypeVar("_R", bound=Rule)


class Reach(IntEnum):
    """What a trace has looked at, and so which other puzzles it serves."""

    NOTHING = 0
    SIZE = 1
    PUZZLE = 2


class Model:
    """What a rule's or a clue's `post` states its constraints to.

    A constraint with `when` must hold only where that literal is true. The members with an
    underscore are for the built-in rules.
    """

    __module__ = "fastsolve"

    def __init__(self, item: Item, puzzle: "Puzzle") -> None:
        self._item, self._puzzle = item, puzzle
        self._trace = trace = Trace()
        self._reach = Reach.NOTHING if item._origin else Reach.PUZZLE
        self._hexagonal = puzzle._book.hexagonal
        self._always = trace.register(Literal, _core.THE_TRUTH)
        # For a clue: its first cell, the others that it touches, "its home is shaded", and itself.
        self._home = trace.register(Cells, _core.THE_HOME)
        self._others = trace.register(Cells, _core.THE_OTHERS)
        self._own_color = trace.register(Literal, _core.THE_COLOR)
        self._clue = trace.register(Clues, _core.THE_ITEM)

    @property
    def rows(self) -> int:
        self._reach = max(self._reach, Reach.SIZE)
        return self._puzzle.rows

    @property
    def cols(self) -> int:
        self._reach = max(self._reach, Reach.SIZE)
        return self._puzzle.cols

    @property
    def puzzle(self) -> "Puzzle":
        """The whole puzzle. A `Solver` builds its engine again after each edit if this is read."""
        self._reach = Reach.PUZZLE
        self._trace.flags |= _core.READS_CLUES
        return self._puzzle

    def shaded(self, row: int, col: int) -> Literal:
        """The literal that a cell is shaded. A hole never is."""
        return self._trace.cell(Literal, self._index(row, col))

    def variable(self) -> Literal:
        """A literal of the rule's own. It never makes one board count twice."""
        if self._may_lie:
            raise PuzzleError("a clue with variables of its own cannot lie")
        return self._trace.truth("free")

    def clause(self, literals: Literals, *, when: Literal | None = None) -> None:
        """At least one of the literals is true."""
        self._trace.state("clause", when, literals)

    def count(
        self,
        literals: Literals,
        allowed: Totals,
        *,
        weights: Iterable[int] | None = None,
        when: Literal | None = None,
    ) -> None:
        """The number of true literals, or the sum of their weights, is one of `allowed`."""
        if isinstance(literals, Literal) and weights is None:
            return self._trace.state("count", when, literals, _ranges(allowed), ())
        listed = [literals] if isinstance(literals, Literal) else list(literals)
        given = [1] * len(listed) if weights is None else [*map(operator.index, weights)]
        if len(given) != len(listed):
            raise PuzzleError(f"there are {len(listed)} literals, but {len(given)} weights")
        if sum(map(abs, given)) > MAX_NUMBER:
            raise PuzzleError(f"the weights add up to more than {MAX_NUMBER}")
        self._trace._entries(listed, "l")
        # The core adds only, so a weight below 0 goes to the negation instead.
        terms = [(~x if w < 0 else x, abs(w)) for x, w in zip(listed, given, strict=True) if w]
        sizes = [weight for _, weight in terms]
        most = sum(sizes) if self._item._origin is None else UNBOUNDED
        ranges = _ranges(allowed, -sum(weight for weight in given if weight < 0), most)
        unweighted = all(size == 1 for size in sizes)
        self._trace.state("count", when, [x for x, _ in terms], ranges, () if unweighted else sizes)

    def table(
        self,
        literals: Iterable[Literal],
        rows: Iterable[Iterable[int]],
        *,
        when: Literal | None = None,
    ) -> None:
        """The literals have the values of one of the rows, each 1 (true) or 0."""
        listed, table = list(literals), [tuple(row) for row in rows]
        for row in table:
            if len(row) != len(listed) or not set(row) <= {0, 1}:
                raise PuzzleError(f"the row {row!r:.40} is not {len(listed)} values of 0 or 1")
        if not (listed and table):
            return self.clause([self._always] if table else [], when=when)
        values = [int(value) for row in dict.fromkeys(table) for value in row]
        self._trace.state("table", when, listed, values)

    def connected(
        self,
        color: int,
        cells: Iterable[Cell] | Cells | None = None,
        *,
        when: Literal | None = None,
    ) -> None:
        """The cells of a colour form at most one region: in the grid, or within `cells` alone."""
        if whole_number(color, UNSHADED, SHADED) is None:
            raise PuzzleError(f"a colour is SHADED (1) or UNSHADED (0), not {color!r:.40}")
        if cells is None and when is None and isinstance(self._item, Rule):
            return self._trace.state("connected", None, [int(color)])
        within = self._cells() if cells is None else cells
        listed = within if isinstance(within, Cells) else [self._cell(*cell) for cell in within]
        self._trace.state("connected_within", when, [int(color)], listed)

    # Scopes, and what the built-in rules ask of the puzzle.

    def _index(self, row: int, col: int) -> int:
        rows, cols = self.rows, self.cols
        down, right = whole_number(row, 0, rows - 1), whole_number(col, 0, cols - 1)
        if down is None or right is None:
            raise PuzzleError(f"({row!r:.20}, {col!r:.20}) is not a cell of a {rows}x{cols} grid")
        return down * cols + right

    def _cell(self, row: int, col: int) -> Cells:
        return self._trace.cell(Cells, self._index(row, col))

    def _colored(self, cells: Iterable[Cell], color: int) -> Literal:
        """For each of these places, that it has the colour. A hole has neither."""
        shaded = self._always if color == SHADED else ~self._always
        return self._trace.operate(Literal, "like", [self._cell(*c) for c in cells], shaded)

    def _cells(self) -> Cells:
        return self._trace.operate(Cells, "cells")

    def _lines(self) -> Iterator[Cells]:
        """Each row and each column, holes included."""
        groups = [self._trace.operate(Value, "lines", [axis]) for axis in (0, 1)]
        return self._trace.each(Cells, groups)

    def _line(self, further: int = 0) -> Cells:
        """The row or column of a clue in the margin, from the left or the top."""
        return self._trace.operate(Cells, "line", [further])

    def _inwards(self) -> Cells:
        """The same, from the clue's own side."""
        return self._trace.operate(Cells, "inwards", self._line())

    def _touched(self) -> Cells:
        """The one, two or four places that a clue lies on."""
        return self._trace.operate(Cells, "end_to_end", [self._home, self._others])

    def _rooms(self, without: Cells | None = None) -> Iterator[Cells]:
        """Each room, or each that has none of these cells."""
        if without is None:
            return self._trace.each(Cells, self._all_rooms())
        return self._trace.each(Cells, self._trace.operate(Value, "rooms_without", without))

    def _all_rooms(self) -> Value:
        return self._trace.operate(Value, "rooms")

    def _beside_walls(self) -> tuple[Cells, Cells]:
        """For each wall, the cell on one side, and that on the other."""
        first, second = (self._trace.operate(Cells, "beside_walls", [side]) for side in (0, 1))
        return first, second

    def _forbid_runs_across(self, walls: int, color: int) -> None:
        """No straight run of cells of the colour crosses so many walls."""
        self._trace.operate(Value, "no_runs_across", [walls], [color])

    def _clues(self, kind: type[Clue] = Clue) -> Clues:
        self._trace.flags |= _core.READS_CLUES
        return self._trace.operate(Clues, "clues", [0 if kind is Clue else family_of(kind)])

    def _tell(self, *lists: Iterable[int]) -> None:
        """For the rules that read this clue, by `Clues.told`. Nothing may be posted before it."""
        for numbers in lists:
            self._trace.operate(Value, "tell", numbers)

    def _share(self, literals: Literals) -> None:
        """Of a rule that changes clues: literals that they find by `_shared`. One rule can."""
        self._trace.operate(Value, "share", literals)

    def _shared(self, indices: Iterable[int]) -> Literal:
        return self._trace.operate(Literal, "shared", indices)

    def _if_honest(self) -> Iterator[object]:
        """A loop whose body holds unless the clue lies, and has no say in whether it does."""
        self._trace.flags |= _core.READS_CLUES if self._has_liars else 0
        return self._provided(~self._trace.operate(Literal, "on_trial"))

    def _listed(self) -> Numbers:
        """The numbers of a clue that `_is_listed`. Nothing may be posted before it."""
        self._tell(())
        return self._trace.operate(Numbers, "own_list")

    def _provided(self, constant: Literal) -> Iterator[object]:
        """A loop whose body counts only if a literal that is known while grounding is true."""
        return self._trace.each(Value, self._trace.operate(Value, "provided", constant))

    @property
    def _layout(self) -> Layout:
        self._reach = Reach.PUZZLE
        return self._puzzle._layout()

    def _modifier(self, kind: type[_R]) -> _R | None:
        """The puzzle's rule of a class that changes clues, or speaks of them."""
        return next((rule for rule in self._puzzle._book.modifiers if isinstance(rule, kind)), None)

    @property
    def _has_liars(self) -> bool:
        return self._puzzle._book.has_liars

    @property
    def _may_lie(self) -> bool:
        return self._has_liars and isinstance(self._item, Clue)

    # The constraints that only built-in rules use. csrc/constraints/ defines each.

    def _clauses(self, first: Literals, second: Literals) -> None:
        """A clause of two for each step through both lists. The shorter repeats its last one."""
        self._trace.operate(Value, "clauses", first, second)

    def _ring(self, cell: Cells, color: int, masks: int, when: Literal | None = None) -> None:
        """Bit m of `masks` allows the ring whose positions of the colour are the bits of m."""
        self._trace.state("ring", when, cell, [color, *_words(masks)])

    def _let_rings_wait(self) -> None:
        """In hints and grades, though not in the search, no ring refutes its `when`."""
        self._trace.operate(Value, "rings_wait")

    def _ring_shows(self, cell: Cells, color: int, masks: int) -> Literal:
        return self._trace.truth("ring", cell, [color, *_words(masks)])

    def _sight(
        self, cell: Cells, shaded: Literal, allowed: Totals, when: Literal | None = None
    ) -> None:
        self._trace.state("sight", when, cell, shaded, _ranges(allowed))

    def _region_size(
        self, cell: Cells, shaded: Literal, allowed: Totals, when: Literal | None = None
    ) -> None:
        self._trace.state("region_size", when, cell, shaded, _ranges(allowed, least=1))

    def _has_size(self, cell: Cells, shaded: Literal, allowed: Totals) -> Literal:
        return self._trace.truth("region_size", cell, shaded, _ranges(allowed, least=1))

    def _area_sum(self, cell: Cells, color: int, allowed: Totals) -> None:
        self._trace.state("area_sum", None, cell, [color], _ranges(allowed))

    def _runs(self, line: Literal, lengths: Numbers) -> None:
        self._trace.state("runs", None, line, lengths)

    def _sum_of_places(self, literals: Literal, allowed: Totals) -> None:
        """The first literal weighs 1, the second 2, and so on."""
        weights = self._trace.operate(Numbers, "ordinals", literals)
        self._trace.state("count", None, literals, _ranges(allowed), weights)

    def _bar_neighbours(self, cells: Cells, color: int, low: int, high: int) -> None:
        """None of the cells has the colour and from `low` to `high` neighbours of it."""
        self._trace.state("neighbours", None, [color, low, high], cells)

    def _no_repeats(self, clues: Clues, color: int) -> None:
        self._trace.operate(Value, "no_repeats", clues, clues.told(0, [0]), [color])

    def _lamps(self, floor: Cells) -> None:
        self._trace.state("lamps", None, floor)

    def _forbid_bends_at_holes(self, color: int) -> None:
        self._trace.operate(Value, "no_bend_at_holes", [color])

    def _joined(self, cells: Cells) -> Literal:
        """For each cell, that it is in the clue's region."""
        return self._trace.operate(Literal, "joined", self._home, self._own_color, cells)

    def _labelled(self) -> None:
        """The clue shares a region with just those that state this with an equal label."""
        self._trace.flags |= _core.READS_CLUES
        label = self._trace.operate(Value, "label")
        self._trace.state("label", None, self._home, self._own_color, label)

    def _symmetric(self, motion: int) -> None:
        place = self._trace.operate(Value, "place")
        self._trace.state("symmetry", None, [motion], place, self._own_color)

    def _clues_per_region(self, color: int, least: int, most: int) -> None:
        self._trace.state("marks", None, [color, least, most], self._clues().touched())

    def _distinct(self, groups: Sequence[Sequence[Cell]], color: int, least: int = 0) -> None:
        """The groups have different numbers of cells of the colour."""
        literals = self._colored(itertools.chain(*groups), color)
        starts = itertools.accumulate(map(len, groups), initial=0)
        self._trace.state("distinct", None, literals, starts, [least])

    def _rooms_of_one_color(self) -> None:
        self._trace.operate(Value, "one_color", self._all_rooms())

    def _neighbours_unequal(self, color: int) -> None:
        """Rooms that share an edge have different numbers of the colour, unless both have none."""
        rooms, operate = self._all_rooms(), self._trace.operate
        literals, starts = (
            operate(Cells, "members", rooms).like(color),
            operate(Value, "starts", rooms),
        )
        self._trace.state("unequal", None, literals, starts, operate(Value, "room_neighbours"))

    def _tetrominoes(self, color: int) -> None:
        walls = self._trace.operate(Value, "walls")
        self._trace.state("tetrominoes", None, [color], self._all_rooms(), walls)

    def _gravity(self) -> None:
        self._trace.state("gravity", None)

    def _route(self, color: int, starts: Cells, goals: Cells, *avoided: Cells) -> Literal:
        """That cells of the colour lead from a start to a goal, round a cell if one is given."""
        return self._trace.truth("route", [color], starts, goals, avoided)

    def _equally_many(self, first: Sequence[Cell], second: Sequence[Cell], color: int) -> None:
        self._compare(self._colored(first, color), [self._colored(second, color)], 0, 0)

    def _compare(self, first: Literal, second: Sequence[Literal], low: int, high: int) -> None:
        """The true literals of `first`, less those of `second`, number from `low` to `high`."""
        allowed = self._trace.operate(Numbers, "from_size", second, [low, high])
        self._trace.state("count", None, [first, *(~part for part in second)], allowed, ())

    def _forbid(self, shape: Shape) -> None:
        self._trace.state("pattern", None, itertools.chain(*shape))

    def _regions(self, name: str, color: int, *numbers: int) -> None:
        """One of the constraints on all regions of a colour that take only numbers."""
        self._trace.state(name, None, [color, *numbers])

    def _size_list(self, color: int, sizes: Sequence[int]) -> None:
        """Each region of the colour takes one of the sizes, and no two take the same entry."""
        self._trace.state("size_list", None, [color], sizes)

    def _contain(self, color: int, shapes: Sequence[Shape]) -> None:
        points = itertools.chain(*itertools.chain(*shapes))
        self._trace.state("contains_shape", None, [color, len(shapes[0])], points)


def _words(masks: int) -> list[int]:
    return memoryview(masks.to_bytes(32, "little")).cast("i").tolist()


def _ranges(allowed: Any, shift: int = 0, most: int = UNBOUNDED, least: int = 0) -> Any:
    """The ends of the runs of totals that can be reached, once `shift` is added to each."""
    if isinstance(allowed, Numbers):
        return allowed
    if isinstance(allowed, range) and allowed.step == 1:
        low, high = max(allowed.start + shift, least), min(allowed.stop - 1 + shift, most)
        return [low, high] if low <= high else []
    if isinstance(allowed, range) and most < UNBOUNDED:
        allowed = [total for total in range(-shift, most - shift + 1) if total in allowed]
    try:
        given = allowed if isinstance(allowed, Iterable) else [allowed]
        totals = sorted({operator.index(total) + shift for total in given})
    except TypeError:
        raise PuzzleError(f"the allowed totals must be whole numbers: {allowed!r:.40}") from None
    ends: list[int] = []
    for total in totals:
        if ends and ends[-1] == total - 1 and total <= most:
            ends[-1] = total
        elif least <= total <= most:
            ends += total, total
    return ends
