# An engine's memory: set up for a puzzle, kept for the next, and given back.

# An engine that a large puzzle has grown past this does not keep its memory.
cdef enum:
    KEPT_BYTES = 48 << 20
    INTS_COUNT = 13


cdef inline Ints* growable(Engine* e, int index) noexcept nogil:
    cdef (Ints*)[INTS_COUNT] every = [
        &e.marks, &e.assumptions, &e.clauses, &e.why, &e.stored, &e.learnt,
        &e.pending, &e.touched, &e.lits, &e.spare, &e.pins, &e.memo, &e.old_boards,
    ]
    return every[index]


cdef int reset_engine(Engine* e, const int* header, const int8_t* board) except -1 nogil:
    """Make an engine with an empty board of this shape, and no propagator."""
    cdef int i, slots
    if CHECKED:
        free_arena(&e.arena)
    e.arena.current = NULL
    shape_grid(e, header, board)
    slots = e.grid.slots
    for i in range(INTS_COUNT):
        growable(e, i).size = 0
    for i in range(PRIORITIES):
        e.queue_head[i] = NULL
    e.failed = e.is_ordered = e.has_watches = False
    e.var_count = e.trail_size = e.propagated = e.level = e.undo_size = 0
    e.propagator_count = e.learnt_count = e.heap_size = e.first_undone = e.stamp = e.assignments = 0
    e.frozen = UNBOUNDED
    e.learnt_limit = 8 if CHECKED else FIRST_LEARNT_LIMIT
    e.followers = NULL
    e.scanner = NULL
    e.reinforce = e.reformulate = NULL
    e.routed, e.cases.size = NEVER, 0
    e.memo_ref = e.replayed = 0
    e.bump = 1
    e.watched[0] = e.grid.exists
    e.next_extra = slots
    e.default_color = UNSHADED
    new_vars(e, slots)
    e.value[ALWAYS], e.value[NEVER] = 1, -1
    e.vars[0].position = -1
    for i in range(2):
        e.watched[i + 1] = <uint64_t*>take_zeroed(e, e.grid.words * sizeof(uint64_t))
    e.board[0] = <uint64_t*>take_zeroed(e, 2 * e.grid.words * sizeof(uint64_t))
    e.board[1] = e.board[0] + e.grid.words
    memset(e.dealt, 0, sizeof(e.dealt))
    e.mark = <uint32_t*>take_zeroed(e, slots * sizeof(uint32_t))
    e.queue = take_ints(e, 2 * slots)
    for i in range(4):
        e.scratch[i] = take_ints(e, slots)
    return 0


cdef inline uint32_t new_stamps(Engine* e, int count) noexcept nogil:
    """The first of `count` values in a row that are above every entry of `e.mark`."""
    if e.stamp > <uint32_t>0xFFFF0000U:
        memset(e.mark, 0, e.grid.slots * sizeof(uint32_t))
        e.stamp = e.memo_ref = 0
    e.stamp += count
    return e.stamp - count + 1


cdef void free_twin(Engine* e) noexcept nogil:
    if e.twin:
        free_engine(e.twin)
        free(e.twin)
        e.twin = NULL


cdef void free_engine(Engine* e) noexcept nogil:
    cdef int i
    free_twin(e)
    free_ground(e.ground)
    free_arena(&e.arena)
    for i in range(INTS_COUNT):
        free(growable(e, i).items)
    for i in range(e.shelf_size):
        free_grid(&e.shelf[i])
    free(e.shelf)
    free(e.vars)
    free(e.value)
    free(e.watches)
    free(e.trail)
    free(e.heap)
    free(e.undo)
    free(e.propagators)
    memset(e, 0, sizeof(Engine))


cdef void trim_engine(Engine* e) noexcept nogil:
    cdef size_t size = arena_bytes(&e.arena) + e.clauses.capacity * sizeof(int)
    size += ground_bytes(e.ground)
    if size + e.var_capacity * (sizeof(Var) + 2 * sizeof(Watches)) > KEPT_BYTES:
        free_engine(e)
