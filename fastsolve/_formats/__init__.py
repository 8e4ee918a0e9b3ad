"""Every format in which puzzles are read and written."""

import sys

from .._errors import PuzzleError
from .._puzzle import Puzzle
from ..rules import Balanced
from . import _logicpad, _puzzlink
from ._json_text import load_json
from ._tapa import read_rows, tapa

Record = tuple[str | PuzzleError, str, int]


def parse(text, *, variant=None):
    text = text.strip()
    if not text.startswith("{"):
        return (_logicpad if "d=" in text else _puzzlink).read(text).build(variant)
    record = load_json(text)
    if "url" in record:
        draft = (_logicpad if "d=" in record["url"] else _puzzlink).read(record["url"])
    else:
        draft = read_rows(record["grid"])
        draft.variants = [record["variant"]]
        if "left_cols" in record:
            draft.rules.append(Balanced(record["left_cols"], record["right_cols"]))
    draft.id, draft.solution = record.get("id"), record.get("solution")
    return draft.build(variant)


def as_puzzle(puzzle):
    return puzzle if isinstance(puzzle, Puzzle) else parse(puzzle)


def records(source):
    with sys.stdin if source == "-" else open(source, encoding="utf-8") as lines:
        yield from ((line, str(source), n) for n, line in enumerate(lines, 1) if line.strip())


def parse_record(record, variant=None):
    return parse(record[0], variant=variant)


def read(path, *, variant=None, errors="raise"):
    return (parse_record(record, variant) for record in records(path))


__all__ = ["Record", "as_puzzle", "parse", "parse_record", "read", "records", "tapa"]
