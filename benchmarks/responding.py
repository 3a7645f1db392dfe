"""The cost of small calls, and how soon a long one answers Ctrl-C."""

import subprocess
import sys
import tempfile
import timeit
from functools import partial
from pathlib import Path

import mazecore
from measuring import Job, square, table, touched, worst_delay


def _repeated(job: Job, times: int) -> float:
    return min(timeit.repeat(job, number=times, repeat=7)) / times


def _import_time() -> float:
    code = "import time; t = time.perf_counter(); import mazecore; print(time.perf_counter() - t)"
    return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(7))


def calls() -> None:
    small = mazecore.generate(31)
    seconds = {
        "`import mazecore`": _import_time(),
        "`generate(31)`": _repeated(partial(mazecore.generate, 31), 2000),
        "`solve` of that maze": _repeated(partial(mazecore.solve, small), 2000),
        "`generate_batch(1, 15, steps=(20, 60))`": _repeated(
            partial(mazecore.generate_batch, 1, 15, steps=(20, 60)), 2000
        ),
        "`solve` between neighbouring cells of 16,385² squares": _repeated(
            partial(
                mazecore.solve,
                mazecore.generate(16_385, algorithm="tiled", seed=1),
                (8000, 8000),
                (8000, 8002),
            ),
            20,
        ),
    }
    table("Call | Microseconds", ((label, time * 1e6) for label, time in seconds.items()))


def interruptions() -> None:
    side = 10_001
    make, maze = partial(mazecore.generate, side, seed=1), mazecore.generate(side, seed=1)
    with tempfile.TemporaryDirectory() as folder:
        paths, world = [], mazecore.World(40_001, seed=1)
        jigsaw = mazecore.World(40_001, algorithm="jigsaw", seed=1, braid=0.5)
        hexagons = mazecore.generate_on(mazecore.Graph.hexagons(2000, 2000), seed=1)

        def saving(value: object, format: str, **options: object) -> Job:
            paths.append(Path(folder, f"{len(paths)}.{format}"))
            return partial(mazecore.save, value, paths[-1], format=format, **options)

        groups: dict[str, list[Job]] = {
            "`generate`, each algorithm": [partial(make, algorithm=a) for a in mazecore.ALGORITHMS],
            "`generate` with shaping": [
                partial(make, mask=square(touched(side**2), side)),
                partial(make, border=True, rooms=999, loops=9, braid=1, entrances="farthest"),
            ],
            "`generate_batch`": [partial(mazecore.generate_batch, 100_000, 31, solved=True)],
            "Filters, obstacles, graphs and `route_costs`": [
                partial(mazecore.generate_batch, 100_000, 31, steps=(100, 200), fields=["moves"]),
                partial(mazecore.scatter_batch, 2, 3000, density=0.3, fields=["policy"]),
                partial(mazecore.adjacency, maze),
                partial(mazecore.route_costs, maze, (0, 0), (side - 1, side - 1)),
                partial(mazecore.solve, square(bytearray(4000**2), 4000), diagonal=True),
            ],
            "`World.window`": [
                partial(each.window, 0, 0, 30_000, 30_000) for each in (world, jigsaw)
            ],
            "Each analysis, and `scale`": [
                *(partial(call, maze) for call in (mazecore.check, mazecore.solve, mazecore.stats)),
                partial(mazecore.farthest_pair, maze),
                partial(mazecore.distances, maze, (0, 0)),
                partial(mazecore.scale, maze, corridor=2),
            ],
            "Routes in a `World`": [partial(mazecore.solve, mazecore.World(100_001, seed=1))],
            "`trace`, `explore` and `wall_rectangles`": [
                *(partial(mazecore.trace, 6001, algorithm=a) for a in mazecore.ALGORITHMS),
                partial(mazecore.explore, maze),
                partial(mazecore.wall_rectangles, maze),
            ],
            "Graphs of four million cells": [
                lambda: mazecore.Graph(hexagons.graph.edges, positions=hexagons.graph.positions),
                lambda: hexagons.graph.masked([[1, 1], [1, 0]]).largest_piece(),
                partial(mazecore.generate_on, hexagons.graph, braid=1, entrances="farthest"),
                partial(mazecore.stats, hexagons),
            ],
            "`save` to a new file, and `load`": [
                *(saving(maze, f) for f in ("npy", "png", "matrix", "svg")),
                saving(maze, "png", route=True, heat=True),
                saving(world, "pbm"),
                saving(maze[:2001, :2001], "pdf"),
                saving(mazecore.trace(2047, algorithm="kruskal"), "gif", max_frames=50),
                saving(hexagons, "svg"),
                saving(hexagons, "json"),
                lambda: mazecore.load(paths[-1]),
            ],
        }
        rows = ((label, max(map(worst_delay, jobs))) for label, jobs in groups.items())
        table("Ctrl-C during | Worst delay, ms", rows)
