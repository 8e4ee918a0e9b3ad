# How large the region of a cell is, and whether another cell is in it.
# The first two lists are the cell and the literal "it is shaded", which may be a constant.


cdef int size_holds(FullBoard* board, const List* lists) except -1 nogil:
    """The third list has the allowed ranges."""
    find_regions(board)
    return is_allowed(&lists[2], board.size[board.region[first_of(lists, 0)]])


cdef inline int whole_color_asked(const Engine* e, const Constraint* constraint) noexcept nogil:
    """The region's colour if it has every cell of that; else UNDECIDED."""
    cdef int shaded = first_of(constraint.lists, 1)
    if constraint.is_conditional or not is_constant(shaded):
        return UNDECIDED
    return (shaded == ALWAYS) if is_one_region(e, shaded == ALWAYS) else UNDECIDED


cdef inline bint suits_pieces(const Engine* e, const Constraint* constraint) noexcept nogil:
    """Whether it always holds, and its third list is one range: what pieces.pxi can take."""
    return (
        e.grid.compact and not (e.thorough or constraint.is_conditional)
        and e.setup.switch == ALWAYS and constraint.lists[2].size == 2
    )


cdef bint are_sizes_alone(const Engine* e) noexcept nogil:
    """Whether no other kind of constraint needs the members of regions."""
    cdef uint64_t kinds = e.ground.kinds
    while kinds and KINDS[lowest_bit(kinds)].declare in (NULL, declare_size):
        kinds &= kinds - 1
    return kinds == 0


cdef int declare_size(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef const List* allowed = &constraint.lists[2]
    cdef int radius = UNBOUNDED
    cdef Region* region
    if whole_color_asked(e, constraint) != UNDECIDED:
        return 0
    if suits_pieces(e, constraint) and are_sizes_alone(e):
        return 0
    if constraint.is_conditional:
        # A region of at least so many cells has that many within one step fewer.
        radius = max(telling_count(allowed) - 1, 0)
    region = declare_region(e, first_of(constraint.lists, 0), first_of(constraint.lists, 1), radius)
    if not constraint.is_conditional:
        region.low = max(region.low, allowed.items[0] if allowed.size else 1)
        region.high = min(region.high, allowed.items[allowed.size - 1] if allowed.size else 0)
    return 0


cdef int bound_size(Engine* e, const void* counted, int guard, int low, int high) except -1 nogil:
    cdef const Region* region = <const Region*>counted
    if low <= region.low and high >= region.high:
        return 0
    return bound_region(e, region, guard, low, high)


cdef int enforce_size(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef int color = whole_color_asked(e, constraint), home = first_of(constraint.lists, 0)
    if color != UNDECIDED:
        return enforce_total(e, WholeColor(color, home), constraint.guard, &constraint.lists[2])
    cdef int shaded = first_of(constraint.lists, 1)
    cdef const int* ends = constraint.lists[2].items
    if suits_pieces(e, constraint) and are_sizes_alone(e):
        color = (shaded == ALWAYS) if is_constant(shaded) else UNDECIDED
        return bound_piece(e, home, color, False, ends[0], ends[1])
    cdef Tally tally = Tally(bound_size, region_of(e, home))
    return enforce_tally(e, tally, constraint.guard, &constraint.lists[2])


cdef int define_size(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef Tally tally = Tally(bound_size, region_of(e, first_of(constraint.lists, 0)))
    return define_tally(e, tally, &constraint.lists[2])


cdef int joined_holds(FullBoard* board, const List* lists) except -1 nogil:
    """The third list has the other cell."""
    find_regions(board)
    return board.region[first_of(lists, 0)] == board.region[first_of(lists, 2)]


cdef int declare_whole_region(Engine* e, const Constraint* constraint) except -1 nogil:
    declare_region(e, first_of(constraint.lists, 0), first_of(constraint.lists, 1), UNBOUNDED)
    return 0


cdef int define_joined(Engine* e, const Constraint* constraint) except -1 nogil:
    return member_of(e, region_of(e, first_of(constraint.lists, 0)), first_of(constraint.lists, 2))


register_kind("region_size", "vln", size_holds, enforce_size, True, define_size, declare_size)
cdef int JOINED = register_kind(
    "joined", "vlv", joined_holds, NULL, False, define_joined, declare_whole_region
)
