"""Writing the many mazes of --count."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from math import prod
from typing import Any

from .._base.arguments import integer
from .._calls.batch_maker import BatchMaker
from .._calls.labelling import Labelling, make_labelling
from .._formats import joining, numbering, save, writing
from .._formats.row_source import Chunk
from .._values.batch import Batch, batch_of
from .._values.maze import Maze
from .streams import Destination
from .terminal import ProgressBar, tell

LABEL_OPTIONS = "solved", "ends", "fields", "steps", "unique", "max_tries"

Widening = Callable[[Maze], Maze] | None


def first_label_flag(options: Namespace) -> str | None:
    given = (name for name in LABEL_OPTIONS if getattr(options, name) is not None)
    return next((f"--{name.replace('_', '-')}" for name in given), None)


def labelling_of(options: Namespace) -> Labelling | None:
    """None for a single maze."""
    if options.count is None:
        if given := first_label_flag(options):
            raise ValueError(f"{given} is for a batch; give --count")
        return None
    if options.ends == "random" and getattr(options, "entrances", None):
        raise ValueError(f"--ends random conflicts with --entrances {options.entrances}; give one")
    fields = None if options.fields is None else filter(None, options.fields.split(","))
    count = integer("count", options.count, 0)
    ends, unique = options.ends or "random", bool(options.unique)
    solved = bool(options.solved or options.ends)
    return make_labelling(count, solved, ends, fields, options.steps, unique, options.max_tries)


def _joined(
    batch: Batch, widen: Widening, options: Namespace, destination: Destination
) -> Iterator[Chunk]:
    has_marks = destination.about.shows_route and (options.route or "starts" in batch.arrays)
    if not (widen or has_marks) and joining.can_join_at_once(batch.grids, destination.format):
        return joining.joined_at_once(batch.grids, destination.format)
    mazes = map(widen, batch) if widen else batch
    return joining.joined(mazes, destination.format, options.route, **destination.options)


def _stream(maker: BatchMaker, options: Namespace, destination: Destination) -> None:
    assert destination.about.write_parts is not None
    path = destination.path
    # Beside the output, since the system's temporary folder may be in memory.
    is_a_file = path and (os.path.isfile(path) or not os.path.exists(path))
    folder = os.path.dirname(os.path.realpath(path)) if path and is_a_file else None
    with ProgressBar("generating") as bar:
        chunks = destination.about.write_parts(
            maker.parts(options.threads, bar), maker.count, folder
        )
        writing.write_chunks(
            destination.file(), chunks, False, maker.count * prod(maker.plan.padded)
        )


def write_each(
    mazes: Iterable[Any], options: Namespace, destination: Destination, widen: Widening = None
) -> None:
    """To a file of its own. The item's number goes into the name and any title."""
    path, settings = destination.path or "", dict(destination.options)
    if not numbering.has_number(path):
        raise ValueError(_needs_own_files("", destination.format))
    with ProgressBar("writing") as bar:
        for number, maze in enumerate(mazes, options.index):
            if options.title is not None:
                settings["title"] = numbering.filled(options.title, number)
            name, grid = numbering.filled(path, number), widen(maze) if widen else maze
            save(grid, name, format=destination.format, route=options.route, **settings)
            bar(number + 1 - options.index, options.count)


def _needs_own_files(cause: str, format: str) -> str:
    example = f"-o 'maze-{{}}.{format}'"
    return f"{cause}each maze needs its own {format} file; put {{}} in the name: {example}"


def write_batch(
    maker: BatchMaker, options: Namespace, destination: Destination, widen: Widening = None
) -> None:
    path, format, about = destination.path or "", destination.format, destination.about
    is_split = numbering.has_number(path)
    is_one_array = about.write_batch and not widen and not is_split
    if not is_split and not is_one_array and not about.separators:
        cause = "with --corridor-width or --wall-width, " if about.write_batch else ""
        raise ValueError(_needs_own_files(cause, format))
    if is_one_array and about.write_parts:
        _stream(maker, options, destination)
        return
    if maker.is_solved and (options.fields or not options.route):
        tell(f"mazecore: warning: {writing.loss_of_labels(format, is_split)}")
    with ProgressBar("generating") as bar:
        batch = maker.make(maker.count, options.threads, bar)
    if is_split:
        write_each(batch, options, destination, widen)
    elif is_one_array:
        destination.write(batch_of({"grids": batch.grids}))
    else:
        chunks = _joined(batch, widen, options, destination)
        writing.write_chunks(destination.file(), chunks, about.is_text)
