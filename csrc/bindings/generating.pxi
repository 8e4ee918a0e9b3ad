# The generator's questions: paint a board, list the cells that a draft leaves open, thin its clues.
# The first two give up after `effort`, and their caller sees whether its own limit was reached.


cdef inline int index_of_cell(const Grid* grid, int cell) noexcept nogil:
    return row_of(grid, cell) * grid.cols + col_of(grid, cell)


cdef const int8_t* board_for(const Source* source, bytes board) except? NULL:
    if board is None:
        return NULL
    if len(board) != cell_count_of(source.program):
        raise ValueError("the board does not fit the grid")
    return cells_of(board)


def paint_board(
    Workspace space not None, bytes program not None, bytes given, bytes wished, bytes active,
    tuple texture not None, uint64_t seed, int64_t effort, timeout, budget, cancel,
):
    """A solution; else the index of a cell near which it failed, or -1."""
    cdef Engine* e = &space.engine
    cdef Source source = source_of(program)
    cdef const int8_t* wishes = board_for(&source, wished)
    cdef Brush brush
    cdef bint found = False, is_loaded = False
    cdef int cell, i
    (
        brush.color, sizes, brush.density, brush.growth, brush.loops, brush.joins, brush.lone,
        brush.pairs,
    ) = texture
    source.board = board_for(&source, given)
    if active is not None:
        source.active = <const uint8_t*>cells_of(active)
    space.enter(timeout, budget, cancel)
    space.limits.budget = min(space.limits.budget, effort)
    try:
        drawn = <int*>space.room_for(len(sizes) * sizeof(int))
        for i in range(len(sizes)):
            drawn[i] = sizes[i]
        brush.sizes = List(drawn, len(sizes))
        try:
            with nogil:
                begin_effort(e, &space.limits)
                load_program(e, &source, False)
                is_loaded = True
                free_twin(e)  # Wishes do not follow from the puzzle, so it could not prove them.
                found = paint_solution(e, &brush, wishes, seed)
        except Stopped:
            pass
        if found:
            return current_board(e)
        cell = most_troubled_cell(e) if is_loaded else 0
        return index_of_cell(&e.grid, cell) if cell else -1
    finally:
        space.leave()


cdef int accepts_board(Engine* e, const int8_t* known) except -1 nogil:
    cdef int cell = next_cell(&e.grid, 0)
    cdef bint found
    if not e.ground.has_free_variables:
        return verify_board(e, known)
    while cell:
        assume(e, known_literal(e, known, cell))
        cell = next_cell(&e.grid, cell)
    found = search(e)
    keep_assumptions(e, 0)
    return found


cdef int mark_open_cells(
    Engine* e, const int8_t* known, uint64_t* shared, int most, bint bold
) except -1 nogil:
    """Take from two bitboards of the known solution the cells in which others differ from it.

    It ends early, with False, once those are more than `most`.
    """
    cdef int words = e.grid.words, count = 0, cell = next_cell(&e.grid, 0), lit, i
    cdef uint64_t differing
    settle(e)
    while cell:
        lit = known_literal(e, known, cell)
        if has_bit(shared + words * (lit & 1), cell) and not is_true(e, lit):
            if bold:
                prefer_other_colors(e, shared, cell)
            else:
                prefer_known(e, known)
            spend(e, e.grid.cell_count >> 4)
            assume(e, negated(lit))
            if search(e):
                for i in range(2 * words):
                    differing = shared[i] & ~e.board[i // words][i % words]
                    shared[i] ^= differing
                    while differing:
                        count, differing = count + 1, differing & differing - 1
                keep_assumptions(e, 0)
                if count > most:
                    return False
            else:
                keep_assumptions(e, 0)
                add_fact(e, lit)
                settle(e)
        cell = next_cell(&e.grid, cell)
    return True


def open_cells(
    Workspace space not None, bytes program not None, bytes board not None, bytes given, int most,
    bint bold, int64_t effort, timeout, budget, cancel,
):
    """The cells in which other solutions differ from `board`, or more than `most` of them.

    If it gives up, they are all that it has not settled. None if `board` is no solution.
    """
    cdef Engine* e = &space.engine
    cdef Source source = source_of(program)
    cdef const int8_t* known = board_for(&source, board)
    cdef uint64_t* shared = NULL
    cdef bint has_given_up = False
    cdef int cell, lit
    source.board = board_for(&source, given)
    space.enter(timeout, budget, cancel)
    try:
        with nogil:
            begin_effort(e, &space.limits)
            load_program(e, &source, False)
            if accepts_board(e, known):
                shared = <uint64_t*>take_zeroed(e, 2 * e.grid.words * sizeof(uint64_t))
                cell = next_cell(&e.grid, 0)
                while cell:
                    flip_bit(shared + e.grid.words * (known_literal(e, known, cell) & 1), cell)
                    cell = next_cell(&e.grid, cell)
        if shared == NULL:
            return None
        e.limits.budget = min(e.limits.budget, e.effort.work + effort)
        e.next_poll = min(e.next_poll, e.limits.budget)
        try:
            with nogil:
                mark_open_cells(e, known, shared, most, bold)
        except Stopped:
            has_given_up = True
        found, cell = [], next_cell(&e.grid, 0)
        while cell:
            lit = known_literal(e, known, cell)
            if not has_bit(shared + e.grid.words * (lit & 1), cell) or (
                has_given_up and (is_open(e, lit) or e.vars[cell].level)
            ):
                found.append(index_of_cell(&e.grid, cell))
            cell = next_cell(&e.grid, cell)
        return found
    finally:
        space.leave()


@cython.final
cdef class Thinning:
    """Takes groups of clues and given cells away from a puzzle in which no clue reads another.

    A member of a group is a clue, or the index of a cell that is given its colour on the board.
    """

    cdef Arrays base
    cdef Session session
    cdef bytes board
    cdef Limits limits
    cdef readonly int64_t work

    def __init__(self, Arrays base not None, bytes board not None):
        self.base, self.board, self.session = base, board, Session(base.compiled())
        board_for(&self.session.source, board)

    cdef list switch_on(self, group):
        cdef int[PLACE_INTS] place
        cdef int cell
        switches = []
        for member in group:
            if type(member) is int:
                if not 0 <= member < len(self.board):
                    raise ValueError("no such cell")
                cell = member
                switches.append(switch_of_given(cell, cells_of(self.board)[cell] & 1))
            else:
                read_place(member, place)
                record = clue_code(self.base, member, symbol_of(member), place)
                switches.append(self.session.add_clue(record))
            self.session.switch_on(switches[len(switches) - 1])
        return switches

    cdef int is_unique(self, double started) except -1:
        cdef Session session = self.session
        cdef int8_t* other = session.room_for(len(self.board))
        cdef const int8_t* known = cells_of(self.board)
        cdef int size = len(self.board)
        cdef bint is_new, is_only
        session.limits = self.limits
        session.limits.budget -= self.work
        session.limits.timeout -= clock_seconds() - started
        try:
            with nogil:
                session.catch_up()
                is_new = not session.evidence.has_board
                if is_new:
                    prefer_known(&session.engine, known)
                    session.find_solution()
                is_only = session.evidence.has_board and not memcmp(
                    session.evidence.board, known, size
                )
                session.evidence.has_board = is_only
                is_only = is_only and not session.find_rival(is_new, other)
            return is_only
        finally:
            self.work += session.engine.effort.work + CALL_WORK

    def needed(self, list groups not None, int bulk, timeout, budget, cancel):
        """The groups that stay when each is tried in turn. The first `bulk` are likely to go."""
        cdef double started = clock_seconds()
        cdef int first = min(max(bulk, 0), len(groups)), i
        cdef list switches = [None] * len(groups), kept = []
        read_limits(&self.limits, timeout, budget, cancel)
        for i in range(len(groups) - 1, first - 1, -1):
            switches[i] = self.switch_on(groups[i])
            if not i & 1023 and clock_seconds() - started >= self.limits.timeout:
                stop("its time ran out")
        while not self.is_unique(started):
            if not first:
                raise ValueError("the board is not the only solution")
            for i in range(first - 1, first // 2 - 1, -1):
                switches[i] = self.switch_on(groups[i])
            first //= 2
        for i in range(first, len(groups)):
            for switch in <list>switches[i]:
                self.session.switch_off(switch)
            if not self.is_unique(started):
                kept.append(groups[i])
                for switch in <list>switches[i]:
                    self.session.switch_on(switch)
        return kept
