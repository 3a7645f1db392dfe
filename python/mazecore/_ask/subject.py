"""The one place that tells the kinds of maze apart. Each subject answers the same questions."""

from typing import Any

from .._base.arguments import Progress, callback, choice
from .._base.errors import Message, Option
from .._graphs.maze import GraphMaze
from .._native import batch
from .._values.batch import Batch, as_batch
from .._values.route import UNITS
from .._values.stack import require_squares
from .._world.world import World
from .of_graph import GraphSubject
from .of_grid import GridSubject, WorldSubject


def subject_of(
    grid: object, threads: object = None, progress: Progress | None = None
) -> GridSubject | GraphSubject:
    callback(progress)
    if isinstance(grid, GraphMaze):
        return GraphSubject(grid, threads, progress)
    return (WorldSubject if isinstance(grid, World) else GridSubject)(grid, threads, progress)


class BatchSubject:
    """Several grids answer only the questions whose answers can be added up."""

    def __init__(self, grids: Any, threads: Any, progress: Progress | None) -> None:
        self.batch: Batch = as_batch(grids)._unpacked()
        self.threads, self.progress = threads, progress
        if not self.batch:
            raise ValueError("the batch holds no maze")
        require_squares(self.batch.grids, "grid")

    def totals(self, measures: bool) -> batch.Totals:
        grids = self.batch.grids
        return batch.totals(grids._flat, grids.shape, measures, self.threads, self.progress)

    def counts(self, unit: str | None) -> dict[str, Any]:
        in_squares = unit is not None and choice("unit", unit, UNITS) == "squares"
        sums, border = self.totals(measures=True), self.batch._border
        fitting = [] if in_squares else list(sums.cells)
        if border is not None and (int(border), int(border)) in fitting:
            fitting = [(int(border), int(border))]
        if unit == "cells" and len(fitting) != 1:
            cause = " needs one lattice that fits all the grids, and none does"
            raise ValueError(Message(Option("unit", "cells"), cause))
        return {
            "unit": "cells" if len(fitting) == 1 else "squares",
            **{
                name: getattr(sums, name)
                for name in ("open", "components", "loops", "longest_route")
            },
            **(sums.cells[fitting[0]] if len(fitting) == 1 else sums.squares),
        }
