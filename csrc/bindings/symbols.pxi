# What a puzzle's arrays point to: a *symbol* is a clue with its place and colour taken away.

cdef enum:
    MOST_REMEMBERED = 1 << 16
    SMALL_CODES = 512


@cython.final
cdef class Symbol:
    cdef readonly object prototype
    cdef object label
    cdef int flags
    cdef dict last_templates  # the last that it was looked up in, and what was found there
    cdef object last_template
    # A clue that is a list of numbers is seldom seen twice. All of its class share the prototype
    # and the code of the empty list, so that a new one needs no Python.
    cdef Symbol shared
    cdef tuple numbers


@cython.final
cdef class SymbolsOfClass:
    cdef tuple names  # of its own fields
    cdef dict known   # by the value of its one field, or by a tuple of them all


cdef dict SYMBOLS = {}
cdef Py_ssize_t symbol_count = 0


cpdef object moved(clue, row, col, color):
    """A copy of a clue, made without its constructor."""
    kind = type(clue)
    copy = object.__new__(kind)
    (<dict>copy.__dict__).update(clue.__dict__)
    for name in getattr(kind, "__slots__", ()):
        PyObject_GenericSetAttr(copy, name, getattr(clue, name))
    PyObject_GenericSetAttr(copy, "row", row)
    PyObject_GenericSetAttr(copy, "col", col)
    PyObject_GenericSetAttr(copy, "color", color)
    return copy


cdef inline Symbol with_numbers(Symbol shared, tuple numbers):
    cdef Symbol symbol = Symbol.__new__(Symbol)
    symbol.prototype, symbol.flags = shared.prototype, shared.flags
    symbol.shared, symbol.numbers = shared, numbers
    return symbol


cdef inline Symbol traced_as(Symbol symbol):
    return symbol if symbol.shared is None else symbol.shared


cdef Symbol symbol_of(clue):
    global symbol_count
    kind = type(clue)
    cdef SymbolsOfClass symbols = SYMBOLS.get(kind)
    if symbols is None:
        symbols = SymbolsOfClass.__new__(SymbolsOfClass)
        symbols.names, symbols.known = kind._own_fields(), {}
        SYMBOLS[kind] = symbols
    if len(symbols.names) == 1:
        key = getattr(clue, symbols.names[0])
    else:
        key = tuple([getattr(clue, name) for name in symbols.names])
    cdef Symbol symbol = symbols.known.get(key)
    if symbol is None and kind._is_listed and kind._origin and key:
        empty = moved(clue, 0, 0, None)
        PyObject_GenericSetAttr(empty, symbols.names[0], ())
        return with_numbers(symbol_of(empty), key)
    if symbol is None:
        symbol_count += 1
        if symbol_count == MOST_REMEMBERED:
            SYMBOLS.clear()
            symbol_count = 0
        symbol = symbols.known[key] = Symbol.__new__(Symbol)
        symbol.prototype = moved(clue, 0, 0, None)
        symbol.label, symbol.flags = clue._label(), kind._stands
    return symbol


cdef inline object template_of(Symbol symbol, dict templates):
    """Its code; None if it has yet to be traced; False if it has not been admitted."""
    if symbol.last_templates is templates:
        return symbol.last_template
    return look_up_template(traced_as(symbol), templates)


cdef object look_up_template(Symbol symbol, dict templates):
    if symbol.last_templates is not templates:
        template = templates.get(symbol, False)
        if type(template) is not bytes:
            return template
        symbol.last_templates, symbol.last_template = templates, template
    return symbol.last_template


@cython.final
cdef class Mark:
    """What a reader finds in a cell: a symbol and its colour, or else the cell's state."""

    cdef Symbol symbol
    cdef int color


@cython.final
cdef class Marks:
    """Remembers what `read(spelling, row, col)` gives: a clue, or the state of a cell."""

    cdef readonly object read
    cdef dict known
    cdef list small
    cdef object blank  # the last spelling of an empty cell; most cells are that very object

    def __init__(self, read):
        self.read, self.known, self.small = read, {}, [None] * SMALL_CODES
        self.blank = self

    cdef Mark of(self, spelling, row, col):
        cdef Mark mark = self.known.get(spelling)
        if mark is None:
            found, mark = self.read(spelling, row, col), Mark.__new__(Mark)
            if type(found) is int:
                mark.color = found
            else:
                mark.symbol = symbol_of(found)
                mark.color = UNDECIDED if found.color is None else found.color
            if len(self.known) == MOST_REMEMBERED:
                self.known.clear()
            self.known[spelling] = mark
        return mark

    cdef inline Mark of_code(self, int code, int row, int col):
        if not -2 <= code < SMALL_CODES - 2:
            return self.of(code, row, col)
        if self.small[code + 2] is None:
            self.small[code + 2] = self.of(code, row, col)
        return <Mark>self.small[code + 2]
