# The operations that give literals. Those that take several lists go through them in step, and a
# list that is shorter than the longest repeats its last member. An empty one leaves nothing.


cdef inline int steps_of(const List* lists, int count) noexcept nogil:
    cdef int longest = 0, i
    for i in range(count):
        if lists[i].size == 0:
            return 0
        longest = max(longest, lists[i].size)
    return longest


cdef inline int at_step(const List* members, int step) noexcept nogil:
    return members.items[min(step, members.size - 1)]


cdef int cells_like(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """For each cell: it is shaded exactly if the literal is true. No cell is like anything."""
    cdef int shaded = operands[1].items[0], size = operands[0].size, i
    cdef int[2] pair = [shaded, 0]
    cdef List lits = List(&pair[0], 2)
    reserve(&g.result, size)
    for i in range(size):
        g.result.items[i] = e.grid.having[shaded != NEVER][operands[0].items[i]]
    for i in range(0 if is_constant(shaded) else size):
        pair[1] = g.result.items[i]
        if pair[1] != NEVER:
            g.result.items[i] = define(g, ALIKE, &lits)
    g.result.size = size
    return 0


cdef int both_in_step(Engine* e, Ground* g, const List* operands) except -1 nogil:
    cdef int i
    for i in range(steps_of(operands, 2)):
        push(&g.result, define_both(g, at_step(&operands[0], i), at_step(&operands[1], i)))
    return 0


cdef int all_so_far(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """For each length from 0: all of that many literals are true."""
    cdef int i
    push(&g.result, ALWAYS)
    for i in range(operands[0].size):
        push(&g.result, define_both(g, g.result.items[i], operands[0].items[i]))
    return 0


cdef int clauses_in_step(Engine* e, Ground* g, const List* operands) except -1 nogil:
    cdef int[2] lits
    cdef int i
    for i in range(steps_of(operands, 2)):
        lits[0], lits[1] = at_step(&operands[0], i), at_step(&operands[1], i)
        state_clause(g, lits, 2)
    return 0


cdef int alike_in_groups(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """States that the cells of each group have the colour of its first."""
    cdef const int* group = operands[0].items
    cdef int[2] pair
    cdef List lits = List(&pair[0], 2)
    cdef int i
    while group < operands[0].items + operands[0].size:
        for i in range(2, group[0] + 1):
            pair[0], pair[1] = colored(group[1], SHADED), colored(group[i], SHADED)
            state(g, ALIKE, ALWAYS, &lits)
        group += 1 + group[0]
    return 0


cdef int joined_to_cell(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """For each cell of the last list: it is in the region of the first, which has this colour."""
    cdef List[3] lists = [operands[0], operands[1], operands[2]]
    cdef int i
    for i in range(operands[2].size):
        lists[2] = List(operands[2].items + i, 1)
        push(&g.result, define(g, JOINED, lists) if lists[2].items[0] else NEVER)
    return 0


cdef int record_lengths(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """For each length from 1: a run of true literals has it, and is longer than all before it.

    Then the longest run so far has that length at some step, and does not grow at the next.
    """
    cdef const int* lits = operands[0].items
    cdef int size = operands[0].size, length, i
    # By step, for the length at hand: a run that ends there is so long, and some run so far is.
    cdef int* ends = take_ints(e, 3 * (size + 2))
    cdef int* reached = ends + size + 2
    cdef int* stays = reached + size + 2
    cdef List clause = List(stays, 0)
    for i in range(size + 2):
        ends[i] = reached[i] = ALWAYS
    for length in range(1, size + 2):
        spend(e, size >> 1)
        memcpy(stays, reached, (size + 2) * sizeof(int))
        for i in range(size, 0, -1):
            ends[i] = define_both(g, ends[i - 1], lits[i - 1])
        ends[0] = reached[0] = NEVER
        for i in range(1, size + 1):
            reached[i] = negated(define_both(g, negated(reached[i - 1]), negated(ends[i])))
        reached[size + 1] = reached[size]
        if length > 1:
            clause.size = 0
            for i in range(length - 1, size + 1):
                stays[clause.size] = define_both(g, stays[i], negated(reached[i + 1]))
                clause.size += 1
            push(&g.result, define(g, CLAUSE, &clause))
    return 0


register_operation("like", "vl", cells_like)
register_operation("both", "ll", both_in_step)
register_operation("all_so_far", "l", all_so_far)
register_operation("clauses", "ll", clauses_in_step)
register_operation("one_color", "v", alike_in_groups)
register_operation("joined", "vlv", joined_to_cell)
register_operation("records", "l", record_lengths)
