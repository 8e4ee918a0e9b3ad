# Literals that stand for a function of other literals.


cdef inline int folded(const Engine* e, int lit) noexcept nogil:
    """ALWAYS or NEVER where the puzzle as loaded settles the literal, else the literal."""
    if is_open(e, lit) or e.vars[lit >> 1].position >= e.frozen:
        return lit
    return ALWAYS if is_true(e, lit) else NEVER


cdef inline bint is_constant(int lit) noexcept nogil:
    return lit <= NEVER


cdef int both(Engine* e, int a, int b) except -1 nogil:
    cdef int gate
    a, b = folded(e, a), folded(e, b)
    if a == NEVER or b == NEVER or a == b ^ 1:
        return NEVER
    if a == ALWAYS or a == b:
        return b
    if b == ALWAYS:
        return a
    gate = new_literal(e)
    add_either(e, gate ^ 1, a)
    add_either(e, gate ^ 1, b)
    add_one_of(e, gate, a ^ 1, b ^ 1)
    return gate


cdef inline int either(Engine* e, int a, int b) except -1 nogil:
    return both(e, a ^ 1, b ^ 1) ^ 1


cdef int alike(Engine* e, int a, int b) except -1 nogil:
    cdef int gate
    a, b = folded(e, a), folded(e, b)
    if is_constant(a):
        return b ^ a
    if is_constant(b) or a >> 1 == b >> 1:
        return a ^ b
    gate = new_literal(e)
    add_one_of(e, gate ^ 1, a ^ 1, b)
    add_one_of(e, gate ^ 1, a, b ^ 1)
    add_one_of(e, gate, a, b)
    add_one_of(e, gate, a ^ 1, b ^ 1)
    return gate
