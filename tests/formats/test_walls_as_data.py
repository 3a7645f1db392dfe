"""Two tables of walls, and JSON with an object for each square or cell."""

import io
import json

import pytest

from mazecore import FormatError, Maze, generate, load_batch, loads, solve

MAZE = generate(cells=(3, 4), border=True, seed=5)
LEVEL, UPRIGHT = MAZE.horizontal_walls(), MAZE.vertical_walls()


@pytest.mark.parametrize("cells", [(1, 1), (1, 5), (5, 1), (2, 2), (3, 4), (9, 6)])
def test_from_walls_undoes_the_two_methods(cells):
    maze = generate(cells=cells, border=True, seed=1, braid=0.5)
    assert Maze.from_walls(maze.horizontal_walls(), maze.vertical_walls()) == maze


def test_from_walls_keeps_the_doors_of_an_outer_wall():
    squares = (maze := generate(9, border=True, entrances="corners", seed=1)).tolist()
    tables = [row[1::2] for row in squares[::2]], [row[::2] for row in squares[1::2]]
    assert Maze.from_walls(*tables) == maze


@pytest.mark.parametrize(
    ("tables", "cause"), [((LEVEL, LEVEL), "h x w cells need"), (([[2]], [[], []]), "holds 2")]
)
def test_from_walls_refuses(tables, cause):
    with pytest.raises(ValueError, match=cause):
        Maze.from_walls(*tables)


def test_small_and_uncarved_mazes_are_not_taken_for_tables_with_an_outer_wall():
    for seed in range(40):
        maze = generate(cells=(2 + seed % 2, 2 + seed % 3), border=True, seed=seed)
        assert loads(repr([maze.horizontal_walls(), maze.vertical_walls()])) == maze
    assert loads(repr([[[1] * 4] * 2, [[1] * 3] * 3])).shape == MAZE.shape


def test_an_npz_of_two_tables():
    pytest.importorskip("numpy").savez(file := io.BytesIO(), v=UPRIGHT, h=LEVEL)
    assert loads(file.getvalue()) == MAZE


def test_zero_may_be_the_wall():
    flipped = [[[1 - wall for wall in row] for row in table] for table in (LEVEL, UPRIGHT)]
    assert loads(repr(flipped), wall=0) == MAZE


def test_two_mazes_and_ragged_rows_are_no_tables():
    two = "5 5\n" + "\n".join(["11111\n10001\n11101\n10001\n11111\n"] * 2)
    for text in (two, "0 1 0\n0 1\n0 1\n"):
        with pytest.raises(FormatError):
            loads(text)
    assert len(load_batch(io.StringIO(two[4:]))) == 2


def test_cells_that_give_only_two_sides_or_a_list():
    cells = [[(2 * row + 1, 2 * col + 1) for col in range(4)] for row in range(3)]
    for cell in (
        lambda r, c: {"rightWall": bool(MAZE[r, c + 1]), "bottomWall": bool(MAZE[r + 1, c])},
        lambda r, c: {"walls": [MAZE[r - 1, c], MAZE[r, c + 1], MAZE[r + 1, c], MAZE[r, c - 1]]},
    ):
        assert loads(json.dumps([[cell(*at) for at in row] for row in cells])) == MAZE


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ([[{"wall": True}, {"wall": "no"}]], "true or false"),
        ([[{"wall": True}, {}]], "only some"),
        ([[{"wall": True}], []], "ragged"),
        ([[{"type": "wall"}, {"type": "lava"}]], "'lava' is neither"),
        ([{"id": 1, "answer": "UD"}], "not a grid"),
        ([[{"colour": 1}]], "not squares or cells"),
        ([{"x": 0, "y": 0, "wall": 1}, {"x": 1, "y": 1, "wall": 1}], "truncated"),
        ([[dict(n=1, e=1, s=1, w=1), dict(n=1, e=1, s=1, w=0)]], "disagree"),  # noqa: C408
    ],
)
def test_objects_that_are_refused(value, cause):
    with pytest.raises(FormatError, match=cause) as caught:
        loads(json.dumps(value, indent=1))
    assert "wall=" not in str(caught.value)


@pytest.mark.parametrize(
    ("start", "goal", "ends"),
    [
        ({"x": 2, "y": 0}, {"x": 0, "y": 1}, ((0, 2), (1, 0))),
        ([0, 3], [1, 0], ((0, 3), (1, 0))),
        ([3, 0], [0, 1], ((0, 3), (1, 0))),
        ([0, 0], [1, 1], ((0, 0), (1, 1))),
        ([0, 1], [1, 0], None),
    ],
)
def test_ends_that_json_states(start, goal, ends):
    maze = loads(json.dumps({"grid": [[0] * 4, [0, 0, 1, 1]], "start": start, "end": goal}))
    if ends:
        assert (maze.start, maze.goal) == ends
    else:
        with pytest.raises(ValueError, match="ends are unknown"):
            solve(maze)
