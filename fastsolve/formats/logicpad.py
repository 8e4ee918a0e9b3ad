"""Reading Logic Pad links."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from fastsolve import _core, rules
from fastsolve.formats.packing import DEFLATE, GZIP, unpack
from fastsolve.formats.records import load_json
from fastsolve.model.board import SHADED, UNDECIDED, UNSHADED, Cell, from_bytes, to_rows
from fastsolve.model.draft import Draft
from fastsolve.model.errors import PuzzleError
from fastsolve.model.geometry import DIRECTIONS, Geometry
from fastsolve.model.rulebook import Rulebook, rulebook
from fastsolve.model.words import cell_name
from fastsolve.rules import Clue, Rule
from fastsolve.rules.symmetry import AXES

COLORS = {"dark": SHADED, "light": UNSHADED}
ARROWS = dict(zip("uxrzdylw", DIRECTIONS, strict=True))

# For each id, its class and its fields in written order: (their name, our name, their default).
Table = dict[str, tuple[type[Any], tuple[tuple[str, str, str], ...]]]
_DARK = ("color", "color", "dark")
_LIGHT = ("color", "color", "light")
_NUMBER = ("number", "number", "1")
_PATTERN = ("pattern", "pattern", "")
SYMBOLS: Table = {
    "number": (rules.Area, (_NUMBER,)),
    "viewpoint": (rules.Sight, (_NUMBER,)),
    "minesweeper": (rules.Minesweeper, (_NUMBER,)),
    "house": (rules.House, (("number", "number", "2"),)),
    "dart": (rules.Dart, (_NUMBER, ("orientation", "direction", "right"))),
    "focus": (rules.Focus, (_NUMBER,)),
    "letter": (rules.Letter, (("letter", "letter", "A"),)),
    "every_letter": (rules.EveryLetter, (("letter", "letter", "a"),)),
    "lotus": (rules.Mirror, (("orientation", "axis", "up"),)),
    "myopia": (rules.Myopia, (("diagonals", "diagonals", "0"), ("directions", "directions", "ur"))),
    "galaxy": (rules.Galaxy, ()),
    "unsupported": (rules.Marker, ()),
}
RULES: Table = {
    "connect_all": (rules.Connected, (_DARK,)),
    "same_shape": (rules.SameShape, (_DARK,)),
    "unique_shape": (rules.UniqueShape, (_DARK,)),
    "no_loops": (rules.NoLoops, (_DARK,)),
    "connect_zones": (rules.ZonesConnected, (_DARK,)),
    "ban_pattern": (rules.Forbid, (_PATTERN,)),
    "contains_shape": (rules.ContainsShape, (_DARK, _PATTERN)),
    "region_area": (rules.RegionArea, (_DARK, ("size", "size", "2"))),
    "cell_count": (rules.CellCount, (_DARK, ("count", "count", "10"))),
    "symbols_per_region": (
        rules.SymbolsPerRegion,
        (("count", "count", "1"), _DARK, ("comparison", "comparison", "eq")),
    ),
    "zone_cell_count": (rules.ZonesEqual, (_LIGHT,)),
    "zone_diff_count": (rules.ZonesDiffer, (_LIGHT,)),
    "zone_exact_count": (rules.ZoneCount, (_LIGHT, ("count", "count", "1"))),
    "off_by_x": (rules.OffBy, (("number", "amount", "1"),)),
    "lying_symbols": (rules.Liars, (("count", "count", "1"),)),
}

_CANNOT_CHANGE_THE_ANSWER = {"hidden", "foresight", "perfection", "mystery"}
_NOT_LOGIC = {"music", "complete_pattern", "custom", "custom_text", "custom_icon"}
_FIRST_ONE_COUNTS = {"off_by_x", "lying_symbols", "wrap_around"}

_LONGEST_REMEMBERED = 2000
_ESCAPE = re.compile("&#(38|44|58|61|124);")
_WALL = re.compile(r"(?<![^:])(-?\d{1,9})_(-?\d{1,9})_(-?\d{1,9})_(-?\d{1,9})(?![^:])")


def read(link: str) -> Draft:
    """Read a percent-decoded link."""
    _, key, payload = link.partition("?d=" if "?d=" in link else "&d=")
    if not key:
        raise PuzzleError(
            "this Logic Pad link has no `d=`: it names a puzzle kept on the site's server, and "
            "links are never fetched. Use the site's long link, which holds the puzzle itself"
        )
    envelope = _envelope(payload.partition("&")[0].partition("#")[0])
    draft = _read_grid(envelope["grid"])
    draft.title = str(envelope.get("title") or "")
    draft.author = str(envelope.get("author") or "")
    return draft


def _envelope(payload: str) -> dict[str, Any]:
    packing, mark, data = payload.partition("_")
    if not mark:
        packing, data = "gzip", payload
    if packing not in ("dfl", "gzip"):
        raise PuzzleError(f"the Logic Pad link is corrupt, or packed in a new way: {packing!r:.20}")
    text = unpack(data, DEFLATE if packing == "dfl" else GZIP, "Logic Pad link")
    version, mark, rest = text.partition("_")
    if mark and version.isdigit():
        if version.strip("0"):
            raise PuzzleError(f"the Logic Pad link has version {version:.20}; only 0 is known")
        text = rest
    try:
        envelope = load_json(text)
    except PuzzleError as error:
        raise PuzzleError(f"the Logic Pad link is corrupt: {error}") from None
    if not isinstance(envelope, dict) or not isinstance(envelope.get("grid"), str):
        raise PuzzleError("the Logic Pad link is corrupt: it has no grid")
    return envelope


def _read_grid(text: str) -> Draft:
    grid = _core.LogicPadGrid(text)
    section = grid.rules
    read_rules = _rules if len(section) < _LONGEST_REMEMBERED else _rules.__wrapped__
    book, seams, underclued = read_rules(section)
    draft = grid.draft(Draft, book, _SYMBOLS)
    draft.underclued = underclued
    if book.has_liars or "symbols_per_region" in section:
        _refuse_doubled_lotuses(grid.symbols)
    (width, labels), walls = grid.tiles, grid.walls
    if seams or walls or labels:
        size = grid.rows, grid.cols
        tiles = _tiles(width, labels, *size)
        draft.geometry = Geometry(**seams, tiles=tiles, walls=_walls(walls, *size))
        draft.book = book
    return draft


@lru_cache(maxsize=1024)
def _rules(section: str) -> tuple[Rulebook, dict[str, Any], bool]:
    """The rules, the seams, and whether the puzzle is underclued."""
    found, seams, seen = [], {}, set()
    for entry in _entries(section):
        name = entry.partition(",")[0]
        if name in _CANNOT_CHANGE_THE_ANSWER or (name in seen and name in _FIRST_ONE_COUNTS):
            continue
        seen.add(name)
        if name == "wrap_around":
            seams = {axis: _fields(entry).get(axis, "wrap") for axis in ("horizontal", "vertical")}
        elif name != "underclued":
            found.append(_rule(entry))
    return rulebook(found), seams, "underclued" in seen


def _tiles(width: int, labels: str, rows: int, cols: int) -> list[list[Cell]]:
    """Cells with the same label are one tile where they are side by side."""
    label_at = {
        (row, col): label
        for row in range(rows if labels else 0)
        for col, label in enumerate(labels[row * width : row * width + min(width, cols)])
        if label != "."
    }
    tiles = []
    while label_at:
        first, label = label_at.popitem()
        tile = [first]
        for row, col in tile:
            for cell in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
                if label_at.get(cell) == label:
                    del label_at[cell]
                    tile.append(cell)
        if len(tile) > 1:
            tiles.append(tile)
    return tiles


def _walls(section: str, rows: int, cols: int) -> list[tuple[Cell, Cell]]:
    walls = []
    for entry in _WALL.finditer(section):
        x, y, dx, dy = map(int, entry.groups())
        wall = (y, x), (y + dy, x + dx)
        # Shrinking a grid in the editor can leave walls behind that touch no cell.
        if any(0 <= row < rows and 0 <= col < cols for row, col in wall):
            walls.append(wall)
    return walls


def _entries(section: str) -> Iterable[str]:
    if len(section) < 2**16:
        return filter(None, section.split(":"))
    return (entry[0] for entry in re.finditer("[^:]+", section))


def _fields(entry: str) -> dict[str, str]:
    """With their values still escaped."""
    pairs = (field.partition("=") for field in entry.split(",", 50)[1:])
    return {key: value for key, _, value in pairs}


def _rule(entry: str) -> Rule:
    kind, arguments = _arguments(RULES, "rule", entry.partition(",")[0], _fields(entry))
    rule: Rule = kind(**arguments)
    return rule


def _symbol(entry: str, row: float, col: float) -> Clue | int:
    name, fields = entry.partition(",")[0], _fields(entry)
    if name in _CANNOT_CHANGE_THE_ANSWER:
        return UNDECIDED
    kind, arguments = _arguments(SYMBOLS, "symbol", name, fields)
    if name == "focus" and fields.get("deadEnd") == "1":
        arguments["number"] = 1
    try:
        clue: Clue = kind(row, col, **arguments, color=None)
    except PuzzleError as error:
        raise PuzzleError(f"the Logic Pad {name} at x={col}, y={row}: {error}") from None
    return clue


_SYMBOLS = _core.Marks(_symbol)


def _arguments(
    table: Table, what: str, name: str, fields: dict[str, str]
) -> tuple[type[Any], dict[str, Any]]:
    if name not in table:
        reason = ": it cannot be solved by logic alone" if name in _NOT_LOGIC else ""
        raise PuzzleError(f"the Logic Pad {what} {name!r:.40} is not supported{reason}")
    kind, known = table[name]
    arguments = {}
    for theirs, ours, default in known:
        text = fields.get(theirs, default)
        try:
            arguments[ours] = _VALUES.get(ours, _number)(text)
        except PuzzleError as error:
            raise PuzzleError(f"the {theirs} of the Logic Pad {what} {name}: {error}") from None
        except (KeyError, ValueError):
            raise PuzzleError(
                f"the Logic Pad {what} {name} with {theirs}={text!r:.30} is not supported"
            ) from None
    return kind, arguments


def _number(text: str) -> float:
    return float(text) if "." in text else int(text)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1])), text)


def _pattern(text: str) -> list[str]:
    grid = _core.LogicPadGrid(_unescaped(text))
    return to_rows(from_bytes(grid.answer, grid.cols))


_VALUES: dict[str, Callable[[str], Any]] = {
    "color": COLORS.__getitem__,
    "comparison": str,
    "direction": str,
    "axis": dict(zip(DIRECTIONS, AXES * 2, strict=True)).__getitem__,
    "diagonals": {"0": False, "1": True}.__getitem__,
    "directions": lambda letters: [ARROWS[letter] for letter in set(letters)],
    "letter": _unescaped,
    "pattern": _pattern,
}


def _refuse_doubled_lotuses(section: str) -> None:
    """Lotuses that point in opposite ways are two symbols there, but one `Mirror` here."""
    pointing: dict[tuple[float, float, int], str] = {}
    for fields in (_fields(entry) for entry in _entries(section) if entry.startswith("lotus,")):
        row, col, way = _number(fields["y"]), _number(fields["x"]), fields.get("orientation", "up")
        if pointing.setdefault((row, col, list(DIRECTIONS).index(way) % 4), way) != way:
            raise PuzzleError(
                f"two lotuses with one axis at {cell_name(row, col)} are not supported "
                "where a rule counts the symbols"
            )
