# The questions that are put to the search. None adds a clause that is not implied by the puzzle,
# so all that is learned stays true for the next one. Each may leave assumptions of its own behind.

# The order of fastsolve.Status.
cdef enum:
    UNSOLVABLE = 0
    UNIQUE = 1
    MULTIPLE = 2
    SOLVED = 3
    UNKNOWN = 4
    REFUSED = 5

cdef enum:
    FIRST_PIN_PATIENCE = 1000  # in conflicts


# For eight cells, one byte each: 1 where the cell's bit is set.
cdef uint64_t BYTES_OF_BITS[256]


cdef void fill_byte_table() noexcept nogil:
    cdef int bits, i
    for bits in range(256):
        for i in range(8):
            (<uint8_t*>&BYTES_OF_BITS[bits])[i] = bits >> i & 1


fill_byte_table()


cdef void write_cells(
    const Grid* grid, const uint64_t* unshaded, const uint64_t* shaded, int8_t* cells
) noexcept nogil:
    cdef int cols = grid.cols, left = grid.rows * cols, row, col, place
    cdef uint64_t ones = 0, known = 0, states
    for row in range(grid.rows):
        place = place_at(grid, row, 0)
        for col in range(0, cols, 8):
            if not col & 63:
                ones = bits_from(shaded, place + col)
                known = ones | bits_from(unshaded, place + col)
                ones |= bits_from(grid.exists, place + col) & ~known
            # A state's low bit is in `ones`, and the rest is that of HOLE unless it is known.
            states = BYTES_OF_BITS[ones & 255] | BYTES_OF_BITS[~known & 255] * <uint8_t>HOLE
            if left - col >= 8:
                memcpy(cells + col, &states, 8)  # The next row overwrites what is too much.
            else:
                memcpy(cells + col, &states, left - col)
            ones, known = ones >> 8, known >> 8
        cells, left = cells + cols, left - cols


cdef inline void write_board(const Engine* e, int8_t* cells) noexcept nogil:
    write_cells(&e.grid, e.board[UNSHADED], e.board[SHADED], cells)


cdef int pin_solution(Engine* e) except -1 nogil:
    """Put in `e.pins` cell literals that, with the assumptions, leave only the current solution.

    Pins speak of cells alone, so a constraint's own variables never make one board count twice.
    Gives how many of them are also, in order, the decisions on the trail.
    """
    cdef int level = e.assumptions.size + 1, decisions, i
    e.pins.size = 0
    while level <= e.level and is_cell(e, e.trail[level_start(e, level)]):
        push(&e.pins, e.trail[level_start(e, level)])
        level += 1
    decisions = e.pins.size
    for i in range(level_start(e, level), e.trail_size):
        if is_cell(e, e.trail[i]):
            push(&e.pins, e.trail[i])
    return decisions


cdef int assume_pins(Engine* e) except -1 nogil:
    backtrack(e, e.assumptions.size + pin_solution(e))
    return extend(&e.assumptions, e.pins.items, e.pins.size)


cdef int break_pin(Engine* e, int index, int64_t patience) except -1 nogil:
    """Search with a pin negated. If there is no such solution, the pin is marked: made negative."""
    cdef int base = e.assumptions.size, found
    assume(e, negated(e.pins.items[index]))
    found = search_until(e, e.effort.conflicts + patience)
    if not found:
        e.pins.items[index] = -e.pins.items[index]
    if found != FOUND:
        keep_assumptions(e, base)
    return found


cdef int search_second(Engine* e) except -1 nogil:
    """Whether there is a solution besides the one on the board: one that breaks a pin, and keeps
    those before it. A pin that is hard to settle is put off, since a later one may give way."""
    cdef int base = e.assumptions.size, start = 0, last, i
    cdef int64_t patience = 2 if CHECKED else FIRST_PIN_PATIENCE
    assume_pins(e)
    last = e.pins.size - 1
    if last < 0:
        return False
    # A loose puzzle nearly always gives way at the last pin, for which the trail is in place.
    keep_assumptions(e, e.assumptions.size - 1)
    if break_pin(e, last, patience) == FOUND:
        return True
    # From the first pin on, each proof stands on those before it and nothing is replayed.
    while start <= last:
        keep_assumptions(e, base)
        for i in range(start, last + 1):
            if e.pins.items[i] > 0 and break_pin(e, i, patience) == FOUND:
                return True
            if i == start and e.pins.items[i] < 0:
                start += 1
                if i < last and is_open(e, -e.pins.items[i]):
                    base = hold(e, -e.pins.items[i])
            elif is_open(e, abs(e.pins.items[i])):
                assume(e, abs(e.pins.items[i]))
        patience *= 4
    return False


cdef int search_other_than(Engine* e, const int8_t* known) except -1 nogil:
    cdef int row, col, cell
    if not search(e):
        return False
    for row in range(e.grid.rows):
        for col in range(e.grid.cols):
            cell = existing(&e.grid, place_at(&e.grid, row, col))
            if cell and has_bit(e.board[SHADED], cell) != known[row * e.grid.cols + col]:
                return True
    return search_second(e)


cdef int hold(Engine* e, int lit) except -1 nogil:
    """Keep a literal that the assumptions were proved to imply. Gives their new number."""
    if e.assumptions.size:
        assume(e, lit)
    else:
        add_fact(e, lit)
    return e.assumptions.size


cdef int settle_status(
    Engine* e, bint unique, int8_t* status, int8_t* solution, int8_t* other
) except -1 nogil:
    """Solve, keeping `status` right at every moment, since the search can be stopped."""
    if not search(e):
        status[0] = UNSOLVABLE
        return 0
    write_board(e, solution)
    status[0] = SOLVED
    if not unique:
        return 0
    if not search_second(e):
        status[0] = UNIQUE
        return 0
    if other:
        write_board(e, other)
    status[0] = MULTIPLE
    return 0


cdef int search_next(Engine* e, Ints* flipped, int base) except -1 nogil:
    """Go from the solution on the board to the next, depth first over the pins.

    `flipped` lists the assumptions whose other branch is done, so memory does not grow with the
    number of solutions. The first `base` assumptions stay.
    """
    cdef int top, lit
    assume_pins(e)
    while not e.failed:
        top = e.assumptions.size - 1
        while flipped.size and flipped.items[flipped.size - 1] == top:
            top = pop(flipped) - 1
        if top < base:
            break
        lit = e.assumptions.items[top]
        keep_assumptions(e, top)
        assume(e, negated(lit))
        push(flipped, top)
        if search(e):
            return True
    return False


cdef int find_shared_cells(Engine* e, uint64_t* shared, int8_t* cells) except -1 nogil:
    """Whether there is a solution. If so, `cells` gets what all of them share.

    A cell that is hard to settle is put off, since another's solution often settles it too. Each
    round has more patience, and steers in another way. `shared` is space for two bitboards.
    """
    cdef int words = e.grid.words, base = e.assumptions.size, way = 0, cell, lit, found, i
    cdef int64_t patience = 2 if CHECKED else 20
    cdef uint64_t* shaded = shared + words
    cdef bint is_done = False
    if not search(e):
        return False
    memcpy(shared, e.board[UNSHADED], words * sizeof(uint64_t))
    memcpy(shaded, e.board[SHADED], words * sizeof(uint64_t))
    write_board(e, cells)
    while not is_done:
        cell, is_done = next_cell(&e.grid, 0), True
        while cell:
            lit = 2 * cell + has_bit(shaded, cell)
            keep_assumptions(e, base)
            if has_bit(shared + words * (lit & 1), cell) and not is_true(e, lit):
                if way == 0:
                    prefer_other_colors(e, shared, cell)
                elif way % 3:
                    forget_order(e)
                    if way % 3 == 1:
                        prefer_known(e, cells)
                assume(e, negated(lit))
                found = search_until(e, e.effort.conflicts + patience)
                if found == GAVE_UP:
                    is_done = False
                    keep_assumptions(e, base)
                    forget_order(e)
                elif found:
                    write_board(e, cells)
                    for i in range(words):
                        shared[i] &= e.board[UNSHADED][i]
                        shaded[i] &= e.board[SHADED][i]
                else:
                    keep_assumptions(e, base)
                    base = hold(e, lit)
            cell = next_cell(&e.grid, cell)
        way, patience = way + 1, patience + patience // 2
    write_cells(&e.grid, shared, shaded, cells)
    return True


cdef void prefer_other_colors(Engine* e, const uint64_t* shared, int start) noexcept nogil:
    """Steer the next solution away from the cells still in question, to clear many at once."""
    cdef int color, cell
    for color in range(2):
        cell = next_bit(shared + color * e.grid.words, e.grid.words, start)
        while cell:
            prefer(e, 2 * cell + 1 - color)
            cell = next_bit(shared + color * e.grid.words, e.grid.words, cell + 1)


cdef int look_ahead(Engine* e) except -1 nogil:
    """Settle each cell of which one colour fails by propagation, until none is left."""
    cdef int cell, color, known = -1
    cdef bint fails
    while known < e.trail_size and not e.failed:
        known = e.trail_size
        cell = next_open_cell(e, 0)
        while cell and not e.failed:
            for color in range(2):
                decide(e, 2 * cell + color)
                fails = propagate(e)
                backtrack(e, 0)
                if fails:
                    add_fact(e, 2 * cell + 1 - color)
                    settle(e)
                    break
            cell = next_open_cell(e, cell + 1)
    return 0
