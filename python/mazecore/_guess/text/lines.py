"""Line pictures: dashes and bars for the walls, and usually posts between them."""

import re
from collections import Counter
from contextlib import suppress
from math import gcd
from typing import NamedTuple

from ..._base.arguments import Position
from ..._base.errors import Advice, FormatError, Message, Option
from ..._sources.input_file import InputFile
from ..._sources.outline import with_ends
from ..._values.maze import Maze, maze_of
from . import legend
from .block import (
    SAMPLE,
    Block,
    Line,
    Pattern,
    Reading,
    find_block,
    ink_in,
    split_by_blank,
    tally,
    trimmed,
    without_indent,
    without_labels,
)

_OUR_TOP = re.compile(r"[+*SG](?:(?:--|  |\*\*|[SG] )[+*SG])+")
_TABLE_OF_DIGITS = re.compile(r"\| *[01] *\| *[01] *\||\|[01 ]*[01] ?[01] ?[01]")

_MARKS = "SEGFPABsegf"
_OPEN = " .*·^v<>•●" + _MARKS
_IN_CELLS = _OPEN + "@$0123456789abcdhijklmnopqrtuwxyzCDHIJKLMNOQRTUVWXYZ"
_OTHER_POSTS = " .:*·•#o+-'"
_MARK = re.compile(r"[@A-Za-np-uw-z]")  # o and v draw a route


class Drawing(NamedTuple):
    lines: list[Line]
    across: int
    """The characters from one post to the next."""
    down: int = 2
    has_posts: bool = True
    """If not, every post is wall, whatever stands in its place."""


def _walls_in(line: Line, text: str, offset: int, period: int, walls: str, others: str) -> bytes:
    """Reads every `period`th character from `offset` as a wall or an opening."""
    lane = text[offset::period]
    known = dict.fromkeys(map(ord, others), 0) | dict.fromkeys(map(ord, walls), 1)
    values = lane.translate({0: 2, 1: 2} | known).encode("ascii", "replace")
    if wrong := values.translate(None, b"\0\1"):
        at = values.index(wrong[0])
        cause = f"{lane[at]!r} is out of line with the posts, which are {period} apart"
        is_stroke = lane[at] in "+-|"
        raise line.fault(
            at * period + offset, cause if is_stroke else f"unknown character {lane[at]!r}"
        )
    return values


def _squares_in(line: Line, is_cells: bool, drawing: Drawing, width: int) -> bytes:
    text, period = line.text.ljust(width), drawing.across
    posts = ("+o-", _OPEN) if drawing.has_posts else (_OTHER_POSTS, "")
    narrow = _walls_in(line, text, 0, period, *(("|", _OPEN + "o") if is_cells else posts))
    between = ("#", _IN_CELLS) if is_cells else ("-", _OPEN + "xX")
    wide, *others = (_walls_in(line, text, at, period, *between) for at in range(1, period))
    for other in others:
        if other != wide:
            col = next(col for col, (a, b) in enumerate(zip(other, wide)) if a != b)
            raise line.fault(col * period + 1, "ambiguous: only part of this wall is drawn")
    squares = bytearray(len(narrow) + len(wide))
    squares[0::2], squares[1::2] = narrow, wide
    return bytes(squares)


def _ends_in(drawing: Drawing) -> tuple[Position | None, Position | None]:
    def square(at: int, period: int) -> int:
        return at // period * 2 + (at % period > 0)

    found = [
        (mark[0], (square(row, drawing.down), square(mark.start(), drawing.across)))
        for row, line in enumerate(drawing.lines)
        if line.text.strip("+-| ")
        for mark in _MARK.finditer(line.text)
    ]
    places = dict(reversed(found))
    counts = Counter(letter for letter, _ in set(found))
    # A micromouse maze marks a block of up to 3 x 3 cells as its goal. The first is taken.
    goals = [place for letter, place in found if letter == "G"]
    if goals and all(abs(a - b) <= 4 for goal in goals for a, b in zip(goal, goals[0])):
        counts["G"] = 1
    return legend.ends_of(legend.end_symbols(counts), places.__getitem__)


def _with_usual_marks(drawing: Drawing, ends: tuple[str, str]) -> Drawing:
    """Puts S and G for the symbols that the caller names, and takes other letters away."""
    counts = tally("".join(line.text for line in drawing.lines))
    start, goal = legend.given_ends(counts, ends, {})
    table = dict.fromkeys(map(ord, filter(_MARK.match, counts)), " ")
    table |= {ord(start): "S", ord(goal): "G"}
    return drawing._replace(lines=[e._replace(text=e.text.translate(table)) for e in drawing.lines])


def _require_whole(drawing: Drawing, width: int) -> None:
    lines, across, down, has_posts = drawing
    for above, line, below in zip(lines, lines[1:], lines[2:]):
        if not line.text and has_posts:
            # Between two walls that are closed, or nearly so in a wider maze.
            gaps, cells = len(above.text.split() + below.text.split()) - 2, width // across
            if 0 <= gaps <= 2 and cells > 1 + 2 * gaps:
                raise split_by_blank(line)
    if (len(lines) - 1) % down or len(lines) < 3:
        raise lines[-1].fault(0, "truncated: the picture must end with a row of posts")
    for line in lines:
        is_outer = has_posts and line in (lines[0], lines[-1])
        if len(line.text.rstrip()) > width or (is_outer and len(line.text) < width):
            cause = f"ragged or truncated: this line has {len(line.text)} characters, not {width}"
            raise line.fault(min(len(line.text), width), cause)


def maze_in(file: InputFile, drawing: Drawing, width: int) -> Maze:
    _require_whole(drawing, width)
    if ends := file.ends_wanted():
        drawing = _with_usual_marks(drawing, ends)
    shape = (len(drawing.lines) - 1) // drawing.down * 2 + 1, (width - 1) // drawing.across * 2 + 1
    file.require_squares(*shape)
    rows: list[bytes] = []
    for number, line in enumerate(drawing.lines):
        row = _squares_in(line.cut(0, width), number % drawing.down > 0, drawing, width)
        if number % drawing.down < 2:
            rows.append(row)
        elif row != rows[-1]:
            raise line.fault(0, "ambiguous: only part of a wall is drawn in this line")
    maze = maze_of(memoryview(b"".join(rows)), shape, lattice=(1, 1))
    return with_ends(maze, *_ends_in(drawing))


def spacing_of(lines: list[Line], symbols: str) -> int:
    """The greatest common divisor of the columns that the symbols stand in."""
    period, pattern = 0, re.compile(f"[{re.escape(symbols)}]")
    for line in lines:
        in_step = line.text[::period] if period else ""
        if any(line.text.count(symbol) != in_step.count(symbol) for symbol in symbols):
            period = gcd(period, *map(re.Match.start, pattern.finditer(line.text)))
    return period


def cell_widths(spacing: int, width: int) -> list[int]:
    """The widths that a cell may have. With no posts, two bars may be several cells apart."""
    widths = [each for each in range(min(spacing, 16), 1, -1) if spacing % each == 0]
    return sorted(widths, key=lambda each: each == width - 1 > 3)


def as_squares(walls: str) -> Advice:
    return Advice((Option("wall", walls), " if each character is a square"))


def irregular(lines: list[Line], walls: str) -> FormatError:
    crooked = next((line for line in lines[::2] if len(line.text) != len(lines[0].text)), lines[0])
    cause = "the posts are not evenly spaced"
    return crooked.fault(max(0, len(crooked.text) - 1), Message(cause, as_squares(walls)))


def _without_posts(file: InputFile, lines: list[Line]) -> Maze:
    width = max(len(line.text) for line in lines)
    if not (periods := cell_widths(gcd(spacing_of(lines, "|"), width - 1), width)):
        raise irregular(lines, "-|")
    for period in periods[:-1]:
        with suppress(FormatError):
            return maze_in(file, Drawing(lines, period, has_posts=False), width)
    return maze_in(file, Drawing(lines, periods[-1], has_posts=False), width)


def with_marks_moved_in(lines: list[Line]) -> list[Line]:
    """Marks that stand just above or below a gap in the outer wall go into the gap."""
    lines = lines.copy()
    for outer, inner in ((0, 1), (-1, -2)):
        if (
            len(lines) < 4
            or lines[outer].text.strip(" v^" + _MARKS)
            or not lines[outer].text.strip()
        ):
            continue
        text = lines[inner].text
        for mark in list(re.finditer(r"\S", lines[outer].text[: len(text) + 1]))[:8]:
            if text[mark.start() : mark.end()] != " ":
                raise lines[outer].fault(mark.start(), "this mark is outside, and not at a gap")
            text = text[: mark.start()] + mark.group() + text[mark.end() :]
        lines[inner] = lines[inner]._replace(text=text)
        del lines[outer]
    return lines


def _ours(block: Block) -> list[Line] | None:
    """Our own lines are never trimmed, which keeps even a row that is all open."""
    top = block.rows[0].text
    if not _OUR_TOP.fullmatch(top) or any(len(line.text) != len(top) for line in block.rows):
        return None
    lines = block.rows.copy()
    for line in block.below:
        if len(line.text) != len(top) or line.text.strip(" *SG"):
            break
        lines.append(line)
    return lines if len(lines) % 2 else None


def finish(file: InputFile, block: Block) -> Maze:
    if ours := _ours(block):
        with suppress(FormatError):
            return maze_in(file, Drawing(ours, 3), len(ours[0].text))
    length = Counter(len(line.text.rstrip()) for line in block.rows).most_common(1)[0][0]
    lines = with_marks_moved_in(trimmed(without_labels(block.rows, length)))
    if len(lines) % 2 == 0 and not lines[0].text.strip(" -") and "|" not in lines[1].text:
        lines = lines[1:]  # a title's underline
    lines = without_indent(lines)
    if not any("+" in line.text or "o" in line.text for line in lines[::2]):
        return _without_posts(file, lines)
    if lines[0].text.startswith(" "):
        outside = next((line for line in lines if line.text[:1].strip()), lines[0])
        raise outside.fault(0, "this is left of the outer wall; put marks inside it or in a gap")
    post_rows = [row for row, line in enumerate(lines) if "+" in line.text or "-" in line.text]
    down = max(2, gcd(*post_rows))
    # With only plain dashes, as in a CS 61B maze of one row, a cell is one character wide.
    across, width = spacing_of(lines[::down], "+o") or 2, len(lines[0].text)
    if across < 2 or width <= across or (width - 1) % across:
        raise irregular(lines, "+-|")
    return maze_in(file, Drawing(lines, across, down), width)


def block_of(lines: list[Line], strokes: str) -> Block | None:
    """The lines that are drawn with these strokes."""
    widths = Counter(
        len(line.text.strip()) for line in lines if line.text.strip()[:1] in set(strokes)
    )
    width = max(widths, key=lambda each: each * widths[each], default=0)
    return find_block(lines, Pattern(strokes, width)) if width else None


def reading(file: InputFile, lines: list[Line], typical: list[str]) -> Reading | None:
    sample = "".join(text[:SAMPLE] for text in typical)
    if file.wall is not None or not re.search(r"[|+]|o-|\*\*|S |G ", sample):
        return None
    if not (block := block_of(lines, "+-|" + "o" * ("o-" in sample) + "*" * ("**" in sample))):
        return None
    sample = "\n".join(line.text[:SAMPLE] for line in block.rows[:256])
    top = next((line.text for line in block.rows if line.text.strip(" v^" + _MARKS)), "")
    is_drawn = re.search(r"[-|]|\+  |  \+", sample) or all(map(sample.__contains__, "*SG"))
    is_ours = is_drawn and top.strip("*") and _OUR_TOP.fullmatch(top) and _ours(block)
    has_strokes = re.search("(?<!<)-", sample) and re.search(r"\||[+o]-+[+o]|\+ +\+", sample)
    has_plain_top = not top[:SAMPLE].strip(_OTHER_POSTS[:5] + "o+-\t" + _OPEN)
    if not (is_ours or has_strokes) or not has_plain_top or _TABLE_OF_DIGITS.search(sample):
        return None
    # Where walls are drawn as we draw them, that outweighs a reading of the same marks as squares.
    explained = ink_in(block.rows) + bool(is_ours and "+" in sample)
    return Reading(explained, lambda: block.confirmed(finish(file, block)))
