# The search loop. It names no constraint.

cdef enum:
    RESTART_UNIT = 100
    # The checking build restarts and reinforces early, so that small tests get that far.
    CHECKED_RESTART_UNIT = 2
    FIRST_FRESH_START = 4  # in those units
    FOUND = 1
    GAVE_UP = 2


cdef int64_t luby(int64_t index) noexcept nogil:
    """1 1 2 1 1 2 4 ..., from index 1."""
    cdef int64_t run = 1
    while index != 2 * run - 1:
        if index > 2 * run - 1:
            run *= 2
        else:
            index -= run - 1
            run = 1
    return run


cdef int assume(Engine* e, int lit) except -1 nogil:
    backtrack(e, e.assumptions.size)
    return push(&e.assumptions, lit)


cdef void keep_assumptions(Engine* e, int count) noexcept nogil:
    """Drop all but the first `count` assumptions. The trail of those stays."""
    backtrack(e, count)
    e.assumptions.size = count


cdef int restart(Engine* e) except -1 nogil:
    backtrack(e, e.assumptions.size)
    e.tries_routes = False
    if e.reinforce:
        backtrack(e, 0)
        e.reinforce(e)
    if e.reformulate:
        e.reformulate(e)
    return 0


cdef inline int search(Engine* e) except -1 nogil:
    """Whether there is a solution under the assumptions. If so, it is left on the board."""
    return search_until(e, INT64_MAX)


cdef int search_until(Engine* e, int64_t last_conflict) except -1 nogil:
    """As `search`, but GAVE_UP at the first restart after that conflict."""
    cdef int unit = CHECKED_RESTART_UNIT if CHECKED else RESTART_UNIT
    cdef int64_t restarts = 1, next_restart = min(e.effort.conflicts + unit, last_conflict)
    cdef int64_t fresh_starts = 0, next_fresh_start = e.effort.conflicts + FIRST_FRESH_START * unit
    cdef int lit
    e.tries_routes = False
    while not e.failed:
        if propagate(e):
            learn(e)
        elif e.level < e.assumptions.size:
            lit = e.assumptions.items[e.level]
            if is_false(e, lit):
                return False
            open_level(e)
            if is_open(e, lit):
                assign(e, lit, DECISION, 0)
        elif e.effort.conflicts >= next_restart:
            restarts += 1
            next_restart = e.effort.conflicts + unit * luby(restarts)
            restart(e)
            if e.effort.conflicts >= last_conflict:
                return GAVE_UP
            if e.effort.conflicts >= next_fresh_start:
                fresh_starts += 1
                next_fresh_start = e.effort.conflicts + unit * (
                    FIRST_FRESH_START + 2 * fresh_starts * fresh_starts
                )
                start_afresh(e, fresh_starts)
        elif e.learnt_count >= e.learnt_limit:
            forget_clauses(e)
        else:
            lit = next_decision(e)
            if lit != ALWAYS:
                e.effort.decisions += 1
                decide(e, lit)
            elif run_final_passes(e):
                learn(e)
            elif e.propagated == e.trail_size:
                if not e.is_tallying:
                    e.last_check(e)
                return True
    return False
