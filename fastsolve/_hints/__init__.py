"""Hints and grades, from one ladder of deductions."""

from ._difficulty import Difficulty
from ._walk import Hint, grade, hint, hints

__all__ = ["Difficulty", "Hint", "grade", "hint", "hints"]
