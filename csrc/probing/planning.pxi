# Reads a ground form into a probe. Unless lanes can take all of its constraints, none is run.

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
    if kind == CLAUSE and record[GROUND_HEADER] == 2 and not is_conditional(record):
        plan_pair(p, record + GROUND_HEADER + 1)
        return True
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
        return plan_areas(p, lists[0].items)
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


cdef void mark_border(const Probe* p) noexcept nogil:
    cdef Lanes* cell
    cdef int i
    for i in range(p.rows):
        cell = p.board + FIRST_CELL + i * SOUTH
        notes_of(cell).on_border = notes_of(cell + (p.cols - 1) * EAST).on_border = -1
    for i in range(p.cols):
        cell = p.board + FIRST_CELL + i * EAST
        notes_of(cell).on_border = notes_of(cell + (p.rows - 1) * SOUTH).on_border = -1


cdef void list_slanted(Probe* p) noexcept nogil:
    cdef Lanes** listed = p.slanted.items
    cdef Lanes* first = p.board + FIRST_CELL
    cdef Py_ssize_t rows = p.rows, cols = p.cols, slant, row
    for slant in range(rows + cols - 1):
        for row in range(max(slant - cols + 1, 0), min(slant + 1, rows)):
            listed[0], listed = first + slant * EAST + row * (SOUTH - EAST), listed + 1
    p.slanted.size = p.cells.size


cdef int lay_out_probe(Engine* e, Probe* p) except -1 nogil:
    cdef const Grid* grid = &e.grid
    cdef int records = e.ground.constraints.size // GROUND_HEADER, row, lit
    cdef Py_ssize_t cols = grid.cols, col
    cdef Lanes* cell
    memset(p, 0, sizeof(Probe))
    p.rows, p.cols, p.margin, p.board = grid.rows, grid.cols, 1, take_lanes(e, PLANES * PLANE)
    p.connected = p.no_loops = p.line = UNDECIDED
    reserve_cells(e, &p.cells, grid.cell_count)
    reserve_cells(e, &p.slanted, grid.cell_count)
    reserve_cells(e, &p.undecided, grid.cell_count)
    reserve_cells(e, &p.awake, grid.cell_count)
    reserve_cells(e, &p.pairs, 2 * records)
    reserve_cells(e, &p.alike, 2 * records)
    p.spare_relays = <Lanes**>take(e, 2 * grid.cell_count * sizeof(Lanes*))
    p.other_relays = p.spare_relays + grid.cell_count
    p.counts = <LaneCount*>take(e, 2 * records * sizeof(LaneCount))
    p.terms = <Term*>take(e, MOST_TERMS * sizeof(Term))
    p.rooms = <Cells*>take(e, grid.cell_count * sizeof(Cells))
    p.of_variable = <Lanes**>take(e, e.ground.variable_count * sizeof(Lanes*))
    p.of_variable[0], p.board[ALWAYS], p.board[NEVER] = p.board, ALL_LANES, NO_LANES
    cdef Lanes** listed = p.cells.items
    cdef Lanes** of_place
    for row in range(grid.rows):
        cell, of_place = p.board + FIRST_CELL + row * SOUTH, p.of_variable + place_at(grid, row, 0)
        for col in range(cols):
            cell[UNSHADED] = cell[SHADED] = NO_LANES
            of_place[col] = listed[col] = cell
            cell += EAST
        listed += cols
    p.cells.size = grid.cell_count
    # Not by `fill_cells`: a compiler may assume that a store of lanes changes no notes.
    for row in range(-1, grid.rows + 1 if e.ground.kinds & NOTED_KINDS else -1):
        cell = p.board + FIRST_CELL + row * SOUTH - EAST
        memset(cell + REACHED, 0, (cols + 2) * EAST * sizeof(Lanes))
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
    if has_chains(p):
        mark_border(p)
    if p.area == 3 or p.no_loops != UNDECIDED or p.line != UNDECIDED or (
        p.connected != UNDECIDED and not has_chains(p)
    ):
        list_slanted(p)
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
