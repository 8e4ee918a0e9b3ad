# A number that counts the cells in sight along its row and column.

cdef int[CHAINS] SIGHT_HEADINGS = [0, 4, 6, 2]


cdef int list_sight_line(
    Engine* e, const Symbol* symbol, int heading, int limit, uint32_t first, uint32_t stamp
) except -1 nogil:
    """Add "sees at least this far" to `e.lits` for each step.

    With wrap-around, lines meet. A cell on an earlier one is marked from `first` up, and `e.low`
    has the literal that it was counted there.
    """
    cdef int sees = ALWAYS, step, cell, counted
    for step in range(1, min(limit, e.grid.cell_count) + 1):
        cell = locate(
            &e.grid, symbol.row + step * STEP_ROW[heading], symbol.col + step * STEP_COL[heading]
        )
        if not cell or e.mark[cell] == stamp:
            break
        counted = e.low[cell] if e.mark[cell] >= first else NEVER
        sees = both(e, sees, same_color(e, symbol, cell))
        if counted != NEVER:
            sees = both(e, sees, counted ^ 1)
        if sees == NEVER:
            break
        e.mark[cell] = stamp
        e.low[cell] = sees if counted == NEVER else either(e, counted, sees)
        push(&e.lits, sees)
    return 0


cdef int add_sight(Engine* e, Symbol* symbol) except -1 nogil:
    cdef uint32_t stamp = new_stamps(e, CHAINS + 1)
    cdef int[CHAINS + 1] ends
    cdef int chain
    cdef Tally tally
    e.mark[symbol.cells[0]], e.low[symbol.cells[0]] = stamp, ALWAYS
    e.lits.size = ends[0] = 0
    for chain in range(CHAINS):
        # One step past the most that it may see is enough to tell that it sees too many.
        list_sight_line(
            e, symbol, SIGHT_HEADINGS[chain], symbol.args[0] + e.setup.off_by,
            stamp, stamp + 1 + chain,
        )
        ends[chain + 1] = e.lits.size
    tally = Tally(e.lits.items, e.lits.size, &ends[0], NULL)
    return require_count(e, symbol, &tally, symbol.args[0] - 1)
