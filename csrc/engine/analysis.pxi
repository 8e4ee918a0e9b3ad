# Learning from a conflict: the first-UIP clause, its minimisation, and the backjump.

cdef enum:
    IN_CLAUSE = 1
    REDUNDANT = 2
    NEEDED = 3
    MAX_MINIMISE_DEPTH = 40


cdef const int* reason_for(Engine* e, int lit, int* size) except NULL nogil:
    """The false literals that made `lit` true. They last until the next call."""
    cdef Var* var = &e.vars[lit >> 1]
    cdef int* clause
    if var.reason >= 0:
        clause = e.clauses.items + var.reason
        ensure(clause[CLAUSE_HEADER] == lit)
        size[0] = clause[CLAUSE_SIZE] - 1
        return clause + CLAUSE_HEADER + 1
    if var.reason == BINARY:
        size[0] = 1
        return &var.detail
    if var.reason == STORED:
        size[0] = e.stored.items[var.detail]
        return e.stored.items + var.detail + 1
    ask_for_reason(e, propagator_of(e, var.reason), lit, var.detail, var.position)
    size[0] = e.why.size
    reserve(&e.why, 0)  # An empty reason is not NULL either.
    return e.why.items


cdef int find_first_uip(Engine* e) except -1 nogil:
    """Resolve the conflict in `e.why` into `e.learnt`, with the asserting literal first."""
    cdef const int* lits = e.why.items
    cdef int size = e.why.size
    cdef int open_count = 0, position = e.trail_size, i, lit
    cdef int level = e.level, is_new, is_latest
    cdef Var* var
    e.learnt.size = e.touched.size = 0
    push(&e.learnt, NEVER)
    while True:
        spend(e, 1 + (size >> 1))
        reserve(&e.learnt, size)
        reserve(&e.touched, size)
        # Which way a literal goes cannot be predicted, so it is counted in and not branched on.
        for i in range(size):
            lit = lits[i]
            var = &e.vars[lit >> 1]
            is_new = (var.seen == 0) & (var.level > 0)
            is_latest = var.level == level
            var.seen |= is_new * IN_CLAUSE
            open_count += is_new & is_latest
            e.learnt.items[e.learnt.size] = e.touched.items[e.touched.size] = lit
            e.learnt.size += is_new & ~is_latest
            e.touched.size += is_new
        position -= 1
        while not e.vars[e.trail[position] >> 1].seen:
            position -= 1
        lit = e.trail[position]
        var = &e.vars[lit >> 1]
        var.seen = 0
        open_count -= 1
        if open_count == 0:
            e.learnt.items[0] = negated(lit)
            bump_activities(e, e.touched.items, e.touched.size)
            return 0
        if var.reason >= 0:
            e.clauses.items[var.reason + CLAUSE_USED] = 1
        lits = reason_for(e, lit, &size)


cdef int follows_from_clause(Engine* e, int lit, uint64_t levels, int depth) except -1 nogil:
    """Whether the rest of the learnt clause makes the false literal `lit` redundant."""
    cdef Var* var = &e.vars[lit >> 1]
    cdef const int* lits
    cdef int size, i, start = e.pending.size
    cdef bint redundant = True
    cdef Var* cause
    if var.reason == DECISION or depth > MAX_MINIMISE_DEPTH:
        return False
    if var.reason <= FIRST_PROPAGATOR and (propagator_of(e, var.reason).costly or is_young(e)):
        return False
    lits = reason_for(e, negated(lit), &size)
    spend(e, 1 + (size >> 2))
    for i in range(size):
        cause = &e.vars[lits[i] >> 1]
        if cause.level == 0 or cause.seen == IN_CLAUSE or cause.seen == REDUNDANT:
            continue
        if cause.seen == NEEDED or not levels >> (cause.level & 63) & 1:
            redundant = False
            break
        push(&e.pending, lits[i])
    while redundant and e.pending.size > start:
        lit = pop(&e.pending)
        cause = &e.vars[lit >> 1]
        if not cause.seen:
            cause.seen = REDUNDANT if follows_from_clause(e, lit, levels, depth + 1) else NEEDED
            push(&e.touched, lit)
        redundant = cause.seen != NEEDED
    e.pending.size = start
    return redundant


cdef int minimise_learnt(Engine* e) except -1 nogil:
    cdef int* lits = e.learnt.items
    cdef uint64_t levels = 0
    cdef int i, kept = 1
    e.touched.size = e.pending.size = 0
    extend(&e.touched, lits, e.learnt.size)
    for i in range(1, e.learnt.size):
        levels |= <uint64_t>1 << (e.vars[lits[i] >> 1].level & 63)
    for i in range(1, e.learnt.size):
        if not follows_from_clause(e, lits[i], levels, 0):
            lits[kept] = lits[i]
            kept += 1
    e.learnt.size = kept
    for i in range(e.touched.size):
        e.vars[e.touched.items[i] >> 1].seen = 0
    return 0


cdef int glue_of_learnt(const Engine* e) noexcept nogil:
    """About how many levels the clause spans. All assumptions count as one."""
    cdef uint64_t[4] levels = [0, 0, 0, 0]
    cdef int glue = 0, i, level
    for i in range(e.learnt.size):
        level = max(e.vars[e.learnt.items[i] >> 1].level, e.assumptions.size) & 255
        if not has_bit(levels, level):
            flip_bit(levels, level)
            glue += 1
    return glue


cdef inline bint blames_first_decision(const Engine* e) noexcept nogil:
    """For a conflict at level 1. The decision's opposite is a fact, and in a short search is worth
    as much as one found by analysis. The level of an assumption which held already has none."""
    cdef int start = level_start(e, 1)
    return is_young(e) and start < e.trail_size and e.vars[e.trail[start] >> 1].reason == DECISION


cdef int learn(Engine* e) except -1 nogil:
    """Learn from the conflict in `e.why`, jump back, and assert what was learned."""
    cdef int level = 0, glue, lit, i
    cdef int* lits
    e.effort.conflicts += 1
    # A rationed pass can find a conflict some levels after it arose.
    for i in range(e.why.size):
        level = max(level, e.vars[e.why.items[i] >> 1].level)
    backtrack(e, level)
    if level == 0:
        e.failed = True
        return 0
    if level == 1 and blames_first_decision(e):
        lit = e.trail[level_start(e, 1)]
        backtrack(e, 0)
        assign(e, negated(lit), DECISION, 0)
        return 0
    find_first_uip(e)
    if is_young(e) and e.var_count == e.grid.slots:  # Few clauses of two can shorten it.
        for i in range(e.learnt.size):
            e.vars[e.learnt.items[i] >> 1].seen = 0
    else:
        minimise_learnt(e)
    decay_activities(e)
    lits = e.learnt.items
    if e.learnt.size == 1:
        backtrack(e, 0)
        assign(e, lits[0], DECISION, 0)
        return 0
    for i in range(2, e.learnt.size):
        if e.vars[lits[i] >> 1].level > e.vars[lits[1] >> 1].level:
            lits[1], lits[i] = lits[i], lits[1]
    glue = glue_of_learnt(e)
    backtrack(e, e.vars[lits[1] >> 1].level)
    assign(e, lits[0], attach_clause(e, lits, e.learnt.size, glue), lits[1])
    e.learnt_count += e.learnt.size > 2
    return 0
