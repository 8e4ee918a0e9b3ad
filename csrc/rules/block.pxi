# The cells around a corner are never all of one colour.

cdef struct Block:
    Rule rule
    int color
    int64_t cursor  # on the trail

# The four 2x2 blocks of a 3x3 window start at these bits.
cdef int[4] BLOCK_SHIFTS = [0, 1, 3, 4]
cdef enum:
    BLOCK_BITS = 0b11011

# For each window: the blocks in which at most one cell is not set.
cdef uint8_t CROWDED_BLOCKS[512]


cdef void fill_block_table() noexcept nogil:
    cdef int window, block, unset
    for window in range(512):
        for block in range(4):
            unset = ~window >> BLOCK_SHIFTS[block] & BLOCK_BITS
            CROWDED_BLOCKS[window] |= (unset & (unset - 1) == 0) << block


fill_block_table()


cdef int propagate_block(Engine* e, Rule* rule) except -1 nogil:
    cdef Block* self = <Block*>rule
    cdef int stride = e.grid.stride, position = <int>self.cursor
    cdef int lit, window, blocks, block, corner, unset, last
    while position < e.trail_size:
        lit = e.trail[position]
        position += 1
        if lit & 1 != self.color or not is_cell(e, lit):
            continue
        window = window_at(e.board[self.color], lit >> 1, stride)
        blocks = CROWDED_BLOCKS[window]
        while blocks:
            block = lowest_bit(blocks)
            blocks &= blocks - 1
            corner = (lit >> 1) - (block < 2) * stride - (1 - (block & 1))
            unset = ~window >> BLOCK_SHIFTS[block] & BLOCK_BITS
            last = corner + (unset > 2) * stride + (unset & 0b10010 != 0)
            if existing(&e.grid, last) and imply(e, rule, 2 * last + 1 - self.color, corner):
                return CONFLICT
    return change(e, &self.cursor, position)


cdef int explain_block(Engine* e, Rule* rule, int lit, int corner, int before) except -1 nogil:
    cdef int i, cell
    for i in range(4):
        cell = corner + (i >> 1) * e.grid.stride + (i & 1)
        if cell != lit >> 1:
            because(e, 2 * cell + (<Block*>rule).color)
    return 0


cdef inline int sweep_blocks_in(Engine* e, Block* self, int words) except -1 nogil:
    """A cell would fill a block if it has the colour above or below it, and a pair beside both."""
    cdef int color = self.color, stride = e.grid.stride, i
    cdef const uint64_t* board = e.dealt[color]
    cdef uint64_t up, down, any_forced = 0
    cdef Bits forced
    for i in range(words):
        up, down = above(board, i, words, stride), below(board, i, words, stride)
        forced[i] = e.grid.dealt_cells[i] & ~e.dealt[1 - color][i] & (
            up & sideways(board[i] & up) | down & sideways(board[i] & down)
        )
        any_forced |= forced[i]
    for i in range(list_cells(&e.grid, forced, e.queue, words) if any_forced else 0):
        if imply(e, &self.rule, 2 * e.queue[i] + 1 - color, 0):
            return CONFLICT
    return FINE


cdef int sweep_blocks(Engine* e, Rule* rule) except -1 nogil:
    cdef int words = e.grid.compact
    if words == 2:
        return sweep_blocks_in(e, <Block*>rule, 2)
    if words == 3:
        return sweep_blocks_in(e, <Block*>rule, 3)
    if words == 4:
        return sweep_blocks_in(e, <Block*>rule, 4)
    if words == 6:
        return sweep_blocks_in(e, <Block*>rule, 6)
    return sweep_blocks_in(e, <Block*>rule, words)


cdef int explain_swept_block(
    Engine* e, Rule* rule, int lit, int detail, int before
) except -1 nogil:
    """The block that was the first to lack only this cell."""
    cdef const int* around = sides_of(&e.grid, lit >> 1)
    cdef int color = (<Block*>rule).color, position, cell, side, first = UNBOUNDED
    cdef int[8] times
    for position in range(8):
        cell = around[position]
        times[position] = e.vars[cell].position if has_bit(e.board[color], cell) else before
    for side in range(4):
        first = min(first, 4 * max(times[side], times[4 + side], times[side + 1 & 3]) + side)
    side = first & 3
    because(e, 2 * around[side] + color)
    because(e, 2 * around[4 + side] + color)
    return because(e, 2 * around[side + 1 & 3] + color)


cdef int add_no_block(Engine* e, const int* args, int count) except -1 nogil:
    cdef int color = args[0], cell, side
    cdef int[12] square = [0, 0, color, 0, 1, color, 1, 0, color, 1, 1, color]
    cdef const int* sides
    cdef Block* self
    if e.grid.compact:
        self = <Block*>new_sweep(e, sizeof(Block), sweep_blocks, explain_swept_block)
        self.color = color
        return 0
    if e.grid.plain:
        self = <Block*>new_rule(
            e, sizeof(Block), propagate_block, explain_block, INCREMENTAL, ALWAYS
        )
        self.color = color
        follow_cells(e, &self.rule)
        return 0
    if e.grid.degree == 4:
        return add_pattern(e, square, 12)
    cell = next_cell(&e.grid, 0)
    while cell:
        sides = sides_of(&e.grid, cell)
        # Each corner of a hexagon grid lies at the top or bottom right of exactly one hexagon.
        for side in range(2):
            if cell != sides[side] != sides[side + 1] != cell:
                add_one_of(
                    e,
                    colored(cell, color) ^ 1,
                    colored(sides[side], color) ^ 1,
                    colored(sides[side + 1], color) ^ 1,
                )
        cell = next_cell(&e.grid, cell)
    return 0
