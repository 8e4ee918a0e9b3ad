"""The lines of a text that are not its grid: `genre: tapa`, `rules: ...` and the like."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from fastsolve._core import check_size
from fastsolve.formats.building import genre_named
from fastsolve.formats.lines import SEVERAL, Line, whole
from fastsolve.formats.records import DECODER
from fastsolve.formats.typed.cells import NUMBER_KINDS
from fastsolve.formats.typed.layers import BLOCKS, MARGINS
from fastsolve.formats.typed.phrases import read_rule, unknown_rule
from fastsolve.genres import GENRES
from fastsolve.genres.variants import variant_names
from fastsolve.model.board import Cell
from fastsolve.model.errors import PuzzleError, unknown_genre
from fastsolve.model.genre import Genre
from fastsolve.model.geometry import WRAPS
from fastsolve.rules import Clue, Rule, Tapa

VERSION = 1

KEYS = (
    *("fastsolve", "genre", "variant", "numbers", "rules", "geometry", "tiles", "walls"),
    *("clue", "size", "title", "author", "id", *BLOCKS, *MARGINS),
)
_SINGULARS = {"rule": "rules", "tile": "tiles", "wall": "walls", "variants": "variant"}
# These say nothing about the puzzle, and are passed over.
REMARKS = ("source", "date", "difficulty", "note", "notes", "comment", "licence", "license")
NOTES = ("title", "author", "id", *REMARKS)
_KEYED = re.compile(
    rf'[\s"]*({"|".join([*KEYS, *_SINGULARS, *REMARKS])})'
    r'(?: *[:=\t]|"?[,;]|(?<=fastsolve)\b|(?:(?<=solution)|(?<=rooms))\s*$)[\s,;]*',
    re.IGNORECASE,
)
_PLACE = r"r(-?[0-9]{1,3}(?:\.5)?)c(-?[0-9]{1,3}(?:\.5)?)"
SIZE = re.compile(r"([0-9]{1,9}) *[x\u00d7] *([0-9]{1,9})", re.IGNORECASE)
# A full stop counts only after a word or a number, where it cannot be a cell of a pattern.
_CLAUSE_END = re.compile(r"(?<=\w)\.(?!\S)| and ")
_MOST_REMARKS = 20
_LONGEST_PROSE = 2**16
_COMMENT = re.compile(r"(?:^|\s)(?://|#\s*[^\W\d_]{2}).*")


def _uncommented(text: str) -> str:
    return _COMMENT.sub("", text) if "/" in text or "#" in text else text


def split_key(line: str) -> tuple[str, str] | None:
    if not (keyed := _KEYED.match(line)):
        return None
    key = keyed[1].lower()
    return _SINGULARS.get(key, key), line[keyed.end() :].strip()


def is_setting(line: str) -> bool:
    """Whether the line bears on what the puzzle is."""
    keyed = split_key(line)
    return keyed is not None and keyed[0] not in NOTES


@dataclass
class Settings:
    is_versioned: bool = False
    genre: Genre | None = None
    variants: tuple[str, ...] | None = None
    numbers: type[Clue] | None = None
    # None until a line gives rules: only then can a grid be something else than a Tapa.
    rules: list[Rule] | None = None
    underclued: bool = False
    geometry: dict[str, Any] = field(default_factory=dict)
    # The line, place and text of each clue that is not in the grid.
    clues: list[tuple[int, float, float, str]] = field(default_factory=list)
    # The line and text of each margin.
    margins: dict[str, Line] = field(default_factory=dict)
    size: tuple[int, int] | None = None
    notes: dict[str, Any] = field(default_factory=dict)
    # The first few lines of free words.
    remarks: list[Line] = field(default_factory=list)

    @property
    def fills_its_grid(self) -> bool:
        """Whether every cell of the genre has a number, so that its links have no gaps."""
        blocks = self.genre.link if self.genre and self.genre.clue else ()
        return len(blocks) == 1 and not any(code.gap for code in blocks[0].codes.values())

    @property
    def has_lists(self) -> bool:
        """Whether a cell may have several numbers."""
        return not self.genre or self.genre.clue is Tapa or bool(self.numbers)

    def remark(self, text: str, line: int) -> None:
        if len(self.remarks) < _MOST_REMARKS:
            self.remarks.append((line, text))

    def read(self, key: str, value: str, line: int) -> None:
        if key in NOTES:
            if key not in ("author", "id"):
                self.remark(f"{key}: {value}", line)
            if key not in REMARKS:
                self.notes[key] = _note(value, is_text=key != "id")
        elif key in MARGINS:
            first, before = self.margins.get(key, (line, ""))
            self.margins[key] = first, f"{before} {_uncommented(value)}".strip()
        elif key == "clue":
            self._clue(value, line)
        else:
            getattr(self, f"_{key}")(_uncommented(value).strip(' ,;\t"'))

    def read_bare(self, text: str) -> bool:
        """Take a line without a key, if it is a genre, Tapa variants, rules or a size."""
        text = _uncommented(text).strip()
        parts = list(_parts(text))
        if SIZE.fullmatch(text):
            self._size(text)
        elif genre_named(text) or _are_variants(text):
            self._genre(text)
        elif parts and all(part.lower() == "underclued" or read_rule(part) for part in parts):
            self._rules(text)
        else:
            return False
        return True

    def _fastsolve(self, value: str) -> None:
        if self.is_versioned:
            raise PuzzleError(SEVERAL)
        if not 1 <= whole(value or "1", "a version number") <= VERSION:
            raise PuzzleError(
                f"this is version {value} of fastsolve's text format, and this fastsolve reads "
                f"version {VERSION}: a later version needs a later fastsolve"
            )
        self.is_versioned = True

    def _genre(self, value: str) -> None:
        if (genre := genre_named(value)) is None:
            if not _are_variants(value):
                raise unknown_genre(value, "a genre", GENRES)
            self._variant(value)
        elif self.genre not in (None, genre):
            raise PuzzleError(f"the puzzle cannot be both {self.genre.name} and {genre.name}")
        else:
            self.genre = genre

    def _variant(self, value: str) -> None:
        self.variants = (*(self.variants or ()), *variant_names(value))

    def _numbers(self, value: str) -> None:
        kind = NUMBER_KINDS.get(value.lower())
        if kind is None or self.numbers not in (None, kind):
            raise PuzzleError(f"numbers are one of {', '.join(NUMBER_KINDS)}, not {value!r:.40}")
        self.numbers = kind

    def _rules(self, value: str) -> None:
        self.rules = self.rules or []
        for part in _parts(value):
            if part.lower() == "underclued":
                self.underclued = True
            elif rule := read_rule(part):
                self.rules.append(rule)
            else:
                raise unknown_rule(part)

    def _geometry(self, value: str) -> None:
        for part in _parts(value):
            axis, _, wrap = " ".join(part.lower().split()).partition(" ")
            if (axis, wrap) == ("hexagonal", ""):
                self.geometry[axis] = True
            elif axis not in ("horizontal", "vertical") or wrap not in WRAPS:
                raise PuzzleError(
                    f"the geometry {part!r:.40} is not supported: expected hexagonal, "
                    f"or horizontal or vertical and one of {', '.join(WRAPS)}"
                )
            elif self.geometry.setdefault(axis, wrap) != wrap:
                raise PuzzleError(f"the {axis} borders cannot be joined in two ways")

    def _tiles(self, value: str) -> None:
        self.geometry.setdefault("tiles", []).extend(_groups(value, "+", "a tile"))

    def _walls(self, value: str) -> None:
        self.geometry.setdefault("walls", []).extend(_groups(value, "/", "a wall"))

    def _size(self, value: str) -> None:
        if not (size := SIZE.fullmatch(value)):
            raise PuzzleError(f"expected a size such as 5x7 (rows first), not {value!r:.40}")
        self.size = int(size[1]), int(size[2])
        check_size(*self.size)

    def _clue(self, value: str, line: int) -> None:
        clue = r'((?:"(?:[^"\\]|\\.)*+"|[^\s"(]|\([^")]*+\)|\()++)'
        found = re.match(rf"{_PLACE}[\s,;]+{clue}", value, re.IGNORECASE)
        if not found or _uncommented(value[found.end() :]).strip():
            raise PuzzleError(f"expected a place and a clue, as in r1.5c2 3, not {value!r:.40}")
        self.clues.append((line, float(found[1]) - 1, float(found[2]) - 1, found[3]))


def _parts(text: str) -> Iterator[str]:
    if len(text) <= _LONGEST_PROSE:
        text = _CLAUSE_END.sub(";", text)
    return (part[0].strip() for part in re.finditer(r"[^\s,;][^,;\t]*", text))


def _are_variants(text: str) -> bool:
    try:
        return bool(variant_names(text)) or "tapa" in text.lower()
    except PuzzleError:
        return False


def _groups(text: str, joiner: str, what: str) -> Iterator[list[Cell]]:
    for group in re.finditer(r"[^\s,;]+", text):
        names = group[0].lower().split(joiner)
        places = [re.fullmatch("r([0-9]{1,3})c([0-9]{1,3})", name) for name in names]
        if len(places) < 2 or not all(places):
            raise PuzzleError(f"expected {what} such as r1c1{joiner}r1c2, not {group[0]!r:.40}")
        yield [(int(place[1]) - 1, int(place[2]) - 1) for place in places if place]


def _note(value: str, *, is_text: bool) -> Any:
    """A note is JSON where it is quoted, and an id also where it is a number or a list."""
    if value.startswith('"') or not is_text:
        try:
            note, end = DECODER.raw_decode(value)
        except (ValueError, RecursionError):
            pass
        else:
            if not _uncommented(value[end:]).strip():
                return note
    return re.sub(r"\s//.*", "", value).strip()
