"""A packed maze, a view of a buffer and a window all answer as the maze in bytes does."""

import gc
import io
import json
import mmap
import pickle
import random
import sys

import pytest

import mazecore
from mazecore import FormatError, Maze, World, dumps, generate, load, loads, solve
from mazecore._cli import main
from mazecore._formats.table import FORMATS
from mazecore._native.grid import Squares
from oracles import random_grid

RECIPES = [
    {"size": (1, 9)},
    {"size": (31, 17), "algorithm": "kruskal"},
    {"size": (41, 65), "border": True, "entrances": "farthest", "rooms": 2, "loops": 5},
    {"size": (21, 23), "border": True, "entrances": ("top", "center"), "pad_to": 24},
    {"mask": [[abs(r - 10) + abs(c - 10) < 11 for c in range(21)] for r in range(21)]},
    {"size": (301, 523), "border": True, "entrances": "corners"},
]


def bits_of(rows):
    """The layout of numpy.packbits, written out."""
    texts = ("".join(map(str, row)).ljust(-(-len(row) // 8) * 8, "0") for row in rows)
    return b"".join(int(text, 2).to_bytes(len(text) // 8, "big") for text in texts)


def packed_copy(rows):
    return Maze.from_buffer(bits_of(rows), (len(rows), len(rows[0])), packed=True)


def outcome(call, *arguments, **options):
    try:
        return call(*arguments, **options)
    except ValueError as error:
        return str(error)


@pytest.mark.usefixtures("each_cpu")
@pytest.mark.parametrize("seed", range(60))
def test_any_grid_answers_the_same_in_bits(seed):
    rows, draw = random_grid(seed, longest=80), random.Random(seed)
    plain, packed = Maze(rows), packed_copy(rows)
    assert (packed, hash(packed), str(packed)) == (plain, hash(plain), str(plain))
    assert (packed.tolist(), list(packed), bytes(packed)) == (rows, rows, bytes(plain))
    for name in ("check", "stats", "solve", "farthest_pair", "distances", "exits", "difficulty"):
        assert outcome(getattr(mazecore, name), packed) == outcome(getattr(mazecore, name), plain)
    top, left = (draw.randrange(side) for side in plain.shape)
    height, width = draw.randint(1, len(rows) - top), draw.randint(1, len(rows[0]) - left)
    part = packed.window(top, left, height, width)
    assert part.packed
    assert part.tolist() == [row[left : left + width] for row in rows[top : top + height]]
    assert (part, packed[top, left]) == (
        packed[top : top + height, left : left + width],
        part[0, 0],
    )


@pytest.mark.parametrize("recipe", RECIPES)
def test_generating_into_bits_or_a_buffer_keeps_all_that_is_known(recipe):
    plain = generate(seed=3, **recipe)
    memory = bytearray(b"\xff" * (plain.shape[0] * plain.shape[1]))
    viewed = generate(seed=3, packed=True, out=memory, **recipe)
    assert memory.startswith(bits_of(plain.tolist()))
    made = generate(seed=3, packed=True, **recipe)
    for maze in (viewed, made, pickle.loads(pickle.dumps(viewed)), Maze(viewed)):
        assert (maze, maze.packed) == (plain, True)
        for name in ("start", "goal", "rooms", "lattice", "seed", "index", "options"):
            assert getattr(maze, name) == getattr(plain, name)
    assert mazecore.scale(made, corridor=3) == mazecore.scale(plain, corridor=3)


@pytest.mark.parametrize("format", sorted(FORMATS.keys() - {"pdf", "parquet"}))
@pytest.mark.parametrize("recipe", RECIPES[1:5])
def test_each_format_writes_the_same_file(recipe, format):
    if format == "gif":
        pytest.importorskip("PIL")
    plain, packed = (generate(seed=3, packed=packed, **recipe) for packed in (False, True))
    route = FORMATS[format].shows_route or None
    assert outcome(dumps, packed, format, route=route) == outcome(dumps, plain, format, route=route)


def test_the_whole_maze_is_never_unpacked(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    maze = generate(1501, border=True, entrances=("top", "center"), seed=1, packed=True)
    blank = Squares.blank

    def refuse_whole(shape, packed, *words):
        assert packed or shape != maze.shape
        return blank(shape, packed, *words)

    monkeypatch.setattr(Squares, "blank", staticmethod(refuse_whole))
    for call in (mazecore.check, mazecore.stats, mazecore.farthest_pair, pickle.dumps, hash):
        call(maze)
    route = solve(maze)
    for name in "pbm npy png npz txt svg lines box blocks csv json map tmx".split():  # noqa: SIM905
        mazecore.save(maze, f"m.{name}", route=route if name in ("png", "svg", "txt") else None)
    for name in ("m.pbm", "m.npy", "m.png"):
        assert load(name, packed=True) == maze
    for command in ("solve m.pbm -o s.png", "stats m.pbm", "convert m.png o.png --fit 99"):
        assert main(command.split()) == 0
    assert route._listed is None
    with pytest.raises(AssertionError):
        maze.tobytes()


@pytest.mark.parametrize("packed", [False, True])
def test_a_view_follows_its_buffer_and_then_lets_it_close(packed):
    memory = mmap.mmap(-1, 21 * 21)
    mazecore.generate_into(memory, 21, seed=1, packed=packed)
    maze = Maze.from_buffer(memory, 21, packed=packed, start=(0, 2), goal=(20, 0))
    route, first_hash = solve(maze), hash(maze)
    assert route == solve(generate(21, seed=1), (0, 2), (20, 0))
    mazecore.generate_into(memory, 21, seed=2, packed=packed)
    assert maze == generate(21, seed=2)
    assert hash(maze) == hash(generate(21, seed=2)) != first_hash
    if sys.implementation.name == "cpython":  # PyPy locks no buffer
        with pytest.raises(BufferError):
            memory.close()
    del maze
    gc.collect()
    memory.close()


@pytest.mark.parametrize("packed", [False, True])
def test_a_spoilt_buffer_gives_answers_or_errors(packed):
    memory, draw = bytearray(41 * 41), random.Random(1)
    maze = generate(41, border=True, entrances="corners", packed=packed, out=memory)
    calls = [getattr(mazecore, name) for name in ("check", "stats", "solve", "explore", "exits")]
    calls += [str, Maze.tolist]
    calls += [
        lambda m, f=f: dumps(m, f) for f in sorted(FORMATS.keys() - {"pdf", "gif", "parquet"})
    ]
    memory[:] = draw.randbytes(len(memory))
    outcomes = [outcome(call, maze) for call in calls]
    assert packed or all("must be 0 or 1" in found for found in outcomes)
    assert not packed or outcomes[0] == mazecore.check(maze.tolist())


@pytest.mark.parametrize(
    ("buffer", "options", "cause"),
    [
        (bytes(5), {"size": (3, 9), "packed": True}, "too short"),
        (
            b"\0\x10",
            {"size": (2, 3), "packed": True},
            "padding bit set after the 3 squares of row 1",
        ),
        (b"\0\2", {"size": (1, 2)}, r"holds 2 at \(0, 1\)"),
        (bytes(4), {}, "give a size"),
        (b"\x80", {"size": (1, 3), "packed": True, "start": (0, 0)}, "in a wall"),
        ([0], {"size": 1}, "must be a buffer"),
    ],
)
def test_a_bad_buffer_is_refused(buffer, options, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        Maze.from_buffer(buffer, **options)


class Pipe(io.RawIOBase):
    def __init__(self, data):
        self.read = io.BytesIO(data).read


@pytest.mark.parametrize("opened", [io.BytesIO, Pipe])
@pytest.mark.parametrize("format", ["pbm", "npy", "png", "text"])
@pytest.mark.parametrize("packed", [False, True])
def test_a_window_of_a_file(format, packed, opened):
    maze = generate((301, 2051), border=True, seed=1)
    data = dumps(maze, format)
    data = data.encode() if format == "text" else data
    for top, left, rows, cols in ((0, 0, 1, 1), (290, 2043, 11, 8), (7, 8, 280, 1999)):
        part = load(opened(data), packed=packed, window=(top, left, rows, cols))
        assert (part, part.packed) == (maze[top : top + rows, left : left + cols], packed)
    assert load(opened(data), shape=maze.shape, window=(1, 2, 3, 4)) == maze[1:4, 2:6]
    with pytest.raises(ValueError, match="outside the 301 x 2051 maze"):
        load(opened(data), window=(300, 0, 2, 2))
    with pytest.raises(FormatError, match="truncated|ragged"):
        load(opened(data[:-20]), window=(0, 0, 2, 2))


@pytest.mark.parametrize("format", ["pbm", "npy"])
def test_a_window_reads_only_its_own_rows(format, tmp_path):
    class Counting(io.FileIO):
        total = 0

        def read(self, count):
            self.total += len(data := super().read(count))
            return data

    mazecore.save(maze := generate(3001, seed=1), path := tmp_path / f"m.{format}")
    with Counting(path) as file:
        assert load(file, window=(2000, 5, 10, 10)) == maze[2000:2010, 5:15]
    assert file.total <= 2**16 + 10 * 3001


def test_a_window_of_an_array_in_column_order(tmp_path):
    numpy = pytest.importorskip("numpy")
    maze = generate((21, 41), seed=1)
    numpy.save(path := tmp_path / "m.npy", numpy.asfortranarray(maze, "float32"))
    assert load(path, window=(3, 5, 7, 11), packed=True) == maze[3:10, 5:16]
    assert load(path, packed=True) == maze


def test_the_spare_bits_of_a_pbm_do_not_count():
    maze = loads(b"P4 3 2 \x1f\x9f", packed=True)
    assert pickle.dumps(maze) == pickle.dumps(packed_copy([[0, 0, 0], [1, 0, 0]]))


def test_the_command_line_takes_a_window(tmp_path, capsys):
    mazecore.save(maze := generate(41, seed=1), path := tmp_path / "m.npz")
    assert main(["convert", str(path), "-", "--format", "json", "--window", "1,2,3,4"]) == 0
    assert json.loads(capsys.readouterr().out) == maze[1:4, 2:6].tolist()
    assert main(["check", str(path), "--window", "40,0,2,2"]) == 2
    assert "reaches outside" in capsys.readouterr().err


@pytest.mark.parametrize("labels", [{}, {"steps": (30, 60), "fields": ["moves"], "unique": True}])
def test_a_packed_batch(labels, monkeypatch):
    monkeypatch.setattr("mazecore._make.batch_maker._SCRATCH_BYTES", 1000)
    plain, packed = (
        mazecore.generate_batch(23, (11, 19), seed=1, packed=packed, **labels)
        for packed in (False, True)
    )
    assert packed.grids.shape == (23, 11, 3)
    assert packed.grids.tobytes() == b"".join(bits_of(maze.tolist()) for maze in plain)
    assert {**packed.arrays, "grids": 0} == {**plain.arrays, "grids": 0}
    assert list(pickle.loads(pickle.dumps(packed.take([5, 2])))) == [plain[5], plain[2]]
    for call in (mazecore.stats, mazecore.exits, mazecore.Batch.render, lambda b: dumps(b, "npz")):
        assert call(packed) == call(plain)
    assert list(mazecore.solve_batch(packed, (0, 0), (0, 2))) == list(plain)
    for format in ("npy", "text", "pbm"):
        expected = str(outcome(dumps, plain, format)).replace("batch.grids", "batch.render()")
        assert str(outcome(dumps, packed, format)) == expected
    assert dumps(packed.render(), "npy") == dumps(plain.grids, "npy")


@pytest.mark.parametrize("format", ["pbm", "png", "text", "npz", "tmj"])
def test_a_window_of_the_whole_file_keeps_the_ends(format):
    maze = generate(21, border=True, entrances=("top", "center"), seed=1)
    found = loads(dumps(maze, format), window=(0, 0, 21, 21))
    assert (found, found.start, found.goal) == (maze, maze.start, maze.goal)


def test_a_window_of_a_world_may_be_packed():
    world = World(1001, algorithm="jigsaw", seed=1)
    part = world.window(3, 5, 70, 99, packed=True)
    assert (part.packed, part) == (True, generate(1001, algorithm="jigsaw", seed=1)[3:73, 5:104])


@pytest.mark.parametrize("diagonal", [False, True])
def test_a_long_route_is_read_without_being_listed(diagonal):
    maze = generate(1201, seed=2, rooms=9)
    route = solve(maze, *mazecore.farthest_pair(maze), diagonal=diagonal)
    squares = list(route)
    assert len(squares) == len(route) > 2**16
    assert all(abs(a - c) <= 1 >= abs(b - d) for (a, b), (c, d) in zip(squares, squares[1:]))
    for key in (0, 511, 512, 513, -1, slice(500, 1030), slice(None, None, -7), slice(9, None, 999)):
        assert route[key] == squares[key]
    top, left = (max(0, min(n - 40, 1100)) for n in squares[40_000])
    marks, on_route = route.window(top, left, 90, 70), set(squares)
    assert marks == [[(top + r, left + c) in on_route for c in range(70)] for r in range(90)]
    assert dumps(maze.window(top, left, 90, 70), "text", route=marks).count("+") == sum(
        bytes(marks)
    )
    assert route._listed is None
    assert pickle.loads(pickle.dumps(route)) == route == squares
    with pytest.raises(ValueError, match="reaches outside"):
        route.window(1200, 0, 2, 2)


ENTRANCES = ["corners", "random", ("left", "right"), ("bottom", "center"), ((0, 1), (1, 0))]


@pytest.mark.parametrize("entrances", ENTRANCES)
@pytest.mark.parametrize("shape", [(3, 5), (515, 771)])
def test_a_world_has_the_entrances_of_generate(entrances, shape):
    options = {"border": True, "seed": 4, "entrances": entrances}
    world = pickle.loads(pickle.dumps(World(shape, **options)))
    maze = generate(shape, algorithm="tiled", **options)
    assert (world[:, :], world.start, world.goal) == (maze, maze.start, maze.goal)
    assert solve(world) == solve(maze) == list(world.route())
    assert world.route().window(0, 0, *shape) == solve(maze).window(0, 0, *shape)
    for call in (mazecore.check, mazecore.stats, mazecore.distances, mazecore.difficulty):
        assert call(world) == call(maze)
    for format in ("pbm", "png", "blocks", "npz"):
        assert dumps(world, format) == dumps(maze, format)
    assert (Maze(world).goal, Maze(world).options) == (maze.goal, maze.options)
    assert world != World(shape, border=True, seed=4)


def test_a_world_with_entrances_is_never_built(monkeypatch, tmp_path):
    monkeypatch.delattr(World, "_built")
    monkeypatch.chdir(tmp_path)
    for ends in ("corners", "top,center"):
        for name in ("m.pbm", "m.png"):
            command = f"generate 601 --algorithm tiled --border --entrances {ends} -o {name}"
            assert main(command.split()) == 0
            assert solve(load(name)).goal == ((600, 599) if ends == "corners" else (299, 299))
    assert mazecore.check(World(601, border=True, entrances="random")).open == 2 * 300**2 + 1
    vast = World(2**62 - 1, border=True, entrances=("center", "right"), seed=1)
    assert (vast.start, vast.goal) == ((2**61 - 1, 2**61 - 1), (2**61 - 1, 2**62 - 2))
    assert vast[vast.goal] == 0
    assert vast.goal in vast.route()


def test_a_world_refuses_what_needs_a_search_or_is_in_its_wall():
    with pytest.raises(ValueError, match="needs a search"):
        World(9, border=True, entrances="farthest")
    with pytest.raises(ValueError, match=r"goal \(0, 3\) is in a wall"):
        World(9, border=True, entrances="corners").route(goal=(0, 3))
