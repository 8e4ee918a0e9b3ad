# The reasons of span_reasons.pxi for a whole colour on a compact grid, by floods of whole boards.


cdef inline int start_of_pocket(const Engine* e, const Span* span, int before) noexcept nogil:
    """Go back over cells that were cut off together, so that none of them counts as a wall."""
    cdef const Var* var
    while before:
        var = &e.vars[e.trail[before - 1] >> 1]
        if var.reason != span.rule.ref or var.detail & 3 != CUT_OFF:
            break
        before -= 1
    return before


cdef inline void recall_boards(const Engine* e, int before, Bits* boards) noexcept nogil:
    cdef int i
    for i in range(e.grid.compact):
        boards[0][i], boards[1][i] = e.board[0][i], e.board[1][i]
    for i in range(before, e.trail_size):
        if is_cell(e, e.trail[i]):
            flip_bit(boards[e.trail[i] & 1], e.trail[i] >> 1)


cdef inline int earliest_among(Engine* e, const uint64_t* cells, int color) noexcept nogil:
    """The first literal on the trail that gives one of the cells the colour."""
    cdef int earliest = e.trail_size, i
    cdef uint64_t word
    for i in range(e.grid.compact):
        word = cells[i] & e.board[color][i]
        while word:
            earliest = min(earliest, e.vars[(i << 6) + lowest_bit(word)].position)
            word &= word - 1
    ensure(earliest < e.trail_size)
    return e.trail[earliest]


cdef inline int earliest_beyond(Engine* e, const uint64_t* cells, int color) noexcept nogil:
    """The same for all other cells, which are so many that the trail is the shorter search."""
    cdef const int* lit = e.trail
    while lit[0] & 1 != color or not is_cell(e, lit[0]) or has_bit(cells, lit[0] >> 1):
        lit += 1
        ensure(lit < e.trail + e.trail_size)
    return lit[0]


cdef int explain_span_by_bits(
    Engine* e, Rule* rule, int lit, int detail, int before
) except -1 nogil:
    """A member inside a pocket, one outside it, and those of its walls that separate them."""
    cdef const Span* span = <Span*>rule
    cdef int color = span.color, words = e.grid.compact, seed = detail >> 5, i
    cdef bint is_gateway = detail & 3 == GATEWAY
    cdef Bits[2] boards
    cdef Bits room, pocket, rim, beyond
    cdef const uint64_t* walls = boards[1 - color]
    recall_boards(e, before if is_gateway else start_of_pocket(e, span, before), boards)
    for i in range(words):
        room[i] = e.grid.exists[i] & ~walls[i]
    if is_gateway:
        flip_bit(room, seed)
        seed = beside(span, seed)[detail >> 2 & 7]
    set_only(&e.grid, pocket, seed)
    flood_bits(e, pocket, room, room)
    if is_gateway:
        because(e, earliest_among(e, pocket, color))
    because(e, earliest_beyond(e, pocket, color))
    find_touching(&e.grid, pocket, walls, rim)
    for i in range(words):
        beyond[i] = (room[i] | walls[i]) & ~pocket[i] & ~rim[i]
    beyond[words] = 0
    find_touching(&e.grid, beyond, rim, rim)
    for i in range(list_bits(&e.grid, rim, e.queue)):
        because(e, 2 * e.queue[i] + 1 - color)
    return 0
