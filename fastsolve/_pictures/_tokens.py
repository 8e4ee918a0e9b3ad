"""Each clue as a few ASCII characters, for the terminal."""

from .. import rules
from ..rules import Clue
from ._scene import Place
from ._text import printable, shortened


def tokens(puzzle, symbols: dict[Place, list[Clue]]) -> dict[Place, str]:
    return {place: "&".join(_token(c) for c in clues) for place, clues in symbols.items()}


def _token(clue):
    if isinstance(clue, rules.Tapa):
        return "".join("?" if n is None else str(n) for n in clue.numbers)
    return printable(shortened(str(getattr(clue, "number", getattr(clue, "letter", "*"))), 8))
