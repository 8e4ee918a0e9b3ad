# Runs rounds until they find no more. Then each lane is told what the others imply about it: if one
# literal leads to another, the opposite of the second leads to the opposite of the first.

cdef enum:
    LANES = 64 * LANE_WORDS
    QUIET_ROUNDS = 2  # before the implications are turned, and as many after


cdef inline void start_planes(Probe* p) noexcept nogil:
    fill_margin(p, 0, p.margin, NO_LANES, NO_LANES)
    start_areas(p)
    if p.connected != UNDECIDED:
        start_news(p, CUT_OFF_NEWS, all_if(not has_chains(p)))
    if p.no_loops != UNDECIDED:
        fill_margin(p, SEES_OUTSIDE, 1, ALL_LANES, ALL_LANES)
    if p.line != UNDECIDED:
        fill_margin(p, OFF_LINE, 1, ALL_LANES, NO_LANES)
    if p.path_ends[0]:
        start_news(p, LINE_NEWS, NO_LANES)


cdef inline void keep_facts(const Probe* p, Py_ssize_t at) noexcept nogil:
    cdef Lanes* cell
    for cell in p.cells.items[:p.cells.size]:
        cell[at], cell[at + 1] = all_if(is_fact(cell + at)), all_if(is_fact(cell + at + 1))


cdef inline void take_lanes_back(const Probe* p) noexcept nogil:
    keep_facts(p, 0)
    if p.path_ends[0]:
        keep_facts(p, OFF_LINE)
    p.board[NEVER] = NO_LANES


cdef inline void deal_lanes(Probe* p) noexcept nogil:
    """To the first undecided cells. The board has facts alone."""
    cdef Lanes** undecided = p.undecided.items
    cdef Lanes** awake = p.awake.items
    cdef Lanes* cell
    cdef Py_ssize_t count = 0, lane
    for cell in p.cells.items[:p.cells.size]:
        undecided[count] = awake[count] = cell
        count += not (is_fact(cell) | is_fact(cell + 1))
    p.undecided.size = p.awake.size = count
    for lane in range(0, 2 * count, 2):
        cell = undecided[lane >> 1]
        notes_of(cell).lane = lane if lane < LANES else -1
        if lane < LANES:
            (<uint64_t*>cell)[lane >> 6] = <uint64_t>1 << (lane & 63)
            (<uint64_t*>(cell + 1))[lane >> 6] = <uint64_t>2 << (lane & 63)
    if p.connected != UNDECIDED:
        start_relays(p)
    if p.path_ends[0]:
        clear_news(p, LINE_NEWS)
    if p.falls:
        forget_falls(p)


cdef inline void run_round(Probe* p, Lanes live) noexcept nogil:
    probe_pairs(p)
    probe_alike(p)
    probe_counts(p)
    probe_patterns(p)
    probe_areas(p)
    if p.connected != UNDECIDED and p.anchor == NULL:
        seek_anchor(p)
    if has_chains(p):
        follow_chains(p, p.connected)
    elif p.anchor and p.line == UNDECIDED:
        follow_exits(p, p.connected)
    if p.line != UNDECIDED:
        probe_line(p, p.line)
    if p.room_count:
        connect_rooms(p, live)
    if p.falls:
        probe_gravity(p)
    p.rounds += 1


cdef inline void run_floods(Probe* p, Lanes live) noexcept nogil:
    if p.connected != UNDECIDED:
        if not has_chains(p):
            find_fences(p)
        keep_in_one_piece(p, p.connected, 1 - p.connected, p.anchor, live)
    if p.no_loops != UNDECIDED:
        keep_walls_outside(p, p.no_loops, live)
    if p.path_ends[0]:
        keep_in_one_piece(p, ON_LINE, OFF_LINE, p.path_ends[0], live)


cdef inline Lanes failed_lanes(const Probe* p) noexcept nogil:
    cdef Lanes failed = p.board[NEVER]
    cdef Lanes* cell
    for cell in p.cells.items[:p.cells.size]:
        failed |= cell[0] & cell[1]
    return failed


cdef inline Py_ssize_t take_facts(Probe* p, Lanes failed) noexcept nogil:
    """Gives how many cells are newly known."""
    cdef (Lanes*)[MOST_PROBED_CELLS] found
    cdef Lanes** undecided = p.undecided.items
    cdef Lanes** awake = p.awake.items
    cdef Py_ssize_t size = p.undecided.size, count = 0, kept = 0, i
    cdef Lanes unshaded, shaded
    cdef Lanes* cell
    cdef bint is_backwards = p.rounds & 1, is_known
    for i in range(size):
        cell = undecided[i]
        unshaded, shaded = cell[UNSHADED] | failed, cell[SHADED] | failed
        is_known = any_lane(in_both(unshaded) | in_both(shaded))
        awake[size - 1 - i if is_backwards else i] = found[count] = undecided[kept] = cell
        count, kept = count + is_known, kept + 1 - is_known
    p.awake.size, p.undecided.size = size, kept
    for cell in found[:count]:
        cell[any_lane(in_both(cell[SHADED] | failed))] = ALL_LANES
    return count


cdef inline bint lacks_lanes(const Probe* p) noexcept nogil:
    return notes_of(p.undecided.items[p.undecided.size - 1]).lane < 0


cdef inline void swap_corners(Lanes* rows, int width, uint64_t low_halves) noexcept nogil:
    """One step of transposing the squares of 64 bits that these 64 rows make."""
    cdef Lanes differ, mask = every_word(low_halves)
    cdef Py_ssize_t i, upper
    for i in range(32):
        upper = i + (i & -width)
        differ = (rows[upper] >> width ^ rows[upper + width]) & mask
        rows[upper] ^= differ << width
        rows[upper + width] ^= differ


cdef inline void turn_implications(const Probe* p) noexcept nogil:
    cdef Lanes[LANES] rows
    cdef Lanes turned = NO_LANES
    cdef const uint64_t* square
    cdef Lanes* cell
    cdef Py_ssize_t lane, word, color
    memset(rows, 0, sizeof(rows))
    for cell in p.undecided.items[:p.undecided.size]:
        lane = notes_of(cell).lane
        if lane >= 0:
            rows[lane], rows[lane + 1] = cell[1], cell[0]
    for lane in range(0, LANES, 64):
        swap_corners(rows + lane, 32, 0x00000000FFFFFFFFULL)
        swap_corners(rows + lane, 16, 0x0000FFFF0000FFFFULL)
        swap_corners(rows + lane, 8, 0x00FF00FF00FF00FFULL)
        swap_corners(rows + lane, 4, 0x0F0F0F0F0F0F0F0FULL)
        swap_corners(rows + lane, 2, 0x3333333333333333ULL)
        swap_corners(rows + lane, 1, 0x5555555555555555ULL)
    for cell in p.undecided.items[:p.undecided.size]:
        lane = notes_of(cell).lane
        for color in range(2 if lane >= 0 else 0):
            for word in range(LANE_WORDS):
                square = <uint64_t*>&rows[64 * word + (lane & 63) + color]
                (<uint64_t*>&turned)[word] = square[lane >> 6]
            cell[1 - color] |= turned


cdef inline void run_probe "fs_probe"(void* probe) noexcept nogil:
    cdef Probe* p = <Probe*>probe
    cdef Lanes failed = NO_LANES
    cdef int quiet = 0  # rounds since the last fact
    cdef bint has_gained = False  # since the last deal
    start_planes(p)
    deal_lanes(p)
    while p.undecided.size and p.rounds < p.most_rounds and quiet < 2 * QUIET_ROUNDS:
        run_round(p, ~failed)
        if quiet == QUIET_ROUNDS - 1:
            run_floods(p, ~failed)
        failed = failed_lanes(p)
        if any_lane(in_both(failed)):
            p.is_refuted = True
            return
        quiet = 0 if take_facts(p, failed) else quiet + 1
        has_gained |= quiet == 0
        if quiet == QUIET_ROUNDS and lacks_lanes(p) and has_gained:
            take_lanes_back(p)
            deal_lanes(p)
            failed, quiet, has_gained = NO_LANES, 0, False
        elif quiet == QUIET_ROUNDS:
            turn_implications(p)
