"""From files and streams to records, each one puzzle's text.

A corpus of links needs nothing else, so NumPy and the formats load only for a line that is not one.
"""

from ._files import records
from ._json_text import DECODER, load_json
from ._link_text import LINK_REACH, find_link, is_link
from ._quick import MEANINGS, link_and_id, read_quickly
from ._splitting import Record
from ._streams import decode

__all__ = [
    "DECODER",
    "LINK_REACH",
    "MEANINGS",
    "Record",
    "decode",
    "find_link",
    "is_link",
    "link_and_id",
    "load_json",
    "read_quickly",
    "records",
]
