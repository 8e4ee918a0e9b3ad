# Reads a Logic Pad grid, such as `2x1|T2:nW|Snumber,x=1,y=0,number=2|R...`.

cdef enum:
    NO_PLACE = -9

# Its sections, in the order of SECTION_LETTERS.
cdef enum:
    SIZE_SECTION = 0
    CELLS_SECTION = 1
    TILES_SECTION = 2
    WALLS_SECTION = 3
    SYMBOLS_SECTION = 4
    RULES_SECTION = 5
    SECTIONS = 6

cdef const char* SECTION_LETTERS = "xTCZSR"
# Each cell's state in the puzzle, and in its answer. An N is a locked grey cell.
cdef int8_t PAD_STATES[2][256]


cdef void fill_pad_table():
    cdef const char* marks = "BWbwnN."
    cdef int8_t[7] states = [SHADED, UNSHADED, SHADED, UNSHADED, UNDECIDED, UNDECIDED, HOLE]
    cdef int i
    for i in range(7):
        PAD_STATES[0][<uint8_t>marks[i]] = UNDECIDED if marks[i] in b"bw" else states[i]
        PAD_STATES[1][<uint8_t>marks[i]] = states[i]


fill_pad_table()


cdef inline str as_text(const char* start, Py_ssize_t length):
    return start[:length].decode("utf-8", "surrogatepass")


cdef inline str rest_of(const char* start):
    return as_text(start, strlen(start))


cdef int doubled_between(const char* at, const char* end) noexcept nogil:
    """Twice a whole or half number that can be a coordinate, or else NO_PLACE."""
    cdef bint is_negative = at[0] == b"-"
    at += is_negative
    cdef int twice = 2 * min(read_decimal(&at), MAX_SIDE)
    if twice >= 0 and at[0] == b".":
        twice += at[1] == b"5"
        at += 1 + (at[1] == b"5")
        at += strspn(at, "0")
    if at != end or not 0 <= twice < (2 if is_negative else 2 * MAX_SIDE):
        return NO_PLACE
    return -twice if is_negative else twice


@cython.final
@cython.no_gc
cdef class LogicPadGrid:
    cdef bytes text  # a copy, in which each section ends in a NUL
    cdef const char* sections[SECTIONS]
    cdef const char* cells  # NULL if all are empty
    cdef readonly int rows
    cdef readonly int cols

    def __cinit__(self, str grid not None):
        cdef bytes spelled = grid.replace("\0", "\x01").encode("utf-8", "surrogatepass")
        self.text = new_bytes(len(spelled) + 1)
        put_bytes(PyBytes_AS_STRING(self.text), spelled)[0] = 0
        self.find_sections()
        self.find_size()

    cdef int find_sections(self) except -1:
        cdef char* at = PyBytes_AS_STRING(self.text)
        cdef char* end
        cdef const char* letter
        cdef int _
        for _ in range(2 * SECTIONS + 1):
            end = strchr(at, b"|")
            if end:
                end[0] = 0
            if at[0]:
                letter = SECTION_LETTERS if digit_of(at[0], 10) >= 0 else strchr(
                    SECTION_LETTERS + 1, at[0]
                )
                if letter == NULL or self.sections[letter - SECTION_LETTERS]:
                    break
                self.sections[letter - SECTION_LETTERS] = at + (letter != SECTION_LETTERS)
            if end == NULL:
                return 0
            at = end + 1
        raise PuzzleError(f"the Logic Pad link has a stray section: {rest_of(at)!r:.30}")

    cdef int read_width(self, int section, const char** cells) except -1:
        """Of a section such as `2:nW`. It gives the characters too."""
        cdef const char* at = self.sections[section]
        cdef int width = read_decimal(&at)
        cells[0] = at + (at[0] != 0)
        if width < 0 or at[0] not in b":\0" or cells[0][0] and not width:
            raise PuzzleError(
                f"section {SECTION_LETTERS[section]:c} of the Logic Pad link has no width: "
                f"{rest_of(self.sections[section])!r:.30}"
            )
        return width

    cdef int find_size(self) except -1:
        cdef const char* at = self.sections[SIZE_SECTION]
        cdef int known = 0, count = 0, width = 0
        if self.sections[CELLS_SECTION]:
            width = self.read_width(CELLS_SECTION, &self.cells)
            known = strspn(self.cells, "nBWbw.N")
            count = len(rest_of(self.cells)) if self.cells[known] else known
        self.rows, self.cols = (count + max(width, 1) - 1) // max(width, 1), width
        if at:
            self.cols, self.rows = read_decimal(&at), -1
            if at[0] == b"x":
                at += 1
                self.rows = read_decimal(&at)
            if self.cols < 0 or self.rows < 0 or at[0]:
                size = rest_of(self.sections[SIZE_SECTION])
                raise PuzzleError(f"the Logic Pad link has no size in {size!r:.30}")
        check_size(self.rows, self.cols)
        if self.cells == NULL:
            return 0
        if self.cols != width:
            raise PuzzleError(f"the Logic Pad grid is {self.cols} wide, but its rows are {width}")
        if count != self.rows * width:
            raise PuzzleError(f"the Logic Pad grid has {count} cells, not {self.rows * width}")
        if known < count:
            cell, place = rest_of(self.cells + known)[0], cell_name(*divmod(known, width))
            raise PuzzleError(f"the Logic Pad grid has an unknown cell {cell!r} at {place}")
        return 0

    cdef void write_states(self, bint is_answer, int8_t* states) noexcept:
        cdef int i
        for i in range(self.rows * self.cols):
            states[i] = PAD_STATES[is_answer][<uint8_t>self.cells[i]] if self.cells else UNDECIDED

    @property
    def answer(self):
        """The cells, with those that are coloured but not given."""
        cdef bytes board = new_bytes(self.rows * self.cols)
        self.write_states(True, cells_of(board))
        return board

    cdef inline str section(self, int index):
        return rest_of(self.sections[index]) if self.sections[index] else ""

    @property
    def rules(self):
        return self.section(RULES_SECTION)

    @property
    def symbols(self):
        return self.section(SYMBOLS_SECTION)

    @property
    def walls(self):
        return self.section(WALLS_SECTION)

    @property
    def tiles(self):
        """The width of their labels' rows, and the labels."""
        cdef const char* labels = ""
        width = self.read_width(TILES_SECTION, &labels) if self.sections[TILES_SECTION] else 1
        return width, rest_of(labels)

    def draft(self, type draft_class not None, Rulebook book not None, Marks marks not None):
        """With its cells and symbols, and any answer as bytes."""
        cdef Draft draft = draft_class.__new__(draft_class)
        cdef const char* special = strpbrk(self.cells, "Nbw") if self.cells else NULL
        cdef const char* locked = strchr(special, b"N") if special else NULL
        if locked:
            place = cell_name(*divmod(locked - self.cells, self.cols))
            raise PuzzleError(f"{place} is a locked grey cell, which can never be coloured")
        draft.start(self.rows, self.cols, book.rules)
        draft.book = book
        self.write_states(False, draft.states())
        if special:
            draft.recorded, draft.has_fitted_solution = self.answer, True
        if self.sections[SYMBOLS_SECTION]:
            put_pad_symbols(draft, marks, self.sections[SYMBOLS_SECTION])
        return draft


cdef int put_pad_symbols(Draft draft, Marks marks, const char* at) except -1:
    """`marks` gets each symbol without its place, which is what many share."""
    cdef bytes buffer = new_bytes(strlen(at))
    cdef char* rest = PyBytes_AS_STRING(buffer)
    cdef const char* start
    cdef Py_ssize_t length, size
    cdef int row2, col2
    cdef Mark mark
    while at[0]:
        start, size, row2, col2 = at, 0, NO_PLACE, NO_PLACE
        while at[0] and at[0] != b":":
            length = 1 + strcspn(at + 1, ",:")
            if at[0] == b"," and at[1] == b"x" and at[2] == b"=":
                col2 = doubled_between(at + 3, at + length)
            elif at[0] == b"," and at[1] == b"y" and at[2] == b"=":
                row2 = doubled_between(at + 3, at + length)
            else:
                memcpy(rest + size, at, length)
                size += length
            at += length
        if at > start:
            mark = marks.of(as_text(rest, size), max(row2, 0) >> 1, max(col2, 0) >> 1)
            if mark.symbol is not None and NO_PLACE in (row2, col2):
                entry = start[:min(at - start, 60)].decode(errors="replace")
                raise PuzzleError(f"the Logic Pad symbol {entry!r} has no place")
            draft.put_mark(mark, row2, col2)
        at += at[0] == b":"
    return 0
