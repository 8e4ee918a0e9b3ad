"""A puzzle as rows of spelled cells: its grid, and beside that rooms, margins and grid points.

Our text, janko's and Penpa+ are all read into these layers, and written from them.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from string import ascii_lowercase
from typing import Any, NamedTuple

from fastsolve._core import IN_MARGIN, MUST_BE_CENTRED, POINT_SLOTS, ROOM_SLOTS
from fastsolve.formats.lines import at_line, fault
from fastsolve.formats.typed.cells import STATE_MARKS, STATES, Spelling, marks_for
from fastsolve.model.board import UNDECIDED, Cell
from fastsolve.model.draft import Draft
from fastsolve.model.errors import PuzzleError
from fastsolve.model.genre import Genre
from fastsolve.model.geometry import Geometry, Layout
from fastsolve.model.items import Clue
from fastsolve.model.puzzle import Puzzle

MARGINS = ("top", "bottom", "left", "right")
# The keys that rows follow.
BLOCKS = ("grid", "rooms", "points", "solution")
EMPTY = STATE_MARKS[UNDECIDED]


class Layer(NamedTuple):
    """A margin is one row."""

    rows: list[list[str]]
    # The line that each row is on.
    numbers: Sequence[int]


def fill(draft: Draft, spelling: Spelling, layers: dict[str, Layer]) -> None:
    for key, layer in layers.items():
        own, is_between = _in_layer(key, spelling)
        rows, cols = shape_of(key, draft.rows, draft.cols)
        _require_shape(key, layer, rows, cols - is_between)
        if key == "grid":
            try:
                draft.put_rows(marks_for(spelling), layer.rows)
            except PuzzleError as error:
                raise fault(layer.numbers[draft.row_at_hand], error) from None
        elif key == "rooms":
            with at_line(layer.numbers[rows - 1]):
                draft.geometry = with_rooms(draft.geometry, layer.rows)
        else:
            for row, cells in enumerate(layer.rows):
                with at_line(layer.numbers[row]):
                    places = _places(key, row, draft, is_between)
                    for cell, place in zip(cells, places, strict=True):
                        if STATES.get(cell) != UNDECIDED:
                            put_clue(draft, own, cell, *place)


def _require_shape(key: str, layer: Layer, rows: int, cols: int) -> None:
    if len(layer.rows) != rows:
        raise fault(layer.numbers[0], f"`{key}` has {len(layer.rows)} rows, and needs {rows}")
    for cells in layer.rows:
        if len(cells) != cols:
            number = layer.numbers[layer.rows.index(cells)]
            raise fault(number, f"`{key}` has {len(cells)} entries here, and needs {cols}")


def put_clue(draft: Draft, spelling: Spelling, text: str, row: float, col: float) -> None:
    if not isinstance(spelling.read(text, row, col), Clue):  # This checks the place too.
        raise PuzzleError(f"{text!r} is no clue: it belongs in the grid")
    draft.put(marks_for(spelling), text, row, col)


def gather_in_rooms(draft: Draft, genre: Genre) -> None:
    """Other programs put a room's number anywhere in it. A link has it in the first cell."""
    if genre.has(ROOM_SLOTS):
        zones = Layout(bytes(draft.cells), draft.cols, draft.geometry).zones
        first = {cell: zone[0] for zone in zones for cell in zone}
        homes = ((clue, first.get(clue._home, clue._home)) for clue in draft.clues)
        draft.clues = [replace(clue, row=row, col=col) for clue, (row, col) in homes]


def shape_of(key: str, rows: int, cols: int) -> tuple[int, int]:
    if key in MARGINS:
        return 1, cols if key in MARGINS[:2] else rows
    return rows + (key == "points"), cols + (key == "points")


def _in_layer(key: str, spelling: Spelling) -> tuple[Spelling, bool]:
    """Its spelling, and whether its clues stand between the lines, and so are one fewer."""
    if key in MARGINS and (kind := spelling.outside):
        return spelling._replace(numbers=kind), not kind._stands & MUST_BE_CENTRED
    return spelling, False


def _places(
    key: str, row: int, grid: Draft | Puzzle, is_between: bool = False
) -> list[tuple[float, float]]:
    if is_between:
        ends = pairwise(_places(key, row, grid))
        return [((top + bottom) / 2, (left + right) / 2) for (top, left), (bottom, right) in ends]
    if key == "points":
        return [(row - 0.5, col - 0.5) for col in range(grid.cols + 1)]
    if key in MARGINS[:2]:
        return [(-1 if key == "top" else grid.rows, col) for col in range(grid.cols)]
    return [(line, -1 if key == "left" else grid.cols) for line in range(grid.rows)]


def with_rooms(geometry: Geometry, names: Sequence[Sequence[object]]) -> Geometry:
    return replace(geometry, walls=(*geometry.walls, *_walls_between(names, geometry)))


def _walls_between(
    names: Sequence[Sequence[object]], geometry: Geometry
) -> Iterator[tuple[Cell, Cell]]:
    """A wall wherever two cells side by side have different names, also across a joined border."""
    rows, cols = len(names), len(names[0])
    layout = Layout(bytes(rows * cols), cols, geometry)
    for row, col in layout.cells:
        for down, right in geometry._side_steps(row):
            beyond = row + down, col + right
            other = layout.fold(*beyond)
            if other and other > (row, col) and names[row][col] != names[other[0]][other[1]]:
                yield (row, col), beyond


def layers_of(puzzle: Puzzle, spelling: Spelling) -> tuple[dict[str, list[list[str]]], list[Clue]]:
    """The grid, the other layers that are not empty, and the clues that have no place in any."""
    layers = {"grid": [[STATE_MARKS[state] for state in row] for row in puzzle.grid.tolist()]}
    slots: dict[Any, tuple[list[str], int, Spelling]] = {}
    has_points = spelling.genre and spelling.genre.has(POINT_SLOTS)
    for key in (*MARGINS, "points") if has_points else MARGINS:
        rows, cols = shape_of(key, puzzle.rows, puzzle.cols)
        own, is_between = _in_layer(key, spelling)
        layers[key] = [[EMPTY] * (cols - is_between) for _ in range(rows)]
        for row, cells in enumerate(layers[key]):
            places = _places(key, row, puzzle, is_between)
            slots |= {place: (cells, i, own) for i, place in enumerate(places)}
    rest = []
    for clue in puzzle.clues:
        cells, index, own = slots.get((clue.row, clue.col), ([], 0, spelling))
        text = own.write(clue)
        if clue._centred and not clue._stands & IN_MARGIN:
            cells, index = layers["grid"][clue._home[0]], clue._home[1]
        if cells and cells[index] == EMPTY and '"' not in text:
            cells[index] = text
        else:
            rest.append(clue)
    layers["rooms"] = _rooms(puzzle)
    return {key: rows for key, rows in layers.items() if key == "grid" or has_marks(rows)}, rest


def has_marks(rows: Iterable[Iterable[str]]) -> bool:
    return any(cell != EMPTY for row in rows for cell in row)


def _rooms(puzzle: Puzzle) -> list[list[str]]:
    """A name for each cell's room, if that tells all the walls."""
    geometry, cols = puzzle.geometry, puzzle.cols
    if not geometry.walls or cols == 1:
        return []
    names = [[""] * cols for _ in range(puzzle.rows)]
    zones = Layout(bytes(puzzle.rows * cols), cols, geometry).zones
    for index, zone in enumerate(zones):
        for row, col in zone:
            names[row][col] = ascii_lowercase[index] if len(zones) <= 26 else str(index + 1)
    return names if with_rooms(replace(geometry, walls=()), names) == geometry else []
