"""Opens other programs' pictures, through Pillow."""

import io
from contextlib import suppress
from functools import reduce
from itertools import product
from typing import TYPE_CHECKING, Any

from ..._base.colours import ALMOST_WHITE, WHITE, rgb
from ..._base.errors import FormatError
from ..._drawing.fonts import require_pillow
from ..._native.pixels import HALF_SHADE
from ..._sources.input_file import InputFile
from ..._values.maze import Maze
from .palette import Picture

if TYPE_CHECKING:
    from PIL.Image import Image


_PLAIN_COLOURS = 6  # open, wall, outside, route, start and goal
_FORMATS = "PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM"
_NEARLY_WHITE, _SOME = 224, 0.01
_NOISE = 14  # in one channel, between neighbouring pixels of a flat colour
_BYTES_PER_PIXEL = 12  # as in a plain PPM


def _on_paper(picture: "Image") -> "Image":
    """Puts a transparent picture on white, or on black if all that is drawn is white."""
    from PIL import Image

    on_white = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    histogram = on_white.convert("L").histogram()
    drawn = sum(picture.getchannel("A").histogram()[HALF_SHADE:])
    if sum(histogram[:_NEARLY_WHITE]) >= _SOME * drawn:
        return on_white
    return Image.alpha_composite(Image.new("RGBA", picture.size, "black"), picture)


def opened(
    file: InputFile, keeps_alpha: bool = False, most_frames: int = 1, limits_pixels: bool = True
) -> "Image":
    """The picture as upright RGB. Of an animation, it is the last of the first so many frames."""
    raw = contents_of(file)
    require_pillow("reading this picture")
    from PIL import Image, ImageOps

    try:
        picture = Image.open(io.BytesIO(raw), formats=_FORMATS)
        if limits_pixels:
            file.require_squares(picture.height, picture.width, "pixels")
        if most_frames > 1:
            picture.seek(min(most_frames, getattr(picture, "n_frames", 1)) - 1)
        return (
            ImageOps.exif_transpose(picture).convert("RGBA")
            if keeps_alpha and picture.has_transparency_data
            else as_rgb(picture)
        )
    except (FormatError, MemoryError):
        raise
    except Exception as error:  # Pillow's decoders raise many kinds
        raise FormatError(f"Pillow cannot read the picture: {error}") from error


def as_rgb(picture: "Image") -> "Image":
    from PIL import ImageOps

    picture = ImageOps.exif_transpose(picture)
    if picture.mode.startswith(("I", "F")):  # more than 8 bits, of no fixed range
        picture = picture.convert("F")
        top = picture.getextrema()[1]
        assert not isinstance(top, tuple)
        picture = picture.point(lambda value: value * (255 / top if top else 1))
    if picture.has_transparency_data:
        picture = _on_paper(picture.convert("RGBA"))
    return picture.convert("RGB")


def _flat_pixels(picture: "Image") -> "Image":
    """A mask of the pixels that are like their four diagonal neighbours."""
    from PIL import ImageChops

    steps = product((-1, 1), repeat=2)
    changes = (ImageChops.difference(picture, ImageChops.offset(picture, *step)) for step in steps)
    most = reduce(ImageChops.lighter, reduce(ImageChops.lighter, changes).split())
    return most.point(lambda change: 255 * (change <= _NOISE))


def _indexed(picture: "Image") -> Picture:
    from PIL import Image

    if picture.getbbox() and max(picture.convert("L").histogram()[2:]) == 0:
        raise FormatError("ambiguous: the pixels are 0 and 1, both black; use 0 and 255")
    indexed = picture.quantize(256, Image.Quantize.FASTOCTREE)
    palette = iter(indexed.getpalette() or [])
    colours = list(zip(palette, palette, palette))
    counts = indexed.histogram()[: len(colours)]
    flat = indexed.histogram(_flat_pixels(picture))[: len(colours)]
    return Picture(indexed.tobytes(), indexed.height, indexed.width, colours, counts, flat)


def contents_of(file: InputFile) -> bytes | bytearray:
    return file.contents(_BYTES_PER_PIXEL, spare=1 << 24)


def maze_shown(file: InputFile, picture: "Image") -> Maze:
    from .scans import lacks_straight_lines, straightened
    from .search import NO_GRID, maze_in

    ends = [rgb("ends", colour) for colour in file.ends_wanted() or ()]
    hints = file.shape, file.has_dark_walls(), ends
    if (straight := straightened(picture)) and not lacks_straight_lines(straight):
        with suppress(FormatError):  # a grid of noise may only seem to be tilted
            return maze_in(_indexed(straight), *hints)
    if lacks_straight_lines(picture):
        raise FormatError(NO_GRID)
    return maze_in(_indexed(picture), *hints)


def _with_outside_as_wall(picture: "Image") -> "Image":
    """Restores the walls of our plain PNG of a masked maze, after another program has saved it."""
    colours: set[Any] = {colour for _, colour in picture.getcolors(_PLAIN_COLOURS) or ()}
    if colours >= {tuple(WHITE), tuple(ALMOST_WHITE), (0, 0, 0)}:
        is_outside = [255 * (blue == ALMOST_WHITE[2]) for blue in range(256)]
        picture.paste((0, 0, 0), mask=picture.getchannel("B").point(is_outside))
    return picture


def read(file: InputFile) -> Maze:
    return maze_shown(file, _with_outside_as_wall(opened(file)))


def picture_in(file: InputFile) -> "Image":
    """Opens the picture as RGBA if it has any transparency, and else as RGB."""
    if not file.is_picture and not file.head.startswith((b"P1", b"P4")):
        raise FormatError(
            "the file is not a PNG, JPEG, GIF, BMP, TIFF, WebP, Netpbm or SVG picture"
        )
    return opened(file, keeps_alpha=True)
