"""What stands beside a typed maze: the marks of a quotation, and labels at its doors."""

import re
from itertools import groupby
from typing import NamedTuple

from ..._ask.of_grid import gaps_in
from ..._base.arguments import Position
from ..._sources import outline
from ..._values.maze import Maze
from .block import Line, is_prose

_QUOTE = re.compile(r" {0,3}>(?: ?>)*")
_STARTS = "start|begin|entry|entrance|enter|in"
_WORD = rf"(?i:\b(?:({_STARTS})|end|exit|goal|finish|out)(?: here)?\b):?"
_ARROW = "(?:[-=]{0,4}>{1,2}|<{1,2}[-=]{0,4}|[\u2190\u2192\u21d0\u21d2\u27a1\u2b05])"
_LEFT = re.compile(rf" *{_WORD}(?: *{_ARROW})?")
_RIGHT = re.compile(rf"(?:{_ARROW} *| ){_WORD} *$")
_UPRIGHT_ARROWS = " |vV^\u2191\u2193\u2b06\u2b07"
_LONGEST_LABEL = 40
TOP, RIGHT, BOTTOM, LEFT = range(4)


class Label(NamedTuple):
    side: int
    is_start: bool


def unquoted(lines: list[Line]) -> list[Line]:
    """One line that begins with ">" may have an arrow in its door, and several are a quotation."""
    bare: list[Line] = []
    for is_quoted, group in groupby(lines, lambda line: bool(_QUOTE.match(line.text))):
        run = list(group)
        if is_quoted and run[1:]:
            run = [line.cut(found.end()) for line in run if (found := _QUOTE.match(line.text))]
            is_spaced = all(line.text[:1] in " " for line in run)
            run = [line.cut(is_spaced) for line in run]
        bare += run
    return bare


def _is_only_labels(text: str) -> bool:
    is_short = len(text) - text.count(" ") < _LONGEST_LABEL
    return is_short and not re.sub(_WORD, "", text).strip(_UPRIGHT_ARROWS)


def _is_between_rows(lines: list[Line], first: int, end: int) -> bool:
    """A row that is open from door to door has nothing in it but its two labels."""
    around = [line.text.strip() for line in lines[max(0, first - 1) : first] + lines[end : end + 1]]
    are_rows = len(around) == 2 and all(text and not is_prose(text) for text in around)
    return are_rows and abs(len(around[0]) - len(around[1])) <= 2


def _without_upright_labels(lines: list[Line], labels: list[Label]) -> list[Line]:
    kept: list[Line] = []
    rows = [at for at, line in enumerate(lines) if line.text.strip() and not is_prose(line.text)]
    for is_labels, group in groupby(range(len(lines)), lambda at: _is_only_labels(lines[at].text)):
        places = list(group)
        first, run = places[0], lines[places[0] : places[-1] + 1]
        is_upright = is_labels and not _is_between_rows(lines, first, first + len(run))
        words = [word for line in run * is_upright for word in re.finditer(_WORD, line.text)]
        side = TOP if not rows or first < rows[len(rows) // 2] else BOTTOM
        labels += [Label(side, bool(word[1])) for word in sorted(words, key=re.Match.start)]
        kept += [] if words else run
    return kept


def without_labels(lines: list[Line]) -> tuple[list[Line], list[Label]]:
    """The labels of each side are in reading order."""
    labels: list[Label] = []
    lines = _without_upright_labels(lines, labels)
    for at, line in enumerate(lines):
        text, others = line.text, lines[max(0, at - 1) : at] + lines[at + 1 : at + 2]
        left = _LEFT.match(text)
        # A label at the left stands in the indent of the rows above and below it.
        if left and any(
            each.text.strip() and not each.text[: left.end()].strip() for each in others
        ):
            text = " " * left.end() + text[left.end() :]
        else:
            left = None
        right = _RIGHT.search(text, max(0, len(text) - _LONGEST_LABEL))
        text = text[: right.start()].rstrip(" ") if right else text
        if (left or right) and not is_prose(text):
            found = zip((LEFT, RIGHT), (left, right))
            labels += [Label(side, bool(word[1])) for side, word in found if word]
            lines[at] = line._replace(text=text if text.strip() else " " * len(line.text))
    return lines, labels


def with_labelled_ends(maze: Maze, labels: list[Label]) -> Maze:
    """Marks inside the maze count for more than labels beside it."""
    if not labels or (maze.start and maze.goal):
        return maze
    edges = (0, 0), (1, maze.shape[1] - 1), (0, maze.shape[0] - 1), (1, 0)
    ends: dict[bool, Position | None] = {True: maze.start, False: maze.goal}
    for side, (axis, edge) in enumerate(edges):
        doors = [gap for gap in gaps_in(maze._squares) if gap[axis] == edge]
        own = [label.is_start for label in labels if label.side == side]
        if own and len(own) != len(doors):
            return outline.with_doubt(maze, "the file's labels do not each stand at one door")
        ends.update(zip(own, doors))
    start, goal = ends[True], ends[False]
    return outline.with_ends(maze, start or (goal and outline.only_gap(maze, goal)), goal)


def has_labels(text: str) -> bool:
    """This spares a large file the search of each line."""
    return any(letter in text for letter in "nNtTlL")
