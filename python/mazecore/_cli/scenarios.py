"""mazecore scenarios: making and checking Moving AI scenario files."""

import json
import os
import sys
from argparse import Namespace
from array import array
from collections import deque
from collections.abc import Iterator
from itertools import compress, count, repeat
from math import isclose
from operator import add, and_, mul, not_
from typing import Any

from .._ask.queries import random_scenarios, route_costs
from .._base.arguments import counted
from .._io.scenarios import parse, save_scenarios
from .._make.recipe import seed_number
from .._values.array import Array
from .._values.batch import gathered
from .._values.grid import in_what
from .._values.maze import Maze
from . import streams
from .terminal import ProgressBar, tell_drawn_seed

_MOST_SHOWN = 10
_NO_ROUTE, _NOT_OPEN = -1.0, -2.0


def _agree(stated: float, cost: float, last_place: int) -> bool:
    """Whether they agree to the file's digits, or to the six that published files get right.

    A whole number has lost its zeros, and is taken to have had two.
    """
    rounding = 0.5001 * 10.0 ** (last_place if last_place < 0 else -2)
    return cost >= 0 and isclose(stated, cost, rel_tol=1e-5, abs_tol=rounding)


def _are_open(maze: Maze, ends: Array) -> Iterator[bool]:
    numbers = ends._flat.cast("i")
    offsets = map(add, map(mul, numbers[0::2], repeat(maze.shape[1])), numbers[1::2])
    return map(not_, map(maze._flat.__getitem__, offsets))


def _true_costs(maze: Maze, starts: Array, goals: Array, **settings: Any) -> "array[float]":
    """A route stays on land or in water."""
    costs = array("d", [_NOT_OPEN]) * len(starts)
    for grid in filter(None, (maze, maze._water)):
        inside = array(
            "q", compress(count(), map(and_, _are_open(grid, starts), _are_open(grid, goals)))
        )
        firsts, lasts = (gathered(ends, (len(inside), 2), inside) for ends in (starts, goals))
        deque(
            map(costs.__setitem__, inside, route_costs(grid, firsts, lasts, **settings)), maxlen=0
        )
    return costs


def _finding(maze: Maze, start: Array, goal: Array, cost: float) -> str:
    if cost != _NOT_OPEN:
        return "there is no route" if cost == _NO_ROUTE else f"the cost is {cost:.8g}"
    name, end = ("start", start) if maze[start] else ("goal", goal)
    return f"the {name} is {in_what(maze, *end)}"


def _check(options: Namespace) -> int:
    maze = streams.read_maze(options)
    with streams.open_input(options.check) as file:
        scenarios, last_places = parse(file.text)
    starts, goals, stated = scenarios
    if len(stated) and scenarios.shape != maze.shape:
        raise ValueError(f"the scenarios are for shape {scenarios.shape}; the map has {maze.shape}")
    with ProgressBar("solving") as bar:
        settings = {"diagonal": not options.no_diagonal, "threads": options.threads}
        costs = _true_costs(maze, starts, goals, progress=bar, **settings)
    wrong = list(compress(count(), map(not_, map(_agree, stated, costs, last_places))))
    if options.json:
        print(json.dumps({"count": len(costs), "wrong": wrong}))
    else:
        print(f"{len(costs) - len(wrong):,} of {counted(len(costs), 'scenario')} match")
        for at in wrong[:_MOST_SHOWN]:
            found = _finding(maze, starts[at], goals[at], costs[at])
            ends = f"from {tuple(starts[at])} to {tuple(goals[at])}"
            print(f"scenario {at}, {ends}: the file says {stated[at]:.8g}, and {found}")
        if wrong and not options.no_diagonal and all(map(float.is_integer, stated)):
            print("every cost in the file is a whole number, so it may need --no-diagonal")
    return 1 if wrong else 0


def run(options: Namespace) -> int:
    if options.check is not None:
        if options.seed is not None or options.output is not None:
            raise ValueError("--seed and --output have no use with --check")
        return _check(options)
    if options.json:
        raise ValueError("--json has no use without --check")
    maze, seed = streams.read_maze(options), seed_number(options.seed)
    with ProgressBar("solving") as bar:
        settings = {"diagonal": not options.no_diagonal, "threads": options.threads}
        scenarios = random_scenarios(maze, options.count, seed=seed, progress=bar, **settings)
    name = None if options.input in (None, "-") else os.path.basename(options.input)
    file = sys.stdout.buffer if options.output in (None, "-") else options.output
    save_scenarios(scenarios, file, map_name=name)
    tell_drawn_seed(options.seed, seed)
    return 0
