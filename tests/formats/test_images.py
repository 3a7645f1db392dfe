"""Other programs' pictures."""

import contextlib
import io
import random
from itertools import product

import pytest

from mazecore import FormatError, Maze, dumps, generate, loads, scale, scatter, solve

Image = pytest.importorskip("PIL.Image")
ImageDraw = pytest.importorskip("PIL.ImageDraw")
ImageOps = pytest.importorskip("PIL.ImageOps")

WALLED = generate((15, 21), border=True, entrances="corners", seed=2)
BARE = generate((15, 21), seed=2)


def picture_of(maze, pixels=1, margin=0, resample=Image.Resampling.NEAREST):
    picture = Image.fromarray(maze).point(lambda square: 255 - 255 * square)
    size = round(picture.width * pixels), round(picture.height * pixels)
    enlarged = picture.resize((picture.width * 12, picture.height * 12), Image.Resampling.NEAREST)
    return ImageOps.expand(enlarged.resize(size, resample), margin, 255)


def saved(picture, format="PNG", **options):
    picture.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA", "LA", "CMYK", "I", "I;16", "F"])
def test_any_mode(mode):
    assert loads(saved(picture_of(WALLED, 3).convert(mode), "TIFF")) == WALLED


@pytest.mark.parametrize("format", ["PNG", "GIF", "BMP", "JPEG", "PPM", "WEBP"])
def test_any_format(format):
    if format not in Image.registered_extensions().values():
        pytest.skip(f"this Pillow has no {format}")
    assert loads(saved(picture_of(WALLED, 9, 5), format)) == WALLED


@pytest.mark.parametrize("pixels", [1, 2, 3, 2.5, 4.3, 7, 10.67, 20])
@pytest.mark.parametrize("margin", [0, 1, 7, (3, 20, 9, 0)])
def test_scales_and_margins(pixels, margin):
    for seed in range(4):
        maze = generate((9 + 6 * seed, 21), border=True, seed=seed, algorithm="wilson")
        assert loads(saved(picture_of(maze, pixels, margin))) == maze


@pytest.mark.parametrize("resample", ["BILINEAR", "LANCZOS"])
@pytest.mark.parametrize("pixels", [5, 6.4, 17.3])
def test_smooth_resizing(resample, pixels):
    assert loads(saved(picture_of(WALLED, pixels, 4, Image.Resampling[resample]))) == WALLED


@pytest.mark.parametrize("pixels", [1, 4])
def test_a_borderless_maze_that_fills_the_picture(pixels):
    for seed, size in enumerate([3, 3, 5, 5, 7, (3, 9), 15, 15, 41]):
        maze = generate(size, seed=seed, algorithm="sidewinder" if seed % 2 else "dfs")
        assert loads(saved(picture_of(maze, pixels))) == maze


@pytest.mark.parametrize(("corridor", "wall"), [(14, 2), (9, 1), (10, 3)])
def test_thin_walls(corridor, wall):
    assert loads(saved(picture_of(scale(WALLED, corridor=corridor, wall=wall), 1, 6))) == WALLED


@pytest.mark.parametrize("colour", [(255, 0, 0), (0, 0, 255), (0, 110, 0), (255, 255, 0)])
def test_a_coloured_route_is_open(colour):
    picture = picture_of(WALLED).point(lambda value: 240 if value else 20).convert("RGB")
    for row, col in solve(WALLED):
        picture.putpixel((col, row), colour)
    assert loads(saved(picture.resize((84, 60), Image.Resampling.NEAREST))) == WALLED


def with_line(picture, colour, width):
    points = [(10 * col + 5, 10 * row + 5) for row, col in solve(WALLED)]
    ImageDraw.Draw(picture).line(points, colour, width)
    return picture


@pytest.mark.parametrize("wall", ["navy", "green", "grey", "black"])
@pytest.mark.parametrize(("route", "format"), [("red", "PNG"), ("magenta", "JPEG")])
def test_a_route_beside_walls_of_any_colour(wall, route, format):
    picture = ImageOps.colorize(picture_of(WALLED, 10), wall, "white")
    assert loads(saved(with_line(picture, route, 3), format)) == WALLED


def test_dots_and_pencil_lines_are_not_walls():
    picture = picture_of(WALLED, 10)
    picture.putpixel((15, 15), 0)
    assert loads(saved(picture)) == WALLED
    assert loads(saved(with_line(picture, 0, 2)), shape=WALLED.shape) == WALLED


@pytest.mark.parametrize("width", [1, 2, 3, 4])
def test_walls_drawn_as_lines(width):
    pen = ImageDraw.Draw(picture := Image.new("L", (230, 170), 255))
    for row, col in product(range(15), range(21)):
        if WALLED[row, col] and (row + col) % 2:
            x, y, dx, dy = 15 + 10 * col, 15 + 10 * row, 10 * (col % 2), 10 * (row % 2)
            pen.line([(x - dx, y - dy), (x + dx, y + dy)], 0, width)
    assert loads(saved(picture)) == loads(saved(picture), shape=(15, 21)) == WALLED


def test_a_dark_route_in_a_jpeg():
    assert (
        loads(saved(with_line(picture_of(WALLED, 10).convert("RGB"), "green", 3), "JPEG")) == WALLED
    )


def test_small_mazes_at_a_pixel_a_square():
    for seed in range(200):
        maze = generate(cells=(3, 5), border=True, seed=seed, algorithm="wilson")
        assert loads(saved(picture_of(maze))) == maze


def test_white_walls_on_black():
    assert loads(saved(ImageOps.invert(picture_of(WALLED, 4, 9))), wall=0) == WALLED


def test_coloured_walls_and_transparent_paper():
    walls = picture_of(WALLED, 2).point(lambda value: 255 - value)
    picture = Image.new("RGBA", walls.size, (0, 0, 160))
    picture.putalpha(walls)
    assert loads(saved(picture)) == WALLED


def test_our_own_picture_after_an_editor():
    edited = Image.open(io.BytesIO(dumps(WALLED, "png", route=True))).convert("RGB")
    assert loads(saved(edited)) == WALLED


def test_shape_settles_what_is_ambiguous():
    for maze, pixels, margin in [
        (BARE, 4, 10),
        (WALLED, 1.5, 0),
        (BARE, 1, 1),
        (generate((1, 5)), 3, 0),
    ]:
        data = saved(picture_of(maze, pixels, margin))
        with pytest.raises(FormatError, match="ambiguous.*shape=|one colour"):
            loads(data)
        assert loads(data, shape=maze.shape) == maze
    for format, maze in [("PNG", scale(WALLED, corridor=3)), ("PPM", WALLED)]:
        assert loads(saved(picture_of(maze, 4).convert("1"), format), shape=(15, 21)) == WALLED
    doubled = scale(WALLED, corridor=2, wall=2)
    assert loads(saved(picture_of(doubled, 3, 5)), shape=doubled.shape) == doubled


def test_what_is_refused():
    grey = picture_of(WALLED)
    grey.putpixel((1, 1), 128)
    for data, options, cause in [
        (saved(grey), {}, "x=1, y=1 is neither wall nor open"),
        (saved(Image.fromarray(WALLED)), {}, "0 and 1"),
        (saved(picture_of(WALLED, 8)), {"shape": (14, 20)}, "do not line up"),
        (saved(picture_of(WALLED, 8)), {"max_squares": 999}, "pixels is over the limit"),
        (saved(picture_of(WALLED, 8), "GIF")[:200], {}, "Pillow cannot read"),
    ]:
        with pytest.raises(FormatError, match=cause):
            loads(data, **options)


def test_big_tiff():
    data = saved(picture_of(WALLED, 3), "TIFF", big_tiff=True)
    if data[2:3] != b"+":
        pytest.skip("this Pillow writes no BigTIFF")
    assert loads(data) == WALLED


@pytest.mark.parametrize("resample", ["BILINEAR", "BICUBIC", "LANCZOS"])
@pytest.mark.parametrize("pixels", [2.5, 2.7, 3, 3.4])
def test_smooth_resizing_to_few_pixels(resample, pixels):
    maze = generate((41, 61), border=True, entrances="corners", seed=3)
    assert loads(saved(picture_of(maze, pixels, 0, Image.Resampling[resample]))) == maze


def with_spots(maze, colours, wall="black", floor="white"):
    picture = ImageOps.colorize(picture_of(maze, 12, 12), wall, floor)
    for (row, col), colour in zip([(1, 3), (3, 1), (5, 5)], colours):
        picture.paste(colour, (12 * col + 12, 12 * row + 12, 12 * col + 24, 12 * row + 24))
    return saved(picture)


@pytest.mark.parametrize("scheme", [("black", "white"), ("white", "black"), ("#dde", "#556")])
@pytest.mark.parametrize(
    "colours", [("lime", "red"), ("#98c379", "#e06c75"), ("red", "blue"), ("gold", "grey")]
)
def test_two_spots_are_the_ends_and_the_greener_is_the_start(scheme, colours):
    for seed in range(5):
        maze = generate(21, border=True, seed=seed)
        found = loads(with_spots(maze, colours, *scheme))
        assert (found, found.start, found.goal) == (maze, (1, 3), (3, 1))


@pytest.mark.parametrize("colours", [["red"], ["red", "red"], ["red", "lime", "blue"]])
@pytest.mark.parametrize("maze", [WALLED, generate(15, border=True, seed=1)])
def test_other_spots_leave_the_ends_unknown(maze, colours):
    found = loads(with_spots(maze, colours))
    assert found == maze
    with pytest.raises(ValueError, match=r"#ff0000 at \(1, 3\).*ends are unknown"):
        solve(found)


def test_ends_names_two_of_the_spots():
    data = with_spots(WALLED, ["#d33", "lime", "blue"])
    found = loads(data, ends=((0, 0, 255), "green"))
    assert (found.start, found.goal) == ((5, 5), (3, 1))
    assert loads(data, ends=("red", "blue")).start == (1, 3)
    with pytest.raises(FormatError, match="0 spots are like it; the picture has #00ff00"):
        loads(data, ends=("cyan", "red"))


@pytest.mark.parametrize("angle", [-5, -2.3, -0.5, 0.3, 1, 4.9])
def test_a_tilted_scan(angle):
    straight = picture_of(scale(WALLED, corridor=30, wall=3), 1, 40)
    tilted = straight.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    assert loads(saved(tilted, "JPEG")) == WALLED


@pytest.mark.parametrize("pixels", [1.1, 1.3, 1.7, 1.9, 2.2])
def test_tiny_sharp_squares_are_not_taken_for_pixels(pixels):
    for seed in range(6):
        maze = generate((9, 11), border=True, seed=seed)
        with contextlib.suppress(FormatError):
            assert loads(saved(picture_of(maze, pixels))) == maze
        assert loads(saved(picture_of(maze, pixels)), shape=maze.shape) == maze


def test_a_margin_in_the_colour_of_the_walls_is_left_out():
    data = saved(ImageOps.expand(picture_of(WALLED, 6), 12, 0))
    assert (loads(data), loads(data, shape=(19, 25))[2:-2, 2:-2]) == (WALLED, WALLED)


def test_a_heat_map_gets_no_advice():
    tones = Image.frombytes("L", (24, 24), random.Random(1).randbytes(576)).resize((240, 240), 0)
    with pytest.raises(FormatError, match="not a regular grid of squares or of straight walls$"):
        loads(saved(ImageOps.colorize(tones, "navy", "yellow", "teal")))


def test_light_walls_are_told_by_their_maze():
    assert loads(saved(ImageOps.invert(picture_of(WALLED, 4, 9)))) == WALLED


def test_a_small_maze_that_fits_both_colours_is_refused_until_told():
    light = loads("#######\n#.....#\n#.###.#\n#...#.#\n###.###\n#.....#\n###.###\n")
    data = saved(ImageOps.invert(picture_of(light, 10, 13)))
    with pytest.raises(FormatError, match="either colour.*wall=1.*wall=0"):
        loads(data)
    assert loads(data, wall=0) == light
    assert loads(data, wall=1).shape == (9, 9)


def test_axes_with_ticks_and_labels():
    picture = ImageOps.expand(picture_of(WALLED, 12).resize((330, 190), 0), (40, 20, 20, 30), 255)
    pen = ImageDraw.Draw(picture)
    for number in range(0, 21, 4):
        pen.line([(48 + number * 15.7, 210), (48 + number * 15.7, 214)], 0)
        pen.text((44 + number * 15.7, 218), str(number), 0)
    assert loads(saved(picture)) == WALLED


def test_a_grid_of_obstacles_with_grid_lines():
    grid = scatter((9, 14), density=0.3, seed=1)
    pen = ImageDraw.Draw(picture := picture_of(grid, 20, 15))
    for row, col in product(range(9), range(14)):
        pen.rectangle([15 + 20 * col, 15 + 20 * row, 35 + 20 * col, 35 + 20 * row], outline=0)
    assert loads(saved(picture)) == grid


def test_a_part_of_a_maze_is_not_taken_for_it():
    maze = generate((21, 21), border=True, algorithm="division", seed=1)
    ImageDraw.Draw(picture := picture_of(maze, 10)).line([(0, 0), (30, 30)], 0, 5)
    with pytest.raises(FormatError):
        loads(saved(picture))


def hexagons():
    pen = ImageDraw.Draw(picture := Image.new("L", (260, 220), 255))
    for row, col in product(range(6), range(7)):
        pen.regular_polygon((30 + 30 * col, 25 + 34.6 * row + 17.3 * (col % 2), 20), 6, outline=0)
    return picture


@pytest.mark.slow
@pytest.mark.parametrize(
    "draw",
    [
        hexagons,
        lambda: Image.effect_mandelbrot((160, 120), (-2, -1, 1, 1), 50),
        lambda: picture_of(WALLED, 8, 20).rotate(9, Image.Resampling.BILINEAR, fillcolor=255),
        lambda: ImageOps.expand(ImageOps.expand(Image.new("L", (90, 70), 255), 2, 0), 9, 255),
    ],
)
def test_what_is_no_square_grid(draw):
    with pytest.raises(FormatError):
        loads(saved(draw()))


@pytest.mark.slow
@pytest.mark.parametrize("pixels", [1.25, 1.5, 2, 2.2])
@pytest.mark.parametrize("smoothing", ["BILINEAR", "BICUBIC"])
def test_tiny_smoothed_squares_are_right_or_refused(pixels, smoothing):
    image = pytest.importorskip("PIL.Image")
    for seed, shape in [(0, None), (1, None), (1, 21), (2, 21)]:
        maze, file = generate(21, border=seed > 0, seed=seed), io.BytesIO()
        picture = image.fromarray(maze).point(lambda square: 0 if square else 255)
        picture.resize((round(21 * pixels),) * 2, image.Resampling[smoothing]).save(file, "PNG")
        with contextlib.suppress(FormatError):
            assert loads(file.getvalue(), shape=shape) == maze


@pytest.mark.parametrize(("mode", "format"), [("P", "PNG"), ("RGB", "BMP")])
def test_a_masked_maze_survives_being_saved_again(mode, format):
    disc = [[(r - 15) ** 2 + (c - 15) ** 2 <= 200 for c in range(31)] for r in range(31)]
    maze = generate(31, border=True, mask=disc, seed=1)
    assert loads(saved(Image.open(io.BytesIO(dumps(maze, "png"))).convert(mode), format)) == maze


def test_a_maze_with_no_route_between_its_doors_is_still_read():
    rows = WALLED.tolist()
    row, col = solve(WALLED)[2]
    rows[row][col] = 1
    assert loads(saved(picture_of(Maze(rows), 5, 7))).tolist() == rows


@pytest.mark.parametrize("seed", [40913, 40948])
def test_thin_light_lines_beside_a_route_are_no_blank_picture(seed):
    from dressing import pictures, random_maze

    maze = random_maze(rng := random.Random(seed))
    data = pictures.dressed(maze, rng).data
    assert loads(data) == maze == loads(data, shape=maze.shape)
