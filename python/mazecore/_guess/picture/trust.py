"""How far a grid that explains some pixels can be trusted to be the picture's maze."""

from enum import IntEnum
from typing import TypeAlias

from ..._ask.analysis import check
from ..._native.pixels import Box, Ink
from ..._sources import outline
from ..._values.maze import Maze
from .findings import Finding
from .palette import Picture, lightness_of
from .regions import Region, run_lengths

Span: TypeAlias = tuple[float, float]

FEW_SMUDGES = 2
SURE_SIDE = 15  # a smaller grid can look like a maze by chance
_FINE_PITCH = 5.5  # pixels per cell, which is two squares


class Trust(IntEnum):
    NONE = 0
    PLAIN = 1
    """It has no outer wall to show where it ends."""
    WALLED = 2
    MAZE = 3
    """One network of corridors, which no accident would give."""


def has_outer_wall(maze: Maze) -> bool:
    sides = maze._squares.sides()
    if min(maze.shape) < 3 or not all(2 * side.count(1) > len(side) for side in sides):
        return False
    ring = b"".join(sides)
    return outline.is_closed(len(ring), ring.count(0)) and 0 in maze._flat


def proves_its_colours(maze: Maze) -> bool:
    """Whether a maze in unusual colours is large, walled and open enough to be believed."""
    is_full = 4 * maze.tobytes().count(0) > len(maze._flat)
    return min(maze.shape) >= 7 and has_outer_wall(maze) and is_full


def margins_of(maze: Maze, value: int) -> list[int]:
    """How many lines have only that value, at the top, bottom, left and right."""
    (rows, cols), squares, other = maze.shape, maze.tobytes(), 1 - value

    def count(columns: range) -> int:
        return next((n for n, col in enumerate(columns) if other in squares[col::cols]), cols)

    above, below = squares.find(other) // cols, rows - 1 - squares.rfind(other) // cols
    return [above, below, count(range(cols)), count(range(cols)[::-1])]


def has_blank_margin(maze: Maze) -> bool:
    """Whether the open edges are a margin. One blank line of squares may be a corridor."""
    margins = margins_of(maze, 0)
    return all(margins) or (max(margins) > 1 and min(maze.shape) > 3)


def has_solid_margin(found: Finding) -> bool:
    margins = margins_of(found.maze, 1)
    is_on_two_sides = min(margins[:2]) > 1 or min(margins[2:]) > 1
    is_meant = found.is_exact and has_thin_walls(_without_margins(found.maze, 1))
    return (is_on_two_sides or max(margins) > 2) and not is_meant


def _without_margins(maze: Maze, value: int) -> Maze:
    (top, bottom, left, right), (rows, cols) = margins_of(maze, value), maze.shape
    return maze[top : rows - bottom, left : cols - right] if 1 - value in maze._flat else maze


def is_a_frame(found: Finding) -> bool:
    """Whether something stands free inside the outer wall, as a maze does in a window."""
    lower = _without_margins(found.drawn[2 * len(found.drawn) // 5 :, :], 1)  # below any title
    if not all(margins := margins_of(lower, 0)[1:]) or found.has_grid_lines:
        return False
    if sorted(margins)[1] > 1 + 2 * found.has_lines and not found.is_exact:
        return True
    core = _without_margins(lower, 0)
    gaps = b"".join(core._squares.sides()[1:]).count(0)
    is_chance = max(found.maze.shape) < SURE_SIDE and (found.is_exact or check(found.maze).perfect)
    return core.shape[1] >= 5 and gaps <= 1 + core.shape[1] // 16 and not is_chance


def has_thin_walls(maze: Maze) -> bool:
    squares = Ink(maze.tobytes(), *maze.shape, b"\0\xff".ljust(256, b"\0"))
    walls = run_lengths(squares, squares.whole)[1]
    return 3 * walls[1] >= max(walls.values(), default=0)


def has_own_wall(found: Finding, region: Region) -> bool:
    """Whether the outer wall is as thick as the others, and so is no margin."""
    box, slack = region.box, 2 + found.pitch / 8
    is_cropped = any(
        len(side) > cuts[-1] - cuts[0] + slack
        for side, cuts in zip(box, (found.down, found.across))
    )
    return max(margins_of(found.maze, 1)) == 1 and not region.is_cut_out and not is_cropped


def inverted_inside(maze: Maze) -> Maze | None:
    """The maze whose walls are this one's corridors, if one of those runs all the way round."""
    inner = outline.inverse(_without_margins(maze, 1))
    if min(inner.shape) < 5 or outline.ring_of(inner).count(0) > 2:
        return None
    floor = inner[1:-1, 1:-1]
    sides = outline.ring_of(floor)
    return inner if 2 * sides.count(0) > len(sides) else None


def _is_filled(ink: Ink, found: Finding, at: float, square: Span, is_down: bool) -> bool:
    """Whether there is wall at a place beyond the maze, in line with one of its squares."""

    def is_inked(sideways: float) -> bool:
        y, x = (at, sideways) if is_down else (sideways, at)
        is_inside = 0 <= y < ink.height and 0 <= x < ink.width
        return is_inside and ink.shades[ink.pixels[int(y) * ink.width + int(x)]] >= 100

    start, stop = square
    if found.has_lines and stop - start < 0.3 * found.pitch:
        return any(is_inked((start + stop) / 2 + offset) for offset in (-1, 0, 1))
    return all(is_inked(start + part * (stop - start)) for part in (0.25, 0.75))  # unlike a tick


def goes_on(ink: Ink, found: Finding) -> bool:
    """Whether walls lead on from a side, as they do from a part of a larger maze."""
    is_walled = has_outer_wall(found.maze)
    for along, sideways in ((found.down, found.across), (found.across, found.down)):
        squares, is_down = list(zip(sideways, sideways[1:])), along is found.down
        for end, way in ((along[0], -1), (along[-1], 1)):
            first, *others = (end + way * found.pitch * part for part in (0.25, 0.4, 0.6, 0.8))
            near = [square for square in squares if _is_filled(ink, found, first, square, is_down)]
            if not is_walled and 8 * len(near) > len(squares):
                return True
            leading = [
                s for s in near if all(_is_filled(ink, found, at, s, is_down) for at in others)
            ]
            is_margin = 10 * len(near) >= 9 * len(squares)
            if not is_margin and (len(leading) >= 2 or {squares[0], squares[-1]} & set(leading)):
                return True
    return False


def _is_smoothed(picture: Picture) -> bool:
    """Whether much of it is in many tones between its darkest and its lightest."""
    tones = [(lightness_of(c), count) for c, count in zip(picture.colours, picture.counts) if count]
    (darkest, _), (lightest, _) = min(tones), max(tones)
    margin = (lightest - darkest) / 7
    between = [count for tone, count in tones if darkest + margin < tone < lightest - margin]
    return len(between) > 2 and 6 * sum(between) > len(picture.pixels)


def is_too_fine(picture: Picture, found: Finding, has_shape: bool) -> bool:
    """Whether a grid of tiny, resampled squares lacks the proof of being one connected maze.

    At two pixels per square, smoothing can close a corridor and leave no pixel in doubt. In a
    small grid, thin lines cannot then be told from blocks at all.
    """
    is_uneven = not has_shape and abs(found.pitch - round(found.pitch)) > 0.02
    if found.pitch >= _FINE_PITCH or not ((is_smoothed := _is_smoothed(picture)) or is_uneven):
        return False
    is_small = min(found.maze.shape) < SURE_SIDE
    is_guess = is_smoothed and is_small and found.has_lines and not has_shape
    return is_guess or not (found.maze.lattice and check(found.maze).components == 1)


def _detail_in(ink: Ink, box: Box) -> int:
    return sum(sum(profile.rise[1:]) + sum(profile.fall[:-1]) for profile in ink.profiles(box))


def hides_detail(picture: Picture, ink: Ink, found: Finding) -> bool:
    """Whether a small grid is a mere detail, or leaves out most of what is drawn over it."""
    box = Box(*(whole[side.start : side.stop] for side, whole in zip(found.box, ink.whole)))
    if max(found.maze.shape) >= SURE_SIDE or not all(box):
        return False
    if 30 * found.area < len(picture.pixels):
        return True
    everything = picture.ink(lambda colour: 1 - lightness_of(colour))
    return _detail_in(everything, box) > 4 * _detail_in(ink, box)


def _of_walled(found: Finding, region: Region, has_shape: bool) -> Trust:
    maze, is_clean = found.maze, found.smudges <= FEW_SMUDGES
    if has_shape:
        return Trust.MAZE if outline.is_network(maze) else Trust.WALLED if is_clean else Trust.NONE
    ring = outline.ring_of(maze)
    has_doorways_only = ring.count(0) <= max(2, min(4, len(ring) // 40))
    if is_a_frame(found) or not (has_doorways_only or region.is_all):
        return Trust.NONE
    has_margin = has_solid_margin(found)
    report = check(maze)
    is_broken = 16 * (report.components - 2) > report.open or not (
        has_doorways_only or report.perfect
    )
    if found.has_lines and (has_margin or is_broken):
        return Trust.NONE
    if found.has_thick_walls:  # or thin ones in the other colour, so that is tried too
        return Trust.WALLED if is_clean and report.perfect else Trust.NONE
    is_sure = has_doorways_only and (is_clean or min(maze.shape) > 8)
    if is_sure and outline.is_network(found.drawn) and not has_margin:
        return Trust.MAZE
    return Trust.WALLED if is_clean else Trust.NONE


def of_part(found: Finding, region: Region, has_shape: bool) -> Trust:
    """How far to trust a grid that was fitted to the box round its own ink."""
    if 0 not in found.maze._flat and not has_shape:
        return Trust.NONE
    if found.has_lines and not has_shape and not has_thin_walls(found.maze):
        return Trust.NONE
    if has_outer_wall(found.maze):
        return _of_walled(found, region, has_shape)
    if found.smudges > FEW_SMUDGES or region.is_cut_out:
        return Trust.NONE
    if has_shape:
        has_bounds = True
    elif found.has_lines:  # a maze in the shape of something
        has_bounds = region.is_all and not found.smudges and not any(margins_of(found.drawn, 0))
        has_bounds &= not found.has_thick_walls and max(found.maze.shape) >= SURE_SIDE
    else:
        has_bounds = found.is_framed and (found.has_grid_lines or not has_blank_margin(found.maze))
    return Trust.PLAIN if has_bounds else Trust.NONE


def of_whole(found: Finding) -> Trust:
    """How far to trust a grid of blocks that has no outer wall, and so must fill its picture."""
    maze = found.maze
    if found.smudges > FEW_SMUDGES or found.has_lines or 0 not in maze._flat:
        return Trust.NONE
    if has_outer_wall(maze) or has_blank_margin(maze):
        return Trust.NONE
    return Trust.MAZE if check(maze).perfect else Trust.PLAIN
