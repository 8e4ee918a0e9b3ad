# What follows from several *headcounts*: counts of how many of some cells are in a region.

cdef struct Headcount:
    Headcount* next
    Region* region
    int home
    List cells  # Headcounts of the same cells share one array.
    int low
    int high

# What the headcounts of a cell's region say, beside two exact ones.
cdef enum:
    LIKE_FIRST = 1
    LIKE_SECOND = 2
    UNLIKE_EITHER = 4


cdef Headcount* read_headcount(Engine* e, const int* record, const int** joins) except NULL nogil:
    """It has no region unless the count is one. `joins` has the record that defines a variable."""
    cdef Headcount* count = <Headcount*>take_zeroed(e, sizeof(Headcount))
    cdef List[MAX_LISTS] lists, join
    cdef int lit, i
    read_lists(record, lists)
    cdef int* cells = take_ints(e, lists[0].size)
    for i in range(lists[0].size):
        lit = lists[0].items[i]
        if not lit & 1 or joins[lit >> 1] == NULL:
            return count
        read_lists(joins[lit >> 1], join)
        if count.home and count.home != first_of(join, 0):
            return count
        count.home, cells[i] = first_of(join, 0), first_of(join, 2)
    if count.home and lists[1].size and not lists[2].size:
        count.region, count.cells = e.setup.region_at[count.home], List(cells, lists[0].size)
        count.low, count.high = lists[1].items[0], lists[1].items[lists[1].size - 1]
        count.region.is_counted = True
    return count


cdef inline bint disagree(const Headcount* a, const Headcount* b) noexcept nogil:
    return a.cells.items == b.cells.items and (a.high < b.low or b.high < a.low)


cdef inline bint agree(const Headcount* a, const Headcount* b) noexcept nogil:
    return a.cells.items == b.cells.items and a.low == b.low and a.high == b.high


cdef int set_apart(Engine* e, Headcount* count, const Headcount* other) except -1 nogil:
    """Regions that hold different numbers of the same cells are apart."""
    while other:
        if count.cells.size == other.cells.size and not memcmp(
            count.cells.items, other.cells.items, count.cells.size * sizeof(int)
        ):
            count.cells = other.cells
        if disagree(count, other):
            add_fact(e, negated(member_of(e, count.region, other.region.anchor)))
            add_fact(e, negated(member_of(e, other.region, count.region.anchor)))
        spend(e, 1 + (count.cells.size >> 4))
        other = other.next
    return 0


cdef int tally_heads(
    Engine* e, const Headcount* counts, const Headcount* first, const Headcount* second,
    int64_t* heads,
) except -1 nogil:
    """By colour, the undecided last: how many of the first's cells lie in regions that are like
    both. False if that is not known of each cell."""
    cdef int* verdict = e.scratch[0]
    cdef int cell
    heads[0] = heads[1] = heads[2] = 0
    for cell in first.cells.items[:first.cells.size]:
        verdict[cell] = 0
    while counts:
        verdict[counts.home] |= (
            LIKE_FIRST * agree(counts, first) | LIKE_SECOND * agree(counts, second)
            | UNLIKE_EITHER * (disagree(counts, first) | disagree(counts, second))
        )
        spend(e, 1)
        counts = counts.next
    for cell in first.cells.items[:first.cells.size]:
        if verdict[cell] == LIKE_FIRST | LIKE_SECOND:
            heads[2 if is_open(e, 2 * cell) else is_true(e, 2 * cell + SHADED)] += 1
        elif not verdict[cell] & UNLIKE_EITHER:
            return False
    return True


cdef int can_share_out(
    Engine* e, const Headcount* counts, const Headcount* a, const Headcount* b
) except -1 nogil:
    """The regions that are like both hold so many of each one's cells. Either way of counting
    those regions must give the same whole number."""
    cdef int64_t[3] ours, theirs
    cdef int color
    if not (0 < a.low == a.high and 0 < b.low == b.high):
        return True
    if not (tally_heads(e, counts, a, b, ours) and tally_heads(e, counts, b, a, theirs)):
        return True
    if ours[2] or theirs[2]:
        ours[0], theirs[0] = ours[0] + ours[1] + ours[2], theirs[0] + theirs[1] + theirs[2]
        ours[1] = theirs[1] = 0
    for color in range(2):
        if ours[color] % a.low or ours[color] * b.low != theirs[color] * a.low:
            return False
    return True


cdef int compare_headcounts(Engine* e) except -1 nogil:
    cdef const int* record = e.ground.constraints.items
    cdef const int** joins = <const int**>take_zeroed(e, e.ground.variable_count * sizeof(int*))
    cdef Headcount* counts = NULL
    cdef Headcount* count
    cdef const Headcount* first = NULL
    while record < e.ground.constraints.items + lasting_size(e.ground):
        if record[GROUND_KIND] == JOINED:
            joins[record[GROUND_RESULT] >> 1] = record
        elif record[GROUND_KIND] == COUNTED and not is_conditional(record):
            count = read_headcount(e, record, joins)
            if count.region:
                set_apart(e, count, counts)
                count.next, counts = counts, count
        record += record[GROUND_LENGTH]
    count = counts
    while count and not e.failed:
        first = first if first and first.home == count.home else count
        e.failed = not can_share_out(e, counts, first, count)
        count = count.next
    return 0
