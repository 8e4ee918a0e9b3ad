# Which cells there are, and which lie next to each other, for every kind of grid.
#
# Cell (row, col) is place (row + 1) * stride + col + 1. One column of padding serves as both the
# left and the right margin.

# By heading: clockwise from the top.
cdef int[8] STEP_ROW = [-1, -1, 0, 1, 1, 1, 0, -1]
cdef int[8] STEP_COL = [0, 1, 1, 1, 0, -1, -1, -1]
# A ring's positions are its sides, clockwise, and then its corners.
cdef int[8] POSITION_OF_HEADING = [0, 4, 1, 5, 2, 6, 3, 7]
# Clockwise from the upper right. In odd rows, the steps up and down land one column further
# right.
cdef int[6] HEX_STEP_ROW = [-1, 0, 1, 1, 0, -1]
cdef int[6] HEX_STEP_COL = [0, 1, 0, -1, -1, -1]


cdef inline int place_at(const Grid* grid, int row, int col) noexcept nogil:
    return (row + 1) * grid.stride + col + 1


cdef inline int row_of(const Grid* grid, int cell) noexcept nogil:
    return cell // grid.stride - 1


cdef inline int col_of(const Grid* grid, int cell) noexcept nogil:
    return cell % grid.stride - 1


cdef inline bint is_inside(const Grid* grid, int row, int col) noexcept nogil:
    return 0 <= row < grid.rows and 0 <= col < grid.cols


cdef inline void fold_axis(
    int wrap, int* along, int length, int* across, int breadth
) noexcept nogil:
    cdef int laps
    if wrap == NO_WRAP or 0 <= along[0] < length:
        return
    laps = along[0] // length - (along[0] % length < 0)
    along[0] -= laps * length
    if laps & 1 and wrap != WRAP:
        across[0] = breadth - 1 - across[0]
        if wrap == REFLECT_REVERSE:
            along[0] = length - 1 - along[0]


cdef inline int fold(const Grid* grid, int row, int col) noexcept nogil:
    """The place under a position of the plane, be it a hole; 0 beyond a border."""
    if grid.wraps:
        fold_axis(grid.wrap_cols, &col, grid.cols, &row, grid.rows)
        fold_axis(grid.wrap_rows, &row, grid.rows, &col, grid.cols)
    return place_at(grid, row, col) if is_inside(grid, row, col) else 0


cdef inline int existing(const Grid* grid, int place) noexcept nogil:
    return place if has_bit(grid.exists, place) else 0


cdef inline int locate(const Grid* grid, int row, int col) noexcept nogil:
    """The cell under a position of the plane, or 0."""
    return existing(grid, fold(grid, row, col))


cdef inline int next_cell(const Grid* grid, int cell) noexcept nogil:
    """The cell after `cell` in reading order, or 0. The first cell follows 0."""
    return next_bit(grid.exists, grid.words, cell + 1)


cdef inline const int* sides_of(const Grid* grid, int cell) noexcept nogil:
    ensure(0 <= cell < grid.slots)
    return grid.around + 8 * cell


cdef inline int ring_size(const Grid* grid) noexcept nogil:
    return 8 if grid.degree == 4 else 6


cdef inline int position_of_step(int size, int step) noexcept nogil:
    """The position that is `step` places clockwise round a ring of `size`."""
    return POSITION_OF_HEADING[step] if size == 8 else step


cdef int by_position(int clockwise, int size) noexcept nogil:
    """A ring mask, from one whose bits run clockwise."""
    cdef int mask = 0, step
    for step in range(size):
        mask |= (clockwise >> step & 1) << position_of_step(size, step)
    return mask


cdef inline int ring_cell(const Grid* grid, int cell, int position) noexcept nogil:
    return sides_of(grid, cell)[position]


cdef inline int gather_ring(
    const Grid* grid, const uint64_t* board, int cell, int positions
) noexcept nogil:
    """The first so many positions of `ring_mask`, on any grid."""
    cdef int mask = 0, position
    for position in range(positions):
        mask |= has_bit(board, ring_cell(grid, cell, position)) << position
    return mask


cdef inline int ring_mask(const Grid* grid, const uint64_t* board, int cell) noexcept nogil:
    """A bit for each position of the ring around a cell."""
    if grid.plain:
        return RING_OF_WINDOW[window_at(board, cell, grid.stride)]
    if grid.degree == 4:
        return gather_ring(grid, board, cell, 8)
    return gather_ring(grid, board, cell, 6)


cdef inline int cell_of_index(const Grid* grid, int index) noexcept nogil:
    """The cell that is `index` in reading order, holes counted; or 0."""
    return existing(grid, index + index // grid.cols + grid.stride + 1)


cdef void link_cell(Grid* grid, int row, int col) noexcept nogil:
    cdef int cell = place_at(grid, row, col)
    cdef int* around = grid.around + 8 * cell
    cdef int i, shift
    if grid.degree == 4:
        for i in range(8):
            around[POSITION_OF_HEADING[i]] = locate(grid, row + STEP_ROW[i], col + STEP_COL[i])
    else:
        for i in range(6):
            shift = row & 1 if HEX_STEP_ROW[i] else 0
            around[i] = locate(grid, row + HEX_STEP_ROW[i], col + HEX_STEP_COL[i] + shift)


cdef void link_rectangle(Grid* grid) noexcept nogil:
    """The common case of `link_cell`, for all cells: plain, and with no holes."""
    cdef int stride = grid.stride, row, cell, first, last, heading, position
    cdef int[8] steps, keep
    cdef int* around = grid.around
    for row in range(grid.rows):
        for heading in range(8):
            position = POSITION_OF_HEADING[heading]
            steps[position] = STEP_ROW[heading] * stride + STEP_COL[heading]
            keep[position] = -(0 <= row + STEP_ROW[heading] < grid.rows)
        first = place_at(grid, row, 0)
        last = first + stride - 2
        for cell in range(first, last + 1):
            for position in range(8):
                around[8 * cell + position] = cell + steps[position] & keep[position]
            flip_bit(grid.exists, cell)
        around[8 * first + 3] = around[8 * first + 6] = around[8 * first + 7] = 0
        around[8 * last + 1] = around[8 * last + 4] = around[8 * last + 5] = 0
    grid.cell_count = grid.rows * grid.cols


cdef void link_cells(Grid* grid, const int8_t* board) noexcept nogil:
    cdef int row, col
    grid.cell_count = 0
    for row in range(grid.rows):
        for col in range(grid.cols):
            if board[row * grid.cols + col] != HOLE:
                flip_bit(grid.exists, place_at(grid, row, col))
                grid.cell_count += 1
    for row in range(grid.rows):
        for col in range(grid.cols):
            if board[row * grid.cols + col] != HOLE:
                link_cell(grid, row, col)


cdef inline bint has_shape(const Grid* grid, const int* header) noexcept nogil:
    return (
        grid.rows == header[PROGRAM_ROWS] and grid.cols == header[PROGRAM_COLS]
        and (grid.degree == 6) == header[PROGRAM_HEXAGONAL] and not grid.has_holes
        and grid.wrap_cols == header[PROGRAM_WRAP_COLS]
        and grid.wrap_rows == header[PROGRAM_WRAP_ROWS]
    )


cdef inline void free_grid(Grid* grid) noexcept nogil:
    free(grid.exists)
    free(grid.around)


cdef int shape_grid(Engine* e, const int* header, const int8_t* board) except -1 nogil:
    """Lay out the grid, unless a recent puzzle had the same one. The shelf owns its tables."""
    cdef int cells = cell_count_of(header), at = 0
    cdef bint has_holes = memchr(board, HOLE, cells) != NULL
    if has_shape(&e.grid, header) and not has_holes:
        return 0
    e.grid.rows = 0
    while at < e.shelf_size and (has_holes or not has_shape(&e.shelf[at], header)):
        at += 1
    if at == e.shelf_size:
        if has_holes or cells > SMALL_GRID_PLACES:
            at = 0
        elif at == SHELF_SIZE:
            at = e.shelved = e.shelved % (SHELF_SIZE - 1) + 1
        if at == e.shelf_size:
            e.shelf = <Grid*>resized(e.shelf, at + 1, sizeof(Grid))
            memset(&e.shelf[at], 0, sizeof(Grid))
            e.shelf_size += 1
        lay_out(&e.shelf[at], header, board, has_holes)
    memmove(&e.grid, &e.shelf[at], sizeof(Grid))
    return 0


cdef int lay_out(
    Grid* grid, const int* header, const int8_t* board, bint has_holes
) except -1 nogil:
    cdef int rows = header[PROGRAM_ROWS], cols = header[PROGRAM_COLS], color, place
    cdef int degree = 6 if header[PROGRAM_HEXAGONAL] else 4
    cdef int wrap_cols = header[PROGRAM_WRAP_COLS], wrap_rows = header[PROGRAM_WRAP_ROWS]
    grid.rows = 0  # Matches no puzzle, should an allocation fail.
    grid.stride = cols + 1
    grid.slots = (rows + 2) * grid.stride + 1
    grid.words = grid.slots // 64 + 2
    grid.exists = <uint64_t*>resized(grid.exists, grid.words, sizeof(uint64_t))
    grid.around = <int*>resized(grid.around, 11 * grid.slots, sizeof(int))
    grid.present = <uint8_t*>memset(grid.around + 10 * grid.slots, 0, grid.slots)
    memset(grid.exists, 0, grid.words * sizeof(uint64_t))
    memset(grid.around, 0, 8 * grid.slots * sizeof(int))
    grid.rows, grid.cols, grid.degree, grid.has_holes = rows, cols, degree, has_holes
    grid.wrap_cols, grid.wrap_rows = wrap_cols, wrap_rows
    grid.wraps = grid.wrap_cols != NO_WRAP or grid.wrap_rows != NO_WRAP
    grid.flips = grid.wrap_cols > WRAP or grid.wrap_rows > WRAP
    grid.plain = degree == 4 and not grid.wraps
    if grid.plain and not has_holes:
        link_rectangle(grid)
    else:
        link_cells(grid, board)
    for color in range(2):
        grid.having[color] = grid.around + (8 + color) * grid.slots
        for place in range(grid.slots):
            grid.having[color][place] = colored(existing(grid, place), color)
    deal_rows(grid)
    return 0
