"""Routes to be found on one map, with their costs."""

from collections.abc import Iterator
from dataclasses import dataclass

from .._base.arguments import Shape
from .._base.publishing import public
from .array import Array


@public
@dataclass(frozen=True, repr=False)
class Scenarios:
    """The queries of a pathfinding benchmark. It unpacks as `starts, goals, costs`.

    Attributes:
        starts, goals: The ends, as int32 (row, col) pairs.
        costs: The cost of each shortest route, as float64.
        shape: The map's (rows, cols).
        map_name: The name of the map's file.

    >>> scenarios = mazecore.random_scenarios([[0, 0, 0]], 2, seed=1)
    >>> starts, goals, costs = scenarios
    >>> scenarios.shape, costs
    ((1, 3), Array([1.0, 1.0]))
    """

    starts: Array
    goals: Array
    costs: Array
    shape: Shape
    map_name: str = ""

    def __iter__(self) -> Iterator[Array]:
        return iter((self.starts, self.goals, self.costs))

    def __repr__(self) -> str:
        return f"<Scenarios: {len(self.costs)} on {self.map_name!r}, shape {self.shape}>"
