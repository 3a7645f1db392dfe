"""SVG, in which one unit is one square. Ours is read exactly, and any other as a picture."""

import base64
import json
import re
import zlib
from collections.abc import Iterator
from html import escape
from itertools import chain
from typing import TYPE_CHECKING, Any

from .._base.arguments import Position, Shape, integer, sides
from .._base.errors import FormatError, Message, Option
from .._drawing import scenes
from .._drawing.look import MOST_SCALE, Look, look_of
from .._drawing.scene import MARGIN, Layer, Scene
from .._drawing.scenes import Source, scene_of
from .._guess.picture import image
from .._native import paint
from .._native.grid import Squares
from .._native.pixels import PathReader
from .._native.scene import LONGEST_SIDE, ROUTE, Paths, of_grid
from .._sources import markup, options_note
from .._sources.input_file import InputFile
from .._sources.route_marks import GraphSource, RouteMarks
from .._sources.row_source import Chunk, Frame, RowSource
from .._values.maze import UNKNOWN, Maze, maze_from_squares, maze_of

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


_LONGEST_ATTRIBUTE = 1 << 16  # libxml2 refuses one of 10 MB
_BAND_SQUARES = 1 << 17

NAMESPACE = 'xmlns="http://www.w3.org/2000/svg"'
TO_CORNERS = "translate(-0.5 -0.5)"
WALL_LAYERS = "walls", "solid", "runs", "squares"

_MOST_JOINED = 1 << 20  # squares
_PIXELS = 8
GRAPH_NOTE = "mazecore-graph"

_CLASSES = {*WALL_LAYERS, "outside", "route", "marks", "start", "goal", "mazecore"}


def _pieces(data: bytes) -> Iterator[bytes]:
    """Cuts long path data into pieces, each of which begins with a move."""
    at = 0
    while at < len(data):
        end = data.find(b"M", at + _LONGEST_ATTRIBUTE) % (len(data) + 1)
        yield data[at:end]
        at = end


def _runs(source: RowSource, is_solid: bool) -> Iterator[bytes]:
    frame = Frame.round_cells(source, "svg") if source.lattice else Frame(0, 0, 0, 0)
    shape = frame.shape_of(source)
    pen, waiting = paint.Pen(shape, (-frame.top, -frame.left)), b""
    bands = frame.round(source.bands(squares=_BAND_SQUARES), source.cols)
    for band in chain(bands, [bytes(shape[1])]):
        waiting += pen.slabs(band) if is_solid else pen.strokes(band)
        pen.move_past(band)
        if len(waiting) > _LONGEST_ATTRIBUTE:
            yield from _pieces(waiting)
            waiting = b""
    yield from _pieces(waiting)


def _walls_of(source: RowSource, look: Look) -> Layer:
    if look.has_blocks or not source.lattice:
        return Layer("squares", _runs(source, True), look.wall)
    return Layer("runs", _runs(source, False), look.wall, look.line_width, False)


def _route_in_parts(source: RowSource, route: RouteMarks) -> Iterator[bytes]:
    grid = source.grid  # only a diagonal step looks at its squares, and a World's route has none
    squares = grid._squares if isinstance(grid, Maze) else Squares(memoryview(b""), grid.shape)
    for part in route.parts():
        yield from of_grid(ROUTE, squares, None, part).spelled()


def scene_of_runs(source: RowSource, look: Look) -> Scene:
    layers, route = [_walls_of(source, look)], None
    if isinstance(source.route, RouteMarks):
        parts = _route_in_parts(source, source.route)
        layers.append(Layer("route", parts, look.route, look.route_width))
    elif source.route:
        route = source.route.positions()
    return scenes.scene_of_grid(source.grid, look, source.ends, route, layers)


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
    """The look for a grid that is to be streamed, or None. Solid cells need blocks there."""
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
        if note := options_note.of(source):
            record["options"] = json.loads(note)
    if isinstance(source, RowSource) and (runs := _look_of_runs(source, look)):
        look = runs
        scene = scene_of_runs(source, look)
    else:
        scene = scene_of(source, look)
        if isinstance(source, RowSource) and record:
            bits = source.maze()._squares.converted(True).view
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


def _numbers_in(text: str) -> list[float]:
    return list(map(float, re.findall(r"-?[0-9]{1,18}(?:\.[0-9]+)?", text)))


def _is_unedited(root: "Element") -> bool:
    unnamed = [each.tag for each in root if each.get("class") not in _CLASSES]
    is_flat = all(
        not len(each) and each.get("transform", TO_CORNERS) == TO_CORNERS for each in root
    )
    return is_flat and [tag for tag in unnamed if tag not in ("title", "text")] in ([], ["rect"])


def _walls_in(root: "Element") -> list["Element"]:
    return [each for each in root if each.get("class") in WALL_LAYERS]


def _traced(root: "Element", shape: Shape) -> Maze | None:
    """Reads walls that are drawn as straight runs, as in a huge picture or one of version 1.0."""
    reader, lattice = PathReader(shape), UNKNOWN
    for path in _walls_in(root):
        pitch = (
            0
            if path.get("stroke") or path.get("class") == "walls"
            else 1
            if path.get("shape-rendering")
            else 2
        )
        if not reader.read((data := path.get("d", "")).encode(), pitch):
            return None
        if pitch == 0 and data and lattice is UNKNOWN:
            x, y, *_ = map(int, _numbers_in(data[:64]))
            lattice = (y + 1) % 2, (x + 1) % 2
    is_inside = lattice is UNKNOWN or (lattice[0] < shape[0] and lattice[1] < shape[1])
    return maze_of(reader.squares, shape, lattice if is_inside else UNKNOWN)


def _recorded(file: InputFile, root: "Element", record: Any) -> Maze | None:
    rows, cols = shape = sides("shape", record["shape"])
    file.require_squares(rows, cols)
    if "squares" in record:
        drawn = "".join(path.get("d", "") for path in _walls_in(root)).encode()
        bits = base64.b64decode(record["squares"])
        is_whole = zlib.crc32(drawn) == record["walls"] and len(bits) == rows * ((cols + 7) // 8)
        maze = (
            maze_from_squares(Squares(memoryview(bits), shape, True).converted(False))
            if is_whole
            else None
        )
    else:
        maze = _traced(root, shape)
    if maze:
        maze._set_ends(record["start"], record["goal"])
    return maze and options_note.with_claim(maze, json.dumps(record.get("options")))


def _end_of(root: "Element", name: str, maze: Maze) -> Position | None:
    for mark in (each for each in root if each.get("class") == name):
        shift = 0.5 * (mark.tag == "rect")
        y, x = (
            sum(_numbers_in(mark.get(f"c{axis}") or mark.get(axis, ""))) + shift for axis in "yx"
        )
        if 0 <= y < maze.shape[0] and 0 <= x < maze.shape[1] and not maze[int(y), int(x)]:
            return int(y), int(x)
    return None


def _of_first_release(file: InputFile, root: "Element") -> Maze | None:
    view = _numbers_in(root.get("viewBox", ""))
    if len(view) != 4 or view[0] != -MARGIN or not all(abs(n) < 2**40 for n in view):
        return None
    rows, cols = round(view[1] + view[3] - MARGIN + 1), round(view[2] - 2 * MARGIN + 1)
    if min(rows, cols) < 1:
        return None
    file.require_squares(rows, cols)
    if maze := _traced(root, (rows, cols)):
        maze._start, maze._goal = _end_of(root, "start", maze), _end_of(root, "goal", maze)
    return maze


def _read_own(file: InputFile, root: "Element") -> Maze | None:
    if not _is_unedited(root):
        return None
    if (note := root.find("metadata")) is None:
        return _of_first_release(file, root)
    try:
        return _recorded(file, root, json.loads(note.text or ""))
    except FormatError:
        raise
    except (KeyError, RecursionError, TypeError, ValueError):
        return None


def read(file: InputFile) -> Maze:
    root = markup.parse(file)
    if root.tag != "svg":
        raise FormatError(f"this XML is a <{root.tag[:20]}>, and not an SVG or a Tiled map", 1, 1)
    if any(note.get("class") == GRAPH_NOTE for note in root.findall("metadata")):
        raise FormatError(
            "this is the picture of a maze on a graph; only its JSON or PNG can be read back"
        )
    if own := _read_own(file, root):
        return file.with_wall_value(own)
    from .._guess.picture.svg_painter import painted

    maze = image.maze_shown(file, painted(root))
    file.require_squares(*maze.shape)
    return maze


write_graph = write
