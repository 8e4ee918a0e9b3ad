"""puzz.link and pzv.jp links."""

import re

from .._board import SHADED, UNDECIDED, UNSHADED
from .._errors import PuzzleError
from .._genres import GENRES
from ..rules import Area, Marker, Sight, Tapa
from ._draft import Draft


def read(link: str) -> Draft:
    name, cols, rows, body = link.partition("?")[2].split("/")[:4]
    draft = Draft.blank(int(rows), int(cols), GENRES[name].rules)
    width, cell = int(cols), 0
    if name == "yinyang":
        states = [
            (UNDECIDED, UNSHADED, SHADED)[int(d, 27) // w % 3] for d in body for w in (9, 3, 1)
        ]
        states = states[: draft.grid.size]
        draft.grid.flat[: len(states)] = states
        return draft
    for code in re.findall("[a-f].|." if name == "tapa" else r"-..|\+...|.", body):
        if cell >= draft.grid.size:
            break
        if "g" <= code <= "z":
            cell += int(code, 36) - 15
            continue
        row, col = divmod(cell, width)
        cell += 1
        if name != "tapa":
            kind = Sight if name == "kurodoko" else Area
            draft.clues.append(
                Marker(row, col) if code == "." else kind(row, col, abs(int(code, 16)))
            )
        elif len(code) == 1:
            draft.clues.append(Tapa(row, col, {"9": "1111", ".": "?"}.get(code, code)))
        else:
            n = int(code, 36)
            if n > 475:
                raise PuzzleError(f"{code!r} is no clue")
            start, base, size = (360, 6, 2) if n < 396 else (396, 4, 3) if n < 460 else (460, 2, 4)
            draft.clues.append(
                Tapa(row, col, [(n - start) // base**k % base or None for k in range(size)])
            )
    return draft
