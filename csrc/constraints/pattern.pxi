# Patterns that appear nowhere: any one, or the cells around a corner in one colour.
# A placement counts only if its cells are all different.


cdef bint appears_at(FullBoard* board, const List* shape, int row, int col) noexcept nogil:
    cdef int* cells = board.findings.items
    cdef int i, j
    for i in range(shape.size // 3):
        cells[i] = fold(board.grid, row + shape.items[3 * i], col + shape.items[3 * i + 1])
        if board.color[cells[i]] != shape.items[3 * i + 2]:
            return False
        for j in range(i if board.grid.wraps else 0):
            if cells[j] == cells[i]:
                return False
    return True


cdef bint appears_on_flat_grid(FullBoard* board, const List* shape) noexcept nogil:
    """For all places at once, and so with no branch to mispredict."""
    cdef const Grid* grid = board.grid
    cdef int8_t* matches = <int8_t*>board.notes
    cdef const int8_t* colors
    cdef int height = 0, width = 0, i
    cdef Py_ssize_t count, place  # As ints, they would not be vectorised.
    cdef int8_t wanted, found = False
    for i in range(0, shape.size, 3):
        height, width = max(height, shape.items[i]), max(width, shape.items[i + 1])
    count = grid.slots - height * grid.stride - width
    if count <= 0:
        return False
    memset(matches, True, count)
    for i in range(0, shape.size, 3):
        colors = board.color + shape.items[i] * grid.stride + shape.items[i + 1]
        wanted = shape.items[i + 2]
        for place in range(count):
            matches[place] &= colors[place] == wanted
    if memchr(matches, True, count) == NULL:
        return False
    for i in range(grid.rows):
        # One that starts further right would run on into the next row.
        for place in range(place_at(grid, i, 0), min(place_at(grid, i, grid.cols - width), count)):
            found |= matches[place]
    return found


cdef int pattern_holds(FullBoard* board, const List* lists) except -1 nogil:
    """The list is one orientation, with no margin: (row, col, colour) for each of its cells."""
    cdef int laps = 2 if board.grid.flips else 1, row, col
    board.work += board.grid.slots * lists[0].size >> 6
    if board.grid.plain:
        return not appears_on_flat_grid(board, lists)
    board.findings.size = 0
    reserve(board.findings, lists[0].size)
    for row in range(laps * board.grid.rows):
        for col in range(laps * board.grid.cols):
            if appears_at(board, lists, row - lists[0].items[0], col - lists[0].items[1]):
                return False
    return True


cdef int list_placement(Engine* e, const int* shape, int count, int row, int col) except -1 nogil:
    """Put the literals of a placement in `e.lits`. False if it is not on that many cells, or if
    one of them is already false."""
    cdef uint32_t stamp = new_stamps(e, 1)
    cdef int i, cell
    e.lits.size = 0
    for i in range(0, count, 3):
        cell = locate(&e.grid, row + shape[i], col + shape[i + 1])
        if is_false(e, colored(cell, shape[i + 2])) or e.mark[cell] == stamp:
            return False
        e.mark[cell] = stamp
        push(&e.lits, 2 * cell + shape[i + 2])
    return True


cdef int add_flat_pattern(Engine* e, const int* shape, int size) except -1 nogil:
    cdef int height = 0, width = 0, row, place, i
    for i in range(size):
        height, width = max(height, shape[3 * i]), max(width, shape[3 * i + 1])
    e.lits.size = 0
    reserve(&e.lits, size)
    for row in range(e.grid.rows - height):
        for place in range(place_at(&e.grid, row, 0), place_at(&e.grid, row, e.grid.cols - width)):
            for i in range(size):
                e.lits.items[i] = negated(e.grid.having[shape[3 * i + 2]][
                    place + shape[3 * i] * e.grid.stride + shape[3 * i + 1]
                ])
            add_clause(e, e.lits.items, size)
    return 0


cdef int add_pattern(Engine* e, const int* shape, int count) except -1 nogil:
    # A flipped seam repeats only after two laps, and a placement can look different on each.
    cdef int laps = 2 if e.grid.flips else 1, row, col, i
    if e.grid.plain:
        return add_flat_pattern(e, shape, count // 3)
    for row in range(laps * e.grid.rows):
        for col in range(laps * e.grid.cols):
            if list_placement(e, shape, count, row - shape[0], col - shape[1]):
                for i in range(e.lits.size):
                    e.lits.items[i] = negated(e.lits.items[i])
                add_clause(e, e.lits.items, e.lits.size)
        spend(e, e.grid.cols)
    return 0


# The patterns that a propagator takes in all their orientations at once. A *family* is twice one of
# these, plus its colour. That of a straight line is its length.
cdef enum:
    NO_FAMILY = 0
    THREE_OF_A_BLOCK = 1
    LINE_OF_TWO = 2
    LINE_OF_THREE = 3
    LINE_OF_FOUR = 4


cdef int family_of_pattern(const List* shape, int* orientations) noexcept nogil:
    """Gives its orientation too: as a quarter or a half of four bits."""
    cdef const int* at = shape.items
    cdef int size = shape.size // 3, height = 0, width = 0, shaded = 0, color, i
    for i in range(0, shape.size, 3):
        height, width, shaded = max(height, at[i]), max(width, at[i + 1]), shaded + at[i + 2]
    if 2 <= size <= 4 and height * width == 0 and height + width == size - 1 and shaded % size == 0:
        orientations[0] = 0b0011 if height else 0b1100
        return 2 * size + (shaded > 0)
    if size != 4 or height != 1 or width != 1 or shaded % 2 == 0:
        return NO_FAMILY
    color = shaded == 3
    for i in range(0, shape.size, 3):
        if at[i + 2] != color:
            orientations[0] = 1 << 2 * at[i] + at[i + 1]
    return 2 * THREE_OF_A_BLOCK + color


cdef int forbidden_families(const Ground* g) noexcept nogil:
    """A bit for each that the rules forbid in every orientation."""
    cdef const int* record = g.constraints.items
    cdef const int* end = record + (g.constraints.size if g.kinds >> (PATTERN & 63) & 1 else 0)
    cdef List shape
    cdef uint64_t found = 0
    cdef int families = 0, orientations = 0, family
    while record < end:
        if record[GROUND_KIND] == PATTERN and not is_conditional(record):
            read_lists(record, &shape)
            family = family_of_pattern(&shape, &orientations)
            found |= <uint64_t>orientations << 4 * family
            families |= (family != NO_FAMILY and found >> 4 * family & 15 == 15) << family
        record += record[GROUND_LENGTH]
    return families


cdef inline bint is_forbidden(const Engine* e, int family) noexcept nogil:
    return e.setup.forbidden >> family & 1


cdef inline bint never_touch(const Engine* e, int color) noexcept nogil:
    """Whether the rules forbid two cells of the colour to share a side."""
    return is_forbidden(e, 2 * LINE_OF_TWO + color)


cdef int enforce_pattern(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef int orientations, family = family_of_pattern(constraint.lists, &orientations)
    cdef int kind = family >> 1, color = family & 1
    if e.setup.scanned >> family & 1:
        return 0
    if kind == LINE_OF_TWO and e.setup.diagonals and e.setup.diagonals.color == color:
        return 0
    if kind in (NO_FAMILY, LINE_OF_TWO) or not e.grid.compact or not is_forbidden(e, family):
        return add_pattern(e, constraint.lists[0].items, constraint.lists[0].size)
    e.setup.scanned |= 1 << family
    return add_rectangles(e, color) if kind == THREE_OF_A_BLOCK else add_streaks(e, color, kind)


cdef inline List square_of(int color, int* room) noexcept nogil:
    cdef int i
    for i in range(4):
        room[3 * i], room[3 * i + 1], room[3 * i + 2] = i >> 1, i & 1, color
    return List(room, 12)


cdef inline bint wraps_simply(const Grid* grid) noexcept nogil:
    """Then each corner of a square is the bottom right one of just one, and has four cells."""
    return grid.wraps and not grid.flips and min(grid.rows, grid.cols) > 1


cdef int no_block_holds(FullBoard* board, const List* lists) except -1 nogil:
    """The list has the colour. It shares no assumption with the search about which corners of a
    hexagon are enough: it reads two where the search reads all, and all where that reads two."""
    cdef const Grid* grid = board.grid
    cdef const int8_t* colors = board.color
    cdef const int* sides
    cdef int color = first_of(lists, 0), found = False, is_pair, cell, side, first, second
    cdef int[12] room
    cdef List square = square_of(color, room)
    if grid.degree == 4 and not wraps_simply(grid):
        return pattern_holds(board, &square)
    for cell in range(grid.slots):
        sides = sides_of(grid, cell)
        is_pair = (colors[cell] == color) & (colors[sides[1]] == color)
        if grid.degree == 4:
            found |= is_pair & (colors[sides[2]] == color) & (colors[sides[5]] == color)
        elif grid.dealt:
            found |= is_pair & ((colors[sides[0]] == color) | (colors[sides[2]] == color))
        for side in range(6 if grid.degree == 6 and not grid.dealt else 0):
            first, second = sides[side], sides[side - 1 if side else 5]
            found |= (colors[cell] == color) & (colors[first] == color) & (
                (colors[second] == color) & (cell != first) & (first != second) & (second != cell)
            )
    return not found


cdef int enforce_no_block(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef int color = first_of(constraint.lists, 0), cell = next_cell(&e.grid, 0), side
    cdef const int* having = e.grid.having[color]
    cdef int[12] room
    cdef const int* sides
    e.setup.no_block[color] = True
    if e.grid.degree == 4 and has_distinct_rings(&e.grid):
        return add_block(e, color)
    if e.grid.degree == 4:
        return add_pattern(e, square_of(color, room).items, 12)
    if e.grid.dealt:
        return add_triangles(e, color)
    while cell:
        sides = sides_of(&e.grid, cell)
        # Each corner of a hexagon grid lies at the top or bottom right of exactly one hexagon.
        for side in range(2):
            if cell != sides[side] != sides[side + 1] != cell:
                add_one_of(
                    e, negated(having[cell]), negated(having[sides[side]]),
                    negated(having[sides[side + 1]]),
                )
        cell = next_cell(&e.grid, cell)
    return 0


cdef int shorten_blocks(Engine* e) except -1 nogil:
    """A forbidden block in which some cells are alike is also a shorter clause."""
    cdef const int* leader = e.setup.leader
    cdef int stride = e.grid.stride, count = 0, cell, color, a, b, c, d, size, i, j
    cdef int* found = take_ints(e, 4 * e.grid.slots)
    cdef int[3] lits
    if not (e.grid.plain and (e.setup.no_block[0] or e.setup.no_block[1])):
        return 0
    for cell in range(e.grid.slots - stride - 1):
        a, b = leader[cell], leader[cell + 1]
        c, d = leader[cell + stride], leader[cell + stride + 1]
        size, found[count + 1], found[count + 2] = 1 + (b != a), a, b
        found[count + 1 + size] = c
        size += (c != a) & (c != b)
        found[count + min(1 + size, 3)] = d if size < 3 else found[count + 3]
        size += (d != a) & (d != b) & (d != c)
        found[count] = size
        count += 4 * (
            (size < 4) & (sides_of(&e.grid, cell)[5] != 0)
            & (sides_of(&e.grid, cell + 1)[6] != 0)
        )
    for i in range(0, count, 4):
        for color in range(2):
            if e.setup.no_block[color]:
                for j in range(3):
                    lits[j] = 2 * found[i + 1 + j] + 1 - color if j < found[i] else NEVER
                add_one_of(e, lits[0], lits[1], lits[2])
    return 0


cdef int PATTERN = register_kind("pattern", "n", pattern_holds, enforce_pattern)
cdef int NO_BLOCK = register_kind("no_block", "n", no_block_holds, enforce_no_block)
