"""Large input: max_squares stops the work, and the fast path agrees with the general readers."""

import io
import json
import random

import pytest

import mazecore
from mazecore import FormatError, dumps, generate, load, load_batch, loads
from mazecore._formats import text as clean
from mazecore._guess.text import ways


class Endless(io.RawIOBase):
    def __init__(self, start, repeated):
        self.start, self.repeated, self.given = start, repeated, 0

    def read(self, count=-1):
        assert count >= 0, "asked for all of an endless file"
        assert self.given < 1 << 26
        data = (self.start * (not self.given) + self.repeated * count)[:count]
        self.given += len(data)
        return data


@pytest.mark.slow
@pytest.mark.parametrize("reader", [load, load_batch])
@pytest.mark.parametrize(
    ("start", "repeated"),
    [
        (b"", b"0 1 0\n"),
        (b"", b"#"),
        (b"", b"\n"),
        (b"", bytes(range(256))),
        (b"\x89PNG\r\n\x1a\n", b"\0"),
        (b"P1 3 3\n", b"0"),
        (b"P4 3 3\n\0\0\0", b"P4 3 3\n\0\0\0"),
        (b"<svg>", b"<g/>"),
        (b'{"maze": [', b"[0],"),
        (b"PK\3\4", b"\0"),
    ],
)
def test_an_endless_file_is_refused(reader, start, repeated):
    with pytest.raises(FormatError):
        reader(Endless(start, repeated), max_squares=1000)


def test_a_typing_error_in_a_long_row_is_placed():
    rows = dumps(generate((5, 20_001), seed=1), "matrix").replace(" ", "").split()
    rows[2] = rows[2][:12_345] + "O" + rows[2][12_346:]
    with pytest.raises(FormatError, match="line 3, column 12346: the value 'O'"):
        loads("\n".join(rows))


def test_long_rows_with_spaces():
    maze = generate((5, 40_001), border=True, seed=1)
    assert loads("\n".join(map("".join, maze.tolist("#", " ")))) == maze


def outcome(text):
    try:
        maze = loads(text)
    except FormatError as error:
        return str(error)
    return maze, maze.start, maze.goal, maze.lattice


@pytest.mark.slow
@pytest.mark.parametrize("format", ["text", "matrix", "csv", "json", "lines", "num"])
def test_the_fast_path_agrees_with_the_general_readers(format, monkeypatch):
    maze, rng = generate((71, 81), border=True, entrances="corners", seed=1), random.Random(1)
    text = dumps(maze, format, route=True if format in ("text", "lines") else None)
    places = [*range(4), *rng.sample(range(len(text)), 30), len(text) - 2, len(text) - 1]
    texts = [text] + [text[:at] + rng.choice("01#. SG+-|x\n") + text[at + 1 :] for at in places]
    taken, read = [], clean.read_as_written
    monkeypatch.setattr(
        clean, "read_as_written", lambda file: taken.append(read(file)) or taken[-1]
    )
    fast = list(map(outcome, texts))
    assert taken[0] == maze
    monkeypatch.setattr(clean, "read_as_written", lambda file: None)
    assert list(map(outcome, texts)) == fast


@pytest.mark.parametrize("cells", [(1, 400), (400, 1), (2, 200), (101, 11)])
def test_a_long_num_file_of_any_shape_takes_the_fast_path(cells, monkeypatch):
    maze = generate(cells=cells, border=True, entrances="corners", seed=1)
    text = dumps(maze, "num")
    with pytest.raises(FormatError, match="truncated"):
        loads(text[: text.rindex("\n", 0, -1) + 4])
    with pytest.raises(FormatError, match="over the limit"):
        loads(text, max_squares=1000)
    monkeypatch.setattr(ways, "_claims", None)
    assert loads(text) == maze


def test_a_long_matrix_of_six_columns_is_no_num_file():
    grid = [[0, 0, 1, 1, 1, 1], [1, 0, 1, 1, 1, 1]] * 300
    assert loads(dumps(grid, "matrix")).tolist() == grid


@pytest.mark.parametrize("gap", [" ", "\t"])
def test_a_scenario_with_a_long_run_of_blanks_is_refused(gap):
    with pytest.raises(FormatError, match="line 2: a scenario must be"):
        mazecore.load_scenarios(io.StringIO(f"version 1\n0\ta{gap * 2_000_000}1 x\n"))


@pytest.mark.parametrize(
    "graph",
    [{"rows": 5000, "cols": 5000}, {"rows": 5000, "cols": 5000, "kept": "1111"}],
)
def test_a_small_file_cannot_ask_for_a_huge_graph(graph, monkeypatch):
    fields = json.loads(mazecore.dumps(mazecore.generate_on(mazecore.Graph.squares(2, 2)), "json"))
    fields["graph"] |= graph
    monkeypatch.delattr("mazecore._graphs.graph.tiled")
    with pytest.raises(FormatError, match="25,000,000 cells"):
        mazecore.loads(json.dumps(fields))


@pytest.mark.parametrize("scale", [10**6, pytest.param(10**400, id="vast")])
@pytest.mark.parametrize("options", [{}, {"title": "drawn"}])
def test_a_png_of_absurd_scale_is_refused(scale, options):
    if options:
        pytest.importorskip("PIL")
    with pytest.raises(ValueError, match="at most"):
        mazecore.dumps([[0]], "png", scale=scale, **options)
