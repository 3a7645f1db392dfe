"""Pictures of bounded size, for notebooks."""

import base64
from collections.abc import Callable
from html import escape
from typing import Any

from .._drawing.look import look_of
from .._drawing.scene import Scene
from .._drawing.scenes import Source, scene_of
from .._formats import svg
from .._graphs.maze import GraphMaze
from .._sources.frames import FRAMES
from .._sources.route_marks import GraphSource
from .._sources.row_source import RowSource
from .._values.batch import Batch
from .._values.maze import Maze
from .._values.trace import Trace
from .._world.world import World
from .writing import dumps

_MOST_SQUARES, _MOST_SQUARES_IN_LINES = 601, 201
_MOST_CELLS = 20_000
_MOST_PLAYED_SQUARES = 8_000_000  # in all frames together, which keeps a notebook small
_PIXELS = 480
_SHEET, _SHEET_COLUMNS, _THUMBNAIL = 24, 6, 140


def _corner_of(maze: Maze, side: int) -> Maze:
    """A larger maze shows its top left, since shrinking it would give only grey."""
    corner: Maze = maze[:side, :side]
    corner._start, corner._goal = (
        end if end and max(end) < side else None for end in (maze.start, maze.goal)
    )
    return corner


def _png_of_maze(maze: Maze) -> bytes:
    corner = _corner_of(maze, _MOST_SQUARES)
    scale = max(1, min(12, _PIXELS // max(corner.shape)))
    return dumps(corner, "png", scale=scale, frame=maze[0, 0] == 0)


def _element(scene: Scene, place: str) -> str:
    body = b"".join(svg.elements(scene)).decode()
    return f'<svg {svg.NAMESPACE} {place} viewBox="{svg.view_box(scene)}">\n{body}</svg>\n'


def _fitted(source: Source, title: str | None = None) -> str:
    scene = scene_of(source, look_of(title=title))
    size = scene.size * max(3, min(14, _PIXELS / max(scene.size.real, scene.size.imag)))
    return _element(scene, f'width="{round(size.real)}" height="{round(size.imag)}"')


def _of_maze(maze: Maze, title: str | None = None) -> str | None:
    if max(maze.shape) > _MOST_SQUARES_IN_LINES:
        return None
    with RowSource(maze) as source:
        return _fitted(source, title)


def _of_world(world: World) -> str | None:
    rows, cols = (min(side, 81) for side in world.shape)
    title = None if (rows, cols) == world.shape else "The top left of the world"
    return _of_maze(world.window(0, 0, rows, cols), title)


def _of_trace(trace: Trace) -> str | None:
    """HTML, since not every notebook shows a bare GIF."""
    if not isinstance(trace.maze, Maze):
        return None
    if max(trace.maze.shape) > _MOST_SQUARES:
        cause = f"A notebook plays at most {_MOST_SQUARES} squares per side; save() it as a GIF."
    else:
        frames = max(20, min(FRAMES, _MOST_PLAYED_SQUARES // trace.maze._squares.area))
        try:
            gif = dumps(trace, "gif", frame=trace.maze[0, 0] == 0, max_frames=frames)
        except ImportError as error:
            cause = f"It cannot be played, because {error}."
        else:
            source = f"data:image/gif;base64,{base64.b64encode(gif).decode()}"
            return f'<img alt="{escape(repr(trace))}" src="{source}">'
    return f"<p><code>{escape(repr(trace))}</code> {escape(cause)}</p>"


def _of_graph_maze(maze: GraphMaze) -> str | None:
    is_placed = maze.graph._tiling or maze.graph._positions
    return _fitted(GraphSource(maze)) if is_placed and len(maze.graph) <= _MOST_CELLS else None


def _of_batch(batch: Batch) -> str | None:
    """A contact sheet of the first few."""
    if not (count := min(len(batch), _SHEET)):
        return None
    across, parts = min(count, _SHEET_COLUMNS), []
    for number in range(count):
        with RowSource(_corner_of(batch[number], 61)) as source:
            scene = scene_of(source, look_of())
        y, x = (_THUMBNAIL * n for n in divmod(number, across))
        parts.append(_element(scene, f'x="{x}" y="{y}" width="{_THUMBNAIL}" height="{_THUMBNAIL}"'))
    height = _THUMBNAIL * -(-count // across)
    if count < len(batch):
        note = f"The first {count} of {len(batch):,} mazes"
        font = 'font-family="sans-serif" font-size="13" fill="gray"'
        parts.append(f'<text x="8" y="{height + 14}" {font}>{note}</text>')
    size = f'width="{_THUMBNAIL * across}" height="{height + 20 * (count < len(batch))}"'
    return f"<svg {svg.NAMESPACE} {size}>\n{''.join(parts)}</svg>\n"


_PICTURES: dict[str, dict[type, Callable[[Any], Any]]] = {
    "svg": {Maze: _of_maze, World: _of_world, GraphMaze: _of_graph_maze, Batch: _of_batch},
    "png": {Maze: _png_of_maze},
    "html": {Trace: _of_trace},
}


def picture_of(value: object, kind: str) -> Any:
    """The value's picture of this kind, or None if it has none."""
    return next(
        (draw(value) for cls, draw in _PICTURES[kind].items() if isinstance(value, cls)), None
    )
