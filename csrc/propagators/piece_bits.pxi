# On a compact grid, what a bound on a region's size asks of its *piece*, the part that is known so
# far. It takes floods of whole boards, and no variable.

cdef enum:
    FEW_WAYS_OUT = 2

# The region that a cell has, or would have, in one colour.
cdef struct Prospect:
    int color
    int premise         # the literal that the cell has that colour; ALWAYS if it is taken to
    int low
    int high
    const int* reaches  # by size: the literal under which `low` is so much, and without which
    #                     `high` is less; NULL if the bounds always hold
    Bits home
    const uint64_t* rivals  # cells that cannot be in it
    Bits piece          # the judgement leaves this
    bint is_done        # and this, if the piece is now the whole region
    Bits zone           # and adds the cells whose colours may change it


cdef inline int grow_to(
    Engine* e, uint64_t* cells, const uint64_t* space, int enough, int words
) noexcept nogil:
    """Flood until there are enough cells, or no more. Gives their number."""
    cdef int stride = e.grid.stride, count
    cdef uint64_t grown
    while True:
        spread(cells, space, words, stride, 4)
        grown, count = spread(cells, space, words, stride, 4), count_cells(cells, words)
        e.effort.work += 1
        if (grown == 0) | (count >= enough):
            return count


cdef int blame_extent(
    Engine* e, const Prospect* region, const uint64_t* cells, int too_few
) except -1 nogil:
    """Start a reason: the cells are as many as the region can have or, by their walls, too few."""
    cdef int words = e.grid.compact, i
    cdef Bits named
    begin_reason(e)
    for i in range(words):
        named[i] = touching(cells, i, words, e.grid.stride) if too_few else cells[i]
        named[i] &= ~region.home[i]
    if region.reaches and too_few:
        because(e, region.reaches[too_few + 1])
    elif region.reaches:
        because(e, negated(region.reaches[region.high + 1]))
    if is_true(e, region.premise):
        because(e, region.premise)
    return because_of_bits(e, named, region.color ^ (too_few != 0))


cdef inline int rule_out(Engine* e, const Prospect* region) except -1 nogil:
    return conclude(e, NEVER if is_true(e, region.premise) else negated(region.premise))


cdef inline int join_up(Engine* e, Prospect* region, uint64_t* cells, int words) noexcept nogil:
    """Add what is joined to the cells. Gives their number, or UNBOUNDED + 1 if one is a rival."""
    cdef uint64_t met = 0
    cdef Bits space
    cdef int size, i
    for i in range(words):
        space[i] = e.dealt[region.color][i] | cells[i]
    size = grow_to(e, cells, space, region.high + 1, words)
    for i in range(words):
        met |= cells[i] & region.rivals[i]
    return UNBOUNDED + 1 if met else size


cdef inline int bar_joins(Engine* e, Prospect* region, uint64_t* exits, int words) except -1 nogil:
    """Close the exits that would bring in too much."""
    cdef Bits others, risky, joined
    cdef uint64_t any_risky = 0
    cdef int stride = e.grid.stride, cell, i
    for i in range(words):
        others[i] = e.dealt[region.color][i] & ~region.piece[i]
    for i in range(words):
        risky[i] = exits[i] & (region.rivals[i] | touching(others, i, words, stride))
        any_risky |= risky[i]
    for cell in e.queue[:list_cells(&e.grid, risky, e.queue, words) if any_risky else 0]:
        set_only(joined, e.grid.bit_of_cell[cell], words)
        for i in range(words):
            joined[i] |= region.piece[i]
        if join_up(e, region, joined, words) > region.high:
            blame_extent(e, region, joined, 0)
            conclude(e, 2 * cell + 1 - region.color)
            flip_bit(exits, e.grid.bit_of_cell[cell])
            continue
        for i in range(words):
            region.zone[i] |= touching(joined, i, words, stride)
    return 0


cdef inline int is_cramped(Engine* e, Prospect* region, int shut, int words) except -1 nogil:
    """Whether the piece has too little space with that cell shut. If so, a reason is begun."""
    cdef Bits reach, space
    cdef int size, i
    set_only(space, e.grid.bit_of_cell[shut] if shut else COMPACT_BITS, words)
    for i in range(words):
        space[i] |= e.dealt[1 - region.color][i] | region.rivals[i]
        reach[i], space[i] = region.piece[i], e.grid.dealt_cells[i] & ~space[i] | region.piece[i]
    size = grow_to(e, reach, space, region.low, words)
    for i in range(words):
        region.zone[i] |= reach[i]
    if size < region.low:
        blame_extent(e, region, reach, size)
    return size < region.low


cdef inline int judge_piece_in(Engine* e, Prospect* region, int words) except -1 nogil:
    cdef const uint64_t* walls = e.dealt[1 - region.color]
    cdef int stride = e.grid.stride, size, ways, cell, i
    cdef Bits piece, exits
    for i in range(words):
        piece[i] = region.home[i]
    size = join_up(e, region, piece, words)
    for i in range(words):
        region.piece[i] = piece[i]
        exits[i] = touching(piece, i, words, stride) & e.grid.dealt_cells[i] & ~piece[i] & ~walls[i]
    region.is_done = size == region.high and is_true(e, region.premise)
    if size > region.high:
        blame_extent(e, region, piece, 0)
        return rule_out(e, region)
    if region.is_done:
        ways = list_cells(&e.grid, exits, e.queue, words)
        if ways:
            blame_extent(e, region, piece, 0)
        return conclude_cells(e, e.queue, ways, 1 - region.color)
    if is_true(e, region.premise):
        bar_joins(e, region, exits, words)
    for i in range(words):
        region.zone[i] |= piece[i] | exits[i] | touching(exits, i, words, stride)
    ways = count_cells(exits, words)
    if size >= region.low or size + ways > region.low:
        return FINE
    if ways > FEW_WAYS_OUT or ways == 0 or not is_true(e, region.premise):
        return rule_out(e, region) if is_cramped(e, region, 0, words) else FINE
    for cell in e.queue[:list_cells(&e.grid, exits, e.queue, words)]:
        if is_cramped(e, region, cell, words):
            conclude(e, 2 * cell + region.color)
    return FINE


cdef int judge_piece(Engine* e, Prospect* region) except -1 nogil:
    cdef int words = e.grid.compact
    if words == 2:
        return judge_piece_in(e, region, 2)
    if words == 3:
        return judge_piece_in(e, region, 3)
    return judge_piece_in(e, region, words)
