"""Finding the grid among the lines of a text that are not settings.

Every character is either understood or reported. So a line is passed over as a title, a comment or
a ruled line only if it is no row, and no row with one slip in it.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from operator import itemgetter

from fastsolve.formats.lines import Line, fault
from fastsolve.formats.typed.cells import BARE_WORDS, DATE, EMPTY_MARKS, KINDS, STATES, is_cell
from fastsolve.formats.typed.rows import Splitter, at_characters, choose_splitter, without_padding
from fastsolve.formats.typed.settings import Settings
from fastsolve.model.errors import MAX_SIDE, PuzzleError

_NO_WORD = re.compile(
    rf"(?<![\w-])(?:(?:{'|'.join(KINDS)})\([^()]*\)o?|{BARE_WORDS})(?![^\W\d_])"
    r"|(?<![^\W\d_])[obw]++(?![^\W\d_])",
    re.IGNORECASE,
)
_EMPTY_CELL = re.compile(r"(?<![^\s,;])[._](?![^\s,;])|^- | -$|[,;\t]{2}\S")
_WORD = re.compile(r"[^\W\d_]{2}")
_RULER = re.compile(r"\s*(?:#|(?:\+--?)++\+|#?(?:[\s|+:]*+[-=_#*]{3,}+)++[\s|+:]*+)\s*")
_SIZE = re.compile(r"\s*([0-9]{1,3})(?:[ ,;\t]+([0-9]{1,3}))?([,;]?)[\s,;]*")
_IN_ROWS = frozenset("0123456789? ,;\t").union(*STATES)


@dataclass
class Grid:
    rows: list[list[str]]
    # The lines that the rows are on.
    lines: list[Line]
    titles: list[Line] = field(default_factory=list)
    comments: list[Line] = field(default_factory=list)
    # How many numbers the size line above the rows has.
    sides_given: int = 0


def has_words(line: str) -> bool:
    return bool(_WORD.search(line) and _WORD.search(_NO_WORD.sub("", line)))


def is_comment(line: str) -> bool:
    """After `#`, mostly words and no empty cell."""
    text = line.strip(' "').rstrip(",;\t ")
    if not text.startswith("#") or re.search(r"(?<!\w)[._-]|,,|\t", text):
        return False
    pieces = re.findall(r"[^\s,;]+", _NO_WORD.sub("0", text[1:]))
    return 2 * sum(map(has_words, pieces)) >= len(pieces) > 0


def without_gaps(lines: list[Line], worded: set[int]) -> list[Line]:
    """A line of tabs is a row of blank cells only where tabs separate the cells."""
    if not any(map(str.isspace, map(itemgetter(1), lines))):
        return lines
    filled = [line for line in lines if not line[1].isspace()]
    rows = [text for number, text in filled if number not in worded]
    is_tabbed = not rows or choose_splitter(rows, is_versioned=True)(".\t") == [".", ""]
    return lines if is_tabbed else filled


def find_grid(lines: list[Line], worded: set[int], settings: Settings) -> Grid:
    """`worded` numbers the lines that have words."""
    lines = without_gaps(lines, worded)
    sure = [line for line in lines if line[0] not in worded] if worded else lines
    if sure and len(lines) > 1 and (size := _SIZE.fullmatch(sure[0][1])):
        with suppress(PuzzleError):
            others = [line for line in lines if line is not sure[0]]
            grid = _sorted(others, sure[1:], worded, settings)
            sides, width = sorted([int(size[1]), int(size[2] or size[1])]), len(grid.rows[0])
            grid.sides_given = 2 if size[2] else 1
            may_be_row = width == grid.sides_given or (size[3] and not all(map(all, grid.rows)))
            if sides == sorted([len(grid.rows), width]) and not may_be_row:
                return _checked(grid, settings)
    return _checked(_sorted(lines, sure, worded, settings), settings)


def _sorted(lines: list[Line], sure: list[Line], worded: set[int], settings: Settings) -> Grid:
    texts = [text for _, text in sure]
    rulers = set()
    text = "\n".join(texts)
    if "--" in text or "__" in text or "=" in text or "#" in text or "*" in text or "+" in text:
        rulers = {number for number, line in sure if _RULER.fullmatch(line)}
        sure = [line for line in sure if line[0] not in rulers] or sure
    # With no row to go by, a line that has an empty cell is a row with a slip in it.
    sure = sure or [line for line in lines if _EMPTY_CELL.search(line[1]) or "." in line[1][:1]][:1]
    if not sure:
        found = f": {lines[0][1].strip()!r:.50} is not a row of cells or a link" if lines else ""
        raise PuzzleError(f"there is no puzzle here{found}")
    texts = [text for _, text in sure] if len(sure) != len(texts) else texts
    grid, number = Grid([], []), sure[0][0]
    try:
        split = choose_splitter(
            texts, is_versioned=settings.is_versioned, has_lists=settings.has_lists
        )
        doubtful = (worded | rulers) - {sure[0][0]}
        for line in lines:
            number, text = line
            if number not in doubtful or _is_row(line, number in rulers, grid, split, texts):
                grid.rows.append(split(text))
                grid.lines.append(line)
    except PuzzleError as error:
        raise fault(number, error) from None
    if split is not str.split and not all(map(all, grid.rows)):
        _drop_padding(grid, settings, is_tabbed="\t" in "".join(texts))
    if not grid.rows:
        raise PuzzleError("there is no puzzle here: the text has no row of cells")
    return grid


def _is_row(line: Line, is_ruler: bool, grid: Grid, split: Splitter, sure: list[str]) -> bool:
    """If it is none, it joins the grid's titles or comments."""
    number, text = line
    cells, width = split(text), len(split(sure[-1]))
    strange = [mark for mark in text if mark not in _IN_ROWS]
    used, mended = set("".join(sure)), []
    if len(strange) > 1 and not is_ruler:
        strange = [mark for mark in strange if mark not in used]
    if len(strange) == 1:
        mended = [text.replace(strange[0], other) for other in ("", " ", ".")]
    elif is_ruler and len(cells) == width - 1 and text.strip()[0] in used:
        mended = [f"{text[:index]} {text[index + 1 :]}" for index in range(min(len(text), 99))]
    if any(len(row) == width and all(map(is_cell, row)) for row in map(split, mended)):
        return True
    if is_ruler:
        underlines = bool(grid.titles) and grid.titles[-1][0] == number - 1
        if split is at_characters and not (strange or underlines) and len(cells) > 1:
            return True
        return len(cells) == width and all(map(is_cell, cells))
    is_surely_comment = is_comment(text) and (split is not at_characters or " " in text.strip())
    if not is_surely_comment and _is_mistyped_row(cells, width):
        return True
    if text.lstrip(' \t"').startswith("#"):
        grid.comments.append(line)
    elif any(map(any, grid.rows)):
        raise PuzzleError(
            f"{text.strip()!r:.50} is not a row of cells or a setting (a comment starts with //)"
        )
    else:
        grid.titles.append(line)
    return False


def _is_mistyped_row(cells: list[str], width: int) -> bool:
    filled = [cell for cell in cells[cells[:1] == ["#"] :] if cell]
    wrong = sum(not is_cell(cell) for cell in filled)
    marks = sum(cell in EMPTY_MARKS for cell in filled)
    if len(cells) != width:
        return marks >= 2 and wrong <= 1
    if any(map(DATE.fullmatch, filled)):
        return True
    if "" in cells:
        return not cells[0] or wrong < len(filled)
    return 2 * wrong < len(filled) or (marks > 0 and wrong <= marks)


def _drop_padding(grid: Grid, settings: Settings, *, is_tabbed: bool) -> None:
    marks = EMPTY_MARKS | {"0"} if settings.genre and settings.genre.has_no_zero else EMPTY_MARKS
    rows = without_padding(
        grid.rows, None if settings.fills_its_grid else marks, is_tabbed=is_tabbed
    )
    has_blank_cells = any("" in row for row in rows if any(row))
    # A short line of bare separators is a gap, unless it may be a row that lost a cell.
    shortest = 2 if has_blank_cells else max(*map(len, rows), 1)
    kept = [index for index, row in enumerate(rows) if any(row) or len(row) >= shortest]
    grid.rows, grid.lines = [rows[i] for i in kept], [grid.lines[i] for i in kept]


def _checked(grid: Grid, settings: Settings) -> Grid:
    height, widths = len(grid.rows), list(map(len, grid.rows))
    width = widths[0]
    if width > MAX_SIDE or widths.count(width) < height:
        raise _ragged(grid, widths)
    if settings.size not in (None, (height, width)):
        raise PuzzleError(f"the grid has {height} rows and {width} columns, against its size line")
    if settings.size or settings.is_versioned or grid.sides_given:
        return grid
    first, text = grid.lines[0]
    if grid.titles and not any(grid.rows[0]):
        raise fault(
            first,
            "this empty line may be the grid's first row or only a gap under the title: "
            "delete it, or put a . in one of its cells",
        )
    if _is_numbering(grid.rows[0]) and '"' not in text and not settings.fills_its_grid:
        raise fault(
            first,
            "this row seems to number the columns: delete it, or give the grid a `size:` line",
        )
    if height > width and grid.lines[-1][0] - first >= height:
        starts = [i for i in range(1, height) if grid.lines[i][0] > grid.lines[i - 1][0] + 1]
        if min(end - start for start, end in pairwise([0, *starts, height])) >= min(width, 4) > 1:
            raise fault(
                grid.lines[starts[0]][0],
                "after the gap this may be a second grid: take the gap out, "
                "or start each puzzle with the line `fastsolve 1`",
            )
    return grid


def _ragged(grid: Grid, widths: list[int]) -> PuzzleError:
    width = max(widths, key=widths.count)
    index = next(index for index, each in enumerate(widths) if each > MAX_SIDE or each != width)
    (number, line), row = grid.lines[index], grid.rows[index]
    if len(row) > MAX_SIDE:
        return fault(number, f"this row is wider than the limit of {MAX_SIDE} cells")
    hint = " (if it is a title, put `title:` before it)" * (index == 0)
    if row and row[0].startswith("#"):
        hint = " (# is a shaded cell; a comment starts with //)"
    elif re.search("[0-9?] [0-9?]", line) and not any(" " in cell for cell in row):
        hint = " (write the numbers of one clue as 13 or 1,3)"
    elif re.search("[0-9?],[0-9?]", line) and not any("," in cell for cell in row):
        hint = ' (between commas, write the numbers of one clue as 13 or "1,3")'
    other = grid.lines[widths.index(width)][0]
    return fault(
        number, f"this row has {len(row)} cells, but the row on line {other} has {width}{hint}"
    )


def _is_numbering(row: list[str]) -> bool:
    labels = row[not row[0] :]
    counts = ([str(start + step) for step in range(len(labels))] for start in (0, 1))
    return len(row) >= 4 and row[2] in ("1", "2", "3") and labels in counts
