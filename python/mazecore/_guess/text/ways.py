"""Reads a text that does not say what it is. The way that explains the most of it is taken."""

import re
from collections.abc import Callable
from typing import TypeAlias

from ..._base.errors import Advice, FormatError, Message, Option
from ..._sources.input_file import InputFile
from ..._values.maze import Maze
from .. import wall_tables
from . import box, brackets, cell_lists, characters, hex_digits, margins, matrix, underscores
from . import lines as line_art
from .block import SAMPLE, Line, Reading, tally, typical_lines

Way: TypeAlias = Callable[[InputFile, list[Line], list[str]], Reading | None]
"""Takes the file, its lines and some typical ones."""

_EMPTY_ARRAY = re.compile(r"\s*\[\s*\]\s*")

# Where two fail equally well, the first one's error is given.
WAYS: dict[str, tuple[Way, ...]] = {
    "lines": (line_art.reading, underscores.reading),
    "box": (box.reading,),
    "hex": (hex_digits.reading,),
    "matrix": (brackets.reading_of_numbers, matrix.reading),
    "num": (cell_lists.reading_of_num,),
    "pyamaze": (cell_lists.reading_of_pyamaze,),
    "text": (brackets.reading_of_strings, characters.reading),
}


def _claims(file: InputFile, lines: list[Line]) -> list[tuple[str, Reading]]:
    typical, claims = typical_lines(lines), []
    for name in [file.read_as] if file.read_as else WAYS:
        for way in WAYS[name]:
            # "0 1 0" is fields, and reading it as characters too would only take time.
            if way is characters.reading and not file.read_as and matrix.has_fields(typical):
                continue
            if reading := way(file, lines, typical):
                claims.append((name, reading))
    return claims


def _nothing_found(file: InputFile) -> FormatError:
    if file.read_as:
        return FormatError(Message("the file does not fit ", Option("read_as", file.read_as)), 1, 1)
    cause = "there is no maze in the file, since no lines are rows of squares or of walls"
    commonest = tally(re.sub(r"\s", "", file.text[:SAMPLE]) or " ").most_common(3)
    is_drawn = len(commonest) == 2 and commonest[1][1] > 2
    walls = [(Option("wall", wall), " if that is the wall") for wall, _ in commonest if is_drawn]
    return FormatError(Message(cause, Advice(*walls)), 1, 1)


def _tie(mazes: dict[Maze, str]) -> FormatError:
    (one, first), (other, second), *_ = mazes.items()
    cause = Message(
        "ambiguous: this is {} x {} squares with ".format(*one.shape),
        Option("read_as", first),
        ", and {} x {} with ".format(*other.shape),
        Option("read_as", second),
        "; give one of them",
    )
    return FormatError(cause, 1, 1)


def _best(file: InputFile, lines: list[Line]) -> Maze:
    if not (claims := _claims(file, lines)):
        raise _nothing_found(file)
    most = max(reading.explained for _, reading in claims)
    best = {reading.finish: name for name, reading in claims if reading.explained == most}
    if len(best) == 1:
        return next(iter(best))()
    mazes: dict[Maze, str] = {}
    faults = []
    for finish, name in best.items():
        try:
            mazes.setdefault(finish(), name)
        except FormatError as fault:
            faults.append(fault)
    if len(mazes) == 1:
        return next(iter(mazes))
    raise _tie(mazes) if mazes else faults[0]


def read(file: InputFile) -> Maze:
    if _EMPTY_ARRAY.fullmatch(file.text):
        raise FormatError("the array is empty, so the file holds no maze", 1, 1)
    lines = [Line(text, number) for number, text in enumerate(file.text.split("\n"), 1)]
    lines = margins.unquoted(lines) if ">" in file.text else lines
    lines, labels = margins.without_labels(lines) if margins.has_labels(file.text) else (lines, [])
    try:
        return margins.with_labelled_ends(_best(file, lines), labels)
    except FormatError:
        # Each way refuses two matrices, so only then is the text searched for such a pair.
        if file.read_as or not (maze := wall_tables.in_text(file, lines)):
            raise
        return maze
