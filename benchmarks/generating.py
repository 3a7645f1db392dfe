"""Generating, beside textbook C and other libraries."""

import ctypes
import importlib
from collections.abc import Iterator
from functools import partial
from statistics import median
from typing import Any

import mazecore
from measuring import Job, Row, best_times, peak_memory, shown, table, textbook, touched


def into(cells: int, algorithm: str, threads: int = 1, **options: Any) -> Job:
    side = 2 * cells - 1
    buffer = touched(side * ((side + 7) // 8 if options.get("packed") else side))
    settings = {"algorithm": algorithm, "threads": threads, "seed": 1, **options}
    return partial(mazecore.generate_into, buffer, side, **settings)


def baseline(cells: int, algorithm: str = "dfs") -> Job:
    side = 2 * cells - 1
    arguments = (touched(side**2), side, 1) if algorithm == "dfs" else (touched(side**2), side)
    return textbook(algorithm, *arguments)


def _against_textbook() -> Iterator[Row]:
    cells = 4096
    for base, cases in {
        "dfs": [
            ("dfs", 1, False),
            ("dfs", 1, True),
            ("dfs", 2, False),
            ("tiled", 1, False),
            ("tiled", 2, False),
        ],
        "kruskal": [("kruskal", 1, False), ("kruskal", 2, False)],
    }.items():
        jobs = {f"textbook {base}|1": baseline(cells, base)}
        for name, threads, packed in cases:
            jobs[f"`{name}`{', packed' * packed}|{threads}"] = into(
                cells, name, threads, packed=packed
            )
        times = best_times(*jobs.values(), rounds=9 if base == "dfs" else 4)
        for (label, job), time in zip(jobs.items(), times):
            per_cell = time * 1e9 / cells**2, f"{times[0] / time:.1f}x", peak_memory(job) / cells**2
            yield *label.split("|"), *per_cell


def speed() -> None:
    table("4096² cells | Threads | ns per cell | Speed | Bytes per cell", _against_textbook())


def jigsaw() -> None:
    def row(cells: int, packed: bool, threads: int) -> Row:
        job = into(cells, "jigsaw", threads, packed=packed)
        size = (2 * cells - 1) * (cells // 4 if packed else 2 * cells - 1)
        filled = (ctypes.c_char * size).from_buffer(touched(size))
        jobs = job, partial(ctypes.memset, filled, 1, size), baseline(2048)
        ours, filling, theirs = best_times(*jobs, rounds=15)
        speeds = f"{theirs / 2048**2 / (ours / cells**2):.0f}x", f"{ours / filling:.1f}"
        label = f"{cells:,}², {'packed' if packed else 'bytes'}"
        return label, threads, ours * 1e9 / cells**2, *speeds, peak_memory(job) / cells**2

    cases = (
        (4096, True, 1),
        (16_384, True, 1),
        (16_384, True, 2),
        (4096, False, 1),
        (16_384, False, 1),
    )
    heading = "`jigsaw` | Threads | ns per cell | Speed | Times `memset` | Bytes per cell"
    table(heading, (row(*case) for case in cases))


def teams() -> None:
    def row(cells: int) -> Row:
        gains = []
        for seed in range(8):
            one, two = best_times(*(into(cells, "dfs", n, seed=seed) for n in (1, 2)), rounds=3)
            gains.append(one / two)
        return f"{cells:,}²", *(f"{gain(gains):.2f}x" for gain in (min, median, max))

    table(
        "`dfs` on two threads, eight seeds | Least gain | Median | Most",
        map(row, (1024, 2048, 4096, 8192)),
    )


def _peer_jobs() -> Iterator[tuple[str, int, Job]]:
    try:
        labmaze = importlib.import_module("labmaze")
        perfect = {"max_rooms": 0, "retry_count": 0, "simplify": False}
        yield "labmaze", 512, partial(labmaze.RandomMaze, 1025, 1025, random_seed=1, **perfect)
    except ImportError:
        print("labmaze is not installed")
    try:
        module = importlib.import_module("mazelib.generate.BacktrackingGenerator")
        yield "mazelib", 200, module.BacktrackingGenerator(200, 200).generate
    except ImportError:
        print("mazelib is not installed")


def peers() -> None:
    def rows(jobs: list[tuple[str, int, Job]]) -> Iterator[Row]:
        for name, cells, theirs in jobs:
            ours = partial(mazecore.generate, cells=cells, border=True, threads=1)
            slow, fast = (time * 1e9 / cells**2 for time in best_times(theirs, ours, rounds=3))
            yield (
                name,
                f"{cells}²",
                slow,
                peak_memory(theirs) / cells**2,
                fast,
                f"{slow / fast:,.0f}x",
            )

    heading = "Peer's DFS | Cells | ns per cell | Bytes per cell | `generate`, ns per cell | Speed"
    table(heading, rows(list(_peer_jobs())))


def batches() -> None:
    count, out = 100_000, touched(100_000 * 31**2)
    filled = (ctypes.c_char * len(out)).from_buffer(out)
    make = partial(mazecore.generate_batch, count, 31, seed=1, threads=2)
    jobs: dict[str, Job] = {
        "textbook DFS, one thread": textbook("dfs", out, 31, count),
        "`generate_batch(out=...)`": partial(make, out=out),
        "`generate_batch()`": make,
        "`memset` of the output": partial(ctypes.memset, filled, 1, len(out)),
    }
    times = best_times(*jobs.values(), rounds=5)
    rows = ((label, time * 1000, f"{times[0] / time:.1f}x") for label, time in zip(jobs, times))
    table("100,000 mazes of 31 x 31, two threads | Milliseconds | Speed", rows)


def scaling() -> None:
    sizes = 1024, 4096, 10_000, 13_000  # the last has ten times the cells of 4096

    def row(algorithm: str) -> Row:
        jobs = [into(cells, algorithm) for cells in sizes]
        fresh = partial(mazecore.generate, cells=4096, algorithm=algorithm, seed=1, threads=1)
        *times, allocating = best_times(*jobs, fresh, rounds=5)
        costs = [time * 1e9 / cells**2 for time, cells in zip(times, sizes)]
        memory = peak_memory(jobs[-1]) / sizes[-1] ** 2
        return f"`{algorithm}`", *costs, memory, f"{allocating / times[1]:.2f}x"

    heading = " | ".join(f"{cells:,}²" for cells in sizes)
    heading = (
        f"ns per cell, one thread | {heading} | Bytes per cell, largest | `generate` / `_into`"
    )
    table(heading, map(row, ("dfs", "kruskal", "tiled")))


def thin() -> None:
    def row(algorithm: str) -> Row:
        shapes = (2, 3000), (2, 30_000), (30_000, 2)
        jobs = [
            partial(mazecore.generate, cells=c, algorithm=algorithm, seed=1, threads=1)
            for c in shapes
        ]
        times = best_times(*jobs, rounds=1 if algorithm == "wilson" else 5)
        return f"`{algorithm}`", *(shown(t * 1e9 / (h * w)) for t, (h, w) in zip(times, shapes))

    table("ns per cell | 2 x 3,000 | 2 x 30,000 | 30,000 x 2", map(row, mazecore.ALGORITHMS))
