# What a propagator promises, and all that the engine offers it.
#
# A propagator is a struct that starts with a `Propagator`, made by `new_propagator`.
#
# Soundness. It deduces only by `imply`, `refute` or `conclude`, and only what its constraint and
#   its reason imply. A deduction that holds on some geometries alone must check for them.
# Reasons. `explain` calls `because` for literals that were true before the trail position `before`.
#   One that knows its reason at once uses `begin_reason`, `because` and `conclude` instead.
# Completeness. Once all its variables have values, it must have found any violation. A PASS can be
#   skipped by rationing, so one that is needed for this sets `final`.
# Waking. It is told of literals that come true after `watch`, `watch_both` or `follow_cells`, and
#   of none before. Others may have run to a fixpoint by the time that it is made, so its first run
#   reads the board as it stands. Whoever gives a running propagator more to enforce schedules it.
# State. What must be undone changes through `change`. Scratch space (`e.scratch`, `e.queue`,
#   `e.mark`, `e.lits`, `e.spare`) is anyone's between calls, and `imply` may call `explain`.
# Work. Any long loop calls `spend`, which is where a search can be stopped.
#
# tests/support/witnesses.py finds, for each name, a puzzle that goes worse without it.

# They run in this order. A PASS reads a whole graph, and is rationed while it finds nothing.
cdef enum:
    LOCAL = 0
    INCREMENTAL = 1
    PASS = 2
    PRIORITIES = 3
    ASLEEP = 2

ctypedef int (*Propagate)(Engine* e, Propagator* base) except -1 nogil
ctypedef int (*Notice)(Engine* e, Propagator* base, int lit, int note) except -1 nogil
# Calls `because` for literals that were true before trail position `before` and imply `lit`.
ctypedef int (*Explain)(
    Engine* e, Propagator* base, int lit, int detail, int before
) except -1 nogil

# Every propagator's struct starts with this one.
cdef struct Propagator:
    Propagate propagate
    Explain explain   # NULL if the propagator gives its reasons at once, through `conclude`
    Notice notice     # NULL to be scheduled whenever a watched literal comes true
    Propagator* next_queued
    Propagator* next_follower
    int64_t due       # a PASS waits until this many assignments have been made
    int patience
    int max_patience
    int ref
    int guard         # the propagator holds where this literal is true
    uint8_t priority
    uint8_t queued    # 0, 1 or ASLEEP
    uint8_t idempotent  # its own deductions need not wake it
    uint8_t costly    # explaining takes a flood, so clause minimisation does not ask
    uint8_t final     # must run on a full board, since rationing may have skipped it


cdef int rest(Engine* e, Propagator* base) except -1 nogil:
    return FINE


cdef inline bint is_switched_off(const char* name) noexcept nogil:
    """The checking build can leave one kind out, to show that some test then fails."""
    cdef const char* chosen = getenv("FASTSOLVE_SWITCH_OFF") if CHECKED else NULL
    return chosen != NULL and strcmp(chosen, name) == 0


cdef inline void take_notice(Propagator* base, const char* name, Notice notice) noexcept nogil:
    if not is_switched_off(name):
        base.notice = notice


cdef inline Propagator* new_idle_propagator(
    Engine* e, const char* name, size_t size, Propagate propagate, Explain explain, int priority,
    int guard,
) except NULL nogil:
    """A zeroed propagator of `size` bytes."""
    cdef Propagator* base = <Propagator*>take_zeroed(e, size)
    cdef int capacity
    if e.propagator_count == e.propagator_capacity:
        capacity = grown_capacity(e.propagator_capacity, e.propagator_count + 1)
        e.propagators = <Propagator**>resized(e.propagators, capacity, sizeof(Propagator*))
        e.propagator_capacity = capacity
    base.propagate = rest if is_switched_off(name) else propagate
    base.explain = explain
    base.priority = priority
    base.guard = guard
    base.ref = FIRST_PROPAGATOR - e.propagator_count
    e.propagators[e.propagator_count] = base
    e.propagator_count += 1
    watch(e, base, guard, -1)
    e.effort.work += 2
    return base


cdef Propagator* new_propagator(
    Engine* e, const char* name, size_t size, Propagate propagate, Explain explain, int priority,
    int guard,
) except NULL nogil:
    """The same, scheduled for its first run."""
    cdef Propagator* base = new_idle_propagator(e, name, size, propagate, explain, priority, guard)
    schedule(e, base)
    return base


cdef Propagator* new_board_pass(
    Engine* e, const char* name, size_t size, Propagate propagate
) except NULL nogil:
    """A stateless propagator that reads the whole board, and gives its reasons at once."""
    cdef Propagator* base = new_propagator(e, name, size, propagate, NULL, PASS, ALWAYS)
    base.final = True
    ration(base, e.grid.slots)
    follow_cells(e, base)
    return base


cdef inline int watch(Engine* e, Propagator* base, int lit, int note) except -1 nogil:
    """Wake the propagator when `lit` comes true. Its guard wakes it with the note -1."""
    if is_open(e, lit):
        add_watch(e, lit, note, base.ref)
    return 0


cdef inline int watch_both(Engine* e, Propagator* base, int lit) except -1 nogil:
    """Schedule the propagator when the literal's variable gets either value."""
    cdef Link* link
    if is_open(e, lit):
        link = <Link*>take(e, sizeof(Link))
        link.next, link.base = e.vars[lit >> 1].watchers, base
        e.vars[lit >> 1].watchers, e.has_watches = link, True
    return 0


cdef void follow_cells(Engine* e, Propagator* base) noexcept nogil:
    base.next_follower = e.followers
    e.followers = base


cdef void retire(Engine* e, Propagator* base) noexcept nogil:
    """A follower's work has been taken over by another."""
    cdef Propagator** link = &e.followers
    while link[0] != base:
        link = &link[0].next_follower
    link[0], base.propagate = base.next_follower, rest


cdef void ration(Propagator* base, int cost) noexcept nogil:
    """Let a fruitless pass wait in proportion to its cost, which keeps large grids linear."""
    base.max_patience = cost // 8 if cost > 32 else 0


cdef inline bint is_young(const Engine* e) noexcept nogil:
    """Most searches end within a few conflicts, before costly reasoning has paid for itself."""
    return e.effort.conflicts < (4 if CHECKED else 64)


cdef inline void schedule(Engine* e, Propagator* base) noexcept nogil:
    if base.queued:
        return
    base.queued = True
    base.next_queued = NULL
    if e.queue_head[base.priority]:
        e.queue_tail[base.priority].next_queued = base
    else:
        e.queue_head[base.priority] = base
    e.queue_tail[base.priority] = base


cdef inline int sleep_until_guard(Propagator* base) noexcept nogil:
    """For a running propagator whose guard is not true: let only the guard schedule it again."""
    base.queued = ASLEEP
    return FINE


cdef inline int because(Engine* e, int lit) except -1 nogil:
    """Add a true literal to the reason at hand."""
    ensure(is_true(e, lit))
    if lit != ALWAYS:
        push(&e.why, negated(lit))
    return 0


cdef int ask_for_reason(
    Engine* e, Propagator* base, int lit, int detail, int before
) except -1 nogil:
    e.why.size = 0
    base.explain(e, base, lit, detail, before)
    if lit != negated(base.guard):
        because(e, base.guard)
    if CHECKED:
        verify_reason(e, lit, before)
    return 0


cdef int clash(Engine* e, Propagator* base, int lit, int detail) except -1 nogil:
    e.why.size = 0
    if e.level == 1 and blames_first_decision(e) and not e.thorough:
        push(&e.why, negated(e.trail[level_start(e, 1)]))
    elif e.level:
        ask_for_reason(e, base, lit, detail, e.trail_size)
        push(&e.why, lit)
    return CONFLICT


cdef inline int imply(Engine* e, Propagator* base, int lit, int detail) except -1 nogil:
    """Deduce `lit`. The propagator's `explain` gets `detail` back if the reason is ever needed."""
    if is_false(e, lit):
        return clash(e, base, lit, detail)
    if is_open(e, lit):
        assign(e, lit, base.ref, detail)
    return FINE


cdef inline int refute(Engine* e, Propagator* base, int detail) except -1 nogil:
    """The propagator cannot hold: a conflict if its guard is true, else the guard is false."""
    return imply(e, base, negated(base.guard), detail)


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
