"""Brings Tiled's XML and JSON to one form: that of the JSON, with each layer's tiles as text."""

import base64
import json
import re
import sys
import zlib
from array import array
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias

from ..._base.errors import FormatError

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

Fields: TypeAlias = dict[str, Any]

_LONG_LAYER = re.compile(r'"data"\s*:\s*\[([0-9, \r\n]{65536,})\]')
_TILE_NUMBER = (1 << 28) - 1  # the higher bits flip and turn it
_FIRST_SURROGATE, _SURROGATES = 0xD800, 0x800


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
    return _layer_of(root) | {"tilesets": tilesets}


def fields_of_json(text: str) -> Fields | None:
    """Quickly, for a large map. None for a small one, or one with a fault that is to be named."""

    def as_text(found: re.Match[str]) -> str:
        return '"data":"' + found[1].replace("\n", "").replace("\r", "") + '"'

    shorter, count = _LONG_LAYER.subn(as_text, text)
    with suppress(ValueError, RecursionError):
        return dict(json.loads(shorter)) if count else None
    return None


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
