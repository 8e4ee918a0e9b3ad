# The rule interface, and the loop that runs clauses and rules to a fixpoint.


cdef inline Rule* new_idle_rule(
    Engine* e, size_t size, Propagate propagate, Explain explain, int priority, int guard
) except NULL nogil:
    """A zeroed propagator of `size` bytes."""
    cdef Rule* rule = <Rule*>take_zeroed(e, size)
    cdef int capacity
    if e.rule_count == e.rule_capacity:
        capacity = grown_capacity(e.rule_capacity, e.rule_count + 1)
        e.rules = <Rule**>resized(e.rules, capacity, sizeof(Rule*))
        e.rule_capacity = capacity
    rule.propagate = propagate
    rule.explain = explain
    rule.priority = priority
    rule.guard = guard
    rule.ref = RULE_BASE - e.rule_count
    e.rules[e.rule_count] = rule
    e.rule_count += 1
    watch(e, rule, guard, -1)
    e.effort.work += 2
    return rule


cdef Rule* new_rule(
    Engine* e, size_t size, Propagate propagate, Explain explain, int priority, int guard
) except NULL nogil:
    """The same, scheduled for its first run."""
    cdef Rule* rule = new_idle_rule(e, size, propagate, explain, priority, guard)
    schedule(e, rule)
    return rule


cdef Rule* new_board_pass(Engine* e, size_t size, Propagate propagate) except NULL nogil:
    """A stateless propagator that reads the whole board, and gives its reasons at once."""
    cdef Rule* rule = new_rule(e, size, propagate, NULL, PASS, ALWAYS)
    rule.final = True
    ration(rule, e.grid.slots)
    follow_cells(e, rule)
    return rule


cdef inline Rule* rule_of(const Engine* e, int ref) noexcept nogil:
    ensure(0 <= RULE_BASE - ref < e.rule_count)
    return e.rules[RULE_BASE - ref]


cdef inline int watch(Engine* e, Rule* rule, int lit, int note) except -1 nogil:
    """Wake the rule when `lit` comes true. Its guard wakes it with the note -1."""
    if is_open(e, lit):
        add_watch(e, lit, note, rule.ref)
    return 0


cdef inline int watch_both(Engine* e, Rule* rule, int lit) except -1 nogil:
    """Schedule the rule when the literal's variable gets either value."""
    cdef Link* link
    if is_open(e, lit):
        link = <Link*>take(e, sizeof(Link))
        link.next, link.rule = e.vars[lit >> 1].watchers, rule
        e.vars[lit >> 1].watchers = link
    return 0


cdef void follow_cells(Engine* e, Rule* rule) noexcept nogil:
    rule.next_follower = e.followers
    e.followers = rule


cdef void ration(Rule* rule, int cost) noexcept nogil:
    """Let a fruitless pass wait in proportion to its cost, which keeps large grids linear."""
    rule.max_patience = cost // 8 if cost > 32 else 0


cdef inline bint is_young(const Engine* e) noexcept nogil:
    """Most searches end within a few conflicts, before costly reasoning has paid for itself."""
    return e.effort.conflicts < (4 if CHECKED else 64)


cdef inline void schedule(Engine* e, Rule* rule) noexcept nogil:
    if rule.queued:
        return
    rule.queued = True
    rule.next_queued = NULL
    if e.queue_head[rule.priority]:
        e.queue_tail[rule.priority].next_queued = rule
    else:
        e.queue_head[rule.priority] = rule
    e.queue_tail[rule.priority] = rule


cdef inline int sleep_until_guard(Rule* rule) noexcept nogil:
    """For a running rule whose guard is not true: let only the guard schedule it again."""
    rule.queued = ASLEEP
    return FINE


cdef inline Rule* next_scheduled(Engine* e) noexcept nogil:
    cdef int priority
    cdef Rule* rule
    for priority in range(PRIORITIES):
        rule = e.queue_head[priority]
        if rule:
            e.queue_head[priority] = rule.next_queued
            rule.queued = False
            return rule
    return NULL


cdef void clear_queues(Engine* e) noexcept nogil:
    while next_scheduled(e):
        pass


cdef inline int because(Engine* e, int lit) except -1 nogil:
    """Add a true literal to the reason at hand."""
    ensure(is_true(e, lit))
    if lit != ALWAYS:
        push(&e.why, lit ^ 1)
    return 0


cdef int ask_rule(Engine* e, Rule* rule, int lit, int detail, int before) except -1 nogil:
    e.why.size = 0
    rule.explain(e, rule, lit, detail, before)
    if lit != rule.guard ^ 1:
        because(e, rule.guard)
    if CHECKED:
        verify_reason(e, lit, before)
    return 0


cdef int clash(Engine* e, Rule* rule, int lit, int detail) except -1 nogil:
    e.why.size = 0
    if e.level:
        ask_rule(e, rule, lit, detail, e.trail_size)
        push(&e.why, lit)
    return CONFLICT


cdef inline int imply(Engine* e, Rule* rule, int lit, int detail) except -1 nogil:
    """Deduce `lit`. The rule's `explain` gets `detail` back if the reason is ever needed."""
    if is_false(e, lit):
        return clash(e, rule, lit, detail)
    if is_open(e, lit):
        assign(e, lit, rule.ref, detail)
    return FINE


cdef inline int refute(Engine* e, Rule* rule, int detail) except -1 nogil:
    """The rule cannot hold: a conflict if its guard is true, else the guard is false."""
    return imply(e, rule, rule.guard ^ 1, detail)


cdef inline void begin_reason(Engine* e) noexcept nogil:
    e.why.size = 0
    e.why_stored_at = -1


cdef int conclude(Engine* e, int lit) except -1 nogil:
    """Deduce `lit` from the literals given to `because` since `begin_reason`."""
    if is_true(e, lit):
        return FINE
    if CHECKED and e.level:
        verify_reason(e, lit, e.trail_size)
    if is_false(e, lit):
        push(&e.why, lit)
        return CONFLICT
    if e.level and e.why_stored_at < 0:
        e.why_stored_at = e.stored.size
        push(&e.stored, e.why.size)
        extend(&e.stored, e.why.items, e.why.size)
    assign(e, lit, STORED, e.why_stored_at)
    return FINE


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
            add_watch(e, lit ^ 1, other, watch.ref)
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
    cdef Rule* rule
    cdef int outcome = FINE
    e.effort.work += left >> 1
    while left:
        write[0] = read[0]
        read += 1
        left -= 1
        if write.ref <= RULE_BASE:
            rule = rule_of(e, write.ref)
            if rule.notice:
                outcome = rule.notice(e, rule, lit, write.blocker)
            else:
                rule.queued &= ~ASLEEP
                schedule(e, rule)
        elif value[write.blocker] > 0:
            pass
        elif write.ref != BINARY:
            outcome = visit_clause(e, write, lit ^ 1)
            if outcome == 2:
                outcome = FINE
                watches.size -= 1
                continue
        elif value[write.blocker] == 0:
            assign(e, write.blocker, BINARY, lit ^ 1)
        else:
            e.why.size = 0
            push(&e.why, write.blocker)
            push(&e.why, lit ^ 1)
            outcome = CONFLICT
        write += 1
        if outcome == CONFLICT:
            memmove(write, read, left * sizeof(Watch))
            break
    return outcome


cdef inline void wake_watchers(Engine* e, int lit) noexcept nogil:
    cdef const Var* var = &e.vars[lit >> 1]
    cdef const Link* link = var.watchers
    while link:
        if not (link.rule.idempotent & (link.rule.ref == var.reason)):
            schedule(e, link.rule)
        link = link.next
    e.effort.work += 1


cdef int run_pass(Engine* e, Rule* rule) except -1 nogil:
    cdef int before = e.trail_size
    cdef int outcome
    if e.assignments < rule.due and not e.thorough:
        return FINE
    outcome = rule.propagate(e, rule)
    if outcome == CONFLICT or e.trail_size > before:
        rule.patience //= 2
    else:
        rule.patience = min(2 * rule.patience + 1 + rule.max_patience // 8, rule.max_patience)
    rule.due = e.assignments + rule.patience
    return outcome


cdef int propagate(Engine* e) except -1 nogil:
    """Run to a fixpoint, or to a conflict whose literals are left in `e.why`."""
    cdef Rule* rule
    cdef int lit
    cdef bint cells_changed
    while True:
        cells_changed = False
        while e.propagated < e.trail_size:
            lit = e.trail[e.propagated]
            e.propagated += 1
            e.assignments += 1
            if is_cell(e, lit) and not cells_changed:
                cells_changed = True
                rule = e.followers
                while rule:
                    schedule(e, rule)
                    rule = rule.next_follower
            wake_watchers(e, lit)
            if e.watches[lit].size:
                if visit_watches(e, lit):
                    return CONFLICT
                spend_between_steps(e, 0)
        spend_between_steps(e, 1)
        rule = next_scheduled(e)
        if rule == NULL:
            return FINE
        if run_pass(e, rule) if rule.priority == PASS else rule.propagate(e, rule):
            return CONFLICT


cdef int settle(Engine* e) except -1 nogil:
    """Propagate at the root, where a conflict is the end."""
    if not e.failed and propagate(e):
        e.failed = True
    return 0


cdef int run_final_passes(Engine* e) except -1 nogil:
    cdef int i
    for i in range(e.rule_count):
        if e.rules[i].final:
            spend(e, 1)
            if e.rules[i].propagate(e, e.rules[i]):
                return CONFLICT
    return FINE
