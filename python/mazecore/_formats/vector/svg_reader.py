"""Reads an SVG: our own exactly, and any other as the picture that it draws."""

from ..._base.errors import FormatError
from ..._values.maze import Maze
from .. import markup
from ..input_file import InputFile
from ..raster import image
from . import own_svg
from .svg import GRAPH_NOTE


def recognise(file: InputFile) -> bool:
    return markup.root_name(file) is not None


def read(file: InputFile) -> Maze:
    root = markup.parse(file)
    if root.tag != "svg":
        raise FormatError(f"this XML is a <{root.tag[:20]}>, and not an SVG or a Tiled map", 1, 1)
    if any(note.get("class") == GRAPH_NOTE for note in root.findall("metadata")):
        raise FormatError(
            "this is the picture of a maze on a graph; only its JSON or PNG can be read back"
        )
    if own := own_svg.read(file, root):
        return file.with_wall_value(own)
    from .svg_painter import painted

    maze = image.maze_shown(file, painted(root))
    file.require_squares(*maze.shape)
    return maze
