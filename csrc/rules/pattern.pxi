# One orientation of a forbidden pattern, given as (row, col, colour) for each of its cells.


cdef int list_placement(Engine* e, const int* shape, int count, int row, int col) except -1 nogil:
    """Put the literals of a placement in `e.lits`. False if it is not on that many cells, or if
    one of them is already false."""
    cdef uint32_t stamp = new_stamps(e, 1)
    cdef int i, cell
    e.lits.size = 0
    for i in range(0, count, 3):
        cell = locate(&e.grid, row + shape[i], col + shape[i + 1])
        if is_false(e, colored(cell, shape[i + 2])) or e.mark[cell] == stamp:
            return False
        e.mark[cell] = stamp
        push(&e.lits, 2 * cell + shape[i + 2])
    return True


cdef int add_pattern(Engine* e, const int* shape, int count) except -1 nogil:
    # A flipped seam repeats only after two laps, and a placement can look different on each.
    cdef int laps = 2 if e.grid.flips else 1, row, col, i
    for row in range(laps * e.grid.rows):
        for col in range(laps * e.grid.cols):
            if list_placement(e, shape, count, row - shape[0], col - shape[1]):
                for i in range(e.lits.size):
                    e.lits.items[i] ^= 1
                add_clause(e, e.lits.items, e.lits.size)
        spend(e, e.grid.cols)
    return 0
