"""Our JSON, and rows of cells as a record's `grid`."""

import dataclasses
import difflib
import json
from collections.abc import Collection
from functools import lru_cache
from typing import Any

from fastsolve._core import read_cells
from fastsolve.formats.building import Given
from fastsolve.formats.records.json_text import typed
from fastsolve.formats.rows import read_rows
from fastsolve.formats.typed.layers import with_rooms
from fastsolve.model.board import SHADED, UNSHADED, Board, to_rows
from fastsolve.model.draft import Draft
from fastsolve.model.errors import PuzzleError
from fastsolve.model.geometry import PLAIN, Geometry
from fastsolve.model.puzzle import Puzzle
from fastsolve.rules import Clue, Rule
from fastsolve.rules._families import CLASSES

VERSION = 1

# The keys that bear on what a record means.
_MEANINGS = ("fastsolve", "grid", "variant", "left_cols", "right_cols", "underclued")
_OURS_ALONE = ("rules", "clues", "geometry")
_COLORS = {"shaded": SHADED, "unshaded": UNSHADED}
_KINDS = {name.lower(): kind for name, kind in CLASSES.items() if kind not in (Rule, Clue)}


def _misspelt(found: Collection[str], keys: tuple[str, ...]) -> str | None:
    """Other keys are the user's own, but a slip in one of ours would change the puzzle."""
    for key in found:
        if key not in keys and len(key) < 20 and (meant := _close_matches(key, keys)):
            return f"unknown key {key!r} in the JSON record: is it `{meant[0]}`?"
    return None


@lru_cache(maxsize=256)
def _close_matches(key: str, keys: tuple[str, ...]) -> list[str]:
    return difflib.get_close_matches(key, keys, 1, 0.8)


def fault_beside_grid(keys: Collection[str]) -> str | None:
    if key := next(filter(keys.__contains__, _OURS_ALONE), None):
        return f'a record with `{key}` needs a version: "fastsolve": {VERSION}'
    return _misspelt(keys, _MEANINGS)


def read_grid(record: dict[str, Any], given: Given) -> Draft:
    try:
        return read_rows(record["grid"], given)
    except PuzzleError as error:
        genre = f" (the record's genre is {record['genre']!r:.40})" if "genre" in record else ""
        raise PuzzleError(f"{error}{genre}") from None


def read_ours(record: dict[str, Any]) -> Draft:
    version = record["fastsolve"]
    if type(version) not in (int, float):
        raise PuzzleError(f"`fastsolve` must be a version number, not {version!r:.20}")
    if version != VERSION:
        raise PuzzleError(
            f"this is version {version!r:.20} of fastsolve's JSON, and this fastsolve reads "
            f"version {VERSION}: a later version needs a later fastsolve"
        )
    if fault := _misspelt(record, _MEANINGS + _OURS_ALONE):
        raise PuzzleError(fault)
    if "grid" not in record or "rules" not in record:
        raise PuzzleError("fastsolve's JSON needs a `grid` and `rules`")
    cells, cols = read_cells(record["grid"], "grid")
    draft = Draft(len(cells) // cols, cols)
    draft.cells[:] = cells
    draft.rules = _items(record, "rules", Rule)
    draft.clues = _items(record, "clues", Clue)
    geometry = dict(typed(record, "geometry", dict, "an object"))
    rooms = geometry.pop("rooms", None)
    draft.geometry = built(Geometry, geometry)
    if rooms is not None:
        rows = rooms if isinstance(rooms, list) else []
        if [len(row) for row in rows if isinstance(row, str | list)] != [cols] * len(rows) or (
            len(rows) != draft.rows
        ):
            raise PuzzleError(f"`rooms` must be {draft.rows} rows of {cols} names")
        draft.geometry = with_rooms(draft.geometry, rows)
    return draft


def _items(record: dict[str, Any], key: str, base: type[Rule | Clue]) -> list[Any]:
    items = []
    for index, entry in enumerate(typed(record, key, list, "a list"), 1):
        try:
            items.append(_item(entry, base))
        except PuzzleError as error:
            raise PuzzleError(f"item {index} of `{key}`: {error}") from None
    return items


def _item(entry: object, base: type[Rule | Clue]) -> Any:
    if not isinstance(entry, dict) or not isinstance(entry.get("type"), str):
        raise PuzzleError("expected an object with a `type`")
    fields = dict(entry)
    name = fields.pop("type").strip()
    if not issubclass(_KINDS.get(name.lower(), object), base):
        known = ", ".join(kind.__name__ for kind in _KINDS.values() if issubclass(kind, base))
        raise PuzzleError(f"the type {name!r:.40} is not supported: the types are {known}")
    if isinstance(color := fields.get("color"), str):
        if color.lower() not in _COLORS:
            raise PuzzleError(f"color must be shaded or unshaded, not {color!r:.40}")
        fields["color"] = _COLORS[color.lower()]
    return built(_KINDS[name.lower()], fields)


def built(kind: type[Any], given: dict[str, Any]) -> Any:
    fields = {field.name: field for field in dataclasses.fields(kind)}
    for name, value in given.items():
        if name not in fields:
            raise PuzzleError(f"{kind.__name__} has no {name!r:.40}")
        if (fields[name].type is bool) != isinstance(value, bool):
            raise PuzzleError(f"{kind.__name__}: {name} cannot be {json.dumps(value):.40}")
    for name, field in fields.items():
        if name not in given and field.default is dataclasses.MISSING and kind is not Geometry:
            raise PuzzleError(f"{kind.__name__} needs `{name}`")
    return kind(**{name: _with_integers(value) for name, value in given.items()})


def _with_integers(value: Any, depth: int = 3) -> Any:
    """Some programs write every number with a point."""
    if isinstance(value, list) and depth:
        return [_with_integers(item, depth - 1) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def json_record(puzzle: Puzzle) -> dict[str, Any]:
    record: dict[str, Any] = {"fastsolve": VERSION}
    if puzzle.id is not None:
        record["id"] = puzzle.id
    record |= {key: note for key in ("title", "author") if (note := getattr(puzzle, key))}
    record["grid"] = to_rows(puzzle.grid)
    record["rules"] = [_entry(rule) for rule in puzzle.rules]
    record["clues"] = [_entry(clue) for clue in puzzle.clues]
    geometry = {
        name: _listed(value)
        for name, value in vars(puzzle.geometry).items()
        if value != getattr(PLAIN, name)
    }
    if geometry:
        record["geometry"] = geometry
    if puzzle.underclued:
        record["underclued"] = True
    if puzzle.solution is not None:
        record["solution"] = to_rows(puzzle.solution)
    return record


def _entry(item: Rule | Clue) -> dict[str, Any]:
    entry = {"type": type(item).__name__}
    entry |= {field.name: _listed(getattr(item, field.name)) for field in dataclasses.fields(item)}
    if entry.get("color") is not None:
        entry["color"] = "shaded" if entry["color"] else "unshaded"
    return entry


def _listed(value: Any) -> Any:
    return [_listed(item) for item in value] if isinstance(value, tuple) else value


def write(puzzle: Puzzle, solution: Board | None) -> str:
    record = json_record(puzzle)
    if solution is not None:
        record["solution"] = to_rows(solution)
    return json.dumps(record, default=str)
