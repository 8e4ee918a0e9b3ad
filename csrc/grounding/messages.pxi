# What a clue tells the rules that read it, and what a rule shares with its clues.


cdef int tell(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """A clue's code may start with some of these, whose numbers `told` reads where they stand."""
    return 0


cdef int TELL = register_operation("tell", "n", tell)


cdef int told_by_clues(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """What each tells at an index; the last list for one that tells nothing or is muted."""
    cdef const int* program = g.program
    cdef const int* offsets = g.items.items
    cdef const int* item
    cdef const int* code
    cdef int index = operands[1].items[0], clue, _
    cdef bint all_active = g.active == NULL
    cdef Ints* result = &g.result
    for clue in operands[0].items[:operands[0].size]:
        item = program + offsets[clue]
        code = item + ITEM_HEADER
        if not (all_active or is_active(g, clue)) or item[ITEM_LENGTH] == ITEM_HEADER or (
            code[0] != TELL
        ):
            extend(result, operands[2].items, operands[2].size)
            continue
        for _ in range(index):
            code += 2 + code[1]
        if code[1] == 1:
            push(result, code[2])
        else:
            extend(result, code + 2, code[1])
    return 0


cdef int as_constants(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """ALWAYS for each number but 0."""
    cdef int i
    for i in range(operands[0].size):
        push(&g.result, ALWAYS if operands[0].items[i] else NEVER)
    return 0


cdef int share(Engine* e, Ground* g, const List* operands) except -1 nogil:
    g.shared = List(keep_ints(e, operands[0].items, operands[0].size), operands[0].size)
    return 0


cdef int shared_at(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """The literals at these indices of what a rule has shared."""
    cdef int i
    g.is_plain = False
    for i in range(operands[0].size):
        push(&g.result, g.shared.items[operands[0].items[i]])
    return 0


cdef int is_on_trial(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """Whether the constraints at hand decide if a clue lies."""
    return push(&g.result, ALWAYS if g.may_lie else NEVER)


cdef int let_rings_wait(Engine* e, Ground* g, const List* operands) except -1 nogil:
    g.rings_wait = True
    return 0


register_operation("rings_wait", "", let_rings_wait)
register_operation("told", "vnn", told_by_clues)
register_operation("constants", "n", as_constants)
register_operation("share", "l", share)
register_operation("shared", "n", shared_at)
register_operation("on_trial", "", is_on_trial)
