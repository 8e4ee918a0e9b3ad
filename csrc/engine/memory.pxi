# Checked allocation, growable arrays, and the arena that a puzzle's data comes from.

cdef enum:
    FIRST_CHUNK = 1 << 16
    LARGEST_CHUNK = 1 << 24
    LARGE_BLOCK = 1 << 22
    ZEROED_AT_ONCE = 1 << 21
    MAX_ITEMS = 1 << 29


cdef int refuse_size() except -1 nogil:
    with gil:
        raise MemoryError("the puzzle needs more memory than the solver can have")


cdef void* resized(void* block, size_t count, size_t item_size) except NULL nogil:
    cdef void* result = NULL
    if count <= <size_t>-1 // 2 // item_size:
        result = realloc(block, count * item_size if count else 1)
    if result == NULL:
        refuse_size()
    if count * item_size >= LARGE_BLOCK:
        prefer_huge_pages(result, count * item_size)
    return result


cdef int grown_capacity(int capacity, int64_t needed) except -1 nogil:
    if needed > MAX_ITEMS:
        refuse_size()
    return <int>max(needed, max(2 * <int64_t>capacity, 64))


cdef int grow_ints(Ints* ints, int extra) except -1 nogil:
    cdef int capacity = grown_capacity(ints.capacity, <int64_t>ints.size + extra)
    ints.items = <int*>resized(ints.items, capacity, sizeof(int))
    ints.capacity = capacity
    return 0


cdef inline int reserve(Ints* ints, int extra) except -1 nogil:
    if extra >= ints.capacity - ints.size:
        grow_ints(ints, extra + 1)
    return 0


cdef inline int push(Ints* ints, int item) except -1 nogil:
    if ints.size == ints.capacity:
        grow_ints(ints, 1)
    ints.items[ints.size] = item
    ints.size += 1
    return 0


cdef inline int pop(Ints* ints) noexcept nogil:
    ensure(ints.size > 0)
    ints.size -= 1
    return ints.items[ints.size]


cdef inline void move_ints(int* to, const int* items, int count) noexcept nogil:
    """Most lists are short. Two moves that may overlap copy one in less time than a call takes."""
    if count > 16:
        memcpy(to, items, count * sizeof(int))
    elif count > 8:
        memcpy(to, items, 8 * sizeof(int))
        memcpy(to + count - 8, items + count - 8, 8 * sizeof(int))
    elif count > 4:
        memcpy(to, items, 4 * sizeof(int))
        memcpy(to + count - 4, items + count - 4, 4 * sizeof(int))
    elif count > 1:
        memcpy(to, items, 2 * sizeof(int))
        memcpy(to + count - 2, items + count - 2, 2 * sizeof(int))
    elif count:
        to[0] = items[0]


cdef inline int extend(Ints* ints, const int* items, int count) except -1 nogil:
    reserve(ints, count)
    move_ints(ints.items + ints.size, items, count)
    ints.size += count
    return 0


cdef int compare_ints(const void* a, const void* b) noexcept nogil:
    return ((<const int*>a)[0] > (<const int*>b)[0]) - ((<const int*>a)[0] < (<const int*>b)[0])


cdef void sort_ints(int* items, int count) noexcept nogil:
    cdef int i, j, item
    if count > 24:
        qsort(items, count, sizeof(int), compare_ints)
        return
    for i in range(1, count):
        item = items[i]
        j = i
        while j and items[j - 1] > item:
            items[j] = items[j - 1]
            j -= 1
        items[j] = item


cdef int next_chunk(Arena* arena, size_t size) except -1 nogil:
    cdef Chunk** link = &arena.current.next if arena.current else &arena.first
    cdef Chunk* chunk = link[0]
    cdef size_t capacity = FIRST_CHUNK
    if chunk == NULL or chunk.capacity < size:
        if arena.current:
            capacity = min(2 * arena.current.capacity, <size_t>LARGEST_CHUNK)
        # A chunk for each block lets AddressSanitizer see every overrun.
        capacity = size if CHECKED else max(size, capacity)
        chunk = <Chunk*>resized(NULL, sizeof(Chunk) + capacity, 1)
        chunk.capacity = capacity
        chunk.next = link[0]
        link[0] = chunk
    arena.current = chunk
    arena.used = 0
    return 0


cdef inline void* take(Engine* e, size_t size) except NULL nogil:
    """Memory that stays in place until the next puzzle is loaded."""
    cdef Arena* arena = &e.arena
    size = (size + 7) & ~<size_t>7
    if arena.current == NULL or size > arena.current.capacity - arena.used:
        next_chunk(arena, size)
    arena.used += size
    return <char*>(arena.current + 1) + (arena.used - size)


cdef int zero_in_parts(Engine* e, char* block, size_t size) except -1 nogil:
    """Fresh pages can be slow to come, so the clock is read between them."""
    cdef size_t part
    while size:
        part = min(size, <size_t>ZEROED_AT_ONCE)
        memset(block, 0, part)
        block, size = block + part, size - part
        spend(e, POLL_INTERVAL)
    return 0


cdef inline int fill_with_zeros(Engine* e, void* block, size_t size) except -1 nogil:
    if size > ZEROED_AT_ONCE:
        return zero_in_parts(e, <char*>block, size)
    memset(block, 0, size)
    return 0


cdef inline void* take_zeroed(Engine* e, size_t size) except NULL nogil:
    cdef void* block = take(e, size)
    fill_with_zeros(e, block, size)
    return block


cdef inline int* take_ints(Engine* e, size_t count) except NULL nogil:
    return <int*>take(e, count * sizeof(int))


cdef inline int* keep_ints(Engine* e, const int* items, int count) except NULL nogil:
    cdef int* kept = take_ints(e, count)
    move_ints(kept, items, count)
    return kept


cdef void free_arena(Arena* arena) noexcept nogil:
    cdef Chunk* chunk
    while arena.first:
        chunk = arena.first
        arena.first = chunk.next
        free(chunk)
    arena.current = NULL


cdef size_t arena_bytes(const Arena* arena) noexcept nogil:
    cdef size_t total = 0
    cdef const Chunk* chunk = arena.first
    while chunk:
        total += chunk.capacity
        chunk = chunk.next
    return total
