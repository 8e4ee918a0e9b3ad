"""Seeded puzzles, for runs with no corpus and for the sizes and variants that it lacks."""

import json
import random
from functools import partial

import fastsolve
from fastsolve.rules import SHADED, UNSHADED, Connected, Forbid, NoBlock, Tapa

from .cases import Case, rows_of
from .peers.grids import TAPA_VARIANTS, Grid, run_lengths


def published(kind, side, seed):
    """A puzzle as a setter would make it, with one solution and no clue to spare."""
    puzzle = fastsolve.generate(kind, side, side, seed=seed)
    if kind in TAPA_VARIANTS:
        grid = [[""] * side for _ in range(side)]
        for clue in puzzle.clues:
            grid[clue.row][clue.col] = ",".join("?" if n is None else str(n) for n in clue.numbers)
        text = json.dumps({"variant": kind, "grid": grid})
    else:
        text = fastsolve.convert(puzzle, "puzzlink")
    return Case(f"{kind}-{side}x{side}-{seed}", text, "unique", rows_of(puzzle.solution))


def fully_clued_tapa(side, seed):
    """A random wall with a clue in each cell that it leaves."""
    chance = random.Random(seed)
    grid = Grid("tapa", side, side, {})
    wall, seen = set(), {len(grid.cells) // 2}
    frontier = list(seen)
    while frontier:
        pick = chance.randrange(len(frontier))
        frontier[pick], frontier[-1] = frontier[-1], frontier[pick]
        ring = grid.ring(cell := frontier.pop())
        if not any(wall.issuperset((ring * 2)[start : start + 3]) for start in (0, 2, 4, 6)):
            wall.add(cell)
            frontier += [other for other in ring[::2] if other is not None and other not in seen]
            seen.update(ring[::2])
    clues = [
        Tapa(
            *divmod(cell, side), run_lengths("".join("01"[c in wall] for c in grid.ring(cell))) or 0
        )
        for cell in grid.cells
        if cell not in wall
    ]
    rules = [Connected(SHADED), NoBlock(SHADED)]
    return fastsolve.Puzzle((side, side), rules, clues, solution=grid.board(wall))


def _large(seed):
    puzzle = fully_clued_tapa(50, seed)
    text = fastsolve.convert(puzzle, "puzzlink")
    return Case(f"large-{seed}", text, "unique", rows_of(puzzle.solution))


def _ambiguous(seed):
    """A minimal puzzle with fewer clues."""
    puzzle = published("tapa", 17, seed).puzzle
    clues = random.Random(seed).sample(puzzle.clues, len(puzzle.clues) * 3 // 4)
    text = fastsolve.convert(puzzle.replace(clues=clues), "puzzlink")
    return Case(f"ambiguous-{seed}", text, "multiple")


def _unsolvable(seed):
    """A puzzle with one more clue, on a cell that its only solution shades."""
    case = published("tapa", 17, seed)
    shaded = [cell for cell, mark in enumerate("".join(case.solution)) if mark == "#"]
    extra = Tapa(*divmod(random.Random(seed).choice(shaded), 17), "?")
    puzzle = case.puzzle.replace(clues=[*case.puzzle.clues, extra])
    return Case(f"unsolvable-{seed}", fastsolve.convert(puzzle, "puzzlink"), "unsolvable")


def _insight(clues, seed):
    rules = [Connected(UNSHADED), Forbid("##/##"), Forbid("../..")]
    puzzle = fastsolve.generate(rules, 7, 7, seed=seed, clues=clues)
    text = fastsolve.convert(puzzle, "logicpad")
    return Case(f"{clues[0]}-{seed}", text, "unique", rows_of(puzzle.solution))


MAKERS = {
    "tapa": partial(published, "tapa", 10),
    "tapa-minimal": partial(published, "tapa", 17),
    "tapa-ambiguous": _ambiguous,
    "tapa-unsolvable": _unsolvable,
    "tapa-large": _large,
    "insight-round": partial(_insight, ["sight", "circle"]),
    "insight-rest": partial(_insight, ["dart", "minesweeper", "circle"]),
    **{
        kind: partial(published, kind, 10)
        for kind in ("kurodoko", "yinyang", "nurikabe", *TAPA_VARIANTS)
    },
}
