"""The commands that read a maze: check, solve, stats and convert."""

import json
from argparse import Namespace
from typing import Any

from .._ask import analysis, graph_subject, routes
from .._ask.analysis import Report, counted
from .._ask.routes import explore
from .._base.arguments import Position
from .._io import batches, reading, writing
from .._io.reading import check_in_bands
from .._sources.input_file import InputFile
from .._values.batch import Batch
from .._values.maze import Maze
from . import streams, totals
from .streams import Destination
from .terminal import ProgressBar, tell, wants_colour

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
    key = [f"{paint(*_LOOP)} on a loop"] * (report.loops > 0)
    key += [f"{paint(*_CUT_OFF)} cut off from the largest part"] * (report.components > 1)
    return "\n".join([*map("".join, rows), ", ".join(key)])


def _is_small(shape: tuple[int, int]) -> bool:
    return max(shape) <= _MOST_SHOWN


def _one_or_several(file: InputFile) -> Any:
    """A Batch, a Maze, a GraphMaze, or None for a maze that is yet to be read."""
    found = reading.read_graph(file) or batches.read_any(file)
    return found[0] if isinstance(found, Batch) and len(found) == 1 else found


def check(options: Namespace) -> int:
    with (
        streams.open_input(options.input, options) as file,
        ProgressBar("checking") as bar,
    ):
        if isinstance(maze := _one_or_several(file), Batch):
            return totals.check(maze, options)
        if not maze and (rows := reading.stream(file)) and not _is_small(rows.shape):
            report = check_in_bands(rows, file.doubts_ones, options.threads, bar)
        else:
            maze = maze or reading.read(file)
            report = analysis.check(maze, threads=options.threads, progress=bar)
    if options.json:
        print(json.dumps({"perfect": report.perfect, **report._asdict()}))
    else:
        print(report)
        if isinstance(maze, Maze) and report.open and not report.perfect and _is_small(maze.shape):
            print(show_faults(maze, report, wants_colour()))
    return 0 if report.perfect else 1


def solve(options: Namespace) -> int:
    if options.method and not options.animate:
        raise ValueError("--method chooses the search that --animate shows; give that too")
    if options.animate and options.diagonal:
        raise ValueError("--animate cannot be combined with --diagonal")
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
            method = options.method or "bfs"
            search = explore(maze, options.start, options.goal, method=method, progress=bar)
            route = search.route
        else:
            settings = {"diagonal": options.diagonal, "threads": options.threads, "progress": bar}
            route = routes.solve(maze, options.start, options.goal, **settings)
    ends_of: Any = routes.ends_of if isinstance(maze, Maze) else graph_subject.ends_of
    start, goal = ends_of(maze, options.start, options.goal)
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
        if isinstance(found := _one_or_several(file), Batch):
            return totals.stats(found, options)
        maze = found or reading.read(file)
    with ProgressBar("measuring") as bar:
        counts = analysis.stats(maze, unit=options.unit, threads=options.threads, progress=bar)
    if not isinstance(maze, Maze):
        print(json.dumps(counts._asdict()) if options.json else counts)
    elif options.json:
        print(json.dumps({"shape": maze.shape, **counts._asdict()}))
    else:
        print(f"{maze.shape[0]} x {maze.shape[1]} squares\n{counts}")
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
    destination = Destination(options, options.route)
    with streams.open_input(options.input, options) as file:
        about = reading.format_of(file)
        found: Any = about.read_batch(file) if about.write_parts and about.read_batch else None
        if found is None or file.shape not in (None, found.grids.shape[1:]):
            found = reading.read_grid_or_graph(file)
    if isinstance(found, Batch) and len(found) == 1 and not destination.about.write_parts:
        found = _as_one_maze(found, destination)
    destination.write(found, options.route)
    return 0
