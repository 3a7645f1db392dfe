"""Judging someone else's route."""

import re
from array import array
from contextlib import suppress
from itertools import repeat
from typing import Any, NamedTuple

from .._base.arguments import Pair, Position, choice
from .._native import batch
from .._values.batch import NO_MOVE
from .._values.grid import Grid, GridLike
from .._values.integers import integers_of
from .._values.route import UNITS, Route, require_letters
from .._world.world import WorldRoute
from .analysis import lattice_for
from .routes import route_ends, solve

_WORDS = "up|north", "right|east", "down|south", "left|west"
_SEPARATORS = " ,;.*[](){}'\"`\u2018\u2019\u201c\u201d"
_POSITION = re.compile(r"[(\[]\s*(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})\s*[)\]]")
_NOT_A_MOVE = b"\x08"


class Verdict(NamedTuple):
    """What `verify` found. It is true if the answer reached the goal.

    Attributes:
        valid: Whether every move is allowed.
        reached: Whether it is valid, and ends at the goal.
        shortest: Whether it reached the goal in the fewest moves.
        steps: The number of moves in the answer.
        fault: The number of the first move that is not allowed, from 0, or None.

    >>> mazecore.verify([[0, 0], [1, 0]], "RU")
    Verdict(valid=False, reached=False, shortest=False, steps=2, fault=1)
    """

    valid: bool
    reached: bool
    shortest: bool
    steps: int
    fault: int | None

    def __bool__(self) -> bool:
        return self.reached


def _spelled_ways(answer: str, letters: str) -> bytes:
    """Anything but a letter, a word for a direction or a separator is a move that goes nowhere."""
    if len(set(letters.upper())) == len(letters.upper()) == 4:
        answer, letters = answer.upper(), letters.upper()
    for letter, words in zip(letters, _WORDS):
        answer = re.sub(rf"(?i)\b(?:{words})\b", letter.replace("\\", "\\\\"), answer)
    table: dict[int, int | None] = dict.fromkeys(range(NO_MOVE), _NOT_A_MOVE[0])
    table.update(dict.fromkeys(map(ord, _SEPARATORS)))
    table.update(zip(map(ord, letters), range(4)))
    return " ".join(answer.split()).translate(table).encode("ascii", "replace")


def _with_ints(value: Any, depth: int = 2) -> Any:
    if depth and isinstance(value, (list, tuple)):
        return [_with_ints(item, depth - 1) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _positions_in(text: str) -> list[tuple[int, int]] | None:
    """For a text of nothing but pairs in brackets, such as "(0, 0) -> (0, 1)"."""
    if _POSITION.sub("", text).strip(_SEPARATORS + "->\u2192\t\r\n"):
        return None
    return [(int(row), int(col)) for row, col in _POSITION.findall(text)]


def _plain(answer: Any) -> Any:
    """A str for a list of words, and ints for whole floats. An array of ints stays as it is."""
    if isinstance(answer, WorldRoute):
        return answer._listed()
    if isinstance(answer, str) and (pairs := _positions_in(answer)):
        return pairs
    if isinstance(answer, (bytes, bytearray, dict, set)) or not hasattr(answer, "__len__"):
        kind = type(answer).__name__
        raise TypeError(
            f"answer must be a str of moves, a Route or a list of positions, not {kind}"
        )
    if len(shape := tuple(getattr(answer, "shape", (0,)))) != 1 and shape[1:] != (2,):
        raise ValueError(f"answer has shape {shape}; give one answer: (moves,) or (positions, 2)")
    with suppress(TypeError, ValueError):
        if not isinstance(answer, str):
            integers_of("answer", answer, "i")
        return answer
    items = answer.tolist() if hasattr(answer, "tolist") else list(answer)
    return " ".join(items) if all(map(isinstance, items, repeat(str))) else _with_ints(items)


def _is_entrance(end: Position, cell: Position, source: Grid) -> bool:
    """It leads from its cell to the edge, or to the wall that a mask or padding puts there."""
    (rows, cols), row, col = source.shape, 2 * end[0] - cell[0], 2 * end[1] - cell[1]
    is_inside = 0 < end[0] < rows - 1 and 0 < end[1] < cols - 1
    return not is_inside or source.squares[row * cols + col] == 1


def _in_cells(
    route: Route, source: Grid, lattice: Position | None
) -> tuple[Position, Position, int]:
    first, last, moves = route._between_cells(lattice)
    for name, end, cell in (("start", route[0], first), ("goal", route[-1], last)):
        if end != cell and not _is_entrance(end, cell, source):
            raise ValueError(f"{name} {end} is neither a cell nor an entrance; use unit='squares'")
    return first, last, len(moves)


def _listed_ways(answer: Any, start: Position, pitch: int) -> bytes:
    """From direction numbers, or from positions with or without the start."""
    try:
        numbers, shape = integers_of("answer", answer, "i")
    except (TypeError, ValueError):
        return _ways_up_to_nonsense(answer, start, pitch)
    if len(shape) == 1:
        is_bytes = not numbers or 0 <= min(numbers) <= max(numbers) < 256
        ways = bytes(iter(numbers) if is_bytes else (n if 0 <= n < 256 else 8 for n in numbers))
        return ways.rstrip(bytes([NO_MOVE]))
    if shape[1:] != (2,):
        return _NOT_A_MOVE * shape[0]
    if tuple(numbers[:2]) != start:
        numbers = array("i", start) + numbers
    if pitch == 2:  # a position off the start's lattice becomes one that no move reaches
        origins = start * (len(numbers) // 2)
        numbers = array("i", (-9 if (n - o) % 2 else n // 2 for n, o in zip(numbers, origins)))
    return batch.ways_between(memoryview(numbers))


def _ways_up_to_nonsense(answer: Any, start: Position, pitch: int) -> bytes:
    sound, unsound = 0, len(answer)
    while unsound - sound > 1:
        try:
            integers_of("answer", answer[: (sound + unsound) // 2], "i")
            sound = (sound + unsound) // 2
        except (TypeError, ValueError):
            unsound = (sound + unsound) // 2
    return _listed_ways(answer[:sound], start, pitch) + _NOT_A_MOVE * (len(answer) - sound)


def verify(
    grid: GridLike,
    answer: Any,
    start: Pair | None = None,
    goal: Pair | None = None,
    *,
    letters: str = "URDL",
    unit: str = "squares",
) -> Verdict:
    """Judge an answer. A wrong one gives a verdict, and no error.

    Args:
        answer: A str of letters or of words such as "up" and "north", positions as a sequence or
            as text, or direction numbers, as in a row of `Batch.moves`. No step may be diagonal.
        start, goal: By default those that `solve` would use.
        letters, unit: As for `Route.moves`.

    >>> verdict = mazecore.verify([[0, 0], [1, 0]], "right, down")
    >>> verdict.reached, verdict.shortest
    (True, True)
    """
    require_letters(letters, (4,))
    pitch = 2 if choice("unit", unit, UNITS) == "cells" else 1
    answer = _plain(answer)
    with Grid(grid) as source:
        source.validate()
        first, last = route_ends(grid, source, start, goal)
        best = solve(grid, first, last)
        fewest = best.steps if best else -1
        if best and pitch == 2:
            first, last, fewest = _in_cells(best, source, lattice_for(grid, source, None))
        is_spelled = isinstance(answer, str)
        ways = _spelled_ways(answer, letters) if is_spelled else _listed_ways(answer, first, pitch)
        steps = bytearray(pitch * len(ways))
        steps[::pitch] = steps[pitch - 1 :: pitch] = ways
        allowed, end = batch.follow(source.squares, source.shape, first, bytes(steps))
    valid = allowed == len(steps)
    reached = valid and end == last
    fault = None if valid else allowed // pitch
    return Verdict(valid, reached, reached and len(ways) == fewest, len(ways), fault)


Verdict.__module__ = "mazecore"  # for pickles
