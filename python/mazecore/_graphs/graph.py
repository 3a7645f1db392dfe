"""The cells of a maze, and which of them may be joined."""

from array import array
from itertools import chain, compress, repeat
from typing import Any, SupportsIndex

from .._base import machine
from .._base.arguments import Shape, flag, integer, is_sequence, shown
from .._base.publishing import public
from .._native.graph import CELL_SIDE, TILINGS, Edges, Tiling, covered
from .._values.array import Array, blank, same_bytes
from .._values.grid import Grid, GridLike
from .._values.integers import extended
from . import given

LONGEST_SIDE = 2**18
_BYTES_PER_CELL = 24


@public
class Graph:
    """Cells, numbered from 0, and the edges along which a maze may join them. It is immutable.

    >>> from mazecore import Graph
    >>> len(Graph.hexagons(3, 4)), Graph([(1, 0), (1, 2)]).edges
    (12, Array([[0, 1], [1, 2]]))

    Args:
        edges: Pairs of cells, as a list or an array, or a networkx graph. Repeats count once.
            Unless a networkx graph's nodes are 0 to n-1, cell i is `list(graph.nodes)[i]`.
        cells: How many there are. By default, one more than the highest in `edges`.
        positions: A (row, col) for each cell, for pictures, masks and entrances. With networkx it
            may be a layout, which has an (x, y) for each node.
    """

    __slots__ = ("_edges", "_is_whole", "_positions", "_tiling")

    _edges: Edges
    _tiling: Tiling | None
    _positions: memoryview | None

    def __init__(
        self, edges: Any, *, cells: SupportsIndex | None = None, positions: Any = None
    ) -> None:
        if hasattr(edges, "is_directed"):
            edges, count, positions = given.from_networkx(edges, positions)
            cells = count if cells is None else cells
        if cells is None and is_sequence(positions):
            cells = len(positions)
        tidy = given.edges_of("edges", edges, cells)
        places = None if positions is None else given.positions_of(positions, tidy.cells)
        self._fill(tidy, None, places)

    def _fill(self, edges: Edges, tiling: Tiling | None, positions: Any = None) -> "Graph":
        self._edges, self._tiling = edges, tiling
        self._positions = (
            None if positions is None else memoryview(positions).cast("B").toreadonly()
        )
        # Whether it is known to be in one piece, which a single column of triangles is not.
        self._is_whole = bool(tiling and not tiling.kept and tiling.cols > 1)
        return self

    @staticmethod
    def squares(rows: SupportsIndex, cols: SupportsIndex, *, wrap: Any = (False, False)) -> "Graph":
        """A square grid. `wrap` says whether top meets bottom, and whether left meets right.

        >>> len(mazecore.Graph.squares(3, 4, wrap=(False, True)).edges)
        20
        """
        wraps = (wrap, wrap) if not is_sequence(wrap) else tuple(wrap)
        if len(wraps) != 2:
            raise ValueError(f"wrap must be (top to bottom, left to right), not {shown(wrap)}")
        return tiled("squares", rows, cols, 1, *wraps)

    @staticmethod
    def floors(count: SupportsIndex, rows: SupportsIndex, cols: SupportsIndex) -> "Graph":
        """Square grids, one above another, with a place for stairs in every cell.

        >>> len(mazecore.Graph.floors(2, 3, 4))
        24
        """
        return tiled("squares", rows, cols, count)

    @staticmethod
    def hexagons(rows: SupportsIndex, cols: SupportsIndex) -> "Graph":
        """Hexagons that stand on a corner. Odd rows are half a cell to the right.

        >>> mazecore.Graph.hexagons(2, 2).edges
        Array([[0, 1], [0, 2], [1, 2], [1, 3], [2, 3]])
        """
        return tiled("hexagons", rows, cols)

    @staticmethod
    def triangles(rows: SupportsIndex, cols: SupportsIndex) -> "Graph":
        """Triangles that point up and down in turn. About 1.7 columns per row look square.

        >>> len(mazecore.Graph.triangles(4, 7))
        28
        """
        if integer("rows", rows, 1) > 2 and integer("cols", cols, 1) == 1:
            raise ValueError("a single column of triangles falls apart; cols must be at least 2")
        return tiled("triangles", rows, cols)

    @staticmethod
    def hexagon(side: SupportsIndex) -> "Graph":
        """One large hexagon of hexagons, with so many along each side.

        >>> len(mazecore.Graph.hexagon(3))
        19
        """
        side = integer("side", side, 1, LONGEST_SIDE // 2)
        lacks = [abs(row - side + 1) for row in range(2 * side - 1)]
        # Odd rows stand half a cell to the right.
        spans = [
            ((n + 1 - side % 2 - row % 2) // 2, 2 * side - 1 - n) for row, n in enumerate(lacks)
        ]
        return _with_rows(tiled("hexagons", 2 * side - 1, 2 * side - 1), spans)

    @staticmethod
    def triangle(side: SupportsIndex) -> "Graph":
        """One large triangle of triangles, with so many along each side.

        >>> len(mazecore.Graph.triangle(4))
        16
        """
        side = integer("side", side, 1, LONGEST_SIDE // 2)
        apex = side - side % 2  # a triangle of the first row points up in an even column
        spans = [(apex - row, 2 * row + 1) for row in range(side)]
        return _with_rows(tiled("triangles", side, apex + side), spans)

    @staticmethod
    def octagons(rows: SupportsIndex, cols: SupportsIndex) -> "Graph":
        """Octagons, and a small square wherever four of them meet.

        >>> len(mazecore.Graph.octagons(2, 2))
        5
        """
        return tiled("octagons", rows, cols)

    @staticmethod
    def rings(count: SupportsIndex) -> "Graph":
        """A round maze. The cell at its centre is cell 0, and counts as the first ring.

        >>> len(mazecore.Graph.rings(3))
        19
        """
        return tiled("rings", integer("count", count, 1, LONGEST_SIDE), 2)

    def __len__(self) -> int:
        return self._edges.cells

    @property
    def edges(self) -> Array:
        """int32 (n, 2), in order, with the lower cell first."""
        return Array._over(self._edges.pairs, (self._edges.size, 2), "i")

    @property
    def positions(self) -> Array | None:
        """float64 (cells, 2): each centre as (row, col), where a square cell is 1 wide."""
        if self._tiling:
            spots = self._tiling.spots(as_drawn=True)[0].cast("i")
            numbers = extended(array("d"), map(float(CELL_SIDE).__rtruediv__, spots))
            return Array._over(memoryview(numbers).cast("B").toreadonly(), (len(self), 2), "d")
        return Array._over(self._positions, (len(self), 2), "d") if self._positions else None

    def _spots(self, purpose: str, as_drawn: bool = False) -> tuple[memoryview, memoryview | None]:
        """The centres in integers, and which cells are on the rim if that is known."""
        if self._tiling:
            return self._tiling.spots(as_drawn)
        if self._positions is None:
            raise ValueError(f"{purpose} needs to know where the cells are; give Graph positions=")
        return given.spots_of(self._positions), None

    def masked(self, mask: GridLike, *, join: bool = False) -> "Graph":
        """The cells whose centres a mask covers, once it is stretched over each floor.

        With `join`, the shortest bridges between its pieces are kept too.

        >>> len(mazecore.Graph.squares(4, 4).masked([[1, 1], [1, 0]]))
        12
        """
        whole = self._tiling and self._tiling._replace(kept=None)
        spots = whole.spots(False)[0] if whole else self._spots("a mask")[0]
        size = whole.floor_size if whole else extent_of(spots)
        with Grid(mask, "mask") as grid:
            kept = covered(spots, size, grid.copy(), grid.shape)
        if self._tiling and self._tiling.kept:
            both = int.from_bytes(kept, "big") & int.from_bytes(self._tiling.kept, "big")
            kept = both.to_bytes(len(kept), "big")
        if 1 not in kept:
            raise ValueError("mask is empty: it covers the centre of no cell")
        edges = self._unmasked_edges()
        if flag("join", join):
            kept = edges.mended(kept, 1, joins=True)
        return self._keeping(kept, edges)

    def largest_piece(self) -> "Graph":
        """The largest set of joined cells. Use it where a mask leaves stray ones.

        >>> len(mazecore.Graph([(0, 1), (1, 2), (3, 4)]).largest_piece())
        3
        """
        kept = bytearray(len(self))
        self._edges.pieces(kept)
        if self._tiling and self._tiling.kept:
            sources = repeat(0), iter(kept)  # for a cell that is masked out, and for the others
            spread = extended(array("B"), map(next, map(sources.__getitem__, self._tiling.kept)))
            kept = bytearray(spread)
        return self._keeping(bytes(kept), self._unmasked_edges())

    def _unmasked_edges(self) -> Edges:
        """The edges of a built-in shape before any mask, or else the graph's own."""
        return self._tiling.edges() if self._tiling and self._tiling.kept else self._edges

    def _keeping(self, kept: bytes, unmasked: Edges) -> "Graph":
        """`kept` has a byte for each cell of `unmasked`."""
        graph, edges = object.__new__(Graph), unmasked.among(kept)
        if self._tiling:
            return graph._fill(edges, self._tiling._replace(kept=kept if 0 in kept else None))
        twice = chain.from_iterable(zip(kept, kept))
        positions = self._positions and extended(
            array("d"), compress(self._positions.cast("d"), twice)
        )
        return graph._fill(edges, None, positions)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Graph):
            return NotImplemented
        if self._tiling or other._tiling:
            return self._tiling == other._tiling
        is_alike = len(self) == len(other) and self._positions == other._positions
        return is_alike and same_bytes(self._edges.pairs, other._edges.pairs)

    def __hash__(self) -> int:
        return hash((self._tiling, len(self), self._edges.size))

    def __repr__(self) -> str:
        return f"<Graph of {self._described()} and {self._edges.size:,} edges>"

    def _described(self) -> str:
        return f"{len(self):,} cells" + (f" ({self._tiling.kind})" if self._tiling else "")

    def _state(self) -> dict[str, Any]:
        """What a pickle or a file holds."""
        if not self._tiling:
            return {"cells": len(self), "edges": self.edges, "positions": self.positions}
        kept = self._tiling.kept and self._tiling.kept.translate(b"01".ljust(256)).decode()
        return self._tiling._asdict() | {"kept": kept}

    def __reduce__(self) -> tuple[Any, ...]:
        return *blank(Graph), self._state()

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "kind" in state:
            graph = tiled(*(state[name] for name in Tiling._fields[:-1]))
            if (kept := state["kept"]) is not None:
                if len(kept) != len(graph) or kept.strip("01") or "1" not in kept:
                    raise ValueError(f"kept must have a 0 or a 1 for each of {len(graph):,} cells")
                graph = graph._keeping(
                    kept.encode().translate(bytes(49) + b"\1" * 207), graph._edges
                )
        else:
            graph = Graph(state["edges"], cells=state["cells"], positions=state["positions"])
        self._fill(graph._edges, graph._tiling, graph._positions)


def _with_rows(whole: Graph, spans: list[tuple[int, int]]) -> Graph:
    """Keeps a run of cells in each row, which is given by its first column and its length."""
    cols = len(whole) // len(spans)
    rows = ((bytes(first) + b"\1" * length).ljust(cols, b"\0") for first, length in spans)
    return whole._keeping(b"".join(rows), whole._edges)


def extent_of(spots: memoryview) -> Shape:
    numbers = spots.cast("i")
    (_, bottom), (_, right) = (given.extremes_of(numbers, axis) for axis in range(2))
    return bottom + 1, right + 1


def tiled(
    kind: str, rows: Any, cols: Any, floors: Any = 1, down: Any = False, across: Any = False
) -> Graph:
    sides = [integer(name, n, 1, LONGEST_SIDE) for name, n in (("rows", rows), ("cols", cols))]
    wraps = [flag("wrap", down), flag("wrap", across)]
    floors = integer("count", floors, 1, LONGEST_SIDE // (max(sides) + 2) or 1)
    if kind not in TILINGS or (kind != "squares" and (floors > 1 or any(wraps))):
        raise ValueError(f"there is no shape {shown(kind)} with these options")
    if any(wraps_round and side < 3 for wraps_round, side in zip(wraps, sides)):
        raise ValueError("wrap needs at least 3 cells along each side that it joins up")
    tiling = Tiling(kind, sides[0], sides[1], floors, wraps[0], wraps[1])
    if (cells := tiling.all_cells) > given.MOST_CELLS:
        raise ValueError(f"that is {cells:,} cells, and a graph has at most {given.MOST_CELLS:,}")
    machine.require_memory(_BYTES_PER_CELL * cells, f"a graph of {cells:,} cells")
    return object.__new__(Graph)._fill(tiling.edges(), tiling)
