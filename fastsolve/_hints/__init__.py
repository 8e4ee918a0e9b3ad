"""Hints and grades, from one ladder of deductions."""

from ._ladder import Difficulty
from ._walk import Hint, NoAnswer, grade, hint, hints

__all__ = ["Difficulty", "Hint", "NoAnswer", "grade", "hint", "hints"]
