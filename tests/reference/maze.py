"""From options to squares."""

from functools import partial
from typing import NamedTuple

from . import algorithms, shaping
from .graph import CellGraph
from .jigsaw import Jigsaw
from .streams import BRAID, ORIGIN, Stream, seed_number, share
from .tiled import Tiling
from .traces import Openings


class Result(NamedTuple):
    grid: list
    start: tuple | None
    goal: tuple | None
    rooms: tuple
    order: list


def generate(
    *,
    cells,
    border=False,
    algorithm="dfs",
    seed,
    index=0,
    origin=None,
    bias=0.5,
    mask=None,
    allow_pieces=False,
    rooms=(),
    loops=0,
    braid=0.0,
    entrances=None,
    tile_side=128,
):
    graph, key = CellGraph(*cells, border, mask), (seed_number(seed), index)
    if not graph.cells:
        raise ValueError("empty mask")
    if origin is None:
        starts = graph.starts(graph.cells[Stream(key, ORIGIN).below(len(graph.cells))])
    else:
        starts = graph.starts((origin[0] // 2, origin[1] // 2))
    if len(starts) > 1 and not allow_pieces:
        raise ValueError("mask in pieces")

    passages = Openings(graph)
    jigsaw = Jigsaw(*cells, key)
    carve = {
        "tiled": partial(Tiling(*cells, key, tile_side).carve, noting=passages.noting),
        "jigsaw": partial(jigsaw.carve, noting=passages.noting),
        "growing-tree": partial(algorithms.growing_tree, bias=share(bias)),
        "wilson": partial(algorithms.wilson, noting=passages.noting),
    }.get(algorithm) or getattr(algorithms, algorithm.replace("-", "_"))
    for passage in carve(graph, key, passages.noting(starts)):
        passages.add(passage)
    passages.note(*map(graph.square, starts))

    if isinstance(rooms, int):
        rooms = list(shaping.random_rooms(graph, key, rooms))
    else:
        rooms = [
            (range(top // 2, top // 2 + rows // 2 + 1), range(left // 2, left // 2 + cols // 2 + 1))
            for top, left, rows, cols in rooms
        ]
    if rooms:
        passages.note(*(square for room in rooms for square in shaping.squares_of(graph, room)))
        shaping.open_rooms(graph, key, passages, rooms)
    if loops:
        shaping.add_loops(graph, key, passages, loops)
    if braid and algorithm == "jigsaw" and not (rooms or loops):
        for a_wall in sorted(w for t in jigsaw.tiles() for w in jigsaw.braiding(t, share(braid))):
            passages.add(a_wall)
    elif braid:
        shaping.braid(graph, Stream(key, BRAID), passages, share(braid))
    gaps = shaping.entrances(graph, passages, entrances) if entrances else ()

    height, width = (2 * (side + graph.border) - 1 for side in cells)
    grid = [[1] * width for _ in range(height)]
    for row, col in (
        *map(graph.square, graph.cells),
        *(graph.square(*passage) for passage in passages),
        *(square for room in rooms for square in shaping.squares_of(graph, room)),
        *gaps,
    ):
        grid[row][col] = 0
    rects = tuple(
        (*graph.square((rows[0], cols[0])), 2 * len(rows) - 1, 2 * len(cols) - 1)
        for rows, cols in rooms
    )
    passages.note(*gaps)
    order = [(row, col) for row, col in passages.squares if not grid[row][col]]
    return Result(grid, *(gaps or (None, None)), rects, order)
