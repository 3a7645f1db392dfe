"""Masks from pictures and from lettering."""

import io
from itertools import chain

import pytest

from mazecore import check, generate, mask_from, puzzle, text_mask

Image = pytest.importorskip("PIL.Image")
ImageDraw = pytest.importorskip("PIL.ImageDraw")


def drawn(colour="black", ground="white", mode="RGB", **how):
    picture = Image.new(mode, (400, 300), ground)
    ImageDraw.Draw(picture).polygon([(50, 40), (350, 40), (200, 240)], **(how or {"fill": colour}))
    return picture


def cells_of(mask):
    return [row[1::2] for row in mask.tolist()[1::2]]


TRIANGLE = mask_from(drawn(), cells=15)


def test_a_mask_suits_a_maze_with_a_border():
    assert TRIANGLE.shape == (21, 31)
    widths = list(map(sum, cells_of(TRIANGLE)))
    assert (widths[0], widths[-1], sorted(widths)[::-1]) == (15, 1, widths)
    assert check(generate(TRIANGLE.shape, border=True, mask=TRIANGLE, rooms=1)).components == 1


@pytest.mark.parametrize(
    "colours",
    [
        ("white", "black"),
        ("yellow", "white"),
        ("red", "green"),
        ("white", (0, 0, 0, 0), "RGBA"),
        (0, 1, "1"),
    ],
)
def test_any_colours_and_a_path(colours, tmp_path):
    drawn(*colours).save(tmp_path / "shape.png")
    assert (
        mask_from(drawn(*colours), cells=15)
        == mask_from(tmp_path / "shape.png", cells=15)
        == TRIANGLE
    )


def test_an_outline_can_be_filled():
    outline = drawn(outline="black", width=2)
    ImageDraw.Draw(outline).rectangle([200, 35, 202, 45], "white")  # a slip of the pen
    filled = sum(map(sum, cells_of(mask_from(outline, cells=15, fill=True))))
    assert abs(filled - sum(map(sum, cells_of(TRIANGLE)))) <= 4
    with pytest.raises(ValueError, match="fill=True"):
        mask_from(outline, cells=15)


def test_specks_are_dropped_and_parts_can_be_joined():
    (picture := drawn()).putpixel((3, 290), (0, 0, 0))
    assert mask_from(picture, cells=15) == TRIANGLE
    ImageDraw.Draw(picture).rectangle([0, 200, 80, 299], "black")
    with pytest.raises(ValueError, match="2 pieces"):
        generate((mask := mask_from(picture, cells=20)).shape, border=True, mask=mask)
    mask = mask_from(picture, cells=20, join=True)
    assert check(generate(mask.shape, border=True, mask=mask))


def test_a_shape_that_covers_the_edge_needs_its_background_named():
    (picture := Image.new("L", (90, 90))).paste(255, (30, 0, 90, 60))
    assert cells_of(mask_from(picture, cells=3, background="white")) == [
        [1, 0, 0],
        [1, 0, 0],
        [1, 1, 1],
    ]


@pytest.mark.parametrize("text", ["A", "Hi there!", "two\nlines", "i.j"])
def test_letters_make_one_maze(text):
    mask, apart = text_mask(text, cells=80), text_mask(text, cells=80, join=False)
    assert max(mask.shape) == 161
    assert check(generate(mask.shape, border=True, mask=mask, entrances=("left", "right"))).perfect
    pieces = check(generate(apart.shape, border=True, mask=apart, allow_pieces=True)).components
    assert (pieces > 1) == (len(text) > 1)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mask_from(Image.new("L", (9, 9)), cells=5), "no shape"),
        (lambda: mask_from(drawn(), cells=0), "at least 1"),
        (lambda: mask_from(__file__, cells=5), "not a PNG"),
        (lambda: text_mask(" ", cells=50), "from 1 to 500 letters"),
        (lambda: text_mask("A long line", cells=9), "need at least .* cells to be legible, not 9"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def pieces_of(rows):
    return check([[1 - cell for cell in row] for row in rows]).components


@pytest.mark.parametrize("text", ["MIA", "LILI", "Hello"])
def test_letters_are_joined_only_below_their_feet(text):
    with pytest.raises(ValueError, match="at least") as caught:
        text_mask(text, cells=9)
    least = int(str(caught.value).split("at least ")[1].split()[0])
    with pytest.raises(ValueError, match=f"at least {least} "):
        text_mask(text, cells=least - 1)
    for cells in (least, least + 7, 3 * least):
        rows = cells_of(text_mask(text, cells=cells))
        assert (len(rows[0]), pieces_of(rows), pieces_of(rows[:-2])) == (cells, 1, len(text))


def test_the_ends_are_in_the_first_letter_and_the_last():
    maze = puzzle(text_mask("I\nWWW\nI", cells=70), entrances=("left", "right"), seed=1)
    assert maze.start[0] < len(maze) / 3 < 2 * len(maze) / 3 < maze.goal[0]


def test_an_svg_is_an_outline():
    pytest.importorskip("resvg_py")
    shape = '<path d="M50 40H350L200 240Z" fill="gold"/>'
    for ground in ("", '<rect width="400" height="300" fill="navy"/>'):
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 300">{ground}{shape}</svg>'
        found = cells_of(mask_from(io.BytesIO(svg.encode()), cells=15))
        assert sum(map(abs, map(int.__sub__, chain(*found), chain(*cells_of(TRIANGLE))))) <= 4
        assert len(found) == len(cells_of(TRIANGLE))
