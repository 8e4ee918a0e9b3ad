# The engine of a Solver: a base program, and clues and given cells that are switched on and off as
# assumptions. Edits only take notes. The next question catches up, under that question's limits.
#
# A switch is 2 * a clue's index + 1, or 2 * the literal of a given cell.


@cython.final
cdef class Session(Owner):
    cdef bytes program
    cdef Ints records   # of all the clues, end to end
    cdef Ints guards    # of those that the engine has read
    cdef int clue_count
    cdef int read       # how much of `records` that is
    cdef bint sound     # False until the engine is built, and after a failure that may tear it
    cdef Ints active    # switches
    cdef int unchanged  # how many of those are still the engine's first assumptions

    def __init__(self, bytes program not None):
        check_header(ints_of(program), len(program) // sizeof(int))
        self.program = program

    def __dealloc__(self):
        free(self.records.items)
        free(self.guards.items)
        free(self.active.items)

    def add_clue(self, bytes record not None):
        """Gives the clue's switch."""
        cdef const int* header = ints_of(self.program)
        self.refuse_if_busy()
        check_record(ints_of(record), len(record) // sizeof(int), header[0], header[1])
        extend(&self.records, ints_of(record), ints_of(record)[RECORD_LENGTH])
        self.clue_count += 1
        return 2 * self.clue_count - 1

    def given(self, int row, int col, bint shaded):
        """Gives the switch of a cell's colour."""
        return 2 * (2 * (row * ints_of(self.program)[1] + col) + shaded)

    def switch_on(self, int switch):
        cdef const int* header = ints_of(self.program)
        self.refuse_if_busy()
        if not 0 <= switch >> 1 < (self.clue_count if switch & 1 else 2 * header[0] * header[1]):
            raise ValueError("no such switch")
        # What comes back tends to stay, so it goes as deep as it can with no loss of trail.
        self.insert(self.unchanged if self.sound else self.active.size, switch)

    cdef int insert(self, int index, int switch) except -1:
        cdef int* place
        reserve(&self.active, 1)
        place = self.active.items + index
        memmove(place + 1, place, (self.active.size - index) * sizeof(int))
        place[0] = switch
        self.active.size += 1
        return 0

    def switch_off(self, int switch):
        cdef int* place
        cdef int index
        self.refuse_if_busy()
        for index in range(self.active.size - 1, -1, -1):
            place = self.active.items + index
            if place[0] == switch:
                self.active.size -= 1
                memmove(place, place + 1, (self.active.size - index) * sizeof(int))
                self.unchanged = min(self.unchanged, index)
                return

    cdef int catch_up(self, const int* program, Py_ssize_t size) except -1 nogil:
        cdef Engine* e = &self.engine
        cdef const int* record
        cdef int i, switch
        begin_effort(e, &self.limits)
        if not self.sound:
            load_program(e, program, size, False)
            self.guards.size = self.read = self.unchanged = 0
        self.sound = False
        while self.read < self.records.size:
            record = self.records.items + self.read
            push(&self.guards, append_clue(e, record))
            self.read += record[RECORD_LENGTH]
        keep_assumptions(e, self.unchanged)
        for i in range(self.unchanged, self.active.size):
            switch = self.active.items[i]
            push(
                &e.assumptions,
                self.guards.items[switch >> 1] if switch & 1 else cell_literal(e, switch >> 1),
            )
        self.unchanged = self.active.size
        self.sound = True
        return 0

    cdef object run(self, int question, uint64_t argument, Job* job, const int8_t* known):
        """Solve into `job`, or look for a solution other than `known`, or answer the question."""
        cdef const int* program = ints_of(self.program)
        cdef Py_ssize_t size = len(self.program) // sizeof(int)
        cdef Engine* e = &self.engine
        cdef bint found = False
        try:
            with nogil:
                self.catch_up(program, size)
                if job:
                    settle_status(e, argument, &job.status, job.solution, job.other)
                elif known:
                    found = search_other_than(e, known)
            if job or known:
                return current_board(e) if found else None
            return answer(self, question, argument)
        except BaseException:
            self.sound &= e.can_resume
            raise
        finally:
            self.busy = False

    def solve(self, bint unique, timeout, budget, cancel):
        cdef Job job
        self.refuse_if_busy()
        job.status, job.rows, job.cols = UNKNOWN, ints_of(self.program)[0], ints_of(self.program)[1]
        lend_boards(&job, <int*>self.room_for(board_ints(&job) * sizeof(int)))
        self.enter(timeout, budget, cancel)
        try:
            self.run(0, unique, &job, NULL)
        except Stopped:
            pass
        close_job(&self.engine, &job)
        return outcome_of(&job)

    def other_than(self, bytes known not None, timeout, budget, cancel):
        """A solution that is not the board `known`, or None."""
        if len(known) != ints_of(self.program)[0] * ints_of(self.program)[1]:
            raise ValueError("the board does not fit the grid")
        self.enter(timeout, budget, cancel)
        return self.run(0, 0, NULL, cells_of(known))

    def ask(self, int question, uint64_t argument, timeout, budget, cancel):
        self.enter(timeout, budget, cancel)
        return self.run(question, argument, NULL, NULL)
