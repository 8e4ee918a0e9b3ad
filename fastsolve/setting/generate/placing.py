"""Giving a finished board as many true clues as its rules, symmetry and theme allow."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from fastsolve._core import moved
from fastsolve.model.board import Cell, from_bytes
from fastsolve.model.items import Clue
from fastsolve.model.position import Position
from fastsolve.model.puzzle import Puzzle
from fastsolve.setting.generate.draft import Canvas, Draft
from fastsolve.setting.generate.effort import Effort
from fastsolve.setting.generate.plan import Place
from fastsolve.setting.generate.request import Request

_NOISES = 6
# A region gets one clue that repeats itself, one more for so many cells, and none if it is vast.
_CELLS_PER_REPEAT, _LARGEST_MARKED = 8, 20
# Where there are circles too, a cell whose salt is below this gets no symbol: one in four.
_LEFT_TO_CIRCLES = 2**30


class Clued(NamedTuple):
    puzzle: Puzzle
    # The places that must have a clue, and at which none is true.
    bare: list[Place]


def clued(request: Request, draft: Draft, effort: Effort) -> Clued:
    """The draft as a puzzle. The same salts make the same choices, so a redraw stays local."""
    canvas, plan, layout = draft.canvas, request.plan, request.theme.layout
    found: dict[Place, Clue] = {}
    bare: list[Place] = []
    if request.symbols:
        found, bare = _in_cells(request, draft, effort)
    if request.corners:
        corners = product(range(plan.rows + 1), range(plan.cols + 1))
        places: Iterable[Place] = ((row - 0.5, col - 0.5) for row, col in corners)
        if layout is not None:
            places = sorted(place for place in layout if place[0] % 1)
        found |= _chosen(request, draft, request.corners, places, effort)
    circles = _circles(request, canvas, effort)
    if circles:
        circles.difference_update(map(plan.number, effort.paced(found)))
    if request.has_symmetric_clues and draft.sites is None:
        found, circles = _in_whole_orbits(request, canvas, found, circles, effort)
    if layout is not None:
        bare += sorted(p for p in layout if p not in found and plan.number(p) not in circles)
    elif draft.sites:
        bare += (p for s in sorted(draft.sites) if (p := divmod(s, plan.cols)) not in found)
    if request.liars:
        _tell_lies(request, draft, found, effort)
    clues = [*found.values(), *_in_margins(request, draft, bare, effort)]
    if not circles:
        return Clued(canvas.blank.replace(clues=clues), bare)
    grid = bytearray(canvas.blank._cells)
    for cell in circles:
        grid[cell] = canvas.colors[cell]
    return Clued(canvas.blank.replace(grid=from_bytes(bytes(grid), plan.cols), clues=clues), bare)


def tidied(clues: Iterable[Clue]) -> list[Clue]:
    return _kind_by_kind(clues, lambda kind, alike: kind._tidied(alike))


def _kind_by_kind(
    clues: Iterable[Clue], change: Callable[[type[Clue], list[Clue]], Iterable[Clue]]
) -> list[Clue]:
    by_kind = defaultdict(list)
    for clue in clues:
        by_kind[type(clue)].append(clue)
    return [clue for kind, alike in by_kind.items() for clue in change(kind, alike)]


def _agreed(request: Request, board: Position, found: dict[Place, Clue]) -> dict[Place, Clue]:
    if not request.has_social_clues:
        return found
    clues = _kind_by_kind(found.values(), lambda kind, alike: kind._agreed(board, alike))
    if values := request.theme.values:
        clues = [c for c in tidied(clues) if type(c) not in values or _is_among(c, values[type(c)])]
    return {(clue.row, clue.col): clue for clue in clues}


def _is_among(clue: Clue, values: Iterable[Clue]) -> bool:
    return any(clue._token == value._token for value in values)


def _in_cells(
    request: Request, draft: Draft, effort: Effort
) -> tuple[dict[Place, Clue], list[Place]]:
    canvas, cols, salts = draft.canvas, request.plan.cols, draft.salts
    board, blank = canvas.position, canvas.blank._cells
    cells: Iterable[Cell] = board.colors
    if draft.sites is not None:
        cells = [divmod(site, cols) for site in sorted(draft.sites)]
    if request.has_given_cells:
        cells = [cell for cell in effort.paced(cells) if blank[cell[0] * cols + cell[1]] > 1]

    def ranked(cells: Iterable[Cell]) -> list[Cell]:
        return sorted(cells, key=lambda cell: salts[cell[0] * cols + cell[1]])

    found: dict[Place, Clue] = {}
    bare: list[Place] = []
    for kind in request.landmarks:
        free = ranked(cell for cell in cells if cell not in found)
        placed = _agreed(request, canvas.position, _chosen(request, draft, [kind], free, effort))
        found |= placed
        bare += free[:1] * (not placed)
        draft = draft._replace(canvas=canvas.with_colors(canvas.colors))
        canvas = draft.canvas
        canvas.position = board = board.among(found.values())
    hosts, colors = request.hosts, board.colors
    states = colors.items() if cells is colors else ((cell, colors[cell]) for cell in cells)
    cells = [cell for cell, color in effort.paced(states) if color in hosts and cell not in found]
    if request.circles and not request.readers:
        cells = [cell for cell in cells if salts[cell[0] * cols + cell[1]] >= _LEFT_TO_CIRCLES]
    if request.has_social_clues or request.readers or request.sparse_kinds:
        cells = ranked(cells)
    for rule in request.readers if draft.sites is None else ():
        cells = rule._sites(board, cells)
    kinds = [kind for kind in request.symbols if kind not in request.landmarks]
    chosen = _chosen(request, draft, kinds, cells, effort)
    for kind in kinds if request.has_social_clues and request.theme.layout is None else ():
        chosen = _favouring(request, draft, chosen, kind, effort)
    if request.sparse_kinds:
        chosen = dict(_without_repeats(request, draft, chosen, effort))
    return found | _agreed(request, board, chosen), bare


def _favouring(
    request: Request, draft: Draft, found: dict[Place, Clue], kind: type[Clue], effort: Effort
) -> dict[Place, Clue]:
    """Where other kinds can stand in, this one keeps only the clues that it favours."""
    alike = [clue for clue in found.values() if type(clue) is kind]
    others = [k for k in request.symbols if k is not kind and k not in request.landmarks]
    if not (others or request.circles) or request.readers or not (kept := kind._favoured(alike)):
        return found
    freed = {(clue.row, clue.col) for clue in set(alike).difference(kept)}
    rest = {place: clue for place, clue in found.items() if place not in freed}
    return rest | _chosen(request, draft, others, sorted(freed), effort)


def _without_repeats(
    request: Request, draft: Draft, found: dict[Place, Clue], effort: Effort
) -> Iterator[tuple[Place, Clue]]:
    region_of, counts = draft.canvas.position.region_of, Counter[object]()
    for place, clue in effort.paced(found.items()):
        if type(clue) in request.sparse_kinds:
            region = region_of[clue._home]
            counts[region] += 1
            size, scale = len(region.cells), 1 + draft.leeway
            if counts[region] > 1 + size * scale // _CELLS_PER_REPEAT:
                continue
            if (
                size > _LARGEST_MARKED * scale
                and draft.canvas.position[clue._home] not in request.connected
            ):
                continue
        yield place, clue


def _chosen(
    request: Request,
    draft: Draft,
    kinds: Sequence[type[Clue]],
    places: Iterable[Place],
    effort: Effort,
) -> dict[Place, Clue]:
    """One true clue for each place that has any."""
    canvas, salts, cols, found = draft.canvas, draft.salts, request.plan.cols, {}
    true_at, kinds_at, board, size = canvas.true_at, request.kinds_at, canvas.position, len(salts)
    for place in effort.paced(places):
        options = kinds_at.get(place, kinds) if kinds_at else kinds  # type: ignore[arg-type]
        salt = salts[int(place[0] * cols + place[1]) % size]
        if len(options) > 1:
            salt, first = divmod(salt, len(options))
            options = [*options[first:], *options[:first]]
        for kind in options:
            if (true := (known := true_at[kind]).get(place)) is None:
                true = known[place] = true_clues(request, board, kind, place)
            if true and not (kind._is_shape and _is_trivial(board, true[0], salt)):
                found[place] = true[salt // 3 % len(true)]
                break
    return found


def _is_trivial(board: Position, clue: Clue, salt: int) -> bool:
    """A lone cell is symmetric in every way, so most of them get no clue of shape."""
    return salt % 3 > 0 and len(board.region_of[clue._home].cells) == 1


def true_clues(request: Request, board: Position, kind: type[Clue], place: Place) -> list[Clue]:
    true = [*kind.measure(board, place)]  # type: ignore[arg-type]
    if not request.alters_clues:
        return true
    if (values := request.theme.values.get(kind)) and not kind._is_social():
        true = [clue for clue in true if _is_among(clue, values)]
        # No `measure` makes a clue that keeps a number back.
        vague = (moved(value, *place, value.color) for value in values if "?" in value._token)
        true += (clue for clue in vague if not any(clue.faults(board)))
    if kind in request.colorless:
        return [moved(clue, clue.row, clue.col, None) for clue in true]
    return true


def _circles(request: Request, canvas: Canvas, effort: Effort) -> set[int]:
    plan, theme = request.plan, request.theme
    if not request.circles:
        return set()
    cells = plan.cells if theme.layout is None else {*map(plan.number, theme.layout)} - {-1}
    return {cell for cell in effort.paced(cells) if canvas.colors[cell] in theme.circle_colors}


def _in_whole_orbits(
    request: Request, canvas: Canvas, found: dict[Place, Clue], circles: set[int], effort: Effort
) -> tuple[dict[Place, Clue], set[int]]:
    plan = request.plan

    def is_whole(place: Place) -> bool:
        return all(image in found or plan.number(image) in circles for image in plan.images(place))

    marks = {place: clue for place, clue in found.items() if type(clue) in request.landmarks}
    kept = {p: clue for p, clue in effort.paced(found.items()) if p not in marks and is_whole(p)}
    if len(marks) + len(kept) < len(found):
        kept = _agreed(request, canvas.position, kept)
    whole = {cell for cell in effort.paced(circles) if is_whole(divmod(cell, plan.cols))}
    return marks | kept, whole


def _in_margins(
    request: Request, draft: Draft, bare: list[Place], effort: Effort
) -> Iterable[Clue]:
    """Above and to the left, and at the far ends too for a kind that says something else there."""
    if not request.margins:
        return ()
    rows, cols = request.plan.rows, request.plan.cols
    near = [(-1, col) for col in range(cols)] + [(row, -1) for row in range(rows)]
    far = [(rows, col) for col in range(cols)] + [(row, cols) for row in range(rows)]
    found = _chosen(request, draft, request.margins, near, effort)
    if set(request.margins) & set(request.recipe.fixed):
        bare += (place for place in near if place not in found)
    inward = [kind for kind in request.margins if kind._looks_inwards]
    return (found | _chosen(request, draft, inward, far if inward else (), effort)).values()


def _tell_lies(request: Request, draft: Draft, found: dict[Place, Clue], effort: Effort) -> None:
    """Some clues are read off a board of noise instead."""
    canvas, salts, plan = draft.canvas, draft.salts, request.plan
    noises: dict[tuple[int, int], Position] = {}

    def lies(clue: Clue) -> Iterator[Clue]:
        kind, place = type(clue), (clue.row, clue.col)
        home, true = plan.nearest(place), true_clues(request, canvas.position, kind, place)
        for bit in range(_NOISES):
            # Of a noise and its opposite, one leaves the clue's own cell as it is.
            flip = (salts[home] >> 8 + bit ^ canvas.colors[home]) & 1
            if (bit, flip) not in noises:
                pairs = effort.paced(zip(canvas.colors, salts, strict=True))
                noise = bytes(c if c > 1 else (salt >> 8 + bit ^ flip) & 1 for c, salt in pairs)
                noises[bit, flip] = canvas.with_colors(noise).position
            said = true_clues(request, noises[bit, flip], kind, place)
            yield from (lie for lie in said if lie not in true)

    ranked = sorted(found.values(), key=lambda clue: salts[plan.nearest((clue.row, clue.col))])
    for rule in request.liars:
        for group, count in effort.paced(rule._lying(canvas.position, ranked)):
            for clue in group:
                if count and (lie := next(lies(clue), None)):
                    found[clue.row, clue.col], count = lie, count - 1
