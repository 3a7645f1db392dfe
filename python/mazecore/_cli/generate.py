"""The commands that make mazes: generate and scatter."""

from argparse import Namespace
from functools import partial
from typing import Any

from .._base.arguments import Shape, integer
from .._io import numbering
from .._make.batch import maker_of_mazes, recipe_of_batch
from .._make.generate import maze_from
from .._make.obstacles import maker_of_obstacles, scatter
from .._make.recipe import make_recipe, measure, seed_number
from .._make.scale import scale
from .._make.trace import trace_from
from .._native.recipe import Recipe
from .._native.world import TILE_SIDES
from .._world.world import World
from . import batches, shapes
from .streams import Destination
from .terminal import ProgressBar, tell_drawn_seed

_PASSED_ON = (
    "border",
    "algorithm",
    "seed",
    "origin",
    "bias",
    "allow_pieces",
    "loops",
    "braid",
    "pad_to",
)


def _number_the_title(options: Namespace) -> None:
    """Fills in a single maze's title. A batch numbers each title as it is written."""
    if options.count is None and options.title is not None:
        options.title = numbering.with_number(options.title, options.index)


def _run_on_graph(options: Namespace, destination: Destination) -> int:
    seed, graph = seed_number(options.seed), shapes.graph_of(options, options.rows, options.cols)
    if options.count is None:
        with ProgressBar("generating") as bar:
            maze = shapes.maze_on(graph, options, seed, options.index, bar)
        destination.write(maze, options.route)
    else:
        indices = range(options.index, options.index + integer("count", options.count, 0))
        batches.write_each(
            (shapes.maze_on(graph, options, seed, i) for i in indices), options, destination
        )
    tell_drawn_seed(options.seed, seed)
    return 0


def run(options: Namespace) -> int:
    if options.rooms is not None and options.room:
        raise ValueError("give --rooms or --room, not both")
    for name in ("corridor_width", "wall_width"):
        integer(name, getattr(options, name), 1)
    is_graph = shapes.is_on_graph(options)
    if options.doors is not None and (is_graph or options.algorithm not in TILE_SIDES):
        raise ValueError("--doors is only for --algorithm tiled or jigsaw")
    _number_the_title(options)
    destination = Destination(options, options.route, is_graph)
    if is_graph:
        return _run_on_graph(options, destination)
    recipe, labelling = _recipe_of(options), batches.labelling_of(options)
    corridor, wall = options.corridor_width, options.wall_width
    widen = None if corridor == wall == 1 else partial(scale, corridor=corridor, wall=wall)
    if widen and options.pad_to:
        raise ValueError("--pad-to cannot be combined with --corridor-width or --wall-width")
    if options.animate and (labelling or widen):
        other = "--count" if labelling else "--corridor-width or --wall-width"
        raise ValueError(f"--animate cannot be combined with {other}")
    braid = 0.0 if recipe.algorithm == "jigsaw" else recipe.braid  # which a World cannot apply
    needs_whole = (
        recipe.entrances == "farthest" or recipe._replace(entrances=None, braid=braid).is_shaped
    )
    is_changed = needs_whole or labelling or widen or options.animate
    if options.doors is not None and is_changed:
        raise ValueError(
            "--doors is for one streamed maze, which takes no --rooms, --loops, --pad-to, --count, "
            "--animate, wider squares or farthest entrances, and --braid only with jigsaw"
        )
    if recipe.algorithm in TILE_SIDES and not is_changed:
        shared = "border", "algorithm", "seed", "entrances", "braid"
        known = {name: getattr(recipe, name) for name in shared}
        world = World(recipe.shape, index=recipe.number, doors=options.doors or "tree", **known)
        destination.write(world, options.route)
    elif labelling:
        maker = maker_of_mazes(options.count, recipe, labelling)
        batches.write_batch(maker, options, destination, widen)
    else:
        with ProgressBar("generating") as bar:
            make: Any = trace_from if options.animate else partial(maze_from, packed=True)
            maze = make(recipe, options.threads, bar)
        destination.write(widen(maze) if widen else maze, options.route)
    tell_drawn_seed(options.seed, recipe.seed)
    return 0


def _recipe_of(options: Namespace) -> Recipe:
    if options.cols is not None and (options.text, options.outline) != (None, None):
        raise ValueError("--text and --outline take one number: the cells along the longer side")
    size, cells = (None, _sides(options)) if options.cells else (_sides(options), None)
    if (mask := shapes.outline_of(options, options.rows)) is not None:
        size, cells, options.border = None, None, True
    elif options.mask is not None:
        mask = shapes.read_mask(options.mask, measure(size, cells, options.border)[1])
    return (make_recipe if options.count is None else recipe_of_batch)(
        size,
        options.index,
        cells=cells,
        mask=mask,
        rooms=options.room or options.rooms or (),
        entrances=shapes.entrances_in(options.entrances, is_graph=False),
        **{name: getattr(options, name) for name in _PASSED_ON},
    )


def _sides(options: Namespace) -> Shape:
    return options.rows, options.rows if options.cols is None else options.cols


def run_scatter(options: Namespace) -> int:
    _number_the_title(options)
    destination, seed = Destination(options, options.route), seed_number(options.seed)
    how = {name: getattr(options, name) for name in ("density", "walls", "on", "border", "pad_to")}
    if labelling := batches.labelling_of(options):
        count, first = options.count, options.index
        maker = maker_of_obstacles(count, first, labelling, size=_sides(options), seed=seed, **how)
        batches.write_batch(maker, options, destination)
    else:
        with ProgressBar("scattering") as bar:
            grid = scatter(_sides(options), seed=seed, index=options.index, progress=bar, **how)
        destination.write(grid, options.route)
    tell_drawn_seed(options.seed, seed)
    return 0
