"""Masks from a picture of a shape."""

from typing import TYPE_CHECKING, Any, SupportsIndex

from .._ask.routes import distances
from .._base.arguments import Shape, flag, integer
from .._base.colours import Colour, rgb
from .._base.errors import Message, Option
from .._drawing.fonts import require_pillow
from .._formats.png_squares import chunks_of, read_plain
from .._guess.picture import image
from .._native.graph import Tiling
from .._native.shape import mask_of_cells
from .._sources import markup
from .._sources.input_file import InputFile
from .._values.array import Array
from .._values.maze import Maze, maze_of
from . import reading

if TYPE_CHECKING:
    from PIL.Image import Image


MOST_CELLS = 8192
_LEAST_CONTRAST, _DARK = 24, 160
_WORKING_PIXELS = 2048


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
    return mask_with(kept)


def mask_with(cells: "Image") -> Array:
    """The mask for a maze with a border, from a pixel for each cell that is 1 in the shape."""
    mask = mask_of_cells(cells.tobytes(), cells.size[::-1])
    return Array._over(mask, (2 * cells.height + 1, 2 * cells.width + 1))


def _picture_in(file: InputFile) -> "Image":
    if file.is_picture or file.head.startswith(b"P4") or markup.root_name(file) != "svg":
        return image.picture_in(file)
    from .._guess.picture.svg_painter import as_drawn

    return as_drawn(markup.parse(file))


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
        picture: A path or an open file, which may be an SVG, or a Pillow image. The shape is
            what is opaque, or else what differs from the colour round the edge.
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
            picture = _picture_in(reading.input_from(file, None, None, None))
    shape = _shape_in(picture, background)
    if (factor := max(shape.size) // max(_WORKING_PIXELS, cells)) > 1:
        shape = shape.reduce(factor)
    return _mask_of(_filled(shape) if fill and shape.getbbox() else shape, cells, join)
