# On a compact grid, the regions of some cells have sizes within bounds. Judging their pieces is
# several times as quick as the variables of constraints/membership.pxi, in long searches too.

cdef struct SizedRegion:
    SizedRegion* next
    int home
    int color       # or UNDECIDED for that of the home
    bint is_beside  # the home counts as having the colour, whichever it has
    int low
    int high
    Bits rivals     # the homes of regions that cannot be this one
    Bits zone       # the cells whose colours may change the last judgement

cdef struct Pieces:
    Propagator base
    SizedRegion* first
    int count
    Bits seen       # the places that were not open at the start of the last run


cdef inline int judge_region(Engine* e, SizedRegion* sized, int words) except -1 nogil:
    cdef Prospect region
    cdef int color
    region.low, region.high, region.rivals = sized.low, sized.high, &sized.rivals[0]
    region.reaches = NULL
    set_only(region.home, e.grid.bit_of_cell[sized.home], words)
    memset(region.zone, 0, words * sizeof(uint64_t))
    for color in range(2):
        region.color, region.premise = color, ALWAYS if sized.color == color else NEVER
        if sized.color == UNDECIDED:
            region.premise = 2 * sized.home + color
        if not is_false(e, region.premise) and judge_piece(e, &region):
            return CONFLICT
    return change_bits(e, sized.zone, region.zone, words)


cdef inline int propagate_pieces_in(Engine* e, Pieces* self, int words) except -1 nogil:
    cdef SizedRegion* sized = self.first
    cdef Bits seen
    cdef uint64_t news
    cdef int i
    for i in range(words):
        seen[i] = e.dealt[0][i] | e.dealt[1][i] | ~e.grid.dealt_cells[i]
    while sized:
        news = 0
        for i in range(words):
            news |= sized.zone[i] & (seen[i] ^ self.seen[i])
        if news and judge_region(e, sized, words):
            return CONFLICT
        sized = sized.next
    return change_bits(e, self.seen, seen, words)


cdef int propagate_pieces(Engine* e, Propagator* base) except -1 nogil:
    if e.grid.compact == 2:
        return propagate_pieces_in(e, <Pieces*>base, 2)
    return propagate_pieces_in(e, <Pieces*>base, e.grid.compact)


cdef int bound_piece(
    Engine* e, int home, int color, bint is_beside, int low, int high
) except -1 nogil:
    cdef SizedRegion* sized = <SizedRegion*>take_zeroed(e, sizeof(SizedRegion))
    cdef Pieces* self = e.setup.pieces
    cdef SizedRegion* other
    cdef int bit = e.grid.bit_of_cell[home], rival
    cdef uint64_t differ
    if self == NULL:
        self = e.setup.pieces = <Pieces*>new_propagator(
            e, "pieces", sizeof(Pieces), propagate_pieces, NULL, PASS, ALWAYS
        )
        follow_cells(e, &self.base)
    sized.home, sized.color, sized.is_beside = home, color, is_beside
    sized.low, sized.high = low, min(high, UNBOUNDED)
    other = sized.next = self.first
    while other and not is_beside:
        rival = e.grid.bit_of_cell[other.home]
        differ = (not other.is_beside) & ((other.high < low) | (high < other.low))
        sized.rivals[rival >> 6] |= differ << (rival & 63)
        other.rivals[bit >> 6] |= differ << (bit & 63)
        other = other.next
    self.first = sized
    memset(sized.zone, 255, sizeof(Bits))
    memset(self.seen, 0, sizeof(Bits))  # So the padding is news to it.
    schedule(e, &self.base)
    self.count += 1
    return spend(e, self.count >> 4)
