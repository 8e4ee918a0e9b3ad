# Multi-word bitboards over the padded grid. Each has a spare last word, for reads that straddle.

# The ring of 8, clockwise from the top, for each 3x3 window.
cdef uint8_t RING_OF_WINDOW[512]


cdef void fill_window_table() noexcept nogil:
    cdef int window, position
    cdef int[8] bit_of_position = [1, 2, 5, 8, 7, 6, 3, 0]
    for window in range(512):
        for position in range(8):
            RING_OF_WINDOW[window] |= (window >> bit_of_position[position] & 1) << position


fill_window_table()


cdef inline bint has_bit(const uint64_t* board, int place) noexcept nogil:
    return board[place >> 6] >> (place & 63) & 1


cdef inline void flip_bit(uint64_t* board, int place) noexcept nogil:
    board[place >> 6] ^= <uint64_t>1 << (place & 63)


cdef inline int three_bits(const uint64_t* board, int first) noexcept nogil:
    cdef int shift = first & 63
    board += first >> 6
    return <int>((board[0] >> shift | board[1] << 1 << (63 - shift)) & 7)


cdef inline int window_at(const uint64_t* board, int cell, int stride) noexcept nogil:
    """The 3x3 cells around `cell` as 9 bits, in reading order."""
    return (
        three_bits(board, cell - stride - 1)
        | three_bits(board, cell - 1) << 3
        | three_bits(board, cell + stride - 1) << 6
    )


cdef inline int next_bit(const uint64_t* board, int words, int start) noexcept nogil:
    """The first set place from `start` on, or 0."""
    cdef int word = start >> 6
    cdef uint64_t bits = board[word] & ~<uint64_t>0 << (start & 63)
    while not bits:
        word += 1
        if word == words:
            return 0
        bits = board[word]
    return (word << 6) + lowest_bit(bits)


cdef inline int next_open_cell(const Engine* e, int start) noexcept nogil:
    """The first undecided cell from `start` on, or 0."""
    cdef int word
    cdef uint64_t bits
    cdef uint64_t wanted = ~<uint64_t>0 << (start & 63)
    for word in range(start >> 6, e.grid.words):
        bits = e.grid.exists[word] & ~(e.board[0][word] | e.board[1][word]) & wanted
        if bits:
            return (word << 6) + lowest_bit(bits)
        wanted = ~<uint64_t>0
    return 0
