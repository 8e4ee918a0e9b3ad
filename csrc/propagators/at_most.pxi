# Bounds on how many of some literals are true. A literal may be listed more than once.

# Where the guard is true, at most `limit` of the literals are.
cdef struct Quota:
    int* lits  # and as much room again
    int size
    int limit
    int guard
    int64_t uses  # as a reason
    Quota* next   # of those that a totalizer may replace

cdef struct AtMost:
    Propagator base
    Quota quota
    int64_t true_count


cdef inline int enforce_quota(
    Engine* e, Propagator* base, const Quota* quota, int note
) except -1 nogil:
    """A detail is twice the note, plus 1 where the limit is passed."""
    cdef const int* lits = quota.lits
    cdef const int8_t* values = e.value
    cdef int* undecided = quota.lits + quota.size
    cdef int spare = quota.limit, count = 0, i
    for i in range(quota.size):  # Which are open cannot be predicted.
        undecided[count] = lits[i]
        count += values[lits[i]] == 0
        spare -= values[lits[i]] > 0
    e.effort.work += 1 + (quota.size >> 3)
    if spare < 0:
        return imply(e, base, negated(quota.guard), 2 * note + 1)
    for i in range(count & -((spare == 0) & is_true(e, quota.guard))):
        if is_open(e, undecided[i]):  # Its opposite may be listed too; then it is noticed next.
            assign(e, negated(undecided[i]), base.ref, 2 * note)
    return FINE


cdef inline int explain_quota(Engine* e, Quota* quota, int detail, int before) except -1 nogil:
    cdef int count = 0, needed = quota.limit + (detail & 1), lit
    quota.uses += 1
    reserve(&e.why, quota.size)
    for lit in quota.lits[:quota.size]:
        e.why.items[e.why.size + count] = negated(lit)
        count += is_true(e, lit) & (e.vars[lit >> 1].position < before)
    ensure(count >= needed)
    e.why.size += needed
    return 0 if detail & 1 else because(e, quota.guard)


cdef int notice_at_most(Engine* e, Propagator* base, int lit, int note) except -1 nogil:
    cdef AtMost* self = <AtMost*>base
    if note >= 0:
        change(e, &self.true_count, self.true_count + 1)
    if self.true_count < self.quota.limit or is_false(e, self.quota.guard):
        return FINE
    return enforce_quota(e, base, &self.quota, 0)


cdef int explain_at_most(
    Engine* e, Propagator* base, int lit, int detail, int before
) except -1 nogil:
    return explain_quota(e, &(<AtMost*>base).quota, detail, before)


cdef Quota* watch_quota(Engine* e, const Quota* quota) except NULL nogil:
    cdef AtMost* self = <AtMost*>new_idle_propagator(
        e, "at_most", sizeof(AtMost), rest, explain_at_most, LOCAL, ALWAYS
    )
    cdef int lit
    take_notice(&self.base, "at_most", notice_at_most)
    self.quota = quota[0]
    watch(e, &self.base, quota.guard, -1)
    for lit in quota.lits[:quota.size]:
        watch(e, &self.base, lit, 0)
    return &self.quota


cdef int limit_count(
    Engine* e, int guard, const int* lits, int size, int negate, int limit
) except -1 nogil:
    """At most `limit` of the literals, or of their negations, are true where `guard` is."""
    cdef int* kept
    cdef int count = 0, highest = 0, i
    cdef Quota quota
    cdef Quota* added = NULL
    if limit >= size or is_false(e, guard):
        return 0
    kept = take_ints(e, 2 * size + 1)
    for i in range(size):
        kept[count], highest = lits[i] ^ negate, max(highest, lits[i])
        limit -= is_true(e, kept[count])
        count += is_open(e, kept[count])
    if limit < 0:
        add_fact(e, negated(guard))
    elif limit == 0:
        for i in range(count):
            add_either(e, negated(guard), negated(kept[i]))
    elif limit < count:
        quota = Quota(kept, count, limit, guard, 0, NULL)
        if count > 2 and is_cell(e, highest):
            join_quota_scan(e, &quota, &added)
        if added == NULL and limit == count - 1:
            for i in range(count):
                kept[i] = negated(kept[i])
            kept[count] = negated(guard)
            add_clause(e, kept, count + 1)
        elif added == NULL:
            added = watch_quota(e, &quota)
        if count >= (4 if CHECKED else SHORTEST_TOTALIZED) and 1 < limit < count - 1:
            added.next, e.setup.long_bounds = e.setup.long_bounds, added
            e.reformulate = totalize_busy_bounds
    return spend(e, size >> 1)


cdef int bound_count(
    Engine* e, int guard, const int* lits, int size, int low, int high
) except -1 nogil:
    limit_count(e, guard, lits, size, 0, high)
    return limit_count(e, guard, lits, size, 1, size - low)
