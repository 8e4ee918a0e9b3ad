"""Cutting the lines of a grid into cells, whatever separates them.

The csv module cuts a row at a separator. Which one it is follows from what a clue looks like,
since a general sniffer takes the comma in `1,3` for one, and fails on a row that lacks a cell.
"""

import csv
import re
import unicodedata
from collections.abc import Callable, Set
from functools import partial

from fastsolve.formats.typed.cells import EMPTY_MARKS, is_cell
from fastsolve.model.errors import PuzzleError

Splitter = Callable[[str], list[str]]

_TYPOGRAPHY = str.maketrans("\u201c\u201d\u201e", '"""', "\u200b\ufeff\u200e\u200f")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_ENCLOSED = re.compile(rf'"[^"]*"|{_BRACKETS.pattern}')
_COMMA_IN_CLUE = re.compile(r"(?<=[0-9?]), *(?=[0-9?])")
_SEPARATING_COMMA = re.compile(r",(?:(?<![0-9?],)|(?! *[0-9?]))")
_SPACED_CLUE = re.compile("[0-9?]( [0-9?])+")


def plain(line: str) -> str:
    """Undo what word processors and input methods do to typed characters."""
    return line if line.isascii() else unicodedata.normalize("NFKC", line).translate(_TYPOGRAPHY)


def choose_splitter(lines: list[str], *, is_versioned: bool, has_lists: bool = True) -> Splitter:
    """A text with a version line is known to be separated by blanks, unless it shows otherwise."""
    whole = "\n".join(lines)
    is_simple = not ('"' in whole or "'" in whole or "(" in whole or "[" in whole)
    bare = lines if is_simple else [_ENCLOSED.sub("x", line) for line in lines]
    text = whole if is_simple else "\n".join(bare)
    if "|" in text and all("|" in line for line in bare):
        return _at_bars
    if ";" in text:
        return partial(_delimited, ";")
    if "\t" in text and not any(map(_has_spaced_marks, bare)):
        return partial(_delimited, "\t")
    if "," in text and _SEPARATING_COMMA.search(text):
        return partial(_delimited, ",")
    at_blanks: Splitter = str.split if is_simple and ", " not in text else _at_blanks
    is_column = all(len(at_blanks(line)) == 1 for line in lines)
    if is_column and "," in text and not has_lists:
        return partial(_delimited, ",")
    if is_versioned:
        return at_blanks
    if is_column:
        if all("," in line for line in bare):
            raise PuzzleError(
                "commas may separate the cells here, or the numbers of a clue: "
                "put blanks between the cells, or quotes around each clue"
            )
        if is_simple and "," not in text and _is_compact([line.strip() for line in lines]):
            return at_characters
    if "  " in text and _SPACED_CLUE.search(text) and _has_spaced_clues(lines):
        return _at_wide_gaps
    return at_blanks


def _has_spaced_marks(line: str) -> bool:
    fields = (field.split() for field in line.split("\t"))
    return any(len(field) > 1 and not EMPTY_MARKS.isdisjoint(field) for field in fields)


def _is_compact(rows: list[str]) -> bool:
    """Whether each character is a cell, where the other reading is a grid of one column."""
    is_block = len(rows) > 1 and len(rows[0]) > 1 and len(set(map(len, rows))) == 1
    if is_block and all(map(str.isdigit, rows)):
        return True
    strange = [row for row in rows if len(row) > 1 and not is_cell(row)]
    return any(is_block or not EMPTY_MARKS.isdisjoint(row) for row in strange)


def _has_spaced_clues(lines: list[str]) -> bool:
    """Whether `1 3` is one clue here, with wider gaps between the cells."""
    rows, wide = list(map(_at_blanks, lines)), list(map(_at_wide_gaps, lines))
    spaced = [cell for row in wide for cell in row if " " in cell]
    if not spaced or not all(map(_SPACED_CLUE.fullmatch, spaced)):
        return False
    if len(set(map(len, wide))) > 1 or len(wide[0]) == 1:
        return False
    if len(set(map(len, rows))) > 1:
        return True
    if len({tuple(cell.start() for cell in re.finditer(r"\S+", line)) for line in lines}) == 1:
        return False
    raise PuzzleError(
        f"{spaced[0]!r} may be one clue or several: put commas between the numbers of a clue, "
        "or equal gaps between the cells"
    )


def _at_blanks(line: str) -> list[str]:
    line = _ENCLOSED.sub(lambda group: ",".join(group[0].replace(",", " ").split()), line)
    return [_unquoted(cell) for cell in _COMMA_IN_CLUE.sub(",", line).split()]


def _at_wide_gaps(line: str) -> list[str]:
    return re.split(r"\s{2,}", line.strip())


def at_characters(line: str) -> list[str]:
    return list(line.strip())


def _at_bars(line: str) -> list[str]:
    line = line.strip()
    cells = _delimited("|", line)
    return cells[1:-1] if line.startswith("|") and line.endswith("|") else cells


def _delimited(separator: str, line: str) -> list[str]:
    line = _BRACKETS.sub(lambda group: group[0].replace(",", " "), line)
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise PuzzleError(f"the row cannot be cut into cells: {error}") from None
    return [_unquoted(cell.strip()) for cell in cells]


def _unquoted(cell: str) -> str:
    """Spreadsheets keep a number as text by writing `'13` or `="13"`."""
    if len(cell) < 2:
        return cell
    return cell.removeprefix("=" if cell.startswith('="') else "").strip("\"' ")


def without_padding(
    rows: list[list[str]], marks: Set[str] | None, *, is_tabbed: bool
) -> list[list[str]]:
    """Where every empty cell has a mark, blank fields only pad or align the grid.

    `marks` are those for an empty cell; None if no cell can be empty.
    """
    filled = [[cell for cell in row if cell] for row in rows]
    used = [row for row in filled if row]
    if len(used) < 2 or len(used[0]) < 2 or len(set(map(len, used))) > 1:
        return rows
    marked = [marks is None or not marks.isdisjoint(row) for row in used]
    shapes = {"".join("x" if cell else " " for cell in row).rstrip() for row in rows} - {""}
    is_block = len(shapes) == 1 and " " not in shapes.pop().strip()
    return filled if (is_block and any(marked)) or (is_tabbed and all(marked)) else rows
