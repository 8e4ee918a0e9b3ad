"""What may lie across a wall. A wall counts even if it has one room on both sides."""

from collections.abc import Iterator
from dataclasses import dataclass

from fastsolve.model.board import Cell
from fastsolve.model.items import ColorRule, Fault
from fastsolve.model.language import Model
from fastsolve.model.position import Position, ordered
from fastsolve.model.turning import unchanged
from fastsolve.model.words import cell_name, counted

__all__ = ["ApartAtWalls", "WallCrossings"]


@dataclass(frozen=True)
class ApartAtWalls(ColorRule):
    """The two cells at a wall are never both of `color`."""

    _phrases = ("{color} apart at walls",)
    turned = unchanged

    @property
    def _statement(self) -> str:
        return f"the two cells at a thick line are never both {self._shade}"

    def post(self, model: Model) -> None:
        first, second = model._beside_walls()
        model._clauses(~first.like(self.color), ~second.like(self.color))

    def faults(self, board: Position) -> Iterator[Fault]:
        for cell in board.having(self.color, board.colors):
            for other in ordered(board.having(self.color, board.layout.sides[cell])):
                if other >= cell and board.layout.is_walled(cell, other):
                    names = f"{cell_name(*cell)} and {cell_name(*other)}"
                    yield (cell, other), f"{names} are both {self._shade}, across a thick line"


@dataclass(frozen=True)
class WallCrossings(ColorRule):
    """No straight run of cells of `color` crosses more than `most` walls."""

    most: int = 1

    _needs_squares = "its runs go along a row or a column"
    _phrases = ("{color} crossings at most {most}",)
    turned = unchanged

    def _normalise(self) -> None:
        self._whole("most")

    @property
    def _statement(self) -> str:
        lines = counted(self.most + 1, "thick line")
        return f"no straight run of {self._shade} cells crosses {lines}"

    def post(self, model: Model) -> None:
        model._forbid_runs_across(self.most + 1, self.color)

    def faults(self, board: Position) -> Iterator[Fault]:
        # Past a flipped seam, a run can be heading up or left at both of its ends.
        directions = ("right", "down", "left", "up")[: 4 if board.flipped else 2]
        cells = board.having(self.color, board.colors)
        runs = (self._run_from(board, cell, way) for cell in cells for way in directions)
        for run in {ordered(run): run for run in runs if run}.values():
            ends = f"from {cell_name(*run[0])} to {cell_name(*run[-1])}"
            lines = counted(self.most + 1, "thick line")
            yield run, f"the {self._shade} run {ends} crosses {lines}"

    def _run_from(self, board: Position, start: Cell, direction: str) -> list[Cell]:
        """The run that starts by crossing a wall and ends by crossing one too many, if any does."""
        run, crossed = [start], 0
        for place in board.layout.ray(start, direction):
            crossed += board.layout.is_walled(run[-1], place)
            if place == start or board[place] != self.color or not crossed:
                break
            run.append(place)
            if crossed > self.most:
                return run
        return []
