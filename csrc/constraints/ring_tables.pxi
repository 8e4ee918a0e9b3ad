# What a partly known ring allows, for each *signature*: a list of the lengths of the ring's runs.
#
# A ring mask has bit i set where position i has the counted colour. A set of signatures has a bit
# for each. A table over the 3^8 partly known rings says what each position can still be.

cdef enum:
    MAX_SIGNATURES = 24
    PARTIAL_RINGS = 6561

cdef struct Signatures:
    int count
    uint32_t runs[MAX_SIGNATURES]  # 4 bits for each length from 1: how many runs have it
    # Low byte: the positions that can be counted. High byte: those that can be not.
    uint16_t options[MAX_SIGNATURES][PARTIAL_RINGS]

# For rings of 8, and of 6.
cdef Signatures SIGNATURES[2]
# A mask's bits read in base 3. A partly known ring is TERNARY[ones] + 2 * TERNARY[zeros].
cdef uint16_t TERNARY[256]
cdef uint16_t TERNARY_OF_WINDOW[512]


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
    for mask in range(512):
        TERNARY_OF_WINDOW[mask] = TERNARY[RING_OF_WINDOW[mask]]
    fill_signatures(&SIGNATURES[0], 8)
    fill_signatures(&SIGNATURES[1], 6)


fill_ring_tables()
