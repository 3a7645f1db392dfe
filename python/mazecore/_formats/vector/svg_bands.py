"""The walls of a huge grid as straight runs, a band at a time. Joining them would need it all."""

from collections.abc import Iterator
from itertools import chain

from ..._drawing import grids
from ..._drawing.look import Look
from ..._drawing.scene import Layer, Scene
from ..._native import painting, paths
from ..route_marks import WorldMarks
from ..row_source import Frame, RowSource

_LONGEST_ATTRIBUTE = 1 << 16  # libxml2 refuses one of 10 MB
_BAND_SQUARES = 1 << 17


def _pieces(data: bytes) -> Iterator[bytes]:
    """Each is cut before a move."""
    at = 0
    while at < len(data):
        end = data.find(b"M", at + _LONGEST_ATTRIBUTE) % (len(data) + 1)
        yield data[at:end]
        at = end


def _runs(source: RowSource, is_solid: bool) -> Iterator[bytes]:
    frame = Frame.round_cells(source, "svg") if source.lattice else Frame(0, 0, 0, 0)
    shape = frame.shape_of(source)
    pen, waiting = painting.Pen(shape, (-frame.top, -frame.left)), b""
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


def _route_in_parts(source: RowSource, route: WorldMarks) -> Iterator[bytes]:
    no_squares = memoryview(b"")  # only a diagonal step looks at them
    for part in route.parts():
        yield from paths.of_grid(paths.ROUTE, no_squares, source.grid.shape, None, part).spelled()


def scene_of_runs(source: RowSource, look: Look) -> Scene:
    layers, route = [_walls_of(source, look)], None
    if isinstance(source.route, WorldMarks):
        parts = _route_in_parts(source, source.route)
        layers.append(Layer("route", parts, look.route, grids.ROUTE_WIDTH))
    elif source.route:
        route = source.route.positions()
    return grids.scene_of_grid(source.grid, look, source.ends, route, layers)
