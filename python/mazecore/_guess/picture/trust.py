"""How far a grid that explains some pixels can be trusted to be the picture's maze."""

from enum import IntEnum

from ..._ask.analysis import check
from ..._sources import outline
from ..._sources.outline import margins_of, without_margins
from ..._values.maze import Maze
from .. import rules
from .findings import Finding
from .regions import Region

SURE_SIDE = 15  # a smaller grid can look like a maze by chance
LEAST_SIDE = 5  # two cells and their walls


class Trust(IntEnum):
    NONE = 0
    PLAIN = 1
    """It has no outer wall to show where it ends."""
    WALLED = 2
    MAZE = 3
    """One network of corridors, which no accident would give."""


def has_outer_wall(maze: Maze) -> bool:
    sides = maze._squares.sides()
    if min(maze.shape) <= 2 or not all(2 * side.count(1) > len(side) for side in sides):
        return False
    ring = b"".join(sides)
    return outline.is_closed(len(ring), ring.count(0)) and 0 in maze._flat


def proves_its_colours(maze: Maze) -> bool:
    rule = rules.proves_its_colours
    is_full = maze.tobytes().count(0) > rule.open * len(maze._flat)
    return min(maze.shape) >= rule.side and has_outer_wall(maze) and is_full


def _has_blank_margin(maze: Maze) -> bool:
    margins = margins_of(maze, 0)
    return all(margins) or (max(margins) > 1 and min(maze.shape) >= rules.has_blank_margin.side)


def _is_on_a_dark_page(found: Finding) -> bool:
    margins, floor = margins_of(found.maze, 1), without_margins(found.maze, 1)
    is_all_round = all(margins) and (min(margins[:2]) > 1 or min(margins[2:]) > 1)
    if not is_all_round or found.pitch <= 2 or min(floor.shape) <= 2:
        return False
    # Corridors run along each side, or just inside a side that has only a doorway.
    pairs = zip(floor._squares.sides(), floor[1:-1, 1:-1]._squares.sides())
    return all(any(2 * side.count(0) >= len(side) - 1 for side in pair) for pair in pairs)


def has_solid_margin(found: Finding) -> bool:
    margins = margins_of(found.maze, 1)
    is_on_two_sides = min(margins[:2]) > 1 or min(margins[2:]) > 1
    is_meant = found.is_exact and not _is_on_a_dark_page(found)
    return (is_on_two_sides or max(margins) > 2) and not is_meant


def is_a_frame(found: Finding) -> bool:
    rule = rules.is_a_frame
    lower = without_margins(found.drawn[int(rule.title * len(found.drawn)) :, :], 1)
    if not all(margins := margins_of(lower, 0)[1:]) or found.has_grid_lines:
        return False
    if sorted(margins)[1] > 1 + 2 * found.has_lines and not found.is_exact:
        return True
    core = without_margins(lower, 0)
    gaps = sum((b"\1" + side).count(b"\1\0") for side in core._squares.sides()[1:])
    is_chance = max(found.maze.shape) < SURE_SIDE and (found.is_exact or check(found.maze).perfect)
    return (
        core.shape[1] >= LEAST_SIDE
        and gaps <= max(2, 1 + rule.gaps * core.shape[1])
        and not is_chance
    )


def _has_doorways_only(maze: Maze) -> bool:
    rule, ring = rules.has_doorways_only, outline.ring_of(maze)
    return ring.count(0) <= max(2, min(rule.most, rule.share * len(ring)))


def _is_broken(found: Finding) -> bool:
    report = check(maze := found.maze)
    if found.smudges and report.components > 1:
        return True
    has_pieces = report.components - 2 > rules.is_broken.pieces * report.open
    return has_pieces or not (_has_doorways_only(maze) or report.perfect)


def _is_shaped(found: Finding, region: Region) -> bool:
    is_whole = region.is_all and not found.smudges and not any(margins_of(found.drawn, 0))
    return is_whole and not found.has_thick_walls and max(found.maze.shape) >= SURE_SIDE


def _of_walled(found: Finding, region: Region, has_shape: bool) -> Trust:
    maze = found.maze
    if has_shape:
        return Trust.MAZE if outline.is_network(maze) else Trust.WALLED
    if is_a_frame(found) or _is_on_a_dark_page(found):
        return Trust.NONE
    if not (_has_doorways_only(maze) or region.is_all):
        return Trust.NONE
    has_margin = has_solid_margin(found)
    if (has_margin and not found.is_exact) or (found.has_lines and _is_broken(found)):
        return Trust.NONE
    if found.has_thick_walls:  # or thin ones in the other colour, so that is tried too
        return Trust.WALLED if check(maze).perfect else Trust.NONE
    is_sure = _has_doorways_only(maze) and outline.is_network(found.drawn) and not has_margin
    return Trust.MAZE if is_sure else Trust.WALLED


def lacks_only_bounds(found: Finding) -> bool:
    """Whether a grid would do for a maze, if its size were known."""
    is_plain = not (found.smudges or found.has_lines or has_outer_wall(found.maze))
    return is_plain and found.maze.lattice is not None


def of_part(found: Finding, region: Region, has_shape: bool) -> Trust:
    """How far to trust a grid that was fitted to the box round its own ink."""
    if 0 not in found.maze._flat and not has_shape:
        return Trust.NONE
    if has_outer_wall(found.maze):
        return _of_walled(found, region, has_shape)
    if region.is_cut_out:
        return Trust.NONE
    if has_shape:
        has_bounds = True
    elif found.has_lines:
        has_bounds = _is_shaped(found, region)
    else:
        has_bounds = found.is_framed and (found.has_grid_lines or not _has_blank_margin(found.maze))
    return Trust.PLAIN if has_bounds else Trust.NONE


def of_whole(found: Finding) -> Trust:
    """How far to trust a grid of blocks that has no outer wall, and so must fill its picture."""
    maze = found.maze
    if found.has_lines or 0 not in maze._flat:
        return Trust.NONE
    if has_outer_wall(maze) or _has_blank_margin(maze):
        return Trust.NONE
    return Trust.MAZE if check(maze).perfect else Trust.PLAIN
