"""Maps of the Tiled editor, as XML or JSON. Both are read in the form of the JSON."""

import base64
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from .._base.arguments import integer
from .._base.errors import FormatError, Message, Option
from .._drawing.fonts import require_pillow
from .._guess.tiled import Fields, maze_in
from .._native.paint import Alphabet
from .._sources import markup, options_note
from .._sources.input_file import InputFile
from .._sources.row_source import Chunk, RowSource, letters, spelled
from .._values.maze import Maze
from . import json as json_format
from . import png_squares
from .json import fields_in

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


_ROWS = Alphabet(letters(b"01"), separator=b",", before=b",\n")
_TILE, _LARGEST_TILE = 16, 4096
_WALL_COLOUR, _FLOOR_COLOUR = "#66728c", "#f2efe6"

_LONG_LAYER = re.compile(r'"data"\s*:\s*\[([0-9, \r\n]{65536,})\]')


def _objects(source: RowSource, scale: int) -> list[dict[str, Any]]:
    ends = {"start": source.start, "goal": source.goal}
    rectangles = [(name, (*end, 1, 1)) for name, end in ends.items() if end]
    rectangles += [("room", room) for room in source.rooms]
    return [
        {"id": number, "name": name, "type": name}
        | {key: side * scale for key, side in zip(("y", "x", "height", "width"), rectangle)}
        for number, (name, rectangle) in enumerate(rectangles, 1)
    ]


class Picture(NamedTuple):
    """The picture of a set of tiles. With no `source`, it is our own, which only XML can hold."""

    source: str | None
    width: int
    height: int


def _own_picture(scale: int) -> bytes:
    with RowSource(Maze([[1]]), None) as source:
        return b"".join(png_squares.write(source, scale=scale, wall_color=_WALL_COLOUR))


def _users_picture(path: Any, folder: str) -> Picture:
    require_pillow("tile_picture")
    from PIL import Image, UnidentifiedImageError

    try:
        with Image.open(name := os.fsdecode(path)) as picture:
            size = picture.size
    except UnidentifiedImageError:
        raise ValueError(Message(Option("tile_picture"), f" {name!r} is not a picture")) from None
    same_drive = os.path.splitdrive(os.path.abspath(name))[0] == os.path.splitdrive(folder)[0]
    source = os.path.relpath(name, folder) if folder and same_drive else name
    return Picture(source.replace(os.sep, "/"), *size)


def beside(path: str, options: dict[str, Any]) -> dict[str, bytes]:
    """Names the picture of a map at this path in the options. Gives the files that it needs."""
    folder = os.path.dirname(os.path.abspath(path))
    if (given := options.get("tile_picture")) is not None:
        options["tile_picture"] = _users_picture(given, folder)
        return {}
    scale = integer("scale", options.get("scale") or _TILE, 1, _LARGEST_TILE)
    options["tile_picture"] = Picture(name := f"mazecore-wall-{scale}.png", scale, scale)
    return {os.path.join(folder, name): _own_picture(scale)}


beside_xml = beside_json = beside


def _tile_of(scale: Any, given: Any) -> tuple[int, Picture]:
    """The wall is the first tile of the picture, which by default is as large as will fit."""
    picture = given if isinstance(given, Picture) or given is None else _users_picture(given, "")
    usual = min(picture[1:]) if picture else _TILE
    scale = integer(
        "scale", usual if scale is None else scale, 1, usual if picture else _LARGEST_TILE
    )
    return scale, picture or Picture(None, scale, scale)


def _parts(source: RowSource, scale: int, picture: Picture) -> tuple[dict[str, Any], ...]:
    """The properties of the map, of its set of tiles, and of its two layers."""
    tile, columns = (
        {"tilewidth": scale, "tileheight": scale},
        picture.width // scale * bool(picture.source),
    )
    size = {"width": source.cols, "height": source.rows}
    whole = {
        "version": "1.10",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "backgroundcolor": _FLOOR_COLOUR,
    }
    return (
        whole | size | tile | {"nextlayerid": 3, "nextobjectid": len(_objects(source, scale)) + 1},
        {
            "firstgid": 1,
            "name": "maze",
            **tile,
            "tilecount": max(1, columns * (picture.height // scale)),
            "columns": columns,
        },
        {"id": 1, "name": "walls", **size},
        {"id": 2, "name": "marks"},
    )


def _properties(source: RowSource) -> list[dict[str, str]]:
    """The options are one string, because Tiled would round a seed that was a number."""
    note = options_note.of(source)
    return [{"name": options_note.NAME, "type": "string", "value": note}] if note else []


def _tiles(source: RowSource) -> Iterator[Chunk]:
    rows = spelled(source.bands(), source.cols, _ROWS)
    yield next(rows)[1:]
    yield from rows


def _tag(name: str, properties: dict[str, Any], end: str = "") -> str:
    attributes = "".join(f' {key}="{escape(str(value))}"' for key, value in properties.items())
    return f"<{name}{attributes}{end}>"


def _tile_tags(picture: Picture) -> str:
    if picture.source:
        return _tag("image", picture._asdict(), "/") + '<tile id="0" type="wall"/>'
    data = base64.b64encode(_own_picture(picture.width)).decode()
    image = _tag("image", {"format": "png", "width": picture.width, "height": picture.height})
    return f'<tile id="0" type="wall">{image}<data encoding="base64">{data}</data></image></tile>'


def write_xml(source: RowSource, *, scale: Any = None, tile_picture: Any = None) -> Iterator[Chunk]:
    scale, picture = _tile_of(scale, tile_picture)
    whole, tiles, walls, marks = _parts(source, scale, picture)
    yield "\n".join(
        [
            '<?xml version="1.0" encoding="UTF-8"?>',
            _tag("map", whole | {"infinite": 0}),
            *(f" <properties>{_tag('property', p, '/')}</properties>" for p in _properties(source)),
            f" {_tag('tileset', tiles)}{_tile_tags(picture)}</tileset>",
            f' {_tag("layer", walls)}<data encoding="csv">',
        ]
    ).encode()
    yield from _tiles(source)
    objects = ["  " + _tag("object", each, "/") for each in _objects(source, scale)]
    closing = ["", "</data></layer>", " " + _tag("objectgroup", marks), *objects, " </objectgroup>"]
    yield "\n".join([*closing, "</map>\n"]).encode()


def write_json(
    source: RowSource, *, scale: Any = None, tile_picture: Any = None
) -> Iterator[Chunk]:
    scale, picture = _tile_of(scale, tile_picture)
    whole, tiles, walls, marks = _parts(source, scale, picture)
    if picture.source:
        tiles |= dict(zip(("image", "imagewidth", "imageheight"), picture))
    shown = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    objects = [each | {"rotation": 0, "visible": True} for each in _objects(source, scale)]
    layers = [
        walls | shown | {"type": "tilelayer", "data": None},
        marks | shown | {"type": "objectgroup", "draworder": "topdown", "objects": objects},
    ]
    tilesets = [tiles | {"margin": 0, "spacing": 0, "tiles": [{"id": 0, "type": "wall"}]}]
    whole |= {"infinite": False, "tilesets": tilesets, "layers": layers}
    if properties := _properties(source):
        whole["properties"] = properties
    before, after = json.dumps({"type": "map", **whole}).split('"data": null', 1)
    yield f'{before}"data": ['.encode()
    yield from _tiles(source)
    yield f"\n]{after}\n".encode()


def _layer_of(element: "Element") -> Fields:
    fields: Fields = dict(element.attrib)
    if (data := element.find("data")) is not None:
        tiles = ",".join(tile.get("gid", "0") for tile in data.iter("tile"))
        fields |= {**data.attrib, "data": tiles or data.text or ""}
    fields["objects"] = [each.attrib for each in element.findall("object")]
    fields["layers"] = [_layer_of(e) for e in element if e.tag in ("layer", "objectgroup", "group")]
    return fields


def fields_of(root: "Element") -> Fields:
    tilesets = [
        {**each.attrib, "tiles": [tile.attrib for tile in each.findall("tile")]}
        for each in root.findall("tileset")
    ]
    properties = [each.attrib for each in root.findall("properties/property")]
    return _layer_of(root) | {"tilesets": tilesets, "properties": properties}


def fields_of_json(text: str) -> Fields | None:
    """Quickly, for a large map. None for a small one, or one with a fault that is to be named."""

    def as_text(found: re.Match[str]) -> str:
        return '"data":"' + found[1].replace("\n", "").replace("\r", "") + '"'

    shorter, count = _LONG_LAYER.subn(as_text, text)
    with suppress(ValueError, RecursionError):
        return dict(json.loads(shorter)) if count else None
    return None


def _note_in(fields: Fields) -> object:
    listed = fields.get("properties")
    named = (
        (p for p in listed if p.get("name") == options_note.NAME) if type(listed) is list else ()
    )
    return next((each.get("value") for each in named), None)


def _read(file: InputFile, fields: Fields) -> Maze:
    try:
        return options_note.with_claim(maze_in(file, fields), _note_in(fields))
    except FormatError:
        raise
    except KeyError as error:
        raise FormatError(f"damaged: the map does not give {error}") from None
    except (ArithmeticError, AttributeError, TypeError, ValueError) as error:
        raise FormatError(
            f"damaged: the map has a value of the wrong kind: {str(error)[:80]}"
        ) from None


def read_xml(file: InputFile) -> Maze:
    return _read(file, fields_of(markup.parse(file)))


def read_json(file: InputFile) -> Maze:
    fields = fields_of_json(file.text) or fields_in(file)
    return _read(file, fields) if "layers" in fields else json_format.read(file)
