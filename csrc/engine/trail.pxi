# Variables, the one trail of assignments, and the one way to undo it.

cdef enum:
    MAX_VARS = 1 << 24
    DEALT_INTS = 4 * MAX_COMPACT_WORDS

# The values of a variable's two literals as one number, by the one that is true. A compiler must
# take a store of a byte to change anything, and would read the whole engine again.
cdef int16_t BOTH_VALUES[2]
memcpy(BOTH_VALUES, <const char*>b"\x01\xff\xff\x01", 4)


cdef int reserve_vars(Engine* e, int count) except -1 nogil:
    cdef int capacity
    if count > MAX_VARS:
        refuse_size()
    if count > e.var_capacity:
        capacity = grown_capacity(e.var_capacity, count)
        e.vars = <Var*>resized(e.vars, capacity, sizeof(Var))
        e.value = <int8_t*>resized(e.value, 2 * capacity, 1)
        e.watches = <Watches*>resized(e.watches, 2 * capacity, sizeof(Watches))
        e.trail = <int*>resized(e.trail, capacity, sizeof(int))
        e.heap = <int*>resized(e.heap, capacity + 1, sizeof(int))
        e.var_capacity = capacity
    return 0


cdef inline int new_vars(Engine* e, int count) except -1 nogil:
    """Add variables, and give the positive literal of the first."""
    cdef int first = e.var_count
    if first + count > e.var_capacity:
        reserve_vars(e, first + count)
    fill_with_zeros(e, e.vars + first, count * sizeof(Var))
    memset(e.value + 2 * first, 0, 2 * count)
    fill_with_zeros(e, e.watches + 2 * first, 2 * count * sizeof(Watches))
    e.var_count += count
    return 2 * first + 1


cdef inline int new_literal(Engine* e) except -1 nogil:
    return new_vars(e, 1)


cdef inline int negated(int lit) noexcept nogil:
    return lit ^ 1


cdef inline int value_of(const Engine* e, int lit) noexcept nogil:
    ensure(0 <= lit < 2 * e.var_count)
    return e.value[lit]


cdef inline bint is_true(const Engine* e, int lit) noexcept nogil:
    return value_of(e, lit) > 0


cdef inline bint is_false(const Engine* e, int lit) noexcept nogil:
    return value_of(e, lit) < 0


cdef inline bint is_open(const Engine* e, int lit) noexcept nogil:
    return value_of(e, lit) == 0


cdef inline bint was_true(const Engine* e, int lit, int before) noexcept nogil:
    return is_true(e, lit) and e.vars[lit >> 1].position < before


cdef inline bint is_cell(const Engine* e, int lit) noexcept nogil:
    return lit >> 1 < e.grid.slots


cdef inline int colored(int cell, int color) noexcept nogil:
    """The literal "`cell` has `color`". Where there is no cell, it has neither."""
    return 2 * cell + color if cell else NEVER


cdef inline void put_on_trail(Engine* e, int lit, int reason, int detail) noexcept nogil:
    cdef Var* var = &e.vars[lit >> 1]
    cdef int position = e.trail_size
    ensure(is_open(e, lit))
    var.level = e.level
    var.position = position
    var.reason = reason
    var.detail = detail
    e.trail[position] = lit
    e.trail_size = position + 1
    (<int16_t*>e.value)[lit >> 1] = BOTH_VALUES[lit & 1]


cdef inline void assign_cell(Engine* e, int lit, int reason, int detail) noexcept nogil:
    ensure(is_cell(e, lit) and has_bit(e.grid.exists, lit >> 1))
    flip_bit(e.board[lit & 1], lit >> 1)
    if e.grid.dealt:
        flip_bit(e.dealt[lit & 1], e.grid.bit_of_cell[lit >> 1])
    put_on_trail(e, lit, reason, detail)


cdef inline void assign(Engine* e, int lit, int reason, int detail) noexcept nogil:
    if is_cell(e, lit):
        assign_cell(e, lit, reason, detail)
    else:
        put_on_trail(e, lit, reason, detail)


cdef int grow_undo(Engine* e, int count) except -1 nogil:
    cdef int capacity = grown_capacity(e.undo_capacity, e.undo_size + count)
    e.undo = <Undo*>resized(e.undo, capacity, sizeof(Undo))
    e.undo_capacity = capacity
    return 0


cdef inline Undo* undo_space(Engine* e, int count) except NULL nogil:
    """Where to log up to `count` changes with no further check. End with `close_undo_space`."""
    if e.undo_size + count > e.undo_capacity:
        grow_undo(e, count)
    return e.undo + e.undo_size


cdef inline void close_undo_space(Engine* e, const Undo* end) noexcept nogil:
    if e.level:
        e.undo_size = <int>(end - e.undo)


cdef inline int change(Engine* e, int64_t* place, int64_t value) except -1 nogil:
    """Set a propagator's own state so that backtracking restores it."""
    cdef Undo* entry
    if e.level:
        entry = undo_space(e, 1)
        entry.place, entry.value = place, place[0]
        e.undo_size += 1
    place[0] = value
    return 0


cdef inline int saved_ints(const Engine* e) noexcept nogil:
    return DEALT_INTS + 4 * e.grid.words


cdef inline int open_level(Engine* e) except -1 nogil:
    reserve(&e.marks, 3)
    e.marks.items[e.marks.size] = e.trail_size
    e.marks.items[e.marks.size + 1] = e.undo_size
    e.marks.items[e.marks.size + 2] = e.stored.size
    e.marks.size += 3
    e.level += 1
    if e.grid.dealt:  # Copying small boards back is quicker than undoing their cells.
        reserve(&e.old_boards, saved_ints(e))
        memcpy(e.old_boards.items + e.old_boards.size, e.dealt, sizeof(e.dealt))
        memcpy(
            e.old_boards.items + e.old_boards.size + DEALT_INTS, e.board[0],
            2 * e.grid.words * sizeof(uint64_t),
        )
        e.old_boards.size += saved_ints(e)
    return 0


cdef inline const uint64_t* dealt_at_root(const Engine* e, int color) noexcept nogil:
    ensure(e.level > 0)
    return <const uint64_t*>e.old_boards.items + color * MAX_COMPACT_WORDS


cdef inline int level_start(const Engine* e, int level) noexcept nogil:
    """The trail position at which a level from 1 up begins."""
    return e.marks.items[3 * level - 3] if level <= e.level else e.trail_size


cdef inline int decide(Engine* e, int lit) except -1 nogil:
    open_level(e)
    assign(e, lit, DECISION, 0)
    return 0


cdef inline void restore_boards(Engine* e, int level, int start) noexcept nogil:
    cdef const int* saved = e.old_boards.items + level * saved_ints(e)
    cdef int lit
    if e.grid.dealt:
        memcpy(e.dealt, saved, sizeof(e.dealt))
        memcpy(e.board[0], saved + DEALT_INTS, 2 * e.grid.words * sizeof(uint64_t))
        e.old_boards.size = level * saved_ints(e)
        return
    for lit in e.trail[start:e.trail_size]:
        if is_cell(e, lit):
            flip_bit(e.board[lit & 1], lit >> 1)


cdef void backtrack(Engine* e, int level) noexcept nogil:
    cdef const int* marks
    cdef int i
    if level >= e.level:
        return
    marks = e.marks.items + 3 * level
    restore_boards(e, level, marks[0])
    reopen_variables(e, marks[0])
    for i in range(e.undo_size - 1, marks[1] - 1, -1):
        e.undo[i].place[0] = e.undo[i].value
    e.trail_size = e.propagated = marks[0]
    e.undo_size = marks[1]
    e.stored.size = marks[2]
    e.marks.size = 3 * level
    e.level = level
    clear_queues(e)
