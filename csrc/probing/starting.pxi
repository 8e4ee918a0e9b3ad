# Which puzzles are probed, and how the facts reach the engine.

cdef enum:
    MOST_ROUNDS = 150
    LONGEST_PROBED_FORM = 1 << 14

cdef uint64_t PROBED_KINDS = sum([
    1 << code for code in (
        CLAUSE, ALIKE, COUNTED, PRESENT, PATTERN, NO_BLOCK, AREAS, CONNECTED, CONNECTED_WITHIN,
        NO_LOOPS, NEIGHBOURS, ROUTE, GRAVITY,
    )
])


cdef inline bint may_be_probed(const Engine* e) noexcept nogil:
    cdef const Grid* grid = &e.grid
    return (
        e.ground.kinds & ~PROBED_KINDS == 0 and grid.plain and not grid.has_holes
        and LANE_WORDS > 1 and grid.cell_count <= MOST_PROBED_CELLS
        and max(grid.rows, grid.cols) <= LONGEST_PROBED_SIDE
        and e.ground.constraints.size <= LONGEST_PROBED_FORM
        # A probe would make up for a propagator that the checking build has switched off.
        and not (CHECKED and getenv("FASTSOLVE_SWITCH_OFF"))
    )


cdef int probe_ground(Engine* e, const int8_t** found) except -1 nogil:
    """After `begin_engine`. If it runs, it sets `e.failed`, or else `found` to the cells as far as
    they are known."""
    cdef int work = 1 + e.grid.cell_count // 2, i
    cdef int8_t* known
    cdef const Lanes* cell
    cdef Probe p
    if not (may_be_probed(e) and plan_probe(e, &p)):
        return 0
    p.most_rounds = <int>min(MOST_ROUNDS, (e.limits.budget - e.effort.work) // work + 1)
    probe_on_this_cpu(&p)
    spend(e, work * p.rounds)
    e.failed |= p.is_refuted
    if e.failed:
        return 0
    found[0] = known = <int8_t*>take(e, p.cells.size)
    for i in range(p.cells.size):
        cell = p.cells.items[i]
        known[i] = is_fact(cell + SHADED) | (is_fact(cell + SHADED) | is_fact(cell + UNSHADED)) - 1
    return 0


cdef int finish_probed(Engine* e, const Source* source, const int8_t* known) except -1 nogil:
    e.lits.size = 0
    if known:
        list_givens(&e.grid, known, &e.lits)
    take_given(e, e.lits.items, e.lits.size)
    return finish_engine(e, source)


cdef int load_and_probe(Engine* e, const Source* source) except -1 nogil:
    """As `load_program`, for one question about all the solutions."""
    cdef const int8_t* known = NULL
    begin_engine(e, source, False)
    probe_ground(e, &known)
    return finish_probed(e, source, known)
