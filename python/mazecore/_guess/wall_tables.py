"""A maze as two tables of 0 and 1, with the walls between its cells in each direction."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from .._ask.analysis import check
from .._sources import outline
from .._sources.input_file import InputFile
from .._values.maze import Maze, maze_from_squares
from .._values.walls import WallTable, joined
from .text.block import Line

_HORIZONTAL = re.compile("(?i:hor|bottom|south|down|below)|(?<![a-zA-Z])[hH](?![a-z])|hwall")
_VERTICAL = re.compile("(?i:ver|right|east)|(?<![a-zA-Z])[vV](?![a-z])|vwall")
_END_OF_TABLE = re.compile(r"[\]})][\s,]*[\]})]")
_PUNCTUATION = str.maketrans("", "", "[{(,;\t ")
_BITS = bytes.maketrans(b"01", b"\0\1")


class Named(NamedTuple):
    name: str
    table: WallTable

    @property
    def direction(self) -> int:
        """It is 1 if the name says that the walls are horizontal, -1 for vertical, or else 0."""
        return bool(_HORIZONTAL.search(self.name)) - bool(_VERTICAL.search(self.name))


def _with_outer_lines(below: WallTable, right: WallTable) -> tuple[WallTable, WallTable] | None:
    """Tables of each cell's bottom and right walls. A last line that is all open was left out."""
    rows, cols = below.rows, below.cols
    last_lines = below.values[-cols:] + right.values[cols - 1 :: cols]
    if 1 not in last_lines:
        return below.part(rows - 1, cols), right.part(rows, cols - 1)
    if last_lines.count(0) > 2:
        return None
    starts = range(0, rows * cols, cols)
    upright = b"".join(b"\1" + right.values[at : at + cols] for at in starts)
    return WallTable(b"\1" * cols + below.values, rows + 1, cols), WallTable(
        upright, rows, cols + 1
    )


def _readings(one: Named, other: Named) -> Iterator[Maze]:
    """The usual order is first: horizontal and vertical, but right and bottom."""
    is_per_cell = one.table[1:] == other.table[1:]
    for level, upright in [(one, other), (other, one)][:: -1 if is_per_cell else 1]:
        tables = _with_outer_lines(level.table, upright.table) if is_per_cell else None
        if level.direction < upright.direction or (is_per_cell and not tables):
            continue
        with suppress(ValueError):
            maze = maze_from_squares(joined(*tables or (level.table, upright.table)), (1, 1))
            if outline.ring_of(maze).count(0) <= 2 or level.direction > upright.direction:
                yield maze


def maze_of_pair(file: InputFile, tables: list[Named], has_size: bool = False) -> Maze | None:
    """Tables of the same shape could be two mazes, unless their names or a size say otherwise."""
    if len(tables) != 2:
        return None
    one, other = tables
    if one.table[1:] == other.table[1:] and one.direction == other.direction:
        tops = one.table.values[: one.table.cols] + other.table.values[: one.table.cols]
        if not has_size or (tops.count(0) <= 2 < one.table.cols - 2):
            return None
    file.require_squares(one.table.rows + other.table.rows, one.table.cols + other.table.cols)
    if file.is_inverted():
        one, other = (
            Named(name, table._replace(values=table.values.translate(outline.SWAPPED)))
            for name, table in (one, other)
        )
    return min(_readings(one, other), key=lambda maze: check(maze).components > 1, default=None)


def _tables_in(text: str) -> Iterator[Named]:
    """What is neither a row nor a number names the table after it."""
    text = re.sub(r"(?i:false)|\b0\.0*", "0", re.sub(r"(?i:true)|\b1\.0*", "1", text))
    text = re.sub(r"\b(?:np\.|numpy\.)?array\(|dtype=\w+", "", text)
    text = re.sub(r"[\]})][\s,;]*", "]", _END_OF_TABLE.sub("=", text))
    rows = re.split(r"[\]\n=:]", text.replace("=", "==").translate(_PUNCTUATION))
    name = ""
    for width, group in groupby(rows, lambda row: 0 if row.strip("01") else len(row)):
        if not width:
            name = " ".join(group)
        elif values := "".join(group).encode():
            yield Named(name, WallTable(values.translate(_BITS), len(values) // width, width))
            name = "\0"


def in_text(file: InputFile, lines: list[Line]) -> Maze | None:
    text = "\n".join(line.text for line in lines)
    if file.wall not in (None, "0", "1"):
        return None
    sized = re.match(r"\s*(?:[^\W\d][^\n\[]*\n\s*)?([0-9]{1,9})[ ,x\n]+([0-9]{1,9}) *\n", text)
    size = sorted(map(int, sized.groups())) if sized else [0]
    tables = list(_tables_in(text[sized.end() :] if sized and size[-1] > 1 else text))
    if len(tables) == 1 and sorted((tables[0].table.rows / 2, tables[0].table.cols)) == size:
        (values, rows, cols), half = tables[0].table, len(tables[0].table.values) // 2
        tables = [
            Named("", WallTable(part, rows // 2, cols)) for part in (values[:half], values[half:])
        ]
    # Rows that only differ in length, with nothing between them, are a ragged matrix.
    if len(tables) != 2 or (tables[1].name == "\0" and size[-1] < 2):
        return None
    if re.search("[0-9]", tables[1].name.rpartition(" ")[0]):
        return None
    maze = maze_of_pair(file, tables, has_size=size[-1] > 1)
    return maze if maze and (size[-1] < 2 or sorted(s // 2 for s in maze.shape) == size) else None
