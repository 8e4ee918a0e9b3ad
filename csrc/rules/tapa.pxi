# Tapa's clues, and the sizes that they give their regions in the Islands variant.
# Which signatures a clue stands for is decided before the core sees it.


cdef int add_tapa(Engine* e, Symbol* symbol) except -1 nogil:
    """Arguments: the colour that is counted, and the signatures."""
    cdef int guard = new_literal(e) if symbol.may_lie else symbol.guard
    add_ring(e, guard, symbol.cells[0], symbol.args[0], symbol.args[1])
    if symbol.may_lie:
        add_ring(e, guard ^ 1, symbol.cells[0], symbol.args[0], ~symbol.args[1])
        require(e, symbol, guard)
    return 0


cdef Symbol* symbol_of_island(Engine* e, const int* args) except NULL nogil:
    if args[0] >= e.setup.symbol_count or not e.setup.symbols[args[0]].cells[0]:
        refuse_program()
    return &e.setup.symbols[args[0]]


cdef int declare_island(Engine* e, const int* args, int count) except -1 nogil:
    """Arguments: a symbol's index, the colour that is counted, and for each size from 1 to 8 the
    signatures that allow it."""
    cdef Region* region = declare_region(e, symbol_of_island(e, args), 0, UNBOUNDED)
    cdef int low = UNBOUNDED, high = 0, size
    for size in range(1, 9):
        if args[1 + size]:
            low, high = min(low, size), size
    region.low, region.high = max(region.low, low), min(region.high, high)
    return 0


cdef int add_island(Engine* e, const int* args, int count) except -1 nogil:
    cdef const Symbol* symbol = symbol_of_island(e, args)
    cdef Tally tally = Tally(NULL, 0, NULL, symbol.regions[0])
    cdef int[8] choices
    cdef int found = 0, size
    for size in range(1, 9):
        if args[1 + size]:
            choices[found] = new_literal(e)
            bound_tally(e, &tally, choices[found], size, size)
            add_ring(e, choices[found], symbol.cells[0], args[1], args[1 + size])
            found += 1
    return add_clause(e, choices, found)
