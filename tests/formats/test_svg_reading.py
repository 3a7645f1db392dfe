"""Other programs' SVG."""

from itertools import product

import pytest

from mazecore import FormatError, generate, loads

pytest.importorskip("resvg_py")

MAZE = generate((9, 13), border=True, entrances="corners", seed=5)
SQUARES = [(10 * col, 10 * row) for row, col in product(range(9), range(13)) if MAZE[row, col]]
WALLS = [(x - x % 20, y - y % 20, x + x % 20, y + y % 20) for x, y in SQUARES if (x + y) % 20]


def svg(body, size='viewBox="-9 -9 138 98"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'


def each(template, items=WALLS):
    return "".join(template.format(*item) for item in items)


LINES = each('<line x1="{}" y1="{}" x2="{}" y2="{}"/>')
BLACK = f'<g stroke="black">{LINES}</g>'
STEPS = [(x, y, "h" if y == y2 else "v") for x, y, _, y2 in WALLS]
FORMS = {
    "lines": svg(BLACK),
    "no size": svg(BLACK, ""),
    "a path": svg(f'<path fill="none" stroke="#00f" d="{each("M{},{}L{},{}")}"/>'),
    "steps": svg(f'<path style="fill:none; stroke:rgb(9,9,9)" d="{each("M{} {}{}20", STEPS)}"/>'),
    "polylines": svg(each('<polyline stroke="teal" stroke-width="5" points="{},{} {},{}"/>')),
    "a style sheet": svg(
        f'<style>line {{stroke: none}} .m line {{stroke: red}}</style><g class="m">{LINES}</g>'
    ),
    "moved": svg(f'<g transform="translate(10 5) scale(.5) rotate(360)">{BLACK}</g>'),
    "rectangles": svg(
        each('<rect x="{}" y="{}" width="10" height="10"/>', SQUARES), 'width="130" height="90"'
    ),
    "copies": svg(
        '<defs><rect id="w" width="10" height="10"/></defs>'
        + each('<use href="#w" x="{}" y="{}"/>', SQUARES),
        "",
    ),
    "white on black": svg(
        f'<rect x="-9" y="-9" width="100%" height="100%"/><g stroke="white">{LINES}</g>'
    ),
    "strokes in pixels": svg(
        f'<g stroke="black" stroke-width="20">{LINES}</g>'.replace(
            "/>", ' vector-effect="non-scaling-stroke"/>'
        )
    ),
    "hairlines": svg(f'<g stroke="black" stroke-width="0.02">{LINES}</g>'),
    "small on its page": svg(BLACK, 'width="210mm" height="297mm" viewBox="-400 -400 1400 1980"'),
    "a route": svg(BLACK + '<path d="M10 0Q10 10 30 10" fill="none" stroke="red"/><text>Go</text>'),
    "a document type": '<!DOCTYPE svg SYSTEM "missing.dtd">\n<!-- <map > -->' + svg(BLACK),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form(form):
    assert loads(FORMS[form]) == MAZE


@pytest.mark.parametrize("cells", [(90, 90), (3, 400)])
def test_a_detailed_drawing_is_painted_large_enough(cells):
    maze = generate(cells=cells, border=True, seed=1)
    rows, cols = maze.shape
    walls = [(c, r) for r, c in product(range(rows), range(cols)) if maze[r, c] and (r + c) % 2]
    steps = [(x - x % 2, y - y % 2, "h" if x % 2 else "v") for x, y in walls]
    path = f'<path fill="none" stroke="black" stroke-width=".2" d="{each("M{} {}{}2", steps)}"/>'
    assert loads(svg(path, f'viewBox="-2 -2 {cols + 3} {rows + 3}"')) == maze


def test_spots_are_the_ends():
    spots = '<circle cx="30" cy="10" r="5" fill="lime"/><circle cx="110" cy="50" r="5" fill="red"/>'
    found = loads(svg(BLACK + spots))
    assert (found, found.start, found.goal) == (MAZE, (1, 3), (5, 11))


BOMB = "".join(f'<g id="g{n}">' + f'<use href="#g{n + 1}"/>' * 9 + "</g>" for n in range(20))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE svg [<!ENTITY a "b">]>' + svg("&a;"), "entity"),
        ('<!DOCTYPE svg [<!ENTITY a SYSTEM "maze.txt">]>' + svg("&a;"), "entity"),
        (svg('<use href="other.svg#maze"/>'), "nothing is fetched"),
        (svg('<image href="maze.png"/>'), "not lines"),
        (svg('<use id="a" href="#a"/>'), "too many times"),
        (svg(BOMB + '<g id="g20"/>'), "too many times"),
        (svg("<g>" * 500 + "</g>" * 500), "nested"),
        (svg('<path d="M0 0L1e999 5"/>'), "no maze"),
        (svg(f'<g transform="rotate(20)">{BLACK}</g>'), "not a regular grid"),
        (svg(BLACK)[:-9], "truncated"),
        ('<?xml version="1.0"?><maze/>', "not an SVG"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_refused(text, cause):
    with pytest.raises(FormatError, match=cause):
        loads(text)
