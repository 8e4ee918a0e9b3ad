# Why a span deduced what it did. Each reason is rebuilt from the board as it was at the time.


cdef inline bint was_wall(const Engine* e, const Span* span, int node, int before) noexcept nogil:
    """Whether the node was false, other than for lying in a pocket that this span cut off."""
    cdef int lit = span.member[node]
    cdef const Var* var = &e.vars[lit >> 1]
    return was_true(e, negated(lit), before) and not (
        var.reason == span.base.ref and var.detail & 3 == CUT_OFF
    )


cdef int enclose(
    Engine* e, const Span* span, int seed, int blocked, int before, uint32_t stamp
) noexcept nogil:
    """Flood from `seed`, and give the number of nodes reached.

    They are marked `stamp` and listed in `e.queue`. The walls met are marked `stamp + 1`, and are
    listed from `e.queue + span.size` up to a 0.
    """
    cdef int* walls = e.queue + span.size
    cdef int head = 0, tail = 1, side, other
    e.mark[0] = e.mark[blocked] = stamp + 1
    e.mark[seed] = stamp
    e.queue[0] = seed
    while head < tail:
        for side in range(span.degree):
            other = beside(span, e.queue[head])[side]
            if e.mark[other] >= stamp:
                continue
            if was_wall(e, span, other, before):
                e.mark[other] = stamp + 1
                walls[0] = other
                walls += 1
            else:
                e.mark[other] = stamp
                e.queue[tail] = other
                tail += 1
        head += 1
    walls[0] = 0
    e.effort.work += tail
    return tail


cdef int blame_walls(Engine* e, const Span* span, uint32_t stamp, int spare) except -1 nogil:
    """Name an enclosure's walls, but for up to `spare` that have nothing behind them."""
    cdef const int* wall = e.queue + span.size
    cdef int side, other
    cdef bint separates
    while wall[0]:
        separates = spare <= 0
        for side in range(span.degree):
            other = beside(span, wall[0])[side]
            separates |= e.mark[other] < stamp
        if separates or e.vars[span.member[wall[0]] >> 1].level == 0:
            because(e, negated(span.member[wall[0]]))
        else:
            spare -= 1
        wall += 1
    return 0


cdef int earliest_member(
    const Engine* e, const Span* span, const int* nodes, int count, int before
) noexcept nogil:
    cdef int best = NEVER, i, lit
    for i in range(count):
        lit = span.member[nodes[i]]
        if was_true(e, lit, before):
            best, before = lit, e.vars[lit >> 1].position
    return best


cdef int member_outside(
    const Engine* e, const Span* span, uint32_t stamp, int before
) noexcept nogil:
    cdef int i, lit
    if span.anchor:
        return span.member[span.anchor]
    if span.color >= 0:
        for i in range(before):
            lit = e.trail[i]
            if lit & 1 == span.color and is_cell(e, lit) and e.mark[lit >> 1] < stamp:
                return lit
    for i in range(1, span.size):
        if e.mark[i] < stamp and was_true(e, span.member[i], before):
            return span.member[i]
    return NEVER


cdef int explain_too_far(Engine* e, const Span* span, int target, int before) except -1 nogil:
    """The members so far, and those false nodes that would otherwise open a short enough path."""
    cdef int* queue = e.queue + span.size
    cdef int* back = e.scratch[1]
    cdef const int* ahead = e.scratch[PATH_COST]
    cdef int slack = span.high, head = 0, tail = 1, node, other, side
    cdef uint32_t stamp = new_stamps(e, 1)
    for node in range(1, span.size):
        if was_true(e, span.member[node], before):
            because(e, span.member[node])
            slack -= 1
    measure_paths(e, span, slack, before)
    e.effort.work += span.size
    e.mark[0] = e.mark[target] = stamp
    queue[0] = target
    back[target] = not was_true(e, span.member[target], before)
    while head < tail and back[queue[head]] <= slack:
        node = queue[head]
        head += 1
        for side in range(span.degree):
            other = beside(span, node)[side]
            if e.mark[other] == stamp:
                continue
            e.mark[other] = stamp
            if was_true(e, span.member[other], before):
                head -= 1
                queue[head], back[other] = other, back[node]
            elif was_true(e, negated(span.member[other]), before) and (
                ahead[other] + back[node] <= slack
                or e.vars[span.member[other] >> 1].level == 0
            ):
                because(e, negated(span.member[other]))
            else:
                queue[tail], back[other] = other, back[node] + 1
                tail += 1
    return 0


cdef int explain_cut_off(Engine* e, const Span* span, int node, int before) except -1 nogil:
    """All nodes of a pocket share one reason, and tend to be asked about one after another."""
    cdef int i
    if e.memo_ref == span.base.ref and e.mark[node] == e.memo_stamp:
        for i in range(e.memo.size):
            if not was_true(e, negated(e.memo.items[i]), before):
                break
        else:
            return extend(&e.why, e.memo.items, e.memo.size)
    e.memo_ref, e.memo_stamp = span.base.ref, new_stamps(e, 2)
    enclose(e, span, node, 0, before, e.memo_stamp)
    because(e, member_outside(e, span, e.memo_stamp, before))
    blame_walls(e, span, e.memo_stamp, UNBOUNDED)
    e.memo.size = 0
    return extend(&e.memo, e.why.items, e.why.size)


cdef int explain_span(Engine* e, Propagator* base, int lit, int detail, int before) except -1 nogil:
    cdef Span* span = <Span*>base
    cdef int kind = detail & 3, node = detail >> 5, count
    cdef uint32_t stamp
    if kind == TOO_FAR:
        return explain_too_far(e, span, node, before)
    if kind == CUT_OFF:
        return explain_cut_off(e, span, node, before)
    stamp = new_stamps(e, 2)
    if kind == TOO_SMALL:
        count = enclose(e, span, span.anchor, node, before, stamp)
        return blame_walls(e, span, stamp, span.low - 1 - count)
    count = enclose(e, span, beside(span, node)[detail >> 2 & 7], node, before, stamp)
    because(e, earliest_member(e, span, e.queue, count, before))
    because(e, member_outside(e, span, stamp, before))
    return blame_walls(e, span, stamp, UNBOUNDED)
