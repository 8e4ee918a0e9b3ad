# Cells that have one or two neighbours of their own kind, in lanes. Those on the *line* are either
# the cells of a colour, or those of the path through a colour that is a tree.


cdef inline void count_neighbours(const Probe* p) noexcept nogil:
    cdef Lanes on_north, on_east, on_south, on_west, north, east, south, west, full, scarce
    cdef Lanes* cell
    cdef Lanes* on
    cdef Lanes* off
    cdef Lanes** turn = first_in_turn(p, &p.slanted)
    cdef Py_ssize_t way = way_of_turn(p), _
    for _ in range(p.cells.size):
        cell, turn = turn[0], turn + way
        on, off = cell + ON_LINE, cell + OFF_LINE
        on_north, on_east, on_south, on_west = on[-SOUTH], on[EAST], on[SOUTH], on[-EAST]
        north, east, south, west = off[-SOUTH], off[EAST], off[SOUTH], off[-EAST]
        off[0] |= (
            all_by_flag(notes_of(cell).least[0]) & north & east & south & west
            | all_by_flag(notes_of(cell).least[1]) & three_of(north, east, south, west)
            | all_by_flag(notes_of(cell).most[0]) & two_of(on_north, on_east, on_south, on_west)
            | all_by_flag(notes_of(cell).most[1]) & three_of(on_north, on_east, on_south, on_west)
        )
        full = on[0] & (
            all_by_flag(notes_of(cell).most[0]) & (on_north | on_east | on_south | on_west)
            | all_by_flag(notes_of(cell).most[1]) & two_of(on_north, on_east, on_south, on_west)
        )
        scarce = on[0] & (
            all_by_flag(notes_of(cell).least[0]) & three_of(north, east, south, west)
            | all_by_flag(notes_of(cell).least[1]) & two_of(north, east, south, west)
        )
        on[-SOUTH], off[-SOUTH] = on_north | scarce & ~north, north | full & ~on_north
        on[EAST], off[EAST] = on_east | scarce & ~east, east | full & ~on_east
        on[SOUTH], off[SOUTH] = on_south | scarce & ~south, south | full & ~on_south
        on[-EAST], off[-EAST] = on_west | scarce & ~west, west | full & ~on_west


cdef inline void join_the_path(const Probe* p, Py_ssize_t color) noexcept nogil:
    """The news: the sender leads to the path. A cell that leads there in two ways is on it."""
    cdef Lanes north, east, south, west, own, on, between
    cdef Lanes* cell
    cdef Lanes* news
    cdef Lanes** turn = first_in_turn(p, &p.slanted)
    cdef Py_ssize_t way = way_of_turn(p), _
    for _ in range(p.cells.size):
        cell, turn = turn[0], turn + way
        news, own, on = cell + LINE_NEWS, cell[color], cell[ON_LINE]
        north, south = news[TO_SOUTH - SOUTH], news[TO_NORTH + SOUTH]
        west, east = news[TO_EAST - EAST], news[TO_WEST + EAST]
        news[TO_NORTH] = on | own & (east | west | south)
        news[TO_SOUTH] = on | own & (east | west | north)
        news[TO_EAST] = on | own & (north | south | west)
        news[TO_WEST] = on | own & (north | south | east)
        between = two_of(north, east, south, west)
        cell[ON_LINE] = on | between & own
        cell[1 - color] |= between & cell[OFF_LINE]
        cell[OFF_LINE] |= cell[1 - color]


cdef inline void probe_line(const Probe* p, Py_ssize_t color) noexcept nogil:
    cdef Lanes is_all = all_if(p.path_ends[0] == NULL), failed = NO_LANES
    cdef Lanes* cell
    if p.path_ends[0]:
        join_the_path(p, color)
    else:
        for cell in p.cells.items[:p.cells.size]:
            cell[ON_LINE], cell[OFF_LINE] = cell[color], cell[1 - color]
    count_neighbours(p)
    for cell in p.cells.items[:p.cells.size]:
        cell[color] |= cell[ON_LINE]
        cell[1 - color] |= is_all & cell[OFF_LINE]
        failed |= cell[ON_LINE] & cell[OFF_LINE]
    p.board[NEVER] |= failed


cdef bint begin_line(Probe* p, int color) noexcept nogil:
    if p.line == UNDECIDED:
        p.line = color
        fill_cells(p, OFF_LINE, NO_LANES, NO_LANES)
    return p.line == color


cdef bint plan_neighbours(Probe* p, const List* lists) noexcept nogil:
    cdef const int* numbers = lists[0].items
    cdef int low = numbers[1], high = numbers[2], place
    if not (low == 0 and 0 <= high <= 1 or 2 <= low <= 3 and high >= 4):
        return False
    if p.path_ends[0] or not begin_line(p, numbers[0]):
        return False
    for place in lists[1].items[:lists[1].size]:
        if low:
            notes_of(p.of_variable[place]).most[low - 2] = -1
        else:
            notes_of(p.of_variable[place]).least[high] = -1
    return True


cdef inline bint is_line_end(const Probe* p, const Lanes* cell) noexcept nogil:
    return notes_of(cell).most[0] and is_fact(cell + p.line)


cdef void run_between_ends(Probe* p) noexcept nogil:
    """A connected line with no branch and two known ends has two neighbours at each other cell."""
    cdef Lanes* cell
    cdef int ends = 0
    for cell in p.cells.items[:p.cells.size]:
        if not (notes_of(cell).most[0] or notes_of(cell).most[1]):
            return
        ends += is_line_end(p, cell)
    for cell in p.cells.items[:p.cells.size if ends == 2 else 0]:
        notes_of(cell).least[1] |= -(not is_line_end(p, cell))


cdef bint plan_route(Probe* p, const List* lists, int result) noexcept nogil:
    """As in `define_route`. Whether the colour is a tree is checked later."""
    cdef int color = first_of(lists, 0), avoided = first_of(lists, 3) if lists[3].size else 0, i
    cdef (Lanes*)[2] ends
    cdef Lanes* cell
    for i in range(2):
        if lists[1 + i].size != 1 or first_of(lists, 1 + i) == 0:
            return False
        ends[i] = p.of_variable[first_of(lists, 1 + i)]
    if ends[0] == ends[1] or not (is_fact(ends[0] + color) and is_fact(ends[1] + color)):
        return False
    if p.line == UNDECIDED:
        begin_line(p, color)
        for cell in p.cells.items[:p.cells.size]:
            i = cell != ends[0] and cell != ends[1]
            notes_of(cell).least[i] = notes_of(cell).most[i] = -1
        for i in range(2):
            p.path_ends[i], ends[i][ON_LINE] = ends[i], ALL_LANES
    p.of_variable[result >> 1] = p.of_variable[avoided] + ON_LINE if avoided else p.board + NEVER
    return p.line == color and p.path_ends[0] == ends[0] and p.path_ends[1] == ends[1]
