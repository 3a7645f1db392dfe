"""Reads the maps of the Tiled editor: which layer and which tiles are wall, and the marks."""

import re
from collections import Counter
from typing import NamedTuple, TypeAlias

from ..._base import machine
from ..._base.arguments import Shape
from ..._base.errors import FormatError, Message, Option
from ..._calls.analysis import check
from ..._values.maze import Maze, maze_of
from .. import markup, outline
from ..input_file import InputFile
from . import json_array, tiled_objects
from .block import tally
from .tiled_files import (
    Fields,
    fields_of,
    fields_of_json,
    layers_in,
    symbol_of,
    symbols_in,
    tile_of,
)

_EMPTY = symbol_of(0)
_WALL_NAME = re.compile("(?i)wall|collision|obstacle|solid|block")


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
    """Where the layer has one kind of floor, and all else makes an outer wall."""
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
    cause = f"ambiguous: any of the tiles {', '.join(map(str, common))} could be wall; "
    advice = "give their numbers or a layer's name, as in "
    raise FormatError(Message(cause, advice, Option("wall", str(common[0]))))


def _maze_in(file: InputFile, fields: Fields) -> Maze:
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
    return tiled_objects.with_marks(maze, fields, origin)


def _read(file: InputFile, fields: Fields) -> Maze:
    try:
        return _maze_in(file, fields)
    except FormatError:
        raise
    except KeyError as error:
        raise FormatError(f"damaged: the map does not give {error}") from None
    except (ArithmeticError, AttributeError, TypeError, ValueError) as error:
        raise FormatError(
            f"damaged: the map has a value of the wrong kind: {str(error)[:80]}"
        ) from None


def recognise_xml(file: InputFile) -> bool:
    return markup.root_name(file) == "map"


def read_xml(file: InputFile) -> Maze:
    return _read(file, fields_of(markup.parse(file)))


def recognise_json(file: InputFile) -> bool:
    keys = r'"(tilewidth|tilesets|compressionlevel)"\s*:|"layers"\s*:\s*\[\s*\{'
    return json_array.recognise(file) and re.search(keys, file.opening) is not None


def read_json(file: InputFile) -> Maze:
    fields = fields_of_json(file.text) or json_array.fields_in(file)
    return _read(file, fields) if "layers" in fields else json_array.read(file)
