"""Fits a grid of blocks, each of which is a square."""

from collections import Counter
from collections.abc import Iterator
from itertools import compress, product
from math import ceil, gcd

from ..._base.arguments import Shape
from ..._native.pixels import BESIDE, CLEAR, DOUBTFUL, EDGE_HEIGHT, LINE, SOLID, Box, Ink
from ..._values.maze import maze_of
from .. import rules
from .findings import AS_WALLS, Doubt, Finding, PatchTable, smudges_in
from .regions import SAMPLED_LINES, Region, run_lengths
from .rulings import Axis, Edges, Pair, Ruling, is_square, pairs_of, usual_width

LEAST_PITCH = 2.4  # below this, several counts of squares suit the same edges
_FEW_SQUARES = 32  # along a side; so few need not show every line of their grid
_SEAM_DOUBT = 64, 100
_SEAM_PITCH = 5  # pixels; smaller blocks have no room for lines between them
_AT_THE_EDGE = 1.5  # pixels
_LEAST_SHARE = 0.7  # of the edges, which must lie on a ruling
GREY = range(96, 160)
"""The shades that are neither wall nor open."""
_KIND_OF_SHADE = bytes([CLEAR] * GREY.start + [DOUBTFUL] * len(GREY)).ljust(256, bytes([SOLID]))


def _cuts_inside(places: list[float], blur: float, length: int) -> list[int]:
    """Each block without its rim, where smoothing and grid lines are."""
    cuts = [max(0, min(length - 1, round(places[0] - 1)))]
    for start, stop in zip(places, places[1:]):
        size, middle = stop - start, (start + stop) / 2
        rim = (
            max(1.2, size / 6, min(blur / 2, 0.36 * size)) if size >= LEAST_PITCH or blur > 1 else 0
        )
        reach = max(0.5, size / 2 - rim)
        first = min(max(cuts[-1], ceil(middle - reach - 0.5)), length - 1)
        cuts += [first, min(length, max(first + 1, ceil(middle + reach - 0.5)))]
    return [*cuts, max(cuts[-1], min(length, round(places[-1] + 1)))]


def _has_some_lines(seams: bytes) -> bool:
    lined, clear = seams.count(LINE), seams.count(CLEAR)
    return min(lined, clear) > rules.has_some_lines.share * (lined + clear)


def _has_light_lines(ink: Ink, cuts: list[list[int]], patches: bytes) -> bool:
    if patches.count(SOLID) <= rules.has_light_lines.solid * len(patches):
        return False
    return _has_some_lines(PatchTable.of(ink.inverse(), cuts, _SEAM_DOUBT).inner_seams())


def read_between(
    ink: Ink, down: list[float], across: list[float], blur: float
) -> Finding | Doubt | None:
    """Reads the blocks between these lines. It is None if thin walls make a maze of their own."""
    cuts = [_cuts_inside(down, blur, ink.height), _cuts_inside(across, blur, ink.width)]
    if any(each != sorted(each) for each in cuts):
        return None
    least_side = _SEAM_PITCH * (min(len(down), len(across)) - 1)
    has_seams = min(down[-1] - down[0], across[-1] - across[0]) >= least_side
    table = PatchTable.of(ink, cuts, _SEAM_DOUBT if has_seams else None)
    if doubt := table.doubt(in_seams=False):
        return doubt
    seams, patches = table.inner_seams(), table.patches()
    if _has_some_lines(seams) or (has_seams and _has_light_lines(ink, cuts, patches)):
        return None
    rim = b"".join(table.outer_seams())
    maze = maze_of(memoryview(patches.translate(AS_WALLS)), (len(down) - 1, len(across) - 1))
    is_framed = has_seams and not rim.translate(None, bytes([LINE, BESIDE]))
    return Finding(
        maze,
        down,
        across,
        smudges_in(patches),
        is_framed=is_framed,
        has_grid_lines=seams.count(LINE) > seams.count(CLEAR),
    )


def read_pixels(ink: Ink, box: Box) -> Finding | Doubt:
    starts = range(box.down.start * ink.width, box.down.stop * ink.width, ink.width)
    rows = b"".join(ink.pixels[at + box.across.start : at + box.across.stop] for at in starts)
    kinds = rows.translate(ink.shades.translate(_KIND_OF_SHADE))
    if (at := kinds.find(DOUBTFUL)) >= 0:
        y, x = divmod(at, len(box.across))
        return Doubt(box.across[x], box.down[y], kinds.count(DOUBTFUL), len(kinds))
    down, across = (list(map(float, range(side.start, side.stop + 1))) for side in box)
    maze = maze_of(memoryview(kinds), (len(box.down), len(box.across)))
    return Finding(maze, down, across, 0, is_exact=True)


def _has_single_squares(runs: tuple[Counter[int], Counter[int]], pitch: int) -> bool:
    share = rules.has_single_squares.share
    return all(each and each[pitch] >= share * max(each.values()) for each in runs)


def _lacks_single_squares(runs: tuple[Counter[int], Counter[int]], pitch: int) -> bool:
    share = rules.lacks_single_squares.share
    return all(each[pitch] < share * max(each.values(), default=1) for each in runs)


def _changes(region: Region) -> list[list[int]]:
    """The offsets of the lines that differ from the one before."""
    return [
        list(compress(range(len(each.rise)), map(max, each.rise, each.fall)))
        for each in region.profiles
    ]


def _repeats_lines(region: Region, changes: list[list[int]], runs: int) -> bool:
    rule, sides = rules.repeats_lines, [len(side) for side in region.box]
    lines = sum(min(SAMPLED_LINES, side) for side in sides)
    is_busy = min(sides) >= rule.side and runs >= rule.runs * lines
    return is_busy and all(
        side - len(each) > rule.share * side for side, each in zip(sides, changes)
    )


def exact(ink: Ink, region: Region, is_known: bool = False) -> tuple[Finding | Doubt | None, bool]:
    """The largest equal blocks that every edge suits, and whether they are clearly the squares.

    `is_known` says that the thinnest common feature is one square wide.
    """
    changes, sides = _changes(region), [len(side) for side in region.box]
    pitch = gcd(*sides, *changes[0], *changes[1])
    runs = run_lengths(ink, region.box)
    is_clear = _has_single_squares(runs, pitch)
    if is_known and _lacks_single_squares(runs, pitch):
        return None, False
    is_small = is_known or max(sides) <= _FEW_SQUARES * pitch
    if pitch == 1:
        is_enlarged = not is_known and _repeats_lines(region, changes, runs[1].total())
        is_fit = (is_clear or is_small) and not is_enlarged
        return read_pixels(ink, region.box) if is_fit else None, is_clear
    shows_grid = all(2 * pitch * len(each) >= side for side, each in zip(sides, changes))
    if not (is_clear or is_small or shows_grid):
        return None, False
    down, across = (list(map(float, range(s.start, s.stop + 1, pitch))) for s in region.box)
    found = read_between(ink, down, across, 0)
    return found._replace(is_exact=True) if isinstance(found, Finding) else found, is_clear


def _without_grid_lines(edges: Edges) -> float:
    """How far each rise must move on, and each fall back, to meet in the middle of a grid line."""
    times = rules.without_grid_lines.times
    wall, paper = (usual_width(edges.stripes(of_paper)) for of_paper in (False, True))
    return wall / 2 if 0 < times * wall < paper else -paper / 2 if 0 < times * paper < wall else 0


def _axis(edges: Edges, side: range, shift: float, is_whole: bool) -> Axis:
    marks = [
        edge._replace(place=edge.place + sign * shift)
        for sign, each in zip((1, -1), edges)
        for edge in each
        if side.start + _AT_THE_EDGE < edge.place < side.stop - _AT_THE_EDGE
    ]
    ends = side.start, side.stop
    if not is_whole and edges.rises and edges.falls:
        # In a smoothed picture the first edge is a little way inside the first ink.
        rise, fall = edges.rises[0], edges.falls[-1]
        first = rise.place if rise.place - side.start <= rise.width else side.start
        last = fall.place if side.stop - fall.place <= fall.width else side.stop
    else:
        first, last = ends
    spans = [(first + part * shift, last - part * shift) for part in ((1, 0) if shift else (0,))]
    return Axis(marks, [span for span in spans if span[1] > span[0]])


def blur_of(edges: list[Edges]) -> float:
    return usual_width([edge for each in edges for edge in each.rises + each.falls])


def _shows_grid(pair: Pair) -> bool:
    rule, (_, _, steps, shares, used) = rules.shows_grid, zip(*pair)
    are_few = max(steps) <= _FEW_SQUARES and pair[0].pitch >= rule.pitch and min(shares) > rule.all
    return min(shares) >= _LEAST_SHARE and (min(used) >= rule.used or are_few)


def _has_more_edges(region: Region, found: Finding, pair: Pair) -> bool:
    if pair[0].pitch >= rules.has_more_edges.pitch:
        return False
    squares, cols = int.from_bytes(found.maze._flat, "big"), found.maze.shape[1]
    changes = ((squares ^ squares << 8 * step).bit_count() for step in (cols, 1))
    expected = EDGE_HEIGHT * sum(n * r.pitch for n, r in zip(changes, pair[::-1]))
    rim = EDGE_HEIGHT * 2 * len(region.box.down)  # which the shift along rows leaves out
    shown = sum(sum(each.rise + each.fall) for each in region.profiles)
    return shown > rules.has_more_edges.times * expected + rim


def fitted(ink: Ink, region: Region, edges: list[Edges]) -> Iterator[Finding | Doubt | None]:
    is_whole, seen = region.box == ink.whole, set()
    shifts = [_without_grid_lines(each) for each in edges]
    for shift in dict.fromkeys([0, max(shifts, key=abs)]):
        down, across = (_axis(e, side, shift, is_whole) for e, side in zip(edges, region.box))
        for pair in filter(_shows_grid, pairs_of(down, across, LEAST_PITCH)):
            if pair not in seen:
                seen.add(pair)
                blur = max(blur_of(edges), 2 * abs(shift) + 2 if shift else 0)
                found = read_between(ink, pair[0].places(), pair[1].places(), blur)
                if not (isinstance(found, Finding) and _has_more_edges(region, found, pair)):
                    yield found


def _placements(axis: Axis, length: int, steps: int) -> list[Ruling]:
    """A maze with no outer wall may have a line of open squares outside its ink, on any side."""
    first, last = axis.spans[0]
    spans = [(0.0, float(length))]
    for before, after in product((0, 1), repeat=2):
        if steps > before + after:
            pitch = (last - first) / (steps - before - after)
            spans.append((first - before * pitch, last + after * pitch))
    inside = [span for span in spans if span[0] >= -1 and span[1] <= length + 1]
    rulings = [Axis(axis.marks, [span]).ruling(steps) for span in inside]
    return [
        r for r in rulings if r.pitch >= 1 and (r.share >= _LEAST_SHARE or r.pitch < LEAST_PITCH)
    ]


def with_shape(
    ink: Ink, region: Region, edges: list[Edges], shape: Shape
) -> Iterator[Finding | Doubt | None]:
    """The likeliest first: square squares, then no margin, then even margins."""
    shift = max(map(_without_grid_lines, edges), key=abs)
    pairs: list[Pair] = []
    for each in dict.fromkeys([0, shift]):
        axes = [_axis(e, side, each, False) for e, side in zip(edges, region.box)]
        if all(axis.spans for axis in axes):
            sides = zip(axes, (ink.height, ink.width), shape)
            down, across = (_placements(*side) for side in sides)
            pairs += product(down, across)

    def rank(pair: Pair) -> tuple[bool, bool, int]:
        margins = [(r.first, len(s) - r.places()[-1]) for r, s in zip(pair, ink.whole)]
        has_margin = any(round(margin) for both in margins for margin in both)
        return not is_square(pair), has_margin, round(sum(abs(a - b) for a, b in margins))

    for pair in sorted(dict.fromkeys(pairs), key=rank):
        yield read_between(ink, pair[0].places(), pair[1].places(), blur_of(edges))
