"""From the flags that describe one maze to its graph, its mask and its entrances."""

from argparse import Namespace
from math import ceil, hypot
from typing import Any

from .._base.arguments import Shape
from .._graphs.generate import generate_on
from .._graphs.graph import Graph
from .._graphs.maze import GraphMaze
from .._io import lettering, masks
from .._make.recipe import KINDS_OF_ENTRANCES
from .._native.graph import TILINGS
from .._values.array import Array
from . import batches, streams

WRAPS = {"down": (True, False), "across": (False, True), "both": (True, True)}

_ONLY_FOR_SQUARES = "rooms", "room", "pad_to", "allow_pieces", *batches.LABEL_OPTIONS
GRIDS = *TILINGS, "hexagon", "triangle"
OF_ONE_NUMBER = "rings", "hexagon", "triangle"
_MASK_SIDE = 1024


def is_on_graph(options: Namespace) -> bool:
    return any(
        getattr(options, name) is not None for name in ("grid", "floors", "wrap", "weave", "stairs")
    )


def entrances_in(text: str | None, is_graph: bool) -> Any:
    """Parses --entrances, such as "random", "top,center", "0,1,bottom" or for a graph "0,17"."""
    if text is None or text in KINDS_OF_ENTRANCES:
        return text
    parts: list[Any] = [
        int(part) if part.strip().isdecimal() else part.strip() for part in text.split(",")
    ]
    ends = []
    while parts:
        is_position = not is_graph and all(isinstance(part, int) for part in parts[:2])
        ends.append(tuple(parts[:2]) if is_position else parts[0])
        del parts[: 1 + is_position]
    if len(ends) != 2:
        raise ValueError(
            f"--entrances takes {', '.join(KINDS_OF_ENTRANCES)} or two ends, as in top,center"
        )
    return ends


def outline_of(options: Namespace, cells: int) -> Array | None:
    """The mask of --outline or --text."""
    if options.fill and options.outline is None:
        raise ValueError("--fill has no use without --outline")
    if options.text is not None:
        return lettering.text_mask(options.text, cells=cells, font=options.font)
    if options.outline is None:
        return None
    return masks.mask_from(options.outline, cells=cells, fill=options.fill, join=True)


def read_mask(name: str, shape: Shape) -> Any:
    with streams.open_input(name) as source:
        return masks.read_mask(source, shape)


def _whole_graph(options: Namespace, rows: int, cols: int | None) -> Graph:
    grid = options.grid or "squares"
    if grid != "squares" and (options.floors is not None or options.wrap):
        raise ValueError(f"--floors and --wrap are only for squares, and not for {grid}")
    if options.floors is not None and options.wrap:
        raise ValueError("give --floors or --wrap, not both")
    if grid in OF_ONE_NUMBER:
        if cols is not None:
            raise ValueError(f"--grid {grid} takes one number, and not two")
        whole: Graph = getattr(Graph, grid)(rows)
        return whole
    cols = (rows * 7 // 4 | 1 if grid == "triangles" else rows) if cols is None else cols
    if options.floors is not None:
        return Graph.floors(options.floors, rows, cols)
    if grid == "squares":
        return Graph.squares(rows, cols, wrap=WRAPS.get(options.wrap, (False, False)))
    graph: Graph = getattr(Graph, grid)(rows, cols)
    return graph


def _within_circle(mask: Array) -> list[bytes]:
    """Puts the mask in the middle of a square whose circle holds all of it."""
    rows, side = len(mask), ceil(hypot(*mask.shape))
    above = [bytes(side)] * ((side - rows) // 2)
    return above + [row.tobytes().center(side, b"\0") for row in mask] + above


def graph_of(options: Namespace, rows: int, cols: int | None) -> Graph:
    if options.grid in ("hexagon", "triangle") and (options.text or options.outline):
        raise ValueError(f"--grid {options.grid} is a shape already; use --grid {options.grid}s")
    if (
        (mask := outline_of(options, rows)) is not None
        and cols is None
        and options.grid not in OF_ONE_NUMBER
    ):
        down, across = (side // 2 for side in mask.shape)  # so that the shape keeps its proportions
        stretch = {"hexagons": (1.155, 1), "triangles": (0.77, 1.333)}.get(options.grid, (1, 1))
        rows, cols = max(1, round(down * stretch[0])), max(2, round(across * stretch[1]))
    graph = _whole_graph(options, rows, cols)
    if getattr(options, "mask", None) is not None:
        mask = read_mask(options.mask, (_MASK_SIDE, _MASK_SIDE))
    if mask is None:
        return graph
    is_round = options.grid == "rings" and getattr(options, "mask", None) is None
    return graph.masked(_within_circle(mask) if is_round else mask, join=True)


def maze_on(
    graph: Graph, options: Namespace, seed: int, index: int, progress: Any = None
) -> GraphMaze:
    for name in _ONLY_FOR_SQUARES:
        if getattr(options, name, None):
            raise ValueError(f"--{name.replace('_', '-')} is not for a maze on a graph")
    if {getattr(options, f"{name}_width", 1) for name in ("corridor", "wall")} != {1}:
        raise ValueError("a maze on a graph has --line-width, and no width in squares")
    if isinstance(origin := getattr(options, "origin", None), (tuple, str)):
        raise ValueError("in a graph, --origin is the number of one cell")
    return generate_on(
        graph,
        seed=seed,
        index=index,
        origin=origin,
        weave=options.weave or 0.0,
        stairs=options.stairs,
        entrances=entrances_in(options.entrances, is_graph=True),
        progress=progress,
        **{name: getattr(options, name) for name in ("algorithm", "bias", "loops", "braid")},
    )
