"""From what a writer is given to the scene that it shows."""

from typing import Any, NamedTuple, TypeAlias

from .._base.errors import Message, Option
from .._calls.routes import solve
from .._drawing import graphs, grids
from .._drawing.look import Look
from .._drawing.markers import margin_for
from .._drawing.scene import Scene
from .._graphs.maze import GraphMaze
from .._values.integers import integers_of
from .._values.maze import Maze
from .row_source import RowSource


class GraphSource(NamedTuple):
    maze: GraphMaze
    route: memoryview | None = None

    @property
    def ends(self) -> tuple[int | None, ...]:
        cells = self.route and self.route.cast("i")
        return (cells[0], cells[-1]) if cells else self.maze._ends

    @staticmethod
    def of(maze: GraphMaze, route: Any) -> "GraphSource":
        if route is True and (route := solve(maze)) is None:
            raise ValueError(
                Message(Option("route", True), " found no route between the maze's ends")
            )
        if route is None or route is False:
            return GraphSource(maze)
        cells, shape = integers_of("route", route, "i")
        if len(shape) != 1:
            raise ValueError("a route through a GraphMaze must be a list of cell numbers")
        for extreme in (min(cells), max(cells)) if cells else ():
            maze._cell("route", extreme)
        return GraphSource(maze, memoryview(cells).cast("B") if cells else None)


Source: TypeAlias = RowSource | GraphSource


def size_of(source: Source) -> complex:
    """Of its scene, without a title."""
    if isinstance(source, GraphSource):
        size = graphs.size_of(source.maze)
    else:
        size = complex(source.cols - 1, source.rows - 1)
    return size + 2 * margin_for(size)


def scene_of(source: Source, look: Look) -> Scene:
    if isinstance(source, GraphSource):
        return graphs.scene_of_graph(source.maze, look, source.ends, source.route)
    private = Maze(source.maze())  # the C reads it twice
    route = source.route.positions() if source.route else None
    return grids.scene_of_grid(private, look, source.ends, route)
