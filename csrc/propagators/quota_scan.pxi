# On a small grid, 64 quotas of cells are counted down at once, and not by watches. Each has one bit
# in each word, and word i has bit i of its count. Only those that run out are looked at.

cdef enum:
    QUOTAS_IN_A_SCAN = 64
    COUNT_BITS = 4
    MOST_QUOTA_SCANS = 2  # each reads the whole trail

cdef struct QuotaScan:
    Propagator base
    int number
    int count
    Quota* quotas
    uint64_t* counted_by  # for each literal of a place, the quotas that list it; then none
    uint64_t left[COUNT_BITS + 1]  # how many more may be true, less 1; then those that have run out
    int64_t cursor  # on the trail


cdef int scan_quotas(Engine* e, Propagator* base) except -1 nogil:
    cdef QuotaScan* self = <QuotaScan*>base
    cdef const uint64_t* counted_by = self.counted_by
    cdef uint64_t[COUNT_BITS + 1] left
    cdef uint64_t counting, borrow, due = 0
    cdef int position = <int>self.cursor, beyond = 2 * e.grid.slots, lit, i
    memcpy(left, self.left, sizeof(left))
    while True:
        for lit in e.trail[position:e.trail_size]:
            counting = borrow = counted_by[min(lit, beyond)]
            for i in range(COUNT_BITS):
                left[i] ^= borrow
                borrow &= left[i]
            left[COUNT_BITS] |= borrow
            due |= counting & left[COUNT_BITS]
        position = e.trail_size
        if not due:
            break
        while due:
            i, due = lowest_bit(due), due & due - 1
            if enforce_quota(e, base, &self.quotas[i], i):
                return CONFLICT
    change_bits(e, self.left, left, COUNT_BITS + 1)
    return change(e, &self.cursor, position)


cdef int notice_guard(Engine* e, Propagator* base, int lit, int index) except -1 nogil:
    cdef QuotaScan* self = <QuotaScan*>base
    if not self.left[COUNT_BITS] >> index & 1:
        return FINE
    return enforce_quota(e, base, &self.quotas[index], index)


cdef int explain_scanned_quota(
    Engine* e, Propagator* base, int lit, int detail, int before
) except -1 nogil:
    return explain_quota(e, &(<QuotaScan*>base).quotas[detail >> 1], detail, before)


cdef QuotaScan* new_quota_scan(Engine* e, int number) except NULL nogil:
    cdef QuotaScan* self = <QuotaScan*>new_scan(
        e, "quota_scan", sizeof(QuotaScan), scan_quotas, explain_scanned_quota
    )
    take_notice(&self.base, "quota_scan", notice_guard)
    self.quotas = <Quota*>take(e, QUOTAS_IN_A_SCAN * sizeof(Quota))
    self.counted_by = <uint64_t*>take_zeroed(e, (2 * e.grid.slots + 1) * sizeof(uint64_t))
    self.cursor, self.number = e.trail_size, number
    return self


cdef inline int join_quota_scan(Engine* e, const Quota* quota, Quota** added) except -1 nogil:
    """Its literals are of open cells. If a scan can take it, `added` gets its place."""
    cdef QuotaScan* self = e.setup.quotas
    cdef uint64_t bit, repeated = 0
    cdef int lit, i
    if quota.limit > 1 << COUNT_BITS or not is_small(&e.grid):
        return 0
    if self == NULL or self.count == QUOTAS_IN_A_SCAN:
        if self and self.number == MOST_QUOTA_SCANS:
            return 0
        self = e.setup.quotas = new_quota_scan(e, self.number + 1 if self else 1)
    bit = <uint64_t>1 << self.count
    for lit in quota.lits[:quota.size]:
        repeated |= self.counted_by[lit]
        self.counted_by[lit] |= bit
    if repeated & bit:
        for lit in quota.lits[:quota.size]:
            self.counted_by[lit] &= ~bit
        return 0
    for i in range(COUNT_BITS):
        self.left[i] |= bit * (quota.limit - 1 >> i & 1)
    watch(e, &self.base, quota.guard, self.count)
    self.quotas[self.count] = quota[0]
    self.count += 1
    added[0] = &self.quotas[self.count - 1]
    return 0
