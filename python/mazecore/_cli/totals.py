"""check and stats for a file of several mazes."""

import json
from argparse import Namespace

from .._ask import analysis
from .._ask.analysis import Stats, counted
from .._native.batch import Totals, totals
from .._values.batch import Batch
from .terminal import ProgressBar


def _totals(batch: Batch, options: Namespace, measures: bool) -> Totals:
    if not len(batch):
        raise ValueError(f"{options.input}: the file holds no maze")
    unit, grids = getattr(options, "unit", None), batch.grids
    with ProgressBar("measuring" if measures else "checking") as bar:
        return totals(grids._flat, grids.shape, unit, measures, options.threads, bar)


def check(batch: Batch, options: Namespace) -> int:
    sums = _totals(batch, options, measures=False)
    if options.json:
        facts = {"perfect": not sums.imperfect, "count": len(batch), "imperfect": sums.imperfect}
        first = sums.first_imperfect if sums.imperfect else None
        counts = {"open": sums.open, "components": sums.components, "loops": sums.loops}
        print(json.dumps({**facts, "first_imperfect": first, **counts}))
    elif sums.imperfect:
        print(f"not perfect: {sums.imperfect:,} of {counted(len(batch), 'maze')}")
        print(f"maze {sums.first_imperfect} is {analysis.check(batch[sums.first_imperfect])}")
    else:
        print(f"perfect: all {counted(len(batch), 'maze')}")
    return 1 if sums.imperfect else 0


def stats(batch: Batch, options: Namespace) -> int:
    sums, (count, rows, cols) = _totals(batch, options, measures=True), batch.grids.shape
    if options.unit not in (None, sums.unit):
        raise ValueError("--unit cells needs one lattice that fits all the grids, and none does")
    counts = Stats(
        unit=sums.unit,
        open=sums.open,
        components=sums.components,
        loops=sums.loops,
        longest_route=sums.longest_route,
        **sums.texture,
    )
    if options.json:
        print(json.dumps({"count": count, "shape": (rows, cols), **counts._asdict()}))
    else:
        print(f"{counted(count, 'maze')} of {rows} x {cols} squares, in all\n{counts}")
    return 0
