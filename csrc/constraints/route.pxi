# Cells of a colour lead from a start to a goal, and need not pass a given cell.
# Lists: the colour; the starts; the goals; and the cell to avoid, if there is one.
#
# Where the colour is a tree there is one path, and a variable for each cell says that it is on it.
# With no loop to go round, it is enough that each such cell has two such neighbours.


cdef int route_holds(FullBoard* board, const List* lists) except -1 nogil:
    cdef int8_t* colors = copy_colors(board)
    cdef int color = first_of(lists, 0), avoided = first_of(lists, 3) if lists[3].size else 0
    cdef int cell, i
    colors[avoided] = UNDECIDED
    board.work += board.grid.slots >> 3
    for i in range(lists[1].size):
        if colors[lists[1].items[i]] == color:
            spread_from(board.grid, colors, lists[1].items[i], board.queue)
    for i in range(lists[2].size):
        cell = lists[2].items[i]
        if cell != avoided and board.color[cell] == color != colors[cell]:
            return True
    return False


cdef int define_route(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef const List* lists = constraint.lists
    cdef int color = first_of(lists, 0), avoided = first_of(lists, 3) if lists[3].size else 0
    cdef int start = first_of(lists, 1) if lists[1].size == 1 else 0
    cdef int goal = first_of(lists, 2) if lists[2].size == 1 else 0
    cdef Path* path = e.setup.path
    if not (
        e.setup.connected[color] and e.setup.no_loops[color]
        and folded(e, colored(start, color)) == ALWAYS == folded(e, colored(goal, color))
    ):
        return add_route(e, color, lists[1], lists[2], avoided)
    if not avoided:
        return ALWAYS
    if path == NULL or path.color != color or path.start != start or path.goal != goal:
        path = e.setup.path = new_path(e, color, start, goal)
    return negated(on_path(path, avoided))


cdef int ROUTE = register_kind("route", "nvvv", route_holds, NULL, False, define_route)
