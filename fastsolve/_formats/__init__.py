"""Every format in which puzzles are read and written. docs/formats.md describes them."""

from ._convert import FORMATS, convert, link
from ._draft import variant_names
from ._json import json_record
from ._parse import JSON_START, as_puzzle, link_in, parse
from ._records import parse_record, read
from ._tapa import tapa
from ._text import has_rows, is_remark, is_setting

__all__ = [
    "FORMATS",
    "JSON_START",
    "as_puzzle",
    "convert",
    "has_rows",
    "is_remark",
    "is_setting",
    "json_record",
    "link",
    "link_in",
    "parse",
    "parse_record",
    "read",
    "tapa",
    "variant_names",
]
