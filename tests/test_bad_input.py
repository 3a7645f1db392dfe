"""Bad input gets an error that names its cause, and leaves the caller's buffer alone."""

import array
import io
import mmap
import sys

import pytest

import mazecore
from mazecore import (
    Graph,
    check,
    generate,
    generate_batch,
    generate_into,
    generate_on,
    save,
)
from mazecore._base import machine
from oracles import grid_of, needs_linux, run_python

FULL = [[1] * 9] * 9
BAD_OPTIONS = [
    ({"size": 8}, ValueError, "use 7 or 9.*cells="),
    ({"size": (9, 4)}, ValueError, "use 3 or 5"),
    ({"size": 0}, ValueError, "size must be at least 1, not 0"),
    ({"size": -3}, ValueError, "not -3"),
    ({"size": 9.0}, TypeError, "size must be an int, not float"),
    ({"size": True}, TypeError, "not bool"),
    ({"size": "9"}, TypeError, "not str"),
    ({"size": (9, 9, 9)}, ValueError, r"size must be \(rows, cols\)"),
    ({"size": 1, "border": True}, ValueError, "at least 3"),
    ({"size": 10**5000 + 1}, ValueError, "too large"),
    ({"size": None}, TypeError, "size"),
    ({"cells": 5}, TypeError, "exactly one of size"),
    ({"size": None, "cells": 0}, ValueError, "cells must be at least 1"),
    ({"border": "yes"}, TypeError, "border must be True or False"),
    ({"algorithm": "bfs"}, ValueError, "'bfs'; choose from dfs, kruskal, tiled"),
    ({"seed": -1}, ValueError, "seed must be from 0"),
    ({"seed": 2**64}, ValueError, "seed must be from 0"),
    ({"seed": 1.5}, TypeError, "seed must be an int, a str"),
    ({"seed": True}, TypeError, "seed"),
    ({"origin": (1, 0)}, ValueError, "not a cell; cells are on even"),
    ({"origin": (0, 0), "border": True}, ValueError, "cells are on odd"),
    ({"origin": (10, 0)}, ValueError, "outside the 9 x 9 grid"),
    ({"origin": (-2, 0)}, ValueError, "outside"),
    ({"origin": (0, 0), "algorithm": "kruskal"}, ValueError, "cannot use origin.*dfs"),
    ({"bias": 0.5}, ValueError, "cannot use bias.*growing-tree"),
    ({"bias": 2, "algorithm": "growing-tree"}, ValueError, "bias must be from 0 to 1"),
    ({"braid": float("nan")}, ValueError, "braid must be from 0 to 1"),
    ({"braid": "all"}, TypeError, "braid must be a number"),
    ({"threads": 0}, ValueError, "threads must be at least 1"),
    ({"progress": 3}, TypeError, "progress must be a function"),
    ({"mask": FULL, "algorithm": "eller"}, ValueError, "cannot use mask.*wilson"),
    ({"mask": [[1]]}, ValueError, r"mask has shape \(1, 1\)"),
    ({"mask": [[0] * 9] * 9}, ValueError, "mask is empty"),
    ({"mask": [[2] * 9] * 9}, ValueError, "mask holds 2"),
    (
        {"mask": grid_of("111101111 " * 9)},
        ValueError,
        r"2 pieces.*\(0, 0\), \(0, 6\).*allow_pieces",
    ),
    ({"mask": grid_of("001111111 " * 9), "origin": (0, 0)}, ValueError, "outside the mask"),
    ({"allow_pieces": True}, ValueError, "without a mask"),
    ({"rooms": [(0, 0, 5, 5), (4, 4, 3, 3)]}, ValueError, r"\(4, 4, 3, 3\) overlaps room \(0, 0"),
    ({"rooms": [(0, 0, 3, 3)], "border": True}, ValueError, "overlaps the border"),
    ({"rooms": [(6, 6, 5, 3)]}, ValueError, "leaves the maze"),
    ({"rooms": [(0, 0, 4, 3)]}, ValueError, "a cell at each corner"),
    ({"rooms": [(0, 0, 0, 3)]}, ValueError, "empty"),
    ({"rooms": (0, 0, 3, 3)}, TypeError, r"\(top, left, rows, cols\)"),
    ({"rooms": [(0, 0, 3, 3)], "mask": grid_of("011111111 " * 9)}, ValueError, "mask is false"),
    ({"rooms": 5}, ValueError, "at most 4"),
    ({"rooms": 1, "mask": grid_of("100000000 " * 9)}, ValueError, "only 0 found a space"),
    ({"loops": 17}, ValueError, "at most 16"),
    ({"loops": -1}, ValueError, "loops must be at least 0"),
    ({"entrances": "corners"}, ValueError, "border=True"),
    ({"entrances": "top", "border": True}, ValueError, "corners, farthest"),
    (
        {
            "entrances": "corners",
            "border": True,
            "mask": grid_of("000000000 " * 3 + "000111000 " * 3 + "000000000 " * 3),
        },
        ValueError,
        "reaches the outer wall",
    ),
]


@pytest.mark.parametrize(("options", "error", "message"), BAD_OPTIONS, ids=range(len(BAD_OPTIONS)))
def test_bad_options(options, error, message):
    options, buffer = {"size": 9, **options}, bytearray(b"\x07") * 999
    for call in (
        lambda: generate(**options),
        lambda: generate_into(buffer, **options),
        lambda: generate_batch(3, out=buffer, **options),
    ):
        with pytest.raises(error, match=message):
            call()
    assert buffer == b"\x07" * 999


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: bytearray(24), ValueError, "too short: it has 24 items.*needs 25"),
        (lambda: bytes(25), TypeError, "read-only"),
        (lambda: memoryview(bytearray(50))[::2], ValueError, "strided"),
        (lambda: memoryview(bytearray(35)).cast("B", (5, 7)), ValueError, r"shape \(5, 7\)"),
        (lambda: array.array("i", [0] * 25), TypeError, "4-byte items"),
        (lambda: [0] * 25, TypeError, "writable buffer"),
    ],
)
def test_bad_buffers(make, error, message):
    buffer = make()
    with pytest.raises(error, match=message):
        generate_into(buffer, 5)
    assert not any(buffer if isinstance(buffer, list) else memoryview(buffer).tobytes())


def test_bad_numpy_buffers():
    numpy = pytest.importorskip("numpy")
    for buffer in (numpy.zeros(25, object), numpy.zeros(25), numpy.zeros((5, 5), "uint8").T):
        with pytest.raises((TypeError, ValueError), match="items|strided"):
            generate_into(buffer, 5)


@pytest.mark.parametrize(
    ("grid", "error", "message"),
    [
        ([[0, 1], [0]], ValueError, "ragged: row 1 has 1"),
        ([[0, 1], [2, 0]], ValueError, r"holds 2 at \(1, 0\)"),
        ([[0, -1]], ValueError, r"holds -1 at \(0, 1\)"),
        ([[0, 0.5]], ValueError, "holds 0.5"),
        ([["0", "1"]], ValueError, "holds '0'"),
        ([[0, [0]]], ValueError, r"holds \[0\]"),
        ([], ValueError, "empty"),
        ([[]], ValueError, "empty"),
        ([0, 1], TypeError, "row 0 must be a list"),
        (["01", "10"], TypeError, "loads"),
        ("maze.txt", TypeError, "load"),
        (bytes(9), ValueError, "2 dimensions"),
        (memoryview(b"\0\0\xff\0").cast("B", (2, 2)), ValueError, r"holds 255 at \(1, 0\)"),
        (None, TypeError, "NoneType"),
    ],
)
@pytest.mark.parametrize(
    "call",
    [
        check,
        mazecore.Maze,
        mazecore.solve,
        mazecore.stats,
        mazecore.farthest_pair,
        lambda grid: mazecore.distances(grid, (0, 0)),
        lambda grid: mazecore.scale(grid, wall=2),
        lambda grid: mazecore.dumps(grid, "pbm"),
    ],
)
def test_bad_grids(call, grid, error, message):
    with pytest.raises(error, match=message):
        call(grid)


@pytest.mark.parametrize("grids", [[[[0]]], generate_batch(2, 3), generate_batch(2, 3).grids])
@pytest.mark.parametrize(
    "call", [mazecore.Maze, mazecore.solve, mazecore.distances, mazecore.scale]
)
def test_several_grids_where_one_is_needed(call, grids):
    with pytest.raises(ValueError, match=r"one maze at a time, such as batch\[0\]"):
        call(grids)


def stop(done, total):
    if done:
        raise OSError("enough")


class FullFile(io.RawIOBase):
    def write(self, data):
        raise OSError("full")


@pytest.mark.parametrize(
    "call",
    [
        lambda view: generate_into(view, loops=999),
        lambda view: generate_into(view, progress=stop),
        lambda view: generate_batch(1, 9, out=view.obj, progress=stop),
        lambda view: generate(9, mask=view),
        lambda view: mazecore.Maze(view, start=(9, 9)),
        lambda view: check(view, progress=stop),
        lambda view: mazecore.stats(view, progress=stop),
        lambda view: mazecore.solve(view, (9, 9)),
        lambda view: mazecore.distances(view, (0, 0), progress=stop),
        lambda view: mazecore.save(view, "nowhere/at/all.txt"),
        lambda view: mazecore.save(view, io.StringIO(), format="png"),
        lambda view: mazecore.save(view, 7, format="png"),
        lambda view: mazecore.dumps(view, "png", heat=(9, 9)),
        lambda view: mazecore.dumps(view, "lines"),
        *(
            lambda view, f=f: mazecore.save(view, FullFile(), format=f)
            for f in ("text", "pbm", "svg")
        ),
        *(lambda view, f=f: mazecore.dumps(view, f, progress=stop) for f in ("text", "png", "svg")),
        lambda view: mazecore.save(view, FullFile(), format="png", route=True, heat=True),
    ],
)
@pytest.mark.parametrize("first_square", [0, 9])
def test_an_error_does_not_pin_the_buffer(call, first_square):
    memory = mmap.mmap(-1, 81)
    memory[0] = first_square
    view = memoryview(memory).cast("B", (9, 9))
    with pytest.raises((OSError, TypeError, ValueError)) as caught:
        call(view)
    view.release()
    memory.close()
    assert caught.tb is not None  # the traceback was alive all along


@pytest.mark.parametrize("side", [10**7 + 1, 2**32 + 1, 2**62 - 1])
def test_too_large_is_refused(side):
    with pytest.raises(MemoryError, match="needs"):
        generate(side)
    with pytest.raises(MemoryError, match="needs"):
        generate_batch(side, 1001)
    with pytest.raises(ValueError, match="too short"):
        generate_into(bytearray(9), side)


def test_working_memory_counts_toward_the_limit(monkeypatch):
    monkeypatch.setattr(machine, "LARGE", 1)
    monkeypatch.setattr(machine, "available_memory", lambda: 1_000_000)
    buffer = bytearray(b"\x07") * 2001**2
    with pytest.raises(MemoryError, match="working memory"):
        generate_into(buffer, 2001, algorithm="prim")
    assert buffer.count(7) == len(buffer)


@needs_linux
@pytest.mark.skipif(sys.implementation.name == "pypy", reason="PyPy itself aborts at the cap")
def test_under_an_address_space_cap_large_requests_are_memory_errors():
    code = """
import mmap, resource, mazecore
grid = memoryview(mmap.mmap(-1, 12001**2)).cast("B", (12001, 12001))
used = int(open("/proc/self/statm").read().split()[0]) * mmap.PAGESIZE
resource.setrlimit(resource.RLIMIT_AS, (used + (12 << 20),) * 2)
if resource.getrlimit(resource.RLIMIT_AS)[0] == -1:  # an emulator ignores the cap
    raise SystemExit(print("uncapped"))
for call in (
    lambda: mazecore.generate(12001),
    lambda: mazecore.generate_into(grid, algorithm="kruskal"),
    lambda: mazecore.generate_batch(100_000, 31),
    lambda: mazecore.solve(grid),
    lambda: mazecore.distances(grid, (0, 0)),
    lambda: mazecore.Maze(grid),
):
    try:
        call()
    except MemoryError:
        print("refused")
"""
    if (output := run_python(code)) == "uncapped":
        pytest.skip("the cap has no effect here")
    assert output.split() == ["refused"] * 6


@pytest.mark.parametrize("name", ["check", "solve", "distances", "farthest_pair", "stats"])
def test_threads_are_checked_even_for_a_graph_which_uses_one(name):
    maze = mazecore.generate_on(mazecore.Graph.hexagons(3, 3), seed=1)
    start = [0] if name == "distances" else []
    with pytest.raises(ValueError, match="threads"):
        getattr(mazecore, name)(maze, *start, threads=0)


@pytest.mark.parametrize("option", ["map_name", "threads", "progress"])
def test_options_are_checked_even_for_no_scenarios(option):
    with pytest.raises(TypeError, match=option):
        mazecore.random_scenarios([[0, 0]], 0, **{option: b"x"})


WITH_CORNERS = generate(11, border=True, entrances="corners", seed=1)
SOLVED = generate_batch(5, 11, seed=1, solved=True)
OPEN_ROOM = [[0] * 3] * 3


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: save(SOLVED[:3], "x.npz"), r"batch\.take"),
        (lambda: SOLVED[[0, 2]], r"take\(\)"),
        (lambda: save([WITH_CORNERS, WITH_CORNERS], "x.pdf"), "save_book"),
        (lambda: save(mazecore.random_scenarios(OPEN_ROOM, 1), "x.scen"), "save_scenarios"),
        (lambda: mazecore.save_book([WITH_CORNERS], "x.svg"), r"must end in \.pdf"),
        (lambda: generate(11, border=True, entrances="top,bottom"), "or give two ends"),
        (lambda: generate_on(Graph.rings(2), entrances=((0, 0), (1, 1))), "cell number"),
        (lambda: Graph([("a", "b")]), "number the cells from 0"),
        (lambda: generate_batch(9, 3, unique=True, max_tries=9000), "hardly any more"),
    ],
)
def test_the_error_names_the_way(call, advice, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises((TypeError, ValueError), match=advice):
        call()
    assert not list(tmp_path.iterdir())


def test_a_bad_square_in_a_plain_buffer_is_named():
    with pytest.raises(ValueError, match=r"grids\[1\] holds 2 at \(0, 1\)"):
        mazecore.solve_batch(memoryview(bytes([0, 0, 0, 2])).cast("B", (2, 1, 2)), (0, 0), (0, 0))


def test_a_padded_buffer_does_not_tell_the_size():
    with pytest.raises(TypeError, match="give a size: with pad_to"):
        generate_into(memoryview(bytearray(144)).cast("B", (12, 12)), pad_to=12)
