"""Line pictures in Unicode's box-drawing characters."""

import re
from math import gcd

from ..._base.errors import FormatError, Message
from ..._sources.input_file import InputFile
from ..._values.maze import Maze
from .block import (
    SAMPLE,
    Block,
    Line,
    Reading,
    ink_in,
    require_known,
    split_by_blank,
    trimmed,
    without_indent,
)
from .lines import Drawing, as_squares, block_of, maze_in, spacing_of, with_marks_moved_in

FREE_POST, NO_POST = "∙", "◦"
# Each is indexed by the direction mask of the arms. The first is the one that we write.
STYLES = (
    FREE_POST + "╵╶└╷│┌├╴┘─┴┐┤┬┼",
    " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋",
    "   ╚ ║╔╠ ╝═╩╗╣╦╬",
    "   ╰  ╭  ╯  ╮   ",
    " ╨╞ ╥   ╡       ",
)
_ARMS = {glyph: arms for style in STYLES for arms, glyph in enumerate(style) if glyph != " "}
_NORTH, _EAST, _SOUTH, _WEST = 1, 2, 4, 8
_OPPOSITE = {_EAST: _WEST, _SOUTH: _NORTH}
_STROKES = "".join(_ARMS) + NO_POST


def _other_than(arms: int) -> str:
    return "".join(glyph for glyph in _STROKES if _ARMS.get(glyph) != arms)


def _meeting(one: str, other: str, arm: int, stroke: str) -> str:
    """A stroke wherever an arm of the first reaches the opposite arm of the other."""
    reaching = (
        text.translate({ord(glyph): int(bool(_ARMS.get(glyph, 0) & way)) for glyph in set(text)})
        for text, way in ((one, arm), (other, _OPPOSITE[arm]))
    )
    first, second = (int.from_bytes(text.encode(), "big") for text in reaching)
    return (first & second).to_bytes(len(one), "big").decode().translate({0: " ", 1: stroke})


def _with_room_for_cells(lines: list[Line], across: int, down: int) -> list[Line]:
    """Spreads out a drawing whose posts touch, where only their arms show the walls."""
    if across == 1:
        spread = []
        for line in lines:
            glyphs = list(line.text * 2)[:-1]
            glyphs[::2], glyphs[1::2] = (
                line.text,
                _meeting(line.text[:-1], line.text[1:], _EAST, "─"),
            )
            spread.append(line._replace(text="".join(glyphs)))
        lines = spread
    if down > 1:
        return lines
    redrawn = lines[:1]
    for above, below in zip(lines, lines[1:]):
        redrawn += [below._replace(text=_meeting(above.text, below.text, _SOUTH, "│")), below]
    return redrawn


def _in_ascii(line: Line, is_posts: bool, across: int) -> Line:
    text = line.text
    for style in STYLES[:3]:
        text = text.replace(style[_EAST | _WEST], "-").replace(style[_NORTH | _SOUTH], "|")
    text = text.replace("█", "#")
    if is_posts:
        posts = re.sub(f"[^{NO_POST}*SG]", "+", text[::across]).replace(NO_POST, " ")
        glyphs = list(text)
        glyphs[::across] = posts
        text = "".join(glyphs)
    return line._replace(text=text)


def _periods(lines: list[Line], width: int) -> tuple[int, int]:
    """A post on a straight wall does not show, so one direction may have to follow the other."""
    across = gcd(spacing_of(lines, _other_than(_EAST | _WEST)), width - 1)
    level = re.compile(f"[{_other_than(_NORTH | _SOUTH)}]")
    down = gcd(len(lines) - 1, *(row for row, line in enumerate(lines) if level.search(line.text)))
    if across == 2 and down == len(lines) - 1 > 2:
        return across, 1
    if down == 1 and across == width - 1 and across % 2 == 0:
        return 2, down
    is_one_room = (across, down) == (width - 1, len(lines) - 1)  # marks may hide its posts
    is_like_ours = across % 4 == 0 and down % 2 == 0 and (across == 4 or down == 2 or is_one_room)
    return (4, 2) if is_like_ours else (across, down)


def _not_lines(line: Line, lines: list[Line]) -> FormatError:
    used = "".join(glyph for glyph in _STROKES if any(glyph in each.text for each in lines))
    cause = "the lines do not make a regular grid"
    return line.fault(0, Message(cause, as_squares(used)))


def _finish(file: InputFile, block: Block) -> Maze:
    lines = with_marks_moved_in(trimmed(without_indent(block.rows)))
    width = max(len(line.text) for line in lines)
    if min(width, len(lines)) < 2:
        raise lines[-1].fault(0, "truncated: there is no cell between the lines")
    last = lines[-1].text
    has_bottom = re.search("[─━═└┗╚┘┛╝]", last) and last[0] not in "│┃║├┣╠"
    if not has_bottom and (dangling := re.search("[│┃║├┣╠┤┫╣]", last)):
        raise lines[-1].fault(dangling.start(), "truncated: the bottom wall is missing")
    for line in block.rows:
        # A row of cells that is open from side to side is written as spaces, and is not empty.
        if not line.text:
            raise split_by_blank(line)
    across, down = _periods(lines, width)
    lines = [line._replace(text=line.text.ljust(width)) for line in lines]
    if across == 1 and (down > 1 or 8 * ink_in(lines) < 7 * width * len(lines)):
        raise _not_lines(lines[0], lines)
    if down == 1 or across == 1:
        for line in lines:
            require_known([line], _STROKES + " ", "here the lines leave no room for marks")
    lines = _with_room_for_cells(lines, across, down)
    across, down = max(2, across), max(2, down)
    redrawn = [_in_ascii(line, row % down == 0, across) for row, line in enumerate(lines)]
    return maze_in(file, Drawing(redrawn, across, down), len(redrawn[0].text))


def reading(file: InputFile, lines: list[Line], typical: list[str]) -> Reading | None:
    sample = "".join(text[:SAMPLE] for text in typical)
    if file.wall is not None or sample.isascii() or not any(map(sample.__contains__, _STROKES)):
        return None
    block = block_of(lines, _STROKES)
    return block and Reading(ink_in(block.rows), lambda: block.confirmed(_finish(file, block)))
