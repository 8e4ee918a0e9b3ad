# The ring around a cell must show one of a set of masks. The set is 256 bits: bit m of it is mask
# m, in which bit i says that position i has the counted colour.

cdef enum:
    WHOLE_RING = 8

cdef struct Ring:
    Rule rule
    uint64_t allowed[4]
    int cell
    int counted
    int missing

# Within a word of a set: the masks in which position i is counted.
cdef uint64_t[6] WITH_POSITION = [
    0xAAAAAAAAAAAAAAAAULL, 0xCCCCCCCCCCCCCCCCULL, 0xF0F0F0F0F0F0F0F0ULL,
    0xFF00FF00FF00FF00ULL, 0xFFFF0000FFFF0000ULL, 0xFFFFFFFF00000000ULL,
]
# For positions 0-2, 3-5 and 6-7, by (known ones, known zeros): the masks, or words, that agree.
cdef uint64_t AGREEING[2][64]
cdef uint64_t AGREEING_WORDS[16][4]


cdef void fill_agreement_tables() noexcept nogil:
    cdef int half, known, i
    for half in range(2):
        for known in range(64):
            AGREEING[half][known] = ~<uint64_t>0
            for i in range(3):
                if known >> i & 1:
                    AGREEING[half][known] &= WITH_POSITION[3 * half + i]
                if known >> (3 + i) & 1:
                    AGREEING[half][known] &= ~WITH_POSITION[3 * half + i]
    for known in range(16):
        for i in range(4):
            if i & known == known & 3 and not i & known >> 2:
                AGREEING_WORDS[known][i] = ~<uint64_t>0


fill_agreement_tables()


cdef inline uint64_t remaining_masks(
    const Ring* self, int ones, int zeros, uint64_t* words
) noexcept nogil:
    """Put the allowed masks that agree with what is known in `words`, and give their union."""
    cdef uint64_t within = (
        AGREEING[0][ones & 7 | (zeros & 7) << 3] & AGREEING[1][ones >> 3 & 7 | zeros & 56]
    )
    cdef const uint64_t* wanted = AGREEING_WORDS[ones >> 6 | zeros >> 6 << 2]
    cdef int i
    for i in range(4):
        words[i] = self.allowed[i] & within & wanted[i]
    return words[0] | words[1] | words[2] | words[3]


cdef inline int ring_mask(const Engine* e, const uint64_t* board, int cell) noexcept nogil:
    cdef int mask = 0, position
    if e.grid.plain:
        return RING_OF_WINDOW[window_at(board, cell, e.grid.stride)]
    for position in range(ring_size(&e.grid)):
        mask |= has_bit(board, ring_cell(&e.grid, cell, position)) << position
    return mask


cdef int propagate_ring(Engine* e, Rule* rule) except -1 nogil:
    cdef Ring* self = <Ring*>rule
    cdef uint64_t[4] words
    cdef uint64_t any_word
    cdef int ones, zeros, can_be_one, can_be_zero, forced, position, color
    if not is_true(e, rule.guard):
        return FINE
    ones = ring_mask(e, e.board[self.counted], self.cell)
    zeros = ring_mask(e, e.board[1 - self.counted], self.cell) | self.missing
    any_word = remaining_masks(self, ones, zeros, words)
    if not any_word:
        return refute(e, rule, WHOLE_RING)
    if ones | zeros == 255:
        return FINE
    can_be_one = (words[1] | words[3] != 0) << 6 | (words[2] | words[3] != 0) << 7
    can_be_zero = (words[0] | words[2] != 0) << 6 | (words[0] | words[1] != 0) << 7
    for position in range(6):
        can_be_one |= (any_word & WITH_POSITION[position] != 0) << position
        can_be_zero |= (any_word & ~WITH_POSITION[position] != 0) << position
    forced = (can_be_one ^ can_be_zero) & ~(ones | zeros)
    while forced:
        position = lowest_bit(forced)
        forced &= forced - 1
        color = self.counted ^ (can_be_zero >> position & 1)
        if imply(e, rule, 2 * ring_cell(&e.grid, self.cell, position) + color, position):
            return CONFLICT
    return FINE


cdef int explain_ring(Engine* e, Rule* rule, int lit, int target, int before) except -1 nogil:
    """Start from all that was known, and drop what is not needed, latest first."""
    cdef Ring* self = <Ring*>rule
    cdef uint64_t[4] words
    cdef int[8] order
    cdef int[2] known = [self.missing, 0]
    cdef int count = 0, position, cell, counted, i
    for position in range(ring_size(&e.grid)):
        cell = ring_cell(&e.grid, self.cell, position)
        if position == target:
            known[lit & 1 != self.counted] |= 1 << position
        elif cell and not is_open(e, 2 * cell) and e.vars[cell].position < before:
            known[is_true(e, 2 * cell + self.counted)] |= 1 << position
            order[count] = e.vars[cell].position << 3 | position
            count += 1
    sort_ints(order, count)
    for i in range(count - 1, -1, -1):
        position = order[i] & 7
        counted = known[1] >> position & 1
        known[counted] ^= 1 << position
        if remaining_masks(self, known[1], known[0], words):
            known[counted] ^= 1 << position
            because(e, e.trail[order[i] >> 3])
    return 0


cdef int add_ring(
    Engine* e, int guard, int cell, int counted, const uint64_t* allowed
) except -1 nogil:
    cdef Ring* self = <Ring*>new_rule(e, sizeof(Ring), propagate_ring, explain_ring, LOCAL, guard)
    cdef int i
    memcpy(self.allowed, allowed, sizeof(self.allowed))
    self.cell, self.counted = cell, counted
    self.missing = 255 ^ ring_mask(e, e.grid.exists, cell)
    for i in range(ring_size(&e.grid)):
        watch_both(e, &self.rule, 2 * sides_of(&e.grid, cell)[i])
    return 0
