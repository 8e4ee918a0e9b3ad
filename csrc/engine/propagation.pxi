# The loop that runs clauses and propagators to a fixpoint.


cdef inline Propagator* propagator_of(const Engine* e, int ref) noexcept nogil:
    ensure(0 <= FIRST_PROPAGATOR - ref < e.propagator_count)
    return e.propagators[FIRST_PROPAGATOR - ref]


cdef inline Propagator* next_scheduled(Engine* e) noexcept nogil:
    cdef int priority
    cdef Propagator* base
    for priority in range(PRIORITIES):
        base = e.queue_head[priority]
        if base:
            e.queue_head[priority] = base.next_queued
            base.queued = False
            return base
    return NULL


cdef void clear_queues(Engine* e) noexcept nogil:
    while next_scheduled(e):
        pass


cdef inline int visit_clause(Engine* e, Watch* watch, int falsified) except -1 nogil:
    """Keep a clause's watches sound. Gives 2 if the watch has moved to another literal."""
    cdef int* clause = e.clauses.items + watch.ref
    cdef int* lits = clause + CLAUSE_HEADER
    cdef const int8_t* value = e.value
    cdef int other = lits[0] ^ lits[1] ^ falsified
    cdef int i, lit
    watch.blocker = other
    if value[other] > 0:
        return FINE
    lits[0] = other
    for i in range(2, clause[CLAUSE_SIZE]):
        lit = lits[i]
        if value[lit] >= 0:
            lits[1] = lit
            lits[i] = falsified
            add_watch(e, negated(lit), other, watch.ref)
            return 2
    lits[1] = falsified
    if value[other] == 0:
        assign(e, other, watch.ref, 0)
        return FINE
    clause[CLAUSE_USED] = 1
    e.why.size = 0
    extend(&e.why, lits, clause[CLAUSE_SIZE])
    return CONFLICT


cdef inline int visit_watches(Engine* e, int lit) except -1 nogil:
    cdef Watches* watches = &e.watches[lit]
    cdef Watch* read = watches.items
    cdef Watch* write = read
    cdef int left = watches.size
    cdef const int8_t* value = e.value
    cdef Propagator* base
    cdef int outcome = FINE
    e.effort.work += left >> 1
    while left:
        write[0] = read[0]
        read += 1
        left -= 1
        if write.ref <= FIRST_PROPAGATOR:
            base = propagator_of(e, write.ref)
            if base.notice:
                outcome = base.notice(e, base, lit, write.blocker)
            else:
                base.queued &= ~ASLEEP
                schedule(e, base)
        elif value[write.blocker] > 0:
            pass
        elif write.ref != BINARY:
            outcome = visit_clause(e, write, negated(lit))
            if outcome == 2:
                outcome = FINE
                watches.size -= 1
                continue
        elif value[write.blocker] == 0:
            assign(e, write.blocker, BINARY, negated(lit))
        else:
            e.why.size = 0
            push(&e.why, write.blocker)
            push(&e.why, negated(lit))
            outcome = CONFLICT
        write += 1
        if outcome == CONFLICT:
            memmove(write, read, left * sizeof(Watch))
            break
    return outcome


cdef inline void wake_watchers(Engine* e, const Var* var) noexcept nogil:
    cdef const Link* link = var.watchers
    while link:
        if not (link.base.idempotent & (link.base.ref == var.reason)):
            schedule(e, link.base)
        link = link.next


cdef inline int pass_unwatched(Engine* e, Propagator** followers) noexcept nogil:
    """Take the trail up to and with the next literal that anything watches, and give that one."""
    cdef const int* trail = e.trail
    cdef const Var* variables = e.vars
    cdef const Watches* watches = e.watches
    cdef int position = e.propagated, size = e.trail_size, lowest = UNBOUNDED, lit = NEVER
    if not e.has_watches:
        position, lowest = size, NEVER
    while position < size:
        lit = trail[position]
        position, lowest = position + 1, min(lowest, lit)
        if <size_t>variables[lit >> 1].watchers | watches[lit].size:
            break
    e.assignments += position - e.propagated
    e.effort.work += position - e.propagated
    e.propagated = position
    while followers[0] and is_cell(e, lowest):
        schedule(e, followers[0])
        followers[0] = followers[0].next_follower
    return lit


cdef int run_pass(Engine* e, Propagator* base) except -1 nogil:
    cdef int before = e.trail_size
    cdef int outcome
    if e.assignments < base.due and not e.thorough:
        return FINE
    if 0 < e.level < e.replayed and e.level & 15:
        base.final = True
        return FINE
    outcome = base.propagate(e, base)
    if outcome == CONFLICT or e.trail_size > before:
        base.patience //= 2
    else:
        base.patience = min(2 * base.patience + 1 + base.max_patience // 8, base.max_patience)
    base.due = e.assignments + base.patience
    return outcome


cdef int propagate(Engine* e) except -1 nogil:
    """Run to a fixpoint, or to a conflict whose literals are left in `e.why`."""
    cdef Propagator* base
    cdef int lit
    while True:
        base = e.followers
        while e.propagated < e.trail_size:
            lit = pass_unwatched(e, &base)
            wake_watchers(e, &e.vars[lit >> 1])
            if e.watches[lit].size:
                if visit_watches(e, lit):
                    return CONFLICT
                spend_between_steps(e, 0)
        spend_between_steps(e, 1)
        base = next_scheduled(e)
        if base == NULL:
            return FINE
        if run_pass(e, base) if base.priority == PASS else base.propagate(e, base):
            return CONFLICT


cdef int settle(Engine* e) except -1 nogil:
    """Propagate at the root, where a conflict is the end."""
    if not e.failed and propagate(e):
        e.failed = True
    return 0


cdef int run_final_passes(Engine* e) except -1 nogil:
    cdef int i
    for i in range(e.propagator_count):
        if e.propagators[i].final:
            spend(e, 1)
            if e.propagators[i].propagate(e, e.propagators[i]):
                return CONFLICT
    return FINE
