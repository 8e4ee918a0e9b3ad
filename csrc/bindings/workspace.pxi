# One-shot solves from Python, on an engine whose memory is reused from puzzle to puzzle.

CHECKING = bool(CHECKED)


cdef class Cancel:
    """A token that stops every search that was given it, once any thread sets it."""

    cdef int flag

    def __repr__(self):
        return "<fastsolve.Cancel, set>" if self.is_set() else "<fastsolve.Cancel>"

    def set(self):
        raise_flag(&self.flag)

    def is_set(self):
        return load_flag(&self.flag) != 0


cdef int read_limits(Limits* limits, timeout, budget, cancel) except -1:
    limits.timeout, limits.budget, limits.cancel = 1e300, INT64_MAX, NULL
    if timeout is not None:
        limits.timeout = timeout
        if not limits.timeout >= 0:
            raise ValueError(f"timeout must be 0 or more seconds, not {timeout!r}")
    if budget is not None:
        if not budget >= 0:
            raise ValueError(f"budget must be 0 or more, not {budget!r}")
        limits.budget = int(min(budget, INT64_MAX))
    if cancel is not None:
        if not isinstance(cancel, Cancel):
            raise TypeError(f"cancel must be a fastsolve.Cancel, not {type(cancel).__name__}")
        limits.cancel = &(<Cancel>cancel).flag
    return 0


cdef struct Job:
    const char* link  # to be read into the program; or NULL
    Py_ssize_t length
    const int* program
    Py_ssize_t size
    int rows
    int cols
    int8_t* solution
    int8_t* other
    int8_t status
    Effort effort
    double seconds


cdef int set_source(Job* job, source) except -1:
    """Point the job at a program or a text, which must outlive it."""
    job.link = NULL
    if type(source) is bytes:
        job.program, job.size = ints_of(source), len(<bytes>source) // sizeof(int)
    elif (<str?>source).isascii():
        job.link = PyUnicode_AsUTF8AndSize(source, &job.length)
    else:
        job.link, job.length = "", 0
    return 0


cdef inline int board_ints(const Job* job) noexcept nogil:
    return job.rows * job.cols // 2 + 1


cdef inline int lend_boards(Job* job, int* room) noexcept nogil:
    """Give the job its two boards, and say how much of the room they take."""
    job.solution = <int8_t*>room
    job.other = job.solution + job.rows * job.cols
    return board_ints(job)


cdef int run_job(Engine* e, Job* job, bint unique, const Limits* limits) except -1 nogil:
    job.status = UNKNOWN
    begin_effort(e, limits)
    load_program(e, job.program, job.size, False)
    return settle_status(e, unique, &job.status, job.solution, job.other)


cdef inline double close_job(const Engine* e, Job* job) noexcept nogil:
    job.effort, job.seconds = e.effort, clock_seconds() - e.started
    return job.seconds


cdef inline bytes new_board(int cells):
    return PyBytes_FromStringAndSize(NULL, cells)


cdef inline int8_t* cells_of(bytes board) noexcept:
    return <int8_t*>PyBytes_AS_STRING(board)


cdef inline const int* ints_of(bytes data) noexcept:
    return <const int*>PyBytes_AS_STRING(data)


cdef tuple outcome_of(const Job* job):
    """The tuple that fastsolve.Result wraps."""
    cdef int cells = job.rows * job.cols
    solution = other = None
    if UNIQUE <= job.status <= SOLVED:
        solution = PyBytes_FromStringAndSize(<const char*>job.solution, cells)
    if job.status == MULTIPLE:
        other = PyBytes_FromStringAndSize(<const char*>job.other, cells)
    return (
        job.status, job.cols, solution, other, None,
        job.effort.decisions, job.effort.conflicts, job.effort.work, job.seconds,
    )


cdef class Owner:
    """Owns an engine, and keeps a second thread or a signal handler out of it."""

    cdef Engine engine
    cdef Limits limits
    cdef Ints boards
    cdef bint busy

    def __dealloc__(self):
        free_engine(&self.engine)
        free(self.boards.items)

    cdef int refuse_if_busy(self) except -1:
        if self.busy:
            raise RuntimeError("this solver is in use: give each thread its own")
        return 0

    cdef int enter(self, timeout, budget, cancel) except -1:
        self.refuse_if_busy()
        read_limits(&self.limits, timeout, budget, cancel)
        self.busy = True
        return 0

    cdef int8_t* room_for(self, Py_ssize_t cells) except NULL:
        """Scratch memory for boards."""
        if cells > MAX_ITEMS:
            refuse_size()
        self.boards.size = 0
        reserve(&self.boards, <int>(cells // 4 + 1))
        return <int8_t*>self.boards.items

    @property
    def work(self):
        """The work of the last call."""
        return self.engine.effort.work


@cython.final
cdef class Workspace(Owner):
    cdef Genres genres
    cdef Ints codes
    cdef Ints program

    def __init__(self, Genres genres not None):
        self.genres = genres

    def __dealloc__(self):
        free(self.codes.items)
        free(self.program.items)

    cpdef Workspace idle(self):
        """This workspace, or a new one if a signal handler has interrupted it."""
        return Workspace(self.genres) if self.busy else self

    cdef void leave(self) noexcept:
        cdef Effort effort = self.engine.effort
        trim_engine(&self.engine)
        self.engine.effort = effort
        self.busy = False

    cdef int read_source(self, Job* job) except -1 nogil:
        """False for a text that is not a canonical link."""
        if job.link:
            if not self.genres.read_link(job.link, job.length, &self.codes, &self.program):
                return False
            job.program, job.size = self.program.items, self.program.size
        check_header(job.program, job.size)
        job.rows, job.cols = job.program[0], job.program[1]
        return True

    def link_program(self, str link not None):
        cdef Job job
        self = self.idle()
        set_source(&job, link)
        if not self.read_source(&job):
            return None
        return PyBytes_FromStringAndSize(<const char*>job.program, job.size * sizeof(int))

    cdef Py_ssize_t run_jobs(
        self, Job* jobs, Py_ssize_t count, bint unique, double seconds
    ) except -1:
        """Run jobs until `seconds` have gone or one cannot be read, and give their number."""
        cdef Py_ssize_t done = 0, i
        cdef int* boards
        self.boards.size = 0
        while True:
            try:
                with nogil:
                    while done < count and seconds >= 0 and self.read_source(&jobs[done]):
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

    def solve(self, source, bint unique, timeout, budget, cancel):
        """The outcome of a program or of a canonical link. None for any other text."""
        cdef Job job
        self = self.idle()
        set_source(&job, source)
        self.enter(timeout, budget, cancel)
        try:
            return outcome_of(&job) if self.run_jobs(&job, 1, unique, 0) else None
        finally:
            self.leave()

    def solve_each(self, sources, bint unique, double seconds, timeout, budget, cancel):
        """The same for several, up to the first text that is not such a link."""
        cdef tuple kept = tuple(sources)
        cdef Py_ssize_t count = len(kept), i
        cdef bytearray room = bytearray(count * sizeof(Job))
        cdef Job* jobs = <Job*><char*>room
        self = self.idle()
        for i in range(count):
            set_source(&jobs[i], kept[i])
        self.enter(timeout, budget, cancel)
        try:
            count = self.run_jobs(jobs, count, unique, seconds)
            return [outcome_of(&jobs[i]) for i in range(count)]
        finally:
            self.leave()

    def solve_stack(
        self, int genre, const int[:, :, ::1] codes, int8_t[::1] statuses,
        int8_t[:, :, ::1] solutions, bint unique, timeout, budget, cancel,
    ):
        cdef Py_ssize_t count = codes.shape[0], rows = codes.shape[1], cols = codes.shape[2]
        cdef Py_ssize_t done = 0
        cdef Job job
        cdef const Genre* template
        if not (0 <= genre < self.genres.count and 0 < rows <= MAX_SIDE and 0 < cols <= MAX_SIDE):
            refuse_program()
        if statuses.shape[0] != count or solutions.shape[0] != count or (
            solutions.shape[1] != rows or solutions.shape[2] != cols
        ):
            raise ValueError("the output arrays do not match the input")
        self = self.idle()
        template, job.other = &self.genres.genres[genre], NULL
        self.enter(timeout, budget, cancel)
        try:
            while done < count:
                try:
                    with nogil:
                        while done < count:
                            job.status, job.solution = REFUSED, &solutions[done, 0, 0]
                            memset(job.solution, UNDECIDED, rows * cols)
                            if write_program(
                                &self.program, template, &codes[done, 0, 0], <int>rows, <int>cols
                            ):
                                job.program, job.size = self.program.items, self.program.size
                                run_job(&self.engine, &job, unique, &self.limits)
                            statuses[done] = job.status
                            done += 1
                except Stopped:
                    statuses[done] = job.status
                    done += 1
        finally:
            self.leave()

    def ask(self, bytes program not None, int question, uint64_t argument, timeout, budget, cancel):
        """Put a question to a fresh engine."""
        cdef Py_ssize_t size = len(program) // sizeof(int)
        cdef const int* ints = ints_of(program)
        self = self.idle()
        self.enter(timeout, budget, cancel)
        try:
            with nogil:
                begin_effort(&self.engine, &self.limits)
                load_program(&self.engine, ints, size, question in (PROPAGATE, LOOK_AHEAD))
            return answer(self, question, argument)
        finally:
            self.leave()
