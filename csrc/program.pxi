# Builds an engine from a *program*: a puzzle as flat ints, written by fastsolve/_encode.py.
#
#   header   rows, cols, hexagonal, the wrap of the columns, the wrap of the rows
#   board    a byte for each cell, padded to whole ints
#   records  kind, length, then for a rule its arguments, and for a clue twice its row, twice its
#            column, its colour, whether it is muted, and its arguments

cdef enum:
    HEADER_INTS = 5
    RECORD_KIND = 0
    RECORD_LENGTH = 1
    RULE_ARGS = 2
    CLUE_ROW2 = 2
    CLUE_COL2 = 3
    CLUE_COLOR = 4
    CLUE_MUTED = 5
    CLUE_ARGS = 6
    MAX_NUMBER = 1000000000
    MAX_KINDS = 40

# Where a clue has a meaning. Anywhere else it is broken.
cdef enum:
    ANYWHERE = 0
    ON_A_CELL = 1
    IN_THE_MIDDLE = 2

ctypedef int (*RuleStep)(Engine* e, const int* args, int count) except -1 nogil
ctypedef int (*ClueStep)(Engine* e, Symbol* symbol) except -1 nogil

# A rule's steps come before regions are declared, while they are, and after they are built.
cdef struct Kind:
    const char* fixed     # a letter for each argument: see `is_valid_argument`
    const char* repeated  # letters for a tail that repeats
    RuleStep steps[3]
    bint is_clue
    int stands
    ClueStep declare
    ClueStep add

cdef Kind KINDS[MAX_KINDS]
KIND_CODES = {}


cdef int register_rule(
    str name, const char* fixed, const char* repeated, RuleStep first,
    RuleStep declare=NULL, RuleStep last=NULL,
) except -1:
    cdef int code = KIND_CODES.setdefault(name, len(KIND_CODES))
    assert code < MAX_KINDS
    KINDS[code].fixed, KINDS[code].repeated = fixed, repeated
    KINDS[code].steps = [first, declare, last]
    return code


cdef int register_clue(
    str name, const char* fixed, int stands, ClueStep add, ClueStep declare=NULL
) except -1:
    cdef int code = register_rule(name, fixed, "", NULL)
    KINDS[code].is_clue, KINDS[code].stands = True, stands
    KINDS[code].add, KINDS[code].declare = add, declare
    return code


register_rule("connected", "c", "", add_connected)
register_rule("connected_within", "", "l", add_connected_within)
register_rule("no_block", "c", "", add_no_block)
register_rule("pattern", "ppc", "ppc", add_pattern)
register_rule("count", "nn", "l", add_count)
register_rule("distinct_counts", "n", "g", add_distinct_counts)
register_rule("region_area", "cn", "", add_region_area)
register_rule("same_shape", "c", "", add_same_shape)
register_rule("unique_shape", "c", "", add_unique_shape)
register_rule("contains_shape", "sc", "ppc", add_contains_shape)
register_rule("no_loops", "c", "", add_no_loops)
register_rule("off_by", "n", "", set_off_by)
register_rule("liars", "n", "", allow_lies, NULL, count_lies)
register_rule("island", "ncuuuuuuuu", "", NULL, declare_island, add_island)
register_rule(
    "symbols_per_region", "cnn", "",
    note_symbols_per_region, declare_symbol_regions, add_symbols_per_region,
)

register_clue("marker", "", ANYWHERE, NULL)
register_clue("ring", "cu", IN_THE_MIDDLE, add_tapa)
register_clue("sight", "i", IN_THE_MIDDLE, add_sight)
register_clue("minesweeper", "i", IN_THE_MIDDLE, add_minesweeper)
register_clue("focus", "i", IN_THE_MIDDLE, add_focus)
register_clue("dart", "ih", IN_THE_MIDDLE, add_dart)
register_clue("myopia", "bb", IN_THE_MIDDLE, add_myopia)
register_clue("area", "i", ON_A_CELL, add_area, declare_area)
register_clue("house", "i", ON_A_CELL, add_house, declare_whole_region)
register_clue("every_letter", "n", ON_A_CELL, add_every_letter, declare_whole_region)
register_clue("symmetry", "m", ANYWHERE, add_symmetry, declare_symmetry)
cdef int CLUE_LETTER = register_clue("letter", "n", ON_A_CELL, add_letter, declare_letter)


class BadProgram(ValueError):
    """The ints are not a program. No `Puzzle` gives such ints."""


cdef int refuse_program() except -1 nogil:
    with gil:
        raise BadProgram("the puzzle's encoding is damaged")


cdef bint is_valid_argument(char letter, int value, int cells) noexcept nogil:
    cdef int low = 0, high = MAX_NUMBER
    if letter == b"c":    # a colour
        high = 1
    elif letter == b"u":  # a set of signatures
        return value >= 0
    elif letter == b"i":  # a clue's number
        low = -1000
    elif letter == b"l":  # a cell literal
        high = 2 * cells - 1
    elif letter == b"g":  # a cell literal, or the end of a group
        low, high = END_OF_GROUP, 2 * cells - 1
    elif letter == b"p":  # a pattern's row or column
        high = 15
    elif letter == b"s":  # a pattern's size
        low, high = 1, 256
    elif letter == b"h":  # a heading
        high = 7
    elif letter == b"b":  # a set of headings
        high = 255
    elif letter == b"m":  # a motion
        high = HALF_TURN
    return low <= value <= high


cdef int check_record(const int* record, Py_ssize_t room, int rows, int cols) except -1 nogil:
    cdef const Kind* kind
    cdef const char* letter
    cdef int i = RULE_ARGS
    if not (
        room >= RULE_ARGS and RULE_ARGS <= record[RECORD_LENGTH] <= room
        and 0 <= record[RECORD_KIND] < MAX_KINDS and KINDS[record[RECORD_KIND]].fixed
    ):
        refuse_program()
    kind = &KINDS[record[RECORD_KIND]]
    if kind.is_clue:
        i = CLUE_ARGS
        if not (
            record[RECORD_LENGTH] >= CLUE_ARGS and UNDECIDED <= record[CLUE_COLOR] <= SHADED
            and -1 <= record[CLUE_ROW2] < 2 * rows and -1 <= record[CLUE_COL2] < 2 * cols
        ):
            refuse_program()
    letter = kind.fixed
    while i < record[RECORD_LENGTH]:
        if not letter[0]:
            letter = kind.repeated
        if not letter[0] or not is_valid_argument(letter[0], record[i], rows * cols):
            refuse_program()
        letter += 1
        i += 1
    if letter[0]:
        refuse_program()
    return 0


cdef inline int first_record(int cells) noexcept nogil:
    return HEADER_INTS + (cells + 3) // 4


cdef int check_header(const int* program, Py_ssize_t size) except -1 nogil:
    if not (
        first_record(1) <= size <= MAX_ITEMS
        and 1 <= program[0] <= MAX_SIDE and 1 <= program[1] <= MAX_SIDE
        and NO_WRAP <= program[3] <= REFLECT_REVERSE and NO_WRAP <= program[4] <= REFLECT_REVERSE
        and first_record(program[0] * program[1]) <= size
    ):
        refuse_program()
    if program[2] and (max(program[3], program[4]) > WRAP or program[4] and program[0] & 1):
        refuse_program()
    return 0


cdef int give_cells(Engine* e, const int8_t* board) except -1 nogil:
    cdef int row, col
    if board[0] == UNDECIDED and not memcmp(board, board + 1, e.grid.rows * e.grid.cols - 1):
        return 0  # All are like the first.
    for row in range(e.grid.rows):
        for col in range(e.grid.cols):
            if board[col] == UNDECIDED or board[col] == HOLE:
                continue
            if not UNSHADED <= board[col] <= SHADED:
                refuse_program()
            assign(e, 2 * place_at(&e.grid, row, col) + board[col], DECISION, 0)
        board += e.grid.cols
    return 0


cdef inline bint is_meaningful(const Symbol* symbol) noexcept nogil:
    cdef int stands = KINDS[symbol.kind].stands
    return stands == ANYWHERE or symbol.cells[0] and (stands == ON_A_CELL or symbol.touches == 1)


cdef int declare_symbol(Engine* e, Symbol* symbol) except -1 nogil:
    if KINDS[symbol.kind].declare and symbol.guard != NEVER and is_meaningful(symbol):
        KINDS[symbol.kind].declare(e, symbol)
    return 0


cdef int add_symbol(Engine* e, Symbol* symbol) except -1 nogil:
    if not KINDS[symbol.kind].add or symbol.guard == NEVER:
        return 0
    spend(e, 1)
    if is_meaningful(symbol):
        return KINDS[symbol.kind].add(e, symbol)
    return require(e, symbol, NEVER)


cdef int run_steps(Engine* e, const Ints* rules, const int* program, int step) except -1 nogil:
    cdef const int* record
    cdef int i
    for i in range(rules.size):
        record = program + rules.items[i]
        if KINDS[record[RECORD_KIND]].steps[step]:
            KINDS[record[RECORD_KIND]].steps[step](
                e, record + RULE_ARGS, record[RECORD_LENGTH] - RULE_ARGS
            )
    return 0


cdef int read_records(Engine* e, const int* program, int size) except -1 nogil:
    """Place the symbols, and list the rules' offsets in `e.pins`."""
    cdef Setup* setup = <Setup*>take_zeroed(e, sizeof(Setup))
    cdef int at = first_record(e.grid.rows * e.grid.cols), i
    e.setup = setup
    e.spare.size = 0
    while at < size:
        check_record(program + at, size - at, e.grid.rows, e.grid.cols)
        push(&e.spare if KINDS[program[at + RECORD_KIND]].is_clue else &e.pins, at)
        at += program[at + RECORD_LENGTH]
    setup.symbol_count = e.spare.size
    setup.symbols = <Symbol*>take(e, (setup.symbol_count + 1) * sizeof(Symbol))
    for i in range(setup.symbol_count):
        place_symbol(e, &setup.symbols[i], program + e.spare.items[i], ALWAYS)
        setup.symbols[i].index = i
    return 0


cdef int build_engine(Engine* e, const int* program, Py_ssize_t size) except -1 nogil:
    cdef const int8_t* board = <const int8_t*>(program + HEADER_INTS)
    cdef int i
    check_header(program, size)
    reset_engine(e, program, board)
    give_cells(e, board)
    read_records(e, program, <int>size)
    run_steps(e, &e.pins, program, 0)
    for i in range(e.setup.symbol_count):
        declare_symbol(e, &e.setup.symbols[i])
    run_steps(e, &e.pins, program, 1)
    build_regions(e)
    for i in range(e.setup.symbol_count):
        add_symbol(e, &e.setup.symbols[i])
    run_steps(e, &e.pins, program, 2)
    e.frozen = e.trail_size
    return 0


cdef int load_program(
    Engine* e, const int* program, Py_ssize_t size, bint thorough
) except -1 nogil:
    """The engine reads no part of `program` after this returns."""
    e.thorough = thorough
    build_engine(e, program, size)
    if CHECKED:
        if e.twin == NULL:
            e.twin = <Engine*>memset(resized(NULL, 1, sizeof(Engine)), 0, sizeof(Engine))
        e.twin.next_poll = INT64_MAX
        e.twin.thorough = thorough  # So that it is built alike.
        build_engine(e.twin, program, size)
        e.twin.thorough = True
    return 0


cdef int append_clue(Engine* e, const int* record) except -1 nogil:
    """Add a clue that holds only while the literal that this gives is assumed."""
    cdef Symbol symbol
    cdef int guard
    if not KINDS[record[RECORD_KIND]].is_clue:
        refuse_program()
    if e.twin:
        append_clue(e.twin, record)
    backtrack(e, 0)
    guard = new_literal(e)
    e.vars[guard >> 1].is_guard = True
    place_symbol(e, &symbol, record, guard)
    declare_symbol(e, &symbol)
    build_regions(e)
    add_symbol(e, &symbol)
    return guard
