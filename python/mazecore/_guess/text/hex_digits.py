"""A number for each cell whose four bits are its walls, usually as one hexadecimal digit."""

import re
from functools import cache, partial
from itertools import permutations

from ..._base.arguments import Position
from ..._sources import cell_walls
from ..._sources.input_file import InputFile
from ..._sources.outline import with_ends
from ..._values.maze import Maze
from .block import Block, Line, Pattern, Reading, find_block, ink_in, require_equal_lengths

_DIGITS = "0123456789ABCDEFabcdef"
_VALUES = bytes(int(chr(byte), 16) if chr(byte) in _DIGITS else 255 for byte in range(256))
_FIELD_VALUES = {text: int(text, 16) for text in _DIGITS} | {str(n): n for n in range(16)}
_POSITION = re.compile(r"\s*([0-9]{1,9}) *, *([0-9]{1,9})\s*(?:#.*)?")
_MOVES = re.compile(r"\s*[NESW]*\s*(?:#.*)?")


@cache
def _codes() -> list[bytes]:
    """Each way to give the sides bits, set for wall or for open. The usual one is first."""
    orders = [(order, flip) for flip in (0, 15) for order in permutations(range(4))]
    return [
        bytes(
            sum((n >> bit & 1) << way for way, bit in enumerate(order)) ^ flip for n in range(256)
        )
        for order, flip in orders
    ]


def _numbers_in(text: str) -> bytes:
    """The number of each cell, where 255 stands for anything that is no such number."""
    fields = re.split(r"[\s,;]+", text.strip(" \t,;[]{}"))
    if len(fields) == 1:
        return fields[0].encode("ascii", "replace").translate(_VALUES)
    return bytes(_FIELD_VALUES.get(field, 255) for field in fields)


def _without_ends(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Splits off the start and the goal, which may follow a blank line as x,y, with a route."""
    end = len(lines)
    while end and _MOVES.fullmatch(lines[end - 1].text):
        end -= 1
    ends = lines[max(0, end - 2) : end]
    has_ends = end > 2 and all(_POSITION.fullmatch(line.text) for line in ends)
    is_apart = has_ends and "," not in lines[end - 3].text
    return (lines[: end - 2], ends) if is_apart else (lines, [])


def _end_at(line: Line, maze: Maze) -> Position:
    x, y = map(int, re.findall("[0-9]+", line.text)[:2])
    if 2 * y + 1 >= maze.shape[0] or 2 * x + 1 >= maze.shape[1]:
        raise line.fault(0, f"the cell x={x}, y={y} is outside the maze")
    return 2 * y + 1, 2 * x + 1


def _finish(file: InputFile, block: Block, codes: list[bytes], ends: list[Line]) -> Maze:
    lines = block.rows
    rows = [_numbers_in(line.text) for line in lines]
    require_equal_lengths(lines, list(map(len, rows)), ends=True)
    file.require_squares(2 * len(rows) + 1, 2 * len(rows[0]) + 1)
    for line, row in zip(lines, rows):
        if 255 in row:
            raise line.fault(0, f"cell {row.index(255)} of this row is not a number from 0 to 15")
    masks, *others = dict.fromkeys(b"".join(rows).translate(code) for code in codes)
    if cell := cell_walls.disagreements(masks, len(rows[0]))[1]:
        cause = f"cell {cell[1]} of this row and its neighbour disagree about the wall between them"
        raise lines[cell[0]].fault(0, cause)
    if others:
        cause = "ambiguous: the bits fit the walls in two ways; use 1, 2, 4 and 8 for N, E, S and W"
        raise lines[0].fault(0, cause)
    if 2 * cell_walls.open_below(masks, len(rows[0])) > len(rows[0]) + 1:
        raise lines[-1].fault(0, "truncated: the bottom wall is missing")
    maze = cell_walls.maze_of_masks(masks, (len(rows), len(rows[0])))
    start, goal = [_end_at(line, maze) for line in ends] or (None, None)
    return block.confirmed(with_ends(maze, start, goal))


def _fitting_codes(rows: list[bytes]) -> list[bytes]:
    """The walls are stated twice and close the maze, which other grids do not do by chance."""
    cols, numbers = len(rows[0]), b"".join(rows)

    def misfit(code: bytes) -> int:
        masks = numbers.translate(code)
        gaps = cell_walls.outer_gaps(masks, cols) - cell_walls.open_below(masks, cols) * (
            len(rows) > 3
        )
        return cell_walls.disagreements(masks, cols)[0] + max(0, gaps - 2 * (len(numbers) > 3))

    misfits = list(map(misfit, _codes()))
    if min(misfits) > len(numbers) // 16:
        return []
    best = [code for code, each in zip(_codes(), misfits) if each == min(misfits)]
    return best[:1] if best[0] is _codes()[0] or min(misfits) else best


def reading(file: InputFile, lines: list[Line], typical: list[str]) -> Reading | None:
    sample = "\n".join(line.text[:256] for line in lines[:64])
    if file.wall is not None or not re.search("[4-9A-Fa-f]|1[0-5]\\b", sample):
        return None
    body, ends = _without_ends(lines)
    rows = [row for line in body[:64] if len(row := _numbers_in(line.text)) and 255 not in row]
    width = max(
        set(map(len, rows)), key=lambda n: n * sum(len(row) == n for row in rows), default=0
    )
    rows = [row for row in rows if len(row) == width]
    if len(set(b"".join(rows))) < (2 if ends else 3) or not (codes := _fitting_codes(rows)):
        return None
    is_lower = len(re.findall("[a-f][0-9]", sample)) > len(re.findall("[A-F][0-9]", sample))
    digits = _DIGITS[:10] + (_DIGITS[16:] if is_lower else _DIGITS[10:16])
    pattern = Pattern(digits, width, lambda text: len(_numbers_in(text)), ",;")
    if not (block := find_block(body, pattern)):
        return None
    is_sure = len(rows) * width > 4  # enough walls agree to outweigh a reading as symbols
    explained = ink_in(block.rows + ends) + is_sure * (1 + 3 * len(block.rows))
    return Reading(explained, partial(_finish, file, block, codes, ends))
