"""The commands, run in this process."""

import io
import json
import os
import sys

import pytest

import mazecore
from mazecore import dumps, generate, generate_batch, load, loads
from mazecore._cli import main


@pytest.fixture
def run(capsysbinary, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command, stdin=b""):
        stdin = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main(command.split())
        out, error = capsysbinary.readouterr()
        return status, out.decode("latin-1").replace("\r\n", "\n"), error.decode()

    return run


def test_a_pipe_gets_the_matrix(run):
    assert run("generate 5 7 --seed 12") == (0, dumps(generate((5, 7), seed=12), "matrix"), "")


def test_a_drawn_seed_goes_to_stderr(run):
    _, out, error = run("generate 9")
    assert loads(out) == generate(9, seed=int(error.removeprefix("seed: ")))


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--seed word --index 3", {"seed": "word", "index": 3}),
        ("--algorithm tiled --threads 2", {"algorithm": "tiled"}),
        ("--algorithm tiled --loops 2", {"algorithm": "tiled", "loops": 2}),
        ("--algorithm growing-tree --bias 0.2", {"algorithm": "growing-tree", "bias": 0.2}),
        ("--origin 3,5 --rooms 2 --braid 0.5", {"origin": (3, 5), "rooms": 2, "braid": 0.5}),
        ("--room 1,1,3,3 --room 7,7,3,5", {"rooms": [(1, 1, 3, 3), (7, 7, 3, 5)]}),
        ("--entrances farthest", {"entrances": "farthest"}),
    ],
)
def test_generate_has_the_options_of_the_api(run, flags, options):
    assert run(f"generate 8 9 --cells --border --seed 1 -o m.png {flags}") == (0, "", "")
    assert load("m.png") == generate(**{"cells": (8, 9), "border": True, "seed": 1, **options})


@pytest.mark.parametrize("name", ["mask.txt", "mask.png"])
def test_a_mask_from_a_file(run, name):
    if name.endswith("png"):
        pytest.importorskip("PIL")
    mask = [[col != 4 and row > 1 for col in range(9)] for row in range(7)]
    mazecore.save(mask, name)
    assert "--allow-pieces for a maze in each" in run(f"generate 7 9 --mask {name}")[2]
    out = run(f"generate 7 9 --mask {name} --allow-pieces --seed 1")[1]
    assert loads(out) == generate((7, 9), mask=mask, allow_pieces=True, seed=1)


def test_count(run):
    batch = generate_batch(3, 5, seed=1, first=4)
    command = "generate 5 --seed 1 --count 3 --first 4"
    assert list(map(loads, run(command)[1].split("\n\n"))) == list(batch)
    assert json.loads(run(f"{command} --format json")[1]) == batch.grids.tolist()
    assert run(f"{command} --format npy")[1].encode("latin-1") == dumps(batch, "npy")
    run(f"{command} -o m{{}}.png")
    assert [load(f"m{index}.png") for index in (4, 5, 6)] == list(batch)


def test_check(run):
    assert run("check -", "0 0\n1 0\n") == (
        0,
        "perfect: 3 open squares, all connected, with no loop\n",
        "",
    )
    status, out, _ = run("check -", "00000\n01011\n00010\n")
    assert (status, out.splitlines()[1:4]) == (1, ["ooo..", "o#o##", "ooo#x"])
    status, out, _ = run("check - --json", "0 1 0\n")
    assert (status, json.loads(out)["components"], json.loads(out)["perfect"]) == (1, 2, False)


def test_check_streams_a_pbm(run, monkeypatch):
    monkeypatch.setattr("mazecore._formats.pbm._BAND_BYTES", 999)
    monkeypatch.setattr("mazecore._sources.input_file.MAX_SQUARES", 10)
    data = dumps(generate((301, 203), loops=4, seed=1), "pbm")
    assert json.loads(run("check - --json", data)[1])["loops"] == 4
    assert "truncated" in run("check -", data[:-1])[2]


def test_an_error_names_flags_and_leaves_the_files_name_alone(run, tmp_path):
    (tmp_path / "loops=4.txt").write_text("#?#\n")
    error = run("check loops=4.txt")[2]
    assert error.startswith("mazecore: error: loops=4.txt: line 1")
    assert error.endswith(" or --wall '#?' if it is wall\n")


def test_a_fault_of_our_own_is_not_a_verdict(run, monkeypatch):
    monkeypatch.setattr("mazecore._ask.analysis.check", lambda *_, **__: 1 // 0)
    assert run("check -", "0")[0] == 2


def test_solve(run):
    text = "#S###\n#...#\n###G#\n"
    assert run("solve -", text) == (0, "4 steps from (0, 1) to (2, 3)\n#S###\n#+++#\n###G#\n", "")
    result = json.loads(run("solve - --json --goal 1,2", text)[1])
    assert (result["steps"], result["route"]) == (2, [[0, 1], [1, 1], [1, 2]])
    assert run("solve -", "0 1 0") == (1, "no route from (0, 0) to (0, 2)\n", "")
    assert run("solve - -o solved.png", text)[0] == 0
    assert load("solved.png") == loads(text)


def test_stats_and_convert(run):
    maze = generate(9, seed=1)
    mazecore.save(maze, "m.csv")
    assert json.loads(run("stats m.csv --json")[1]) == {
        "shape": [9, 9],
        **mazecore.stats(maze)._asdict(),
    }
    assert "dead ends" in run("stats m.csv")[1]
    assert run("convert m.csv m.png --scale 3") == (0, "", "")
    assert run("convert m.png - --format text")[1] == dumps(maze, "text")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "COMMAND"),
        ("generate", "ROWS"),
        ("generate 8", "use 7 or 9, or count cells with --cells, or use 7 with --pad-to 8\n"),
        ("generate 9 20", "or use 19 with --pad-to 9,20\n"),
        ("puzzle 8", "use 7 or 9, or count cells with --cells\n"),
        ("view --world 8", "use 7 or 9, or count cells with --cells\n"),
        ("view --world 8 --cells --entrances 15,0,top", "15 x 15"),
        ("view --world 9 --ends A,B", "--ends is only for a file"),
        ("generate x", "invalid int"),
        ("generate 9 --seed -1", "seed must be from 0"),
        ("generate 9 --algorithm x", "choose from dfs"),
        ("generate 9 --entrances corners", "needs --border"),
        ("generate 9 --origin 3,x", "ROW,COL"),
        ("generate 9 --loops 99", "--loops 99 is too many"),
        ("generate 9 --scale 2", "--scale has no use in format matrix"),
        ("generate 9 --count 2 -o m.png", "put {} in the name"),
        ("generate 9 -o nowhere/m.txt", "nowhere/m.txt: No such file"),
        ("generate 99999999", "of memory"),
        ("generate 9 --wall-width 0", "--wall-width must be at least 1"),
        ("generate 9 --wall-color x -o m.png", "--wall-color 'x' is not a colour"),
        ("generate 9 --count 2 --rooms 4 --loops 99", "index 0): --loops 99 is too many"),
        ("generate 9 --format text -o new/", "new/: Names a folder"),
        ("generate 9 -o loops=4.max_squares", "the name 'loops=4.max_squares'"),
        ("generate 9 --algorithm wall=True", "'wall=True'"),
        ("generate 9 --border --count 2 --entrances corners --ends random", "conflicts with"),
        ("generate 20 30 --text Hi", "take one number"),
        ("generate 3 --grid rings --route -o m.json", "these can: png, svg, pdf\n"),
        ("book --sizes 9,3 -o m.pdf", "as in 3,9"),
        ("check missing.txt", "missing.txt: No such file"),
        ("check -", "stdin: line 1, column 1: the file is empty"),
    ],
)
def test_an_error_is_one_line(run, command, message):
    status, out, error = run(command)
    assert (status, out, error.count("\n"), os.listdir()) == (2, "", 1, [])
    assert message in error


@pytest.mark.parametrize(
    ("flag", "text"), [("--version", mazecore.__version__), ("-h", "examples:")]
)
def test_version_and_help(capsys, flag, text):
    with pytest.raises(SystemExit, match="0"):
        main([flag])
    assert text in capsys.readouterr().out


@pytest.mark.parametrize("flag", ["--shape 3,3", "--wall 0", "--read-as text"])
def test_a_hint_about_squares_is_refused_for_a_graph(run, flag):
    text = dumps(mazecore.generate_on(mazecore.Graph.rings(2), seed=1), "json")
    for command in ("check", "solve"):
        status, _, error = run(f"{command} - {flag}", text)
        assert status == 2
        assert f"{flag.split()[0]} is for a grid of squares" in error


def test_a_pipe_gets_text_only_where_a_matrix_would_lose_the_ends(run):
    command = "generate 21 --border --seed 1 --entrances"
    assert run("solve -", run(f"{command} top,center")[1])[1].startswith("45 steps")
    assert run(f"{command} bottom,top")[1].startswith("#")
    assert run(f"{command} corners")[1].startswith("1 0 1")
    status, _, error = run("solve -", run(f"{command} top,center --format matrix")[1])
    assert (status, "give --start and --goal to solve" in error) == (2, True)


@pytest.mark.parametrize("border", [True, False])
def test_check_refuses_an_inverted_pbm_while_it_streams(run, border, monkeypatch):
    monkeypatch.setattr("mazecore._formats.pbm._BAND_BYTES", 999)
    monkeypatch.setattr("mazecore._sources.input_file.MAX_SQUARES", 10)
    data = dumps(generate((301, 203), border=border, seed=1).tolist(0, 1), "pbm")
    assert "give --wall 0, or else --wall 1" in run("check -", data)[2]
    assert run("check - --wall 1", data)[0] == 1
    assert run("check -", dumps(generate(201, algorithm="sidewinder", loops=3), "pbm"))[0] == 1


@pytest.mark.parametrize("ground", ["white", (0, 0, 0, 0)])
@pytest.mark.parametrize("ink", ["black", "gold", "lightyellow"])
def test_a_mask_may_have_any_colour(run, ink, ground):
    picture = pytest.importorskip("PIL.Image").new("RGBA", (90, 70), ground)
    picture.paste(ink, (20, 20, 70, 70))
    picture.save("shape.png")
    mask = [[row > 1 and 1 < col < 7 for col in range(9)] for row in range(7)]
    out = run("generate 7 9 --mask shape.png --seed 1")[1]
    assert loads(out) == generate((7, 9), mask=mask, seed=1)


def test_scenarios_are_checked_to_the_digits_that_they_have(run, tmp_path):
    (tmp_path / "m.map").write_text("type octile\nheight 3\nwidth 6\nmap\n...WWW\n...WWW\n..@WWW\n")
    queries = [
        "0 0 1 1 1.41",
        "0 0 1 1 1.4",
        "0 0 1 1 1.41421356",
        "3 0 5 2 2.83",
        "0 0 1 1 1.42",
        "0 0 1 1 1.410",
        "0 0 1 1 1",
        "0 0 2 2 2.83",
        "0 0 3 0 3",
    ]
    lines = "".join(f"0 m.map 6 3 {query}\n" for query in queries)
    status, out, _ = run("scenarios m.map --check -", f"version 1\n{lines}")
    assert (status, out.splitlines()[0]) == (1, "4 of 9 scenarios match")
    assert [line.partition(", and ")[2] for line in out.splitlines()[1:]] == [
        *["the cost is 1.4142136"] * 3,
        "the goal is in a wall",
        "the goal is in water, which no route on land can enter",
    ]
    assert "is in water" in run("solve m.map --start 0,3 --goal 2,5")[2]
    with pytest.raises(ValueError, match=r"goals\[0\] is \(0, 3\), which is in water"):
        mazecore.route_costs(load("m.map"), (0, 0), (0, 3))


def test_no_flag_is_dropped_in_silence(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    random_ends = ["generate", "11", "--border", "--entrances", "random", "--count", "2"]
    assert main([*random_ends, "--steps", "20,30", "-o", "m{}.txt"]) == 0
    assert all(20 <= mazecore.solve(load(f"m{n}.txt")).steps <= 30 for n in range(2))
    assert main(["generate", "5", "--index", "4", "--title", "No {}", "--format", "svg"]) == 0
    assert "<title>No 4</title>" in capsys.readouterr().out


def test_check_takes_several_files(run):
    mazecore.save(generate(9), "good.png")
    mazecore.save(generate_batch(3, 9, loops=1), "loops.txt")
    assert run("check good.png good.png")[0] == 0
    status, out, _ = run("check loops.txt --threads 1 good.png -", "0 0\n0 1")
    assert (status, [line.split(": ")[:2] for line in out.splitlines()]) == (
        1,
        [["loops.txt", "not perfect"], ["good.png", "perfect"], ["-", "perfect"]],
    )
    status, out, error = run("check missing.txt good.png --json")
    assert (status, json.loads(out)["file"], "missing.txt" in error) == (2, "good.png", True)
    assert "only once" in run("check - -")[2]


@pytest.mark.parametrize(
    "command",
    [
        "check {}",
        "solve {} --json",
        "stats {}",
        "convert {} --format csv -",
        "scenarios {} --count 2 --seed 1",
    ],
)
def test_a_pipe_is_read_without_a_dash(run, command, monkeypatch):
    text = dumps(generate(9, seed=1), "matrix")
    assert (done := run(command.format(""), text)) == run(command.format("-"), text)
    assert (done[0], bool(done[1])) == (0, True)
    monkeypatch.setattr("mazecore._cli.streams.is_terminal", lambda stream: stream is sys.stdin)
    assert "give a file to read" in run(command.format(""), text)[2]


def test_a_flag_may_stand_between_the_files_of_convert(run):
    mazecore.save(maze := generate(9), "in.txt")
    assert (run("convert in.txt --scale 2 out.png")[0], load("out.png")) == (0, maze)
    assert "unrecognized arguments" in run("convert in.txt --scale 2 out.png more")[2]


def test_convert_with_one_name_never_replaces_that_file(tmp_path, monkeypatch, capsys):
    (path := tmp_path / "keep.txt").write_text("#.\n..\n")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"0 1\n0 0\n")))
    assert main(["convert", str(path)]) == 2
    assert "give both IN and OUT" in capsys.readouterr().err
    assert path.read_text() == "#.\n..\n"


def test_ends_names_the_marks_and_advice_is_in_flags(run):
    text = "00100\n0I100\n001X0\n00000\n"
    status, _, error = run("solve", text)
    assert (status, "--ends I,X if those" in error) == (2, True)
    assert json.loads(run("solve --ends I,X --json", text)[1])["steps"] == 5
