"""JSON Lines: a line for each task, with the maze as text and the moves as letters."""

import json
import re
from array import array
from collections.abc import Iterator
from itertools import chain, filterfalse, repeat
from math import prod
from operator import itemgetter, methodcaller
from typing import Any

from .._base import machine
from .._base.arguments import Progress
from .._base.errors import FormatError, Message, Option
from .._make.batch import solve_batch
from .._native.batch import task_lines
from .._sources.input_file import InputFile
from .._sources.row_source import Chunk, RowSource
from .._sources.stored_batch import LABELS, batch_of_one, joined, only_maze, pieces_of, stored_batch
from .._values.array import Array, copied_array
from .._values.batch import Batch, batch_of
from .._values.maze import Maze

_PIECE_SQUARES = 1 << 19
_BLANK_OR_FENCE = re.compile(r"(```\w*)?\s*")
_WAYS = bytes.maketrans(b"URDL ", b"\0\1\2\3\4")
_WALLS = bytes(byte == ord("#") for byte in range(256))
_KEYS = {"rooms": "rooms", "starts": "start", "goals": "goal", "steps": "steps", "indices": "index"}


def _lines(batch: Batch) -> Chunk:
    arrays = {**batch._arrays, "indices": batch.indices}
    if "starts" in arrays and "moves" not in arrays:
        ties = batch.options.get("ties", "NESW")
        arrays |= solve_batch(batch, batch.starts, batch.goals, fields="moves", ties=ties)._arrays
    written = arrays.keys() & {"grids", "moves", *_KEYS}
    return task_lines(batch._shape, {name: arrays[name]._flat for name in written})


def write(source: RowSource) -> Iterator[Chunk]:
    if source.ends.count(None) == 1:
        raise ValueError("a task has both ends or neither, and this maze has one; save it as npz")
    return write_batch(batch_of_one(source), None)


def write_batch(batch: Batch, progress: Progress | None) -> Iterator[Chunk]:
    return map(_lines, filter(len, pieces_of(batch, _PIECE_SQUARES, progress)))


def write_parts(parts: Iterator[Batch], count: int, folder: str | None) -> Iterator[Chunk]:
    return chain.from_iterable(map(write_batch, parts, repeat(None)))


def _whole_if_exact(text: str) -> float:
    return int(number) if (number := float(text)).is_integer() and abs(number) < 2**53 else number


def _label(name: str, values: list[Any]) -> Array:
    shape = [len(values)]
    for _ in LABELS[name][1]:
        if len(sides := set(map(len, values))) > 1:
            raise ValueError(f"{_KEYS[name]} has another length than in the first line")
        shape.append(sides.pop())
        values = list(chain.from_iterable(values))
    try:
        return copied_array(array(LABELS[name][0], values), tuple(shape), LABELS[name][0])
    except (OverflowError, TypeError):
        raise ValueError(f"{_KEYS[name]} must hold whole numbers that are in range") from None


def _moves(texts: list[str], steps: Array) -> Array:
    if list(map(len, texts)) != list(map(max, steps, repeat(0))):
        raise ValueError("moves must have a letter for each of the steps")
    shape = len(texts), max(map(len, texts))
    machine.require_memory(3 * prod(shape), "the moves in this file")
    if "".join(texts).translate(dict.fromkeys(b"URDL")):
        raise ValueError("moves must be the letters U, R, D and L")
    return copied_array(
        "".join(map(methodcaller("ljust", shape[1]), texts)).encode().translate(_WAYS), shape
    )


def _tasks_in(lines: list[str], file: InputFile) -> Batch:
    tasks = list(map(json.JSONDecoder(parse_float=_whole_if_exact).decode, lines))
    known = {"maze", "moves", *_KEYS.values()}
    if len(set(map(frozenset, map(known.intersection, tasks)))) > 1:
        raise ValueError("it has other keys than the first line")
    drawings = list(map(str.removesuffix, map(itemgetter("maze"), tasks), repeat("\n")))
    rows, cols = drawings[0].count("\n") + 1, len(drawings[0].partition("\n")[0])
    file.require_stack(len(tasks), rows, cols)
    raw = "\n".join([*drawings, ""]).encode("ascii", "replace")
    squares = raw.translate(_WALLS, b"\n")
    if not cols or len(squares) != len(tasks) * rows * cols or len(set(map(len, drawings))) > 1:
        raise ValueError(f"the maze must be {rows} lines of {cols or 'some'} characters")
    arrays = {"grids": copied_array(squares, (len(tasks), rows, cols))}
    for name in LABELS:
        if name == "moves" and {"moves", "steps"} <= tasks[0].keys():
            arrays[name] = _moves(list(map(itemgetter(name), tasks)), arrays["steps"])
        elif _KEYS.get(name) in tasks[0]:
            arrays[name] = _label(name, list(map(itemgetter(_KEYS[name]), tasks)))
    batch = stored_batch(arrays, {})
    ends: Any = {"start": ord("S"), "goal": ord("G")} if "starts" in arrays else {}
    is_even = set(raw[cols :: cols + 1]) == {ord("\n")}
    if not is_even or bytes(batch.render(wall=ord("#"), open=ord("."), **ends)) != raw.replace(
        b"\n", b""
    ):
        raise ValueError("the maze must be lines of # and ., with S at its start and G at its goal")
    return batch


def _tasks_or_fault(lines: list[str], file: InputFile) -> Batch | str:
    try:
        return _tasks_in(lines, file)
    except json.JSONDecodeError as error:
        return f"not valid JSON: {error.msg}"
    except KeyError as error:
        return f"the task has no {error}"
    except (AttributeError, RecursionError, TypeError) as error:
        return f"not a task as mazecore writes one: {error}"
    except ValueError as error:
        return str(error)


def _first_fault(lines: list[str], file: InputFile) -> tuple[int, Batch | str]:
    """The first bad line is found by halves, each of which is judged beside the first line."""
    first, end = 0, len(lines)
    while end - first > 1:
        middle = (first + end) // 2
        is_sound = isinstance(_tasks_or_fault([lines[0], *lines[first:middle]], file), Batch)
        first, end = (middle, end) if is_sound else (first, middle)
    return first, _tasks_or_fault([lines[0], lines[first]][not first :], file)


def _pieces_in(file: InputFile) -> Iterator[dict[str, Array]]:
    passed, count = 0, 0
    model: list[str] = []  # the first line, with which all others must agree
    for every_line in file.lines_in_pieces(_PIECE_SQUARES):
        if lines := [*model, *filterfalse(_BLANK_OR_FENCE.fullmatch, every_line)]:
            if not isinstance(found := _tasks_or_fault(lines, file), Batch):
                number, own = _first_fault(lines, file)
                if isinstance(own, Batch):
                    raise FormatError(found)
                raise FormatError(own, passed + every_line.index(lines[number]) + 1)
            count += len(lines) - len(model)
            file.require_stack(count, *found._shape[1:])
            arrays = {**found._arrays, "indices": found._indices}
            yield {name: it[len(model) :] for name, it in arrays.items() if it is not None}
            model = lines[:1]
        passed += len(every_line)


def read_batch(file: InputFile) -> Batch:
    if file.wall not in (None, "#"):
        raise FormatError(Message(Option("wall", file.wall), " has no use here; leave it out"))
    pieces = list(_pieces_in(file))
    arrays = {name: joined(name, [it.pop(name) for it in pieces]) for name in list(pieces[0])}
    return batch_of(arrays, indices=arrays.pop("indices", None))  # each piece has been checked


def read(file: InputFile) -> Maze:
    return only_maze(read_batch(file))
