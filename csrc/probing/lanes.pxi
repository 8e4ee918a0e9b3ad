# A *probe* tries both colours of up to 128 cells at once, before the engine is built. Each trial
# has a *lane*: one bit of a wide word. A literal's word has the lanes in which it follows.
# Lanes 2i and 2i + 1 try the two colours of one cell, so what follows in both is a fact. A lane in
# which a literal and its opposite follow has *failed*, and may then hold anything.
#
# A *round* applies each constraint once to all lanes, with no branch that depends on them. Bits are
# only ever set, and nothing is explained. A round need not be complete, only sound.
#
# A cell has two words in each *plane*. The planes and their rows lie at fixed distances, so that
# all that is near a cell is a constant offset from it.

cdef extern from "lanes.h" nogil:
    ctypedef uint64_t Lanes "fs_lanes"
    enum: LANE_WORDS "FS_LANE_WORDS"
    Lanes NO_LANES "FS_NO_LANES"
    Lanes ALL_LANES "FS_ALL_LANES"
    Lanes EVEN_LANES "FS_EVEN_LANES"
    Lanes every_word "fs_every_word"(uint64_t word) noexcept
    Lanes all_by_flag "fs_all_by_flag"(int flag) noexcept
    bint any_lane "fs_any_lane"(Lanes lanes) noexcept
    void probe_on_this_cpu "fs_probe_on_this_cpu"(void* probe) noexcept

cdef enum:
    MOST_PROBED_CELLS = 150  # With more, the search alone is as quick.
    LONGEST_PROBED_SIDE = 16
    PROBE_MARGIN = 3
    EAST = 2
    SOUTH = EAST * (LONGEST_PROBED_SIDE + PROBE_MARGIN)
    PLANE = SOUTH * (LONGEST_PROBED_SIDE + 2 * PROBE_MARGIN + 1)
    FIRST_CELL = SOUTH * (PROBE_MARGIN + 1)

# Offsets from a cell of the board, which is plane 0 and has a word for each colour. In its margin
# neither follows, and its first two words are ALWAYS and NEVER.
cdef enum:
    REACHED = PLANE
    NOTES = PLANE + 1          # see `Notes`
    CUT_OFF_NEWS = 2 * PLANE   # two planes of *news*: a word for each of four neighbours
    OFF_LINE = 4 * PLANE       # see lines.pxi
    ON_LINE = 4 * PLANE + 1
    LINE_NEWS = 5 * PLANE
    SEES_OUTSIDE = 7 * PLANE
    NO_DOMINO = 8 * PLANE      # to the east, then to the south
    NO_WALL = 8 * PLANE        # these two are for regions of three cells
    ARMS = 9 * PLANE
    PLANES = 11

cdef enum:
    TO_NORTH = 0  # Diagonal news go one eighth of a turn further clockwise.
    TO_EAST = 1
    TO_SOUTH = PLANE
    TO_WEST = PLANE + 1

# What is the same in all lanes. It must fit in one word. A *flag* is 0 or -1.
cdef struct Notes:
    int fenced[2]     # flags: no path runs to the east; to the south
    int least[2]      # flags: on the line, it has at least one neighbour; two
    int most[2]
    int on_border     # a flag
    int16_t lane      # the first of the two in which it is tried; or -1
    int16_t room      # from 1

cdef struct Cells:
    Lanes** items
    Py_ssize_t size

cdef struct Probe:
    int rows
    int cols
    Lanes* board
    Lanes** of_variable  # the word of its even literal
    Cells cells
    Cells slanted     # the same by diagonals, so that none has to wait for the one before it
    Cells undecided
    Cells awake       # the cells that were undecided before the last round
    int rounds
    int most_rounds
    bint is_refuted

    # What there is to enforce. Each colour is UNDECIDED if it is not asked.
    Cells pairs       # clauses of two literals
    Cells alike       # two literals each: a leader, and one that is like it
    LaneCount* counts
    int count_count
    Term* terms
    int term_count
    int margin        # how far a pattern reaches
    int families      # a bit for each family of patterns that needs no terms
    int blocks        # a bit for each colour that has none
    int area          # of each region of `area_color`; or 0
    int area_color
    int connected
    int no_loops
    Cells relays      # the cells whose news of the connected colour may still change
    Lanes** spare_relays  # room for them, in this round and in the next
    Lanes** other_relays
    Lanes* anchor     # a cell that is known to have the connected colour, or NULL
    int line          # the colour whose neighbours are counted, or on which the path lies
    Lanes* path_ends[2]
    Cells* rooms
    int room_count
    int room_color
    int cells_in_rooms
    Lanes* falls      # by room and distance: it may fall so far; NULL with no gravity
    int settled_columns
    Lanes* levels     # by column from -1, height and level: the cell may be shaded with that level


cdef inline Lanes* take_lanes(Engine* e, size_t count) except NULL nogil:
    """An even one is aligned for both itself and the next."""
    cdef size_t pair = 2 * sizeof(Lanes)
    return <Lanes*>(<size_t>take(e, count * sizeof(Lanes) + pair) + pair - 1 & ~(pair - 1))


cdef inline int reserve_cells(Engine* e, Cells* cells, size_t count) except -1 nogil:
    cells[0] = Cells(<Lanes**>take(e, count * sizeof(Lanes*)), 0)
    return 0


cdef inline void add_cell(Cells* cells, Lanes* cell) noexcept nogil:
    cells.items[cells.size] = cell
    cells.size += 1


cdef inline Lanes* negation(const Lanes* lit) noexcept nogil:
    return <Lanes*>(<size_t>lit ^ sizeof(Lanes))


cdef inline Lanes* lanes_of(const Probe* p, int lit) noexcept nogil:
    return <Lanes*>(<size_t>p.of_variable[lit >> 1] ^ (lit & 1) * sizeof(Lanes))


cdef inline Notes* notes_of(const Lanes* cell) noexcept nogil:
    return <Notes*>(cell + NOTES)


cdef inline Lanes all_if(bint holds) noexcept nogil:
    return all_by_flag(-holds)


cdef inline bint has_lane(const Lanes* lanes, int lane) noexcept nogil:
    return has_bit(<const uint64_t*>lanes, lane)


cdef inline bint is_fact(const Lanes* lit) noexcept nogil:
    """Whether it follows in the first two lanes."""
    return (<const uint64_t*>lit)[0] & 3 == 3


cdef inline Lanes in_both(Lanes lanes) noexcept nogil:
    """The first lane of each pair whose lanes are both among these."""
    return lanes & lanes >> 1 & EVEN_LANES


cdef inline Lanes two_of(Lanes a, Lanes b, Lanes c, Lanes d) noexcept nogil:
    return a & b | c & d | (a | b) & (c | d)


cdef inline Lanes three_of(Lanes a, Lanes b, Lanes c, Lanes d) noexcept nogil:
    return a & b & (c | d) | c & d & (a | b)


cdef inline void fill_cells(
    const Probe* p, Py_ssize_t at, Lanes first, Lanes second
) noexcept nogil:
    cdef Lanes* cell
    for cell in p.cells.items[:p.cells.size]:
        cell[at], cell[at + 1] = first, second


cdef inline void fill_line(
    Lanes* cell, Py_ssize_t step, Py_ssize_t length, Lanes first, Lanes second
) noexcept nogil:
    cdef Py_ssize_t _
    for _ in range(length):
        cell[0], cell[1], cell = first, second, cell + step


cdef inline void fill_margin(
    const Probe* p, Py_ssize_t at, int width, Lanes first, Lanes second
) noexcept nogil:
    cdef Py_ssize_t rows = p.rows, cols = p.cols, height = rows + 2 * width, depth
    cdef Lanes* corner = p.board + FIRST_CELL + at
    for depth in range(width):
        fill_line(corner - (depth + 1) * SOUTH, EAST, cols, first, second)
        fill_line(corner + (rows + depth) * SOUTH, EAST, cols, first, second)
        fill_line(corner - width * SOUTH - (depth + 1) * EAST, SOUTH, height, first, second)
        fill_line(corner - width * SOUTH + (cols + depth) * EAST, SOUTH, height, first, second)


cdef inline void clear_news(const Probe* p, Py_ssize_t at) noexcept nogil:
    fill_cells(p, at, NO_LANES, NO_LANES)
    fill_cells(p, at + PLANE, NO_LANES, NO_LANES)


cdef inline void start_news(const Probe* p, Py_ssize_t at, Lanes from_outside) noexcept nogil:
    fill_margin(p, at, 1, from_outside, from_outside)
    fill_margin(p, at + PLANE, 1, from_outside, from_outside)


cdef inline Lanes** first_in_turn(const Probe* p, const Cells* cells) noexcept nogil:
    """Every other round goes backwards, so that news travel far both ways."""
    return cells.items + (cells.size - 1 if p.rounds & 1 else 0)


cdef inline Py_ssize_t way_of_turn(const Probe* p) noexcept nogil:
    return -1 if p.rounds & 1 else 1
