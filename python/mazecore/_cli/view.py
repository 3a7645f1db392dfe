"""The command that opens the viewer."""

import os
from argparse import Namespace
from typing import Any

from .._base.arguments import integer
from .._io import batches, reading
from .._values.batch import Batch
from .._world.world import World
from . import shapes, streams
from .terminal import tell, tell_drawn_seed

_FOR_A_WORLD = "cells", "seed", "border", "algorithm", "doors", "entrances", "braid"
_FOR_A_FILE = "wall", "ends", "shape", "read_as", "max_squares", "window"


def _refuse(options: Namespace, names: tuple[str, ...], purpose: str) -> None:
    if given := [name for name in names if getattr(options, name) is not None]:
        raise ValueError(f"--{given[0].replace('_', '-')} is only for {purpose}")


def _world(options: Namespace) -> World:
    if options.input is not None:
        raise ValueError("give a file or --world, not both")
    _refuse(options, _FOR_A_FILE, "a file")
    world = World(
        None if options.cells else options.world,
        cells=options.world if options.cells else None,
        border=bool(options.border),
        algorithm=options.algorithm or "tiled",
        braid=options.braid or 0.0,
        seed=options.seed,
        index=options.index,
        doors=options.doors or "tree",
        entrances=shapes.entrances_in(options.entrances, is_graph=False),
    )
    tell_drawn_seed(options.seed, world.seed)
    return world


def _maze_in_file(options: Namespace) -> Any:
    _refuse(options, _FOR_A_WORLD, "--world")
    with streams.open_input(options.input, options) as file:
        found = reading.read_graph(file) or batches.read_any(file)
        mazes: Any = found if isinstance(found, Batch) else [found or reading.read(file)]
    if not mazes:
        raise ValueError("the file holds no maze")
    return mazes[integer("index", options.index, 0, len(mazes) - 1)]


def run(options: Namespace) -> int:
    import webbrowser
    from threading import Thread

    from .._viewer.server import Server

    port = integer("port", options.port, 0, 65535)
    if options.world is None:
        maze, name = _maze_in_file(options), os.path.basename(options.input or "-")
    else:
        name = repr(maze := _world(options))
    with Server(maze, "stdin" if name == "-" else name, port, options.threads) as server:
        print(server.address, flush=True)
        tell("press Ctrl-C to stop")
        if not options.no_browser:  # a browser in the terminal would block until it is closed
            Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()
    return 0
