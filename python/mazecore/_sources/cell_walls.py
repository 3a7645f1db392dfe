"""Between squares and the form in which each cell has a direction mask of its walls."""

from functools import cache

from .._base.arguments import Position, Shape
from .._native.grid import Squares
from .._values.maze import Maze, maze_from_squares
from .._values.walls import WallTable, joined
from .row_source import Frame, RowSource

_SOUTH = 2


@cache
def bit_table(bit: int) -> bytes:
    """A table for `bytes.translate` that picks out one bit of each byte."""
    return bytes(value >> bit & 1 for value in range(256))


def _inner_walls(masks: bytes, cols: int) -> list[tuple[bytes, bytes]]:
    """Each inner wall as the cells on its two sides have it: upright ones, then level ones."""
    north, east, south, west = (bytearray(masks.translate(bit_table(way))) for way in range(4))
    del east[cols - 1 :: cols], west[::cols]
    return [(bytes(east), bytes(west)), (bytes(south[:-cols]), bytes(north[cols:]))]


def disagreements(masks: bytes, cols: int) -> tuple[int, Position | None]:
    """How many walls only one of their two cells has, and the first such cell."""
    count, first = 0, None
    for (one, other), stride in zip(_inner_walls(masks, cols), (cols - 1, cols)):
        if differing := int.from_bytes(one, "big") ^ int.from_bytes(other, "big"):
            count += differing.bit_count()
            first = first or divmod(len(one) - 1 - differing.bit_length() // 8, stride)
    return count, first


def outer_gaps(masks: bytes, cols: int) -> int:
    sides = Squares.of_rows(masks, cols).sides()
    return sum(side.translate(bit_table(way)).count(0) for way, side in enumerate(sides))


def open_below(masks: bytes, cols: int) -> int:
    return masks[-cols:].translate(bit_table(_SOUTH)).count(0)


def maze_of_masks(masks: bytes, cells: Shape) -> Maze:
    """Builds a maze from its cells' masks, which are in reading order and agree with each other."""
    height, width = cells
    north, east, south, west = (masks.translate(bit_table(way)) for way in range(4))
    ends = range(width, len(masks) + 1, width)
    upright = b"".join(west[end - width : end] + east[end - 1 : end] for end in ends)
    level = WallTable(north + south[-width:], height + 1, width)
    return maze_from_squares(joined(level, WallTable(upright, height, width + 1)), (1, 1))


def masks_of(source: RowSource, format: str) -> tuple[bytes, Shape]:
    """The masks in reading order, and the size in cells."""
    frame = Frame.round_cells(source, f"format {format!r}")
    rows, cols = frame.shape_of(source)
    source.maze()  # which refuses a World that is too large for memory
    squares = b"".join(frame.round(source.bands(), source.cols))
    posts, cells = (
        [squares[at : at + cols] for at in range(first, rows * cols, 2 * cols)]
        for first in (0, cols)
    )
    if any(0 in row[::2] for row in posts) or any(1 in row[1::2] for row in cells):
        raise ValueError(
            f"format {format!r} has only the walls between cells, so it would lose this maze's "
            "rooms or solid cells; use 'lines' or 'box'"
        )
    sides = (
        (row[1::2] for row in posts[:-1]),
        (row[2::2] for row in cells),
        (row[1::2] for row in posts[1:]),
        (row[:-1:2] for row in cells),
    )
    masks = sum(int.from_bytes(b"".join(side), "big") << way for way, side in enumerate(sides))
    return masks.to_bytes(rows // 2 * (cols // 2), "big"), (rows // 2, cols // 2)


def by_columns_upward(masks: bytes, cols: int) -> bytes:
    """Micromouse files begin at the bottom left, and go up each column in turn."""
    return b"".join(masks[col::cols][::-1] for col in range(cols))


def from_columns_upward(masks: bytes, rows: int) -> bytes:
    return b"".join(masks[row::rows] for row in reversed(range(rows)))
