# Where each ring of squares has eight different places, no 2x2 block is all of one colour.

cdef struct Block:
    Propagator base
    int color
    int64_t cursor  # on the trail

# For each ring mask: the blocks that lack at most one cell, by the side at which each starts.
cdef uint8_t CROWDED_BLOCKS[256]


cdef inline int block_from(int side) noexcept nogil:
    """Its positions in the ring of one of its cells."""
    return 17 << side | 1 << (side + 1 & 3)


cdef void fill_block_table() noexcept nogil:
    cdef int mask, side, unset
    for mask in range(256):
        for side in range(4):
            unset = block_from(side) & ~mask
            CROWDED_BLOCKS[mask] |= (unset & (unset - 1) == 0) << side


fill_block_table()


cdef int propagate_block(Engine* e, Propagator* base) except -1 nogil:
    cdef Block* self = <Block*>base
    cdef int count = 0, lit, mask, blocks, side, last
    for lit in e.trail[self.cursor:e.trail_size]:
        e.queue[count] = lit
        count += (lit & 1 == self.color) & is_cell(e, lit)
    for lit in e.queue[:count]:
        mask = ring_mask(&e.grid, e.board[self.color], lit >> 1)
        blocks = CROWDED_BLOCKS[mask]
        while blocks:
            side = lowest_bit(blocks)
            blocks &= blocks - 1
            # Where it lacks none, its corner is the one too many.
            last = ring_cell(&e.grid, lit >> 1, lowest_bit(block_from(side) & ~mask | 16 << side))
            if (last != 0) & ~is_false(e, 2 * last + self.color):
                if imply(e, base, 2 * last + 1 - self.color, lit >> 1 << 2 | side):
                    return CONFLICT
    return change(e, &self.cursor, e.trail_size)  # It has added none of the colour.


cdef int explain_block(
    Engine* e, Propagator* base, int lit, int detail, int before
) except -1 nogil:
    cdef const int* around = sides_of(&e.grid, detail >> 2)
    cdef int side = detail & 3, cell
    cdef int[4] cells = [detail >> 2, around[side], around[4 + side], around[side + 1 & 3]]
    for cell in cells:
        if cell != lit >> 1:
            because(e, 2 * cell + (<Block*>base).color)
    return 0


cdef inline int scan_blocks_in(Engine* e, Block* self, int words) except -1 nogil:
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
    return force_cells(e, &self.base, forced, 1 - color, words) if any_forced else FINE


cdef int scan_blocks(Engine* e, Propagator* base) except -1 nogil:
    cdef int words = e.grid.compact
    if words == 2:
        return scan_blocks_in(e, <Block*>base, 2)
    if words == 3:
        return scan_blocks_in(e, <Block*>base, 3)
    if words == 4:
        return scan_blocks_in(e, <Block*>base, 4)
    if words == 6:
        return scan_blocks_in(e, <Block*>base, 6)
    return scan_blocks_in(e, <Block*>base, words)


cdef int explain_scanned_block(
    Engine* e, Propagator* base, int lit, int detail, int before
) except -1 nogil:
    """The block that was the first to lack only this cell."""
    cdef const int* around = sides_of(&e.grid, lit >> 1)
    cdef int color = (<Block*>base).color, position, cell, side, first = UNBOUNDED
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


cdef int add_block(Engine* e, int color) except -1 nogil:
    cdef Propagator* base
    if e.grid.compact:
        base = new_scan(e, "block_scan", sizeof(Block), scan_blocks, explain_scanned_block)
    else:
        base = new_propagator(
            e, "block", sizeof(Block), propagate_block, explain_block, INCREMENTAL, ALWAYS
        )
        follow_cells(e, base)
    (<Block*>base).color = color
    return 0
