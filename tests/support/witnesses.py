"""For each propagator, find a puzzle that goes worse without it. This needs the checking build."""

import itertools
import os
import random
import re
import sys
from pathlib import Path

import fastsolve
from fastsolve import Puzzle, _core, rules

from .items import KINDS
from .makers import medium_case

ROOT = Path(__file__).parents[2]
MADE_AT = re.compile(
    r'(?:(?:new_\w*propagator|new_board_pass|new_scan)\(\s*e, |is_switched_off\()"(\w+)"'
)
BUDGET = 300_000
MOST_SEEDS = 600


def propagator_names():
    sources = (path.read_text("utf-8") for path in (ROOT / "csrc").rglob("*.pxi"))
    return {name for source in sources for name in MADE_AT.findall(source)}


def crossed_letters(seed):
    """Pairs of letters that have to get past each other, and past a connected wall."""
    rng = random.Random(seed)
    cells = rng.sample(list(itertools.product(range(7), repeat=2)), 8)
    letters = [rules.Letter(*cell, "ABCD"[i // 2]) for i, cell in enumerate(cells)]
    return Puzzle((7, 7), [rules.Connected(1), rules.NoBlock(1)][: seed % 3], letters)


def houses(seed):
    """Houses that have to reach each other, past a connected wall."""
    rng = random.Random(seed)
    cells = rng.sample(list(itertools.product(range(8), repeat=2)), 7)
    clues = [rules.House(*cell, 3 + (i > 2), color=0) for i, cell in enumerate(cells)]
    return Puzzle((8, 8), [rules.Connected(1), rules.NoBlock(1)], clues)


def crowded_areas(seed):
    """Regions of different sizes, on a grid that the checking build takes as not compact."""
    cells = random.Random(seed).sample(list(itertools.product(range(6), repeat=2)), 4)
    return Puzzle((6, 6), [], [rules.Area(*cell, 5 + i) for i, cell in enumerate(cells)])


def candidates():
    yield from [fastsolve.generate("yinyang", 7, 7, seed=seed) for seed in range(5)]
    yield from [fastsolve.generate("tapa", 10, 10, seed=seed) for seed in range(5)]
    for path in sorted((ROOT / "examples").rglob("*.txt")):
        yield fastsolve.parse(path.read_text("utf-8"))
    yield from map(crossed_letters, range(20))
    yield from map(crowded_areas, range(200))
    for seed, kind in zip(range(MOST_SEEDS), itertools.cycle(KINDS)):
        yield medium_case(random.Random(seed), [kind]).puzzle
        yield medium_case(random.Random(seed), [kind, "Liars"]).puzzle
        yield houses(seed)


def outcome(puzzle, switched_off):
    os.environ["FASTSOLVE_SWITCH_OFF"] = switched_off
    result = fastsolve.solve(puzzle, budget=BUDGET)
    return result.status, result.stats.conflicts


def is_missed(name, puzzle, status, conflicts):
    """Without it the verdict is wrong, the last check fails, or the conflicts double."""
    try:
        other_status, more = outcome(puzzle, name)
    except _core.InternalError:
        return True
    return other_status != status or more >= 2 * conflicts + 2


def main():
    left = propagator_names()
    print(len(left), "propagators")
    for puzzle in candidates():
        status, conflicts = outcome(puzzle, "")
        if status not in ("unknown", "solved"):
            left -= {name for name in left if is_missed(name, puzzle, status, conflicts)}
        if not left:
            return None
    return f"no puzzle misses {sorted(left)}"


if __name__ == "__main__":
    sys.exit(main())
