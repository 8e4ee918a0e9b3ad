# How many cells of a colour are joined to a cell through that colour, itself left out.
# Lists: the cell; the colour; and the allowed ranges.


cdef int area_sum_holds(FullBoard* board, const List* lists) except -1 nogil:
    cdef int8_t* colors = board.color
    cdef int home = first_of(lists, 0), color = first_of(lists, 1), count, i
    cdef int8_t own = colors[home]
    colors[home] = color
    count = spread_from(board.grid, colors, home, board.queue)
    for i in range(count):
        colors[board.queue[i]] = color
    colors[home] = own
    board.work += count >> 3
    return is_allowed(&lists[2], count - 1)


cdef Region* build_surroundings(Engine* e, int guard, const List* lists) except NULL nogil:
    """A variable for each cell that may be counted, as far as the count can matter. It is like a
    region that is anchored at the cell, but no other constraint knows of it."""
    cdef Region* region = <Region*>take_zeroed(e, sizeof(Region))
    cdef int color = first_of(lists, 1), radius = telling_count(&lists[2]), degree = e.grid.degree
    cdef int* node_of = e.scratch[NODE_OF_CELL]
    cdef int* steps = e.scratch[STEPS_FROM_ANCHOR]
    cdef uint32_t stamp = new_stamps(e, 1)
    cdef int node = 1, size = 2, first, cell, side, other
    cdef int[7] support
    cell = e.queue[1] = first_of(lists, 0)
    e.mark[cell], node_of[cell], steps[cell] = stamp, 1, 0
    while node < size and steps[e.queue[node]] < radius:
        for side in range(degree):
            cell = sides_of(&e.grid, e.queue[node])[side]
            if e.mark[cell] != stamp and may_have_color(e, cell, color):
                e.mark[cell], node_of[cell], steps[cell] = stamp, size, steps[e.queue[node]] + 1
                e.queue[size] = cell
                size += 1
        node += 1
    region.size, region.member, region.low, region.high = size, take_ints(e, size), 1, UNBOUNDED
    region.adjacent = <int*>take_zeroed(e, size * degree * sizeof(int))
    region.member[0], region.member[1], first = NEVER, guard, new_vars(e, size - 2)
    for node in range(2, size):
        region.member[node] = first + 2 * (node - 2)
    for node in range(1, size):
        cell = e.queue[node]
        for side in range(degree):
            other = sides_of(&e.grid, cell)[side]
            region.adjacent[node * degree + side] = node_of[other] if e.mark[other] == stamp else 0
            support[side] = region.member[region.adjacent[node * degree + side]]
            if support[side] != NEVER:
                add_one_of(e, negated(region.member[node]), 2 * other + 1 - color, support[side])
        if node > 1:
            support[degree] = negated(region.member[node])
            add_either(e, support[degree], 2 * cell + color)
            add_clause(e, support, degree + 1)
    return region


cdef int bound_area_sum(
    Engine* e, const void* counted, int guard, int low, int high
) except -1 nogil:
    return bound_region(e, <const Region*>counted, guard, low + 1, min(high + 1, UNBOUNDED))


cdef int enforce_all_or_none(
    Engine* e, WholeColor whole, int guard, const List* allowed
) except -1 nogil:
    """Of a connected colour, all is counted or none."""
    cdef int[6] beside
    cdef int touches, side
    for side in range(e.grid.degree):
        beside[side] = colored(sides_of(&e.grid, whole.home)[side], whole.color)
    touches = any_of(e, beside, e.grid.degree)
    if is_allowed(allowed, 0):
        return enforce_total(e, whole, both(e, guard, touches), allowed)
    add_either(e, negated(guard), touches)
    return enforce_total(e, whole, guard, allowed)


cdef int enforce_area_sum(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef WholeColor whole = WholeColor(first_of(constraint.lists, 1), first_of(constraint.lists, 0))
    if is_one_region(e, whole.color) and not may_have_color(e, whole.home, whole.color):
        return enforce_all_or_none(e, whole, constraint.guard, &constraint.lists[2])
    cdef const int* ends = constraint.lists[2].items
    if suits_pieces(e, constraint):
        return bound_piece(e, whole.home, whole.color, True, ends[0] + 1, ends[1] + 1)
    cdef Region* region = build_surroundings(e, constraint.guard, constraint.lists)
    return enforce_tally(e, Tally(bound_area_sum, region), constraint.guard, &constraint.lists[2])


cdef int define_area_sum(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef Region* region = build_surroundings(e, ALWAYS, constraint.lists)
    bound_region(e, region, ALWAYS, 1, UNBOUNDED)
    return define_tally(e, Tally(bound_area_sum, region), &constraint.lists[2])


register_kind("area_sum", "vnn", area_sum_holds, enforce_area_sum, True, define_area_sum)
