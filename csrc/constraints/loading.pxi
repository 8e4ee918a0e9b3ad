# Builds an engine from the ground form of a puzzle.
#
# Constraints on cells alone come first. What they decide need not be given a variable by the
# regions, which come next, and then comes all that may speak of regions.


cdef inline int engine_literal(const Engine* e, int lit) noexcept nogil:
    if is_cell(e, lit):
        return lit
    return e.ground.literals.items[(lit >> 1) - e.grid.slots] ^ (1 - (lit & 1))


cdef inline bint is_conditional(const int* record) noexcept nogil:
    return record[GROUND_WHEN] != ALWAYS or record[GROUND_RESULT]


cdef inline void read_constraint(const int* record, Constraint* constraint) noexcept nogil:
    read_lists(record, constraint.lists)
    constraint.is_conditional = is_conditional(record)


cdef int translate_literals(Engine* e, const Kind* kind, List* lists) except -1 nogil:
    cdef int* lits
    cdef int i, j
    for i in range(kind.list_count):
        if kind.types[i] == b"l":
            lits = take_ints(e, lists[i].size)
            for j in range(lists[i].size):
                lits[j] = engine_literal(e, lists[i].items[j])
            lists[i].items = lits
    return 0


cdef inline int build_constraint(Engine* e, const int* record) except -1 nogil:
    cdef const Kind* kind = &KINDS[record[GROUND_KIND]]
    cdef Constraint constraint
    read_constraint(record, &constraint)
    if not record[GROUND_IS_PLAIN]:
        translate_literals(e, kind, constraint.lists)
    if record[GROUND_RESULT]:
        if kind.define:
            return push(&e.ground.literals, kind.define(e, &constraint))
        return push(&e.ground.literals, add_judge(e, kind, constraint.lists, new_literal(e), True))
    constraint.guard = e.setup.switch
    if constraint.is_conditional:
        constraint.guard = both(e, constraint.guard, engine_literal(e, record[GROUND_WHEN]))
    if constraint.guard == NEVER:
        return 0
    if kind.enforce and (kind.takes_guards or constraint.guard == ALWAYS):
        return kind.enforce(e, &constraint)
    if kind.define:
        return add_either(e, negated(constraint.guard), kind.define(e, &constraint))
    return add_judge(e, kind, constraint.lists, constraint.guard, False)


cdef inline bint comes_first(const int* record) noexcept nogil:
    return record[GROUND_IS_PLAIN] and not KINDS[record[GROUND_KIND]].declare


cdef int build_constraints(Engine* e, int start) except -1 nogil:
    cdef const int* first = e.ground.constraints.items + start
    cdef const int* end = e.ground.constraints.items + e.ground.constraints.size
    cdef const int* record = first
    cdef Constraint constraint
    cdef bint is_done = True
    while record < end:
        if comes_first(record):
            build_constraint(e, record)
        else:
            is_done = False
        record += record[GROUND_LENGTH]
    if e.setup.leader and start == 0:
        shorten_blocks(e)
    build_groups(e)
    if is_done:
        return 0
    record = first
    while record < end:
        if KINDS[record[GROUND_KIND]].declare:
            read_constraint(record, &constraint)
            KINDS[record[GROUND_KIND]].declare(e, &constraint)
        record += record[GROUND_LENGTH]
    build_regions(e)
    record = first
    while record < end:
        if not comes_first(record):
            build_constraint(e, record)
        record += record[GROUND_LENGTH]
    return build_groups(e)


cdef int begin_engine(Engine* e, const Source* source, bint thorough) except -1 nogil:
    e.thorough = thorough
    ground_program(e, source)
    e.setup = <Setup*>take_zeroed(e, sizeof(Setup))
    e.setup.totals[UNSHADED] = e.setup.totals[SHADED] = Bounds(0, e.grid.cell_count)
    e.last_check, e.reinforce = check_solution, reinforce
    e.setup.forbidden, e.setup.stated = forbidden_families(e.ground), e.ground.constraints.size
    if e.setup.forbidden and e.grid.plain and not thorough:
        pack_counts(e)
    return take_given(e, e.ground.facts.items, e.ground.facts.size)


cdef inline int take_given(Engine* e, const int* facts, int count) except -1 nogil:
    cdef int lit
    for lit in facts[:count]:
        if is_open(e, lit):
            assign_cell(e, lit, DECISION, 0)
        e.failed |= is_false(e, lit)
    return 0


cdef int finish_engine(Engine* e, const Source* source) except -1 nogil:
    cdef int given = e.trail_size
    build_constraints(e, 0)
    drop_packings(e)
    e.frozen = e.trail_size
    if CHECKED and source:
        if e.twin == NULL:
            e.twin = <Engine*>memset(resized(NULL, 1, sizeof(Engine)), 0, sizeof(Engine))
        e.twin.next_poll = INT64_MAX
        begin_engine(e.twin, source, e.thorough)
        take_given(e.twin, e.trail, given)
        finish_engine(e.twin, NULL)
    return 0


cdef int load_program(Engine* e, const Source* source, bint thorough) except -1 nogil:
    """The engine reads no part of the source after this returns."""
    begin_engine(e, source, thorough)
    return finish_engine(e, source)


cdef int append_clue(Engine* e, const int* program, const int* item) except -1 nogil:
    """Add a clue that holds only while the literal that this gives is assumed."""
    cdef int start = e.ground.constraints.size, switch
    if e.twin:
        append_clue(e.twin, program, item)
    backtrack(e, 0)
    switch = e.setup.switch = new_literal(e)
    e.vars[switch >> 1].is_guard = True
    push(&e.ground.switched, start)
    push(&e.ground.switched, switch)
    ground_clue(e, program, item)
    build_constraints(e, start)
    e.setup.switch = ALWAYS
    return switch
