# Some cell has a colour, which is in the list. That seldom matters, so where a search is the only
# reader, it is left until the board is full.

cdef struct Present:
    Propagator base
    int color


cdef int is_present(FullBoard* board, const List* lists) except -1 nogil:
    return memchr(board.color, first_of(lists, 0), board.grid.slots) != NULL


cdef int propagate_present(Engine* e, Propagator* base) except -1 nogil:
    cdef int color = (<Present*>base).color, last = next_open_cell(e, 0), cell
    if next_bit(e.board[color], e.grid.words, 0) or last and next_open_cell(e, last + 1):
        return FINE
    begin_reason(e)
    for cell in range(e.grid.slots):
        if has_bit(e.board[1 - color], cell):
            because(e, 2 * cell + 1 - color)
    return conclude(e, colored(last, color))


cdef int enforce_present(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef Propagator* base = new_propagator(
        e, "present", sizeof(Present), propagate_present, NULL, PASS, ALWAYS
    )
    (<Present*>base).color, base.final = first_of(constraint.lists, 0), True
    if e.thorough:
        follow_cells(e, base)
    return 0


cdef int PRESENT = register_kind("present", "n", is_present, enforce_present)
