"""A board on its way to being a puzzle."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from fastsolve.model.board import UNDECIDED
from fastsolve.model.items import Clue
from fastsolve.model.position import Position
from fastsolve.model.puzzle import Puzzle
from fastsolve.setting.generate.effort import Effort
from fastsolve.setting.generate.plan import Place
from fastsolve.setting.generate.request import Request
from fastsolve.setting.generate.rooms import Partition
from fastsolve.solving.checking import position_of


class Canvas:
    """A full board in its rooms. It remembers the clues that have been read off it."""

    def __init__(
        self, request: Request, blank: Puzzle, colors: bytes, seed: int, effort: Effort
    ) -> None:
        self.blank, self.colors, self.seed = blank, colors, seed
        self._request, self._effort = request, effort
        self.true_at: dict[type[Clue], dict[Place, Sequence[Clue]]] = defaultdict(dict)

    @cached_property
    def position(self) -> Position:
        request, cells = self._request, self.blank._layout().cells
        states = (
            self.colors if len(cells) == len(self.colors) else self.colors.replace(b"\xfe", b"")
        )
        board = position_of(self.blank, dict(self._effort.paced(zip(cells, states, strict=True))))
        board.samples = (*request.kind.samples, *sum(request.theme.values.values(), []))
        board.seed, board._listed = self.seed, [*self.colors, None]
        return board

    def with_colors(self, colors: bytes, blank: Puzzle | None = None) -> "Canvas":
        return Canvas(self._request, blank or self.blank, colors, self.seed, self._effort)


class Draft(NamedTuple):
    """`salts` has a random number for each cell, which settles every choice made about it."""

    canvas: Canvas
    salts: list[int]
    # The cells that are to have symbols, where those come before the board.
    sites: frozenset[int] | None
    rooms: Partition | None
    # How far it may stray from the usual look, where that may be what made earlier drafts fail.
    leeway: int = 0


def rubbed_out(colors: bytes, cells: Iterable[int], picture: bytes | None = None) -> bytes:
    board = bytearray(colors)
    for cell in cells:
        board[cell] = picture[cell] if picture else UNDECIDED & 255
    return bytes(board)
