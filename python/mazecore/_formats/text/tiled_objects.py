"""Finds the squares under a Tiled map's objects. A point is x + yj."""

from cmath import rect
from collections.abc import Iterator
from math import radians
from typing import NamedTuple

from ..._base.arguments import Position
from ..._values.maze import Maze
from .tiled_files import Fields, layers_in, symbol_of, tile_of

_START_NAMES = "start", "spawn", "player", "entrance"
_GOAL_NAMES = "goal", "exit", "end", "finish"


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
    """On the screen."""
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
    """For a maze that was just read. `origin` is the offset of the layer that has its walls."""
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
