# What to decide next: the most active variable, else the first open cell (those that clues
# look at before the others), else any variable.
# Only variables that have met a conflict enter the heap, so an easy puzzle never pays for it.
# While they are few, the heap is a plain list, which is quicker to scan than to keep in order.

cdef enum:
    LONGEST_LIST = 511  # also a mask
    CHECKED_LONGEST_LIST = 15
    LONG_SEARCH_CONFLICTS = 1000

cdef double ACTIVITY_GROWTH = 1 / 0.9
cdef double SLOWER_GROWTH = 1 / 0.95  # A long proof needs a longer memory.
cdef double ACTIVITY_CEILING = 1e100


cdef inline void sift_up(Engine* e, int var, int at) noexcept nogil:
    cdef double activity = e.vars[var].activity
    while at > 1 and e.vars[e.heap[at >> 1]].activity < activity:
        e.heap[at] = e.heap[at >> 1]
        e.vars[e.heap[at]].heap_at = at
        at >>= 1
    e.heap[at] = var
    e.vars[var].heap_at = at


cdef int pop_most_active(Engine* e) noexcept nogil:
    cdef int top = e.heap[1], var = e.heap[e.heap_size], at = 1, child
    cdef double activity = e.vars[var].activity
    e.heap_size -= 1
    while 2 * at <= e.heap_size:
        child = 2 * at
        if child < e.heap_size:
            child += e.vars[e.heap[child + 1]].activity > e.vars[e.heap[child]].activity
        if e.vars[e.heap[child]].activity <= activity:
            break
        e.heap[at] = e.heap[child]
        e.vars[e.heap[at]].heap_at = at
        at = child
    e.heap[at] = var
    e.vars[var].heap_at = at
    e.vars[top].heap_at = 0
    return top


cdef inline void enter_heap(Engine* e, int var) noexcept nogil:
    e.heap_size += 1
    sift_up(e, var, e.heap_size)


cdef inline void prefer(Engine* e, int lit) noexcept nogil:
    e.vars[lit >> 1].phase = 1 + (lit & 1)


cdef inline void reopen_variables(Engine* e, int start) noexcept nogil:
    """Undo the trail's end: save each phase, and make each variable a candidate again."""
    cdef int16_t* values = <int16_t*>e.value
    cdef Var* variables = e.vars
    cdef unsigned slots = e.grid.slots, first = e.first_undone, extra = e.next_extra - slots, var
    cdef int lit, i
    for lit in e.trail[start:e.trail_size]:
        var = lit >> 1
        values[var], variables[var].phase = 0, 1 + (lit & 1)
        first, extra = min(first, var), min(extra, var - slots)
    e.first_undone, e.next_extra = first, extra + slots
    for i in range(e.trail_size - 1 if e.is_ordered else -1, start - 1, -1):
        var = e.trail[i] >> 1
        if variables[var].activity > 0 and not variables[var].heap_at:
            enter_heap(e, var)


cdef inline void add_activity(Engine* e, int var, double amount) noexcept nogil:
    if e.vars[var].is_guard:
        return
    e.vars[var].activity += amount
    if e.vars[var].heap_at:
        sift_up(e, var, e.vars[var].heap_at)
    elif is_open(e, 2 * var):
        enter_heap(e, var)


cdef void order_heap(Engine* e) noexcept nogil:
    cdef int at
    if not e.is_ordered:
        e.is_ordered = True
        for at in range(1, e.heap_size + 1):
            sift_up(e, e.heap[at], at)


cdef void bump_activities(Engine* e, const int* lits, int count) noexcept nogil:
    cdef int i
    cdef Var* var
    if e.is_ordered or e.heap_size + count > (CHECKED_LONGEST_LIST if CHECKED else LONGEST_LIST):
        order_heap(e)
        for i in range(count):
            add_activity(e, lits[i] >> 1, e.bump)
        return
    for i in range(count):
        var = &e.vars[lits[i] >> 1]
        if not var.is_guard:
            e.heap[e.heap_size + 1] = lits[i] >> 1
            e.heap_size += 1 - var.heap_at
            var.heap_at = 1
            var.activity += e.bump


cdef inline void drop_settled(Engine* e) noexcept nogil:
    """From the plain list."""
    cdef int kept = 0, var
    for var in e.heap[1:e.heap_size + 1]:
        e.heap[kept + 1], e.vars[var].heap_at = var, is_open(e, 2 * var)
        kept += is_open(e, 2 * var)
    e.heap_size = kept


cdef int most_active(Engine* e) noexcept nogil:
    """The open variable that is most active, or 0."""
    cdef const int16_t* values = <int16_t*>e.value  # Odd unless it is open.
    cdef int64_t highest = 0, rank, at, place
    cdef int var
    while e.is_ordered and e.heap_size:
        var = pop_most_active(e)
        if is_open(e, 2 * var):
            return var
    if e.level == 0:
        drop_settled(e)
    for at in range(1, e.heap_size + 1):
        place = <unsigned>e.heap[at]
        # Positive doubles are ordered as their bits are, and the last bits can carry the index.
        memcpy(&rank, &e.vars[place].activity, sizeof(rank))
        rank = rank & ~<int64_t>LONGEST_LIST | at | <int64_t>(<uint64_t>values[place] << 63)
        highest = max(highest, rank)
    return e.heap[highest & LONGEST_LIST] if highest else 0


cdef void decay_activities(Engine* e) noexcept nogil:
    cdef int var
    e.bump *= ACTIVITY_GROWTH if e.effort.conflicts < LONG_SEARCH_CONFLICTS else SLOWER_GROWTH
    if e.bump > ACTIVITY_CEILING:
        for var in range(e.var_count):
            e.vars[var].activity /= ACTIVITY_CEILING
        e.bump /= ACTIVITY_CEILING


cdef inline void suggest(Engine* e, int word, uint64_t cells, bint twice) noexcept nogil:
    cells &= e.grid.exists[word]
    e.watched[2][word] |= (e.watched[1][word] | -<uint64_t>twice) & cells
    e.watched[1][word] |= cells


cdef inline void suggest_ring(Engine* e, int center) noexcept nogil:
    """A clue looks at these cells, so deciding them early is likely to lead somewhere."""
    cdef int stride = e.grid.stride, cell = center - stride - 1, position
    cdef uint64_t ring
    if not e.grid.wraps and stride <= 30:
        ring = 7 if e.grid.plain else 3 << (row_of(&e.grid, center) & 1)
        ring |= <uint64_t>5 << stride | ring << 2 * stride
        suggest(e, cell >> 6, ring << (cell & 63), False)
        suggest(e, (cell >> 6) + 1, ring >> 1 >> 63 - (cell & 63), False)
        return
    for position in range(8):
        cell = ring_cell(&e.grid, center, position)
        suggest(e, cell >> 6, <uint64_t>1 << (cell & 63), False)


cdef int next_open_var(Engine* e) noexcept nogil:
    cdef int var, i
    if e.trail_size == e.var_count - e.grid.slots + e.grid.cell_count:
        return 0
    var = most_active(e)
    if var:
        return var
    for i in range(3):
        e.next_cell[i] = min(e.next_cell[i], e.first_undone)
    e.first_undone = e.grid.slots
    for i in range(2, -1, -1):
        var = next_open_among(e, e.watched[i], e.next_cell[i])
        e.next_cell[i] = var if var else e.grid.slots
        if var:
            return var
    while e.next_extra < e.var_count:
        if is_open(e, 2 * e.next_extra) and not e.vars[e.next_extra].is_guard:
            return e.next_extra
        e.next_extra += 1
    return 0


cdef int next_decision(Engine* e) noexcept nogil:
    """A literal to try, or ALWAYS when nothing is open."""
    cdef int var, lit, i
    if e.tries_routes and is_open(e, e.routed):
        return e.routed
    for i in range(e.cases.size):
        lit = e.cases.items[i]
        if is_open(e, lit):
            return lit ^ (e.vars[lit >> 1].phase == 1 + (negated(lit) & 1))
        if is_true(e, lit):
            break
    var = next_open_var(e)
    if var == 0:
        return ALWAYS
    if e.vars[var].phase:
        # A saved value is probably right. Its opposite then fails soon, and leaves a fact at the
        # root that the proof of uniqueness would need anyway.
        return (2 * var + e.vars[var].phase - 1) ^ (e.level == 0 and is_young(e))
    return 2 * var + (e.default_color if var < e.grid.slots else 0)


cdef inline uint64_t scrambled(uint64_t bits) noexcept nogil:
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93ULL
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93ULL
    return bits ^ bits >> 32


cdef void shuffle_branching(Engine* e, uint64_t seed) noexcept nogil:
    """Try the cells in a random order, each with a random colour, in one of the earlier cases."""
    cdef int cell = next_cell(&e.grid, 0), i
    cdef uint64_t bits = scrambled(~seed)
    for i in range(e.cases.size):
        prefer(e, e.cases.items[i] ^ (bits >> (2 * i & 63) & 3 != 0))
    order_heap(e)
    while cell:
        bits = scrambled(scrambled(seed) + cell)
        prefer(e, 2 * cell + <int>(bits & 1))
        add_activity(e, cell, e.bump * (1 + (bits >> 44)) / (1 << 20))
        cell = next_cell(&e.grid, cell)


cdef void forget_order(Engine* e) noexcept nogil:
    cdef int var
    for var in range(e.var_count):
        e.vars[var].activity = e.vars[var].heap_at = e.vars[var].phase = 0
    e.heap_size, e.is_ordered, e.bump = 0, False, 1
    e.effort.work += e.var_count >> 3


cdef void start_afresh(Engine* e, int64_t turn) noexcept nogil:
    """A long search is often stuck, with easy solutions elsewhere. What was learned stays."""
    cdef int var, cell = next_cell(&e.grid, 0)
    cdef int way = turn % 4
    if way == 1:
        for var in range(e.var_count):
            e.vars[var].phase = 0
        return
    forget_order(e)
    shuffle_branching(e, e.effort.conflicts)
    while cell and way != 3:
        prefer(e, 2 * cell + (e.default_color ^ (way == 2)))
        cell = next_cell(&e.grid, cell)
