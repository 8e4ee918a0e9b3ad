# The reasons of span_reasons.pxi for a whole colour on a dealt board, by floods of whole boards.


cdef inline int start_of_pocket(const Engine* e, const Span* span, int before) noexcept nogil:
    """Go back over cells that were cut off together, so that none of them counts as a wall."""
    cdef const Var* var
    while before:
        var = &e.vars[e.trail[before - 1] >> 1]
        if var.reason != span.base.ref or var.detail & 3 != CUT_OFF:
            break
        before -= 1
    return before


cdef inline void recall_boards(const Engine* e, int before, Bits* boards) noexcept nogil:
    cdef int i
    memcpy(boards, e.dealt, 2 * sizeof(Bits))
    for i in range(before, e.trail_size):
        if is_cell(e, e.trail[i]):
            flip_bit(boards[e.trail[i] & 1], e.grid.bit_of_cell[e.trail[i] >> 1])


cdef int earliest_among(Engine* e, const uint64_t* cells) noexcept nogil:
    """The first literal on the trail about one of the cells, which are all decided."""
    cdef int earliest = e.trail_size, i
    for i in range(list_cells(&e.grid, cells, e.queue, e.grid.dealt)):
        earliest = min(earliest, e.vars[e.queue[i]].position)
    ensure(earliest < e.trail_size)
    return e.trail[earliest]


cdef inline int earliest_beyond(
    Engine* e, const Span* span, const uint64_t* pocket, int words
) noexcept nogil:
    """A member outside the pocket that is a fact, or else the first that is not."""
    cdef const uint64_t* facts = dealt_at_root(e, span.color)
    cdef const int* lit = e.trail + level_start(e, 1)
    cdef uint64_t beyond = 0, word
    cdef int offset = 0, i
    cdef bint counts
    for i in range(words):
        word = facts[i] & ~pocket[i]
        beyond, offset = word if word else beyond, i << 6 if word else offset
    if beyond:
        return 2 * e.grid.cell_of_bit[offset + lowest_bit(beyond)] + span.color
    while True:
        ensure(lit < e.trail + e.trail_size)
        counts = (lit[0] & 1 == span.color) & is_cell(e, lit[0])
        if counts & ~has_bit(pocket, e.grid.bit_of_cell[lit[0] >> 1 & -counts]):
            return lit[0]
        lit += 1


cdef inline int explain_pocket_in(
    Engine* e, Span* span, int detail, int before, int words, int degree
) except -1 nogil:
    """A member inside a pocket, one outside it, and those of its walls that separate them."""
    cdef int color = span.color, stride = e.grid.stride, seed = detail >> 5, i
    cdef bint is_gateway = detail & 3 == GATEWAY
    cdef Bits[2] boards
    cdef Bits space, pocket, rim, beyond
    cdef const uint64_t* walls = boards[1 - color]
    recall_boards(e, before if is_gateway else start_of_pocket(e, span, before), boards)
    for i in range(words):
        space[i] = e.grid.dealt_cells[i] & ~walls[i]
    if is_gateway:
        flip_bit(space, e.grid.bit_of_cell[seed])
        seed = beside(span, seed)[detail >> 2 & 7]
    set_only(pocket, e.grid.bit_of_cell[seed], words)
    flood_bits(e, pocket, space, space, words, degree)
    if is_gateway:
        for i in range(words):
            boards[color][i] &= pocket[i]
        because(e, earliest_among(e, boards[color]))
    because(e, earliest_beyond(e, span, pocket, words))
    for i in range(words):
        rim[i] = walls[i] & touching_on(pocket, i, words, stride, degree)
        beyond[i] = (space[i] | walls[i]) & ~pocket[i] & ~rim[i]
    for i in range(words):
        rim[i] &= touching_on(beyond, i, words, stride, degree)
    return because_of_bits(e, rim, 1 - color)


cdef int explain_span_by_bits(
    Engine* e, Propagator* base, int lit, int detail, int before
) except -1 nogil:
    cdef int words = e.grid.dealt
    if e.grid.degree == 6:
        if words == 2:
            return explain_pocket_in(e, <Span*>base, detail, before, 2, 6)
        return explain_pocket_in(e, <Span*>base, detail, before, words, 6)
    if words == 2:
        return explain_pocket_in(e, <Span*>base, detail, before, 2, 4)
    if words == 3:
        return explain_pocket_in(e, <Span*>base, detail, before, 3, 4)
    if words == 4:
        return explain_pocket_in(e, <Span*>base, detail, before, 4, 4)
    if words == 6:
        return explain_pocket_in(e, <Span*>base, detail, before, 6, 4)
    return explain_pocket_in(e, <Span*>base, detail, before, words, 4)
