# One-shot questions from Python, on an engine whose memory is reused from puzzle to puzzle.


cdef int run_job(Engine* e, Job* job, bint unique, const Limits* limits) except -1 nogil:
    """Where a probe leaves at most one board, no constraint is built."""
    cdef const int8_t* known = NULL
    job.status = UNKNOWN
    begin_effort(e, limits)
    begin_engine(e, &job.source, False)
    probe_ground(e, &known)
    if e.failed or known and not memchr(known, UNDECIDED, e.grid.cell_count):
        drop_packings(e)
        if e.failed or not verify_board(e, known):
            job.status = UNSOLVABLE
        else:
            memcpy(job.solution, known, e.grid.cell_count)
            job.status = UNIQUE if unique else SOLVED
        return 0
    finish_probed(e, &job.source, known)
    return settle_status(e, unique, &job.status, job.solution, job.other)


@cython.final
cdef class Workspace(Owner):
    cpdef Workspace idle(self):
        """This workspace, or a new one if a signal handler has interrupted it."""
        return Workspace() if self.busy else self

    cdef void leave(self) noexcept:
        cdef Effort effort = self.engine.effort
        trim_engine(&self.engine)
        self.engine.effort = effort
        self.busy = False

    cdef Py_ssize_t run_jobs(
        self, Job* jobs, Py_ssize_t count, bint unique, double seconds
    ) except -1:
        """Run jobs until `seconds` have gone, and give their number."""
        cdef Py_ssize_t done = 0, i
        cdef int* boards
        self.boards.size = 0
        while True:
            try:
                with nogil:
                    while done < count and seconds >= 0:
                        reserve(&self.boards, board_ints(&jobs[done]))
                        self.boards.size += lend_boards(
                            &jobs[done], self.boards.items + self.boards.size
                        )
                        run_job(&self.engine, &jobs[done], unique, &self.limits)
                        seconds -= close_job(&self.engine, &jobs[done])
                        done += 1
                break
            except Stopped:
                seconds -= close_job(&self.engine, &jobs[done])
                done += 1
        boards = self.boards.items  # They may have moved as they grew.
        for i in range(done):
            boards += lend_boards(&jobs[i], boards)
        return done

    def solve(self, Arrays puzzle not None, bint unique, timeout, budget, cancel):
        cdef Job job
        job.source = source_of(puzzle.compiled())
        self = self.idle()
        self.enter(timeout, budget, cancel)
        try:
            self.run_jobs(&job, 1, unique, 0)
            return outcome_of(&job)
        finally:
            self.leave()

    def solve_each(self, programs, bint unique, double seconds, timeout, budget, cancel):
        """The outcomes of as many as are begun within `seconds`, each under its own limits."""
        cdef tuple kept = tuple(programs)
        cdef Py_ssize_t count = len(kept), i
        cdef bytearray room = bytearray(count * sizeof(Job))
        cdef Job* jobs = <Job*><char*>room
        self = self.idle()
        for i in range(count):
            jobs[i].source = source_of(<bytes?>kept[i])
        self.enter(timeout, budget, cancel)
        try:
            count = self.run_jobs(jobs, count, unique, seconds)
            return [outcome_of(&jobs[i]) for i in range(count)]
        finally:
            self.leave()

    def solve_stack(
        self, Rulebook book not None, Marks marks not None, const int[:, :, ::1] codes,
        int8_t[::1] statuses, int8_t[:, :, ::1] solutions, bint unique, timeout, budget, cancel,
        type puzzle_class not None,
    ):
        """Solve grids of clue codes. One with a code that `marks` refuses is REFUSED."""
        cdef Py_ssize_t count = codes.shape[0], rows = codes.shape[1], cols = codes.shape[2], i
        cdef Draft draft = Draft.__new__(Draft)
        cdef Outcome outcome
        cdef int row, col
        check_size(rows, cols)
        if statuses.shape[0] != count or solutions.shape[0] != count or (
            solutions.shape[1] != rows or solutions.shape[2] != cols
        ):
            raise ValueError("the output arrays do not match the input")
        programs = {}
        for i in range(count):
            statuses[i] = REFUSED
            memset(&solutions[i, 0, 0], UNDECIDED, rows * cols)
            draft.start(<int>rows, <int>cols, book.rules)
            draft.book = book
            try:
                for row in range(rows):
                    for col in range(cols):
                        if codes[i, row, col] != EMPTY_CODE:
                            draft.put_mark(
                                marks.of_code(codes[i, row, col], row, col), 2 * row, 2 * col
                            )
                programs[i] = draft.seal(Arrays.__new__(puzzle_class)).compiled()
            except PuzzleError:
                continue
        outcomes = self.solve_each(programs.values(), unique, INFINITY, timeout, budget, cancel)
        for i, outcome in zip(programs, outcomes):
            statuses[i] = outcome.code
            if outcome.solution is not None:
                memcpy(&solutions[i, 0, 0], cells_of(outcome.solution), rows * cols)

    def ask(
        self, bytes program not None, Question question, argument, bytes board,
        bytes active, timeout, budget, cancel,
    ):
        """Put a question to a fresh engine. `board` gives more cells, and `active` mutes items."""
        cdef Source source = source_of(program)
        if board is not None:
            if len(board) != cell_count_of(source.program):
                raise ValueError("the board does not fit the grid")
            source.board = cells_of(board)
        if active is not None:
            source.active = <const uint8_t*>cells_of(active)
        self = self.idle()
        self.enter(timeout, budget, cancel)
        try:
            with nogil:
                begin_effort(&self.engine, &self.limits)
                if question in (COUNT, DEDUCE):
                    load_and_probe(&self.engine, &source)
                else:
                    load_program(&self.engine, &source, question in (PROPAGATE, LOOK_AHEAD))
            return answer(self, question, argument)
        finally:
            self.leave()

    def mark(self, Answers answers not None, bint scoring, timeout, budget, cancel):
        """Fill in which answers are right and, if `scoring`, their scores."""
        self = self.idle()
        self.enter(timeout, budget, cancel)
        try:
            with nogil:
                begin_effort(&self.engine, &self.limits)
            answers.mark(self, scoring)
        finally:
            self.leave()
