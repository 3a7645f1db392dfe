"""The steps of making or searching a maze."""

from typing import Any, ClassVar

from .._base.arguments import Position
from .._base.publishing import public
from .array import Array, blank
from .maze import Maze
from .notebook import InNotebook
from .route import Route


@public
class Trace(InNotebook):
    """The order in which a maze's squares were opened by `trace`, or visited by `explore`.

    `save(trace, "x.gif")` animates it, and so does Jupyter.

    >>> made = mazecore.trace(3, origin=(0, 0), seed=1)
    >>> made.order[:3]
    Array([[0, 0], [0, 1], [0, 2]])
    """

    __slots__ = ("_goal", "_maze", "_method", "_order", "_route")
    __hash__: ClassVar[Any] = None

    _maze: Maze
    _order: Array
    _method: str | None
    _goal: Position | None
    _route: Route | None

    def __init__(self, *args: Any, **options: Any) -> None:
        raise TypeError("a Trace comes from trace() or explore(); it is not made directly")

    @property
    def maze(self) -> Maze:
        """The finished maze, or the grid or GraphMaze that was searched."""
        return self._maze

    @property
    def order(self) -> Array:
        """The squares in order, each once, as int32 of shape (count, 2), or a graph's cells."""
        return self._order

    @property
    def route(self) -> Route | None:
        """What the search found. It is None if there is no route, and for the making of a maze."""
        return self._route

    @property
    def method(self) -> str | None:
        """The method of the search, or None for the making of a maze."""
        return self._method

    def _state(self) -> dict[str, Any]:
        return {name[1:]: getattr(self, name) for name in self.__slots__}

    def __eq__(self, other: object) -> bool:
        return self._state() == other._state() if isinstance(other, Trace) else NotImplemented

    def __repr__(self) -> str:
        done = "opened" if self._method is None else f"visited by {self._method}"
        unit = "squares" if isinstance(self._maze, Maze) else "cells"
        return f"<Trace of {len(self._order):,} {unit} {done} in {self._maze!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return *blank(Trace), self._state()

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name in self.__slots__:
            setattr(self, name, state[name[1:]])
        self._order._flat = self._order._flat.toreadonly()  # the C trusts these positions


def trace_of(
    maze: Any,
    order: memoryview,
    method: str | None = None,
    goal: Any = None,
    route: Any = None,
    width: int = 2,
) -> Trace:
    """A Trace that takes over flat int32s: (row, col) pairs or, with a `width` of 1, cells."""
    trace = object.__new__(Trace)
    trace._maze, trace._method, trace._goal, trace._route = maze, method, goal, route
    trace._order = Array._over(order.toreadonly(), (len(order) // 4 // width, 2)[:width], "i")
    return trace
