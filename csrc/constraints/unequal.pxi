# Given pairs of groups have different numbers of true literals, unless neither has any.
# Lists: the literals of different cells, group after group; where each group starts, with the end;
# and the pairs, as numbers of groups.

cdef struct Rivals:
    Group* first
    Group* second
    Rivals* next


cdef int unequal_holds(FullBoard* board, const List* lists) except -1 nogil:
    cdef const int* starts = lists[1].items
    cdef const int* pairs = lists[2].items
    cdef int* counts = board.notes
    cdef int group, i
    for group in range(lists[1].size - 1):
        counts[group] = 0
        for i in range(starts[group], starts[group + 1]):
            counts[group] += is_so(board, lists[0].items[i])
    for i in range(0, lists[2].size, 2):
        if counts[pairs[i]] == counts[pairs[i + 1]] != 0:
            return False
    return True


cdef int enforce_unequal(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef const int* lits = constraint.lists[0].items
    cdef const int* starts = constraint.lists[1].items
    cdef const int* pairs = constraint.lists[2].items
    cdef int count = constraint.lists[1].size - 1, i
    cdef Group** groups = <Group**>take(e, (count + 1) * sizeof(Group*))
    cdef Rivals* rivals
    for i in range(count):
        groups[i] = NULL
        find_group(e, lits + starts[i], starts[i + 1] - starts[i], &groups[i])
        ensure(groups[i] != NULL)
    for i in range(0, constraint.lists[2].size, 2):
        rivals = <Rivals*>take(e, sizeof(Rivals))
        rivals[0] = Rivals(groups[pairs[i]], groups[pairs[i + 1]], e.setup.rivals)
        e.setup.rivals = rivals
    return 0


cdef const int* literals_of_totals(Engine* e, Group* group) except NULL nogil:
    cdef int total
    if group.equals == NULL:
        group.equals = take_ints(e, group.size + 1)
        for total in range(group.size + 1):
            group.equals[total] = NEVER
        for total in range(group.low, group.high + 1):
            group.equals[total] = ALWAYS if group.low == group.high else new_literal(e)
    return group.equals


cdef int keep_rivals_unequal(Engine* e, const Rivals* rivals) except -1 nogil:
    """Once the bounds of the groups are known."""
    cdef const int* first
    cdef const int* second
    cdef int total
    while rivals:
        first, second = literals_of_totals(e, rivals.first), literals_of_totals(e, rivals.second)
        for total in range(
            max(rivals.first.low, rivals.second.low, 1),
            min(rivals.first.high, rivals.second.high) + 1,
        ):
            add_either(e, negated(first[total]), negated(second[total]))
        rivals = rivals.next
    return 0


register_kind("unequal", "lvv", unequal_holds, enforce_unequal)
