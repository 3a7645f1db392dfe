"""A maze on a graph, and a route through one."""

from typing import Any, SupportsIndex

from .._base.arguments import choice, integer, shown
from .._base.publishing import public
from .._native.graph import Edges
from .._native.recipe import PLACES
from .._values.array import Array, blank, same_bytes
from .._values.notebook import InNotebook
from . import given
from .graph import Graph

OUTWARD = "outward"
DOORS = (*PLACES[:4], OUTWARD)
"""The ways in which an end can open the outer wall."""


@public
class GraphMaze(InNotebook):
    """The passages that are open in a graph. It is immutable.

    `generate_on` makes one, and `GraphMaze(graph, passages)` takes your own pairs of cells. An end
    on the rim opens the outer wall. Two are equal if their graphs and their passages are.

    >>> from mazecore import Graph, generate_on
    >>> maze = generate_on(Graph.rings(3), entrances=("top", "center"), seed=1)
    >>> maze.passages.shape, maze.goal
    ((18, 2), 0)
    """

    __slots__ = ("_doors", "_ends", "_graph", "_index", "_is_woven", "_passages", "_seed")

    def __init__(
        self,
        graph: Graph,
        passages: Any,
        *,
        start: SupportsIndex | None = None,
        goal: SupportsIndex | None = None,
    ) -> None:
        if not isinstance(graph, Graph):
            raise TypeError(
                f"graph must be a Graph, such as Graph.squares(3, 3), not {shown(graph)}"
            )
        self._graph, tidy = graph, given.edges_of("passages", passages, len(graph))
        is_woven = can_weave(graph) and graph._edges.first_stray(tidy, None) is not None
        ends = self._checked(tidy, is_woven, start, goal)
        doors = tuple(None if end is None else OUTWARD for end in ends)
        self._fill(graph, tidy, ends, doors, None, None, is_woven)

    def _checked(self, passages: Edges, is_woven: bool, *ends: Any) -> tuple[int | None, ...]:
        """Refuses passages that the graph lacks, and gives the ends as cells."""
        tiling = self._graph._tiling
        spots = tiling.spots(False)[0] if tiling and is_woven else None
        if (stray := self._graph._edges.first_stray(passages, spots)) is not None:
            pair = tuple(passages.pairs.cast("i")[2 * stray : 2 * stray + 2])
            raise ValueError(f"the passage {pair} is no edge of the graph")
        named = zip(("start", "goal"), ends)
        return tuple(None if end is None else self._cell(name, end) for name, end in named)

    def _fill(
        self,
        graph: Graph,
        passages: Edges,
        ends: tuple[int | None, ...],
        doors: tuple[str | None, ...],
        seed: int | None,
        index: int | None,
        is_woven: bool,
    ) -> "GraphMaze":
        self._graph, self._passages, self._ends, self._doors = graph, passages, ends, doors
        self._seed, self._index, self._is_woven = seed, index, is_woven
        return self

    @property
    def graph(self) -> Graph:
        """The Graph that it was made on."""
        return self._graph

    @property
    def passages(self) -> Array:
        """int32 (n, 2), in order. A tunnel joins two cells that have another between them."""
        return Array._over(self._passages.pairs, (self._passages.size, 2), "i")

    @property
    def start(self) -> int | None:
        """The cell of the first entrance, or None."""
        return self._ends[0]

    @property
    def goal(self) -> int | None:
        """The cell of the second entrance, or None."""
        return self._ends[1]

    @property
    def seed(self) -> int | None:
        """The seed that made it, as an int, or None if it was not generated."""
        return self._seed

    @property
    def index(self) -> int | None:
        """Its number among the mazes of its seed, or None if it was not generated."""
        return self._index

    def _with(self, passages: Edges, ends: tuple[int | None, ...]) -> "GraphMaze":
        """A copy with these passages and ends, which are not checked."""
        known = self._doors, self._seed, self._index, self._is_woven
        return object.__new__(GraphMaze)._fill(self._graph, passages, ends, *known)

    def _cell(self, name: str, value: Any) -> int:
        return integer(name, value, 0, len(self._graph) - 1)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GraphMaze):
            return NotImplemented
        return self._graph == other._graph and same_bytes(
            self._passages.pairs, other._passages.pairs
        )

    def __hash__(self) -> int:
        return hash((self._graph, self._passages.pairs[:4096].tobytes()))

    def __repr__(self) -> str:
        index = f", index={self._index}" if self._index else ""
        seed = "" if self._seed is None else f", seed={self._seed}"
        return f"<GraphMaze of {self._graph._described()}{seed}{index}>"

    def _state(self) -> dict[str, Any]:
        """What a pickle or a file holds."""
        known = {"start": self.start, "goal": self.goal, "doors": list(self._doors)}
        known |= {"seed": self._seed, "index": self._index, "woven": self._is_woven}
        return {**known, "graph": self._graph._state(), "passages": self.passages}

    def __reduce__(self) -> tuple[Any, ...]:
        return *blank(GraphMaze), self._state()

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Checks everything, since the state may come from a file."""
        (graph := object.__new__(Graph)).__setstate__(state["graph"])
        self._graph = graph
        passages, is_woven = (
            given.edges_of("passages", state["passages"], len(graph)),
            bool(state["woven"]),
        )
        if is_woven and not can_weave(graph):
            raise ValueError("only squares can be woven")
        ends = self._checked(passages, is_woven, state["start"], state["goal"])
        first, second = (door and choice("door", door, DOORS) for door in state["doors"])
        seed, index = (
            None if state[name] is None else integer(name, state[name], 0, 2**64 - 1)
            for name in ("seed", "index")
        )
        self._fill(graph, passages, ends, (first or None, second or None), seed, index, is_woven)


def can_weave(graph: Graph) -> bool:
    return bool(graph._tiling and graph._tiling.kind == "squares" and graph._tiling.floors == 1)


@public
class GraphRoute(Array):
    """The cells of a route through a GraphMaze, with both ends, as an int32 Array.

    >>> from mazecore import Graph, generate_on, solve
    >>> route = solve(generate_on(Graph([(0, 1), (1, 2)])))
    >>> list(route), route.steps
    ([0, 1, 2], 2)
    """

    __slots__ = ()

    @property
    def start(self) -> int:
        """The first cell."""
        return int(self[0])

    @property
    def goal(self) -> int:
        """The last cell."""
        return int(self[-1])

    @property
    def cost(self) -> float:
        """The length, where each step counts 1."""
        return float(self.steps)

    @property
    def steps(self) -> int:
        """Moves between cells: one less than the length."""
        return len(self) - 1

    def __repr__(self) -> str:
        return f"<GraphRoute of {self.steps} steps from cell {self[0]} to cell {self[-1]}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return *blank(GraphRoute), super().__reduce__()[2]


def graph_route_of(cells: memoryview) -> GraphRoute:
    route = object.__new__(GraphRoute)
    route._flat, route._shape, route._item = cells, (len(cells) // 4,), "i"
    return route
