"""The commands that read a maze: check, solve, stats and convert."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator

from .. import _analysis, _native, _routes
from .._analysis import Report, counted
from .._formats import pbm, reading
from .._formats.incoming import Incoming
from .._maze import Maze
from . import streams
from .faults import draw_faults
from .streams import Destination
from .terminal import ProgressBar, wants_colour

_MOST_DRAWN = 120


def _is_small(shape: tuple[int, int]) -> bool:
    return max(shape) <= _MOST_DRAWN


def _check_streaming(source: Incoming, bar: ProgressBar) -> Report | None:
    """Checks a large raw PBM without loading it. None for any other file."""
    if not pbm.is_raw(source) or source.wall or source.shape:
        return None
    shape, skipped = pbm.read_header(source)
    if _is_small(shape):
        return None

    def bands() -> Iterator[memoryview]:
        done = 0
        for band in pbm.packed_bands(source, shape, skipped):
            yield band
            done += len(band)
            bar(done, shape[0] * ((shape[1] + 7) // 8))

    return Report(*_native.check_packed_bands(bands(), shape[1]))


def check(options: Namespace) -> int:
    maze: Maze | None = None
    with (
        streams.incoming(options.input, options.wall, options.shape, options.max_squares) as source,
        ProgressBar("checking") as bar,
    ):
        limit = source.max_squares
        source.max_squares = options.max_squares or 2**128  # streaming holds only a few rows
        if (report := _check_streaming(source, bar)) is None:
            source.max_squares = limit
            maze = reading.read(source)
            report = _analysis.check(maze, progress=bar)
    if options.json:
        print(json.dumps({"perfect": report.perfect, **report._asdict()}))
    else:
        print(report)
        if maze and report.open and not report.perfect and _is_small(maze.shape):
            print(draw_faults(maze, report, wants_colour()))
    return 0 if report.perfect else 1


def solve(options: Namespace) -> int:
    is_asked_for = options.output is not None or options.format is not None
    destination = Destination(options, has_route=True)
    takes_stdout = is_asked_for and destination.path is None
    if options.json and takes_stdout:
        raise ValueError("--json and the drawing cannot both go to stdout; give -o FILE")
    maze = streams.read_maze(options)
    with ProgressBar("solving") as bar:
        route = _routes.solve(maze, options.start, options.goal, progress=bar)
    start, goal = _routes.ends_of(maze, options.start, options.goal)
    if route and is_asked_for:
        destination.write(maze, route)
    if options.json:
        steps, squares = (route.steps, route.tolist()) if route else (None, None)
        print(json.dumps({"start": start, "goal": goal, "steps": steps, "route": squares}))
    else:
        length = counted(route.steps, "step") if route else "no route"
        print(f"{length} from {start} to {goal}", file=sys.stderr if takes_stdout else sys.stdout)
        if route and not is_asked_for and _is_small(maze.shape):
            destination.write(maze, route)
    return 0 if route else 1


def stats(options: Namespace) -> int:
    maze = streams.read_maze(options)
    with ProgressBar("measuring") as bar:
        counts = _analysis.stats(maze, progress=bar)
    if options.json:
        print(json.dumps({"shape": maze.shape, **counts._asdict()}))
    else:
        print(f"{maze.shape[0]} x {maze.shape[1]} squares\n{counts}")
    return 0


def convert(options: Namespace) -> int:
    destination = Destination(options, options.route)
    destination.write(streams.read_maze(options), options.route)
    return 0
