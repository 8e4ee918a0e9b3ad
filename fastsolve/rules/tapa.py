"""Tapa's clues, and the rules that change what they say."""

import itertools
import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, ClassVar, Self, TypeAlias

from fastsolve import _core
from fastsolve.model.board import SHADED, UNDECIDED, UNSHADED, Cell
from fastsolve.model.errors import PuzzleError, whole_number
from fastsolve.model.glyphs import Glyph, Label
from fastsolve.model.items import Clue, Fault, Rule
from fastsolve.model.language import Model
from fastsolve.model.position import Position
from fastsolve.model.turning import unchanged
from fastsolve.model.words import COLOR_NAMES, listed

__all__ = ["KnappDaneben", "Pata", "Tapa", "UnknownZero"]

Runs: TypeAlias = tuple[int, ...]
Numbers: TypeAlias = tuple[int | None, ...]

RUNS_TEXT = re.compile(r"[(\[]?([0-9?](?:[, ]{0,3}[0-9?]){0,7})(?:\.0+)?[)\]]?")

_MAX_NUMBERS = 8
# Clockwise from the top, the bit of each position in a ring's mask: for squares, and hexagons.
_BITS = ((0, 4, 1, 5, 2, 6, 3, 7), (0, 1, 2, 3, 4, 5))
# For one to four numbers: their size, and where they stand.
_LAYOUTS = (
    (24, ((0, 0),)),
    (17, ((-7, -7), (7, 7))),
    (15, ((-9, -7), (9, -7), (0, 8))),
    (13, ((0, -10), (-10, 0), (10, 0), (0, 10))),
)
# Left to chance, the clues that say most would outlast the small ones that setters like.
_DULLNESS: dict[object, float] = {(1,): -0.25, (2,): -0.3, (3,): -0.05, (7,): 0.35, (8,): 0.35}


@cache
def masks_by_runs(hexagonal: bool) -> dict[Runs, int]:
    """For each set of runs that a ring can show, the set of its masks."""
    found: dict[Runs, int] = defaultdict(int)
    for mask in range(1 << len(_BITS[hexagonal])):
        first, *rest = "".join(" #"[mask >> bit & 1] for bit in _BITS[hexagonal]).split(" ")
        stretches = [rest.pop() + first, *rest] if rest else [first]
        found[tuple(sorted(len(stretch) for stretch in stretches if stretch))] |= 1 << mask
    return dict(found)


@cache
def _completions(ring: tuple[bool | None, ...]) -> frozenset[Runs]:
    found = set()
    for whole in itertools.product(*[(False, True) if s is None else (s,) for s in ring]):
        start = 0 if all(whole) else whole.index(False)
        stretches = itertools.groupby(whole[start:] + whole[:start])
        found.add(tuple(sorted(len(list(run)) for inside, run in stretches if inside)))
    return frozenset(found)


def possible_runs(board: Position, home: Cell, color: int | None = None) -> frozenset[Runs]:
    """What the ring around a cell shows in some way of filling it in."""
    color, colors = usual_color(board) if color is None else color, board.colors
    states = [cell and colors[cell] for cell in board.layout.ring(*home)]
    return _completions(tuple([None if s == UNDECIDED else s == color for s in states]))


def usual_color(board: Position) -> int:
    return UNSHADED if board.rule(Pata) else SHADED


def counted_color(model: Model) -> int:
    return UNSHADED if model._modifier(Pata) else SHADED


def masks_of(model: Model, allowed: Iterable[Runs]) -> int:
    masks = masks_by_runs(model._hexagonal)
    return sum(masks.get(runs, 0) for runs in set(allowed))


def in_words(runs: Runs, color: int) -> str:
    if not runs:
        return f"no {COLOR_NAMES[color]} cell"
    lengths = listed([str(length) for length in runs])
    return f"{'runs' if len(runs) > 1 else 'a run'} of {lengths} {COLOR_NAMES[color]}"


@dataclass(frozen=True)
class RingClue(Clue):
    """A clue about the runs of shaded cells in the ring around it."""

    _stands = _core.MUST_BE_CENTRED | _core.NEEDS_MIDDLE
    _family = "RingClue"
    _is_printed_bare = True
    # It is sure to speak of the colour that `Tapa` clues count.
    _counts_as_usual: ClassVar[bool] = True
    turned = unchanged

    def _allowed(self, model: Model) -> Collection[Runs]:
        """The runs that it stands for, among others that no ring has."""
        raise NotImplementedError

    def _fits(self, board: Position, runs: Runs) -> bool:
        raise NotImplementedError

    def post(self, model: Model) -> None:
        allowed = sorted(masks_by_runs(model._hexagonal).keys() & self._allowed(model))
        if self._counts_as_usual and not model._has_liars and model._modifier(RunsRule):
            model._tell(*RunsRule._summary(allowed, model._hexagonal))
        self._post_runs(model, allowed)

    def _post_runs(self, model: Model, allowed: list[Runs]) -> None:
        model._ring(model._home, counted_color(model), masks_of(model, allowed))

    def _colors(self, board: Position) -> Sequence[int]:
        """Those whose runs it may give."""
        return [usual_color(board)]

    def faults(self, board: Position) -> Iterator[Fault]:
        shown = {color: possible_runs(board, self._home, color) for color in self._colors(board)}
        if any(self._fits(board, runs) for possible in shown.values() for runs in possible):
            return
        if any(len(possible) > 1 for possible in shown.values()):
            message = "can no longer be met"
        else:
            found = (in_words(min(possible), color) for color, possible in shown.items())
            message = f"has {' and '.join(found)} around it"
        yield self._with_ring(board, self._home), f"{self._name} {message}"

    @staticmethod
    def _with_ring(board: Position, cell: Cell) -> list[Cell | None]:
        return [cell, *board.layout.ring(*cell)]

    @property
    def _caption(self) -> str:
        return f"{self._noun} {self._written_arguments()}".lstrip()

    @classmethod
    def _keyword(cls) -> str:
        return super()._keyword().removesuffix("-tapa")

    @classmethod
    def _stand_in(cls, place: Cell, color: int | None) -> Clue:
        stand_in: Clue = _made(Tapa, place, (None,))
        return stand_in

    @classmethod
    def _from_tapa(cls, clue: "Tapa") -> Self:
        """What a classic clue becomes in the variant of this class."""
        kind: Any = cls
        color = cls.color if clue.color == UNSHADED else clue.color
        made: Self = kind(clue.row, clue.col, clue._token, color=color)
        return made

    def glyph(self) -> Glyph:
        marks = self._token
        places: Sequence[tuple[float, float]]
        if len(marks) <= len(_LAYOUTS):
            size, places = _LAYOUTS[len(marks) - 1]
        else:
            turns = [math.tau * index / len(marks) for index in range(len(marks))]
            size, places = 10, [(12.5 * math.sin(turn), -12.5 * math.cos(turn)) for turn in turns]
        return [Label(mark, size, *place) for mark, place in zip(marks, places, strict=True)]

    def _glyph_among(self, kinds: Collection[type[Clue]]) -> Glyph:
        if self._noun and sum(issubclass(kind, RingClue) for kind in kinds) > 1:
            return *self.glyph(), Label(self._initial.upper(), 7, 12.5, -15, style="italic")
        return self.glyph()


@dataclass(frozen=True, init=False)
class NumbersClue(RingClue):
    """It is printed as a Tapa clue is. `_meant` and `_says` give what its numbers stand for."""

    numbers: Numbers

    _is_number = True
    _allows_zeros: ClassVar[bool] = False

    def __init__(
        self,
        row: float,
        col: float,
        numbers: int | str | Iterable[int | None],
        *,
        color: int | None = UNSHADED,
    ) -> None:
        self.__dict__.update(row=row, col=col, color=color, numbers=numbers)
        self.__post_init__()

    def _normalise(self) -> None:
        given = self.__dict__["numbers"]
        if isinstance(given, str):
            marks = re.sub(r"[,\s]", "", given)
            given = [None if mark == "?" else "0123456789".find(mark) for mark in marks]
        given = list(given) if isinstance(given, Iterable) else [given]
        known = [whole_number(number, 0, 9) for number in given if number is not None]
        digits = sorted(number for number in known if number is not None)
        if len(digits) < len(known) or not 1 <= len(given) <= _MAX_NUMBERS:
            raise self._refuse("numbers", f"1 to {_MAX_NUMBERS} numbers, each 0 to 9 or ?")
        self._set("numbers", (*digits, *[None] * (len(given) - len(digits))))

    def _is_off_by_one(self, rules: Iterable[Rule | None]) -> bool:
        return any(isinstance(rule, KnappDaneben) for rule in rules)

    def _check_under(self, rules: Sequence[Rule]) -> None:
        allows_zeros = self._allows_zeros or self._is_off_by_one(rules)
        if self.numbers[0] == 0 and len(self.numbers) > 1 and not allows_zeros:
            raise self._refuse_place("has a 0 beside other numbers")

    @property
    def _remarks(self) -> Iterable[str]:
        return ["A ? is one run of any length."] * (None in self.numbers)

    def _marks(self, unknown: str = "?") -> list[str]:
        return [unknown if number is None else str(number) for number in self.numbers]

    @classmethod
    def _read_arguments(cls, text: str) -> list[Any]:
        if not (runs := RUNS_TEXT.fullmatch(text)):
            raise PuzzleError("a Tapa clue is up to 8 digits or ?, as in 3, 1,3, 13 or 2,?")
        return [runs[1]]

    def _written_arguments(self) -> str:
        return ",".join(self._marks())

    @property
    def _token(self) -> str:
        return "".join(self._marks())

    def _true_numbers(self, model: Model) -> set[Numbers]:
        errors = (-1, 1) if self._is_off_by_one([model._modifier(KnappDaneben)]) else (0,)
        options: list[Sequence[int | None]] = [
            [None] if n is None else [n + error for error in errors if n + error >= 0]
            for n in self.numbers
        ]
        return set(itertools.product(*options))

    def _allowed(self, model: Model) -> Collection[Runs]:
        return {runs for numbers in self._true_numbers(model) for runs in self._meant(numbers)}

    @staticmethod
    def _meant(numbers: Numbers) -> Iterable[Runs]:
        """For `post`: all the runs that these numbers stand for."""
        known, unknown = tuple(filter(None, numbers)), numbers.count(None)
        # A ring has at most four runs.
        others = (
            itertools.combinations_with_replacement(range(1, 9), unknown) if unknown < 5 else ()
        )
        return (tuple(sorted(known + rest)) for rest in others)

    def _fits(self, board: Position, runs: Runs) -> bool:
        is_off = self._is_off_by_one([board.rule(KnappDaneben)])
        return _spells(self._says, self.numbers, is_off, runs)

    @staticmethod
    def _says(numbers: Numbers, runs: Runs) -> bool:
        """For `faults`: whether they stand for these runs."""
        lengths = Counter(filter(None, numbers))
        return lengths <= Counter(runs) and len(runs) - lengths.total() == numbers.count(None)

    @classmethod
    def measure(cls, board: Position, place: Cell) -> Iterable[Self]:
        kind: Any = cls
        known = _printed_by_ring(kind, board.puzzle._book)
        ring = board.layout._picker(place)(board._listed)
        if (printed := known.get(ring)) is None:
            printed = known[ring] = cls._all_printed(board, place)
        if len(printed) == 1:  # As nearly always. The comprehension would cost `generate` 3%.
            return [_made(kind, place, printed[0])]
        return [_made(kind, place, numbers) for numbers in printed]

    @classmethod
    def _all_printed(cls, board: Position, place: Cell) -> list[Runs]:
        if board[place] != UNSHADED and cls.color is not None:
            return []
        kind: Any = cls
        blank = _made(kind, place, (1,))
        printed = [
            numbers
            for color in blank._colors(board)
            for runs in possible_runs(board, place, color)
            for numbers in cls._printed(runs)
        ]
        if blank._is_off_by_one([board.rule(KnappDaneben)]):
            size = len(board.layout.ring(*place))
            printed = [wrong for right in printed for wrong in cls._misprints(right, size)]
        return printed

    @staticmethod
    def _printed(runs: Runs) -> Iterable[Runs]:
        """For `measure`: numbers that stand for these runs."""
        return [runs or (0,)]

    @classmethod
    def _misprints(cls, numbers: Runs, ring_size: int) -> list[Runs]:
        """Each number one off, and one with a further 1, which stands for no run at all."""
        if cls._allows_zeros:
            return [*itertools.product(*[(abs(n - 1), n + 1) for n in numbers])]
        runs = tuple(filter(None, numbers))
        options = [[n for n in (run - 1, run + 1) if 1 <= n <= ring_size] for run in runs]
        printed = [*itertools.product(*options)]
        return [*printed * 2 * bool(runs), *[(*printed[0], 1)] * (len(runs) < 3)]

    @property
    def _dullness(self) -> float:
        return _DULLNESS.get(self.numbers, 0.12 if len(self.numbers) > 1 else 0)


@lru_cache(maxsize=8)
def _printed_by_ring(kind: Any, book: _core.Rulebook) -> dict[object, list[Runs]]:
    """What `measure` has found, by the colours of a cell and of its ring."""
    return {}


@lru_cache(maxsize=2**14)
def _made(kind: Any, place: Cell, numbers: Runs) -> Any:
    """Building a clue costs more than measuring it, and a few dozen recur in each cell."""
    return kind(*place, numbers)


@lru_cache(maxsize=4096)
def _spells(
    says: Callable[[Numbers, Runs], bool], numbers: Numbers, off_by_one: bool, runs: Runs
) -> bool:
    readings = [{n} if n is None or not off_by_one else {n - 1, n + 1} - {-1} for n in numbers]
    return any(says(reading, runs) for reading in itertools.product(*readings))


@dataclass(frozen=True, init=False)
class Tapa(NumbersClue):
    """The lengths of the runs, in any order: `3`, `(1, 3)` or `"1,?"`. None is a `?`."""

    _initial = "t"
    _meaning = "A Tapa clue gives the lengths of the runs of shaded cells around it, in any order."

    def _allowed(self, model: Model) -> Collection[Runs]:
        may_be_zero = self.numbers == (None,) and model._modifier(UnknownZero)
        return {*super()._allowed(model), *[()] * bool(may_be_zero)}

    def _fits(self, board: Position, runs: Runs) -> bool:
        is_zero = not runs and self.numbers == (None,) and board.rule(UnknownZero)
        return bool(is_zero) or super()._fits(board, runs)


@dataclass(frozen=True)
class RunsRule(Rule):
    """A rule that reads the runs around ring clues. They tell it what they are sure of."""

    _speaks_of_clues = True

    @staticmethod
    def _summary(allowed: Sequence[Runs], hexagonal: bool) -> list[list[int]]:
        """The ranges of their lengths; whether just some have one of those, and then for each
        length whether any has it; their sum as so many ones, if they have one sum; and for each
        position of the ring, a 1 if not."""
        lengths = {length for runs in allowed for length in runs}
        ends = [n for n in sorted(lengths) for other in (n - 1, n + 1) if other not in lengths]
        in_doubt = any(set(runs) != lengths for runs in allowed)
        sums = {sum(runs) for runs in allowed}
        is_open = len(sums) != 1
        return [
            ends,
            [int(in_doubt), *(int(n in lengths) for n in range(1, 9))],
            [] if is_open else [1] * min(sums),
            [int(is_open)] * len(_BITS[hexagonal]),
        ]


@dataclass(frozen=True)
class RingRule(Rule):
    """A rule that changes what ring clues say. They ask for it, so it posts nothing itself."""

    _changes: ClassVar[type[Clue]] = RingClue
    turned = unchanged

    def post(self, model: Model) -> None:
        """Nothing."""

    def faults(self, board: Position) -> Iterable[Fault]:
        return ()


@dataclass(frozen=True)
class KnappDaneben(RingRule):
    """Each number of a `Tapa` clue is one too high or too low. A `?` is still one run."""

    _phrases = ("knapp daneben",)
    _changes = NumbersClue

    @property
    def _statement(self) -> str:
        return "each number of a Tapa clue is one too high or too low"


@dataclass(frozen=True)
class UnknownZero(RingRule):
    """A `Tapa` clue that is one `?` may also have no run, as on puzz.link."""

    _phrases = ("unknown may be zero",)
    _changes = Tapa

    @property
    def _statement(self) -> str:
        return "a ? that stands alone may also be 0"


@dataclass(frozen=True)
class Pata(RingRule):
    """Ring clues give the runs of unshaded cells. A missing cell still breaks a run."""

    _phrases = ("pata",)

    @property
    def _statement(self) -> str:
        return "Tapa clues give the runs of unshaded cells instead"
