"""What a genre and a Tapa variant declare. fastsolve/genres has a file for each genre."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, cast

from fastsolve._core import RULE_SLOT
from fastsolve.model.draft import Draft
from fastsolve.model.geometry import PLAIN, Geometry
from fastsolve.model.glyphs import Look
from fastsolve.model.items import Clue, Rule
from fastsolve.model.link import UNKNOWN, Block, Meaning
from fastsolve.model.puzzle import Puzzle
from fastsolve.model.recipe import Recipe
from fastsolve.model.rulebook import Rulebook, rulebook


class Janko(NamedTuple):
    """Where janko.at and the puzzlekit data set differ from a typed grid."""

    name: str = ""
    # Their cells, and ours. `{}` stands for a number.
    marks: Mapping[str, str] = {}
    # What a shaded cell of an answer can be.
    shaded: str = "x"
    # The key of a number that is one more rule, and that rule.
    number: tuple[str, Callable[[int], Rule]] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Genre:
    name: str
    rules: tuple[Rule, ...]
    # As a booklet prints it, where that is not the name with a capital.
    title: str = ""
    # What a bare number in the grid is; None where the clues are circles.
    clue: type[Clue] | None = None
    # 0 is no clue, so a typed grid may have it for an empty cell.
    has_no_zero: bool = False
    # Other names, in small letters with nothing between the words.
    aliases: tuple[str, ...] = ()
    # The body of its puzz.link links; none if it has no such link.
    link: tuple[Block, ...] = ()
    # For each letter of a link's flag field, how it changes the genre.
    flags: Mapping[str, Callable[["Genre"], "Genre"]] = field(default_factory=dict)
    # What the codes of `solve_arrays` stand for; None if it takes none.
    array_codes: Meaning | None = None
    # How many grids a pzprv3 file has: the answer is in the last. 0 if none is read.
    pzprv3_grids: int = 0
    janko: Janko = Janko()
    # Its marks in Penpa+ other than plain numbers, in the words of formats/penpa.py, and our cells.
    penpa: Mapping[str, str] = field(default_factory=dict)
    # None where its clues' own glyphs are the usual ones.
    look: Look | None = None
    # None if `generate` cannot make it by its name.
    recipe: Recipe | None = Recipe()
    # Lists of genres go by this, and then by name.
    rank: int = 100

    @cached_property
    def book(self) -> Rulebook:
        return rulebook(self.rules)

    @cached_property
    def colors(self) -> dict[type[Clue], int | None]:
        """Its kinds of clue, each with the colour that it has in this genre."""
        clues = (clue for block in self.link for clue in block.samples.values())
        usual = {self.clue: self.clue.color} if self.clue else {}
        return usual | {type(clue): clue.color for clue in clues}

    @cached_property
    def unknown(self) -> Clue | None:
        """What a `?` is, if its links have one."""
        return next((b.samples[UNKNOWN] for b in self.link if UNKNOWN in b.samples), None)

    @cached_property
    def _slots(self) -> frozenset[int]:
        return frozenset(block.slots for block in self.link)

    def has(self, *slots: int) -> bool:
        """Whether its links have a block with one of these kinds of slot."""
        return not self._slots.isdisjoint(slots)

    def parameter(self, rules: Iterable[Rule]) -> Rule | None:
        """Of these rules, the one that a number in its links stands for; else any such rule."""
        for block in (block for block in self.link if block.slots == RULE_SLOT):
            codes = ((rule, block.code_of(rule)) for rule in rules)
            found = (rule for rule, n in codes if n is not None and block.meaning(n, 0, 0) == rule)
            return next(found, cast(Rule, block.meaning(1, 0, 0)))
        return None

    def rules_for(self, rules: Iterable[Rule]) -> set[Rule]:
        """What a puzzle with these rules would have to have, to be of this genre."""
        return {*self.rules, *filter(None, [self.parameter(rules)])}


@dataclass(frozen=True)
class Variant:
    """What a variant adds to classic Tapa."""

    title: str
    rules: tuple[Rule, ...] = ()
    geometry: Geometry = PLAIN
    # The kind of ring clue that takes the place of `Tapa`, and the kind outside the grid.
    clue: type[Clue] | None = None
    margin_clue: type[Clue] | None = None
    # For `combined`: the kind of clue in each area, and the kind by which one area can be this.
    areas: tuple[type[Clue], ...] = ()
    area_clue: type[Clue] | None = None
    # What else it changes in a puzzle.
    adjust: Callable[[Draft], None] = lambda draft: None  # noqa: E731
    # For one with no fixed rules: whether a Tapa is of this variant.
    shows_in: Callable[[Puzzle], bool] = lambda puzzle: False  # noqa: E731
    # What it changes in the recipe of Tapa.
    recipe: Recipe = Recipe()
    # What `adjust` does, as a rule of the puzzle.
    summary: str = ""
    # The other genres that it applies to, with the rules that it adds there.
    elsewhere: Mapping[str, tuple[Rule, ...]] = field(default_factory=dict)
    # Its name at janko.at.
    janko: str = ""
