"""The quick way in: a canonical link, alone or in a JSON record, goes straight to the core."""

from functools import lru_cache
from typing import Any

from .._engine import thread
from ._json import MEANING_KEYS
from ._json_text import DECODER

# A longer record could take much memory to load, which the full parser guards against.
_LONGEST_RECORD = 2**16
# `raw_decode` without its Python wrapper, which would be a tenth of the time here.
_scan = vars(DECODER)["scan_once"]


def read_quickly(text: str) -> tuple[bytes, Any] | None:
    """The program and the id. None unless the full parser is sure to give the same ones."""
    link_program = thread.workspace.link_program
    if text[:1] != "{":
        program = link_program(text)
        return None if program is None else (program, None)
    if len(text) > _LONGEST_RECORD:
        return None
    try:
        record, end = _scan(text, 0)
    except (ValueError, RecursionError, StopIteration):
        return None
    link, solution = record.get("url"), record.get("solution")
    if end < len(text) or type(link) is not str or not MEANING_KEYS.isdisjoint(record):
        return None
    program = link_program(link)
    if program is None or (solution is not None and not _fits(solution, link)):
        return None
    return program, record.get("id")


def _fits(solution: Any, link: str) -> bool:
    """Whether this is a whole board of the link's size."""
    try:
        cells = "/".join(solution).replace("#", ".")
    except TypeError:
        return False
    return type(solution) is list and (len(solution), cells) == _unshaded(link.rpartition("/")[0])


@lru_cache(maxsize=64)
def _unshaded(start_of_link: str) -> tuple[int, str]:
    cols, rows = map(int, start_of_link.split("/")[4:6])
    return rows, "/".join(["." * cols] * rows)
