# Every region of one colour has the same number of cells, which is given or has yet to be found.
# All that a new cell can change lies within that many steps of it, so the work is local.

cdef enum:
    FEW_EXITS = 4

cdef struct RegionArea:
    Propagator base
    int color
    int64_t low       # what is known of the number
    int64_t high
    const int* reaches  # by number up to `top`: the literal "it is at least that"; NULL if given
    int top
    int64_t cursor    # on the trail
    int64_t run
    int64_t* checked  # by cell: the run in which its piece was last looked at
    Bits seen         # on a compact grid, these two stand for `cursor` and `checked`:
    Bits done         # the places that were not open at the last run, and the whole regions


cdef inline int because_at_least(Engine* e, const RegionArea* self, int area) except -1 nogil:
    return because(e, self.reaches[area]) if self.reaches else 0


cdef inline int because_at_most(Engine* e, const RegionArea* self) except -1 nogil:
    return because(e, negated(self.reaches[self.high + 1])) if self.reaches else 0


cdef int check_joins(Engine* e, RegionArea* self, int gap) except -1 nogil:
    """An undecided cell must not join the pieces beside it into one that is too large."""
    cdef int* cells = e.scratch[0]
    cdef int size = flood_piece(e, cells, gap, self.color, self.high + 1, new_stamps(e, 1))
    spend(e, 1)
    if size <= self.high:
        return FINE
    begin_reason(e)
    because_at_most(e, self)
    because_cells(e, cells + 1, size - 1, self.color)
    return conclude(e, 2 * gap + 1 - self.color)


cdef int check_exit_needed(Engine* e, RegionArea* self, int cell, int gap) except -1 nogil:
    """The region of `cell` must take `gap` if it has too little space without."""
    cdef uint32_t stamp = new_stamps(e, 1)
    cdef int* space = e.scratch[0]
    cdef int size
    e.mark[gap] = stamp
    size = flood_space(e, space, cell, self.color, self.low, stamp)
    if size == self.low:
        return FINE
    begin_reason(e)
    because_at_least(e, self, size + 1)
    because(e, 2 * cell + self.color)
    because_border(e, space, size, self.color)
    return conclude(e, colored(gap, self.color))


cdef int check_piece(Engine* e, RegionArea* self, int cell) except -1 nogil:
    cdef int* cells = e.queue
    cdef int limit = self.low if self.high == UNBOUNDED else self.high + 1
    cdef int size = flood_piece(e, cells, cell, self.color, limit, new_stamps(e, 1))
    cdef int[FEW_EXITS + 1] exits
    cdef int count, i, side, other
    spend(e, 1)
    if size > self.high:
        begin_reason(e)
        because_at_most(e, self)
        because_cells(e, cells, size, self.color)
        return conclude(e, NEVER)
    for i in range(size):
        self.checked[cells[i]] = self.run
        if e.vars[cells[i]].position < e.vars[cell].position:
            cell = cells[i]
    if size == self.high:
        begin_reason(e)
        because_at_most(e, self)
        because_cells(e, cells, size, self.color)
    for i in range(0 if self.high == UNBOUNDED else size):
        for side in range(e.grid.degree):
            other = sides_of(&e.grid, cells[i])[side]
            if not is_open(e, 2 * other):
                continue
            if size == self.high:
                conclude(e, 2 * other + 1 - self.color)
            elif joins_pieces(e, self, other):
                check_joins(e, self, other)
    if size >= self.low:
        return FINE
    if check_exit_needed(e, self, cell, 0):
        return CONFLICT
    count = list_exits(e, cells, size, exits, FEW_EXITS + 1)
    if count <= FEW_EXITS:
        for i in range(count):
            check_exit_needed(e, self, cell, exits[i])
    return FINE


cdef inline bint joins_pieces(const Engine* e, const RegionArea* self, int cell) noexcept nogil:
    cdef int side, count = 0
    for side in range(e.grid.degree):
        count += is_true(e, colored(sides_of(&e.grid, cell)[side], self.color))
    return count > 1


cdef int check_space(Engine* e, RegionArea* self, int cell) except -1 nogil:
    """A wall has gone up beside `cell`: what is left may be too small, or squeeze a piece."""
    cdef int* space = e.scratch[1]
    cdef int size = flood_space(e, space, cell, self.color, self.low, new_stamps(e, 1)), i
    if size < self.low:
        begin_reason(e)
        because_at_least(e, self, size + 1)
        because_border(e, space, size, self.color)
        return conclude_cells(e, space, size, 1 - self.color)
    for i in range(size):
        if is_true(e, 2 * space[i] + self.color) and self.checked[space[i]] != self.run:
            if check_piece(e, self, space[i]):
                return CONFLICT
    return FINE


cdef int narrow_area(Engine* e, RegionArea* self) except -1 nogil:
    """Under new bounds, the whole trail is read again."""
    cdef int low = self.low, high = low
    while low < self.top and is_true(e, self.reaches[low + 1]):
        low += 1
    while high < self.top and not is_false(e, self.reaches[high + 1]):
        high += 1
    high = high if high < self.top else UNBOUNDED
    if low != self.low or high != self.high:
        change(e, &self.low, low)
        change(e, &self.high, high)
        change(e, &self.cursor, 0)
        if e.grid.compact:
            change_bits(e, self.seen, NO_BITS, e.grid.compact)
            change_bits(e, self.done, NO_BITS, e.grid.compact)
    return 0


cdef inline int fill_small_spaces(
    Engine* e, const RegionArea* self, uint64_t* beside_walls, int words
) except -1 nogil:
    cdef int size, i
    cdef Bits space, reach, rim
    for i in range(words):
        space[i] = e.grid.dealt_cells[i] & ~e.dealt[1 - self.color][i]
        beside_walls[i] &= space[i]
    while take_first(beside_walls, reach, words):
        size = grow_to(e, reach, space, self.low, words)
        for i in range(words):
            beside_walls[i] &= ~reach[i]
            rim[i] = touching(reach, i, words, e.grid.stride)
        if size < self.low:
            begin_reason(e)
            because_at_least(e, self, size + 1)
            because_of_bits(e, rim, 1 - self.color)
            size = list_cells(&e.grid, reach, e.queue, words)
            if conclude_cells(e, e.queue, size, 1 - self.color):
                return CONFLICT
    return FINE


cdef inline int judge_near_news(Engine* e, RegionArea* self, int words) except -1 nogil:
    """The pieces within two steps of a new cell, and the spaces beside a new wall."""
    cdef const uint64_t* own = e.dealt[self.color]
    cdef const uint64_t* walls = e.dealt[1 - self.color]
    cdef int stride = e.grid.stride, i
    cdef Bits seen, news, near, due, done, beside_walls
    cdef Prospect region
    for i in range(words):
        seen[i], done[i] = own[i] | walls[i] | ~e.grid.dealt_cells[i], self.done[i]
        news[i] = seen[i] & ~self.seen[i]
        due[i], near[i] = news[i] & ~own[i], e.grid.dealt_cells[i] & ~walls[i]
    for i in range(words):
        beside_walls[i] = touching(due, i, words, stride) & ~seen[i]
        if self.low <= 3:  # With two neighbours in the space, a cell has enough of it.
            beside_walls[i] &= ~touching_twice(near, i, words, stride)
    for i in range(words):
        near[i] &= news[i] | touching(news, i, words, stride)
    for i in range(words):
        due[i] = own[i] & ~done[i] & (near[i] | touching(near, i, words, stride))
    region.color, region.low, region.high = self.color, self.low, self.high
    region.reaches, region.rivals = self.reaches, &NO_BITS[0]
    memset(region.zone, 0, sizeof(Bits))
    while take_first(due, region.home, words):
        list_cells(&e.grid, region.home, e.queue, words)
        region.premise = 2 * e.queue[0] + self.color
        if judge_piece(e, &region):
            return CONFLICT
        for i in range(words):
            due[i] &= ~region.piece[i]
            done[i] |= region.piece[i] & -<uint64_t>region.is_done
    change_bits(e, self.seen, seen, words)
    change_bits(e, self.done, done, words)
    return fill_small_spaces(e, self, beside_walls, words)


cdef int propagate_region_area(Engine* e, Propagator* base) except -1 nogil:
    cdef RegionArea* self = <RegionArea*>base
    cdef int end = e.trail_size, position, lit, side, other
    if self.reaches:
        narrow_area(e, self)
        if self.low == 1 and self.high == UNBOUNDED:
            return FINE
    if e.grid.compact == 2 and not e.thorough:
        return judge_near_news(e, self, 2)
    if e.grid.compact and not e.thorough:
        return judge_near_news(e, self, e.grid.compact)
    self.run += 1
    for position in range(self.cursor, end):
        lit = e.trail[position]
        if not is_cell(e, lit):
            continue
        spend(e, 1)
        if lit & 1 == self.color:
            if self.checked[lit >> 1] != self.run and check_piece(e, self, lit >> 1):
                return CONFLICT
            continue
        for side in range(e.grid.degree):
            other = sides_of(&e.grid, lit >> 1)[side]
            if not is_false(e, colored(other, self.color)) and self.checked[other] != self.run:
                if check_space(e, self, other):
                    return CONFLICT
    return change(e, &self.cursor, end)


cdef RegionArea* new_region_area(Engine* e, int color, int low, int high) except NULL nogil:
    cdef RegionArea* self = <RegionArea*>new_propagator(
        e, "region_area", sizeof(RegionArea), propagate_region_area, NULL, INCREMENTAL, ALWAYS
    )
    self.color, self.low, self.high = color, low, high
    self.checked = <int64_t*>take_zeroed(e, e.grid.slots * sizeof(int64_t))
    follow_cells(e, &self.base)
    return self


cdef const int* add_open_area(Engine* e, int color, int top) except NULL nogil:
    """For each number up to `top`, a literal under which all regions have at least that many cells,
    and without which all have fewer."""
    cdef RegionArea* self = new_region_area(e, color, 1, UNBOUNDED)
    cdef int* reaches = take_ints(e, top + 1)
    cdef int area
    reaches[0] = reaches[1] = ALWAYS
    for area in range(2, top + 1):
        reaches[area] = new_literal(e)
        add_either(e, negated(reaches[area]), reaches[area - 1])
        watch_both(e, &self.base, reaches[area])
    self.reaches, self.top = reaches, top
    return reaches
