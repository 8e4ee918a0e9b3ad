# The cells of one colour are connected.
#
# Quick reasoning comes from connected_compact.pxi or connected_pieces.pxi, by the kind of grid.
# Both share a span. It gives their reasons, and its own pass finds every cut cell.


cdef inline void offer_pass(Engine* e, Span* span, bint at_once) noexcept nogil:
    if at_once or e.thorough or not is_young(e):
        if at_once or span.rule.due == INT64_MAX:
            span.rule.due = 0
        schedule(e, &span.rule)


cdef Span* new_span_of_places(Engine* e, const int* member) except NULL nogil:
    return new_span(e, ALWAYS, member, e.grid.slots, e.grid.around, 8)


cdef int add_connected(Engine* e, const int* args, int count) except -1 nogil:
    cdef int* member = take_ints(e, e.grid.slots)
    cdef int color = args[0], place
    cdef Span* span
    for place in range(e.grid.slots):
        member[place] = colored(existing(&e.grid, place), color)
    span = new_span_of_places(e, member)
    span.color = color
    span.rule.due = INT64_MAX  # Not until it is called for.
    if e.grid.compact:
        add_compact_connectivity(e, span)
    else:
        add_connectivity(e, span)
    e.setup.connected[color] = True
    e.default_color = color
    if e.setup.connected[1 - color]:
        keep_colors_from_crossing(e)
    return 0


cdef int add_connected_within(Engine* e, const int* args, int count) except -1 nogil:
    """The true ones among some cell literals are connected through those cells."""
    cdef int degree = e.grid.degree, size = 1, node, side, lit, other
    cdef int* member = take_ints(e, count + 1)
    cdef int* adjacent = <int*>take_zeroed(e, (count + 1) * degree * sizeof(int))
    cdef uint32_t stamp = new_stamps(e, 1)
    member[0] = NEVER
    for node in range(count):
        lit = cell_literal(e, args[node])
        if lit != NEVER and e.mark[lit >> 1] != stamp:
            e.mark[lit >> 1], e.parent[lit >> 1], member[size] = stamp, size, lit
            size += 1
    for node in range(1, size):
        for side in range(degree):
            other = sides_of(&e.grid, member[node] >> 1)[side]
            adjacent[node * degree + side] = e.parent[other] if e.mark[other] == stamp else 0
    return watch_members(e, new_span(e, ALWAYS, member, size, adjacent, degree))
