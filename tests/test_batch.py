import multiprocessing
import pickle
from functools import partial

import pytest

from mazecore import ALGORITHMS, distances, generate, generate_batch, solve
from oracles import needs_processes
from reference import ends


@pytest.mark.usefixtures("each_cpu")
@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("cells", [(1, 1), (1, 5), (7, 9), (16, 33), (177, 3), (130, 131)])
def test_maze_i_is_generate_with_that_index(algorithm, cells):
    options = {"cells": cells, "algorithm": algorithm, "seed": 9, "border": cells[0] % 7 == 0}
    batch = generate_batch(11, first=2**32 - 3, threads=2, **options)
    assert list(batch) == [generate(index=2**32 - 3 + i, **options) for i in range(11)]
    assert (batch.seed, batch[4].seed, batch[4].index, batch[-1].index) == (
        9,
        9,
        2**32 + 1,
        2**32 + 7,
    )


def test_threads_and_splits_do_not_matter():
    make = partial(generate_batch, size=15, seed=1, solved=True)
    whole, parts = make(3000, threads=5), [make(1000, first=f, threads=1) for f in (0, 1000, 2000)]
    for name in ("grids", "starts", "goals", "steps", "routes", "distances"):
        assert getattr(whole, name).tobytes() == b"".join(getattr(p, name).tobytes() for p in parts)


@needs_processes
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_split_over_processes(method):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"no {method} here")
    whole = generate_batch(1200, 31, seed=4, threads=2)  # threads have run before the fork
    with multiprocessing.get_context(method).Pool(2) as pool:
        options = ({"seed": 4, "first": first, "threads": 2} for first in (0, 400, 800))
        parts = [pool.apply_async(generate_batch, (400, 31), each) for each in options]
        assert b"".join(part.get(60).grids.tobytes() for part in parts) == whole.grids.tobytes()


PIECES = [[col != 4 and (row, col) != (1, 0) for col in range(13)] for row in range(9)]


@pytest.mark.parametrize("kind", ["random", "corners", "farthest"])
@pytest.mark.parametrize(
    "options",
    [{}, {"border": True, "loops": 6}, {"mask": PIECES, "allow_pieces": True}, {"rooms": 2}],
)
def test_solved_batches(kind, options):
    batch = generate_batch(25, (9, 13), seed=2, solved=True, ends=kind, **options)
    for i, maze in enumerate(batch):
        grid = maze.tolist()
        start, goal = ends.choose_ends(grid, options.get("border", False), (2, i), kind)
        route = ends.route(grid, start, goal)
        assert start != goal
        assert (batch.starts[i], batch.goals[i], maze.start, maze.goal) == (start, goal) * 2
        assert batch.steps[i] == len(route) - 1
        assert batch.routes[i] == [[(r, c) in route for c in range(13)] for r in range(9)]
        assert batch.distances[i] == distances(maze, goal)
        assert solve(maze) == route


def test_entrances_are_the_ends():
    batch = generate_batch(3, 9, border=True, entrances="corners", solved=True)
    assert (batch.starts, batch.goals) == ([(0, 1)] * 3, [(8, 7)] * 3)


def test_out_is_filled_in_place():
    buffer = bytearray(b"\x07") * 80
    batch = generate_batch(3, 5, seed=1, out=buffer)
    assert buffer == batch.grids.tobytes() + b"\x07" * 5
    maze = batch[0]
    buffer[0] = 1
    assert (batch.grids[0, 0, 0], maze[0, 0]) == (1, 0)


def test_numpy_wraps_every_field():
    numpy = pytest.importorskip("numpy")
    out = numpy.empty((4, 5, 7), "uint8")
    batch = generate_batch(4, out=out, solved=True, seed=1)
    assert numpy.shares_memory(out, numpy.asarray(batch.grids))
    for field in (batch.starts, batch.goals, batch.steps, batch.routes, batch.distances):
        array = numpy.asarray(field)
        assert numpy.shares_memory(array, numpy.asarray(field))
        assert (array.flags.writeable, array.tolist()) == (True, field.tolist())
    assert numpy.asarray(generate_batch(0, 5, solved=True).distances).shape == (0, 5, 5)


@pytest.mark.parametrize("count", [0, 3])
def test_pickle(count):
    batch = generate_batch(count, 7, solved=True, first=5, rooms=1)
    other = pickle.loads(pickle.dumps(batch))
    assert (list(other), other.seed, other.first) == (list(batch), batch.seed, 5)
    assert other.steps.tolist() == batch.steps.tolist()
    assert (len(other), other.grids.shape) == (count, (count, 7, 7))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"count": -1}, "count must be at least 0"),
        ({"first": 2**64 - 1}, "count 2 is too large: only 1 index is left"),
        ({"ends": "corners"}, "without solved=True"),
        ({"solved": True, "ends": "middle"}, "random, corners, farthest"),
        ({"solved": True, "size": 1}, "two different cells"),
        ({"solved": True, "ends": "corners", "entrances": "farthest", "border": True}, "conflicts"),
    ],
)
def test_bad_options(options, message):
    buffer = bytearray(b"\x07") * 99
    with pytest.raises(ValueError, match=message):
        generate_batch(**{"count": 2, "size": 5, "out": buffer, **options})
    assert buffer == b"\x07" * 99


def test_unsolved_batches_say_how_to_get_routes():
    with pytest.raises(AttributeError, match="solved=True"):
        _ = generate_batch(1, 5).routes


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_a_failing_batch_names_its_first_failing_maze(threads):
    options = {"cells": 8, "rooms": 12, "seed": 3}

    def fails(index):
        try:
            generate(index=index, **options)
        except ValueError:
            return True

    index = next(filter(fails, range(5, 10**5)))
    with pytest.raises(ValueError, match=rf"maze {index - 5} .*seed 3, index {index}\): rooms=12"):
        generate_batch(10**5, first=5, threads=threads, **options)


@pytest.mark.usefixtures("each_cpu")
def test_tiny_mazes_in_vectors_are_those_made_alone():
    """Every size that a flock takes, and the next, with counts that leave lanes idle."""
    for rows in range(1, 18):
        for cols in range(1, 18):
            options = {"cells": (rows, cols), "seed": rows, "border": cols % 2 == 1}
            if (rows + cols) % 5 == 0:
                options["origin"] = 2 * rows - 2 + cols % 2, cols % 2
            count = 32 + (rows * 7 + cols) % 37
            alone = [generate(index=index, **options).tobytes() for index in range(count)]
            assert generate_batch(count, **options).grids.tobytes() == b"".join(alone), options


@pytest.mark.usefixtures("each_cpu")
@pytest.mark.parametrize("ends", ["random", "farthest", "dead-ends"])
@pytest.mark.parametrize("cells", [(1, 2), (2, 16), (8, 8), (9, 3), (16, 16)], ids=str)
def test_tiny_mazes_in_vectors_have_the_labels_of_those_made_alone(cells, ends):
    options = {"cells": cells, "seed": 1, "solved": True, "ends": ends}
    batch = generate_batch(39, **options)
    alone = [generate_batch(1, first=index, **options) for index in range(39)]
    for field in ("starts", "goals", "steps", "routes", "distances"):
        assert getattr(batch, field).tobytes() == b"".join(
            getattr(b, field).tobytes() for b in alone
        )


def in_the_general_way(*arguments, **options):
    return generate_batch(*arguments, progress=lambda done, total: None, **options)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"steps": (20, 60)},
        {"steps": (112, None), "ends": "farthest"},  # too rare for the short way
        {"steps": 30, "fields": ["moves", "policy"], "border": True, "pad_to": (16, 20)},
        {"fields": "routes", "loops": 2, "algorithm": "kruskal", "rooms": 1},
        {"border": True, "entrances": ("top", "center"), "solved": True, "braid": 0.5},
    ],
    ids=str,
)
def test_a_small_batch_is_the_same_by_the_short_way(options):
    for count, seed, first in [(1, 1, 0), (1, "text", 2**64 - 1), (3, 2, 7), (3, 3, 0)]:
        given = {"seed": seed, "first": first, **options}
        short, general = (make(count, 15, **given) for make in (generate_batch, in_the_general_way))
        assert short._state() == general._state()
        assert short[-1].options == general[-1].options


def test_small_batches_share_no_memory():
    first, second = (generate_batch(1, 5, seed=1, solved=True) for _ in range(2))
    first.grids.data[0, 0, 0] = 1
    first.options.clear()
    assert second._state() == generate_batch(1, 5, seed=1, solved=True)._state()
    assert second.grids[0, 0, 0] == 0


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ({"steps": (2, 8)}, {"steps": (2.0, 8)}),
        ({"loops": 1}, {"loops": True}),
        ({"origin": (0, 0)}, {"origin": (0, False)}),
        ({"rooms": ((0, 0, 3, 3),)}, {"rooms": ((0, 0, 3.0, 3),)}),
    ],
)
def test_options_that_equal_good_ones_are_still_checked(good, bad):
    generate_batch(1, 7, **good)
    with pytest.raises(TypeError, match="must be"):
        generate_batch(1, 7, **bad)


def test_fields_may_be_an_iterator():
    for count in (1, 2000):
        assert "moves" in generate_batch(count, 7, fields=iter(["moves"])).arrays
