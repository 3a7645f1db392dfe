"""A PNG of plain squares is written and read directly, and all other pictures through Pillow."""

from collections.abc import Iterator
from typing import Any

from .._base.errors import Message, Option
from .._drawing.look import colour_or_none
from .._values.maze import Maze
from .input_file import InputFile
from .raster import image, line_png, png_reader, png_writer
from .row_source import Chunk, RowSource
from .scenes import Source

_PLAIN_OPTIONS = {"wall_color", "open_color", "route_color"}


def write(
    source: Source,
    *,
    scale: int | None = None,
    frame: bool = False,
    heat: Any = None,
    font: Any = None,
    **options: Any,
) -> Iterator[Chunk]:
    if isinstance(source, RowSource):
        is_opaque = colour_or_none("open_color", options.get("open_color", "white")) is not None
        if is_opaque and options.keys() <= _PLAIN_OPTIONS:
            return png_writer.write(source, scale=scale, frame=frame, heat=heat, **options)
        options.setdefault("style", "lines" if "line_width" in options else "blocks")
    if frame or not (heat is None or heat is False):
        cause = " is only for a grid's plain PNG, with no option but the scale and the colours"
        raise ValueError(Message(Option("frame" if frame else "heat"), cause))
    return line_png.write(source, scale, font, options)


def recognise(file: InputFile) -> bool:
    return image.recognise(file.head)


def read(file: InputFile) -> Maze:
    own = png_reader.read_own(file, image.contents_of(file))
    return image.read(file) if own is None else file.with_wall_value(own)
