"""Micromouse .maz files: a byte of walls for each cell of a square maze, and no header."""

from collections.abc import Iterator
from math import isqrt

from .._base.errors import FormatError
from .._sources import cell_walls
from .._sources.input_file import InputFile
from .._sources.row_source import Chunk, Frame, RowSource
from .._values.maze import Maze

_LONGEST_SIDE = 255  # so that the file's head holds all of it
_CONTEST_SIDES = 16, 32
_WALL_BITS = bytes(value & 15 for value in range(256))  # some tools keep flags in the others


def write(source: RowSource) -> Iterator[Chunk]:
    rows, cols = (side // 2 for side in Frame.round_cells(source, "format 'maz'").shape_of(source))
    if rows != cols or rows > _LONGEST_SIDE:
        raise ValueError(
            f"format 'maz' holds square mazes of up to {_LONGEST_SIDE} cells per side, "
            f"not {rows} x "
            f"{cols}; 'num' holds any size"
        )
    yield cell_walls.by_columns_upward(cell_walls.masks_of(source, "maz")[0], cols)


def _masks_in(file: InputFile) -> tuple[bytes, int]:
    side = isqrt(len(file.head))
    return cell_walls.from_columns_upward(file.head.translate(_WALL_BITS), side), side


def recognise(file: InputFile) -> bool:
    side = isqrt(len(file.head))
    if side * side != len(file.head) or side > _LONGEST_SIDE:
        return False
    masks, _ = _masks_in(file)
    agrees = not cell_walls.disagreements(masks, side)[0]
    if max(file.head) < 16:
        return (agrees and (side == 1 or bool(file.head.strip()))) or side in _CONTEST_SIDES
    return agrees and side in _CONTEST_SIDES and not cell_walls.outer_gaps(masks, side)


def read(file: InputFile) -> Maze:
    masks, side = _masks_in(file)
    file.require_squares(2 * side + 1, 2 * side + 1)
    if cell := cell_walls.disagreements(masks, side)[1]:
        place = f"x={cell[1]}, y={side - 1 - cell[0]}"
        raise FormatError(f"damaged: the cell at {place} and its neighbour disagree about a wall")
    return file.with_wall_value(cell_walls.maze_of_masks(masks, (side, side)))
