# Forbidden patterns, in lanes. Each cell that is awake looks at those near it.

cdef enum:
    MOST_TERMS = 32

# Where three literals near a cell follow, so does one of the cell's own. All are offsets from it.
cdef struct Term:
    int given[3]
    int follows


cdef inline void probe_terms(const Probe* p) noexcept nogil:
    cdef Py_ssize_t a, b, c, follows
    cdef Term term
    cdef Lanes* cell
    for term in p.terms[:p.term_count]:
        a, b, c, follows = term.given[0], term.given[1], term.given[2], term.follows
        for cell in p.awake.items[:p.awake.size]:
            cell[follows] |= cell[a] & cell[b] & cell[c]


cdef inline Lanes ends_line_of_four(const Lanes* own, Py_ssize_t step) noexcept nogil:
    return (
        own[-step] & own[-2 * step] & (own[-3 * step] | own[step])
        | own[step] & own[2 * step] & (own[3 * step] | own[-step])
    )


cdef inline void probe_lines_of_four(const Probe* p, Py_ssize_t color) noexcept nogil:
    cdef Lanes* cell
    for cell in p.awake.items[:p.awake.size]:
        cell[1 - color] |= (
            ends_line_of_four(cell + color, EAST) | ends_line_of_four(cell + color, SOUTH)
        )


cdef inline void probe_blocks(const Probe* p, Py_ssize_t color) noexcept nogil:
    cdef Lanes* cell
    cdef const Lanes* own
    for cell in p.awake.items[:p.awake.size]:
        own = cell + color
        cell[1 - color] |= (
            own[EAST] & (own[SOUTH] & own[SOUTH + EAST] | own[-SOUTH] & own[EAST - SOUTH])
            | own[-EAST] & (own[SOUTH] & own[SOUTH - EAST] | own[-SOUTH] & own[-EAST - SOUTH])
        )


cdef inline void probe_rectangles(const Probe* p, Py_ssize_t color) noexcept nogil:
    """No block has just three cells of the colour."""
    cdef Py_ssize_t corner, across, along
    cdef Lanes filled, barred, sides
    cdef Lanes* cell
    cdef Lanes* own
    cdef Lanes* other
    for cell in p.awake.items[:p.awake.size]:
        own, other = cell + color, cell + 1 - color
        filled, barred = own[0], other[0]
        for corner in range(4):
            across, along = EAST if corner & 1 else -EAST, SOUTH if corner & 2 else -SOUTH
            sides = own[across] & own[along]
            filled |= sides & own[across + along]
            barred |= sides & other[across + along] | own[across + along] & (
                own[across] & other[along] | other[across] & own[along]
            )
        own[0], other[0] = filled, barred


cdef inline void probe_patterns(const Probe* p) noexcept nogil:
    cdef int color
    probe_terms(p)
    for color in range(2):
        if p.blocks >> color & 1:
            probe_blocks(p, color)
        if p.families >> 2 * THREE_OF_A_BLOCK + color & 1:
            probe_rectangles(p, color)
        if p.families >> 2 * LINE_OF_FOUR + color & 1:
            probe_lines_of_four(p, color)


cdef bint plan_terms(Probe* p, const List* shape) noexcept nogil:
    cdef const int* at = shape.items
    cdef int size = shape.size // 3, other, i, j
    cdef int[4] offsets
    if not 2 <= size <= 4 or p.term_count + size > MOST_TERMS:
        return False
    for i in range(size):
        offsets[i] = at[3 * i] * SOUTH + at[3 * i + 1] * EAST
        p.margin = max(p.margin, at[3 * i], at[3 * i + 1])
    for i in range(size):
        for j in range(3):
            other = (i + 1 + j % (size - 1)) % size
            p.terms[p.term_count].given[j] = offsets[other] - offsets[i] + at[3 * other + 2]
        p.terms[p.term_count].follows = 1 - at[3 * i + 2]
        p.term_count += 1
    return p.margin <= PROBE_MARGIN


cdef bint plan_pattern(const Engine* e, Probe* p, const List* shape) noexcept nogil:
    cdef int orientations, family = family_of_pattern(shape, &orientations)
    if p.families >> family & 1:
        return True
    if family >> 1 in (THREE_OF_A_BLOCK, LINE_OF_FOUR) or family == family_of_chains(p):
        if is_forbidden(e, family):
            p.families |= 1 << family
            p.margin = max(p.margin, (family >> 1) - 1)
            return True
    return plan_terms(p, shape)
