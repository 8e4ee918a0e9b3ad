# Rules that count cells: totals, zones, lines, tiles. Python lowers each to lists of literals.

# Up to this size a group gets a unary counter, whose variables are good to learn over.
cdef enum:
    LARGEST_COUNTER = 96
    END_OF_GROUP = -1


cdef inline int cell_literal(const Engine* e, int code) noexcept nogil:
    """A program spells a literal as 2 * (row * cols + col) + colour."""
    cdef int index = code >> 1
    return colored(locate(&e.grid, index // e.grid.cols, index % e.grid.cols), code & 1)


cdef int list_cell_literals(Engine* e, const int* codes, int count, int negate) except -1 nogil:
    cdef int i
    for i in range(count):
        push(&e.lits, cell_literal(e, codes[i]) ^ negate)
    return 0


cdef int add_count(Engine* e, const int* args, int count) except -1 nogil:
    """Arguments: the lowest and the highest count, then the literals."""
    e.lits.size = 0
    list_cell_literals(e, args + 2, count - 2, 0)
    return bound_count(e, ALWAYS, e.lits.items, e.lits.size, args[0], args[1])


cdef int count_in_unary(
    Engine* e, const int* codes, int size, int minimum, int* equals
) except -1 nogil:
    """Fill `equals[k]` with the literal "exactly k are true", for k up to `size`."""
    cdef int[LARGEST_COUNTER + 2] at_least
    cdef int i, k, lit, grown
    at_least[0] = ALWAYS
    for i in range(size):
        lit = cell_literal(e, codes[i])
        at_least[i + 1] = NEVER
        for k in range(i + 1, 0, -1):
            grown = new_literal(e)
            add_either(e, at_least[k] ^ 1, grown)
            add_one_of(e, at_least[k - 1] ^ 1, lit ^ 1, grown)
            add_either(e, grown ^ 1, at_least[k - 1])
            add_one_of(e, grown ^ 1, at_least[k], lit)
            at_least[k] = grown
    at_least[size + 1] = NEVER
    add_fact(e, at_least[min(minimum, size + 1)])
    for k in range(size + 1):
        equals[k] = both(e, at_least[k], at_least[k + 1] ^ 1)
    for k in range(size):
        add_either(e, at_least[k + 1] ^ 1, at_least[k])
    return 0


cdef int distinct_by_counters(
    Engine* e, const int* codes, const int* starts, int groups, int largest, int minimum
) except -1 nogil:
    cdef int[LARGEST_COUNTER + 1] equals, taken
    cdef int* holders = take_ints(e, <size_t>(largest + 1) * (groups + 1))
    cdef int* row
    cdef int group, size, k
    for group in range(groups):
        size = starts[group + 1] - starts[group] - 1
        count_in_unary(e, codes + starts[group], size, minimum, equals)
        for k in range(largest + 1):
            holders[k * (groups + 1) + group] = equals[k] if k <= size else NEVER
    for k in range(largest + 1):
        row = holders + k * (groups + 1)
        limit_count(e, ALWAYS, row, groups, 0, 1)
        taken[k] = new_literal(e)
        row[groups] = taken[k] ^ 1
        add_clause(e, row, groups + 1)
    # Redundant, but the pigeonhole argument that it makes is very slow to learn.
    return bound_count(e, ALWAYS, taken, largest + 1, groups, UNBOUNDED)


cdef int distinct_by_pairs(
    Engine* e, const int* codes, const int* starts, int groups, int minimum
) except -1 nogil:
    cdef int a, b, size, is_more
    for a in range(groups):
        size = starts[a + 1] - starts[a] - 1
        e.lits.size = 0
        list_cell_literals(e, codes + starts[a], size, 0)
        bound_count(e, ALWAYS, e.lits.items, size, minimum, UNBOUNDED)
        for b in range(a):
            e.lits.size = size
            list_cell_literals(e, codes + starts[b], starts[b + 1] - starts[b] - 1, 1)
            is_more = new_literal(e)
            bound_count(e, is_more, e.lits.items, e.lits.size, e.lits.size - size + 1, UNBOUNDED)
            bound_count(e, is_more ^ 1, e.lits.items, e.lits.size, 0, e.lits.size - size - 1)
    return 0


cdef int add_distinct_counts(Engine* e, const int* args, int count) except -1 nogil:
    """Arguments: the lowest count, then groups of literals, each closed by END_OF_GROUP."""
    cdef int* starts = take_ints(e, count + 1)
    cdef int groups = 0, largest = 0, i
    starts[0] = 1
    for i in range(1, count):
        if args[i] == END_OF_GROUP:
            largest = max(largest, i - starts[groups])
            groups += 1
            starts[groups] = i + 1
    if groups > largest + 1:
        return add_fact(e, NEVER)
    if largest > LARGEST_COUNTER:
        return distinct_by_pairs(e, args, starts, groups, args[0])
    return distinct_by_counters(e, args, starts, groups, largest, args[0])
