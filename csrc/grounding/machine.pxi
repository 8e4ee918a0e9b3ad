# Runs the code of a program's items, which gives its ground form.
#
# An instruction is an opcode and its operands, and leaves a list of ints in the next register.
# An operand is a count and that many entries. For numbers they are the numbers. Otherwise each is
# 4 * index + 2 * negated + is_register: all that a register holds, or the cell of that index in
# reading order, which as a literal says that the cell is shaded. Numbers that are in a register
# have the count -1, and that register's entry.

cpdef enum:
    STATE = 0  # then a kind of constraint, its condition (no entry for none) and its lists
    TRUTH = 1  # then a kind of constraint and its lists: the literal that it holds
    EACH = 2   # then the length of a body, groups (each a size and its members) and the body

# The registers that an item starts with.
cpdef enum:
    THE_TRUTH = 0   # the literal that always holds
    THE_HOME = 1    # a clue's first cell
    THE_OTHERS = 2  # the other cells that it touches
    THE_COLOR = 3   # the literal "its home is shaded", constant if the clue has a colour
    THE_ITEM = 4    # its own index
    FIRST_FREE_REGISTER = 5

# It adds its result to `g.result`.
ctypedef int (*Operate)(Engine* e, Ground* g, const List* operands) except -1 nogil

cdef struct Operation:
    Operate operate
    const char* types  # n for numbers, v for cells and other values, l for literals

cdef Operation* OPERATIONS = NULL
OPCODES = {}


cdef int register_operation(str name, const char* types, Operate operate) except -1:
    global OPERATIONS
    cdef int code = EACH + 1 + len(OPCODES)
    OPERATIONS = <Operation*>resized(OPERATIONS, code + 1, sizeof(Operation))
    OPERATIONS[code] = Operation(operate, types)
    OPCODES[name] = code, types.decode()
    return code


cdef inline int fill_register(Ground* g, const int* items, int size) except -1 nogil:
    if g.register_count == g.register_capacity:
        g.register_capacity = grown_capacity(g.register_capacity, g.register_count + 1)
        g.registers = <List*>resized(g.registers, g.register_capacity, sizeof(List))
    g.registers[g.register_count] = List(items, size)
    g.register_count += 1
    return 0


cdef int gather_entries(
    Engine* e, const Ground* g, const int* code, bint are_literals, List* operand
) except -1 nogil:
    cdef int64_t size = 0
    cdef int i, j, entry, flip
    cdef int* items
    cdef const List* held
    for i in range(1, code[0] + 1):
        size += g.registers[code[i] >> 2].size if code[i] & 1 else 1
    if size > MAX_ITEMS:
        refuse_size()
    operand.items = items = take_ints(e, size)
    operand.size = <int>size
    for i in range(1, code[0] + 1):
        entry, flip = code[i] >> 2, code[i] >> 1 & 1
        if code[i] & 1:
            held = &g.registers[entry]
            for j in range(held.size):
                items[j] = held.items[j] ^ flip
            items += held.size
        else:
            entry = cell_of_index(&e.grid, entry)
            items[0] = colored(entry, SHADED) ^ flip if are_literals else entry
            items += 1
    return 0


cdef inline const int* read_operand(
    Engine* e, const Ground* g, const int* code, char type, List* operand
) except NULL nogil:
    if type == b"n" and code[0] > 0 or code[0] == 0:
        operand[0] = List(code + 1, code[0])
        return code + 1 + code[0]
    if code[0] <= 1 and code[1] & 3 == 1:
        operand[0] = g.registers[code[1] >> 2]
        return code + 2
    gather_entries(e, g, code, type == b"l", operand)
    return code + 1 + code[0]


cdef inline const int* read_operands(
    Engine* e, const Ground* g, const int* code, const char* types, List* operands
) except NULL nogil:
    while types[0]:
        code = read_operand(e, g, code, types[0], operands)
        types, operands = types + 1, operands + 1
    return code


cdef int run_code(Engine* e, Ground* g, const int* code, const int* end) except -1 nogil:
    cdef List[MAX_LISTS] operands
    cdef List first
    cdef int opcode, kind, length, at, held
    while code < end:
        opcode, g.result.size = code[0], 0
        if opcode == STATE:
            kind = code[1]
            code = read_operand(e, g, code + 2, b"l", &first)
            code = read_operands(e, g, code, KINDS[kind].types, operands)
            state(g, kind, first.items[0] if first.size else ALWAYS, operands)
            continue
        if opcode == EACH:
            length, held, at = code[1], g.register_count, 0
            code = read_operand(e, g, code + 2, b"v", &first)
            while at < first.size:
                spend(e, 1 + (first.items[at] >> 2))
                fill_register(g, first.items + at + 1, first.items[at])
                run_code(e, g, code, code + length)
                at, g.register_count = at + 1 + first.items[at], held
            code += length
            continue
        if opcode == TRUTH:
            kind = code[1]
            code = read_operands(e, g, code + 2, KINDS[kind].types, operands)
            push(&g.result, define(g, kind, operands))
        else:
            code = read_operands(e, g, code + 1, OPERATIONS[opcode].types, operands)
            OPERATIONS[opcode].operate(e, g, operands)
        fill_register(g, keep_ints(e, g.result.items, g.result.size), g.result.size)
        spend(e, g.result.size >> 2)
    return 0


cdef inline const int* item_at(const Ground* g, int index) noexcept nogil:
    return g.program + g.items.items[index]


cdef inline int list_touched(const Grid* grid, int row2, int col2, int* cells) noexcept nogil:
    """The one, two or four places that a point lies on, home first; 0 where there is no cell."""
    cdef int count = 0, row, col
    if not (row2 | col2) & 1:  # Such a point is inside the rectangle.
        cells[0] = existing(grid, place_at(grid, row2 >> 1, col2 >> 1))
        return 1
    for row in range(row2 >> 1, (row2 + 3) >> 1):
        for col in range(col2 >> 1, (col2 + 3) >> 1):
            cells[count] = locate(grid, row, col)
            count += 1
    return count


cdef inline int list_cells_of_clue(const Grid* grid, const int* item, int* cells) noexcept nogil:
    if item[ITEM_FLAGS] & IN_MARGIN or not item[ITEM_FAMILY]:
        cells[0] = 0
        return 1
    return list_touched(grid, item[ITEM_ROW2], item[ITEM_COL2], cells)


cdef inline bint is_of_home_and_numbers(const int* code, const int* end) noexcept nogil:
    """Whether it is one constraint on those, as for most clues. That needs no register."""
    return (
        end - code > 6 and code[0] == STATE and code[2] == 0 and code[3] == 1
        and code[4] == 4 * THE_HOME + 1 and code[5] == end - code - 6
        and KINDS[code[1]].list_count == 2 and not memcmp(KINDS[code[1]].types, "vn", 2)
    )


cdef inline int run_item(Engine* e, Ground* g, const int* item, int index) except -1 nogil:
    cdef const int* code = item + ITEM_HEADER
    cdef const int* end = item + item[ITEM_LENGTH]
    cdef int[4] cells
    cdef int touches = list_cells_of_clue(&e.grid, item, cells), flags = item[ITEM_FLAGS]
    cdef int always = ALWAYS, shaded = colored(cells[0], SHADED)
    if item[ITEM_COLOR] != UNDECIDED and touches == 1:
        shaded = ALWAYS if item[ITEM_COLOR] == SHADED else NEVER
    g.item, g.source, g.register_count = item, index, 0
    g.is_plain = not (flags & READS_HONESTY or g.without_liars)
    if flags & (NEEDS_HOME | NEEDS_MIDDLE) and not cells[0] or flags & NEEDS_MIDDLE and touches > 1:
        return state_clause(g, NULL, 0)
    spend(e, 1)
    if is_of_home_and_numbers(code, end):
        return state(g, code[1], ALWAYS, [List(&cells[0], 1), List(code + 6, code[5])])
    if g.register_capacity == 0:
        fill_register(g, NULL, 0)  # That makes room for these.
    cdef List* registers = g.registers
    registers[THE_TRUTH], registers[THE_HOME] = List(&always, 1), List(&cells[0], 1)
    registers[THE_OTHERS], registers[THE_COLOR] = List(&cells[1], touches - 1), List(&shaded, 1)
    registers[THE_ITEM], g.register_count = List(&index, 1), FIRST_FREE_REGISTER
    return run_code(e, g, code, end)


cdef inline int list_colors_of_clue(const Grid* grid, const int* item, Ints* lits) except -1 nogil:
    """A clue's colour holds for each cell that it is drawn on, and not across a seam."""
    cdef int row, col, cell
    if item[ITEM_COLOR] == UNDECIDED:
        return 0
    if not (item[ITEM_ROW2] | item[ITEM_COL2]) & 1 and not item[ITEM_FLAGS] & IN_MARGIN:
        cell = existing(grid, place_at(grid, item[ITEM_ROW2] >> 1, item[ITEM_COL2] >> 1))
        return push(lits, 2 * cell + item[ITEM_COLOR]) if cell else 0
    for row in range(item[ITEM_ROW2] >> 1, (item[ITEM_ROW2] + 3) >> 1):
        for col in range(item[ITEM_COL2] >> 1, (item[ITEM_COL2] + 3) >> 1):
            cell = existing(grid, place_at(grid, row, col)) if is_inside(grid, row, col) else 0
            if cell:
                push(lits, 2 * cell + item[ITEM_COLOR])
    return 0


cdef int list_givens(const Grid* grid, const int8_t* board, Ints* facts) except -1 nogil:
    cdef int cells = grid.rows * grid.cols, row, col, place
    if board[0] == UNDECIDED and not memcmp(board, board + 1, cells - 1):
        return 0  # All are like the first.
    reserve(facts, cells)
    for row in range(grid.rows):
        place = place_at(grid, row, 0)
        for col in range(grid.cols):
            facts.items[facts.size] = 2 * (place + col) + board[col]
            facts.size += board[col] >= 0
        board += grid.cols
    return 0


cdef int join_tiles(const Grid* grid, Ground* g) except -1 nogil:
    cdef const int* tile = g.program + PROGRAM_HEADER + g.program[PROGRAM_WALL_INTS]
    cdef const int* end = tile + g.program[PROGRAM_TILE_INTS]
    cdef int[2] pair
    cdef List lits = List(&pair[0], 2)
    cdef int i
    g.source, g.is_plain = -1, True
    while tile < end:
        pair[0] = NEVER
        for i in range(tile[0]):
            pair[1] = colored(locate(grid, tile[1 + 2 * i], tile[2 + 2 * i]), SHADED)
            if pair[1] != NEVER:
                if pair[0] != NEVER:
                    state(g, ALIKE, ALWAYS, &lits)
                pair[0] = pair[1]
        tile += 1 + 2 * tile[0]
    return 0


cdef inline bint is_active(const Ground* g, int index) noexcept nogil:
    return g.active == NULL or g.active[index] or item_at(g, index)[ITEM_FLAGS] & CHANGES_CLUES


cdef int judge_honesty(Engine* e, Ground* g, int index) except -1 nogil:
    """The literal "the clue holds". That of a muted one is left open."""
    cdef int honest = ALWAYS, i
    g.source = index
    if not is_active(g, index):
        return define(g, FREE, NULL)
    g.may_lie, g.truths.size = True, 0
    run_item(e, g, item_at(g, index), index)
    g.may_lie = False
    for i in range(g.truths.size):
        honest = define_both(g, honest, g.truths.items[i])
    return honest


cdef int run_with_liars(Engine* e, Ground* g) except -1 nogil:
    cdef int i
    for i in range(g.items.size):
        push(&g.honest, judge_honesty(e, g, i) if item_at(g, i)[ITEM_FAMILY] else ALWAYS)
    g.without_liars = True
    for i in range(g.items.size):
        if item_at(g, i)[ITEM_FAMILY] and item_at(g, i)[ITEM_FLAGS] & READS_CLUES:
            if is_active(g, i):
                g.condition = g.honest.items[i]
                run_item(e, g, item_at(g, i), i)
    g.without_liars, g.condition = False, ALWAYS
    for i in range(g.items.size):
        if item_at(g, i)[ITEM_FLAGS] & READS_HONESTY and is_active(g, i):
            run_item(e, g, item_at(g, i), i)
    return 0


cdef int ground_program(Engine* e, const Source* source) except -1 nogil:
    """Empty the engine, and leave the program's ground form in `e.ground`."""
    cdef const int* item = items_of(source.program)
    cdef int flags = 0, count = 0, i
    reset_engine(e, source.program, board_of(source.program))
    cdef Ground* g = fresh_ground(e)
    g.program, g.active, g.condition = source.program, source.active, ALWAYS
    g.may_lie = g.without_liars = False
    list_givens(&e.grid, board_of(g.program), &g.facts)
    if source.board:
        list_givens(&e.grid, source.board, &g.facts)
    reserve(&g.items, <int>(source.end - item) // ITEM_HEADER)
    cdef int* offsets = g.items.items
    cdef const int* program = source.program
    cdef const int* end = source.end
    while item < end:
        offsets[count], count, flags = <int>(item - program), count + 1, flags | item[ITEM_FLAGS]
        list_colors_of_clue(&e.grid, item, &g.facts)
        item += item[ITEM_LENGTH]
    g.items.size = count
    g.rings_wait = flags & LETS_CLUES_LIE != 0
    join_tiles(&e.grid, g)
    for i in range(count):
        item = program + offsets[i]
        if item[ITEM_FLAGS] & IS_SILENT or not is_active(g, i):
            continue
        if not (flags & LETS_CLUES_LIE and (item[ITEM_FAMILY] or item[ITEM_FLAGS] & READS_HONESTY)):
            run_item(e, g, item, i)
    return run_with_liars(e, g) if flags & LETS_CLUES_LIE else 0


cdef int ground_clue(Engine* e, const int* program, const int* item) except -1 nogil:
    """Add to the ground form a clue that reads no other, and its colour."""
    cdef Ground* g = e.ground
    cdef int i
    g.program, g.source, g.truths.size = program, -1, 0
    list_colors_of_clue(&e.grid, item, &g.truths)
    for i in range(g.truths.size):
        state_clause(g, g.truths.items + i, 1)
    return run_item(e, g, item, -1)
