# The operations on clues, each of which is known by its index among the items.


cdef int clues_of_family(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """Those of a family, or all for 0."""
    cdef const int* program = g.program
    cdef const int* offsets = g.items.items
    cdef int wanted = operands[0].items[0], count = 0, family, i
    reserve(&g.result, g.items.size)
    cdef int* found = g.result.items
    for i in range(g.items.size):
        family, found[count] = program[offsets[i] + ITEM_FAMILY], i
        count += family == wanted if wanted else family != 0
    g.result.size = count
    return spend(e, g.items.size >> 3)


cdef int clues_by_label(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """Those that have the label of another clue or, if the number is 0, those that have not."""
    cdef int label = item_at(g, operands[1].items[0])[ITEM_LABEL], i
    for i in range(operands[0].size):
        if (item_at(g, operands[0].items[i])[ITEM_LABEL] == label) == operands[2].items[0]:
            push(&g.result, operands[0].items[i])
    return spend(e, operands[0].size >> 3)


cdef int homes_of_clues(Engine* e, Ground* g, const List* operands) except -1 nogil:
    cdef int[4] cells
    cdef int i
    for i in range(operands[0].size):
        list_cells_of_clue(&e.grid, item_at(g, operands[0].items[i]), cells)
        push(&g.result, cells[0])
    return 0


cdef int touched_by_clues(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """Four places for each."""
    cdef int[4] cells
    cdef int i
    for i in range(operands[0].size):
        memset(cells, 0, sizeof(cells))
        list_cells_of_clue(&e.grid, item_at(g, operands[0].items[i]), cells)
        extend(&g.result, cells, 4)
    return 0


cdef int honesty_of_clues(Engine* e, Ground* g, const List* operands) except -1 nogil:
    cdef int i
    for i in range(operands[0].size):
        push(&g.result, g.honest.items[operands[0].items[i]])
    return 0


cdef int presence_of_clues(Engine* e, Ground* g, const List* operands) except -1 nogil:
    cdef int i
    for i in range(operands[0].size):
        push(&g.result, g.honest.items[operands[0].items[i]] if g.without_liars else ALWAYS)
    return 0


cdef int own_label(Engine* e, Ground* g, const List* operands) except -1 nogil:
    return push(&g.result, g.item[ITEM_LABEL])


cdef int own_place(Engine* e, Ground* g, const List* operands) except -1 nogil:
    return extend(&g.result, g.item + ITEM_ROW2, 2)


register_operation("clues", "n", clues_of_family)
register_operation("by_label", "vvn", clues_by_label)
register_operation("homes", "v", homes_of_clues)
register_operation("touched", "v", touched_by_clues)
register_operation("honest", "v", honesty_of_clues)
register_operation("present", "v", presence_of_clues)
register_operation("label", "", own_label)
register_operation("place", "", own_place)
