# `Connected` on a compact grid with *fences*: sides whose two cells are never both members, so that
# no path crosses them. It takes over from connected_compact.pxi, and reasons as that does.
#
# The fringe is here one of grid points, joined along fences and the sides of walls. A point has the
# bit of the cell above it on the left.

# The sides that can be crossed, each by the bit of its left or upper cell.
cdef struct Passages:
    Bits right
    Bits down

cdef struct Fences:
    Propagator base
    Span* span
    int* adjacent    # the span's
    Passages unfenced
    Bits whole       # the space when it was last found to be in one piece
    Bits inner       # the points that are not on the fringe
    Bits dead_ends


cdef inline void find_passages(
    const Fences* self, const uint64_t* space, Passages* found, int words, int stride
) noexcept nogil:
    cdef int i
    for i in range(words):
        found.right[i] = self.unfenced.right[i] & space[i] & space[i] >> 1
        found.down[i] = self.unfenced.down[i] & space[i] & below(space, i, words, stride)


cdef inline uint64_t step_through(
    uint64_t* cells, const Passages* ways, int words, int stride
) noexcept nogil:
    """Add the cells one passage away, and some beyond. 0 if it adds nothing."""
    cdef uint64_t grown = 0, word
    cdef int i
    for i in range(words):
        word = cells[i] | ways.down[i] & below(cells, i, words, stride)
        word |= above(cells, i, words, stride) & above(ways.down, i, words, stride)
        word |= word >> 1 & ways.right[i]
        word |= ((word & ways.right[i]) + ways.right[i]) ^ ways.right[i]
        grown |= word ^ cells[i]
        cells[i] = word
    return grown


cdef inline bint flood_through(
    Engine* e, uint64_t* reach, const Passages* ways, const uint64_t* targets, bint needs_all,
    int words,
) noexcept nogil:
    """Grow `reach` until it has all or any of the targets (true), or can grow no more."""
    cdef int stride = e.grid.stride, i
    cdef uint64_t grown = 1, telling
    cdef bint has_enough = False
    cdef Bits cells
    for i in range(words):
        cells[i] = reach[i]
    while (grown != 0) & ~has_enough:
        step_through(cells, ways, words, stride)
        grown, telling = step_through(cells, ways, words, stride), 0
        for i in range(words):
            telling |= targets[i] & (~cells[i] if needs_all else cells[i])
        has_enough = (telling == 0) == needs_all
        e.effort.work += words >> 2
    for i in range(words):
        reach[i] = cells[i]
    e.effort.work += 1
    return has_enough


cdef inline int widen_fringe(
    Engine* e, Fences* self, const Passages* ways, int words
) except -1 nogil:
    cdef int stride = e.grid.stride, i
    cdef uint64_t shrunk = 1, word
    cdef Bits inner
    for i in range(words):
        inner[i] = self.inner[i]
    while shrunk:
        shrunk = 0
        for i in range(words):
            word = inner[i] & (ways.right[i] | above(inner, i, words, stride))
            word &= below(ways.right, i, words, stride) | below(inner, i, words, stride)
            word &= ways.down[i] | word << 1
            word &= (ways.down[i] | word) >> 1
            shrunk |= word ^ inner[i]
            inner[i] = word
    return change_bits(e, self.inner, inner, words)


cdef inline int take_gates(
    Engine* e, Fences* self, uint64_t* space, const Passages* ways, int words
) except -1 nogil:
    """A cell cuts the space if two of its passages are each followed, clockwise, by the fringe."""
    cdef const Span* span = self.span
    cdef const uint64_t* members = e.dealt[span.color]
    cdef int stride = e.grid.stride, i, j, cell, bit, sides, side, parts
    cdef uint64_t up, right, down, left, upper, entered = 0
    cdef Bits cuts, barren, part
    cdef Bits[4] openings
    cdef Passages others
    for i in range(words):
        entered |= self.dead_ends[i] & members[i]
    for i in range(words):
        barren[i] = self.dead_ends[i] & -<uint64_t>(entered == 0)
        upper = above(self.inner, i, words, stride)
        up, right = above(ways.down, i, words, stride) & ~upper, ways.right[i] & ~self.inner[i]
        down, left = ways.down[i] & ~(self.inner[i] << 1), (ways.right[i] & ~upper) << 1
        openings[0][i], openings[1][i], openings[2][i], openings[3][i] = up, right, down, left
        cuts[i] = up & down | left & right | (up | down) & (left | right)
        cuts[i] &= ~members[i] & ~barren[i]
    for j in range(list_cells(&e.grid, cuts, e.queue, words)):
        cell = e.queue[j]
        bit, sides, parts = e.grid.bit_of_cell[cell], 0, 0
        if has_bit(barren, bit):
            continue
        for side in range(4):
            sides |= has_bit(openings[side], bit) << side
        flip_bit(space, bit)
        find_passages(self, space, &others, words, stride)
        flip_bit(space, bit)
        while (parts < 2) & ((sides if parts else sides & sides - 1) != 0):
            side, sides = lowest_bit(sides), sides & sides - 1
            set_only(part, e.grid.bit_of_cell[beside(span, cell)[side]], words)
            if flood_through(e, part, &others, members, False, words):
                parts += 1
            else:
                for i in range(words):
                    barren[i] |= part[i]
        if parts == 2:
            assign_cell(e, 2 * cell + span.color, span.base.ref, span_detail(GATEWAY, cell, side))
        else:
            barren[bit >> 6] |= <uint64_t>1 << (bit & 63)
    return change_bits(e, self.dead_ends, barren, words)


cdef inline int propagate_fences_in(Engine* e, Fences* self, int words) except -1 nogil:
    cdef const uint64_t* members = e.dealt[self.span.color]
    cdef int stride = e.grid.stride, i
    cdef uint64_t any_member = 0, news = 0, holds_member
    cdef Bits space, lost, edge, piece
    cdef Passages ways
    for i in range(words):
        space[i] = e.grid.dealt_cells[i] & ~e.dealt[1 - self.span.color][i]
        lost[i] = self.whole[i] & ~space[i]
        any_member |= members[i]
        news |= self.whole[i] ^ space[i] | self.dead_ends[i] & members[i]
    if not any_member:
        return FINE
    offer_pass(e, self.span, False)
    if not news:
        return FINE
    find_passages(self, space, &ways, words, stride)
    for i in range(words):
        edge[i] = space[i] & (touching(lost, i, words, stride) | ~self.whole[i])
    while take_first(edge, piece, words):
        if flood_through(e, piece, &ways, edge, True, words):
            break
        holds_member = 0
        for i in range(words):
            holds_member |= members[i] & piece[i]
        for i in range(words):
            lost[i] = space[i] & ~piece[i] if holds_member else piece[i]
            space[i] &= ~lost[i]
            edge[i] &= space[i] & ~piece[i]
        if cut_off_bits(e, self.span, lost):
            return CONFLICT
        find_passages(self, space, &ways, words, stride)
    change_bits(e, self.whole, space, words)
    widen_fringe(e, self, &ways, words)
    take_gates(e, self, space, &ways, words)
    return FINE


cdef int propagate_fences(Engine* e, Propagator* base) except -1 nogil:
    if e.grid.compact == 2:
        return propagate_fences_in(e, <Fences*>base, 2)
    return propagate_fences_in(e, <Fences*>base, e.grid.compact)


cdef inline void list_across(
    const Passages* ways, const uint64_t* cells, uint64_t* found, int words, int stride
) noexcept nogil:
    """The cells that are one passage from these."""
    cdef int i
    for i in range(words):
        found[i] = (
            (cells[i] & ways.right[i]) << 1 | cells[i] >> 1 & ways.right[i]
            | above(cells, i, words, stride) & above(ways.down, i, words, stride)
            | below(cells, i, words, stride) & ways.down[i]
        )


cdef inline int explain_fenced_in(
    Engine* e, Span* span, int detail, int before, int words
) except -1 nogil:
    """As `explain_pocket_in`. A wall behind a fence is not needed."""
    cdef const Fences* self = span.fences
    cdef int color = span.color, stride = e.grid.stride, seed = detail >> 5, i
    cdef bint is_gateway = detail & 3 == GATEWAY
    cdef Bits[2] boards
    cdef Bits space, pocket, rim, beyond, near
    cdef Passages ways
    cdef const uint64_t* walls = boards[1 - color]
    recall_boards(e, before if is_gateway else start_of_pocket(e, span, before), boards)
    for i in range(words):
        space[i] = e.grid.dealt_cells[i] & ~walls[i]
    if is_gateway:
        flip_bit(space, e.grid.bit_of_cell[seed])
        seed = beside(span, seed)[detail >> 2 & 7]
    find_passages(self, space, &ways, words, stride)
    set_only(pocket, e.grid.bit_of_cell[seed], words)
    flood_through(e, pocket, &ways, space, True, words)
    if is_gateway:
        for i in range(words):
            boards[color][i] &= pocket[i]
        because(e, earliest_among(e, boards[color]))
    because(e, earliest_beyond(e, span, pocket, words))
    list_across(&self.unfenced, pocket, rim, words, stride)
    for i in range(words):
        rim[i] &= walls[i]
        beyond[i] = (space[i] | walls[i]) & ~pocket[i] & ~rim[i]
    list_across(&self.unfenced, beyond, near, words, stride)
    for i in range(words):
        rim[i] &= near[i]
    return because_of_bits(e, rim, 1 - color)


cdef int explain_fenced(
    Engine* e, Propagator* base, int lit, int detail, int before
) except -1 nogil:
    if e.grid.compact == 2:
        return explain_fenced_in(e, <Span*>base, detail, before, 2)
    return explain_fenced_in(e, <Span*>base, detail, before, e.grid.compact)


cdef int start_fences(Engine* e, Splitter* splitter) except -1 nogil:
    cdef const uint64_t* frame = e.grid.dealt_frame
    cdef Span* span = splitter.span
    cdef Fences* self = <Fences*>new_propagator(
        e, "fences", sizeof(Fences), propagate_fences, NULL, PASS, ALWAYS
    )
    cdef int i
    for i in range(e.grid.compact):
        self.unfenced.right[i] = frame[i] & frame[i] >> 1
        self.unfenced.down[i] = frame[i] & below(frame, i, e.grid.compact, e.grid.stride)
        self.inner[i] = self.unfenced.right[i] & self.unfenced.down[i]
    self.span, span.fences, span.base.explain = span, self, explain_fenced
    span.adjacent = self.adjacent = keep_ints(e, span.adjacent, span.width * span.size)
    follow_cells(e, &self.base)
    retire(e, &splitter.base)
    return 0


cdef inline int add_fence(Engine* e, Splitter* splitter, int cell, bint is_below) except -1 nogil:
    """On the right of a cell, or below it. There must be a cell on either side."""
    if splitter.span.fences == NULL:
        start_fences(e, splitter)
    cdef Fences* self = splitter.span.fences
    cdef int bit = e.grid.bit_of_cell[cell], side = 1 + is_below
    cdef uint64_t* unfenced = &self.unfenced.down[0] if is_below else &self.unfenced.right[0]
    unfenced[bit >> 6] &= ~(<uint64_t>1 << (bit & 63))
    self.adjacent[8 * cell + side] = 0
    self.adjacent[8 * sides_of(&e.grid, cell)[side] + (side ^ 2)] = 0
    memset(self.whole, 0, sizeof(Bits))
    schedule(e, &self.base)
    return 0
