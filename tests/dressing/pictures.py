"""Draws a maze with Pillow, as other programs do."""

import io
from itertools import product
from math import dist
from typing import NamedTuple

from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter, ImageFont, ImageOps

from mazecore import solve

SCHEMES = [  # wall, floor, page
    *[("black", "white", "white")] * 4,
    ("navy", "ivory", "white"),
    ("#444", "#eee", "#ccd"),
    ("black", "white", "black"),
    ("white", "black", "black"),
    ("#dcdfe4", "#505560", "#505560"),
    ("orange", "#234", "#234"),
    ("#fde725", "#440154", "white"),
]
SPOTS = "lime red blue gold #98c379 #e06c75 pink skyblue purple darkorange teal grey".split()  # noqa: SIM905
SMOOTHING = Image.Resampling.BILINEAR, Image.Resampling.BICUBIC, Image.Resampling.LANCZOS


class Dressed(NamedTuple):
    data: bytes
    done: list
    is_plain: bool
    """Whether the maze's every wall can be seen."""
    spots: dict
    """The colour of each square that has a spot."""


def _walls_of(maze):
    return [at for at in product(*map(range, maze.shape)) if maze[at]]


def _blocks(maze, rng, wall, floor):
    """The picture, the pixels from one square to the next, and the middle of the first."""
    size, (rows, cols) = rng.randint(3, 20), maze.shape
    pen = ImageDraw.Draw(picture := Image.new("RGB", (cols * size, rows * size), floor))
    for row, col in _walls_of(maze):
        pen.rectangle([col * size, row * size, (col + 1) * size - 1, (row + 1) * size - 1], wall)
    if size >= 10 and rng.random() < 0.3:
        colour = rng.choice(["#ccc", "#888", wall])
        for x in range(0, picture.width, size):
            pen.line([(x, 0), (x, picture.height)], colour)
        for y in range(0, picture.height, size):
            pen.line([(0, y), (picture.width, y)], colour)
    return picture, size, size / 2


def _lines(maze, rng, wall, floor):
    step, (rows, cols) = rng.uniform(5, 22), maze.shape
    width = rng.randint(1, max(1, min(5, int(step / 2.6))))
    first = rng.choice([width / 2, width + 3, width + 3, 0])  # the last clips the outer lines
    size = [round(2 * first + (side - 1) * step) + (first > 0) for side in (cols, rows)]
    pen = ImageDraw.Draw(picture := Image.new("RGB", size, floor))
    is_uneven = width > 1 and rng.random() < 0.2 and first > 0
    for row, col in _walls_of(maze):
        if (row + col) % 2:
            x, y, dx, dy = (
                first + col * step,
                first + row * step,
                step * (col % 2),
                step * (row % 2),
            )
            pen.line([(x - dx, y - dy), (x + dx, y + dy)], wall, width - rng.randint(0, is_uneven))
    return picture, step, first


def _spot_colours(rng, count, taken):
    """Colours that anyone could tell from each other and from those that are taken."""
    colours = list(map(ImageColor.getrgb, taken))
    while len(colours) < len(taken) + count:
        named = ImageColor.getrgb(rng.choice(SPOTS))
        colour = rng.choice([named, tuple(rng.randrange(256) for _ in range(3))])
        colours += [colour] * all(dist(colour, other) > 90 for other in colours)
    return colours[len(taken) :]


def _with_spots(picture, maze, rng, step, first, taken):
    cells = list(product(*(range(1, side, 2) for side in maze.shape)))
    count, pen = rng.choice([2] * 6 + [1, 3]), ImageDraw.Draw(picture)
    spots = dict(zip(rng.sample(cells, count), _spot_colours(rng, count, taken)))
    is_round = step > 7 and rng.random() < 0.5
    reach = step / 2 if first == step / 2 else step * rng.uniform(0.45, 0.7)
    for (row, col), colour in spots.items():
        x, y = first + col * step, first + row * step
        box = [x - reach, y - reach, x + reach - 1, y + reach - 1]
        (pen.ellipse if is_round else pen.rectangle)(box, colour)
    return spots


def _captioned(picture, rng, page):
    picture = ImageOps.expand(picture, tuple(rng.randint(18, 50) for _ in range(4)), page)
    pen, ink = ImageDraw.Draw(picture), "white" if page in ("black", "#234") else "black"
    pen.text((rng.randint(0, 20), 2), "Maze 12", ink)
    if rng.random() < 0.5:
        pen.text((10, picture.height - 14), "seed 7", ink)
    return picture


def _labelled(picture, maze, rng, step, first, wall, page):
    """Writes START and END a few pixels from the two doors."""
    margin, gap, font = 70, rng.randint(2, 8), ImageFont.load_default(rng.randint(10, 20))
    (width, height), picture = picture.size, ImageOps.expand(picture, margin, page)
    for word, (row, col) in zip(("START", "END"), (maze.start, maze.goal)):
        x, y = margin + first + col * step, margin + first + row * step
        place, anchor = {
            col == 0: ((margin - gap, y), "rm"),
            col == maze.shape[1] - 1: ((margin + width + gap, y), "lm"),
            row == 0: ((x, margin - gap), "ms"),
            row == maze.shape[0] - 1: ((x, margin + height + gap), "mt"),
        }[True]
        ImageDraw.Draw(picture).text(place, word, wall, font, anchor)
    return picture


def _in_window(picture, rng):
    bar = rng.choice(["#333", "#ddd", "#26d"])
    picture = ImageOps.expand(picture, (0, 24, 0, 0), bar)
    ImageDraw.Draw(picture).text((6, 6), "maze  - x", "black" if bar == "#ddd" else "white")
    return ImageOps.expand(picture, 1, "#666")


def _scanned(picture, rng, angle):
    """Tilts it on a sheet that is not quite white, a little out of focus and with some grain."""
    picture = ImageOps.expand(picture, 30, "white").resize([2 * s + 120 for s in picture.size])
    picture = picture.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    picture = picture.filter(ImageFilter.GaussianBlur(rng.uniform(0, 0.9)))
    grain = Image.frombytes("L", picture.size, rng.randbytes(picture.width * picture.height))
    tint, depth = rng.randint(0, 25), rng.randint(1, 14)
    return ImageChops.subtract(picture, grain.point(lambda n: tint + n % depth).convert("RGB"))


def _surrounded(picture, maze, rng, step, first, colours, done):
    wall, page = colours
    extras = [None, "margin", "caption", "window", "frame"] + ["labels"] * 2 * bool(maze.start)
    done.append(extra := rng.choice(extras))
    if extra == "labels" and page != wall:
        return _labelled(picture, maze, rng, step, first, wall, page)
    whole_cell = round(2 * step - first) - rng.choice([0, round(first)])
    margin = whole_cell if extra == "frame" else rng.choice([rng.randint(4, 30), round(2 * step)])
    picture = ImageOps.expand(picture, margin * bool(extra), page)
    if extra == "frame":
        return ImageOps.expand(picture, rng.randint(1, 2), rng.choice([wall, "#666"]))
    picture = _captioned(picture, rng, page) if extra == "caption" else picture
    return _in_window(picture, rng) if extra == "window" else picture


def dressed(maze, rng):
    wall, floor, page = rng.choice(SCHEMES)
    draw = rng.choice([_blocks, _lines])
    picture, step, first = draw(maze, rng, wall, floor)
    done, spots = [draw.__name__, maze.shape, wall, page, round(step, 1), first], {}
    if rng.random() < 0.2:
        ends = (1, 1), (maze.shape[0] - 2, maze.shape[1] - 2)
        points = [(first + col * step, first + row * step) for row, col in solve(maze, *ends)]
        ImageDraw.Draw(picture).line(points, "magenta", max(1, int(step / 3)))
        done.append("route")
    elif rng.random() < 0.5:
        spots = _with_spots(picture, maze, rng, step, first, (wall, floor, page))
    # A doorway is no gap where its line is clipped, or where the page has the walls' colour.
    is_plain = maze.start is None or (first > 0 and (page != wall or draw is _blocks))
    if first:
        picture = _surrounded(picture, maze, rng, step, first, (wall, page), done)
    if first and page == floor == "white" and "window" not in done and rng.random() < 0.25:
        picture = _scanned(picture, rng, angle := rng.choice([0.5, 1, 5]) * rng.uniform(-1, 1))
        done.append(f"tilted {angle:.2f}")
    elif rng.random() < 0.35:
        ratio, how = rng.uniform(2.5 / step if draw is _blocks else 0.7, 1.6), rng.choice(SMOOTHING)
        picture = picture.resize([round(side * ratio) for side in picture.size], how)
        done.append(f"{how.name} {(step := step * ratio):.1f}")
    file = io.BytesIO()
    if step > 5 and rng.random() < 0.3:
        picture.save(file, "JPEG", quality=(quality := rng.randint(55, 95)))
        done.append(f"JPEG {quality}")
    else:
        picture.save(file, "BMP")
    return Dressed(file.getvalue(), done, is_plain, spots)
