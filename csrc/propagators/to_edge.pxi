# Every cell of a colour is joined to the *edge*: the cells that have a side with no cell beyond it.
# A flood from the edge leaves out the pockets, which must have the other colour.

cdef struct ToEdge:
    Propagator base
    int color
    Bits edge   # these two on a compact grid
    Bits space  # when it last had no pocket


cdef inline bint is_at_edge(const Grid* grid, int cell) noexcept nogil:
    cdef int found = False, side
    for side in range(grid.degree):
        found |= sides_of(grid, cell)[side] == 0
    return found


cdef int fill_pocket(Engine* e, int color, int cell, uint32_t stamp) except -1 nogil:
    cdef int size = flood_space(e, e.queue, cell, color, UNBOUNDED, stamp)
    begin_reason(e)
    because_border(e, e.queue, size, color)
    return conclude_cells(e, e.queue, size, 1 - color)


cdef int propagate_to_edge(Engine* e, Propagator* base) except -1 nogil:
    cdef int color = (<ToEdge*>base).color, cell, wants_edge
    cdef uint32_t stamp = new_stamps(e, 1)
    for wants_edge in range(1, -1, -1):
        for cell in range(e.grid.slots):
            if e.mark[cell] == stamp or is_false(e, colored(existing(&e.grid, cell), color)):
                continue
            if not wants_edge and fill_pocket(e, color, cell, stamp):
                return CONFLICT
            if wants_edge and is_at_edge(&e.grid, cell):
                flood_space(e, e.queue, cell, color, UNBOUNDED, stamp)
    return FINE


cdef inline int flood_from_edge_in(Engine* e, ToEdge* self, int words) except -1 nogil:
    cdef int* lost = e.scratch[0]
    cdef uint64_t changed = 0
    cdef Bits space, reach
    cdef int i
    for i in range(words):
        space[i] = e.grid.dealt_cells[i] & ~e.dealt[1 - self.color][i]
        reach[i] = space[i] & self.edge[i]
        changed |= space[i] ^ self.space[i]
    if changed and not flood_bits(e, reach, space, space, words, 4):
        for i in range(words):
            space[i] &= ~reach[i]
        for i in range(list_cells(&e.grid, space, lost, words)):
            if not is_false(e, 2 * lost[i] + self.color):
                if fill_pocket(e, self.color, lost[i], new_stamps(e, 1)):
                    return CONFLICT
    return change_bits(e, self.space, reach, words) if changed else FINE


cdef int flood_from_edge(Engine* e, Propagator* base) except -1 nogil:
    if e.grid.compact == 2:
        return flood_from_edge_in(e, <ToEdge*>base, 2)
    return flood_from_edge_in(e, <ToEdge*>base, e.grid.compact)


cdef int add_to_edge(Engine* e, int color) except -1 nogil:
    cdef const uint64_t* cells = e.grid.dealt_cells
    cdef int words = e.grid.compact, stride = e.grid.stride, i
    cdef ToEdge* self = <ToEdge*>new_board_pass(
        e, "to_edge", sizeof(ToEdge), flood_from_edge if words else propagate_to_edge
    )
    self.color = color
    for i in range(words):
        self.base.max_patience = 0
        self.edge[i] = cells[i] & ~(
            above(cells, i, words, stride) & below(cells, i, words, stride)
            & cells[i] << 1 & cells[i] >> 1
        )
    return 0
