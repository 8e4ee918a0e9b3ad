"""A puzzle in the form that logic-pad-solver-core takes."""

from collections import defaultdict
from itertools import combinations

from fastsolve import rules

from ..cases import rows_of

_COLORS = {rules.SHADED: "dark", rules.UNSHADED: "light"}
_COMPARISONS = {"eq": "exactly", "ge": "atLeast", "le": "atMost"}
_AXES = {"vertical": "up", "rising": "up-right", "horizontal": "right", "falling": "down-right"}


def puzzle_data(puzzle):
    """None where the puzzle has something that the package lacks."""
    geometry = puzzle.geometry
    if geometry.hexagonal or (geometry.horizontal, geometry.vertical) != ("none", "none"):
        return None
    stated = [_rule(rule) for rule in puzzle.rules]
    symbols = [_symbol(clue, geometry.tiles) for clue in puzzle.clues]
    if None in stated or None in symbols:
        return None
    by_type = defaultdict(list)
    for kind, symbol in symbols:
        by_type[kind].append(symbol)
    return {
        "width": puzzle.cols,
        "height": puzzle.rows,
        "tiles": _tiles(rows_of(puzzle._givens())),
        "connections": [join for tile in geometry.tiles for join in _joins(tile)],
        "rules": stated + [{"type": kind, "tiles": tiles} for kind, tiles in by_type.items()],
    }


def _tiles(rows):
    colors = {"#": "dark", ".": "light"}
    return [
        [{"exists": m != "~", "fixed": m in colors, "color": colors.get(m, "gray")} for m in row]
        for row in rows
    ]


def _joins(tile):
    for (y1, x1), (y2, x2) in combinations(tile, 2):
        if abs(y1 - y2) + abs(x1 - x2) == 1:
            yield {"x1": x1, "y1": y1, "x2": x2, "y2": y2}


def _rule(rule):
    color = _COLORS.get(getattr(rule, "color", None))
    match rule:
        case rules.Connected():
            return {"type": "connectAll", "color": color}
        case rules.NoBlock():
            return {"type": "forbiddenPattern", "pattern": _tiles([".#"[rule.color] * 2] * 2)}
        case rules.Forbid():
            return {"type": "forbiddenPattern", "pattern": _tiles(rule.pattern)}
        case rules.SameShape():
            return {"type": "sameShape", "color": color}
        case rules.UniqueShape():
            return {"type": "uniqueShape", "color": color}
        case rules.RegionArea():
            return {"type": "regionArea", "color": color, "size": rule.size}
        case rules.CellCount():
            return {"type": "cellCount", "color": color, "count": rule.count}
        case rules.OffBy():
            return {"type": "offByX", "number": rule.amount}
        case rules.SymbolsPerRegion():
            kind = _COMPARISONS[rule.comparison]
            return {"type": "symbolCount", "color": color, "number": rule.count, "kind": kind}
    return None


def _symbol(clue, tiles):
    place = {"x": int(clue.col), "y": int(clue.row)}
    doubled = {"x": round(2 * clue.col), "y": round(2 * clue.row)}
    # Inside a merged tile, a number or a letter on an edge means the same as one in a cell.
    movable = isinstance(clue, rules.Area | rules.Letter) and any(
        set(clue._touched) <= set(tile) for tile in tiles
    )
    match clue:
        case rules.Galaxy():
            return "galaxy", doubled
        case rules.Mirror():
            return "lotus", doubled | {"orientation": _AXES[clue.axis]}
        case _ if not (clue._centred or movable):
            return None
        case rules.Area():
            return "number", place | {"number": clue.number}
        case rules.Sight():
            return "viewpoint", place | {"number": clue.number}
        case rules.Minesweeper():
            return "minesweeper", place | {"number": clue.number}
        case rules.Dart():
            return "dart", place | {"number": clue.number, "orientation": clue.direction}
        case rules.Letter():
            return "letter", place | {"letter": clue.letter}
    return None
