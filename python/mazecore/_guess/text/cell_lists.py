"""A line for each cell, with its position and its four sides: micromouse .num, and pyamaze."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import repeat
from operator import add, mul

from ..._base.arguments import Shape
from ..._sources import cell_walls
from ..._sources.input_file import InputFile
from ..._values.maze import Maze
from .block import Line, Reading, ink_in, is_prose

_NUM_LINE = re.compile(r"\s*([0-9]{1,9})\s+([0-9]{1,9})((?:\s+[01]){4})\s*")
_PYAMAZE_HEADER = re.compile(r"\W*cell\W+([NESW])\W+([NESW])\W+([NESW])\W+([NESW])\W*")
_PYAMAZE_LINE = re.compile(
    r'\s*"?\(([0-9]{1,9}), *([0-9]{1,9})\)"?((?: *[,;\t] *"?[01]"?){4})[\s,;]*'
)


def _masks_of(sides: Sequence[str], order: str, wall: str) -> bytes:
    def mask(text: str) -> int:
        digits = re.findall("[01]", text)
        return sum((digit == wall) << "NESW".index(way) for way, digit in zip(order, digits))

    return bytes(map({text: mask(text) for text in set(sides)}.__getitem__, sides))


def _assembled(
    file: InputFile, lines: list[Line], rows: list[int], cols: list[int], masks: bytes
) -> Maze:
    cells: Shape = max(rows) + 1, max(cols) + 1
    file.require_squares(2 * cells[0] + 1, 2 * cells[1] + 1)
    by_place = dict(zip(map(add, map(mul, rows, repeat(cells[1])), cols), range(len(lines))))
    if min(rows + cols) < 0 or not len(by_place) == len(lines) == cells[0] * cells[1]:
        cause = f"{cells[0]} x {cells[1]} cells need a line each, and {len(by_place)} have one"
        raise lines[-1].fault(0, f"truncated, or a cell is repeated: {cause}")
    order = list(map(by_place.__getitem__, range(len(lines))))
    masks = bytes(map(masks.__getitem__, order))
    if cell := cell_walls.disagreements(masks, cells[1])[1]:
        line = lines[order[cell[0] * cells[1] + cell[1]]]
        raise line.fault(0, "this cell and its neighbour disagree about the wall between them")
    return cell_walls.maze_of_masks(masks, cells)


def _columns(
    lines: list[Line], pattern: re.Pattern[str], form: str
) -> tuple[list[int], list[int], Sequence[str]]:
    found = [pattern.fullmatch(line.text) for line in lines]
    if not all(found):
        raise lines[found.index(None)].fault(0, f"truncated or damaged: a cell's line is {form}")
    first, second, sides = zip(*(each.groups() for each in found if each))
    return list(map(int, first)), list(map(int, second)), sides


def _of_num(file: InputFile, lines: list[Line]) -> Maze:
    xs, ys, sides = _columns(lines, _NUM_LINE, "x, y and its north, east, south and west walls")
    rows = list(map(max(ys).__sub__, ys))
    return _assembled(file, lines, rows, xs, _masks_of(sides, "NESW", "1"))


def _of_pyamaze(file: InputFile, lines: list[Line], order: str) -> Maze:
    rows, cols, sides = _columns(lines, _PYAMAZE_LINE, '"(row, col)" and four of 0 or 1')
    rows, cols = (list(map((-1).__add__, numbers)) for numbers in (rows, cols))
    return _assembled(file, lines, rows, cols, _masks_of(sides, order, "0"))


def _listed(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.text.strip(" \t,;")]


def reading_of_num(file: InputFile, lines: list[Line], typical: list[str]) -> Reading | None:
    if file.wall is not None or not all(map(_NUM_LINE.fullmatch, typical[:2] or [""])):
        return None
    lines = [line for line in _listed(lines) if line.text[0].isdigit() or not is_prose(line.text)]
    places = [found.group(1, 2) for line in lines if (found := _NUM_LINE.fullmatch(line.text))]
    if 2 * len(set(places)) <= len(lines) + (len(set(places)) < len(places)):
        return None
    # Up to 2 x 2 cells, every number may be 0 or 1. Then the walls must show what the file is.
    is_matrix = set().union(*places) <= {"0", "1"}
    if is_matrix and (len(places) != 4 or not _is_closed_square(lines)) and not file.read_as:
        return None
    return Reading(ink_in(lines) + (not is_matrix), partial(_of_num, file, lines))


def _is_closed_square(lines: list[Line]) -> bool:
    outer = {"00": (4, 5), "01": (2, 5), "10": (3, 4), "11": (2, 3)}
    rows = ["".join(line.text.split()) for line in lines]
    return all(len(row) == 6 and row[at] == "1" for row in rows for at in outer.get(row[:2], [0]))


def reading_of_pyamaze(file: InputFile, lines: list[Line], typical: list[str]) -> Reading | None:
    for at, line in enumerate(lines[:16]):
        header = _PYAMAZE_HEADER.fullmatch(line.text[:80])
        if header and len(set(header.groups())) == 4 and (cells := _listed(lines[at + 1 :])):
            order = "".join(header.groups())
            return Reading(2 * ink_in(lines), partial(_of_pyamaze, file, cells, order))
    return None
