# Every region of one colour is touched by a number of symbols within bounds.
# Arguments: the colour, the lowest count, the highest count.


cdef int note_symbols_per_region(Engine* e, const int* args, int count) except -1 nogil:
    cdef int i, touch
    e.setup.one_symbol[args[0]] |= args[2] <= 1
    for i in range(e.setup.symbol_count if args[2] == 0 else 0):
        for touch in range(e.setup.symbols[i].touches):
            add_fact(e, colored(e.setup.symbols[i].cells[touch], args[0]) ^ 1)
    return 0


cdef inline bint may_have_color(const Engine* e, int cell, int color) noexcept nogil:
    return folded(e, colored(cell, color)) != NEVER


cdef int declare_symbol_regions(Engine* e, const int* args, int count) except -1 nogil:
    cdef Symbol* symbol
    cdef int i, touch
    prepare_regions(e)
    for i in range(e.setup.symbol_count):
        symbol = &e.setup.symbols[i]
        for touch in range(symbol.touches):
            if may_have_color(e, symbol.cells[touch], args[0]):
                declare_region(e, symbol, touch, UNBOUNDED)
    return 0


cdef int list_touching(
    Engine* e, const Region* region, const int* first_at, const int* next_at, int* seen_from
) except -1 nogil:
    """Put in `e.lits`, for each symbol in reach, the literal "it touches the region"."""
    cdef const Symbol* symbol
    cdef int node, entry, touch, lit
    e.lits.size = 0
    for node in range(1, region.size):
        entry = first_at[region.cells[node]]
        while entry:
            symbol = &e.setup.symbols[(entry - 1) // 4]
            entry = next_at[entry]
            if seen_from[symbol.index] != region.anchor:
                seen_from[symbol.index] = region.anchor
                lit = NEVER
                for touch in range(symbol.touches):
                    lit = either(e, lit, member_of(e, region, symbol.cells[touch]))
                push(&e.lits, lit)
    return spend(e, region.size >> 2)


cdef int cover_with_regions(Engine* e, int color) except -1 nogil:
    """Each cell of the colour belongs to the region of some symbol."""
    cdef const Membership* entry
    cdef int cell = next_cell(&e.grid, 0)
    while cell:
        e.lits.size = 0
        push(&e.lits, 2 * cell + 1 - color)
        entry = e.setup.members_at[cell]
        while entry:
            if color_of(entry.region) != 1 - color:
                push(&e.lits, entry.lit)
            entry = entry.next
        add_clause(e, e.lits.items, e.lits.size)
        cell = next_cell(&e.grid, cell)
    return 0


cdef int add_symbols_per_region(Engine* e, const int* args, int count) except -1 nogil:
    cdef int symbols = e.setup.symbol_count, i, touch, cell
    # Lists, by cell, of 1 + 4 * a symbol's index + which of its cells that is.
    cdef int* first_at = <int*>take_zeroed(e, e.grid.slots * sizeof(int))
    cdef int* next_at = take_ints(e, 4 * <size_t>symbols + 1)
    cdef int* seen_from = <int*>take_zeroed(e, (symbols + 1) * sizeof(int))
    cdef const Region* region
    for i in range(symbols):
        for touch in range(e.setup.symbols[i].touches):
            cell = e.setup.symbols[i].cells[touch]
            next_at[1 + 4 * i + touch] = first_at[cell]
            first_at[cell] = 1 + 4 * i + touch
    for cell in range(e.grid.slots):
        region = e.setup.region_at[cell]
        if region and region.anchor == cell and may_have_color(e, cell, args[0]):
            list_touching(e, region, first_at, next_at, seen_from)
            bound_count(e, 2 * cell + args[0], e.lits.items, e.lits.size, args[1], args[2])
    if args[1]:
        cover_with_regions(e, args[0])
    return 0
