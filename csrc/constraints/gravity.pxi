# When the shaded regions fall as rigid pieces, they fill the grid's lower half exactly. So half
# of each column is shaded, and two shaded cells side by side have equally many shaded cells below.
# It reads the rectangle alone: a hole is empty space, and no seam joins anything. It has no list.
#
# Each column is counted in unary from the bottom. Where a group is known to connect, all its shaded
# cells fall equally far, and that distance gets a unary number too.


cdef int gravity_holds(FullBoard* board, const List* lists) except -1 nogil:
    cdef const Grid* grid = board.grid
    cdef int* below = <int*>memset(board.notes, 0, grid.cols * sizeof(int))
    cdef const int8_t* colors
    cdef int row, col
    for row in range(grid.rows - 1, -1, -1):
        colors = board.color + place_at(grid, row, 0)
        for col in range(1, grid.cols):
            if colors[col - 1] == SHADED == colors[col] and below[col - 1] != below[col]:
                return False
        for col in range(grid.cols):
            below[col] += colors[col] == SHADED
    for col in range(grid.cols):
        if 2 * below[col] != grid.rows:
            return False
    return True


cdef int stack_cell(Engine* e, int* at_least, int shaded, int low, int high) except -1 nogil:
    """Bring the literals "at least so many are shaded so far" up to date with one more cell.

    The total must now be from `low` to `high`.
    """
    cdef int number, reached
    for number in range(high + 1, max(low, 1) - 1, -1):
        reached = NEVER if number > high else ALWAYS if number == low else new_literal(e)
        add_either(e, negated(at_least[number]), reached)
        add_one_of(e, negated(at_least[number - 1]), negated(shaded), reached)
        add_either(e, negated(reached), at_least[number - 1])
        add_one_of(e, negated(reached), at_least[number], shaded)
        at_least[number] = reached
    return 0


cdef int note_piece(Engine* e, const Group* group) except -1 nogil:
    """The group's shaded cells connect. `piece_at` gets its first cell, unless two overlap."""
    cdef int i
    if e.setup.piece_at == NULL:
        e.setup.piece_at = <int*>take_zeroed(e, e.grid.slots * sizeof(int))
    for i in range(group.size):
        if e.setup.piece_at[group.lits[i] >> 1] or e.grid.wraps:
            return 0
    for i in range(group.size):
        e.setup.piece_at[group.lits[i] >> 1] = group.lits[0] >> 1
    return 0


cdef inline bint may_both_hold(const Engine* e, int a, int b) noexcept nogil:
    cdef int i
    for i in range(e.watches[a].size):
        if e.watches[a].items[i].ref == BINARY and e.watches[a].items[i].blocker == negated(b):
            return False
    return True


cdef inline int equate(Engine* e, int when, int a, int b) except -1 nogil:
    add_one_of(e, negated(when), negated(a), b)
    return add_one_of(e, negated(when), a, negated(b))


cdef int fall_with_piece(
    Engine* e, int** falls, int cell, const int* at_least, int height
) except -1 nogil:
    """A piece's `falls` say that it falls at least so far: past each place below that is empty."""
    cdef int half = e.grid.rows // 2, piece = e.setup.piece_at[cell], far
    if falls[piece] == NULL:
        falls[piece] = take_ints(e, half + 1)
        falls[piece][0] = ALWAYS
        for far in range(1, half + 1):
            falls[piece][far] = new_literal(e)
            add_either(e, negated(falls[piece][far]), falls[piece][far - 1])
    for far in range(max(height - half + 1, 1), min(height + 1, half) + 1):
        equate(e, 2 * cell + SHADED, falls[piece][far], negated(at_least[height - far + 1]))
    return 0


cdef int enforce_gravity(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef int rows = e.grid.rows, cols = e.grid.cols, half = rows // 2, width = half + 2
    cdef const int* shaded = e.grid.having[SHADED]
    cdef const int* piece_at = e.setup.piece_at
    cdef int** falls = <int**>take_zeroed(e, e.grid.slots * sizeof(int*))
    cdef int* at_least = take_ints(e, cols * width)
    cdef int* below
    cdef int height, col, number, cell, joined
    if rows % 2:
        return add_fact(e, NEVER)
    for number in range(cols * width):
        at_least[number] = NEVER if number % width else ALWAYS
    for height in range(rows):
        for col in range(cols):
            cell, below = place_at(&e.grid, rows - 1 - height, col), at_least + col * width
            joined = 0 < height < rows - 1 and may_both_hold(e, shaded[cell], shaded[cell + 1])
            if piece_at and piece_at[cell]:
                fall_with_piece(e, falls, cell, below, height)
                joined &= piece_at[cell] != piece_at[cell + 1]
            if joined and shaded[cell + 1] != NEVER:
                joined = both(e, shaded[cell], shaded[cell + 1])
                for number in range(max(height - half, 0) + 1, min(height, half) + 1):
                    equate(e, joined, below[number], below[width + number])
            stack_cell(e, below, shaded[cell], max(height + 1 - half, 0), min(height + 1, half))
    return 0


cdef int wait_for_groups(Engine* e, const Constraint* constraint) except -1 nogil:
    return 0


cdef int GRAVITY = register_kind(
    "gravity", "", gravity_holds, enforce_gravity, False, NULL, wait_for_groups
)
