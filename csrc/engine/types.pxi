# The engine's data.
#
# Variables 0 to slots - 1 are the places of the padded grid; constraints add more. The literal
# 2 * var + value says that var has that value, so 2 * cell + colour is "the cell has that colour"
# and `negated` flips it. Place 0 is padding, and doubles as the constant and as "no cell".
#
# Functions that deduce return FINE or CONFLICT. Only real failures and stops raise.

cdef extern from "intrinsics.h" nogil:
    const bint CHECKED "FASTSOLVE_CHECKING"
    void ensure "fs_ensure"(bint holds) noexcept
    int lowest_bit "fs_lowest_bit"(uint64_t word) noexcept
    void prefetch "fs_prefetch"(const void* address) noexcept
    int highest_bit "fs_highest_bit"(uint64_t word) noexcept
    int load_flag "fs_load_flag"(const int* flag) noexcept
    void raise_flag "fs_raise_flag"(int* flag) noexcept
    void prefer_huge_pages "fs_prefer_huge_pages"(void* block, size_t size) noexcept
    double clock_seconds "fs_seconds"() noexcept

cdef enum:
    ALWAYS = 0
    NEVER = 1
    UNSHADED = 0
    SHADED = 1
    UNDECIDED = -1
    HOLE = -2
    FINE = 0
    CONFLICT = 1
    UNBOUNDED = 1 << 30
    MAX_SIDE = 512
    SHELF_SIZE = 32
    SMALL_GRID_PLACES = 1500
    MAX_LISTS = 4  # that one constraint or operation takes
    # Up to 20x20. Beyond that, a search with many decisions is quicker cell by cell.
    MAX_COMPACT_WORDS = 8
    COMPACT_BITS = 64 * MAX_COMPACT_WORDS
    COMPACT_PLACES = COMPACT_BITS + 128

# A reason or a watch is a clause's offset, one of these, or FIRST_PROPAGATOR - a propagator's
# index.
cdef enum:
    DECISION = -1
    BINARY = -2
    STORED = -3
    FIRST_PROPAGATOR = -4

cdef enum:
    NO_WRAP = 0
    WRAP = 1
    WRAP_REVERSE = 2
    REFLECT_REVERSE = 3

cdef struct Ints:
    int* items
    int size
    int capacity

cdef struct List:
    const int* items
    int size

cdef struct Chunk:
    Chunk* next
    size_t capacity

cdef struct Arena:
    Chunk* first
    Chunk* current
    size_t used

cdef struct Link:
    Link* next
    Propagator* base

cdef struct Var:
    Link* watchers    # the propagators to schedule when it gets either value
    int level
    int position      # on the trail
    int reason
    int detail        # BINARY: the false literal; STORED: an offset; a propagator: what it passed
    double activity
    int heap_at       # 0 when not in the heap
    uint8_t phase     # 0 for none yet, else 1 + the value to try first
    uint8_t seen
    uint8_t is_guard  # set by assumptions and never decided

cdef struct Watch:
    int blocker       # a literal of the clause, or a propagator's own note
    int ref

cdef struct Watches:
    Watch* items
    int size
    int capacity

cdef struct Undo:
    int64_t* place
    int64_t value

ctypedef int (*Hook)(Engine* e) except -1 nogil

cdef struct Grid:
    int rows
    int cols
    int stride
    int slots
    int words
    int cell_count
    int degree        # sides of a cell: 4 or 6
    int wrap_cols
    int wrap_rows
    bint wraps
    bint flips
    bint plain        # squares, no wrap-around: neighbours are shifts
    bint has_holes
    uint64_t* exists
    int* around       # 8 for each place: the sides clockwise, then the corners; 0 for no cell
    uint8_t* present  # by place: the positions of its ring that are cells; 0 until it is asked
    int* having[2]    # by colour and place: the literal that it is a cell of that colour
    int compact       # `dealt`, if the cells are squares; else 0
    int dealt         # the words of a dealt board, or 0; the rest is set only where there are some
    uint64_t dealt_cells[MAX_COMPACT_WORDS]
    uint64_t dealt_frame[MAX_COMPACT_WORDS]  # the rectangle, holes included
    uint16_t bit_of_cell[COMPACT_PLACES]
    uint16_t cell_of_bit[COMPACT_BITS]

cdef struct Limits:
    int64_t budget
    double timeout
    const int* cancel
    int64_t next_turn  # the work at which another method, the rival, is given a turn
    Hook give_turn
    void* rival

cdef struct Effort:
    int64_t decisions
    int64_t conflicts
    int64_t work

cdef struct Engine:
    Arena arena       # all that lives exactly as long as one puzzle
    Grid grid
    Grid* shelf       # recent grids, since a corpus has few sizes; only the first may be large
    int shelf_size
    int shelved       # the last place on it that was given up
    bint failed       # unsolvable, whatever is assumed

    int var_count
    int var_capacity
    Var* vars
    int8_t* value     # by literal: 1 true, -1 false, 0 open
    Watches* watches  # by literal: what to visit when it comes true
    bint has_watches  # or watchers
    uint64_t* board[2]
    uint64_t dealt[2][MAX_COMPACT_WORDS]

    int* trail
    int trail_size
    int propagated
    int frozen        # root facts from this position on are not folded into gates
    int level
    int64_t assignments
    Ints marks        # for each level: the sizes of trail, undo and stored before it
    Ints old_boards   # for each level, where the board is dealt: both its forms before it
    Undo* undo
    int undo_size
    int undo_capacity
    int replayed      # so many assumptions are a Solver's, and most of their levels skip the passes
    Ints assumptions  # level i + 1 belongs to assumption i

    Ints clauses
    int learnt_count
    int learnt_limit
    Ints why          # the false literals of the conflict or the reason at hand
    Ints stored       # reasons given at once: a size, then false literals
    int why_stored_at

    Propagator** propagators
    int propagator_count
    int propagator_capacity
    Propagator* followers   # scheduled whenever any cell is assigned
    Scanner* scanner
    Propagator* queue_head[3]
    Propagator* queue_tail[3]
    bint thorough     # no pass is rationed

    int* heap
    int heap_size
    bint is_ordered   # until then `heap` is a plain list, and `heap_at` is 1 for those in it
    double bump
    uint64_t* watched[3]  # the cells that at least so many clues look at
    int next_cell[3]      # no open cell of those lies before both this and `first_undone`
    int first_undone
    int next_extra
    int default_color

    Ints learnt
    Ints pending
    Ints touched
    Ints lits         # scratch for a propagator that is being built, or is running
    Ints spare
    Ints pins         # see queries.pxi
    Ints memo         # the last reason for a pocket of the span `memo_ref`, marked `memo_stamp`
    int memo_ref
    uint32_t memo_stamp
    uint32_t stamp
    uint32_t* mark    # these have one entry for each place
    int* queue
    int* scratch[4]   # each file names those that it uses

    Ground* ground    # these two belong to what loads the engine, and the search reads neither
    Setup* setup
    Hook last_check   # raises unless the full board is a solution
    bint is_tallying  # its boards are only counted, and go unchecked
    Hook reinforce    # at each restart, adds what is too costly for an easy puzzle; or NULL
    Hook reformulate  # likewise, replaces what has proved too weak; or NULL
    List cases         # literals that are decided before all else, in order, until one is true
    int routed         # a literal under which a solution may be easier to find, or NEVER
    bint tries_routes  # until the next restart
    Effort effort
    Limits limits
    int64_t next_poll
    bint can_resume   # after an exception: it came between two steps of the search
    double started
    double next_signal_check
    Engine* twin      # the checking build's second engine, which verifies this one's reasons
