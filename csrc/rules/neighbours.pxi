# Numbers that count the cells around them. A cell that is a neighbour twice counts once.


cdef int count_around(Engine* e, Symbol* symbol, int count, int negate) except -1 nogil:
    cdef const int* around = sides_of(&e.grid, symbol.cells[0])
    cdef uint32_t stamp = new_stamps(e, 1)
    cdef int i
    e.lits.size = 0
    for i in range(count):
        if around[i] and e.mark[around[i]] != stamp:
            e.mark[around[i]] = stamp
            push(&e.lits, same_color(e, symbol, around[i]) ^ negate)
    return require_listed(e, symbol)


cdef int add_minesweeper(Engine* e, Symbol* symbol) except -1 nogil:
    return count_around(e, symbol, ring_size(&e.grid), 1)


cdef int add_focus(Engine* e, Symbol* symbol) except -1 nogil:
    return count_around(e, symbol, e.grid.degree, 0)
