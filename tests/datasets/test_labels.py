"""The labels, filters and padding of batches, against the reference."""

import hashlib
import pickle
import random
from itertools import pairwise

import pytest

import mazecore
from mazecore import generate, generate_batch, scatter, scatter_batch, solve_batch
from oracles import numpy, random_grid
from reference import ends as reference
from reference import obstacles
from reference.graph import neighbour
from reference.streams import candidates

FIELDS = "routes", "distances", "moves", "policy"
ENDS = "random", "corners", "farthest", "farthest-shuffled", "dead-ends"


def assert_labelled(batch, number, grid, start, goal):
    rows, cols = batch.grids.shape[1:]
    steps = reference.steps_from(goal, set(reference.open_squares(grid)))
    route = reference.route(grid, start, goal) if start in steps else []
    moves = [[neighbour(a, way) for way in range(4)].index(b) for a, b in pairwise(route)]

    def everywhere(value):
        return [[value((r, c)) for c in range(cols)] for r in range(rows)]

    def nearer(at):
        wanted = steps.get(at, -1) - 1
        return sum(1 << way for way in range(4) if steps.get(neighbour(at, way)) == wanted)

    expected = {
        "grids": everywhere(
            lambda at: grid[at[0]][at[1]] if at[0] < len(grid) and at[1] < len(grid[0]) else 1
        ),
        "starts": list(start),
        "goals": list(goal),
        "steps": len(route) - 1,
        "routes": everywhere(lambda at: int(at in route)),
        "distances": everywhere(lambda at: steps.get(at, -1)),
        "moves": moves + [4] * (max(batch.steps) - len(moves)),
        "policy": everywhere(nearer),
    }
    for name in batch.arrays.keys() - {"rooms"}:
        assert batch.arrays[name][number] == expected[name], name


@pytest.mark.usefixtures("each_cpu")
@pytest.mark.parametrize("seed", range(120))
def test_mazes_have_the_labels_of_the_reference(seed):
    rng = random.Random(seed)
    cells, border = (rng.randint(3, 8), rng.choice([3, 5, 8, 35, 66])), rng.random() < 0.5
    options = {"cells": cells, "border": border, "seed": seed}
    options |= rng.choice([{}, {}, {"algorithm": "kruskal"}, {"loops": 2}, {"rooms": 1}])
    ends, fields = (
        rng.choice(ENDS[:4] if {"loops", "rooms"} & set(options) else ENDS),
        rng.sample(FIELDS, rng.randint(0, 4)),
    )
    if border and rng.random() < 0.3:
        options["entrances"], ends = rng.choice(["corners", "farthest"]), "random"
    pad_to = rng.choice(
        [None, (2 * cells[0] + rng.randint(1, 4), 2 * cells[1] + rng.randint(1, 4))]
    )
    batch = generate_batch(5, first=3, ends=ends, fields=fields, pad_to=pad_to, **options)
    assert set(batch.arrays) - {"rooms"} == {"grids", "starts", "goals", "steps", *fields}
    for number, index in enumerate(batch.indices):
        maze = generate(index=index, **options)
        chosen = reference.choose_ends(maze.tolist(), border, (seed, index), ends)
        assert_labelled(
            batch, number, maze.tolist(), *((maze.start, maze.goal) if maze.start else chosen)
        )
        assert batch[number] == generate(index=index, pad_to=pad_to, **options)


@pytest.mark.parametrize("seed", range(120))
def test_scattered_grids_follow_the_reference(seed):
    rng = random.Random(seed)
    size, ends = (rng.randint(7, 12), rng.randint(7, 12)), rng.choice(ENDS)
    where = {"on": rng.choice(["squares", "walls"]), "border": rng.random() < 0.5}
    how = where | rng.choice([{"density": 0.35}, {"density": (0.1, 0.6)}, {"walls": 6}])
    pad_to = rng.choice([None, 13])
    batch = scatter_batch(4, size, seed=seed, ends=ends, fields=FIELDS, pad_to=pad_to, **how)
    for number in range(4):
        for index in candidates(number):
            grid = obstacles.scatter(size, (seed, index), **how)
            assert scatter(size, seed=seed, index=index, **how).tolist() == grid
            if chosen := obstacles.scattered_ends(grid, (seed, index), ends, **where):
                break
        assert batch.indices[number] == index
        assert_labelled(batch, number, grid, *chosen)
        assert batch[number] == scatter(size, seed=seed, index=index, pad_to=pad_to, **how)


@pytest.mark.parametrize("size", [(1, 1), (1, 2), (2, 1), (2, 2), (3, 4), (1, 70)])
@pytest.mark.parametrize("on", ["squares", "walls"])
def test_the_smallest_scattered_grids(size, on):
    for density in (0, 0.5, 1):
        batch = scatter_batch(3, size, density=density, on=on, seed=1)
        assert batch.grids == [obstacles.scatter(size, (1, i), density, on=on) for i in range(3)]


def test_obstacles_are_spread_evenly():
    for how in ({"density": 0.25}, {"walls": 9}):
        grids = numpy.asarray(scatter_batch(20_000, 6, seed=1, **how).grids)
        assert abs(grids.mean(axis=0) - 0.25).max() < 0.012
    assert (grids.sum(axis=(1, 2)) == 9).all()


@pytest.mark.parametrize("seed", range(60))
def test_the_callers_grids_are_labelled(seed):
    grid, rng = random_grid(seed), random.Random(seed)
    grid[0][0] = 0
    starts, goals = (rng.choices(reference.open_squares(grid), k=3) for _ in range(2))
    grids = rng.choice(
        [[grid] * 3, numpy.array([grid] * 3), numpy.array([grid] * 3, bool, order="F")]
    )
    batch = solve_batch(grids, numpy.array(starts), goals, fields=rng.sample(FIELDS, 3))
    for number in range(3):
        assert_labelled(batch, number, grid, starts[number], goals[number])
    assert batch.seed is batch[0].index is None


def test_a_batch_that_is_solved_again_keeps_its_origin():
    batch = generate_batch(6, 9, seed=1, rooms=1).take([4, 2])
    solved = solve_batch(batch, (0, 0), (8, 8))
    assert [(m.seed, m.index, m.rooms) for m in solved] == [(1, m.index, m.rooms) for m in batch]


def test_a_list_of_bool_tensors_is_a_mask():
    mask = [numpy.array(truth) for truth in (False, True, True)]
    assert generate_batch(3, 5).take(mask).indices == [1, 2]


def test_the_options_make_the_batch_again():
    mask = numpy.ones((9, 9))
    mask[0, 0] = 0
    batch = generate_batch(4, 9, mask=mask, rooms=[(2, 2, 3, 3)], steps=(6, 20), pad_to=10)
    assert generate_batch(4, **batch.options).arrays == batch.arrays
    batch = scatter_batch(4, 9, density=[0.1, 0.2], fields="moves", unique=True)
    assert scatter_batch(4, **batch.options).arrays == batch.arrays
    copy = pickle.loads(pickle.dumps(batch))
    assert (copy.arrays, copy.indices, copy.options) == (batch.arrays, batch.indices, batch.options)


def test_empty_batches_have_every_field():
    batch = generate_batch(0, 5, fields=FIELDS, steps=(2, 4), unique=True)
    for empty in (batch, batch.take([]), solve_batch(batch, [], [], fields=FIELDS)):
        width = 4 if "steps" in empty.options else 0
        assert (empty.moves.shape, empty.policy.shape) == ((0, width), (0, 5, 5))
        assert empty.render(route=2).shape == mazecore.exits(empty).shape == (0, 5, 5)


def test_take_is_like_indexing_with_numpy():
    batch = generate_batch(20, 9, seed=1, fields=FIELDS, rooms=1)
    short = numpy.asarray(batch.steps) < 10
    positions = numpy.array([19, 0, 0, 4], ">u2"), numpy.arange(20)[::3], [-1, 3], range(2)
    for selection in (short, short.tolist(), list(short), slice(None, None, -2), *positions):
        taken = batch.take(selection)
        assert taken.indices == numpy.arange(20)[selection].tolist()
        for name, array in taken.arrays.items():
            expected = numpy.asarray(batch.arrays[name])[selection]
            assert (
                array == (expected[:, : max(taken.steps)] if name == "moves" else expected).tolist()
            )
    with pytest.raises(IndexError, match="position 20"):
        batch.take([20])


@pytest.mark.parametrize("source", ["routes", "moves"])
@pytest.mark.parametrize("scale", [1, 3])
@pytest.mark.parametrize(
    "values", [[2, 1, 5, 3, 4], [-1, 300, 0, 7, 8], [(n, 2 * n, 250) for n in range(5)]]
)
def test_render_is_like_a_lookup_with_numpy(source, scale, values):
    full = generate_batch(6, (7, 9), seed=1, solved=True, loops=1)
    kinds = numpy.asarray(full.grids) + 2 * numpy.asarray(full.routes)
    for kind, ends in ((3, full.starts), (4, full.goals)):
        kinds[(range(6), *numpy.asarray(ends).T)] = kind
    expected = numpy.array(values)[kinds].repeat(scale, 1).repeat(scale, 2)
    batch = generate_batch(6, (7, 9), seed=1, fields=[source], loops=1)
    marks = dict(zip(["open", "wall", "route", "start", "goal"], values))
    assert batch.render(scale=scale, **marks) == expected.tolist()
    assert batch.render() == batch.grids


def test_arrays_that_were_written_to_do_no_harm():
    batch = generate_batch(3, 9, seed=1, fields="moves")
    for name in ("starts", "goals", "steps", "moves"):
        numpy.asarray(batch.arrays[name])[:] = 99
    assert batch.take([1]).render(start=2, goal=3, route=4) == batch.grids[1:2]


GOLDEN = {
    "dead-ends": lambda: generate_batch(50, 15, seed=1, ends="dead-ends", fields=FIELDS),
    "shuffled": lambda: generate_batch(50, 15, seed=1, ends="farthest-shuffled", fields=FIELDS),
    "filtered": lambda: generate_batch(50, 7, seed=1, steps=(10, 14), unique=True, pad_to=8),
    "density": lambda: scatter_batch(50, 12, seed=1, density=(0.2, 0.5), fields=FIELDS),
    "walls": lambda: scatter_batch(50, 12, seed=1, walls=20, on="walls", border=True, solved=True),
}


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("dead-ends", "afe66af785370e4d"),
        ("shuffled", "dfa7ddccfb6d7c47"),
        ("filtered", "46c148fb8f9faab4"),
        ("density", "acc1938a5c554929"),
        ("walls", "c67a4179a4a520eb"),
    ],
)
def test_golden_vectors(name, digest):
    batch = GOLDEN[name]()
    text = repr([array.tolist() for array in (*batch.arrays.values(), batch.indices)])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest


def filled(square=0):
    return numpy.full((2, 3, 3), square)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: generate_batch(2, 9, fields=["paths"]), "unknown field 'paths'"),
        (lambda: generate_batch(2, 9, fields=3), "list of names"),
        (lambda: generate_batch(2, 9, steps=(9, 8)), "empty"),
        (lambda: generate_batch(2, 9, steps=(5,)), r"\(least, most\)"),
        (lambda: generate_batch(2, 9, steps=(49, 99)), "impossible.*at most 48"),
        (lambda: generate_batch(2, 9, steps=(7, 7)), "impossible.*even"),
        (lambda: generate_batch(2, 9, steps=(0, 15), ends="corners"), "at least 16"),
        (lambda: generate_batch(2, 9, max_tries=9), "no use"),
        (lambda: generate_batch(2, 9, unique=True, max_tries=1), "at least 2"),
        (lambda: generate_batch(2, 9, pad_to=(9, 8)), "smaller than the maze"),
        (lambda: generate_batch(2, 9, ends="dead-ends", solved=True, braid=1), "maze 0.*dead ends"),
        (lambda: generate(9, pad_to=8), "smaller than the maze"),
        (lambda: scatter(4), "exactly one"),
        (lambda: scatter(4, density=0.1, walls=1), "exactly one"),
        (lambda: scatter(4, density=1.5), "from 0 to 1"),
        (lambda: scatter(4, density=float("nan")), "from 0 to 1"),
        (lambda: scatter(4, density=(0.5, 0.1)), "empty range"),
        (lambda: scatter(4, walls=17), "there are 16 squares"),
        (lambda: scatter(5, walls=5, on="walls", border=True), "there are 4 places"),
        (lambda: scatter(2, walls=0, border=True), "no room"),
        (lambda: scatter_batch(1, 4, walls=15, solved=True), "impossible|none had ends"),
        (lambda: solve_batch(filled()[0], (0, 0), (0, 0)), r"\(count, rows, cols\)"),
        (lambda: solve_batch([[[0]], [[0, 0]]], (0, 0), (0, 0)), "one shape"),
        (lambda: solve_batch(filled(2), (0, 0), (0, 0)), r"grids\[0\] holds 2"),
        (lambda: solve_batch(filled(), [(0, 0)] * 3, (0, 0)), "3 positions.*2 grids"),
        (lambda: solve_batch(filled(), [(0, 0), (0, -1)], (0, 0)), r"starts\[1\].*outside"),
        (lambda: solve_batch(filled(1), (0, 0), (0, 0)), "in a wall"),
        (lambda: solve_batch(filled(), (0, 0), numpy.zeros((2, 2))), "goals must hold ints"),
        (lambda: solve_batch(filled(), (0, 0), (2**40, 0)), "far out of range"),
        (lambda: generate_batch(2, 9).take([True]), "mask has 1 items"),
        (lambda: generate_batch(2, 9).take([True, 1]), "mixes"),
        (lambda: generate_batch(2, 9).render(start=2), "no starts"),
        (lambda: generate_batch(2, 9, fields=[]).render(route=2), "no route"),
        (lambda: generate_batch(2, 9).render(wall=(0, 0, 0), open=7), "only one kind"),
        (lambda: generate_batch(2, 9).render(wall=(0, 0, 256)), "at most 255"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        call()
