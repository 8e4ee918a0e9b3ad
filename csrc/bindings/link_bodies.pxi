# Reads the body of a puzz.link link, block by block. fastsolve/model/link.py has the tables.

cpdef enum:
    EMPTY_CODE = -1
    UNKNOWN_CODE = -2

# What a block's slots are.
cpdef enum:
    CELL_SLOTS = 0
    POINT_SLOTS = 1    # the corners of the cells
    ROOM_SLOTS = 2     # the clue goes to the room's first cell
    MARGIN_SLOTS = 3   # above each column, and then left of each row
    RUN_SLOTS = 4      # as many for each of those as the line can have runs, the last run first;
    #                    the clue's class `_is_listed`, with None for a 0 or a `?`
    BORDER_SLOTS = 5   # between neighbours in a row, and then, starting afresh, in a column
    ROOM_NAME_SLOTS = 6  # the cells, with a border between unequal ones
    RULE_SLOT = 7      # one decimal number and a slash

cdef enum:
    MOST_PACKED = 8

# What a character starts: `value` plus a number of so many more digits, and then `gap` empty slots.
cdef struct Code:
    bint is_known
    bint has_value
    int value
    int digits
    int radix
    int gap
    int unpacked[MOST_PACKED]  # the digits of a packed value


@cython.final
cdef class LinkBlock:
    cdef Code codes[256]
    cdef int slots
    cdef int packed    # a value is this many slots, as digits in `radix`; or 0
    cdef int radix
    cdef int missing   # the code of a slot that the text leaves empty
    cdef bint optional
    cdef dict books    # for a rule's slot: what each rulebook becomes with each number
    cdef readonly Marks marks

    def __init__(self, slots, dict codes, packed, radix, missing, optional, read):
        cdef Code* code
        cdef int i
        self.slots, self.packed, self.radix, self.books = slots, packed, radix, {}
        self.missing, self.optional, self.marks = missing, optional, Marks(read)
        for character, (value, digits, base, gap) in codes.items():
            code = &self.codes[ord(character) & 127]
            code.is_known, code.has_value, code.value = True, value is not None, value or 0
            code.digits, code.radix, code.gap = digits, base, gap
            for i in range(min(self.packed, MOST_PACKED)):
                code.unpacked[i] = value // radix ** (packed - 1 - i) % radix


cdef inline int digit_of(char mark, int radix) noexcept nogil:
    """Its value, or -1. In base 17 the last digit is a full stop."""
    cdef int value = 99
    if b"0" <= mark <= b"9":
        value = mark - <char>b"0"
    elif radix == 17:
        value = mark - <char>b"a" + 10 if b"a" <= mark <= b"f" else 16 if mark == b"." else 99
    elif b"a" <= mark <= b"z":
        value = mark - <char>b"a" + 10
    return value if value < radix else -1


@cython.final
@cython.no_gc
cdef class Body:
    """A reading position in a body, which ends in a NUL."""

    cdef const char* start
    cdef const char* at
    cdef bint is_short
    cdef Draft draft
    cdef Ints codes
    cdef Ints borders  # for each cell: 1 if it has one on its right, and 2 below
    cdef int filled    # how many slots are listed after the codes: those that may not be empty

    def __dealloc__(self):
        free(self.codes.items)
        free(self.borders.items)

    cdef int refuse(self, str fault) except -1:
        found = self.at[:min(strlen(self.at), 2)].decode(errors="replace")
        raise PuzzleError(
            f"the link is cut off or corrupt: {found!r}, at character {self.at - self.start + 1} "
            f"of its body, {fault}"
        )

    cdef int refuse_code(self, LinkBlock block, int slot) except -1:
        if block.slots != CELL_SLOTS or block.packed:
            return self.refuse("is no code there")
        return self.refuse(f"is no code for {cell_name(*divmod(slot, self.draft.cols))}")

    cdef int decode(self, LinkBlock block, int count) except -1:
        """Fill `codes` with those of the next so many slots."""
        cdef int missing = block.missing, slot = count, filled = 0, i
        self.codes.size = self.filled = 0
        reserve(&self.codes, 2 * count + MOST_PACKED)
        cdef int* codes = self.codes.items
        for i in range(count):
            codes[i] = missing
        if self.at[0] or not block.optional:
            slot = self.unpack(block, count) if block.packed else self.read_codes(block, count)
        self.is_short |= slot < count
        if block.slots != BORDER_SLOTS and (block.packed or missing != EMPTY_CODE):
            for i in range(count):
                codes[count + filled] = i
                filled += codes[i] != EMPTY_CODE
            self.filled = filled
        return 0

    cdef inline int read_codes(self, LinkBlock block, int count) except -1:
        """Gives the slot after the last that the text reaches, as `unpack` does."""
        cdef const Code* code
        cdef const char* at = self.at
        cdef const char* first
        cdef int* codes = self.codes.items
        cdef int* listed = codes + count
        cdef int missing = block.missing, value, digit, _
        cdef Py_ssize_t slot = 0
        while slot < count and at[0]:
            code, value, first, at = &block.codes[<uint8_t>at[0]], 0, at, at + 1
            if not code.is_known:
                self.at = first
                self.refuse_code(block, slot)
            for _ in range(code.digits):
                digit, at = digit_of(at[0], code.radix), at + 1
                if digit < 0:
                    self.at = first
                    self.refuse_code(block, slot)
                value = value * code.radix + digit
            codes[slot] = (value + code.value & -code.has_value) | (missing & code.has_value - 1)
            listed[0] = <int>slot
            slot, listed = slot + code.has_value + code.gap, listed + code.has_value
        self.at, self.filled = at, <int>(listed - codes - count)
        return <int>slot

    cdef inline int unpack(self, LinkBlock block, int count) except -1:
        cdef const Code* code
        cdef int slot = 0, i
        while slot < count and self.at[0]:
            code = &block.codes[<uint8_t>self.at[0]]
            if not code.is_known:
                self.refuse_code(block, slot)
            for i in range(count - slot, block.packed):
                if code.unpacked[i]:
                    self.refuse("has something past the last cell")
            memcpy(self.codes.items + slot, code.unpacked, sizeof(code.unpacked))
            slot += block.packed
            self.at += 1
        for i in range(slot, count):
            self.codes.items[i] = block.missing
        return slot

    cdef inline int put(self, LinkBlock block, int slot, int row2, int col2) except -1:
        cdef int code = self.codes.items[slot]
        if code != EMPTY_CODE:
            self.draft.put_mark(block.marks.of_code(code, row2 >> 1, col2 >> 1), row2, col2)
        return 0

    cdef int read_grid(self, LinkBlock block, int more) except -1:
        """The cells or, with one more of them each way, the points."""
        cdef int cols = self.draft.cols + more, count = (self.draft.rows + more) * cols
        cdef int slot, row, row2, col2
        cdef int64_t inverse = (<int64_t>1 << 32) // cols + 1
        self.decode(block, count)
        reserve(&self.draft.places, PLACE_INTS * self.filled)
        cdef const int* codes = self.codes.items
        cdef int* place = self.draft.places.items + self.draft.places.size
        cdef Marks marks = block.marks
        cdef list symbols = [None] * self.filled
        cdef Py_ssize_t clues = 0
        cdef Mark mark
        for slot in codes[count:count + self.filled]:
            if codes[slot] == EMPTY_CODE:
                continue
            row = slot * inverse >> 32
            row2, col2 = 2 * row - more, 2 * (slot - row * cols) - more
            mark = marks.of_code(codes[slot], row2 >> 1, col2 >> 1)
            if mark.symbol is None:
                self.draft.put_mark(mark, row2, col2)
                continue
            place[PLACE_ROW2], place[PLACE_COL2], place[PLACE_COLOR] = row2, col2, mark.color
            symbols[clues], clues, place = mark.symbol, clues + 1, place + PLACE_INTS
        if clues < self.filled:
            del symbols[clues:]
        self.draft.symbols = self.draft.symbols + symbols if self.draft.symbols else symbols
        self.draft.places.size += PLACE_INTS * clues
        return 0

    cdef int read_borders(self, LinkBlock block) except -1:
        cdef int rows = self.draft.rows, cols = self.draft.cols, row, col, cell
        self.borders.size = 0
        reserve(&self.borders, rows * cols)
        cdef int* borders = <int*>memset(self.borders.items, 0, rows * cols * sizeof(int))
        cdef bint by_name = block.slots == ROOM_NAME_SLOTS
        self.decode(block, rows * (cols if by_name else cols - 1))
        cdef const int* codes = self.codes.items
        for row in range(rows):
            for col in range(cols - 1):
                cell = row * cols + col
                borders[cell] = codes[cell] != codes[cell + 1] if by_name else codes[cell - row] > 0
        if not by_name:
            self.decode(block, (rows - 1) * cols)
            codes = self.codes.items
        for cell in range((rows - 1) * cols):
            borders[cell] |= 2 * (codes[cell] != codes[cell + cols] if by_name else codes[cell] > 0)
        return self.frame_borders()

    cdef int frame_borders(self) except -1:
        cdef int header = PROGRAM_HEADER - PROGRAM_HEXAGONAL, size = header, row, col, down
        cdef const int* border = self.borders.items
        self.codes.size = 0
        reserve(&self.codes, header + 8 * self.draft.rows * self.draft.cols)
        cdef int* frame = <int*>memset(self.codes.items, 0, header * sizeof(int))
        for row in range(self.draft.rows):
            for col in range(self.draft.cols):
                for down in range(2):
                    frame[size], frame[size + 1] = row, col
                    frame[size + 2], frame[size + 3] = row + down, col + 1 - down
                    size += 4 * (border[0] >> down & 1)
                border += 1
        frame[PROGRAM_WALL_INTS - PROGRAM_HEXAGONAL] = size - header
        self.draft.shape = PyBytes_FromStringAndSize(<char*>frame, size * sizeof(int))
        return 0

    cdef int read_rooms(self, LinkBlock block) except -1:
        cdef int cols = self.draft.cols, cells = self.draft.rows * cols, rooms = 0, cell, i
        self.borders.size = cells
        reserve(&self.borders, 3 * cells)
        cdef const int* borders = self.borders.items
        cdef int* first = self.borders.items + cells
        cdef int* joins = first + cells
        joins[0] = 0
        for cell in range(1, cells):
            joins[cell] = ~borders[cell - 1] & JOINS_LEFT
        for cell in range(cols, cells):
            joins[cell] |= ~borders[cell - cols] & JOINS_UP
        for i in range(self.draft.rows):
            joins[i * cols] &= JOINS_UP
        find_first_cells(joins, cells, cols, first, joins + cells)
        for cell in range(cells):  # The roots move to the front.
            i, first[rooms] = first[cell], cell
            rooms += i == cell
        self.decode(block, rooms)
        for i in self.codes.items[rooms:rooms + self.filled]:
            self.put(block, i, 2 * (first[i] // cols), 2 * (first[i] % cols))
        return 0

    cdef int read_margins(self, LinkBlock block) except -1:
        cdef int rows = self.draft.rows, cols = self.draft.cols, slot = 0, line, row, col, each, i
        cdef bint has_runs = block.slots == RUN_SLOTS
        cdef Symbol no_runs = block.marks.of((), -1, 0).symbol if has_runs else None
        if has_runs:
            self.decode(block, cols * ((rows + 1) // 2) + rows * ((cols + 1) // 2))
        else:
            self.decode(block, cols + rows)
        for line in range(cols + rows):
            row, col = max(line - cols, -1), line if line < cols else -1
            if not has_runs:
                self.put(block, line, 2 * row, 2 * col)
                continue
            each = ((rows if line < cols else cols) + 1) // 2
            runs = tuple([
                <object>self.codes.items[i] if self.codes.items[i] > 0 else None
                for i in range(slot + each - 1, slot - 1, -1) if self.codes.items[i] != EMPTY_CODE
            ])
            self.draft.put_symbol(with_numbers(no_runs, runs), UNDECIDED, 2 * row, 2 * col)
            slot += each
        return 0

    cdef int read_rule(self, LinkBlock block) except -1:
        cdef int number = read_decimal(&self.at)
        if number < 0 or self.at[0] not in b"/\0":
            self.refuse("is not the number that this genre's links start with")
        self.at += self.at[0] == b"/"
        key = self.draft.book, number
        book = block.books.get(key)
        if book is None:
            if len(block.books) == SMALL_CODES:
                block.books.clear()
            self.draft.rules += (block.marks.read(number, 0, 0),)
            self.draft._prepare()
            book = block.books[key] = self.draft.book
        self.draft.book = book
        self.draft.stated = self.draft.book.rules
        return 0

    cdef int read(self, tuple blocks) except -1:
        cdef LinkBlock block = None
        for block in blocks:
            if block.slots == CELL_SLOTS or block.slots == POINT_SLOTS:
                self.read_grid(block, block.slots == POINT_SLOTS)
            elif block.slots == BORDER_SLOTS or block.slots == ROOM_NAME_SLOTS:
                self.read_borders(block)
            elif block.slots == ROOM_SLOTS:
                self.read_rooms(block)
            elif block.slots == RULE_SLOT:
                self.read_rule(block)
            else:
                self.read_margins(block)
        # More empty slots say nothing, and a full stop may end the sentence that the link is in.
        while block.codes[self.at[0] & 127].gap and not block.codes[self.at[0] & 127].has_value:
            self.at += 1
        while self.at[0] == b"/":
            self.at += 1
        if self.at[0] and strcmp(self.at, "."):
            self.refuse("comes after the end of the puzzle")
        return 0


cdef int read_decimal(const char** text) noexcept nogil:
    """A number of up to nine digits, which `text` moves past; or -1."""
    cdef int number = 0, length = 0
    while digit_of(text[0][length], 10) >= 0:
        if length == 9:
            return -1
        number = 10 * number + digit_of(text[0][length], 10)
        length += 1
    text[0] += length
    return number if length else -1
