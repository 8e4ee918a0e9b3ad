# Where no line of so many cells has one colour, a straight run of a count's cells needs some of the
# other. If the runs along one axis need all that the count allows, or all but one, that bounds each
# of them and the cells left over. These bounds are added to the ground form while it is built.

cdef enum:
    MOST_SPARE = 1


cdef int state_at_most(Ground* g, const int* lits, int size, int most) except -1 nogil:
    cdef int[2] ends = [0, most]
    cdef List[3] lists = [List(lits, size), List(&ends[0], 2), List(NULL, 0)]
    if most < 0:
        return write_constraint(g, CLAUSE, ALWAYS, 0, &lists[2])
    return write_constraint(g, COUNTED, ALWAYS, 0, lists) if most < size else 0


cdef int pack_runs(
    Engine* e, List cells, uint32_t stamp, int step, int line, int color, int most
) except -1 nogil:
    """The cells are marked. At most `most` have the colour, and one of each `line` in a row."""
    cdef int* lits = e.scratch[0]  # run after run
    cdef int* ends = e.scratch[1]
    cdef int* others = e.scratch[2]
    cdef int runs = 0, size = 0, left = 0, spare = most, length, cell, i
    ends[0] = 0
    for cell in cells.items[:cells.size]:
        length = 0
        while e.mark[cell - step] != stamp and e.mark[cell + length * step] == stamp:
            lits[size + length] = others[left + length] = 2 * (cell + length * step) + color
            length += 1
        if length < line:
            left += length
        else:
            size, runs, spare = size + length, runs + 1, spare - length // line
            ends[runs] = size
    if spare > MOST_SPARE or runs == 0 or runs == 1 and left == 0:
        return 0
    for i in range(runs):
        length = ends[i + 1] - ends[i]
        state_at_most(e.ground, lits + ends[i], length, length // line + spare)
    return state_at_most(e.ground, others, left, spare)


cdef int pack_count(Engine* e, int at, int line, int color) except -1 nogil:
    """For the count that starts there in the ground form."""
    cdef List[MAX_LISTS] lists
    cdef int* cells = e.scratch[3]
    cdef int size, counted, most, lit, i
    cdef uint32_t stamp
    read_lists(e.ground.constraints.items + at, lists)
    size = lists[0].size
    if size <= line or lists[1].size == 0 or lists[2].size:
        return 0
    counted = lists[0].items[0] & 1
    most = lists[1].items[lists[1].size - 1] if counted == color else size - lists[1].items[0]
    if most > size // line + MOST_SPARE:
        return 0
    stamp = new_stamps(e, 1)
    for i in range(size):
        lit = lists[0].items[i]
        if not NEVER < lit < 2 * e.grid.slots or lit & 1 != counted or e.mark[lit >> 1] == stamp:
            return 0
        cells[i], e.mark[lit >> 1] = lit >> 1, stamp
    pack_runs(e, List(cells, size), stamp, 1, line, color, most)
    pack_runs(e, List(cells, size), stamp, e.grid.stride, line, color, most)
    return spend(e, size >> 1)


cdef int pack_counts(Engine* e) except -1 nogil:
    cdef const Ints* constraints = &e.ground.constraints
    cdef const int* record
    cdef int end = constraints.size, family, at
    e.ground.is_plain = True
    for family in range(2 * LINE_OF_THREE, 2 * (LINE_OF_FOUR + 1)):
        at = 0 if is_forbidden(e, family) else end
        while at < end:
            record = constraints.items + at
            if record[GROUND_KIND] == COUNTED and not is_conditional(record):
                pack_count(e, at, family >> 1, ~family & 1)
            at += constraints.items[at + GROUND_LENGTH]
    return 0


cdef inline void drop_packings(Engine* e) noexcept nogil:
    e.ground.constraints.size = e.setup.stated
