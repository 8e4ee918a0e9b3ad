# Rooms: the largest sets of cells that reach each other without crossing a wall.

cdef enum:
    JOINS_LEFT = 1
    JOINS_UP = 2

cdef struct Rooms:
    uint8_t* walled  # by cell: a bit for each side that has a wall
    int* group_at    # by cell: where its room starts in `groups`
    int* groups      # each room's size and cells, in the order of their first cells
    int size


cdef inline void wall_off(const Grid* grid, Rooms* rooms, int cell, int other) noexcept nogil:
    """A wall blocks the two cells by whichever sides they meet."""
    cdef int side
    for side in range(grid.degree):
        rooms.walled[cell] |= (sides_of(grid, cell)[side] == other) << side


cdef void read_walls(const Grid* grid, Rooms* rooms, const int* walls, int ints) noexcept nogil:
    cdef int first, second, is_level, i
    for i in range(0, ints, 4):
        if grid.plain:  # The first is above the second or left of it, and at most one step outside.
            first, is_level = place_at(grid, walls[i], walls[i + 1]), walls[i] == walls[i + 2]
            second = sides_of(grid, first)[2 - is_level]
            rooms.walled[first] |= (second != 0) << 2 - is_level
            rooms.walled[second] |= (second != 0) << 3 * is_level
            continue
        first = locate(grid, walls[i], walls[i + 1])
        second = locate(grid, walls[i + 2], walls[i + 3])
        if first and second:
            wall_off(grid, rooms, first, second)
            wall_off(grid, rooms, second, first)


cdef inline void join_rooms(int* first, int a, int b) noexcept nogil:
    """In a forest whose roots are the rooms' first cells, and are seldom over two steps away."""
    cdef int one = first[first[first[a]]], other = first[first[first[b]]]
    while (first[one] != one) | (first[other] != other):
        first[one], first[other] = first[first[one]], first[first[other]]
        one, other = first[one], first[other]
    first[one] = first[other] = first[first[a]] = min(one, other)


cdef void find_first_cells(
    const int* joins, int places, int stride, int* first, int* links
) noexcept nogil:
    """For each place of a flat grid, an earlier cell of its room, or itself if there is none."""
    cdef int start = 0, count = 0, cell
    for cell in range(places):
        first[cell] = start = cell + (start - cell & -(joins[cell] & JOINS_LEFT))
    for cell in range(stride, places):  # Two runs need one link.
        links[count] = cell
        count += joins[cell] >> 1 & ~(joins[cell] & joins[cell - stride] & joins[cell - 1] >> 1)
    for cell in links[:count]:
        join_rooms(first, cell, cell - stride)


cdef void join_cells(Engine* e, const uint8_t* walled, int* first) noexcept nogil:
    cdef const Grid* grid = &e.grid
    cdef const int* sides
    cdef int* joins = e.scratch[2]
    cdef int cell, side
    for cell in range(grid.slots):
        sides, first[cell] = sides_of(grid, cell), cell
        joins[cell] = (sides[3] != 0) & ~walled[cell] >> 3 | ((sides[0] != 0) & ~walled[cell]) << 1
    if grid.plain:
        find_first_cells(joins, grid.slots, grid.stride, first, e.queue)
    for cell in range(0 if grid.plain else grid.slots):
        for side in range(grid.degree):
            if sides_of(grid, cell)[side] and not walled[cell] >> side & 1:
                join_rooms(first, cell, sides_of(grid, cell)[side])


cdef Rooms* find_rooms(Engine* e, const int* walls, int wall_ints) except NULL nogil:
    cdef const Grid* grid = &e.grid
    cdef Rooms* rooms = <Rooms*>take(e, sizeof(Rooms))
    cdef int* first = e.scratch[0]
    cdef int* sizes = e.scratch[1]
    cdef int* group_at = <int*>take_zeroed(e, grid.slots * sizeof(int))
    cdef int* groups = take_ints(e, 2 * grid.cell_count + 2)
    cdef int size = 0, count = 0, cell, i
    rooms.walled = <uint8_t*>take_zeroed(e, grid.slots)
    read_walls(grid, rooms, walls, wall_ints)
    join_cells(e, rooms.walled, first)
    for cell in range(grid.slots):
        sizes[cell], first[cell] = 0, first[first[cell]]
        sizes[first[cell]] += 1
        e.queue[count] = cell
        count += (first[cell] == cell) & (grid.having[SHADED][cell] != NEVER)
    for i in range(count):  # From here on, `sizes` has where each room's next cell goes.
        cell = e.queue[i]
        group_at[cell], groups[size] = size, sizes[cell]
        size, sizes[cell] = size + 1 + sizes[cell], size + 1
    for cell in range(grid.slots):
        if grid.having[SHADED][cell] != NEVER:
            group_at[cell], groups[sizes[first[cell]]] = group_at[first[cell]], cell
            sizes[first[cell]] += 1
    rooms.group_at, rooms.groups, rooms.size = group_at, groups, size
    spend(e, grid.cell_count >> 2)
    return rooms


cdef inline Rooms* rooms_of(Engine* e, Ground* g) except NULL nogil:
    if g.rooms == NULL:
        g.rooms = find_rooms(e, g.program + PROGRAM_HEADER, g.program[PROGRAM_WALL_INTS])
    return g.rooms


cdef int all_rooms(Engine* e, Ground* g, const List* operands) except -1 nogil:
    cdef const Rooms* rooms = rooms_of(e, g)
    return extend(&g.result, rooms.groups, rooms.size)


cdef int room_of_cell(Engine* e, Ground* g, const List* operands) except -1 nogil:
    cdef const Rooms* rooms = rooms_of(e, g)
    cdef const int* group = rooms.groups + rooms.group_at[operands[0].items[0]]
    return extend(&g.result, group + 1, group[0])


cdef int rooms_without(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """The rooms that have none of these cells."""
    cdef const Rooms* rooms = rooms_of(e, g)
    cdef uint32_t stamp = new_stamps(e, 1)
    cdef int at = 0, i
    for i in range(operands[0].size):
        if operands[0].items[i]:
            e.mark[rooms.groups[rooms.group_at[operands[0].items[i]] + 1]] = stamp
    while at < rooms.size:
        if e.mark[rooms.groups[at + 1]] != stamp:
            extend(&g.result, rooms.groups + at, 1 + rooms.groups[at])
        at += 1 + rooms.groups[at]
    return 0


cdef int sort_into_rooms(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """For each room, a group of the first list's members whose cell in the second is there."""
    cdef const Rooms* rooms = rooms_of(e, g)
    cdef const int* cells = operands[1].items
    cdef int* next_slot = <int*>take_zeroed(e, (rooms.size + 1) * sizeof(int))
    cdef int at = 0, size, i
    for i in range(operands[0].size):
        next_slot[rooms.group_at[cells[i]]] += cells[i] != 0
    reserve(&g.result, rooms.size + operands[0].size)
    while at < rooms.size:
        size, next_slot[at] = next_slot[at], g.result.size + 1
        g.result.items[g.result.size] = size
        g.result.size += 1 + size
        at += 1 + rooms.groups[at]
    for i in range(operands[0].size):
        if cells[i]:
            g.result.items[next_slot[rooms.group_at[cells[i]]]] = operands[0].items[i]
            next_slot[rooms.group_at[cells[i]]] += 1
    return 0


cdef int outside_rooms(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """The members of the first list that have no cell in the second."""
    cdef int i
    for i in range(operands[0].size):
        if not operands[1].items[i]:
            push(&g.result, operands[0].items[i])
    return 0


cdef int room_neighbours(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """Each pair of rooms that share an edge, once. They are numbered from 0."""
    cdef const Rooms* rooms = rooms_of(e, g)
    cdef int* number_of = e.scratch[0]
    cdef int at = 0, number = 0, i, side, cell, first
    cdef uint32_t stamp
    while at < rooms.size:
        stamp, number_of[rooms.groups[at + 1]] = new_stamps(e, 1), number
        for i in range(rooms.groups[at]):
            for side in range(e.grid.degree):
                cell = sides_of(&e.grid, rooms.groups[at + 1 + i])[side]
                first = rooms.groups[rooms.group_at[cell] + 1]
                if cell and rooms.group_at[cell] < at and e.mark[first] != stamp:
                    e.mark[first] = stamp
                    push(&g.result, number_of[first])
                    push(&g.result, number)
        at, number = at + 1 + rooms.groups[at], number + 1
    return 0


cdef int walls_by_place(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """For each place, a bit for each side that has a wall."""
    cdef const uint8_t* walled = rooms_of(e, g).walled
    cdef int place
    reserve(&g.result, e.grid.slots)
    for place in range(e.grid.slots):
        g.result.items[place] = walled[place]
    g.result.size = e.grid.slots
    return 0


cdef int beside_walls(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """For each wall between two cells, the earlier of them or, if the number is 1, the later."""
    cdef const uint8_t* walled = rooms_of(e, g).walled
    cdef bint wants_later = operands[0].items[0]
    cdef int count = 0, cell, side, other
    reserve(&g.result, e.grid.degree * e.grid.cell_count)
    for cell in range(e.grid.slots):
        for side in range(e.grid.degree):
            other = sides_of(&e.grid, cell)[side]
            g.result.items[count] = other if wants_later else cell
            count += walled[cell] >> side & (other >= cell)
    g.result.size = count
    return 0


cdef inline bint is_walled(
    const Grid* grid, const uint8_t* walled, int cell, int other
) noexcept nogil:
    cdef int found = False, side
    for side in range(grid.degree):
        found |= walled[cell] >> side & (sides_of(grid, cell)[side] == other)
    return found


cdef inline int list_run(
    Engine* e, const uint8_t* walled, int cell, int side, int walls, int* cells
) noexcept nogil:
    """The cells straight on from one until so many walls are crossed. Gives their number, or 0."""
    cdef const Grid* grid = &e.grid
    cdef int size = 1, row = 0, col = 0, other
    cdef uint32_t stamp = new_stamps(e, 1)
    if grid.flips:  # Past such a seam, the run leaves cells by another side.
        row, col = row_of(grid, cell), col_of(grid, cell)
    e.mark[0] = e.mark[cell] = stamp
    cells[0] = cell
    while walls:
        if grid.flips:
            row, col = row + STEP_ROW[2 * side], col + STEP_COL[2 * side]
            other = locate(grid, row, col)
            walls -= is_walled(grid, walled, cell, other)
        else:
            other = sides_of(grid, cell)[side]
            walls -= walled[cell] >> side & 1
        if e.mark[other] == stamp:
            return 0
        cell = cells[size] = other
        size, e.mark[other] = size + 1, stamp
    return size


cdef int state_no_runs_across(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """No straight run of distinct squares crosses so many walls and is all of a colour."""
    cdef const uint8_t* walled = rooms_of(e, g).walled
    cdef int headings = 0b1111 if e.grid.flips else 0b0110, other = 1 - operands[1].items[0]
    cdef int* lits = e.queue
    cdef int cell, sides, size, i
    for cell in range(e.grid.slots):
        sides = walled[cell] & headings
        while sides:
            size = list_run(e, walled, cell, lowest_bit(sides), operands[0].items[0], lits)
            sides &= sides - 1
            for i in range(size):
                lits[i] = 2 * lits[i] + other
            if size:
                state_clause(g, lits, size)
            spend(e, 1 + (size >> 2))
    return 0


register_operation("rooms", "", all_rooms)
register_operation("room", "v", room_of_cell)
register_operation("rooms_without", "v", rooms_without)
register_operation("into_rooms", "vv", sort_into_rooms)
register_operation("outside_rooms", "vv", outside_rooms)
register_operation("room_neighbours", "", room_neighbours)
register_operation("walls", "", walls_by_place)
register_operation("beside_walls", "n", beside_walls)
register_operation("no_runs_across", "nn", state_no_runs_across)
