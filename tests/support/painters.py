"""Random full boards that obey chosen rules, found without the solver. Boards are dicts here."""

from .oracle import MOTIONS, Judge, image, kind, touched_positions


def noise(rng, grid, item=None):
    density = rng.uniform(0.25, 0.75)
    return {cell: int(rng.random() < density) for cell in grid.cells}


def blank(rng, grid, item=None):
    return dict.fromkeys(grid.cells, rng.randrange(2))


def combs(rng, grid, item=None):
    """Two combs in each other's teeth: both colours connected, and neither has a block."""
    axis, back = rng.randrange(2), rng.randrange(2)
    ends = {0: back, (grid.rows, grid.cols)[axis] - 1: 1 - back}
    return {cell: ends.get(cell[axis], cell[1 - axis] % 2) for cell in grid.cells}


def _polyomino(rng, size):
    cells = [(0, 0)]
    while len(cells) < size:
        row, col = rng.choice(cells)
        cell = rng.choice([(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)])
        if cell not in cells:
            cells.append(cell)
    return cells


def pieces(rng, grid, rule):
    """Pieces of the rule's colour that do not touch."""
    color = dict.fromkeys(grid.cells, 1 - rule.color)
    size = getattr(rule, "size", rng.randint(1, 5))
    piece = _polyomino(rng, size)
    for row, col in rng.sample(grid.cells, len(grid.cells)):
        if kind(rule) != "SameShape":
            piece = _polyomino(rng, size)
        motion = rng.choice(MOTIONS)
        cells = {grid.at(row + dr, col + dc) for dr, dc in (motion(*cell) for cell in piece)}
        if None not in cells and len(cells) == len(piece):
            around = cells.union(*(grid.sides[cell] for cell in cells))
            if all(color[cell] != rule.color for cell in around):
                color.update(dict.fromkeys(cells, rule.color))
    return color


def swapped_halves(rng, grid, rule):
    color = noise(rng, grid)
    for row, col in grid.cells:
        twin = grid.rows - 1 - row, grid.cols - 1 - col
        color[row, col] = 1 - color.get(twin, 0)
    return color


def staircase(rng, grid, rule):
    rows, cols = rng.sample(range(grid.rows), grid.rows), rng.sample(range(grid.cols), grid.cols)
    lift = rng.randint(min(rule.minimum, 1), 1)
    return {(row, col): int(rows[row] + lift > cols[col]) for row, col in grid.cells}


def zone_by_zone(rng, grid, rule):
    color = dict.fromkeys(grid.cells, 1 - rule.color)
    count = getattr(rule, "count", rng.randint(1, 3))
    for index, zone in enumerate(rng.sample(grid.zones, len(grid.zones))):
        wanted = index % (len(zone) + 1) if kind(rule) == "ZonesDiffer" else count
        color.update(dict.fromkeys(rng.sample(sorted(zone), min(wanted, len(zone))), rule.color))
    return color


def reflected(rng, grid, clue):
    own = rng.randrange(2)
    color = {cell: own if rng.random() < 0.65 else 1 - own for cell in grid.cells}
    color.update((cell, own) for cell in touched_positions(clue) if cell in color)
    for cell in grid.cells:
        color[cell] = color.get(grid.at(*image(clue, *cell)), 1 - own)
    return color


PAINTERS = {
    "RegionArea": pieces,
    "SameShape": pieces,
    "HalfTurnSwap": swapped_halves,
    "DistinctLines": staircase,
    "ZoneCount": zone_by_zone,
    "ZonesEqual": zone_by_zone,
    "ZonesDiffer": zone_by_zone,
    "Mirror": reflected,
    "Galaxy": reflected,
}


def paint(rng, grid, wanted):
    """A board that keeps its tiles, and obeys as many of the wanted items as came easily."""

    def obeyed(color):
        return sum(map(Judge(grid, color).holds, wanted))

    def tiled(color):
        return {cell: color[unit[0]] for unit in grid.units for cell in unit}

    starts = [PAINTERS[kind(item)](rng, grid, item) for item in wanted if kind(item) in PAINTERS]
    starts += [painter(rng, grid) for painter in (noise, noise, combs, blank, blank, blank)]
    color = max(map(tiled, starts), key=obeyed)
    best = obeyed(color)
    unit_of = {cell: unit for unit in grid.units for cell in unit}
    for _ in range(2 * len(grid.cells) + 10 if wanted else 0):
        cell = rng.choice(grid.cells)
        moved = [cell, *rng.sample(grid.sides[cell], min(rng.randrange(2), len(grid.sides[cell])))]
        trial = color | {c: 1 - color[c] for member in moved for c in unit_of[member]}
        if (score := obeyed(trial)) >= best:
            color, best = trial, score
    return color
