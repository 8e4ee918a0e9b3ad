"""Many puzzles at once: streamed in chunks, on all cores or on an executor, in input order."""

from ._arrays import solve_arrays
from ._many import solve_many

__all__ = ["solve_arrays", "solve_many"]
