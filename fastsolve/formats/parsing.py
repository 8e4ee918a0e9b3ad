"""From text in any format to a Puzzle."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from fastsolve.formats import json_records
from fastsolve.formats.building import NOTHING, Given, build, given_as
from fastsolve.formats.puzzlink import read_link
from fastsolve.formats.records import JSON_START, decode, load_json
from fastsolve.model.draft import Draft
from fastsolve.model.errors import MAX_TEXT_BYTES, TOO_LONG, PuzzleError
from fastsolve.model.lazy import LazyModule
from fastsolve.model.puzzle import Puzzle

if TYPE_CHECKING:
    from fastsolve.formats import documents, links
else:
    documents = LazyModule("fastsolve.formats.documents")
    links = LazyModule("fastsolve.formats.links")

# Loading JSON takes many times the memory of its text, so a longer one is looked over first.
_SHORT_JSON = 2**10
_IN_LINKS = bytes(range(ord("!"), ord("~") + 1)).translate(None, b"!\"'(),;<>[\\]^`{|}")


def parse(text: str | bytes, *, genre: str | None = None, variant: str | None = None) -> Puzzle:
    """The puzzle in a text or link of any format.

    `genre` is for input that names none, which is otherwise a Tapa. `variant` adds Tapa variants.
    """
    return parse_at(text, given_as(genre, variant), 1)


def as_puzzle(puzzle: Puzzle | str) -> Puzzle:
    return puzzle if isinstance(puzzle, Puzzle) else parse_at(puzzle, NOTHING, 1)


def parse_at(text: str | bytes, given: Given, first_line: int) -> Puzzle:
    if not isinstance(text, str):
        text = _checked(text)
    if (draft := read_link(text)) is not None:
        is_whole = given is NOTHING and not draft.has_variants
        return draft.finish(Puzzle) if is_whole else build(draft, given)
    if text[:1] == "{" and len(text) <= _SHORT_JSON:
        return _from_json(load_json(text.rstrip("\x1a"), first_line), given)
    if draft := _read_alone(text, given):
        return build(draft, given)
    text = _checked(text)
    if not (start := JSON_START.match(text)):
        return build(documents.read(text, first_line, given), given)
    json_records.refuse_large_grid(text, start.end())
    first_line += start[0].count("\n")
    return _from_json(load_json(text[start.end() :].rstrip("`\n "), first_line), given)


def _from_json(value: Any, given: Given) -> Puzzle:
    try:
        return json_records.read(value, given, _read_inner)
    except RecursionError:
        raise PuzzleError("the JSON is nested too deeply") from None
    except PuzzleError as error:
        vars(error)["id"] = value.get("id") if isinstance(value, dict) else None
        raise


def _read_alone(text: str, given: Given) -> Draft | None:
    """A link to another site, with no words round it to be weighed."""
    is_link = text.startswith(("https://", "http://")) and len(text) < MAX_TEXT_BYTES
    is_alone = is_link and text.isascii() and not text.encode().translate(None, _IN_LINKS)
    return links.read(text, given) if is_alone else None


def _read_inner(text: str, given: Given) -> Draft:
    return read_link(text) or _read_alone(text, given) or documents.read(_checked(text), 1, given)


def _checked(text: object) -> str:
    if not isinstance(text, str | bytes):
        if isinstance(text, Iterator):
            cure = "use `next`, or `solve_many`"
            raise PuzzleError(f"expected one puzzle, not a stream of them: {cure}")
        raise PuzzleError(
            f"expected a Puzzle, or a puzzle's text, not {text!r:.40}: "
            "`read` opens a file, and `tapa` takes rows of cells"
        )
    is_wide = isinstance(text, str) and not text.isascii() and len(text) <= MAX_TEXT_BYTES
    if len(str(text).encode(errors="replace") if is_wide else text) > MAX_TEXT_BYTES:
        raise PuzzleError(f"the text {TOO_LONG}")
    text = text if isinstance(text, str) else decode(text)
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
