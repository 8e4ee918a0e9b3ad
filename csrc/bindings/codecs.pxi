# The inner loops of two codecs: a grid of clue codes to a program, and a board to JSON.
#
# A code is EMPTY, UNKNOWN_NUMBER, a number, a colour, or a Tapa clue's digits with 9 for `?`.

cdef enum:
    EMPTY = -1
    UNKNOWN_NUMBER = -2
    MAX_GENRE_INTS = 32
    MAX_GENRES = 8

cdef int CLUE_RING = KIND_CODES["ring"]
cdef int CLUE_MARKER = KIND_CODES["marker"]

cdef struct Genre:
    char name[16]  # with the slash that follows it in a link
    int name_length
    int clue       # the kind that a code stands for, or -1 for a given colour
    int size
    int rules[MAX_GENRE_INTS]


cdef int signatures_of_digits(int digits) noexcept nogil:
    """The signatures that a Tapa clue's code stands for, or -1 if it is no clue."""
    cdef uint32_t known = 0, runs
    cdef int count = 0, found = 0, digit, i
    if not 0 <= digits <= 99999999:
        return -1
    while digits:
        digit, digits = digits % 10, digits // 10
        if digit == 0:
            return -1
        known += <uint32_t>1 << 4 * (digit - 1) if digit < 9 else 0
        count += 1
    for i in range(SIGNATURES[0].count if count <= 4 else 0):
        runs = SIGNATURES[0].runs[i]
        # The product sums the 4-bit counts; the difference keeps a top bit where none is short.
        found |= (
            <uint32_t>(runs * 0x11111111U) >> 28 == <uint32_t>count
            and ((runs | 0x88888888U) - known) & 0x88888888U == 0x88888888U
        ) << i
    return found


# The common clues, worked out once.
cdef int SHORT_CLUES[200]
SHORT_CLUES[:] = [signatures_of_digits(digits) for digits in range(200)]


cdef int write_program(
    Ints* program, const Genre* genre, const int* codes, int rows, int cols
) except -1 nogil:
    """False if a code is not one of the genre's."""
    cdef int[HEADER_INTS] header = [rows, cols, False, NO_WRAP, NO_WRAP]
    cdef int cells = rows * cols, index, code
    cdef int* record
    program.size = 0
    extend(program, header, HEADER_INTS)
    reserve(program, first_record(cells))
    memset(program.items + HEADER_INTS, UNDECIDED, (cells + 3) // 4 * sizeof(int))
    program.size = first_record(cells)
    extend(program, genre.rules, genre.size)
    for index in range(cells):
        code = codes[index]
        if code == EMPTY:
            continue
        if genre.clue < 0:
            if code != UNSHADED and code != SHADED:
                return False
            (<int8_t*>(program.items + HEADER_INTS))[index] = code
            continue
        reserve(program, CLUE_ARGS + 2)
        record = program.items + program.size
        record[RECORD_KIND], record[RECORD_LENGTH] = genre.clue, CLUE_ARGS + 1
        record[CLUE_ROW2], record[CLUE_COL2] = 2 * (index // cols), 2 * (index % cols)
        record[CLUE_COLOR], record[CLUE_MUTED], record[CLUE_ARGS] = UNSHADED, False, code
        if genre.clue == CLUE_RING:
            code = SHORT_CLUES[code] if 0 <= code < 200 else signatures_of_digits(code)
            record[RECORD_LENGTH] = CLUE_ARGS + 2
            record[CLUE_ARGS], record[CLUE_ARGS + 1] = SHADED, code
        elif code == UNKNOWN_NUMBER:
            record[RECORD_KIND], record[RECORD_LENGTH], code = CLUE_MARKER, CLUE_ARGS, 0
        if not 0 <= code <= MAX_NUMBER:
            return False
        program.size += record[RECORD_LENGTH]
    return True


cdef inline int base36(char mark) noexcept nogil:
    """A digit's value, or 99."""
    if b"0" <= mark <= b"9":
        return mark - <char>b"0"
    return mark - <char>b"a" + 10 if b"a" <= mark <= b"z" else 99


cdef int read_tapa_pair(int number) noexcept nogil:
    cdef int base = 6, count = 2, code = 0, _
    if number >= 460:
        number, base, count = number - 460, 2, 4
    elif number >= 396:
        number, base, count = number - 396, 4, 3
    else:
        number -= 360
    for _ in range(count):
        code = 10 * code + (number % base if number % base else 9)
        number //= base
    return EMPTY if number else code


cdef int read_clue(const Genre* genre, const char** text) noexcept nogil:
    """The code of the clue at `text`, which moves past it; EMPTY if there is none."""
    cdef char mark = text[0][0]
    cdef int digit = base36(mark), code = 0, _
    text[0] += 1
    if genre.clue == CLUE_RING:
        if digit < 10 or mark == b".":
            return 9 if mark == b"." else 1111 if digit == 9 else digit
        if digit >= 16 or base36(text[0][0]) == 99:
            return EMPTY
        code = 36 * digit + base36(text[0][0])
        text[0] += 1
        return read_tapa_pair(code)
    if digit < 16 or mark == b".":
        return digit if digit < 16 else UNKNOWN_NUMBER
    if mark != b"-" and mark != b"+":
        return EMPTY
    for _ in range(2 if mark == b"-" else 3):
        if base36(text[0][0]) >= 16:
            return EMPTY
        code = 16 * code + base36(text[0][0])
        text[0] += 1
    return code


cdef bint read_body(
    const Genre* genre, const char* text, const char* end, int* codes, int cells
) noexcept nogil:
    """False unless the text, which ends in a NUL, is a clean spelling of all the cells."""
    cdef int index = 0, digit
    memset(codes, EMPTY, (cells + 2) * sizeof(int))
    while text < end and index < cells:
        digit = base36(text[0])
        if genre.clue < 0:
            if digit >= 27:
                return False
            codes[index], codes[index + 1] = digit // 9 - 1, digit // 3 % 3 - 1
            codes[index + 2] = digit % 3 - 1
            text, index = text + 1, index + 3
        elif 16 <= digit < 36:
            text, index = text + 1, index + digit - 15
        else:
            codes[index] = read_clue(genre, &text)
            if codes[index] == EMPTY:
                return False
            index += 1
    # A body that ends in a full stop is often written with a slash after it.
    return index >= cells and (text == end or text + 1 == end and text[0] == b"/")


cdef int read_side(const char** text) noexcept nogil:
    """A size and the slash after it, or 0."""
    cdef int side = 0
    while base36(text[0][0]) < 10 and side <= MAX_SIDE:
        side = 10 * side + base36(text[0][0])
        text[0] += 1
    if text[0][0] != b"/" or side > MAX_SIDE:
        return 0
    text[0] += 1
    return side


@cython.final
cdef class Genres:
    """The genres whose links and arrays go straight to a program."""

    cdef Genre genres[MAX_GENRES]
    cdef int count

    def add(self, str name, bytes rules, int clue):
        cdef bytes prefix = name.encode() + b"/"
        cdef Genre* genre = &self.genres[self.count]
        if self.count == MAX_GENRES or len(prefix) > 16 or len(rules) > 4 * MAX_GENRE_INTS:
            raise ValueError(f"no room for the genre {name}")
        memcpy(genre.name, <const char*>prefix, len(prefix))
        memcpy(genre.rules, <const char*>rules, len(rules))
        genre.name_length, genre.clue, genre.size = len(prefix), clue, len(rules) // sizeof(int)
        self.count += 1

    cdef int read_link(
        self, const char* text, Py_ssize_t length, Ints* codes, Ints* program
    ) except -1 nogil:
        """False unless the link is canonical. Every other spelling is Python's to read."""
        cdef const char* start = "https://puzz.link/p?"
        cdef const char* end
        cdef const Genre* genre
        cdef int i, rows, cols
        if length < 20 or memcmp(text, start, 20):
            return False
        text, end = text + 20, text + length
        for i in range(self.count):
            genre = &self.genres[i]
            if end - text >= genre.name_length and not memcmp(text, genre.name, genre.name_length):
                text += genre.name_length
                cols = read_side(&text)
                rows = read_side(&text) if cols else 0
                reserve(codes, rows * cols + 2)
                return rows and read_body(genre, text, end, codes.items, rows * cols) and (
                    write_program(program, genre, codes.items, rows, cols)
                )
        return False


def board_json(bytes cells not None, int cols):
    """A board as a JSON list of rows."""
    if cols <= 0 or not cells or len(cells) % cols:
        raise ValueError("the cells do not fill whole rows")
    cdef Py_ssize_t rows = len(cells) // cols, _
    cdef bytes buffer = PyBytes_FromStringAndSize(NULL, rows * (cols + 4) + 1)
    cdef char* text = PyBytes_AS_STRING(buffer)
    cdef const char* states = cells
    cdef const char* letters = ".#~?"
    cdef int col
    text[0] = b"["
    for _ in range(rows):
        text[1] = b'"'
        for col in range(cols):
            text[2 + col] = letters[states[col] & 3]
        memcpy(text + 2 + cols, <const char*>'", ', 3)
        text, states = text + cols + 4, states + cols
    (text - 1)[0] = b"]"
    return PyUnicode_DecodeASCII(PyBytes_AS_STRING(buffer), rows * (cols + 4), NULL)


def ring_signatures(bint hexagonal):
    """The run lengths of each signature, in the order of their bits."""
    cdef const Signatures* table = &SIGNATURES[hexagonal]
    found = []
    for i in range(table.count):
        runs = []
        for length in range(1, 9):
            runs += [length] * (table.runs[i] >> 4 * (length - 1) & 15)
        found.append(tuple(runs))
    return found
