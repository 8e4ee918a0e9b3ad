"""Making puzzles: paint a board, read clues off it, mend it until it is unique, and thin it."""

from ._make import generate
from ._plan import SYMMETRIES
from ._request import CLUE_KINDS, KINDS

__all__ = ["CLUE_KINDS", "KINDS", "SYMMETRIES", "generate"]
