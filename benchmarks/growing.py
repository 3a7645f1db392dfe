"""How the time of each call grows with ten times the work, and how soon it then answers Ctrl-C."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy

import mazecore
from mazecore import Graph, generate, generate_batch, generate_on
from measuring import Job, Row, best_times, table, worst_delay

Jobs = Iterator[tuple[str, Job]]


def _side(usual: int, times: int) -> int:
    return int(usual * times**0.5) | 1


def _files(value: object, path: Path, read: object, **options: object) -> Jobs:
    def write() -> None:
        path.unlink(missing_ok=True)
        mazecore.save(value, path)

    yield f"`save` as {path.suffix[1:]}", write
    yield f"Loading that {path.suffix[1:]}", partial(read, path, **options)


def _packed(times: int, folder: Path) -> Jobs:
    side = _side(8001, times)
    make = partial(generate, side, algorithm="jigsaw", border=True, seed=1, packed=True)
    maze, bits = make(entrances="corners"), bytearray(side * -(-side // 8))
    yield "`jigsaw`, packed", make
    yield "`jigsaw` with `braid`, into `out`", partial(make, braid=0.5, out=bits)
    yield "`Maze.from_buffer`", partial(mazecore.Maze.from_buffer, bits, side, packed=True)
    yield "`Maze.window`", partial(maze.window, 1, 1, side - 2, side - 2)
    yield "`check(strict=True)`", partial(mazecore.check, maze, strict=True)
    yield "`solve`, packed", partial(mazecore.solve, maze)
    yield "`Route.window`", partial(mazecore.solve(maze).window, 0, 0, side, side)
    yield "An overview", partial(mazecore.dumps, maze, "png", fit=1000, route=True)
    yield "An overview of heat", partial(mazecore.dumps, maze, "png", fit=1000, heat=True)
    yield "`check` of a `World`", partial(mazecore.check, mazecore.World(side, algorithm="jigsaw"))
    yield from _files(maze, folder / "a.pbm", mazecore.load, packed=True)
    yield from _files(maze, folder / "a.png", mazecore.load, packed=True)
    yield "`Maze.options` of it", lambda: mazecore.load(folder / "a.png", packed=True).options


def _routes(times: int, folder: Path) -> Jobs:
    side = _side(1001, times)
    level, field = generate(side, braid=1, seed=1), mazecore.scatter(side, density=0.2, seed=1)
    yield "`Router` of a braided maze", partial(mazecore.Router, level)
    yield "`Router` of obstacles, diagonal", partial(mazecore.Router, field, diagonal=True)
    yield "`farthest_pair` with loops", partial(mazecore.farthest_pair, level)
    yield "`solve` with `ties`", partial(mazecore.solve, level, ties="SWEN")
    small = generate(511, braid=1, seed=1)
    starts, goals, _ = mazecore.random_scenarios(small, 10_000 * times, seed=1, diagonal=False)
    yield "`Router.costs`", partial(mazecore.Router(small).costs, starts, goals)


def _tasks(times: int, folder: Path) -> Jobs:
    make = partial(generate_batch, 50_000 * times, 21, seed=1, fields=["moves"])
    yield "`generate_batch`, packed", partial(make, packed=True)
    yield '`ends="at-distance"`', partial(make, ends="at-distance", steps=(10, 60))
    yield '`origin="start"`', partial(make, origin="start")
    yield "`unique_route` and `max_moves`", partial(make, loops=3, unique_route=True, max_moves=90)
    batch = make(fields=["moves", "routes"])
    letters = numpy.frombuffer(b"URDL ", "uint8")[numpy.asarray(batch.moves)]
    texts = letters.view(f"S{letters.shape[1]}").ravel().astype(str).tolist()
    for name, answers in {"texts": texts, "moves": batch.moves, "masks": batch.routes}.items():
        yield f"`verify_batch` of {name}", partial(mazecore.verify_batch, batch, answers)
    yield from _files(batch, folder / "a.jsonl", mazecore.load_batch)
    yield from _files(batch, folder / "a.parquet", mazecore.load_batch)


def _puzzles(times: int, folder: Path) -> Jobs:
    yield "`puzzle`", partial(mazecore.puzzle, _side(201, times), seed=1)
    yield "`puzzle` of rings", partial(mazecore.puzzle, Graph.rings(_side(60, times)), seed=1)
    side = _side(300, times)
    yield "`Graph.hexagon`", partial(Graph.hexagon, side)
    yield "`stairs`", partial(generate_on, Graph.floors(3, side, side), stairs=9, seed=1)
    maze, grid = generate_on(Graph.hexagon(side), seed=1), generate(4 * side + 1, seed=1)
    yield "`GraphMaze`", partial(mazecore.GraphMaze, maze.graph, maze.passages)
    for name, each in {"graph": maze, "grid": grid}.items():
        yield f"`wall_segments` of a {name}", partial(mazecore.wall_segments, each)
        yield f"`least_decoy` in a {name}", partial(mazecore.difficulty, each, least_decoy=10)


def _rows() -> Iterator[Row]:
    for jobs in (_packed, _routes, _tasks, _puzzles):
        with tempfile.TemporaryDirectory() as usual, tempfile.TemporaryDirectory() as large:
            for (name, job), (_, tenfold) in zip(jobs(1, Path(usual)), jobs(10, Path(large))):
                seconds, more = best_times(job, tenfold, rounds=2)
                yield name, 1000 * seconds, more / seconds, worst_delay(tenfold)


def growth() -> None:
    table("Job | Usual size, ms | Ten times the size, times as long | Ctrl-C, ms", _rows())
