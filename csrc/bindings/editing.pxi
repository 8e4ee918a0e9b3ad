# A Solver's clues and given cells, and the session that follows their edits.

cdef enum:
    NO_SWITCH = -1
    # Clues that have gone stay in the engine, to come back cheaply, until they outnumber the clues
    # that are left by this many.
    SPARE_CLUES = 64


@cython.final
@cython.trashcan(True)
cdef class Entry:
    cdef object clue
    cdef Symbol symbol
    cdef int place[PLACE_INTS]
    cdef int switch
    cdef int64_t turn  # of its adding; 0 while it is away
    cdef Entry next    # at the same place


@cython.final
cdef class Editor:
    """Clues are looked up by their place, since Python is slow to hash one."""

    cdef Arrays start
    cdef list entries
    cdef dict at_place
    cdef Py_ssize_t present
    cdef int64_t turns
    cdef readonly dict givens      # colours, by the index of the cell
    cdef readonly Session session  # None before it is opened, and after an edit it cannot follow
    cdef bint is_fixed             # the session has the whole puzzle built in
    cdef public object puzzle      # as it now stands; None after an edit

    def __init__(self, Arrays start not None):
        cdef const int8_t* cells = cells_of(start._cells)
        cdef const int* place
        cdef tuple clues = start.clues
        cdef int i
        self.start, self.puzzle, self.entries, self.at_place = start, start, [], {}
        self.givens = {i: cells[i] for i in range(start.rows * start.cols) if cells[i] >= 0}
        for i in range(len(clues)):
            place = ints_of(start._places) + PLACE_INTS * i
            self.put_last(self.new_entry(clues[i], start.symbols[i], place), clues[i])

    cdef Entry new_entry(self, clue, Symbol symbol, const int* place):
        cdef Entry entry = Entry.__new__(Entry)
        entry.clue, entry.symbol, entry.switch = clue, symbol, NO_SWITCH
        memcpy(entry.place, place, sizeof(entry.place))
        self.file(entry)
        return entry

    cdef int file(self, Entry entry) except -1:
        key = rank_of_place(entry.place)
        entry.next = self.at_place.get(key)
        self.at_place[key] = entry
        self.entries.append(entry)
        return 0

    cdef void put_last(self, Entry entry, clue) noexcept:
        self.present += entry.turn == 0
        self.turns += 1
        entry.clue, entry.turn = clue, self.turns

    cdef Entry find(self, clue):
        cdef int[PLACE_INTS] place
        read_place(clue, place)
        cdef Entry entry = self.at_place.get(rank_of_place(place))
        while entry is not None and not (entry.clue is clue or entry.clue == clue):
            entry = entry.next
        return entry

    cdef list in_order(self):
        cdef Entry entry
        cdef int64_t last = 0
        cdef bint is_sorted = True
        cdef list kept = []
        for entry in self.entries:
            if entry.turn:
                kept.append(entry)
                is_sorted, last = is_sorted and last < entry.turn, entry.turn
        if is_sorted:
            return kept
        return [pair[1] for pair in sorted([(entry.turn, entry) for entry in kept])]

    @property
    def clues(self):
        return tuple([(<Entry>entry).clue for entry in self.in_order()])

    def reorder(self, clues):
        cdef Entry entry
        for clue in clues:
            entry = self.find(clue)
            if entry is not None and entry.turn:
                self.put_last(entry, clue)

    cdef Session begin_edit(self):
        """Take the session out. An edit that fails never puts it back, half changed."""
        cdef Session session = None if self.is_fixed else self.session
        self.session = self.puzzle = None
        return session

    def restore(self, clue):
        """Add a clue that has been here before. False if it has not."""
        cdef Entry entry = self.find(clue)
        if entry is not None and not entry.turn:
            self.bring_in(entry, clue)
        return entry is not None

    def add(self, clue):
        """One that has not been here before, and has been checked."""
        cdef int[PLACE_INTS] place
        read_place(clue, place)
        if len(self.entries) > 2 * self.present + SPARE_CLUES:
            kept, self.entries, self.at_place, self.session = self.in_order(), [], {}, None
            for entry in kept:
                self.file(entry)
        self.bring_in(self.new_entry(clue, symbol_of(clue), place), clue)

    cdef int bring_in(self, Entry entry, clue) except -1:
        cdef Session session = self.begin_edit()
        if session is not None and (entry.switch != NO_SWITCH or self.give_switch(session, entry)):
            session.switch_on(entry.switch)
            self.session = session
        self.put_last(entry, clue)
        return 0

    cdef int give_switch(self, Session session, Entry entry) except -1:
        """False for a clue that reads the others."""
        cdef bytes record = clue_code(self.start, entry.clue, entry.symbol, entry.place)
        if ints_of(record)[ITEM_FLAGS] & READS_CLUES:
            return False
        entry.switch = session.add_clue(record)
        return True

    def remove(self, clue):
        """False if it is not there."""
        cdef Entry entry = self.find(clue)
        if entry is None or not entry.turn:
            return False
        cdef Session session = self.begin_edit()
        entry.turn = 0
        self.present -= 1
        if session is not None:
            session.switch_off(entry.switch)
            self.session = session
        return True

    def give(self, int cell, color):
        cdef Session session = self.begin_edit()
        old = self.givens.pop(cell, None)
        if session is not None and old is not None:
            session.switch_off(switch_of_given(cell, old))
        if color is not None:
            self.givens[cell] = color
            if session is not None:
                session.switch_on(switch_of_given(cell, color))
        self.session = session

    def open_switched(self, bytes base not None):
        """On the program of the rules alone. None if a clue reads the others."""
        cdef Session session = Session(base)
        cdef list kept = self.in_order()
        cdef Entry entry
        for entry in self.entries:
            entry.switch = NO_SWITCH
        for entry in kept:
            if not self.give_switch(session, entry):
                return None
        # The last switched on are the cheapest to switch off, and most loops start at the front.
        for cell, color in reversed(self.givens.items()):
            session.switch_on(switch_of_given(cell, color))
        for entry in reversed(kept):
            session.switch_on(entry.switch)
        self.session, self.is_fixed = session, False
        return session

    def open_fixed(self, bytes program not None):
        self.session, self.is_fixed = Session(program), True
        return self.session
