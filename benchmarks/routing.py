"""Many routes on one map, beside textbook A* and pyastar2d."""

import importlib
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy
from scipy.ndimage import gaussian_filter

import mazecore
from measuring import Row, best_times, peak_memory, table, textbook

QUERIES, SAMPLE = 2000, 40


def rooms(side: int) -> Any:
    """A braided maze whose corridors are rooms of 15 x 15 squares."""
    maze = mazecore.generate(cells=side // 16, algorithm="kruskal", braid=0.7, seed=1)
    return mazecore.scale(maze, corridor=15)


def city(side: int) -> Any:
    """Rectangular buildings at any angle."""
    rng, grid = numpy.random.default_rng(1), numpy.zeros((side, side), "uint8")
    y, x = numpy.mgrid[-40:41, -40:41]
    for _ in range(side * side // 1100):
        angle, (top, left) = rng.uniform(0, numpy.pi), rng.integers(0, side - 81, 2)
        turned = (y + 1j * x) * numpy.exp(1j * angle)
        is_inside = (abs(turned.real) < rng.uniform(4, 22)) & (
            abs(turned.imag) < rng.uniform(2, 13)
        )
        grid[top : top + 81, left : left + 81] |= is_inside
    return grid


def terrain(side: int) -> Any:
    """Smooth lakes and cliffs, as in a strategy game."""
    heights = gaussian_filter(numpy.random.default_rng(1).normal(size=(side, side)), 14)
    return heights > numpy.quantile(heights, 0.62)


MAPS: list[tuple[str, int, bool, Callable[[int], Any]]] = [
    (
        "Maze with a loop for 650 cells",
        511,
        False,
        lambda n: mazecore.generate(n, loops=n * n // 2600, seed=1),
    ),
    ("Maze with `braid=1`", 511, False, partial(mazecore.generate, braid=1, seed=1)),
    ("Rooms", 512, True, rooms),
    ("City", 1024, True, city),
    ("Terrain", 1024, True, terrain),
    ("20% obstacles", 512, False, partial(mazecore.scatter, density=0.2, seed=1)),
    ("20% obstacles", 512, True, partial(mazecore.scatter, density=0.2, seed=1)),
]


def _pyastar2d(grid: mazecore.Maze, starts: Any, goals: Any) -> Callable[[], object]:
    find = importlib.import_module("pyastar2d").astar_path
    weights = numpy.where(numpy.asarray(grid), numpy.inf, 1).astype("float32")
    return lambda: [find(weights, start, goal) for start, goal in zip(starts, goals)]


def _row(name: str, grid: mazecore.Maze, diagonal: bool) -> Row:
    starts, goals, costs = map(
        numpy.asarray, mazecore.random_scenarios(grid, QUERIES, seed=1, diagonal=diagonal)
    )
    ends, theirs = numpy.hstack([starts, goals])[:SAMPLE].tobytes(), bytearray(8 * SAMPLE)
    given = bytearray(grid.tobytes()), grid.shape[0], diagonal, bytearray(ends), SAMPLE, theirs
    router = (prepare := partial(mazecore.Router, grid, diagonal=diagonal))()
    pairs = list(zip(map(tuple, starts.tolist()), map(tuple, goals.tolist())))[:200]
    preparing, asking, routing, searching = best_times(
        prepare,
        partial(router.costs, starts, goals, threads=1),
        lambda: [router.route(*pair) for pair in pairs],
        textbook("a_star", *given),
        rounds=3,
    )
    if not numpy.allclose(numpy.frombuffer(theirs), costs[:SAMPLE]):
        raise SystemExit(f"the costs differ from those of A* on {name}")
    # Its diagonal steps cost 1 and cut corners, so only its four-way routes are the same job.
    peer = (
        ""
        if diagonal
        else best_times(_pyastar2d(grid, starts[:SAMPLE], goals[:SAMPLE]), rounds=2)[0]
        / SAMPLE
        * 1e6
    )
    label = f"{name}, {grid.shape[0]:,}²{', diagonal' * diagonal}"
    per_query = asking / QUERIES * 1e6, routing / len(pairs) * 1e6, searching / SAMPLE * 1e6
    memory = peak_memory(prepare) / grid.shape[0] ** 2
    return label, preparing * 1e3, memory, *per_query, peer


_HEADING = (
    "Map | Preparing, ms | Bytes per square | `costs`, µs | `route`, µs | Textbook A*, µs | "
    "pyastar2d, µs"
)


def router() -> None:
    table(
        _HEADING,
        (_row(name, mazecore.Maze(make(side)), diagonal) for name, side, diagonal, make in MAPS),
    )


def large_router() -> None:
    """Some of the same maps, with ten times the squares."""
    chosen = [(name, int(side * 10**0.5) | 1, *rest) for name, side, *rest in MAPS[1:4] + MAPS[5:6]]
    table(
        _HEADING,
        (_row(name, mazecore.Maze(make(side)), diagonal) for name, side, diagonal, make in chosen),
    )
