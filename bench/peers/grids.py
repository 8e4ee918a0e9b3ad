"""The puzzles as the clingo and CP-SAT models see them.

Nothing here comes from fastsolve, so that these models are a check on it. A cell is a number,
`row * cols + col`.
"""

import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product

TAPA_VARIANTS = ("hexa", "toroidal", "cylindrical", "knapp-daneben")

AROUND_SQUARE = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
# In half cells across, which makes the even rows and the shifted odd rows alike.
_AROUND_HEXAGON = ((-1, 1), (0, 2), (1, 1), (1, -1), (0, -2), (-1, -1))


@dataclass(frozen=True)
class Grid:
    """`kind` is tapa, kurodoko, nurikabe, yinyang or one of TAPA_VARIANTS.

    A Tapa clue is a string such as "13?". A number is an int, or None where it is not known.
    A Yin-Yang circle is 1 for black and 0 for white.
    """

    kind: str
    rows: int
    cols: int
    clues: dict

    @property
    def cells(self):
        return range(self.rows * self.cols)

    @property
    def is_tapa(self):
        return self.kind == "tapa" or self.kind in TAPA_VARIANTS

    def at(self, row, col):
        """The cell under a position of the plane, or None."""
        if self.kind in ("toroidal", "cylindrical"):
            col %= self.cols
        if self.kind == "toroidal":
            row %= self.rows
        return row * self.cols + col if 0 <= row < self.rows and 0 <= col < self.cols else None

    def ring(self, cell):
        row, col = divmod(cell, self.cols)
        if self.kind == "hexa":
            across = 2 * col + row % 2
            return [self.at(row + dr, (across + dx) // 2) for dr, dx in _AROUND_HEXAGON]
        return [self.at(row + dr, col + dc) for dr, dc in AROUND_SQUARE]

    @cached_property
    def _sides(self):
        return {}

    def sides(self, cell):
        if cell not in self._sides:
            beside = dict.fromkeys(self.ring(cell)[:: 1 if self.kind == "hexa" else 2])
            self._sides[cell] = [other for other in beside if other not in (None, cell)]
        return self._sides[cell]

    def blocks(self):
        """The cells around each inner corner, in order round it."""
        for cell in self.cells:
            ring = self.ring(cell)
            for others in (ring[1:3], ring[2:4]) if self.kind == "hexa" else (ring[2:5],):
                if None not in others and len({cell, *others}) > len(others):
                    yield (cell, *others)

    def border(self):
        """The outer cells in a cycle; none where the grid is one cell wide."""
        if min(self.rows, self.cols) < 2:
            return []
        cols, last = self.cols, self.rows * self.cols - 1
        half = [*range(cols - 1), *range(cols - 1, last, cols)]
        return half + [last - cell for cell in half]

    def rays(self, cell):
        """The cells that a Kurodoko number could see, and one more, in each direction."""
        row, col = divmod(cell, self.cols)
        for dr, dc in AROUND_SQUARE[::2]:
            ray = (self.at(row + dr * n, col + dc * n) for n in range(1, self.clues[cell] + 1))
            yield [other for other in ray if other is not None]

    def ring_masks(self, cell):
        """The shadings that a Tapa clue allows. Bit i is position i of its ring."""
        ring = self.ring(cell)
        blocked = sum(
            1 << i for i, other in enumerate(ring) if other is None or other in self.clues
        )
        masks = _masks(self.clues[cell], len(ring), self.kind == "knapp-daneben")
        return [mask for mask in masks if not mask & blocked]

    def island_reach(self, cell):
        """The cells that could be in a Nurikabe number's island."""
        size = len(self.cells) if self.clues[cell] is None else self.clues[cell]
        steps = {cell: 1}
        queue = [cell]
        for here in queue:
            for there in self.sides(here) if steps[here] < size else ():
                near = (there, *self.sides(there))
                if there not in steps and all(c == cell or c not in self.clues for c in near):
                    steps[there] = steps[here] + 1
                    queue.append(there)
        return queue

    def root_candidates(self, shaded):
        """A short list of cells that has one of this colour, unless the whole grid has none."""
        options = [list(self.cells)]
        for cell, clue in self.clues.items():
            if self.kind == "yinyang":
                options += [[cell]] if clue == shaded else []
            elif not shaded:
                return [cell]
            elif self.is_tapa and 0 not in (masks := self.ring_masks(cell)):
                ring = self.ring(cell)
                for i, other in enumerate(ring):
                    if masks and all(mask >> i & 1 for mask in masks):
                        return [other]
                options.append([other for other in dict.fromkeys(ring) if other is not None])
            elif self.kind == "nurikabe":
                options += [self.sides(cell)] if clue == 1 and self.sides(cell) else []
        if self.kind == "nurikabe":
            reached = {cell for clue in self.clues for cell in self.island_reach(clue)}
            options += [[cell] for cell in self.cells if cell not in reached]
        return min(options, key=len)

    def board(self, shaded):
        text = "".join("#" if cell in shaded else "." for cell in self.cells)
        return [text[start : start + self.cols] for start in range(0, len(text), self.cols)]


@cache
def _masks(clue, length, off_by_one):
    choices = [
        [n for n in (int(mark) - 1, int(mark) + 1) if n >= 0] if off_by_one else [int(mark)]
        for mark in clue.replace("?", "")
    ]
    readings = [Counter(filter(None, numbers)) for numbers in product(*choices)]
    return [
        mask
        for runs, masks in _masks_by_runs(length).items()
        if any(
            len(runs) == known.total() + clue.count("?") and known <= Counter(runs)
            for known in readings
        )
        for mask in masks
    ]


@cache
def _masks_by_runs(length):
    masks = defaultdict(list)
    for mask in range(1 << length):
        masks[run_lengths(f"{mask:0{length}b}")].append(mask)
    return masks


def run_lengths(ring):
    """The sorted lengths of the runs of "1" in a cyclic string."""
    cut = ring.find("0") + 1
    return tuple(sorted(map(len, re.findall("1+", ring[cut:] + ring[:cut]))))


def read(text):
    """A plain puzz.link link, or JSON with `variant` and `grid`. None for any other puzzle."""
    if text.startswith("{"):
        record = json.loads(text)
        if record.get("variant") not in TAPA_VARIANTS:
            return None
        rows = record["grid"]
        marks = [mark.replace(",", "") for row in rows for mark in row]
        clues = {cell: mark for cell, mark in enumerate(marks) if mark}
        return Grid(record["variant"], len(rows), len(rows[0]), clues)
    link = re.search(r"\?(tapa|kurodoko|nurikabe|yinyang)/(\d+)/(\d+)/([^/]*)", text)
    if not link:
        return None
    kind, cols, rows, body = link[1], int(link[2]), int(link[3]), link[4]
    clues = _circles(body) if kind == "yinyang" else _spaced_clues(kind, body)
    return Grid(kind, rows, cols, {cell: clue for cell, clue in clues if cell < rows * cols})


def _circles(body):
    digits = [int(mark, 27) // weight % 3 for mark in body for weight in (9, 3, 1)]
    return [(cell, digit - 1) for cell, digit in enumerate(digits) if digit]


def _spaced_clues(kind, body):
    pattern, decode = ("[a-f].|.", _tapa_clue) if kind == "tapa" else (r"-..|\+...|.", _number)
    cell = 0
    for token in re.findall(pattern, body):
        if token >= "g":
            cell += int(token, 36) - 15
        else:
            yield cell, decode(token)
            cell += 1


def _number(token):
    return None if token == "." else int(token.lstrip("+-"), 16)


def _tapa_clue(token):
    if len(token) == 1:
        return {".": "?", "9": "1111"}.get(token, token)
    code = int(token, 36)
    first, base, count = (360, 6, 2) if code < 396 else (396, 4, 3) if code < 460 else (460, 2, 4)
    return "".join(str((code - first) // base**place % base or "?") for place in range(count))
