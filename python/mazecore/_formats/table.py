"""The formats."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from .._maze import Maze
from . import blocks, characters, json_array, lines, matrix, movingai, npy, pbm, png, svg
from .incoming import Incoming
from .subject import Chunk


class Format(NamedTuple):
    write: Callable[..., Iterator[Chunk]]
    """Takes a Subject, and the format's options as keywords."""
    extensions: tuple[str, ...]
    is_text: bool = True
    shows_route: bool = False
    recognise: Callable[[Incoming], bool] | None = None
    read: Callable[[Incoming], Maze] | None = None


# A file is read by the first format that recognises it. The matrix reader also serves CSV.
FORMATS = {
    "pbm": Format(pbm.write, (".pbm",), False, False, pbm.recognise, pbm.read),
    "npy": Format(npy.write, (".npy",), False, False, npy.recognise, npy.read),
    "png": Format(png.write, (".png",), False, True, png.recognise, png.read),
    "svg": Format(svg.write, (".svg",), True, True, svg.recognise, svg.read),
    "map": Format(movingai.write, (".map",), True, False, movingai.recognise, movingai.read),
    "json": Format(
        json_array.write, (".json",), True, False, json_array.recognise, json_array.read
    ),
    "lines": Format(lines.write, (".lines", ".maze"), True, True, lines.recognise, lines.read),
    "matrix": Format(matrix.write, (".matrix",), True, False, matrix.recognise, matrix.read),
    "csv": Format(matrix.write_csv, (".csv",)),
    "blocks": Format(blocks.write, (".blocks",), True, True, blocks.recognise, blocks.read),
    "text": Format(
        characters.write, (".txt", ".text"), True, True, characters.recognise, characters.read
    ),
}
