"""The same puzzles for OR-Tools CP-SAT, on one worker."""

import time
from collections import defaultdict

import ortools
from ortools.sat.python import cp_model

from .answers import Answer

VERSION = f"OR-Tools CP-SAT {ortools.__version__}"


def _connect(model, grid, member, roots, depth_limit):
    """Each member has a shallower neighbour, but for the first of `roots` that is a member."""
    depth = {cell: model.new_int_var(0, depth_limit, "") for cell in member}
    excuses = defaultdict(list)
    taken = model.new_constant(0)
    for cell in roots:
        is_root, taken_now = model.new_bool_var(""), model.new_bool_var("")
        model.add_bool_and(member[cell], ~taken).only_enforce_if(is_root)
        model.add_max_equality(taken_now, [taken, member[cell]])
        excuses[cell].append(is_root)
        taken = taken_now
    for cell in member:
        for other in filter(member.__contains__, grid.sides(cell)):
            parent = model.new_bool_var("")
            model.add_implication(parent, member[other])
            model.add(depth[other] < depth[cell]).only_enforce_if(parent)
            excuses[cell].append(parent)
        model.add_bool_or(~member[cell], *excuses[cell])


def _connect_color(model, grid, on, shaded):
    member = {cell: on[cell] if shaded else ~on[cell] for cell in grid.cells}
    _connect(model, grid, member, grid.root_candidates(shaded), len(on))


def _wall(model, grid, on):
    _connect_color(model, grid, on, True)
    for block in grid.blocks():
        model.add_bool_or(~on[cell] for cell in block)


def _tapa(model, grid, on):
    _wall(model, grid, on)
    for clue in grid.clues:
        ring = {i: on[cell] for i, cell in enumerate(grid.ring(clue)) if cell is not None}
        allowed = [[mask >> i & 1 for i in ring] for mask in grid.ring_masks(clue)]
        if ring and allowed:
            model.add_allowed_assignments(list(ring.values()), allowed)
        elif not allowed:
            model.add_bool_or([])


def _kurodoko(model, grid, on):
    _connect_color(model, grid, on, False)
    for cell in grid.cells:
        for other in grid.sides(cell):
            if cell < other:
                model.add_bool_or(~on[cell], ~on[other])
    for clue, number in grid.clues.items():
        if number is None:
            continue
        seen = [~on[clue]]
        for ray in grid.rays(clue):
            nearer = ~on[clue]
            for cell in ray:
                sees = model.new_bool_var("")
                model.add_bool_and(nearer, ~on[cell]).only_enforce_if(sees)
                model.add_bool_or(~nearer, on[cell], sees)
                seen.append(nearer := sees)
        model.add(sum(seen) == number)


def _yinyang(model, grid, on):
    _wall(model, grid, on)
    _connect_color(model, grid, on, False)
    for block in grid.blocks():
        a, b, c, d = (on[cell] for cell in block)
        for clause in ((a, b, c, d), (a, ~b, c, ~d), (~a, b, ~c, d)):
            model.add_bool_or(clause)
    border = grid.border()
    changes = [model.new_bool_var("") for _ in border]
    for change, cell, after in zip(changes, border, border[1:] + border[:1], strict=True):
        model.add_bool_or(~on[cell], on[after], change)
    model.add_at_most_one(changes)


def _nurikabe(model, grid, on):
    _wall(model, grid, on)
    owners = {cell: [on[cell]] for cell in grid.cells}
    for clue, number in grid.clues.items():
        island = {cell: model.new_bool_var("") for cell in grid.island_reach(clue)}
        model.add(island[clue] == 1)
        _connect(model, grid, island, [clue], number or len(island))
        if number is not None:
            model.add(sum(island.values()) == number)
        for cell, inside in island.items():
            owners[cell].append(inside)
            for other in grid.sides(cell):
                model.add_bool_or(~inside, on[other], island.get(other, False))
    for choices in owners.values():
        model.add_exactly_one(choices)


def solve(grid, timeout):
    """Find up to two solutions of a `grids.Grid`."""
    deadline = time.perf_counter() + timeout
    model = cp_model.CpModel()
    on = [model.new_bool_var("") for _ in grid.cells]
    for cell, clue in grid.clues.items():
        model.add(on[cell] == (clue if grid.kind == "yinyang" else 0))
    genre = {"kurodoko": _kurodoko, "yinyang": _yinyang, "nurikabe": _nurikabe}.get(
        grid.kind, _tapa
    )
    genre(model, grid, on)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 0
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.symmetry_level = 0
    boards, conflicts = [], 0
    while len(boards) < 2:
        solver.parameters.max_time_in_seconds = max(deadline - time.perf_counter(), 0)
        status = solver.solve(model)
        conflicts += solver.num_conflicts
        if status == cp_model.INFEASIBLE:
            break
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return Answer("unknown")
        shaded = {cell for cell in grid.cells if solver.boolean_value(on[cell])}
        boards.append(grid.board(shaded))
        model.add_bool_or(~on[cell] if cell in shaded else on[cell] for cell in grid.cells)
    return Answer.of(boards, conflicts)
