"""A picture with many squares to a pixel shows the route or the heat in the right place."""

import io
from itertools import product

import pytest

import mazecore
from mazecore import World, dumps, generate, solve

Image = pytest.importorskip("PIL.Image")
RED = 0xE5, 0x48, 0x4D


def picture_of(grid, **options):
    return Image.open(io.BytesIO(dumps(grid, "png", **options))).convert("RGB")


def red_in(picture):
    pixels = picture.load()
    places = product(range(picture.height), range(picture.width))
    return {(y, x) for y, x in places if pixels[x, y] == RED}


@pytest.mark.parametrize("fit", [451, 200, 113])
@pytest.mark.parametrize("is_world", [False, True])
def test_the_route_is_in_just_the_pixels_that_it_crosses(fit, is_world):
    maze = generate((601, 901), algorithm="tiled", seed=1, packed=True)
    picture = picture_of(World(maze.shape, seed=1) if is_world else maze, fit=fit, route=True)
    step = -(-901 // fit)
    assert picture.size == (-(-901 // step), -(-601 // step))
    crossed = {(row // step, col // step) for row, col in solve(maze)}
    dots = {
        (y, x) for y, x in crossed if max(y, x) < 5 or min(y - 600 // step, x - 900 // step) > -5
    }
    assert red_in(picture) - dots == crossed - dots


@pytest.mark.parametrize("side", [9001, 40_001, 400_001])
def test_far_out_in_a_world_the_line_follows_the_true_route(side):
    world, step = World((side, 3001), seed=2), -(-side // 400)
    drawn, reach = red_in(picture_of(world, fit=400)), 256 * 8 // step if step > 85 else 256 // step
    crossed = {(row // step, col // step) for row, col in solve(world)[::97]}
    offsets = list(product(range(-reach - 3, reach + 4), repeat=2))
    assert len(drawn) >= 380
    for one, other in ((drawn, crossed), (crossed, drawn)):
        assert all(any((y + a, x + b) in other for a, b in offsets) for y, x in one)


@pytest.mark.parametrize("loops", [0, 9])
def test_the_heat_is_that_of_the_full_picture(loops):
    maze = generate(301, seed=1, loops=loops, packed=True)
    small, whole = (
        picture_of(maze, fit=76, heat=True).load(),
        picture_of(maze, scale=1, heat=True).load(),
    )
    for y, x in product(range(2, 76, 3), repeat=2):
        assert max(abs(a - b) for a, b in zip(small[x, y], whole[4 * x, 4 * y])) <= 3


def test_unasked_it_shows_the_route_if_there_is_one():
    for grid in (generate(301, seed=1), World(10**12 + 1, seed=1)):
        assert picture_of(grid, fit=99) == picture_of(grid, fit=99, route=True)
        assert len(picture_of(grid, fit=99, bare=True).getcolors()) == 1
    one_gap = generate(301, border=True, seed=1).tolist()
    one_gap[0][1] = 0
    for grid in (one_gap, [[1] * 300] * 300, World(10**12 + 1, doors="all")):
        assert len(picture_of(grid, fit=99).getcolors()) == 1


def test_a_small_maze_is_enlarged_and_only_that_reads_back():
    maze = generate(21, seed=1)
    assert picture_of(maze, fit=100).size == (84, 84)
    assert mazecore.loads(dumps(maze, "png", fit=100)) == maze
    with pytest.raises(mazecore.FormatError, match="overview"):
        mazecore.loads(dumps(maze, "png", fit=20))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"fit": 0}, "at least 1"),
        ({"scale": 2}, "not both"),
        ({"style": "lines"}, "plain PNG"),
        ({"heat": True, "route_color": "red"}, "no effect"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(ValueError, match=cause):
        dumps(generate(21), "png", **{"fit": 9, **options})


def test_a_large_window_has_all_of_a_route():
    route = mazecore.solve(mazecore.generate(4201, algorithm="jigsaw", seed=1, packed=True))
    marks = route.window(0, 0, 4201, 4201).tobytes()
    assert marks.count(1) == len(route)
    assert all(marks[row * 4201 + col] for row, col in route[::50])
