# What the regions of a colour look like: their size, their loops and their shapes.
# The first list starts with the colour.
#
# Across a seam a region is unrolled, depth first from its first cell: down, up, right, left.


cdef int areas_hold(FullBoard* board, const List* lists) except -1 nogil:
    """Each has as many cells as the second number."""
    cdef int region = next_region(board, first_of(lists, 0), 0)
    while region >= 0 and board.size[region] == lists[0].items[1]:
        region = next_region(board, first_of(lists, 0), region + board.size[region])
    return region < 0


cdef int enforce_areas(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef const int* numbers = constraint.lists[0].items
    e.setup.area[numbers[0]] = numbers[1]
    if numbers[1] == 2 and e.grid.compact:
        return add_dominoes(e, numbers[0])
    new_region_area(e, numbers[0], numbers[1], numbers[1])
    return 0


cdef int size_list_holds(FullBoard* board, const List* lists) except -1 nogil:
    """Each has a size from the second list, and no two take the same entry."""
    cdef int color = first_of(lists, 0), region = next_region(board, color, 0), i
    cdef Ints* left = board.findings
    left.size = 0
    extend(left, lists[1].items, lists[1].size)
    while region >= 0:
        for i in range(left.size):
            if left.items[i] == board.size[region]:
                left.items[i] = 0
                break
        else:
            return False
        region = next_region(board, color, region + board.size[region])
    return True


cdef int enforce_size_list(Engine* e, const Constraint* constraint) except -1 nogil:
    return add_size_list(e, first_of(constraint.lists, 0), &constraint.lists[1])


cdef int no_loops_hold(FullBoard* board, const List* lists) except -1 nogil:
    """A tree has one join fewer than it has cells, and each join has two ends."""
    cdef int color = first_of(lists, 0), region = next_region(board, color, 0), ends, i, side
    while region >= 0:
        ends = 0
        for i in range(region, region + board.size[region]):
            for side in range(board.grid.degree):
                ends += board.color[sides_of(board.grid, board.members[i])[side]] == color
        if ends > 2 * (board.size[region] - 1):
            return False
        region = next_region(board, color, region + board.size[region])
    return True


cdef int enforce_no_loops(Engine* e, const Constraint* constraint) except -1 nogil:
    e.setup.no_loops[first_of(constraint.lists, 0)] = True
    add_no_loops(e, first_of(constraint.lists, 0))
    if e.grid.plain:
        enforce_no_block(e, constraint)  # The smallest loop, caught without waiting for a pass.
    return 0


cdef struct Point:
    int row
    int col


cdef int compare_points(const void* a, const void* b) noexcept nogil:
    return compare_ints(a, b) or compare_ints(<const int*>a + 1, <const int*>b + 1)


cdef Point* lay_flat(FullBoard* board, int region, int copies) except NULL nogil:
    """Add a region's points to the findings, with room for so many copies in all."""
    cdef int size = board.size[region], count = 0, depth = 1, cell = board.members[region], i
    cdef int color = board.color[cell]
    reserve(board.findings, 2 * size * (copies + 4) + 2)
    cdef Point* points = <Point*>(board.findings.items + board.findings.size)
    cdef Point* stack = points + size
    cdef Point at
    stack[0] = Point(row_of(board.grid, cell), col_of(board.grid, cell))
    while depth:
        depth -= 1
        at = stack[depth]
        cell = fold(board.grid, at.row, at.col)
        if board.color[cell] == color:
            points[count], board.color[cell] = at, UNDECIDED
            stack[depth], stack[depth + 1] = Point(at.row, at.col - 1), Point(at.row, at.col + 1)
            stack[depth + 2] = Point(at.row - 1, at.col)
            stack[depth + 3] = Point(at.row + 1, at.col)
            count, depth = count + 1, depth + 4
    for i in range(region, region + size):
        board.color[board.members[i]] = color
    board.work += 2 * size
    return points


cdef int add_outline(FullBoard* board, int region) except -1 nogil:
    """Add to the findings the region's size, and points that all its turns and flips share."""
    cdef int size = board.size[region], turn, i
    push(board.findings, size)
    cdef Point* outline = lay_flat(board, region, 3)
    cdef Point* turned = <Point*>memcpy(outline + size, outline, size * sizeof(Point))
    cdef Point first
    for turn in range(8):
        for i in range(size):
            first = turned[i]
            turned[i] = Point(first.col, first.row) if turn == 4 else Point(first.col, -first.row)
        qsort(turned, size, sizeof(Point), compare_points)
        first = turned[0]
        for i in range(size):
            turned[i] = Point(turned[i].row - first.row, turned[i].col - first.col)
        if turn == 0 or memcmp(turned, outline, size * sizeof(Point)) < 0:
            memcpy(outline, turned, size * sizeof(Point))
    board.findings.size += 2 * size
    return 0


cdef int are_outlines(FullBoard* board, int color, bint alike) except -1 nogil:
    """Whether all are alike, or else all different."""
    cdef Ints* found = board.findings
    cdef int region = next_region(board, color, 0), start, other
    found.size = 0
    while region >= 0:
        start, other = found.size, 0
        add_outline(board, region)
        while other < start:
            if alike != (
                found.items[other] == found.items[start]
                and not memcmp(
                    found.items + other, found.items + start, (found.size - start) * sizeof(int)
                )
            ):
                return False
            other = start if alike else other + 1 + 2 * found.items[other]
        region = next_region(board, color, region + board.size[region])
    return True


cdef int same_shape_holds(FullBoard* board, const List* lists) except -1 nogil:
    return are_outlines(board, first_of(lists, 0), True)


cdef int split_by_size(Engine* e, const Shapes* shapes) except -1 nogil:
    """Left alone, the search tries large shapes one by one. So it takes these cases in turn: all is
    one region; the shape has one cell; it has two; and so on."""
    cdef int* cases = take_ints(e, SIZES_TOLD_APART)
    cdef int color = shapes.color, is_one = new_literal(e), size
    watch_members(e, new_grid_span(e, is_one, e.grid.having[color]))
    if e.setup.connected[1 - color]:
        keep_colors_from_crossing(e, is_one)
    cases[0] = is_one
    for size in range(1, SIZES_TOLD_APART):
        cases[size] = negated(shapes.reaches[size + 1])
    e.cases = List(cases, SIZES_TOLD_APART)
    return 0


cdef int enforce_same_shape(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef int color = first_of(constraint.lists, 0)
    cdef Shapes* shapes = new_shapes(e, "same_shape", sizeof(Shapes), color, propagate_same_shape)
    if not (e.thorough or e.setup.area[color] or e.setup.connected[color]):
        shapes.reaches = add_open_area(e, color, SIZES_TOLD_APART)
        split_by_size(e, shapes)
    return 0


cdef int unique_shape_holds(FullBoard* board, const List* lists) except -1 nogil:
    return are_outlines(board, first_of(lists, 0), False)


cdef int enforce_unique_shape(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef int color = first_of(constraint.lists, 0)
    new_shapes(e, "unique_shape", sizeof(Shapes), color, propagate_unique_shape)
    return 0


cdef int includes_shape(FullBoard* board, int region, const List* lists) except -1 nogil:
    cdef int size = board.size[region], length = 3 * lists[0].items[1], first, turn, i
    cdef const int* shape
    cdef Point wanted
    board.findings.size = 0
    cdef Point* points = lay_flat(board, region, 1)
    qsort(points, size, sizeof(Point), compare_points)
    for first in range(size):
        for turn in range(lists[1].size // length):
            shape = lists[1].items + turn * length
            for i in range(0, length, 3):
                wanted.row = points[first].row + shape[i] - shape[0]
                wanted.col = points[first].col + shape[i + 1] - shape[1]
                if not bsearch(&wanted, points, size, sizeof(Point), compare_points):
                    break
            else:
                return True
    return False


cdef int contains_shape_holds(FullBoard* board, const List* lists) except -1 nogil:
    """The second number is the shape's size, and the second list has its orientations."""
    cdef int region = next_region(board, first_of(lists, 0), 0)
    while region >= 0 and includes_shape(board, region, lists):
        region = next_region(board, first_of(lists, 0), region + board.size[region])
    return region < 0


cdef int enforce_contains_shape(Engine* e, const Constraint* constraint) except -1 nogil:
    cdef const List* lists = constraint.lists
    return add_contains_shape(e, lists[0].items[0], lists[0].items[1], &lists[1])


cdef int AREAS = register_kind("areas", "n", areas_hold, enforce_areas)
register_kind("size_list", "nn", size_list_holds, enforce_size_list)
cdef int NO_LOOPS = register_kind("no_loops", "n", no_loops_hold, enforce_no_loops)
register_kind("same_shape", "n", same_shape_holds, enforce_same_shape)
register_kind("unique_shape", "n", unique_shape_holds, enforce_unique_shape)
register_kind("contains_shape", "nn", contains_shape_holds, enforce_contains_shape)
