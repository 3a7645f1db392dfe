import copy
import io
import operator
import pickle

import pytest

import mazecore
from mazecore import (
    Maze,
    World,
    check,
    distances,
    generate,
    generate_batch,
    loads,
    solve,
)
from oracles import grid_of, random_grid
from reference.ends import open_squares

GRID = grid_of("00010 11010 01000 01110 00000")


def test_reading_squares():
    maze = Maze(GRID)
    assert (maze.shape, len(maze), maze[1, 0], maze[-1, -1], maze[2][1]) == ((5, 5), 5, 1, 0, 1)
    assert maze.tolist() == [list(row) for row in maze] == maze.data.tolist() == GRID
    assert maze.tobytes() == b"".join(map(bytes, GRID))
    assert maze[1:3, 2:].tolist() == [[0, 1, 0], [0, 0, 0]]
    assert maze.tolist(wall=0, open=1)[0] == [1, 1, 1, 0, 1]
    assert maze.tolist("#", " ")[0] == list("   # ")
    assert str(maze) == "...#.\n##.#.\n.#...\n.###.\n....."
    assert repr(generate(101, seed=7, index=2)) == "<Maze 101 x 101, seed=7, index=2>"
    with pytest.raises(IndexError, match="5 is out of range"):
        maze[0, 5]


def test_it_is_an_immutable_copy():
    buffer = bytearray(4)
    maze = Maze(memoryview(buffer).cast("B", (2, 2)))
    buffer[0] = 1
    assert maze[0, 0] == 0
    assert maze.data.readonly
    assert maze[0].data.readonly
    with pytest.raises(AttributeError):
        maze.seed = 1


def test_equality_is_by_shape_and_squares():
    maze = generate(9, seed=1)
    assert {maze, Maze(maze.tolist())} == {maze}
    assert Maze([[0, 0]]) != Maze([[0], [0]])
    assert maze != generate(9, seed=2)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickle_keeps_all_that_it_knows(protocol):
    maze = generate((9, 13), border=True, entrances="farthest", rooms=1, seed=5, index=6)
    for other in (pickle.loads(pickle.dumps(maze, protocol)), copy.deepcopy(maze), Maze(maze)):
        assert other == maze
        for name in ("seed", "index", "start", "goal", "lattice", "rooms"):
            assert getattr(other, name) == getattr(maze, name)


def test_walls_between_cells():
    for maze in (Maze(GRID), loads(str(Maze([[1] * 7, *([1, *row, 1] for row in GRID), [1] * 7])))):
        assert maze.horizontal_walls() == [[1, 0, 0], [0, 1, 0]]
        assert maze.vertical_walls() == [[0, 1], [1, 0], [0, 0]]
    assert generate(cells=(1, 3)).horizontal_walls() == []
    assert generate(cells=(2, 1), border=True).vertical_walls() == [[], []]


def test_lattice_is_inferred_only_when_one_fits():
    shaped = generate(21, border=True, rooms=2, entrances="corners", loops=3, seed=1)
    assert Maze(shaped.tolist()).lattice == (1, 1)
    assert Maze(GRID).lattice == (0, 0)
    assert Maze([[0, 0, 0]]).lattice is None
    assert Maze([[0, 0, 0]], lattice=(0, 0)).vertical_walls() == [[0]]
    with pytest.raises(ValueError, match="lattice="):
        Maze([[0, 0], [0, 0]]).horizontal_walls()


@pytest.mark.parametrize("seed", range(20))
def test_edges_join_open_neighbours(seed):
    grid = random_grid(seed)
    squares = set(open_squares(grid))
    pairs = [((r, c), to) for r, c in squares for to in ((r + 1, c), (r, c + 1)) if to in squares]
    assert sorted(Maze(grid).edges()) == sorted(pairs)


def test_array_indexing_and_pickle():
    steps = distances([[0, 0, 1], [1, 0, 0]], (0, 0))
    assert steps == pickle.loads(pickle.dumps(steps)) == [[0, 1, -1], [-1, 2, 3]]
    assert (steps.shape, steps[1, -1], steps[1][1], steps[1:].tolist()) == (
        (2, 3),
        3,
        2,
        [[-1, 2, 3]],
    )
    assert (steps.data.format, len(steps.tobytes())) == ("i", 24)


def test_numpy_wraps_it_and_any_numeric_array_is_a_grid():
    numpy = pytest.importorskip("numpy")
    maze = generate((5, 9), seed=1)
    array = numpy.asarray(maze)
    assert numpy.shares_memory(array, numpy.asarray(maze))
    assert (array.dtype, array.flags.writeable, array.tolist()) == ("uint8", False, maze.tolist())
    for dtype in ("bool", "int64", ">i2", "float16", "float64", "object"):
        assert Maze(array.astype(dtype)) == Maze(numpy.asfortranarray(array, dtype)) == maze
    assert Maze(-(0.0 - array)) == Maze(list(array.astype(int))) == maze
    assert Maze(array[::-1, ::2]).tolist() == array[::-1, ::2].tolist()
    with pytest.raises(ValueError, match=r"holds 257 at \(0, 1\)"):
        Maze(numpy.array([[0, 257]]))


def test_pillow_takes_it():
    image = pytest.importorskip("PIL.Image")
    maze = generate((5, 9), seed=1)
    assert image.fromarray(maze).tobytes() == maze.tobytes()


@pytest.mark.parametrize("number", [1, 1.0, True])
@pytest.mark.parametrize("compare", [operator.eq, operator.ne, operator.lt, operator.ge])
def test_comparing_with_a_number_is_refused(compare, number):
    maze, batch = Maze(GRID), generate_batch(2, 5, solved=True)
    for array in (batch.steps, batch.grids, maze, maze[0], solve(maze), World(9)):
        for pair in ((array, number), (number, array)):
            with pytest.raises(TypeError, match="numpy.asarray|not supported"):
                compare(*pair)


def test_other_comparisons_keep_their_answers():
    steps = distances([[0, 0, 1], [1, 0, 0]], (0, 0))
    assert [3 in steps, 4 in steps, [-1, 2, 3] in steps, [2] in steps[0]] == [True, False] * 2
    assert not any(steps == other for other in (None, "", [0, 1], [[[0]] * 3] * 2))
    numpy = pytest.importorskip("numpy")
    assert numpy.sum(steps == numpy.float64(-1)) == numpy.sum(numpy.int8(-1) == steps) == 2


def test_a_bool_is_true_for_any_byte_but_zero():
    bools = memoryview(bytes(255 * square for row in GRID for square in row)).cast("?", (5, 5))
    assert Maze(bools) == Maze(GRID)
    assert check(bools) == check(GRID)
    assert generate(5, mask=memoryview(b"\2" * 25).cast("?", (5, 5)), seed=1) == generate(5, seed=1)
    numpy = pytest.importorskip("numpy")
    numpy.save(file := io.BytesIO(), numpy.asarray(bools))
    assert 255 in file.getvalue()
    assert loads(file.getvalue()) == Maze(numpy.asarray(bools).T.copy().T) == Maze(GRID)


def test_a_slice_has_its_mazes_lattice_whether_or_not_that_was_read():
    assert Maze([[0, 0, 0], [1, 1, 0], [0, 0, 0]])[0:1].lattice == (0, 0)
    for seed in range(30):
        grid = generate(7, border=seed % 2, seed=seed).tolist()
        unread, read, key = Maze(grid), Maze(grid), (slice(seed % 5, 5), slice(seed % 3, None))
        assert read.lattice is not None
        assert unread[key].lattice == read[key].lattice


WITH_CORNERS = generate(11, border=True, entrances="corners", seed=1)
SOLVED = generate_batch(5, 11, seed=1, solved=True)


def test_a_row_of_positions_is_an_index():
    start = SOLVED.starts[0]
    assert [SOLVED[0][start], mazecore.World(11, seed=1)[start]] == [0, 0]
    assert WITH_CORNERS[mazecore.wall_rectangles(WITH_CORNERS)[0][:2]] == 1


def test_rows_with_no_items_are_still_rows():
    batch = mazecore.solve_batch([[[0, 0]]] * 2, (0, 0), (0, 0), fields=["moves"])
    assert batch.moves.tolist() == [[], []]


@pytest.mark.parametrize("shape", [(1, 1), (1, 2_000_001), (3001, 701)], ids=str)
def test_str_is_the_text_format(shape):
    maze = Maze(generate(shape, seed=1), start=(0, 0), goal=(shape[0] - 1, shape[1] - 1))
    assert str(maze) + "\n" == mazecore.dumps(maze, "text")
