"""From what a reader has gathered, and what the caller has said, to a puzzle."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from fastsolve.genres import GENRES
from fastsolve.model.draft import Draft
from fastsolve.model.errors import PuzzleError, unknown_genre
from fastsolve.model.genre import Genre
from fastsolve.model.lazy import LazyModule
from fastsolve.model.puzzle import Puzzle

if TYPE_CHECKING:
    from fastsolve.genres import variants
else:
    variants = LazyModule("fastsolve.genres.variants")

ASSUMED_TAPA = "a grid that names no genre is read as a Tapa: --genre names another"


@lru_cache(maxsize=256)
def _genre_named(name: str) -> Genre | None:
    return GENRES.get(name)


def genre_named(name: object) -> Genre | None:
    return _genre_named(name) if isinstance(name, str) and len(name) < 60 else None


class Given(NamedTuple):
    """What is said of a puzzle from outside. No variants at all is not the same as `classic`."""

    genre: Genre | None = None
    variants: tuple[str, ...] | None = None

    def plus(self, genre: object = None, variant: object = None) -> "Given":
        known, names = self
        if genre is not None:
            if (known := genre_named(genre)) is None:
                raise unknown_genre(str(genre), "a genre", GENRES)
            self.require(known.name)
        if variant is not None:
            names = (*(names or ()), *variants.variant_names(variant))
        return Given(known, names)

    def __reduce__(self) -> tuple[object, ...]:
        """A genre travels to a worker by its name."""
        variant = None if self.variants is None else "+".join(self.variants)
        return given_as, (self.genre and self.genre.name, variant)

    def require(self, genre: str) -> None:
        if self.genre and self.genre.name != genre:
            raise PuzzleError(f"the puzzle cannot be both {genre} and {self.genre.name}")

    def start(self, rows: int, cols: int, genre: Genre | None = None) -> tuple[Draft, Genre]:
        """A blank draft, of the genre that the input names if it names one."""
        chosen = genre or self.genre or _genre_named("tapa")
        assert chosen
        draft = Draft(rows, cols, chosen.rules)
        draft.genre, draft.book = chosen.name, chosen.book
        if genre is None and self == NOTHING:
            draft.warnings = (ASSUMED_TAPA,)
        return draft, chosen


NOTHING = Given()


def given_as(genre: str | None, variant: str | None) -> Given:
    return NOTHING if genre is None and variant is None else NOTHING.plus(genre, variant)


def build(draft: Draft, given: Given = NOTHING) -> Puzzle:
    if given.genre:
        if draft.genre:
            given.require(draft.genre)
        elif not set(given.genre.rules) <= set(draft.rules):
            raise PuzzleError(f"the puzzle brings its own rules, and is no {given.genre.name}")
    if given.variants or draft.has_variants:
        names = draft.variants + (given.variants or ())
        if draft.needs_variant and not names:
            raise PuzzleError(
                "the link's `v:` says that its author changed the rules, but not how: "
                "name the variant, or take `v:/` out of the link to use the classic rules"
            )
        variants.apply_variants(draft, names)
    return draft.finish(Puzzle)
