# The cells of one colour are connected.
#
# Quick reasoning comes from connected_compact.pxi or connected_pieces.pxi, by the kind of grid.
# Both share a span. It gives their reasons, and its own pass finds every cut cell.
# Where no two cells of the other colour may touch, diagonals.pxi does it all.


cdef int connected_holds(FullBoard* board, const List* lists) except -1 nogil:
    """The list has the colour."""
    cdef const Grid* grid = board.grid
    cdef int color = first_of(lists, 0)
    if grid.compact == 2:
        return is_one_piece(board, color, 2, False)
    if grid.compact == 3:
        return is_one_piece(board, color, 3, False)
    if grid.compact == 4:
        return is_one_piece(board, color, 4, False)
    if grid.compact == 6:
        return is_one_piece(board, color, 6, False)
    if grid.dealt == 2:
        return is_one_piece(board, color, 2, True)
    if grid.dealt:
        return is_one_piece(board, color, grid.dealt, grid.degree == 6)
    cdef int8_t* colors = copy_colors(board)
    cdef const int8_t* first = <const int8_t*>memchr(colors, color, grid.slots)
    if first == NULL:
        return True
    spread_from(grid, colors, <int>(first - colors), board.queue)
    return memchr(colors, color, grid.slots) == NULL


cdef int span_color(Engine* e, int color) except -1 nogil:
    cdef Span* span = new_grid_span(e, ALWAYS, e.grid.having[color])
    span.color = color
    span.base.due = INT64_MAX  # Not until it is called for.
    if not e.grid.dealt:
        return add_connectivity(e, span)
    cdef Splitter* splitter = new_splitter(e, span)
    if e.grid.compact:  # Fences are for squares.
        e.setup.splitters[color] = splitter
    return 0


cdef int enforce_connected(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef int color = first_of(constraint.lists, 0)
    cdef bint is_rectangle = e.grid.plain and not e.grid.has_holes
    if is_rectangle and min(e.grid.rows, e.grid.cols) > 1 and never_touch(e, 1 - color):
        e.setup.diagonals = new_diagonals(e, 1 - color)
    else:
        span_color(e, color)
    e.setup.connected[color] = True
    e.default_color = color
    if e.setup.connected[1 - color]:
        keep_colors_from_crossing(e, ALWAYS)
    return 0


cdef int connected_within_holds(FullBoard* board, const List* lists) except -1 nogil:
    """Lists: the colour, and the cells through which alone those of them that have it connect."""
    cdef const List* cells = &lists[1]
    cdef int color = first_of(lists, 0), start = 0, i
    cdef int8_t* colors = <int8_t*>board.notes
    cdef int stride = board.grid.stride, cell, side
    # Only these cells and the places beside them are ever read.
    for i in range(cells.size):
        cell = cells.items[i]
        for side in range(board.grid.degree):
            colors[sides_of(board.grid, cell)[side]] = UNDECIDED
        if cell:
            colors[cell - stride] = colors[cell + stride] = UNDECIDED
            colors[cell - 1] = colors[cell + 1] = UNDECIDED
    for i in range(cells.size):
        colors[cells.items[i]] = board.color[cells.items[i]]
        start = cells.items[i] if colors[cells.items[i]] == color else start
    if start:
        spread_from(board.grid, colors, start, board.queue)
    for i in range(cells.size):
        if colors[cells.items[i]] == color:
            return False
    return True


cdef int connect_within(Engine* e, int guard, const int* lits, int count) except -1 nogil:
    """The literals are of different cells."""
    cdef int degree = e.grid.degree, node, side, cell
    cdef int* member = take_ints(e, count + 1)
    cdef int* adjacent = <int*>take_zeroed(e, (count + 1) * degree * sizeof(int))
    cdef int* node_of = e.scratch[0]
    cdef uint32_t stamp = new_stamps(e, 1)
    member[0] = NEVER
    for node in range(1, count + 1):
        cell, member[node] = lits[node - 1] >> 1, lits[node - 1]
        e.mark[cell], node_of[cell] = stamp, node
    for node in range(1, count + 1):
        for side in range(degree):
            cell = sides_of(&e.grid, member[node] >> 1)[side]
            adjacent[node * degree + side] = node_of[cell] if e.mark[cell] == stamp else 0
    return watch_members(e, new_span(e, guard, member, count + 1, adjacent, degree))


cdef int enforce_connected_within(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef const List* cells = &constraint.lists[1]
    cdef int* lits = e.queue
    cdef Group* group = NULL
    cdef int count = 0, i
    cdef uint32_t stamp = new_stamps(e, 1)
    e.mark[0] = stamp
    for i in range(cells.size):
        lits[count] = 2 * cells.items[i] + first_of(constraint.lists, 0)
        count += e.mark[cells.items[i]] != stamp
        e.mark[cells.items[i]] = stamp
    if constraint.guard != ALWAYS:
        return connect_within(e, constraint.guard, lits, count)
    if count:
        find_group(e, lits, count, &group)
        group.is_connected = True
    return 0


cdef int CONNECTED = register_kind("connected", "n", connected_holds, enforce_connected)
cdef int CONNECTED_WITHIN = register_kind(
    "connected_within", "nv", connected_within_holds, enforce_connected_within, True
)
