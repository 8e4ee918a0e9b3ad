# A full board, as the constraints' own tests read it.

cdef struct FullBoard:
    const Grid* grid
    const int8_t* truth  # by literal: above 0 if it is true
    int8_t* color        # by place: UNDECIDED where there is no cell
    int* queue           # room for each place and one more
    int* notes           # as much again, for a test's own use
    Ints* findings       # likewise, and it can grow
    bint has_regions     # the next three are filled in when a test first asks
    int* region          # by cell: where its region starts in `members`
    int* size            # by that start
    int* members         # the cells, region by region, each starting with its first
    bint has_labels      # see labels.pxi
    Ints* labels
    int64_t work


cdef FullBoard* new_full_board(Engine* e) except NULL nogil:
    cdef FullBoard* board = <FullBoard*>take(e, sizeof(FullBoard))
    cdef int places = e.grid.slots + 1
    board.grid, board.findings, board.labels = &e.grid, &e.ground.findings, &e.ground.labels
    board.queue = take_ints(e, 6 * places)
    board.notes, board.region = board.queue + places, board.queue + 2 * places
    board.size, board.members = board.queue + 3 * places, board.queue + 4 * places
    board.color = <int8_t*>(board.queue + 5 * places)
    return board


cdef inline void show_board(FullBoard* board, const int8_t* truth) noexcept nogil:
    cdef int8_t* color = board.color
    cdef Py_ssize_t places = board.grid.slots, place  # As an int, it would not be vectorised.
    for place in range(places):
        color[place] = (truth[2 * place] > 0) + 2 * (truth[2 * place + 1] > 0) - 1
    color[0] = UNDECIDED
    board.truth, board.has_regions, board.has_labels, board.work = truth, False, False, 0


cdef inline bint is_so(const FullBoard* board, int lit) noexcept nogil:
    return board.truth[lit] > 0


cdef inline int* take_if_alike(
    int8_t* colors, int8_t color, Py_ssize_t cell, int* end
) noexcept nogil:
    cdef int8_t met = colors[cell]
    cdef Py_ssize_t joins = met == color
    end[0], colors[cell] = <int>cell, met | <int8_t>-joins
    return end + joins


cdef int spread_from(const Grid* grid, int8_t* colors, int start, int* found) noexcept nogil:
    """List the cells that `start` reaches through its colour, rub them out, and count them."""
    cdef const int* head = found
    cdef int* end = found + 1
    cdef Py_ssize_t stride = grid.stride, cell, side
    cdef int8_t color = colors[start]
    cdef bint plain = grid.plain
    found[0], colors[start] = start, UNDECIDED
    while head < end:
        cell, head = head[0], head + 1
        if plain:
            end = take_if_alike(colors, color, cell - stride, end)
            end = take_if_alike(colors, color, cell + 1, end)
            end = take_if_alike(colors, color, cell + stride, end)
            end = take_if_alike(colors, color, cell - 1, end)
            continue
        for side in range(grid.degree):
            end = take_if_alike(colors, color, sides_of(grid, cell)[side], end)
    return <int>(end - found)


cdef inline int have_color(uint64_t eight, int color) noexcept nogil:
    """A bit for each of eight places' bytes. The product moves their low bits into its top byte."""
    eight = (eight ^ <uint64_t>(color - 1)) & ~eight >> 7 & 0x0101010101010101ULL
    return <int>(eight * 0x0102040810204080ULL >> 56)


cdef inline void gather_color(
    const FullBoard* board, int color, uint64_t* cells, int words
) noexcept nogil:
    """As a dealt board."""
    cdef const Grid* grid = board.grid
    cdef const uint8_t* colors = <const uint8_t*>board.color + place_at(grid, 0, 0)
    cdef uint64_t whole = (<uint64_t>1 << grid.cols) - 1, eight, line
    cdef Py_ssize_t word = 0, shift = 0, col, i
    cdef int _
    memset(cells, 0, words * sizeof(uint64_t))
    for _ in range(grid.rows):
        line = 0
        for col in range(0, grid.cols, 8):
            eight = 0
            for i in range(8):
                eight |= <uint64_t>(colors + col)[i] << 8 * i
            line |= <uint64_t>have_color(eight, color) << col
        cells[word] |= (line & whole) << shift
        colors, word = colors + grid.stride, word + 1
        if word == words:
            word, shift = 0, shift + grid.stride


cdef inline uint64_t reach_within(
    uint64_t cells, uint64_t own, uint64_t up, uint64_t down, bint hexagonal, int i
) noexcept nogil:
    """One step for word `i`. The sum's carry runs far to the right."""
    cdef uint64_t rows = up | down
    if hexagonal:
        rows |= rows >> 1 if i & 1 else rows << 1
    return cells & (own | (own + cells) ^ cells | own >> 1 | rows)


cdef inline bint is_one_piece(
    const FullBoard* board, int color, int words, bint hexagonal
) noexcept nogil:
    """The flood starts near the middle, from where it has least far to go."""
    cdef int stride = board.grid.stride, i, _
    cdef uint64_t later = ~<uint64_t>0 << board.grid.rows // 2 // words * stride
    cdef uint64_t grown, left, own
    cdef Bits dealt, cells, reach
    gather_color(board, color, dealt, words)
    grown = 0
    for i in range(words):
        cells[i] = dealt[i]
        own = cells[i] & later if cells[i] & later else cells[i]
        reach[i], grown = own & -own & -<uint64_t>(grown == 0), grown | own
    left = grown
    while (grown != 0) & (left != 0):
        for _ in range(4):
            grown = 0
            for i in range(words):
                own = reach[i]
                reach[i] = reach_within(
                    cells[i], own, reach[i - 1] if i else reach[words - 1] << stride,
                    reach[i + 1] if i + 1 < words else reach[0] >> stride, hexagonal, i,
                )
                grown |= own ^ reach[i]
        left = 0
        for i in range(words):
            left |= cells[i] ^ reach[i]
    return left == 0


cdef inline int8_t* copy_colors(FullBoard* board) noexcept nogil:
    return <int8_t*>memcpy(board.notes, board.color, board.grid.slots)


cdef void find_regions(FullBoard* board) noexcept nogil:
    """It overwrites `board.notes`."""
    cdef int8_t* left
    cdef int start = 0, place, size, i
    if board.has_regions:
        return
    left, board.has_regions, board.region[0] = copy_colors(board), True, -1
    for place in range(board.grid.slots):
        if left[place] != UNDECIDED:
            size = spread_from(board.grid, left, place, board.members + start)
            for i in range(start, start + size):
                board.region[board.members[i]] = start
            board.size[start] = size
            start += size


cdef inline int next_region(FullBoard* board, int color, int start) noexcept nogil:
    """The first region of the colour from `start` on in `board.members`, or -1."""
    find_regions(board)
    while start < board.grid.cell_count:
        if board.color[board.members[start]] == color:
            return start
        start += board.size[start]
    return -1


cdef inline bint is_allowed(const List* allowed, int64_t total) noexcept nogil:
    """Totals are allowed as ranges: each its lowest and its highest, rising, with gaps between."""
    cdef int i
    for i in range(0, allowed.size, 2):
        if allowed.items[i] <= total <= allowed.items[i + 1]:
            return True
    return False
