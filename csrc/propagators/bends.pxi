# Every region of a colour has a *bend*: three of its cells in a 2x2 block whose fourth place is
# not of the colour. Those without one are the rectangles.

cdef struct Bends:
    Propagator base
    int color
    int64_t cursor  # on the trail


cdef inline bint may_bend_at(const Engine* e, int cell, int color) noexcept nogil:
    cdef const int* around = sides_of(&e.grid, cell)
    cdef int found = False, side, first, second
    for side in range(4):
        first, second = around[side], around[side + 1 & 3]
        found |= (
            has_bit(e.board[color], first) & has_bit(e.board[color], second)
            & ~has_bit(e.board[color], around[4 + side])
            & (cell != first) & (first != second) & (second != cell)
        )
    return found


cdef int check_bends(Engine* e, int color, int start) except -1 nogil:
    """A piece with no bend must take its only exit. The flood ends as soon as it has two."""
    cdef uint32_t stamp = new_stamps(e, 1)
    cdef int* cells = e.queue
    cdef int head = 0, tail = 1, way_out = 0, side, other
    cells[0], e.mark[start], e.mark[0] = start, stamp, stamp
    while head < tail:
        for side in range(4):
            other = sides_of(&e.grid, cells[head])[side]
            if e.mark[other] == stamp or is_false(e, 2 * other + color):
                continue
            e.mark[other] = stamp
            if is_true(e, 2 * other + color):
                cells[tail] = other
                tail += 1
            elif way_out:
                return FINE
            else:
                way_out = other
        if may_bend_at(e, cells[head], color):
            return FINE
        head += 1
        e.effort.work += 1
    begin_reason(e)
    because_cells(e, cells, tail, color)
    because_border(e, cells, tail, color)
    return conclude(e, colored(way_out, color))


cdef int propagate_bends(Engine* e, Propagator* base) except -1 nogil:
    cdef Bends* self = <Bends*>base
    cdef int end = e.trail_size, position, lit, side, cell
    for position in range(self.cursor, end):
        lit = e.trail[position]
        if not is_cell(e, lit):
            continue
        spend(e, 1)
        for side in range(1 if lit & 1 == self.color else 4):
            cell = lit >> 1 if lit & 1 == self.color else sides_of(&e.grid, lit >> 1)[side]
            if has_bit(e.board[self.color], cell) and check_bends(e, self.color, cell):
                return CONFLICT
    return change(e, &self.cursor, end)


cdef inline int scan_bends_in(Engine* e, Bends* self, int words) except -1 nogil:
    """The same for a whole compact board. Most pieces have a bend, or a cell with two exits."""
    cdef const uint64_t* own = e.dealt[self.color]
    cdef int stride = e.grid.stride, ways, i
    cdef uint64_t up, down
    cdef Bits undecided, safe, left, piece, rim, exits
    for i in range(words):
        undecided[i] = e.grid.dealt_cells[i] & ~own[i] & ~e.dealt[1 - self.color][i]
    for i in range(words):
        up, down = above(own, i, words, stride), below(own, i, words, stride)
        safe[i] = own[i] & (
            up & sideways(own[i] & ~up) | down & sideways(own[i] & ~down)
            | touching_twice(undecided, i, words, stride)
        )
    flood_bits(e, safe, own, own, words, 4)
    for i in range(words):
        left[i] = own[i] & ~safe[i]
    while take_first(left, piece, words):
        flood_bits(e, piece, left, left, words, 4)
        for i in range(words):
            left[i] &= ~piece[i]
            rim[i] = touching(piece, i, words, stride)
            exits[i] = rim[i] & undecided[i]
        ways = count_cells(exits, words)
        if ways < 2:
            list_cells(&e.grid, exits, e.queue, words)
            begin_reason(e)
            because_of_bits(e, piece, self.color)
            because_of_bits(e, rim, 1 - self.color)
            if conclude(e, 2 * e.queue[0] + self.color if ways else NEVER):
                return CONFLICT
    return FINE


cdef int scan_bends(Engine* e, Propagator* base) except -1 nogil:
    if e.grid.compact == 2:
        return scan_bends_in(e, <Bends*>base, 2)
    return scan_bends_in(e, <Bends*>base, e.grid.compact)


cdef int add_bends(Engine* e, int color) except -1 nogil:
    cdef Propagator* base = new_propagator(
        e, "bends", sizeof(Bends), scan_bends if e.grid.compact else propagate_bends, NULL,
        INCREMENTAL, ALWAYS,
    )
    (<Bends*>base).color = color
    follow_cells(e, base)
    return 0
