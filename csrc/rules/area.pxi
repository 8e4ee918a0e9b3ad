# A number that counts the cells of its region.


cdef int declare_area(Engine* e, Symbol* symbol) except -1 nogil:
    cdef int low = symbol.args[0] - e.setup.off_by, high = symbol.args[0] + e.setup.off_by
    cdef Region* region
    if symbol.may_lie:
        # A region of more than `high` cells has more than that within `high` steps.
        declare_region(e, symbol, 0, min(max(high, 0), UNBOUNDED))
        return 0
    region = declare_region(e, symbol, 0, UNBOUNDED)
    region.low = max(region.low, low if low > 0 else high)
    region.high = min(region.high, high)
    return 0


cdef int add_area(Engine* e, Symbol* symbol) except -1 nogil:
    cdef Tally tally = Tally(NULL, 0, NULL, symbol.regions[0])
    require_one_color(e, symbol)
    return require_count(e, symbol, &tally, symbol.args[0])
