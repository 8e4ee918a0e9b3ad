# The clause store and its watches.
#
# A clause of three or more literals is a run of ints in `e.clauses`: its size, its glue (0 for one
# that a constraint gave), when it was last used, then the literals. The first two are watched, and
# the one that the clause implies comes first. A binary clause lives in its two watches alone.

cdef enum:
    CLAUSE_SIZE = 0
    CLAUSE_GLUE = 1
    CLAUSE_USED = 2
    CLAUSE_HEADER = 3


cdef int grow_watches(Engine* e, Watches* watches) except -1 nogil:
    cdef Watch* items = <Watch*>take(e, 2 * watches.capacity * sizeof(Watch))
    watches.items = <Watch*>memcpy(items, watches.items, watches.size * sizeof(Watch))
    watches.capacity *= 2
    return 0


cdef inline int add_watch(Engine* e, int lit, int blocker, int ref) except -1 nogil:
    cdef Watches* watches = &e.watches[lit]
    ensure(0 <= lit < 2 * e.var_count)
    if watches.capacity == 0:
        watches.items, watches.capacity = <Watch*>take(e, 4 * sizeof(Watch)), 4
        e.has_watches = True
    elif watches.size == watches.capacity:
        grow_watches(e, watches)
    watches.items[watches.size].blocker = blocker
    watches.items[watches.size].ref = ref
    watches.size += 1
    return 0


cdef inline int attach_clause(Engine* e, const int* lits, int size, int glue) except -1 nogil:
    """Watch the first two literals, and give the clause's reference."""
    cdef int ref = BINARY, i
    cdef int* clause
    if size > 2:
        reserve(&e.clauses, CLAUSE_HEADER + size)
        ref = e.clauses.size
        clause = e.clauses.items + ref
        clause[CLAUSE_SIZE] = size
        clause[CLAUSE_GLUE] = glue
        clause[CLAUSE_USED] = 1
        for i in range(size):
            clause[CLAUSE_HEADER + i] = lits[i]
        e.clauses.size += CLAUSE_HEADER + size
    add_watch(e, negated(lits[0]), lits[1], ref)
    add_watch(e, negated(lits[1]), lits[0], ref)
    return ref


cdef inline int add_clause(Engine* e, int* lits, int size) except -1 nogil:
    """Add a clause at the root. `lits` is overwritten."""
    cdef int kept = 0, i, j
    ensure(e.level == 0)
    for i in range(size):
        if is_true(e, lits[i]):
            return 0
        if is_open(e, lits[i]):
            # Short clauses, which most are, lose their repeats here.
            for j in range(kept if size <= 8 else 0):
                if lits[j] == negated(lits[i]):
                    return 0
                if lits[j] == lits[i]:
                    break
            else:
                lits[kept] = lits[i]
                kept += 1
    if size > 8:
        kept = without_repeats(e, lits, kept)
    if kept == 0:
        e.failed = True
    elif kept == 1:
        assign(e, lits[0], DECISION, 0)
    else:
        attach_clause(e, lits, kept, 0)
    return spend(e, 1 + (size >> 2))


cdef int without_repeats(Engine* e, int* lits, int size) noexcept nogil:
    cdef int kept = 0, i
    for i in range(size):
        if not e.vars[lits[i] >> 1].seen >> (lits[i] & 1) & 1:
            e.vars[lits[i] >> 1].seen |= 1 << (lits[i] & 1)
            lits[kept] = lits[i]
            kept += 1
    for i in range(kept):
        e.vars[lits[i] >> 1].seen = 0
    return kept


cdef int add_fact(Engine* e, int lit) except -1 nogil:
    return add_either(e, lit, NEVER)


cdef int add_either(Engine* e, int a, int b) except -1 nogil:
    cdef int[2] lits = [a, b]
    if value_of(e, a) | value_of(e, b) | (a >> 1 == b >> 1):
        return add_clause(e, lits, 2)
    attach_clause(e, lits, 2, 0)
    return spend(e, 1)


cdef int add_one_of(Engine* e, int a, int b, int c) except -1 nogil:
    cdef int[3] lits = [a, b, c]
    if c == NEVER or a == NEVER:
        return add_either(e, b if a == NEVER else a, c if a == NEVER else b)
    if value_of(e, a) | value_of(e, b) | value_of(e, c) | (min(a ^ b, a ^ c, b ^ c) <= 1):
        return add_clause(e, lits, 3)
    attach_clause(e, lits, 3, 0)
    return spend(e, 1)
