"""Pillow, which is optional, and its fonts."""

from typing import Any

from ..._drawing.fonts import font_for
from ..._drawing.scripts import in_drawing_order

_NO_LETTER = "\uffff"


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
