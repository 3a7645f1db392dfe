"""The commands and their flags."""

import argparse
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NoReturn

from .._base import __version__
from .._drawing.look import MARKERS, PAGES, STYLES
from .._formats.table import FORMATS, formats_where
from .._graphs.puzzle import LEVELS
from .._make.labelling import KINDS_OF_ENDS
from .._make.recipe import ALGORITHMS
from .._native.search import METHODS
from .._sources.input_file import READ_AS
from .._world.world import DOORS
from . import analyse, book, generate, puzzle, scenarios, shapes, view

_EXAMPLES = {
    "generate": """\
  mazecore generate 21 41 --border
  mazecore generate 20 --cells --border --entrances farthest --seed 7 -o maze.svg
  mazecore generate 12 --grid rings --entrances top,center -o round.pdf
  mazecore generate 60 --text "Hello" --entrances left,right -o hello.svg
  mazecore generate 31 --count 1000000 --steps 100,200 --fields moves -o train.npz
  mazecore generate 21 --border --algorithm kruskal --animate -o making.gif
  mazecore generate 200001 --algorithm jigsaw -o huge.pbm
""",
    "puzzle": """\
  mazecore puzzle --level hard -o maze.pdf
  mazecore puzzle 14 --grid rings --level easy -o round.png
  mazecore puzzle --text "Mia" --route -o answer.svg
""",
    "book": """\
  mazecore book -o mazes.pdf
  mazecore book --pages 20 --grid squares,hexagons,rings --page 6x9in -o mixed.pdf
""",
    "scatter": """\
  mazecore scatter 30 --density 0.3 -o obstacles.map
  mazecore scatter 30 --density 0.3,0.5 --count 1000 --steps 40,900 -o obstacles.npz
""",
    "scenarios": """\
  mazecore scenarios arena.map --count 100 -o arena.map.scen
  mazecore scenarios arena.map --check arena.map.scen
""",
    "check": "  mazecore check a.txt b.png\n  mazecore generate 101 | mazecore check --json\n",
    "solve": """\
  mazecore solve maze.png --start 1,1 --goal 39,39 -o solved.png
  mazecore solve maze.png --animate --method astar
""",
    "stats": "  mazecore stats maze.pbm --json\n",
    "convert": """\
  mazecore convert maze.csv maze.png --scale 8
  mazecore convert maze.pbm corner.png --window 0,0,9,9
""",
    "view": "  mazecore view maze.pbm\n  mazecore view --world 1000000000001 --seed 7\n",
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break when a flag is added.
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(allow_abbrev=False, formatter_class=formatter, **settings)

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message}; see '{self.prog} --help'")


_TIES_HELP = "the directions that a route prefers, in order (default: NESW)"


def _numbers(form: str) -> dict[str, Any]:
    """The settings of a flag that takes ints between commas."""

    def parse(text: str) -> tuple[int, ...]:
        try:
            if len(numbers := tuple(map(int, text.split(",")))) == form.count(",") + 1:
                return numbers
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form {form}")

    return {"type": parse, "metavar": form}


def _seed(text: str) -> int | str:
    return int(text) if text.isascii() and text.removeprefix("-").isdigit() else text


def _one_or_two(kind: Callable[[str], object], form: str) -> dict[str, Any]:
    def parse(text: str) -> object:
        with suppress(ValueError):
            if len(numbers := tuple(map(kind, text.split(",")))) <= 2:
                return numbers if len(numbers) == 2 else numbers[0]
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form {form}")

    return {"type": parse, "metavar": form}


def _place() -> dict[str, Any]:
    """A position, or in a graph a cell's number."""
    return _one_or_two(int, "ROW,COL")


def _place_or_start() -> dict[str, Any]:
    place = _place()
    return {**place, "type": lambda text: text if text == "start" else place["type"](text)}


def _length(text: str) -> float | str:
    with suppress(ValueError):
        return float(text)
    return text


def _add_batch_flags(parser: argparse.ArgumentParser) -> None:
    add: Callable[..., object] = parser.add_argument
    add("--seed", type=_seed, metavar="S", help="a number or any text (default: draw and show one)")
    add("--index", "--first", type=int, default=0, metavar="I", help="which of the seed's mazes")
    add(
        "--count",
        type=int,
        metavar="N",
        help="make N mazes; {} in FILE stands for each one's number",
    )
    add("--pad-to", **_one_or_two(int, "ROWS[,COLS]"), help="add wall below and to the right")
    add = parser.add_argument_group("data sets, with --count").add_argument
    add("--solved", action="store_const", const=True, help="add ends, routes and distances")
    add("--ends", choices=KINDS_OF_ENDS, help="how to choose the ends (default: random)")
    add("--fields", metavar="A,B", help="the labels: some of routes, distances, moves, policy")
    add("--ties", metavar="ORDER", help=_TIES_HELP)
    add("--steps", **_one_or_two(int, "LEAST[,MOST]"), help="keep only routes of this length")
    add("--unique", action="store_const", const=True, help="keep no grid twice")
    add(
        "--unique-route",
        action="store_const",
        const=True,
        help="keep only one-route tasks",
    )
    add("--max-moves", type=int, metavar="N", help="the width of moves; longer routes are skipped")
    add("--max-tries", type=int, metavar="N", help="the most mazes that a filter may try")


def _add_scatter_flags(parser: argparse.ArgumentParser) -> None:
    add: Callable[..., object] = parser.add_argument
    add("rows", metavar="ROWS", type=int, help="the height in squares")
    add("cols", metavar="COLS", type=int, nargs="?", help="the width (default: ROWS)")
    add("--density", **_one_or_two(float, "LOW[,HIGH]"), help="each place's chance of being wall")
    add("--walls", type=int, metavar="N", help="the exact number of obstacles")
    add("--on", choices=("squares", "walls"), default="squares", help="where (default: squares)")
    add("--border", action="store_true", help="put a ring of wall round the grid")


def _add_scenario_flags(parser: argparse.ArgumentParser) -> None:
    add: Callable[..., object] = parser.add_mutually_exclusive_group(required=True).add_argument
    add("--count", type=int, metavar="N", help="make N scenarios with random ends")
    add("--check", metavar="FILE", help="compare a scenario file's costs with the true ones")
    add = parser.add_argument
    add("--seed", type=_seed, metavar="S", help="a number or any text (default: draw and show one)")
    add("--no-diagonal", action="store_true", help="allow only the four straight moves")
    add("-o", "--output", metavar="FILE", help="the file to write, or - for stdout")
    add("--json", action="store_true", help="print the result of --check as JSON")


def _add_shape_flags(parser: argparse.ArgumentParser, command: str) -> Callable[..., object]:
    """Gives a function that adds more flags to the same group."""
    add: Callable[..., object] = parser.add_argument_group(
        "mazes on a graph, whose sizes count cells"
    ).add_argument
    if command == "book":
        add("--grid", metavar="NAMES", help=f"{', '.join(shapes.GRIDS)}; several take turns")
    else:
        add("--grid", choices=shapes.GRIDS, help="the shape of the cells, or of the whole")
    add("--floors", type=int, metavar="N", help="stack N floors of squares, with stairs")
    add("--stairs", type=int, metavar="N", help="join each two floors by N stairs")
    add("--wrap", choices=shapes.WRAPS, help="join opposite edges")
    add("--weave", type=float, metavar="SHARE", help="let passages run under others")
    group = parser.add_argument_group("shaping")
    add = group.add_mutually_exclusive_group().add_argument
    if command == "generate":
        add(
            "--mask",
            metavar="FILE",
            help="a picture or grid: the maze goes where it is dark, # or 1",
        )
    add("--outline", metavar="FILE", help="take the shape in a picture; the size counts its cells")
    add("--text", metavar="TEXT", help="take the shape of these letters, likewise")
    add = group.add_argument
    add("--fill", action="store_true", help="take all that the --outline encloses")
    if command == "puzzle":
        parser.set_defaults(algorithm="dfs", bias=None, loops=0, braid=0.0)
    else:
        add("--bias", type=float, metavar="B", help="growing-tree: 0 (newest cell) to 1 (random)")
        add("--loops", type=int, default=0, metavar="N", help="add exactly N loops")
        add(
            "--braid",
            type=float,
            default=0.0,
            metavar="SHARE",
            help="remove this share of dead ends",
        )
    kinds = "corners, farthest, random, or two of top, bottom, left, right, center and a position"
    add("--entrances", metavar="ENDS", help=kinds)
    return add


def _add_puzzle_flags(parser: argparse.ArgumentParser) -> None:
    add: Callable[..., object] = parser.add_argument
    add("rows", metavar="ROWS", type=int, nargs="?", help="the height in squares (default: 51)")
    add("cols", metavar="COLS", type=int, nargs="?", help="the width (default: ROWS)")
    add("--cells", action="store_true", help="ROWS and COLS count cells, not squares")
    add("--level", choices=LEVELS, default="medium", help="how hard it is (default: medium)")
    add("--seed", type=_seed, metavar="S", help="a number or any text (default: draw and show one)")
    add("--index", type=int, default=0, metavar="I", help="which of the seed's mazes")
    _add_shape_flags(parser, "puzzle")
    _add_output_flags(parser, "puzzle")


def _add_book_flags(parser: argparse.ArgumentParser) -> None:
    add: Callable[..., object] = parser.add_argument
    add("-o", "--output", required=True, metavar="FILE", help="the PDF to write")
    add("--pages", type=int, default=40, metavar="N", help="pages of puzzles (default: 40)")
    add("--per-page", type=int, default=1, metavar="N", help="puzzles on a page (default: 1)")
    add("--answers", type=int, metavar="N", help="solutions on a page, or 0 for none (default: 4)")
    add("--cover", metavar="TEXT", help="add a cover page")
    add("--margin", type=_length, metavar="MM", help="the blank edge, or as in 0.5in (default: 12)")
    add("--gutter", type=_length, metavar="MM", help="what the spine adds to it (default: 8)")
    add("--sizes", **_one_or_two(int, "LEAST[,MOST]"), help="the cells across a puzzle")
    add("--seed", type=_seed, metavar="S", help="a number or any text (default: draw and show one)")
    add("--algorithm", metavar="A", help="of the mazes that are then tuned (default: dfs)")
    _add_shape_flags(parser, "book")
    _add_format_options(parser.add_argument_group("drawing").add_argument, FORMATS["pdf"].options)


def _add_maze_flags(parser: argparse.ArgumentParser) -> None:
    add: Callable[..., object] = parser.add_argument
    add("rows", metavar="ROWS", type=int, help="the height in squares, an odd number")
    add("cols", metavar="COLS", type=int, nargs="?", help="the width (default: ROWS)")
    add("--cells", action="store_true", help="ROWS and COLS count cells, not squares")
    add("--border", action="store_true", help="put a ring of wall round the maze")
    add("--algorithm", default="dfs", metavar="A", help=f"{', '.join(ALGORITHMS)} (default: dfs)")
    add(
        "--origin",
        **_place_or_start(),
        help="a walk's first cell; with --count, also 'start'",
    )
    add("--doors", choices=DOORS, help="tiled and jigsaw: 'all' keeps every detour short")
    add = _add_shape_flags(parser, "generate")
    add("--allow-pieces", action="store_true", help="make a maze in each piece of the mask")
    add("--rooms", type=int, metavar="N", help="place N rooms at random")
    add("--room", **_numbers("TOP,LEFT,ROWS,COLS"), action="append", help="a room; repeatable")
    add("--corridor-width", type=int, default=1, metavar="N", help="in squares (default: 1)")
    add("--wall-width", type=int, default=1, metavar="N", help="in squares (default: 1)")


def _add_input_flags(parser: argparse.ArgumentParser, name: str = "FILE") -> None:
    if name == "FILES":
        parser.add_argument("inputs", metavar="FILE", nargs="*", help="maze files (default: stdin)")
    else:
        parser.add_argument("input", metavar=name, nargs="?", help="a maze file (default: stdin)")
    add: Callable[..., object] = parser.add_argument_group("reading").add_argument
    add("--wall", metavar="CHARS", help="the wall's characters or number; 0 for light walls")
    add("--shape", **_numbers("ROWS,COLS"), help="a picture's size in squares")
    add("--read-as", choices=READ_AS, help="how to read a text that fits two ways")
    add("--max-squares", type=int, metavar="N", help="refuse a larger maze")
    if name != "MAP":
        marks = "the symbols or colours that mark the two ends"
        add("--ends", type=lambda text: text.split(","), metavar="START,GOAL", help=marks)
        add("--window", **_numbers("TOP,LEFT,ROWS,COLS"), help="read only this part of the maze")


def _add_view_flags(parser: argparse.ArgumentParser) -> None:
    add: Callable[..., object] = parser.add_argument
    add("--index", type=int, default=0, metavar="I", help="which of the file's or the seed's mazes")
    add("--port", type=int, default=0, metavar="N", help="on 127.0.0.1 (default: any that is free)")
    add("--no-browser", action="store_true", help="only print the page's address")
    add = parser.add_argument_group("a world, in place of a file").add_argument
    add("--world", **_one_or_two(int, "ROWS[,COLS]"), help="its size in squares, up to 2**62")
    add("--cells", action="store_const", const=True, help="ROWS and COLS count cells, not squares")
    add("--seed", type=_seed, metavar="S", help="a number or any text (default: draw and show one)")
    add("--border", action="store_const", const=True, help="put a ring of wall round it")
    add("--algorithm", metavar="A", help="tiled or jigsaw (default: tiled)")
    add("--braid", type=float, metavar="F", help="jigsaw: the share of dead ends to remove")
    add("--doors", choices=DOORS, help="'all' adds loops, and so has no route to show")
    add("--entrances", metavar="ENDS", help="as for generate, apart from farthest")


def _add_output_flags(parser: argparse.ArgumentParser, command: str) -> None:
    add: Callable[..., object] = parser.add_argument_group("writing").add_argument
    if command != "convert":
        add("-o", "--output", metavar="FILE", help="the file to write, or - for stdout")
    add("--format", metavar="F", help=f"{', '.join(FORMATS)} (default: by the file's extension)")
    if command != "solve":
        add("--route", action="store_true", help="draw the solution")
    _add_format_options(add)


def _add_animation_flags(parser: argparse.ArgumentParser, subject: str) -> Callable[..., object]:
    """Gives a function that adds more flags to the same group."""
    add: Callable[..., object] = parser.add_argument_group("animation").add_argument
    add("--animate", action="store_true", help=f"show the {subject}, as a GIF or in the terminal")
    add("--seconds", type=float, metavar="S", help="how long it takes (default: 6)")
    add("--max-frames", type=int, metavar="N", help="the most frames (default: 200)")
    add("--current-color", metavar="C", help="of the current square in a GIF")
    add("--visited-color", metavar="C", help="of the squares that a search has visited")
    return add


def _add_format_options(add: Callable[..., object], only: tuple[str, ...] | None = None) -> None:
    def add_option(name: str, meaning: str, **settings: Any) -> None:
        takers = "" if only else formats_where(lambda about: name in about.options) + ": "
        if only is None or name in only:
            add(f"--{name.replace('_', '-')}", help=takers + meaning, **settings)

    add_option("scale", "pixels per square", type=int, metavar="N")
    add_option("fit", "the most pixels a side, as an overview if need be", type=int, metavar="N")
    add_option("frame", "add a ring of wall", action="store_const", const=True)
    add_option("heat", "shade by distance from the start", action="store_const", const=True)
    add_option("bare", "show no ends, and no outside of a mask", action="store_const", const=True)
    add_option("title", "a heading, where {} is the maze's number", metavar="TEXT")
    add_option("style", "thin or thick walls", choices=STYLES)
    add_option("line_width", "a share of a cell, or as in 0.5mm", type=_length, metavar="W")
    add_option("cell_size", "in millimetres", type=_length, metavar="MM")
    add_option("markers", "how the ends are shown", choices=MARKERS)
    add_option("outside", "a colour for what a mask leaves out", metavar="C")
    add_option("page", f"{', '.join(PAGES)}, or as in 6x9in", metavar="P")
    add_option("tile_picture", "a picture whose first tile is the wall", metavar="FILE")
    add_option("font", "a TrueType file", metavar="FILE")
    for part in ("wall", "open", "route"):
        add_option(
            f"{part}_color", "#rrggbb or a name" + ", or none" * (part == "open"), metavar="C"
        )


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="mazecore",
        description="Make, check, solve and convert mazes. Sizes and positions count squares.",
        epilog="examples:\n"
        + "".join(text.splitlines(keepends=True)[0] for text in _EXAMPLES.values())
        + "\nexit status: 0 success, 1 not perfect, no route or a wrong cost, 2 error",
    )
    parser.add_argument("--version", action="version", version=f"mazecore {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: Callable[..., int], summary: str) -> argparse.ArgumentParser:
        examples = f"examples:\n{_EXAMPLES[name]}"
        added = commands.add_parser(name, help=summary, description=summary, epilog=examples)
        added.add_argument(
            "--threads", type=int, metavar="N", help="the most threads to use (default: all CPUs)"
        )
        added.set_defaults(run=run, flags=added._option_string_actions)
        return added

    maker = command("generate", generate.run, "make a maze")
    _add_maze_flags(maker)
    _add_animation_flags(maker, "making")
    scatterer = command("scatter", generate.run_scatter, "make a grid of random obstacles")
    _add_scatter_flags(scatterer)
    for each in (maker, scatterer):
        _add_batch_flags(each)
        _add_output_flags(each, "generate")
    _add_puzzle_flags(command("puzzle", puzzle.run, "make one puzzle of a chosen difficulty"))
    _add_book_flags(command("book", book.run, "make a PDF book of easy, medium and hard puzzles"))
    checker = command("check", analyse.check, "say whether a maze is perfect, and if not, why")
    solver = command("solve", analyse.solve, "find a shortest route")
    counter = command("stats", analyse.stats, "count dead ends, turns, loops and more")
    for reader in (checker, solver, counter):
        _add_input_flags(reader, "FILES" if reader is checker else "FILE")
        reader.add_argument("--json", action="store_true", help="print the result as JSON")
    checker.add_argument("--strict", action="store_true", help="demand a full lattice and border")
    for end in ("start", "goal"):
        solver.add_argument(f"--{end}", **_place(), help=f"the route's {end}")
    solver.add_argument("--diagonal", action="store_true", help="allow diagonal steps")
    solver.add_argument("--ties", metavar="ORDER", help=_TIES_HELP)
    add = _add_animation_flags(solver, "search")
    add("--method", choices=METHODS, help="the search to show (default: bfs)")
    counter.add_argument("--unit", choices=("cells", "squares"), help="what to count")
    _add_output_flags(solver, "solve")
    converter = command("convert", analyse.convert, "write a maze in another format")
    _add_input_flags(converter, "IN")
    converter.add_argument("output", metavar="OUT", help="the file to write, or - for stdout")
    _add_output_flags(converter, "convert")
    viewer = command("view", view.run, "pan and zoom over a maze in a browser")
    _add_input_flags(viewer)
    _add_view_flags(viewer)
    tester = command("scenarios", scenarios.run, "make or check a Moving AI scenario file")
    _add_input_flags(tester, "MAP")
    _add_scenario_flags(tester)
    return parser


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    """argparse leaves over a file's name that follows a flag, where an earlier one is optional."""
    options, rest = (parser := make_parser()).parse_known_args(arguments)
    are_names = all(word == "-" or not word.startswith("-") for word in rest)
    if are_names and options.run is analyse.check:
        options.inputs += rest
    elif are_names and options.run is analyse.convert and len(rest) == 1 and options.input is None:
        options.input, options.output = options.output, rest[0]
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return options
