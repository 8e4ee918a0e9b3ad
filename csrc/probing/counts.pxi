# Clauses, literals that are alike, and counts, in lanes.

cdef enum:
    LARGEST_UNARY = 3
    NO_HIGH = LARGEST_UNARY + 2
    FEW_BITS = 3
    MANY_BITS = 7

# Where the guard follows, from `low` to `high` of the literals are true. Either both are at most
# LARGEST_UNARY, with NO_HIGH for no bound, or `low` is -1 and `high` is counted in binary.
cdef struct LaneCount:
    Cells lits
    Lanes* guard
    int low
    int high


cdef inline void probe_in_unary(const LaneCount* count) noexcept nogil:
    cdef Lanes[NO_HIGH + 2] true  # by number: at least so many are
    cdef Lanes[LARGEST_UNARY + 2] possible
    cdef Lanes true1 = NO_LANES, true2 = NO_LANES, true3 = NO_LANES, true4 = NO_LANES
    cdef Lanes open1 = NO_LANES, open2 = NO_LANES, open3 = NO_LANES, open4 = NO_LANES
    cdef Lanes yes, no, full, scarce
    cdef Lanes* lit
    for lit in count.lits.items[:count.lits.size]:
        yes, no = lit[0], negation(lit)[0]
        true4, true3, true2 = true4 | true3 & yes, true3 | true2 & yes, true2 | true1 & yes
        open4, open3, open2 = open4 | open3 & ~no, open3 | open2 & ~no, open2 | open1 & ~no
        true1, open1 = true1 | yes, open1 | ~no
    true[0], true[1], true[2], true[3], true[4] = ALL_LANES, true1, true2, true3, true4
    true[NO_HIGH], true[NO_HIGH + 1] = NO_LANES, NO_LANES
    possible[0], possible[1], possible[2] = ALL_LANES, open1, open2
    possible[3], possible[4] = open3, open4
    full, scarce = count.guard[0] & true[count.high], count.guard[0] & ~possible[count.low + 1]
    negation(count.guard)[0] |= true[count.high + 1] | ~possible[count.low]
    for lit in count.lits.items[:count.lits.size]:
        yes, no = lit[0], negation(lit)[0]
        lit[0], negation(lit)[0] = yes | scarce & ~no, no | full & ~yes


cdef inline void probe_clause(const LaneCount* count) noexcept nogil:
    cdef Lanes one_open = NO_LANES, two_open = NO_LANES, last
    cdef Lanes* lit
    for lit in count.lits.items[:count.lits.size]:
        two_open, one_open = two_open | one_open & ~negation(lit)[0], one_open | ~negation(lit)[0]
    last = count.guard[0] & ~two_open
    negation(count.guard)[0] |= ~one_open
    for lit in count.lits.items[:count.lits.size]:
        lit[0] |= last & ~negation(lit)[0]


cdef inline void probe_in_binary(const LaneCount* count, int bits) noexcept nogil:
    """The digits start at minus the bound, so that they overflow when it is reached."""
    cdef Lanes[MANY_BITS] digits
    cdef Lanes full = NO_LANES, beyond = NO_LANES, carry
    cdef Lanes* lit
    cdef int i
    for i in range(bits):
        digits[i] = all_if(-count.high >> i & 1)
    for lit in count.lits.items[:count.lits.size]:
        carry = lit[0]
        for i in range(bits):
            digits[i], carry = digits[i] ^ carry, digits[i] & carry
        full |= carry
    for i in range(bits):
        beyond |= digits[i]
    negation(count.guard)[0] |= full & beyond
    full &= count.guard[0]
    for lit in count.lits.items[:count.lits.size]:
        negation(lit)[0] |= full & ~lit[0]


cdef inline void probe_counts(const Probe* p) noexcept nogil:
    cdef const LaneCount* count = p.counts
    cdef const LaneCount* end = count + p.count_count
    while count < end:
        if count.low == 1 and count.high == NO_HIGH:
            probe_clause(count)
        elif count.low >= 0:
            probe_in_unary(count)
        elif count.high <= 1 << FEW_BITS:
            probe_in_binary(count, FEW_BITS)
        else:
            probe_in_binary(count, MANY_BITS)
        count += 1


cdef inline void probe_pairs(const Probe* p) noexcept nogil:
    cdef Py_ssize_t i
    cdef Lanes* a
    cdef Lanes* b
    for i in range(0, p.pairs.size, 2):
        a, b = p.pairs.items[i], p.pairs.items[i + 1]
        a[0], b[0] = a[0] | negation(b)[0], b[0] | negation(a)[0]


cdef inline void probe_alike(const Probe* p) noexcept nogil:
    """All tell their leaders, and then hear from them."""
    cdef Py_ssize_t hearer, i
    cdef Lanes* a
    cdef Lanes* b
    for hearer in range(2):
        for i in range(0, p.alike.size, 2):
            a, b = p.alike.items[i + hearer], p.alike.items[i + 1 - hearer]
            a[0], negation(a)[0] = a[0] | b[0], negation(a)[0] | negation(b)[0]


cdef inline void plan_pair(Probe* p, const int* pair) noexcept nogil:
    add_cell(&p.pairs, lanes_of(p, pair[0]))
    add_cell(&p.pairs, lanes_of(p, pair[1]))


cdef inline void plan_alike(Probe* p, const int* pair) noexcept nogil:
    cdef Lanes* leader = lanes_of(p, pair[0])
    if p.alike.size and p.alike.items[p.alike.size - 1] == leader:
        leader = p.alike.items[p.alike.size - 2]
    add_cell(&p.alike, leader)
    add_cell(&p.alike, lanes_of(p, pair[1]))


cdef inline void add_count(Probe* p, Cells lits, Lanes* guard, int low, int high) noexcept nogil:
    p.counts[p.count_count] = LaneCount(lits, guard, low, high)
    p.count_count += 1


cdef inline bint suits_unary(int size, int low, int high) noexcept nogil:
    return low <= LARGEST_UNARY and (high <= LARGEST_UNARY or high == size)


cdef inline void plan_count(
    Probe* p, Cells* room, const List* listed, Lanes* guard, int low, int high
) noexcept nogil:
    """It takes up to two places in `room` for each literal."""
    cdef Lanes** lits = room.items + room.size
    cdef Lanes** negations = lits + listed.size
    cdef int size = 0, true = 0, i
    for i in range(listed.size):
        lits[size] = lanes_of(p, listed.items[i])
        negations[size] = negation(lits[size])
        true += is_fact(lits[size])
        size += not (is_fact(lits[size]) | is_fact(negations[size]))
    room.size += 2 * listed.size
    low, high = max(low - true, 0), min(high - true, size)
    if low > high:
        negation(guard)[0] = ALL_LANES
    elif low == 0 and high == size:
        pass
    elif is_fact(guard) and (high == 0 or low == size):
        for i in range(size):
            (lits[i] if high else negations[i])[0] = ALL_LANES
    elif is_fact(guard) and size == 2 and low < high:
        for i in range(size):
            add_cell(&p.pairs, lits[i] if low else negations[i])
    elif suits_unary(size, low, high):
        add_count(p, Cells(lits, size), guard, low, high if high < size else NO_HIGH)
    elif suits_unary(size, size - high, size - low):
        add_count(p, Cells(negations, size), guard, size - high, size - low if low else NO_HIGH)
    else:
        if high < size and high <= 1 << MANY_BITS:
            add_count(p, Cells(lits, size), guard, -1, high)
        if low and size - low <= 1 << MANY_BITS:
            add_count(p, Cells(negations, size), guard, -1, size - low)
