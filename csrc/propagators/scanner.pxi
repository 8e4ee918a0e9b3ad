# A *scan* is a propagator that catches up with a small board in a few instructions. The scans
# take turns until none has anything to add, with no queue and no watches between them. Each must
# finish in one turn: its own deductions do not give it another.

cdef enum:
    MAX_SCANS = 8

cdef struct Scanner:
    Propagator base
    int count
    Propagator* scans[MAX_SCANS]
    int64_t settled  # the size of the trail when they last had nothing to add


cdef inline bint is_small(const Grid* grid) noexcept nogil:
    """The checking build also sends some small grids through the code for large ones."""
    return grid.slots <= SMALL_GRID_PLACES and not (CHECKED and grid.rows % 3 == 0)


cdef int propagate_scanner(Engine* e, Propagator* base) except -1 nogil:
    cdef Scanner* self = <Scanner*>base
    cdef int turn = 0, left = self.count, before
    cdef Propagator* scan
    if self.settled == e.trail_size:
        return FINE
    while left:
        turn = (turn if turn else self.count) - 1
        scan, before = self.scans[turn], e.trail_size
        if scan.propagate(e, scan):
            return CONFLICT
        e.effort.work += 1
        left = (left if e.trail_size == before else self.count) - 1
    return change(e, &self.settled, e.trail_size)


cdef inline void rouse(Engine* e, Scanner* scanner) noexcept nogil:
    """A scan has been given more to read, although the board may not have changed."""
    scanner.settled = -1
    schedule(e, &scanner.base)


cdef Propagator* new_scan(
    Engine* e, const char* name, size_t size, Propagate propagate, Explain explain
) except NULL nogil:
    """A zeroed scan of `size` bytes, which takes its turn before the older ones."""
    cdef Propagator* base = new_idle_propagator(
        e, name, size, propagate, explain, INCREMENTAL, ALWAYS
    )
    if e.scanner == NULL or e.scanner.count == MAX_SCANS:
        e.scanner = <Scanner*>new_propagator(
            e, "scanner", sizeof(Scanner), propagate_scanner, NULL, INCREMENTAL, ALWAYS
        )
        follow_cells(e, &e.scanner.base)
    e.scanner.scans[e.scanner.count] = base
    e.scanner.count += 1
    rouse(e, e.scanner)
    return base


cdef inline int force_cells(
    Engine* e, Propagator* base, const uint64_t* cells, int color, int words
) except -1 nogil:
    """Imply that the cells of a dealt board have the colour."""
    cdef uint64_t* board = e.board[color]
    cdef int* trail = e.trail
    cdef Var* var
    cdef int16_t* values = <int16_t*>e.value
    cdef int16_t both_values = BOTH_VALUES[color]
    cdef int position = e.trail_size, level = e.level, ref = base.ref, i
    cdef uint64_t word, cell
    for i in range(words):
        word = cells[i] & e.dealt[1 - color][i]
        if word:
            return clash(e, base, 2 * e.grid.cell_of_bit[(i << 6) + lowest_bit(word)] + color, 0)
    for i in range(words):
        word = cells[i] & ~e.dealt[color][i]
        e.dealt[color][i] |= word
        while word:  # This is `assign_cell`, with all that stays the same held in registers.
            cell, word = e.grid.cell_of_bit[(i << 6) + lowest_bit(word)], word & word - 1
            ensure(is_open(e, 2 * cell))
            board[cell >> 6] |= <uint64_t>1 << (cell & 63)
            var, values[cell], trail[position] = &e.vars[cell], both_values, 2 * cell + color
            var.level, var.position, var.reason, var.detail = level, position, ref, 0
            position += 1
    e.trail_size = position
    return FINE


cdef int because_of_bits(Engine* e, const uint64_t* cells, int color) except -1 nogil:
    """Name those cells of a dealt board that have the colour."""
    cdef int words = e.grid.dealt, i
    cdef uint64_t word
    for i in range(words if e.level else 0):
        word = cells[i] & e.dealt[color][i]
        while word:
            push(&e.why, 2 * e.grid.cell_of_bit[(i << 6) + lowest_bit(word)] + 1 - color)
            word &= word - 1
    return 0


cdef inline int change_bits(
    Engine* e, uint64_t* cells, const uint64_t* value, int words
) except -1 nogil:
    """`change`, for a dealt board."""
    cdef int i
    if e.level == 0:
        for i in range(words):
            cells[i] = value[i]
        return 0
    cdef Undo* undo = undo_space(e, words)
    for i in range(words):
        undo[0] = Undo(<int64_t*>&cells[i], <int64_t>cells[i])
        undo += cells[i] != value[i]
        cells[i] = value[i]
    close_undo_space(e, undo)
    return 0
