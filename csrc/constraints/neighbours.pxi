# None of some cells has a colour and from so many to so many neighbours of that colour.
# Lists: the colour, the least (up to 4) and the most; and the cells, which all exist and differ.
# A cell that is a neighbour twice counts once.


cdef inline int list_neighbours(const Grid* grid, int cell, int* found) noexcept nogil:
    cdef int count = 0, side, i
    for side in range(grid.degree):
        found[count] = sides_of(grid, cell)[side]
        for i in range(count if grid.wraps else 0):
            found[count] *= found[i] != found[count]
        count += found[count] != 0
    return count


cdef int neighbours_hold(FullBoard* board, const List* lists) except -1 nogil:
    cdef const int* numbers = lists[0].items
    cdef int[6] sides
    cdef int broken = False, count, cell, i
    for cell in lists[1].items[:lists[1].size]:
        count = 0
        if board.grid.wraps:
            for i in range(list_neighbours(board.grid, cell, sides)):
                count += board.color[sides[i]] == numbers[0]
        else:
            for i in range(board.grid.degree):
                count += board.color[sides_of(board.grid, cell)[i]] == numbers[0]
        broken |= (board.color[cell] == numbers[0]) & (numbers[1] <= count) & (count <= numbers[2])
    return not broken


cdef int bar_neighbours(
    Engine* e, int guard, int color, const List* cells, int low, int high
) except -1 nogil:
    cdef int[6] lits
    cdef int[4] ends = [0, low - 1, high + 1, UNBOUNDED]
    cdef int cell, count, i
    cdef Constraint counted
    if e.grid.compact and guard == ALWAYS:
        if e.setup.neighbours[color] == NULL:
            e.setup.neighbours[color] = new_neighbours(e, color)
        bar_numbers(e, e.setup.neighbours[color], cells, low, high)
        return 0
    counted.lists[1] = List(&ends[0 if low else 2], 2 * ((low > 0) + (high < e.grid.degree)))
    counted.lists[2] = List(NULL, 0)
    for cell in cells.items[:cells.size]:
        count = list_neighbours(&e.grid, cell, lits)
        for i in range(count):
            lits[i] = 2 * lits[i] + color
        counted.lists[0], counted.guard = List(&lits[0], count), both(e, guard, 2 * cell + color)
        if counted.guard != NEVER:
            enforce_count(e, &counted)
    return 0


cdef int note_path_end(Engine* e, int color, int end) except -1 nogil:
    """A colour that is connected and has no branch has at most two ends, so once these are known,
    its other cells have two neighbours each."""
    cdef int first = e.setup.path_end[color], cell = next_cell(&e.grid, 0), count = 0
    cdef int* others
    cdef List cells
    if first == 0 or first == end:
        e.setup.path_end[color] = end
        return 0
    e.setup.unbranched[color], others = False, take_ints(e, e.grid.cell_count)
    while cell:
        others[count] = cell
        count += first != cell != end
        cell = next_cell(&e.grid, cell)
    cells = List(others, count)
    return bar_neighbours(e, ALWAYS, color, &cells, 0, 1)


cdef int enforce_neighbours(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef const List* cells = &constraint.lists[1]
    cdef const int* numbers = constraint.lists[0].items
    cdef int color = numbers[0], low = numbers[1], high = numbers[2], cell
    bar_neighbours(e, constraint.guard, color, cells, low, high)
    if constraint.guard != ALWAYS or high < e.grid.degree or e.grid.wraps:
        return 0
    e.setup.unbranched[color] |= low == 3 and cells.size == e.grid.cell_count
    for cell in cells.items[:cells.size if low == 2 and e.setup.connected[color] else 0]:
        if e.setup.unbranched[color] and folded(e, 2 * cell + color) == ALWAYS:
            note_path_end(e, color, cell)
    return 0


cdef int NEIGHBOURS = register_kind("neighbours", "nv", neighbours_hold, enforce_neighbours, True)
