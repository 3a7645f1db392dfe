"""JSON with an object for each square, or for each cell and its four walls."""

import re
from itertools import chain, repeat
from operator import itemgetter, methodcaller
from typing import Any

from .._base.arguments import Position
from .._base.errors import FormatError
from .._sources import cell_walls, outline
from .._values.maze import Maze, maze_of

_SIDES = "n north top up", "e east right", "s south bottom down", "w west left"
_SIDE_OF = {name: way for way, names in enumerate(_SIDES) for name in names.split()}
_WALLS = {"wall", "blocked", "solid", "obstacle", "barrier"}
_FLOORS = {"open", "walkable", "passable", "path", "passage", "floor", "empty", "free", "space"}
STARTS = {"start", "entrance", "entry", "source", "begin"}
GOALS = {"end", "goal", "finish", "exit", "target", "destination"}
_KINDS = {"type", "kind", "state", "value", "tile"}
_PLACES = ("row", "col"), ("row", "column"), ("y", "x"), ("r", "c")


def word(name: object) -> str:
    """`isWall`, `is_wall` and `WALL` are one word."""
    return re.sub("^(is|has)|[^a-z0-9]|(pos|position|point|cell|node)$", "", str(name).lower())


def place_of(fields: Any) -> tuple[Any, Any] | None:
    """The keys of an object's row and column."""
    keys = {word(key): key for key in fields} if isinstance(fields, dict) else {}
    return next(((keys[a], keys[b]) for a, b in _PLACES if a in keys and b in keys), None)


def _column(items: list[Any], key: object) -> list[Any]:
    try:
        return list(map(itemgetter(key), items))
    except (LookupError, TypeError):
        raise FormatError(f"only some of the objects have {key!r}") from None


def _bits(items: list[Any], key: object) -> bytes:
    values = _column(items, key)
    if not set(map(type, values)) <= {bool, int} or not set(values) <= {0, 1}:
        raise FormatError(f"{key!r} must be true or false in every object")
    return bytes(values)


def _in_order(grid: list[Any]) -> tuple[list[Any], int]:
    """The objects in reading order, and how many a row has. Their own positions decide."""
    is_nested = set(map(type, grid)) == {list}
    items = list(chain.from_iterable(grid)) if is_nested else grid
    if set(map(type, items)) != {dict}:
        raise FormatError("every square must be an object, or none")
    if not (keys := place_of(items[0])):
        if not is_nested:
            raise FormatError("the objects have no row and col, or x and y, so this is not a grid")
        if len(set(map(len, grid))) > 1:
            raise FormatError("ragged or truncated: the rows differ in length")
        return items, len(grid[0])
    rows, cols = (_column(items, key) for key in keys)
    if set(map(type, rows + cols)) != {int}:
        raise FormatError("each position must be a whole number")
    height, width = (max(each) - min(each) + 1 for each in (rows, cols))
    by_place = dict(zip(zip(rows, cols), items))
    if not len(by_place) == len(items) == height * width:
        raise FormatError(f"truncated, or a position is repeated: {height} x {width} need one each")
    return list(map(by_place.__getitem__, sorted(by_place))), width


def _sides_in(items: list[Any]) -> dict[int, bytes]:
    """For each direction that the objects give, what each says about it."""
    keys = {word(key): key for key in items[0]}
    inner = next(
        (keys[name] for name in ("walls", "wall", "sides", "borders") if name in keys), None
    )
    if inner is not None and isinstance(first := items[0][inner], (dict, list)):
        items = _column(items, inner)
        if isinstance(first, list):
            if set(map(type, items)) != {list} or set(map(len, items)) != {4}:
                raise FormatError(f"{inner!r} must be top, right, bottom and left in every object")
            return {way: _bits(items, way) for way in range(4)}
        keys = {word(key): key for key in first}
    names = {re.sub("walls?", "", name): key for name, key in keys.items()}
    return {_SIDE_OF[name]: _bits(items, key) for name, key in names.items() if name in _SIDE_OF}


def _turned(values: Any, cols: int) -> Any:
    return type(values)(chain.from_iterable(values[col::cols] for col in range(cols)))


def _masks_of(sides: dict[int, bytes], cols: int) -> bytes:
    """A side that is not given is the neighbour's, or else the outer wall."""
    count = len(next(iter(sides.values())))
    edges = slice(cols), slice(cols - 1, None, cols), slice(-cols, None), slice(0, None, cols)
    outer = b"".join(values[edges[way]] for way, values in sides.items())
    if len(sides) == 4 and 2 * outer.count(1) < len(outer):  # true stands for a passage
        sides = {way: values.translate(outline.SWAPPED) for way, values in sides.items()}
    masks = 0
    for way, step in enumerate((-cols, 1, cols, -1)):
        if not (values := sides.get(way)):
            other = sides[way ^ 2]
            mirrored = bytearray(other[step % count :] + other[: step % count])
            mirrored[edges[way]] = b"\1" * len(mirrored[edges[way]])
            values = bytes(mirrored)
        masks |= int.from_bytes(values, "big") << way
    return masks.to_bytes(count, "big")


def _of_cells(sides: dict[int, bytes], items: list[Any], cols: int) -> tuple[Maze, list[Any]]:
    """The maze, and its objects in reading order. The outer array may hold the columns."""
    rows = len(items) // cols
    turned = {way: _turned(values, cols) for way, values in sides.items()}
    choices = [(_masks_of(sides, cols), cols), (_masks_of(turned, rows), rows)]
    faults = [2 * cell_walls.disagreements(*c)[0] + cell_walls.outer_gaps(*c) for c in choices]
    is_turned = faults[1] + 2 < faults[0] and not place_of(items[0])
    masks, width = choices[is_turned]
    if cell := cell_walls.disagreements(masks, width)[1]:
        raise FormatError(f"the cell {cell} and its neighbour disagree about the wall between them")
    maze = cell_walls.maze_of_masks(masks, (len(items) // width, width))
    if not outline.has_ring(maze):
        raise FormatError("ambiguous: with no outer wall, true could mean a wall or a passage")
    return maze, _turned(items, cols) if is_turned else items


def _kinds(items: list[Any]) -> list[str]:
    key = next((key for key in items[0] if word(key) in _KINDS), None)
    values = list(map(str, _column(items, key))) if key else []
    return list(map({value: word(value) for value in set(values)}.__getitem__, values))


def _walls_in(items: list[Any]) -> bytes:
    keys = {word(key): key for key in items[0]}
    if names := _WALLS & keys.keys():
        return _bits(items, keys[min(names)])
    if (kinds := _kinds(items)) and _WALLS.intersection(kinds):
        if odd := set(kinds) - _WALLS - _FLOORS - STARTS - GOALS:
            raise FormatError(f"the kind {min(odd)[:20]!r} is neither wall nor open")
        return bytes(map(_WALLS.__contains__, kinds))
    if len(names := _FLOORS & keys.keys()) == 1:
        return _bits(items, keys[names.pop()]).translate(outline.SWAPPED)
    shown = ", ".join(map(repr, list(items[0])[:6]))
    raise FormatError(f"these objects are not squares or cells, since none of {shown} is a wall")


def _end_in(items: list[Any], names: set[str]) -> int | None:
    marked = list(map(names.__contains__, _kinds(items)))
    for key in set(chain.from_iterable(items)):
        if word(key) in names and not any(marked):
            marked = list(map(bool, map(methodcaller("get", key), items)))
    return marked.index(True) if marked.count(True) == 1 else None


def maze_in(grid: list[Any]) -> tuple[Maze, bool]:
    """The maze, and whether its objects are cells."""
    items, cols = _in_order(grid)
    sides = _sides_in(items)
    if has_cells := all(way in sides or way ^ 2 in sides for way in range(2)):
        maze, items = _of_cells(sides, items, cols)
        cols = maze.shape[1] // 2
    else:
        maze = maze_of(memoryview(_walls_in(items)), (len(items) // cols, cols))
    ends: list[Position | None] = []
    for at in map(_end_in, repeat(items), (STARTS, GOALS)):
        row, col = (n * (1 + has_cells) + has_cells for n in divmod(at or 0, cols))
        ends.append(None if at is None or maze[row, col] else (row, col))
    return outline.with_ends(maze, *ends), has_cells
