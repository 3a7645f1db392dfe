"""trace and explore, against the reference."""

import pickle
import random

import pytest

import reference
from mazecore import ALGORITHMS, Graph, Maze, Trace, explore, generate, generate_on, solve, trace
from oracles import FOLLOW_A_MASK, random_grid
from reference.ends import open_squares

METHODS = "bfs", "dfs", "astar"


def pairs(order):
    return list(map(tuple, order.tolist()))


def random_options(algorithm, rng):
    cells, border = (rng.randint(1, 13), rng.choice([1, 2, 7, 12, 70])), rng.random() < 0.6
    options = {
        "cells": cells,
        "border": border,
        "algorithm": algorithm,
        "seed": rng.getrandbits(64),
    }
    shape = [2 * (side + border) - 1 for side in cells]
    if algorithm in FOLLOW_A_MASK and rng.random() < 0.4:
        mask = [[rng.random() < 0.8 for _ in range(shape[1])] for _ in range(shape[0])]
        options.update(mask=mask, allow_pieces=True)
    extras = {"rooms": 2, "loops": 3, "braid": 0.6, "index": 9}
    extras |= {"bias": rng.random()} if algorithm == "growing-tree" else {}
    extras |= {"entrances": rng.choice(["corners", "farthest"])} if border else {}
    return options | {name: value for name, value in extras.items() if rng.random() < 0.4}


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_order_is_that_of_the_specification(algorithm):
    rng, compared = random.Random(algorithm), 0
    for options in (random_options(algorithm, rng) for _ in range(60)):
        try:
            expected = reference.generate(**options)
        except ValueError:
            continue
        made, compared = trace(**options), compared + 1
        assert (made.maze, made.route, made.method) == (generate(**options), None, None)
        assert pairs(made.order) == expected.order, options
        assert sorted(expected.order) == open_squares(expected.grid)
    assert compared > 30


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ["tiled", "kruskal", "dfs"])
def test_across_tiles_and_blocks(algorithm):
    options = {"cells": (131, 140), "algorithm": algorithm, "seed": 3}
    assert pairs(trace(**options).order) == reference.generate(**options).order


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_large_trace_opens_each_square_of_its_maze_once(algorithm):
    made = trace((601, 901), border=True, algorithm=algorithm, seed=1, rooms=9, loops=9, braid=0.3)
    squares = bytearray([1]) * (601 * 901)
    for row, col in made.order.tolist():
        squares[row * 901 + col] -= 1
    assert squares == made.maze.tobytes()


@pytest.mark.parametrize("algorithm", ["dfs", "prim", "growing-tree", "hunt-and-kill"])
def test_a_walk_opens_the_passage_and_then_the_cell(algorithm):
    order = pairs(trace(21, algorithm=algorithm, origin=(4, 6), seed=2).order)
    assert order[0] == (4, 6)
    for number in range(1, len(order), 2):
        (row, col), cell = order[number : number + 2]
        assert (2 * row - cell[0], 2 * col - cell[1]) in order[:number]


def test_chosen_entrances_and_padding():
    options = {"border": True, "entrances": ("left", "top"), "pad_to": (12, 14), "seed": 1}
    made, maze = trace(11, **options), generate(11, **options)
    assert (made.maze, pairs(made.order)[-2:]) == (maze, [maze.start, maze.goal])
    assert made.order[:-2] == trace(11, border=True, seed=1).order


def test_a_drawn_seed_is_drawn_once():
    made = trace(15)
    assert made == trace(15, seed=made.maze.seed) != trace(15)


@pytest.mark.parametrize("method", METHODS)
def test_searches_follow_the_specification(method):
    found = 0
    for seed in range(150):
        if squares := open_squares(grid := random_grid(seed)):
            start, goal = random.Random(seed).choices(squares, k=2)
            search, shortest = explore(grid, start, goal, method=method), solve(grid, start, goal)
            order, route = reference.traces.explore(grid, start, goal, method)
            assert (pairs(search.order), search.route, search.maze) == (order, route, Maze(grid))
            assert (route is None) == (shortest is None)
            assert method == "dfs" or route is None or len(route) == len(shortest)
            found += route is not None
    assert 30 < found < 120


@pytest.mark.parametrize("method", METHODS)
def test_in_a_perfect_maze_each_search_finds_the_route(method):
    maze = generate((201, 301), border=True, entrances="farthest", algorithm="prim", seed=1)
    search = explore(maze, method=method)
    assert (search.route, search.method, search.maze.seed) == (solve(maze), method, 1)
    assert search.route.moves(unit="cells") == solve(maze).moves(unit="cells")


def test_a_star_crosses_an_empty_room_directly():
    room = [[0] * 30] * 20
    assert len(explore(room, method="astar").order) == 49 < len(explore(room).order)


def test_values_pickle():
    for value in (trace(9, seed=1), explore(generate(9, seed=1)), explore([[0, 1, 0]])):
        assert pickle.loads(pickle.dumps(value)) == value


def test_progress_rises_to_its_total():
    reports = []
    trace(801, seed=1, braid=1, progress=lambda *report: reports.append(report))
    assert reports == sorted(reports)
    assert {total for _, total in reports} == {reports[-1][0]}


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: explore([[0]], method="dijkstra"), ValueError, "choose from bfs, dfs, astar"),
        (lambda: explore([[0, 1]], goal=(0, 1)), ValueError, "in a wall"),
        (lambda: explore([[0]], (3, 0)), ValueError, "outside"),
        (lambda: explore([[1]]), ValueError, "no open square"),
        (lambda: explore([[0, 2]]), ValueError, "holds 2"),
        (lambda: explore(generate_on(Graph.rings(2)), 7), ValueError, "at most 6"),
        (lambda: solve(trace(3)), TypeError, "use its .maze"),
        (lambda: trace(50_001), ValueError, "too many to trace"),
        (lambda: trace(4), ValueError, "odd"),
        (Trace, TypeError, "comes from trace"),
    ],
)
def test_bad_input(call, error, words):
    with pytest.raises(error, match=words):
        call()
