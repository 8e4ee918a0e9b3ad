# The true literals among a graph's nodes are connected, and number from `low` to `high`.
# This is the whole-graph pass behind connected colours, zones and regions.

cdef enum:  # of `e.scratch`
    VISIT_ORDER = 0
    PATH_COST = 0
    LOW_LINK = 1
    SPAN_PARENT = 2
    CUT_OFF_COUNT = 3

# The PATH_COST of a node that no path has reached.
cdef enum:
    UNREACHED_MEMBER = UNBOUNDED
    UNREACHED_OPEN = UNBOUNDED + 1
    UNREACHED_WALL = UNBOUNDED + 2

# A detail is node << 5 | side << 2 | one of these.
cdef enum:
    CUT_OFF = 0    # the node cannot reach the members
    GATEWAY = 1    # members beyond that side of the node can reach the rest only through it
    TOO_FAR = 2    # a path to the node would make too many members
    TOO_SMALL = 3  # without the node, too few are in reach

cdef struct Span:
    Propagator base
    int size             # node 0 stands for no node, and is never a member
    const int* member
    const int* adjacent  # `width` entries for each node, of which `degree` are in use
    int width
    int degree
    int anchor           # a node that is a member wherever the guard holds, or 0
    int color            # where the nodes are the grid's places, the members' colour; else -1
    int low              # bounds need an anchor
    int high
    Fences* fences       # NULL unless `adjacent` lacks some sides

# What a pass has found out about the nodes.
cdef struct Survey:
    int members
    int possible      # those that are not false
    int reach         # those of them that the first member reaches
    int most_cut_off  # by one open node


cdef inline int span_detail(int kind, int node, int side) noexcept nogil:
    return node << 5 | side << 2 | kind


cdef inline const int* beside(const Span* span, int node) noexcept nogil:
    ensure(0 <= node < span.size)
    return span.adjacent + span.width * node


cdef int first_member(const Engine* e, const Span* span) noexcept nogil:
    cdef int node
    if span.anchor:
        return span.anchor
    if span.color >= 0:
        return next_bit(e.board[span.color], e.grid.words, 0)
    for node in range(1, span.size):
        if is_true(e, span.member[node]):
            return node
    return 0


cdef inline Survey survey_nodes(Engine* e, const Span* span) noexcept nogil:
    """Leave a VISIT_ORDER of 0 for the nodes that are not false, and UNBOUNDED for the rest."""
    cdef const int8_t* values = e.value
    cdef const int* member = span.member
    cdef int* order = e.scratch[VISIT_ORDER]
    cdef int members = 0, possible = span.size, node, value
    for node in range(span.size):
        value = values[member[node]]
        order[node] = UNBOUNDED & value
        members, possible = members + (value > 0), possible + (value >> 1)
    return Survey(members, possible, 0, 0)


cdef inline int find_gateways(
    Engine* e, Span* span, int start, Survey* survey, int degree
) except -1 nogil:
    """Depth-first search for cut nodes. Leaves in CUT_OFF_COUNT how many nodes each cuts off."""
    cdef const int8_t* value = e.value
    cdef const int* member = span.member
    cdef const int* sides
    cdef int* order = e.scratch[VISIT_ORDER]
    cdef int* low = e.scratch[LOW_LINK]
    cdef int* parent = e.scratch[SPAN_PARENT]
    cdef int* cut_off = e.scratch[CUT_OFF_COUNT]
    cdef int* side_taken = e.queue
    cdef int node = start, count = 1, latest_member = 1, most = 0, lowest, unvisited, side, child
    cdef int is_cut, is_undecided
    order[node], low[node], cut_off[node] = 1, 1, 0
    while True:
        sides, unvisited, lowest = beside(span, node), 0, low[node]
        for side in range(degree):
            unvisited |= (order[sides[side]] == 0) << side
            lowest = min(lowest, order[sides[side]])
        if unvisited:
            side_taken[node] = side = lowest_bit(unvisited)
            count, child = count + 1, sides[side]
            order[child], low[child], parent[child], cut_off[child] = count, count, node, 0
            latest_member = max(latest_member, count * value[member[child]])
            node = child
            continue
        if node == start:
            survey.reach, survey.most_cut_off = count, most
            return 0
        child, node = node, parent[node]
        is_cut, is_undecided = lowest >= order[node], value[member[node]] == 0
        low[node] = min(low[node], lowest)
        cut_off[node] += count - order[child] + 1 & -is_cut
        most = max(most, cut_off[node] & -is_undecided)
        if is_cut & is_undecided & (latest_member >= order[child]):
            assign(e, member[node], span.base.ref, span_detail(GATEWAY, node, side_taken[node]))
            survey.members += 1


cdef inline void measure_paths_in(
    Engine* e, const Span* span, int slack, int degree
) noexcept nogil:
    cdef int* cost = e.scratch[PATH_COST]
    cdef int* head = e.queue + span.size
    cdef int* tail = head + 1
    cdef const int* sides
    cdef int here, leads_on, state, side, other
    head[0], cost[span.anchor] = span.anchor, 0
    while head < tail:
        sides, here = beside(span, head[0]), cost[head[0]]
        leads_on = UNREACHED_OPEN if here < slack else -1
        head += 1
        for side in range(degree):
            other = sides[side]
            state = cost[other]
            cost[other] = min(state, here + (state != UNREACHED_MEMBER))
            (head - 1)[0] = tail[0] = other
            head -= state == UNREACHED_MEMBER
            tail += state == leads_on


cdef void measure_paths(Engine* e, const Span* span, int slack, int before) noexcept nogil:
    """Leave in PATH_COST how many new members a path from the anchor to each node takes, or any
    number above `slack`. A false node gets a cost too, but leads nowhere."""
    cdef const int8_t* value = e.value
    cdef const int* member = span.member
    cdef int* cost = e.scratch[PATH_COST]
    cdef int node
    if before == UNBOUNDED:
        for node in range(span.size):
            cost[node] = UNREACHED_OPEN - value[member[node]]
    else:
        for node in range(span.size):
            cost[node] = UNREACHED_OPEN - (
                value[member[node]] & -(e.vars[member[node] >> 1].position < before)
            )
    if span.degree == 4:
        measure_paths_in(e, span, slack, 4)
    else:
        measure_paths_in(e, span, slack, span.degree)


cdef inline int exclude_nodes(
    Engine* e, Span* span, const int* numbers, int low, int high, int kind
) except -1 nogil:
    """Those whose number is not from `low` to `high` are no members."""
    cdef const int8_t* value = e.value
    cdef const int* member = span.member
    cdef int* found = e.queue
    cdef int count = 0, node
    for node in range(1, span.size):
        found[count] = node
        count += (<unsigned>(numbers[node] - low) > <unsigned>(high - low)) & (
            value[member[node]] >= 0
        )
    for node in found[:count]:
        if imply(e, &span.base, negated(member[node]), span_detail(kind, node, 0)):
            return CONFLICT
    return FINE


cdef int propagate_span(Engine* e, Propagator* base) except -1 nogil:
    cdef Span* span = <Span*>base
    cdef int start = first_member(e, span), spare, slack, node
    cdef Survey survey
    if not start or not is_true(e, base.guard):
        return FINE
    survey = survey_nodes(e, span)
    if span.degree == 4:
        find_gateways(e, span, start, &survey, 4)
    else:
        find_gateways(e, span, start, &survey, span.degree)
    e.effort.work += survey.reach + (span.size >> 3)
    spare = survey.reach - span.low
    if spare < 0:
        return refute(e, base, span_detail(TOO_SMALL, 0, 0))
    if survey.reach < survey.possible:
        if exclude_nodes(e, span, e.scratch[VISIT_ORDER], 1, UNBOUNDED, CUT_OFF):
            return CONFLICT
    for node in range(1, span.size if survey.most_cut_off >= spare else 0):
        if is_open(e, span.member[node]) & (e.scratch[CUT_OFF_COUNT][node] >= spare):
            assign(e, span.member[node], base.ref, span_detail(TOO_SMALL, node, 0))
            survey.members += 1
    # A count that is too high is left to the count's own propagator, which runs sooner.
    slack = span.high - survey.members
    if span.high >= survey.reach or slack < 0:
        return FINE
    measure_paths(e, span, slack, UNBOUNDED)
    return exclude_nodes(e, span, e.scratch[PATH_COST], 0, slack, TOO_FAR)


cdef Span* new_span(
    Engine* e, int guard, const int* member, int size, const int* adjacent, int width
) except NULL nogil:
    """A span with no anchor and no bounds, which nothing wakes yet."""
    cdef Span* span = <Span*>new_propagator(
        e, "span", sizeof(Span), propagate_span, explain_span, PASS, guard
    )
    span.base.costly = True
    ration(&span.base, size)
    span.member, span.size, span.adjacent, span.width = member, size, adjacent, width
    span.color, span.degree = -1, e.grid.degree
    span.high = UNBOUNDED
    return span


cdef inline Span* new_grid_span(Engine* e, int guard, const int* member) except NULL nogil:
    """One whose nodes are the places of the grid."""
    return new_span(e, guard, member, e.grid.slots, e.grid.around, 8)


cdef int watch_members(Engine* e, Span* span) except -1 nogil:
    cdef int node
    span.base.final = True
    for node in range(1, span.size):
        watch_both(e, &span.base, span.member[node])
    return spend(e, span.size)


cdef inline void offer_pass(Engine* e, Span* span, bint at_once) noexcept nogil:
    if at_once or e.thorough or not is_young(e):
        if at_once or span.base.due == INT64_MAX:
            span.base.due = 0
        schedule(e, &span.base)
