"""The command that makes a book of easy, medium and hard puzzles."""

from argparse import Namespace
from math import sqrt
from typing import Any

from .._ask.difficulty import difficulty
from .._base.arguments import choice, integer
from .._drawing.look import OPTIONS
from .._drawing.scene import margin_for
from .._formats.pdf import heading_for
from .._graphs.puzzle import LEVELS
from .._io import lettering
from .._io.books import GUTTER, MARGIN, Layout, require_pdf_name, save_book
from .._make.recipe import seed_number
from . import puzzle, shapes
from .terminal import ProgressBar, tell_drawn_seed

_MOST_PUZZLES = 500
_PASSED_ON = "page", "margin", "gutter", "per_page", "answers", "cover", "font", *OPTIONS
_WIDEST_CELL, _NARROWEST_CELL = 12, 4  # millimetres, in the first puzzle and the last

# The width and height that one step of a shape's size takes, where a square cell is 1.
_STEPS = {
    "squares": (1, 1),
    "hexagons": (1, 0.866),
    "triangles": (0.75, 1.3),
    "octagons": (1.4, 1.4),
    "rings": (2, 2),
    "hexagon": (2, 1.73),
    "triangle": (1.5, 1.3),
}


def _room_for_a_maze(options: Namespace) -> complex:
    given = (("page", "a4"), ("margin", MARGIN), ("gutter", GUTTER))
    sizes = (usual if (value := getattr(options, name)) is None else value for name, usual in given)
    room = Layout.of(*sizes).places(options.per_page)[1]
    return room - 2j * heading_for(room)


def _sizes(options: Namespace, room: complex) -> tuple[int, int]:
    """The cells across the first puzzle and the last."""
    if options.sizes is not None:
        least, most = options.sizes if isinstance(options.sizes, tuple) else [options.sizes] * 2
        if least > most:
            raise ValueError(f"--sizes takes the least first, as in {most},{least}")
        return integer("sizes", least, 1), most
    across = room.real / _STEPS[options.grid or "squares"][0] / sqrt(options.floors or 1)
    least, most = (max(4, round(across / width)) for width in (_WIDEST_CELL, _NARROWEST_CELL))
    if options.text:
        least = round(1.4 * lettering.least_cells(options.text, options.font))
    return (
        (max(least, 20), max(most, least, 30)) if options.text or options.outline else (least, most)
    )


def _cells(options: Namespace, room: complex, part: float) -> tuple[int, int | None]:
    """The size of the puzzle that is so far through the book, in the proportions of its place."""
    least, most = _sizes(options, room)
    across, grid = least + round(part * (most - least)), options.grid or "squares"
    if options.text or options.outline or options.floors or grid in shapes.OF_ONE_NUMBER:
        return across, None
    width, height = _STEPS[grid]
    down = (across * width + 0.5) * room.imag / room.real
    arrows = margin_for(2j * down).imag
    return max(2, int((down - arrows) / height)), across


def run(options: Namespace) -> int:
    integer("per_page", options.per_page, 1)
    pages = integer("pages", options.pages, 1, _MOST_PUZZLES // options.per_page)
    if options.output == "-":
        raise ValueError("a book is written to a file; give -o a name that ends in .pdf")
    require_pdf_name(options.output)
    seed, room, count = (
        seed_number(options.seed),
        _room_for_a_maze(options),
        pages * options.per_page,
    )
    grids = (
        [choice("grid", name, shapes.GRIDS) for name in options.grid.split(",")]
        if options.grid
        else [None]
    )
    options.algorithm = options.algorithm or ("dfs" if options.bias is None else "growing-tree")
    sections: dict[str, list[Any]] = {}
    with ProgressBar("generating") as bar:
        for index in range(count):
            level = list(LEVELS)[index // options.per_page * len(LEVELS) // pages]
            own = Namespace(**vars(options) | {"grid": grids[index % len(grids)]})
            cells = _cells(own, room, index / max(1, count - 1))
            sections.setdefault(level.title(), []).append(
                puzzle.make(own, cells, level, (seed, index))
            )
            bar(index + 1, count)
    for mazes in sections.values() if len(grids) == 1 else ():
        mazes.sort(key=difficulty)
    given = {
        name: value for name in _PASSED_ON if (value := getattr(options, name, None)) is not None
    }
    with ProgressBar("writing") as bar:
        save_book(sections, options.output, progress=bar, **given)
    tell_drawn_seed(options.seed, seed)
    return 0
