# Equal letters share a region, and different letters never do. A letter is a number from 1.


cdef inline bint is_letter(const Symbol* symbol) noexcept nogil:
    return symbol.kind == CLUE_LETTER and (symbol.may_lie or symbol.guard != NEVER)


cdef int declare_letter(Engine* e, Symbol* symbol) except -1 nogil:
    """Letters that cannot lie take the region of the first one like them."""
    cdef const Symbol* other
    cdef Region* region
    cdef int i
    prepare_regions(e)
    for i in range(0 if symbol.may_lie else symbol.index):
        other = &e.setup.symbols[i]
        if is_letter(other) and other.args[0] == symbol.args[0] and other.regions[0]:
            if e.setup.region_at[symbol.cells[0]] == NULL:
                e.setup.region_at[symbol.cells[0]] = other.regions[0]
            break
    region = declare_region(e, symbol, 0, UNBOUNDED)
    if not symbol.may_lie:
        if region.letter and region.letter != symbol.args[0]:
            add_fact(e, NEVER)
        region.letter = symbol.args[0]
    return spend(e, symbol.index >> 3)


cdef int add_letter(Engine* e, Symbol* symbol) except -1 nogil:
    cdef Region* region = symbol.regions[0]
    cdef const Symbol* other
    cdef int i, inside
    require_one_color(e, symbol)
    if region.lettered:
        return 0
    region.lettered = not symbol.may_lie
    for i in range(e.setup.symbol_count):
        other = &e.setup.symbols[i]
        if is_letter(other):
            inside = member_of(e, region, other.cells[0])
            require(e, symbol, inside ^ (other.args[0] != symbol.args[0]))
    return 0
