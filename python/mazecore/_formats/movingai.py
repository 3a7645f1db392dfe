"""The .map files of the Moving AI pathfinding benchmarks."""

import re
from collections.abc import Iterator

from .._base.errors import FormatError
from .._guess.text.block import Line, require_known
from .._native.paint import Alphabet
from .._sources.input_file import InputFile
from .._sources.row_source import Chunk, RowSource, letters, spelled
from .._values.maze import Maze, maze_of

# Out of bounds, trees and water block a walker. Ground and swamp do not. Water can be crossed only
# from water, so the maze keeps it as a grid apart.
_BLOCKED, _PASSABLE = "@OTW", ".GS"
_SQUARES = bytes(chr(byte) in _BLOCKED for byte in range(256))
_DRY = bytes(chr(byte) != "W" for byte in range(256))
_WRITTEN = Alphabet(letters(b".@"), after=b"\n")
_HEADER = re.compile(
    r"\s*type[ \t]+\w+\s+(height|width)[ \t]+([0-9]{1,18})"
    r"\s+(height|width)[ \t]+([0-9]{1,18})\s+map\b"
)


def write(source: RowSource) -> Iterator[Chunk]:
    yield f"type octile\nheight {source.rows}\nwidth {source.cols}\nmap\n".encode()
    yield from spelled(source.bands(), source.cols, _WRITTEN)


def read(file: InputFile) -> Maze:
    header = _HEADER.match(file.text)
    if not header or header[1] == header[3]:
        raise FormatError("a map must begin with the lines type, height, width and map", 1, 1)
    size = {header[1]: int(header[2]), header[3]: int(header[4])}
    height, width = size["height"], size["width"]
    file.require_squares(height, width)
    first = header.group().count("\n") + 1
    texts = file.text[header.end() :].split("\n")
    lines = [
        Line(text.strip(), number, len(text) - len(text.lstrip()))
        for number, text in enumerate(texts, first)
        if text.strip()
    ]
    if len(lines) != height:
        number = lines[min(height, len(lines) - 1)].number if lines else first
        fault = "truncated" if len(lines) < height else "too long"
        raise FormatError(f"{fault}: the header says {height} rows, not {len(lines)}", number, 1)
    for line in lines:
        if len(line.text) != width:
            fault = f"the header says {width} columns, and this row has {len(line.text)}"
            raise line.fault(min(width, len(line.text)), f"ragged or truncated: {fault}")
    require_known(lines, _BLOCKED + _PASSABLE, f"a map has only {_PASSABLE + _BLOCKED}")
    letters = "".join(line.text for line in lines).encode()
    maze = maze_of(memoryview(letters.translate(_SQUARES)), (height, width))
    if b"W" in letters:
        maze._water = maze_of(memoryview(letters.translate(_DRY)), (height, width))
    return file.with_wall_value(maze)
