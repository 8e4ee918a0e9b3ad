# Tests every fact and constraint on a full board, by code that keeps no state from the search.
# Variables that a constraint defines are worked out anew. Only free ones are taken from the search.


class InternalError(RuntimeError):
    """The search went wrong. No input may cause this."""


cdef int8_t* room_for_truth(Engine* e) except NULL nogil:
    cdef Ground* g = e.ground
    g.truth.size = 0
    reserve(&g.truth, g.variable_count // 2 + 1)
    return <int8_t*>g.truth.items


cdef inline int keeps_record(FullBoard* board, const int* record) except -1 nogil:
    cdef List[MAX_LISTS] lists
    if record[GROUND_KIND] == CLAUSE:  # The commonest kind is not worth a call.
        lists[0] = List(record + GROUND_HEADER + 1, record[GROUND_HEADER])
        return clause_holds(board, lists)
    read_lists(record, lists)
    return KINDS[record[GROUND_KIND]].holds(board, lists)


cdef inline int breaks_any(Engine* e, FullBoard* board, int start, int end) except -1 nogil:
    cdef int8_t* truth = <int8_t*>board.truth
    cdef const int* record = e.ground.constraints.items + start
    cdef const int* stop = e.ground.constraints.items + end
    cdef int result, holds = True
    while record < stop:
        result = record[GROUND_RESULT]
        if record[GROUND_KIND] == FREE:
            holds = is_true(e, engine_literal(e, result))
        elif is_so(board, record[GROUND_WHEN]):
            holds = keeps_record(board, record)
            if not (holds or result):
                return True
            if board.work:
                spend(e, board.work)
                board.work = 0
        if result:
            truth[result], truth[negated(result)] = holds, not holds
        record += record[GROUND_LENGTH]
    return False


cdef inline int show_truth(Engine* e, const int8_t* truth) except -1 nogil:
    if e.ground.board == NULL:
        e.ground.board = new_full_board(e)
    show_board(e.ground.board, truth)
    return 0


cdef inline int passes_lasting_tests(Engine* e) except -1 nogil:
    """Those that a Solver cannot take away, on the board that is shown."""
    cdef Ground* g = e.ground
    cdef int keeps_facts = True, lit
    for lit in g.facts.items[:g.facts.size]:
        keeps_facts &= is_so(g.board, lit)
    return keeps_facts and not breaks_any(e, g.board, 0, lasting_size(g))


cdef inline int breaks_clue(Engine* e, int clue) except -1 nogil:
    cdef Ground* g = e.ground
    return breaks_any(e, g.board, start_of_clue(g, clue), start_of_clue(g, clue + 1))


cdef int passes_every_test(Engine* e, const int8_t* truth) except -1 nogil:
    """`truth` has the literals of the cells, and room for the rest."""
    cdef const Ints* switched = &e.ground.switched
    cdef int clue
    show_truth(e, truth)
    if not passes_lasting_tests(e):
        return False
    for clue in range(switched.size // 2):
        if is_true(e, switched.items[2 * clue + 1]) and breaks_clue(e, clue):
            return False
    return True


cdef int is_solution(Engine* e) except -1 nogil:
    cdef int8_t* truth = <int8_t*>memcpy(room_for_truth(e), e.value, 2 * e.grid.slots)
    cdef int i
    for i in range(e.assumptions.size):  # They say which clues of a Solver count.
        if not is_true(e, e.assumptions.items[i]):
            return False
    return not next_open_cell(e, 0) and passes_every_test(e, truth)


cdef int check_solution(Engine* e) except -1 nogil:
    if not is_solution(e):
        with gil:
            raise InternalError("the search ended on a board that is no solution: please report it")
    return 0


cdef bint read_full_board(const Engine* e, const int8_t* cells, int8_t* truth) noexcept nogil:
    """Fill in the truth of each cell's literals. Whether just the grid's cells have a colour."""
    cdef const Grid* grid = &e.grid
    cdef Py_ssize_t cols = grid.cols, col  # As ints, they would not be vectorised.
    cdef int colored_cells = 0, row, place
    cdef int8_t* pair
    memset(truth, 0, 2 * grid.slots)
    for row in range(grid.rows):
        place = place_at(grid, row, 0)
        pair = truth + 2 * place
        for col in range(cols):
            pair[2 * col], pair[2 * col + 1] = cells[col] == UNSHADED, cells[col] == SHADED
            colored_cells += <uint8_t>cells[col] <= SHADED
        for col in range(cols if grid.has_holes else 0):
            if cells[col] >= 0 and not has_bit(grid.exists, place + <int>col):
                return False
        cells += cols
    truth[ALWAYS] = True
    return colored_cells == grid.cell_count


cdef int verify_board(Engine* e, const int8_t* cells) except -1 nogil:
    """Whether these cells are a whole solution of what is ground, which has no free variable."""
    cdef int8_t* truth = room_for_truth(e)
    return read_full_board(e, cells, truth) and passes_every_test(e, truth)
