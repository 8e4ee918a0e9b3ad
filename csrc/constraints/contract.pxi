# What a kind of constraint consists of. Each registers itself at the end of its own file, and has
# one method in fastsolve/model/language.py.
#
# holds    The meaning: whether a full board satisfies it. It keeps no state, and calls nothing that
#          a propagator does. The last check and `verify` run it.
# enforce  Makes the engine keep it wherever `guard` is true, by clauses or propagators.
# define   Gives a literal that is true exactly where it holds.
# declare  Says which regions it will ask about, before any is built.
# witnesses  Lists cells whose colours on a given board, with those of its literals, settle it.
#          A Solver then knows where to look when the constraint is taken away.
#
# Only `holds` is needed. Where a kind cannot be enforced under a guard, or cannot be defined, the
# judge runs `holds` on each full board instead: right, but blind.

cdef struct Constraint:
    List lists[MAX_LISTS]
    int guard
    bint is_conditional  # its rule asks it only sometimes, or asks whether it holds

ctypedef int (*Holds)(FullBoard* board, const List* lists) except -1 nogil
ctypedef int (*Build)(Engine* e, const Constraint* constraint) except -1 nogil
ctypedef int (*Witnesses)(
    const Engine* e, const List* lists, const int8_t* board, Ints* cells
) except -1 nogil

cdef struct Kind:
    const char* types  # of its lists: n for numbers, v for cells and other values, l for literals
    int list_count
    Holds holds
    Build enforce
    Build define
    Build declare
    Witnesses witnesses
    bint takes_guards  # else `enforce` is called only with the guard ALWAYS

cdef Kind* KINDS = NULL
KIND_CODES = {}


cdef int register_kind(
    str name, const char* types, Holds holds, Build enforce, bint takes_guards=False,
    Build define=NULL, Build declare=NULL, Witnesses witnesses=NULL,
) except -1:
    global KINDS
    cdef int code = len(KIND_CODES)
    KINDS = <Kind*>resized(KINDS, code + 1, sizeof(Kind))
    KINDS[code] = Kind(types, len(types), holds, enforce, define, declare, witnesses, takes_guards)
    KIND_CODES[name] = code, types.decode()
    return code


cdef int literals_alone(
    const Engine* e, const List* lists, const int8_t* board, Ints* cells
) except -1 nogil:
    return 0


cdef inline int first_of(const List* lists, int index) noexcept nogil:
    return lists[index].items[0]


cdef struct Bounds:
    int low
    int high

# What the constraints of one puzzle tell each other while they are built.
cdef struct Setup:
    int switch            # of the clue that a Solver is adding; else ALWAYS
    bint connected[2]     # these seven by colour
    bint has_two[2]       # cells, at least
    bint no_block[2]
    bint no_loops[2]
    bint one_mark[2]
    bint all_marked[2]
    int area[2]
    Bounds totals[2]      # on the cells of a connected colour; see whole_color.pxi
    bint unbranched[2]    # by colour, and until both its ends are known
    int path_end[2]       # by colour: a cell with at most one neighbour of it, or 0
    Neighbours* neighbours[2]  # by colour
    Splitter* splitters[2]
    Views* views
    Pieces* pieces
    Diagonals* diagonals  # NULL unless it stands in for some constraints
    Region** region_at    # these two by cell
    Membership** members_at
    Region** region_of_label
    Region* unbuilt
    Region* built
    Propagator* keeper
    Routing* routing
    RingScan* rings
    QuotaScan* quotas
    int forbidden         # a bit for each family of patterns
    int scanned           # likewise, for those that have their scan
    int stated            # the size of the ground form, less what packing.pxi adds
    Group* groups         # that have yet to be built
    Group** group_at      # by first cell; or NULL
    Rivals* rivals
    int* piece_at         # see gravity.pxi
    Quota* long_bounds
    int* leader           # by cell: one that it is alike with, or itself; or NULL
    Path* path
