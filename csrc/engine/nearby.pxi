# Questions about the solutions that differ from a known one in a few cells. `doubts` has the known
# solution's literals for those cells. The first two learn nothing, and may give up.

cdef enum:
    REPAIR_STEPS = 2  # how far from the doubts a nearby solution may differ
    REPAIR_NODES = 20


cdef inline int known_literal(const Engine* e, const int8_t* known, int cell) noexcept nogil:
    return 2 * cell + known[cell - cell // e.grid.stride - e.grid.stride]


cdef int are_implied(Engine* e, const Ints* doubts) except -1 nogil:
    """Whether propagation refutes the opposite of each. It adds to the level at hand."""
    cdef int level = e.level, i, lit
    cdef bint fails
    for i in range(doubts.size):
        lit = doubts.items[i]
        propagate(e)  # The known solution rules out a conflict.
        if is_open(e, lit):
            decide(e, negated(lit))
            fails = propagate(e)
            backtrack(e, level)
            if not fails:
                return False
            assign(e, lit, DECISION, 0)
    return True


cdef int keep_far_cells(Engine* e, const int8_t* known, const Ints* doubts) except -1 nogil:
    cdef uint32_t stamp = new_stamps(e, 1)
    cdef int head = 0, tail = 0, step, end, row, col, cell, i
    e.mark[0] = stamp
    for i in range(doubts.size):
        e.queue[tail] = cell = doubts.items[i] >> 1
        tail += e.mark[cell] != stamp
        e.mark[cell] = stamp
    for step in range(REPAIR_STEPS):
        end = tail
        for i in range(8 * head, 8 * end):
            e.queue[tail] = cell = sides_of(&e.grid, e.queue[i >> 3])[i & 7]
            tail += e.mark[cell] != stamp
            e.mark[cell] = stamp
        head = end
    for row in range(e.grid.rows):
        for col in range(e.grid.cols):
            cell = place_at(&e.grid, row, col)
            if (known[col] >= 0) & is_open(e, 2 * cell) & (e.mark[cell] != stamp):
                assign_cell(e, 2 * cell + known[col], DECISION, 0)
        known += e.grid.cols
    return spend(e, e.grid.cell_count >> 3)


cdef int repair(
    Engine* e, const int8_t* known, const Ints* doubts, int* nodes_left
) except -1 nogil:
    """Plain backtracking to a solution that breaks a doubt, which is left on the board."""
    cdef int level = e.level, lit = ALWAYS, i
    nodes_left[0] -= 1
    if nodes_left[0] < 0 or propagate(e):
        return False
    for i in range(doubts.size):
        if is_false(e, doubts.items[i]):
            lit = 2 * next_open_cell(e, 0) or next_decision(e)
            if lit == ALWAYS:
                return not run_final_passes(e) and e.propagated == e.trail_size
            lit = known_literal(e, known, lit >> 1) if is_cell(e, lit) else lit
            break
        if lit == ALWAYS and is_open(e, doubts.items[i]):
            lit = negated(doubts.items[i])
    for i in range(0 if lit == ALWAYS else 2):
        decide(e, lit ^ i)
        if repair(e, known, doubts, nodes_left):
            return True
        backtrack(e, level)
    return False


cdef int search_nearby(Engine* e, const int8_t* known, const Ints* doubts) except -1 nogil:
    """Look for a board that differs only near the doubts. It has yet to pass the last check."""
    cdef int nodes_left = REPAIR_NODES
    keep_far_cells(e, known, doubts)
    return repair(e, known, doubts, &nodes_left)


cdef int search_against(Engine* e, const Ints* doubts) except -1 nogil:
    """Whether any solution under the assumptions breaks a doubt."""
    cdef int base = e.assumptions.size, i
    for i in range(doubts.size):
        assume(e, negated(doubts.items[i]))
        if search(e):
            return True
        keep_assumptions(e, base)
        if is_open(e, doubts.items[i]):
            base = hold(e, doubts.items[i])
    return False


cdef void prefer_known(Engine* e, const int8_t* known) noexcept nogil:
    cdef int row, col
    for row in range(e.grid.rows):
        for col in range(e.grid.cols):
            prefer(e, 2 * place_at(&e.grid, row, col) + (known[col] & 1))
        known += e.grid.cols
