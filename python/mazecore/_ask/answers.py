"""Turns someone else's answer, in whatever form it has, into moves."""

import re
from array import array
from contextlib import suppress
from itertools import repeat
from typing import Any, NamedTuple

from .._base.arguments import Position
from .._native.ways import ways_between
from .._values.batch import NO_MOVE
from .._values.integers import integers_of
from .._world.world import WorldRoute

_WORDS = "up|north", "right|east", "down|south", "left|west"
_SEPARATORS = " ,;.*[](){}'\"`\u2018\u2019\u201c\u201d"
_POSITION = re.compile(r"[(\[]\s*(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})\s*[)\]]")
_CELL = re.compile(r"[0-9]{1,9}")
_NOT_A_MOVE = b"\x08"


class Walk(NamedTuple):
    """What came of following an answer."""

    steps: int
    allowed: int
    ends_at_goal: bool
    fewest: int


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
    """None unless the text has nothing but pairs in brackets, such as "(0, 0) -> (0, 1)"."""
    if _POSITION.sub("", text).strip(_SEPARATORS + "->\u2192\t\r\n"):
        return None
    return [(int(row), int(col)) for row, col in _POSITION.findall(text)]


def _plain(answer: Any) -> Any:
    """A list of words becomes a str, and whole floats become ints."""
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


def _listed_ways(answer: Any, start: Position, pitch: int) -> bytes:
    """The answer has direction numbers, or positions with or without the start."""
    try:
        numbers, shape = integers_of("answer", answer, "i")
    except (TypeError, ValueError):
        sound = _sound_length(answer)
        return _listed_ways(answer[:sound], start, pitch) + _NOT_A_MOVE * (len(answer) - sound)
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
    return ways_between(memoryview(numbers))


def _sound_length(answer: Any) -> int:
    """How many of the first items are ints, or rows of ints."""
    sound, unsound = 0, len(answer)
    while unsound - sound > 1:
        try:
            integers_of("answer", answer[: (sound + unsound) // 2], "i")
            sound = (sound + unsound) // 2
        except (TypeError, ValueError):
            unsound = (sound + unsound) // 2
    return sound


def ways_in(answer: Any, letters: str, start: Position, pitch: int) -> bytes:
    """A direction for each move in a grid, where a move is `pitch` squares long."""
    if isinstance(answer := _plain(answer), str):
        return _spelled_ways(answer, letters)
    return _listed_ways(answer, start, pitch)


def cells_in(answer: Any, start: int) -> "array[int]":
    """The cells that an answer visits in a graph, from the start. What is no cell becomes -1."""
    answer = answer if isinstance(answer, str) else _plain(answer)
    if isinstance(answer, str):
        words = re.findall(f"[^\\s{re.escape(_SEPARATORS)}]+", re.sub("->|\u2192", " ", answer))
        answer = [int(word) if _CELL.fullmatch(word) else -1 for word in words]
    try:
        cells, shape = integers_of("answer", answer, "i")
    except (TypeError, ValueError):
        cells, shape = integers_of("answer", answer[: _sound_length(answer)], "i")
    cells = cells if len(shape) == 1 else array("i")
    cells += array("i", [-1]) * (len(answer) - len(cells))
    return cells if cells and cells[0] == start else array("i", [start]) + cells
