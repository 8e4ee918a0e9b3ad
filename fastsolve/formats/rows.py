"""A puzzle from rows of cells in Python or JSON."""

import numbers
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any

from fastsolve._core import (
    BORDER_SLOTS,
    MARGIN_SLOTS,
    POINT_SLOTS,
    RULE_SLOT,
    RUN_SLOTS,
    Marks,
    is_spelled,
)
from fastsolve.formats.building import Given, build, given_as
from fastsolve.formats.typed.cells import Spelling
from fastsolve.model.draft import Draft
from fastsolve.model.errors import MAX_SIDE, PuzzleError
from fastsolve.model.genre import Genre
from fastsolve.model.puzzle import Puzzle
from fastsolve.model.words import cell_name


def tapa(grid: Iterable[Iterable[Any]], variant: str | None = None) -> Puzzle:
    """A Tapa from rows of cells: `""` (or None) is empty, `"~"` a hole, `3` or `"1,?"` a clue.

    `variant` names one variant, or several joined by `+`, as in `"toroidal+knapp-daneben"`.
    """
    given = given_as("tapa", variant)
    return build(read_rows(grid, given), given)


@lru_cache(maxsize=256)
def _marks(genre: Genre, variants: tuple[str, ...] | None) -> Marks:
    if genre.has(BORDER_SLOTS, MARGIN_SLOTS, RUN_SLOTS, POINT_SLOTS, RULE_SLOT):
        raise PuzzleError(f"rows of cells cannot hold a whole {genre.name}: give it as text")
    spelling = Spelling(genre.clue, genre).under(variants or ())
    return Marks(lambda text, row, col: spelling.read(_meant(text.strip(), genre), row, col))


def _meant(text: str, genre: Genre) -> str:
    return "" if genre.has_no_zero and text == "0" else text


def read_rows(grid: object, given: Given) -> Draft:
    rows = grid if is_spelled(grid) else _spelled_rows(grid)
    draft, genre = given.start(len(rows), len(rows[0]) if rows else 0)
    draft.put_rows(_marks(genre, given.variants), rows)
    return draft


def _spelled_rows(grid: object) -> list[list[str]]:
    rows = [_items(row, n) for n, row in enumerate(_items(grid, 0), 1)]
    for row, cells in enumerate(rows):
        if len(cells) != len(rows[0]):
            raise PuzzleError(f"row {row + 1} has {len(cells)} cells, but row 1 has {len(rows[0])}")
        rows[row] = [c if isinstance(c, str) else _spelled(c, row, n) for n, c in enumerate(cells)]
    return rows


def _items(sequence: Any, row: int) -> list[Any]:
    """The cells of a row that is counted from 1 or, for 0, the grid's rows."""
    if type(sequence) is list and len(sequence) <= MAX_SIDE:
        return sequence
    what = f"row {row}" if row else "the grid"
    try:
        if isinstance(sequence, str | bytes | Mapping):
            raise TypeError
        items = list(islice(sequence, MAX_SIDE + 1))
    except TypeError:
        hint = ": `parse` reads a grid that is text" if isinstance(sequence, str) else ""
        raise PuzzleError(f"{what} must be a list, not {sequence!r:.30}{hint}") from None
    if len(items) > MAX_SIDE:
        raise PuzzleError(f"{what} is longer than the limit of {MAX_SIDE}")
    return items


def _spelled(cell: object, row: int, col: int) -> str:
    """Arrays mark an empty cell with -1, and data frames with NaN."""
    if cell is None or (isinstance(cell, numbers.Real) and (cell == -1 or cell != cell)):
        return ""
    if isinstance(cell, numbers.Real) and not isinstance(cell, bool):
        return str(cell)
    if isinstance(cell, list | tuple):
        marks = ["?" if number is None else str(number) for number in cell[:20]]
        if all(len(mark) == 1 and mark in "0123456789?" for mark in marks):
            return ",".join(marks)
    raise PuzzleError(f"{cell!r:.30} at {cell_name(row, col)} is no Tapa clue")
