"""The two exceptions that fastsolve raises, and the limits on input."""

MAX_SIDE = 512
MAX_PATTERN_SIDE = 16
MAX_TEXT_BYTES = 16 * 2**20


class PuzzleError(ValueError):
    """The input is not a puzzle that can be read. The message says what is wrong, and where."""

    __module__ = "fastsolve"


class SearchStopped(Exception):
    """The search ran out of time or budget, or was cancelled, before it had an answer."""

    __module__ = "fastsolve"
