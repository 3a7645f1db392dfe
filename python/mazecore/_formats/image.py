"""Other programs' pictures, through Pillow: which pixels are wall, and what each square holds."""

import io
import re
import warnings
from operator import itemgetter
from typing import TYPE_CHECKING

from .._arguments import Shape
from .._errors import FormatError
from .._maze import Maze, maze_of
from .incoming import Incoming
from .pixel_grid import Bitmap, find_squares

if TYPE_CHECKING:
    from PIL.Image import Image

_MAGIC = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|II\*\0|MM\0\*|RIFF....WEBP|P[2356][\s#]", re.S
)
_FORMATS = "PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM"
_LEAST_CONTRAST = 64
_COLOURED = 64  # the spread between a pixel's channels
OPEN, WALL, GREY_OPEN, GREY_WALL = range(4)


def recognise(head: bytes) -> bool:
    return _MAGIC.match(head) is not None


def _opened(incoming: Incoming, raw: bytes | bytearray) -> "Image":
    """The picture as upright RGB, on white."""
    try:
        from PIL import Image, ImageOps
    except ImportError as error:
        raise ImportError(
            "reading this picture needs Pillow: install mazecore's 'images' extra"
        ) from error
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # max_squares is the limit that counts
            picture: Image.Image = Image.open(io.BytesIO(raw), formats=_FORMATS)
            incoming.require_squares(picture.height, picture.width, "pixels")
            picture = ImageOps.exif_transpose(picture)
            if picture.mode.startswith(("I", "F")):  # more than 8 bits, of no fixed range
                picture = picture.convert("F")
                top = picture.getextrema()[1]
                assert not isinstance(top, tuple)
                picture = picture.point(lambda value: value * (255 / top if top else 1))
            if picture.has_transparency_data:
                paper = Image.new("RGBA", picture.size, "white")
                picture = Image.alpha_composite(paper, picture.convert("RGBA"))
            return picture.convert("RGB")
    except (FormatError, MemoryError):
        raise
    except Exception as error:  # Pillow's decoders raise many kinds
        raise FormatError(f"Pillow cannot read the picture: {error}") from error


def _classified(picture: "Image") -> "Image":
    """OPEN, WALL, GREY_OPEN or GREY_WALL for each pixel."""
    from PIL import ImageChops

    red, green, blue = picture.split()
    brightest = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    dimmest = ImageChops.darker(ImageChops.darker(red, green), blue)
    spread = ImageChops.subtract(brightest, dimmest)
    coloured = spread.point([255 * (value >= _COLOURED) for value in range(256)])
    # Beside black walls, any colour is a route. With no black, the walls are the coloured part.
    shades = ImageChops.lighter(brightest, coloured)
    if not any(shades.histogram()[:128]):
        shades = picture.convert("L")
    used = [value for value, count in enumerate(shades.histogram()) if count]
    dark, light = used[0], used[-1]
    if light - dark < _LEAST_CONTRAST:
        if light != dark and light <= 1:
            raise FormatError("ambiguous: the pixels are 0 and 1, both black; use 0 and 255")
        dark, light = 0, 255
    kinds = WALL, WALL, WALL, GREY_WALL, GREY_OPEN, OPEN, OPEN, OPEN
    eighths = (max(0, min(7, (value - dark) * 8 // (light - dark + 1))) for value in range(256))
    return shades.point([kinds[eighth] for eighth in eighths])


def read(incoming: Incoming, raw: bytes | bytearray) -> Maze:
    picture = _classified(_opened(incoming, raw))
    kinds, width = picture.tobytes(), picture.width
    walls = kinds.translate(bytes(kind % 2 for kind in range(256)))
    ys, xs = find_squares(Bitmap(walls, picture.height, width), incoming.shape)
    pick = itemgetter(*xs, 0)
    squares = bytearray()
    for y in ys:
        line = kinds[y * width : (y + 1) * width]
        row = line if len(xs) == width else bytes(pick(line)[:-1])
        if grey := re.search(b"[\2\3]", row):
            raise FormatError(
                f"ambiguous: the pixel at x={xs[grey.start()]}, y={y} is neither dark nor light"
            )
        squares += row
    return maze_of(memoryview(squares), (len(ys), len(xs)))


def read_stretched(incoming: Incoming, shape: Shape) -> Maze:
    """All of the picture, resampled to a shape, with 1 where it has ink. For masks."""
    picture = _opened(incoming, incoming.take()).resize(shape[::-1], resample=4)  # box filter
    ink = picture.convert("L").point([int(value < 160) for value in range(256)])
    return maze_of(memoryview(ink.tobytes()), shape)
