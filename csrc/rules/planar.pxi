# What follows when both colours are connected on a flat grid of squares: their paths cannot cross.
# So no 2x2 block is a checkerboard, and the colour changes at most twice along the border.

cdef struct Border:
    Rule rule
    const int* cells
    int size


cdef int fill_between(Engine* e, const Border* self, int start) except -1 nogil:
    """Walk round from a coloured cell, and fill the gaps between cells of the other colour."""
    cdef int first = self.cells[start], color = is_true(e, 2 * first), last = -1, step, i, cell
    for step in range(1, self.size):
        cell = self.cells[(start + step) % self.size]
        if not is_true(e, 2 * cell + color):
            continue
        if 0 < last < step - 1:
            begin_reason(e)
            because(e, 2 * first + 1 - color)
            because(e, 2 * self.cells[(start + last) % self.size] + color)
            because(e, 2 * cell + color)
            for i in range(last + 1, step):
                if conclude(e, 2 * self.cells[(start + i) % self.size] + color):
                    return CONFLICT
        last = step
    return FINE


cdef int propagate_border(Engine* e, Rule* rule) except -1 nogil:
    cdef Border* self = <Border*>rule
    cdef int color, i
    e.effort.work += self.size >> 1
    for color in range(2):
        for i in range(self.size):
            if is_true(e, 2 * self.cells[i] + color):
                if fill_between(e, self, i):
                    return CONFLICT
                break
    return FINE


cdef int add_border(Engine* e) except -1 nogil:
    cdef Border* self = <Border*>new_rule(
        e, sizeof(Border), propagate_border, NULL, INCREMENTAL, ALWAYS
    )
    cdef int* cells = take_ints(e, 2 * (e.grid.rows + e.grid.cols))
    cdef int place = place_at(&e.grid, 0, 0), heading, _
    for heading in range(2, 10, 2):
        for _ in range((e.grid.cols if heading & 2 else e.grid.rows) - 1):
            if existing(&e.grid, place):
                cells[self.size] = place
                self.size += 1
                watch_both(e, &self.rule, 2 * place)
            place += STEP_ROW[heading & 7] * e.grid.stride + STEP_COL[heading & 7]
    self.cells = cells
    return 0


cdef int add_planar_facts(Engine* e) except -1 nogil:
    cdef int[12] checkerboard = [0, 0, 0, 0, 1, 1, 1, 0, 1, 1, 1, 0]
    cdef int i
    if not e.grid.plain or e.grid.rows < 2 or e.grid.cols < 2:
        return 0
    add_pattern(e, checkerboard, 12)
    for i in range(2, 12, 3):
        checkerboard[i] ^= 1
    add_pattern(e, checkerboard, 12)
    return add_border(e)
