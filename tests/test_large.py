"""The paths that only large grids take: teams of walkers, bands, plots and nearby searches."""

import io
import random
from functools import cache

import pytest

import mazecore
from mazecore import Maze, World, check, distances, dumps, farthest_pair, generate, loads, solve
from mazecore._base import machine, threads
from oracles import needs_processes
from reference import ends


@pytest.fixture(autouse=True)
def _many_cpus(monkeypatch):
    monkeypatch.setattr(machine, "usable_cpus", lambda: 8)


def mask_with_fences(side):
    rows = bytearray(b"\1") * side**2
    rows[5::97] = bytes(len(rows[5::97]))
    rows[40 * side : 42 * side] = bytes(2 * side)  # a second piece
    return {"mask": memoryview(rows).cast("B", (side, side)), "allow_pieces": True}


@pytest.mark.parametrize("seed", range(4))
def test_dfs_is_the_same_on_any_number_of_threads(seed):
    side = 2047 if seed % 2 else 1999
    options = {"seed": seed, **(mask_with_fences(side) if seed > 1 else {})}
    # The growing tree shares no code with the walkers.
    expected = generate(side, algorithm="growing-tree", bias=0, **options)
    assert [generate(side, threads=n, **options) == expected for n in (1, 2, 3, 8)] == [True] * 4


@pytest.mark.parametrize("seed", range(6))
def test_check_is_the_same_on_any_number_of_threads(seed):
    squares, rng = bytearray(generate(1501, seed=seed).data), random.Random(seed)
    for _ in range((0, 1, 2, 5, 50, 5000)[seed]):
        squares[rng.randrange(len(squares))] ^= 1
    grid = memoryview(squares).cast("B", (1501, 1501))
    assert check(grid, threads=2) == check(grid, threads=4) == check(grid, threads=1)


@cache
def tree(kind):
    """Just large enough to be cut into plots."""
    if kind == "bare":
        return generate((601, 901), seed=1, algorithm="kruskal")
    return generate((1003, 521), border=True, entrances="farthest", seed=2)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["bare", "gaps"])
def test_a_large_tree_agrees_with_a_plain_search(kind):
    maze = tree(kind)
    grid = maze.tolist()
    squares = ends.open_squares(grid)
    goal = maze.goal or next(square for square in squares[9999:] if sum(square) % 2)  # a passage
    steps = ends.steps_from(goal, set(squares))
    rows = [[steps.get((r, c), -1) for c in range(len(row))] for r, row in enumerate(grid)]
    for count in (1, 3):
        assert distances(maze, goal, threads=count).tolist() == rows
    for start in [squares[0], goal, *random.Random(1).sample(squares, 4)]:
        route = solve(maze, start, goal)
        assert [steps[square] for square in route] == list(range(steps[start], -1, -1))
        assert {abs(a - c) + abs(b - d) for (a, b), (c, d) in zip(route, route[1:])} <= {1}
    assert farthest_pair(maze) == ends.swept_pair(grid)


def test_a_short_route_reads_only_the_grid_nearby():
    squares = bytearray(tree("bare").data)
    squares[-1] = 7
    grid = memoryview(squares).cast("B", tree("bare").shape)
    assert solve(grid, (2, 2), (2, 2)) == [(2, 2)]
    with pytest.raises(ValueError, match="holds 7"):
        solve(grid, (2, 2), (600, 2))


def test_a_near_goal_by_a_long_way_round():
    rows = [[int(col == 500 and row < 900) for col in range(1000)] for row in range(1000)]
    assert solve(rows, (5, 499), (5, 501)).steps == 2 * 895 + 2


@pytest.mark.parametrize("loops", [0, 3])
def test_heat_in_bands_is_the_distance_in_251_shades(loops):
    image = pytest.importorskip("PIL.Image")
    maze = generate((1003, 521), border=True, entrances="corners", loops=loops, seed=2)
    pixels = bytearray(image.open(io.BytesIO(dumps(maze, "png", heat=True, scale=1))).tobytes())
    steps = memoryview(distances(maze, maze.start).tobytes()).cast("i")
    most = max(steps) + 1
    expected = bytearray(1 if step < 0 else 5 + step * 251 // most for step in steps)
    expected[1], expected[-2] = 3, 4
    assert pixels == expected


@pytest.mark.parametrize("options", [{}, {"route": True, "scale": 2}, {"heat": True}])
def test_a_png_has_the_same_bytes_on_any_number_of_threads(options):
    one, several = (dumps(tree("gaps"), "png", threads=n, **options) for n in (1, 4))
    assert one == several
    assert loads(one) == tree("gaps")


def test_a_scale_too_large_for_one_piece():
    image = pytest.importorskip("PIL.Image")
    data = dumps([[0, 1], [0, 0]], "png", scale=2500)
    assert image.open(io.BytesIO(data)).resize((4, 4), 0).tobytes() == b"\0\0\1\1" * 2 + bytes(8)


@needs_processes
def test_a_world_is_written_where_no_thread_can_start(monkeypatch):
    def refuse(self):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr("mazecore._world.bands._BAND_ROWS", 256)
    monkeypatch.setattr("threading.Thread.start", refuse)
    world = World(901, seed=1)
    assert loads(dumps(world, "png")) == Maze(world)


@needs_processes
def test_a_failed_save_leaves_no_thread(monkeypatch):
    import threading

    def stop(done, total):
        if done:
            raise OSError("enough")

    monkeypatch.setattr("mazecore._world.bands._BAND_ROWS", 256)
    before = threading.active_count()
    with pytest.raises(OSError, match="enough") as caught:
        mazecore.save(World(4001), io.BytesIO(), format="png", progress=stop)
    assert (threading.active_count(), caught.tb is not None) == (before, True)


def test_no_more_threads_are_used_than_there_are_cpus():
    assert [threads.threads_for(10**9, n) for n in (None, 1, 3, 99)] == [8, 1, 3, 8]
