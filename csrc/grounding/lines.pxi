# The operations that look along rows and columns. Some state their constraints themselves, since
# there are hundreds and each is tiny.

cdef enum:
    NUMBER_HASHES = 32

cdef int[2] AT_MOST_ONE = [0, 1]


cdef int cells_at_distance(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """The cells so many steps up, down, left and right of one. Each comes once."""
    cdef int home = operands[0].items[0], steps = operands[1].items[0], heading, cell
    cdef int row = row_of(&e.grid, home), col = col_of(&e.grid, home)
    cdef uint32_t stamp = new_stamps(e, 1)
    e.mark[0] = stamp
    for heading in range(0, 8 if steps else 0, 2):
        cell = locate(&e.grid, row + steps * STEP_ROW[heading], col + steps * STEP_COL[heading])
        if e.mark[cell] != stamp:
            e.mark[cell] = stamp
            push(&g.result, cell)
    return 0


cdef int own_list(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """What the clue at hand tells first. bindings/puzzles.pxi puts a clue's own list there."""
    return extend(&g.result, g.item + ITEM_HEADER + 2, g.item[ITEM_HEADER + 1])


cdef int ordinals_of(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """1, 2, 3, ..., one for each member."""
    cdef int i
    for i in range(operands[0].size):
        push(&g.result, i + 1)
    return 0


cdef inline int state_at_most_one(Ground* g, int* lits, int size) except -1 nogil:
    cdef List[3] lists = [List(lits, size), List(&AT_MOST_ONE[0], 2), List(NULL, 0)]
    cdef int[2] pair
    if size > 2:
        return state(g, COUNTED, ALWAYS, lists)
    if size == 2:
        pair[0], pair[1], lists[0] = negated(lits[0]), negated(lits[1]), List(&pair[0], 2)
        state(g, CLAUSE, ALWAYS, lists)
    return 0


cdef inline int join_line(
    int* earlier, int* repeated, int repeats, int* latest, Py_ssize_t entry
) noexcept nogil:
    cdef int before = latest[0]
    earlier[entry], repeated[repeats], latest[0] = before, <int>entry, <int>entry
    return repeats + (before != 0)


cdef int state_no_repeats(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """Of the clues in one row or column that tell one number, other than 0, at most one is on the
    colour. Lists: centred clues in reading order, their numbers, and the colour.

    A clue has an entry for its row and one for its column. Each points to the last before it in
    that line whose number has the same hash, and entry 0 is none.
    """
    cdef int count = operands[0].size, color = operands[2].items[0], repeats = 0, last_row2 = -1
    cdef const int* program = g.program
    cdef const int* offsets = g.items.items
    cdef const int* clues = operands[0].items
    cdef const int* numbers = operands[1].items - 1
    cdef int* earlier = take_ints(e, 5 * count + 4)
    cdef int* repeated = earlier + 2 * count + 2
    cdef int* lits = repeated + 2 * count + 1
    cdef int* in_columns = <int*>take_zeroed(e, e.grid.cols * NUMBER_HASHES * sizeof(int))
    cdef int[NUMBER_HASHES] in_row
    cdef int* slot
    cdef const int* item
    cdef Py_ssize_t clue, entry, size, number
    cdef int first_lit = 0
    for clue in range(1, count + 1):
        item, number = program + offsets[clues[clue - 1]], numbers[clue]
        if item[ITEM_ROW2] != last_row2:
            memset(in_row, 0, sizeof(in_row))
            last_row2 = item[ITEM_ROW2]
            first_lit = 2 * place_at(&e.grid, last_row2 >> 1, 0) + color
        if number == 0:
            continue
        lits[clue], number = first_lit + item[ITEM_COL2], number & NUMBER_HASHES - 1
        slot = in_columns + item[ITEM_COL2] * (NUMBER_HASHES // 2) + number
        repeats = join_line(earlier, repeated, repeats, &in_row[number], 2 * clue)
        repeats = join_line(earlier, repeated, repeats, slot, 2 * clue + 1)
    while repeats:
        repeats -= 1
        entry, size = repeated[repeats], 1
        clue = entry >> 1
        e.queue[0], slot = lits[clue], &earlier[entry]
        while slot[0]:
            entry = slot[0]
            e.effort.work += 1
            if numbers[entry >> 1] != numbers[clue]:
                slot = &earlier[entry]
                continue
            slot[0], earlier[entry] = earlier[entry], 0  # It leaves the list.
            e.queue[size] = lits[entry >> 1]
            size += e.queue[size] != e.queue[size - 1]
        state_at_most_one(g, e.queue, size)
        spend(e, 1)
    return spend(e, count >> 2)


cdef int state_no_bend_at_holes(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """No three cells of the colour are in a 2x2 block with a hole."""
    cdef int other = 1 - operands[0].items[0], cell, side, first, second
    cdef int[3] lits
    for cell in range(e.grid.slots if e.grid.has_holes else 0):
        for side in range(4):
            first, second = sides_of(&e.grid, cell)[side], sides_of(&e.grid, cell)[side + 1 & 3]
            if first and second and not sides_of(&e.grid, cell)[4 + side]:
                if cell != first != second != cell:
                    lits = [2 * cell + other, 2 * first + other, 2 * second + other]
                    state_clause(g, lits, 3)
    return 0


register_operation("at_distance", "vn", cells_at_distance)
register_operation("own_list", "", own_list)
register_operation("ordinals", "v", ordinals_of)
register_operation("no_repeats", "vnn", state_no_repeats)
register_operation("no_bend_at_holes", "n", state_no_bend_at_holes)
