"""The .scen files of the Moving AI pathfinding benchmarks. They give x before y."""

import re
from array import array
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain, islice, repeat
from operator import attrgetter, floordiv
from typing import Any

from .._base.arguments import Shape, Size, shown, sides
from .._base.errors import FormatError
from .._values.array import copied_array
from .._values.integers import positions_of
from .._values.scenarios import Scenarios
from . import reading
from .writing import File, write_chunks

_VERSION = re.compile(r"\s*version[ \t]+1(?:\.0)?[ \t]*(?:\n|\Z)")
_LINE = re.compile(
    r"^[ \t]*[0-9]+(?:\t((?:[^\t\n]*[^\t\n ])?)|[ ]+([^\s]+))"
    + 6 * r"[ \t]+(-?[0-9]{1,9})"
    + r"[ \t]+([0-9]{1,18}(?:\.[0-9]*)?(?:[eE][+-]?[0-9]{1,2})?)[ \t]*$",
    re.MULTILINE,
)
_FILLED_LINE = re.compile(r"^[ \t]*\S.*", re.MULTILINE)
_COST_OF_A_BUCKET = 4
_BAND, _PARSED_AT_ONCE = 1 << 14, 1 << 18

_Map = tuple[str, int, int]
"""Its name, height and width."""


def _first_outside(positions: "array[int]", shape: Shape) -> int | None:
    for axis, side in enumerate(shape):
        numbers = positions[axis::2]
        if numbers and not 0 <= min(numbers) <= max(numbers) < side:
            return next(at for at, number in enumerate(numbers) if not 0 <= number < side)
    return None


def _fault(text: str, at: int, scenario: int, cause: str) -> FormatError:
    """The error for a scenario, whose number counts lines from offset `at`."""
    line = next(islice(_FILLED_LINE.finditer(text, at), scenario, None))
    return FormatError(cause, text.count("\n", 0, line.start()) + 1)


def _last_places(numbers: Iterable[str]) -> Iterator[int]:
    """The power of ten of each one's last digit."""
    return map(attrgetter("exponent"), map(Decimal.as_tuple, map(Decimal, numbers)))


def _parse_band(
    text: str, at: int, end: int, known: _Map | None
) -> tuple[_Map | None, list["array[Any]"]]:
    """The map, which must be any that is `known`, and the starts, goals, costs and last places."""
    rows, lines = _LINE.findall(text, at, end), _FILLED_LINE.findall(text, at, end)
    if len(rows) != len(lines):
        bad = next(number for number, line in enumerate(lines) if not _LINE.match(line))
        parts = "bucket, map, width, height, start x, start y, goal x, goal y and a cost"
        raise _fault(text, at, bad, f"a scenario must be {parts}")
    if not rows:
        return known, []
    tabbed, spaced, widths, heights, *ends, costs = zip(*rows)
    maps = list(zip(map(str.__add__, tabbed, spaced), map(int, heights), map(int, widths)))
    name, height, width = known = known or maps[0]
    if set(maps) != {known}:
        other = next(number for number, each in enumerate(maps) if each != known)
        cause = f"a second map or size, after {name!r}; a file is for one map"
        raise _fault(text, at, other, cause)
    arrays: list[array[Any]] = []
    for which, xs, ys in (("start", *ends[:2]), ("goal", *ends[2:])):
        arrays.append(array("i", map(int, chain.from_iterable(zip(ys, xs)))))
        if (bad_end := _first_outside(arrays[-1], (height, width))) is not None:
            place = f"x {xs[bad_end]}, y {ys[bad_end]}"
            cause = f"the {which}, {place}, is outside the {width} x {height} map"
            raise _fault(text, at, bad_end, cause)
    return known, [*arrays, array("d", map(float, costs)), array("q", _last_places(costs))]


def parse(text: str) -> tuple[Scenarios, "array[int]"]:
    """It also gives the power of ten to which each cost is written."""
    if not (version := _VERSION.match(text)):
        raise FormatError("a scenario file must begin with the line 'version 1'", 1)
    known, at = None, version.end()
    starts, goals, costs, places = array("i"), array("i"), array("d"), array("q")
    while at < len(text):
        end = text.find("\n", at + _PARSED_AT_ONCE) + 1 or len(text)
        known, parts = _parse_band(text, at, at := end, known)
        for column, part in zip((starts, goals, costs, places), parts):
            column.extend(part)  # type: ignore[attr-defined]
    name, height, width = known or ("", 0, 0)
    first, last = (copied_array(ends, (len(costs), 2), "i") for ends in (starts, goals))
    return Scenarios(
        first, last, copied_array(costs, (len(costs),), "d"), (height, width), name
    ), places


def load_scenarios(file: File) -> Scenarios:
    r"""Read a Moving AI scenario file. Its positions become (row, col).

    >>> import io
    >>> text = "version 1\n0 field.map 3 1 0 0 2 0 2\n"
    >>> mazecore.load_scenarios(io.StringIO(text)).goals
    Array([[0, 2]])
    """
    with reading.opened(file) as opened_file:
        return parse(reading.input_from(opened_file, None, None, None).text)[0]


def _lines(starts: Any, goals: Any, costs: Any, shape: Shape, name: str) -> Iterator[bytes]:
    yield b"version 1\n"
    middle = f"{name}\t{shape[1]}\t{shape[0]}".replace("%", "%%")
    form = f"%d\t{middle}\t%d\t%d\t%d\t%d\t%.8f\n"
    columns = starts[1::2], starts[0::2], goals[1::2], goals[0::2], costs
    for at in range(0, len(costs), _BAND):
        band = [column[at : at + _BAND] for column in columns]
        buckets = map(floordiv, band[-1], repeat(_COST_OF_A_BUCKET))
        yield "".join(map(form.__mod__, zip(buckets, *band))).encode()


def save_scenarios(
    scenarios: Any, file: File, *, shape: Size | None = None, map_name: str | None = None
) -> None:
    """Write a Moving AI scenario file.

    Args:
        scenarios: A Scenarios, or (starts, goals, costs) with `shape`.
        shape: The map's (rows, cols).
        map_name: The name of the map's file, which other tools look for.

    >>> scenarios = mazecore.random_scenarios([[0, 0, 0]], 2, seed=1, map_name="field.map")
    >>> mazecore.save_scenarios(scenarios, "field.map.scen")
    """
    if not isinstance(scenarios, Scenarios | tuple | list) or len(list(scenarios)) != 3:
        raise TypeError(f"give a Scenarios or (starts, goals, costs), not {shown(scenarios)}")
    given = tuple(scenarios)
    if shape is None and not isinstance(scenarios, Scenarios):
        raise TypeError("give shape=, the map's (rows, cols), which the file must state")
    size = sides("shape", shape) if shape is not None else getattr(scenarios, "shape")  # noqa: B009
    name = map_name if map_name is not None else getattr(scenarios, "map_name", "") or "maze.map"
    if not isinstance(name, str) or not name or not name.isprintable():
        raise ValueError(f"map_name must be text with no tab or line break, not {shown(name)}")
    starts, goals = positions_of("starts", given[0]), positions_of("goals", given[1])
    costs = array("d", iter(given[2]))
    if not len(starts) == len(goals) == 2 * len(costs):
        counts = f"{len(starts) // 2} starts, {len(goals) // 2} goals and {len(costs)} costs"
        raise ValueError(f"there are {counts}; give as many of each")
    for which, positions in (("starts", starts), ("goals", goals)):
        if (at := _first_outside(positions, size)) is not None:
            place = tuple(positions[2 * at : 2 * at + 2])
            raise ValueError(f"{which}[{at}] is {place}, outside the map of shape {size}")
    if costs and not (min(costs) >= 0 and sum(costs) < 1e18):
        raise ValueError("each cost must be a number of at least 0; leave out pairs with no route")
    write_chunks(file, _lines(starts, goals, costs, size, name), is_text=True)
