"""JSON Lines, Parquet and Arrow tables."""

import io
import json
from contextlib import suppress

import pytest

import mazecore
from mazecore import FormatError, dumps, generate_batch, load_batch, save, scatter_batch
from mazecore._cli import main

numpy = pytest.importorskip("numpy")
arrow = pytest.importorskip("pyarrow")
parquet = pytest.importorskip("pyarrow.parquet")

EVERY_FIELD = "routes", "distances", "moves", "policy"
DISC = [[(r - 6) ** 2 + (c - 6) ** 2 < 40 for c in range(13)] for r in range(13)]
BATCHES = {
    "plain": lambda: generate_batch(30, (5, 7), seed=1, first=2**64 - 30),
    "moves": lambda: generate_batch(30, 9, seed=1, fields=["moves"], packed=True),
    "solved": lambda: generate_batch(30, 17, seed=1, braid=1, solved=True, ties="SWEN"),
    "filtered": lambda: generate_batch(30, 9, seed=1, steps=(10, 30), fields=EVERY_FIELD),
    "rooms": lambda: generate_batch(9, 15, seed=1, border=True, rooms=2, entrances="corners"),
    "masked": lambda: generate_batch(9, mask=DISC, seed=1, origin="start"),
    "obstacles": lambda: scatter_batch(30, (1, 8), density=0.3, seed=1, fields=["moves"]),
    "odd ends": lambda: mazecore.solve_batch(
        [[[0, 1, 0]]] * 2, (0, 0), [(0, 0), (0, 2)], fields="moves"
    ),
}


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr("mazecore._formats.jsonl._PIECE_SQUARES", 700)
    monkeypatch.setattr("mazecore._formats.parquet._GROUP_SQUARES", 700)
    monkeypatch.setattr("mazecore._make.batch_maker._PART_BYTES", 3000)


def whole(batch):
    return batch.arrays, batch.indices, batch.options, batch.seed, batch.first, batch.next_index


def task_of(batch, number):
    maze, task = batch[number], {"index": batch.indices[number]}
    rows = [[".#"[square] for square in row] for row in maze.tolist()]
    if maze.start:
        rows[maze.goal[0]][maze.goal[1]], rows[maze.start[0]][maze.start[1]] = "GS"
        route = mazecore.solve(maze, ties=batch.options.get("ties", "NESW"))
        task |= {"start": list(maze.start), "goal": list(maze.goal), "steps": -1, "moves": ""}
        task |= {"steps": route.steps, "moves": route.moves()} if route else {}
    task |= {"rooms": list(map(list, maze.rooms))} if maze.rooms else {}
    return {**task, "maze": "\n".join(map("".join, rows))}


@pytest.mark.parametrize("name", BATCHES)
def test_each_line_is_a_task_and_reads_back(name, tmp_path):
    save(batch := BATCHES[name](), path := tmp_path / "a.jsonl")
    lines = path.read_text().splitlines()
    assert list(map(json.loads, lines)) == [task_of(batch, at) for at in range(len(batch))]
    again = load_batch(path)
    assert (list(again), again.indices) == (list(batch), batch.indices)
    assert dumps(again, "jsonl") == path.read_text()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_lines_that_another_program_saved_read_the_same(encoding, tmp_path):
    batch = BATCHES["moves"]()
    lines = [
        json.dumps({**task_of(batch, at), "index": float(at), "reply": "é"}, sort_keys=True)
        for at in range(30)
    ]
    (path := tmp_path / "a.txt").write_bytes("\r\n\r\n".join(lines).encode(encoding))
    assert load_batch(path).arrays == batch._unpacked().arrays


@pytest.mark.parametrize("line", [1, 18, 30])
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"start": [9, 0]}, "outside"),
        ({"start": [0.5, 0]}, "whole numbers"),
        ({"index": -1}, "whole numbers"),
        ({"steps": 500}, "a letter for each"),
        ({"steps": 1, "moves": "x"}, "letters U, R, D and L"),
        ({"maze": "\n".join(["." * 9] * 9)}, "S at its start"),
        ({"maze": "#\n##"}, "lines of"),
    ],
)
def test_a_bad_task_is_refused_with_its_line(change, cause, line, tmp_path):
    batch = BATCHES["moves"]()
    tasks = [task_of(batch, at) | (change if at + 1 == line else {}) for at in range(30)]
    (path := tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, tasks)))
    with pytest.raises(FormatError, match=cause) as caught:
        load_batch(path)
    assert caught.value.line == line


@pytest.mark.parametrize("name", BATCHES)
def test_parquet_keeps_everything(name, tmp_path):
    save(batch := BATCHES[name](), path := tmp_path / "a.parquet")
    save(batch, tmp_path / "a.npz")
    assert whole(load_batch(path)) == whole(load_batch(tmp_path / "a.npz"))
    assert parquet.read_table(path).to_pylist() == arrow.table(batch).to_pylist()


def test_an_empty_batch_keeps_its_shapes_in_parquet(tmp_path):
    save(batch := BATCHES["filtered"]().take([]), path := tmp_path / "a.parquet")
    assert (load_batch(path).grids.shape, load_batch(path).moves.shape) == ((0, 9, 9), (0, 30))
    assert dumps(batch, "jsonl") == ""


@pytest.mark.parametrize("options", [{}, {"max_moves": 40}])
def test_shards_stack_as_tables(options):
    shards = [generate_batch(5, 9, seed=1, first=at, fields="moves", **options) for at in (0, 5)]
    rows = arrow.concat_tables(map(arrow.table, shards)).to_pylist()
    assert rows[7]["grids"] == shards[1][2].tolist()
    assert rows[7]["moves"] == shards[1].moves[2].tolist()[: 40 if options else rows[7]["steps"]]
    assert pytest.importorskip("polars").DataFrame(shards[1]).to_dicts() == rows[5:]


@pytest.mark.parametrize("format", ["jsonl", "parquet"])
@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {}),
        ("--origin start", {"origin": "start"}),
        (
            "--braid 1 --unique-route --max-moves 12",
            {"braid": 1, "unique_route": True, "max_moves": 12},
        ),
        ("--ends at-distance --steps 1,9", {"ends": "at-distance", "steps": (1, 9)}),
    ],
)
def test_the_command_line_writes_in_parts(format, flags, options, tmp_path):
    command = f"generate 9 --count 100 --first 3 --seed 1 --fields moves {flags} -o".split()
    assert not main([*command, str(path := tmp_path / f"a.{format}")])
    batch = generate_batch(100, 9, first=3, seed=1, fields="moves", **options)
    save(batch, tmp_path / f"b.{format}")
    assert whole(load_batch(path)) == whole(load_batch(tmp_path / f"b.{format}"))


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"maze": [1]}, "named 'grids'"),
        ({"grids": [[[0, 1], [0]]]}, "mixes lengths"),
        ({"grids": [[[0, None]]]}, "missing"),
        ({"grids": [[[0, 2]]]}, "2"),
        ({"grids": [[0, 1]]}, "shape"),
        ({"grids": [[[0, 1]]], "starts": [[0, 0]], "goals": [[0, 1]]}, "wall"),
        ({"grids": [[[0, 1]]], "steps": [1]}, "no starts"),
    ],
)
def test_a_table_that_is_no_batch_is_refused(columns, cause, tmp_path):
    parquet.write_table(arrow.table(columns), path := tmp_path / "a.parquet")
    with pytest.raises(FormatError, match=cause):
        load_batch(path)


def test_a_damaged_parquet_file_is_refused_or_has_the_same_grids():
    raw = dumps(batch := BATCHES["rooms"]().take([0]), "parquet")
    for at in range(4, len(raw), 7):
        with suppress(FormatError):
            damaged = raw[:at] + bytes([raw[at] ^ 1]) + raw[at + 1 :]
            assert load_batch(io.BytesIO(damaged)).grids == batch.grids


def test_plain_lists_are_read_and_limited(tmp_path):
    grids = numpy.asarray(BATCHES["plain"]()).tolist()
    parquet.write_table(arrow.table({"grids": grids}), path := tmp_path / "a.parquet")
    assert load_batch(path).grids.tolist() == grids
    with pytest.raises(FormatError, match="max_squares"):
        load_batch(path, max_squares=1000)


def test_rows_of_another_size_are_refused_in_any_part_of_a_table(tmp_path):
    grids = [[[0] * 20] * 20] * 3 + [[[0] * 20] * 21]
    parquet.write_table(arrow.table({"grids": grids}), path := tmp_path / "a.parquet")
    with pytest.raises(FormatError, match="grids mixes"):
        load_batch(path)


def test_lines_may_be_pasted_in_a_fence():
    batch = BATCHES["moves"]()
    pasted = f"```jsonl\n\n{dumps(batch, 'jsonl')}```\n"
    assert list(load_batch(io.StringIO(pasted))) == list(batch)
