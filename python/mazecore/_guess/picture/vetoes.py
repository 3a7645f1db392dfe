"""The reasons to reject a grid that fits its pixels. `rules` says what each one is for."""

from collections import Counter
from itertools import compress, islice, product
from math import dist, prod
from typing import NamedTuple

from ..._ask.analysis import check
from ..._base.errors import Advice, FormatError, Message, Option
from ..._native.pixels import OTHER_COLOUR, Box, Ink
from ..._sources import outline
from ..._values.maze import Maze, maze_of
from .. import rules
from . import trust
from .blocks import LEAST_PITCH
from .findings import Doubt, Finding
from .palette import Picture, lightness_of
from .regions import Region


class Candidate(NamedTuple):
    picture: Picture
    ink: Ink
    found: Finding
    region: Region
    has_shape: bool
    knows_walls: bool
    near_miss: Doubt | None
    """Where an earlier fit, which suited nearly all the picture, could not tell wall from open."""


def _is_filled(
    ink: Ink, found: Finding, at: float, square: tuple[float, float], is_down: bool
) -> bool:
    """Whether there is wall at a place beyond the maze, in line with one of its squares."""

    def is_inked(sideways: float) -> bool:
        y, x = (at, sideways) if is_down else (sideways, at)
        is_inside = 0 <= y < ink.height and 0 <= x < ink.width
        return is_inside and ink.shades[ink.pixels[int(y) * ink.width + int(x)]] >= rule.shade

    (start, stop), rule = square, rules.goes_on
    if found.has_lines and stop - start < rules.is_thick.share * found.pitch:
        return any(is_inked((start + stop) / 2 + offset) for offset in (-1, 0, 1))
    return all(is_inked(start + part * (stop - start)) for part in (0.25, 0.75))  # unlike a tick


def goes_on(ink: Ink, found: Finding) -> bool:
    rule, is_walled = rules.goes_on, trust.has_outer_wall(found.maze)
    for along, sideways in ((found.down, found.across), (found.across, found.down)):
        squares, is_down = list(zip(sideways, sideways[1:])), along is found.down
        for end, way in ((along[0], -1), (along[-1], 1)):
            first, *others = (end + way * found.pitch * part for part in (0.25, 0.4, 0.6, 0.8))
            near = [square for square in squares if _is_filled(ink, found, first, square, is_down)]
            if not is_walled and len(near) > rule.share * len(squares):
                return True
            # A wall touches the maze, and a word beside it does not.
            touching = [
                square
                for square in near
                if any(_is_filled(ink, found, end + way * gap, square, is_down) for gap in (1, 2))
                and _is_filled(ink, found, others[0], square, is_down)
            ]
            leading = [
                s for s in touching if all(_is_filled(ink, found, at, s, is_down) for at in others)
            ]
            is_margin = len(near) >= rule.margin * len(squares)
            # One thin line can be an arrow, but one whole block is a wall.
            leads_on = len(leading) > found.has_lines
            if not is_margin and (leads_on or {squares[0], squares[-1]} & set(touching)):
                return True
    return False


def _is_cut_off(it: Candidate) -> bool:
    is_all = it.region.is_all and it.found.area > rules.goes_on.margin * prod(
        map(len, it.region.box)
    )
    return not is_all and goes_on(it.ink, it.found)


def is_complete(found: Finding) -> bool:
    (rows, cols), rule = found.maze.shape, rules.is_complete
    is_detailed = rows * cols >= rule.squares and min(rows, cols) >= trust.LEAST_SIDE
    return is_detailed and not found.smudges and not trust.has_solid_margin(found)


def _passes_over_a_doubt(it: Candidate) -> bool:
    doubt, found = it.near_miss, it.found
    if not doubt or (found.has_lines and not found.has_thick_walls):
        return bool(doubt) and not check(found.maze).perfect
    is_fine = found.pitch <= 2 * LEAST_PITCH and not outline.is_network(found.maze)
    return is_fine or (doubt.is_grey and bool(found.maze[found.square_at(doubt.y, doubt.x)]))


def _detail_in(ink: Ink, box: Box) -> int:
    return sum(sum(profile.rise[1:]) + sum(profile.fall[:-1]) for profile in ink.profiles(box))


def _hides_detail(it: Candidate) -> bool:
    rule, found = rules.hides_detail, it.found
    box = Box(*(whole[side.start : side.stop] for side, whole in zip(found.box, it.ink.whole)))
    if max(found.maze.shape) >= trust.SURE_SIDE or not all(box):
        return False
    if found.area < rule.share * len(it.picture.pixels):
        return True
    everything = it.picture.ink(lambda colour: 1 - lightness_of(colour))
    return _detail_in(everything, box) > rule.times * _detail_in(it.ink, box)


def _is_smoothed(picture: Picture) -> bool:
    """Whether much of it is in many tones between its darkest and its lightest."""
    tones = [(lightness_of(c), count) for c, count in zip(picture.colours, picture.counts) if count]
    (darkest, _), (lightest, _), rule = min(tones), max(tones), rules.is_too_fine
    margin = rule.tone * (lightest - darkest)
    between = [count for tone, count in tones if darkest + margin < tone < lightest - margin]
    return len(between) > 2 and sum(between) > rule.smoothed * len(picture.pixels)


def _is_too_fine(it: Candidate) -> bool:
    rule, found = rules.is_too_fine, it.found
    is_uneven = not it.has_shape and abs(found.pitch - round(found.pitch)) > rule.uneven
    if found.pitch >= rule.pitch or not ((is_smoothed := _is_smoothed(it.picture)) or is_uneven):
        return False
    is_small = min(found.maze.shape) < trust.SURE_SIDE
    is_guess = is_smoothed and is_small and found.has_lines and not it.has_shape
    return is_guess or not (found.maze.lattice and check(found.maze).components == 1)


def _without_repeats(squares: bytes, cols: int) -> tuple[bytes, list[int]]:
    """The columns of the rows that differ from the one before, and the numbers of those rows."""
    rows = [squares[at : at + cols] for at in range(0, len(squares), cols)]
    firsts = [0, *compress(range(1, len(rows)), map(bytes.__ne__, rows, rows[1:]))]
    kept = b"".join(map(rows.__getitem__, firsts))
    return b"".join(kept[col::cols] for col in range(cols)), firsts


def _has_wide_parts(maze: Maze) -> bool:
    """Whether any four squares that meet at a corner are all wall, or all open."""
    (rows, cols), squares = maze.shape, int.from_bytes(maze._flat, "little")
    sums = squares + (squares >> 8) + (squares >> 8 * cols) + (squares >> 8 * cols + 8)
    table = bytearray(sums.to_bytes(rows * cols, "little")[:-cols])
    del table[cols - 1 :: cols]
    return bool(table.translate(None, bytes([1, 2, 3])))


def is_enlarged(found: Finding) -> bool:
    maze = found.maze
    if found.pitch > 2 or not _has_wide_parts(maze):
        return False
    turned, tops = _without_repeats(maze.tobytes(), maze.shape[1])
    squares, lefts = _without_repeats(turned, len(tops))
    original = maze_of(memoryview(squares), (len(tops), len(lefts)))
    # Corridors that are all two or three walls wide are meant to be, and so are solid margins.
    periods = range(3, int(rules.is_in_whole_squares.times) + 2)
    is_meant = any(all(first % period <= 1 for first in tops + lefts) for period in periods)
    is_meant |= not _has_wide_parts(outline.without_margins(maze, 1)) and maze.lattice is not None
    is_thin = min(original.shape) > 2 and not _has_wide_parts(original)
    is_tiny = prod(maze.shape) <= rules.is_enlarged.pixels * prod(original.shape)
    return is_thin and is_tiny and not is_meant and check(original).components == 1


def _has_own_wall(found: Finding, region: Region) -> bool:
    """Whether the outer wall is as thick as the others, and so is no margin."""
    slack, sides = 2 + found.pitch / 8, zip(region.box, (found.down, found.across))
    is_cropped = any(len(side) > cuts[-1] - cuts[0] + slack for side, cuts in sides)
    return max(outline.margins_of(found.maze, 1)) == 1 and not region.is_cut_out and not is_cropped


def _inverted_inside(maze: Maze) -> Maze | None:
    """The maze whose walls are this one's corridors, if one of those runs all the way round."""
    inner = outline.inverse(outline.without_margins(maze, 1))
    if min(inner.shape) < trust.LEAST_SIDE or outline.ring_of(inner).count(0) > 2:
        return None
    sides = outline.ring_of(inner[1:-1, 1:-1])
    return inner if 2 * sides.count(0) > len(sides) else None


def _with_marks_as_walls(it: Candidate) -> Maze:
    """If the colours are the wrong way round, marks stand in what this grid takes for walls."""
    maze = it.found.maze
    if OTHER_COLOUR not in it.ink.shades or 0 not in maze._flat:
        return maze
    floor = it.found.floor_colours(it.picture).most_common(1)[0][0]
    is_mark = bytes(
        shade == OTHER_COLOUR and dist(colour, floor) >= rules.stands_out.contrast
        for colour, shade in zip(it.picture.colours, it.ink.shades)
    )
    marked = it.found.middles(it.picture).translate(is_mark.ljust(256, b"\0"))
    walls, marks = (int.from_bytes(each, "big") for each in (maze._flat, marked))
    return maze_of(memoryview((walls | marks).to_bytes(len(maze._flat), "big")), maze.shape)


def _is_cut_by_spots(it: Candidate, inner: Maze) -> bool:
    """Spots that are like the floor were not told from it, and stand in the inner maze as walls."""
    report = check(inner)
    is_cut = report.components <= rules.is_turned_wrong.pieces and not report.loops
    return it.picture.colour_count > 2 and outline.has_ring(inner) and is_cut


def _is_turned_wrong(it: Candidate) -> bool:
    found, maze = it.found, it.found.maze
    if it.knows_walls:
        return False
    if not (
        inner := _inverted_inside(filled := _with_marks_as_walls(it)) or _inverted_inside(maze)
    ):
        return False
    is_tree = prod(maze.shape) < trust.SURE_SIDE**2 and maze.lattice and check(maze).perfect
    if not trust.has_outer_wall(maze):
        return it.picture.colour_count > 2 or (outline.fills_its_wall(inner) and not is_tree)
    if found.has_thick_walls:
        return True
    if _has_own_wall(found, it.region):
        return (outline.fills_its_wall(inner) or _is_cut_by_spots(it, inner)) and not is_tree
    if is_tree and check(inner).perfect:
        dark, light = (Option("wall", 1), " for dark walls"), (Option("wall", 0), " for light ones")
        raise FormatError(Message("ambiguous: either colour could be wall", Advice(dark, light)))
    return not (is_tree and filled != maze)


def _without_spots(maze: Maze) -> Maze:
    """Opens the cells of a maze without a border, if so few are wall that they can be spots."""
    squares, cols = bytearray(maze._flat), maze.shape[1]
    for at in range(0, len(squares), 2 * cols):
        squares[at : at + cols : 2] = bytes((cols + 1) // 2)
    spots = maze.tobytes().count(1) - squares.count(1)
    is_few = spots <= rules.takes_a_spot_for_wall.most
    return maze_of(memoryview(squares), maze.shape) if is_few else maze


def _is_inverse_of_a_maze(it: Candidate) -> bool:
    maze = it.found.maze
    if it.knows_walls or outline.ring_of(maze).count(0) <= 2 or check(maze).components <= 1:
        return False
    inverse, is_marked = outline.inverse(_with_marks_as_walls(it)), it.picture.colour_count > 2
    inverse = _without_spots(inverse) if is_marked else inverse
    report = check(inverse)
    pieces = rules.is_turned_wrong.pieces if is_marked else 1
    is_large = min(maze.shape) >= trust.LEAST_SIDE
    return (
        is_large and inverse.lattice == (0, 0) and not report.loops and report.components <= pieces
    )


def _has_doubled_wall(it: Candidate) -> bool:
    maze = it.found.maze
    if (it.region.is_all and not it.found.has_lines) or it.has_shape or min(maze.shape) <= 2:
        return False
    sides = maze[1:-1, 1:-1]._squares.sides()
    return any(side.count(1) > rules.has_doubled_wall.share * len(side) for side in sides)


def _may_have_lost_a_door(it: Candidate) -> bool:
    found, ink, rule = it.found, it.ink, rules.may_have_lost_a_door
    if not found.has_lines or found.has_thick_walls or outline.ring_of(found.maze).count(0) != 1:
        return False
    ys, xs = (
        (int(cuts[0] - rule.pixels), int(cuts[-1] + rule.pixels))
        for cuts in (found.down, found.across)
    )
    return all(
        0 <= y < ink.height
        and 0 <= x < ink.width
        and ink.shades[ink.pixels[y * ink.width + x]] >= rule.shade
        for y, x in product(ys, xs)
    )


def _takes_a_spot_for_wall(it: Candidate) -> bool:
    found, rule, cols = it.found, rules.takes_a_spot_for_wall, it.found.maze.shape[1]
    starts, squares = range(cols, len(found.maze._flat), 2 * cols), found.maze.tobytes()
    cells = b"".join(squares[at + 1 : at + cols : 2] for at in starts)
    if not 0 < cells.count(1) <= rule.most or it.picture.colour_count <= 2:
        return False
    middles, colours = found.middles(it.picture), it.picture.colours
    wall = Counter(islice(compress(middles, squares), 1000)).most_common(1)[0][0]
    filled = compress(b"".join(middles[at + 1 : at + cols : 2] for at in starts), cells)
    return any(dist(colours[each], colours[wall]) >= rule.contrast for each in filled)


def is_vetoed(it: Candidate) -> bool:
    vetoes = (
        _is_cut_off,
        _passes_over_a_doubt,
        _hides_detail,
        _is_too_fine,
        _is_inverse_of_a_maze,
        _has_doubled_wall,
        _may_have_lost_a_door,
        _takes_a_spot_for_wall,
        _is_turned_wrong,
    )
    return any(veto(it) for veto in vetoes)
