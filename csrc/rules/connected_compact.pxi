# `Connected` on a compact grid, by whole-board shifts. *Members* have the colour, *walls* have the
# other, and the *room* is every cell that is no wall.
#
# - A sweep peels dead ends of members off the room. What is peeled hangs from the rest in trees, so
#   a cell that such a tree hangs from is its only way out.
# - A flood finds whether new walls have split the room. This alone is complete.

cdef struct Peeler:
    Rule rule
    Span* span
    uint64_t* unpeeled

cdef struct Splitter:
    Rule rule
    Span* span
    uint64_t* whole  # the room when it was last found to be in one piece


cdef inline uint64_t peel_leaves(
    const Grid* grid, uint64_t* core, const uint64_t* among
) noexcept nogil:
    """Take from `core` those of `among` with at most one neighbour in it. 0 if there are none."""
    cdef uint64_t previous = 0, word = core[0], following, leaves, any_leaves = 0
    cdef int words = grid.compact, stride = grid.stride, i
    cdef Sides near
    for i in range(words):
        following = core[i + 1]
        near = sides_in(previous, word, following, stride)
        leaves = word & among[i] & ~(
            near.up & near.down | near.left & near.right
            | (near.up | near.down) & (near.left | near.right)
        )
        any_leaves |= leaves
        core[i] = previous = word ^ leaves
        word = following
    return any_leaves


cdef int sweep_dead_ends(Engine* e, Rule* rule) except -1 nogil:
    cdef Peeler* self = <Peeler*>rule
    cdef int words = e.grid.compact, stride = e.grid.stride, i
    cdef const uint64_t* members = e.board[self.span.color]
    cdef const uint64_t* walls = e.board[1 - self.span.color]
    cdef uint64_t previous = 0
    cdef Bits core, near
    for i in range(words):
        core[i] = self.unpeeled[i] & ~walls[i]
        near[i] = members[i] | touching(previous, members[i], members[i + 1], stride)
        previous = members[i]
    core[words] = 0
    # An open dead end beside a member is no way out. Later rounds must leave open cells alone,
    # since by then one may be all that a tree hangs from.
    if not peel_leaves(&e.grid, core, near):
        return FINE
    while peel_leaves(&e.grid, core, members):
        e.effort.work += 1
    change_bits(e, self.unpeeled, core)
    return take_ways_out(e, self.span, core)


cdef inline int take_ways_out(Engine* e, const Span* span, const uint64_t* core) except -1 nogil:
    cdef int color = span.color, words = e.grid.compact, stride = e.grid.stride, i, cell, side
    cdef const uint64_t* members = e.board[color]
    cdef uint64_t previous = 0, ends, any_end = 0, several = 0, any_way = 0
    cdef Bits peeled, ways
    for i in range(words):
        peeled[i] = members[i] & ~core[i]
    peeled[words] = 0
    for i in range(words):
        ends = core[i] & (members[i] | touching(previous, peeled[i], peeled[i + 1], stride))
        previous = peeled[i]
        ways[i] = ends & ~members[i]
        any_way |= ways[i]
        several |= ends & (ends - 1) | (any_end != 0) & (ends != 0)
        any_end |= ends
    # A tree needs its way out only if there is a member elsewhere.
    if (several == 0) | (any_way == 0):
        return FINE
    for i in range(list_bits(&e.grid, ways, e.queue)):
        cell = e.queue[i]
        side = lowest_bit(RING_OF_WINDOW[window_at(peeled, cell, stride)])
        assign_cell(e, 2 * cell + color, span.rule.ref, span_detail(GATEWAY, cell, side))
    return FINE


cdef int cut_off_bits(Engine* e, Span* span, const uint64_t* cells) except -1 nogil:
    cdef int wall = 1 - span.color, i, cell
    cdef uint64_t members
    for i in range(e.grid.compact):
        members = cells[i] & e.board[span.color][i]
        if members:
            cell = (i << 6) + lowest_bit(members)
            return clash(e, &span.rule, 2 * cell + wall, span_detail(CUT_OFF, cell, 0))
    for i in range(list_bits(&e.grid, cells, e.queue)):
        assign_cell(e, 2 * e.queue[i] + wall, span.rule.ref, span_detail(CUT_OFF, e.queue[i], 0))
    return FINE


cdef int propagate_splitter(Engine* e, Rule* rule) except -1 nogil:
    """The room is still whole if the cells beside its new walls can all reach each other."""
    cdef Splitter* self = <Splitter*>rule
    cdef const uint64_t* members = e.board[self.span.color]
    cdef const uint64_t* walls = e.board[1 - self.span.color]
    cdef int words = e.grid.compact, i
    cdef uint64_t any_member = 0, holds_member, any_shore
    cdef Bits room, lost, shore, piece
    for i in range(words):
        room[i] = e.grid.exists[i] & ~walls[i]
        lost[i] = self.whole[i] & ~room[i]
        any_member |= members[i]
    if not any_member:
        return FINE
    lost[words] = 0
    any_shore = find_touching(&e.grid, lost, room, shore)
    while any_shore:
        set_only(&e.grid, piece, next_bit(shore, words, 0))
        if flood_bits(e, piece, room, shore):
            break
        holds_member = any_shore = 0
        for i in range(words):
            holds_member |= members[i] & piece[i]
        for i in range(words):
            lost[i] = room[i] & ~piece[i] if holds_member else piece[i]
            room[i] &= ~lost[i]
            shore[i] &= room[i] & ~piece[i]
            any_shore |= shore[i]
        if cut_off_bits(e, self.span, lost):
            return CONFLICT
    change_bits(e, self.whole, room)
    offer_pass(e, self.span, False)
    return FINE


cdef int add_compact_connectivity(Engine* e, Span* span) except -1 nogil:
    cdef size_t size = e.grid.compact * sizeof(uint64_t)
    cdef Peeler* peeler = <Peeler*>new_sweep(e, sizeof(Peeler), sweep_dead_ends, NULL)
    cdef Splitter* splitter = <Splitter*>new_rule(
        e, sizeof(Splitter), propagate_splitter, NULL, PASS, ALWAYS
    )
    peeler.span = splitter.span = span
    peeler.unpeeled = <uint64_t*>memcpy(take(e, size), e.grid.exists, size)
    # The margin and the holes count as the first new walls.
    splitter.whole = <uint64_t*>memset(take(e, size), 255, size)
    span.rule.explain = explain_span_by_bits
    follow_cells(e, &splitter.rule)
    return 0
