"""Pictures for print. Each is rasterised, and judged as a maze in its own right."""

import io
import math
import re
from xml.etree import ElementTree

import pytest

from mazecore import Graph, World, dumps, generate, generate_batch, generate_on, loads, solve

numpy = pytest.importorskip("numpy")
ndimage = pytest.importorskip("scipy.ndimage")
Image = pytest.importorskip("PIL.Image")

SVG = "{http://www.w3.org/2000/svg}"
DIAMOND = [[abs(r - 11) + abs(c - 11) <= 10 for c in range(23)] for r in range(23)]
GRAPHS = {
    "hexagons": Graph.hexagons(7, 8),
    "triangles": Graph.triangles(6, 11),
    "octagons": Graph.octagons(5, 6),
    "rings": Graph.rings(6),
    "squares": Graph.squares(6, 7),
    "masked hexagons": Graph.hexagons(11, 11).masked(DIAMOND, join=True),
    "masked rings": Graph.rings(6).masked([[1, 0], [1, 1]], join=True),
}
MAZE = generate(15, border=True, entrances=("top", "bottom"), seed=1)


def maze_of(kind, **options):
    if kind in GRAPHS:
        return generate_on(GRAPHS[kind], seed=1, **options)
    return generate(
        23, border=True, mask=DIAMOND if kind == "masked grid" else None, seed=1, **options
    )


def grey(maze, format, **options):
    data = dumps(maze, format, **{"style": "lines", **options})
    if format == "pdf":
        picture = pytest.importorskip("pypdfium2").PdfDocument(data)[0].render(1.5).to_pil()
    else:
        picture = Image.open(io.BytesIO(data))
    return numpy.asarray(picture.convert("L"))


def parts(pixels):
    """Of paper, and of wall."""
    return ndimage.label(pixels > 128)[1], ndimage.label(pixels <= 128, numpy.ones((3, 3)))[1]


@pytest.mark.slow
@pytest.mark.parametrize("kind", [*GRAPHS, "grid", "masked grid"])
@pytest.mark.parametrize(
    ("format", "style"), [("png", "lines"), ("png", "blocks"), ("pdf", "lines"), ("pdf", "blocks")]
)
def test_a_picture_is_a_closed_connected_maze(kind, format, style):
    pytest.importorskip("reportlab")
    assert parts(grey(maze_of(kind), format, style=style)) == (2, 1)
    paper, walls = parts(grey(maze_of(kind, loops=3), format, style=style))
    assert (paper, 1 < walls <= 4) == (2, True)  # a loop round a mere corner has no wall in it
    # Two doorways let the outside in, and cut the walls in two. Each arrow stands clear of them.
    with_doors = maze_of(kind, entrances=("top", "bottom"))
    assert parts(grey(with_doors, format, style=style, markers=None)) == (1, 2)
    assert parts(grey(with_doors, format, style=style)) == (1, 4)


def layers(maze, **options):
    """The points of each path of each layer."""
    found = {}
    for element in ElementTree.fromstring(dumps(maze, "svg", **options)).iter(f"{SVG}path"):
        for command, numbers in re.findall(r"([MLhv])([-\d. ]+)", element.get("d")):
            paths, values = (
                found.setdefault(element.get("class"), []),
                [*map(float, numbers.split())],
            )
            if command == "M":
                paths.append([])
            step = {"h": 1, "v": 1j}.get(command)
            paths[-1].append(paths[-1][-1] + step * values[0] if step else complex(*values))
    return found


@pytest.mark.parametrize("kind", [*GRAPHS, "grid", "masked grid"])
def test_a_route_touches_no_wall(kind):
    maze = maze_of(kind, entrances=("left", "right"))
    walls = grey(maze, "png", markers=None) < 100
    route = (
        grey(maze, "png", markers=None, route=True, wall_color="white", route_color="black") < 100
    )
    assert (ndimage.label(route)[1], (walls & route).any()) == (1, False)


def test_strokes_are_long_and_in_order_for_a_plotter():
    for maze in (
        generate(cells=60, border=True, seed=1),
        generate_on(Graph.hexagons(60, 60), seed=1),
    ):
        paths = layers(maze)["walls"]
        drawn = sum(abs(b - a) for path in paths for a, b in zip(path, path[1:]))
        lifted = sum(abs(b[0] - a[-1]) for a, b in zip(paths, paths[1:]))
        assert drawn / len(paths) > 6
        assert lifted < 0.6 * drawn


def test_a_masked_maze_has_nothing_outside():
    maze = maze_of("masked grid")
    found = layers(maze)
    assert list(found) == ["walls"]
    assert max(abs(p.real - 11) + abs(p.imag - 11) for path in found["walls"] for p in path) == 12
    assert "outside" in layers(maze, outside="black")
    assert loads(dumps(maze, "svg")) == maze


def test_positions_that_are_no_route_are_not_joined():
    route = solve(MAZE)
    assert list(map(len, layers(MAZE, route=[(1, 1), (13, 13), (1, 13)])["route"])) == [2, 2, 2]
    assert len(layers(MAZE, route=route[:5] + route[9:])["route"]) == 2
    on_graph = generate_on(Graph.squares(1, 5))
    assert layers(on_graph, route=[0, 1, 4], markers=None)["route"] == [
        [1 + 1j, 3 + 1j],
        [9 + 1j] * 2,
    ]


def test_a_route_through_a_tunnel_or_round_a_wrap_is_broken():
    wrapped = generate_on(Graph.squares(1, 3, wrap=(False, True)), loops=1)
    assert layers(wrapped, route=[0, 2])["route"] == [[1 + 1j, 1j], [6 + 1j, 5 + 1j]]
    woven = generate_on(Graph.squares(9, 9), weave=1, seed=1)
    tunnels = [pair for pair in woven.passages.tolist() if pair[1] - pair[0] in (2, 18)]
    assert {len(layers(woven, route=pair)["route"]) for pair in tunnels} == {2}


def test_stairs_are_marked_on_both_floors():
    maze = generate_on(Graph.floors(3, 4, 4), seed=1)
    assert len(layers(maze)["stairs"]) == 2 * sum(b - a == 16 for a, b in maze.passages.tolist())


def test_sizes_in_millimetres():
    root = ElementTree.fromstring(dumps(MAZE, "svg", cell_size=10, line_width="0.5mm"))
    assert (root.get("width"), root.find(f"{SVG}path").get("stroke-width")) == ("90mm", "0.1")
    picture = Image.open(io.BytesIO(dumps(MAZE, "png", cell_size="1cm")))
    assert math.isclose(picture.width / picture.info["dpi"][0] * 25.4, 90, abs_tol=0.1)
    pytest.importorskip("reportlab")
    inked = numpy.flatnonzero((grey(MAZE, "pdf", cell_size=10, page="letter") < 128).any(axis=0))
    assert math.isclose((inked[-1] - inked[0]) / 1.5 / 72 * 25.4, 71.25, abs_tol=0.6)


def test_no_background():
    assert "<rect" not in dumps(MAZE, "svg", open_color=None)
    assert Image.open(io.BytesIO(dumps(MAZE, "png", open_color="none"))).getpixel((0, 0))[3] == 0


def test_the_ends_differ_in_shape_and_marks_stay_text():
    found = layers(MAZE, markers="dots", marks=[(1, 1), (3, 3)])
    assert (len(found["start"][0]), len(found["goal"][0]), len(found["marks"])) == (2, 10, 2)
    root = ElementTree.fromstring(dumps(MAZE, "svg", marks={(1, 1): "<&>"}))
    assert [label.text for label in root.findall(f"{SVG}text")] == ["1", "1: <&>"]


def test_an_svg_whose_walls_were_edited_is_read_as_it_looks():
    data = dumps(loads("+-+-+\n|   |\n+-+ +\n|   |\n+ +-+\n|   |\n+-+-+\n"), "svg")
    edited = loads(data.replace('linecap="square" d="', 'linecap="square" d="M2 4v2'))
    assert (loads(data)[5, 2], edited[5, 2]) == (0, 1)


def test_notebooks_show_every_kind_of_maze():
    batch = generate_batch(30, 9, solved=True)
    for shown, ends in (
        (MAZE, 1),
        (maze_of("rings", entrances="random"), 1),
        (batch, 24),
        (World(10**9 + 1), 0),
    ):
        paths = ElementTree.fromstring(shown._repr_svg_()).iter(f"{SVG}path")
        assert sum(path.get("class") == "start" for path in paths) == ends
    assert generate(999)._repr_svg_() is generate_on(Graph([(0, 1)]))._repr_svg_() is None


@pytest.mark.parametrize(
    ("format", "options", "cause"),
    [
        ("svg", {"style": "thin"}, "choose from lines, blocks"),
        ("svg", {"line_width": 0.5}, "would close the corridors"),
        ("svg", {"line_width": "1mm"}, "give cell_size="),
        ("svg", {"cell_size": -1}, "cell_size must be from"),
        ("svg", {"marks": [(99, 0)]}, "outside"),
        ("svg", {"wall_color": "blurple"}, "not a colour"),
        ("png", {"heat": True, "title": "a"}, "plain PNG"),
        ("png", {"style": "lines", "scale": 9999}, "at most"),
        ("pdf", {"cell_size": 50}, "too large for the page; the most is 20.2"),
        ("pdf", {"page": "b7"}, "must be a3"),
        ("pdf", {"title": "\U0010fffd"}, "no installed font has"),
        ("pdf", {"title": "a", "font": "missing.ttf"}, "cannot use missing.ttf"),
    ],
)
def test_bad_options(format, options, cause):
    pytest.importorskip("reportlab")
    with pytest.raises(ValueError, match=cause):
        dumps(MAZE, format, **options)
