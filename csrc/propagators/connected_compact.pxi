# `Connected` on a dealt board, by whole-board shifts. *Members* have the colour, *walls* have the
# other, and the *space* is every cell that is no wall.
#
# A flood finds whether new walls have split the space, which alone is complete. Then
# connected_cuts.pxi finds the cells that must stay in it.

cdef struct Splitter:
    Propagator base
    Span* span
    Sieve* sieve  # NULL until it is first needed
    Bits whole  # the space when it was last found to be in one piece
    Bits fringe
    Bits dead_ends  # cut cells that had members on one side only, and what lay behind them


cdef int cut_off_bits(Engine* e, Span* span, const uint64_t* cells) except -1 nogil:
    cdef int wall = 1 - span.color, i, cell
    cdef uint64_t members
    for i in range(e.grid.dealt):
        members = cells[i] & e.dealt[span.color][i]
        if members:
            cell = e.grid.cell_of_bit[(i << 6) + lowest_bit(members)]
            return clash(e, &span.base, 2 * cell + wall, span_detail(CUT_OFF, cell, 0))
    for i in range(list_cells(&e.grid, cells, e.queue, e.grid.dealt)):
        assign_cell(e, 2 * e.queue[i] + wall, span.base.ref, span_detail(CUT_OFF, e.queue[i], 0))
    return FINE


cdef inline int split_space_in(Engine* e, Splitter* self, int words, int degree) except -1 nogil:
    """The space is still whole if the cells beside its new walls can all reach each other."""
    cdef const uint64_t* members = e.dealt[self.span.color]
    cdef const uint64_t* walls = e.dealt[1 - self.span.color]
    cdef int stride = e.grid.stride, i
    cdef uint64_t any_member = 0, news = 0, holds_member
    cdef Bits space, lost, edge, piece
    for i in range(words):
        space[i] = e.grid.dealt_cells[i] & ~walls[i]
        lost[i] = self.whole[i] & ~space[i]
        any_member |= members[i]
        news |= lost[i] | self.dead_ends[i] & members[i]
    if not any_member:
        return FINE
    offer_pass(e, self.span, False)
    if not news:
        return FINE
    for i in range(words):
        edge[i] = space[i] & touching_on(lost, i, words, stride, degree)
    while take_first(edge, piece, words):
        if flood_bits(e, piece, space, edge, words, degree):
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
    change_bits(e, self.whole, space, words)
    take_cut_cells(e, self.fringe, self.dead_ends, self.span, space, words, degree)
    return FINE


cdef inline int split_space(Engine* e, Splitter* self) except -1 nogil:
    cdef int words = e.grid.dealt
    if e.grid.degree == 6:
        if words == 2:
            return split_space_in(e, self, 2, 6)
        return split_space_in(e, self, words, 6)
    if words == 2:
        return split_space_in(e, self, 2, 4)
    if words == 3:
        return split_space_in(e, self, 3, 4)
    if words == 4:
        return split_space_in(e, self, 4, 4)
    if words == 6:
        return split_space_in(e, self, 6, 4)
    return split_space_in(e, self, words, 4)


cdef int propagate_splitter(Engine* e, Propagator* base) except -1 nogil:
    """The sieve needs the fringe, and waits until all that is cheaper has come to rest."""
    cdef Splitter* self = <Splitter*>base
    cdef int known = e.trail_size
    if split_space(e, self):
        return CONFLICT
    if e.level == 0 and e.trail_size == known and suits_sieve(e):
        if self.sieve == NULL:
            self.sieve = new_sieve(e, self.span.color)
        if self.sieve.count:
            sift_rings(e, self.sieve, self.fringe)
    return FINE


cdef Splitter* new_splitter(Engine* e, Span* span) except NULL nogil:
    cdef Splitter* splitter = <Splitter*>new_propagator(
        e, "connected_compact", sizeof(Splitter), propagate_splitter, NULL, PASS, ALWAYS
    )
    splitter.span = span
    # The padding and the holes count as the first new walls.
    memset(splitter.whole, 255, sizeof(Bits))
    start_fringe(&e.grid, splitter.fringe)
    span.base.explain = explain_span_by_bits
    follow_cells(e, &splitter.base)
    return splitter
