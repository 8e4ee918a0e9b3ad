# Reads a ground form into a probe, runs that, and hands the facts to the engine. A puzzle is probed
# only if it is small and flat, and if lanes can take all of its constraints.

cdef enum:
    MOST_ROUNDS = 150
    LONGEST_PROBED_FORM = 1 << 14

cdef uint64_t PROBED_KINDS = sum([
    1 << code for code in (
        CLAUSE, ALIKE, COUNTED, PRESENT, PATTERN, NO_BLOCK, AREAS, CONNECTED, CONNECTED_WITHIN,
        NO_LOOPS, NEIGHBOURS, ROUTE, GRAVITY,
    )
])
cdef uint64_t NOTED_KINDS = sum([
    1 << code for code in (CONNECTED, CONNECTED_WITHIN, NO_LOOPS, NEIGHBOURS, ROUTE)
])


cdef inline bint ask_for_color(int* asked, int color) noexcept nogil:
    """False if the same is asked of the other colour."""
    if asked[0] == UNDECIDED:
        asked[0] = color
    return asked[0] == color


cdef inline bint plan_constraint(
    const Engine* e, Probe* p, Cells* room, const int* record
) noexcept nogil:
    """Whether lanes can take it."""
    cdef List[MAX_LISTS] lists
    cdef int kind = record[GROUND_KIND], when = record[GROUND_WHEN]
    read_lists(record, lists)
    if record[GROUND_RESULT]:
        return kind == ROUTE and plan_route(p, lists, record[GROUND_RESULT])
    if kind == CLAUSE:
        plan_count(p, room, lists, lanes_of(p, when), 1, UNBOUNDED)
    elif kind == COUNTED and lists[1].size == 2 and lists[2].size == 0:
        plan_count(p, room, lists, lanes_of(p, when), lists[1].items[0], lists[1].items[1])
    elif when != ALWAYS:
        return False
    elif kind == ALIKE:
        plan_alike(p, lists[0].items)
    elif kind == PATTERN:
        return plan_pattern(e, p, lists)
    elif kind == NO_BLOCK:
        p.blocks |= 1 << first_of(lists, 0)
    elif kind == AREAS:
        return lists[0].items[1] == 2 and ask_for_color(&p.dominoes, first_of(lists, 0))
    elif kind == CONNECTED:
        return ask_for_color(&p.connected, first_of(lists, 0))
    elif kind == CONNECTED_WITHIN:
        return plan_room(p, room, lists)
    elif kind == NO_LOOPS:
        p.blocks |= 1 << first_of(lists, 0)
        return ask_for_color(&p.no_loops, first_of(lists, 0))
    elif kind == NEIGHBOURS:
        return plan_neighbours(p, lists)
    else:
        return kind == PRESENT or kind == GRAVITY
    return True


cdef void start_notes(Probe* p) noexcept nogil:
    cdef int row, col, slant
    cdef Lanes* cell
    fill_margin(p, REACHED, 1, NO_LANES, NO_LANES)
    fill_cells(p, REACHED, NO_LANES, NO_LANES)
    for row in range(p.rows):
        cell = p.board + FIRST_CELL + row * SOUTH
        notes_of(cell).on_border = notes_of(cell + (p.cols - 1) * EAST).on_border = -1
    for col in range(p.cols):
        cell = p.board + FIRST_CELL + col * EAST
        notes_of(cell).on_border = notes_of(cell + (p.rows - 1) * SOUTH).on_border = -1
    for slant in range(p.rows + p.cols - 1):
        for row in range(max(slant - p.cols + 1, 0), min(slant + 1, p.rows)):
            add_cell(&p.slanted, p.board + FIRST_CELL + row * SOUTH + (slant - row) * EAST)


cdef int lay_out_probe(Engine* e, Probe* p) except -1 nogil:
    cdef const Grid* grid = &e.grid
    cdef int records = e.ground.constraints.size // GROUND_HEADER, row, col, place, lit
    cdef Lanes* cell
    memset(p, 0, sizeof(Probe))
    p.rows, p.cols, p.margin, p.board = grid.rows, grid.cols, 1, take_lanes(e, PLANES * PLANE)
    p.dominoes = p.connected = p.no_loops = p.line = UNDECIDED
    reserve_cells(e, &p.cells, grid.cell_count)
    reserve_cells(e, &p.slanted, grid.cell_count)
    reserve_cells(e, &p.undecided, grid.cell_count)
    reserve_cells(e, &p.awake, grid.cell_count)
    reserve_cells(e, &p.pairs, 2 * records)
    reserve_cells(e, &p.alike, 2 * records)
    p.counts = <LaneCount*>take(e, 2 * records * sizeof(LaneCount))
    p.terms = <Term*>take(e, MOST_TERMS * sizeof(Term))
    p.rooms = <Cells*>take(e, grid.cell_count * sizeof(Cells))
    p.of_variable = <Lanes**>take(e, e.ground.variable_count * sizeof(Lanes*))
    p.of_variable[0], p.board[ALWAYS], p.board[NEVER] = p.board, ALL_LANES, NO_LANES
    for row in range(grid.rows):
        cell, place = p.board + FIRST_CELL + row * SOUTH, place_at(grid, row, 0)
        for col in range(grid.cols):
            cell[UNSHADED], cell[SHADED], p.of_variable[place + col] = NO_LANES, NO_LANES, cell
            p.cells.items[row * grid.cols + col], cell = cell, cell + EAST
    p.cells.size = grid.cell_count
    if e.ground.kinds & NOTED_KINDS:
        start_notes(p)
    for lit in e.ground.facts.items[:e.ground.facts.size]:
        lanes_of(p, lit)[0] = ALL_LANES
    return 0


cdef int plan_probe(Engine* e, Probe* p) except -1 nogil:
    """Whether lanes can take all the constraints."""
    cdef const int* record = e.ground.constraints.items
    cdef const int* end = record + e.ground.constraints.size
    cdef Cells room
    reserve_cells(e, &room, 2 * e.ground.constraints.size)
    lay_out_probe(e, p)
    while record < end:
        if not plan_constraint(e, p, &room, record):
            return False
        record += record[GROUND_LENGTH]
    if p.room_count:
        if p.cells_in_rooms < p.cells.size or p.connected != UNDECIDED:
            return False
        fence_rooms(p)
    if p.path_ends[0] and not p.connected == p.no_loops == p.line:
        return False
    if p.path_ends[0] == NULL and p.line == p.connected != UNDECIDED:
        run_between_ends(p)
    if e.ground.kinds >> GRAVITY & 1:
        if p.rows % 2 or p.room_count == 0 or p.room_color != SHADED:
            return False
        p.falls = take_lanes(e, gravity_words(p))
        p.levels = p.falls + p.room_count * (p.rows // 2 + 1)
    return True


cdef inline bint may_be_probed(const Engine* e) noexcept nogil:
    cdef const Grid* grid = &e.grid
    return (
        e.ground.kinds & ~PROBED_KINDS == 0 and grid.plain and not grid.has_holes
        and 4 * grid.cell_count <= MOST_PROBED_CELLS * LANE_WORDS
        and max(grid.rows, grid.cols) <= LONGEST_PROBED_SIDE
        and e.ground.constraints.size <= LONGEST_PROBED_FORM
        and not (CHECKED and getenv("FASTSOLVE_SWITCH_OFF"))
    )


cdef int probe_ground(Engine* e) except -1 nogil:
    """Whether it could be probed. If so, what was found is on the board, or `e.failed` is set."""
    cdef int work = 1 + e.grid.cell_count // 2, count = 0, row, col, place
    cdef int* facts = e.queue
    cdef const Lanes* cell
    cdef Probe p
    if not plan_probe(e, &p):
        return False
    p.most_rounds = <int>min(MOST_ROUNDS, (e.limits.budget - e.effort.work) // work + 1)
    probe_on_this_cpu(&p)
    e.failed |= p.is_refuted
    for row in range(0 if e.failed else p.rows):
        cell, place = p.board + FIRST_CELL + row * SOUTH, place_at(&e.grid, row, 0)
        for col in range(p.cols):
            facts[count] = 2 * (place + col) + is_fact(cell + SHADED)
            count, cell = count + (is_fact(cell + UNSHADED) | is_fact(cell + SHADED)), cell + EAST
    take_given(e, facts, count)
    spend(e, work * p.rounds)
    return True


cdef int checked_already(Engine* e) except -1 nogil:
    return 0


cdef int load_and_probe(Engine* e, const Source* source) except -1 nogil:
    """As `load_program`, for one question about all the solutions. Where the probe leaves a single
    board, the last check says whether that is one, and no constraint is built."""
    begin_engine(e, source, False)
    if not (may_be_probed(e) and probe_ground(e)) or not e.failed and next_open_cell(e, 0):
        return finish_engine(e, source)
    e.ground.constraints.size = e.setup.stated
    e.failed, e.last_check = e.failed or not is_solution(e), checked_already
    return 0
