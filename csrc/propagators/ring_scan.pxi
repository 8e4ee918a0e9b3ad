# On a small grid, rings are woken 64 at a time by the bits of one word, and not by watches.

cdef enum:
    RINGS_IN_A_SCAN = 64

cdef struct RingScan:
    Propagator base
    Scanner* scanner
    RingScan* previous
    int count
    Ring* rings
    uint64_t* seen_by  # for each place, the rings that hold it; then none, for other variables
    uint64_t unread    # the rings that have not been read since their guard allowed it
    uint64_t asleep    # the rings that wait for a Solver's switch
    uint64_t filled    # the rings that were seen to have no open cell at the root
    int64_t cursor     # on the trail


cdef inline uint64_t rings_seeing(const Engine* e, const RingScan* self, int start) noexcept nogil:
    """Those that hold a cell of the trail from `start` on."""
    cdef uint64_t due = 0
    cdef unsigned slots = e.grid.slots
    cdef int lit
    for lit in e.trail[start:e.trail_size]:
        due |= self.seen_by[min(<unsigned>lit >> 1, slots)]
    return due


cdef int scan_guarded_ring(Engine* e, RingScan* self, int index) except -1 nogil:
    cdef const Ring* ring = &self.rings[index]
    if e.vars[ring.guard >> 1].is_guard and not is_true(e, ring.guard):
        self.asleep |= <uint64_t>1 << index
        return FINE
    return enforce_masks(e, &self.base, ring, index)


cdef inline int scan_rings_on(Engine* e, RingScan* self, bint plain) except -1 nogil:
    cdef uint64_t due = (self.unread | rings_seeing(e, self, <int>self.cursor)) & ~self.asleep
    cdef uint64_t own = 0, filled = 0, ahead
    cdef bint is_distinct = plain or has_distinct_rings(&e.grid)
    cdef const uint64_t* seen_by = self.seen_by
    cdef int index, before, position, cell
    cdef const Ring* ring
    cdef Reading reading
    self.unread = 0
    while due:
        ahead = due & -own  # Going round lets a ring gather several changes for one reading.
        ahead = ahead if ahead else due
        index, own = lowest_bit(ahead), ahead & -ahead
        ring = &self.rings[index]
        e.effort.work += 1
        if not (is_true(e, ring.guard) and is_distinct):
            before = e.trail_size
            if scan_guarded_ring(e, self, index):
                return CONFLICT
            due = (due ^ own | rings_seeing(e, self, before)) & ~self.asleep
            continue
        reading = read_ring(e, ring, plain)
        if not reading.holds:
            return clash(e, &self.base, negated(ring.guard), 16 * index + WHOLE_RING)
        filled |= own if reading.forced == reading.undecided else 0
        while reading.forced:
            position = lowest_bit(reading.forced)
            reading.forced &= reading.forced - 1
            cell = ring_cell(&e.grid, ring.cell, position)
            due |= seen_by[cell]
            assign_cell(
                e, 2 * cell + (reading.shaded >> position & 1), self.base.ref, 16 * index + position
            )
        due &= ~(own | self.asleep)
    self.filled |= 0 if e.level else filled
    return change(e, &self.cursor, e.trail_size)


cdef int scan_rings(Engine* e, Propagator* base) except -1 nogil:
    if e.grid.plain:
        return scan_rings_on(e, <RingScan*>base, True)
    return scan_rings_on(e, <RingScan*>base, False)


cdef int wake_ring(Engine* e, Propagator* base, int lit, int index) except -1 nogil:
    cdef RingScan* self = <RingScan*>base
    self.unread |= <uint64_t>1 << index
    self.asleep &= ~self.unread
    rouse(e, self.scanner)
    return FINE


cdef int explain_scanned_ring(
    Engine* e, Propagator* base, int lit, int detail, int before
) except -1 nogil:
    cdef const Ring* ring = &(<RingScan*>base).rings[detail >> 4]
    explain_masks(e, ring, lit, detail & 15, before)
    return 0 if detail & WHOLE_RING else because(e, ring.guard)


cdef RingScan* new_ring_scan(Engine* e) except NULL nogil:
    cdef RingScan* self = <RingScan*>new_scan(
        e, "ring_scan", sizeof(RingScan), scan_rings, explain_scanned_ring
    )
    self.base.notice = wake_ring
    self.rings = <Ring*>take(e, RINGS_IN_A_SCAN * sizeof(Ring))
    self.seen_by = <uint64_t*>take_zeroed(e, (e.grid.slots + 1) * sizeof(uint64_t))
    self.cursor, self.scanner, self.previous = e.trail_size, e.scanner, e.setup.rings
    return self


cdef inline Ring* join_ring_scan(Engine* e, int guard, int cell) except NULL nogil:
    cdef RingScan* self = e.setup.rings
    cdef const int* around = sides_of(&e.grid, cell)
    cdef int position
    if self == NULL or self.count == RINGS_IN_A_SCAN:
        self = e.setup.rings = new_ring_scan(e)
    cdef uint64_t* seen_by = self.seen_by
    cdef uint64_t bit = <uint64_t>1 << self.count
    for position in range(8):
        seen_by[around[position]] |= bit
    watch(e, &self.base, guard, self.count)
    wake_ring(e, &self.base, guard, self.count)
    self.count += 1
    e.effort.work += 2
    return &self.rings[self.count - 1]
