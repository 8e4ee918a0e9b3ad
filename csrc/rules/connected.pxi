# The cells of one colour are connected.
#
# Three layers share one span, which also explains for all of them:
# - A union-find of the colour's pieces, each with a count of its exits. A piece with one exit must
#   take it, and one with none is a conflict. This alone is complete, on every geometry.
# - On a flat grid, a union-find of the walls: the other colour and the border, joined at corners
#   too. A wall that closes a loop may have split the board, and a flood from both sides tells.
# - The span's own pass, which finds every cut cell, and is rationed.

# A piece's exits, one for each side that faces an undecided cell: their sum << EXIT_BITS | count.
cdef enum:
    EXIT_BITS = 22
    MAX_ARCS = 4

cdef struct Connectivity:
    Rule rule
    Span* span
    int color
    int64_t* parent  # 0 until the cell is taken in, then its parent, or minus the size at a root
    int64_t* exits
    int64_t cursor   # on the trail
    int64_t pieces
    int64_t members
    int first        # the first member; stale while there is none

# The separate runs of wall around a cell: a position in each, and a side in the gap after each.
cdef struct Arcs:
    uint8_t count
    uint8_t wall[MAX_ARCS]
    uint8_t gap[MAX_ARCS]

cdef Arcs ARCS[2][256]


cdef void find_arcs(Arcs* arcs, int walls, int size) noexcept nogil:
    cdef int position, previous, joined = walls, step = 2 if size == 8 else 1
    cdef int column
    if size == 8:
        # Two side walls touch at the corner between them, whatever that holds.
        for position in range(1, 8, 2):
            joined |= (walls >> (position - 1) & walls >> (position + 1 & 7) & 1) << position
    for position in range(size):
        previous = (position + size - 1) % size
        if joined >> position & 1 and not joined >> previous & 1:
            arcs.wall[arcs.count] = COLUMN_OF_POSITION[position] if size == 8 else position
            column = position
            while joined >> column % size & 1 or column % step:
                column += 1
            arcs.gap[arcs.count] = column % size // step
            arcs.count += 1
    if joined == (1 << size) - 1:
        arcs.count = 1  # A closed ring, which has a wall at side 0.


cdef void fill_arc_tables() noexcept nogil:
    """Index by the columns of `around`, in which the sides come first."""
    cdef int walls, position, columns
    for walls in range(256):
        columns = 0
        for position in range(8):
            columns |= (walls >> position & 1) << COLUMN_OF_POSITION[position]
        find_arcs(&ARCS[0][columns], walls, 8)
    for walls in range(64):
        find_arcs(&ARCS[1][walls], walls, 6)


fill_arc_tables()


cdef inline int root_of(const Connectivity* self, int cell) noexcept nogil:
    """Roots are stored one up, since the border is place 0."""
    while self.parent[cell] > 0:
        cell = <int>self.parent[cell] - 1
    return cell


cdef inline int unite(Engine* e, Connectivity* self, int a, int b) except -1 nogil:
    """Join two roots, and give the one that is left."""
    if self.parent[a] > self.parent[b]:
        a, b = b, a
    change(e, &self.parent[a], self.parent[a] + self.parent[b])
    change(e, &self.parent[b], a + 1)
    return a


cdef inline int64_t exit_to(int cell) noexcept nogil:
    return <int64_t>cell << EXIT_BITS | 1


cdef inline int take_member(Engine* e, Connectivity* self, int cell) except -1 nogil:
    cdef const int* sides = sides_of(&e.grid, cell)
    cdef int root = cell, joins = 0, side, other
    cdef int64_t exits = 0
    change(e, &self.parent[cell], -1)
    for side in range(e.grid.degree):
        other = sides[side]
        if self.parent[other] == 0:
            exits += exit_to(other)
        elif other != cell and is_true(e, colored(other, self.color)):
            exits -= exit_to(cell)
            other = root_of(self, other)
            if other != root:
                exits += self.exits[other]
                root = unite(e, self, other, root)
                joins += 1
    change(e, &self.exits[root], exits)
    if joins != 1:
        change(e, &self.pieces, self.pieces + 1 - joins)
    if self.members == 0:
        self.first = cell
    change(e, &self.members, self.members + 1)
    if exits & ((1 << EXIT_BITS) - 1) <= e.grid.degree:
        push(&e.lits, root)
    return 0


cdef inline int take_wall(Engine* e, Connectivity* self, int cell, bint floods) except -1 nogil:
    cdef const int* around = sides_of(&e.grid, cell)
    cdef int walls = 0, i, other
    for i in range(ring_size(&e.grid)):
        other = around[i]
        if self.parent[other] == 0:
            continue
        if not is_true(e, colored(other, self.color)):
            walls |= 1 << i
        elif i < e.grid.degree:
            other = root_of(self, other)
            change(e, &self.exits[other], self.exits[other] - exit_to(cell))
            if self.exits[other] & ((1 << EXIT_BITS) - 1) <= e.grid.degree:
                push(&e.lits, other)
    change(e, &self.parent[cell], -1)
    if e.grid.wraps:
        return FINE
    return join_walls(e, self, cell, &ARCS[e.grid.degree == 6][walls], floods)


cdef inline int join_walls(
    Engine* e, Connectivity* self, int cell, const Arcs* arcs, bint floods
) except -1 nogil:
    cdef const int* around = sides_of(&e.grid, cell)
    cdef int[MAX_ARCS] roots
    cdef int root = cell, i, j
    for i in range(arcs.count):
        roots[i] = root_of(self, around[arcs.wall[i]])
    for i in range(arcs.count):
        for j in range(i):
            if roots[j] == roots[i]:
                if floods and look_for_split(e, self, around[arcs.gap[j]], around[arcs.gap[i]]):
                    return CONFLICT
                break
        else:
            root = unite(e, self, roots[i], root)
    return FINE


cdef int look_for_split(Engine* e, Connectivity* self, int a, int b) except -1 nogil:
    """Flood from both cells in step, so that the smaller side pays."""
    cdef uint32_t stamp = new_stamps(e, 2)
    cdef (int*)[2] queue = [e.queue, e.queue + e.grid.slots]
    cdef int[2] head = [0, 0], tail = [1, 1]
    cdef int turn = 0, side, other
    queue[0][0], queue[1][0] = a, b
    e.mark[a], e.mark[b] = stamp, stamp + 1
    while head[turn] < tail[turn]:
        for side in range(e.grid.degree):
            other = sides_of(&e.grid, queue[turn][head[turn]])[side]
            if self.parent[other] and not is_true(e, colored(other, self.color)):
                continue
            if e.mark[other] < stamp:
                e.mark[other] = stamp + turn
                queue[turn][tail[turn]] = other
                tail[turn] += 1
            elif e.mark[other] != stamp + turn:
                return FINE  # The loop ran through holes that are not joined.
        head[turn] += 1
        turn ^= 1
        e.effort.work += 1
    return resolve_pocket(e, self, queue[turn], tail[turn])


cdef int resolve_pocket(
    Engine* e, Connectivity* self, const int* cells, int count
) except -1 nogil:
    cdef int inside = 0, i
    for i in range(count):
        inside += self.parent[cells[i]] != 0
    if inside == self.members:
        self.span.rule.due = 0  # Either no member is known yet, or all the rest is cut off.
        return FINE
    for i in range(count):
        if cut_off(e, self, cells[i]):
            return CONFLICT
    return FINE


cdef inline int cut_off(Engine* e, Connectivity* self, int cell) except -1 nogil:
    return imply(e, &self.span.rule, 2 * cell + 1 - self.color, span_detail(CUT_OFF, cell, 0))


cdef int check_exits(Engine* e, Connectivity* self, int root) except -1 nogil:
    cdef int64_t exits = self.exits[root]
    cdef int count = <int>(exits & ((1 << EXIT_BITS) - 1)), cell, side, other, toward = 0
    if count == 0:
        return cut_off(e, self, root)
    if count > e.grid.degree:
        return FINE
    # If all exits lead to one cell, that cell is their mean.
    cell = <int>(exits >> EXIT_BITS) // count
    if exit_to(cell) * count != exits or self.parent[cell]:
        return FINE
    for side in range(e.grid.degree):
        other = sides_of(&e.grid, cell)[side]
        if self.parent[other] and root_of(self, other) == root:
            count -= 1
            toward = side
    if count:
        return FINE
    return imply(e, &self.span.rule, 2 * cell + self.color, span_detail(GATEWAY, cell, toward))


cdef int propagate_connectivity(Engine* e, Rule* rule) except -1 nogil:
    cdef Connectivity* self = <Connectivity*>rule
    cdef int position = <int>self.cursor, lit, i
    # After a great many assignments, one pass is cheaper than a flood for each loop.
    cdef bint floods = 4 * (e.trail_size - position) < e.var_count
    if not floods:
        self.span.rule.due = 0
    e.lits.size = 0
    while position < e.trail_size:
        lit = e.trail[position]
        position += 1
        if not is_cell(e, lit):
            continue
        e.effort.work += 1
        if lit & 1 == self.color:
            take_member(e, self, lit >> 1)
        elif take_wall(e, self, lit >> 1, floods):
            return CONFLICT
    change(e, &self.cursor, position)
    if self.pieces > 1:
        push(&e.lits, self.first)  # It may have run short of exits while it was the only piece.
        for i in range(e.lits.size):
            if check_exits(e, self, root_of(self, e.lits.items[i])):
                return CONFLICT
    if self.pieces and next_open_cell(e, e.next_cell):
        schedule(e, &self.span.rule)
    return FINE


cdef Span* new_span_of_places(Engine* e, const int* member) except NULL nogil:
    return new_span(e, ALWAYS, member, e.grid.slots, e.grid.around, 8)


cdef int add_connected(Engine* e, const int* args, int count) except -1 nogil:
    cdef Connectivity* self = <Connectivity*>new_rule(
        e, sizeof(Connectivity), propagate_connectivity, NULL, INCREMENTAL, ALWAYS
    )
    cdef int* member = take_ints(e, e.grid.slots)
    cdef int place
    self.color = args[0]
    for place in range(e.grid.slots):
        member[place] = colored(existing(&e.grid, place), self.color)
    self.span = new_span_of_places(e, member)
    self.span.color = self.color
    self.parent = <int64_t*>take_zeroed(e, e.grid.slots * sizeof(int64_t))
    self.exits = <int64_t*>take_zeroed(e, e.grid.slots * sizeof(int64_t))
    self.parent[0] = -1
    follow_cells(e, &self.rule)
    e.setup.connected[self.color] = True
    e.default_color = self.color
    if e.setup.connected[1 - self.color]:
        add_planar_facts(e)
    return 0


cdef int add_connected_within(Engine* e, const int* args, int count) except -1 nogil:
    """The true ones among some cell literals are connected through those cells."""
    cdef int degree = e.grid.degree, size = 1, node, side, lit, other
    cdef int* member = take_ints(e, count + 1)
    cdef int* adjacent = <int*>take_zeroed(e, (count + 1) * degree * sizeof(int))
    cdef uint32_t stamp = new_stamps(e, 1)
    member[0] = NEVER
    for node in range(count):
        lit = cell_literal(e, args[node])
        if lit != NEVER and e.mark[lit >> 1] != stamp:
            e.mark[lit >> 1], e.parent[lit >> 1], member[size] = stamp, size, lit
            size += 1
    for node in range(1, size):
        for side in range(degree):
            other = sides_of(&e.grid, member[node] >> 1)[side]
            adjacent[node * degree + side] = e.parent[other] if e.mark[other] == stamp else 0
    return watch_members(e, new_span(e, ALWAYS, member, size, adjacent, degree))
