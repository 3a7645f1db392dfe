"""Reads back an SVG that mazecore wrote, unless an editor has changed its walls."""

import base64
import json
import re
import zlib
from typing import TYPE_CHECKING, Any

from ..._base.arguments import Position, Shape, sides
from ..._base.errors import FormatError
from ..._drawing.markers import MARGIN
from ..._native import packing
from ..._native.measuring import PathReader
from ..._values.maze import UNKNOWN, Maze, maze_of
from ..input_file import InputFile
from .svg import TO_CORNERS, WALL_LAYERS

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_CLASSES = {*WALL_LAYERS, "outside", "route", "marks", "start", "goal", "mazecore"}


def _numbers_in(text: str) -> list[float]:
    return list(map(float, re.findall(r"-?[0-9]{1,18}(?:\.[0-9]+)?", text)))


def _is_unedited(root: "Element") -> bool:
    unnamed = [each.tag for each in root if each.get("class") not in _CLASSES]
    is_flat = all(
        not len(each) and each.get("transform", TO_CORNERS) == TO_CORNERS for each in root
    )
    return is_flat and [tag for tag in unnamed if tag not in ("title", "text")] in ([], ["rect"])


def _walls_in(root: "Element") -> list["Element"]:
    return [each for each in root if each.get("class") in WALL_LAYERS]


def _traced(root: "Element", shape: Shape) -> Maze | None:
    """From straight runs, as in a huge picture or one of version 1.0."""
    reader, lattice = PathReader(shape), UNKNOWN
    for path in _walls_in(root):
        pitch = (
            0
            if path.get("stroke") or path.get("class") == "walls"
            else 1
            if path.get("shape-rendering")
            else 2
        )
        if not reader.read((data := path.get("d", "")).encode(), pitch):
            return None
        if pitch == 0 and data and lattice is UNKNOWN:
            x, y, *_ = map(int, _numbers_in(data[:64]))
            lattice = (y + 1) % 2, (x + 1) % 2
    is_inside = lattice is UNKNOWN or (lattice[0] < shape[0] and lattice[1] < shape[1])
    return maze_of(reader.squares, shape, lattice if is_inside else UNKNOWN)


def _recorded(file: InputFile, root: "Element", record: Any) -> Maze | None:
    rows, cols = shape = sides("shape", record["shape"])
    file.require_squares(rows, cols)
    if "squares" in record:
        drawn = "".join(path.get("d", "") for path in _walls_in(root)).encode()
        bits = base64.b64decode(record["squares"])
        is_whole = zlib.crc32(drawn) == record["walls"] and len(bits) == rows * ((cols + 7) // 8)
        maze = maze_of(packing.unpack(memoryview(bits), cols), shape) if is_whole else None
    else:
        maze = _traced(root, shape)
    return maze and Maze(maze, start=record["start"], goal=record["goal"])


def _end_of(root: "Element", name: str, maze: Maze) -> Position | None:
    for mark in (each for each in root if each.get("class") == name):
        shift = 0.5 * (mark.tag == "rect")
        y, x = (
            sum(_numbers_in(mark.get(f"c{axis}") or mark.get(axis, ""))) + shift for axis in "yx"
        )
        if 0 <= y < maze.shape[0] and 0 <= x < maze.shape[1] and not maze[int(y), int(x)]:
            return int(y), int(x)
    return None


def _of_first_release(file: InputFile, root: "Element") -> Maze | None:
    view = _numbers_in(root.get("viewBox", ""))
    if len(view) != 4 or view[0] != -MARGIN or not all(abs(n) < 2**40 for n in view):
        return None
    rows, cols = round(view[1] + view[3] - MARGIN + 1), round(view[2] - 2 * MARGIN + 1)
    if min(rows, cols) < 1:
        return None
    file.require_squares(rows, cols)
    if maze := _traced(root, (rows, cols)):
        maze._start, maze._goal = _end_of(root, "start", maze), _end_of(root, "goal", maze)
    return maze


def read(file: InputFile, root: "Element") -> Maze | None:
    if not _is_unedited(root):
        return None
    if (note := root.find("metadata")) is None:
        return _of_first_release(file, root)
    try:
        return _recorded(file, root, json.loads(note.text or ""))
    except FormatError:
        raise
    except (KeyError, RecursionError, TypeError, ValueError):
        return None
