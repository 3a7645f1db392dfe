"""Writing the many mazes of --count."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterable
from itertools import chain
from math import prod
from typing import Any

from .._base.arguments import integer
from .._formats.table import Format, Separators
from .._io import numbering, writing
from .._io.writing import save
from .._make.batch_maker import BatchMaker
from .._make.labelling import Labelling, make_labelling
from .._native.search import USUAL_TIES
from .._values.batch import Batch, batch_of
from .._values.maze import Maze
from .streams import Destination
from .terminal import ProgressBar

LABEL_OPTIONS = (
    "solved",
    "ends",
    "fields",
    "ties",
    "steps",
    "unique",
    "unique_route",
    "max_moves",
    "max_tries",
)

Widening = Callable[[Maze], Maze] | None


def labelling_of(options: Namespace) -> Labelling | None:
    """The checked options of a batch, or None if a single maze is wanted."""
    if options.count is None:
        if given := [name for name in LABEL_OPTIONS if getattr(options, name) is not None]:
            raise ValueError(f"--{given[0].replace('_', '-')} is for a batch; give --count")
        return None
    if options.ends == "random" and getattr(options, "entrances", None) not in (None, "random"):
        raise ValueError(f"--ends random conflicts with --entrances {options.entrances}; give one")
    fields = None if options.fields is None else filter(None, options.fields.split(","))
    count = integer("count", options.count, 0)
    ends, unique = options.ends or "random", bool(options.unique)
    solved = bool(options.solved or options.ends)
    ties = USUAL_TIES if options.ties is None else options.ties
    labels = (
        solved,
        ends,
        fields,
        options.steps,
        ties,
        bool(options.unique_route),
        options.max_moves,
    )
    origin = getattr(options, "origin", None)
    return make_labelling(count, *labels, origin, unique, options.max_tries)


def _as_written(batch: Batch, options: Namespace, about: Format) -> Batch:
    """Keeps only the grids, and the ends if the format must show or note them."""
    has_ends = about.shows_route or (about.keeps_ends and not _gaps_tell_ends(options))
    kept = ("grids", "starts", "goals") if has_ends else ("grids",)
    return batch_of(
        {name: batch._arrays[name] for name in kept if name in batch._arrays}, border=batch._border
    )


def _stream(maker: BatchMaker, options: Namespace, destination: Destination) -> None:
    path = destination.path
    # Beside the output, since the system's temporary folder may be in memory.
    is_a_file = path and (os.path.isfile(path) or not os.path.exists(path))
    folder = os.path.dirname(os.path.realpath(path)) if path and is_a_file else None
    with ProgressBar("generating") as bar:
        chunks = destination.about.function("write_parts")(
            maker.parts(options.threads, bar), maker.count, folder
        )
        writing.write_chunks(
            destination.file(),
            chunks,
            destination.about.is_text,
            maker.count * prod(maker.plan.padded),
        )


def write_each(
    mazes: Iterable[Any], options: Namespace, destination: Destination, widen: Widening = None
) -> None:
    """Writes a file for each. The item's number goes into the name and any title."""
    path, settings = destination.path or "", dict(destination.options)
    if not numbering.has_number(path):
        raise ValueError(_needs_own_files("", destination.format))
    with ProgressBar("writing") as bar:
        for number, maze in enumerate(mazes, options.index):
            if options.title is not None:
                settings["title"] = numbering.with_number(options.title, number)
            name, grid = numbering.with_number(path, number), widen(maze) if widen else maze
            save(grid, name, format=destination.format, route=options.route, **settings)
            bar(number + 1 - options.index, options.count)


def _needs_own_files(cause: str, format: str) -> str:
    example = f"-o 'maze-{{}}.{format}'"
    return f"{cause}each maze needs its own {format} file; put {{}} in the name: {example}"


def _gaps_tell_ends(options: Namespace) -> bool:
    has_gaps = getattr(options, "entrances", None) in ("corners", "farthest")
    is_in_order = options.ends != "farthest-shuffled"
    return has_gaps and is_in_order and not options.pad_to and options.wall_width == 1


def _lost_labels(maker: BatchMaker, options: Namespace, about: Format, is_split: bool) -> list[str]:
    """The labels that an output would lose unless it keeps them all.

    --steps and --ends solve the batch too, but ask only for its ends.
    """
    labels = maker.labels
    if options.fields is not None or (options.solved and not options.route):
        return labels
    if about.is_array and not about.keeps_ends and not is_split:  # as `save` refuses it
        return [name for name in labels if name in ("rooms", "starts", "goals")]
    is_as_one_maze = is_split and not maker.is_solved
    are_ends_kept = about.keeps_ends or _gaps_tell_ends(options) or is_as_one_maze
    return [] if are_ends_kept else [name for name in labels if name in ("starts", "goals")]


def write_batch(
    maker: BatchMaker, options: Namespace, destination: Destination, widen: Widening = None
) -> None:
    if "starts" in maker.labels and not _gaps_tell_ends(options):
        destination.make_room_for_ends()
    path, format, about = destination.path or "", destination.format, destination.about
    is_split = numbering.has_number(path)
    is_one_array = about.is_array and not widen and not is_split
    if not is_split and not is_one_array and not about.separators:
        cause = "with --corridor-width or --wall-width, " if about.is_array else ""
        raise ValueError(_needs_own_files(cause, format))
    keeps_labels = about.keeps_labels and not widen
    if not keeps_labels and (lost := _lost_labels(maker, options, about, is_split)):
        output = "widening" if about.keeps_labels else f"format {format!r}"
        raise ValueError(writing.loss_of_labels(lost, output))
    if options.fields and (lost := [name for name in maker.labels if name in about.leaves_out]):
        raise ValueError(writing.loss_of_labels(lost, f"format {format!r}"))
    if is_one_array and keeps_labels:
        _stream(maker, options, destination)
        return
    with ProgressBar("generating") as bar:
        batch = maker.make(maker.count, options.threads, bar)
    if is_split:
        mazes = (batch.take([at]) for at in range(len(batch))) if keeps_labels else batch
        write_each(mazes, options, destination, widen)
    elif widen:
        before, _, after = about.separators or Separators()
        mazes_text = writing.each_in_turn(
            map(widen, batch), format, options.route, **destination.options
        )
        writing.write_chunks(
            destination.file(), chain([before], mazes_text, [after]), about.is_text
        )
    else:
        destination.write(_as_written(batch, options, about), options.route)
