"""Maps of the Tiled editor."""

import base64
import gzip
import json
import struct
import zlib

import pytest

import mazecore
from mazecore import FormatError, World, dumps, generate, loads, save

MAZE = generate((15, 21), border=True, entrances="corners", rooms=1, seed=4)
WALLED = generate((7, 9), border=True, seed=1)


def test_pytmx_loads_what_we_write(tmp_path):
    pytmx = pytest.importorskip("pytmx")
    save(MAZE, tmp_path / "m.tmx", scale=10)
    level = pytmx.TiledMap(str(tmp_path / "m.tmx"))
    assert [list(map(bool, row)) for row in level.get_layer_by_name("walls").data] == MAZE.tolist()
    rectangles = {each.name: (each.y, each.x, each.height, each.width) for each in level.objects}
    wanted = {"start": (*MAZE.start, 1, 1), "goal": (*MAZE.goal, 1, 1), "room": MAZE.rooms[0]}
    assert rectangles == {name: tuple(10 * n for n in each) for name, each in wanted.items()}


def test_the_json_has_the_same():
    fields = json.loads(dumps(MAZE, "tmj"))
    assert (fields["type"], fields["height"], fields["width"]) == ("map", 15, 21)
    assert bytes(fields["layers"][0]["data"]) == MAZE.tobytes()
    assert [each["name"] for each in fields["layers"][1]["objects"]] == ["start", "goal", "room"]


@pytest.mark.parametrize("format", ["tmx", "tmj"])
def test_rooms_and_worlds_read_back(format):
    assert loads(dumps(MAZE, format)).rooms == MAZE.rooms
    assert loads(dumps(World(301, seed=1), format)) == World(301, seed=1).window(0, 0, 301, 301)


def level(*layers, extra=""):
    body = "".join(f'<layer name="{name}">{data}</layer>' for name, data in layers)
    return f'<map width="9" height="7" tilewidth="8" tileheight="8" {extra}>{body}</map>'


def tiles(wall, floor, maze=WALLED):
    return [wall if square else floor for square in maze.tobytes()]


def csv(numbers):
    return f'<data encoding="csv">\n{",".join(map(str, numbers))}\n</data>'


@pytest.mark.parametrize("compression", ["", "zlib", "gzip"])
def test_packed_layers(compression):
    raw = struct.pack("<63I", *tiles(0x80000105, 7))  # flipped
    raw = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress}[compression](raw)
    text = base64.b64encode(raw).decode()
    data = f'<data encoding="base64" compression="{compression}">{text}</data>'
    assert loads(level(("a", data))) == WALLED


def test_which_layer_and_tile_are_wall():
    elements = "<data>" + "".join(f'<tile gid="{n}"/>' for n in tiles(3, 12)) + "</data>"
    ground, bare = ("Ground", csv([1] * 63)), generate((7, 9), seed=1)
    assert loads(level(("a", elements))) == WALLED
    assert loads(level(ground, ("Hedges", csv(tiles(5, 0))))) == WALLED
    assert loads(level(ground, ("Collision", csv(tiles(5, 0, bare))))) == bare
    unclear = level(("a", csv(tiles(2, 1, bare))))
    with pytest.raises(FormatError, match="ambiguous: any of the tiles 1, 2.*wall='1'"):
        loads(unclear)
    assert loads(unclear, wall=2) == loads(unclear, wall="2,9") == bare
    assert loads(level(ground, ("b", csv(tiles(5, 0, bare)))), wall="b") == bare


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (level(("a", csv([1] * 62))), "62 tiles, not 63"),
        (level(("a", csv(["x"] * 63))), "wrong kind"),
        (level(("a", csv([1] * 63)), extra='infinite="1"'), "infinite"),
        (level(("a", csv([1] * 63)), extra='orientation="hexagonal"'), "hexagons"),
        (level(("a", '<data encoding="base64" compression="zstd">AAAA</data>')), "compression"),
        (level(), "no layer"),
        (level(("a", csv([1] * 63)))[:-4], "truncated"),
        ('{"tilewidth": 8, "layers": []}', "does not give 'height'"),
    ],
)
def test_what_is_refused(text, cause):
    with pytest.raises(FormatError, match=cause):
        loads(text)


def with_objects(objects, orientation="orthogonal", inner="", outer="", tileset=""):
    walls = f'<layer name="walls"><data encoding="csv">{dumps(WALLED, "csv")}</data></layer>'
    walls = walls.replace("\n", ",")
    size = 'width="9" height="7" tilewidth="64" tileheight="32"'
    marks = f"<group {inner}><objectgroup>{objects}</objectgroup></group>"
    body = f'<tileset firstgid="1" {tileset}/><group {outer}>{walls}{marks}</group>'
    return loads(f'<map {size} orientation="{orientation}">{body}</map>')


@pytest.mark.parametrize(
    ("place", "how"),
    [
        ('x="160" y="96" width="32" height="32"', {"orientation": "isometric"}),
        ('x="176" y="112"', {"orientation": "isometric"}),
        ('gid="1" x="192" y="128" width="64" height="96"', {"orientation": "isometric"}),
        ('x="112" y="112"', {"orientation": "isometric", "inner": 'offsetx="64" offsety="32"'}),
        ('x="192" y="32" width="64" height="32"', {"inner": 'offsetx="128" offsety="64"'}),
        ('x="320" y="96" width="64" height="32"', {"outer": 'offsetx="128" offsety="64"'}),
        ('gid="1" x="320" y="128" width="64" height="32"', {}),
        ('gid="1" x="320" y="96" width="64" height="32"', {"tileset": 'objectalignment="topleft"'}),
        ('x="384" y="128" width="64" height="32" rotation="180"', {}),
    ],
)
def test_an_object_is_on_the_square_where_tiled_shows_it(place, how):
    assert with_objects(f'<object name="start" {place}/>', **how).start == (3, 5)


def test_a_room_of_an_isometric_map():
    room = '<object name="room" x="32" y="96" width="160" height="96"/>'
    assert with_objects(room, "isometric").rooms == ((3, 1, 3, 5),)


def drawn_by_pytmx(path):
    """The colour in the middle of each tile, or None where there is none."""
    image, pytmx = pytest.importorskip("PIL.Image"), pytest.importorskip("pytmx")

    def loader(name, *_, **__):
        with image.open(name) as picture:
            tiles = picture.convert("RGB")
        return lambda rect, flags: tiles.getpixel((rect[0] + rect[2] // 2, rect[1] + rect[3] // 2))

    level = pytmx.TiledMap(str(path), image_loader=loader)
    return [
        [level.get_tile_image(x, y, 0) for x in range(level.width)] for y in range(level.height)
    ]


def test_a_saved_map_draws_as_it_is_and_keeps_a_repainted_tile(tmp_path):
    maze = generate(9, border=True, seed=1)
    mazecore.save(maze, path := tmp_path / "level.tmx")
    assert drawn_by_pytmx(path) == maze.tolist((102, 114, 140), None)
    mazecore.save([[1]], tmp_path / "mazecore-wall-16.png", scale=16, wall_color="red")
    mazecore.save(maze, path)
    assert drawn_by_pytmx(path)[0][0] == (255, 0, 0)


def test_your_own_tile_picture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "maps").mkdir()
    mazecore.save([[1, 0]], "null & co.png", scale=24, wall_color="navy")
    pytest.importorskip("PIL")
    maze = generate(9, border=True, seed=1)
    for name in ("maps/a.tmx", "maps/a.tmj"):
        mazecore.save(maze, name, tile_picture="null & co.png")
        assert mazecore.load(name) == maze
    assert drawn_by_pytmx("maps/a.tmx") == maze.tolist((0, 0, 128), None)
    assert sorted(path.name for path in (tmp_path / "maps").iterdir()) == ["a.tmj", "a.tmx"]
    with pytest.raises(ValueError, match="scale must be at most 24"):
        mazecore.save(maze, "b.tmx", tile_picture="null & co.png", scale=32)
