# Darts and myopia arrows, which look along rays for the other colour. Holes do not stop a ray.


cdef int list_ray(Engine* e, const Symbol* symbol, int heading, bint ends_at_home) except -1 nogil:
    """Add "has the other colour" to `e.lits` for each step, until a place would come again."""
    cdef uint32_t stamp = new_stamps(e, 1)
    cdef int row = symbol.row, col = symbol.col, place
    e.mark[0] = stamp
    if ends_at_home:
        e.mark[symbol.cells[0]] = stamp
    while True:
        row, col = row + STEP_ROW[heading], col + STEP_COL[heading]
        place = fold(&e.grid, row, col)
        if e.mark[place] == stamp:
            return 0
        e.mark[place] = stamp
        push(&e.lits, other_color(e, symbol, existing(&e.grid, place)))
        spend(e, 1)


cdef int add_dart(Engine* e, Symbol* symbol) except -1 nogil:
    """Arguments: the number and the heading."""
    e.lits.size = 0
    list_ray(e, symbol, symbol.args[1], True)
    return require_listed(e, symbol)


cdef int list_clear_steps(Engine* e, const Symbol* symbol, int heading, int limit) except -1 nogil:
    """Put in `e.lits[i]` "none within i steps has the other colour", for i up to `limit`."""
    cdef int i
    e.lits.size = 0
    push(&e.lits, ALWAYS)
    list_ray(e, symbol, heading, False)
    while e.lits.size <= limit:
        push(&e.lits, NEVER)
    for i in range(1, limit + 1):
        e.lits.items[i] = both(e, e.lits.items[i - 1], e.lits.items[i] ^ 1)
    return 0


cdef int add_myopia(Engine* e, Symbol* symbol) except -1 nogil:
    """Arguments: the headings that have an arrow, and those in play, one bit each."""
    cdef int arrows = symbol.args[0], reach = UNBOUNDED, heading, i
    cdef const int* nearest
    for heading in range(8):
        if (arrows if arrows else symbol.args[1]) >> heading & 1:
            e.lits.size = 0
            list_ray(e, symbol, heading, False)
            reach = min(reach, e.lits.size)
            for i in range(0 if arrows else e.lits.size):
                require(e, symbol, e.lits.items[i] ^ 1)
    if not arrows:
        return 0
    list_clear_steps(e, symbol, lowest_bit(arrows), reach)
    nearest = keep_ints(e, e.lits.items, reach + 1)
    require(e, symbol, nearest[reach] ^ 1)
    for heading in range(8):
        if heading == lowest_bit(arrows) or not (arrows | symbol.args[1]) >> heading & 1:
            continue
        list_clear_steps(e, symbol, heading, reach)
        for i in range(1, reach + 1):
            if arrows >> heading & 1:
                require_either(e, symbol, nearest[i] ^ 1, e.lits.items[i])
                require_either(e, symbol, nearest[i], e.lits.items[i] ^ 1)
            else:
                require_either(e, symbol, nearest[i - 1] ^ 1, e.lits.items[i])
    return 0
