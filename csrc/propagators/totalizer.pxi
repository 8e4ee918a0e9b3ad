# A bound on a long count gives long reasons, and a search may need very many of them where one
# argument about the counts of parts would do. So a bound that has often been a reason gives way to
# a *totalizer*: a tree of unary counters in clauses, whose variables can be learned over.

cdef enum:
    SHORTEST_TOTALIZED = 12


cdef const int* count_by_halves(Engine* e, const int* lits, int size, int cap) except NULL nogil:
    """For each number from 0 to one above the size or `cap`: that at least so many are true."""
    cdef int top = min(size, cap), half = size // 2, a, b
    cdef int* reached = take_ints(e, top + 2)
    cdef const int* left
    cdef const int* right
    reached[0], reached[1], reached[top + 1] = ALWAYS, lits[0], NEVER
    if size == 1:
        return reached
    left = count_by_halves(e, lits, half, cap)
    right = count_by_halves(e, lits + half, size - half, cap)
    for a in range(1, top + 1):
        reached[a] = new_literal(e)
    for a in range(min(half, cap) + 1):
        for b in range(min(size - half, top - a) + 1):
            add_one_of(e, negated(left[a]), negated(right[b]), reached[a + b])
            if a + b < top:
                add_one_of(e, left[a + 1], right[b + 1], negated(reached[a + b + 1]))
    return reached


cdef int add_totalizer(Engine* e, const Quota* bound) except -1 nogil:
    cdef const int* reached = count_by_halves(e, bound.lits, bound.size, bound.limit + 1)
    return add_either(e, negated(bound.guard), negated(reached[bound.limit + 1]))


cdef int totalize_busy_bounds(Engine* e) except -1 nogil:
    cdef Quota** link = &e.setup.long_bounds
    cdef Quota* bound
    while link[0]:
        bound = link[0]
        if bound.uses < (2 if CHECKED else 30 + <int64_t>bound.size * bound.limit // 5):
            link = &bound.next
            continue
        backtrack(e, 0)
        if e.twin:
            backtrack(e.twin, 0)
            add_totalizer(e.twin, bound)
        add_totalizer(e, bound)
        link[0], bound.guard = bound.next, NEVER  # It never speaks again.
    return 0
