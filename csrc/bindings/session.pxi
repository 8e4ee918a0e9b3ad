# An engine that lives from one question to the next: for listing solutions, and for a Solver.

cdef enum:
    COUNT = 0       # the argument is the limit
    DEDUCE = 1
    ANY_SOLUTION = 2
    RANDOM = 3      # the argument is the seed
    PROPAGATE = 4
    LOOK_AHEAD = 5

QUESTIONS = {
    "count": COUNT, "deduce": DEDUCE, "solution": ANY_SOLUTION, "random": RANDOM,
    "propagate": PROPAGATE, "look_ahead": LOOK_AHEAD,
}


cdef int64_t count_solutions(Engine* e, Ints* flipped, uint64_t limit) except -1 nogil:
    cdef int base = e.assumptions.size
    cdef uint64_t count = limit and search(e)
    flipped.size = 0
    while 0 < count < limit and search_next(e, flipped, base):
        count += 1
    return count


cdef bytes current_board(const Engine* e):
    cdef bytes board = new_board(e.grid.rows * e.grid.cols)
    write_board(e, cells_of(board))
    return board


cdef object answer(Owner owner, int question, uint64_t argument):
    """A count, or else a board or None."""
    cdef Engine* e = &owner.engine
    cdef int64_t found
    cdef bytes board = new_board(e.grid.rows * e.grid.cols)
    cdef int8_t* cells = cells_of(board)
    cdef uint64_t* shared = <uint64_t*>owner.room_for(2 * e.grid.words * sizeof(uint64_t))
    with nogil:
        if question == COUNT:
            found = count_solutions(e, &owner.boards, argument)
        elif question == DEDUCE:
            found = find_shared_cells(e, shared, cells)
        else:
            if question == RANDOM:
                shuffle_branching(e, argument)
            if question == PROPAGATE or question == LOOK_AHEAD:
                settle(e)
                if question == LOOK_AHEAD:
                    look_ahead(e)
                found = not e.failed
            else:
                found = search(e)
            write_board(e, cells)
        owner.boards.size = 0
    if question == COUNT:
        return found
    return board if found else None


cdef class Solutions(Owner):
    """The solutions of a program, one at a time."""

    cdef bytes program
    cdef bint started

    def __init__(self, bytes program not None):
        self.program = program

    def next(self, timeout, budget, cancel):
        """The next board, or None. Do not call it again after None or an exception."""
        cdef Engine* e = &self.engine
        cdef const int* ints = ints_of(self.program)
        cdef Py_ssize_t size = len(self.program) // sizeof(int)
        cdef bint found
        self.enter(timeout, budget, cancel)
        with nogil:
            begin_effort(e, &self.limits)
            if self.started:
                found = search_next(e, &self.boards, 0)
            else:
                load_program(e, ints, size, False)
                found = search(e)
        if not found:
            return None
        self.started, self.busy = True, False
        return current_board(e)


cdef class Session(Owner):
    """A puzzle to which clues and given cells are added, and from which they are taken, as
    assumptions. After any exception but Stopped from a question, make a new one."""

    cdef Ints active
    cdef int unchanged  # how many of `active` are still the engine's first assumptions

    def __init__(self, bytes program not None, timeout, budget, cancel):
        cdef const int* ints = ints_of(program)
        cdef Py_ssize_t size = len(program) // sizeof(int)
        self.enter(timeout, budget, cancel)
        with nogil:
            begin_effort(&self.engine, &self.limits)
            load_program(&self.engine, ints, size, False)
        self.busy = False

    def __dealloc__(self):
        free(self.active.items)

    def append(self, bytes record not None, timeout, budget, cancel):
        """Teach the engine a clue, and give the literal that switches it on."""
        cdef const int* ints = ints_of(record)
        cdef Py_ssize_t size = len(record) // sizeof(int)
        cdef int guard
        self.enter(timeout, budget, cancel)
        with nogil:
            begin_effort(&self.engine, &self.limits)
            guard = append_clue(&self.engine, ints, size)
        self.busy = False
        return guard

    def literal(self, int row, int col, bint shaded):
        return colored(locate(&self.engine.grid, row, col), shaded)

    def switch_on(self, int lit):
        if self.busy or not 0 <= lit < 2 * self.engine.var_count:
            raise RuntimeError("this solver is in use: give each thread its own")
        push(&self.active, lit)

    def switch_off(self, int lit):
        cdef int i
        if self.busy:
            raise RuntimeError("this solver is in use: give each thread its own")
        for i in range(self.active.size - 1, -1, -1):
            if self.active.items[i] == lit:
                self.active.size -= 1
                memmove(
                    self.active.items + i, self.active.items + i + 1,
                    (self.active.size - i) * sizeof(int),
                )
                self.unchanged = min(self.unchanged, i)
                return

    cdef int begin(self) except -1 nogil:
        """Bring the assumptions up to date, keeping the trail of those that have not changed."""
        cdef Engine* e = &self.engine
        keep_assumptions(e, self.unchanged)
        extend(&e.assumptions, self.active.items + self.unchanged, self.active.size - self.unchanged)
        self.unchanged = self.active.size
        return begin_effort(e, &self.limits)

    def solve(self, bint unique, timeout, budget, cancel):
        cdef Engine* e = &self.engine
        cdef Job job
        self.enter(timeout, budget, cancel)
        try:
            job.status, job.solution = UNKNOWN, self.room_for(2 * e.grid.rows * e.grid.cols)
            job.other = job.solution + e.grid.rows * e.grid.cols
            with nogil:
                self.begin()
                settle_status(e, unique, &job.status, job.solution, job.other)
        except Stopped:
            pass
        finally:
            self.busy = False
        close_job(e, &job)
        return outcome_of(&job, e.grid.rows, e.grid.cols)

    def other_than(self, bytes known not None, timeout, budget, cancel):
        """A solution that is not the board `known`, or None."""
        cdef Engine* e = &self.engine
        cdef const int8_t* cells = cells_of(known)
        cdef bint found
        if len(known) != e.grid.rows * e.grid.cols:
            raise ValueError("the board does not fit the grid")
        self.enter(timeout, budget, cancel)
        try:
            with nogil:
                self.begin()
                found = search_other_than(e, cells)
        finally:
            self.busy = False
        return current_board(e) if found else None

    def ask(self, int question, uint64_t argument, timeout, budget, cancel):
        self.enter(timeout, budget, cancel)
        try:
            self.begin()
            return answer(self, question, argument)
        finally:
            self.busy = False
