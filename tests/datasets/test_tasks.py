"""The ways of choosing tasks, and the published data sets that they make."""

import zlib
from collections import Counter

import pytest

import mazecore
from mazecore import generate_batch, scatter_batch
from reference import ends

numpy = pytest.importorskip("numpy")

STEP = 0x9E3779B97F4A7C15
DISC = [[(r - 8) ** 2 + (c - 8) ** 2 < 70 for c in range(17)] for r in range(17)]
MAZES = [
    {"size": (3, 1)},
    {"size": 9},
    {"size": (15, 37), "border": True, "algorithm": "prim"},
    {"size": 11, "loops": 6, "pad_to": 12},
    {"size": (7, 71), "braid": 1},
    {"size": 17, "mask": DISC},
]


def pairs(batch):
    return [(tuple(start), tuple(goal)) for start, goal in zip(batch.starts, batch.goals)]


def assert_labelled(batch):
    again = mazecore.solve_batch(batch, batch.starts, batch.goals)
    assert all(again.arrays[name] == batch.arrays[name] for name in again.arrays)


@pytest.mark.parametrize("options", MAZES)
def test_a_start_at_the_origin_is_as_specified(options):
    batch = generate_batch(40, seed=3, origin="start", **options)
    assert_labelled(batch)
    for index, (start, goal) in enumerate(pairs(batch)):
        maze, border = batch[index], options.get("border", False)
        assert maze == mazecore.generate(seed=3, index=index, origin=start, **options)
        assert (start, goal) == ends.ends_from_origin(maze.tolist(), border, (3, index))
    assert generate_batch(40, **batch.options).arrays == batch.arrays
    assert mazecore.generate(**batch[5].options) == batch[5]


def test_the_corner_is_the_origin_of_corner_ends():
    batch = generate_batch(5, 9, seed=1, border=True, origin="start", ends="corners")
    assert batch[4] == mazecore.generate(9, seed=1, index=4, border=True, origin=(1, 1))
    assert batch[4].options["origin"] == batch[4].start == (1, 1)


def specified_tasks(make_grid, count, steps, unique_route):
    for number in range(count):
        length, index = ends.length_of_item(3, number, *steps), number
        while True:
            pair = ends.ends_at_distance(grid := make_grid(index).tolist(), (3, index), length)
            if pair and (not unique_route or ends.count_shortest_routes(grid, *pair) == 1):
                yield index, pair, length
                break
            index = (index + STEP) % 2**64


@pytest.mark.parametrize("unique_route", [False, True])
@pytest.mark.parametrize(
    "options", [*MAZES[1:], {"size": 8, "density": 0.4}, {"size": 9, "density": 0.4, "on": "walls"}]
)
def test_ends_at_a_distance_are_as_specified(options, unique_route):
    is_scattered = "density" in options
    one, many = (
        (mazecore.scatter, scatter_batch) if is_scattered else (mazecore.generate, generate_batch)
    )
    batch = many(
        20, seed=3, ends="at-distance", steps=(0, 17), unique_route=unique_route, **options
    )
    wanted = specified_tasks(lambda at: one(seed=3, index=at, **options), 20, (0, 17), unique_route)
    assert list(zip(batch.indices, pairs(batch), batch.steps)) == list(wanted)
    assert_labelled(batch)


def test_lengths_are_even_although_long_ones_are_rare():
    batch = scatter_batch(6000, 10, density=0.45, seed=1, ends="at-distance", steps=(1, 30))
    counts = Counter(batch.steps)
    assert sorted(counts) == list(range(1, 31))
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 58  # chi-squared, p = 0.001


@pytest.mark.parametrize("size", [9, 40, (5, 70)])
def test_unique_route_keeps_exactly_the_tasks_with_one(size):
    how = {"density": 0.35, "seed": 2, "solved": True}
    every, kept = scatter_batch(60, size, **how), scatter_batch(60, size, unique_route=True, **how)
    for before, after, maze in zip(every.indices, kept.indices, every):
        has_one = ends.count_shortest_routes(maze.tolist(), maze.start, maze.goal) == 1
        assert (before == after) == has_one
    assert {ends.count_shortest_routes(it.tolist(), it.start, it.goal) for it in kept} == {1}


@pytest.mark.parametrize("options", [{}, {"loops": 4}, {"algorithm": "kruskal"}])
@pytest.mark.parametrize("size", [3, 11, (9, 71)])
def test_farthest_entrances_can_be_shuffled(size, options):
    how = {"seed": 1, "border": True, "entrances": "farthest", "solved": True}
    how.update(options if size != 3 else {})
    plain = generate_batch(60, size, **how)
    mixed = generate_batch(60, size, ends="farthest-shuffled", **how)
    assert mixed.grids == plain.grids
    assert_labelled(mixed)
    for index, (before, after) in enumerate(zip(pairs(plain), pairs(mixed))):
        assert after == (before[::-1] if ends.Stream((1, index), ends.ENDS).below(2) else before)


GOLDEN = [
    (generate_batch, {"origin": "start"}, 0xBD10ECB9),
    (generate_batch, {"origin": "start", "loops": 5}, 0xBD10ECB9),
    (generate_batch, {"ends": "at-distance", "steps": (3, 60)}, 0x9E84285F),
    (generate_batch, {"braid": 1, "unique_route": True}, 0xEE225990),
    (
        generate_batch,
        {"ends": "farthest-shuffled", "entrances": "farthest", "border": True},
        0xF414BF06,
    ),
    (scatter_batch, {"density": 0.4, "ends": "at-distance", "steps": (3, 30)}, 0x497E6025),
]


def crc_of_tasks(make, options):
    batch = make(50, 15, seed=7, solved=True, **options)
    return zlib.crc32(repr([batch.indices.tolist(), pairs(batch)]).encode())


@pytest.mark.parametrize(("make", "options", "crc"), GOLDEN)
def test_a_seed_keeps_its_tasks(make, options, crc):
    assert crc_of_tasks(make, options) == crc


@pytest.mark.parametrize(
    ("options", "width"),
    [({"max_moves": 41}, 41), ({"steps": (4, 90)}, 90), ({"steps": (4, 10**12)}, 225)],
)
@pytest.mark.parametrize("count", [0, 1, 300])
def test_moves_have_a_fixed_width(count, options, width):
    batch = generate_batch(count, 15, seed=1, fields=["moves"], **options)
    assert batch.moves.shape == (count, width)
    assert batch.take(slice(1)).moves.shape == (min(count, 1), width)
    assert (numpy.asarray(batch.moves) < 4).sum(axis=1).tolist() == batch.steps.tolist()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"ends": "at-distance"}, "needs steps"),
        ({"ends": "at-distance", "steps": (5, None)}, "upper bound"),
        ({"ends": "at-distance", "steps": (5, 500)}, "impossible"),
        ({"ends": "at-distance", "steps": 0}, "impossible"),
        ({"ends": "at-distance", "steps": 48, "braid": 1, "max_tries": 50}, "as far apart"),
        ({"ends": "at-distance", "steps": 5, "border": True, "entrances": "corners"}, "conflicts"),
        ({"origin": "start", "ends": "farthest"}, "only once the maze is carved"),
        ({"origin": "start", "border": True, "entrances": "random"}, "cannot find the start"),
        ({"origin": "start", "algorithm": "kruskal"}, "origin"),
        ({"max_moves": 9}, "without the field 'moves'"),
        ({"max_moves": 9, "steps": (10, 20), "fields": ["moves"]}, "conflicts with steps"),
    ],
)
def test_options_that_cannot_hold_are_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        generate_batch(3, 9, seed=1, **options)


@pytest.mark.parametrize(("cells", "mean"), [(5, 21.6), (17, 199)])
def test_easy_to_hard_has_the_published_figures(cells, mean):
    batch = generate_batch(20_000, cells=cells, border=True, seed=1, origin="start", fields=[])
    assert numpy.mean(batch.steps) == pytest.approx(mean, rel=0.04)
    rows, cols = numpy.asarray(batch.starts).T
    exits = numpy.asarray(mazecore.exits(batch))[numpy.arange(len(batch)), rows, cols]
    assert set(exits) == {1, 2, 4, 8}


@pytest.mark.slow
def test_maze_hard_has_the_published_figures():
    batch = scatter_batch(150, 30, density=(0.3, 0.5), steps=(109, None), ties="SWEN", seed=1)
    steps = numpy.asarray(batch.steps)
    assert steps.mean() == pytest.approx(113.5, abs=1.5)
    assert numpy.mean(batch.grids) == pytest.approx(0.373, abs=0.01)
    farthest = numpy.array([numpy.max(mazecore.distances(maze)) for maze in batch])
    assert numpy.mean(farthest == steps) == pytest.approx(0.07, abs=0.05)


@pytest.mark.parametrize("border", [False, True])
@pytest.mark.parametrize("count", [1, 40])
def test_a_single_cell_has_no_goal_beside_its_start(border, count):
    with pytest.raises(ValueError, match="origin='start' needs a goal"):
        generate_batch(count, cells=1, border=border, origin="start", seed=1)
