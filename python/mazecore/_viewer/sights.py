"""What the page can ask about a maze. Numbers travel as text, or JavaScript would round them."""

import re
from contextlib import suppress
from functools import lru_cache
from math import ceil
from threading import Lock
from typing import Any

from .._ask.routes import solve
from .._ask.subject import subject_of
from .._base.arguments import Position, counted, position
from .._base.colours import ROUTE_COLOUR
from .._drawing.look import look_of
from .._drawing.overview import overview_palette, walls_seen
from .._drawing.scenes import scene_of_graph
from .._formats import png_squares
from .._graphs.maze import GraphMaze
from .._io.writing import dumps
from .._native.scene import SQUARE_SIDE
from .._sources.route_marks import RouteMarks
from .._sources.row_source import OPEN, ROUTE
from .._values.maze import Maze
from .._world.world import World, WorldRoute

TILE = 256  # pixels
_COARSEST_LEVEL = 55  # one pixel of it is wider than a side of 2**62 squares over TILE
_REACH = 8  # squares from a click to an open one
_MOST_COUNTED_TILES = 2000
_GRAPH_UNITS = 8  # positions along the side of a square, in the picture of a graph

_PALETTE = overview_palette("white", "#20242c", ROUTE_COLOUR)


def _numbers(text: str | None, count: int) -> list[int]:
    if not re.fullmatch(",".join([" *[0-9]{1,19} *"] * count), text or ""):
        form = {1: "a cell's number", 2: "row, col", 3: "level, row, col"}[count]
        raise ValueError(f"give {form}")
    return [int(part) for part in (text or "").split(",")]


def _text(*numbers: int) -> str:
    return ",".join(map(str, numbers))


class _Sight:
    def __init__(self, maze: Any, threads: int | None) -> None:
        self.maze, self._threads, self._solving = maze, threads, Lock()
        self._solved = lru_cache(maxsize=2)(self._solve)

    def _solve(self, start: Any, goal: Any) -> Any:
        return solve(self.maze, start, goal, threads=self._threads)

    def _end(self, text: str | None) -> Any:
        raise NotImplementedError

    def _route_between(self, start: str | None, goal: str | None) -> Any:
        """Only one search runs at a time, so requests cannot add up their memory."""
        ends = self._end(start), self._end(goal)
        with self._solving:
            return self._solved(*ends)

    def _length_of(self, route: Any) -> str:
        return counted(route.steps, "step")

    def route(self, start: str | None, goal: str | None) -> dict[str, Any]:
        route = self._route_between(start, goal)
        return {"length": "No route" if route is None else self._length_of(route)}


class GridSight(_Sight):
    """A Maze or a World, as tiles. A pixel of level n is 2**n squares wide."""

    def _end(self, text: str | None) -> Position:
        return position("the position", _numbers(text, 2), self.maze.shape)

    def _solve(self, start: Any, goal: Any) -> Any:
        is_world = isinstance(self.maze, World)
        return self.maze.route(start, goal) if is_world else super()._solve(start, goal)

    def _length_of(self, route: Any) -> str:
        most = _MOST_COUNTED_TILES
        if isinstance(route, WorldRoute) and route._journey.count_tiles(most) > most:
            return f"A route through more than {most:,} tiles"
        return super()._length_of(route)

    def about(self) -> dict[str, Any]:
        ends: Any = ()
        with suppress(ValueError):  # the user can still choose them
            if isinstance(self.maze, Maze):
                ends = subject_of(self.maze).ends()
            else:
                ends = (route := self.maze.route()).start, route.goal
        return {"shape": _text(*self.maze.shape), "ends": [_text(*end) for end in ends]}

    def place(self, text: str) -> dict[str, Any]:
        """The open square that is nearest a position."""
        row, col = self._end(text)
        near = walls_seen(self.maze, max(0, row - _REACH), max(0, col - _REACH), 2 * _REACH + 1, 1)
        offsets = (divmod(at, near.cols) for at, value in enumerate(near.pixels) if value == OPEN)
        squares = [(near.top + down, near.left + across) for down, across in offsets]
        if not squares:
            raise ValueError(f"there is no open square near {row}, {col}")
        nearest = _text(*min(squares, key=lambda at: (at[0] - row) ** 2 + (at[1] - col) ** 2))
        return {"end": nearest, "at": nearest}

    def picture(self, tile: str, start: str | None, goal: str | None) -> tuple[str, bytes]:
        level, down, across = _numbers(tile, 3)
        if level > _COARSEST_LEVEL:
            raise ValueError(f"the level must be at most {_COARSEST_LEVEL}")
        corner = position(
            "the tile", (down * TILE << level, across * TILE << level), self.maze.shape
        )
        view = walls_seen(self.maze, *corner, TILE, 1 << level)
        if start and (route := self._route_between(start, goal)):
            RouteMarks(route, self.maze.shape, 1).mark(view, ROUTE)
        return "image/png", png_squares.of_view(view, _PALETTE)


class GraphSight(_Sight):
    """A GraphMaze, as one drawing that the browser scales. Its ends are the numbers of cells."""

    def __init__(self, maze: GraphMaze, threads: int | None) -> None:
        super().__init__(maze, threads)
        corner, size = scene_of_graph(maze, look_of(), (None, None), None)[:2]
        self._shape = ceil(size.imag * _GRAPH_UNITS), ceil(size.real * _GRAPH_UNITS)
        spots = maze.graph._spots("a picture", as_drawn=True)[0].cast("i").tolist()
        self._spots = list(map(complex, spots[1::2], spots[0::2]))
        self._corner = corner

    def _end(self, text: str | None) -> Any:
        return self.maze._cell("the cell", *_numbers(text, 1))

    def about(self) -> dict[str, Any]:
        ends = subject_of(self.maze).ends()
        return {"shape": _text(*self._shape), "ends": list(map(str, ends)), "isGraph": True}

    def place(self, text: str) -> dict[str, Any]:
        """A cell, from its number or as the nearest to a position in the drawing."""
        if "," in text:
            row, col = _numbers(text, 2)
            spot = (complex(col, row) / _GRAPH_UNITS + self._corner) * SQUARE_SIDE
            lengths = list(map(abs, map(spot.__sub__, self._spots)))
            cell = lengths.index(min(lengths))
        else:
            cell = self._end(text)
        at = (self._spots[cell] / SQUARE_SIDE - self._corner) * _GRAPH_UNITS
        return {"end": str(cell), "at": _text(int(at.imag), int(at.real))}

    def picture(self, tile: str, start: str | None, goal: str | None) -> tuple[str, bytes]:
        route = self._route_between(start, goal) if start else None
        return "image/svg+xml", dumps(self.maze, "svg", route=route, markers="none").encode()


def sight_of(maze: Maze | World | GraphMaze, threads: int | None) -> GridSight | GraphSight:
    return GraphSight(maze, threads) if isinstance(maze, GraphMaze) else GridSight(maze, threads)
