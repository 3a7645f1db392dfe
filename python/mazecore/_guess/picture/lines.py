"""Fits a grid of cells with lines between them, each of which is a square too."""

from collections.abc import Iterator
from itertools import product
from math import ceil, floor

from ..._ask.analysis import check
from ..._base.arguments import Shape
from ..._native import paint
from ..._native.pixels import CLEAR, HIDDEN, LINE, MARKED, SOLID, Ink
from ..._values.maze import Maze, maze_of
from .. import rules
from . import blocks
from .findings import AS_WALLS, Doubt, Finding, PatchTable, smudges_in
from .regions import Region
from .rulings import Axis, Edges, Mark, Pair, Ruling, mended, pairs_of, slack_of, usual_width

_LEAST_PITCH = 3
_LIKE_WIDTH, _LIKE_PITCH = 1.5, 0.25  # a wider stripe is no line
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
        is_like = mark.width <= max(_LIKE_WIDTH * width, _LIKE_PITCH * ruling.pitch)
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


def _is_on_squared_paper(ink: Ink, cuts: list[list[int]]) -> bool:
    traces = PatchTable.of(ink, cuts, _ANY_TRACE).inner_seams()
    return traces.count(LINE) >= rules.is_on_squared_paper.share * len(traces)


def _walls_among_lines(ink: Ink, cuts: list[list[int]]) -> PatchTable:
    doubts = _DOUBTS[1:] if _is_on_squared_paper(ink, cuts) else _DOUBTS[:1]
    tables = (PatchTable.of(ink, cuts, doubt) for doubt in doubts)
    table = next(tables)
    return (
        next(tables, table)
        if table.doubt(in_seams=True) or CLEAR not in table.inner_seams()
        else table
    )


def _close_clipped_sides(table: PatchTable, ink: Ink, borders: list[list[float]]) -> bool:
    """It gives whether two facing sides were closed."""
    (rows, cols), (down, across) = table.shape, borders
    sides = slice(cols), slice(cols - 1, None, cols), slice(-cols, None), slice(0, None, cols)
    insides = down[1], ink.width - across[-2], ink.height - down[-2], across[1]
    rule, width, closed = rules.close_clipped_sides, max(down[1] - down[0], 1), []
    for side, seams, inside, count in zip(sides, table.outer_seams(), insides, (cols, rows) * 2):
        is_missing = LINE not in seams or seams.count(CLEAR) > rule.doors
        closed.append(is_missing and inside <= width + rule.pixels)
        if closed[-1]:
            table.kinds[side] = bytes([LINE]) * count
    return all(closed[::2]) or all(closed[1::2])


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
    kinds, (rows, cols) = table.kinds, table.shape
    for (row, down), (col, across) in product(((0, 1), (rows - 1, -1)), ((0, 1), (cols - 1, -1))):
        at = row * cols + col
        if (kinds[at], kinds[at + across], kinds[at + down * cols]) == (CLEAR, HIDDEN, HIDDEN):
            kinds[at + across] = kinds[at + down * cols] = LINE


def _mazes_of(table: PatchTable, as_walls: bytes = AS_WALLS) -> list[Maze]:
    both = _with_posts(bytes(table.kinds.translate(as_walls)), table.shape[1])
    return [maze_of(memoryview(walls), table.shape, lattice=(1, 1)) for walls in both]


def _hidden_wall(table: PatchTable, maze: Maze) -> int | None:
    """The kind of seam that may be a wall, though it was taken as open."""
    seams, few = table.inner_seams(), rules.hidden_wall.seams
    if seams.count(HIDDEN) > max(few, seams.count(CLEAR)) and check(maze).loops:
        return HIDDEN
    for kind in (HIDDEN, MARKED):
        if 0 < seams.count(kind) <= few and check(maze).loops:
            closed = _mazes_of(table, AS_WALLS[:kind] + b"\1" + AS_WALLS[kind + 1 :])[0]
            if not check(closed).loops:
                return kind
    return None


def _may_be_filled_ends(patches: bytes) -> bool:
    return 0 < patches.count(SOLID) <= 2


def _is_thick(width: float, pair: Pair) -> bool:
    rule = rules.is_thick
    return width >= rule.share * min(ruling.pitch for ruling in pair) and width > rule.pixels


def _is_a_bare_frame(found: Finding) -> bool:
    return 1 not in found.drawn[1:-1, 1:-1]._flat


def _read(ink: Ink, table: PatchTable, borders: list[list[float]]) -> Finding | Doubt | None:
    patches, seams = table.patches(), table.inner_seams()
    if doubt := table.doubt(in_seams=True):
        return doubt
    if _may_be_filled_ends(patches):
        return table.doubt_at(table.kinds.index(SOLID))
    is_clipped = _close_clipped_sides(table, ink, borders)
    _close_covered_corners(table)
    maze, drawn = _mazes_of(table)
    if kind := _hidden_wall(table, maze):
        return table.doubt_at(table.kinds.index(kind))
    smudges = smudges_in(patches) + smudges_in(seams)
    return Finding(
        maze,
        borders[0],
        borders[1],
        smudges,
        has_lines=True,
        only_drawn=drawn,
        may_hide_doors=is_clipped,
    )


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
    stripes = [mended(each, own, width) for each, own in zip(edges, stripes)]
    axes = [_axis(*side, width) for side in zip(stripes, region.box, lengths)]
    for pair in _pairs(axes, width, shape):
        borders = [_borders(ruling, axis.marks, width) for ruling, axis in zip(pair, axes)]
        cuts = [_cuts(each, blur, length) for each, length in zip(borders, lengths)]
        if any(each != sorted(each) for each in borders):
            continue
        if _is_thick(width, pair):
            found = blocks.read_between(ink, borders[0], borders[1], blur)
            found = found._replace(has_lines=True) if isinstance(found, Finding) else found
        elif any(c != sorted(c) or any(map(int.__eq__, c[1::2], c[2::2])) for c in cuts):
            continue
        else:
            found = _read(ink, _walls_among_lines(ink, cuts), borders)
        is_bare = isinstance(found, Finding) and _is_a_bare_frame(found)
        yield None if is_bare and shape is None else found
