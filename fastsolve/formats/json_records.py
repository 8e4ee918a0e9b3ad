"""The JSON records of corpora: a puzzle, as a link or in some other form, and notes on it."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from fastsolve import rules
from fastsolve.formats.building import ASSUMED_TAPA, Given, build, genre_named
from fastsolve.formats.records import is_puzzle
from fastsolve.formats.records.json_text import typed
from fastsolve.model.draft import Draft
from fastsolve.model.errors import MAX_SIDE, PuzzleError
from fastsolve.model.lazy import LazyModule
from fastsolve.model.puzzle import Puzzle

if TYPE_CHECKING:
    from fastsolve.formats import janko, json_format, naming, rows, runs
else:
    janko, json_format, naming, rows, runs = (
        LazyModule(f"fastsolve.formats.{name}")
        for name in ("janko", "json_format", "naming", "rows", "runs")
    )

ReadText = Callable[[str, Given], Draft]

_SEVERAL = "this is a list of puzzles: `read` and the commands take one"
_WIDTHS = ("left_cols", "right_cols")
_RARE_KEYS = frozenset(("title", "underclued", *_WIDTHS))
_TEXT_KEYS = ("url", "link", "penpa", "text")
_OTHER_IDS = ("puzzle_id", "name", "sort_key")
_WORDY_KEYS = frozenset(("title", "name", "type", "kind", "rules"))
_MANY_ROWS = rf"(?:\s*+\[[^\[\]]*+\]\s*+,){{{MAX_SIDE}}}"
_WIDE_ROW = rf'\s*+\[(?:\s*+(?:"[^"]*+"|[\w.-]++)\s*+,){{{MAX_SIDE}}}'
_LARGE_GRID = re.compile(rf"\[(?:{_MANY_ROWS}|{_WIDE_ROW})")


def refuse_large_grid(text: str, start: int) -> None:
    """Loading comes first otherwise, and takes many times the memory of the text."""
    keyed = re.compile(r'"grid"\s*+:\s*+').search(text, start)
    if _LARGE_GRID.match(text, keyed.end() if keyed else start):
        raise PuzzleError(f"the grid is larger than the limit of {MAX_SIDE}x{MAX_SIDE}")


def read(value: list[Any] | dict[str, Any], given: Given, read_text: ReadText) -> Puzzle:
    """`read_text` reads a puzzle that a record holds as text."""
    if isinstance(value, list):
        if value and isinstance(value[0], dict):
            raise PuzzleError(_SEVERAL)
        return build(rows.read_rows(value, given), given)
    are_tidy, name_a_grid = _read_keys(tuple(value))
    record = value if are_tidy else {key.strip().lower(): item for key, item in value.items()}
    if (variant := record.get("variant")) is not None:
        is_short = type(variant) is str and len(variant) < 60
        given = _under(given, variant) if is_short else given.plus(variant=variant)
    genre = record.get("genre")
    if record.get("fastsolve") is not None:
        draft = json_format.read_ours(_filled(record))
    else:
        if is_known := genre is not None and genre_named(genre):
            given = given.plus(genre)
        if name_a_grid and record["grid"] is not None:
            draft = json_format.read_grid(record, given)
        elif isinstance(record.get("url"), str):
            draft = read_text(record["url"], given)
        else:
            draft = _read_other(record := _filled(record), given, read_text)
        if genre is not None and not is_known and ASSUMED_TAPA in draft.warnings:
            given.plus(genre)
        if not _WORDY_KEYS.isdisjoint(record):
            _weigh_words(record, given, draft)
    if (name := record.get("id")) is not None:
        draft.id = name
    if (solution := record.get("solution")) is not None:
        draft.solution = solution
    if (author := record.get("author")) is not None:
        draft.author = str(author)
    if not _RARE_KEYS.isdisjoint(record):
        _read_rare_keys(_filled(record), draft)
    return build(draft, given)


def _read_rare_keys(record: dict[str, Any], draft: Draft) -> None:
    draft.title = str(record.get("title", draft.title))
    if widths := {key: item for key, item in record.items() if key in _WIDTHS}:
        draft.rules += (json_format.built(rules.Balanced, widths),)
    draft.underclued |= typed(record, "underclued", bool, "true or false")


@lru_cache(maxsize=256)
def _under(given: Given, variant: str) -> Given:
    return given.plus(variant=variant)


@lru_cache(maxsize=256)
def _read_keys(keys: tuple[str, ...]) -> tuple[bool, bool]:
    """Whether they are tidy, and whether a `grid` among them can be read with no more ado."""
    tidy = tuple(key.strip().lower() for key in keys)
    has_grid_alone = "grid" in tidy and {*tidy}.isdisjoint(_TEXT_KEYS)
    return tidy == keys, has_grid_alone and not json_format.fault_beside_grid(tidy)


def _filled(record: dict[str, Any]) -> dict[str, Any]:
    if None not in record.values():
        return record
    return {key: item for key, item in record.items() if item is not None}


def _read_other(record: dict[str, Any], given: Given, read_text: ReadText) -> Draft:
    for key in _TEXT_KEYS:
        if key in record:
            return read_text(typed(record, key, str, "a string"), given)
    if "grid" in record:
        if fault := json_format.fault_beside_grid(record):
            raise PuzzleError(fault)
        return json_format.read_grid(record, given)
    if "task" in record:
        height, width = record.get("puzzleheight"), record.get("puzzlewidth")
        return runs.read_task(typed(record, "task", str, "a string"), height, width, given)
    if isinstance(record.get("data"), dict):
        raise PuzzleError(_SEVERAL)
    links = {key: text for key, text in record.items() if isinstance(text, str) and is_puzzle(text)}
    if not links and "problem" in record:
        answer = typed(record, "solution", str, "a string")
        record.pop("solution", None)
        return janko.read_puzzlekit(typed(record, "problem", str, "a string"), answer, given)
    if not links:
        raise PuzzleError("the JSON record has no `url`, `grid` or `fastsolve`: it is no puzzle")
    first, *others = links
    for other in others:
        if len({build(read_text(links[key], given), given) for key in (first, other)}) > 1:
            raise PuzzleError(f"`{first}` and `{other}` differ: name the link to be read `url`")
    if isinstance(record.get("solution"), dict):  # A list of moves, which is no board.
        del record["solution"]
    draft = read_text(links[first], given)
    draft.id = next((record[key] for key in _OTHER_IDS if key in record), None)
    return draft


def _weigh_words(record: dict[str, Any], given: Given, draft: Draft) -> None:
    for key in sorted(_WORDY_KEYS & record.keys()):
        if isinstance(words := record[key], str) and draft.genre:
            if ASSUMED_TAPA in draft.warnings:
                naming.refuse_other_genre(words, draft.genre, f"`{key}`")
            said = draft.variants + (given.variants or ()) or given.variants
            naming.refuse_other_variant(words, draft.genre, said, f"`{key}`")
