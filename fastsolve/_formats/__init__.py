"""Every format in which puzzles are read and written. docs/formats.md describes them."""

from ._convert import FORMATS, convert, link
from ._draft import variant_names
from ._json import json_record
from ._json_text import load_json
from ._links import is_link
from ._parse import as_puzzle, parse
from ._quick import link_and_id
from ._records import parse_record, read, records
from ._splitting import Record
from ._streams import decode
from ._tapa import tapa

__all__ = [
    "FORMATS",
    "Record",
    "as_puzzle",
    "convert",
    "decode",
    "is_link",
    "json_record",
    "link",
    "link_and_id",
    "load_json",
    "parse",
    "parse_record",
    "read",
    "records",
    "tapa",
    "variant_names",
]
