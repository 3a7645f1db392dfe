"""GIF, through Pillow: an animation of a Trace, or a still picture of any other grid.

A comment records the layout, so that the last frame reads back exactly.
"""

import re
from collections.abc import Iterator
from functools import reduce
from typing import TYPE_CHECKING, Any

from .._base.arguments import flag, integer
from .._base.colours import ROUTE_COLOUR, Colour, rgb
from .._base.errors import Message, Option
from .._drawing.fonts import require_pillow
from .._drawing.squares import palette_of, shows_ends
from .._guess.picture import image
from .._sources import ends_note
from .._sources.frames import FRAMES, MOST_FRAMES, SECONDS, frames_of, pace
from .._sources.input_file import InputFile
from .._sources.row_source import WALL, Chunk, Frame, RowSource
from .._values.maze import Maze, maze_of

if TYPE_CHECKING:
    from PIL.Image import Image


MOST_PIXELS_PER_SIDE = 2048
_COMFORTABLE_PIXELS, _LARGEST_DEFAULT_SCALE = 600, 16
_PAUSE_MILLISECONDS = 2500
_NOTE = re.compile(rb"mazecore scale=([1-9]\d{0,3}) frame=([01]) wall=([0-9a-f]{6})[ -~]*")
_VISITED_COLOUR, _CURRENT_COLOUR = "#a8d4ff", "#ff9500"
_FRONTIER_COLOUR = bytes.fromhex("b56ce0")


def _scale_for(side: int, scale: Any) -> int:
    if scale is None:
        scale = max(1, min(_LARGEST_DEFAULT_SCALE, _COMFORTABLE_PIXELS // side))
    if (pixels := side * integer("scale", scale, 1)) > MOST_PIXELS_PER_SIDE:
        cause = f"a GIF has at most {MOST_PIXELS_PER_SIDE} pixels per side, and this needs {pixels}"
        lower = [" or a lower ", Option("scale")] if side <= MOST_PIXELS_PER_SIDE else []
        raise ValueError(Message(cause, "; use a smaller maze", *lower))  # type: ignore[arg-type]
    return int(scale)


def _changed_part(before: "Image | None", picture: "Image") -> tuple[int, int, int, int]:
    from PIL import ImageChops

    if before is None:
        return 0, 0, *picture.size
    return ImageChops.difference(before, picture).getbbox() or (0, 0, 1, 1)


def write(
    source: RowSource,
    *,
    scale: int | None = None,
    frame: bool = False,
    seconds: float = SECONDS,
    max_frames: int = FRAMES,
    wall_color: Colour = "black",
    open_color: Colour = "white",
    route_color: Colour = ROUTE_COLOUR,
    visited_color: Colour = _VISITED_COLOUR,
    current_color: Colour = _CURRENT_COLOUR,
) -> Iterator[Chunk]:
    ring = Frame(*[int(flag("frame", frame))] * 4)
    rows, cols = ring.shape_of(source)
    scale = _scale_for(max(rows, cols), scale)
    count, interval = pace(source.trace, seconds, max_frames)
    steps = [rgb("visited_color", visited_color), rgb("current_color", current_color)]
    steps += [
        bytes((part + 255) // 2 for part in steps[1]),
        _FRONTIER_COLOUR,
    ]  # the first is the stack
    palette = palette_of(open_color, wall_color, route_color, True, steps)
    require_pillow("writing a GIF")
    from PIL import GifImagePlugin, Image

    # Pillow's save() would hold every frame in memory, so its parts are used one frame at a time.
    canvas = Image.new("P", (cols * scale, rows * scale))
    canvas.putpalette(b"".join(palette))
    note = f"mazecore scale={scale} frame={ring.top} wall={palette[WALL].hex()}"
    header, _ = GifImagePlugin.getheader(
        canvas, info={"comment": note.encode() + ends_note.of(source), "loop": 0 if count else None}
    )
    yield b"".join(header)
    before = None
    for number, squares in enumerate(frames_of(source, count, shows_ends(source))):
        picture = Image.frombytes("L", (cols, rows), b"".join(ring.round([squares], source.cols)))
        left, top, _, _ = box = _changed_part(before, picture)
        part, before = picture.crop(box), picture
        part = part.resize((part.width * scale, part.height * scale), Image.Resampling.NEAREST)
        # A GIF counts hundredths of a second, so the rounding is spread over the frames.
        hundredths = round(100 * interval * (number + 1)) - round(100 * interval * number)
        duration = max(20, 10 * hundredths) if number < count else _PAUSE_MILLISECONDS * bool(count)
        yield b"".join(GifImagePlugin.getdata(part, (left * scale, top * scale), duration=duration))
        source.report(number + 1, count + 1)
    yield b";"


def recognise(file: InputFile) -> bool:
    return file.head.startswith(b"GIF89a") and _NOTE.search(file.head) is not None


def _walls_in(picture: "Image", scale: int, frame: int, wall: bytes) -> Maze | None:
    """The maze in our own GIF, or None if another program changed it and kept the comment."""
    from PIL import Image, ImageChops

    cols, rows = (side // scale for side in picture.size)
    if min(rows, cols) <= 2 * frame or picture.size != (cols * scale, rows * scale):
        return None
    squares = picture.resize((cols, rows), Image.Resampling.NEAREST)
    if squares.resize(picture.size, Image.Resampling.NEAREST).tobytes() != picture.tobytes():
        return None
    squares = squares.crop((frame, frame, cols - frame, rows - frame))
    differences = ImageChops.difference(squares, Image.new("RGB", squares.size, tuple(wall)))
    walls = reduce(ImageChops.lighter, differences.split()).point([1] + [0] * 255)
    return maze_of(memoryview(walls.tobytes()), (walls.height, walls.width))


def read(file: InputFile) -> Maze:
    note = _NOTE.search(file.head)
    assert note is not None
    picture = image.opened(file, most_frames=MOST_FRAMES)
    own = _walls_in(picture, int(note[1]), int(note[2]), bytes.fromhex(note[3].decode()))
    maze = image.maze_shown(file, picture) if own is None else file.with_wall_value(own)
    return ends_note.with_noted_ends(maze, note[0])
