# At the root, strikes from each ring the masks that its surroundings rule out. That spares a usual
# Tapa most of its conflicts. The ring's colour is connected and its centre is a wall, so all the
# gaps of a mask are one wall. A mask goes if
#
# - one of its runs has no way out of the ring;
# - two of its gaps meet the fringe, which closes a wall between the runs;
# - it fills a block; or
# - it colours two neighbours in a way that another ring which holds both does not.

cdef enum:
    WIDEST_SIEVED = 28  # A row and its margins fit in half a word.
    HAS_BEEN_SIFTED = 1 << 4  # a bit that no pair has

cdef struct Sieved:
    Ring* ring
    RingScan* scan
    uint64_t window  # as `Sieve.rows` has it, and a top bit if there is a member further off
    uint64_t pairs   # that were ruled out when it was sifted by that window; or 0
    int row
    int col
    int count
    uint8_t masks[256]  # those that are left

cdef struct Sieve:
    int color
    bint allows_blocks
    int count
    Sieved** rings   # those that have open cells
    uint64_t* rows   # with margins of 2: the walls, and in the high half the members and the fringe
    uint8_t* across  # for two neighbours in a row: the ways to colour them that are ruled out
    uint8_t* down    # likewise, column by column


cdef inline bint suits_sieve(const Engine* e) noexcept nogil:
    return (
        e.setup.rings != NULL and e.grid.compact != 0 and e.grid.cols <= WIDEST_SIEVED
        and not e.thorough and not is_switched_off("ring_sieve")
    )


cdef inline int enter_in_sieve(Engine* e, Sieve* self, RingScan* scan, Ring* ring) except -1 nogil:
    cdef Known known = known_ring(e, ring, True)
    cdef Masks left
    cdef Py_ssize_t count = 0, low, word
    if known.ones | known.zeros | ring.missing == 255:
        return 0
    cdef uint64_t lows = narrow_masks(ring.masks, known.ones, known.zeros | ring.missing, left)
    cdef Sieved* entry = <Sieved*>take(e, sizeof(Sieved))
    while lows:
        low, lows = lowest_bit(lows), lows & lows - 1
        for word in range(4):
            entry.masks[count] = <uint8_t>(64 * word + low)
            count += left[word] >> low & 1
    entry.ring, entry.scan, entry.count, entry.window, entry.pairs = ring, scan, <int>count, 0, 0
    entry.row, entry.col = row_of(&e.grid, ring.cell), col_of(&e.grid, ring.cell)
    self.rings[self.count] = entry
    self.count += 1
    return 0


cdef Sieve* new_sieve(Engine* e, int color) except NULL nogil:
    cdef Sieve* self = <Sieve*>take(e, sizeof(Sieve))
    cdef RingScan* scan = e.setup.rings
    cdef int places = (e.grid.rows + 2) * (e.grid.cols + 2), count = 0, i
    cdef Ring* ring
    while scan:
        scan, count = scan.previous, count + scan.count
    self.color, self.allows_blocks, self.count = color, not e.setup.no_block[color], 0
    self.rings, scan = <Sieved**>take(e, count * sizeof(Sieved*)), e.setup.rings
    while scan:
        for i in range(scan.count):
            ring = &scan.rings[i]
            if ring.guard == ALWAYS and ring.counted == color:
                if is_false(e, 2 * ring.cell + color):
                    enter_in_sieve(e, self, scan, ring)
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
        entry = self.rings[i]
        window = <uint64_t>((first < entry.row - 1) | (last > entry.row + 1)) << 63
        for row in range(5):
            window |= (rows[entry.row + row] >> entry.col & 0x1F0000001FULL) << 5 * row
        entry.pairs &= -<uint64_t>(window == entry.window)
        entry.window, self.rings[kept] = window, entry
        kept += ~(window | window >> 32) & WINDOW_RING != 0
    self.count = kept


cdef inline bint sift_masks(const Sieve* self, Sieved* entry, uint64_t* pairs) noexcept nogil:
    """Whether those that are left force a cell, or none is. It adds to the pairs ruled out."""
    cdef uint64_t walls = entry.window, marked = entry.window >> 32, members = marked & ~walls
    cdef uint64_t frame = WINDOW_FRAME & ~walls, fringe = WINDOW_FRAME & marked & walls
    cdef uint64_t exits = frame << 1 | frame >> 1 | frame << 5 | frame >> 5
    cdef uint64_t barred_pairs = pairs[0], cells = 0, kept_pairs = 0, met, gone
    cdef uint64_t* table = &entry.ring.masks[0]
    cdef Py_ssize_t kept = 0, count = entry.count, mask, i
    cdef const MaskTraits* traits
    # With no member elsewhere, a run may be all that there is.
    exits |= -<uint64_t>(entry.window >> 63 | members & WINDOW_FRAME == 0)
    exits = in_each_quarter(exits) | NO_RUN * QUARTER_LOWS
    fringe |= sideways(fringe)
    fringe |= fringe << 5 | fringe >> 5
    cdef uint64_t meeting = in_each_quarter(fringe), joined = in_each_quarter(fringe & walls)
    frame = 0 if self.allows_blocks else members & WINDOW_FRAME
    cdef uint64_t across = frame & frame >> 1, down = frame & frame >> 5
    cdef uint64_t barred = cell_traits(walls, members, across << 5 | across >> 5, sideways(down))
    for i in range(count):
        mask = entry.masks[i]
        traits = &MASK_TRAITS[mask]
        met = filled_quarters(traits.gaps & meeting)
        # Of two gaps that are joined to the fringe already, one may be so only through the other.
        met &= met - 1 & -<uint64_t>(met != filled_quarters(traits.gaps & joined))
        gone = -<uint64_t>((
            met | traits.cells & barred | traits.pairs & barred_pairs
            | (traits.runs & exits) - QUARTER_LOWS & QUARTER_TOPS
        ) != 0)
        entry.masks[kept] = <uint8_t>mask
        kept += 1 - (gone & 1)
        table[mask >> 6] ^= (gone & 1) << (mask & 63)
        cells, kept_pairs = cells | traits.cells & ~gone, kept_pairs | traits.pairs & ~gone
    entry.count, pairs[0] = <int>kept, ALL_PAIRS & ~kept_pairs
    return ~(cells | barred) & cell_traits(WINDOW_RING, WINDOW_RING, 0, 0) != 0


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
        entry, i, quiet = self.rings[i], i + 1 if i + 1 < count else 0, quiet + 1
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
