# Tapa's clues. A *signature* is a list of run lengths that a ring can show, and a clue is a set of
# signatures, one bit each. Which ones a clue stands for is decided before the core sees it.

cdef enum:
    MAX_SIGNATURES = 31

cdef struct Signatures:
    int count
    uint32_t runs[MAX_SIGNATURES]      # 4 bits for each length from 1: how many runs have it
    uint64_t masks[MAX_SIGNATURES][4]  # the rings that show it

# For rings of 8, and of 6.
cdef Signatures SIGNATURES[2]


cdef uint32_t runs_in_ring(int mask, int size) noexcept nogil:
    cdef uint32_t runs = 0
    cdef int start, length
    if mask == (1 << size) - 1:
        return <uint32_t>1 << 4 * (size - 1)
    for start in range(size):
        if mask >> start & 1 and not mask >> (start + size - 1) % size & 1:
            length = 1
            while mask >> (start + length) % size & 1:
                length += 1
            runs += <uint32_t>1 << 4 * (length - 1)
    return runs


cdef void fill_signatures(Signatures* table, int size) noexcept nogil:
    cdef int mask, index
    for mask in range(1 << size):
        table.runs[table.count] = runs_in_ring(mask, size)
        index = 0
        while table.runs[index] != table.runs[table.count]:
            index += 1
        table.count += index == table.count
        flip_bit(table.masks[index], mask)


fill_signatures(&SIGNATURES[0], 8)
fill_signatures(&SIGNATURES[1], 6)


cdef void list_masks(const Engine* e, int signatures, uint64_t* allowed) noexcept nogil:
    cdef const Signatures* table = &SIGNATURES[e.grid.degree == 6]
    cdef int i
    memset(allowed, 0, 4 * sizeof(uint64_t))
    while signatures:
        for i in range(4):
            allowed[i] |= table.masks[lowest_bit(signatures)][i]
        signatures &= signatures - 1


cdef int add_tapa(Engine* e, Symbol* symbol) except -1 nogil:
    """Arguments: the colour that is counted, and the signatures."""
    cdef uint64_t[4] allowed
    cdef int guard = new_literal(e) if symbol.may_lie else symbol.guard, i
    list_masks(e, symbol.args[1], allowed)
    add_ring(e, guard, symbol.cells[0], symbol.args[0], allowed)
    if symbol.may_lie:
        for i in range(4):
            allowed[i] = ~allowed[i]
        add_ring(e, guard ^ 1, symbol.cells[0], symbol.args[0], allowed)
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
    cdef uint64_t[4] allowed
    cdef int[8] choices
    cdef int found = 0, size
    for size in range(1, 9):
        if args[1 + size]:
            choices[found] = new_literal(e)
            bound_tally(e, &tally, choices[found], size, size)
            list_masks(e, args[1 + size], allowed)
            add_ring(e, choices[found], symbol.cells[0], args[1], allowed)
            found += 1
    return add_clause(e, choices, found)
