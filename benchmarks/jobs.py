"""Whole jobs, with their options, labels and pictures, beside textbook DFS for as many cells."""

import json
from functools import partial
from math import isqrt

import mazecore
from generating import baseline
from mazecore import Graph
from measuring import Job, best_times, peak_memory, square, table, touched

CELLS = 2048
SIDE = 2 * CELLS + 1


def _disc() -> memoryview:
    squares = bytearray(SIDE**2)
    for row in range(SIDE):
        half = isqrt(CELLS**2 - (row - CELLS) ** 2)
        middle = row * SIDE + CELLS
        squares[middle - half : middle + half + 1] = b"\1" * (2 * half + 1)
    return square(squares, SIDE)


def _compare(heading: str, jobs: dict[str, tuple[Job, float]]) -> None:
    """Each job comes with the number of its cells."""
    textbook = baseline(CELLS)

    def row(label: str) -> tuple[object, ...]:
        job, cells = jobs[label]
        theirs, ours = best_times(textbook, job, rounds=5)
        speed = f"{theirs / CELLS**2 / (ours / cells):.1f}x"
        return label, ours * 1e9 / cells, speed, peak_memory(job) / cells

    table(f"{heading} | ns per cell | Speed | Bytes per cell", map(row, jobs))


def shaping() -> None:
    make = partial(mazecore.generate_into, touched(SIDE**2), SIDE, border=True, seed=1, threads=1)
    disc, whole = _disc(), CELLS**2
    in_disc = whole * 0.785
    _compare(
        "2048² cells, one thread",
        {
            "No options": (make, whole),
            "A round `mask`": (partial(make, mask=disc), in_disc),
            "The same with `kruskal`": (partial(make, mask=disc, algorithm="kruskal"), in_disc),
            "`loops=100`": (partial(make, loops=100), whole),
            "`rooms=100`": (partial(make, rooms=100), whole),
            "`braid=1`": (partial(make, braid=1), whole),
            '`entrances="farthest"`': (partial(make, entrances="farthest"), whole),
            "The same with `loops=100`": (partial(make, entrances="farthest", loops=100), whole),
        },
    )


def labels() -> None:
    count = 50_000
    make = partial(mazecore.generate_batch, count, cells=15, seed=1, threads=2)
    jobs: dict[str, Job] = {
        "No labels": make,
        "`solved=True`": partial(make, solved=True),
        '`fields=["moves"]`': partial(make, fields=["moves"]),
        '`fields=["policy"]`': partial(make, fields=["policy"]),
        "`unique=True`": partial(make, unique=True),
        '`solved=True, ends="farthest"`': partial(make, solved=True, ends="farthest"),
        "`solved=True, loops=3`": partial(make, solved=True, loops=3),
    }
    _compare(
        "50,000 mazes of 15² cells, two threads",
        {label: (job, count * 15**2) for label, job in jobs.items()},
    )


def datasets() -> None:
    make = partial(mazecore.generate_batch, size=31, seed=1, fields=["moves"])
    scatter = partial(mazecore.scatter_batch, 100_000, 30, density=0.3, seed=1)
    batch = make(100_000, steps=(100, 200))
    answers = [json.loads(line)["moves"] for line in mazecore.dumps(batch, "jsonl").splitlines()]
    halves = [answer[: len(answer) // 2] for answer in answers]
    maze = mazecore.generate(SIDE, border=True, seed=1)
    starts, goals, _ = mazecore.random_scenarios(maze, 10_000, seed=1)
    jobs: dict[str, Job] = {
        "100,000 mazes of 31 x 31 with `moves`": partial(make, 100_000),
        "1,000,000 of them": partial(make, 1_000_000),
        "100,000 with `steps=(100, 200)`": partial(make, 100_000, steps=(100, 200)),
        "`render` of those 100,000 in RGB": partial(batch.render, route=(255, 0, 0)),
        "`verify_batch` of their moves as text": partial(mazecore.verify_batch, batch, answers),
        "The same with every answer cut short": partial(mazecore.verify_batch, batch, halves),
        "`dumps` of them as `jsonl`": partial(mazecore.dumps, batch, "jsonl"),
        "`dumps` of them as `parquet`": partial(mazecore.dumps, batch, "parquet"),
        '100,000 with `ends="at-distance"`': partial(
            make, 100_000, ends="at-distance", steps=(1, 200)
        ),
        "100,000 obstacle grids of 30 x 30": scatter,
        "The same with `moves`": partial(scatter, fields=["moves"]),
        "16 of them with a route of 110 steps or more": partial(
            mazecore.scatter_batch, 16, 30, density=(0.3, 0.5), seed=1, steps=(110, None)
        ),
        "`solve` on 4097² squares": partial(mazecore.solve, maze),
        "`route_costs` for 10,000 pairs there": partial(mazecore.route_costs, maze, starts, goals),
        "`adjacency` there": partial(mazecore.adjacency, maze),
    }
    rows = (
        (label, 1000 * best_times(job, rounds=4)[0], peak_memory(job) / 1e6)
        for label, job in jobs.items()
    )
    table("Two threads | Milliseconds | MB", rows)


def graphs() -> None:
    def on(shape: str, *sizes: int, **options: object) -> Job:
        return lambda: mazecore.generate_on(getattr(Graph, shape)(*sizes), seed=1, **options)

    algorithms = "dfs", "kruskal", "wilson", "prim", "growing-tree", "hunt-and-kill"
    jobs = {
        f"hexagons, `{name}`": on("hexagons", CELLS, CELLS, algorithm=name) for name in algorithms
    }
    jobs["triangles"] = on("triangles", CELLS, CELLS)
    jobs["squares with `weave=1`"] = on("squares", CELLS, CELLS, weave=1)
    counted = {label: (job, CELLS**2) for label, job in jobs.items()}
    counted["1,100 rings"] = on("rings", 1100), len(Graph.rings(1100))
    _compare("About 2048² cells, with the graph", counted)


def pictures() -> None:
    write = partial(mazecore.dumps, mazecore.generate(SIDE, border=True, seed=1))
    jobs: dict[str, Job] = {
        "PNG": partial(write, "png"),
        "PNG with `route=True`": partial(write, "png", route=True),
        "PNG with `heat=True`": partial(write, "png", heat=True),
        "SVG": partial(write, "svg"),
    }
    _compare(
        "`dumps` of 2048² cells, two threads",
        {label: (job, CELLS**2) for label, job in jobs.items()},
    )
