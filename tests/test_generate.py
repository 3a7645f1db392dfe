import array
import ctypes
import mmap
import random
from itertools import product

import pytest

import mazecore
import reference
from mazecore import (
    ALGORITHMS,
    Maze,
    generate,
    generate_batch,
    generate_into,
)
from oracles import is_perfect, needs_processes

GUARD = 0xA5


def packed(maze):
    width = (maze.shape[1] + 7) // 8
    rows = ("".join(map(str, row)).ljust(8 * width, "0") for row in maze.tolist())
    return b"".join(int(row, 2).to_bytes(width, "big") for row in rows)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_small_shape_is_perfect(algorithm):
    for seed, cells in enumerate(product(range(1, 13), repeat=2)):
        maze = generate(cells=cells, algorithm=algorithm, seed=seed, border=seed % 3 == 0)
        assert is_perfect(maze, cells), cells


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("cells", [(1, 100_000), (100_000, 1)])
def test_a_single_line_of_cells_is_one_corridor(algorithm, cells):
    assert generate(cells=cells, algorithm=algorithm).tobytes() == bytes(199_999)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_thin_mazes_are_perfect(algorithm):
    for cells in ((2, 3000), (3000, 2)):
        assert is_perfect(generate(cells=cells, algorithm=algorithm, seed=1), cells)


@pytest.mark.parametrize("k", range(6))
def test_the_n_by_n_matrix(k):
    grid = generate(2 * k + 1, seed=k).tolist()
    assert (len(grid), len(grid[0]), grid[0][0]) == (2 * k + 1, 2 * k + 1, 0)
    assert sum(row.count(0) for row in grid) == 2 * (k + 1) ** 2 - 1


@pytest.mark.usefixtures("each_cpu")
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_matches_the_reference(algorithm):
    rng = random.Random(algorithm)
    for _ in range(12):
        options = {
            "cells": (rng.randint(1, 14), rng.randint(1, 70)),
            "border": rng.random() < 0.5,
            "algorithm": algorithm,
            "seed": rng.choice([rng.getrandbits(64), "caf\xe9", b"\0\xff", ""]),
            "index": rng.getrandbits(rng.choice([1, 64])),
        }
        assert generate(**options).tolist() == reference.generate(**options).grid, options


@pytest.mark.usefixtures("each_cpu")
@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("is_packed", [False, True])
def test_buffer_gets_the_maze_and_nothing_round_it_changes(algorithm, is_packed):
    for cols, border in product((1, 4, 8, 9, 16, 17, 32, 33, 70), (False, True)):
        options = {"cells": (3, cols), "border": border, "algorithm": algorithm, "seed": cols}
        maze = generate(**options)
        wanted = packed(maze) if is_packed else maze.tobytes()
        buffer = bytearray([GUARD]) * (len(wanted) + 130)
        assert generate_into(memoryview(buffer)[65:], packed=is_packed, **options) == cols
        assert buffer == bytes([GUARD] * 65) + wanted + bytes([GUARD] * 65)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_border_only_adds_a_ring(algorithm):
    bare = generate(cells=(9, 140), algorithm=algorithm, seed=3)
    ringed = generate((19, 281), border=True, algorithm=algorithm, seed=3)
    assert ringed[1:-1, 1:-1] == bare
    assert ringed.tobytes().count(0) == bare.tobytes().count(0)


@pytest.mark.parametrize("algorithm", ["dfs", "kruskal", "tiled"])
def test_threads_do_not_change_the_maze(algorithm):
    mazes = {generate((2101, 2401), algorithm=algorithm, seed=5, threads=n) for n in (1, 2, 3, 64)}
    assert len(mazes) == 1
    assert mazecore.check(mazes.pop()).perfect


@pytest.mark.parametrize(
    "make",
    [
        bytearray,
        lambda size: array.array("B", bytes(size)),
        lambda size: array.array("b", bytes(size)),
        lambda size: mmap.mmap(-1, size),
        lambda size: (ctypes.c_uint8 * size)(),
        lambda size: (ctypes.c_char * size)(),
    ],
)
def test_flat_buffers(make):
    buffer = make(35)
    generate_into(buffer, (5, 7), seed=1)
    assert bytes(buffer) == generate((5, 7), seed=1).tobytes()


def test_a_two_dimensional_buffer_gives_the_size():
    buffer = bytearray(35)
    generate_into(memoryview(buffer).cast("B", (5, 7)), seed=1)
    assert buffer == generate((5, 7), seed=1).tobytes()


@needs_processes
def test_shared_memory():
    shared_memory = pytest.importorskip("multiprocessing.shared_memory")
    block = shared_memory.SharedMemory(create=True, size=25)
    try:
        generate_into(block, 5, seed=1)
        assert bytes(block.buf[:25]) == generate(5, seed=1).tobytes()
    finally:
        block.close()
        block.unlink()


@pytest.mark.parametrize("dtype", ["uint8", "int8", "bool"])
def test_numpy_arrays(dtype):
    numpy = pytest.importorskip("numpy")
    grid, bits = numpy.empty((5, 11), dtype), numpy.empty((5, 2), "uint8")
    generate_into(grid, seed=numpy.uint64(1))
    generate_into(bits, numpy.array([5, 11]), packed=True, seed=1)
    assert Maze(grid) == generate((numpy.int32(5), 11), seed=1)
    assert (bits == numpy.packbits(grid, axis=1)).all()


def test_a_drawn_seed_makes_the_maze_again():
    first, second, buffer = generate(41), generate(41), bytearray(41 * 41)
    assert first != second
    assert generate(41, seed=first.seed) == first
    assert generate(41, seed=generate_into(buffer, 41)).tobytes() == buffer


def test_text_seeds_are_the_start_of_their_sha256():
    assert generate(5, seed="abc").seed == generate(5, seed=b"abc").seed == 0xBA7816BF8F01CFEA


def test_neighbouring_seeds_and_indices_differ():
    assert len({generate(31, seed=s, index=i) for s in range(20) for i in range(20)}) == 400


def test_the_walk_starts_at_the_origin():
    # On 2 x 2 cells a walk goes round, so its origin is a dead end.
    for origin, seed in product([(0, 0), (0, 2), (2, 0), (2, 2)], range(8)):
        maze = generate(3, origin=origin, seed=seed)
        assert maze[origin[0], 1] + maze[1, origin[1]] == 1


def test_growing_tree_without_bias_is_dfs():
    assert generate(301, algorithm="growing-tree", bias=0, seed=2) == generate(301, seed=2)


def test_small_mazes_are_checked_as_strictly_after_a_good_call():
    assert generate(9, seed=1) == generate([9, 9], seed=1) == generate((9, 9), seed=1, loops=0)
    for size in (9.0, (9.0, 9), (True, 9)):
        generate((1, 9))
        with pytest.raises(TypeError, match="must be an int"):
            generate(size)


def test_the_mask_may_be_the_buffer():
    grid = memoryview(bytearray(b"\1" * 40 + b"\0" + b"\1" * 40)).cast("B", (9, 9))
    expected = generate(9, mask=grid, seed=1)
    generate_into(grid, mask=grid, seed=1)
    assert Maze(grid) == expected


def test_a_mask_gives_the_size():
    mask = [[1] * 7] * 5
    assert generate(mask=mask, seed=1) == generate((5, 7), seed=1)
    assert generate_batch(2, mask=mask, seed=1).grids == generate_batch(2, (5, 7), seed=1).grids


def test_a_mask_gives_the_size_for_a_flat_buffer():
    one, several, mask = bytearray(35), bytearray(70), [[1] * 7] * 5
    mazecore.generate_into(one, mask=mask, seed=1)
    generate_batch(2, mask=mask, out=several, seed=1)
    assert one == several[:35] == generate((5, 7), seed=1).tobytes()
