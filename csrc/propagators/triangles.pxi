# On a dealt board of hexagons, the three cells at a corner are never all of one colour.

cdef struct Triangles:
    Propagator base
    int color


cdef inline int scan_triangles_in(Engine* e, Triangles* self, int words) except -1 nogil:
    cdef const uint64_t* own = e.dealt[self.color]
    cdef int stride = e.grid.stride, side, i
    cdef uint64_t any_forced = 0
    cdef Bits forced
    for i in range(words):
        forced[i] = 0
        for side in range(0, 6, 2):
            forced[i] |= past_side(own, side, i, words, stride) & (
                past_side(own, side + 1, i, words, stride)
                | past_side(own, (side + 5) % 6, i, words, stride)
            )
        forced[i] &= e.grid.dealt_cells[i] & ~e.dealt[1 - self.color][i]
        any_forced |= forced[i]
    return force_cells(e, &self.base, forced, 1 - self.color, words) if any_forced else FINE


cdef int scan_triangles(Engine* e, Propagator* base) except -1 nogil:
    if e.grid.dealt == 2:
        return scan_triangles_in(e, <Triangles*>base, 2)
    return scan_triangles_in(e, <Triangles*>base, e.grid.dealt)


cdef int explain_triangles(
    Engine* e, Propagator* base, int lit, int detail, int before
) except -1 nogil:
    """The corner that was the first to lack only this cell."""
    cdef const int* sides = sides_of(&e.grid, lit >> 1)
    cdef int color = (<Triangles*>base).color, first = UNBOUNDED, side, cell
    cdef int[6] times
    for side in range(6):
        cell = sides[side]
        times[side] = e.vars[cell].position if has_bit(e.board[color], cell) else before
    for side in range(6):
        first = min(first, 8 * max(times[side], times[(side + 1) % 6]) + side)
    because(e, 2 * sides[first & 7] + color)
    return because(e, 2 * sides[((first & 7) + 1) % 6] + color)


cdef int add_triangles(Engine* e, int color) except -1 nogil:
    (<Triangles*>new_scan(
        e, "triangles", sizeof(Triangles), scan_triangles, explain_triangles
    )).color = color
    return 0
