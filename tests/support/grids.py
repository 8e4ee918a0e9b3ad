"""Random empty grids, in every geometry."""

from itertools import product

import numpy as np

from fastsolve import Geometry, Puzzle

from .oracle import Grid

FEATURES = ("holes", "tiles", "hexagons", "cylinder", "torus", "flipped")
WRAPS = ("none", "wrap", "wrap-reverse", "reflect-reverse")


def random_features(rng, hexagons=True):
    if rng.random() < 0.3:
        return set()
    features = {feature for feature in ("holes", "tiles") if rng.random() < 0.3}
    if hexagons and rng.random() < 0.2:
        features.add("hexagons")
    if rng.random() < 0.55:
        flipped = () if "hexagons" in features else ("flipped",)
        features.add(rng.choice(("cylinder", "torus", *flipped)))
    return features


def _seams(rng, features):
    if "flipped" in features:
        return rng.sample([rng.choice(WRAPS[2:]), rng.choice(WRAPS)], 2)
    if "torus" in features:
        return "wrap", "wrap"
    return rng.sample(["wrap" if "cylinder" in features else "none", "none"], 2)


def _tiles(rng, places):
    """Some short chains of places, and now and then two that are far apart."""
    tiles = []
    for _ in range(1 + len(places) // 10):
        tile = [rng.choice(places)]
        for _ in range(rng.randint(1, 2)):
            row, col = tile[-1]
            near = [(row + 1, col), (row, col + 1), (row, col - 1), rng.choice(places)]
            tile.append(rng.choice([place for place in near if place in places]))
        tiles.append(tile)
    return tiles


def _walls(rng, rows, cols, hexagonal):
    """The sides of equal blocks, with a few sides more and a few less."""
    height, width = rng.randint(1, min(rows, 3)), rng.randint(1, min(cols, 3))
    slips = rng.choice([0, 0, 0.1, 0.3])
    # Two rows of margin keep the parity of rows of hexagons.
    margin = Grid(Puzzle((rows + 4, cols + 4), geometry=Geometry(hexagonal=hexagonal)))
    walls = []
    for row, col in product(range(rows), range(cols)):
        for r, c in ((r - 2, c - 2) for r, c in margin.sides[row + 2, col + 2]):
            if (r, c) > (row, col) or not (0 <= r < rows and 0 <= c < cols):
                apart = (r // height, c // width) != (row // height, col // width)
                if apart != (rng.random() < slips):
                    walls.append(((row, col), (r, c)))
    return walls


def empty_puzzle(rng, rows, cols, features, walls=False):
    hexagonal = "hexagons" in features
    horizontal, vertical = _seams(rng, features)
    if hexagonal and vertical != "none":
        rows += rows % 2
    places = list(product(range(rows), range(cols)))
    grid = np.full((rows, cols), -1)
    if "holes" in features:
        for place in rng.sample(places, min(len(places) - 1, rng.randint(1, 1 + len(places) // 5))):
            grid[place] = -2
    geometry = Geometry(
        hexagonal=hexagonal,
        horizontal=horizontal,
        vertical=vertical,
        tiles=_tiles(rng, places) if "tiles" in features else (),
        walls=_walls(rng, rows, cols, hexagonal) if walls else (),
    )
    return Puzzle(grid, geometry=geometry)
