"""Every format in which puzzles are read and written. docs/formats.md describes them."""

from ._convert import FORMATS, convert, link
from ._draft import variant_names
from ._json import MEANING_KEYS, json_record
from ._links import is_link
from ._parse import as_puzzle, parse
from ._records import parse_record, read, records
from ._splitting import Record
from ._tapa import tapa

__all__ = [
    "FORMATS",
    "MEANING_KEYS",
    "Record",
    "as_puzzle",
    "convert",
    "is_link",
    "json_record",
    "link",
    "parse",
    "parse_record",
    "read",
    "records",
    "tapa",
    "variant_names",
]
