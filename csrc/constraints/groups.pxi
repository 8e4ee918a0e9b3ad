# A *group* is a list of cells of one colour on which several constraints may meet: bounds on their
# count, that they connect, and that their count differs from another group's. These are gathered
# first. A group that has few ways to be filled then becomes one table of them.

cdef enum:
    MOST_TABLED_CELLS = 30
    MOST_ROWS = 400  # and the most steps that are taken to find them

cdef struct Group:
    const int* lits
    int size
    int low
    int high
    bint is_connected
    int* equals    # if it is compared, for each total: the literal that it is the one
    Group* next
    Group* next_at  # with the same first cell


cdef int find_group(Engine* e, const int* lits, int size, Group** found) except -1 nogil:
    """Sets `found` if there are some literals, all of different cells and of one colour."""
    cdef Setup* setup = e.setup
    cdef uint32_t stamp = new_stamps(e, 1)
    cdef Group* group
    cdef int is_mixed = False, cell, i
    if size == 0 or not is_cell(e, lits[0]):
        return 0
    if setup.group_at == NULL:
        setup.group_at = <Group**>take_zeroed(e, e.grid.slots * sizeof(Group*))
    group = setup.group_at[lits[0] >> 1]
    for i in range(4):  # Those of a room are among the last few.
        if group == NULL:
            break
        if group.size == size and not memcmp(group.lits, lits, size * sizeof(int)):
            found[0] = group
            return 0
        group = group.next_at
    e.mark[0] = stamp
    for i in range(size):
        cell = lits[i] >> 1 if is_cell(e, lits[i]) else 0
        is_mixed |= (lits[i] ^ lits[0]) & 1 | (e.mark[cell] == stamp)
        e.mark[cell] = stamp
    if is_mixed:
        return 0
    group = <Group*>take(e, sizeof(Group))
    group.lits, group.size, group.low, group.high = keep_ints(e, lits, size), size, 0, size
    group.is_connected, group.equals = False, NULL
    group.next, group.next_at = setup.groups, setup.group_at[lits[0] >> 1]
    setup.groups = setup.group_at[lits[0] >> 1] = group
    found[0] = group
    return 0


# Lists the ways to fill a group. An *item* is a cell of it, or several that are known to be alike.
cdef struct Filling:
    int lits[64]    # the items; then the totals that are compared; then what the items imply
    int size
    int items
    int low
    int high
    bint is_connected
    bint says_more  # than the bounds alone
    int weight[MOST_TABLED_CELLS]
    int weight_from[MOST_TABLED_CELLS + 1]
    uint64_t implies[MOST_TABLED_CELLS]   # these four are bits for `lits`
    uint64_t excludes[MOST_TABLED_CELLS]
    uint64_t beside[MOST_TABLED_CELLS]
    uint64_t of_total[MOST_TABLED_CELLS + 1]
    int steps_left
    int count
    uint64_t rows[MOST_ROWS]


cdef bint fill_on(
    Filling* self, uint64_t row, uint64_t offered, uint64_t met, int total
) noexcept nogil:
    """Add the rows that go on from this one with some of the items offered, and with those that
    they bring within reach. False if they are too many."""
    cdef uint64_t longer, further
    cdef int item, reached
    while offered:
        item = lowest_bit(offered)
        offered &= offered - 1
        longer, reached = row | self.implies[item], total + self.weight[item]
        self.steps_left -= 1
        if self.steps_left < 0:
            return False
        if total + self.weight_from[item] < self.low:
            break
        self.rows[self.count] = longer | self.of_total[reached]
        self.count += (reached >= self.low) & (reached <= self.high)
        further = offered
        if self.is_connected and total == 0:
            further, met = 0, met | <uint64_t>1 << item
        if reached < self.high and not fill_on(
            self, longer, (further | self.beside[item] & ~met) & ~self.excludes[item],
            met | self.beside[item] | self.excludes[item], reached,
        ):
            return False
    return True


cdef inline void note_implied(
    Engine* e, Filling* self, int item, int lit, uint32_t stamp
) noexcept nogil:
    """`e.scratch[0]` has the index of each marked cell among the literals."""
    cdef int* index_of = e.scratch[0]
    cdef int cell = lit >> 1, index
    if not (is_cell(e, lit) and is_open(e, lit)):
        return
    if e.mark[cell] != stamp:
        if self.size == 64:
            return
        e.mark[cell], index_of[cell], self.lits[self.size] = stamp, self.size, lit
        self.size += 1
    index = index_of[cell]
    if index >= self.items:
        self.implies[item] |= <uint64_t>(self.lits[index] == lit) << index
    elif self.lits[index] != lit:
        self.excludes[item] |= <uint64_t>1 << index
        self.excludes[index] |= <uint64_t>1 << item
        self.says_more = True


cdef void read_surroundings(Engine* e, Filling* self, uint32_t stamp) noexcept nogil:
    """What each item rules out, by the clauses of two that there are so far, and what it joins."""
    cdef const Watches* watches
    cdef int item, lit, other, i
    for item in range(self.items):
        lit, watches = self.lits[item], &e.watches[self.lits[item]]
        for i in range(watches.size):
            if watches.items[i].ref == BINARY:
                note_implied(e, self, item, watches.items[i].blocker, stamp)
        if e.setup.diagonals and e.setup.diagonals.color == lit & 1:
            for i in range(4):
                note_implied(e, self, item, 2 * sides_of(&e.grid, lit >> 1)[i] + (~lit & 1), stamp)
        for i in range(e.grid.degree if self.is_connected else 0):
            other = sides_of(&e.grid, lit >> 1)[i]
            self.beside[item] |= (
                <uint64_t>((e.mark[other] == stamp) & (<uint32_t>e.scratch[0][other] < self.items))
                << (e.scratch[0][other] & 63)
            )


cdef void list_items(Engine* e, const Group* group, Filling* self, uint32_t stamp) noexcept nogil:
    cdef const int* leader = NULL if group.is_connected else e.setup.leader
    cdef int color = group.lits[0] & 1, size = 0, cell, i
    self.low, self.high, self.is_connected = group.low, group.high, group.is_connected
    for i in range(group.size):
        cell = leader[group.lits[i] >> 1] if leader else group.lits[i] >> 1
        if e.mark[cell] != stamp:
            e.mark[cell], e.scratch[0][cell], self.lits[size] = stamp, size, 2 * cell + color
            self.weight[size], self.implies[size] = 0, <uint64_t>1 << size
            self.excludes[size] = self.beside[size] = 0
            size += 1
        self.weight[e.scratch[0][cell]] += 1
    self.says_more, self.items, self.weight_from[size] = size < group.size, size, 0
    for i in range(size - 1, -1, -1):
        self.weight_from[i] = self.weight_from[i + 1] + self.weight[i]
    for i in range(size if group.is_connected else 0):
        self.weight_from[i] = group.size
    for i in range(group.size + 1):
        self.of_total[i] = 0
        if group.equals and not is_constant(group.equals[i]):
            self.lits[size], self.of_total[i] = group.equals[i], <uint64_t>1 << size
            size += 1
    self.size = size


cdef int tabulate(Engine* e, const Group* group) except -1 nogil:
    """Whether it could be done, and was worth it."""
    cdef Filling filling
    cdef uint32_t stamp = new_stamps(e, 1)
    cdef uint64_t offered = 0
    cdef int exact, item
    list_items(e, group, &filling, stamp)
    exact = filling.size
    if group.is_connected or not e.setup.leader:  # Else most clauses of two only say "alike".
        read_surroundings(e, &filling, stamp)
    if not (filling.says_more or group.is_connected or group.equals):
        return False
    for item in range(filling.items):
        offered |= <uint64_t>(not is_false(e, filling.lits[item])) << item
    filling.rows[0], filling.count = filling.of_total[0], group.low == 0
    filling.steps_left = 24 if CHECKED else MOST_ROWS - 2
    if not fill_on(&filling, 0, offered, ~offered, 0):
        return False
    spend(e, filling.count >> 2)
    add_rows(e, filling.lits, filling.size, exact, filling.rows, filling.count)
    return True


cdef int bound_group(Engine* e, const Group* group) except -1 nogil:
    """Cells that are alike count as one, with a weight."""
    cdef int[2] ends = [group.low, group.high]
    cdef uint32_t stamp = new_stamps(e, 1)
    cdef List lits = List(e.scratch[1], 0), weights = List(e.scratch[2], 0)
    cdef int cell, i
    for i in range(group.size if e.setup.leader else 0):
        cell = e.setup.leader[group.lits[i] >> 1]
        if e.mark[cell] != stamp:
            e.mark[cell], e.scratch[0][cell] = stamp, lits.size
            e.scratch[1][lits.size], e.scratch[2][lits.size] = 2 * cell + (group.lits[0] & 1), 0
            lits.size = weights.size = lits.size + 1
        e.scratch[2][e.scratch[0][cell]] += 1
    if 0 < lits.size < group.size:
        return add_total(e, ALWAYS, &lits, &weights, List(&ends[0], 2))
    return bound_count(e, ALWAYS, group.lits, group.size, group.low, group.high)


cdef inline void steer_by_group(Engine* e, const Group* group) noexcept nogil:
    """Cells under a tight bound are good to decide first, and in the rarer colour."""
    cdef bint is_tight = min(group.high, group.size - group.low) <= 2
    cdef int lit
    for lit in group.lits[:group.size if group.high < group.size else 0]:
        prefer(e, lit ^ (2 * group.high > group.size))
        suggest(e, lit >> 7, <uint64_t>1 << (lit >> 1 & 63), is_tight)


cdef int build_group(Engine* e, const Group* group) except -1 nogil:
    if group.low > group.high:
        return add_fact(e, NEVER)
    if group.is_connected and group.lits[0] & 1 == SHADED:
        note_piece(e, group)
    steer_by_group(e, group)
    if 0 < group.high and group.low < group.size <= MOST_TABLED_CELLS:
        if group.is_connected or group.equals or e.setup.leader or (
            group.low >= 2 and (e.has_watches or e.setup.diagonals != NULL)
        ):
            if tabulate(e, group):
                return 0
    if group.is_connected:
        connect_within(e, ALWAYS, group.lits, group.size)
    if group.equals and group.low < group.high:
        add_counter(e, group.lits, group.size, group.equals)
    return bound_group(e, group)


cdef int build_groups(Engine* e) except -1 nogil:
    cdef Setup* setup = e.setup
    cdef Group* group = setup.groups
    if group == NULL:
        return 0
    keep_rivals_unequal(e, setup.rivals)
    if not e.thorough:
        take_shortcuts(e, group)
    while group:
        setup.group_at[group.lits[0] >> 1] = NULL
        build_group(e, group)
        group = group.next
    balance_bands(e, setup.groups)
    setup.groups, setup.rivals = NULL, NULL
    return 0
