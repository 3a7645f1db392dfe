"""Checks for single arguments. Each error names the argument, its value and the fix."""

import operator
import sys
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias, TypeVar

from .errors import Message, Option

if sys.version_info >= (3, 11):
    from typing import Unpack as Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack as Unpack
else:
    Unpack = list  # only type checkers look at it

Position: TypeAlias = tuple[int, int]
Shape: TypeAlias = tuple[int, int]
Rect: TypeAlias = tuple[int, int, int, int]
Pair: TypeAlias = Collection[SupportsIndex]
Size: TypeAlias = SupportsIndex | Pair
Progress: TypeAlias = Callable[[int, int], object]

_End = TypeVar("_End")


def shown(value: object) -> str:
    """A repr that is short enough for a message."""
    import reprlib

    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an int of thousands of digits
        return "a huge number"


def is_bool(value: object) -> bool:
    if hasattr(value, "dtype"):  # NumPy's or PyTorch's, but not a whole array
        return str(value.dtype).endswith("bool") and not getattr(value, "ndim", 0)
    return isinstance(value, bool)


def integer(name: str, value: Any, least: int | None = None, most: int | None = None) -> int:
    if type(value) is not int:
        if is_bool(value) or not hasattr(value, "__index__"):
            raise TypeError(f"{name} must be an int, not {type(value).__name__} {shown(value)}")
        value = operator.index(value)
    if least is not None and value < least:
        raise ValueError(Message(Option(name), f" must be at least {least}, not {shown(value)}"))
    if most is not None and value > most:
        raise ValueError(Message(Option(name), f" must be at most {most}, not {shown(value)}"))
    return int(value)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def is_sequence(value: object) -> bool:
    if isinstance(value, (str, bytes, bytearray, dict)) or getattr(value, "ndim", None) == 0:
        return False
    return hasattr(value, "__len__") and hasattr(value, "__getitem__")


def integers(name: str, value: Any, parts: tuple[str, ...], least: int | None = None) -> list[int]:
    """A sequence with an int for each of the named parts."""
    if not is_sequence(value) or len(value) != len(parts):
        error = ValueError if is_sequence(value) else TypeError
        raise error(f"{name} must be ({', '.join(parts)}), not {shown(value)}")
    return [integer(f"{name}'s {part}", item, least) for part, item in zip(parts, value)]


def position(name: str, value: object, shape: Shape) -> Position:
    row, col = integers(name, value, ("row", "col"))
    if not (0 <= row < shape[0] and 0 <= col < shape[1]):
        raise ValueError(
            f"{name} {shown((row, col))} is outside the {shape[0]} x {shape[1]} grid; "
            f"positions are (row, col), from (0, 0) to {(shape[0] - 1, shape[1] - 1)}"
        )
    return row, col


def window_in(shape: Shape, window: object, noun: str = "grid") -> Rect:
    top, left, rows, cols = integers("window", window, ("top", "left", "rows", "cols"))
    rect = top, left, integer("rows", rows, 1), integer("cols", cols, 1)
    if min(top, left, shape[0] - top - rows, shape[1] - left - cols) < 0:
        raise ValueError(
            f"the window (top, left, rows, cols) = {shown(rect)} reaches outside the "
            f"{shape[0]} x {shape[1]} {noun}; move it or make it smaller"
        )
    return rect


def with_default_ends(
    start: _End | None, goal: _End | None, one: _End, other: _End
) -> tuple[_End, _End]:
    if start == other or goal == one:  # the end that was given is the other default
        one, other = other, one
    return one if start is None else start, other if goal is None else goal


def sides(name: str, value: object) -> Shape:
    """An int for a square, or (rows, cols)."""
    if type(value) is int or not is_sequence(value):
        side = integer(name, value, 1)
        return side, side
    rows, cols = integers(name, value, ("rows", "cols"), 1)
    return rows, cols


def tie_order(ties: object) -> str:
    if not isinstance(ties, str):
        raise TypeError(f"ties must be a str such as 'NESW', not {shown(ties)}")
    if sorted(ties) != sorted("NESW"):
        cause = (
            f" must have each of N, E, S and W once, the most preferred first, not {shown(ties)}"
        )
        raise ValueError(Message(Option("ties"), cause))
    return ties


def flag(name: str, value: object) -> bool:
    if value is True or value is False:
        return value
    if not (is_bool(value) or (isinstance(value, int) and value in (0, 1))):
        raise TypeError(f"{name} must be True or False, not {shown(value)}")
    return bool(value)


def fraction(name: str, value: Any) -> float:
    if type(value) is not float and (is_bool(value) or not hasattr(value, "__float__")):
        raise TypeError(f"{name} must be a number from 0 to 1, not {shown(value)}")
    if not 0 <= value <= 1:
        raise ValueError(Message(Option(name), f" must be from 0 to 1, not {shown(value)}"))
    return float(value)


def share(name: str, value: Any) -> int:
    """A number from 0 to 1, in units of 2**-32."""
    return int(fraction(name, value) * 2**32)


def choice(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        error = ValueError if isinstance(value, str) else TypeError
        raise error(f"unknown {name} {shown(value)}; choose from {', '.join(choices)}")
    return value


def callback(progress: Progress | None) -> Progress | None:
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function of (done, total), not {shown(progress)}")
    return progress


def thread_limit(threads: object) -> int | None:
    return None if threads is None else integer("threads", threads, 1)


def part_of(progress: Progress | None, first: int, last: int) -> Progress | None:
    """Reports one stage's progress as its stretch, in thousandths, of the whole."""
    report = callback(progress)
    return report and (lambda done, total: report(first + (last - first) * done // total, 1000))


def span(key: slice, length: int) -> tuple[int, int]:
    """The first index and the count of a slice with no step."""
    first, end, step = key.indices(length)
    if step != 1:
        raise ValueError(f"a slice's step must be 1, not {step}; numpy.asarray() allows others")
    return first, max(0, end - first)


def item_index(key: object, length: int) -> int:
    index = integer("an index", key)
    if not -length <= index < length:
        raise IndexError(f"index {shown(index)} is out of range for length {length}")
    return index % length
