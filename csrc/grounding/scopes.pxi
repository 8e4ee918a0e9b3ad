# The operations that give cells. Where a position has no cell, they give 0.


cdef int all_cells(Engine* e, Ground* g, const List* operands) except -1 nogil:
    cdef int count = 0, place
    reserve(&g.result, e.grid.cell_count + 1)
    for place in range(e.grid.slots):
        g.result.items[count] = place
        count += e.grid.having[SHADED][place] != NEVER
    g.result.size = count
    return 0


cdef int cells_around(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """The cells at the sides of one, and its corners too if the number says so. Each comes once."""
    cdef const int* around = sides_of(&e.grid, operands[0].items[0])
    cdef uint32_t stamp = new_stamps(e, 1)
    cdef int count = 0, cell
    e.mark[0] = stamp
    reserve(&g.result, 8)
    for cell in around[:ring_size(&e.grid) if operands[1].items[0] else e.grid.degree]:
        g.result.items[count] = cell
        count += e.mark[cell] != stamp
        e.mark[cell] = stamp
    g.result.size = count
    return 0


cdef int cells_on_ray(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """From a cell in a heading, until a place would come again; the cell itself counts as having
    come if the second number says so."""
    cdef int start = operands[0].items[0], heading = operands[1].items[0]
    cdef int row = row_of(&e.grid, start), col = col_of(&e.grid, start), place
    cdef uint32_t stamp = new_stamps(e, 1)
    e.mark[0] = e.mark[start if operands[1].items[1] else 0] = stamp
    while True:
        row, col = row + STEP_ROW[heading], col + STEP_COL[heading]
        place = fold(&e.grid, row, col)
        if e.mark[place] == stamp:
            return 0
        e.mark[place] = stamp
        push(&g.result, existing(&e.grid, place))


cdef int list_line(const Grid* grid, bint is_column, int index, Ints* places) except -1 nogil:
    """A row from the left or a column from the top, holes included. It crosses no seam."""
    cdef int length = grid.rows if is_column else grid.cols, i
    cdef int place = place_at(grid, 0, index) if is_column else place_at(grid, index, 0)
    reserve(places, length)
    for i in range(length):
        places.items[places.size + i] = existing(grid, place)
        place += grid.stride if is_column else 1
    places.size += length
    return 0


cdef int all_lines(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """A group for each row or, if the number is 1, for each column."""
    cdef bint are_columns = operands[0].items[0]
    cdef int index
    for index in range(e.grid.cols if are_columns else e.grid.rows):
        push(&g.result, e.grid.rows if are_columns else e.grid.cols)
        list_line(&e.grid, are_columns, index, &g.result)
    return 0


cdef int own_line(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """The line at whose end a clue in the margin stands, or that which is so many further."""
    cdef bint is_column = not 0 <= g.item[ITEM_ROW2] < 2 * e.grid.rows
    cdef int index = g.item[ITEM_COL2 if is_column else ITEM_ROW2] >> 1
    return list_line(&e.grid, is_column, index + operands[0].items[0], &g.result)


cdef int from_own_side(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """The line of a clue in the margin, turned round if the clue is at its far end."""
    cdef bint is_near = g.item[ITEM_ROW2] < 0 or g.item[ITEM_COL2] < 0
    cdef int size = operands[0].size, i
    for i in range(size):
        push(&g.result, operands[0].items[i if is_near else size - 1 - i])
    return 0


cdef int end_to_end(Engine* e, Ground* g, const List* operands) except -1 nogil:
    return extend(&g.result, operands[0].items, operands[0].size)


cdef int picked(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """The member at an index, which counts from the end if it is negative."""
    cdef int index = operands[1].items[0]
    return push(&g.result, operands[0].items[index + (operands[0].size if index < 0 else 0)])


cdef int one_by_one(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """A group for each member."""
    cdef int i
    for i in range(operands[0].size):
        push(&g.result, 1)
        push(&g.result, operands[0].items[i])
    return 0


cdef int members_of_groups(Engine* e, Ground* g, const List* operands) except -1 nogil:
    cdef const int* group = operands[0].items
    while group < operands[0].items + operands[0].size:
        extend(&g.result, group + 1, group[0])
        group += 1 + group[0]
    return 0


cdef int starts_of_groups(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """Where each starts among the members of all, and where the last ends."""
    cdef int at = 0
    push(&g.result, 0)
    while at < operands[0].size:
        at += 1 + operands[0].items[at]
        push(&g.result, at - g.result.size)
    return 0


cdef int provided(Engine* e, Ground* g, const List* operands) except -1 nogil:
    """One empty group if a literal is ALWAYS, and else none."""
    return push(&g.result, 0) if operands[0].items[0] == ALWAYS else 0


register_operation("provided", "l", provided)
register_operation("cells", "", all_cells)
register_operation("around", "vn", cells_around)
register_operation("ray", "vn", cells_on_ray)
register_operation("lines", "n", all_lines)
register_operation("line", "n", own_line)
register_operation("inwards", "v", from_own_side)
register_operation("members", "v", members_of_groups)
register_operation("starts", "v", starts_of_groups)
register_operation("end_to_end", "v", end_to_end)
register_operation("pick", "vn", picked)
register_operation("one_by_one", "v", one_by_one)
