"""Lettering: a font that has a text's letters, and the order in which to draw them."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from .._base.errors import Message, Option

_Font = TypeVar("_Font")
_FOLDERS = "/usr/share/fonts", "~/.local/share/fonts", "/System/Library/Fonts", "/Library/Fonts"
_FAVOURITES = "dejavusans.", "arial unicode", "notosans-regular", "arial."

# The scripts of India, Tibet, Myanmar, Cambodia and Mongolia reorder and fuse their letters.
_NEEDS_SHAPING = re.compile("[\u0900-\u0dff\u0f00-\u109f\u1780-\u18af]")

_NO_LETTER = "\uffff"


def _installed() -> Iterator[str]:
    folders = [*map(os.path.expanduser, _FOLDERS), os.path.join(os.getenv("WINDIR", "/"), "Fonts")]
    files = sorted(path for folder in folders for path in Path(folder).rglob("*.tt[fc]"))
    yield from map(
        str, sorted(files, key=lambda path: not path.name.lower().startswith(_FAVOURITES))
    )


def font_for(
    text: str,
    given: Any,
    load: Callable[[str], _Font],
    lacks: Callable[[_Font, str], bool],
    first: Iterable[str] = (),
) -> _Font:
    """The file that was `given`, or else the `first` or an installed one that `lacks` no letter."""
    letters = [letter for letter in dict.fromkeys(text) if not letter.isspace()]
    missing = letters
    for name in chain(first, _installed()) if given is None else [os.fsdecode(given)]:
        try:
            font = load(name)
        except Exception as error:  # each library has its own kinds
            if given is None:
                continue
            raise ValueError(f"cannot use {name} as a TrueType font: {error}") from error
        if not (absent := [letter for letter in letters if lacks(font, letter)]):
            return font
        missing = min(missing, absent, key=len)
    source = "no installed font has" if given is None else "the font lacks"
    cause = f"{source} {''.join(missing[:8])!r}; give a TrueType file that has it with "
    raise ValueError(Message(cause, Option("font", "")))


def is_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)


def in_drawing_order(text: str, format: str) -> str:
    """Right-to-left letters are reversed, and each gets its joined form."""
    if found := _NEEDS_SHAPING.search(text):
        script = unicodedata.name(found[0], "this").split()[0].title()
        raise ValueError(f"{format} would show {script} text wrongly; save the maze as SVG")
    if not is_right_to_left(text):
        return text
    try:
        from arabic_reshaper import reshape
        from bidi import get_display
    except ImportError as error:
        raise ImportError(f"right-to-left text in {format} needs mazecore's 'rtl' extra") from error
    return str(get_display(reshape(text)))


def require_pillow(purpose: str) -> None:
    try:
        import PIL  # noqa: F401
    except ImportError as error:
        raise ImportError(f"{purpose} needs Pillow: install mazecore's 'images' extra") from error


def _lacks(font: Any, letter: str) -> bool:
    one, other = (font.getmask(each) for each in (letter, _NO_LETTER))
    return bool(one.size == other.size and bytes(one) == bytes(other))


def drawable(text: str) -> str:
    """Pillow shapes text itself only where it finds the Raqm library."""
    from PIL import features

    return text if features.check("raqm") else in_drawing_order(text, "a Pillow without Raqm")


def font_of(text: str, given: Any, height: float) -> Any:
    """Pillow's own for ASCII, so that the result is the same on every machine."""
    from PIL import ImageFont

    if given is None and text.isascii():
        return ImageFont.load_default(max(1, height))
    return font_for(text, given, lambda path: ImageFont.truetype(path, max(1, height)), _lacks)
