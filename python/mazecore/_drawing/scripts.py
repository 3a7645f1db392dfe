"""Text for a writer that only sets letters side by side, from left to right."""

import re
import unicodedata

# The scripts of India, Tibet, Myanmar, Cambodia and Mongolia reorder and fuse their letters.
_NEEDS_SHAPING = re.compile("[\u0900-\u0dff\u0f00-\u109f\u1780-\u18af]")


def in_drawing_order(text: str, format: str) -> str:
    """Right-to-left letters are reversed, and each gets its joined form."""
    if found := _NEEDS_SHAPING.search(text):
        script = unicodedata.name(found[0], "this").split()[0].title()
        raise ValueError(f"{format} would show {script} text wrongly; save the maze as SVG")
    if not any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return text
    try:
        from arabic_reshaper import reshape
        from bidi import get_display
    except ImportError as error:
        raise ImportError(f"right-to-left text in {format} needs mazecore's 'rtl' extra") from error
    return str(get_display(reshape(text)))
