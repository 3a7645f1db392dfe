"""A file of 0 and 1 is refused if its zeros make a maze and its ones do not."""

import io

import pytest

import mazecore
from mazecore import FormatError, Maze, dumps, generate, load_batch, loads

FORMATS = "matrix", "csv", "json", "npy", "npz", "pbm"
DISC = [[(r - 15) ** 2 + (c - 15) ** 2 < 210 for c in range(31)] for r in range(31)]
MAZES = [
    generate(21, border=True, seed=1),
    generate((7, 7), border=True, entrances="corners", seed=1),
    generate(101, border=True, entrances="farthest", loops=40, seed=1),
    generate(21, border=True, rooms=1, braid=1, seed=1),
    generate(31, border=True, mask=DISC, seed=1),
    generate(21, seed=1),
    generate((31, 75), algorithm="kruskal", braid=0.5, seed=1),
]


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("maze", MAZES)
def test_an_inverted_file_is_refused_until_its_wall_is_named(maze, format):
    inverse = Maze(maze.tolist(0, 1))
    data = dumps(inverse, format)
    for _ in range(2):
        with pytest.raises(
            FormatError, match="the 0s make a maze's walls.* wall=0, or else wall=1"
        ):
            loads(data)
    assert (loads(data, wall=0), loads(data, wall=1)) == (maze, inverse)
    assert loads(dumps(maze, format)) == maze


@pytest.mark.parametrize("format", ["npy", "csv", "json", "pbm"])
def test_an_inverted_batch_is_refused(format):
    batch = mazecore.generate_batch(5, 11, border=True, seed=1)
    inverses = [maze.tolist(0, 1) for maze in batch]
    if format in ("npy", "json"):
        data = dumps(inverses, "npy") if format == "npy" else str(inverses)
    else:
        data = (b"" if format == "pbm" else "\n").join(dumps(grid, format) for grid in inverses)
    data = data.encode() if isinstance(data, str) else data
    with pytest.raises(FormatError, match="wall=0"):
        load_batch(io.BytesIO(data))
    assert load_batch(io.BytesIO(data), wall=0).grids == batch.grids


def test_what_mazecore_makes_is_not_taken_for_inverted():
    for seed in range(150):
        how = {"size": (9 + seed % 5 * 2, 11 + seed % 7 * 4), "border": seed % 2, "seed": seed}
        broken = generate(15, border=True, entrances="corners", seed=seed).tolist()
        row, col = mazecore.solve(broken)[5]
        broken[row][col] = 1
        grids = (
            generate(algorithm=mazecore.ALGORITHMS[seed % 11], **how),
            generate(braid=1, **how),
            mazecore.scatter(density=(0, 1), **how),
            mazecore.scatter(density=(0, 1), on="walls", **how),
            Maze(broken),
        )
        for grid in grids:
            assert loads(dumps(grid, "npy")) == grid


@pytest.mark.parametrize("format", ["pbm", "npz"])
def test_our_own_file_says_that_it_only_looks_inverted(format):
    maze = mazecore.generate((7, 9), braid=0.25, seed=311)  # its outer ring is all open
    with pytest.raises(mazecore.FormatError, match="ambiguous"):
        mazecore.loads(mazecore.dumps(maze, "csv"))
    assert mazecore.loads(mazecore.dumps(maze, format)) == maze
