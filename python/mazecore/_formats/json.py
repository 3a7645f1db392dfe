"""JSON: a grid as an array of rows, perhaps inside an object, or a GraphMaze.

A graph's long lists of pairs go a band at a time. As Python lists they would take ten times the
memory, and Ctrl-C would have to wait for them.
"""

import json
import re
from array import array
from collections.abc import Iterator
from contextlib import suppress
from math import prod
from typing import Any

from .._base.arguments import integer
from .._base.errors import FormatError
from .._graphs.maze import GraphMaze
from .._native.paint import Alphabet
from .._sources.input_file import InputFile
from .._sources.route_marks import GraphSource
from .._sources.row_source import Chunk, RowSource, letters, spelled
from .._values.array import Array
from .._values.maze import Maze

WRITTEN = Alphabet(letters(b"01"), separator=b",", before=b",\n[", after=b"]")

_NAME, _VERSION = "mazecore graph maze", 1
_BAND = _SPARE_CELLS = 1 << 16
_LIST = re.compile(r'"(edges|positions|passages)":(?=\[\[)')
_PAIR = r"\[[-+.0-9e]{1,32},[-+.0-9e]{1,32}\]"
_PAIRS = re.compile(rf"{_PAIR}(?:,{_PAIR}){{0,{_BAND // 4}}}")


def write(source: RowSource) -> Iterator[Chunk]:
    rows = spelled(source.bands(), source.cols, WRITTEN)
    yield b"[" + next(rows)[1:]
    yield from rows
    yield b"\n]\n"


def fields_in(file: InputFile) -> dict[str, Any]:
    return dict(_parsed(file))


def _parsed(file: InputFile) -> Any:
    try:
        return json.loads(file.text)
    except json.JSONDecodeError as error:
        raise FormatError(f"not valid JSON: {error.msg}", error.lineno, error.colno) from None
    except (RecursionError, ValueError):
        raise FormatError("the JSON is nested too deeply, or holds a huge number") from None


def read(file: InputFile) -> Maze:
    from .._guess import json_grids

    return json_grids.maze_in(file, fields_in(file) if file.is_json_object else {"": _parsed(file)})


def _spelled(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        for number, (name, item) in enumerate(value.items()):
            yield f'{"," if number else "{"}"{name}":'
            yield from _spelled(item)
        yield "}"
    elif isinstance(value, Array) and len(value):
        numbers = value._flat.cast(value._item)
        for at in range(0, len(numbers), _BAND):
            band = tuple(numbers[at : at + _BAND])
            yield ("," if at else "[") + ("[%r,%r]," * (len(band) // 2) % band)[:-1]
        yield "]"
    else:
        yield json.dumps(value, separators=(",", ":"), default=list)


def write_graph(source: GraphSource) -> Iterator[Chunk]:
    fields = {"format": _NAME, "version": _VERSION, **source.maze._state()}
    yield from map(str.encode, _spelled(fields))
    yield b"\n"


def _pairs_at(text: str, at: int, item: Any) -> tuple[Array, int]:
    """The list as `write` spells it, and where it ends. Any other spelling is a ValueError."""
    numbers = array(item)
    while not text.startswith("]", at):
        run = _PAIRS.match(text, at + 1)
        if not run or text[at] != ("," if numbers else "["):
            raise ValueError
        numbers.fromlist(json.loads("[" + run[0].replace("[", "").replace("]", "") + "]"))
        at = run.end()
    return Array._over(memoryview(numbers).cast("B"), (len(numbers) // 2, 2), item), at + 1


def _fields_in(file: InputFile) -> dict[str, Any]:
    text, rest, lists, at = file.text, [], {}, 0
    with suppress(ValueError, TypeError, OverflowError, KeyError, RecursionError):
        while found := _LIST.search(text, at):
            rest.append(text[at : found.end()] + "null")
            item = "d" if found[1] == "positions" else "i"
            lists[found[1]], at = _pairs_at(text, found.end(), item)
        fields = dict(json.loads("".join(rest) + text[at:]))
        places = {name: fields if name == "passages" else fields["graph"] for name in lists}
        if len(lists) == len(rest) and all(places[name][name] is None for name in lists):
            for name, pairs in lists.items():
                places[name][name] = pairs
            return fields
    return fields_in(file)  # it has been edited, or has a fault that is to be named


def _holds_a_graph(file: InputFile) -> bool:
    return file.is_json_object and f'"{_NAME}"' in file.opening


def _require_size(file: InputFile, fields: dict[str, Any]) -> None:
    """Stops a small file from claiming a huge graph. A maze has a passage for nearly every cell."""
    graph = fields["graph"]
    sides = "rows", "rows" if graph.get("kind") == "rings" else "cols", "floors"
    cells = prod(
        integer(name, graph[name], 1) for name in (sides if "kind" in graph else ["cells"])
    )
    file.require_squares(1, cells, "cells")
    if (kept := graph.get("kept")) is not None:
        if len(kept) < cells:
            raise ValueError(
                f"kept has {len(kept):,} digits, and the shape has {cells:,} cells or more"
            )
    elif cells > 2 * (passages := len(fields["passages"])) + _SPARE_CELLS:
        raise ValueError(f"{passages:,} passages are far too few for {cells:,} cells")


def read_graph(file: InputFile) -> GraphMaze | None:
    if not _holds_a_graph(file) or (fields := _fields_in(file)).get("format") != _NAME:
        return None
    if fields.get("version") != _VERSION:
        raise FormatError("this graph maze is of a later version; upgrade mazecore to read it")
    try:
        _require_size(file, fields)
        (maze := object.__new__(GraphMaze)).__setstate__(fields)
    except FormatError:
        raise
    except KeyError as error:
        raise FormatError(f"damaged: the graph maze does not give {error}") from None
    except (AttributeError, TypeError, ValueError) as error:
        raise FormatError(f"damaged: {error}") from None
    return maze
