# What is added at the first restart, since it costs an easy puzzle more than it saves.


cdef inline bint holds_anchor(
    const Engine* e, const Region* region, const Region* other
) noexcept nogil:
    return is_true(e, member_of(e, region, other.anchor))


cdef bint is_apart_from_letters(const Engine* e, const Region* region) noexcept nogil:
    cdef const Region* other = e.setup.built
    while other:
        if other.letter and not (
            is_false(e, member_of(e, region, other.anchor))
            or other.radius == UNBOUNDED and is_false(e, member_of(e, other, region.anchor))
        ):
            return False
        other = other.next
    return True


cdef int adopt(Engine* e, Region* region, const Region* same) except -1 nogil:
    cdef int node, lit
    for node in range(1, same.size):
        lit = member_of(e, region, same.cells[node])
        add_either(e, negated(same.member[node]), lit)
        add_either(e, same.member[node], negated(lit))
    e.setup.region_at[same.anchor] = region
    return 0


cdef int discover_letters(Engine* e) except -1 nogil:
    """Regions that have turned out to be one, and apart from others, are treated as a letter's."""
    cdef Region* region = e.setup.built
    cdef Region* other
    cdef int letter = -1, node, lit
    while region:
        if (
            region.guard == ALWAYS and region.radius == UNBOUNDED and region.high == UNBOUNDED
            and not (region.letter or region.mark) and e.setup.region_at[region.anchor] == region
        ):
            other = region.next
            while other:
                if other.guard == ALWAYS and other.radius == UNBOUNDED and not other.letter:
                    if holds_anchor(e, region, other) and e.setup.region_at[other.anchor] == other:
                        adopt(e, region, other)
                other = other.next
                spend(e, 1)
            if region.is_counted and is_apart_from_letters(e, region):
                region.letter, letter = letter, letter - 1
                for node in range(1, 0 if region.is_own_image else region.size):
                    lit = region.member[node]
                    watch(e, e.setup.keeper, lit, region.cells[node])
                    if is_true(e, lit):
                        e.failed |= keep_apart(e, e.setup.keeper, lit, region.cells[node])
        region = region.next
    return 0


cdef int reinforce(Engine* e) except -1 nogil:
    cdef int color
    e.reinforce = NULL
    balance_totals(e)
    if e.setup.built == NULL:
        return 0
    compare_headcounts(e)
    settle(e)
    discover_letters(e)
    keep_regions_from_crossing(e)
    for color in range(2 if e.grid.plain else 0):
        if e.setup.connected[1 - color] and has_far_members(e, color):
            add_contacts(e, color)
    e.reinforce = route_letters
    return 0


cdef bint has_far_members(const Engine* e, int color) noexcept nogil:
    """Whether some region is to hold cells that it has yet to reach."""
    cdef const Region* region = e.setup.built
    while region and not (color_of(region) == color and (region.letter or region.is_counted)):
        region = region.next
    return region != NULL
