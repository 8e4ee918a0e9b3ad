# What all clues share. A clue's rule states its conditions through `require` and `require_count`,
# and so works unchanged when it can be retracted, may lie, or is off by some amount.

cdef struct Symbol:
    int kind
    int index
    int row2          # twice its coordinates
    int col2
    int row           # its home, before wrap-around
    int col
    int color
    int touches
    int cells[4]      # home first; 0 where there is none
    Region* regions[4]
    const int* args
    int guard         # its conditions hold where this is true; NEVER if it is muted
    bint retractable
    bint may_lie      # then its conditions are gathered in `truth`, and not enforced
    int truth
    int honest        # the literal "it does not lie"

# What the rules of one puzzle tell each other while they are built.
cdef struct Setup:
    Symbol* symbols
    int symbol_count
    int off_by
    bint connected[2]   # these three by colour
    bint one_symbol[2]
    int area[2]
    Region** region_at  # these two by cell
    Membership** members_at
    Region* unbuilt
    Region* built
    Rule* keeper
    Routing* routing
    RingSweep* rings

# Something that a clue counts: plain literals, four chains of them, or a region's members.
cdef struct Tally:
    const int* lits
    int size
    const int* chain_ends
    const Region* region


cdef int place_symbol(Engine* e, Symbol* symbol, const int* record, int guard) except -1 nogil:
    """Read a clue's record, and give its cells their colour."""
    cdef int row, col, cell
    memset(symbol, 0, sizeof(Symbol))
    symbol.kind = record[RECORD_KIND]
    symbol.row2, symbol.col2 = record[CLUE_ROW2], record[CLUE_COL2]
    symbol.row, symbol.col = (symbol.row2 + 2) // 2 - 1, (symbol.col2 + 2) // 2 - 1
    symbol.color = record[CLUE_COLOR]
    symbol.args = record + CLUE_ARGS
    symbol.guard = NEVER if record[CLUE_MUTED] else guard
    symbol.retractable = guard != ALWAYS
    for row in range(symbol.row, symbol.row + 1 + (symbol.row2 & 1)):
        for col in range(symbol.col, symbol.col + 1 + (symbol.col2 & 1)):
            cell = symbol.cells[symbol.touches] = locate(&e.grid, row, col)
            symbol.touches += 1
            if cell and symbol.color != UNDECIDED and is_inside(&e.grid, row, col):
                add_either(e, guard ^ 1, 2 * cell + symbol.color)
    if symbol.touches > 1:
        symbol.color = UNDECIDED  # A cell beyond a seam has not been given it.
    return 0


cdef inline int same_color(Engine* e, const Symbol* symbol, int cell) except -1 nogil:
    """The literal "`cell` has the colour of the symbol's home"."""
    if not cell:
        return NEVER
    if symbol.color != UNDECIDED:
        return 2 * cell + symbol.color
    return alike(e, 2 * symbol.cells[0] + SHADED, 2 * cell + SHADED)


cdef inline int other_color(Engine* e, const Symbol* symbol, int cell) except -1 nogil:
    return same_color(e, symbol, cell) ^ 1 if cell else NEVER


cdef int require_either(Engine* e, Symbol* symbol, int a, int b) except -1 nogil:
    if symbol.may_lie:
        symbol.truth = both(e, symbol.truth, either(e, a, b))
        return 0
    return add_one_of(e, symbol.guard ^ 1, a, b)


cdef inline int require(Engine* e, Symbol* symbol, int lit) except -1 nogil:
    return require_either(e, symbol, lit, NEVER)


cdef int require_one_color(Engine* e, Symbol* symbol) except -1 nogil:
    cdef int i
    for i in range(1, symbol.touches):
        require(e, symbol, same_color(e, symbol, symbol.cells[i]))
    return 0


cdef int bound_tally(Engine* e, const Tally* tally, int guard, int low, int high) except -1 nogil:
    cdef const Region* region = tally.region
    if region:
        if low <= region.low and high >= region.high:
            return 0
        return bound_region(e, region, guard, low, high)
    if tally.chain_ends:
        return bound_chains(e, guard, tally.lits, tally.chain_ends, low, high)
    return bound_count(e, guard, tally.lits, tally.size, low, high)


cdef int reaches(Engine* e, const Tally* tally, int count) except -1 nogil:
    """The literal "the tally is at least `count`"."""
    cdef int lit
    if count <= 0:
        return ALWAYS
    lit = new_literal(e)
    bound_tally(e, tally, lit, count, UNBOUNDED)
    bound_tally(e, tally, lit ^ 1, 0, count - 1)
    return lit


cdef int amounts_to(Engine* e, const Tally* tally, int count) except -1 nogil:
    cdef int enough = reaches(e, tally, count)
    return both(e, enough, reaches(e, tally, count + 1) ^ 1)


cdef int enforce_count(Engine* e, const Tally* tally, int guard, int shown) except -1 nogil:
    cdef int low = shown - e.setup.off_by, high = shown + e.setup.off_by, is_high
    if low < 0 or low == high:
        return bound_tally(e, tally, guard, high, high)
    bound_tally(e, tally, guard, low, high)
    is_high = new_literal(e)
    bound_tally(e, tally, both(e, guard, is_high), high, high)
    return bound_tally(e, tally, both(e, guard, is_high ^ 1), low, low)


cdef int require_count(Engine* e, Symbol* symbol, const Tally* tally, int shown) except -1 nogil:
    cdef int low, high = NEVER
    if not symbol.may_lie:
        return enforce_count(e, tally, symbol.guard, shown)
    low = amounts_to(e, tally, shown - e.setup.off_by)
    if e.setup.off_by:
        high = amounts_to(e, tally, shown + e.setup.off_by)
    return require_either(e, symbol, low, high)


cdef int require_listed(Engine* e, Symbol* symbol) except -1 nogil:
    """The symbol's number counts the true literals of `e.lits`."""
    cdef Tally tally = Tally(e.lits.items, e.lits.size, NULL, NULL)
    return require_count(e, symbol, &tally, symbol.args[0])


cdef int set_off_by(Engine* e, const int* args, int count) except -1 nogil:
    e.setup.off_by = args[0]
    return 0


cdef int allow_lies(Engine* e, const int* args, int count) except -1 nogil:
    cdef int i
    for i in range(e.setup.symbol_count):
        e.setup.symbols[i].may_lie = True
        e.setup.symbols[i].honest = new_literal(e)
    return 0


cdef int count_lies(Engine* e, const int* args, int count) except -1 nogil:
    cdef const Symbol* symbol
    cdef int i
    e.lits.size = 0
    for i in range(e.setup.symbol_count):
        symbol = &e.setup.symbols[i]
        push(&e.lits, symbol.honest ^ 1)
        if symbol.guard != NEVER:
            add_either(e, symbol.honest ^ 1, symbol.truth)
            add_either(e, symbol.honest, symbol.truth ^ 1)
    return bound_count(e, ALWAYS, e.lits.items, e.lits.size, args[0], args[0])
