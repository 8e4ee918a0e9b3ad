# Keeps the learnt clauses bounded: when there are too many, the less useful half goes.

cdef enum:
    FIRST_LEARNT_LIMIT = 2000
    LEARNT_LIMIT_STEP = 300
    LAST_LEARNT_LIMIT = 30000
    WORST_RANK = 63
    DROPPED = -1


cdef inline int rank_of(const int* clause) noexcept nogil:
    """Lower is better: few levels, and use since the last clean-up."""
    if clause[CLAUSE_USED] or clause[CLAUSE_GLUE] <= 2:
        return min(clause[CLAUSE_GLUE], WORST_RANK // 2)
    return min(2 * clause[CLAUSE_GLUE] + 4, WORST_RANK)


cdef inline bint is_reason(const Engine* e, int ref) noexcept nogil:
    cdef int lit = e.clauses.items[ref + CLAUSE_HEADER]
    return is_true(e, lit) and e.vars[lit >> 1].reason == ref


cdef void choose_survivors(Engine* e) noexcept nogil:
    """Write each clause's new offset, or DROPPED, over its CLAUSE_USED."""
    cdef int[WORST_RANK + 1] quota
    cdef int ref = 0, kept = 0, left = e.learnt_count // 2, rank
    cdef int* clause
    memset(quota, 0, sizeof(quota))
    while ref < e.clauses.size:
        clause = e.clauses.items + ref
        quota[rank_of(clause)] += clause[CLAUSE_GLUE] > 0
        ref += CLAUSE_HEADER + clause[CLAUSE_SIZE]
    for rank in range(WORST_RANK, -1, -1):
        quota[rank] = min(quota[rank], left)
        left -= quota[rank]
    ref = 0
    while ref < e.clauses.size:
        clause = e.clauses.items + ref
        rank = rank_of(clause)
        if clause[CLAUSE_GLUE] and quota[rank] and not is_reason(e, ref):
            quota[rank] -= 1
            e.learnt_count -= 1
            clause[CLAUSE_USED] = DROPPED
        else:
            clause[CLAUSE_USED] = kept
            kept += CLAUSE_HEADER + clause[CLAUSE_SIZE]
        ref += CLAUSE_HEADER + clause[CLAUSE_SIZE]


cdef void redirect_references(Engine* e) noexcept nogil:
    cdef int lit, i, kept
    cdef Watches* watches
    cdef Watch watch
    cdef Var* var
    for lit in range(2 * e.var_count):
        watches = &e.watches[lit]
        kept = 0
        for i in range(watches.size):
            watch = watches.items[i]
            if watch.ref >= 0:
                watch.ref = e.clauses.items[watch.ref + CLAUSE_USED]
                if watch.ref == DROPPED:
                    continue
            watches.items[kept] = watch
            kept += 1
        watches.size = kept
    for i in range(e.trail_size):
        var = &e.vars[e.trail[i] >> 1]
        if var.reason >= 0:
            var.reason = e.clauses.items[var.reason + CLAUSE_USED]


cdef void forget_clauses(Engine* e) noexcept nogil:
    cdef int ref = 0, kept = 0, length
    cdef int* clause
    choose_survivors(e)
    redirect_references(e)
    while ref < e.clauses.size:
        clause = e.clauses.items + ref
        length = CLAUSE_HEADER + clause[CLAUSE_SIZE]
        if clause[CLAUSE_USED] != DROPPED:
            clause[CLAUSE_USED] = 0
            memmove(e.clauses.items + kept, clause, length * sizeof(int))
            kept += length
        ref += length
    e.effort.work += e.clauses.size >> 3
    e.clauses.size = kept
    e.learnt_limit = min(e.learnt_limit + LEARNT_LIMIT_STEP, LAST_LEARNT_LIMIT)
    # Clauses that are reasons cannot go, and must not bring on another clean-up at once.
    e.learnt_limit = max(e.learnt_limit, e.learnt_count + LEARNT_LIMIT_STEP)
