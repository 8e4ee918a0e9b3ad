# Whole-board shifts, for a *compact* grid: a plain one that fits in a few words.
#
# On such a grid it is quicker to work on every cell at once than to follow single cells, since
# that takes almost no branch that the processor can mispredict. The boards here have
# `grid.compact` words, and then a zero.

# Up to 21x21. Beyond that, a search with many decisions is quicker cell by cell.
cdef enum:
    MAX_COMPACT_WORDS = 8

ctypedef uint64_t Bits[MAX_COMPACT_WORDS + 1]

# For each place of one word: whether its neighbour on that side is set.
cdef struct Sides:
    uint64_t up
    uint64_t right
    uint64_t down
    uint64_t left


cdef int compact_words(const Grid* grid) noexcept nogil:
    """How many words hold the grid's cells, or 0 if it is not compact."""
    cdef int words = place_at(grid, grid.rows - 1, grid.cols - 1) // 64 + 1
    if CHECKED and (grid.rows + grid.cols) % 3 == 0:
        return 0  # So that small tests also reach the code for large grids.
    return words if grid.plain and grid.stride < 64 and words <= MAX_COMPACT_WORDS else 0


cdef inline Sides sides_in(
    uint64_t previous, uint64_t word, uint64_t following, int stride
) noexcept nogil:
    return Sides(
        word << stride | previous >> (64 - stride),
        word >> 1 | following << 63,
        word >> stride | following << (64 - stride),
        word << 1 | previous >> 63,
    )


cdef inline uint64_t sideways(uint64_t previous, uint64_t word, uint64_t following) noexcept nogil:
    cdef Sides sides = sides_in(previous, word, following, 1)
    return sides.left | sides.right


cdef inline uint64_t touching(
    uint64_t previous, uint64_t word, uint64_t following, int stride
) noexcept nogil:
    cdef Sides sides = sides_in(previous, word, following, stride)
    return sides.up | sides.right | sides.down | sides.left


cdef inline uint64_t find_touching(
    const Grid* grid, const uint64_t* cells, const uint64_t* among, uint64_t* found
) noexcept nogil:
    """Those of `among` that share a side with one of `cells`. Gives 0 if there are none."""
    cdef uint64_t previous = 0, word = cells[0], following, any_found = 0
    cdef int words = grid.compact, stride = grid.stride, i
    for i in range(words):
        following = cells[i + 1]
        found[i] = among[i] & touching(previous, word, following, stride)
        any_found |= found[i]
        previous, word = word, following
    found[words] = 0
    return any_found


cdef inline void set_only(const Grid* grid, uint64_t* cells, int cell) noexcept nogil:
    cdef int i
    for i in range(grid.compact + 1):
        cells[i] = <uint64_t>(i == cell >> 6) << (cell & 63)


cdef inline uint64_t spread(uint64_t word, uint64_t room, int stride) noexcept nogil:
    """One step within a word. The sum's carry runs all the way to the right."""
    return (word | (word + room) ^ room | word >> 1 | word << stride | word >> stride) & room


cdef bint flood_bits(
    Engine* e, uint64_t* reach, const uint64_t* room, const uint64_t* targets
) noexcept nogil:
    """Grow `reach` within `room`, until it has all of `targets` (true) or can grow no more."""
    cdef int words = e.grid.compact, stride = e.grid.stride, i
    cdef uint64_t previous, word, following, wider, grown, missing
    while True:
        previous = grown = missing = 0
        word = reach[0]
        for i in range(words):
            following = reach[i + 1]
            wider = (word | touching(previous, word, following, stride)) & room[i]
            wider = spread(spread(wider, room[i], stride), room[i], stride)
            grown |= wider ^ word
            missing |= targets[i] & ~wider
            reach[i] = wider
            previous, word = word, following
        e.effort.work += 1 + (words >> 1)
        if (grown == 0) | (missing == 0):
            return missing == 0


cdef inline int list_bits(const Grid* grid, const uint64_t* cells, int* places) noexcept nogil:
    """List the places that are set, and count them."""
    cdef int count = 0, i
    cdef uint64_t word
    for i in range(grid.compact):
        word = cells[i]
        while word:
            places[count] = (i << 6) + lowest_bit(word)
            count += 1
            word &= word - 1
    return count
