"""Random rules, and random clues that are true of a board."""

import dataclasses
import math

from fastsolve import rules

from .oracle import CLOCKWISE, Judge, kind

CLASSES = {
    name: value
    for name in rules.__all__
    if isinstance(value := getattr(rules, name), type) and name not in ("Rule", "Clue")
}
CLUE_KINDS = [name for name, cls in CLASSES.items() if issubclass(cls, rules.Clue)]
RULE_KINDS = [name for name in CLASSES if name not in CLUE_KINDS]
KINDS = RULE_KINDS + CLUE_KINDS
HEXAGON_KINDS = [name for name in KINDS if not CLASSES[name]._needs_squares]
NUMBER_KINDS = ["Sight", "Area", "Dart", "Minesweeper", "Focus", "House"]
RING_KINDS = ["Tapa", "MathTapa"]
AXES = ("vertical", "horizontal", "rising", "falling")


def _pattern(rng, marks):
    rows, cols = rng.choice([(1, 2), (1, 3), (1, 4), (2, 2), (2, 2), (2, 3), (2, 3), (3, 3)])
    cells = [rng.choice(marks) if rng.random() < 0.7 else "?" for _ in range(rows * cols)]
    cells[0], cells[rng.randrange(len(cells))] = rng.choice(marks), rng.choice(marks)
    return ["".join(cells[row * cols : (row + 1) * cols]) for row in range(rows)]


def random_rule(rng, name, grid):
    cls, color = CLASSES[name], rng.randrange(2)
    rarely_zero = rng.choice([0, 1, 1, 1, 1, 1, 2, 2, 2, 3])
    match name:
        case "Forbid":
            return cls(_pattern(rng, rng.choice(["#", ".", "#.", "#."])))
        case "ContainsShape":
            return cls(color, _pattern(rng, ".#"[color]))
        case "RegionArea":
            return cls(color, rarely_zero + rng.randrange(4))
        case "CellCount":
            return cls(color, rng.randint(0, len(grid.cells) + 1))
        case "SymbolsPerRegion":
            return cls(color, rarely_zero, rng.choice(["eq", "eq", "ge", "le"]))
        case "ZoneCount":
            return cls(color, rarely_zero)
        case "OffBy" | "Liars":
            return cls(rarely_zero)
        case "Balanced":
            left = rng.randint(0, grid.cols) if rng.random() < 0.4 else grid.cols // 2
            return cls(left, max(0, grid.cols - left - rng.randrange(2)))
        case "DistinctLines":
            return cls(rng.choice([0, 0, 0, 1, 1, 2]))
    return cls(color) if dataclasses.fields(cls) else cls()


def random_place(rng, name, grid, cell):
    """On this cell, or now and then on one of its edges or corners."""
    row, col = cell
    often = {"Mirror": 0.35, "Galaxy": 0.5, "Marker": 0.2}.get(name, 0.01)
    if name in ("Area", "House", "Letter", "EveryLetter"):
        often = 0.12
    if name in RING_KINDS or grid.geometry.hexagonal or rng.random() > often:
        return row, col
    return row + rng.choice([-0.5, 0, 0.5]), col + rng.choice([-0.5, 0, 0.5])


def random_clue(rng, name, grid, cell):
    """A clue of any colour that takes no heed of any board."""
    place, cls = random_place(rng, name, grid, cell), CLASSES[name]
    number = rng.choice([-1, 0, 1, 1, 2, 2, 2, 3, 3, 4, 5, 8])
    runs = [rng.choice([1, 1, 2, 2, 3, 4, 5, 7, 8, 9, None]) for _ in range(rng.randint(1, 3))]
    fields = {
        "Dart": (number, rng.choice(CLOCKWISE)),
        "Letter": (rng.choice("AB"),),
        "EveryLetter": (rng.choice("ab"),),
        "Mirror": (rng.choice(AXES),),
        "Galaxy": (),
        "Marker": (),
        "Myopia": (rng.sample(CLOCKWISE, rng.randrange(3)), rng.random() < 0.3),
        "Tapa": (rng.choice([[0], runs[:1], runs[:1], runs]),),
        "MathTapa": rng.choice([("?", 0), ("+", abs(number)), ("*", abs(number))]),
    }.get(name, (number,))
    return cls(*place, *fields, color=rng.choice([None, None, 0, 0, 1]))


def _tapa_numbers(rng, runs, knapp_daneben):
    numbers = [None if rng.random() < 0.15 else run for run in runs]
    if knapp_daneben:
        numbers = [n and n + rng.choice([-1, 1]) for n in numbers]
        numbers += [1] * (not numbers or rng.random() < 0.2)
    return numbers or [0]


def made_true(rng, clue, judge):
    """The clue, with what it says changed to fit the board. It may still stand in a bad place."""
    home, name = judge.home(clue), kind(clue)
    if home is None:
        return clue
    if name in NUMBER_KINDS:
        off_by = judge.rule("OffBy")
        error = rng.choice([-1, 1]) * off_by.amount if off_by else 0
        return dataclasses.replace(clue, number=judge.true_count(clue) + error)
    match name:
        case "Letter":
            return dataclasses.replace(clue, letter="R{}C{}".format(*min(judge.region[home])))
        case "Myopia":
            arrows = judge.nearest(home, clue.diagonals)
            return dataclasses.replace(clue, directions=arrows)
        case "Tapa":
            numbers = _tapa_numbers(rng, judge.runs(home), judge.rule("KnappDaneben"))
            return dataclasses.replace(clue, numbers=numbers)
        case "MathTapa":
            runs = judge.runs(home)
            value = {"+": sum(runs), "*": math.prod(runs), "?": 0}[clue.operator]
            return dataclasses.replace(clue, value=value)
    return clue


def true_clue(rng, name, judge, cells):
    """A clue of this kind on one of these cells that holds by itself, or else a marker."""
    for _ in range(12):
        clue = random_clue(rng, name, judge.grid, rng.choice(cells))
        alone = Judge(judge.grid, judge.color, judge.rules, [clue])
        alone.region = judge.region
        alone.clues = [clue := made_true(rng, clue, alone)]
        if alone.holds(clue):
            return clue
    return rules.Marker(*rng.choice(cells))
