# Rooms whose cells of a colour connect, and gravity, in lanes. The rooms cover the grid.
#
# A cell's *level* is the number of shaded cells below it. All those of a room fall equally far.

cdef enum:
    MOST_STACKED = LONGEST_PROBED_SIDE // 2


cdef inline void connect_rooms(const Probe* p, Lanes live) noexcept nogil:
    cdef Py_ssize_t color = p.room_color
    cdef Lanes[MOST_PROBED_CELLS] started
    cdef Lanes* cell
    cdef Lanes seen
    cdef int room
    for room in range(p.room_count):
        seen = NO_LANES
        for cell in p.rooms[room].items[:p.rooms[room].size]:
            cell[REACHED] = cell[color] & ~seen
            seen |= cell[color]
        started[room] = seen
    flood_lanes(p, 1 - color, live)
    for room in range(p.room_count):
        for cell in p.rooms[room].items[:p.rooms[room].size]:
            cell[1 - color] |= started[room] & ~cell[REACHED]


cdef void fence_rooms(const Probe* p) noexcept nogil:
    cdef Lanes* cell
    cdef Notes* notes
    for cell in p.cells.items[:p.cells.size]:
        notes = notes_of(cell)
        notes.fenced[0] = -(notes.room != notes_of(cell + EAST).room)
        notes.fenced[1] = -(notes.room != notes_of(cell + SOUTH).room)


cdef inline void stack_column(const Probe* p, Py_ssize_t col) noexcept nogil:
    """The ways up the column, and then the ways down it, leave what each cell may be."""
    cdef Py_ssize_t rows = p.rows, half = rows // 2, column = rows * (half + 1), height, level
    cdef Py_ssize_t low, high
    cdef Lanes[LONGEST_PROBED_SIDE][MOST_STACKED + 1] unshaded
    cdef Lanes[MOST_STACKED + 2] ways
    cdef Lanes shaded, risen, any_shaded, any_unshaded
    cdef Lanes* cell = p.board + FIRST_CELL + rows * SOUTH + col * EAST
    cdef Lanes* levels
    cdef Lanes* falls
    ways[0] = ALL_LANES
    for height in range(rows):
        cell, low, high = cell - SOUTH, max(height - half, 0), min(height, half)
        levels = p.levels + (col + 1) * column + height * (half + 1)
        falls, risen = p.falls + (notes_of(cell).room - 1) * (half + 1) + height, NO_LANES
        for level in range(low, high + 1):
            shaded = ways[level] & ~cell[UNSHADED] & falls[-level]
            shaded &= ~cell[SHADED - EAST] | levels[level - column]
            shaded &= ~cell[SHADED + EAST] | levels[level + column]
            levels[level], unshaded[height][level] = shaded, ways[level] & ~cell[SHADED]
            ways[level], risen = unshaded[height][level] | risen, shaded
        ways[high + 1] = risen
    ways[half], ways[half + 1] = ALL_LANES, NO_LANES
    for height in range(rows - 1, -1, -1):
        low, high = max(height - half, 0), min(height, half)
        levels = p.levels + (col + 1) * column + height * (half + 1)
        falls = p.falls + (notes_of(cell).room - 1) * (half + 1) + height
        any_shaded = any_unshaded = NO_LANES
        if height >= half:
            ways[low] = NO_LANES
        for level in range(low, high + 1):
            levels[level] &= ways[level + 1]
            ways[level] &= unshaded[height][level]
            any_shaded, any_unshaded = any_shaded | levels[level], any_unshaded | ways[level]
            ways[level] |= levels[level]
            falls[-level] &= ~cell[SHADED] | levels[level]
        for level in range(height - half, low):
            falls[-level] &= ~cell[SHADED]
        for level in range(high + 1, height + 1):
            falls[-level] &= ~cell[SHADED]
        cell[UNSHADED] |= ~any_shaded
        cell[SHADED] |= ~any_unshaded
        cell += SOUTH


cdef inline bint is_settled(const Probe* p, Py_ssize_t col) noexcept nogil:
    cdef const Lanes* cell = p.board + FIRST_CELL + col * EAST
    cdef bint known = True
    cdef Py_ssize_t _
    for _ in range(p.rows):
        known, cell = known & (is_fact(cell) | is_fact(cell + 1)), cell + SOUTH
    return known


cdef inline void probe_gravity(Probe* p) noexcept nogil:
    """A column whose cells are all known is read once more."""
    cdef Py_ssize_t col, i
    for i in range(p.cols):
        col = p.cols - 1 - i if p.rounds & 1 else i
        if not p.settled_columns >> col & 1:
            p.settled_columns |= is_settled(p, col) << col
            stack_column(p, col)


cdef inline int gravity_words(const Probe* p) noexcept nogil:
    return (p.room_count + (p.cols + 2) * p.rows) * (p.rows // 2 + 1)


cdef inline void forget_falls(Probe* p) noexcept nogil:
    cdef Lanes* words = p.falls
    cdef Py_ssize_t i
    for i in range(gravity_words(p)):
        words[i] = ALL_LANES
    p.settled_columns = 0


cdef bint plan_room(Probe* p, Cells* room, const List* lists) noexcept nogil:
    cdef Lanes** cells = room.items + room.size
    cdef int place
    if p.room_count and p.room_color != first_of(lists, 0) or lists[1].size == 0:
        return False
    for place in lists[1].items[:lists[1].size]:
        if place == 0 or notes_of(p.of_variable[place]).room:
            return False
        notes_of(p.of_variable[place]).room = p.room_count + 1
        add_cell(room, p.of_variable[place])
    p.rooms[p.room_count], p.room_color = Cells(cells, lists[1].size), first_of(lists, 0)
    p.room_count += 1
    p.cells_in_rooms += lists[1].size
    return True
