# Multi-word bitboards over the padded grid. Each has a spare last word, for reads that straddle.

# For each 3x3 window, the ring of 8: its sides clockwise from the top, then its corners.
cdef uint8_t RING_OF_WINDOW[512]


cdef void fill_window_table() noexcept nogil:
    cdef int window, position
    cdef int[8] bit_of_position = [1, 5, 7, 3, 2, 8, 6, 0]
    for window in range(512):
        for position in range(8):
            RING_OF_WINDOW[window] |= (window >> bit_of_position[position] & 1) << position


fill_window_table()


cdef inline bint has_bit(const uint64_t* board, int place) noexcept nogil:
    return board[place >> 6] >> (place & 63) & 1


cdef inline void flip_bit(uint64_t* board, int place) noexcept nogil:
    board[place >> 6] ^= <uint64_t>1 << (place & 63)


cdef inline uint64_t bits_from(const uint64_t* board, int first) noexcept nogil:
    cdef int shift = first & 63
    board += first >> 6
    return board[0] >> shift | board[1] << 1 << (63 - shift)


cdef inline int window_at(const uint64_t* board, int cell, int stride) noexcept nogil:
    """The 3x3 cells around `cell` as 9 bits, in reading order."""
    cdef uint64_t top = bits_from(board, cell - stride - 1), middle, bottom
    if stride <= 30:
        middle = top >> stride
        bottom = middle >> stride
    else:
        middle, bottom = bits_from(board, cell - 1), bits_from(board, cell + stride - 1)
    return <int>(top & 7 | (middle & 7) << 3 | (bottom & 7) << 6)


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
    return next_open_among(e, e.grid.exists, start)


cdef inline int next_open_among(const Engine* e, const uint64_t* cells, int start) noexcept nogil:
    """The first of the cells from `start` on that is undecided, or 0."""
    cdef int word
    cdef uint64_t bits
    cdef uint64_t wanted = ~<uint64_t>0 << (start & 63)
    for word in range(start >> 6, e.grid.words):
        bits = cells[word] & ~(e.board[0][word] | e.board[1][word]) & wanted
        if bits:
            return (word << 6) + lowest_bit(bits)
        wanted = ~<uint64_t>0
    return 0
