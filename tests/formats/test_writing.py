import csv
import io
import json
import os
from xml.etree import ElementTree

import pytest

import mazecore
from mazecore import (
    Maze,
    World,
    dumps,
    generate,
    generate_batch,
    load,
    loads,
    save,
    scale,
    solve,
)
from mazecore._sources import row_source
from oracles import grid_of, random_grid

EXACT = "matrix", "csv", "json", "text", "blocks", "pbm", "npy", "map", "png"
SMALL = Maze(grid_of("10111 10001 11101 10001 11101"), start=(0, 1), goal=(4, 3))
MAZE = generate((21, 35), border=True, entrances="farthest", seed=1)
SVG = "{http://www.w3.org/2000/svg}"


@pytest.mark.parametrize("format", EXACT)
def test_any_grid_reads_back_exactly(format):
    mazes = [Maze(random_grid(seed, 9)) for seed in range(60)]
    mazes += [generate(size, seed=1) for size in (1, (1, 9), (9, 1), 3, 31)]
    mazes += [
        Maze(grid_of("1 0 1")),
        Maze(grid_of("111 000 111")),
        Maze([[1]]),
        Maze([[0]], goal=(0, 0)),
        MAZE,
        scale(MAZE, corridor=2, wall=2),
    ]
    for maze in mazes:
        assert loads(dumps(maze, format)) == maze, maze.tolist()


@pytest.mark.parametrize("cells", [(1, 1), (1, 5), (5, 1), (6, 7)])
def test_lines_add_a_frame(cells):
    bare, ringed = (generate(cells=cells, seed=1, border=border) for border in (False, True))
    assert loads(dumps(bare, "lines")) == loads(dumps(ringed, "lines")) == ringed


@pytest.mark.parametrize("format", ["text", "lines", "blocks"])
@pytest.mark.parametrize("seed", range(12))
def test_drawings_keep_their_ends_and_hide_their_route(format, seed):
    mask = [[(row, col) != (5, 5) for col in range(13)] for row in range(11)]
    options = {"entrances": "farthest", "rooms": seed % 2, "mask": mask}
    maze = generate((11, 13), border=True, seed=seed, **options)
    for route in (None, True):
        back = loads(dumps(maze, format, route=route))
        assert (back, back.start, back.goal) == (maze, maze.start, maze.goal)


def test_what_the_text_formats_look_like():
    assert dumps([[0, 1], [1, 1]], "matrix") == "0 1\n1 1\n"
    assert dumps(SMALL, "text", route=True) == "#S###\n#+++#\n###+#\n#..+#\n###G#\n"
    assert dumps(SMALL, "lines") == "+S +--+\n|     |\n+--+  +\n|     |\n+--+G +\n"
    assert dumps([[1, 0, 1]], "blocks") == "██  ██\n"
    assert dumps([[0]], "blocks") == "▒▒▒▒▒▒\n▒▒  ▒▒\n▒▒▒▒▒▒\n"
    assert dumps([[1, 0, 1]], "blocks", encoding="ascii") == "#.#\n"
    assert dumps([[1, 0, 1]], "map") == "type octile\nheight 1\nwidth 3\nmap\n@.@\n"


def test_json_and_csv_open_in_the_standard_library():
    assert json.loads(dumps(MAZE, "json")) == MAZE.tolist()
    assert [
        list(map(int, row)) for row in csv.reader(io.StringIO(dumps(MAZE, "csv")))
    ] == MAZE.tolist()


def test_numpy_opens_npy_and_matrix():
    numpy = pytest.importorskip("numpy")
    assert numpy.load(io.BytesIO(dumps(MAZE, "npy"))).tolist() == MAZE.tolist()
    assert numpy.loadtxt(io.StringIO(dumps(MAZE, "matrix"))).tolist() == MAZE.tolist()
    batch = generate_batch(3, 5)
    assert numpy.load(io.BytesIO(dumps(batch, "npy"))).tolist() == batch.grids.tolist()


def opened(data):
    return pytest.importorskip("PIL.Image").open(io.BytesIO(data)).convert("RGB")


@pytest.mark.parametrize(("format", "options"), [("pbm", {}), ("png", {"scale": 1})])
def test_pillow_sees_black_walls(format, options):
    pixels = opened(dumps(MAZE, format, **options)).convert("L").tobytes()
    assert pixels == bytes(255 * (1 - square) for square in MAZE.tobytes())


def test_png_scale_frame_colours_and_route():
    colours = {"wall_color": "navy", "open_color": (9, 9, 9), "route_color": "#f80"}
    data = dumps(SMALL, "png", scale=3, frame=True, route=solve(SMALL), **colours)
    picture = opened(data)
    assert picture.size == (21, 21)
    shown = [picture.getpixel((3 * col + 4, 3 * row + 4)) for row, col in [(-1, 1), (3, 1), (1, 2)]]
    assert shown == [(0, 0, 128), (9, 9, 9), (255, 136, 0)]
    assert loads(data) == SMALL


def test_png_heat_darkens_with_distance():
    corridor = generate((1, 9))
    data = dumps(corridor, "png", heat=(0, 0), scale=1)
    shades = list(opened(data).convert("L").tobytes())
    assert shades == sorted(set(shades), reverse=True)
    assert loads(data) == corridor
    assert loads(dumps(MAZE, "png", heat=True, route=True)) == MAZE


@pytest.mark.parametrize(
    "maze", [MAZE, generate((15, 301), border=True, entrances="corners", rooms=9, braid=1, seed=1)]
)
def test_streamed_svg_strokes_cover_exactly_the_walls(maze, monkeypatch):
    monkeypatch.setattr("mazecore._formats.svg._MOST_JOINED", 0)
    monkeypatch.setattr("mazecore._formats.svg._BAND_SQUARES", 100)
    root = ElementTree.fromstring(dumps(maze, "svg", route=True))
    drawn, strokes = set(), root.find(f"{SVG}path").get("d").replace("\n", "").split("M")[1:]
    for stroke in strokes:
        col, row, length = map(int, stroke.replace("h", " ").replace("v", " ").split())
        drawn |= {(row, col + n) if "h" in stroke else (row + n, col) for n in range(length + 1)}
    walls = {(r, c) for r, row in enumerate(maze) for c, square in enumerate(row) if square}
    assert drawn == walls
    assert len(strokes) < len(walls) / 3
    assert [shape.get("class") for shape in root[2:]] == ["route", "start", "goal", "mazecore"]
    assert loads(dumps(maze, "svg")) == loads(dumps(maze, "svg", style="blocks")) == maze


@pytest.mark.parametrize("size", [(801, 801), (3, 100_001)])
def test_no_attribute_of_a_large_svg_is_long(size):
    maze = generate(size, border=True, algorithm="sidewinder" if size[0] == 3 else "dfs", seed=1)
    for grid, route in ((maze, True), (scale(maze[:401], corridor=2, wall=2), None)):
        root = ElementTree.fromstring(dumps(grid, "svg", route=route))
        assert max(len(value) for shape in root for value in shape.attrib.values()) < 200_000


def test_svg_slabs_and_routes():
    root = ElementTree.fromstring(
        dumps([[1, 1, 0], [0, 0, 0], [0, 0, 1]], "svg", route=[(0, 2), (1, 2), (1, 1), (1, 0)])
    )
    assert [path.get("d") for path in root[1:3]] == [
        "M-0.5 -0.5h2v1h-2M1.5 1.5h1v1h-1",
        "M2 0v1h-2",
    ]


@pytest.mark.parametrize("side", [301, 1101])
def test_a_world_is_drawn_as_its_maze_is(side):
    assert dumps(World(side, seed=1), "svg") == dumps(
        generate(side, algorithm="tiled", seed=1), "svg"
    )


def test_a_route_may_be_any_positions():
    numpy = pytest.importorskip("numpy")
    route = solve(MAZE)
    array = numpy.asarray(route)
    for other in (
        list(route),
        iter(route),
        array,
        array.astype("int64"),
        array.astype(">i2"),
        list(array),
    ):
        assert dumps(MAZE, "text", route=other) == dumps(MAZE, "text", route=True)
    for bad, message in (
        (array - 99, "outside"),
        (array.astype("int64") + 2**32, "outside"),
        ([(1.0, 1)], "int"),
        ([(1, 1, 1)], "row, col"),
    ):
        with pytest.raises((TypeError, ValueError), match=message):
            dumps(MAZE, "text", route=bad)


def test_user_text_stays_text_in_svg():
    title = '</title><script>alert("x & y")</script>'
    root = ElementTree.fromstring(dumps([[0, 0], [0, 0]], "svg", title=title))
    assert root.find(f"{SVG}title").text == root.find(f"{SVG}text").text == title
    with pytest.raises(ValueError, match="not a colour"):
        dumps(MAZE, "svg", wall_color='red" onload="x')
    with pytest.raises(ValueError, match="control characters"):
        dumps(MAZE, "svg", title="\0")


def test_the_notebook_picture_is_bounded():
    assert opened(generate(4001)._repr_png_()).size == (603, 603)
    assert loads(MAZE._repr_png_()) == MAZE


@pytest.mark.parametrize("format", [*EXACT, "lines"])
def test_a_world_streams_in_bands(format, monkeypatch):
    monkeypatch.setattr("mazecore._world.bands._BAND_ROWS", 150)
    monkeypatch.setattr(row_source, "_BAND_SQUARES", 20_000)
    maze = generate((601, 523), algorithm="tiled", border=True, seed=1)
    assert loads(dumps(World((601, 523), border=True, seed=1), format)) == maze


def test_a_world_larger_than_the_disk_is_refused(tmp_path):
    with pytest.raises(OSError, match=r"Needs \S+ EB or more"):
        save(World((2**60 + 1, 1001)), tmp_path / "world.pbm")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["m.txt", "m.csv", "m.json", "m.PNG", "m.pbm", "m.npy", "m.maze"])
def test_the_extension_gives_the_format(tmp_path, name):
    save(MAZE, tmp_path / name)
    assert load(str(tmp_path / name)) == MAZE
    assert os.listdir(tmp_path) == [name]


def test_open_files():
    text, binary = io.StringIO(), io.BytesIO()
    save(MAZE, text, format="blocks")
    save(MAZE, binary, format="blocks")
    assert text.getvalue() == binary.getvalue().decode() == dumps(MAZE, "blocks")
    assert load(io.StringIO(text.getvalue())) == MAZE
    with pytest.raises(TypeError, match="binary"):
        save(MAZE, text, format="png")


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("m.bmp", {}, "cannot tell a format"),
        ("m.txt", {"format": "bmp"}, "choose from"),
        ("m.txt", {"scale": 2}, "no option 'scale'"),
        ("m.csv", {"route": True}, "cannot show a route"),
        ("m.png", {"route": [(0, 0)]}, "in a wall"),
        ("m.png", {"scale": 0}, "scale must be at least 1"),
        ("m.png", {"open_color": "black"}, "must differ"),
        ("m.png", {"heat": (0, 0)}, "in a wall"),
    ],
)
def test_bad_options_leave_the_file(tmp_path, name, options, message):
    (tmp_path / name).write_text("earlier")
    with pytest.raises((TypeError, ValueError), match=message):
        save(MAZE, tmp_path / name, **options)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_very_long_svg_has_its_route_and_ends():
    strip = Maze(memoryview(bytes(2_200_001)).cast("B", (1, 2_200_001)), lattice=(0, 0))
    root = ElementTree.fromstring(dumps(strip, "svg", route=True))
    paths = {path.get("class"): path.get("d") for path in root.iter(f"{SVG}path")}
    lines = [path.get("d") for path in root.iter(f"{SVG}path") if path.get("class") == "route"]
    reached = 0
    for line in lines:
        begins, length = map(int, line[1:].split(" 0h"))
        assert begins == reached
        reached += length
    assert (reached, paths["goal"][:8]) == (2_200_000, "M2200000")


SOLVED = generate_batch(5, 11, seed=1, solved=True)


def test_the_routes_of_a_batch_can_be_drawn():
    drawn = mazecore.dumps(SOLVED[0], "text", route=SOLVED.routes[0])
    assert drawn == mazecore.dumps(SOLVED[0], "text", route=True)
