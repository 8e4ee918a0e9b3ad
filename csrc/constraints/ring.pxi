# The ring around a cell must show one of a set of *signatures*: lists of run lengths, a bit each.
#
# A ring mask has bit i set where position i has the counted colour. For each signature, a table
# over the 3^8 partly known rings says what each position can still be, so propagation is a look-up.

cdef enum:
    MAX_SIGNATURES = 24
    PARTIAL_RINGS = 6561
    WHOLE_RING = 8

cdef struct Signatures:
    int count
    uint32_t runs[MAX_SIGNATURES]  # 4 bits for each length from 1: how many runs have it
    # Low byte: the positions that can be counted. High byte: those that can be not.
    uint16_t options[MAX_SIGNATURES][PARTIAL_RINGS]

cdef struct Ring:
    Rule rule
    const Signatures* table
    int signatures
    int cell
    int counted
    int missing

# For rings of 8, and of 6.
cdef Signatures SIGNATURES[2]
# A mask's bits read in base 3. A partly known ring is TERNARY[ones] + 2 * TERNARY[zeros].
cdef uint16_t TERNARY[256]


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
    cdef int clockwise, mask, index, known, state
    for clockwise in range(1 << size):
        mask = by_position(clockwise, size)
        table.runs[table.count] = runs_in_ring(clockwise, size)
        index = 0
        while table.runs[index] != table.runs[table.count]:
            index += 1
        table.count += index == table.count
        for known in range(256):
            state = TERNARY[known & mask] + 2 * TERNARY[known & ~mask]
            table.options[index][state] |= mask | (255 ^ mask) << 8


cdef void fill_ring_tables() noexcept nogil:
    cdef int mask
    for mask in range(1, 256):
        TERNARY[mask] = 3 * TERNARY[mask >> 1] + (mask & 1)
    fill_signatures(&SIGNATURES[0], 8)
    fill_signatures(&SIGNATURES[1], 6)


fill_ring_tables()


cdef inline int ring_options(const Ring* self, int state) noexcept nogil:
    cdef int signatures = self.signatures, options = 0
    while signatures:
        options |= self.table.options[lowest_bit(signatures)][state]
        signatures &= signatures - 1
    return options


cdef int propagate_ring(Engine* e, Rule* rule) except -1 nogil:
    cdef Ring* self = <Ring*>rule
    cdef int ones, zeros, options, forced, position, color
    if not is_true(e, rule.guard):
        return sleep_until_guard(rule)
    ones = ring_mask(&e.grid, e.board[self.counted], self.cell)
    zeros = ring_mask(&e.grid, e.board[1 - self.counted], self.cell) | self.missing
    options = ring_options(self, TERNARY[ones] + 2 * TERNARY[zeros])
    if not options:
        return refute(e, rule, WHOLE_RING)
    forced = (options ^ options >> 8) & (255 ^ (ones | zeros))
    while forced:
        position = lowest_bit(forced)
        forced &= forced - 1
        color = self.counted ^ (options >> (8 + position) & 1)
        if imply(e, rule, 2 * ring_cell(&e.grid, self.cell, position) + color, position):
            return CONFLICT
    return FINE


cdef int explain_ring(Engine* e, Rule* rule, int lit, int target, int before) except -1 nogil:
    """Start from all that was known, and drop what is not needed, latest first."""
    cdef Ring* self = <Ring*>rule
    cdef int[8] order, digit
    cdef int state = 2 * TERNARY[self.missing], count = 0, position, cell, i
    cdef bint settled, retractable
    for position in range(ring_size(&e.grid)):
        cell = ring_cell(&e.grid, self.cell, position)
        if position == target:
            state += TERNARY[1 << position] << (lit & 1 == self.counted)
            continue
        settled = (not is_open(e, 2 * cell)) & (<unsigned>e.vars[cell].position < <unsigned>before)
        retractable = settled & (e.vars[cell].level > 0)
        digit[position] = TERNARY[1 << position] << is_false(e, 2 * cell + self.counted)
        state += settled * digit[position]
        order[count] = e.vars[cell].position * 8 + position
        count += retractable
    sort_ints(order, count)
    for i in range(count - 1, -1, -1):
        if ring_options(self, state - digit[order[i] & 7]):
            because(e, e.trail[order[i] >> 3])
        else:
            state -= digit[order[i] & 7]
    return 0


cdef int add_ring(Engine* e, int guard, int cell, int counted, int signatures) except -1 nogil:
    cdef Ring* self = <Ring*>new_rule(e, sizeof(Ring), propagate_ring, explain_ring, LOCAL, guard)
    cdef int i
    self.table = &SIGNATURES[e.grid.degree == 6]
    self.signatures = signatures & ((1 << self.table.count) - 1)
    self.cell, self.counted = cell, counted
    self.missing = 255 ^ ring_mask(&e.grid, e.grid.exists, cell)
    # On a wrapped grid one cell can hold two positions, and then one run may not be enough.
    self.rule.idempotent = not e.grid.wraps
    for i in range(ring_size(&e.grid)):
        watch_both(e, &self.rule, 2 * ring_cell(&e.grid, cell, i))
        suggest(e, ring_cell(&e.grid, cell, i))
    return 0
