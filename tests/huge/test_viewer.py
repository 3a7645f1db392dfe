"""`mazecore view`, through its server and in a real browser."""

import http.client
import io
import json
import re
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager
from itertools import product
from urllib.parse import urlsplit

import pytest

import mazecore
from mazecore._cli import main

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "emscripten", reason="sockets")]

MAZE = mazecore.generate((601, 901), border=True, entrances="corners", seed=1)
SIDE = 2**62 - 1
VAST = mazecore.World(SIDE, seed=7)
NAME = "&lt;b&gt; 'm'.pbm" if sys.platform == "win32" else "<img src=x onerror=alert(1)>.pbm"
WALL, OPEN, ROUTE = (0x20, 0x24, 0x2C), (255, 255, 255), (0xE5, 0x48, 0x4D)


@contextmanager
def viewer(*arguments):
    command = sys.executable, "-m", "mazecore", "view", "--no-browser", *map(str, arguments)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    mazecore.save(MAZE, path := tmp_path_factory.mktemp("view") / NAME)
    with viewer(path) as printed:
        yield printed


def get(address, what="", path=None, **headers):
    parts = urlsplit(address)
    with closing(http.client.HTTPConnection(parts.netloc)) as connection:
        connection.request("GET", path or parts.path + what, headers=headers)
        reply = connection.getresponse()
        return reply.status, reply.read()


def test_only_the_printed_address_is_answered(address):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{22}/", address)
    status, page = get(address)
    assert status == 200
    assert not re.search(rb"https?:|//\w", page)
    assert get(address, Host="example.org")[0] == 403
    for path in ("/", "/about", f"/{'a' * 22}/about", urlsplit(address).path[:-2] + "/"):
        assert get(address, path=path)[0] == 403
    for what in ("page.html", "../page.html", "server.py"):
        assert get(address, what)[0] == 404


@pytest.mark.parametrize(
    "what",
    [
        "picture?tile=99,0,0",
        "picture?tile=0,3,0",
        "picture?tile=0,-1,0",
        "picture?tile=0,0,0&start=0,0&goal=1,1",
        f"place?at={'9' * 5000},1",
        "route?start=1,1",
    ],
    ids=lambda what: what[:40],
)
def test_a_bad_request_gets_its_cause(address, what):
    status, cause = get(address, what)
    assert (status, 5 < len(cause) < 200) == (400, True)


def test_a_file_of_several_mazes(tmp_path):
    batch = mazecore.generate_batch(3, 21, seed=1, solved=True)
    mazecore.save(batch, tmp_path / "b.npz")
    with viewer(tmp_path / "b.npz", "--index", 2) as address:
        ends = json.loads(get(address, "about")[1])["ends"]
    assert ends == ["{},{}".format(*end) for end in (batch[2].start, batch[2].goal)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("m.pbm --world 9", "not both"), ("m.pbm --seed 1", "only for --world"), ("--world 8", "odd")],
)
def test_bad_flags(arguments, cause, capsys):
    assert main(["view", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    faults = []
    with closing(browser.new_page(viewport={"width": 900, "height": 700}, has_touch=True)) as page:
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog))
        page.set_default_timeout(20_000)
        yield page
    assert not faults


def settle(page, status):
    page.locator("#status", has_text=status).wait_for()
    page.locator("#map[aria-busy=false]").wait_for()


def middle_of(page):
    box = page.locator("#map").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def expect_in_address(page, text):
    page.wait_for_url(lambda url: text in url)


def require_shows(page, centre, grid, route, ends=()):
    """At a zoom of 4, a square is 16 pixels wide."""
    picture = pytest.importorskip("PIL.Image").open(io.BytesIO(page.screenshot())).convert("RGB")
    x, y = middle_of(page)
    for down, across in product(range(-12, 13), repeat=2):
        square = centre[0] + down, centre[1] + across
        expected = WALL if grid[square] else ROUTE if square in route else OPEN
        assert square in ends or picture.getpixel((x + 16 * across, y + 16 * down)) == expected


def test_mouse_keys_and_the_address(page, address):
    page.goto(address)
    settle(page, f"{mazecore.solve(MAZE).steps:,} steps")
    assert page.inner_text("#name") == page.title() == NAME
    page.fill("#target", "(301, 401)")
    page.press("#target", "Enter")
    page.keyboard.press("+")
    expect_in_address(page, "#at=301,401&zoom=4")
    x, y = middle_of(page)
    page.mouse.click(x, y)
    page.mouse.click(x + 160, y - 32)
    assert page.inner_text("#pointer") == "299, 411"
    route = mazecore.solve(MAZE, (301, 401), (299, 411))
    expect_in_address(page, "start=301,401&goal=299,411")
    page.reload()
    settle(page, f"{route.steps:,} steps")
    require_shows(page, (301, 401), MAZE, set(route), (route.start, route.goal))

    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 160, y + 80, steps=3)
    page.mouse.up()
    expect_in_address(page, "#at=296,411&zoom=4&start=301,401")
    page.mouse.move(x, y)
    page.mouse.wheel(0, 400)
    expect_in_address(page, "#at=296,411&zoom=2")
    page.keyboard.press("ArrowDown")
    expect_in_address(page, "#at=321,411&zoom=2")


def test_touch(page, address):
    page.goto(f"{address}#at=301,401&zoom=3")
    settle(page, "steps")
    (x, y), session = middle_of(page), page.context.new_cdp_session(page)

    def gesture(*moments):
        for kind, offsets in zip(("touchStart", "touchMove", "touchEnd"), (*moments, ())):
            points = [{"x": x + offset, "y": y, "id": n} for n, offset in enumerate(offsets)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    gesture([0], [80])
    expect_in_address(page, "#at=301,391&zoom=3")
    gesture([0, 99], [0, 199])
    expect_in_address(page, "#at=301,391&zoom=4")
    page.touchscreen.tap(x, y)
    page.touchscreen.tap(x + 32, y)
    settle(page, "from (301,391) to (301,393)")


def test_positions_stay_exact_in_the_largest_world(page):
    centre = SIDE - 15, SIDE - 21
    with viewer("--world", SIDE, "--seed", 7) as address:
        page.goto(address)
        settle(page, "more than 2,000 tiles")
        page.fill("#target", "{} {}".format(*centre))
        page.press("#target", "Enter")
        page.keyboard.press("+")
        expect_in_address(page, "#at={},{}&zoom=4".format(*centre))
        settle(page, "tiles")
        assert page.inner_text("#pointer") == "{}, {}".format(*centre)
        require_shows(page, centre, VAST, VAST.route())


def test_a_maze_on_a_graph(page, tmp_path):
    maze = mazecore.generate_on(mazecore.Graph.hexagons(9, 9), seed=1)
    mazecore.save(maze, tmp_path / "m.json")
    with viewer(tmp_path / "m.json") as address:
        page.goto(address)
        settle(page, f"{mazecore.solve(maze).steps} steps")
        for cell, status in ((40, "Now click the goal"), (7, "from (40) to (7)")):
            page.fill("#target", str(cell))
            page.press("#target", "Enter")
            page.locator("#map:focus").wait_for()
            page.keyboard.press("Enter")
            settle(page, status)
        assert page.inner_text("#status").startswith(f"{mazecore.solve(maze, 40, 7).steps} steps")
