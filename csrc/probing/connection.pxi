# A connected colour, and one with no loop, in lanes. A cell of the other colour is a wall.
#
# A flood is complete, but starts anew each time, so it waits until the rounds find nothing. *News*
# go from each cell to each neighbour, and say what lies on the sender's side. They are exact only
# where that side is a tree, but they are kept from round to round.


cdef inline Lanes fence_beside(const Lanes* cell, Py_ssize_t step) noexcept nogil:
    return all_by_flag(notes_of(cell + min(step, 0)).fenced[step == SOUTH or step == -SOUTH])


cdef inline Lanes flood_across(const Probe* p, Py_ssize_t wall, Py_ssize_t way) noexcept nogil:
    """Spread REACHED south and east, or north and west for -1. Gives the lanes that gain."""
    cdef Py_ssize_t rows = p.rows, cols = p.cols, down = way * SOUTH, along = way * EAST, row, _
    cdef Lanes* first = p.cells.items[0 if way > 0 else p.cells.size - 1]
    cdef Lanes* cell
    cdef Lanes gained = NO_LANES, reached, before
    for row in range(rows):
        cell, reached = first + row * down, NO_LANES
        for _ in range(cols):
            before = cell[REACHED] | cell[REACHED - down] & ~fence_beside(cell, -down)
            reached = (before | reached & ~fence_beside(cell, -along)) & ~cell[wall]
            gained |= reached ^ cell[REACHED]
            cell[REACHED], cell = reached, cell + along
    return gained


cdef inline void flood_lanes(const Probe* p, Py_ssize_t wall, Lanes live) noexcept nogil:
    """The walls are at that offset."""
    flood_across(p, wall, 1)
    while any_lane(flood_across(p, wall, -1) & live) and any_lane(flood_across(p, wall, 1) & live):
        pass


cdef inline void keep_in_one_piece(
    const Probe* p, Py_ssize_t own, Py_ssize_t wall, const Lanes* anchor, Lanes live
) noexcept nogil:
    """With no anchor, each lane starts from its first cell of the colour, if it has one."""
    cdef Lanes started = all_if(anchor != NULL)
    cdef Lanes* cell
    for cell in p.cells.items[:p.cells.size]:
        cell[REACHED] = cell[own] & ~started
        started |= cell[own]
    if anchor:
        (<Lanes*>anchor)[REACHED] = ALL_LANES
    flood_lanes(p, wall, live)
    for cell in p.cells.items[:p.cells.size]:
        cell[wall] |= started & ~cell[REACHED]


cdef inline void find_fences(const Probe* p) noexcept nogil:
    """There is one between two cells if, where one is tried in the colour, the other is a wall."""
    cdef Py_ssize_t wall = 1 - p.connected
    cdef Lanes* cell
    cdef int lane
    for cell in p.undecided.items[:p.undecided.size]:
        lane = notes_of(cell).lane
        if lane >= 0:
            notes_of(cell).fenced[0] |= -has_lane(cell + EAST + wall, lane + p.connected)
            notes_of(cell).fenced[1] |= -has_lane(cell + SOUTH + wall, lane + p.connected)


cdef inline void start_relays(Probe* p) noexcept nogil:
    cdef const Cells* order = &p.cells if has_chains(p) else &p.slanted
    clear_news(p, CUT_OFF_NEWS)
    p.relays = order[0]


cdef inline void keep_relays(Probe* p, Lanes** first) noexcept nogil:
    """They were listed backwards, so that news travel far both ways."""
    p.relays = Cells(first, p.spare_relays + p.cells.size - first)
    p.spare_relays, p.other_relays = p.other_relays, p.spare_relays


cdef inline void follow_exits(Probe* p, Py_ssize_t color) noexcept nogil:
    """The news: the sender cannot reach the anchor but through the hearer."""
    cdef const Lanes* anchor = p.anchor
    cdef Lanes north, east, south, west, wall
    cdef Lanes* cell
    cdef Lanes* own
    cdef Lanes* news
    cdef Lanes** kept = p.spare_relays + p.cells.size
    for cell in p.relays.items[:p.relays.size]:
        (kept - 1)[0] = cell
        kept -= not is_fact(cell + 1 - color)
        own, news, wall = cell + color, cell + CUT_OFF_NEWS, cell[1 - color]
        north, south = news[TO_SOUTH - SOUTH], news[TO_NORTH + SOUTH]
        west, east = news[TO_EAST - EAST], news[TO_WEST + EAST]
        own[0] |= north & own[-SOUTH] | east & own[EAST] | south & own[SOUTH] | west & own[-EAST]
        if cell == anchor:
            continue
        north, south = north | fence_beside(cell, -SOUTH), south | fence_beside(cell, SOUTH)
        west, east = west | fence_beside(cell, -EAST), east | fence_beside(cell, EAST)
        news[TO_NORTH], news[TO_SOUTH] = wall | east & west & south, wall | east & west & north
        news[TO_EAST], news[TO_WEST] = wall | north & south & west, wall | north & south & east
        cell[1 - color] = wall | north & south & east & west
    keep_relays(p, kept)


cdef inline int family_of_chains(const Probe* p) noexcept nogil:
    """That of two walls side by side, if diagonals.pxi could take over; else -1."""
    if p.connected == UNDECIDED or min(p.rows, p.cols) == 1:
        return -1
    return 2 * LINE_OF_TWO + 1 - p.connected


cdef inline bint has_chains(const Probe* p) noexcept nogil:
    return family_of_chains(p) >= 0 and p.families >> family_of_chains(p) & 1


cdef inline void follow_chains(Probe* p, Py_ssize_t color) noexcept nogil:
    """No walls touch. The news: the sender is a wall whose chain runs away to the border."""
    cdef Lanes north, east, south, west, border, rising, falling
    cdef Lanes* cell
    cdef Lanes* wall
    cdef Lanes* news
    cdef Lanes** kept = p.spare_relays + p.cells.size
    for cell in p.relays.items[:p.relays.size]:
        (kept - 1)[0] = cell
        kept -= not is_fact(cell + color)
        wall, news = cell + 1 - color, cell + CUT_OFF_NEWS
        north, south = news[TO_SOUTH - SOUTH + EAST], news[TO_NORTH + SOUTH - EAST]
        west, east = news[TO_EAST - SOUTH - EAST], news[TO_WEST + SOUTH + EAST]
        border = all_by_flag(notes_of(cell).on_border)
        rising, falling = north | south | border, east | west | border
        news[TO_NORTH], news[TO_SOUTH] = wall[0] & (falling | south), wall[0] & (falling | north)
        news[TO_EAST], news[TO_WEST] = wall[0] & (rising | west), wall[0] & (rising | east)
        cell[color] |= (
            north & south | rising & (east | west) | east & west | (north | south) & falling
            | wall[-SOUTH] | wall[EAST] | wall[SOUTH] | wall[-EAST]
        )
    keep_relays(p, kept)


cdef inline void seek_anchor(Probe* p) noexcept nogil:
    cdef Lanes* cell
    for cell in p.cells.items[:p.cells.size]:
        if is_fact(cell + p.connected):
            p.anchor = cell
            return


cdef inline void keep_walls_outside(const Probe* p, Py_ssize_t color, Lanes live) noexcept nogil:
    """The colour has no loop, so each wall reaches the outside, by sides or corners."""
    cdef Lanes gained = live, sees
    cdef Lanes* cell
    cdef Lanes* at
    cdef Py_ssize_t size = p.cells.size, i
    fill_cells(p, SEES_OUTSIDE, NO_LANES, NO_LANES)
    while any_lane(gained & live):
        gained = NO_LANES
        for i in range(-size, size):
            cell = p.slanted.items[i if i >= 0 else ~i]
            at = cell + SEES_OUTSIDE
            sees = at[-SOUTH - EAST] | at[-SOUTH] | at[EAST - SOUTH] | at[SOUTH - EAST] | at[SOUTH]
            sees = (sees | at[SOUTH + EAST] | at[-EAST] | at[EAST]) & ~cell[color]
            gained = NO_LANES if i == 0 else gained
            gained, at[0] = gained | sees & ~at[0], sees
    for cell in p.cells.items[:size]:
        cell[color] |= ~cell[SEES_OUTSIDE]
