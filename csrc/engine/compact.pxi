# A *compact* grid is a plain one that fits in a few words. There it is quicker to work on all
# cells at once than to follow single ones, since that takes almost no branch to mispredict.
#
# For this the board is also kept *dealt*: its rows go round the words as cards go round a table,
# each with a bit of padding. The cells above and below are then the same bit of another word.
# A small flat grid of hexagons is dealt too, into an even number of words, so that each word has
# only even rows or only odd ones. It is not called compact, since most scans assume squares.
#
# Functions that take `words` are inlined for its commonest values, which unrolls their loops.

ctypedef uint64_t Bits[MAX_COMPACT_WORDS]

cdef Bits NO_BITS


cdef void deal_rows(Grid* grid) noexcept nogil:
    """Decide whether the board is dealt, and if so give each cell its bit."""
    cdef int stride = grid.stride, words = 0, row, col, bit, cell
    cdef uint64_t whole_row
    if not grid.wraps and stride < 64:
        words = max(2, (grid.rows - 1) // (65 // stride) + 1)
        words += words & (grid.degree == 6)
    # The checking build also sends some small grids through the code for large ones.
    if words > MAX_COMPACT_WORDS or CHECKED and (grid.rows + grid.cols) % 3 == 0:
        words = 0
    grid.dealt, grid.compact = words, words if grid.plain else 0
    if not words:
        return
    whole_row = (<uint64_t>1 << grid.cols) - 1
    memset(grid.dealt_cells, 0, sizeof(Bits))
    memset(grid.dealt_frame, 0, sizeof(Bits))
    for row in range(grid.rows):
        bit, cell = row % words * 64 + row // words * stride, place_at(grid, row, 0)
        grid.dealt_frame[bit >> 6] |= whole_row << (bit & 63)
        grid.dealt_cells[bit >> 6] |= (bits_from(grid.exists, cell) & whole_row) << (bit & 63)
        for col in range(stride - 1):
            grid.bit_of_cell[cell + col], grid.cell_of_bit[bit + col] = bit + col, cell + col


cdef inline uint64_t above(const uint64_t* cells, int i, int words, int stride) noexcept nogil:
    """The places of word `i` that have one of the cells above them."""
    return cells[i - 1] if i else cells[words - 1] << stride


cdef inline uint64_t below(const uint64_t* cells, int i, int words, int stride) noexcept nogil:
    return cells[i + 1] if i + 1 < words else cells[0] >> stride


cdef inline uint64_t sideways(uint64_t word) noexcept nogil:
    return word << 1 | word >> 1


cdef inline uint64_t touching(const uint64_t* cells, int i, int words, int stride) noexcept nogil:
    return above(cells, i, words, stride) | below(cells, i, words, stride) | sideways(cells[i])


cdef inline uint64_t past_side(
    const uint64_t* cells, int side, int i, int words, int stride
) noexcept nogil:
    """The hexagons of word `i` that have one of the cells at that side."""
    cdef uint64_t row
    if side == 1 or side == 4:
        return cells[i] >> 1 if side == 1 else cells[i] << 1
    row = below(cells, i, words, stride) if 2 <= side <= 3 else above(cells, i, words, stride)
    return row >> (i & 1) if side < 3 else row << (~i & 1)


cdef inline uint64_t aslant(const uint64_t* cells, int i, int words, int stride) noexcept nogil:
    """What a hexagon touches besides the four places that a square would."""
    cdef uint64_t rows = above(cells, i, words, stride) | below(cells, i, words, stride)
    return rows >> 1 if i & 1 else rows << 1


cdef inline uint64_t touching_on(
    const uint64_t* cells, int i, int words, int stride, int degree
) noexcept nogil:
    return touching(cells, i, words, stride) | (
        aslant(cells, i, words, stride) if degree == 6 else 0
    )


cdef inline void set_only(uint64_t* cells, int bit, int words) noexcept nogil:
    cdef int i
    for i in range(words):
        cells[i] = <uint64_t>(i == bit >> 6) << (bit & 63)


cdef inline int count_cells(const uint64_t* cells, int words) noexcept nogil:
    cdef uint64_t bytes = 0, word
    cdef int i
    for i in range(words):
        word = cells[i] - (cells[i] >> 1 & 0x5555555555555555ULL)
        word = (word & 0x3333333333333333ULL) + (word >> 2 & 0x3333333333333333ULL)
        bytes += word + (word >> 4) & 0x0F0F0F0F0F0F0F0FULL
    bytes = (bytes & 0x00FF00FF00FF00FFULL) + (bytes >> 8 & 0x00FF00FF00FF00FFULL)
    return <int>(bytes * 0x0001000100010001ULL >> 48)


cdef inline uint64_t take_first(const uint64_t* cells, uint64_t* first, int words) noexcept nogil:
    """Put one of the cells alone in `first`. 0 if there is none."""
    cdef uint64_t found = 0
    cdef int i
    for i in range(words):
        first[i] = cells[i] & -cells[i] & -<uint64_t>(found == 0)
        found |= cells[i]
    return found


cdef inline uint64_t spread(
    uint64_t* cells, const uint64_t* space, int words, int stride, int degree
) noexcept nogil:
    """One step within `space`; 0 if it adds nothing. The sum's carry runs far to the right."""
    cdef Bits wider
    cdef uint64_t grown = 0
    cdef int i
    for i in range(words):
        wider[i] = space[i] & (
            cells[i] | (cells[i] + space[i]) ^ space[i] | cells[i] >> 1
            | above(cells, i, words, stride) | below(cells, i, words, stride)
            | (aslant(cells, i, words, stride) if degree == 6 else 0)
        )
    for i in range(words):
        grown |= wider[i] ^ cells[i]
        cells[i] = wider[i]
    return grown


cdef inline bint flood_bits(
    Engine* e, uint64_t* reach, const uint64_t* space, const uint64_t* targets, int words,
    int degree,
) noexcept nogil:
    """Grow `reach` within `space`, until it has all of `targets` (true) or can grow no more."""
    cdef int stride = e.grid.stride, i, _
    cdef uint64_t grown, missing
    cdef Bits cells  # A local copy can stay in registers.
    for i in range(words):
        cells[i] = reach[i]
    while True:
        for _ in range(3):
            spread(cells, space, words, stride, degree)
        grown, missing = spread(cells, space, words, stride, degree), 0
        for i in range(words):
            missing |= targets[i] & ~cells[i]
        e.effort.work += words >> 1
        if (grown == 0) | (missing == 0):
            break
    for i in range(words):
        reach[i] = cells[i]
    return missing == 0


cdef inline int list_cells(
    const Grid* grid, const uint64_t* cells, int* found, int words
) noexcept nogil:
    """List the cells of a dealt board, and count them."""
    cdef int count = 0, i
    cdef uint64_t word
    for i in range(words):
        word = cells[i]
        while word:
            found[count] = grid.cell_of_bit[(i << 6) + lowest_bit(word)]
            count += 1
            word &= word - 1
    return count
