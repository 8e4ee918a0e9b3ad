# The ring around a cell must show one of a set of masks.

cdef enum:
    WHOLE_RING = 8  # a detail is this or a position, plus 16 times a note

cdef struct Ring:
    Masks masks
    int cell
    int counted
    int missing
    int guard

cdef struct WatchedRing:
    Propagator base
    Ring ring

cdef struct Known:
    int ones  # the cells that have the counted colour
    int zeros

cdef struct Reading:
    bint holds
    int undecided
    int forced  # those of them that can have only one colour
    int shaded  # among those


cdef inline Known known_ring(const Engine* e, const Ring* self, bint plain) noexcept nogil:
    cdef const int* around = sides_of(&e.grid, self.cell)
    cdef uint64_t values = 0, low_bits = 0x0101010101010101ULL, gather = 0x0102040810204080ULL
    cdef int position, zeros
    if plain:
        return Known(
            RING_OF_WINDOW[window_at(e.board[self.counted], self.cell, e.grid.stride)],
            RING_OF_WINDOW[window_at(e.board[1 - self.counted], self.cell, e.grid.stride)],
        )
    for position in range(8):
        values |= <uint64_t><uint8_t>e.value[2 * around[position] + self.counted] << 8 * position
    zeros = <int>((values >> 7 & low_bits) * gather >> 56) | self.missing
    return Known(<int>((values & low_bits) * gather >> 56) & ~zeros, zeros ^ self.missing)


cdef inline Reading read_ring(const Engine* e, const Ring* self, bint plain) noexcept nogil:
    cdef Known known = known_ring(e, self, plain)
    cdef int options = ring_options(self.masks, known.ones, known.zeros | self.missing)
    cdef int undecided = 255 ^ (known.ones | known.zeros | self.missing)
    return Reading(
        options != 0, undecided, (options ^ options >> 8) & undecided,
        options >> 8 ^ 255 * self.counted,
    )


cdef inline bint is_asked(const Engine* e, const Ring* self) noexcept nogil:
    """Its guard is open, and is no Solver's switch: the ring may show that it is false."""
    if e.thorough and e.ground.rings_wait:
        return False
    return is_open(e, self.guard) and not e.vars[self.guard >> 1].is_guard


cdef inline int enforce_masks(
    Engine* e, Propagator* base, const Ring* self, int note
) except -1 nogil:
    cdef Reading reading
    cdef int position, cell
    cdef bint is_guarded = not is_true(e, self.guard)
    if is_guarded and not is_asked(e, self):
        return FINE
    reading = read_ring(e, self, e.grid.plain)
    if not reading.holds:
        return imply(e, base, negated(self.guard), 16 * note + WHOLE_RING)
    while reading.forced and not is_guarded:
        position = lowest_bit(reading.forced)
        reading.forced &= reading.forced - 1
        cell = ring_cell(&e.grid, self.cell, position)
        if imply(e, base, 2 * cell + (reading.shaded >> position & 1), 16 * note + position):
            return CONFLICT
    return FINE


cdef int propagate_ring(Engine* e, Propagator* base) except -1 nogil:
    if not is_true(e, base.guard) and e.vars[base.guard >> 1].is_guard:
        return sleep_until_guard(base)
    return enforce_masks(e, base, &(<WatchedRing*>base).ring, 0)


cdef int explain_masks(
    Engine* e, const Ring* self, int lit, int target, int before
) except -1 nogil:
    """Start from all that was known, and drop what is not needed, latest first."""
    cdef const int* around = sides_of(&e.grid, self.cell)
    cdef Known now = known_ring(e, self, e.grid.plain)
    cdef int ones = now.ones, zeros = now.zeros
    cdef int opposite = 1 << target & 255, known = (ones | zeros) & ~opposite
    cdef int root_size = level_start(e, 1), retractable = 0, position, time, bit, needed
    cdef unsigned[8] keys  # 8 * the time + the position
    cdef unsigned key = 8 * before, gap
    for position in range(8):
        time = e.vars[around[position]].position
        known &= ~((time >= before) << position)
        retractable |= (time >= root_size) << position
        keys[position] = 8 * (time if known >> position & 1 else before) + position
    retractable &= known
    ones = ones & known | opposite * (lit & 1 != self.counted)
    zeros = zeros & known | opposite * (lit & 1 == self.counted) | self.missing
    reserve(&e.why, 8)
    while retractable:
        gap = UINT32_MAX  # To the next lower key; higher ones wrap round.
        for position in range(8):
            gap = min(gap, key - 1 - keys[position])
        key -= 1 + gap
        bit = 1 << (key & 7)
        retractable ^= bit
        needed = allows_any(self.masks, ones & ~bit, zeros & ~bit)
        e.why.items[e.why.size] = negated(e.trail[key >> 3])
        e.why.size += needed
        bit &= needed - 1
        ones, zeros = ones & ~bit, zeros & ~bit
    return 0


cdef int explain_ring(Engine* e, Propagator* base, int lit, int target, int before) except -1 nogil:
    return explain_masks(e, &(<WatchedRing*>base).ring, lit, target, before)


cdef inline bint has_distinct_rings(const Grid* grid) noexcept nogil:
    """Where one cell can hold two positions, one reading may not be enough."""
    return not (grid.flips or grid.wraps and min(grid.rows, grid.cols) < 3)


cdef inline int watch_ring(Engine* e, const Ring* ring) except -1 nogil:
    """One that always holds is read at once. On a dense grid that often settles it."""
    cdef const int* around = sides_of(&e.grid, ring.cell)
    cdef bint is_read = ring.guard == ALWAYS and has_distinct_rings(&e.grid)
    cdef Reading reading = read_ring(e, ring, e.grid.plain)
    cdef int undecided = reading.undecided, position
    if is_read:
        e.failed |= not reading.holds
        undecided &= ~reading.forced
        while reading.forced:
            position = lowest_bit(reading.forced)
            reading.forced &= reading.forced - 1
            assign_cell(e, 2 * around[position] + (reading.shaded >> position & 1), DECISION, 0)
        if not undecided:
            return spend(e, 1)
    cdef WatchedRing* self = <WatchedRing*>new_idle_propagator(
        e, "ring", sizeof(WatchedRing), propagate_ring, explain_ring, LOCAL, ring.guard
    )
    self.ring, self.base.idempotent = ring[0], has_distinct_rings(&e.grid)
    while undecided:
        watch_both(e, &self.base, 2 * around[lowest_bit(undecided)])
        undecided &= undecided - 1
    if not is_read:
        schedule(e, &self.base)
    return 0


cdef inline int add_ring(
    Engine* e, int guard, int cell, int counted, const uint32_t* halves, uint64_t flip
) except -1 nogil:
    """Its masks are given 32 at a time, and all bits of `flip` turn them into the others."""
    cdef Ring watched
    cdef Ring* self = join_ring_scan(e, guard, cell) if is_small(&e.grid) else &watched
    cdef int word
    self.cell, self.counted, self.guard = cell, counted, guard
    if not e.grid.present[cell]:
        e.grid.present[cell] = ring_mask(&e.grid, e.grid.exists, cell)
    self.missing = 255 ^ e.grid.present[cell]
    for word in range(4):
        self.masks[word] = (halves[2 * word] | <uint64_t>halves[2 * word + 1] << 32) ^ flip
    if is_false(e, 2 * cell + counted) and e.setup.connected[counted]:
        strike_lone_sides(e, self)
    suggest_ring(e, cell)
    return watch_ring(e, self) if self == &watched else 0
