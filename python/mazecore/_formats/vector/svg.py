"""Writes a scene as SVG. One unit is one square."""

import base64
import json
import zlib
from collections.abc import Iterator
from html import escape
from typing import Any

from ..._base.arguments import integer
from ..._base.errors import Message, Option
from ..._drawing.look import MOST_SCALE, Look, look_of
from ..._drawing.scene import Layer, Scene
from ..._native import packing
from ..._native.paths import LONGEST_SIDE, Paths
from ..row_source import Chunk, RowSource
from ..scenes import GraphSource, Source, scene_of
from . import svg_bands

NAMESPACE = 'xmlns="http://www.w3.org/2000/svg"'
TO_CORNERS = "translate(-0.5 -0.5)"
WALL_LAYERS = "walls", "solid", "runs", "squares"

_MOST_JOINED = 1 << 20  # squares
_PIXELS = 8
GRAPH_NOTE = "mazecore-graph"


def number(value: float) -> str:
    return f"{value + 0:.3f}".rstrip("0").rstrip(".")


def _paint(layer: Layer) -> str:
    colour = f'"#{layer.colour.hex()}"'
    if layer.width is None:
        extra = ' shape-rendering="crispEdges"' * (layer.name in (*WALL_LAYERS, "outside"))
        return f"fill={colour}{extra}" + f' transform="{TO_CORNERS}"' * (layer.name == "squares")
    ends = '"round" stroke-linejoin="round"' if layer.is_round else '"square"'
    return f'fill="none" stroke={colour} stroke-width="{number(layer.width)}" stroke-linecap={ends}'


def view_box(scene: Scene) -> str:
    return " ".join(number(n) for point in scene[:2] for n in (point.real, point.imag))


def elements(scene: Scene, record: dict[str, Any] | None = None) -> Iterator[bytes]:
    """A `record` of the maze goes last, with a checksum that shows if its walls are edited."""
    if scene.title:
        yield f"<title>{escape(scene.title)}</title>\n".encode()
    if scene.paper:
        box = view_box(scene).split()
        yield '<rect x="{}" y="{}" width="{}" height="{}" fill="#{}"/>\n'.format(
            *box, scene.paper.hex()
        ).encode()
    checksum = 0
    for layer in scene.layers:
        opening = f'<path class="{layer.name}" {_paint(layer)} d="'.encode()
        for data in layer.paths.spelled() if isinstance(layer.paths, Paths) else layer.paths:
            checksum = zlib.crc32(data, checksum) if layer.name in WALL_LAYERS[:2] else checksum
            yield b'%b%b"/>\n' % (opening, data)
    for text, middle, height, colour in scene.labels:
        place = f'x="{number(middle.real)}" y="{number(middle.imag + 0.36 * height)}"'
        font = f'font-family="sans-serif" font-size="{number(height)}" text-anchor="middle"'
        yield f'<text {place} fill="#{colour.hex()}" {font}>{escape(text)}</text>\n'.encode()
    if record is not None:
        note = json.dumps(record | {"walls": checksum})
        yield f'<metadata class="mazecore">{note}</metadata>\n'.encode()


def _look_of_runs(source: RowSource, look: Look) -> Look | None:
    """None unless the grid is to be streamed. Runs have no outline, so solid cells need blocks."""
    if source.rows * source.cols <= _MOST_JOINED:
        return None
    if not source.has_solid_cells:
        return look
    return look._replace(has_blocks=True) if max(source.rows, source.cols) > LONGEST_SIDE else None


def write(source: Source, *, scale: int | None = None, **options: Any) -> Iterator[Chunk]:
    look = look_of(**options)
    if scale is not None and look.square_millimetres:
        raise ValueError(
            Message("give ", Option("scale"), " or ", Option("cell_size"), ", not both")
        )
    scale = _PIXELS if scale is None else integer("scale", scale, 1, MOST_SCALE)
    look = look.at_scale(look.square_millimetres)
    record: dict[str, Any] | None = None
    if isinstance(source, RowSource):
        record = {"shape": (source.rows, source.cols), "start": source.start, "goal": source.goal}
    if isinstance(source, RowSource) and (runs := _look_of_runs(source, look)):
        look = runs
        scene = svg_bands.scene_of_runs(source, look)
    else:
        scene = scene_of(source, look)
        if isinstance(source, RowSource) and record:
            bits = packing.pack(source.maze()._flat, source.cols)
            record["squares"] = base64.b64encode(bits).decode()
    unit = "mm" if look.square_millimetres else ""
    size = scene.size * (look.square_millimetres or scale)
    sides = f'width="{number(size.real)}{unit}" height="{number(size.imag)}{unit}"'
    yield b'<?xml version="1.0" encoding="UTF-8"?>\n'
    yield f'<svg {NAMESPACE} {sides} viewBox="{view_box(scene)}">\n'.encode()
    yield from elements(scene, record)
    if isinstance(source, GraphSource):
        yield f'<metadata class="{GRAPH_NOTE}"/>\n'.encode()
    yield b"</svg>\n"
