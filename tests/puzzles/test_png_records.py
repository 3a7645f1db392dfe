"""A drawn PNG reads back exactly, and a plain one is a puzzle."""

import io
import random
import struct

import pytest

from mazecore import FormatError, Graph, Maze, dumps, generate, generate_on, loads, scatter

Image = pytest.importorskip("PIL.Image")

DISC = [[(r - 15) ** 2 + (c - 15) ** 2 < 210 for c in range(31)] for r in range(31)]
ROUND = generate(31, border=True, mask=DISC, entrances=("top", "bottom"), seed=1)
WRAPPED = generate_on(Graph.squares(6, 7, wrap=(True, True)), entrances=(0, 9), seed=1)
BLACK, WHITE, GREEN, BLUE = (0, 0, 0), (255, 255, 255), (24, 160, 88), (37, 99, 235)


def whole(maze):
    return maze, maze.start, maze.goal


@pytest.mark.parametrize(
    ("maze", "options"),
    [
        (ROUND, {"style": "lines"}),
        (ROUND, {"outside": "navy", "open_color": None}),
        (generate((5, 7), border=True, rooms=[(1, 1, 3, 3)], seed=1), {"style": "lines"}),
        (
            generate((11, 5), border=True, seed=71, entrances="random"),
            {"scale": 6, "marks": {(1, 1): "A", (3, 3): "H"}},
        ),
        (generate(15, seed=1), {"line_width": 0.25}),
        (generate(1), {"title": "One", "cell_size": 5}),
        (scatter(20, density=0.3, seed=1), {"title": "Field", "scale": 1}),
        (WRAPPED, {}),
        (generate_on(Graph.rings(4), seed=1), {"route": True}),
    ],
)
def test_a_drawn_png_reads_back_exactly(maze, options):
    assert whole(loads(dumps(maze, "png", **options))) == whole(maze)


@pytest.mark.parametrize("seed", range(25))
def test_random_drawings_read_back(seed):
    rng = random.Random(seed)
    shaping = rng.choice([{"mask": DISC}, {"cells": (4, 9), "rooms": 1}, {"cells": 7, "braid": 1}])
    maze = generate(border=True, entrances="random", seed=seed, **shaping)
    look = rng.choice([{"style": "lines"}, {"line_width": 0.3}, {"markers": "dots"}])
    data = dumps(maze, "png", scale=rng.randint(1, 6), route=rng.random() < 0.5, **look)
    assert whole(loads(data, max_squares=31 * 31)) == whole(maze)


def chunks_in(data):
    at = 8
    while at < len(data):
        (length,) = struct.unpack_from(">I", data, at)
        yield data[at + 4 : at + 8], data[at : (at := at + length + 12)]


def repainted(data, edit):
    """As by an editor that keeps the chunks that it does not know."""
    edit(Image.open(io.BytesIO(data)).convert("RGB")).save(file := io.BytesIO(), "PNG")
    kept = b"".join(chunk for kind, chunk in chunks_in(data) if kind[:1].islower())
    return file.getvalue()[:33] + kept + file.getvalue()[33:]


def flipped(picture):
    return picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)


@pytest.mark.parametrize("options", [{"style": "lines"}, {"bare": True}])
def test_a_record_counts_only_while_the_pixels_are_the_same(options):
    maze = generate(15, border=True, entrances=("right", "left"), seed=1)
    data = dumps(maze, "png", **options)
    assert whole(loads(repainted(data, lambda picture: picture))) == whole(maze)
    found = loads(repainted(data, flipped))
    assert found == Maze([row[::-1] for row in maze.tolist()]) != maze
    assert found.goal != maze.goal


def test_an_edited_graph_is_not_read_as_a_grid():
    with pytest.raises(FormatError, match="on a graph has been edited"):
        loads(repainted(dumps(WRAPPED, "png"), flipped))


def colours(maze, **options):
    picture = Image.open(io.BytesIO(dumps(maze, "png", scale=1, **options))).convert("RGB")
    return [
        [picture.getpixel((col, row)) for col in range(picture.width)]
        for row in range(picture.height)
    ]


@pytest.mark.parametrize("options", [{}, {"heat": True}, {"route": True}, {"frame": True}])
def test_the_plain_png_of_a_masked_maze_has_an_outside(options):
    assert whole(loads(dumps(ROUND, "png", **options))) == whole(ROUND)
    shown, first = colours(ROUND, **options), int("frame" in options)
    for row, col in ((r, c) for r in range(31) for c in range(31) if ROUND[r, c]):
        cells = [(r, c) for r in range(1, 31, 2) for c in range(1, 31, 2) if not ROUND[r, c]]
        is_beside = any(max(abs(r - row), abs(c - col)) == 1 for r, c in cells)
        assert shown[row + first][col + first] == (BLACK if is_beside else (255, 255, 254))


@pytest.mark.parametrize(
    "how", [{"entrances": ("top", "center")}, {"entrances": "corners", "pad_to": 25}]
)
def test_the_plain_png_shows_ends_that_are_no_gap(how):
    maze = generate(21, border=True, seed=1, **how)
    shown = colours(maze)
    assert [shown[row][col] for row, col in (maze.start, maze.goal)] == [GREEN, BLUE]


@pytest.mark.parametrize(
    ("maze", "options"),
    [
        (generate(21, seed=1), {}),
        (generate(21, border=True, entrances="random", rooms=2, seed=1), {}),
        (generate(21, border=True, pad_to=(26, 30), seed=1), {}),
        (generate(21, pad_to=24, seed=1), {}),
        (scatter(20, density=0.6, seed=1), {}),
        (generate(31, border=True, mask=DISC, entrances=("left", "center")), {"bare": True}),
    ],
)
def test_other_mazes_are_bare_squares(maze, options):
    assert colours(maze, **options) == maze.tolist(BLACK, WHITE)
