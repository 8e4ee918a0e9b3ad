"""Telling which site a link is for."""

import re
from urllib.parse import unquote

from fastsolve._core import SHORT_LINK
from fastsolve.formats import logicpad, penpa, pzprv3, runs
from fastsolve.formats.building import Given
from fastsolve.formats.puzzlink import read_link
from fastsolve.formats.records import LINK_REACH
from fastsolve.model.draft import Draft
from fastsolve.model.errors import PuzzleError

_ESCAPES = re.compile(r"%[0-9A-Fa-f]{2}(?:[^%]{0,64}+%[0-9A-Fa-f]{2}){0,999}+(?:%[89ABab].){0,3}")
_PENPA = re.compile(r"penpa|(?:^|[#?&])m=(?:edit|solve)|[#?&]p=[\w+/]{20}")
_FILE = re.compile(r"(?:^|[?&])((?:v:[^/]{0,99}/)?pzprv3[.0-9]{0,9}/.*)", re.DOTALL)
_LOGIC_PAD = re.compile(r"[?&]d=(?:dfl_|gzip_|H4sI)")


def read(link: str, given: Given, *, must_be_whole: bool = False) -> Draft:
    # A link that was passed through another site is encoded once more each time.
    if "%" in link and "%" in (link := "=".join(link.split("%3D", 9))):
        link = _decoded(_decoded(_decoded(link)))
    if ";" in link:
        link = link.replace("&amp;", "&")
    if "logic-pad" in link or _LOGIC_PAD.search(link, 0, LINK_REACH):
        return logicpad.read(link)
    if _PENPA.search(link, 0, LINK_REACH) and not re.search("[#?&]p=http", link[:LINK_REACH]):
        return penpa.read(link, given)
    if game := runs.GAME_ID.search(link, 0, LINK_REACH):
        return runs.read_id(link, game, given)
    link = link.replace("=http", "?http", 3)
    if "pzprv3" in link and (file := _FILE.search(link)):
        return pzprv3.read(file[1].replace("/", "\n"), 1)
    draft: Draft | None = read_link(link, is_link=True)
    if not draft:
        raise PuzzleError(
            "this link holds no puzzle, or is cut off: a puzz.link link ends in "
            "?GENRE/COLUMNS/ROWS/BODY. Links are never fetched, so short links cannot be read"
        )
    if must_be_whole and SHORT_LINK in draft.warnings:
        raise PuzzleError("the link stops before its last cell: is it broken by a blank or a line?")
    return draft


def _decoded(link: str) -> str:
    """`unquote` takes many times the memory of its text, so it gets a piece at a time."""
    return _ESCAPES.sub(lambda escapes: unquote(escapes[0]), link)
