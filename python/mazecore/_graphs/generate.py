"""Making a maze on a graph."""

from collections.abc import Sequence
from typing import Any, NamedTuple, SupportsIndex

from .._base.arguments import Progress, callback, choice, integer, share, shown
from .._base.errors import ForPython, Message, Option
from .._make.recipe import (
    LAST_INDEX,
    GraphAlgorithm,
    KindOfEntrances,
    Place,
    Seed,
    checked_entrances,
    seed_number,
)
from .._native.graph import ALGORITHMS, Edges, GraphRecipe, Tiling, choose_end, words_for_ends
from .._native.recipe import DEFAULT_BIAS, PLACES
from .graph import Graph
from .maze import OUTWARD, GraphMaze, can_weave

End = tuple[int, str | None]
"""A cell, and the way in which it opens the outer wall."""


class RandomEnd(NamedTuple):
    side: str
    along: int
    """How far along the side it is, in units of 2**-32."""


def _random_ends(seed: int, index: int, sides: Sequence[int] | None, cells: int = 0) -> list[Any]:
    """Two ends, on one of `sides` and the opposite side. With no sides, they are any two cells."""
    words = words_for_ends(seed, index, 3)
    if sides is None:
        start, goal = words[0] * cells >> 64, words[1] * (cells - 1) >> 64
        return [start, goal + (goal >= start)]
    side = sides[words[0] * len(sides) >> 64]
    return [RandomEnd(PLACES[side], words[1] >> 32), RandomEnd(PLACES[side ^ 2], words[2] >> 32)]


def _require_one_piece(graph: Graph) -> None:
    if not graph._is_whole and (found := graph._edges.pieces()).pieces > 1:
        raise ValueError(
            Message(
                f"the graph is in {found.pieces:,} pieces: cell {found.cut_off} is cut off from "
                f"cell 0, and the largest piece has {found.largest:,} of the {len(graph):,} "
                "cells; join them",
                ForPython(", as masked(mask, join=True) does, or use largest_piece()"),
            )
        )
    graph._is_whole = True


def _wraps_at(tiling: Tiling, side: int) -> bool:
    return tiling.wraps_across if side % 2 else tiling.wraps_down


def _end_at(graph: Graph, end: str | RandomEnd, avoided: int) -> End:
    place, along = (end, -1) if isinstance(end, str) else end
    spots, rim = graph._spots(f"the entrance {place!r}")
    cell = choose_end(spots, None if place == "center" else rim, place, along, avoided)
    tiling = graph._tiling
    is_wrapped = (
        tiling and not tiling.kept and place != "center" and _wraps_at(tiling, PLACES.index(place))
    )
    if cell is None or is_wrapped:
        cause = "this graph has no outer wall there, or no cell to spare; use 'center' or a cell"
        raise ValueError(f"there can be no entrance at the {place}: {cause}")
    return cell, None if place == "center" else place


def _chosen_ends(graph: Graph, entrances: Any, recipe: GraphRecipe) -> list[End]:
    tiling = graph._tiling
    if entrances == "corners":
        has_walls = tiling and tiling.kind != "rings"
        return [
            (0, "top" if has_walls else None),
            (len(graph) - 1, "bottom" if has_walls else OUTWARD),
        ]
    ends: Any = entrances
    if entrances == "random":
        closed = [side for side in range(4) if not (tiling and _wraps_at(tiling, side))]
        is_placed = (tiling or graph._positions) and closed
        ends = _random_ends(recipe.seed, recipe.number, closed if is_placed else None, len(graph))
    cells = [end if isinstance(end, int) else -1 for end in ends]
    first = (cells[0], None) if cells[0] >= 0 else _end_at(graph, ends[0], cells[1])
    second = (cells[1], None) if cells[1] >= 0 else _end_at(graph, ends[1], first[0])
    if first[0] == second[0]:
        raise ValueError(f"the two entrances must differ, and both are cell {first[0]}")
    return [first, second]


def _farthest_ends(graph: Graph, passages: Edges) -> list[End]:
    rim = graph._tiling and graph._tiling.spots(False)[1]
    one, other, _ = passages.swept_twice(rim if rim and 1 in rim else None)
    return [(one, OUTWARD), (other, OUTWARD)]


def _check_options(graph: Graph, algorithm: str, origin: Any, bias: Any, weave: int) -> None:
    if not isinstance(graph, Graph):
        raise TypeError(f"graph must be a Graph, such as Graph.hexagons(9, 9), not {shown(graph)}")
    choice("algorithm", algorithm, ALGORITHMS)
    if origin is not None and algorithm == "kruskal":
        raise ValueError(
            Message("algorithm 'kruskal' cannot use ", Option("origin"), "; leave it out")
        )
    if bias is not None and algorithm != "growing-tree":
        raise ValueError(Message(Option("bias"), " is only for the algorithm 'growing-tree'"))
    if weave and not can_weave(graph):
        raise ValueError(
            Message(Option("weave"), " needs squares on one floor, and this graph is not")
        )


def _cells_on_a_floor(graph: Graph) -> int:
    if not (tiling := graph._tiling) or tiling.floors == 1:
        raise ValueError(Message(Option("stairs"), " needs several floors, and this graph has one"))
    if tiling.kept and tiling.kept != tiling.kept[: tiling.rows * tiling.cols] * tiling.floors:
        raise ValueError(Message(Option("stairs"), " needs floors of the same shape"))
    return len(graph) // tiling.floors


def edges_for(graph: Graph, recipe: GraphRecipe, weaving: int, stairs: Any) -> Edges:
    """The edges that this maze may open, with its own tunnels or stairs."""
    if stairs is not None:
        cells = _cells_on_a_floor(graph)
        count = integer("stairs", stairs, 1, cells)
        return graph._edges.with_stairs(recipe._replace(floor_cells=cells), count)
    if weaving and graph._tiling:
        return graph._tiling.woven(graph._edges, recipe, weaving)
    return graph._edges


def generate_on(
    graph: Graph,
    *,
    algorithm: GraphAlgorithm = "dfs",
    seed: Seed = None,
    index: SupportsIndex = 0,
    origin: SupportsIndex | None = None,
    bias: float | None = None,
    loops: SupportsIndex = 0,
    braid: float = 0.0,
    weave: float = 0.0,
    stairs: SupportsIndex | None = None,
    entrances: KindOfEntrances | Sequence[Place | SupportsIndex] | None = None,
    progress: Progress | None = None,
) -> GraphMaze:
    """Make a maze on a graph. It is perfect unless `loops` or `braid` say otherwise.

    >>> from mazecore import Graph, check, generate_on
    >>> check(generate_on(Graph.hexagons(8, 8), seed=7)).perfect
    True

    Args:
        algorithm: "dfs", "kruskal", "wilson", "prim", "growing-tree" or "hunt-and-kill".
        seed, index, bias, loops, braid, progress: As for `generate`.
        origin: The number of the cell that a walk starts from. By default a random one.
        weave: For squares, the share of the places for a crossing at which a tunnel may be dug.
        stairs: For floors, how many join each two. By default any cell may have one.
        entrances: "corners", "farthest", "random" or two ends. An end is "top", "bottom", "left",
            "right", "center" or a cell's number.
    """
    _check_options(graph, algorithm, origin, bias, weaving := share("weave", weave))
    recipe = GraphRecipe(
        ALGORITHMS.index(algorithm),
        seed_number(seed),
        integer("index", index, 0, LAST_INDEX),
        share("bias", DEFAULT_BIAS if bias is None else bias),
        integer("loops", loops, 0, LAST_INDEX),
        share("braid", braid),
        -1 if origin is None else integer("origin", origin, 0, len(graph) - 1),
    )
    callback(progress)
    _require_one_piece(graph)
    chosen = checked_entrances(
        entrances, lambda cell: integer("the cell number in entrances", cell, 0, len(graph) - 1)
    )
    if chosen and len(graph) < 2:
        raise ValueError("entrances need two cells, and this graph has one")
    ends = _chosen_ends(graph, chosen, recipe) if chosen not in (None, "farthest") else []
    if stairs is not None:
        recipe = recipe._replace(floor_cells=_cells_on_a_floor(graph))
    edges = edges_for(graph, recipe, weaving, stairs)
    if recipe.loops > (most := edges.size - len(graph) + 1):
        cause = f" is too many: at most {most} are possible in this maze"
        raise ValueError(Message(Option("loops", recipe.loops), cause))
    is_whole = graph._tiling and not graph._tiling.kept and edges is graph._edges
    passages = edges.carved(recipe, graph._tiling if is_whole else None, progress)
    ends = _farthest_ends(graph, passages) if chosen == "farthest" else ends
    cells, doors = zip(*ends) if ends else ((None, None),) * 2
    known = cells, doors, recipe.seed, recipe.number, weaving > 0
    return object.__new__(GraphMaze)._fill(graph, passages, *known)
