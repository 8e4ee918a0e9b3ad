"""Pictures of puzzles and boards: SVG, PNG, a terminal grid, and a page of hints."""

from ._draw import draw
from ._page import walkthrough
from ._terminal import terminal

__all__ = ["draw", "terminal", "walkthrough"]
