"""Line pictures, in ASCII or in Unicode's box-drawing characters."""

from collections.abc import Iterator
from itertools import chain

from .._guess.text.box import NO_POST, STYLES
from .._native import paint
from .._native.paint import Alphabet
from .._sources.row_source import Chunk, Frame, RowSource, letters, spelled

# Each is indexed by the square: open, wall, route, start, goal.
_POSTS, _DASHES = letters(b" +*SG"), [b"  ", b"--", b"**", b"S ", b"G "]
_BARS, _CELLS = letters(b" |*SG"), [b"  ", b"##", b"**", b"S ", b"G "]
WRITTEN = Alphabet(_POSTS, _DASHES, _BARS, _CELLS, after=b"\n")


def write(source: RowSource) -> Iterator[Chunk]:
    frame = Frame.round_cells(source, "format 'lines'")
    cols = frame.shape_of(source)[1]
    bands = frame.round(source.marked(source.bands()), source.cols)
    if 0 in (first := next(bands))[:cols:2]:
        raise ValueError("format 'lines' needs every post of the top wall, and one is open")
    yield from spelled(chain([first], bands), cols, WRITTEN)


def _words(*squares: str) -> list[bytes]:
    return list(map(str.encode, squares))


_BOX = paint.Alphabet(
    _words(*f"{NO_POST} *SG".ljust(paint.FIRST_JOINED_POST), *STYLES[0]),
    _words("   ", "───", " * ", " S ", " G "),
    _words(*" │*SG"),
    _words("   ", "███", " * ", " S ", " G "),
    after=b"\n",
)


def write_box(source: RowSource) -> Iterator[Chunk]:
    frame = Frame.round_cells(source, "format 'box'")
    cols = frame.shape_of(source)[1]
    bands = frame.round(source.marked(source.bands()), source.cols)
    return spelled(paint.with_posts_joined(bands, cols), cols, _BOX)
