"""Our text format: a grid as a person types it or a spreadsheet saves it, under a few settings."""

from ._cells import math_text, read_tapa_cell
from ._reader import has_rows, is_remark, read
from ._settings import is_setting
from ._writer import write, write_table

__all__ = [
    "has_rows",
    "is_remark",
    "is_setting",
    "math_text",
    "read",
    "read_tapa_cell",
    "write",
    "write_table",
]
