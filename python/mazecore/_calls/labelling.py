"""The options that every kind of batch shares: its labels and its filters."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from .._base.arguments import choice, flag, integer, integers, is_sequence, shown
from .._base.errors import Message, Option
from .._native.datasets import MOST_STEPS
from .._native.recipe import ENDS
from .._values.batch import OPTIONAL_FIELDS
from .options import LAST_INDEX

KINDS_OF_ENDS = "random", *(name for name in ENDS if name not in (None, "random"))
_ALWAYS = "grids", "starts", "goals", "steps"
_DEFAULT_FIELDS = "routes", "distances"


class Labelling(NamedTuple):
    """Checked options, under the names of the arguments."""

    solved: bool
    ends: str
    fields: tuple[str, ...] | None  # None unless solved
    steps: tuple[int, int] | None
    unique: bool
    max_tries: int | None


def fields_of(fields: Any) -> tuple[str, ...]:
    """The optional ones, in a fixed order."""
    if fields is None:
        return _DEFAULT_FIELDS
    if not isinstance(fields, Iterable):
        raise TypeError(f"fields must be a list of names, not {shown(fields)}")
    names = [fields] if isinstance(fields, str) else fields
    asked = {choice("field", name, (*_ALWAYS, *OPTIONAL_FIELDS)) for name in names}
    return tuple(name for name in OPTIONAL_FIELDS if name in asked)


def _range_of(steps: Any) -> tuple[int, int]:
    if not is_sequence(steps):
        steps = [integer("steps", steps, 0)] * 2
    elif len(steps) == 2:
        steps = [limit if end is None else end for end, limit in zip(steps, (0, MOST_STEPS))]
    least, most = integers("steps", steps, ("least", "most"), 0)
    if least > most:
        raise ValueError(Message(Option("steps"), f" is empty: {least} is more than {most}"))
    return least, most


def make_labelling(
    count: int, solved: Any, ends: Any, fields: Any, steps: Any, unique: Any, max_tries: Any
) -> Labelling:
    solved = flag("solved", solved) or fields is not None or steps is not None
    if choice("ends", ends, KINDS_OF_ENDS) != "random" and not solved:
        raise ValueError(
            Message(Option("ends", ends), " has no use without ", Option("solved", True))
        )
    return Labelling(
        solved,
        ends,
        fields_of(fields) if solved else None,
        None if steps is None else _range_of(steps),
        flag("unique", unique),
        None if max_tries is None else integer("max_tries", max_tries, count, LAST_INDEX),
    )


def require_possible(steps: tuple[int, int] | None, lengths: range) -> None:
    """`lengths` has every number of steps that a route could have, and may have more."""
    if steps is None:
        return
    first = max(steps[0], lengths.start)
    if first + -(first - lengths.start) % lengths.step > min(steps[1], lengths.stop - 1):
        kind = f"an {('even', 'odd')[lengths.start % 2]} number of steps, " * (lengths.step == 2)
        raise ValueError(
            Message(
                Option("steps"),
                f" from {steps[0]} to {steps[1]} is impossible: a route here has {kind}"
                f"at least {lengths.start} and at most {max(lengths.start, lengths.stop - 1)}",
            )
        )
