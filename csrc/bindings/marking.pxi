# Many answers, each to its puzzle: which are right, and how near the others are.


cdef int verify_boards(
    Engine* e, Source source, const int8_t* boards, Py_ssize_t count, uint8_t* verdicts
) except -1 nogil:
    """Where a rule has variables of its own, it takes a search to find their values."""
    cdef int cells = cell_count_of(source.program)
    cdef Py_ssize_t i
    ground_program(e, &source)
    cdef bint needs_search = e.ground.has_free_variables
    for i in range(count):
        source.board = boards + i * cells
        spend(e, cells >> 2)
        if not needs_search:
            verdicts[i] = verify_board(e, source.board)
            continue
        verdicts[i] = read_full_board(e, source.board, room_for_truth(e))
        if verdicts[i]:
            load_program(e, &source, False)
            verdicts[i] = search(e)
    return 0


cdef double partial_credit(
    const int8_t* board, const int8_t* given, const int8_t* forced, int cells
) noexcept nogil:
    """The formula of `score`. `forced` is what all solutions share."""
    # For the open cells that are forced to be unshaded, those to be shaded, and the given cells:
    cdef int[3] size = [0, 0, 0], lead = [0, 0, 0]  # how many more are right than wrong
    cdef int loose = 0, kind, i
    cdef double agreement = 0, kept = 1
    for i in range(cells):
        loose += forced[i] == UNDECIDED
        if forced[i] >= 0:
            kind = 2 if given[i] >= 0 else forced[i]
            size[kind] += 1
            lead[kind] += (board[i] == forced[i]) - (board[i] == 1 - forced[i])
    if size[2]:
        kept = (size[2] + lead[2]) / (2.0 * size[2])
    if not size[0] + size[1]:
        return 0
    for kind in range(2):
        if size[kind]:
            agreement += lead[kind] / <double>size[kind] / ((size[0] > 0) + (size[1] > 0))
    return max(agreement, 0) ** 2 * kept * (size[0] + size[1]) / (size[0] + size[1] + loose)


@cython.final
cdef class Answers:
    """Boards end to end, in runs that answer one puzzle. One that cannot be read is blank."""

    cdef list puzzles  # by run
    cdef list counts
    cdef bytearray cells
    cdef readonly bytearray readable  # these three by answer
    cdef readonly bytearray right
    cdef readonly bytearray scores    # doubles

    def __cinit__(self, puzzles, boards):
        """A board for each puzzle; or one puzzle, and the cells of its boards as a bytearray."""
        self.puzzles, self.counts = [], []
        if isinstance(boards, bytearray):
            self.take_stack(<Arrays?>puzzles, boards)
        else:
            self.read_each(tuple(puzzles), tuple(boards))
        self.right = bytearray(len(self.readable))

    cdef int take_stack(self, Arrays puzzle, bytearray cells) except -1:
        cdef Py_ssize_t size = len(puzzle._cells), count = len(cells) // size, i
        cdef int8_t* board = <int8_t*>PyByteArray_AS_STRING(cells)
        self.cells, self.readable = cells, bytearray(count)
        self.puzzles.append(puzzle)
        self.counts.append(count)
        for i in range(count):
            self.note_fit(i, fit_holes(board, puzzle._cells, True) < 0, board, size)
            board += size
        return 0

    cdef int read_each(self, tuple puzzles, tuple boards) except -1:
        cdef BoardReader reader = BoardReader("board")
        cdef Py_ssize_t size = 0, i
        cdef Arrays puzzle, last = None
        if len(puzzles) != len(boards):
            raise PuzzleError(f"there are {len(puzzles):,} puzzles, but {len(boards):,} boards")
        for puzzle in puzzles:
            size += len(puzzle._cells)
            if puzzle is not last:
                self.puzzles.append(puzzle)
                self.counts.append(0)
            last = puzzle
            self.counts[len(self.counts) - 1] += 1
        self.cells, self.readable = bytearray(size), bytearray(len(boards))
        cdef int8_t* board = <int8_t*>PyByteArray_AS_STRING(self.cells)
        for i in range(len(boards)):
            PyErr_CheckSignals()
            puzzle = puzzles[i]
            try:
                reader.fit_answer(boards[i], puzzle, board)
                self.note_fit(i, True, board, len(puzzle._cells))
            except PuzzleError:
                self.note_fit(i, False, board, len(puzzle._cells))
            board += len(puzzle._cells)
        return 0

    cdef inline void note_fit(
        self, Py_ssize_t index, bint fits, int8_t* board, Py_ssize_t size
    ) noexcept:
        PyByteArray_AS_STRING(self.readable)[index] = fits
        if not fits:
            memset(board, UNDECIDED, size)

    cdef int mark(self, Owner owner, bint scoring) except -1:
        cdef const int8_t* boards = <const int8_t*>PyByteArray_AS_STRING(self.cells)
        cdef uint8_t* right = <uint8_t*>PyByteArray_AS_STRING(self.right)
        cdef Py_ssize_t first = 0, count, run
        cdef Arrays puzzle
        cdef Source source
        if scoring:
            self.scores = bytearray(len(self.right) * sizeof(double))
        for run in range(len(self.puzzles)):
            puzzle, count = self.puzzles[run], self.counts[run]
            source = source_of(puzzle.compiled())
            with nogil:
                verify_boards(&owner.engine, source, boards, count, right + first)
            if scoring or puzzle.underclued:
                self.compare(owner, puzzle, boards, first, count, scoring)
            boards += count * len(puzzle._cells)
            first += count
        return 0

    cdef int compare(
        self, Owner owner, Arrays puzzle, const int8_t* board, Py_ssize_t first, Py_ssize_t count,
        bint scoring,
    ) except -1:
        """With the forced cells, which are found only if some board is no solution."""
        cdef uint8_t* right = <uint8_t*>PyByteArray_AS_STRING(self.right)
        cdef const char* readable = PyByteArray_AS_STRING(self.readable)
        cdef double* scores = <double*>PyByteArray_AS_STRING(self.scores) if scoring else NULL
        cdef int cells = len(puzzle._cells)
        cdef bint is_underclued = puzzle.underclued
        cdef const int8_t* forced = NULL
        cdef const int8_t* given = NULL
        cdef Py_ssize_t i
        if memchr(right + first, False, count):
            shared, givens = forced_board(owner, puzzle), puzzle._given_cells()
            if shared is not None:
                forced, given = cells_of(shared), cells_of(givens)
        with nogil:
            for i in range(first, first + count):
                if forced and readable[i] and not right[i]:
                    right[i] = is_underclued and memcmp(board, forced, cells) == 0
                    if scoring:
                        spend(&owner.engine, cells >> 2)
                        scores[i] = partial_credit(board, given, forced, cells)
                if scoring and right[i]:
                    scores[i] = 1
                board += cells
        return 0


cdef object forced_board(Owner owner, Arrays puzzle):
    cdef Source source = source_of(puzzle.compiled())
    with nogil:
        load_program(&owner.engine, &source, False)
    return answer(owner, DEDUCE, 0)
