"""Grids of one character per square, which may be spread out, framed or numbered."""

import re
from collections import Counter
from collections.abc import Container
from functools import partial

from ..._base.errors import FormatError
from ..._sources.input_file import InputFile
from ..._values.maze import Maze
from . import legend
from .block import (
    SAMPLE,
    Block,
    Line,
    Pattern,
    Reading,
    find_block,
    require_equal_lengths,
    require_known,
    single_spaced,
    split_by_blank,
    tally,
    trimmed,
    without_indent,
    without_labels,
)
from .open_edges import with_open_edges

BLOCK, FRAME = "█", "▒"
_DOUBLED_WALLS = BLOCK + "▓▒■"
_FLOORS = "0-_O⬜."
_BESIDE_SPACE = re.compile(r" ([A-Za-z])")
_ROW_NUMBER = re.compile(r" *([0-9]{1,9})[ :|]")
_UPPER_HALF, _LOWER_HALF = str.maketrans("▀▄", BLOCK + " "), str.maketrans("▀▄", " " + BLOCK)
_QUOTED = re.compile(r"""\s*(["'])(.*)\1\s*[,;+]?\s*""")


def without_row_numbers(lines: list[Line]) -> list[Line]:
    """Takes the numbers off rows such as "0 #####" and "1 #...#"."""
    if len(lines) < 3 or not (first := _ROW_NUMBER.match(lines[0].text)) or int(first[1]) > 1:
        return lines
    found = [_ROW_NUMBER.match(line.text) for line in lines]
    if not all(each and int(each[1]) == row for row, each in enumerate(found, int(first[1]))):
        return lines
    return [line.cut(max(each.end() for each in (found[0], found[-1]) if each)) for line in lines]


def inside_frame(lines: list[Line]) -> list[Line] | None:
    """Our `blocks` format shades a frame round a maze that has an open edge."""
    inner = (line.text[2:-2] for line in lines[1:-1])
    if not lines[0].text.startswith(6 * FRAME) or any(FRAME in text for text in inner):
        return None
    require_equal_lengths(lines, [len(line.text) for line in lines])
    if len(lines) < 3:
        raise lines[-1].fault(0, "truncated: there is nothing inside the frame")
    for line in lines:
        ring = line.text if line in (lines[0], lines[-1]) else line.text[:2] + line.text[-2:]
        if ring.strip(FRAME):
            raise line.fault(0, "truncated, or the frame is broken")
    inside = [line.cut(2, -2) for line in lines[1:-1]]
    require_known(inside, f" {BLOCK}·SG", "a framed drawing has only blocks, spaces, dots, S and G")
    if (halves := _halves(inside)) is None:
        raise inside[0].fault(0, "a square inside the frame is not two characters wide")
    return halves


def _half(text: str) -> str | None:
    text += " " * (len(text) % 2)
    if text[::2] != text[1::2]:  # a mark has a space on one side
        text = _BESIDE_SPACE.sub(lambda at: at[0] if at.start() % 2 else at[1] + " ", text)
        if re.sub("([A-Za-z]) ", r"\1\1", text)[1::2] != text[::2]:
            return None
    return text[::2]


def _halves(lines: list[Line]) -> list[Line] | None:
    halves = []
    for line in lines:
        if (half := _half(line.text)) is None:
            return None
        halves.append(line._replace(text=half))
    return halves


def one_character_each(lines: list[Line], may_be_doubled: bool) -> tuple[list[Line], int]:
    """The rows, and how many columns of the page each square took."""
    if any("▀" in line.text or "▄" in line.text for line in lines):  # two rows in a line
        halves = (_UPPER_HALF, _LOWER_HALF)
        rows = [line._replace(text=line.text.translate(half)) for line in lines for half in halves]
        return [row for row in rows if row.text.strip() or row not in (rows[0], rows[-1])], 1
    has_rows = (len(lines) > 1 or "." in lines[0].text) and any(line.text[2:] for line in lines)
    if has_rows and not any(line.text[1::2].strip(" ") for line in lines):  # "# . #"
        return [line._replace(text=line.text[::2]) for line in lines], 2
    has_blocks = any(wall in line.text for line in lines for wall in _DOUBLED_WALLS)
    doubled = _halves(lines) if may_be_doubled and has_blocks else None
    return (doubled, 2) if doubled else (lines, 1)


def _unquoted(lines: list[Line]) -> list[Line]:
    """Takes the quotes off rows that were lines of a program, or of a sheet with one column."""
    if all(line.text.lstrip().startswith(("'", '"')) for line in lines):
        quoted = [found for line in lines if (found := _QUOTED.fullmatch(line.text))]
        if len(quoted) == len(lines):
            return [line.cut(*found.span(2)) for line, found in zip(lines, quoted)]
    for end in ",;":
        if all(0 < line.text.find(end) == len(line.text.rstrip()) - 1 for line in lines):
            return [line.cut(0, line.text.find(end)) for line in lines]
    return lines


def _padded(lines: list[Line], whole: Container[int]) -> list[Line]:
    """Puts back trailing spaces that were trimmed, where that is all that can be wrong.

    `whole` has the numbers of the lines that are known not to be cut short.
    """
    lengths = [len(line.text) for line in lines]
    width = max(lengths)
    if min(lengths) == width:
        return lines
    (wall, in_top), *_ = tally(lines[0].text or " ").most_common(1)
    in_left = sum(line.text.startswith(wall) for line in lines)
    spaces = sum(line.text.count(" ") for line in lines)
    floors = max(sum(line.text.count(each) for line in lines) for each in _FLOORS if each != wall)
    has_floor = any(line.text[:SAMPLE].strip(legend.SURE_WALLS + legend.LETTERS) for line in lines)
    sticks_out = len(lines) > 2 and len(set(sorted(lengths)[:-1])) == 1 and min(lengths) < width - 1
    if sticks_out or (has_floor and (not spaces or floors > spaces)):
        require_equal_lengths(lines, lengths)
    # In a walled maze, a gap is the exception, and the last line reaches the far corner.
    if wall != " " and 4 * in_top >= 3 * lengths[0] and 4 * in_left >= 3 * len(lines):
        if 2 * lengths.count(width) < len(lengths):
            require_equal_lengths(lines, lengths)
        for line in (lines[0], lines[-1]):
            if len(line.text) < width - 1 and line.number not in whole:
                cause = "truncated: this outer wall is shorter than the maze"
                raise line.fault(len(line.text), cause)
    return [line._replace(text=line.text.ljust(width)) for line in lines]


def maze_of_rows(file: InputFile, lines: list[Line], whole: Container[int] = ()) -> Maze:
    """Reads rows from which any indent has been taken."""
    inside = inside_frame(lines) if file.wall is None else None
    rows, step = (inside, 2) if inside else one_character_each(lines, file.wall is None)
    rows = _padded(rows, whole)
    if not rows[0].text:
        raise rows[0].fault(0, "the rows are empty")

    def fault(row: int, col: int, cause: str) -> FormatError:
        return rows[row].fault(step * col, cause)

    table = legend.SymbolGrid(
        "".join(row.text for row in rows), (len(rows), len(rows[0].text)), fault
    )
    return legend.maze_in(table, file, BLOCK if inside else None)


def _finish(file: InputFile, block: Block, length: int) -> Maze:
    lines = without_labels(block.rows, length)
    if not any(line.text.isspace() and len(line.text) >= length for line in lines):
        lines = single_spaced(lines)
    for line in lines:
        if not line.text.strip() and len(line.text) < length:
            raise split_by_blank(line)
    bare = _unquoted(lines)
    if bare is not lines:
        return block.confirmed(maze_of_rows(file, bare))
    rows = trimmed(without_indent(without_row_numbers(lines)))
    width = max(len(row.text) + row.indent for row in rows)
    whole = {line.number for line in lines if file.shape or len(line.text) + line.indent >= width}
    return block.confirmed(with_open_edges(file, block, rows, maze_of_rows(file, rows, whole)))


def explained_in(lines: list[Line], symbols: str) -> int:
    known = set(symbols + legend.OPEN + legend.LETTERS) - {" "}
    counts = tally("".join(line.text for line in lines))
    return sum(count for symbol, count in counts.items() if symbol in known)


def reading(file: InputFile, lines: list[Line], typical: list[str]) -> Reading | None:
    if file.wall and not any(wall in text for text in typical for wall in file.wall):
        typical = [line.text.rstrip() for line in lines if set(file.wall) & set(line.text)][:64]
        typical = typical or [line.text.rstrip() for line in lines[:64] if line.text.strip()]
    if not typical:
        return None
    counts = Counter("".join(text.strip()[:SAMPLE] for text in typical))
    main = [symbol for symbol, _ in counts.most_common(2) if symbol not in legend.LETTERS]
    usual = [symbol for symbol in counts if symbol in legend.SURE_WALLS + "."]
    symbols = "".join(dict.fromkeys([*main, *usual, *(file.wall or "")])) or "."
    block = find_block(lines, Pattern(symbols, len(typical[0].strip())))
    if block is None:
        return None
    return Reading(
        explained_in(block.rows, symbols), partial(_finish, file, block, len(typical[0]))
    )
