"""Files, folders and standard input as a stream of records: each one puzzle's text, unparsed."""

import os
import sys
from collections.abc import Iterator
from typing import Literal, overload

from .._errors import PuzzleError
from .._puzzle import Puzzle
from ._draft import variant_names
from ._parse import parse_fully, parse_quickly
from ._splitting import STDIN, Record, split
from ._streams import blocks

Source = str | os.PathLike[str]

_NOT_PUZZLES = (".md", ".rst", ".html", ".pdf", ".png", ".jpg", ".svg", ".py", "thumbs.db", ".ini")


@overload
def read(
    path: Source, *, variant: str | None = None, errors: Literal["raise"] = "raise"
) -> Iterator[Puzzle]: ...
@overload
def read(
    path: Source, *, variant: str | None = None, errors: Literal["yield"]
) -> Iterator[Puzzle | PuzzleError]: ...
def read(
    path: Source, *, variant: str | None = None, errors: str = "raise"
) -> Iterator[Puzzle | PuzzleError]:
    """The puzzles in a file (perhaps gzipped), a folder or `-` (standard input), streamed.

    With `errors="yield"`, a bad record comes as its PuzzleError, and the reading goes on.
    """
    if errors not in ("raise", "yield"):
        raise ValueError(f"errors must be 'raise' or 'yield', not {errors!r}")
    variant_names(variant)

    def parsed(record: Record) -> Puzzle | PuzzleError:
        try:
            return parse_record(record, variant)
        except PuzzleError as error:
            if errors == "raise":
                raise
            return error

    return map(parsed, records(path))


def parse_record(record: Record, variant: str | None = None) -> Puzzle:
    """Errors name the origin and the line, and carry the record's `id`."""
    text, origin, line = record
    try:
        if isinstance(text, PuzzleError):
            raise text
        if variant is None and (puzzle := parse_quickly(text)):
            return puzzle
        return parse_fully(text, variant, line if origin and line else 1)
    except PuzzleError as error:
        message = str(error)
        if line and not message.startswith("line "):
            message = f"line {line}: {message}"
        elif line and not origin:
            message = f"puzzle {line}, {message}"
        located = PuzzleError(f"{origin}: {message}" if origin else message)
        vars(located)["id"] = vars(error).get("id")
        raise located from None


def records(source: Source) -> Iterator[Record]:
    path = os.fspath(source)
    if path != "-" and os.path.isdir(path):
        return _in_folder(path)
    return _in_file(path)


def _in_folder(folder: str) -> Iterator[Record]:
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        yield PuzzleError(f"the folder cannot be read: {error.strerror}"), folder, 0
        return
    for name in names:
        path = os.path.join(folder, name)
        if name.startswith((".", "__")) or name.lower().endswith(_NOT_PUZZLES):
            continue
        if not os.path.isdir(path):
            yield from _in_file(path)
        elif not _leads_back(path, folder):
            yield from _in_folder(path)


def _leads_back(path: str, folder: str) -> bool:
    """Whether a link points at a folder that is being read, which would never end."""
    while not os.path.samefile(path, folder or "."):
        if folder == (folder := os.path.dirname(folder)):
            return False
    return True


def _in_file(path: str) -> Iterator[Record]:
    origin = STDIN if path == "-" else path
    if path == "-" and sys.stdin is None:
        yield PuzzleError("standard input is closed"), origin, 0
        return
    try:
        # Not `sys.stdin.buffer`: a thread that waits on that one aborts the interpreter's exit.
        file = open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-")  # noqa: SIM115
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        yield PuzzleError(f"the file cannot be read: {cause}"), origin, 0
        return
    with file:
        is_json_lines = path.lower().removesuffix(".gz").endswith((".jsonl", ".ndjson"))
        yield from split(blocks(file), origin, lines_by_default=is_json_lines)
