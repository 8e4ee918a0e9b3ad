"""A Tapa from rows of cells in Python or JSON."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

import numpy as np

from .._board import HOLE, SHADED, UNSHADED, cell_name
from .._errors import MAX_SIDE, PuzzleError
from .._genres import GENRES
from .._puzzle import Puzzle
from ..rules import Clue, MathTapa, Tapa
from ._draft import Draft

_STATES = {"#": SHADED, "o": UNSHADED, "~": HOLE}


def tapa(grid: Iterable[Iterable[Any]], variant: str | None = None) -> Puzzle:
    return read_rows(grid).build(variant)


def read_rows(grid: object) -> Draft:
    rows = [_items(row, f"row {n} of the grid") for n, row in enumerate(_items(grid, "grid"), 1)]
    draft = Draft.blank(len(rows), len(rows[0]) if rows else 0, GENRES["tapa"].rules)
    for row, cells in enumerate(rows):
        if len(cells) != len(rows[0]):
            raise PuzzleError(f"row {row + 1} has {len(cells)} cells, but row 1 has {len(rows[0])}")
        for col, cell in enumerate(cells):
            if cell in ("", None):
                continue
            if cell in _STATES:
                draft.grid[row, col] = _STATES[cell]
            elif re.fullmatch(r"[+*]\d{1,3}", cell):
                draft.clues.append(MathTapa(row, col, cell[0], int(cell[1:])))
            else:
                draft.clues.append(Tapa(row, col, cell))
    return draft


def _items(sequence: object, what: str) -> list[Any]:
    if isinstance(sequence, str | Mapping) or not isinstance(sequence, Iterable):
        raise PuzzleError(f"{what} must be a list")
    return list(islice(sequence, MAX_SIDE + 1))
