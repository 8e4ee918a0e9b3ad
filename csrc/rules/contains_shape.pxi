# Every region of one colour includes a copy of a shape, so room that cannot hold one stays empty.

cdef struct ContainsShape:
    Rule rule
    int color
    int length          # of one orientation: (row, col, colour) for each cell
    int total
    const int* shapes
    int64_t room
    int64_t* room_of    # by cell: the last room that it was found in


cdef int shape_fits_at(Engine* e, ContainsShape* self, int row, int col) except -1 nogil:
    """Whether some orientation lies in the room, with its first cell at this position."""
    cdef const int* shape
    cdef int orientation, i
    spend(e, 1 + (self.total >> 4))
    for orientation in range(self.total // self.length):
        shape = self.shapes + orientation * self.length
        if list_placement(e, shape, self.length, row - shape[0], col - shape[1]):
            for i in range(e.lits.size):
                if self.room_of[e.lits.items[i] >> 1] != self.room:
                    break
            else:
                return True
    return False


cdef int room_holds_shape(Engine* e, ContainsShape* self, int size) except -1 nogil:
    cdef int i, row, col
    if e.grid.flips:  # Such a grid repeats only after two laps.
        for row in range(2 * e.grid.rows):
            spend(e, e.grid.cols >> 1)
            for col in range(2 * e.grid.cols):
                if self.room_of[fold(&e.grid, row, col)] == self.room:
                    if shape_fits_at(e, self, row, col):
                        return True
        return False
    for i in range(size):
        if shape_fits_at(e, self, row_of(&e.grid, e.queue[i]), col_of(&e.grid, e.queue[i])):
            return True
    return False


cdef int propagate_contains_shape(Engine* e, Rule* rule) except -1 nogil:
    cdef ContainsShape* self = <ContainsShape*>rule
    cdef int64_t earlier = self.room
    cdef int cell = next_cell(&e.grid, 0), size, i
    while cell:
        if self.room_of[cell] <= earlier and not is_false(e, 2 * cell + self.color):
            size = flood_room(e, e.queue, cell, self.color, UNBOUNDED, new_stamps(e, 1))
            self.room += 1
            for i in range(size):
                self.room_of[e.queue[i]] = self.room
            if not room_holds_shape(e, self, size):
                begin_reason(e)
                because_border(e, e.queue, size, self.color)
                if conclude_cells(e, e.queue, size, 1 - self.color):
                    return CONFLICT
        cell = next_cell(&e.grid, cell)
    return FINE


cdef int add_contains_shape(Engine* e, const int* args, int count) except -1 nogil:
    """Arguments: the number of cells, the colour, then every orientation."""
    cdef ContainsShape* self = <ContainsShape*>new_board_pass(
        e, sizeof(ContainsShape), propagate_contains_shape
    )
    self.length, self.color, self.total = 3 * args[0], args[1], count - 2
    self.shapes = keep_ints(e, args + 2, self.total)
    self.room_of = <int64_t*>take_zeroed(e, e.grid.slots * sizeof(int64_t))
    return 0
