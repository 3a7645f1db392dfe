"""The commands that read a maze: check, solve, stats and convert."""

import json
import os
import sys
from argparse import Namespace
from typing import Any

from .._ask import analysis, routes
from .._ask.analysis import BatchReport, Report, StrictReport
from .._ask.routes import explore
from .._ask.subject import subject_of
from .._base.arguments import Position, counted
from .._io import batches, reading, writing
from .._io.reading import check_in_bands
from .._native.search import USUAL_TIES
from .._sources.input_file import InputFile
from .._values.batch import Batch
from .._values.maze import Maze
from . import streams
from .streams import Destination
from .terminal import ProgressBar, tell, tell_error, wants_colour

_LOOP, _CUT_OFF = ("o", "31"), ("x", "33")  # a letter, and an ANSI colour

_MOST_SHOWN = 120


def _trace(maze: Maze) -> tuple[list[list[Position]], set[Position]]:
    """The components, and every square on a loop."""
    squares = [
        (r, c) for r, row in enumerate(maze.tolist()) for c, wall in enumerate(row) if not wall
    ]
    is_open = set(squares)
    parents: dict[Position, Position] = {}
    depths: dict[Position, int] = {}
    components, looped = [], set()
    for root in squares:
        if root in depths:
            continue
        depths[root] = 0
        components.append(component := [root])
        for row, col in component:
            here = row, col
            for there in ((row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)):
                if there in is_open and there not in depths:
                    parents[there], depths[there] = here, depths[here] + 1
                    component.append(there)
                elif there in is_open and depths[there] > depths[here]:
                    # A second way to `there` closes a loop through their common ancestor.
                    one, other = here, parents[there]
                    looped.add(there)
                    while one != other:
                        looped |= {one, other}
                        one, other = parents[one], parents[other]
                    looped.add(one)
    return components, looped


def show_faults(maze: Maze, report: Report, in_colour: bool) -> str:
    def paint(letter: str, colour: str) -> str:
        return f"\x1b[1;{colour}m{letter}\x1b[0m" if in_colour else letter

    components, looped = _trace(maze)
    rows = maze.tolist(wall="#", open=".")
    for row, col in looped:
        rows[row][col] = paint(*_LOOP)
    for component in sorted(components, key=len, reverse=True)[1:]:
        for row, col in component:
            rows[row][col] = paint(*_CUT_OFF)
    key = [f"{paint(*_LOOP)} on a loop"] if report.loops else []
    if report.components > 1:
        key.append(f"{paint(*_CUT_OFF)} cut off from the largest part")
    return "\n".join([*map("".join, rows), ", ".join(key)])


def _is_small(shape: tuple[int, int]) -> bool:
    return max(shape) <= _MOST_SHOWN


def _one_or_several(file: InputFile) -> Any:
    """A Batch, a Maze, a GraphMaze, or None for a maze that is yet to be read."""
    found = reading.read_graph(file) or batches.read_any(file)
    return found[0] if isinstance(found, Batch) and len(found) == 1 else found


def _check_one(name: str | None, options: Namespace, is_alone: bool) -> bool:
    with streams.open_input(name, options) as file, ProgressBar("checking") as bar:
        maze = _one_or_several(file)
        rows = reading.stream(file) if maze is None and not options.strict else None
        if rows and not _is_small(rows.shape):
            report = check_in_bands(rows, file.doubts_ones, options.threads, bar)
        else:
            maze = reading.read(file) if maze is None else maze
            report = analysis.check(
                maze, strict=options.strict, threads=options.threads, progress=bar
            )
    facts = report._asdict()
    if isinstance(report, StrictReport):
        facts["faults"] = report.faults
    if isinstance(report, BatchReport):
        sums = {name: facts[name] for name in ("open", "components", "loops")}
        facts = {
            "count": report.mazes,
            "imperfect": report.imperfect,
            "first_imperfect": report.first_imperfect,
            **sums,
        }
    if options.json:
        print(
            json.dumps({**({} if is_alone else {"file": name}), "perfect": report.perfect, **facts})
        )
    elif not is_alone:
        print(f"{name}: " + str(report).replace("\n", "; "))
    else:
        print(report)
        has_faults = report.loops or report.components > 1
        if isinstance(maze, Maze) and has_faults and _is_small(maze.shape):
            print(show_faults(maze, report, wants_colour()))
    return report.perfect


def check(options: Namespace) -> int:
    """A file that cannot be read does not stop the others. The worst status is the command's."""
    names = options.inputs or [None]
    if names.count("-") > 1:
        raise ValueError("stdin can be read only once; give - once")
    if len(names) == 1:
        return 0 if _check_one(names[0], options, is_alone=True) else 1
    status = 0
    for name in names:
        try:
            status = max(status, not _check_one(name, options, is_alone=False))
        except BrokenPipeError:
            raise
        except (OSError, ValueError, MemoryError, ImportError) as error:
            sys.stdout.flush()
            tell_error(error, options.flags)
            status = 2
    return int(status)


def solve(options: Namespace) -> int:
    if options.method and not options.animate:
        raise ValueError("--method chooses the search that --animate shows; give that too")
    if options.animate and (options.diagonal or options.ties is not None):
        raise ValueError("--animate cannot be combined with --diagonal or --ties")
    is_asked_for = options.output is not None or options.format is not None or options.animate
    destination = Destination(options, has_route=True)
    takes_stdout = is_asked_for and destination.path is None
    if options.json and takes_stdout:
        raise ValueError("--json and the drawing cannot both go to stdout; give -o FILE")
    maze = streams.read_maze(options, takes_graph=True)
    if options.animate and not isinstance(maze, Maze):
        raise ValueError("--animate is for a grid of squares, and not for a maze on a graph")
    route: Any
    with ProgressBar("solving") as bar:
        if options.animate:
            method: Any = options.method or "bfs"
            search = explore(maze, options.start, options.goal, method=method, progress=bar)
            route = search.route
        else:
            settings = {"diagonal": options.diagonal, "threads": options.threads, "progress": bar}
            ties = USUAL_TIES if options.ties is None else options.ties
            route = routes.solve(maze, options.start, options.goal, ties=ties, **settings)
    start, goal = subject_of(maze).ends(options.start, options.goal)
    if options.animate:
        destination.write(search)
    elif route and is_asked_for:
        destination.write(maze, route)
    if options.json:
        steps, squares = (route.steps, route.tolist()) if route else (None, None)
        cost = {"cost": route.cost if route else None} if options.diagonal else {}
        print(json.dumps({"start": start, "goal": goal, "steps": steps, **cost, "route": squares}))
    else:
        length = counted(route.steps, "step") if route else "no route"
        length += f", of cost {route.cost:.8g}," if route and options.diagonal else ""
        (tell if takes_stdout else print)(f"{length} from {start} to {goal}")
        if route and not is_asked_for and isinstance(maze, Maze) and _is_small(maze.shape):
            destination.write(maze, route)
    return 0 if route else 1


def stats(options: Namespace) -> int:
    with streams.open_input(options.input, options) as file:
        maze = reading.read(file) if (found := _one_or_several(file)) is None else found
    with ProgressBar("measuring") as bar:
        counts = analysis.stats(maze, unit=options.unit, threads=options.threads, progress=bar)
    facts: dict[str, Any] = {}
    heading = ""
    if isinstance(maze, Batch):
        facts = {"count": len(maze), "shape": maze.grids.shape[1:]}
        heading = "{} of {} x {} squares, in all\n".format(
            counted(len(maze), "maze"), *facts["shape"]
        )
    elif isinstance(maze, Maze):
        facts, heading = {"shape": maze.shape}, "{} x {} squares\n".format(*maze.shape)
    print(json.dumps({**facts, **counts._asdict()}) if options.json else f"{heading}{counts}")
    return 0


def _as_one_maze(batch: Batch, destination: Destination) -> Maze:
    """The labels of a solved maze follow from its ends, so a format must keep at least those."""
    if "steps" in batch.arrays:
        destination.make_room_for_ends()
        if not destination.about.keeps_ends:
            output = f"format {destination.format!r}"
            raise ValueError(writing.loss_of_labels(list(batch.arrays)[1:], output))
    return batch[0]


def convert(options: Namespace) -> int:
    if options.input is None and os.path.isfile(options.output):  # OUT may have been forgotten
        raise ValueError(f"give both IN and OUT; to replace {options.output} from stdin, IN is -")
    destination = Destination(options, options.route)
    with streams.open_input(options.input, options) as file:
        about = reading.format_of(file)
        is_whole = about.keeps_labels and not (file.window or file.ends)
        found: Any = about.tried("read_batch", file) if is_whole else None
        if found is None or file.shape not in (None, found.grids.shape[1:]):
            found = reading.read_grid_or_graph(file)
    if isinstance(found, Batch) and len(found) == 1 and not destination.about.keeps_labels:
        found = _as_one_maze(found, destination)
    destination.write(found, options.route)
    return 0
