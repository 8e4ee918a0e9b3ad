# Cut cells of the space, on a dealt board.
#
# The *fringe* is the outside, and the walls that are joined to it by sides or corners. A cell
# that touches it in two separate places cuts the space in two, and must be a member if both parts
# hold one. Cut cells between other walls seldom matter, and are left to the span's pass.


cdef void start_fringe(Grid* grid, uint64_t* fringe) noexcept nogil:
    """It is kept together with the rectangle's rim, where any wall is part of it."""
    cdef const uint64_t* frame = grid.dealt_frame
    cdef int words = grid.dealt, stride = grid.stride, i
    for i in range(words):
        fringe[i] = frame[i] & ~(
            above(frame, i, words, stride) & below(frame, i, words, stride)
            & frame[i] << 1 & frame[i] >> 1
        )


cdef inline uint64_t spread_to_corners(
    uint64_t* cells, const uint64_t* space, int words, int stride, int degree
) noexcept nogil:
    """One step within `space`. 0 if it adds nothing."""
    cdef Bits wide
    cdef uint64_t grown = 0, word
    cdef int i
    if degree == 6:  # Hexagons that share a corner share a side.
        return spread(cells, space, words, stride, 6)
    for i in range(words):
        wide[i] = cells[i] | sideways(cells[i])
    for i in range(words):
        word = space[i] & (wide[i] | above(wide, i, words, stride) | below(wide, i, words, stride))
        grown |= word ^ cells[i]
        cells[i] = word
    return grown


cdef inline int find_interior(
    Engine* e, uint64_t* fringe, const uint64_t* space, uint64_t* interior, int words, int degree
) except -1 nogil:
    """Bring the fringe up to date, and give the rest of the rectangle."""
    cdef int stride = e.grid.stride, i
    cdef Bits walls, joined
    for i in range(words):
        walls[i] = e.grid.dealt_frame[i] & ~space[i]
        joined[i] = fringe[i] & walls[i]
    while True:
        spread_to_corners(joined, walls, words, stride, degree)
        if not spread_to_corners(joined, walls, words, stride, degree):
            break
    for i in range(words):
        interior[i] = e.grid.dealt_frame[i] & ~joined[i]
        joined[i] |= fringe[i]
    return change_bits(e, fringe, joined, words)


cdef inline bint reaches_member(
    Engine* e, int cell, const uint64_t* space, const uint64_t* members, uint64_t* barren,
    int words, int degree,
) noexcept nogil:
    cdef int stride = e.grid.stride, i
    cdef uint64_t grown = 1, met = 0
    cdef Bits cells
    set_only(cells, e.grid.bit_of_cell[cell], words)
    while (grown != 0) & (met == 0):
        spread(cells, space, words, stride, degree)
        grown = spread(cells, space, words, stride, degree)
        for i in range(words):
            met |= members[i] & cells[i]
        e.effort.work += 1
    for i in range(words):
        barren[i] |= cells[i] & -<uint64_t>(met == 0)
    return met != 0


cdef inline uint64_t find_openings(
    const uint64_t* interior, Bits* openings, int i, int words, int stride, int degree
) noexcept nogil:
    """By side, the cells whose ring has a stretch of interior that ends there. Gives those with
    two such stretches."""
    cdef uint64_t up = above(interior, i, words, stride), right = interior[i] >> 1
    cdef uint64_t down = below(interior, i, words, stride), left = interior[i] << 1
    cdef uint64_t once = 0, twice = 0
    cdef int side
    if degree == 4:
        openings[0][i], openings[1][i] = up & ~(up >> 1 & right), right & ~(down >> 1 & down)
        openings[2][i], openings[3][i] = down & ~(down << 1 & left), left & ~(up << 1 & up)
    for side in range(degree):
        if degree == 6:
            openings[side][i] = past_side(interior, side, i, words, stride) & ~past_side(
                interior, (side + 1) % 6, i, words, stride
            )
        once, twice = once | openings[side][i], twice | once & openings[side][i]
    return twice


cdef inline int take_cut_cells(
    Engine* e, uint64_t* fringe, uint64_t* dead_ends, const Span* span, uint64_t* space, int words,
    int degree,
) except -1 nogil:
    cdef const uint64_t* members = e.dealt[span.color]
    cdef int stride = e.grid.stride, i, cell, bit, sides, side, parts
    cdef uint64_t any_cut = 0, entered = 0
    cdef Bits interior, cuts, barren
    cdef Bits[6] openings
    find_interior(e, fringe, space, interior, words, degree)
    for i in range(words):
        entered |= dead_ends[i] & members[i]
    for i in range(words):
        barren[i] = dead_ends[i] & -<uint64_t>(entered == 0)
        cuts[i] = find_openings(interior, openings, i, words, stride, degree)
        cuts[i] &= space[i] & ~members[i] & ~barren[i]
        any_cut |= cuts[i]
    if not any_cut:
        return 0
    for i in range(list_cells(&e.grid, cuts, e.queue, words)):
        cell = e.queue[i]
        bit, sides, parts = e.grid.bit_of_cell[cell], 0, 0
        if has_bit(barren, bit):
            continue
        for side in range(degree):
            sides |= has_bit(openings[side], bit) << side
        flip_bit(space, bit)
        while (parts < 2) & ((sides if parts else sides & sides - 1) != 0):
            side = lowest_bit(sides)
            sides &= sides - 1
            parts += reaches_member(
                e, beside(span, cell)[side], space, members, barren, words, degree
            )
        flip_bit(space, bit)
        if parts == 2:
            assign_cell(e, 2 * cell + span.color, span.base.ref, span_detail(GATEWAY, cell, side))
        else:
            barren[bit >> 6] |= <uint64_t>1 << (bit & 63)
    return change_bits(e, dead_ends, barren, words)
