"""Finding a link in a line of text, and telling which site it is for."""

import re
from urllib.parse import unquote

from . import _logicpad, _penpa, _puzzlink
from ._draft import Draft

_START = re.compile(
    r"https?(?:://|%3A|%253A)"
    r"|(?<![\w.-])(?:[\w.-]{1,60}\.[a-z]{2,10}/[\w./-]{0,60}|p|p\.html)?[?#]"
    r"(?=[\w-]{1,30}=|(?<=\?)[\w-]{2,30}(?:/|%2F))"
    r"|(?<![\w./\\-])(?:[a-z][\w-]{1,30}(?:/|%2F)(?:v:[^/\s]{0,99}/)?(?:[a-z]{1,9}/)?"
    r"[0-9]+(?:/|%2F)[0-9]+(?![0-9]*[.\w])|pzprv3[.0-9]{0,9}/)",
    re.IGNORECASE,
)
_IN_PROSE = re.compile(r"https?://|/p(?:\.html)?\?", re.IGNORECASE)
_REST = re.compile(r"""(?:[^\s"'`<>()\[\]|\u200b\u201d,;!]++|[,;!](?=[\w%-]))*+""")
_ESCAPES = re.compile(r"%[0-9A-Fa-f]{2}(?:[^%]{0,64}+%[0-9A-Fa-f]{2}){0,999}+(?:%[89ABab].){0,3}")
_WITH_BLANKS = re.compile(r"pzprv3[.0-9]{0,9}/")
_PENPA = re.compile(r"penpa|[#?&]m=(?:edit|solve)|[#?&]p=[\w+/]{20}")
_LOGIC_PAD = re.compile(r"logic-pad|[?&]d=(?:dfl_|gzip_|H4sI)")
# A link starts near the start of its line; a longer search would be slow on long lines.
_REACH = 2000


def find_link(line: str) -> tuple[str, str] | None:
    """The first link in a line, and what follows it."""
    if ("/" not in line and "%" not in line) or not (start := _START.search(line, 0, _REACH)):
        return None
    if _WITH_BLANKS.search(line, start.start(), _REACH):
        return line[start.start() :].rstrip(), ""
    rest = _REST.match(line, start.end())
    assert rest
    return line[start.start() : rest.end()], line[rest.end() :]


def is_link(text: str) -> bool:
    """Whether the text is a link of any spelling, even in markup or a sentence, and no path."""
    return bool(_START.match(text.lstrip(" <\"'"), 0, _REACH) or _IN_PROSE.search(text, 0, _REACH))


def read(link: str, *, must_be_whole: bool) -> Draft:
    # A link that was passed through another site is encoded once more each time.
    for _ in range(3):
        link = _decoded(link)
    link = link.replace("&amp;", "&")
    if _LOGIC_PAD.search(link, 0, _REACH):
        return _logicpad.read(link)
    if _PENPA.search(link, 0, _REACH) and not re.search("[#?&]p=http", link[:_REACH]):
        return _penpa.read(link)
    link = link.replace("=http", "?http", 3)
    return _puzzlink.read(link, must_be_whole=must_be_whole)


def _decoded(link: str) -> str:
    """`unquote` takes many times the memory of its text, so it gets a piece at a time."""
    return _ESCAPES.sub(lambda escapes: unquote(escapes[0]), link)
