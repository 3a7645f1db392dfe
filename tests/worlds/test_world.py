import pickle
import random
import re
from itertools import product

import pytest

import reference
from mazecore import Maze, World, check, dumps, generate, solve, stats
from mazecore._base.threads import in_order
from oracles import counts
from reference.jigsaw import Jigsaw
from reference.tiled import Tiling

each_algorithm = pytest.mark.parametrize("algorithm", ["tiled", "jigsaw"])


@pytest.mark.slow
@pytest.mark.parametrize("side", [16, 24])
def test_the_construction_is_perfect_with_small_tiles(side):
    rng = random.Random(side)
    lengths = [1, 2, side - 1, side, side + 1, 2 * side + 1, 3 * side]
    for cells in [*product(lengths, repeat=2), (2, 70 * side), (9 * side + 1, 17)]:
        options = {"algorithm": "tiled", "seed": rng.getrandbits(64), "tile_side": side}
        grid = reference.generate(cells=cells, **options).grid
        assert counts(grid) == (2 * cells[0] * cells[1] - 1, 1, 0), (cells, options)


def test_tiled_is_perfect_round_the_edges_of_tiles():
    lengths = [1, 2, 80, 81, 127, 128, 129, 256, 257, 1025]
    for seed, cells in enumerate([*product(lengths, repeat=2), (130, 8300), (66_000, 3)]):
        report = check(generate(cells=cells, algorithm="tiled", seed=seed))
        assert report[:3] == (2 * cells[0] * cells[1] - 1, 1, 0), cells


@pytest.mark.usefixtures("each_cpu")
@pytest.mark.parametrize("border", [False, True])
@each_algorithm
def test_windows_are_crops(border, algorithm):
    rng, size = random.Random(1), (1101, 1301)
    world = World(size, border=border, algorithm=algorithm, seed=3, index=2)
    whole = generate(size, border=border, algorithm=algorithm, seed=3, index=2)
    edges = [0, 1, 2, 159, 160, 161, 255, 256, 257, 258, 700, 1099, 1100]
    for _ in range(60):
        top, bottom = sorted(rng.choices(edges, k=2))
        left, right = sorted(rng.choices([*edges, 1299, 1300], k=2))
        crop = whole[top : bottom + 1, left : right + 1]
        window = world.window(top, left, *crop.shape, threads=rng.randint(1, 4))
        assert (window, window.lattice) == (crop, crop.lattice)
        bits = bytearray(crop.shape[0] * ((crop.shape[1] + 7) // 8))
        world.window_into(bits, top, left, crop.shape, packed=True, threads=3)
        assert dumps(crop, "pbm").endswith(bits)
    assert world[-5:, :7] == whole[-5:, :7]
    assert world[3, -2] == whole[3, -2]


@each_algorithm
def test_shaping_starts_from_the_same_maze(algorithm):
    plain, looped = (generate((1701, 901), algorithm=algorithm, seed=1, loops=n) for n in (0, 1))
    assert sum(a != b for a, b in zip(plain.tobytes(), looped.tobytes())) == 1


@each_algorithm
def test_windows_of_a_vast_world_agree_and_have_no_loop(algorithm):
    world = World(2**62 - 1, algorithm=algorithm, seed=1)
    for top, left in [(2**62 - 601, 2**62 - 601), (2**59 - 300, 2**32 - 301)]:
        window = world.window(top, left, 600, 600)
        assert window[101:, 33:] == world.window(top + 101, left + 33, 499, 567)
        assert check(window).loops == 0


@each_algorithm
@pytest.mark.parametrize("doors", ["tree", "all"])
def test_single_squares_are_those_of_a_window(algorithm, doors):
    for options in ({}, {"border": True, "entrances": "random"}):
        world = World((271, 301), algorithm=algorithm, seed=2, doors=doors, **options)
        squares = bytes(world[row, col] for row in range(271) for col in range(301))
        assert squares == Maze(world).tobytes()
    assert world[-1, -2] == world[270, 299] == squares[-2]
    with pytest.raises(IndexError, match="271 is outside"):
        world[271, 0]


@each_algorithm
def test_kept_tiles_never_answer_for_others(algorithm):
    """The places are far more than a shelf holds, and many are a multiple of 64 tiles apart."""
    rng, world = random.Random(3), World(2**62 - 1, algorithm=algorithm, seed=3)
    corners = [(rng.randrange(9) << 14, rng.randrange(9) << 14) for _ in range(40)]
    corners += [(rng.getrandbits(61), rng.getrandbits(61)) for _ in range(40)]
    # A window of this width has too many tiles to be served from the shelf of "tiled".
    wide = [world.window(*corner, 4, 1100)[:, :9] for corner in corners]

    def read(number):
        top, left = corners[number]
        assert world.window(top, left, 4, 9) == wide[number]
        return [[world[top + row, left + col] for col in range(9)] for row in range(4)]

    order = rng.choices(range(len(corners)), k=300)
    assert list(in_order(read, order, 3)) == [wide[number].tolist() for number in order]


@pytest.mark.usefixtures("each_cpu")
@pytest.mark.parametrize("border", [False, True])
def test_wide_rows_are_right_from_every_offset(border):
    world = World((5, 20_001), border=border, algorithm="jigsaw", seed=1)
    narrow = [world[:, left : min(left + 500, 20_001)].tolist() for left in range(0, 20_001, 500)]
    rows = [[square for part in narrow for square in part[row]] for row in range(5)]
    for left, cols in product([0, 1, 2, 3, 63, 127, 128, 129], [1023, 1024, 1600, 9001, None]):
        expected = Maze([row[left:][:cols] for row in rows])
        bits = bytearray(5 * ((expected.shape[1] + 7) // 8))
        world.window_into(bits, 0, left, expected.shape, packed=True)
        assert dumps(expected, "pbm").endswith(bits)
        assert world.window(0, left, *expected.shape) == expected


def test_tiles_do_not_repeat():
    world, tile = World(2**62 - 1, seed=0), 256
    places = [0, 1, 2, 2**32, 2**32 + 1, 2**33, 2**53]
    cores = [world.window(i * tile, j * tile, 64, 64) for i, j in product(places, repeat=2)]
    assert len(set(cores)) == len(cores)


@pytest.mark.slow
@pytest.mark.parametrize(("cells", "seed"), [(1024, 1), (1024, 2), (1024, 3), (4096, 1)])
def test_there_are_no_seams(cells, seed):
    maze, side = generate(cells=cells, algorithm="tiled", seed=seed), 2 * cells - 1
    squares = maze.tobytes()
    lines = [squares[at * side : (at + 1) * side : 2] for at in range(1, side, 2)]
    lines += [squares[at :: 2 * side] for at in range(1, side, 2)]
    assert max(line.count(1) for line in lines) <= 0.6 * cells
    assert not any(re.search(b"\1{41}", line) for line in lines)
    assert 0.095 <= stats(maze).dead_ends / cells**2 <= 0.12


@pytest.mark.parametrize("rect", [(-1, 0, 2, 2), (0, 8, 1, 2), (9, 0, 1, 1), (0, 0, 10, 1)])
def test_a_window_outside_is_an_error(rect):
    with pytest.raises(ValueError, match="outside the 9 x 9 world"):
        World(9).window(*rect)


def test_a_slice_is_not_cut_short():
    with pytest.raises(ValueError, match="outside the world"):
        World(9)[0:10, 0:3]


def test_it_pickles_small():
    world = World(2**62 - 1, border=True, seed="text", index=5)
    assert len(pickle.dumps(world)) < 200
    assert pickle.loads(pickle.dumps(world)) == world == eval(repr(world))


def test_only_a_small_world_becomes_an_array():
    assert Maze(World(9, seed=1)) == generate(9, algorithm="tiled", seed=1)
    with pytest.raises(MemoryError, match="needs"):
        check(World(2**40 + 1))
    numpy = pytest.importorskip("numpy")
    assert numpy.asarray(World(9, seed=1)).tolist() == Maze(World(9, seed=1)).tolist()
    with pytest.raises(MemoryError, match="needs"):
        numpy.asarray(World(2**40 + 1))


@pytest.mark.parametrize("side", [slice(-256, 0), slice(5, 5), slice(9, 3)])
def test_an_empty_slice_says_so(side):
    with pytest.raises(ValueError, match=f"{side.start}:{side.stop} is empty.*far edge"):
        World(1001)[side, :9]


@pytest.mark.parametrize(("algorithm", "tiles"), [("tiled", (5, 10)), ("jigsaw", (18, 40))])
def test_all_doors_adds_one_door_to_each_border_without_one(algorithm, tiles):
    options = {"size": (1101, 2501), "algorithm": algorithm, "seed": 4}
    tree, every = (Maze(World(**options, doors=doors)) for doors in ("tree", "all"))
    opened = [(a, b) for a, b in zip(tree.tobytes(), every.tobytes()) if a != b]
    loops = (tiles[0] - 1) * (tiles[1] - 1)
    assert opened == [(1, 0)] * loops
    assert check(every)[1:3] == (1, loops)


@pytest.mark.slow
@pytest.mark.parametrize(("algorithm", "tiling"), [("tiled", Tiling), ("jigsaw", Jigsaw)])
def test_all_doors_follows_the_specification(algorithm, tiling):
    cells, corner = (2**39 + 1, 2**39 + 1), 2**39 - 120
    world = World(cells=cells, algorithm=algorithm, seed=2, doors="all")
    expected = tiling(*cells, (2, 0), doors="all").window(corner, corner, 280, 280)
    assert world.window(corner, corner, 280, 280).tolist() == expected


@pytest.mark.parametrize(("algorithm", "reach"), [("tiled", 400), ("jigsaw", 100)])
def test_with_all_doors_a_detour_stays_near(algorithm, reach):
    rng, centre = random.Random(6), 2**39
    for seed in range(60):
        world = World(2**40 + 1, algorithm=algorithm, seed=seed, doors="all")
        rows, cols = rng.choices([0, 2, 90], k=2)
        top, left = (centre - reach + 2 * rng.randint(-60, 10) for _ in range(2))
        window = world.window(top, left, rows + 2 * reach + 1, cols + 2 * reach + 1)
        assert solve(window, (reach, reach), (reach + rows, reach + cols))
        assert solve(window, (reach + rows, reach), (reach, reach + cols))
    without = World(2**40 + 1, seed=0).window(centre - 500, centre - 500, 1001, 1001)
    assert solve(without, (400, 400), (500, 500)) is None


def test_the_doors_are_part_of_the_value():
    world = World(1001, seed=1, doors="all")
    assert pickle.loads(pickle.dumps(world)) == world == eval(repr(world)) != World(1001, seed=1)
    assert (world.doors, World(9).doors) == ("all", "tree")
    with pytest.raises(ValueError, match="unknown doors 'some'; choose from tree, all"):
        World(9, doors="some")
