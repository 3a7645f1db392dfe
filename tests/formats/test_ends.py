"""A maze keeps its ends wherever there is room, and `solve` never guesses beside a single gap."""

import io
import random

import pytest

import mazecore
from mazecore import Maze, dumps, generate, loads, solve
from reference.ends import open_squares

TO_THE_CENTRE = generate(21, border=True, entrances=("top", "center"), seed=1)
WITH_ROOM = "png", "gif", "pbm", "npz", "text", "lines", "box", "blocks", "svg", "tmx", "tmj"


def whole(maze):
    return maze, maze.start, maze.goal


@pytest.mark.parametrize("format", WITH_ROOM)
def test_a_format_with_room_keeps_any_two_ends(format):
    if format == "gif":
        pytest.importorskip("PIL")
    assert solve(loads(dumps(TO_THE_CENTRE, format))).steps == 45
    for seed in range(30):
        maze = generate((9, 13), border=True, entrances="random", seed=seed)
        start, goal = random.Random(seed).sample(open_squares(maze.tolist()), 2)
        for each in (maze, Maze(maze, start=start, goal=goal)):
            route = solve(loads(dumps(each, format)))
            assert (route[0], route[-1]) == (each.start, each.goal)


@pytest.mark.parametrize("format", ["png", "gif", "pbm", "npz", "svg", "tmx"])
@pytest.mark.parametrize(
    "ends", [{"start": (1, 1)}, {"goal": (3, 3)}, {"start": (1, 1), "goal": (1, 1)}]
)
def test_one_end_alone_is_kept(format, ends):
    if format == "gif":
        pytest.importorskip("PIL")
    maze = Maze(generate(7, border=True, seed=1), **ends)
    assert whole(loads(dumps(maze, format))) == whole(maze)


def test_the_gif_of_a_search_keeps_the_ends_of_that_search():
    pytest.importorskip("PIL")
    found = loads(dumps(mazecore.explore(TO_THE_CENTRE, (1, 1), (3, 3)), "gif", route=False))
    assert whole(found) == (TO_THE_CENTRE, (1, 1), (3, 3))


def test_a_pbm_whose_ends_are_its_gaps_has_a_plain_header():
    maze = generate((5, 7), border=True, entrances="corners", seed=1)
    assert dumps(maze, "pbm").startswith(b"P4\n7 5\n")
    assert dumps(TO_THE_CENTRE, "pbm").startswith(b"P4\n# mazecore start=0,9 goal=9,9 crc=")


def test_pillow_reads_a_pbm_with_a_note():
    image = pytest.importorskip("PIL.Image")
    picture = image.open(io.BytesIO(dumps(TO_THE_CENTRE, "pbm"))).convert("L")
    assert picture.point([1] + [0] * 255).tobytes() == TO_THE_CENTRE.tobytes()


def test_a_note_is_ignored_once_the_squares_have_changed():
    data = dumps(TO_THE_CENTRE, "pbm")
    header, rows = data[:-63], [data[at : at + 3] for at in range(len(data) - 63, len(data), 3)]
    assert whole(loads(header + b"".join(rows[::-1])))[1:] == (None, None)


def into_a_buffer(maze):
    mazecore.generate_into(
        buffer := bytearray(441), 21, border=True, entrances=("top", "center"), seed=1
    )
    return memoryview(buffer).cast("B", (21, 21))


@pytest.mark.parametrize(
    "strip",
    [
        *(
            lambda maze, f=f: loads(dumps(maze, f))
            for f in ("matrix", "csv", "json", "npy", "map", "maz", "num")
        ),
        into_a_buffer,
        lambda _: generate(21, border=True, entrances="corners", pad_to=24, seed=1).tolist(),
    ],
)
def test_no_call_guesses_the_ends_beside_one_gap(strip):
    grid = strip(TO_THE_CENTRE)
    calls = (
        solve,
        lambda grid: solve(grid, (1, 1)),
        lambda grid: solve(grid, diagonal=True),
        lambda grid: mazecore.verify(grid, "D"),
        mazecore.explore,
        mazecore.difficulty,
        lambda grid: dumps(grid, "text", route=True),
        lambda grid: dumps(grid, "png", heat=True),
    )
    for call in calls:
        with pytest.raises(ValueError, match=r"only one gap, at \(0, \d\).* give start= and goal="):
            call(grid)
    assert solve(grid, (1, 1), (3, 3)).steps > 0
