"""The same arguments give the same maze, on every platform and in every release."""

import zlib

import pytest

import golden
import mazecore
from golden.make import batch_cases, cases, crc_of, crc_of_solved

VECTORS, BATCHES = golden.read(), golden.read_batches()


def name_of(vector):
    return "-".join(map(str, vector[:-1]))


@pytest.mark.usefixtures("each_cpu")
@pytest.mark.parametrize("vector", VECTORS, ids=name_of)
def test_package_gives_the_golden_maze(vector):
    if vector.side:
        options = vector.options()
        names = "cells", "algorithm", "seed", "braid"
        world = mazecore.World(**{name: options[name] for name in names})
        maze = world.window(vector.top, vector.left, vector.side, vector.side)
    else:
        maze = mazecore.generate(**vector.options())
    assert zlib.crc32(maze.tobytes()) == vector.crc


@pytest.mark.usefixtures("each_cpu")
@pytest.mark.parametrize("vector", BATCHES, ids=lambda v: f"{name_of(v.maze)}-{v.kind()}")
def test_package_gives_the_golden_solved_batch(vector):
    options = vector.maze.options()
    options.update(first=options.pop("index"), solved=True, ends=vector.kind())
    batch = mazecore.generate_batch(vector.count, **options)
    fields = batch.grids, batch.starts, batch.goals, batch.steps, batch.routes, batch.distances
    flat = [memoryview(field.tobytes()).cast(field.data.format) for field in fields]
    assert golden.crc_of_batch(*flat) == vector.maze.crc


def test_reference_gives_the_small_golden_batches():
    small = [vector for vector in BATCHES if vector.maze.rows * vector.maze.cols <= 100]
    assert [crc_of_solved(vector) for vector in small] == [vector.maze.crc for vector in small]


def test_reference_gives_the_small_golden_mazes():
    small = [vector for vector in VECTORS if vector.rows * vector.cols <= 300]
    assert [crc_of(vector) for vector in small] == [vector.crc for vector in small]


def test_file_lists_the_cases_of_its_script():
    assert [vector._replace(crc=0) for vector in VECTORS] == list(cases())
    assert [v._replace(maze=v.maze._replace(crc=0)) for v in BATCHES] == list(batch_cases())


def test_every_algorithm_has_vectors():
    assert {vector.algorithm for vector in VECTORS} == set(mazecore.ALGORITHMS)
