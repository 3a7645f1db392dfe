"""Fits a grid of cells with lines between them, each of which is a square too."""

from collections.abc import Iterator
from itertools import product
from math import ceil, floor

from ..._ask.analysis import check
from ..._base.arguments import Shape
from ..._native import paint
from ..._native.pixels import CLEAR, HIDDEN, LINE, MARKED, SOLID, Ink
from ..._values.maze import Maze, maze_of
from . import blocks
from .findings import AS_WALLS, Doubt, Finding, PatchTable, smudges_in
from .regions import Region
from .rulings import Axis, Edges, Mark, Pair, Ruling, pairs_of, slack_of, usual_width

_LEAST_PITCH = 3
_THICK = 0.3  # of the pitch; from here on, a line is judged as a block
# Between these shades a line is in doubt. The later pairs are for walls on a grid of paler lines.
_DOUBTS = (40, 66), (100, 140), (160, 200)
_ANY_TRACE = 12, 13
_IS_ALONE = bytes(value == paint.FIRST_JOINED_POST for value in range(256))


def _outer_places(
    stripes: list[Mark], end: int, way: int, width: float, is_edge: bool
) -> list[float]:
    """Where the outer line is. It may be thicker than the others, or clipped by the picture."""
    places = []
    if stripes and way * (stripes[0].place - end) - stripes[0].width / 2 <= 2 + width / 2:
        inner_edge = stripes[0].place + way * stripes[0].width / 2
        places += [inner_edge - way * width / 2, stripes[0].place]
    elif is_edge:
        places += [end, end - way * width / 2]
    return list(dict.fromkeys(places))


def _axis(stripes: list[Mark], side: range, length: int, width: float) -> Axis:
    firsts = _outer_places(stripes, side.start, 1, width, side.start <= 1)
    lasts = _outer_places(stripes[::-1], side.stop, -1, width, side.stop >= length - 1)
    spans = [(first, last) for first, last in product(firsts, lasts) if last - first > width]
    ends = spans[0] if spans else (0, 0)
    return Axis(
        [stripe for stripe in stripes if ends[0] + width < stripe.place < ends[1] - width], spans
    )


def _borders(ruling: Ruling, marks: list[Mark], width: float) -> list[float]:
    """The two sides of each line, where it is drawn if that is near where it should be."""
    lines = [Mark(place, 0, width) for place in ruling.places()]
    for mark in marks:
        step = min(max(0, round((mark.place - ruling.first) / ruling.pitch)), ruling.steps)
        is_near = abs(mark.place - ruling.first - step * ruling.pitch) <= slack_of(ruling.pitch)
        is_like = mark.width <= max(1.5 * width, ruling.pitch / 4)
        if is_near and is_like and mark.weight > lines[step].weight:
            lines[step] = mark
    return [line.place + side * line.width / 2 for line in lines for side in (-1, 1)]


def _cuts(borders: list[float], blur: float, length: int) -> list[int]:
    """Each seam has room for its line to stray a little."""
    cuts = [floor(borders[0] - 1)]
    for start, stop in zip(borders[1::2], borders[2::2]):
        room = min(max((stop - start) / 10, blur / 2 - 0.2, 0.7), 3, (stop - start - 1) / 2 - 0.5)
        first = ceil(start + room - 0.5)
        cuts += [first, max(first + 1, ceil(stop - room - 0.5))]
    return [max(0, min(length, cut)) for cut in (*cuts, ceil(borders[-1] + 1))]


def _is_closed(table: PatchTable) -> bool:
    """Whether there is no way from cell to cell, as in a grid of blocks with lines round each."""
    seams = table.inner_seams()
    return 0 < len(seams) >= 50 * sum(map(seams.count, (CLEAR, MARKED, HIDDEN)))


def _walls_among_lines(ink: Ink, cuts: list[list[int]]) -> PatchTable:
    traces = PatchTable.of(ink, cuts, _ANY_TRACE).inner_seams()
    is_on_grid = 50 * (len(traces) - traces.count(LINE)) <= len(traces)
    tables = (
        PatchTable.of(ink, cuts, doubt) for doubt in (_DOUBTS[1:] if is_on_grid else _DOUBTS[:1])
    )
    table = next(tables)
    if table.doubt(in_seams=True) or _is_closed(table):
        return next(tables, table)
    return table


def _close_clipped_sides(table: PatchTable, ink: Ink, borders: list[list[float]]) -> None:
    """A line at the picture's edge that hardly shows, or not at all, was drawn outside it."""
    (rows, cols), (down, across) = table.shape, borders
    sides = slice(cols), slice(cols - 1, None, cols), slice(-cols, None), slice(0, None, cols)
    insides = down[1], ink.width - across[-2], ink.height - down[-2], across[1]
    width = max(down[1] - down[0], 1)
    for side, seams, inside, count in zip(sides, table.outer_seams(), insides, (cols, rows) * 2):
        if inside <= width + 0.5 and (LINE not in seams or seams.count(CLEAR) > 2):
            table.kinds[side] = bytes([LINE]) * count


def _with_posts(walls: bytes, cols: int) -> tuple[bytes, bytes]:
    """A post is wall unless it is in an open area. The second has only those that are drawn."""
    rows = len(walls) // cols
    posts = ((b"\1\0" * cols)[:cols] + bytes(cols)) * (rows // 2 + 1)
    drawn = int.from_bytes(walls, "big")
    standing = drawn | int.from_bytes(posts[: len(walls)], "big")
    joined = b"".join(paint.with_posts_joined([standing.to_bytes(len(walls), "big")], cols))
    alone = int.from_bytes(joined.translate(_IS_ALONE), "big") & ~drawn
    has_company = (alone << 16 | alone >> 16) & (alone << 16 * cols | alone >> 16 * cols)
    all_posts, few_posts = standing & ~(alone & has_company), standing & ~alone
    return all_posts.to_bytes(len(walls), "big"), few_posts.to_bytes(len(walls), "big")


def _close_covered_corners(table: PatchTable) -> None:
    """A spot that fills a corner cell may cover its outer walls."""
    kinds, (rows, cols) = table.kinds, table.shape
    for (row, down), (col, across) in product(((0, 1), (rows - 1, -1)), ((0, 1), (cols - 1, -1))):
        at = row * cols + col
        if (kinds[at], kinds[at + across], kinds[at + down * cols]) == (CLEAR, HIDDEN, HIDDEN):
            kinds[at + across] = kinds[at + down * cols] = LINE


def _mazes_of(table: PatchTable, as_walls: bytes = AS_WALLS) -> list[Maze]:
    both = _with_posts(bytes(table.kinds.translate(as_walls)), table.shape[1])
    return [maze_of(memoryview(walls), table.shape, lattice=(1, 1)) for walls in both]


def _may_hide_a_wall(table: PatchTable, maze: Maze) -> bool:
    """Whether there are loops, and other colours cover the seams that could close them."""
    seams = table.inner_seams()
    if (hidden := seams.count(HIDDEN)) > max(8, seams.count(CLEAR)):
        return check(maze).loops > 0
    if not 0 < hidden <= 8:
        return False
    closed = _mazes_of(table, AS_WALLS[:HIDDEN] + b"\1" + AS_WALLS[HIDDEN + 1 :])[0]
    return check(maze).loops > 0 == check(closed).loops


def _read(ink: Ink, table: PatchTable, borders: list[list[float]]) -> Finding | Doubt | None:
    patches, seams = table.patches(), table.inner_seams()
    if patches.count(SOLID) > 2 * seams.count(LINE):  # these are blocks
        return None
    if doubt := table.doubt(in_seams=True):
        return doubt
    if 0 < patches.count(SOLID) <= 2:  # as likely to be a filled start and goal
        return table.doubt_at(table.kinds.index(SOLID))
    _close_clipped_sides(table, ink, borders)
    _close_covered_corners(table)
    maze, drawn = _mazes_of(table)
    if _may_hide_a_wall(table, maze):
        return table.doubt_at(table.kinds.index(HIDDEN))
    if smudges_in(patches) == smudges_in(patches[: table.shape[1] // 2]) > 1:  # a window's title
        return None
    smudges = smudges_in(patches) + smudges_in(seams)
    return Finding(maze, borders[0], borders[1], smudges, has_lines=True, only_drawn=drawn)


def _pairs(axes: list[Axis], width: float, shape: Shape | None) -> list[Pair]:
    if not width or not all(axis.spans for axis in axes):
        return []
    if shape is None:
        return pairs_of(axes[0], axes[1], max(_LEAST_PITCH, width + 1))
    if all(side % 2 and 1 < side <= axis.length + 2 for side, axis in zip(shape, axes)):
        return [(axes[0].ruling(shape[0] // 2), axes[1].ruling(shape[1] // 2))]
    return []


def fitted(
    ink: Ink, region: Region, edges: list[Edges], shape: Shape | None
) -> Iterator[Finding | Doubt | None]:
    stripes, blur, lengths = (
        [e.stripes() for e in edges],
        blocks.blur_of(edges),
        (ink.height, ink.width),
    )
    width = usual_width(stripes[0][1:-1] + stripes[1][1:-1] or stripes[0] + stripes[1])
    stripes = [each.lines(width) for each in edges]
    axes = [_axis(*side, width) for side in zip(stripes, region.box, lengths)]
    for pair in _pairs(axes, width, shape):
        borders = [_borders(ruling, axis.marks, width) for ruling, axis in zip(pair, axes)]
        cuts = [_cuts(each, blur, length) for each, length in zip(borders, lengths)]
        if any(each != sorted(each) for each in borders):
            continue
        if width >= _THICK * min(ruling.pitch for ruling in pair) and width > 1.5:
            found = blocks.read_between(ink, borders[0], borders[1], blur)
            found = found._replace(has_lines=True) if isinstance(found, Finding) else found
        elif any(c != sorted(c) or any(map(int.__eq__, c[1::2], c[2::2])) for c in cuts):
            continue
        elif _is_closed(table := _walls_among_lines(ink, cuts)) and not table.doubt(in_seams=False):
            return
        else:
            found = _read(ink, table, borders)
        is_bare = isinstance(found, Finding) and 1 not in found.drawn[1:-1, 1:-1]._flat
        yield None if is_bare and shape is None else found  # a frame alone shows no grid
