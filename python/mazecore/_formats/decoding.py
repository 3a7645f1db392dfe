"""From a file's bytes to plain text."""

import json
import re

from .._base.errors import FormatError

HEAD = 1 << 16
_CONTROL = re.compile("[\0-\x08\x0e-\x1f\x7f]")
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
_LONGEST_COLOUR_CODE = 64
# No-break and wide spaces, and the selectors that follow some emoji.
_INVISIBLE = {"\xa0": " ", "\u3000": " ", "\ufe0f": "", "\ufe0e": ""}


def plain(text: str) -> str:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if "\r" in text:
        text = re.sub("\r(?<!\r\r)\r*\n|\r", "\n", text)
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    if control := _CONTROL.search(text, 0, HEAD - _LONGEST_COLOUR_CODE):
        cause = "not text, and not a format that mazecore reads; save text as UTF-8"
        raise fault_at(text, control.start(), cause)
    for invisible, plain in _INVISIBLE.items():
        text = text.replace(invisible, plain)
    return text


def decoded(raw: bytes | bytearray) -> str:
    """A title may be in any code page. The maze itself is refused if it has such a letter."""
    return raw.decode(json.detect_encoding(raw), "replace")


def fault_at(text: str, offset: int, cause: str) -> FormatError:
    return FormatError(cause, text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))
