# `Connected` on any grid, cell by cell, so that its cost does not grow with the grid.
#
# - A union-find of the colour's pieces, each with a count of its exits. A piece with one exit must
#   take it, and one with none is a conflict. This alone is complete, on every geometry.
# - On a flat grid, a union-find of the walls: the other colour and the border, joined at corners
#   too. A wall that closes a loop may have split the board, and a flood from both sides tells.

# A piece's exits, one for each side that faces an undecided cell: their sum << EXIT_BITS | count.
cdef enum:
    EXIT_BITS = 22
    EXIT_COUNT = (1 << EXIT_BITS) - 1
    MAX_ARCS = 4
    BATCH_SIZE = 128
    CHANGES_PER_CELL = 16

# Cells are taken in from the trail in order. What is stored for one that is not taken is stale.
cdef struct Connectivity:
    Propagator base
    Span* span
    int color
    uint64_t* members  # these two are bitboards of the cells taken; no cell counts as a wall
    uint64_t* walls
    int64_t* parent    # these three by place; a root is its own parent
    int64_t* rank
    int64_t* exits
    int64_t cursor     # on the trail
    int64_t pieces
    int64_t member_count
    int first          # the first member
    bint wants_pass

# Where a batch of cells writes, with room made beforehand.
cdef struct Batch:
    Undo* undo
    int* narrow  # pieces that may be down to one exit

# The separate runs of wall around a cell: a position in each, and a side in the gap after each.
cdef struct Arcs:
    uint8_t count
    uint8_t wall[MAX_ARCS]
    uint8_t gap[MAX_ARCS]

cdef Arcs ARCS[2][256]


cdef void find_arcs(Arcs* table, int clockwise, int size) noexcept nogil:
    cdef Arcs* arcs = &table[by_position(clockwise, size)]
    cdef int side_steps = 2 if size == 8 else 1, step, end
    if size == 8:
        # Two side walls touch at the corner between them, whatever that holds.
        for step in range(1, 8, 2):
            clockwise |= (clockwise >> (step - 1) & clockwise >> (step + 1 & 7) & 1) << step
    if clockwise == (1 << size) - 1:
        arcs.count = 1  # A closed ring, which has a wall at side 0.
    for step in range(size):
        if clockwise >> step & 1 and not clockwise >> (step + size - 1) % size & 1:
            end = step
            while clockwise >> end % size & 1 or end % side_steps:
                end += 1
            arcs.wall[arcs.count] = position_of_step(size, step)
            arcs.gap[arcs.count] = position_of_step(size, end % size)
            arcs.count += 1


cdef void fill_arc_tables() noexcept nogil:
    cdef int clockwise
    for clockwise in range(256):
        find_arcs(ARCS[0], clockwise, 8)
    for clockwise in range(64):
        find_arcs(ARCS[1], clockwise, 6)


fill_arc_tables()


cdef inline int root_of(const Connectivity* self, int cell) noexcept nogil:
    # Nearly every cell is within two steps of its root, and those two take no branch.
    cell = <int>self.parent[self.parent[cell]]
    while self.parent[cell] != cell:
        cell = <int>self.parent[cell]
    return cell


cdef inline int unite(Connectivity* self, Batch* batch, int a, int b) noexcept nogil:
    """Join two roots, and give the one that is left."""
    if self.rank[a] < self.rank[b]:
        a, b = b, a
    batch.undo[0] = Undo(&self.rank[a], self.rank[a])
    batch.undo[1] = Undo(&self.parent[b], b)
    batch.undo += 2
    self.rank[a] += self.rank[b]
    self.parent[b] = a
    return a


cdef inline int64_t exit_to(int cell) noexcept nogil:
    return <int64_t>cell << EXIT_BITS | 1


cdef inline void set_exits(
    Connectivity* self, Batch* batch, int root, int64_t exits, int degree
) noexcept nogil:
    batch.narrow[0] = root
    batch.narrow += exits & EXIT_COUNT <= degree
    batch.undo[0] = Undo(&self.exits[root], self.exits[root])
    batch.undo += 1
    self.exits[root] = exits


cdef inline void take_member(
    Engine* e, Connectivity* self, Batch* batch, int cell, int members, int walls, int degree
) noexcept nogil:
    cdef const int* sides = sides_of(&e.grid, cell)
    cdef int joined = members & ((1 << degree) - 1), vacant = ~(members | walls), root, other, side
    cdef int64_t exits = 0
    for side in range(degree):
        exits += exit_to(sides[side]) & -<int64_t>(vacant >> side & 1)
    self.parent[cell], self.rank[cell], self.exits[cell] = cell, 1, 0
    root = root_of(self, sides[lowest_bit(joined)] if joined else cell)
    self.parent[cell] = root
    self.pieces += not joined
    self.member_count += 1
    exits += self.exits[root] - (exit_to(cell) if joined else 0)
    joined &= joined - 1
    while joined:
        other = root_of(self, sides[lowest_bit(joined)])
        joined &= joined - 1
        exits -= exit_to(cell)
        if other != root:
            exits += self.exits[other]
            root = unite(self, batch, other, root)
            self.pieces -= 1
    set_exits(self, batch, root, exits, degree)


cdef inline void take_wall(
    Engine* e, Connectivity* self, Batch* batch, int cell, int members, int degree
) noexcept nogil:
    cdef int beside = members & ((1 << degree) - 1), root
    while beside:
        root = root_of(self, sides_of(&e.grid, cell)[lowest_bit(beside)])
        beside &= beside - 1
        set_exits(self, batch, root, self.exits[root] - exit_to(cell), degree)


cdef inline int join_walls(
    Engine* e, Connectivity* self, Batch* batch, int cell, const Arcs* arcs
) except -1 nogil:
    cdef const int* around = sides_of(&e.grid, cell)
    cdef int[MAX_ARCS] roots
    cdef int root, i, j
    self.parent[cell], self.rank[cell] = cell, 1
    self.parent[cell] = self.parent[around[arcs.wall[0]] if arcs.count else cell]
    if arcs.count < 2:
        return FINE
    for i in range(arcs.count):
        roots[i] = root_of(self, around[arcs.wall[i]])
    root = roots[0]
    for i in range(1, arcs.count):
        for j in range(i):
            if roots[j] == roots[i]:
                if look_for_split(e, self, around[arcs.gap[j]], around[arcs.gap[i]]):
                    return CONFLICT
                break
        else:
            root = unite(self, batch, roots[i], root)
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
            if has_bit(self.walls, other):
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
        inside += has_bit(self.members, cells[i])
    if inside == self.member_count:
        # Either no member is known yet, or all the rest is cut off.
        self.wants_pass = True
        return FINE
    for i in range(count):
        if cut_off(e, self, cells[i]):
            return CONFLICT
    return FINE


cdef inline int cut_off(Engine* e, Connectivity* self, int cell) except -1 nogil:
    return imply(e, &self.span.base, 2 * cell + 1 - self.color, span_detail(CUT_OFF, cell, 0))


cdef int check_exits(Engine* e, Connectivity* self, int root) except -1 nogil:
    cdef int64_t exits = self.exits[root]
    cdef int count = <int>(exits & EXIT_COUNT), cell, side, other, toward = 0
    if count == 0:
        return cut_off(e, self, root)
    if count > e.grid.degree:
        return FINE
    # If all exits lead to one cell, that cell is their mean.
    cell = <int>(exits >> EXIT_BITS) // count
    if exit_to(cell) * count != exits or not is_open(e, 2 * cell):
        return FINE
    for side in range(e.grid.degree):
        other = sides_of(&e.grid, cell)[side]
        if has_bit(self.members, other) and root_of(self, other) == root:
            count -= 1
            toward = side
    if count:
        return FINE
    return imply(e, &self.span.base, 2 * cell + self.color, span_detail(GATEWAY, cell, toward))


cdef inline int take_cells(
    Engine* e, Connectivity* self, Batch* batch, int end, bint plain, int degree
) except -1 nogil:
    """Take in the trail up to `end`. The last two are constants, so each case is compiled apart."""
    cdef bint may_meet_itself = min(e.grid.rows, e.grid.cols) == 1 or e.grid.flips
    cdef int stride = e.grid.stride, position, lit, cell, members, walls
    cdef uint64_t* taken
    for position in range(self.cursor, end):
        lit = e.trail[position]
        if not is_cell(e, lit):
            continue
        cell = lit >> 1
        if plain:
            members = RING_OF_WINDOW[window_at(self.members, cell, stride)]
            walls = RING_OF_WINDOW[window_at(self.walls, cell, stride)]
        else:  # Corners matter only to walls on a flat grid.
            members = gather_ring(&e.grid, self.members, cell, degree)
            walls = gather_ring(&e.grid, self.walls, cell, degree)
        taken = &(self.members if lit & 1 == self.color else self.walls)[cell >> 6]
        batch.undo[0] = Undo(<int64_t*>taken, <int64_t>taken[0])
        batch.undo += 1
        taken[0] |= <uint64_t>1 << (cell & 63)
        if lit & 1 == self.color:
            if self.member_count == 0:
                self.first = cell
            if not plain and may_meet_itself:
                walls |= own_sides(&e.grid, cell)
            take_member(e, self, batch, cell, members, walls, degree)
            continue
        take_wall(e, self, batch, cell, members, degree)
        if plain or not e.grid.wraps:
            if join_walls(e, self, batch, cell, &ARCS[degree == 6][walls]):
                return CONFLICT
    return FINE


cdef int own_sides(const Grid* grid, int cell) noexcept nogil:
    """The sides through which a cell of a very narrow grid meets itself."""
    cdef int side, mask = 0
    for side in range(grid.degree):
        mask |= (sides_of(grid, cell)[side] == cell) << side
    return mask


cdef int propagate_connectivity(Engine* e, Propagator* base) except -1 nogil:
    cdef Connectivity* self = <Connectivity*>base
    cdef int end, outcome, i
    cdef Batch batch
    change(e, &self.pieces, self.pieces)
    change(e, &self.member_count, self.member_count)
    e.lits.size = 0
    while self.cursor < e.trail_size:
        end = <int>min(e.trail_size, self.cursor + BATCH_SIZE)
        reserve(&e.lits, BATCH_SIZE * CHANGES_PER_CELL)
        batch = Batch(undo_space(e, BATCH_SIZE * CHANGES_PER_CELL), e.lits.items + e.lits.size)
        if e.grid.plain:
            outcome = take_cells(e, self, &batch, end, True, 4)
        elif e.grid.degree == 4:
            outcome = take_cells(e, self, &batch, end, False, 4)
        else:
            outcome = take_cells(e, self, &batch, end, False, 6)
        close_undo_space(e, batch.undo)
        e.lits.size = <int>(batch.narrow - e.lits.items)
        e.effort.work += end - self.cursor
        if outcome:
            return CONFLICT
        change(e, &self.cursor, end)
    if self.pieces > 1:
        push(&e.lits, self.first)  # It may have run short of exits while it was the only piece.
        for i in range(e.lits.size):
            if check_exits(e, self, root_of(self, e.lits.items[i])):
                return CONFLICT
    if self.pieces:
        offer_pass(e, self.span, self.wants_pass)
        self.wants_pass = False
    return FINE


cdef int add_connectivity(Engine* e, Span* span) except -1 nogil:
    cdef Connectivity* self = <Connectivity*>new_propagator(
        e, "connected_pieces", sizeof(Connectivity), propagate_connectivity, NULL, INCREMENTAL,
        ALWAYS,
    )
    cdef int word
    self.span, self.color = span, span.color
    self.members = <uint64_t*>take_zeroed(e, e.grid.words * sizeof(uint64_t))
    self.walls = <uint64_t*>take(e, e.grid.words * sizeof(uint64_t))
    for word in range(e.grid.words):
        self.walls[word] = ~e.grid.exists[word]
    self.parent = <int64_t*>take(e, e.grid.slots * sizeof(int64_t))
    self.rank = <int64_t*>take(e, e.grid.slots * sizeof(int64_t))
    self.exits = <int64_t*>take(e, e.grid.slots * sizeof(int64_t))
    self.parent[0], self.rank[0] = 0, 1
    follow_cells(e, &self.base)
    return 0
