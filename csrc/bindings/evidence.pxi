# What a Session knows from its earlier answers: a solution, and perhaps that it was the only one.
# If it was, any other must now break a clue or a given cell that has been taken away since.

cdef enum:
    MOST_MISSING = 8
    # Clues this near to a missing one are tried alone: first the close ones, and then the rest.
    CLOSE = 3
    NEIGHBOURHOOD = 6

cdef struct Evidence:
    int8_t* board
    bint has_board  # it has passed the last check with every switch that is on, but for new clues
    bint has_new_clues
    bint is_only    # it was the only solution, with the missing switches on too
    int number      # of the board
    Ints checked    # by clue: the number of the last board that was checked with it
    Ints missing
    Ints doubts
    Ints nearby     # the switches that are on, of given cells and of clues near the first doubt


cdef void free_evidence(Evidence* self) noexcept nogil:
    free(self.board)
    free(self.checked.items)
    free(self.missing.items)
    free(self.doubts.items)
    free(self.nearby.items)


cdef inline int switch_of_given(int index, int color) noexcept nogil:
    return 2 * (2 * index + color)


cdef inline int given_literal(const Grid* grid, int switch) noexcept nogil:
    return colored(cell_of_index(grid, switch >> 2), switch >> 1 & 1)


cdef void note_switch_on(Evidence* self, int switch) noexcept nogil:
    cdef int i
    if self.has_board and switch & 1:
        self.has_new_clues |= self.checked.items[switch >> 1] != self.number
    elif self.has_board:
        self.has_board = self.board[switch >> 2] == switch >> 1 & 1
    for i in range(self.missing.size):
        if self.missing.items[i] == switch:
            self.missing.items[i] = self.missing.items[self.missing.size - 1]
            self.missing.size -= 1
            return


cdef int note_switch_off(Evidence* self, int switch) except -1 nogil:
    if self.missing.size == MOST_MISSING:
        self.missing.size, self.is_only = 0, False
    return push(&self.missing, switch)


cdef int note_solution(Evidence* self, const Engine* e, const Ints* active) except -1 nogil:
    """The engine's board has passed the last check with these switches on."""
    cdef int i
    self.has_board = self.is_only = False
    self.board = <int8_t*>resized(self.board, e.grid.rows * e.grid.cols, 1)
    write_board(e, self.board)
    self.number = self.number + 1 if self.number < UNBOUNDED else 1
    for i in range(self.checked.size if self.number == 1 else 0):
        self.checked.items[i] = 0
    for i in range(active.size):
        if active.items[i] & 1:
            self.checked.items[active.items[i] >> 1] = self.number
    self.has_board, self.has_new_clues, self.missing.size = True, False, 0
    return 0


cdef inline bint is_told_by_cells(const Ground* g) noexcept nogil:
    """Whether a board can be tested with no search, and each clue on its own."""
    return not (g.has_free_variables or g.shared.size)


cdef int show_known(const Evidence* self, Engine* e) except -1 nogil:
    cdef int8_t* truth = room_for_truth(e)
    read_full_board(e, self.board, truth)
    return show_truth(e, truth)


cdef int test_new_clues(Evidence* self, Engine* e, const Ints* active) except -1 nogil:
    """Keep the board if it passes their part of the last check. A generator's clues mostly do."""
    cdef const Ground* g = e.ground
    cdef int switch, clue
    self.has_board = self.has_new_clues = False
    if not is_told_by_cells(g):
        return 0
    show_known(self, e)
    for switch in active.items[:active.size]:
        clue = switch >> 1
        if switch & 1 and self.checked.items[clue] != self.number:
            if breaks_clue(e, clue):
                return 0
            self.checked.items[clue] = self.number
    self.has_board = True
    return 0


cdef int list_witnesses(Engine* e, int switch, const int8_t* board, Ints* cells) except -1 nogil:
    """Add cells whose colours on the board settle a switch. False if some constraint cannot say."""
    if not switch & 1:
        push(cells, cell_of_index(&e.grid, switch >> 2))
        return True
    cdef const Ground* g = e.ground
    cdef const int* record = g.constraints.items + start_of_clue(g, switch >> 1)
    cdef int end = start_of_clue(g, (switch >> 1) + 1), i, j
    cdef const Kind* kind
    cdef List[MAX_LISTS] lists
    while record < g.constraints.items + end:
        kind = &KINDS[record[GROUND_KIND]]
        if kind.witnesses == NULL:
            return False
        read_lists(record, lists)
        kind.witnesses(e, lists, board, cells)
        push(cells, record[GROUND_WHEN] >> 1)
        for i in range(kind.list_count):
            for j in range(lists[i].size if kind.types[i] == b"l" else 0):
                push(cells, lists[i].items[j] >> 1)
        record += record[GROUND_LENGTH]
    return True


cdef int list_doubts(Evidence* self, Engine* e) except -1 nogil:
    """The board's literals that settle all that is missing. False if there may be more."""
    cdef Ints* doubts = &self.doubts
    cdef int kept = 0, switch, cell, i
    cdef bint is_whole = True
    doubts.size = 0
    for i in range(self.missing.size):
        switch = self.missing.items[i]
        is_whole &= list_witnesses(e, switch, self.board, doubts)
        if switch & 1:
            # Through variables that clues share, one also bears on the cells of the others.
            is_whole &= not e.ground.shared.size
    for i in range(doubts.size):
        cell = doubts.items[i]
        if 0 < cell < e.grid.slots:  # Other variables follow from cells that are listed too.
            doubts.items[kept] = known_literal(e, self.board, cell)
            kept += 1
    doubts.size = kept
    return is_whole
