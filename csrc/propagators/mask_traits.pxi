# The sets of ring masks by which ring_sieve.pxi narrows a table, on a flat grid of squares.
#
# A mask's *gaps* are the stretches between its runs. A *pair* is two neighbours in a ring, and the
# eight pairs are the bytes of a word: two each for the top, the bottom, the left and the right.
# Their colours pick one of the byte's four low bits.

cdef int[8] FIRST_OF_PAIR = [7, 0, 6, 2, 7, 3, 4, 1]
cdef int[8] SECOND_OF_PAIR = [0, 4, 2, 5, 3, 6, 1, 5]
cdef uint64_t ALL_PAIRS = 0x0F0F0F0F0F0F0F0FULL
cdef uint64_t ONE_AT_MOST = 0x100010117ULL  # those masks, in the first word of a set

# By some positions: the masks in which each run has one of them, and two or three gaps have.
cdef Masks RUNS_MEET[256]
cdef Masks GAPS_MEET[256][2]
# The masks that have none of some colourings of one pair, and not two ones in any of some pairs.
cdef Masks WITHOUT_COLORINGS[8][16]
cdef Masks WITHOUT_TWO_ONES[256]
# For each byte of a set of masks with no one in a corner: the colourings that they have.
cdef uint64_t SIDE_COLORS[2][256]
# `free_cells` of a ring that has just these positions open.
cdef uint64_t FREE_CELLS[256]


cdef inline uint64_t read_pairs(uint8_t** sides) noexcept nogil:
    cdef uint64_t pairs = 0
    cdef uint16_t side
    cdef int i
    for i in range(4):
        memcpy(&side, sides[i], 2)
        pairs |= <uint64_t>side << 16 * i
    return pairs


cdef inline void write_pairs(uint8_t** sides, uint64_t pairs) noexcept nogil:
    cdef uint16_t side
    cdef int i
    for i in range(4):
        side = <uint16_t>(pairs >> 16 * i)
        memcpy(sides[i], &side, 2)


cdef inline uint64_t merge_quarters(uint64_t word) noexcept nogil:
    word |= word >> 32
    return word | word >> 16


cdef inline uint64_t colors_of_sides(uint64_t quarter) noexcept nogil:
    return SIDE_COLORS[0][quarter & 255] | SIDE_COLORS[1][quarter >> 8 & 255]


cdef uint64_t pairs_of(const uint64_t* masks) noexcept nogil:
    """The colourings that some mask has. A *quarter* of a word is a set of colourings of the four
    sides, and each colour of a corner has one."""
    cdef uint64_t merged = masks[0] | masks[1] | masks[2] | masks[3]
    cdef uint64_t firsts = 0x00FF00FF00FF00FFULL  # the pairs that start with their corner
    cdef uint64_t[4] words
    cdef uint64_t[2] found
    cdef int color, i
    for i in range(4):
        words[i] = merge_quarters(masks[i])
    for color in range(2):  # The corners go clockwise from the top right.
        found[color] = (
            colors_of_sides((merged | merged >> 32) >> 16 * color) & 0x00FF00000000FF00ULL
            | colors_of_sides((merged | merged >> 16) >> 32 * color) & 0xFF000000FF000000ULL
            | colors_of_sides(words[color] | words[2 + color]) & 0x0000FF0000FF0000ULL
            | colors_of_sides(words[2 * color] | words[2 * color + 1]) & 0x000000FF000000FFULL
        )
    return found[0] | (found[1] & firsts) << 2 | (found[1] & ~firsts) << 1


cdef inline uint64_t free_cells(uint64_t pairs) noexcept nogil:
    """In each byte, a bit for each of its two cells that has both colours."""
    cdef uint64_t firsts = pairs | pairs >> 1, seconds = pairs | pairs >> 2
    cdef uint64_t lows = 0x0101010101010101ULL
    return firsts & firsts >> 2 & lows | seconds & seconds << 1 & lows << 1


cdef void number_stretches(int mask, int cells, Masks* holding) noexcept nogil:
    """Enter the mask at 8 * n + position, for each position of the nth stretch of the cells."""
    cdef int start = 0, number = -1, step, position
    cdef bint is_new = True
    while start < 8 and cells >> POSITION_OF_HEADING[start] & 1:
        start += 1
    for step in range(start, start + 8):
        position = POSITION_OF_HEADING[step & 7]
        if cells >> position & 1:
            number += is_new
            flip_bit(holding[8 * number + position], mask)
        is_new = not cells >> position & 1


cdef void fill_stretch_sets() noexcept nogil:
    cdef Masks[32] runs, gaps
    cdef uint64_t is_run, run_meets, gap_meets, once, twice, thrice
    cdef int mask, cells, word, number, i
    memset(runs, 0, sizeof(runs))
    memset(gaps, 0, sizeof(gaps))
    for mask in range(256):
        number_stretches(mask, mask, runs)
        number_stretches(mask, 255 ^ mask, gaps)
    for cells in range(256):
        for word in range(4):
            RUNS_MEET[cells][word], once, twice, thrice = ~<uint64_t>0, 0, 0, 0
            for number in range(4):
                is_run = run_meets = gap_meets = 0
                for i in range(8):
                    is_run |= runs[8 * number + i][word]
                    run_meets |= runs[8 * number + i][word] * (cells >> i & 1)
                    gap_meets |= gaps[8 * number + i][word] * (cells >> i & 1)
                RUNS_MEET[cells][word] &= run_meets | ~is_run
                thrice, twice = thrice | twice & gap_meets, twice | once & gap_meets
                once |= gap_meets
            GAPS_MEET[cells][0][word], GAPS_MEET[cells][1][word] = twice, thrice


cdef void fill_pair_sets() noexcept nogil:
    cdef Masks every, left
    cdef int pair, first, second, barred, coloring, ones, cells, word
    memset(every, 255, sizeof(Masks))
    memset(WITHOUT_TWO_ONES, 255, sizeof(WITHOUT_TWO_ONES))
    for pair in range(8):
        first, second = 1 << FIRST_OF_PAIR[pair], 1 << SECOND_OF_PAIR[pair]
        for coloring in range(4):
            ones = first * (coloring >> 1) | second * (coloring & 1)
            narrow_masks(every, ones, ones ^ first ^ second, left)
            for cells in range(256):
                for word in range(2):
                    SIDE_COLORS[word][cells] |= <uint64_t>(
                        left[0] >> 8 * word & cells != 0
                    ) << 8 * pair + coloring
            for barred in range(16):
                for word in range(0 if barred >> coloring & 1 else 4):
                    WITHOUT_COLORINGS[pair][barred][word] |= left[word]
        for barred in range(256):
            for word in range(4 if barred >> pair & 1 else 0):
                WITHOUT_TWO_ONES[barred][word] &= ~left[word]
    for barred in range(256):
        narrow_masks(every, 0, barred, left)
        FREE_CELLS[255 ^ barred] = free_cells(pairs_of(left))


fill_stretch_sets()
fill_pair_sets()
