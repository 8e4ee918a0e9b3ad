"""Reading a text: its lines are sorted into settings and blocks of rows, then put together."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import cast

from fastsolve._core import BORDER_SLOTS, POINT_SLOTS
from fastsolve.formats import naming
from fastsolve.formats.building import Given
from fastsolve.formats.lines import Line, at_line, fault, numbered
from fastsolve.formats.typed.cells import BARE_WORDS, EMPTY_MARKS, Spelling, spelled_out
from fastsolve.formats.typed.doubts import refuse_unclear
from fastsolve.formats.typed.grid import Grid, find_grid, has_words, is_comment, without_gaps
from fastsolve.formats.typed.layers import BLOCKS, EMPTY, MARGINS, Layer, fill, put_clue, shape_of
from fastsolve.formats.typed.phrases import write_rule
from fastsolve.formats.typed.rows import choose_splitter, plain
from fastsolve.formats.typed.settings import NOTES, SIZE, Settings, split_key
from fastsolve.formats.typed.titles import require_title
from fastsolve.genres import GENRES
from fastsolve.genres.variants import own_clues
from fastsolve.model.board import as_board
from fastsolve.model.draft import Draft
from fastsolve.model.errors import MAX_SIDE, PuzzleError
from fastsolve.model.geometry import Geometry
from fastsolve.rules import Tapa

_LONGEST_ROW = 100 * MAX_SIDE
# Room for a ruled line between any two rows, and for a few titles.
_MOST_LINES = 2 * MAX_SIDE + 100
_MOST_BLANK_LINES = 2**16
_TOO_HIGH = f"the grid is higher than the limit of {MAX_SIDE} rows"
# A line with only these can be no setting and no comment.
_OF_ROWS = re.compile(r"[0-9?.,;_~#o\t \n-]*+")
# What shows that rows are cells, and no names of rooms.
_MARKS = re.compile(r"[._~#-]|marker|^[\Wo]*$")
_SKIPPED = re.compile(r'[\s"]*(?://|```|sep=.\W*$)')
_ONE_FIELD = re.compile(r'\s*"((?:[^"]|"")*+)"[\s,;]*')
_TRAILING_COMMENT = re.compile(
    rf"(?<=.)\s(?://|#\s*(?!(?i:{BARE_WORDS}|[obw]+)\b)[^\W\d_]{{2,}}+(?![(-])).*"
)


def is_remark(line: str) -> bool:
    """Whether a link in the line would be a note about the puzzle, not the puzzle itself."""
    keyed = split_key(line)
    return keyed[0] in (*NOTES, "clue") if keyed else bool(re.match(r'[\s"]*(?://|#|```)', line))


def has_rows(text: str) -> bool:
    """Whether any line is made of cells alone."""
    lines = (line for _, line in numbered(text, 1) if not is_remark(line))
    return any(re.search("[.,;_-]", line) and not has_words(line) for line in lines)


@dataclass
class _Sorter:
    """Takes in the settings, and gathers the other lines by their block."""

    settings: Settings
    lines: list[Line]
    blocks: dict[str, list[Line]]
    given: Given
    worded: set[int] = field(default_factory=set)

    def take(self, text: str, number: int) -> None:
        position = 0
        try:
            while position < len(text):
                other = cast("re.Match[str]", _OF_ROWS.match(text, position)).end()
                found = other < len(text)
                start = text.rfind("\n", 0, other) + 1 if found else other
                if start > position:
                    rows = text[position:start].split("\n", _MOST_BLANK_LINES)
                    self._add([row for row in enumerate(rows, number) if row[1].strip(" ")])
                    number += len(rows) - 1
                    if len(rows) > _MOST_BLANK_LINES:
                        raise PuzzleError(_TOO_HIGH)
                position = text.find("\n", start) + 1 or len(text)
                if found:
                    self._take_line(text[start:position].removesuffix("\n"), number)
                    number += 1
        except PuzzleError as error:
            raise fault(number, error) from None

    def _add(self, lines: list[Line]) -> None:
        self.lines += lines
        if len(self.lines) > _MOST_LINES:
            raise PuzzleError(_TOO_HIGH)
        for _, line in lines:
            if len(line) > MAX_SIDE and _is_too_wide(line):
                raise PuzzleError(f"a row is wider than the limit of {MAX_SIDE} cells")

    def _take_line(self, line: str, number: int) -> None:
        if keyed := split_key(_unpadded(line)):
            key, value = keyed
            self.lines = self.blocks.setdefault(key if key in BLOCKS else "grid", [])
            if key not in BLOCKS:
                self.settings.read(key, value, number)
            elif rows := value.strip('",; ').partition("//")[0].replace("/", " "):
                self._add([(number, row) for row in rows.split(maxsplit=_MOST_LINES)])
            return
        if _SKIPPED.match(line):
            self.settings.remark(line, number)
            return
        if len(line) > _LONGEST_ROW:
            raise PuzzleError(f"this row is wider than the limit of {MAX_SIDE} cells")
        line = plain(line)
        if (names := _variants(self.settings, self.given)) and self.lines is self.blocks["grid"]:
            kind = own_clues(names)[0]
            line = spelled_out(line, kind) if kind else line
        text, is_grid = _unpadded(line), self.lines is self.blocks["grid"]
        # Only the grid's width can tell a short comment from a row with a slip in it.
        if is_comment(text) and (not is_grid or re.search(r"\s[^\W\d_]{4}", text)):
            self.settings.remark(line, number)
        elif line.strip(" ") and not self._is_bare_setting(text):
            if comment := _TRAILING_COMMENT.search(line):
                self.settings.remark(comment[0], number)
                line = line[: comment.start()]
            self._add([(number, line)])
            if has_words(line):
                self.worded.add(number)

    def _is_bare_setting(self, text: str) -> bool:
        if self.lines is self.blocks.get("rooms"):
            return False
        may_be_variant = text.isalpha() and not (self.lines or self.settings.genre)
        may_be = may_be_variant or has_words(text) or SIZE.fullmatch(text)
        return bool(may_be) and self.settings.read_bare(text)


def _variants(settings: Settings, given: Given) -> tuple[str, ...]:
    return (settings.variants or ()) + (given.variants or ())


def _is_too_wide(line: str) -> bool:
    """Told before the whole grid is cut into cells, so that a huge one is refused at once."""
    if len(line) > _LONGEST_ROW:
        return True
    is_row = not has_words(line)
    return is_row and len(choose_splitter([line], is_versioned=True)(line)) > 2 * MAX_SIDE


def _unpadded(line: str) -> str:
    """The text of a line that a spreadsheet has quoted, or filled up with empty cells."""
    if '"' in line and (quoted := _ONE_FIELD.fullmatch(line)):
        return quoted[1].replace('""', '"').strip()
    return line.strip().rstrip(",;\t ")


def read(text: str, first_line: int, given: Given) -> Draft:
    if "\0" in text:
        raise PuzzleError("this is binary data, not text: save a spreadsheet as CSV")
    settings = Settings(genre=given.genre)
    lines: list[Line] = []
    sorter = _Sorter(settings, lines, {"grid": lines}, given)
    sorter.take(text, first_line)
    layers, grid = _layers(sorter)
    draft, spelling = _blank(layers, settings, given)
    if grid.rows:
        _read_habits(grid, spelling, settings)
        refuse_unclear(grid, spelling, settings, given)
    fill(draft, spelling, layers)
    for number, down, right, clue in settings.clues:
        with at_line(number):
            put_clue(draft, spelling, clue, down, right)
    if grid.titles or grid.comments or settings.remarks:
        _weigh_words(grid, layers, settings, given, draft)
    if settings.notes:
        draft.title, draft.author = (settings.notes.get(key, "") for key in ("title", "author"))
        draft.id = settings.notes.get("id")
    if solution := sorter.blocks.get("solution"):
        with at_line(solution[0][0]):
            rows = [re.sub(r'[\s,;"]', "", row) for _, row in solution]
            draft.solution = as_board([row for row in rows if row], "solution")
    return draft


def _layers(sorter: _Sorter) -> tuple[dict[str, Layer], Grid]:
    blocks, settings, genre = sorter.blocks, sorter.settings, sorter.settings.genre
    # Where a genre has nothing but rooms, or points, the rows that have no key are those.
    is_rooms = genre and not genre.colors and genre.has(BORDER_SLOTS) and "rooms" not in blocks
    if is_rooms and not _MARKS.search(" ".join(row for _, row in blocks["grid"])):
        blocks["rooms"], blocks["grid"] = blocks["grid"], []
    layers = {key: _layer(key, blocks[key]) for key in blocks if key in ("rooms", "points")}
    lines = blocks["grid"]
    if (layers or settings.margins) and all(number in sorter.worded for number, _ in lines):
        grid = Grid([], [], lines)
    else:
        grid = find_grid(lines, sorter.worded, settings)
        is_points = genre and genre.has(POINT_SLOTS) and not (layers or settings.is_versioned)
        is_points = is_points and any(cell.isdigit() for row in grid.rows for cell in row)
        layer = Layer(grid.rows, [number for number, _ in grid.lines])
        layers = {"points" if is_points else "grid": layer} | layers
    for side, (number, text) in settings.margins.items():
        with at_line(number):
            layers[side] = Layer([choose_splitter([text], is_versioned=True)(text)], [number])
    return layers, grid


def _layer(key: str, lines: list[Line]) -> Layer:
    """The rows under `rooms:` or `points:`."""
    lines = without_gaps(lines, set())
    if key == "rooms":
        lines = [line for line in lines if line[1].strip(' \t,;|"')]
    if not lines:
        raise PuzzleError(f"no rows follow `{key}:`")
    texts = [line for _, line in lines]
    if key == "points":
        with at_line(lines[0][0]):
            rows = list(map(choose_splitter(texts, is_versioned=False, has_lists=False), texts))
    else:
        rows = [re.findall(r'[^\s,;|"]+', line) for line in texts]
        if all(len(row) == 1 for row in rows):
            rows = [list(row[0]) for row in rows]
        for (number, _), row in zip(lines, rows, strict=True):
            if not EMPTY_MARKS.isdisjoint(row):
                raise fault(number, "this is no row of rooms: put the line `grid:` above the grid")
    return Layer(rows, [number for number, _ in lines])


def _size(layers: dict[str, Layer], settings: Settings) -> tuple[int, int]:
    """A grid that is left out has the size that the rest gives it."""
    key, layer = next(iter(layers.items()))
    if key not in MARGINS:
        return len(layer.rows) - (key == "points"), len(layer.rows[0]) - (key == "points")
    lengths = {side: len(layer.rows[0]) for side, layer in layers.items()}
    rows, cols = (lengths.get(a) or lengths.get(b) for a, b in (MARGINS[2:], MARGINS[:2]))
    if not (size := settings.size or (rows and cols and (rows, cols))):
        raise PuzzleError("the text has no grid: give one, or a `size:` line")
    return size


def _blank(layers: dict[str, Layer], settings: Settings, given: Given) -> tuple[Draft, Spelling]:
    """A draft with all that the settings say."""
    rows, cols = _size(layers, settings)
    genre = None
    is_bare = settings.rules is None and settings.numbers in (None, Tapa)
    if settings.genre or is_bare or settings.variants is not None:
        draft, genre = given.start(rows, cols, settings.genre)
        if settings.numbers or settings.variants is not None or settings.is_versioned:
            draft.warnings = ()
    else:
        draft = Draft(rows, cols)
    for side in settings.margins:  # Commas may separate the clues too, or one clue's numbers.
        if len(cells := layers[side].rows[0]) == 1 != shape_of(side, rows, cols)[1]:
            cells[:] = cells[0].split(",")
    if settings.rules:
        draft.rules += tuple(settings.rules)
    if settings.geometry:
        draft.geometry = Geometry(**settings.geometry)
    if genre and len(genre.link) > 1 and (missing := genre.rules_for(draft.rules) - {*draft.rules}):
        example = write_rule(*missing)
        raise PuzzleError(f"each {genre.name} puzzle needs one more rule, as in `rules: {example}`")
    draft.variants, draft.underclued = settings.variants or (), settings.underclued
    has_letters = draft.genre == "insight" or settings.rules is not None
    numbers = settings.numbers or (genre.clue if genre else None)
    spelling = Spelling(numbers, genre, has_letters, settings.is_versioned)
    names = _variants(settings, given)
    return draft, spelling.under(names) if names else spelling


def _read_habits(grid: Grid, spelling: Spelling, settings: Settings) -> None:
    """What a cell means only by the company that it keeps."""
    genre = spelling.genre
    if grid.sides_given == 2 and spelling.numbers is Tapa:
        grid.rows[:] = [[cell.replace("9", "?") for cell in row] for row in grid.rows]
    has_no_zero = genre and genre.has_no_zero and not (settings.rules or settings.numbers)
    if has_no_zero and all(map(EMPTY_MARKS.isdisjoint, grid.rows)):
        grid.rows[:] = [[re.sub(r"^0+(\.0+)?$", EMPTY, c) for c in row] for row in grid.rows]


def _weigh_words(
    grid: Grid, layers: dict[str, Layer], settings: Settings, given: Given, draft: Draft
) -> None:
    """Words that name another genre or a variant are never passed over."""
    variants = given.variants
    if settings.variants is not None:
        variants = (*settings.variants, *(variants or ()))
    for number, title in grid.titles:
        with at_line(number):
            require_title(_unpadded(title), draft.genre, variants)
            settings.notes.setdefault("title", _unpadded(title))
    if settings.rules is not None or settings.geometry or draft.genre in ("", "insight"):
        return
    for number, words in sorted(settings.remarks + grid.comments):
        is_title = bool((keyed := split_key(words)) and keyed[0] == "title")
        if draft.warnings and not (is_title and _cannot_be(words, layers, draft)):
            with at_line(number):
                naming.refuse_other_genre(words, draft.genre, "this line")
                if not is_title:
                    naming.refuse_other_variant(words, draft.genre, variants, "this line")
        if is_title and (name := naming.other_variant(words, draft.genre, variants)):
            draft.warnings += (f"the title suggests the variant {name}, which no line gives",)


def _cannot_be(title: str, layers: dict[str, Layer], draft: Draft) -> bool:
    """Whether the cells themselves rule out the genre that a title names."""
    for genre in map(GENRES.__getitem__, naming.genres_in(title)):
        with suppress(PuzzleError):
            fill(Draft(draft.rows, draft.cols), Spelling(genre.clue, genre), layers)
            return False
    return True
