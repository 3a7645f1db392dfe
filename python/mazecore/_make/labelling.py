"""The options that say how a batch is labelled and filtered."""

from collections.abc import Collection, Iterable
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeAlias, get_args

from .._base.arguments import choice, flag, integer, integers, is_sequence, shown, tie_order
from .._base.errors import Message, Option
from .._native.batch import MOST_STEPS
from .._native.search import USUAL_TIES
from .._values.batch import OPTIONAL_FIELDS
from .recipe import LAST_INDEX

KindOfEnds: TypeAlias = Literal[
    "random", "corners", "farthest", "dead-ends", "farthest-shuffled", "at-distance"
]
Field: TypeAlias = Literal[
    "grids", "starts", "goals", "steps", "routes", "distances", "moves", "policy"
]
Fields: TypeAlias = Field | Iterable[Field]
Steps: TypeAlias = SupportsIndex | Collection[SupportsIndex | None]

KINDS_OF_ENDS = get_args(KindOfEnds)
_DEFAULT_FIELDS = "routes", "distances"


class Labelling(NamedTuple):
    """Checked options, under the names of the arguments."""

    solved: bool
    ends: str
    fields: tuple[str, ...] | None  # None unless solved
    steps: tuple[int, int] | None
    unique: bool
    max_tries: int | None
    ties: str = USUAL_TIES
    unique_route: bool = False
    max_moves: int | None = None
    origin: str | None = None

    @property
    def lengths(self) -> tuple[int, int] | None:
        """The least and the most steps that pass the filters."""
        if self.max_moves is None:
            return self.steps
        least, most = self.steps or (0, MOST_STEPS)
        return least, min(most, self.max_moves)

    @property
    def options(self) -> dict[str, Any]:
        """Those that have a default here are left out at it, as in earlier releases."""
        given, defaults = self._asdict(), self._field_defaults
        return {name: it for name, it in given.items() if defaults.get(name, ...) != it}


def fields_of(fields: Any) -> tuple[str, ...]:
    """The optional fields that were asked for, in a fixed order."""
    if fields is None:
        return _DEFAULT_FIELDS
    if not isinstance(fields, Iterable):
        raise TypeError(f"fields must be a list of names, not {shown(fields)}")
    names = [fields] if isinstance(fields, str) else fields
    asked = {choice("field", name, get_args(Field)) for name in names}
    return tuple(name for name in OPTIONAL_FIELDS if name in asked)


def ties_for(ties: Any, fields: tuple[str, ...] | None) -> str:
    if tie_order(ties) != USUAL_TIES and not {"routes", "moves"}.intersection(fields or ()):
        cause = " has no use without the field 'routes' or 'moves'"
        raise ValueError(Message(Option("ties", ties), cause))
    return str(ties)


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
    count: int,
    solved: Any = False,
    ends: Any = "random",
    fields: Any = None,
    steps: Any = None,
    ties: Any = USUAL_TIES,
    unique_route: Any = False,
    max_moves: Any = None,
    origin: Any = None,
    unique: Any = False,
    max_tries: Any = None,
) -> Labelling:
    """`origin` is that of the recipe, which matters here only if it is "start"."""
    origin = "start" if is_start(origin) else None
    implied = flag("unique_route", unique_route) or origin is not None
    solved = flag("solved", solved) or implied or fields is not None or steps is not None
    if choice("ends", ends, KINDS_OF_ENDS) == "at-distance":
        solved = True
    elif ends != "random" and not solved:
        raise ValueError(
            Message(Option("ends", ends), " has no use without ", Option("solved", True))
        )
    names = fields_of(fields) if solved else None
    labelling = Labelling(
        solved,
        ends,
        names,
        None if steps is None else _range_of(steps),
        flag("unique", unique),
        None if max_tries is None else integer("max_tries", max_tries, count, LAST_INDEX),
        ties_for(ties, names),
        bool(unique_route),
        None if max_moves is None else integer("max_moves", max_moves, 1, 2**31 - 1),
        origin,
    )
    _require_agreement(labelling)
    return labelling


def is_start(origin: object) -> bool:
    return isinstance(origin, str) and origin == "start"


def _require_agreement(asked: Labelling) -> None:
    least, most = asked.lengths or (0, MOST_STEPS)
    limit, ends = Option("max_moves", asked.max_moves), Option("ends", asked.ends)
    if asked.max_moves and "moves" not in (asked.fields or ()):
        raise ValueError(Message(limit, " has no use without the field 'moves'"))
    if least > most:
        raise ValueError(Message(limit, " conflicts with ", Option("steps"), f" from {least}"))
    if asked.ends == "at-distance" and (not asked.steps or most == MOST_STEPS):
        raise ValueError(Message(ends, " needs ", Option("steps", ""), " with an upper bound"))
    if asked.origin and asked.ends not in ("random", "corners"):
        cause = " conflicts with ", ends, ", whose start is known only once the maze is carved"
        raise ValueError(Message(Option("origin", "start"), *cause))


def require_possible(asked: Labelling, lengths: range) -> None:
    """`lengths` has every number of steps that a route could have, and may have more."""
    if (steps := asked.lengths) is None:
        return
    if asked.ends == "at-distance":
        if steps[1] not in range(1, (longest := lengths.stop - 1) + 1):
            cause = f" up to {steps[1]} is impossible: two squares here are 1 to {longest} apart"
            raise ValueError(Message(Option("steps"), cause))
        return
    first = max(steps[0], lengths.start)
    if first + -(first - lengths.start) % lengths.step > min(steps[1], lengths.stop - 1):
        kind = (
            f"an {('even', 'odd')[lengths.start % 2]} number of steps, "
            if lengths.step == 2
            else ""
        )
        is_range = asked.steps and steps[0] != steps[1]
        most = "up" if steps[1] == MOST_STEPS else f"to {steps[1]}"
        wanted = f"from {steps[0]} {most}" if is_range else f"of {steps[1]}"
        raise ValueError(
            Message(
                Option("steps" if asked.steps else "max_moves"),
                f" {wanted} is impossible: a route here has {kind}"
                f"at least {lengths.start} and at most {max(lengths.start, lengths.stop - 1)}",
            )
        )
