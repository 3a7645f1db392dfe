"""Files of several mazes, from Python and from the command line."""

import io
import json
import shlex
import struct
import zipfile
from pathlib import Path

import pytest

import mazecore
from mazecore import (
    FormatError,
    Graph,
    generate,
    generate_batch,
    generate_on,
    load_batch,
)
from mazecore._cli import main
from mazecore._formats.table import FORMATS
from mazecore._io import batches, writing
from mazecore._make import batch_maker
from oracles import numpy

FIELDS = "routes", "distances", "moves", "policy"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda command: (main(shlex.split(command)), *capsys.readouterr())


def all_of(batch):
    about = [(m.seed, m.index, m.lattice, m.start, m.goal, m.rooms) for m in batch]
    return batch.arrays, batch.indices, batch.options, batch.first, batch.next_index, about


def npz(**arrays):
    numpy.savez_compressed(file := io.BytesIO(), **arrays)
    return io.BytesIO(file.getvalue())


@pytest.mark.parametrize(
    "make",
    [
        lambda: generate_batch(0, 5, fields=FIELDS),
        lambda: generate_batch(
            3, 9, first=2**64 - 3, mask=numpy.ones((9, 9)), rooms=[(0, 0, 3, 3)]
        ),
        lambda: generate_batch(9, 9, border=True, fields=FIELDS, steps=(6, 9), pad_to=10).take(
            [4, 1]
        ),
        lambda: mazecore.scatter_batch(3, 8, density=(0.1, 0.3), on="walls", solved=True),
        lambda: mazecore.solve_batch([[[0, 1, 0]]], (0, 0), (0, 2), fields=FIELDS),
    ],
)
def test_an_npz_keeps_everything_and_numpy_reads_it(make, tmp_path):
    mazecore.save(batch := make(), path := tmp_path / "batch.npz")
    assert all_of(load_batch(path)) == all_of(batch)
    with numpy.load(path) as file:
        for name, array in {**batch.arrays, "indices": batch.indices}.items():
            numpy.testing.assert_array_equal(file[name], numpy.asarray(array), strict=True)
        assert json.loads(str(file["options"]))["seed"] == batch.seed
        assert all_of(load_batch(npz(**file))) == all_of(batch)


def test_arrays_that_numpy_wrote_are_read():
    batch = generate_batch(4, (5, 7), seed=1, fields=[])
    grids = numpy.asarray(batch.grids)
    for array in (grids.astype(bool), grids.astype(">f4"), numpy.asfortranarray(grids)):
        numpy.save(file := io.BytesIO(), array)
        assert load_batch(io.BytesIO(file.getvalue())).grids == batch.grids
        assert load_batch(npz(anything=1 - array), wall=0).grids == batch.grids
    for kind in (">i4", "<i8", "u2"):
        others = {name: numpy.asarray(array, kind) for name, array in batch.arrays.items()}
        assert load_batch(npz(**others, indices=range(4))).arrays == batch.arrays
    with pytest.raises(FormatError, match="'rb'"):
        load_batch(io.TextIOWrapper(npz(grids=grids), errors="surrogateescape"))


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        (lambda g, e: {"grids": g, "extra": numpy.array([{}])}, "objects are never loaded"),
        (lambda g, e: {"a": g, "b": g}, "named 'grids'"),
        (lambda g, e: {"grids": g + 2}, r"2 at \(0, 0, 0\)"),
        (lambda g, e: {"grids": g[None]}, "have shape"),
        (lambda g, e: {"grids": g, "routes": g[:1]}, "routes has shape"),
        (lambda g, e: {"grids": g, "distances": g / 2}, "must hold ints"),
        (lambda g, e: {"grids": g, "indices": [-1, 0]}, "range of uint64"),
        (lambda g, e: {"grids": g, "starts": e}, "no goals"),
        (lambda g, e: {"grids": g, "starts": e, "goals": e + 3}, "outside"),
        (lambda g, e: {"grids": g, "options": "[1]"}, "JSON object"),
        (lambda g, e: {"grids": g, "options": '{"seed": "x"}'}, "64-bit"),
    ],
)
def test_a_bad_npz_is_refused(arrays, cause):
    with pytest.raises(FormatError, match=cause):
        load_batch(npz(**arrays(numpy.zeros((2, 3, 3), "u1"), numpy.zeros((2, 2), "i4"))))


def test_a_damaged_npz_is_refused_or_read_whole():
    batch = generate_batch(2, 3, seed=1, fields="moves")
    whole, refused = mazecore.dumps(batch, "npz"), 0
    for at in range(4, len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 0x21]) + whole[at + 1 :]):
            try:
                assert all_of(load_batch(io.BytesIO(damaged))) == all_of(batch), at
            except FormatError:
                refused += 1
    assert refused > len(whole)


@pytest.mark.parametrize(
    ("options", "lost"),
    [
        ({"solved": True}, "starts, goals, steps, routes, distances"),
        ({"border": True, "entrances": "corners"}, "starts, goals"),
        ({"rooms": 1}, "rooms"),
    ],
)
def test_a_format_that_would_drop_labels_is_refused(options, lost, tmp_path):
    batch, path = generate_batch(2, 9, seed=1, **options), tmp_path / "x.npy"
    with pytest.raises(
        ValueError, match=f"drop the batch's {lost}; .*parquet.*, or save batch.grids"
    ):
        mazecore.save(batch, path)
    assert not path.exists()
    for grids in (batch.grids, batch.grids.tolist()):
        mazecore.save(grids, path)
        assert load_batch(path).arrays == {"grids": batch.grids}


@pytest.mark.parametrize(
    "flags",
    [
        "--solved -o x.csv",
        "--solved -o x.txt",
        "--solved",
        "--steps 4,20 -o x.npy",
        "--steps 4,20 -o x{}.csv",
        "--route --fields policy -o x{}.svg",
        "--fields policy -o x.jsonl",
        "--rooms 1 -o x.npy",
        "--border --entrances corners -o x.npy",
        "--border --entrances corners --pad-to 12 -o x.json",
        "--solved --wall-width 2 -o x{}.npz",
    ],
)
def test_the_command_line_refuses_to_drop_labels_before_any_work(run, flags, monkeypatch):
    monkeypatch.delattr(batch_maker.BatchMaker, "make")
    status, out, error = run(f"generate 9 --count 2 {flags}")
    assert (status, out, list(Path().iterdir())) == (2, "", [])
    assert "would drop the batch's" in error
    has_fields = "--solved" in flags or "--fields" in flags
    assert error.endswith("; save it as npz, parquet" + ", jsonl" * (not has_fields) + "\n")


@pytest.mark.parametrize(
    "output", ["-o x.txt", "-o x.pbm", "-o x.lines", "", "-o x{}.png", "-o x{}.npz"]
)
def test_a_filtered_batch_keeps_its_ends_and_numbers_its_files_by_item(run, output):
    batch = generate_batch(4, 9, border=True, seed=1, first=5, steps=(12, 20))
    status, out, error = run(
        f"generate 9 --border --seed 1 --first 5 --count 4 --steps 12,20 {output}"
    )
    assert (status, error, batch.indices == [5, 6, 7, 8]) == (0, "", False)
    name = output.removeprefix("-o ")
    if "{}" in name:
        mazes = [mazecore.load(name.format(number)) for number in range(5, 9)]
    else:
        mazes = load_batch(name or io.StringIO(out))
    assert [(m, m.start, m.goal) for m in mazes] == [(m, m.start, m.goal) for m in batch]
    if name.endswith("npz"):
        assert load_batch("x6.npz").arrays == batch.take([1]).arrays


@pytest.mark.parametrize("count", [1, 3])
def test_converting_an_npz_keeps_its_labels(run, count):
    mazecore.save(batch := generate_batch(count, 9, seed=1, fields=FIELDS), "s.npz")
    assert run("convert s.npz s.npz")[0] == 0
    assert all_of(load_batch("s.npz")) == all_of(batch)
    assert "would drop the batch's starts" in run("convert s.npz s.npy")[2]
    assert run("convert s.npz s.png")[0] == (0 if count == 1 else 2)


def test_bitmaps_with_and_without_notes_are_one_batch():
    mazes = [mazecore.generate(9, border=True, entrances="random", seed=seed) for seed in range(9)]
    files = [mazecore.dumps(maze, "pbm") for maze in mazes]
    assert {b"#" in file[:4] for file in files} == {True, False}
    batch = load_batch(io.BytesIO(b"".join(files)))
    assert [(m, m.start, m.goal) for m in batch] == [(m, m.start, m.goal) for m in mazes]


def test_each_array_of_an_npz_has_its_size_and_checksum_before_its_data():
    """Java's ZipInputStream refuses a stored entry that has them after it."""
    data = mazecore.dumps(generate_batch(3, 9, solved=True), "npz")
    for entry in zipfile.ZipFile(io.BytesIO(data)).infolist():
        flags, *facts = struct.unpack_from("<H6xIII", data, entry.header_offset + 6)
        assert (flags & 8, *facts) == (0, entry.CRC, entry.file_size, entry.file_size)


def test_the_npz_of_one_maze_keeps_its_ends():
    maze = mazecore.generate(11, border=True, entrances=("top", "center"), seed=2)
    read = mazecore.loads(data := mazecore.dumps(maze, "npz"))
    assert (read, read.start, read.goal) == (maze, (0, 5), (5, 5))
    with numpy.load(io.BytesIO(data)) as file:
        assert (file["starts"].tolist(), file["goals"].tolist()) == ([[0, 5]], [[5, 5]])
    assert mazecore.loads(mazecore.dumps(mazecore.generate(5), "npz")).start is None


@pytest.mark.parametrize(("border", "lattice"), [(True, (1, 1)), (False, (0, 0))])
def test_the_npz_of_one_maze_keeps_its_rooms_and_lattice(border, lattice):
    maze = mazecore.generate(11, border=border, rooms=1, pad_to=14, seed=1)
    batch = load_batch(io.BytesIO(mazecore.dumps(maze, "npz")))
    for read in (batch[0], mazecore.loads(mazecore.dumps(batch, "npz"))):
        assert (read, read.rooms, read.lattice) == (maze, maze.rooms, lattice)
    assert len(maze.rooms) == 1


@pytest.mark.parametrize("format", ["npz", "npy", "text"])
def test_a_command_for_one_maze_gives_no_advice_about_python(run, format):
    run(f"generate 5 --count 2 --format {format} -o several")
    status, _, error = run("solve several")
    assert (status, "load_batch" in error) == (2, False)
    with pytest.raises(FormatError, match="load_batch"):
        mazecore.load("several")


def test_an_empty_json_array_holds_no_maze(run):
    run("generate 9 --count 0 -o none.json")
    assert "holds no maze" in run("check none.json")[2]


def test_options_that_are_not_json_are_named():
    numpy.savez(file := io.BytesIO(), grids=[[[0, 1]]], options="hello")
    with pytest.raises(FormatError, match="options must be a JSON object"):
        load_batch(io.BytesIO(file.getvalue()))


@pytest.mark.parametrize("format", "matrix csv json text lines blocks pbm npy npz".split())  # noqa: SIM905
@pytest.mark.parametrize("shaping", ["", "--border", "--border --entrances corners --loops 2"])
def test_what_count_writes_is_read_without_a_loop(run, format, shaping, monkeypatch):
    shows_route = "loops" in shaping and format in ("text", "lines", "blocks")
    shaping = shaping.replace("--entrances corners", "") if format == "npy" else shaping
    flags = f"7 11 --seed 1 --format {format} {shaping} {'--route' * shows_route}"
    assert run(f"generate {flags} --count 5 -o all")[0] == 0
    assert run(f"generate {flags} --count 5 -o 'one-{{}}'")[0] == 0
    mazes = [mazecore.load(f"one-{index}") for index in range(5)]
    monkeypatch.delattr(batches, "_one_by_one")
    batch = load_batch("all")
    assert list(batch) == mazes
    assert list(load_batch("one-3")) == mazes[3:4]
    if shows_route:
        assert (batch.starts, batch.goals) == ([m.start for m in mazes], [m.goal for m in mazes])
    status, out, _ = run("check all --json")
    assert (status, json.loads(out)["loops"]) == ((1, 10) if "loops" in shaping else (0, 0))
    each, total = [mazecore.stats(m) for m in mazes], json.loads(run("stats all --json")[1])
    assert total["longest_route"] == max(stats.longest_route for stats in each)
    for name in ("dead_ends", "turns", "junctions", "open"):
        assert total[name] == sum(getattr(stats, name) for stats in each)


def as_bytes(written):
    return written.encode() if isinstance(written, str) else written


@pytest.mark.parametrize("format", ["matrix", "csv", "json", "text", "pbm"])
@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (11, 1), (9, 17)])
def test_mazes_that_are_written_at_once_have_the_same_bytes(format, shape, monkeypatch):
    monkeypatch.setattr(writing, "_BAND_SQUARES", 400)
    batch = generate_batch(7, shape, seed=1)
    before, between, after = FORMATS[format].separators
    expected = (
        before + between.join(as_bytes(mazecore.dumps(maze, format)) for maze in batch) + after
    )
    assert as_bytes(mazecore.dumps(batch, format)) == expected


def test_irregular_text_is_read_maze_by_maze():
    assert load_batch(io.StringIO("0 1\n0 0\n\n\n1,1\n0,1\n")).grids == [
        [[0, 1], [0, 0]],
        [[1, 1], [0, 1]],
    ]
    assert load_batch(io.StringIO("[[[true, 0]], [[0.0, 1]]]")).grids == [[[1, 0]], [[0, 1]]]
    for text, cause in (
        ("0 1\n0 0\n\n0 1\n0 2\n", "line 5, column 3: maze 1 of the file: the value '2'"),
        ("0 1\n0 0\n\n0 1 1\n0 1 1\n", r"line 4: maze 1 .*shape is \(2, 3\)"),
        ("0 0\n0 2\n\n0 1\n0 0\n", "line 2, column 3: maze 0 of the file: the value '2'"),
        ("[[[0, 1]], [[0]]]", "one shape"),
        ("P4\n8 1\nxP4\n7 1\nx", "differ in size"),
        ("P4\n8 1\nxP4\n8 1\n", "truncated"),
    ):
        with pytest.raises(FormatError, match=cause):
            load_batch(io.StringIO(text))
    with pytest.raises(FormatError, match="over the limit of 7"):
        load_batch(io.StringIO("0 1\n0 0\n\n1 1\n0 1\n"), max_squares=7)


def test_check_names_the_first_imperfect_maze(run):
    Path("x.txt").write_text("..\n#.\n\n..\n..\n\n.#\n#.\n")
    status, out, _ = run("check x.txt")
    assert status == 1
    assert out.startswith("not perfect: 2 of 3 mazes\nmaze 1 is not perfect: 1 loop")


@pytest.mark.parametrize("part_bytes", [1, 3000, 1 << 26])
def test_a_streamed_file_is_that_of_the_whole_batch(run, monkeypatch, part_bytes):
    monkeypatch.setattr(batch_maker, "_PART_BYTES", part_bytes)
    flags = "--count 60 --steps 6,30 --unique --fields moves,policy --pad-to 8 --seed 1 --first 5"
    options = {"steps": (6, 30), "unique": True, "fields": ["moves", "policy"], "pad_to": 8}
    assert (
        run(f"generate 7 {flags} -o a.npz")
        == run(f"scatter 7 --density .2,.3 {flags} -o b.npz")
        == (0, "", "")
    )
    mazes = generate_batch(60, 7, seed=1, first=5, **options)
    grids = mazecore.scatter_batch(60, 7, density=(0.2, 0.3), seed=1, first=5, **options)
    assert Path("a.npz").read_bytes() == mazecore.dumps(mazes, "npz")
    assert Path("b.npz").read_bytes() == mazecore.dumps(grids, "npz")


def test_a_filter_that_gives_up_leaves_no_file(run):
    status, _, error = run("generate 31 --count 9 --steps 500,510 --max-tries 99 -o x.npz")
    assert status == 2
    assert "raise --max-tries" in error
    assert not list(Path().iterdir())


def test_scenarios_are_made_and_checked(run):
    assert run("scatter 20 30 --density 0.3 --seed 1 -o a.map")[0] == 0
    assert mazecore.load("a.map") == mazecore.scatter((20, 30), density=0.3, seed=1)
    assert run("scenarios a.map --count 40 --seed 1 -o a.scen")[0] == 0
    assert run("scenarios a.map --check a.scen") == (0, "40 of 40 scenarios match\n", "")
    status, out, _ = run("scenarios a.map --check a.scen --no-diagonal")
    assert status == 1
    assert "the file says" in out
    starts, goals, costs = mazecore.load_scenarios("a.scen")
    ends = "--start {},{} --goal {},{}".format(*starts[0], *goals[0])
    assert json.loads(run(f"solve a.map --diagonal --json {ends}")[1])["cost"] == pytest.approx(
        costs[0]
    )
    run("scatter 20 --walls 1 -o b.map")
    assert "are for shape (20, 30)" in run("scenarios b.map --check a.scen")[2]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("generate 9 --steps 2,4", "--steps is for a batch"),
        ("generate 9 --count 2 --fields paths -o x.npz", "unknown field 'paths'"),
        ("generate 9 --count 2 --steps 99,100 -o x.npz", "--steps from 99 to 100 is impossible"),
        ("generate 9 --count 2 --steps 3 -o x.npz", "--steps of 3 is impossible"),
        ("generate 9 --pad-to 8", "--pad-to (8, 8) is smaller"),
        ("scatter 9", "exactly one of --density and --walls"),
        ("scatter 9 --density 1,2,3", "LOW[,HIGH]"),
        ("scenarios a.map", "--count --check"),
    ],
)
def test_bad_flags_are_named(run, command, cause):
    status, _, error = run(command)
    assert status == 2
    assert cause in error


SOLVED = generate_batch(5, 11, seed=1, solved=True)


@pytest.mark.parametrize("size", [3, 7, (9, 3), (3, 9)])
def test_several_box_drawings_are_several_mazes(size):
    for entrances in (None, "corners", "farthest"):
        batch = generate_batch(3, size, border=True, entrances=entrances, seed=1)
        text = "\n".join(mazecore.dumps(maze, "box") for maze in batch)
        assert mazecore.load_batch(io.StringIO(text)).grids == batch.grids
        with pytest.raises(mazecore.FormatError, match="blank line"):
            mazecore.loads(text)
    squares = generate(size, border=True, entrances=("left", "right"), seed=1).tolist()
    open_across = mazecore.Maze(squares, lattice=(1, 1))
    assert mazecore.loads(mazecore.dumps(open_across, "box")) == open_across


def test_what_cannot_be_read_back_says_why():
    with pytest.raises(mazecore.FormatError, match="only its JSON"):
        mazecore.loads(mazecore.dumps(generate_on(Graph.squares(4, 4, wrap=True)), "svg"))
    with pytest.raises(mazecore.FormatError, match="wall=0 would put the ends"):
        mazecore.load_batch(io.BytesIO(mazecore.dumps(SOLVED, "npz")), wall=0)
