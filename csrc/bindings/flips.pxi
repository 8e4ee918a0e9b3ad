# Most often, a clue that is needed was the only one to read some cell, and the known solution with
# that cell flipped is another. The last check alone finds that out, with no search.

cdef enum:
    MOST_FLIPS = 4


cdef int list_loose_cells(Evidence* self, Engine* e, Ints* loose) except -1 nogil:
    """The doubted cells that no nearby clue reads."""
    cdef uint32_t stamp = new_stamps(e, 1)
    cdef int switch, cell, lit
    loose.size = 0
    for switch in self.nearby.items[:self.nearby.size]:
        if not list_witnesses(e, switch, self.board, loose):
            loose.size = 0
            return 0
    for cell in loose.items[:loose.size]:
        e.mark[cell if cell < e.grid.slots else 0] = stamp
    loose.size = 0
    for lit in self.doubts.items[:self.doubts.size]:
        if e.mark[lit >> 1] != stamp and is_open(e, lit):
            e.mark[lit >> 1] = stamp
            push(loose, lit >> 1)
    return 0


cdef inline void flip_shown(Ground* g, int cell) noexcept nogil:
    cdef int8_t* truth = <int8_t*>g.truth.items
    truth[2 * cell] ^= 1
    truth[2 * cell + 1] ^= 1
    g.board.color[cell] ^= 1
    g.board.has_regions = g.board.has_labels = False


cdef int passes_with(Engine* e, const Ints* active) except -1 nogil:
    """The last check of the board that is shown, with these switches on."""
    cdef int switch
    if not passes_lasting_tests(e):
        return False
    for switch in active.items[:active.size]:
        if switch & 1:
            if breaks_clue(e, switch >> 1):
                return False
        elif not is_so(e.ground.board, given_literal(&e.grid, switch)):
            return False
    return True


cdef int flip_one_cell(
    Evidence* self, Engine* e, const Ints* active, int8_t* other
) except -1 nogil:
    """Whether that gives another solution."""
    cdef const Grid* grid = &e.grid
    cdef Ints* loose = &e.spare
    cdef int cell
    if not is_told_by_cells(e.ground):
        return False
    list_loose_cells(self, e, loose)
    if loose.size:
        show_known(self, e)
    for cell in loose.items[:min(loose.size, MOST_FLIPS)]:
        flip_shown(e.ground, cell)
        spend(e, 1 + (grid.cell_count >> 4))
        if passes_with(e, active):
            memcpy(other, self.board, grid.rows * grid.cols)
            other[row_of(grid, cell) * grid.cols + col_of(grid, cell)] ^= 1
            return True
        flip_shown(e.ground, cell)
    return False
