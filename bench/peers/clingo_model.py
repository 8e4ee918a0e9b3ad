"""Tapa, four of its variants, Kurodoko, Yin-Yang and Nurikabe as answer-set programs.

Only `on` (shaded) is free: all else follows from it, so two models are two solutions.
Grounding takes most of the time, so neighbours are worked out inside the rules, not listed.
"""

import clingo

from .answers import Answer
from .grids import AROUND_SQUARE

VERSION = f"clingo {clingo.__version__}"

# The root is the first candidate of the colour, so that a solution has just one.
_CONNECTED = """
before_{own}(0).
before_{own}(I+1) :- before_{own}(I), root_{own}(I,C), not {own}(C).
reach_{own}(C) :- before_{own}(I), root_{own}(I,C), {own}(C).
:- {own}(C), not reach_{own}(C).
"""

_TAPA = """
met(Q) :- mask(Q,M), on(C) : ring(Q,B,C), M & B != 0; not on(C) : ring(Q,B,C), M & B == 0.
:- clue(Q), not met(Q).
"""

_KURODOKO = """
sees(Q,Q) :- number(Q,_).
sees(Q,D) :- sees(Q,C), behind(Q,C,D), not on(D).
:- number(Q,N), not N { sees(Q,C) } N.
"""

# With both colours connected, the border changes colour twice at most.
_YINYANG = """
:- circle(C,1), not on(C).
:- circle(C,0), on(C).
:- 2 { on(C) : border(C,D), not on(D) }.
"""

_NURIKABE = """
island(Q,Q) :- clue(Q).
island(Q,D) :- island(Q,C), side(C,D), near(Q,D), not on(D).
:- island(Q,C), side(C,D), not on(D), not island(Q,D).
:- cell(C), not 1 { on(C); island(Q,C) : near(Q,C) } 1.
:- number(Q,N), not N { island(Q,C) : near(Q,C) } N.
"""

_OFF = "off(C) :- cell(C), not on(C)."
_TABULATED = ("hexa", "toroidal", "cylindrical")


def _facts(name, rows):
    pooled = ";".join(",".join(map(str, row)) for row in rows)
    return f"{name}({pooled})." if pooled else ""


def _steps(grid):
    """For each place of the ring around C, the term for its cell and the condition on it.

    On a plain grid the term is a sum, which above or below the grid is no cell's number. The
    grounder cannot invert the other grids' arithmetic, so there it is in a table.
    """
    if grid.kind in _TABULATED:
        return [(f"D{i}", f", next{i}(C,D{i})") for i in range(len(grid.ring(0)))]
    cols = grid.cols
    return [
        (f"C+{down * cols + across}", f", 0 <= C\\{cols}+{across} < {cols}" if across else "")
        for down, across in AROUND_SQUARE
    ]


def _table(grid):
    rings = [grid.ring(cell) for cell in grid.cells] if grid.kind in _TABULATED else []
    for i, cells in enumerate(zip(*rings, strict=True)):
        yield _facts(f"next{i}", (pair for pair in enumerate(cells) if pair[1] is not None))


def _side_steps(grid):
    return _steps(grid)[:: 1 if grid.kind == "hexa" else 2]


def _connected(grid, own):
    yield _CONNECTED.format(own=own)
    yield _facts(f"root_{own}", enumerate(grid.root_candidates(own == "on")))
    for cell, inside in _side_steps(grid):
        yield f"reach_{own}({cell}) :- reach_{own}(C), {own}({cell}){inside}."


def _forbid(colors, steps):
    """C is never of the first colour while the cells at `steps` are of the others."""
    rest = (
        f", {color}({cell}){inside}"
        for color, (cell, inside) in zip(colors[1:], steps, strict=False)
    )
    return f":- {colors[0]}(C){''.join(rest)}."


def _wall(grid):
    yield from _connected(grid, "on")
    steps = _steps(grid)
    if min(grid.rows, grid.cols) > 1:
        for block in (steps[1:3], steps[2:4]) if grid.kind == "hexa" else (steps[2:5],):
            yield _forbid(["on"] * 4, block)


def _tapa(grid):
    yield from _wall(grid)
    yield _TAPA
    for place, (cell, inside) in enumerate(_steps(grid)):
        yield f"ring(C,{1 << place},{cell}) :- clue(C), cell({cell}), not clue({cell}){inside}."
    for clue in grid.clues:
        if masks := grid.ring_masks(clue):
            yield f"mask({clue},({';'.join(map(str, masks))}))."


def _kurodoko(grid):
    numbers = [(clue, number) for clue, number in grid.clues.items() if number is not None]
    yield from _connected(grid, "off")
    yield _OFF + _KURODOKO + _facts("number", numbers)
    for step in _side_steps(grid)[1:3]:
        yield _forbid(["on", "on"], [step])
    for clue, _ in numbers:
        for ray in grid.rays(clue):
            yield _facts("behind", ((clue, *pair) for pair in zip([clue, *ray], ray, strict=False)))


def _yinyang(grid):
    yield from _wall(grid)
    yield from _connected(grid, "off")
    border = grid.border()
    yield _OFF + _YINYANG + _facts("circle", grid.clues.items())
    yield _facts("border", zip(border, border[1:] + border[:1], strict=True))
    # A checkerboard would cut one of the colours in two.
    for colors in (["off"] * 4, ["on", "off"] * 2, ["off", "on"] * 2):
        yield _forbid(colors, _steps(grid)[2:5])


def _nurikabe(grid):
    yield from _wall(grid)
    yield _NURIKABE + _facts("number", (clue for clue in grid.clues.items() if clue[1] is not None))
    yield _facts("near", ((clue, cell) for clue in grid.clues for cell in grid.island_reach(clue)))
    for cell, inside in _side_steps(grid):
        yield f"side(C,{cell}) :- cell(C), cell({cell}){inside}."


def _program(grid):
    genre = {"kurodoko": _kurodoko, "yinyang": _yinyang, "nurikabe": _nurikabe}.get(
        grid.kind, _tapa
    )
    board = f"cell(0..{len(grid.cells) - 1}). {{ on(C) }} :- cell(C), not clue(C)."
    clues = _facts("clue", zip([] if grid.kind == "yinyang" else grid.clues))
    return "\n".join([board, clues, *_table(grid), *genre(grid), "#show. #show C : on(C)."])


def solve(grid, timeout=None):
    """Find up to two solutions of a `grids.Grid`. The time-out covers the search alone."""
    control = clingo.Control(["--models=2", "--warn=none", "--single-shot", "--eq=0"])
    control.add(_program(grid))
    control.ground()
    boards = []

    def keep(model):
        boards.append(grid.board({symbol.number for symbol in model.symbols(shown=True)}))

    with control.solve(on_model=keep, async_=True) as search:
        if not search.wait(timeout):
            return Answer("unknown")
    return Answer.of(boards, int(control.statistics["solving"]["solvers"]["conflicts"]))
