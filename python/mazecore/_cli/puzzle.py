"""The command that makes one puzzle to order."""

from argparse import Namespace
from typing import Any

from .._base.arguments import Progress
from .._drawing.fonts import is_right_to_left
from .._graphs.puzzle import tuned_graph, tuned_grid, usual_entrances, usual_stairs
from .._io import lettering, numbering
from .._make.generate import generate
from .._make.recipe import measure, seed_number
from . import shapes
from .streams import Destination
from .terminal import ProgressBar, tell_drawn_seed

_USUAL_CELLS = {"rings": 14, "hexagon": 14, "triangle": 26, "triangles": 18, "octagons": 16}
_CELLS, _CELLS_OF_AN_OUTLINE = 25, 45
_ROOMY = 2.4  # times the cells that letters need


def usual_cells(options: Namespace) -> int:
    """The cells along a side of a puzzle that takes a few minutes."""
    if options.text:
        return round(_ROOMY * lettering.least_cells(options.text, options.font))
    if options.outline:
        return _CELLS_OF_AN_OUTLINE
    return round(_USUAL_CELLS.get(options.grid, _CELLS) / (options.floors or 1) ** 0.5)


def _entrances(options: Namespace, where: Any) -> str:
    if options.entrances is not None:
        return str(options.entrances)
    if options.text:
        return "right,left" if is_right_to_left(options.text) else "left,right"
    usual = usual_entrances(where)
    return usual if isinstance(usual, str) else ",".join(usual)


def make(
    options: Namespace,
    cells: tuple[int, int | None],
    level: str,
    key: tuple[int, int],
    progress: Progress | None = None,
) -> Any:
    """`key` is the seed and the index. A maze with loops has no one route, so it is not tuned."""
    is_perfect = not (options.loops or options.braid)
    if shapes.is_on_graph(options):
        graph = shapes.graph_of(options, *cells)
        stairs = usual_stairs(graph) if options.stairs is None else options.stairs
        own = Namespace(
            **vars(options) | {"entrances": _entrances(options, graph), "stairs": stairs}
        )
        maze = shapes.maze_on(graph, own, *key)
        return tuned_graph(maze, own.weave or 0, stairs, level, progress) if is_perfect else maze
    mask = shapes.outline_of(options, cells[0])
    shape = measure(None, (cells[0], cells[1] or cells[0]), True)[1] if mask is None else mask.shape
    how = {name: getattr(options, name) for name in ("algorithm", "bias", "loops", "braid")}
    ends = shapes.entrances_in(_entrances(options, shape), is_graph=False)
    grid = generate(shape, border=True, mask=mask, entrances=ends, seed=key[0], index=key[1], **how)
    return tuned_grid(grid, mask, level, progress) if is_perfect else grid


def _cells_of(options: Namespace, is_graph: bool) -> tuple[int, int | None]:
    has_outline = (options.text, options.outline) != (None, None)
    if has_outline and options.cols is not None:
        raise ValueError("--text and --outline take one number: the cells along the longer side")
    if options.rows is None:
        return usual_cells(options), None
    if is_graph or has_outline or options.cells:
        return options.rows, options.cols
    return measure((options.rows, options.cols or options.rows), None, True, can_pad=False)[0]


def run(options: Namespace) -> int:
    if options.title is not None:
        options.title = numbering.with_number(options.title, options.index)
    is_graph, seed = shapes.is_on_graph(options), seed_number(options.seed)
    destination = Destination(options, options.route, is_graph)
    is_plain = any(name in destination.options for name in ("fit", "frame", "heat", "bare"))
    if destination.format == "png" and not is_plain:
        destination.options.setdefault("style", "lines")
    with ProgressBar("generating") as bar:
        maze = make(
            options, _cells_of(options, is_graph), options.level, (seed, options.index), bar
        )
    destination.write(maze, options.route)
    tell_drawn_seed(options.seed, seed)
    return 0
