# Free variables, clauses, two literals that are alike, and tables.


cdef int define_free(Engine* e, const Constraint* constraint) except -1 nogil:
    return new_literal(e)


cdef inline int clause_holds(FullBoard* board, const List* lists) except -1 nogil:
    cdef int found = False, i
    for i in range(lists[0].size):
        found |= is_so(board, lists[0].items[i])
    return found


cdef int enforce_clause(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef const int* lits = constraint.lists[0].items
    if constraint.lists[0].size == 2 and constraint.guard == ALWAYS:
        keep_between_free(e, lits[0], lits[1])
        return add_either(e, lits[0], lits[1])
    e.lits.size = 0
    extend(&e.lits, lits, constraint.lists[0].size)
    if constraint.guard != ALWAYS:
        push(&e.lits, negated(constraint.guard))
    return add_clause(e, e.lits.items, e.lits.size)


cdef int define_clause(Engine* e, const Constraint* constraint) except -1 nogil:
    return any_of(e, constraint.lists[0].items, constraint.lists[0].size)


cdef int alike_holds(FullBoard* board, const List* lists) except -1 nogil:
    return is_so(board, lists[0].items[0]) == is_so(board, lists[0].items[1])


cdef int enforce_alike(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef const int* pair = constraint.lists[0].items
    cdef int place
    if constraint.guard == ALWAYS and is_cell(e, max(pair[0], pair[1])):
        if e.setup.leader == NULL:
            e.setup.leader = take_ints(e, e.grid.slots)
            for place in range(e.grid.slots):
                e.setup.leader[place] = place
        if not ((pair[0] ^ pair[1]) & 1 or is_constant(min(pair[0], pair[1]))):
            e.setup.leader[pair[1] >> 1] = e.setup.leader[pair[0] >> 1]
    add_one_of(e, negated(constraint.guard), pair[0], negated(pair[1]))
    return add_one_of(e, negated(constraint.guard), negated(pair[0]), pair[1])


cdef int define_alike(Engine* e, const Constraint* constraint) except -1 nogil:
    return alike(e, constraint.lists[0].items[0], constraint.lists[0].items[1])


cdef int table_holds(FullBoard* board, const List* lists) except -1 nogil:
    """Lists: one or more literals, and the rows end to end, with 1 for true."""
    cdef int width = lists[0].size, row, i
    for row in range(lists[1].size // width):
        for i in range(width):
            if is_so(board, lists[0].items[i]) != lists[1].items[row * width + i]:
                break
        else:
            return True
    return False


cdef const int* match_rows(Engine* e, const List* lists) except NULL nogil:
    """For each row, the literal that it is the one."""
    cdef int width = lists[0].size, rows = lists[1].size // width, row, i
    cdef int* matches = take_ints(e, rows + 1)
    for row in range(rows):
        e.lits.size = 0
        for i in range(width):
            push(&e.lits, lists[0].items[i] ^ lists[1].items[row * width + i])
        matches[row] = negated(any_of(e, e.lits.items, width))
    return matches


cdef int enforce_table(Engine* e, const Constraint* constraint) except -1 nogil:
    """A literal can have a value only if some row with that value is the one."""
    cdef const List* lists = constraint.lists
    cdef const int* matches = match_rows(e, lists)
    cdef int width = lists[0].size, i, value, row
    for i in range(width):
        for value in range(2):
            e.lits.size = 0
            push(&e.lits, negated(constraint.guard))
            push(&e.lits, lists[0].items[i] ^ value)
            for row in range(lists[1].size // width):
                if lists[1].items[row * width + i] == value:
                    push(&e.lits, matches[row])
            add_clause(e, e.lits.items, e.lits.size)
    return 0


cdef int define_table(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef const List* lists = constraint.lists
    return any_of(e, match_rows(e, lists), lists[1].size // lists[0].size)


cdef int FREE = register_kind("free", "", NULL, NULL, False, define_free, NULL, literals_alone)
cdef int CLAUSE = register_kind(
    "clause", "l", clause_holds, enforce_clause, True, define_clause, NULL, literals_alone
)
cdef int ALIKE = register_kind(
    "alike", "l", alike_holds, enforce_alike, True, define_alike, NULL, literals_alone
)
register_kind("table", "ln", table_holds, enforce_table, True, define_table, NULL, literals_alone)
