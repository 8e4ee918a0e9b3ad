# Reads a puzz.link link in any spelling: NAME[_edit][/v:...][/FLAGS]/COLS/ROWS/BODY, at the start
# of the text or after a ? or an &, in any case and percent-encoded up to three times.

cdef enum:
    LONGEST_LINK = 16 << 20
    LONGEST_NAME = 31
    MOST_SPARE_CELLS = 4096
    USUAL_LINK = 1024

cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)

# For each byte: its small letter, or 0 if no link has it.
cdef char IN_LINKS[256]


cdef void fill_link_table():
    cdef unsigned char mark
    for mark in b"abcdefghijklmnopqrstuvwxyz0123456789:/?&=#._-+%~@*$;":
        IN_LINKS[mark] = IN_LINKS[mark - 32 if b"a" <= mark <= b"z" else mark] = mark


fill_link_table()


cdef inline char lowered(int mark) noexcept nogil:
    if IN_LINKS[mark & 255]:
        return IN_LINKS[mark & 255]
    return <char>mark if mark else <char>b" "


cdef void decode_percents(char* text) noexcept nogil:
    text += strcspn(text, "%")
    cdef const char* read = text
    while read[0]:
        if read[0] == b"%" and digit_of(read[1], 16) >= 0 and digit_of(read[2], 16) >= 0:
            text[0] = lowered(16 * digit_of(read[1], 16) + digit_of(read[2], 16))
            read += 2
        else:
            text[0] = read[0]
        read, text = read + 1, text + 1
    text[0] = 0


cdef struct LinkParts:
    const char* name
    int name_length
    const char* flags
    int flags_length
    bint is_changed
    int cols
    const char* rows


cdef inline int word_length(const char* text, bint with_dashes) noexcept nogil:
    cdef int length = 0
    if not b"a" <= text[0] <= b"z":
        return 0
    while digit_of(text[length], 36) >= 0 or with_dashes and text[length] == b"-":
        length += 1
    return length if length <= LONGEST_NAME else 0


cdef bint match_link(const char* at, LinkParts* parts) noexcept nogil:
    parts.name, parts.name_length = at, word_length(at, True)
    if parts.name_length < 2 or not strncmp(at, "pzprv3", 6):
        return False
    at += parts.name_length
    if at[0] == b"_" and not (strncmp(at, "_edit", 5) and strncmp(at, "_play", 5)):
        at += 5
    parts.is_changed = not strncmp(at, "/v:", 3)
    if parts.is_changed:
        at += 1 + strcspn(at + 1, "/")
    if at[0] != b"/":
        return False
    parts.flags, parts.flags_length = at + 1, word_length(at + 1, False)
    at += parts.flags_length + (parts.flags_length > 0)
    if at[0] != b"/":
        return False
    at += 1
    parts.cols = read_decimal(&at)
    parts.rows = at + 1
    return parts.cols >= 0 and at[0] == b"/"


cdef bint find_link(const char* text, LinkParts* parts) noexcept nogil:
    while not match_link(text, parts):
        text = strpbrk(text, "?&")
        if text == NULL:
            return False
        text += 5 if not strncmp(text, "&amp;", 5) else 1
    return True


cdef inline bint has_words_before(const char* text, const char* name) noexcept nogil:
    """As in `pata:https://...`, where they may say something about the puzzle."""
    cdef const char* mark = text + strcspn(text, ":;=/?")
    if mark >= name or mark[0] in b"/?" or mark[0] == b"=" and (name - 1)[0] == b"&":
        return False
    return strncmp(text, "https:", 6) and strncmp(text, "http:", 5)


@cython.final
cdef class LinkReader:
    """`find(name, flags)` gives a genre's name, rulebook and blocks, or raises."""

    cdef object find
    cdef type draft_class
    cdef dict layouts
    cdef bytes last_name  # as it was spelled, up to the end of its flags
    cdef tuple last_layout
    cdef Body spare  # with its memory and its last draft; None while it is in use

    def __init__(self, find, type draft_class not None):
        self.find, self.draft_class, self.layouts = find, draft_class, {}
        self.last_name = b""

    def read(self, str text not None, bint is_link=False):
        """None if no link is found. Unless it `is_link`, the text must be one and nothing else."""
        cdef Py_ssize_t size = len(text), i
        if size > LONGEST_LINK:
            return None
        if not PyUnicode_IS_ASCII(text):
            text = text.encode(errors="backslashreplace").decode()
        cdef const char* read = PyUnicode_AsUTF8AndSize(text, &size)
        while size and read[0] in b" \t\r\n<\"'":
            read, size = read + 1, size - 1
        while size and read[size - 1] in b" \t\r\n>\"'":
            size -= 1
        if not (is_link or size and IN_LINKS[<unsigned char>read[0]]):
            return None
        cdef char[USUAL_LINK] usual
        cdef bytes longer = None if size < USUAL_LINK else new_bytes(size + 1)
        cdef char* link = &usual[0] if longer is None else PyBytes_AS_STRING(longer)
        for i in range(size):
            link[i] = IN_LINKS[<unsigned char>read[i]]
        link[size] = 0
        if memchr(link, 0, size):
            if not is_link:
                return None
            for i in range(size):
                link[i] = lowered(read[i])
        if memchr(link, b"%", size):
            return self.read_encoded(link[:size], is_link)
        return self.read_clean(link, is_link)

    cdef Draft read_encoded(self, bytes link, bint is_link):
        """A % is also a code in some bodies. It is taken so if only that makes the link whole."""
        cdef bytearray decoded = bytearray(link)
        cdef Draft draft = None, literal = None
        for _ in range(3):
            decode_percents(PyByteArray_AS_STRING(decoded))
        try:
            draft = self.read_clean(PyByteArray_AS_STRING(decoded), is_link)
        except PuzzleError:
            literal = self.read_if_whole(link)
            if literal is None:
                raise
        if draft is not None and draft.warnings:
            literal = self.read_if_whole(link)
        return draft if literal is None else literal

    cdef Draft read_if_whole(self, bytes link):
        try:
            draft = self.read_clean(PyBytes_AS_STRING(link), False)
        except PuzzleError:
            return None
        return None if draft is None or draft.warnings else draft

    cdef Draft read_clean(self, char* link, bint is_link):
        cdef LinkParts parts
        cdef LinkParts second
        if not find_link(link, &parts) or not is_link and has_words_before(link, parts.name):
            return None
        cdef char* end = <char*>parts.rows + strcspn(parts.rows, "&#?")
        if end[0] and find_link(end + 1, &second):
            raise PuzzleError("a second link is joined to this one: give each a line of its own")
        cdef bint is_broken_off = end[0] and not strchr(end, b"=")
        while (end - 1)[0] == b"/" and end > parts.rows:
            end -= 1
        end[0] = 0
        cdef const char* at = parts.rows
        cdef int rows = read_decimal(&at)
        if rows < 0 or at[0] not in b"/\0":
            if not is_link:
                return None
            found = parts.rows[:min(strcspn(parts.rows, "/"), 30)].decode(errors="replace")
            raise PuzzleError(f"expected the number of rows in the link, not {found!r}")
        genre, book, blocks = self.layout(&parts)
        if not (1 <= rows <= MAX_SIDE and 1 <= parts.cols <= MAX_SIDE):
            check_size(rows, parts.cols)
        cdef Body body = Body.__new__(Body) if self.spare is None else self.spare
        cdef type draft_class = self.draft_class
        self.spare, body.is_short = None, False
        if is_shared(<PyObject*>body.draft):
            body.draft = draft_class.__new__(draft_class)
        cdef Draft draft = body.draft
        draft.start(rows, parts.cols, (<Rulebook?>book).rules)
        draft.genre, draft.book, draft.needs_variant = genre, book, parts.is_changed
        body.start = body.at = at + (at[0] == b"/")
        body.read(blocks)
        # Three dots are also three unknown clues, but only a shortened link would then end early.
        if body.is_short and strstr(body.start, "..."):
            raise PuzzleError(
                "the link is cut off at its `...`, as forums show long links: "
                "copy the link's address"
            )
        if body.is_short and is_broken_off:
            raise PuzzleError("the link stops before its last cell, at a stray &, # or ?")
        if body.is_short:
            draft.warnings = (SHORT_LINK,)
        self.spare = body if rows * parts.cols <= MOST_SPARE_CELLS else None
        return draft

    cdef tuple layout(self, const LinkParts* parts):
        cdef Py_ssize_t size = parts.flags + parts.flags_length - parts.name
        if size == len(self.last_name) and not memcmp(<char*>self.last_name, parts.name, size):
            return self.last_layout
        name = PyUnicode_DecodeASCII(parts.name, parts.name_length, NULL)
        flags = PyUnicode_DecodeASCII(parts.flags, parts.flags_length, NULL)
        key = (name, flags) if flags else name
        found = self.layouts.get(key)
        if found is None:
            if len(self.layouts) == MOST_REMEMBERED:
                self.layouts.clear()
            found = self.layouts[key] = self.find(name, flags)
        self.last_name, self.last_layout = parts.name[:size], found
        return found


SHORT_LINK = "the link stops before its last cell, so the rest of the grid is taken to be empty"
