"""A puzzle as a reader or the constructor gathers it, before the whole is checked."""

from fastsolve import _core
from fastsolve.model.board import Board
from fastsolve.model.errors import PuzzleError
from fastsolve.model.geometry import Geometry
from fastsolve.model.lazy import np
from fastsolve.model.rulebook import rulebook

_BESIDE_THE_GRID = (
    *("clues", "frame", "underclued", "needs_variant", "variants", "warnings"),
    *("title", "author", "id", "solution"),
)


class Draft(_core.Draft):
    """`Draft(rows, cols, rules)` is blank. csrc/bindings/drafts.pxi has the rest of its members."""

    __slots__ = ()

    @property
    def grid(self) -> Board:
        """The given cells and holes, to be written to."""
        return np.frombuffer(self.cells, np.int8).reshape(self.rows, self.cols)

    @property
    def geometry(self) -> Geometry:
        return Geometry._from_frame(self.frame)

    @geometry.setter
    def geometry(self, geometry: Geometry) -> None:
        if not isinstance(geometry, Geometry):
            raise PuzzleError(f"geometry must be a Geometry, not {geometry!r:.40}")
        geometry._check_fits(self.rows, self.cols)
        self.frame = geometry._frame

    def widen(self, cells: bytes) -> None:
        """Make these the cells, in longer rows. All else stays."""
        kept = {name: getattr(self, name) for name in _BESIDE_THE_GRID}
        super().__init__(self.rows, len(cells) // self.rows, self.rules)
        self.cells[:] = cells
        for name, value in kept.items():
            setattr(self, name, value)

    def _prepare(self) -> None:
        """Give it what `seal` needs."""
        if self.book is None:
            self.book = rulebook(self.rules, Geometry._is_hexagonal(self.frame))
        for rule in self.book.sized:
            rule._check_size(self.rows, self.cols)
        if not (self.solution is None or self.has_fitted_solution):
            self.solution = _core.fit_cells(self.solution, bytes(self.cells), self.cols, "solution")
