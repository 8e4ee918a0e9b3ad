# The engine of a Solver: a base program, and clues and given cells that are switched on and off as
# assumptions. Edits only take notes. The next question catches up, under that question's limits.
#
# A switch is 2 * a clue's index + 1, or 2 * the literal of a given cell.

cdef enum Guess:
    FAILED_GUESS = -1
    NO_GUESS = 0
    NO_OTHER = 1
    ANOTHER = 2


@cython.final
cdef class Session(Owner):
    cdef bytes program
    cdef Source source
    cdef Ints records   # of all the clues, end to end
    cdef Ints guards    # of those that the engine has read
    cdef int clue_count
    cdef int read       # how much of `records` that is
    cdef bint sound     # False until the engine is built, and after a failure that may tear it
    cdef Ints active    # switches
    cdef Ints places    # by clue: twice its row and its column
    cdef Evidence evidence
    cdef bint is_local  # so far, no clue has minded a change far from its place
    cdef int unchanged  # how many of those are still the engine's first assumptions

    def __init__(self, bytes program not None):
        self.program, self.source = program, source_of(program)
        self.is_local = True

    def __dealloc__(self):
        free(self.records.items)
        free(self.guards.items)
        free(self.active.items)
        free(self.places.items)
        free_evidence(&self.evidence)

    cdef int add_clue(self, bytes record) except -1:
        """Gives the clue's switch."""
        self.refuse_if_busy()
        reserve(&self.places, 2)
        reserve(&self.evidence.checked, 1)
        extend(&self.records, ints_of(record), ints_of(record)[ITEM_LENGTH])
        extend(&self.places, ints_of(record) + ITEM_ROW2, 2)
        push(&self.evidence.checked, 0)
        self.clue_count += 1
        return 2 * self.clue_count - 1

    cdef int switch_on(self, int switch) except -1:
        cdef int cells = cell_count_of(self.source.program)
        self.refuse_if_busy()
        if not 0 <= switch >> 1 < (self.clue_count if switch & 1 else 2 * cells):
            raise ValueError("no such switch")
        # What comes back tends to stay, so it goes as deep as it can with no loss of trail.
        self.insert(self.unchanged if self.sound else self.active.size, switch)
        note_switch_on(&self.evidence, switch)
        return 0

    cdef int insert(self, int index, int switch) except -1:
        cdef int* place
        reserve(&self.active, 1)
        place = self.active.items + index
        memmove(place + 1, place, (self.active.size - index) * sizeof(int))
        place[0] = switch
        self.active.size += 1
        return 0

    cdef int switch_off(self, int switch) except -1:
        cdef int* place
        cdef int index
        self.refuse_if_busy()
        for index in range(self.active.size - 1, -1, -1):
            place = self.active.items + index
            if place[0] == switch:
                note_switch_off(&self.evidence, switch)
                self.active.size -= 1
                memmove(place, place + 1, (self.active.size - index) * sizeof(int))
                self.unchanged = min(self.unchanged, index)
                break
        return 0

    cdef int catch_up(self) except -1 nogil:
        cdef Engine* e = &self.engine
        cdef const int* record
        cdef int i
        begin_effort(e, &self.limits)
        if not self.sound:
            load_program(e, &self.source, False)
            self.guards.size = self.read = self.unchanged = 0
        self.sound = False
        while self.read < self.records.size:
            record = self.records.items + self.read
            push(&self.guards, append_clue(e, self.source.program, record))
            self.read += record[ITEM_LENGTH]
        keep_assumptions(e, self.unchanged)
        reserve(&e.assumptions, self.active.size)
        for i in range(self.unchanged, self.active.size):
            e.assumptions.items[i] = self.literal_of(self.active.items[i])
        e.assumptions.size = self.active.size
        self.unchanged = e.replayed = self.active.size
        self.sound = True
        if self.evidence.has_board and self.evidence.has_new_clues:
            test_new_clues(&self.evidence, e, &self.active)
        return 0

    cdef inline int literal_of(self, int switch) noexcept nogil:
        if switch & 1:
            return self.guards.items[switch >> 1]
        return given_literal(&self.engine.grid, switch)

    cdef int list_nearby(self, int reach) except -1 nogil:
        cdef const Grid* grid = &self.engine.grid
        cdef Ints* nearby = &self.evidence.nearby
        cdef int center = self.evidence.doubts.items[0] >> 1
        cdef Py_ssize_t count = 0, switch
        cdef int top = 2 * (row_of(grid, center) - reach), left = 2 * (col_of(grid, center) - reach)
        cdef unsigned width = 4 * reach
        cdef const int* places = self.places.items
        nearby.size = 0
        reserve(nearby, self.active.size)
        cdef int* found = nearby.items
        for switch in self.active.items[:self.active.size]:
            found[count] = <int>switch
            count += not switch & 1 or width >= max(
                <unsigned>(places[switch - 1] - top), <unsigned>(places[switch] - left)
            )
        nearby.size = <int>count
        return 0

    cdef void assume_at_once(self, const Ints* switches) noexcept nogil:
        cdef int switch, lit
        for switch in switches.items[:switches.size]:
            lit = self.literal_of(switch)
            if is_open(&self.engine, lit):
                assign(&self.engine, lit, DECISION, 0)

    cdef Guess look_nearby(self, bint is_decisive, int8_t* other) except FAILED_GUESS nogil:
        """Most edits are settled near their place, with no need to replay the assumptions."""
        cdef Engine* e = &self.engine
        cdef const Ints* doubts = &self.evidence.doubts
        cdef Guess guess = NO_GUESS
        cdef int level = e.level
        propagate(e)
        self.list_nearby(CLOSE if self.is_local else MAX_SIDE)
        if flip_one_cell(&self.evidence, e, &self.active, other):
            return ANOTHER
        self.sound = False  # Its levels are not those of the assumptions.
        e.replayed = 0
        open_level(e)
        self.assume_at_once(&self.evidence.nearby)
        if is_decisive and are_implied(e, doubts):
            guess = NO_OTHER
        elif self.is_local:
            self.list_nearby(NEIGHBOURHOOD)
            self.assume_at_once(&self.evidence.nearby)
            if is_decisive and are_implied(e, doubts):
                guess = NO_OTHER
        if guess == NO_GUESS and search_nearby(e, self.evidence.board, doubts):
            self.assume_at_once(&self.active)
            if is_solution(e):
                write_board(e, other)
                guess = ANOTHER
            else:
                self.is_local = False
        backtrack(e, level)
        self.sound, e.replayed = True, self.active.size
        return guess

    cdef int find_other(self, int8_t* other) except -1 nogil:
        """Whether there is a solution besides that of the evidence."""
        cdef Engine* e = &self.engine
        cdef Evidence* known = &self.evidence
        cdef bint is_decisive = list_doubts(known, e) and known.is_only, found
        cdef Guess guess = NO_GUESS
        if known.doubts.size:
            guess = self.look_nearby(is_decisive, other)
        found = guess == ANOTHER
        if guess == NO_GUESS:
            prefer_known(e, known.board)
            found = search_against(e, &known.doubts)
            if not (found or is_decisive):
                found = search_other_than(e, known.board)
            write_board(e, other)
        if not (found and known.is_only):
            known.is_only, known.missing.size = not found, 0
        return found

    cdef int find_solution(self) except -1 nogil:
        """Whether there is one. If so it is the evidence, and its search is the last so far."""
        if not search(&self.engine):
            return False
        note_solution(&self.evidence, &self.engine, &self.active)
        return True

    cdef int settle(self, bint unique, Job* job) except -1 nogil:
        """Keeps the status right at every moment, since the search can be stopped."""
        self.catch_up()
        cdef bint is_new = not self.evidence.has_board
        if is_new and not self.find_solution():
            job.status = UNSOLVABLE
            return 0
        memcpy(job.solution, self.evidence.board, cell_count_of(self.source.program))
        job.status = SOLVED
        if unique:
            job.status = MULTIPLE if self.find_rival(is_new, job.other) else UNIQUE
        return 0

    cdef int find_rival(self, bint is_on_board, int8_t* other) except -1 nogil:
        if not is_on_board:
            return self.find_other(other)
        self.evidence.is_only = not search_second(&self.engine)
        write_board(&self.engine, other)
        return not self.evidence.is_only

    cdef void leave(self, bint has_answered) noexcept:
        self.sound &= has_answered or self.engine.can_resume
        self.busy = False

    def solve(self, bint unique, timeout, budget, cancel):
        cdef Job job
        cdef bint has_answered = False
        self.refuse_if_busy()
        job.status, job.source = UNKNOWN, self.source
        lend_boards(&job, <int*>self.room_for(board_ints(&job) * sizeof(int)))
        self.enter(timeout, budget, cancel)
        try:
            with nogil:
                self.settle(unique, &job)
            has_answered = True
        except Stopped:
            pass
        finally:
            self.leave(has_answered)
        close_job(&self.engine, &job)
        return outcome_of(&job)

    def other_than(self, bytes known not None, timeout, budget, cancel):
        """A solution that is not the board `known`, or None."""
        cdef const int8_t* cells = cells_of(known)
        cdef int size = cell_count_of(self.source.program), found = -1
        cdef bytes board = new_bytes(size)
        cdef int8_t* other = cells_of(board)
        cdef bint is_new
        if len(known) != size:
            raise ValueError("the board does not fit the grid")
        self.enter(timeout, budget, cancel)
        try:
            with nogil:
                self.catch_up()
                is_new = not self.evidence.has_board
                if is_new and not self.find_solution():
                    found = False
                elif memcmp(self.evidence.board, cells, size):
                    memcpy(other, self.evidence.board, size)
                    found = True
                else:
                    found = self.find_rival(is_new, other)
        finally:
            self.leave(found >= 0)
        return board if found else None

    def ask(self, Question question, argument, timeout, budget, cancel):
        cdef bint has_answered = False
        self.enter(timeout, budget, cancel)
        try:
            with nogil:
                self.catch_up()
            found = answer(self, question, argument)
            has_answered = True
            return found
        finally:
            self.leave(has_answered)
