"""The command that makes a book of puzzles, each harder than the last."""

from argparse import Namespace
from functools import lru_cache
from typing import Any

from .._ask.difficulty import difficulty, rising
from .._base.arguments import integer
from .._drawing.look import OPTIONS
from .._io.books import require_pdf_name, save_book
from .._make.generate import generate
from .._make.recipe import seed_number
from . import shapes
from .terminal import ProgressBar, tell_drawn_seed

_CANDIDATES_PER_PUZZLE, _LEAST_CANDIDATES = 60, 200
_MOST_PUZZLES = 500
_BIAS = 0.2  # winding, with enough forks to measure
_PASSED_ON = "page", "per_page", "answers", "cover", "font", *OPTIONS


def _sizes(options: Namespace) -> tuple[int, int]:
    """By default, the largest still has cells of 4 mm or so."""
    if options.sizes is not None:
        least, most = options.sizes if isinstance(options.sizes, tuple) else [options.sizes] * 2
        if least > most:
            raise ValueError(f"--sizes takes the least first, as in {most},{least}")
        return integer("sizes", least, 1), most
    if options.text or options.outline:
        return (
            (11 * len(options.text) + 10, 18 * len(options.text) + 30) if options.text else (20, 50)
        )
    least, most = {"rings": (5, 20), "triangles": (6, 28), "octagons": (5, 24)}.get(
        options.grid, (8, 42)
    )
    room = (options.per_page * (options.floors or 1)) ** -0.35
    return max(4, round(least * room)), round(most * room)


def _usual_entrances(options: Namespace) -> str:
    if options.text or options.wrap == "down":
        return "left,right"
    if options.wrap == "both":
        return "farthest"
    return "top,center" if options.grid == "rings" else "top,bottom"


def run(options: Namespace) -> int:
    integer("per_page", options.per_page, 1)
    count = integer("pages", options.pages, 1, _MOST_PUZZLES // options.per_page) * options.per_page
    if options.output == "-":
        raise ValueError("a book is written to a file; give -o a name that ends in .pdf")
    require_pdf_name(options.output)
    seed, (least, most) = seed_number(options.seed), _sizes(options)
    is_graph, candidates = (
        shapes.is_on_graph(options),
        max(_LEAST_CANDIDATES, count * _CANDIDATES_PER_PUZZLE),
    )
    if options.algorithm is None:
        options.algorithm, options.bias = (
            "growing-tree",
            _BIAS if options.bias is None else options.bias,
        )
    if options.entrances is None:
        options.entrances = _usual_entrances(options)

    sizes = [least + index * (most - least + 1) // candidates for index in range(candidates)]

    @lru_cache(1)
    def ground_of(size: int) -> Any:
        return (
            shapes.graph_of(options, size, None) if is_graph else shapes.outline_of(options, size)
        )

    def maze_at(index: int) -> Any:
        ground = ground_of(size := sizes[index])
        if is_graph:
            return shapes.maze_on(ground, options, seed, index)
        how = {name: getattr(options, name) for name in ("algorithm", "bias", "loops", "braid")}
        how |= {"cells": size} if ground is None else {"size": ground.shape, "mask": ground}
        entrances = shapes.entrances_in(options.entrances, is_graph=False)
        return generate(border=True, seed=seed, index=index, entrances=entrances, **how)

    with ProgressBar("measuring") as bar:
        measures = []
        for index in range(candidates):
            measures.append(difficulty(maze_at(index)))
            bar(index + 1, candidates)
    if (chosen := rising(measures, sizes, count)) is None:
        raise ValueError(
            f"sizes {least} to {most} do not give {count} levels of difficulty; widen --sizes"
        )
    given = {
        name: value for name in _PASSED_ON if (value := getattr(options, name, None)) is not None
    }
    with ProgressBar("writing") as bar:
        save_book(map(maze_at, chosen), options.output, progress=bar, **given)
    tell_drawn_seed(options.seed, seed)
    return 0
