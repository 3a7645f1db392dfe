"""An option of a picture changes it, or is an error."""

import io

import pytest

import mazecore
from mazecore import Graph, dumps, generate, generate_on

MASK = [[row > 3 or col > 3 for col in range(11)] for row in range(11)]
MAZES = {
    "plain": generate(11, seed=1),
    "masked": generate(11, border=True, mask=MASK, entrances=("top", "bottom"), seed=1),
    "obstacles": mazecore.scatter(9, density=0.2, seed=1),
    "hexagons": generate_on(Graph.hexagons(4, 4), entrances="corners", seed=1),
    "weave": generate_on(Graph.squares(5, 5), weave=1, seed=1),
    "masked weave": generate_on(Graph.squares(7, 7).masked(MASK), weave=1, seed=1),
    "own graph": generate_on(Graph([(0, 1), (1, 2)], positions=[(0, 0), (0, 1), (1, 1)])),
}
OPTIONS = {
    "line_width": 0.3,
    "outside": "teal",
    "route_color": "teal",
    "mark_color": "teal",
    "markers": "dots",
}


@pytest.mark.parametrize("maze", MAZES)
@pytest.mark.parametrize("base", [{}, {"style": "blocks"}, {"cell_size": 5}])
@pytest.mark.parametrize(("name", "value"), [*OPTIONS.items(), ("scale", 3)])
def test_an_option_changes_the_picture_or_is_refused(maze, base, name, value):
    try:
        changed = dumps(MAZES[maze], "svg", **base, **{name: value})
    except ValueError as error:
        cause = str(error)
    else:
        cause = "" if changed != dumps(MAZES[maze], "svg", **base) else "it did nothing"
    assert not cause or "has no effect" in cause or "not both" in cause


@pytest.mark.parametrize(
    ("maze", "format", "options", "cause"),
    [
        ("weave", "svg", {"style": "blocks"}, "style has no effect on a weave"),
        ("weave", "svg", {"outside": "red"}, "outside has no effect without a mask"),
        ("plain", "png", {"outside": "red"}, "outside has no effect without a mask"),
        ("plain", "pdf", {"style": "blocks", "line_width": 0.2}, "line_width has no effect with"),
        ("obstacles", "svg", {"style": "lines"}, "style has no effect on a grid with no cells"),
        ("plain", "png", {"route_color": "red"}, "route_color has no effect without route="),
        ("plain", "gif", {"route_color": "red"}, "route_color has no effect without route="),
        ("plain", "png", {"font": "a.ttf"}, "font has no effect in a picture that has no text"),
    ],
)
def test_the_error_says_why(maze, format, options, cause):
    with pytest.raises(ValueError, match=cause):
        dumps(MAZES[maze], format, **options)


def test_a_book_takes_an_option_that_changes_any_page():
    pytest.importorskip("reportlab")
    both = MAZES["plain"], MAZES["masked"]
    mazecore.save_book(both, io.BytesIO(), outside="teal", route_color="teal")
    with pytest.raises(ValueError, match="outside has no effect"):
        mazecore.save_book(both[:1], io.BytesIO(), outside="teal")
    with pytest.raises(ValueError, match="route_color has no effect"):
        mazecore.save_book(both, io.BytesIO(), answers=0, route_color="teal")
