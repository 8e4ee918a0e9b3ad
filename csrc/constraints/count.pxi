# Bounds on how many of some literals are true. A literal may be listed more than once.

cdef struct AtMost:
    Rule rule
    const int* lits
    int size
    int limit
    int64_t true_count


cdef int notice_count(Engine* e, Rule* rule, int lit, int note) except -1 nogil:
    cdef AtMost* self = <AtMost*>rule
    if note >= 0:
        change(e, &self.true_count, self.true_count + 1)
    if self.true_count >= self.limit:
        schedule(e, rule)
    return FINE


cdef int propagate_count(Engine* e, Rule* rule) except -1 nogil:
    cdef AtMost* self = <AtMost*>rule
    cdef int i
    if self.true_count > self.limit:
        return refute(e, rule, self.limit + 1)
    if self.true_count == self.limit and is_true(e, rule.guard):
        e.effort.work += self.size >> 3
        for i in range(self.size):
            if is_open(e, self.lits[i]):
                imply(e, rule, self.lits[i] ^ 1, self.limit)
    return FINE


cdef int explain_count(Engine* e, Rule* rule, int lit, int needed, int before) except -1 nogil:
    cdef AtMost* self = <AtMost*>rule
    cdef int i = 0
    while needed:
        ensure(i < self.size)
        if was_true(e, self.lits[i], before):
            because(e, self.lits[i])
            needed -= 1
        i += 1
    return 0


cdef int limit_count(
    Engine* e, int guard, const int* lits, int size, int negate, int limit
) except -1 nogil:
    """At most `limit` of the literals, or of their negations, are true where `guard` is."""
    cdef int* kept
    cdef int count = 0, i
    cdef AtMost* self
    if limit >= size or is_false(e, guard):
        return 0
    kept = take_ints(e, size + 1)
    for i in range(size):
        if is_open(e, lits[i]):
            kept[count] = lits[i] ^ negate
            count += 1
        else:
            limit -= is_true(e, lits[i] ^ negate)
    if limit < 0:
        add_fact(e, guard ^ 1)
    elif limit == 0:
        for i in range(count):
            add_either(e, guard ^ 1, kept[i] ^ 1)
    elif limit == count - 1:
        for i in range(count):
            kept[i] ^= 1
        kept[count] = guard ^ 1
        add_clause(e, kept, count + 1)
    elif limit < count:
        self = <AtMost*>new_rule(e, sizeof(AtMost), propagate_count, explain_count, LOCAL, guard)
        self.rule.notice = notice_count
        self.lits, self.size, self.limit = kept, count, limit
        for i in range(count):
            watch(e, &self.rule, kept[i], 0)
    return spend(e, size >> 1)


cdef int bound_count(
    Engine* e, int guard, const int* lits, int size, int low, int high
) except -1 nogil:
    limit_count(e, guard, lits, size, 0, high)
    return limit_count(e, guard, lits, size, 1, size - low)
