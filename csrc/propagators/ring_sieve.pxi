# At the root, strikes from each ring the masks that its surroundings rule out. That spares a usual
# Tapa most of its conflicts. The ring's colour is connected and its centre is a wall, so all the
# gaps of a mask are one wall. A mask goes if
#
# - one of its runs has no way out of the ring;
# - two of its gaps meet the fringe, which closes a wall between the runs;
# - it fills a block; or
# - it colours two neighbours in a way that another ring which holds both does not.
#
# A *window* is the 5x5 cells round a ring's centre as 25 bits, in reading order.

cdef enum:
    WINDOW_RING = 0b00000_01110_01010_01110_00000
    WINDOW_FRAME = 0b11111_10001_10001_10001_11111
    WIDEST_SIEVED = 28  # A row and its margins fit in half a word.
    HAS_BEEN_SIFTED = 1 << 4  # a bit that no pair has

cdef struct Sieved:
    Ring* ring
    RingScan* scan
    uint64_t window  # as `Sieve.rows` has it, and a top bit if there is a member further off
    uint64_t pairs   # that were ruled out when it was sifted by that window; or 0
    int row
    int col

cdef struct Sieve:
    int color
    bint allows_blocks
    int count
    Sieved* rings    # those that have open cells
    uint64_t* rows   # with margins of 2: the walls, and in the high half the members and the fringe
    uint8_t* across  # for two neighbours in a row: the ways to colour them that are ruled out
    uint8_t* down    # likewise, column by column


cdef inline void strike_lone_sides(Engine* e, Ring* self) noexcept nogil:
    """The commonest run with no way out is one cell that has a wall behind it. That is cheap enough
    to look for as each ring is added, also where the grid wraps or is large."""
    cdef const int* around = sides_of(&e.grid, self.cell)
    cdef const int* having = e.grid.having[self.counted]
    cdef bint* has_two = &e.setup.has_two[self.counted]
    cdef uint64_t* masks = &self.masks[0]
    cdef int exits = 255, side, word
    if e.thorough or e.grid.degree == 6 or not has_distinct_rings(&e.grid):
        return
    if not has_two[0]:  # Such a cell may be all that there is.
        has_two[0] = self.guard == ALWAYS and not masks[0] & ONE_AT_MOST | (masks[1] | masks[2]) & 1
    for side in range(4 if has_two[0] else 0):
        exits ^= is_false(e, having[sides_of(&e.grid, around[side])[side]]) << side
    for word in range(4):
        masks[word] &= RUNS_MEET[exits][word]


cdef inline bint suits_sieve(const Engine* e) noexcept nogil:
    return (
        e.setup.rings != NULL and e.grid.compact != 0 and e.grid.cols <= WIDEST_SIEVED
        and not e.thorough and not is_switched_off("ring_sieve")
    )


cdef Sieve* new_sieve(Engine* e, int color) except NULL nogil:
    cdef Sieve* self = <Sieve*>take(e, sizeof(Sieve))
    cdef RingScan* scan = e.setup.rings
    cdef int places = (e.grid.rows + 2) * (e.grid.cols + 2), count = 0
    cdef uint64_t left
    cdef Ring* ring
    while scan:
        scan, count = scan.previous, count + scan.count
    self.color, self.allows_blocks, self.count = color, not e.setup.no_block[color], 0
    self.rings, scan = <Sieved*>take(e, count * sizeof(Sieved)), e.setup.rings
    while scan:
        left = ~scan.filled & ~<uint64_t>0 >> RINGS_IN_A_SCAN - scan.count
        while left:
            ring, left = &scan.rings[lowest_bit(left)], left & left - 1
            self.rings[self.count] = Sieved(
                ring, scan, 0, 0, row_of(&e.grid, ring.cell), col_of(&e.grid, ring.cell)
            )
            if ring.guard == ALWAYS and ring.counted == color:
                self.count += is_false(e, 2 * ring.cell + color)
        scan = scan.previous
    self.rows = <uint64_t*>take(e, (e.grid.rows + 4) * sizeof(uint64_t))
    self.across = <uint8_t*>take_zeroed(e, 2 * places)
    self.down = self.across + places
    return self


cdef inline void read_windows(const Engine* e, Sieve* self, const uint64_t* fringe) noexcept nogil:
    """And drop the rings that have no open cell."""
    cdef const uint64_t* members = e.dealt[self.color]
    cdef const uint64_t* walls = e.dealt[1 - self.color]
    cdef uint64_t whole = (<uint64_t>1 << e.grid.cols) - 1, space, marked, window
    cdef uint64_t* rows = self.rows
    cdef int height = e.grid.rows, first = UNBOUNDED, last = -1, kept = 0, row, bit, i
    cdef Sieved* entry
    rows[0] = rows[1] = rows[height + 2] = rows[height + 3] = ~<uint64_t>0
    for row in range(height):
        bit = e.grid.bit_of_cell[place_at(&e.grid, row, 0)]
        i, bit = bit >> 6, bit & 63
        space = (e.grid.dealt_cells[i] & ~walls[i]) >> bit & whole
        marked = members[i] >> bit & whole
        first, last = min(first, row if marked else UNBOUNDED), row if marked else last
        marked |= fringe[i] >> bit & ~space
        rows[row + 2] = ~(space << 2 | (~marked & whole) << 34)
    for i in range(self.count):
        entry = &self.rings[i]
        window = <uint64_t>((first < entry.row - 1) | (last > entry.row + 1)) << 63
        for row in range(5):
            window |= (rows[entry.row + row] >> entry.col & 0x1F0000001FULL) << 5 * row
        self.rings[kept] = Sieved(
            entry.ring, entry.scan, window, entry.pairs & -<uint64_t>(window == entry.window),
            entry.row, entry.col,
        )
        kept += ~(window | window >> 32) & WINDOW_RING != 0
    self.count = kept


cdef inline int ring_of(uint64_t window) noexcept nogil:
    return RING_OF_WINDOW[window >> 6 & 7 | window >> 8 & 0o70 | window >> 10 & 0o700]


cdef inline int flanked_pairs(uint64_t members) noexcept nogil:
    """Those that would fill a block with two members of the frame."""
    cdef uint64_t across = members & members >> 1, down = members & members >> 5
    return <int>(
        across >> 1 & 3 | across >> 19 & 12
        | down >> 1 & 16 | down >> 5 & 32 | down >> 3 & 64 | down >> 7 & 128
    )


cdef inline bint sift_masks(const Sieve* self, const Sieved* entry, uint64_t* pairs) noexcept nogil:
    """Whether those that are left force a cell, or none is. It adds to the pairs ruled out."""
    cdef uint64_t walls = entry.window, marked = entry.window >> 32, members = marked & ~walls
    cdef uint64_t frame = WINDOW_FRAME & ~walls, fringe = WINDOW_FRAME & marked & walls
    cdef uint64_t exits = sideways(frame) | frame << 5 | frame >> 5
    cdef int ones = ring_of(members), zeros = ring_of(walls), word, i
    cdef Masks left
    # With no member elsewhere, a run may be all that there is.
    exits |= -<uint64_t>(entry.window >> 63 | members & WINDOW_FRAME == 0)
    fringe |= sideways(fringe)
    cdef int meeting = ring_of(fringe | fringe << 5 | fringe >> 5)
    cdef const uint64_t* with_exits = RUNS_MEET[ring_of(exits)]
    cdef const uint64_t* sparse = WITHOUT_TWO_ONES[
        0 if self.allows_blocks else flanked_pairs(members)
    ]
    cdef Masks* met = GAPS_MEET[meeting]
    # Of two gaps that are joined to the fringe already, one may be so only through the other.
    cdef Masks* joined = GAPS_MEET[meeting & zeros]
    narrow_masks(entry.ring.masks, ones, zeros, left)
    for word in range(4):
        left[word] &= with_exits[word] & sparse[word] & ~(
            met[0][word] & ~joined[0][word] | met[1][word] & ~joined[1][word]
        )
    for i in range(8):
        for word in range(4):
            left[word] &= WITHOUT_COLORINGS[i][pairs[0] >> 8 * i & 15][word]
    memcpy(entry.ring.masks, left, sizeof(Masks))
    pairs[0] = ALL_PAIRS ^ pairs_of(entry.ring.masks)
    return free_cells(ALL_PAIRS ^ pairs[0]) != FREE_CELLS[255 ^ ones ^ zeros]


cdef void sift_rings(Engine* e, Sieve* self, const uint64_t* fringe) noexcept nogil:
    """Go round until the rings have no more to tell each other, or their scans have work to do."""
    cdef int width = e.grid.cols + 2, height = e.grid.rows + 2, i = 0, quiet = 0
    cdef uint64_t pairs, before
    cdef bint has_forced = False, forces
    cdef RingScan* scan = e.setup.rings
    cdef Sieved* entry
    cdef (uint8_t*)[4] sides
    read_windows(e, self, fringe)
    cdef int count = self.count
    while quiet < count:
        entry, i, quiet = &self.rings[i], i + 1 if i + 1 < count else 0, quiet + 1
        sides[0] = self.across + entry.row * width + entry.col
        sides[2] = self.down + entry.col * height + entry.row
        sides[1], sides[3] = sides[0] + 2 * width, sides[2] + 2 * height
        pairs = before = read_pairs(sides)
        if pairs | HAS_BEEN_SIFTED == entry.pairs:
            continue
        e.effort.work += 1
        forces = sift_masks(self, entry, &pairs)
        has_forced |= forces
        entry.scan.unread |= <uint64_t>forces << (entry.ring - entry.scan.rings)
        entry.pairs = pairs | HAS_BEEN_SIFTED
        write_pairs(sides, pairs)
        quiet = 1 if (pairs != before) & (not has_forced) else quiet
    while has_forced and scan:
        rouse(e, scan.scanner)
        scan = scan.previous
