"""The shape of a grid: which cells there are, and which lie next to each other."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, islice
from operator import itemgetter
from typing import Any, TypeAlias

from fastsolve.model.board import HOLE, Cell
from fastsolve.model.errors import MAX_SIDE, PuzzleError, whole_number
from fastsolve.model.words import cell_name

# Steps as (rows down, columns right), clockwise from the top.
DIRECTIONS = {
    "up": (-1, 0),
    "up-right": (-1, 1),
    "right": (0, 1),
    "down-right": (1, 1),
    "down": (1, 0),
    "down-left": (1, -1),
    "left": (0, -1),
    "up-left": (-1, -1),
}
WRAPS = ("none", "wrap", "wrap-reverse", "reflect-reverse")

_SEAMS = {
    "wrap": "The {0} and {1} borders are joined.",
    "wrap-reverse": "The {0} and {1} borders are joined with a half twist.",
    "reflect-reverse": "The {0} and {1} borders are each joined to themselves, end for end.",
}
_SQUARE_RING = tuple(DIRECTIONS.values())
# Clockwise from the upper right, for even and for odd rows.
_HEX_RINGS = (
    ((-1, 0), (0, 1), (1, 0), (1, -1), (0, -1), (-1, -1)),
    ((-1, 1), (0, 1), (1, 1), (1, 0), (0, -1), (-1, 0)),
)


def _cell_groups(groups: Any, what: str) -> list[tuple[Cell, ...]]:
    def cell(row: object, col: object) -> Cell:
        down, right = whole_number(row, -1, MAX_SIDE), whole_number(col, -1, MAX_SIDE)
        if down is None or right is None:
            raise ValueError
        return down, right

    try:
        return [tuple(sorted({cell(*place) for place in group})) for group in groups]
    except (TypeError, ValueError):
        raise PuzzleError(f"each of the {what} must be a list of (row, col) cells") from None


def _joined(tiles: list[tuple[Cell, ...]]) -> tuple[tuple[Cell, ...], ...]:
    """Tiles that share a cell are one tile, and a single cell is none."""
    tile_of: dict[Cell, set[Cell]] = {}
    for tile in filter(None, tiles):
        parts = [tile_of.get(cell) or {cell} for cell in tile]
        whole = max(parts, key=len)
        for part in parts:
            if part is not whole and not part <= whole:
                whole |= part
                tile_of.update(dict.fromkeys(part, whole))
        tile_of.update(dict.fromkeys(tile, whole))
    distinct = {id(tile): tile for tile in tile_of.values()}
    return tuple(sorted(tuple(sorted(tile)) for tile in distinct.values() if len(tile) > 1))


@dataclass(frozen=True, init=False)
class Geometry:
    """How a grid differs from a plain rectangle of squares. Holes are in the grid itself.

    `hexagonal`: the cells are hexagons, and the odd rows are shifted half a cell to the right.
    `horizontal`, `vertical`: how the left and right, or top and bottom, borders are joined.
    `tiles`: groups of cells that share one colour.
    `walls`: pairs of cells, side by side, with a zone wall between. One may be off the grid.
    """

    __module__ = "fastsolve"

    hexagonal: bool
    horizontal: str
    vertical: str
    tiles: tuple[tuple[Cell, ...], ...]
    walls: tuple[tuple[Cell, Cell], ...]

    def __init__(
        self,
        *,
        hexagonal: bool = False,
        horizontal: str = "none",
        vertical: str = "none",
        tiles: Iterable[Iterable[Cell]] = (),
        walls: Iterable[Iterable[Cell]] = (),
    ) -> None:
        for name, wrap in (("horizontal", horizontal), ("vertical", vertical)):
            if wrap not in WRAPS:
                raise PuzzleError(f"{name} must be one of {', '.join(WRAPS)}, not {wrap!r}")
            if hexagonal and "reverse" in wrap:
                raise PuzzleError(f"{wrap} needs square cells: flipped rows of hexagons do not fit")
        pairs = sorted(set(_cell_groups(walls, "walls")))
        if any(len(pair) != 2 for pair in pairs):
            raise PuzzleError("each of the walls must be two cells")
        self.__dict__.update(
            hexagonal=bool(hexagonal),
            horizontal=horizontal,
            vertical=vertical,
            tiles=_joined(_cell_groups(tiles, "tiles")),
            walls=tuple(pairs),
        )

    @property
    def _frame(self) -> bytes:
        """The geometry as csrc/grounding/program.pxi lays it out."""
        walls = [*chain(*chain(*self.walls))]
        tiles = [number for tile in self.tiles for number in (len(tile), *chain(*tile))]
        seams = WRAPS.index(self.horizontal), WRAPS.index(self.vertical)
        return array(
            "i", [self.hexagonal, *seams, len(walls), len(tiles), *walls, *tiles]
        ).tobytes()

    @staticmethod
    def _is_hexagonal(frame: bytes) -> bool:
        return any(frame[:4])

    @classmethod
    def _from_frame(cls, frame: bytes) -> "Geometry":
        numbers = iter(array("i", frame))
        hexagonal, horizontal, vertical, wall_ints, _ = islice(numbers, 5)
        cells = zip(numbers, numbers, strict=True)
        geometry = cls.__new__(cls)
        walls = tuple((next(cells), next(cells)) for _ in range(wall_ints // 4))
        geometry.__dict__.update(
            hexagonal=bool(hexagonal),
            horizontal=WRAPS[horizontal],
            vertical=WRAPS[vertical],
            tiles=tuple(tuple(islice(cells, size)) for size in numbers),
            walls=walls,
        )
        return geometry

    def _sentences(self) -> list[str]:
        """One for each way in which the grid is not a plain rectangle of squares."""
        seams = _SEAMS.get(self.horizontal, ""), _SEAMS.get(self.vertical, "")
        found = [
            "The cells are hexagons, each with six around it." * self.hexagonal,
            seams[0].format("left", "right"),
            seams[1].format("top", "bottom"),
            "The cells of a merged tile have one colour." * bool(self.tiles),
            "Thick lines divide the grid into zones." * bool(self.walls),
        ]
        return [sentence for sentence in found if sentence]

    @property
    def _wraps(self) -> bool:
        return self.horizontal != "none" or self.vertical != "none"

    def _ring_steps(self, row: int) -> tuple[Cell, ...]:
        return _HEX_RINGS[row % 2] if self.hexagonal else _SQUARE_RING

    def _side_steps(self, row: int) -> tuple[Cell, ...]:
        return _HEX_RINGS[row % 2] if self.hexagonal else _SQUARE_RING[::2]

    def _fold(self, row: int, col: int, rows: int, cols: int) -> Cell | None:
        col, row = _fold_axis(self.horizontal, col, cols, row, rows)
        row, col = _fold_axis(self.vertical, row, rows, col, cols)
        return (row, col) if 0 <= row < rows and 0 <= col < cols else None

    def _check_fits(self, rows: int, cols: int) -> None:
        def inside(cell: Cell) -> bool:
            return 0 <= cell[0] < rows and 0 <= cell[1] < cols

        if self.hexagonal and self.vertical != "none" and rows % 2:
            raise PuzzleError(
                f"the top and bottom of {rows} rows of hexagons do not fit together: "
                "joining them needs an even number of rows"
            )
        for tile in self.tiles:
            for cell in tile:
                if not inside(cell):
                    raise PuzzleError(f"a tile has {cell_name(*cell)}, which is outside the grid")
        for first, second in self.walls:
            step = (second[0] - first[0], second[1] - first[1])
            if step not in self._side_steps(first[0]) or not (inside(first) or inside(second)):
                raise PuzzleError(
                    f"the wall between {cell_name(*first)} and {cell_name(*second)} "
                    "is not on the side of a cell"
                )


PLAIN = Geometry()


Picker: TypeAlias = Callable[[list[int | None]], tuple[int | None, ...]]


class Layout:
    """A geometry laid over one grid."""

    def __init__(self, cells: bytes, cols: int, geometry: Geometry) -> None:
        self.rows, self.cols = len(cells) // cols, cols
        self.geometry = geometry
        self._states = cells
        self._rings: dict[Cell, list[Cell | None]] = {}
        self._pickers: dict[Cell, Picker] = {}

    @cached_property
    def cells(self) -> list[Cell]:
        return [divmod(i, self.cols) for i, state in enumerate(self._states) if state != HOLE & 255]

    @cached_property
    def _exists(self) -> set[Cell]:
        return set(self.cells)

    def fold(self, row: int, col: int) -> Cell | None:
        """The place under a position of the plane, be it a hole; None beyond a border."""
        return self.geometry._fold(row, col, self.rows, self.cols)

    def locate(self, row: int, col: int) -> Cell | None:
        """The cell under a position of the plane, or None where there is none."""
        if (row, col) in self._exists:
            return row, col
        place = self.fold(row, col)
        return place if place in self._exists else None

    def ring(self, row: int, col: int) -> list[Cell | None]:
        """The 8 or 6 positions around a cell, clockwise. On a narrow torus a cell can recur."""
        if (ring := self._rings.get((row, col))) is None:
            ring = self._rings[row, col] = self._ring(row, col)
        return ring

    def _ring(self, row: int, col: int) -> list[Cell | None]:
        return [self.locate(row + dr, col + dc) for dr, dc in self.geometry._ring_steps(row)]

    def _picker(self, cell: Cell) -> Picker:
        """Takes a cell and its ring from all places in reading order, and one more for no cell."""
        if (picker := self._pickers.get(cell)) is None:
            cells = cell if cell in self._exists else None, *self._ring(*cell)
            places = (-1 if each is None else int(each[0] * self.cols + each[1]) for each in cells)
            picker = self._pickers[cell] = itemgetter(*places)
        return picker

    def ray(self, start: Cell, direction: str) -> Iterator[Cell]:
        """The places in a direction, holes included, up to the border or the first that recurs."""
        (row, col), (down, right) = start, DIRECTIONS[direction]
        seen: set[Cell] = set()
        while (place := self.fold(row := row + down, col := col + right)) and place not in seen:
            seen.add(place)
            yield place

    def neighbours(self, row: int, col: int) -> list[Cell]:
        """The cell beyond each side that has one."""
        beyond = (self.locate(row + dr, col + dc) for dr, dc in self.geometry._side_steps(row))
        return [cell for cell in beyond if cell is not None]

    @cached_property
    def sides(self) -> dict[Cell, list[Cell]]:
        return {cell: self.neighbours(*cell) for cell in self.cells}

    @cached_property
    def _walls(self) -> set[frozenset[Cell | None]]:
        return {frozenset(self.fold(*cell) for cell in wall) for wall in self.geometry.walls}

    def is_walled(self, cell: Cell, other: Cell) -> bool:
        return frozenset((cell, other)) in self._walls

    @cached_property
    def zone_of(self) -> dict[Cell, list[Cell]]:
        return {cell: zone for zone in self.zones for cell in zone}

    @cached_property
    def zones(self) -> list[list[Cell]]:
        seen: set[Cell] = set()
        zones = []
        for start in self.cells:
            if start in seen:
                continue
            seen.add(start)
            zone = [start]
            for cell in zone:
                for other in self.neighbours(*cell):
                    if other not in seen and not self.is_walled(cell, other):
                        seen.add(other)
                        zone.append(other)
            zones.append(sorted(zone))
        return zones


def layout_of(cells: bytes, cols: int, frame: bytes) -> Layout:
    """Small layouts are shared, since a generator asks for the same one again and again."""
    holes = cells.translate(_ONLY_HOLES)
    return (_shared_layout if len(cells) <= _LARGEST_SHARED else _layout)(holes, cols, frame)


def _layout(holes: bytes, cols: int, frame: bytes) -> Layout:
    return Layout(holes, cols, Geometry._from_frame(frame))


_ONLY_HOLES = bytes(state if state == HOLE & 255 else 0 for state in range(256))
_LARGEST_SHARED = 2500
_shared_layout = lru_cache(maxsize=16)(_layout)


def _fold_axis(wrap: str, along: int, length: int, across: int, breadth: int) -> Cell:
    if wrap == "none":
        return along, across
    laps, along = divmod(along, length)
    if laps % 2 and wrap != "wrap":
        across = breadth - 1 - across
        if wrap == "reflect-reverse":
            along = length - 1 - along
    return along, across
