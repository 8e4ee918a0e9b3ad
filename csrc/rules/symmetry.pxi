# Mirrors and galaxies: a motion of the plane carries the region of each touched cell onto the
# region of that cell's image.

# The argument. The axes are in the order of fastsolve.rules._clues.AXES.
cdef enum:
    VERTICAL_AXIS = 0
    RISING_AXIS = 1
    HORIZONTAL_AXIS = 2
    FALLING_AXIS = 3
    HALF_TURN = 4

cdef struct Motion:
    int kind
    int row2
    int col2


cdef inline void move(const Motion* motion, int* row, int* col) noexcept nogil:
    cdef int shift
    if motion.kind == RISING_AXIS:
        shift = (motion.row2 + motion.col2) // 2
        row[0], col[0] = shift - col[0], shift - row[0]
    elif motion.kind == FALLING_AXIS:
        shift = (motion.row2 - motion.col2) // 2
        row[0], col[0] = col[0] + shift, row[0] - shift
    else:
        if motion.kind != VERTICAL_AXIS:
            row[0] = motion.row2 - row[0]
        if motion.kind != HORIZONTAL_AXIS:
            col[0] = motion.col2 - col[0]


cdef inline int image_at(const Grid* grid, const Motion* motion, int row, int col) noexcept nogil:
    move(motion, &row, &col)
    return locate(grid, row, col)


cdef inline int image_of(const Grid* grid, const Motion* motion, int cell) noexcept nogil:
    return image_at(grid, motion, row_of(grid, cell), col_of(grid, cell))


cdef inline bint is_diagonal(const Symbol* symbol) noexcept nogil:
    return symbol.args[0] == RISING_AXIS or symbol.args[0] == FALLING_AXIS


cdef inline bint misses_the_cells(const Symbol* symbol) noexcept nogil:
    """A diagonal through the middle of an edge carries no cell onto a cell."""
    return is_diagonal(symbol) and symbol.touches == 2


cdef inline bint needs_walk(const Engine* e, const Symbol* symbol) noexcept nogil:
    """Membership serves where each cell has one image, and the symbol is known to hold."""
    return symbol.may_lie or e.grid.flips or (e.grid.wraps and is_diagonal(symbol))


cdef Motion* motion_of(Engine* e, const Symbol* symbol) except NULL nogil:
    cdef Motion* motion = <Motion*>take(e, sizeof(Motion))
    motion[0] = Motion(symbol.args[0], symbol.row2, symbol.col2)
    return motion


cdef int declare_symmetry(Engine* e, Symbol* symbol) except -1 nogil:
    cdef Region* region
    cdef int touch
    if needs_walk(e, symbol) or misses_the_cells(symbol):
        return 0
    for touch in range(symbol.touches):
        if symbol.cells[touch]:
            region = declare_region(e, symbol, touch, UNBOUNDED)
            region.symmetry = motion_of(e, symbol)
    return 0


cdef int carry_region(
    Engine* e, const Symbol* symbol, const Motion* motion, int touch, int image
) except -1 nogil:
    cdef const Region* region = symbol.regions[touch]
    cdef int node, other = 0
    while symbol.cells[other] != image:
        other += 1
        ensure(other < symbol.touches)
    for node in range(1, region.size):
        image = image_of(&e.grid, motion, region.cells[node])
        add_either(e, region.member[node] ^ 1, member_of(e, symbol.regions[other], image))
    return 0


cdef int add_symmetry(Engine* e, Symbol* symbol) except -1 nogil:
    cdef const Motion* motion = motion_of(e, symbol)
    cdef int width = 1 + (symbol.col2 & 1), touch, row, col, image
    for touch in range(symbol.touches):
        row, col = symbol.row + touch // width, symbol.col + touch % width
        if not symbol.cells[touch]:
            continue
        image = 0 if misses_the_cells(symbol) else image_at(&e.grid, motion, row, col)
        if not image:
            require(e, symbol, NEVER)
        elif needs_walk(e, symbol):
            add_walk(e, symbol, motion, row, col)
        else:
            carry_region(e, symbol, motion, touch, image)
    return 0
