# Regions that all have two cells, or all three, in lanes.


cdef inline void bar_dominoes(const Probe* p, Py_ssize_t color) noexcept nogil:
    cdef Lanes* cell
    cdef const Lanes* own
    cdef const Lanes* other
    cdef Lanes both_ways
    cdef Py_ssize_t i
    for cell in p.cells.items[:p.cells.size]:
        own, other = cell + color, cell + 1 - color
        both_ways = other[0] | own[-EAST] | own[-SOUTH] | own[SOUTH + EAST]
        cell[NO_DOMINO] = both_ways | other[EAST] | own[2 * EAST] | own[EAST - SOUTH] | own[SOUTH]
        cell[NO_DOMINO + 1] = (
            both_ways | other[SOUTH] | own[2 * SOUTH] | own[SOUTH - EAST] | own[EAST]
        )
    for i in range(p.rows):
        p.board[FIRST_CELL + i * SOUTH + (p.cols - 1) * EAST + NO_DOMINO] = ALL_LANES
    for i in range(p.cols):
        p.board[FIRST_CELL + (p.rows - 1) * SOUTH + i * EAST + NO_DOMINO + 1] = ALL_LANES


cdef inline void probe_dominoes(const Probe* p, Py_ssize_t color) noexcept nogil:
    """A cell's last domino is laid. With two left at right angles, the cell between is free."""
    cdef Lanes* cell
    cdef Lanes* own
    cdef Lanes* other
    cdef Lanes north, east, south, west, upwards, downwards, level, upright
    bar_dominoes(p, color)
    for cell in p.cells.items[:p.cells.size]:
        own, other = cell + color, cell + 1 - color
        north, south = cell[NO_DOMINO + 1 - SOUTH], cell[NO_DOMINO + 1]
        west, east = cell[NO_DOMINO - EAST], cell[NO_DOMINO]
        other[0] |= north & east & south & west
        level, upright = own[0] & north & south, own[0] & east & west
        upwards, downwards = own[0] & south & ~north, own[0] & north & ~south
        east, west = west & ~east, east & ~west  # Now: the only way along the row.
        own[EAST] |= level & east
        own[-EAST] |= level & west
        own[SOUTH] |= upright & downwards
        own[-SOUTH] |= upright & upwards
        other[SOUTH + EAST] |= downwards & east
        other[SOUTH - EAST] |= downwards & west
        other[EAST - SOUTH] |= upwards & east
        other[-EAST - SOUTH] |= upwards & west


cdef inline Lanes may_end(const Lanes* cell, Py_ssize_t color, Py_ssize_t step) noexcept nogil:
    """Whether the neighbour at that step can have the colour, and no other neighbour of it."""
    cdef Py_ssize_t aside = SOUTH if step == EAST or step == -EAST else EAST
    cdef const Lanes* own = cell + step + color
    return cell[step + NO_WALL] & ~(own[step] | own[aside] | own[-aside])


cdef inline void find_arms(const Probe* p, Py_ssize_t color) noexcept nogil:
    """A piece of three is a middle and two *arms*."""
    cdef Lanes north, east, south, west, free_north, free_east, free_south, free_west
    cdef Lanes* cell
    for cell in p.cells.items[:p.cells.size]:
        cell[NO_WALL] = ~cell[1 - color]
    for cell in p.cells.items[:p.cells.size]:
        north, east = may_end(cell, color, -SOUTH), may_end(cell, color, EAST)
        south, west = may_end(cell, color, SOUTH), may_end(cell, color, -EAST)
        free_north, free_east = ~cell[color - SOUTH], ~cell[color + EAST]
        free_south, free_west = ~cell[color + SOUTH], ~cell[color - EAST]
        cell[ARMS + TO_NORTH] = cell[NO_WALL] & north & (
            south & free_east & free_west | free_south & (east & free_west | west & free_east)
        )
        cell[ARMS + TO_SOUTH] = cell[NO_WALL] & south & (
            north & free_east & free_west | free_north & (east & free_west | west & free_east)
        )
        cell[ARMS + TO_EAST] = cell[NO_WALL] & east & (
            west & free_north & free_south | free_west & (north & free_south | south & free_north)
        )
        cell[ARMS + TO_WEST] = cell[NO_WALL] & west & (
            east & free_north & free_south | free_east & (north & free_south | south & free_north)
        )


cdef inline Lanes does_without(
    Lanes a, Lanes b, Lanes c, Lanes from_a, Lanes from_b, Lanes from_c
) noexcept nogil:
    """Whether a cell can be in a piece by three of its sides: as its middle, or as an arm."""
    return a & b | c & (a | b) | from_a | from_b | from_c


cdef inline void probe_trominoes(const Probe* p, Py_ssize_t color) noexcept nogil:
    """A cell of the colour takes each neighbour that it cannot do without."""
    cdef Lanes north, east, south, west, from_north, from_east, from_south, from_west, taken
    cdef Lanes* cell
    cdef Lanes* own
    cdef const Lanes* arms
    find_arms(p, color)
    for cell in p.slanted.items[:p.cells.size]:
        own, arms = cell + color, cell + ARMS
        north, east, south, west = arms[TO_NORTH], arms[TO_EAST], arms[TO_SOUTH], arms[TO_WEST]
        from_north, from_south = arms[TO_SOUTH - SOUTH], arms[TO_NORTH + SOUTH]
        from_west, from_east = arms[TO_EAST - EAST], arms[TO_WEST + EAST]
        taken = north | east | south | west | from_north | from_east | from_south | from_west
        cell[1 - color] |= ~taken
        taken &= own[0]
        own[-SOUTH] |= taken & ~does_without(east, south, west, from_east, from_south, from_west)
        own[SOUTH] |= taken & ~does_without(east, north, west, from_east, from_north, from_west)
        own[EAST] |= taken & ~does_without(north, south, west, from_north, from_south, from_west)
        own[-EAST] |= taken & ~does_without(north, south, east, from_north, from_south, from_east)


cdef inline void start_areas(const Probe* p) noexcept nogil:
    if p.area == 2:
        fill_margin(p, NO_DOMINO, 1, ALL_LANES, ALL_LANES)
    elif p.area == 3:
        fill_margin(p, NO_WALL, 1, NO_LANES, NO_LANES)
        start_news(p, ARMS, NO_LANES)


cdef inline void probe_areas(const Probe* p) noexcept nogil:
    if p.area == 2:
        probe_dominoes(p, p.area_color)
    elif p.area == 3:
        probe_trominoes(p, p.area_color)


cdef inline bint plan_areas(Probe* p, const int* numbers) noexcept nogil:
    if p.area or not 2 <= numbers[1] <= 3:
        return False
    p.area_color, p.area, p.margin = numbers[0], numbers[1], max(p.margin, numbers[1] - 1)
    return True
