"""Takes the caller's own graph: its edges, from lists, arrays or networkx, and its positions."""

from array import array
from collections.abc import Iterator
from itertools import chain, cycle, repeat
from math import floor, frexp, isfinite, isqrt, ldexp
from operator import sub
from typing import Any

from .._base.arguments import integer, is_sequence, shown
from .._native.graph import CELL_SIDE, Edges
from .._native.paint import largest
from .._values.integers import extended, integers_of, rows_in_bands, view_of

MOST_CELLS, MOST_EDGES = 2**28, 2**30 - 1
_BAND = 1 << 16


def from_networkx(graph: Any, positions: Any) -> tuple[Any, int, Any]:
    """The edges, the cells and any positions. Nodes keep their order, unless they are 0 to n-1."""
    if graph.is_directed():
        raise ValueError("a maze's passages go both ways; give graph.to_undirected()")
    nodes = list(graph.nodes)
    nodes = sorted(nodes) if set(nodes) == set(range(len(nodes))) else nodes
    number_of = dict(zip(nodes, range(len(nodes)))).__getitem__
    ends = iter(map(number_of, chain.from_iterable(graph.edges())))
    if positions is None or isinstance(positions, dict):
        layout: list[Any] = list(map((positions or dict(graph.nodes(data="pos"))).get, nodes))
        if all(is_sequence(point) and len(point) == 2 for point in layout):
            positions = [(-y, x) for x, y in layout]  # networkx has y upward
        elif positions:
            raise ValueError("positions must have an (x, y) for each node of the graph")
        elif all(isinstance(node, tuple) and list(map(type, node)) == [int, int] for node in nodes):
            positions = nodes
    return list(zip(ends, ends)), len(nodes), positions


def edges_of(name: str, pairs: Any, cells: Any) -> Edges:
    is_listed = is_sequence(pairs) or view_of(pairs) is not None or isinstance(pairs, (str, bytes))
    try:
        numbers, shape = integers_of(
            name, pairs if is_listed or not hasattr(pairs, "__iter__") else list(pairs), "i"
        )
    except TypeError as error:
        raise TypeError(f"{error}; number the cells from 0, or give a networkx graph") from None
    if numbers and (len(shape) != 2 or shape[1] != 2):
        raise ValueError(f"{name} must be pairs of cells, of shape (count, 2), not {shape}")
    if cells is None and not numbers:
        raise ValueError(f"{name} is empty, so the number of cells is unknown; give cells=")
    flat = memoryview(numbers).cast("B")
    cells = max(1, largest(flat) + 1) if cells is None else integer("cells", cells, 1)
    if cells > MOST_CELLS or len(numbers) > 2 * MOST_EDGES:
        raise ValueError(f"a graph has at most {MOST_CELLS:,} cells and {MOST_EDGES:,} edges")
    if isinstance(edges := Edges(flat, cells).tidied(), Edges):
        return edges
    a, b = numbers[2 * edges : 2 * edges + 2]
    fault = "joins a cell to itself" if a == b else f"is not among the cells 0 to {cells - 1}"
    raise ValueError(f"{name}[{edges}] is {(a, b)}, which {fault}")


def _bands(items: Any) -> Iterator[Any]:
    """Yields a few items at a time, so that Ctrl-C gets its turn."""
    for at in range(0, len(items), _BAND):
        yield items[at : at + _BAND]


def _listed_positions(positions: Any, cells: int) -> tuple["array[float]", bool]:
    """The numbers, and whether they are a pair for each cell."""
    numbers, widths = array("d"), set[int]()
    try:
        for band in _bands(positions):
            pairs = band.tolist() if hasattr(band, "tolist") else band
            widths.update(map(len, pairs))
            numbers.extend(chain.from_iterable(pairs))
    except (TypeError, OverflowError):
        raise TypeError(f"positions must be (row, col) numbers, not {shown(positions)}") from None
    return numbers, len(positions) == cells and widths == {2}


def positions_of(positions: Any, cells: int) -> "array[float]":
    if isinstance(positions, dict):
        positions = list(map(positions.get, range(max(cells, len(positions)))))
    view = view_of(positions)
    if view is not None and view.format == "d" and view.shape == (cells, 2):
        numbers, is_fit = array("d"), True
        for band in rows_in_bands(view):
            numbers.frombytes(band)
    else:
        numbers, is_fit = _listed_positions(positions, cells)
    if not is_fit:
        raise ValueError(f"positions must have a (row, col) for each of the {cells:,} cells")
    if not isfinite(sum(sum(map(abs, band)) for band in _bands(numbers))):
        raise ValueError("positions must be finite")
    return numbers


def extremes_of(pairs: Any, axis: int) -> tuple[Any, Any]:
    least = min(min(band[axis::2]) for band in _bands(pairs))
    return least, max(max(band[axis::2]) for band in _bands(pairs))


def spots_of(positions: memoryview) -> memoryview:
    """Scales the positions by a power of two, to ints from 0 that are about a cell's side apart."""
    ranges = [extremes_of(positions.cast("d"), axis) for axis in range(2)]
    extent = max(most - least for least, most in ranges)
    wanted = min(1 << 29, 2 * CELL_SIDE * (isqrt(len(positions) // 16) + 1))
    power = wanted.bit_length() - frexp(extent)[1] if extent else 0
    offsets = map(sub, positions.cast("d"), cycle(least for least, _ in ranges))
    spots = extended(array("i"), map(floor, map(ldexp, offsets, repeat(power))))
    return memoryview(spots).cast("B")
