"""Generated puzzles beside published ones: `python -m bench.likeness`.

The published ones are those of 64 to 200 cells in the folder that FASTSOLVE_CORPUS names.
"""

import argparse
import os
from collections import Counter
from pathlib import Path

import numpy as np

import fastsolve
from fastsolve.rules import Tapa

CELLS = range(64, 201)
# For each genre, the groups of clue values that are compared.
BINS = {
    "tapa": ["0", "1-2", "3-4", "5-6", "7-8", "two runs", "more runs"],
    "kurodoko": ["1-3", "4-5", "6-7", "8-10", "11+"],
    "yinyang": ["white", "black"],
    "nurikabe": ["1", "2", "3", "4", "5-6", "7-9", "10+"],
}


def published(genre):
    folder = os.environ.get("FASTSOLVE_CORPUS")
    puzzles = fastsolve.read(Path(folder) / f"{genre}.jsonl") if folder else []
    return [p for p in puzzles if p.solution is not None and p.grid.size in CELLS]


def holds(label, number):
    low, _, high = label.replace("+", "-999").partition("-")
    return low.isdigit() and int(low) <= number <= int(high or low)


def values(genre, puzzle):
    """The bin of each clue. A clue with a `?` has none."""
    yield from (BINS[genre][color] for color in puzzle.grid[puzzle.grid >= 0])
    for clue in puzzle.clues:
        numbers = clue.numbers if isinstance(clue, Tapa) else [getattr(clue, "number", None)]
        if None in numbers:
            continue
        if len(numbers) > 1:
            yield "two runs" if len(numbers) == 2 else "more runs"
        else:
            yield from (label for label in BINS[genre] if holds(label, numbers[0]))


def spread(shares):
    low, median, high = np.percentile(shares, [10, 50, 90])
    return f"{median:.0%} ({low:.0%}-{high:.0%})"


def row(genre, source, puzzles):
    tally = Counter(label for puzzle in puzzles for label in values(genre, puzzle))
    clue_shares = [(len(p.clues) + (p.grid >= 0).sum()) / p.grid.size for p in puzzles]
    return [
        f"{len(puzzles)} {source}",
        spread([puzzle.solution.mean() for puzzle in puzzles]),
        spread(clue_shares),
        *(f"{tally[label] / tally.total():.0%}" for label in BINS[genre]),
    ]


def table(genre, count):
    generated = [fastsolve.generate(genre, 10, 10, seed=seed) for seed in range(count)]
    header = [genre, "Shaded", "Clues", *BINS[genre]]
    sets = {"published": published(genre), "generated": generated}
    rows = [row(genre, source, puzzles) for source, puzzles in sets.items() if puzzles]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, ["---"] * len(header), *rows])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("genres", nargs="*", default=list(BINS), metavar="GENRE")
    parser.add_argument("--count", type=int, default=100, help="10x10 puzzles to make of each")
    options = parser.parse_args()
    print("\n\n".join(table(genre, options.count) for genre in options.genres))


if __name__ == "__main__":
    main()
