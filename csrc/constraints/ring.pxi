# The ring around a cell shows one of some masks: a table, of which ring_tables.pxi has the form.
# Lists: the cell; then the colour that is counted, and the 256 bits of the table, 32 at a time.


cdef int ring_holds(FullBoard* board, const List* lists) except -1 nogil:
    cdef const int* around = sides_of(board.grid, first_of(lists, 0))
    cdef const int* numbers = lists[1].items
    cdef uint64_t colors = 0
    cdef int position
    for position in range(8):
        colors |= <uint64_t><uint8_t>board.color[around[position]] << 8 * position
    cdef int mask = have_color(colors, numbers[0])
    return numbers[1 + (mask >> 5)] >> (mask & 31) & 1


cdef inline int add_table(Engine* e, const List* lists, int guard, uint64_t flip) except -1 nogil:
    cdef const uint32_t* halves = <const uint32_t*>lists[1].items + 1
    return add_ring(e, guard, first_of(lists, 0), first_of(lists, 1), halves, flip)


cdef int enforce_ring(Engine* e, const Constraint* constraint) except -1 nogil:
    return add_table(e, constraint.lists, constraint.guard, 0)


cdef int define_ring(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef int holds = new_literal(e)
    add_table(e, constraint.lists, holds, 0)
    add_table(e, constraint.lists, negated(holds), ~<uint64_t>0)
    return holds


cdef int ring_cells(
    const Engine* e, const List* lists, const int8_t* board, Ints* cells
) except -1 nogil:
    return extend(cells, sides_of(&e.grid, first_of(lists, 0)), 8)


register_kind("ring", "vn", ring_holds, enforce_ring, True, define_ring, NULL, ring_cells)
