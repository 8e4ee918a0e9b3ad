# What ring_sieve.pxi needs to know of each ring mask, on a flat grid of squares.
#
# A *window* is the 5x5 cells round a ring's centre as 25 bits, in reading order. A mask's *gaps*
# are the stretches between its runs. A *quarter* is 16 bits of a word, and holds part of a ring.

cdef enum:
    WINDOW_RING = 0b00000_01110_01010_01110_00000
    WINDOW_FRAME = 0b11111_10001_10001_10001_11111
    FIRST_OF_RING = 6
    NO_RUN = 1 << 14

cdef struct MaskTraits:
    uint64_t runs   # a quarter for each, and NO_RUN in the others
    uint64_t gaps   # likewise, and 0 in the others
    uint64_t cells  # see `cell_traits`
    uint64_t pairs  # a byte for each two neighbours, in which their colours pick one of four bits

cdef MaskTraits MASK_TRAITS[256]
cdef uint64_t QUARTER_LOWS = 0x0001000100010001ULL
cdef uint64_t QUARTER_TOPS = 0x8000800080008000ULL
cdef uint64_t ALL_PAIRS = 0x0F0F0F0F0F0F0F0FULL


cdef inline uint64_t in_each_quarter(uint64_t window) noexcept nogil:
    return ((window & WINDOW_RING) >> FIRST_OF_RING) * QUARTER_LOWS


cdef inline uint64_t filled_quarters(uint64_t word) noexcept nogil:
    """The top bit of each that is not empty."""
    return (word + ~QUARTER_TOPS) & QUARTER_TOPS


cdef inline uint64_t cell_traits(
    uint64_t ones, uint64_t zeros, uint64_t across, uint64_t down
) noexcept nogil:
    """From windows. The last two have the first of two ones in a row, and in a column."""
    return (
        (ones & WINDOW_RING) >> 6 | (zeros & WINDOW_RING) << 10
        | (across & WINDOW_RING) << 26 | (down & WINDOW_RING) << 42
    )


cdef inline uint64_t read_pairs(uint8_t** sides) noexcept nogil:
    """The two bytes of the top, the bottom, the left and the right."""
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


cdef uint64_t list_stretches(int cells) noexcept nogil:
    cdef uint64_t found = 0
    cdef int stretch, _
    while cells:
        stretch = cells & -cells
        for _ in range(7):
            stretch |= cells & (stretch << 1 | stretch >> 1 | stretch << 5 | stretch >> 5)
        found, cells = found << 16 | stretch >> FIRST_OF_RING, cells ^ stretch
    return found


cdef void fill_mask_traits() noexcept nogil:
    cdef int[8] first = [6, 7, 16, 17, 6, 11, 8, 13]
    cdef int[8] second = [7, 8, 17, 18, 11, 16, 13, 18]
    cdef uint8_t[8] pairs
    cdef (uint8_t*)[4] sides = [&pairs[0], &pairs[2], &pairs[4], &pairs[6]]
    cdef MaskTraits* traits
    cdef int inner, ones, i
    for inner in range(512):
        ones = WINDOW_RING & ((inner & 7) << 6 | (inner >> 3 & 7) << 11 | inner >> 6 << 16)
        traits = &MASK_TRAITS[RING_OF_WINDOW[inner]]
        traits.runs, traits.gaps = list_stretches(ones), list_stretches(ones ^ WINDOW_RING)
        traits.runs |= ((filled_quarters(traits.runs) ^ QUARTER_TOPS) >> 15) * NO_RUN
        traits.cells = cell_traits(ones, ~ones, ones & ones >> 1, ones & ones >> 5)
        for i in range(8):
            pairs[i] = 1 << 2 * (ones >> first[i] & 1) + (ones >> second[i] & 1)
        traits.pairs = read_pairs(sides)


fill_mask_traits()
