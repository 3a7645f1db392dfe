"""mazecore generate."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from .._arguments import Shape
from .._batch import Batch, generate_batch
from .._formats import image, reading, save, writing
from .._formats.subject import Chunk
from .._generate import generate
from .._maze import Maze
from .._recipe import make_recipe
from .._scale import scale
from .._world import World
from . import streams
from .streams import Destination
from .terminal import ProgressBar

_PASSED_ON = "origin", "bias", "allow_pieces", "loops", "braid", "entrances"
_SEVERAL_IN_A_FILE = {  # what goes before, between and after the mazes
    "json": (b"[\n", b",\n", b"]\n"),
    "pbm": (b"", b"", b""),
    **dict.fromkeys(("matrix", "csv", "text", "lines", "blocks"), (b"", b"\n", b"")),
}


def _read_mask(name: str, shape: Shape) -> Maze:
    with streams.incoming(name) as source:
        if image.recognise(source.head):
            return image.read_stretched(source, shape)
        return reading.read(source)


def _widened(maze: Maze, options: Namespace) -> Maze:
    return scale(maze, corridor=options.corridor_width, wall=options.wall_width)


def _joined(batch: Batch, options: Namespace, destination: Destination) -> Iterator[Chunk]:
    before, between, after = _SEVERAL_IN_A_FILE[destination.format]
    yield before
    for number, maze in enumerate(batch):
        yield between if number else b""
        grid = _widened(maze, options)
        yield from writing.encode(grid, destination.format, options.route, **destination.options)
    yield after


def _write_batch(
    options: Namespace, maze_options: dict[str, Any], destination: Destination
) -> None:
    path, format = destination.path or "", destination.format
    is_one_array = format == "npy" and options.corridor_width == options.wall_width == 1
    if "{}" not in path and not is_one_array and format not in _SEVERAL_IN_A_FILE:
        raise ValueError(
            f"each maze needs its own {format} file; put {{}} in the name: -o 'maze-{{}}.{format}'"
        )
    with ProgressBar("generating") as bar:
        batch = generate_batch(options.count, first=options.index, progress=bar, **maze_options)
    if "{}" in path:
        with ProgressBar("writing") as bar:
            for done, maze in enumerate(batch, 1):
                name, grid = path.replace("{}", str(maze.index)), _widened(maze, options)
                save(grid, name, format=format, route=options.route, **destination.options)
                bar(done, len(batch))
    elif is_one_array:
        destination.write(batch)
    else:
        chunks = _joined(batch, options, destination)
        writing.write_chunks(destination.file(), chunks, destination.is_text)


def run(options: Namespace) -> int:
    if options.rooms is not None and options.room:
        raise ValueError("give --rooms or --room, not both")
    destination = Destination(options, options.route)
    sides = options.rows, options.rows if options.cols is None else options.cols
    basics = {
        "size": None if options.cells else sides,
        "cells": sides if options.cells else None,
        "border": options.border,
        "seed": options.seed,
    }
    plain = make_recipe(**basics, algorithm=options.algorithm, index=options.index)
    basics["seed"] = plain.seed  # the one that was drawn, if none was given
    shaping = {name: getattr(options, name) for name in _PASSED_ON}
    shaping["rooms"] = options.room or options.rooms or ()
    shaping["mask"] = None if options.mask is None else _read_mask(options.mask, plain.shape)
    recipe = make_recipe(**basics, algorithm=options.algorithm, index=options.index, **shaping)
    maze_options = {**basics, **shaping, "algorithm": options.algorithm, "threads": options.threads}

    is_unshaped = recipe == plain and options.corridor_width == options.wall_width == 1
    if options.count is not None:
        _write_batch(options, maze_options, destination)
    elif options.algorithm == "tiled" and is_unshaped:
        destination.write(World(**basics, index=options.index), options.route, options.threads)
    else:
        with ProgressBar("generating") as bar:
            maze = generate(index=options.index, progress=bar, **maze_options)
        destination.write(_widened(maze, options), options.route)
    if options.seed is None:  # last, so that an error stays the only line
        sys.stdout.flush()
        print(f"seed: {plain.seed}", file=sys.stderr)
    return 0
