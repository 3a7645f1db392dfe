"""Unicode blocks for terminals, two characters per square so that it looks square."""

import codecs
from collections.abc import Iterator
from functools import cache

from .._base.arguments import flag
from .._guess.text.characters import BLOCK, FRAME
from .._native.paint import Alphabet
from .._sources.row_source import Chunk, RowSource, spelled
from . import text

_PLAIN = ("  ", BLOCK * 2, "··", "S ", "G ")
_COLOURED = (*_PLAIN[:2], *(f"\x1b[1;31m{square}\x1b[0m" for square in _PLAIN[2:]))


def can_encode_blocks(encoding: str) -> bool:
    try:
        codecs.encode(BLOCK + FRAME + "·", encoding)
    except UnicodeEncodeError:
        return False
    except LookupError:
        raise ValueError(f"unknown encoding {encoding!r}") from None
    return True


@cache
def _alphabet(squares: tuple[str, ...], side: str) -> Alphabet:
    return Alphabet(
        list(map(str.encode, squares)), before=side.encode(), after=f"{side}\n".encode()
    )


def write(source: RowSource, *, encoding: str = "utf-8", color: bool = False) -> Iterator[Chunk]:
    if not can_encode_blocks(encoding):
        yield from text.write(source)
        return
    squares = _COLOURED if flag("color", color) else _PLAIN
    # An open edge would vanish into the margin, so it gets a frame in a lighter shade.
    side = "" if source.is_walled() else FRAME * 2
    edge = f"{side * (source.cols + 2)}\n".encode() if side else b""
    yield edge
    alphabet = _alphabet(squares, side)
    yield from spelled(source.marked(source.bands()), source.cols, alphabet)
    yield edge
