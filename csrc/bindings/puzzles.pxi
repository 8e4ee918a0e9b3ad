# A puzzle's arrays, and the program that they make with the code of its rules and clues.

# A clue's row in the table of places.
cdef enum:
    PLACE_ROW2 = 0
    PLACE_COL2 = 1
    PLACE_COLOR = 2
    PLACE_INTS = 3


cdef inline const int* ints_of(bytes data) noexcept:
    return <const int*>PyBytes_AS_STRING(data)


cdef inline int8_t* cells_of(bytes board) noexcept:
    return <int8_t*>PyBytes_AS_STRING(board)


cdef inline bytes new_bytes(Py_ssize_t size):
    return PyBytes_FromStringAndSize(NULL, size)


cdef inline object coordinate(int doubled):
    return <object>(doubled / 2.0) if doubled & 1 else <object>(doubled >> 1)


cdef inline int doubled(coordinate) except -9:
    return 2 * <int>coordinate if type(coordinate) is int else <int>(2 * <double>coordinate)


cdef inline object color_or_none(int color):
    return None if color == UNDECIDED else <object>color


cdef object clue_at(Symbol symbol, const int* place):
    clue = moved(
        symbol.prototype, coordinate(place[PLACE_ROW2]), coordinate(place[PLACE_COL2]),
        color_or_none(place[PLACE_COLOR]),
    )
    if symbol.shared is not None:
        PyObject_GenericSetAttr(clue, clue._own_fields()[0], symbol.numbers)
    return clue


cdef inline char* put_bytes(char* at, bytes data) noexcept:
    memcpy(at, PyBytes_AS_STRING(data), PyBytes_GET_SIZE(data))
    return at + PyBytes_GET_SIZE(data)


cdef inline Py_ssize_t numbers_size(Symbol symbol) noexcept:
    return 0 if symbol.shared is None else len(symbol.numbers) * sizeof(int)


cdef int tell_numbers(int* item, tuple numbers) except -1:
    """Fill the empty list that the code starts with. None is 0."""
    cdef int* told = item + ITEM_HEADER + 2
    cdef int count = len(numbers), i
    memmove(told + count, told, (item[ITEM_LENGTH] - ITEM_HEADER - 2) * sizeof(int))
    for i in range(count):
        told[i] = 0 if numbers[i] is None else numbers[i]
    item[ITEM_HEADER + 1] = count
    item[ITEM_LENGTH] += count
    return 0


cdef inline char* put_clue(
    char* at, Symbol symbol, bytes template, const int* place, int label
) except NULL:
    cdef int* item = <int*>at
    cdef Py_ssize_t size = PyBytes_GET_SIZE(template)
    move_ints(item, ints_of(template), <int>(size // sizeof(int)))
    if symbol.shared is not None:
        tell_numbers(item, symbol.numbers)
        size += numbers_size(symbol)
    item[ITEM_ROW2], item[ITEM_COL2] = place[PLACE_ROW2], place[PLACE_COL2]
    item[ITEM_COLOR], item[ITEM_LABEL] = place[PLACE_COLOR], label
    return at + size


cdef class Rulebook:
    """The compiled part of fastsolve.model.rulebook.Rulebook."""

    cdef public tuple rules
    cdef public bytes code      # of the rules; None if each puzzle needs its own
    cdef public dict templates  # by symbol
    cdef public list sized      # the rules that fit only some sizes


cdef class Arrays:
    """The compiled part of fastsolve.Puzzle. A Draft fills it in."""

    cdef readonly int rows
    cdef readonly int cols
    cdef readonly bint underclued
    cdef readonly str title
    cdef readonly str author
    cdef readonly object id
    cdef readonly bytes _cells     # given colours and holes
    cdef readonly bytes _frame     # the geometry, as a program's header has it after the size
    cdef readonly bytes _places    # of the clues, in order
    cdef readonly bytes _solution
    cdef readonly tuple _warnings  # from the reader
    cdef readonly Rulebook _book
    cdef list symbols              # of the clues
    cdef tuple made                # the clues themselves, once they have been asked for
    cdef bytes program

    @property
    def rules(self):
        return self._book.rules

    @property
    def clues(self):
        cdef const int* places = ints_of(self._places)
        cdef int i
        if self.made is None:
            self.made = tuple([
                clue_at(self.symbols[i], places + PLACE_INTS * i) for i in range(len(self.symbols))
            ])
        return self.made

    @property
    def _clue_count(self):
        return len(self.symbols)

    def _clue(self, Py_ssize_t index):
        """One clue, without the cost of making them all."""
        if not 0 <= index < len(self.symbols):
            raise IndexError(index)
        if self.made is not None:
            return self.made[index]
        return clue_at(self.symbols[index], ints_of(self._places) + PLACE_INTS * index)

    def _given_cells(self):
        """`_cells` with each centred clue's colour drawn in, where no other colour is given."""
        cdef bytearray room = bytearray(self._cells)
        cdef int8_t* cells = <int8_t*>PyByteArray_AS_STRING(room)
        cdef const int* place = ints_of(self._places)
        cdef int[4] indices
        for _ in range(len(self.symbols)):
            if is_centred(place) and list_inside(self.rows, self.cols, place, indices):
                if cells[indices[0]] == UNDECIDED:
                    cells[indices[0]] = place[PLACE_COLOR]
            place += PLACE_INTS
        return bytes(room)

    @property
    def _program(self):
        return self.compiled()

    cdef bytes compiled(self):
        if self.program is not None:
            return self.program
        cdef Rulebook book = self._book
        cdef bytes rules = book.code if book.code is not None else book.trace_rules(self)
        cdef int cells = self.rows * self.cols
        cdef Py_ssize_t size = 2 * sizeof(int) + len(self._frame) + (cells + 3 & ~3) + len(rules)
        cdef list templates = self.list_templates(&size)
        if size > MAX_ITEMS:
            refuse_size()
        cdef bytes program = new_bytes(size)
        cdef int* header = <int*>PyBytes_AS_STRING(program)
        header[PROGRAM_ROWS], header[PROGRAM_COLS] = self.rows, self.cols
        cdef char* at = put_bytes(<char*>&header[PROGRAM_HEXAGONAL], self._frame)
        memset(put_bytes(at, self._cells), UNDECIDED, -cells & 3)
        self.put_clues(put_bytes(at + (cells + 3 & ~3), rules), templates)
        self.program = program
        return program

    cdef list list_templates(self, Py_ssize_t* size):
        """Add the length of the clues' code to `size`. Gives that code, unless each clue's is the
        last that its symbol was looked up with."""
        cdef dict known = self._book.templates
        cdef Py_ssize_t length = 0, i
        cdef PyObject* symbol
        for i in range(len(self.symbols)):
            symbol = PyList_GET_ITEM(self.symbols, i)
            if (<Symbol>symbol).last_templates is not known or (<Symbol>symbol).label is not None:
                break  # Comparing labels can run any code.
            length += PyBytes_GET_SIZE((<Symbol>symbol).last_template)
        else:
            size[0] += length
            return None
        cdef list templates = [template_of(each, known) for each in self.symbols]
        for i in range(len(templates)):
            if type(templates[i]) is not bytes:
                traced = self._book.trace_clue(traced_as(self.symbols[i]), self.clues[i], self)
                templates[i] = <bytes?>traced
            size[0] += PyBytes_GET_SIZE(templates[i]) + numbers_size(<Symbol>self.symbols[i])
        return templates

    cdef int put_clues(self, char* at, list templates) except -1:
        cdef const int* place = ints_of(self._places)
        cdef dict labels = None
        cdef PyObject* symbol
        cdef PyObject* template
        cdef int label, i
        for i in range(len(self.symbols)):
            symbol, label = PyList_GET_ITEM(self.symbols, i), 0
            if templates is None:
                template = <PyObject*>(<Symbol>symbol).last_template
            else:
                template = PyList_GET_ITEM(templates, i)
            if (<Symbol>symbol).label is not None:
                labels = {} if labels is None else labels
                label = labels.setdefault((<Symbol>symbol).label, len(labels) + 1)
            at = put_clue(at, <Symbol>symbol, <bytes>template, place, label)
            place += PLACE_INTS
        return 0


cdef Source source_of(bytes program) noexcept:
    return Source(ints_of(program), ints_of(program) + len(program) // sizeof(int), NULL, NULL)


def item_flags(bytes program not None):
    """The flags of each rule, and then of each clue."""
    cdef Source source = source_of(program)
    cdef const int* item = items_of(source.program)
    found = []
    while item < source.end:
        found.append(item[ITEM_FLAGS])
        item += item[ITEM_LENGTH]
    return found
