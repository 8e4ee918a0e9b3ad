# The true literals of a list add up to an allowed total.
# Lists: the literals; the allowed ranges; and a weight above 0 for each literal, or none for all 1.


cdef int count_holds(FullBoard* board, const List* lists) except -1 nogil:
    cdef int64_t total = 0
    cdef int i
    for i in range(lists[0].size):
        total += is_so(board, lists[0].items[i]) * (lists[2].items[i] if lists[2].size else 1)
    return is_allowed(&lists[1], total)


cdef int bound_literals(
    Engine* e, const void* counted, int guard, int low, int high
) except -1 nogil:
    cdef const List* lists = <const List*>counted
    cdef int[2] ends = [low, high]
    if lists[2].size:
        return add_total(e, guard, &lists[0], &lists[2], List(&ends[0], 2))
    return bound_count(e, guard, lists[0].items, lists[0].size, low, high)


cdef int enforce_count(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef const List* lists = constraint.lists
    cdef Group* group = NULL
    if constraint.guard == ALWAYS and lists[1].size == 2 and not lists[2].size:
        find_group(e, lists[0].items, lists[0].size, &group)
    if group:
        group.low = max(group.low, lists[1].items[0])
        group.high = min(group.high, lists[1].items[1])
        return 0
    if e.setup.diagonals != NULL and lists[1].size and not (lists[2].size or e.thorough):
        if 2 * lists[1].items[0] >= lists[0].size:
            pack_walls(e, constraint.guard, &lists[0], lists[1].items[0])
    if lists[1].size > 2:
        return add_total(e, constraint.guard, &lists[0], &lists[2], lists[1])
    return enforce_tally(e, Tally(bound_literals, lists), constraint.guard, &lists[1])


cdef int define_count(Engine* e, const Constraint* constraint) except -1 nogil:
    return define_tally(e, Tally(bound_literals, &constraint.lists[0]), &constraint.lists[1])


cdef int COUNTED = register_kind(
    "count", "lnn", count_holds, enforce_count, True, define_count, NULL, literals_alone
)
