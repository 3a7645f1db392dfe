"""Masks from a picture of a shape, and from lettering."""

from typing import TYPE_CHECKING, Any, SupportsIndex

from .._ask.routes import distances
from .._base.arguments import Shape, flag, integer
from .._base.colours import Colour, rgb
from .._base.errors import Message, Option
from .._drawing.fonts import drawable, font_of, require_pillow
from .._drawing.look import plain_text
from .._formats.png_squares import chunks_of, read_plain
from .._guess.picture import image
from .._native.graph import Tiling
from .._native.shape import mask_of_cells
from .._sources.input_file import InputFile
from .._values.array import Array
from .._values.maze import Maze, maze_of
from . import reading

if TYPE_CHECKING:
    from PIL.Image import Image


MOST_CELLS = 8192
_LEAST_CONTRAST, _DARK = 24, 160
_WORKING_PIXELS = 2048
_FONT_SIZE = 200
_LEAST_CELLS_PER_EM, _ROOMY_CELLS_PER_EM = 5, 14


def _unlike(picture: "Image", background: Colour | None) -> "Image":
    """255 where the picture differs from its background, which by default is round its edge."""
    from PIL import Image, ImageChops, ImageStat

    width, height = picture.size
    rim = Image.new("L", picture.size, 255)
    rim.paste(0, (1, 1, max(1, width - 1), max(1, height - 1)))
    usual = ImageStat.Stat(picture, rim).median
    ground = tuple(usual if background is None else rgb("background", background))
    red, green, blue = ImageChops.difference(
        picture, Image.new("RGB", picture.size, ground)
    ).split()
    distance = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    # A pale part of the shape is still shape, so the limit follows the ground's noise.
    noise, most = ImageStat.Stat(distance, rim).median[0], ImageStat.Stat(distance).extrema[0][1]
    limit = max(_LEAST_CONTRAST, min(most // 2, 40 + 3 * noise * (background is None)))
    return distance.point([255 * (value > limit) for value in range(256)])


def _shape_in(picture: "Image", background: Colour | None) -> "Image":
    if background is None and picture.has_transparency_data:
        alpha = picture.convert("RGBA").getchannel("A")
        if sum(alpha.histogram()[:128]) > alpha.width + alpha.height:
            return alpha.point([255 * (value >= 128) for value in range(256)])
    return _unlike(image.as_rgb(picture), background)


def _stretched(file: InputFile, shape: Shape) -> Maze:
    """All of a picture at this shape, with 1 where it is dark. If none is, its shape counts."""
    picture = image.opened(file, keeps_alpha=True)
    from PIL import Image

    if b" outside=" in file.head and (own := read_plain(file, chunks_of(image.contents_of(file)))):
        # Our own PNG shows solid parts as white.
        picture = Image.frombytes("L", own.shape[::-1], own.tobytes()).point([255] + [0] * 255)
    white = Image.new("RGBA", picture.size, "white")
    ink = Image.alpha_composite(white, picture.convert("RGBA")).convert("RGB")
    ink = ink.resize(shape[::-1], Image.Resampling.BOX).convert("L")
    ink = ink.point([int(value < _DARK) for value in range(256)])
    if not ink.getbbox():
        ink = _shape_in(picture, None).resize(ink.size, Image.Resampling.BOX)
        ink = ink.point([int(value >= 128) for value in range(256)])
    return maze_of(memoryview(ink.tobytes()), shape)


def read_mask(file: InputFile, shape: Shape) -> Maze:
    """A picture is stretched to the shape, and any other file is read as a grid."""
    file.doubts_ones = False
    return _stretched(file, shape) if file.is_picture else reading.read(file)


def _filled(shape: "Image") -> "Image":
    """Adds all that cannot be reached from outside. Small breaks in the outline do not count."""
    from PIL import Image, ImageFilter, ImageOps

    def spread(picture: Image.Image) -> Image.Image:
        return picture.filter(ImageFilter.BoxBlur(reach)).point([0] + [255] * 255)

    reach = min(7, 1 + max(shape.size) // 150)
    closed = spread(ImageOps.expand(shape, reach + 1, 0))
    walls = maze_of(memoryview(closed.point([0] + [1] * 255).tobytes()), closed.size[::-1])
    steps = Image.frombytes("I", closed.size, distances(walls, (0, 0)).tobytes())
    outside = steps.point(lambda value: 255 * value + 255).convert("L")
    return ImageOps.crop(ImageOps.invert(spread(outside)), reach + 1)


def _cells_of(shape: "Image", cells: int, joins: bool) -> "Image":
    """A pixel for each cell, which is 1 in the shape. Specks are left out."""
    from PIL import Image

    cols, rows = (max(1, round(cells * side / max(shape.size))) for side in shape.size)
    small = shape.resize((cols, rows), Image.Resampling.BOX)
    kept = small.point([int(value >= 112) for value in range(256)]).tobytes()
    if 12 * kept.count(1) < min(len(kept), 12 * cells):
        cause = "the shape is too thin for so few cells; give more cells, or for an outline "
        raise ValueError(Message(cause, Option("fill", True)))
    least = 1 if joins else max(3, kept.count(1) // 200)
    return Image.frombytes(
        "L", small.size, Tiling("squares", rows, cols).edges().mended(kept, least, joins)
    )


def _mask_of(shape: "Image", cells: int, joins: bool) -> Array:
    if (box := shape.getbbox()) is None:
        raise ValueError("there is no shape: nothing stands out from the background")
    kept = _cells_of(shape := shape.crop(box), cells, joins)
    # A speck that was left out must not leave a margin.
    scale = max(shape.size) / cells
    left, top, right, bottom = (scale * side for side in kept.getbbox() or (0, 0, *kept.size))
    spare = 1.5 * scale  # for a sharp tip, which fills no cell
    part = shape.crop((left - spare, top - spare, right + spare, bottom + spare))
    if (part := part.crop(part.getbbox())).size != shape.size:
        kept = _cells_of(part, cells, joins)
    mask = mask_of_cells(kept.tobytes(), kept.size[::-1])
    return Array._over(mask, (2 * kept.height + 1, 2 * kept.width + 1))


def mask_from(
    picture: Any,
    *,
    cells: SupportsIndex,
    fill: bool = False,
    join: bool = False,
    background: Colour | None = None,
) -> Array:
    """A mask in the shape that a picture shows, for a maze with a border. It needs Pillow.

    >>> import mazecore, PIL.Image
    >>> disc = PIL.Image.radial_gradient("L").point(lambda value: 255 * (value > 150))
    >>> mask = mazecore.mask_from(disc, cells=20)
    >>> mazecore.generate(mask.shape, border=True, mask=mask).shape
    (41, 41)

    Args:
        picture: A path, an open file or a Pillow image. The shape is what is opaque, or else what
            differs from the colour round the edge.
        cells: How many along the shape's longer side.
        fill: Take all that an outline encloses.
        join: Bridge the gaps between the parts of the shape.
        background: Its colour, for a shape that covers most of the picture's edge.
    """
    cells, fill, join = (
        integer("cells", cells, 1, MOST_CELLS),
        flag("fill", fill),
        flag("join", join),
    )
    require_pillow("mask_from")
    from PIL import Image

    if hasattr(picture, "__array_interface__") and not isinstance(picture, Image.Image):
        raise TypeError("picture is an array; give PIL.Image.fromarray(picture), or a path")
    if not isinstance(picture, Image.Image):
        with reading.opened(picture) as file:
            picture = image.picture_in(reading.input_from(file, None, None, None))
    shape = _shape_in(picture, background)
    if (factor := max(shape.size) // max(_WORKING_PIXELS, cells)) > 1:
        shape = shape.reduce(factor)
    return _mask_of(_filled(shape) if fill and shape.getbbox() else shape, cells, join)


def _lettering(text: str, face: Any, is_thickened: bool) -> "Image":
    from PIL import Image, ImageDraw

    how = {"font": face, "align": "center", "stroke_width": 9 * is_thickened, "spacing": 20}
    left, top, right, bottom = ImageDraw.Draw(Image.new("L", (1, 1))).textbbox((0, 0), text, **how)
    picture = Image.new("L", (int(right - left) + 2, int(bottom - top) + 2))
    ImageDraw.Draw(picture).text((-left, -top), text, 255, **how)
    return picture


def text_mask(text: str, *, cells: SupportsIndex, join: bool = True, font: Any = None) -> Array:
    """A mask in the shape of bold lettering, for a maze with a border. It needs Pillow.

    >>> import mazecore
    >>> mask = mazecore.text_mask("Hi!", cells=30)
    >>> mazecore.check(mazecore.generate(mask.shape, border=True, mask=mask)).perfect
    True

    Args:
        cells: How many along the longer side.
        join: Bridge the gaps between the letters, so that they make one maze.
        font: A TrueType file. By default Pillow's own, or an installed one for other letters.
    """
    cells, join = integer("cells", cells, 1, MOST_CELLS), flag("join", join)
    if not plain_text("text", text).strip() or len(text) > 500:
        raise ValueError("text must have from 1 to 500 letters")
    require_pillow("text_mask")
    face = font_of(text := drawable(text), font, _FONT_SIZE)
    picture = _lettering(text, face, font is None)
    if cells < (least := round(_LEAST_CELLS_PER_EM * max(picture.size) / _FONT_SIZE)):
        raise ValueError(f"these letters need at least {least} cells to show, not {cells}")
    if text.isascii():  # letters are clearer apart, if there are cells enough
        spaced = _lettering("\n".join(map(" ".join, text.splitlines())), face, font is None)
        is_roomy = cells * _FONT_SIZE >= _ROOMY_CELLS_PER_EM * max(spaced.size)
        picture = spaced if is_roomy else picture
    return _mask_of(picture, cells, join)
