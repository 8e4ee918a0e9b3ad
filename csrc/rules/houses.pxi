# Symbols that count their own kind in their region: houses, and letters that must all be there.
# Under lying they must hold twice: with every symbol present, and with the liars taken away.

cdef enum:
    ANY_LETTER = -1


cdef int declare_whole_region(Engine* e, Symbol* symbol) except -1 nogil:
    declare_region(e, symbol, 0, UNBOUNDED)
    return 0


cdef int list_fellows(Engine* e, const Symbol* symbol, int letter, bint honest) except -1 nogil:
    """Put in `e.lits` "is in the symbol's region" for each symbol of its kind with this letter."""
    cdef const Symbol* other
    cdef int i, inside
    e.lits.size = 0
    for i in range(e.setup.symbol_count):
        other = &e.setup.symbols[i]
        if other.kind == symbol.kind and (letter == ANY_LETTER or other.args[0] == letter):
            inside = member_of(e, symbol.regions[0], other.cells[0])
            push(&e.lits, both(e, inside, other.honest) if honest else inside)
    return spend(e, e.setup.symbol_count >> 2)


cdef int add_house(Engine* e, Symbol* symbol) except -1 nogil:
    cdef Tally tally
    require_one_color(e, symbol)
    list_fellows(e, symbol, ANY_LETTER, False)
    require_listed(e, symbol)
    if symbol.may_lie:
        list_fellows(e, symbol, ANY_LETTER, True)
        tally = Tally(e.lits.items, e.lits.size, NULL, NULL)
        enforce_count(e, &tally, symbol.honest, symbol.args[0])
    return 0


cdef int add_every_letter(Engine* e, Symbol* symbol) except -1 nogil:
    cdef const Symbol* other
    cdef Tally tally
    cdef int i
    require_one_color(e, symbol)
    for i in range(e.setup.symbol_count):
        other = &e.setup.symbols[i]
        if other.kind != symbol.kind:
            continue
        list_fellows(e, symbol, other.args[0], False)
        tally = Tally(e.lits.items, e.lits.size, NULL, NULL)
        if not symbol.may_lie:
            bound_tally(e, &tally, symbol.guard, 1, 1)
            continue
        require(e, symbol, amounts_to(e, &tally, 1))
        list_fellows(e, symbol, other.args[0], True)
        bound_count(e, both(e, symbol.honest, other.honest), e.lits.items, e.lits.size, 1, 1)
    return 0
