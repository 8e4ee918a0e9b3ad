# What all callers of the search share: an engine's owner, its limits, and the outcome of a solve.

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
    limits.next_turn = INT64_MAX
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


@cython.final
@cython.no_gc
cdef class Outcome:
    """How a solve ended. `code` is the place of its status, and a board has a byte a cell."""

    cdef readonly int code
    cdef readonly int cols
    cdef readonly bytes solution
    cdef readonly bytes other
    cdef public bytes forced
    cdef readonly int64_t decisions
    cdef readonly int64_t conflicts
    cdef public int64_t work
    cdef public double seconds

    def __init__(
        self, code, cols=0, solution=None, other=None, forced=None, decisions=0, conflicts=0,
        work=0, seconds=0,
    ):
        self.code, self.cols, self.solution, self.other = code, cols, solution, other
        self.forced, self.decisions, self.conflicts = forced, decisions, conflicts
        self.work, self.seconds = work, seconds

    @property
    def fields(self):
        return (
            self.code, self.cols, self.solution, self.other, self.forced, self.decisions,
            self.conflicts, self.work, self.seconds,
        )

    def __reduce__(self):
        return Outcome, self.fields

    def wrapped(self, type result_class not None, puzzle):
        """As `result_class(self, puzzle)`, which would cost a small puzzle 4%."""
        result = PyType_GenericAlloc(result_class, 0)
        result._outcome, result._puzzle = self, puzzle
        return result


cdef struct Job:
    Source source
    int8_t* solution
    int8_t* other
    int8_t status
    Effort effort
    double seconds


cdef inline int board_ints(const Job* job) noexcept nogil:
    return cell_count_of(job.source.program) // 2 + 1


cdef inline int lend_boards(Job* job, int* room) noexcept nogil:
    """Give the job its two boards, and say how much of the room they take."""
    job.solution = <int8_t*>room
    job.other = job.solution + cell_count_of(job.source.program)
    return board_ints(job)


cdef inline double close_job(const Engine* e, Job* job) noexcept nogil:
    job.effort, job.seconds = e.effort, clock_seconds() - e.started
    return job.seconds


cdef Outcome outcome_of(const Job* job):
    cdef int cells = cell_count_of(job.source.program)
    cdef Outcome outcome = Outcome.__new__(Outcome)
    outcome.code, outcome.cols = job.status, job.source.program[PROGRAM_COLS]
    if UNIQUE <= job.status <= SOLVED:
        outcome.solution = PyBytes_FromStringAndSize(<const char*>job.solution, cells)
    if job.status == MULTIPLE:
        outcome.other = PyBytes_FromStringAndSize(<const char*>job.other, cells)
    outcome.decisions, outcome.conflicts = job.effort.decisions, job.effort.conflicts
    outcome.work, outcome.seconds = job.effort.work, job.seconds
    return outcome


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
