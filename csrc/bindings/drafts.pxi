# A puzzle as a reader gathers it, and how it is checked and put in its one canonical form.

cdef extern from "Python.h":
    Py_ssize_t Py_REFCNT(PyObject* held)

cdef bytes PLAIN_FRAME = bytes((PROGRAM_HEADER - PROGRAM_HEXAGONAL) * sizeof(int))


cdef inline bint is_shared(PyObject* held) noexcept:
    """Whether anything but its holder refers to it. That is so of None."""
    return Py_REFCNT(held) > 1


cpdef check_size(rows, cols):
    if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
        raise PuzzleError(
            f"a grid of {rows} rows and {cols} columns is outside the limits: "
            f"1x1 to {MAX_SIDE}x{MAX_SIDE}"
        )


cdef inline int list_inside(int rows, int cols, const int* place, int* indices) noexcept:
    """The cells of the rectangle that a clue is drawn on."""
    cdef int row2 = place[PLACE_ROW2], col2 = place[PLACE_COL2], count = 0, row, col
    for row in range(max(row2 >> 1, 0), min((row2 + 3) >> 1, rows)):
        for col in range(max(col2 >> 1, 0), min((col2 + 3) >> 1, cols)):
            indices[count] = row * cols + col
            count += 1
    return count


cdef inline bint is_centred(const int* place) noexcept:
    return not (place[PLACE_ROW2] | place[PLACE_COL2]) & 1


cdef inline int rank_of_place(const int* place) noexcept:
    """In reading order, margins included."""
    return (place[PLACE_ROW2] + 2) * (2 * MAX_SIDE + 4) + place[PLACE_COL2] + 2


cdef inline bint is_beside(int along2, int length, int across2, int breadth) noexcept:
    return across2 in (-2, 2 * breadth) and 0 <= along2 <= 2 * (length - 1)


cdef str misplacement(
    int flags, const int* place, int rows, int cols, const int8_t* cells, bint hexagonal
):
    """Why a clue cannot stand where it does; None if it can."""
    cdef int row2 = place[PLACE_ROW2], col2 = place[PLACE_COL2], holes = 0, i
    cdef int[4] indices
    cdef int count = list_inside(rows, cols, place, indices)
    if flags & IN_MARGIN:
        if not (is_beside(row2, rows, col2, cols) or is_beside(col2, cols, row2, rows)):
            return f"is not in the margin of a grid of {rows} rows and {cols} columns"
        if flags & MUST_BE_CENTRED and not is_centred(place):
            return "must be at the end of a row or a column"
        return None
    if count == 0:
        return f"is outside the grid of {rows} rows and {cols} columns"
    for i in range(count):
        holes += cells[indices[i]] == HOLE
    if holes == count and not flags & MAY_STAND_ON_HOLES:
        return "is on a hole"
    if not is_centred(place) and (hexagonal or flags & MUST_BE_CENTRED):
        return "must be in the middle of a cell"
    return None


cdef int admit(Symbol symbol, const int* place, Arrays puzzle, const int8_t* cells) except -1:
    if template_of(symbol, puzzle._book.templates) is False:
        puzzle._book.admit(traced_as(symbol), clue_at(symbol, place))
    fault = misplacement(
        symbol.flags, place, puzzle.rows, puzzle.cols, cells, ints_of(puzzle._frame)[0]
    )
    if fault is not None:
        raise clue_at(symbol, place)._refuse_place(fault)
    return 0


cdef int read_place(clue, int* place) except -1:
    place[PLACE_ROW2], place[PLACE_COL2] = doubled(clue.row), doubled(clue.col)
    color = clue.color
    place[PLACE_COLOR] = UNDECIDED if color is None else <int>color
    return 0


def check_clue(Arrays puzzle not None, clue):
    """Refuse a clue that cannot stand in this puzzle."""
    cdef int[PLACE_INTS] place
    read_place(clue, place)
    admit(symbol_of(clue), place, puzzle, cells_of(puzzle._cells))


cdef bytes clue_code(Arrays puzzle, clue, Symbol symbol, const int* place):
    """The clue as one more item of the puzzle's program."""
    template = template_of(symbol, puzzle._book.templates)
    if type(template) is not bytes:
        template = puzzle._book.trace_clue(traced_as(symbol), clue, puzzle)
    cdef bytes item = new_bytes(len(template) + numbers_size(symbol))
    put_clue(PyBytes_AS_STRING(item), symbol, template, place, 0)
    return item


def is_spelled(grid):
    """Whether it is a list of equally long lists of strings, within the limits."""
    cdef Py_ssize_t i
    if type(grid) is not list or not 0 < len(<list>grid) <= MAX_SIDE:
        return False
    for row in <list>grid:
        if type(row) is not list or not MAX_SIDE >= len(<list>row) == len((<list>grid)[0]):
            return False
        for i in range(len(<list>row)):
            if type((<list>row)[i]) is not str:
                return False
    return True


cdef class Draft:
    """The compiled part of fastsolve.model.draft.Draft."""

    cdef readonly int rows
    cdef readonly int cols
    cdef readonly bytearray cells
    cdef bytes shape
    cdef tuple stated
    cdef Ints places
    cdef list symbols
    cdef list made  # the clues themselves, while all have come as such
    cdef public Rulebook book  # None once the rules or the geometry have changed
    cdef public bint underclued
    cdef public bint needs_variant  # the source says that its rules were changed, but not how
    cdef public str genre  # the one that the source names, if it is of one
    cdef public tuple variants
    cdef public tuple warnings
    cdef public str title
    cdef public str author
    cdef public object id
    cdef object recorded
    cdef readonly bint has_fitted_solution  # it is another puzzle's, as bytes
    cdef readonly int row_at_hand

    def __init__(self, rows, cols, rules=()):
        check_size(rows, cols)
        self.start(rows, cols, tuple(rules))

    def __dealloc__(self):
        free(self.places.items)

    cdef int start(self, int rows, int cols, tuple rules) except -1:
        """Make it blank. It keeps what memory it can."""
        self.rows, self.cols, self.stated, self.shape = rows, cols, rules, PLAIN_FRAME
        if is_shared(<PyObject*>self.cells) or len(self.cells) != rows * cols:
            self.cells = PyByteArray_FromStringAndSize(NULL, rows * cols)
        memset(self.states(), UNDECIDED, rows * cols)
        if self.symbols is None or self.symbols:
            self.symbols = []
        self.variants = self.warnings = ()
        self.title = self.author = self.genre = ""
        self.made = self.book = self.id = self.recorded = None
        self.places.size = self.underclued = self.needs_variant = self.has_fitted_solution = 0
        return 0

    cdef inline int8_t* states(self) noexcept:
        return <int8_t*>PyByteArray_AS_STRING(self.cells)

    @property
    def rules(self):
        return self.stated

    @rules.setter
    def rules(self, rules):
        self.stated, self.book = tuple(rules), None

    @property
    def frame(self):
        return self.shape

    @frame.setter
    def frame(self, bytes frame not None):
        self.shape, self.book = frame, None

    @property
    def clues(self):
        cdef int i
        if self.made is not None:
            return tuple(self.made)
        return tuple([
            clue_at(self.symbols[i], self.places.items + PLACE_INTS * i)
            for i in range(len(self.symbols))
        ])

    @clues.setter
    def clues(self, clues):
        cdef int i
        self.made = list(clues)
        self.symbols = [symbol_of(clue) for clue in self.made]
        self.places.size = 0
        reserve(&self.places, PLACE_INTS * len(self.made))
        for i in range(len(self.made)):
            read_place(self.made[i], self.places.items + PLACE_INTS * i)
        self.places.size = PLACE_INTS * len(self.made)

    @property
    def solution(self):
        return self.recorded

    @solution.setter
    def solution(self, solution):
        self.recorded, self.has_fitted_solution = solution, False

    def copy_from(self, Arrays puzzle not None, bint with_cells):
        if with_cells:
            self.cells[:] = puzzle._cells
        self.stated, self.shape, self.book = puzzle._book.rules, puzzle._frame, puzzle._book
        self.underclued, self.title, self.author = puzzle.underclued, puzzle.title, puzzle.author
        self.id, self.recorded, self.has_fitted_solution = puzzle.id, puzzle._solution, True
        self.symbols = puzzle.symbols.copy()
        self.made = None if puzzle.made is None else list(puzzle.made)
        self.places.size = 0
        extend(&self.places, ints_of(puzzle._places), len(puzzle._places) // sizeof(int))

    def keep_clues(self, list indices not None):
        """Drop all but these, which come in order."""
        cdef int kept = 0, index
        for index in indices:
            if not kept <= index < len(self.symbols):
                raise IndexError(index)
            self.symbols[kept] = self.symbols[index]
            memmove(
                self.places.items + PLACE_INTS * kept, self.places.items + PLACE_INTS * index,
                PLACE_INTS * sizeof(int),
            )
            kept += 1
        del self.symbols[kept:]
        self.places.size, self.made = PLACE_INTS * kept, None

    cdef inline int put_mark(self, Mark mark, int row2, int col2) except -1:
        if mark.symbol is None:
            if mark.color != UNDECIDED:
                self.states()[(row2 >> 1) * self.cols + (col2 >> 1)] = mark.color
            return 0
        return self.put_symbol(mark.symbol, mark.color, row2, col2)

    cdef inline int put_symbol(self, Symbol symbol, int color, int row2, int col2) except -1:
        reserve(&self.places, PLACE_INTS)
        cdef int* place = self.places.items + self.places.size
        place[PLACE_ROW2], place[PLACE_COL2], place[PLACE_COLOR] = row2, col2, color
        self.places.size += PLACE_INTS
        self.symbols.append(symbol)
        self.made = None
        return 0

    def put(self, Marks marks not None, spelling, row, col):
        """Put what is spelled so at a place: a cell, unless it is a clue."""
        cdef Mark mark = marks.of(spelling, row, col)
        if mark.symbol is None and not (0 <= row < self.rows and 0 <= col < self.cols):
            raise IndexError("no such cell")
        self.put_mark(mark, doubled(row), doubled(col))

    def put_rows(self, Marks marks not None, list rows not None):
        """Put what is spelled in each cell. After an error, `row_at_hand` says where it was."""
        cdef Mark mark
        cdef list spellings
        cdef int row, col
        if len(rows) != self.rows:
            raise IndexError("the rows do not fit the grid")
        for row in range(self.rows):
            self.row_at_hand, spellings = row, rows[row]
            if len(spellings) != self.cols:
                raise IndexError("the row does not fit the grid")
            for col in range(self.cols):
                if <PyObject*>spellings[col] != <PyObject*>marks.blank:
                    mark = marks.of(spellings[col], row, col)
                    if mark.symbol is None and mark.color == UNDECIDED:
                        marks.blank = spellings[col]
                    self.put_mark(mark, 2 * row, 2 * col)

    cdef int settle_colors(self) except -1:
        """A colour under a centred clue is the clue's, and any other is the grid's. Where one cell
        is asked for both colours, each clue keeps its own."""
        cdef int8_t* cells = self.states()
        cdef int8_t* clashes = NULL
        cdef int[4] indices
        cdef int count = len(self.symbols), i, j, color
        cdef int* place
        for i in range(count):
            place = self.places.items + PLACE_INTS * i
            color = place[PLACE_COLOR]
            for j in range(list_inside(self.rows, self.cols, place, indices) if color >= 0 else 0):
                if cells[indices[j]] == UNDECIDED:
                    cells[indices[j]] = color
                elif cells[indices[j]] == 1 - color:
                    if clashes == NULL:
                        room = bytearray(self.rows * self.cols)
                        clashes = <int8_t*>PyByteArray_AS_STRING(room)
                    clashes[indices[j]] = True
        for i in range(count):
            place, color = self.places.items + PLACE_INTS * i, UNDECIDED
            if place[PLACE_COLOR] == UNDECIDED and not is_centred(place):
                continue
            for j in range(list_inside(self.rows, self.cols, place, indices)):
                if clashes and clashes[indices[j]]:
                    color = place[PLACE_COLOR]
                    break
                if is_centred(place):
                    color = max(cells[indices[j]], UNDECIDED)
            if color != place[PLACE_COLOR] and self.made is not None:
                clue = self.made[i]
                self.made[i] = moved(clue, clue.row, clue.col, color_or_none(color))
            place[PLACE_COLOR] = color
        for i in range(count):
            place = self.places.items + PLACE_INTS * i
            if place[PLACE_COLOR] >= 0 and list_inside(self.rows, self.cols, place, indices):
                if is_centred(place) and not (clashes and clashes[indices[0]]):
                    cells[indices[0]] = UNDECIDED
        return 0

    cdef inline int rank(self, int index) noexcept:
        return rank_of_place(self.places.items + PLACE_INTS * index)

    cdef int sort_clues(self) except -1:
        """By place. Those of one place go by their spelling, and equal ones are one."""
        cdef int count = len(self.symbols), i
        for i in range(1, count):
            if self.rank(i - 1) >= self.rank(i):
                break
        else:
            return 0
        cdef dict index_of = {self.rank(i): i for i in range(count)}
        if len(index_of) < count:
            ranked = {clue: (clue.row, clue.col, repr(clue)) for clue in self.clues}
            self.clues = sorted(ranked, key=ranked.get)
            return 0
        cdef list order = [index_of[rank] for rank in sorted(index_of)]
        cdef bytes places = PyBytes_FromStringAndSize(
            <char*>self.places.items, self.places.size * sizeof(int)
        )
        self.places.size = 0
        for i in order:
            extend(&self.places, ints_of(places) + PLACE_INTS * i, PLACE_INTS)
        self.symbols = [self.symbols[i] for i in order]
        self.made = None if self.made is None else [self.made[i] for i in order]
        return 0

    cdef inline bint is_canonical(self) except -1:
        """Each clue is of a known kind, in order, and alone in the middle of an undecided cell."""
        cdef const int* place = self.places.items
        cdef const int8_t* cells = self.states()
        cdef dict templates = self.book.templates
        cdef list symbols = self.symbols
        cdef int cols = self.cols, end = self.rows * cols, last = -1, cell, i
        cdef PyObject* symbol
        for i in range(PyList_GET_SIZE(symbols)):
            cell = (place[PLACE_ROW2] >> 1) * cols + (place[PLACE_COL2] >> 1)
            symbol = PyList_GET_ITEM(symbols, i)
            if (
                not is_centred(place) or <unsigned>place[PLACE_COL2] >= <unsigned>(2 * cols)
                or not last < cell < end or cells[cell] != UNDECIDED
                or (<Symbol>symbol).flags & IN_MARGIN
                or (<Symbol>symbol).last_templates is not templates
                and template_of(<Symbol>symbol, templates) is False
            ):
                return False
            place, last = place + PLACE_INTS, cell
        return True

    @property
    def has_variants(self):
        """It names some, or needs some."""
        return self.needs_variant or len(self.variants) > 0

    def finish(self, type puzzle_class not None):
        """A new puzzle. The Python part is asked only for what a link's reader has not done."""
        if self.book is None or self.book.sized or self.recorded is not None:
            self._prepare()
        return self.seal(puzzle_class.__new__(puzzle_class))

    cpdef Arrays seal(self, Arrays puzzle):
        """Move all into a new puzzle. It needs a book, and a solution as bytes if there is one."""
        cdef int i
        cdef bint is_whole = self.book is not None and len(self.cells) == self.rows * self.cols
        if not is_whole or puzzle._book is not None:
            raise ValueError("a draft needs its rulebook, its cells and a puzzle that is empty")
        puzzle.rows, puzzle.cols = self.rows, self.cols
        puzzle._frame, puzzle._book = self.shape, self.book
        if not self.is_canonical():
            for i in range(len(self.symbols)):
                admit(self.symbols[i], self.places.items + PLACE_INTS * i, puzzle, self.states())
            self.settle_colors()
            self.sort_clues()
        puzzle._cells = PyBytes_FromStringAndSize(<char*>self.states(), self.rows * self.cols)
        puzzle._places = PyBytes_FromStringAndSize(
            <char*>self.places.items, self.places.size * sizeof(int)
        )
        puzzle.symbols, self.symbols, self.places.size = self.symbols, [], 0
        puzzle.made, self.made = None if self.made is None else tuple(self.made), None
        puzzle.underclued, puzzle._warnings = self.underclued, self.warnings
        puzzle.title, puzzle.author, puzzle.id = self.title, self.author, self.id
        puzzle._solution = self.recorded
        return puzzle
