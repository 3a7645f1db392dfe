"""What is particular to "jigsaw". The other tests of worlds cover both algorithms."""

import pickle
import random
import re
from itertools import product

import pytest

import reference
from mazecore import Maze, World, check, dumps, generate, loads, solve, stats, trace
from mazecore._cli import main
from oracles import counts

# Round a piece, its core, a group, and a word of colours.
LENGTHS = [1, 2, 3, 20, 21, 31, 32, 33, 34, 35, 64, 65, 256, 257, 1025]


def jigsaw(cells, **options):
    return generate(cells=cells, algorithm="jigsaw", **options)


def test_it_is_perfect_at_every_size():
    sizes = [*product(LENGTHS, repeat=2), *product(range(33, 97), range(33, 97, 7))]
    for seed, cells in enumerate([*sizes, (35, 17_000), (17_000, 35), (2100, 2100)]):
        report = check(jigsaw(cells, seed=seed, packed=True))
        assert report[:3] == (2 * cells[0] * cells[1] - 1, 1, 0), cells
    assert counts(jigsaw((70, 99), seed=1).tolist()) == (2 * 70 * 99 - 1, 1, 0)


def test_it_follows_the_specification():
    rng = random.Random(1)
    for seed in range(12):
        options = {
            "cells": (rng.choice(LENGTHS[:12]), rng.choice(LENGTHS[:12])),
            "algorithm": "jigsaw",
            "seed": seed,
            "border": seed % 2 == 1,
            "braid": rng.choice([0, 0.5, 1]),
        }
        expected = reference.generate(**options)
        assert generate(**options).tolist() == expected.grid, options
        assert list(map(tuple, trace(**options).order.tolist())) == expected.order, options


def test_a_whole_braid_leaves_no_dead_end():
    for seed, cells in enumerate(product([2, 3, *range(31, 38), 65, 300], repeat=2)):
        maze = jigsaw(cells, seed=seed, braid=1)
        assert (stats(maze).dead_ends, check(maze).components) == (0, 1), cells
    assert stats(jigsaw(99, seed=1, braid=1, rooms=40, loops=3)).dead_ends == 0


def test_braid_removes_its_share_and_closes_nothing():
    plain, braided = (jigsaw(700, seed=1, braid=share) for share in (0, 0.4))
    assert stats(braided).dead_ends / stats(plain).dead_ends == pytest.approx(0.6, abs=0.01)
    assert not int.from_bytes(braided.tobytes(), "big") & ~int.from_bytes(plain.tobytes(), "big")


@pytest.mark.parametrize("entrances", [None, "corners", "random", ("center", "left")])
def test_a_braided_world_is_the_maze_of_generate(entrances):
    options = {"border": True, "seed": 4, "braid": 0.5, "entrances": entrances}
    world, maze = (
        World(cells=(70, 300), algorithm="jigsaw", **options),
        jigsaw((70, 300), **options),
    )
    assert (Maze(world), world.start, world.goal) == (maze, maze.start, maze.goal)
    assert solve(world) == solve(maze)
    assert generate(**loads(dumps(world, "png")).options) == maze


def test_a_walker_that_follows_step_toward_takes_a_shortest_route_among_loops():
    world = World(301, algorithm="jigsaw", seed=1, braid=1)
    walked = [(0, 0)]
    while walked[-1] != (300, 300):
        walked.append(world.step_toward(walked[-1], (300, 300)))
    assert walked == solve(Maze(world))


def east_walls(maze):
    """For each row of cells, a number with a byte for each east wall."""
    squares, side = maze.tobytes(), maze.shape[1]
    return [squares[at + 1 : at + side : 2] for at in range(0, len(squares), 2 * side)]


def agreement(rows, down, across):
    """The share of walls that equal the wall so many cells away."""
    pairs = [(a[: len(a) - across], b[across:]) for a, b in zip(rows, rows[down:])]
    first, second = (int.from_bytes(b"".join(side), "big") for side in zip(*pairs))
    return 1 - (first ^ second).bit_count() / sum(len(a) for a, _ in pairs)


def most_wall_in_a_column(rows):
    """Columns that are a piece apart are counted together, which makes a faint seam stand out."""
    columns = [b"".join(row[first::32] for row in rows) for first in range(32)]
    return max(column.count(1) / len(column) for column in columns)


@pytest.mark.parametrize("seed", range(3))
def test_there_is_no_seam_and_no_period(seed):
    maze = jigsaw(1025, seed=seed)
    turned = Maze([maze.tobytes()[col::2049] for col in range(2049)])
    for rows in (east_walls(maze), east_walls(turned)):
        assert most_wall_in_a_column(rows) < 0.55
        assert not any(re.search(b"\1{41}", bytes(column)) for column in zip(*rows))
        for lag in [(0, 32), (32, 0), (32, 32), (0, 64), (0, 256), (256, 256), (0, 512)]:
            assert agreement(rows, *lag) < 0.515, lag
    assert 0.1 < stats(maze).dead_ends / 1025**2 < 0.115


def test_those_statistics_find_a_seam_and_a_period():
    pieces = [east_walls(generate(cells=32, seed=seed)) for seed in range(32)]
    rng = random.Random(1)
    rows = [b"\1".join(parts) for _ in range(16) for parts in zip(*rng.choices(pieces, k=16))]
    assert most_wall_in_a_column(rows) > 0.55
    assert agreement(rows, 0, 32) > 0.515


def test_the_algorithm_and_the_braid_are_part_of_the_value():
    world = World(2**62 - 1, border=True, algorithm="jigsaw", seed="text", index=5, braid=0.25)
    world[5, 6]
    assert len(pickle.dumps(world)) < 200
    assert pickle.loads(pickle.dumps(world)) == world == eval(repr(world))
    assert (world.algorithm, world.braid, World(9).algorithm) == ("jigsaw", 0.25, "tiled")
    kinds = {}, {"algorithm": "jigsaw"}, {"algorithm": "jigsaw", "braid": 1}
    assert len({World(99, seed=1, **kind) for kind in kinds}) == 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"algorithm": "dfs"}, "algorithm='dfs' needs the whole maze at once"),
        ({"algorithm": "puzzle"}, "unknown algorithm 'puzzle'; choose from tiled, jigsaw"),
        ({"braid": 0.5}, "braid in a World needs algorithm='jigsaw'"),
        ({"algorithm": "jigsaw", "braid": 2}, "braid must be"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(ValueError, match=cause):
        World(99, **options)


def test_the_command_streams_it(capsys, monkeypatch):
    world = World(201, algorithm="jigsaw", seed=1, braid=0.5)
    expected = dumps(Maze(world), "text", route=True)
    monkeypatch.setattr("mazecore._cli.generate.maze_from", None)  # it must not be built
    arguments = ["generate", "201", "--algorithm", "jigsaw", "--seed", "1", "--braid", "0.5"]
    assert main([*arguments, "--route"]) == 0
    assert capsys.readouterr().out == expected
    assert main([*arguments, "--doors", "all"]) == 0
    with_doors = World(201, algorithm="jigsaw", seed=1, braid=0.5, doors="all")
    assert capsys.readouterr().out == dumps(with_doors, "matrix")
