"""Tries each colouring, region and kind of grid, and takes the reading that can be trusted most."""

from collections.abc import Iterator

from ..._ask.analysis import check
from ..._base.arguments import Shape
from ..._base.errors import FormatError, Message, Option
from ..._native.pixels import Box, Ink
from ..._sources import outline
from ..._values.maze import Maze
from . import blocks, lines, trust
from .findings import Doubt, Finding, ends_in
from .palette import Colouring, Picture, colourings, lightness_of
from .regions import Region, regions
from .rulings import Edges
from .trust import Trust


def _is_in_whole_squares(found: Finding) -> bool:
    """Corridors that are just two or three walls wide are so many squares, as in Moving AI maps."""
    cuts = found.across[-5:-2] if len(found.across) > 6 else found.across[1:4]
    narrow, wide = sorted(b - a for a, b in zip(cuts, cuts[1:]))
    return any(abs(wide - times * narrow) < 0.01 for times in (1, 2, 3))


def _fits(ink: Ink, region: Region, shape: Shape | None) -> Iterator[Finding | Doubt | None]:
    edges = [Edges.of(profile) for profile in region.profiles]
    if shape:
        yield from blocks.with_shape(ink, region, edges, shape)
        yield from lines.fitted(ink, region, edges, shape)
        return
    exact, is_clear = blocks.exact(ink, region)
    if is_clear and isinstance(exact, Finding):
        yield exact
        return
    for found in lines.fitted(ink, region, edges, None):
        if isinstance(found, Finding) and _is_in_whole_squares(found):
            whole_squares = blocks.exact(ink, region, is_known=True)[0]
            found = whole_squares if isinstance(whole_squares, Finding) else found
        yield found
        if isinstance(found, Finding) and not found.smudges and outline.is_network(found.drawn):
            return
    yield exact
    if not isinstance(exact, Finding) or exact.down[1] - exact.down[0] == 1:
        yield from blocks.fitted(ink, region, edges)


def _is_complete(found: Finding) -> bool:
    """Whether a grid leaves no room for a maze within it."""
    is_detailed = found.maze.shape[0] * found.maze.shape[1] >= 40 and min(found.maze.shape) >= 5
    return is_detailed and not found.smudges and not trust.has_solid_margin(found)


def _unclear(doubt: Doubt) -> FormatError:
    place = f"x={doubt.x}, y={doubt.y}"
    return FormatError(f"ambiguous: the square at {place} is neither wall nor open; repaint it")


def _needs_shape(cause: str) -> FormatError:
    return FormatError(
        Message(f"ambiguous: {cause} the maze's size in squares with ", Option("shape", ""))
    )


def _either_colour() -> FormatError:
    cause = "ambiguous: either colour could be wall; give "
    dark, light = Option("wall", 1), Option("wall", 0)
    return FormatError(Message(cause, dark, " for dark walls, or ", light, " for light ones"))


class _Search:
    def __init__(self, picture: Picture, shape: Shape | None, knows_walls: bool) -> None:
        self.picture, self.shape, self.knows_walls = picture, shape, knows_walls
        self.best: tuple[Trust, bool, Finding] | None = None
        self.near_miss: Doubt | None = None
        self.grey_square: Doubt | None = None
        self.has_margin = False
        self.tried: list[Colouring] = []

    def _found_in(self, ink: Ink, region: Region) -> Iterator[Finding]:
        for found in _fits(ink, region, self.shape):
            if isinstance(found, Finding):
                if 1 in found.maze._flat:
                    yield found
            elif found and found.is_near_miss and not self.near_miss:
                self.near_miss = found
                at = min(found.y, ink.height - 1) * ink.width + min(found.x, ink.width - 1)
                self.grey_square = found if 96 <= ink.shades[ink.pixels[at]] < 160 else None

    def _is_turned_wrong(self, found: Finding, region: Region) -> bool:
        maze = found.maze
        if self.knows_walls or not (inner := trust.inverted_inside(maze)):
            return False
        is_small = min(maze.shape) < trust.SURE_SIDE
        if not trust.has_outer_wall(maze):
            has_marks = sum(map(bool, self.picture.counts)) > 2  # which may cut the inner maze
            return (has_marks or outline.fills_its_wall(inner)) and not (
                is_small and check(maze).perfect
            )
        if found.has_thick_walls:
            return True
        if trust.has_own_wall(found, region):
            return outline.fills_its_wall(inner) and not (is_small and check(maze).perfect)
        if is_small and check(maze).perfect and check(inner).perfect:
            raise _either_colour()
        return True

    def _is_false(self, ink: Ink, found: Finding, region: Region) -> bool:
        grey, best = self.grey_square, self.best and self.best[2]
        is_part = best and found.area < 0.6 * best.area and _is_complete(best)
        return (
            (not region.is_all and trust.goes_on(ink, found))
            or bool(is_part and (min(found.maze.shape) < 7 or not check(found.maze).perfect))
            or bool(grey and not found.has_lines and found.maze[found.square_at(grey.y, grey.x)])
            or trust.hides_detail(self.picture, ink, found)
            or trust.is_too_fine(self.picture, found, self.shape is not None)
            or self._is_turned_wrong(found, region)
        )

    def _findings(self, ink: Ink) -> Iterator[tuple[Trust, Finding, Region]]:
        is_settled = False
        if self.shape is None:
            whole = Region(ink.whole, ink.profiles(ink.whole), is_all=True)
            for found in self._found_in(ink, whole):
                is_settled |= found.is_exact and not trust.has_solid_margin(found)
                yield trust.of_whole(found), found, whole
        for region in regions(ink):
            for found in self._found_in(ink, region):
                level = trust.of_part(found, region, self.shape is not None)
                self.has_margin |= not level and region.is_all and not self.tried
                is_whole_maze = level and _is_complete(found) and not trust.goes_on(ink, found)
                is_settled |= bool(is_whole_maze) or (
                    found.is_exact and region.is_all and not trust.has_solid_margin(found)
                )
                yield level, found, region
            if is_settled:
                return

    def _least_trust(self, colouring: Colouring) -> Trust:
        """A grid that is no maze must be in the darkest colour that there is much of."""
        if colouring.wall is None or not (colouring.is_dark or self.knows_walls):
            return Trust.MAZE
        shades = colouring.ink.shades
        others = [each for each in self.tried if each.wall is not None]
        rivals = [c.share for c in others if c.wall == colouring.wall or shades[c.wall or 0] < 160]
        return Trust.PLAIN if colouring.share > 2 * max(rivals, default=0) else Trust.MAZE

    def _is_new(self, ink: Ink) -> bool:
        def differing(other: Ink) -> int:
            pairs = zip(self.picture.counts, ink.shades, other.shades)
            return sum(count for count, own, theirs in pairs if abs(own - theirs) > 24)

        inked = sum(n for n, shade in zip(self.picture.counts, ink.shades) if shade >= 128)
        return all(50 * differing(each.ink) > inked for each in self.tried)

    def look(self, colouring: Colouring) -> None:
        ink, least = colouring.ink, self._least_trust(colouring)
        for level, found, region in self._findings(ink) if self._is_new(ink) else ():
            rank = level, not found.smudges
            if level < least or (self.best and rank <= self.best[:2]):
                continue
            is_unproven = least == Trust.MAZE and not trust.proves_its_colours(found.maze)
            if not is_unproven and not self._is_false(ink, found, region):
                self.best = *rank, found
                if rank == (Trust.MAZE, True):
                    break
        self.tried.append(colouring)

    def refusal(self) -> FormatError:
        has_two_colours = sum(map(bool, self.picture.counts)) <= 2
        if self.near_miss and (self.shape or not has_two_colours):
            return _unclear(self.near_miss)
        if self.shape:
            return FormatError(f"the picture's walls do not line up with shape {self.shape}")
        if self.has_margin:
            return _needs_shape("an open edge cannot be told from the margin; give")
        cause = "the picture is not a regular grid of squares or of straight walls; "
        if has_two_colours:
            return _needs_shape(f"{cause}if its squares are under 3 pixels, give")
        return FormatError(cause + "if it has such a maze among other things, crop it to that")


def _pixel_by_pixel(picture: Picture, shape: Shape, is_dark: bool) -> Finding:
    """Takes each pixel for a square, in a picture of just that shape or of a single colour."""
    if shape[0] > picture.height or shape[1] > picture.width:
        raise FormatError(f"the picture has fewer pixels than shape {shape}")
    plain = picture.ink(lambda colour: (lightness_of(colour) < 0.5) == is_dark)
    ink = next((each.ink for each in colourings(picture, is_dark)), plain)
    if isinstance(found := blocks.read_pixels(ink, Box(*map(range, shape))), Doubt):
        raise _unclear(found)
    return found


def _best(picture: Picture, shape: Shape | None, is_dark: bool | None) -> Finding:
    is_blank = not any(colourings(picture, True))
    if (picture.height, picture.width) == (shape or (1, 1)) or (is_blank and shape):
        return _pixel_by_pixel(picture, shape or (1, 1), is_dark is not False)
    if is_blank:
        raise _needs_shape("the picture is all one colour; give")
    search = _Search(picture, shape, is_dark is not None)
    for colouring in colourings(picture, is_dark):
        search.look(colouring)
        if search.best and search.best[0] == Trust.MAZE:
            break
    if search.best is None:
        raise search.refusal()
    return search.best[2]


def maze_in(picture: Picture, shape: Shape | None, is_dark: bool | None) -> Maze:
    """`is_dark` is what the caller knows of the walls."""
    found = _best(picture, shape, is_dark)
    return outline.with_ends(found.maze, *ends_in(picture, found))
