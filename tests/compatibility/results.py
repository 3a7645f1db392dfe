"""Results that must never change, as the CRC-32 of each expression's value.

The other tests compare the same calls with the reference. `python -m compatibility VERSION` records
the cases that no earlier record has.
"""

import json
import zlib
from itertools import islice

import mazecore

from . import filters

SIZE = "(41, 61), border=True, seed=1"
MAZE = f"generate({SIZE}, rooms=2, loops=9, entrances='corners')"
SQUARE = "generate(21, border=True, seed=2)"
VAST = "World(10**18 + 1, seed=3)"
SHAPES = "squares(7, 9, wrap=(True, False))", "hexagons(7, 9)", "triangles(7, 9)", "octagons(5, 6)"
SHAPES += "rings(7)", "floors(2, 4, 5)"


def cases():
    for how in ("density=0.3", "density=(0.1, 0.6)", "walls=200", "density=0.5, on='walls'"):
        yield f"scatter((40, 61), {how}, border=True, seed=1, index=2)"
    labels = "seed=1, first=5, fields=['routes', 'distances', 'moves', 'policy']"
    for ends in ("random", "corners", "farthest", "farthest-shuffled", "dead-ends"):
        yield f"generate_batch(20, 15, ends={ends!r}, loops=1, pad_to=16, {labels})"
        yield f"scatter_batch(20, 14, ends={ends!r}, density=0.25, {labels})"
    yield f"generate_batch(30, 7, steps=(10, 20), unique=True, {labels})"
    for entrances in ("'random'", "('top', 'center')", "('left', 'right')"):
        yield f"dumps(generate({SIZE}, entrances={entrances}), 'text')"
        for shape in SHAPES[1:]:
            yield f"dumps(generate_on(Graph.{shape}, entrances={entrances}, seed=1), 'json')"
    yield f"dumps(generate_on(Graph.{SHAPES[0]}, weave=0.5, entrances='farthest', seed=1), 'json')"
    yield "Graph.hexagons(9, 9).masked([[1, 0, 1], [1, 0, 1]], join=True).edges"
    for call in ("exits", "adjacency", "wall_rectangles", "difficulty"):
        yield f"{call}({MAZE})"
    yield f"solve({MAZE}, diagonal=True)"
    yield f"tuple(random_scenarios({MAZE}, 50, seed=4, diagonal=False))"
    yield from (f"dumps({SQUARE}, {name!r})" for name in ("box", "maz", "num"))
    for corner in (0, 2**39 - 300):
        yield f"World(2**40 + 1, seed=3, doors='all').window({corner}, {corner}, 600, 600)"
    yield f"list(islice({VAST}.route(), 30_000))"
    yield f"{VAST}.route().window(10**18 - 999, 10**18 - 999, 1000, 1000)"
    for algorithm in mazecore.ALGORITHMS:
        yield f"trace({SIZE}, algorithm={algorithm!r}, rooms=2, loops=3, braid=0.5).order"
    yield "trace(cells=(130, 260), algorithm='tiled', seed=1).order"
    for method in ("bfs", "dfs", "astar"):
        yield f"explore({MAZE}, method={method!r}).order"
    yield from _cases_of_2_0()


def _cases_of_2_0():
    jigsaw = "algorithm='jigsaw', seed=3"
    yield f"generate((301, 201), {jigsaw}, braid=0.5, border=True, entrances='random')"
    yield f"World(10**18 + 1, {jigsaw}, braid=0.3, doors='all').window(10**17, 10**9, 200, 200)"
    yield f"list(islice(World(10**18 + 1, {jigsaw}, braid=0.5).route(), 3000))"
    labels = "seed=2, first=7, fields=['moves', 'policy']"
    for how in (
        "steps=(20, 30)",
        "unique=True, max_moves=20",
        "loops=4, unique_route=True, ties='WSEN'",
        "ends='at-distance', steps=(3, 30)",
        "origin='start'",
        "border=True, entrances='farthest', ends='farthest-shuffled'",
    ):
        yield f"generate_batch(20, 11, {how}, {labels})"
    yield f"scatter_batch(20, 12, density=0.4, ends='corners', {labels})"
    yield f"solve({MAZE}, ties='SWEN')"
    yield f"farthest_pair({MAZE})"
    for level in ("easy", "medium", "hard"):
        yield f"dumps(puzzle((31, 41), level={level!r}, seed=1), 'text')"
    for shape in ("rings(6)", "hexagon(5)", "triangle(9)", "floors(2, 6, 6)"):
        yield f"dumps(puzzle(Graph.{shape}, seed=1), 'json')"
    yield "generate_on(Graph.floors(3, 5, 5), stairs=2, braid=0.5, seed=1).passages"


def _plain(value):
    if isinstance(value, mazecore.Batch):
        return {**value.arrays, "indices": value.indices, "next": value.next_index}
    return value.tolist() if hasattr(value, "tolist") else list(value)


def _dumps_without_options(maze, format):
    """Files have had a maze's options since 2.0, and are otherwise the same."""
    if isinstance(maze, mazecore.Maze):
        maze._options = None
    return mazecore.dumps(maze, format)


def crc_of(expression, version=mazecore.__version__):
    names = {name: getattr(mazecore, name) for name in mazecore.__all__} | {"islice": islice}
    if version == "1.1":
        names |= {"generate_batch": filters.generate_batch, "scatter_batch": filters.scatter_batch}
        names["dumps"] = _dumps_without_options
    value = eval(expression, names)
    return zlib.crc32(json.dumps(value, default=_plain, sort_keys=True).encode())
