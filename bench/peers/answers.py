"""What any solver says about one puzzle."""

from dataclasses import dataclass

SETTLED = ("unsolvable", "unique", "multiple")
STATUSES = (*SETTLED, "unknown", "unsupported")


@dataclass(frozen=True)
class Answer:
    """A board is a list of rows. `solution` may have `?` where solutions differ."""

    status: str
    solution: list[str] | None = None
    other: list[str] | None = None
    conflicts: int | None = None
    seconds: float | None = None

    @classmethod
    def of(cls, boards, conflicts):
        """The answer of a search that was stopped by nothing but a second solution."""
        return cls(SETTLED[len(boards)], *boards, conflicts=conflicts)
