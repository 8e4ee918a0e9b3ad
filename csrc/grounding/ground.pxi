# The *ground* form of a puzzle: facts, and constraints on literals with no rule or clue left in
# them. The search, the last check and all else that works for any rule read this.
#
# A constraint is the fields below, then each of its kind's lists as a size and the items. Its
# literals are those of cells, and of variables that are numbered on from the grid's places.

cdef enum:
    GROUND_KIND = 0
    GROUND_LENGTH = 1
    GROUND_SOURCE = 2   # the index of its rule or clue, or -1 for a tile
    GROUND_WHEN = 3     # it must hold where this literal is true
    GROUND_RESULT = 4   # or it defines this literal as "it holds"; 0 if it does not
    GROUND_IS_PLAIN = 5  # it has no variable but cells
    GROUND_HEADER = 6

cdef struct Ground:
    Ints facts
    Ints constraints
    Ints switched       # for each clue of a Solver: where its constraints start, and its switch
    Ints literals       # the engine's literal for each variable
    int variable_count  # the grid's places included
    bint has_free_variables
    uint64_t kinds      # a bit for each that it has, modulo 64
    bint rings_wait     # for their guards, and refute none, in the ladder: grades rest on that

    # The machine's state. The pointers are valid only while it runs.
    const int* program
    const uint8_t* active
    Ints items          # their offsets in the program
    Ints honest         # by item, where clues can lie
    Ints truths         # of the constraints of the clue at hand, if it may lie
    Ints result         # of the operation at hand
    List* registers
    int register_count
    int register_capacity
    const int* item
    int source
    int condition       # on all constraints of the item at hand
    bint is_plain
    bint may_lie
    bint without_liars  # honest clues are being judged again, with the others taken away
    List shared         # literals that a rule has made for its clues
    Rooms* rooms

    FullBoard* board    # these are for the last check
    Ints truth
    Ints findings
    Ints labels


cdef Ground* fresh_ground(Engine* e) except NULL nogil:
    if e.ground == NULL:
        e.ground = <Ground*>memset(resized(NULL, 1, sizeof(Ground)), 0, sizeof(Ground))
    cdef Ground* g = e.ground
    g.facts.size = g.constraints.size = g.switched.size = g.literals.size = 0
    g.items.size = g.honest.size = g.kinds = 0
    g.variable_count, g.has_free_variables, g.rooms, g.board = e.grid.slots, False, NULL, NULL
    return g


cdef void free_ground(Ground* g) noexcept nogil:
    if g == NULL:
        return
    cdef (Ints*)[11] every = [
        &g.facts, &g.constraints, &g.switched, &g.literals, &g.items, &g.honest, &g.truths,
        &g.result, &g.truth, &g.findings, &g.labels,
    ]
    cdef int i
    for i in range(11):
        free(every[i].items)
    free(g.registers)
    free(g)


cdef inline int start_of_clue(const Ground* g, int clue) noexcept nogil:
    """Of a Solver's: where its constraints start, and those of the clue before it end."""
    return g.switched.items[2 * clue] if 2 * clue < g.switched.size else g.constraints.size


cdef inline int lasting_size(const Ground* g) noexcept nogil:
    """Where the constraints end that a Solver cannot take away."""
    return start_of_clue(g, 0)


cdef inline size_t ground_bytes(const Ground* g) noexcept nogil:
    return g.constraints.capacity * sizeof(int) if g else 0


cdef inline int write_constraint(
    Ground* g, int kind, int when, int result, const List* lists
) except -1 nogil:
    # Where the kind is known to be the commonest, the compiler can drop the loops.
    cdef int count = 1 if kind == CLAUSE else KINDS[kind].list_count
    cdef int length = GROUND_HEADER + count, i
    cdef int* at
    for i in range(count):
        length += lists[i].size
    reserve(&g.constraints, length)
    at = g.constraints.items + g.constraints.size
    g.constraints.size += length
    g.kinds |= <uint64_t>1 << (kind & 63)
    at[GROUND_KIND], at[GROUND_LENGTH], at[GROUND_SOURCE] = kind, length, g.source
    at[GROUND_WHEN], at[GROUND_RESULT], at[GROUND_IS_PLAIN] = when, result, g.is_plain
    at += GROUND_HEADER
    for i in range(count):
        at[0] = lists[i].size
        move_ints(at + 1, lists[i].items, lists[i].size)
        at += 1 + lists[i].size
    return 0


cdef inline void read_lists(const int* record, List* lists) noexcept nogil:
    cdef const int* at = record + GROUND_HEADER
    cdef const int* end = record + record[GROUND_LENGTH]
    cdef Py_ssize_t size
    while at < end:
        size = at[0]
        lists[0] = List(at + 1, <int>size)
        lists, at = lists + 1, at + 1 + size


cdef int define(Ground* g, int kind, const List* lists) except -1 nogil:
    """A new literal that is true exactly where the constraint holds."""
    cdef int result = 2 * g.variable_count + 1
    if g.variable_count == MAX_VARS:
        refuse_size()
    g.variable_count += 1
    g.is_plain = False
    g.has_free_variables |= kind == FREE
    write_constraint(g, kind, ALWAYS, result, lists)
    return result


cdef int define_both(Ground* g, int a, int b) except -1 nogil:
    cdef int[2] lits = [negated(a), negated(b)]
    cdef List clause = List(&lits[0], 2)
    if a == NEVER or b == NEVER:
        return NEVER
    if a == ALWAYS or b == ALWAYS:
        return b if a == ALWAYS else a
    return negated(define(g, CLAUSE, &clause))


cdef inline int state(Ground* g, int kind, int when, const List* lists) except -1 nogil:
    """The item at hand asks this."""
    if g.condition != ALWAYS:
        when = define_both(g, when, g.condition)
    if when == NEVER:
        return 0
    if g.may_lie:
        return push(&g.truths, negated(define_both(g, when, negated(define(g, kind, lists)))))
    return write_constraint(g, kind, when, 0, lists)


cdef int state_clause(Ground* g, const int* lits, int size) except -1 nogil:
    cdef List clause = List(lits, size)
    return state(g, CLAUSE, ALWAYS, &clause)
