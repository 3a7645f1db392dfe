"""Which layer and tiles of a Tiled map are wall, and which squares its objects mark."""

import base64
import re
import sys
import zlib
from array import array
from cmath import rect
from collections import Counter
from collections.abc import Iterator
from math import radians
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from .._ask.analysis import check
from .._base import machine
from .._base.arguments import Position, Shape
from .._base.errors import Advice, FormatError, Message, Option
from .._sources import outline
from .._sources.input_file import InputFile
from .._values.maze import Maze, maze_of
from .text.block import tally

if TYPE_CHECKING:
    pass


Fields: TypeAlias = dict[str, Any]
_TILE_NUMBER = (1 << 28) - 1  # the higher bits flip and turn it
_FIRST_SURROGATE, _SURROGATES = 0xD800, 0x800

_START_NAMES = "start", "spawn", "player", "entrance"
_GOAL_NAMES = "goal", "exit", "end", "finish"
_WALL_NAME = re.compile("(?i)wall|collision|obstacle|solid|block")


def layers_in(fields: Fields, offset: complex = 0) -> Iterator[tuple[Fields, complex]]:
    """Each with its offset on the screen, as x + yj, to which the groups round it add."""
    for layer in fields.get("layers", ()):
        own = offset + complex(float(layer.get("offsetx", 0)), float(layer.get("offsety", 0)))
        yield layer, own
        yield from layers_in(layer, own)


def symbol_of(tile: int) -> str:
    """The character that stands for a tile."""
    tile &= _TILE_NUMBER
    return chr(tile + _SURROGATES * (tile >= _FIRST_SURROGATE))


def tile_of(symbol: str) -> int:
    return ord(symbol) - _SURROGATES * (ord(symbol) >= _FIRST_SURROGATE)


def _unpacked(layer: Fields, size: int) -> bytes:
    raw = base64.b64decode(layer["data"])
    if not (compression := layer.get("compression")):
        return raw
    if compression not in ("zlib", "gzip"):
        raise FormatError("the layer's compression cannot be read; save it as CSV, zlib or gzip")
    try:
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(raw, size + 4)
    except zlib.error as error:
        raise FormatError(f"damaged: the layer cannot be unpacked: {error}") from None


def symbols_in(layer: Fields, count: int) -> str:
    """A character for each of a layer's tiles."""
    tiles: Any = layer["data"]
    if layer.get("encoding") == "base64":
        tiles = array("I", _unpacked(layer, 4 * count))
        if sys.byteorder == "big":
            tiles.byteswap()
    elif isinstance(tiles, str):
        text = "".join(tiles.split()).rstrip(",")
        is_single = text[1::2].count(",") == len(text) // 2 and re.fullmatch("[0-9]*", text[::2])
        tiles = text[::2] if is_single else text.split(",")
    if len(tiles) != count:
        raise FormatError(f"truncated or damaged: a layer has {len(tiles):,} tiles, not {count:,}")
    if isinstance(tiles, str):
        return tiles.translate({ord(str(digit)): digit for digit in range(10)})
    return "".join(map({tile: symbol_of(int(tile)) for tile in set(tiles)}.__getitem__, tiles))


class _Projection(NamedTuple):
    """An isometric map places objects in tile heights along both axes, and layers in pixels."""

    width: float
    height: float
    is_isometric: bool

    def on_screen(self, point: complex) -> complex:
        if not self.is_isometric:
            return point
        across, down = point.real - point.imag, point.real + point.imag
        return complex(across * self.width / self.height, down) / 2

    def in_tiles(self, point: complex) -> complex:
        x, y = point.real / self.width, point.imag / self.height
        return complex(y + x, y - x) if self.is_isometric else complex(x, y)


def _anchor_of(tile: int, fields: Fields, is_isometric: bool) -> complex:
    """The point of a tile's picture that is at the object's position, in shares of its size."""
    earlier = [each for each in fields.get("tilesets", ()) if int(each["firstgid"]) <= tile]
    name = (earlier or [{}])[-1].get("objectalignment", "unspecified")
    if name == "unspecified":
        name = "bottom" if is_isometric else "bottomleft"
    x = 0 if "left" in name else 1 if "right" in name else 0.5
    return complex(x, 0 if "top" in name else 1 if "bottom" in name else 0.5)


def _corners_of(item: Fields, fields: Fields, view: _Projection) -> list[complex]:
    """The corners of an object, as the editor shows them on the screen."""
    x, y, width, height, turn = (
        float(item.get(k, 0)) for k in ("x", "y", "width", "height", "rotation")
    )
    corners = [0, width, height * 1j, width + height * 1j]
    if "gid" in item:
        anchor = _anchor_of(tile_of(symbol_of(int(item["gid"]))), fields, view.is_isometric)
        if view.is_isometric:  # the picture stands upright, on the diamond at its foot
            foot = complex(width / 2, height)
            corners = [foot - view.on_screen(view.height * side) for side in (0, 1, 1j, 1 + 1j)]
        corners = [at - complex(width * anchor.real, height * anchor.imag) for at in corners]
    else:
        corners = list(map(view.on_screen, corners))
    return [view.on_screen(complex(x, y)) + at * rect(1, radians(turn)) for at in corners]


def _boxes(fields: Fields, names: tuple[str, ...], origin: complex) -> Iterator[tuple[float, ...]]:
    """The top, left, bottom and right of each object that has one of the names, in tiles."""
    is_isometric = fields.get("orientation") == "isometric"
    view = _Projection(float(fields["tilewidth"]), float(fields["tileheight"]), is_isometric)
    for layer, offset in layers_in(fields):
        for item in layer.get("objects", ()):
            if any(str(item.get(key)).lower() in names for key in ("name", "type", "class")):
                corners = [
                    view.in_tiles(at + offset - origin) for at in _corners_of(item, fields, view)
                ]
                rows, cols = [at.imag for at in corners], [at.real for at in corners]
                yield min(rows), min(cols), max(rows), max(cols)


def _end(boxes: list[tuple[float, ...]], maze: Maze) -> Position | None:
    if len(boxes) != 1:
        return None
    top, left, bottom, right = boxes[0]
    row, col = (round((one + other) / 2, 9) for one, other in ((top, bottom), (left, right)))
    is_inside = 0 <= row < maze.shape[0] and 0 <= col < maze.shape[1]
    return (int(row), int(col)) if is_inside and not maze[int(row), int(col)] else None


def with_marks(maze: Maze, fields: Fields, origin: complex) -> Maze:
    """Adds the objects' ends and rooms to a new maze, whose layer has the offset `origin`."""
    maze._start, maze._goal = (
        _end(list(_boxes(fields, names, origin)), maze) for names in (_START_NAMES, _GOAL_NAMES)
    )
    maze._rooms = tuple(
        (top, left, bottom - top, right - left)
        for top, left, bottom, right in (
            map(round, box) for box in _boxes(fields, ("room",), origin)
        )
        if 0 <= top < bottom <= maze.shape[0] and 0 <= left < right <= maze.shape[1]
    )
    return maze


_EMPTY = symbol_of(0)


class Layer(NamedTuple):
    name: str
    symbols: str
    counts: Counter[str]
    offset: complex

    def maze(self, walls: set[str], shape: Shape) -> Maze:
        values = {ord(symbol): int(symbol in walls) for symbol in self.counts}
        return maze_of(memoryview(self.symbols.translate(values).encode("ascii")), shape)

    @property
    def tiles(self) -> set[str]:
        return self.counts.keys() - {_EMPTY}


Walls: TypeAlias = list[tuple[Layer, Maze]]
"""The layers that the walls come from, each with its own."""


def _union(mazes: list[Maze]) -> Maze:
    squares = 0
    for maze in mazes:
        squares |= int.from_bytes(maze._flat, "big")
    return maze_of(memoryview(squares.to_bytes(len(mazes[0]._flat), "big")), mazes[0].shape)


def _given_walls(layers: list[Layer], given: str, shape: Shape) -> Walls:
    if named := [layer for layer in layers if layer.name == given]:
        return [(layer, layer.maze(layer.tiles, shape)) for layer in named]
    walls = {symbol_of(int(n)) for n in given.split(",") if re.fullmatch(" *[0-9]{1,6} *", n)}
    if not any(walls & layer.counts.keys() for layer in layers):
        raise FormatError(Message("no layer or tile of the map is ", Option("wall", given)))
    return [(layer, layer.maze(walls, shape)) for layer in layers]


def _tiles_named_wall(fields: Fields) -> set[str]:
    return {
        symbol_of(int(tileset["firstgid"]) + int(tile["id"]))
        for tileset in fields.get("tilesets", ())
        for tile in tileset.get("tiles", ())
        if isinstance(tile, dict) and _WALL_NAME.search(tile.get("type") or tile.get("class", ""))
    }


def _walls_by_ring(layer: Layer, shape: Shape) -> Maze | None:
    """Finds the walls of a layer that has one kind of floor, where all else makes an outer wall."""
    floors = (
        [_EMPTY]
        if layer.counts[_EMPTY] > 2
        else list(layer.counts)
        if len(layer.counts) == 2
        else []
    )
    if not floors and sum(count > 2 for count in layer.counts.values()) == 2:  # and a few marks
        mazes = (layer.maze({wall}, shape) for wall, _ in layer.counts.most_common(2))
    else:
        mazes = (layer.maze(layer.counts.keys() - {floor}, shape) for floor in floors)
    # A corridor all round a maze with no outer wall can look like one.
    walled = filter(outline.has_ring, mazes)
    return next((maze for maze in walled if check(maze) or not check(outline.inverse(maze))), None)


def _guessed_walls(fields: Fields, layers: list[Layer], shape: Shape) -> Walls:
    if (tiles := _tiles_named_wall(fields)) and all(len(each.tiles - tiles) < 2 for each in layers):
        return [(layer, layer.maze(tiles, shape)) for layer in layers]
    named = [layer for layer in layers if _WALL_NAME.search(layer.name) and _EMPTY in layer.counts]
    if named:
        return [(layer, layer.maze(layer.tiles, shape)) for layer in named]
    varied = [layer for layer in layers if len(layer.counts) > 1] or layers
    walled = {maze: layer for layer in varied if (maze := _walls_by_ring(layer, shape))}
    if len(walled) == 1:
        return [(layer, maze) for maze, layer in walled.items()]
    if (
        len(varied) == 1
        and len(varied[0].tiles) == 1
        and _EMPTY in varied[0].counts
        and len(layers) > 1
    ):
        return [(varied[0], varied[0].maze(varied[0].tiles, shape))]
    common = [tile_of(symbol) for symbol, _ in varied[-1].counts.most_common(8)]
    cause = f"ambiguous: any of the tiles {', '.join(map(str, common))} could be wall"
    advice = Option("wall", str(common[0])), ", with the walls' numbers or their layer's name"
    raise FormatError(Message(cause, Advice(advice)))


def maze_in(file: InputFile, fields: Fields) -> Maze:
    if fields.get("orientation", "orthogonal") not in ("orthogonal", "isometric"):
        raise FormatError("the map's tiles are hexagons or staggered, and so are no square grid")
    if fields.get("infinite") in (True, "1"):
        raise FormatError("the map is infinite; turn that off in Tiled's map properties")
    shape = max(0, int(fields["height"])), max(0, int(fields["width"]))
    file.require_squares(*shape)
    tiled = [(layer, offset) for layer, offset in layers_in(fields) if "data" in layer]
    if not tiled:
        raise FormatError("there is no maze in the file: the map has no layer of tiles")
    machine.require_memory((12 + 2 * len(tiled)) * shape[0] * shape[1], "the layers of this map")
    layers = []
    for layer, offset in tiled:
        text = symbols_in(layer, shape[0] * shape[1])
        layers.append(Layer(layer.get("name", ""), text, tally(text), offset))
    walls = (
        _given_walls(layers, file.wall, shape)
        if file.wall
        else _guessed_walls(fields, layers, shape)
    )
    maze = _union([own for _, own in walls])
    origin = next((layer.offset for layer, own in walls if 1 in own.tobytes()), walls[0][0].offset)
    return with_marks(maze, fields, origin)
