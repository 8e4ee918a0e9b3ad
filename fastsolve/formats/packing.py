"""Text packed into a link: compressed, then in base64."""

import base64
import binascii
import re
import zlib

from fastsolve.model.errors import MAX_TEXT_BYTES, TOO_LONG, PuzzleError

DEFLATE = -15
GZIP = 31

_AS_STANDARD = bytes.maketrans(b"-_", b"+/")
_NOT_BASE64 = re.compile(r"[^A-Za-z0-9+/_-]")


def unpack(data: str, container: int, what: str) -> str:
    """Takes either base64 alphabet, padded or not, and never inflates past the limit."""
    data = data.rstrip("=")
    inflater = zlib.decompressobj(container)
    try:
        standard = data.encode().translate(_AS_STANDARD) + b"=" * (-len(data) % 4)
        packed = binascii.a2b_base64(standard, strict_mode=True)
    except ValueError:
        if stray := _NOT_BASE64.search(data):
            raise PuzzleError(
                f"the {what} is corrupt: character {stray.start() + 1} of its data is {stray[0]!r}"
            ) from None
        raise PuzzleError(f"the {what} is cut off: its data ends too soon") from None
    try:
        text = inflater.decompress(packed, MAX_TEXT_BYTES + 1)
    except zlib.error:
        raise PuzzleError(f"the {what} is corrupt: its data cannot be decompressed") from None
    if len(text) > MAX_TEXT_BYTES:
        raise PuzzleError(f"the {what}, once decompressed, {TOO_LONG}")
    if not inflater.eof:
        raise PuzzleError(f"the {what} is cut off: its data ends too soon")
    if inflater.unused_data:
        raise PuzzleError(f"the {what} is corrupt: it goes on after the end of its data")
    try:
        return text.decode()
    except UnicodeDecodeError:
        raise PuzzleError(f"the {what} is corrupt: its data is not text") from None


def pack(text: str) -> str:
    """Raw deflate in standard base64."""
    return base64.b64encode(zlib.compress(text.encode(), 9, DEFLATE)).decode()
