"""A fast, exact solver for shading puzzles: Tapa, its variants, and Islands of Insight."""

import importlib
from typing import TYPE_CHECKING

from ._errors import PuzzleError, SearchStopped

__version__ = "0.1.0"

if TYPE_CHECKING:
    from . import rules
    from ._api import count, deduce, solutions, solve
    from ._batch._arrays import solve_arrays
    from ._batch._many import solve_many
    from ._check import Violation, check
    from ._core import Cancel
    from ._formats import convert, parse, read, tapa
    from ._generate import generate
    from ._geometry import Geometry
    from ._hints import Difficulty, Hint, grade, hint, hints
    from ._pictures import draw
    from ._puzzle import Puzzle
    from ._result import Result, Stats
    from ._solver import Solver
    from ._status import Status
    from ._why import Why, why
else:
    # Loaded on first use, so that a worker or a short command starts quickly.
    _HOMES = {
        "_api": ("count", "deduce", "solutions", "solve"),
        "_batch._arrays": ("solve_arrays",),
        "_batch._many": ("solve_many",),
        "_check": ("Violation", "check"),
        "_core": ("Cancel",),
        "_formats": ("convert", "parse", "read", "tapa"),
        "_generate": ("generate",),
        "_geometry": ("Geometry",),
        "_hints": ("Difficulty", "Hint", "grade", "hint", "hints"),
        "_pictures": ("draw",),
        "_puzzle": ("Puzzle",),
        "_result": ("Result", "Stats"),
        "_solver": ("Solver",),
        "_status": ("Status",),
        "_why": ("Why", "why"),
    }

    def __getattr__(name):
        if name == "rules":
            return importlib.import_module(".rules", __name__)
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(importlib.import_module(f".{module}", __name__), name)
                return globals()[name]
        raise AttributeError(f"module 'fastsolve' has no attribute {name!r}")

    def __dir__():
        return sorted(__all__)


__all__ = [
    "Cancel",
    "Difficulty",
    "Geometry",
    "Hint",
    "Puzzle",
    "PuzzleError",
    "Result",
    "SearchStopped",
    "Solver",
    "Stats",
    "Status",
    "Violation",
    "Why",
    "check",
    "convert",
    "count",
    "deduce",
    "draw",
    "generate",
    "grade",
    "hint",
    "hints",
    "parse",
    "read",
    "rules",
    "solutions",
    "solve",
    "solve_arrays",
    "solve_many",
    "tapa",
    "why",
]
