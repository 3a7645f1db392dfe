"""Tries each colouring, region and kind of grid, and takes the reading that can be trusted most."""

from collections.abc import Iterator
from math import isclose, prod
from typing import NamedTuple

from ..._base.arguments import Shape
from ..._base.errors import Advice, FormatError, Message, Option
from ..._native.pixels import HALF_SHADE, OTHER_COLOUR, Box, Ink, Profile
from ..._sources import outline
from ..._values.maze import Maze
from .. import rules
from . import blocks, lines, spots, trust, vetoes
from .findings import Doubt, Finding
from .palette import Colouring, Picture, Tones, colourings, lightness_of
from .regions import Region, inked_box, regions
from .rulings import Edges
from .trust import Trust

NO_GRID = "the picture is not a regular grid of squares or of straight walls"


def _is_in_whole_squares(found: Finding) -> bool:
    cuts = found.across[-5:-2] if found.maze.shape[1] > trust.LEAST_SIDE else found.across[1:4]
    narrow, wide = sorted(b - a for a, b in zip(cuts, cuts[1:]))
    most = int(rules.is_in_whole_squares.times)
    return any(isclose(wide, times * narrow, abs_tol=0.01) for times in range(1, most + 1))


def _has_straight_edges(profile: Profile) -> bool:
    sums = sorted(profile.rise)
    return sum(sums[len(sums) // 2 :]) >= rules.has_straight_edges.share * sum(sums)


def _fits(ink: Ink, region: Region, shape: Shape | None) -> Iterator[Finding | Doubt | None]:
    if shape:
        edges = [Edges.of(profile) for profile in region.profiles]
        yield from blocks.with_shape(ink, region, edges, shape)
        yield from lines.fitted(ink, region, edges, shape)
        return
    exact, is_clear = blocks.exact(ink, region)
    is_exact = is_clear and isinstance(exact, Finding)
    if is_exact or not all(map(_has_straight_edges, region.profiles)):
        yield exact
        return
    edges = [Edges.of(profile) for profile in region.profiles]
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


def _unclear(doubt: Doubt) -> FormatError:
    place = f"the square at x={doubt.x}, y={doubt.y}"
    return FormatError(f"ambiguous: {place} is neither wall nor open")


def _is_like_one_tried(picture: Picture, ink: Ink, tried: list[Colouring]) -> bool:
    def is_like(other: Ink) -> bool:
        pairs = enumerate(zip(picture.counts, ink.shades, other.shades))
        changed = {at: n for at, (n, own, theirs) in pairs if abs(own - theirs) > rule.shades}
        # A spot has few pixels, but must not be wall.
        spots = (at for at in changed if ink.shades[at] == OTHER_COLOUR and picture.is_flat(at))
        return sum(changed.values()) <= rule.share * inked and next(spots, None) is None

    rule = rules.is_like_one_tried
    inked = sum(count for count, shade in zip(picture.counts, ink.shades) if shade >= HALF_SHADE)
    return any(is_like(each.ink) for each in tried)


def _needs_proof(colouring: Colouring, tried: list[Colouring], knows_walls: bool) -> bool:
    if colouring.wall is None or not (colouring.is_dark or knows_walls):
        return True
    shades = colouring.ink.shades
    rivals = [
        each.share
        for each in tried
        if each.wall is not None
        and (each.wall == colouring.wall or shades[each.wall] < blocks.GREY.stop)
    ]
    return colouring.share <= rules.needs_proof.times * max(rivals, default=0)


def _leaves_nothing_to_find(found: Finding) -> bool:
    return found.is_exact and not trust.has_solid_margin(found) and not trust.is_a_frame(found)


def _lacks_a_side(ink: Ink, region: Region) -> bool:
    rule = rules.lacks_a_side
    for side, other, profile, whole in zip(
        region.box, region.box[::-1], region.profiles, ink.whole
    ):
        depth = int(max(rule.pixels, rule.depth * len(side)))
        ends = (profile.ink[:depth], side.start), (profile.ink[-depth:], whole.stop - side.stop)
        shown = (inks for inks, margin in ends if margin > 1 or not region.is_all)
        if any(max(inks) < rule.share * len(other) for inks in shown):
            return True
    return False


def _has_tried_enough(in_all: int, in_colouring: int) -> bool:
    rule = rules.has_tried_enough
    return in_colouring >= (rule.at_first if in_all < rule.in_all else rule.later)


class _Best(NamedTuple):
    level: Trust
    is_clean: bool
    found: Finding
    colouring: Colouring


class _Search:
    def __init__(self, picture: Picture, shape: Shape | None, knows_walls: bool) -> None:
        self.picture, self.shape, self.knows_walls = picture, shape, knows_walls
        self.best: _Best | None = None
        self.near_miss: Doubt | None = None
        self.unbounded: Shape | None = None
        """The shape of a grid that lacks only an outer wall to show where it ends."""
        self.tried: list[Colouring] = []
        self.fits = 0

    def _found_in(self, ink: Ink, region: Region) -> Iterator[Finding]:
        self.fits += 1
        for found in _fits(ink, region, self.shape):
            if isinstance(found, Finding):
                if 1 in found.maze._flat:
                    yield found
            elif found and found.is_near_miss and not self.near_miss and not self.tried:
                at = min(found.y, ink.height - 1) * ink.width + min(found.x, ink.width - 1)
                self.near_miss = found._replace(is_grey=ink.shades[ink.pixels[at]] in blocks.GREY)

    def _findings(self, ink: Ink, needs_proof: bool) -> Iterator[tuple[Trust, Finding, Region]]:
        is_settled, before = False, self.fits
        if self.shape is None and not needs_proof:
            whole = Region(ink.whole, ink.profiles(ink.whole), is_all=True)
            for found in self._found_in(ink, whole):
                is_settled |= _leaves_nothing_to_find(found)
                yield trust.of_whole(found), found, whole
        for region in regions(ink):
            may_be_open = self.shape or (region.is_all and not needs_proof)
            is_worth_it = may_be_open or not _lacks_a_side(ink, region)
            for found in self._found_in(ink, region) if is_worth_it else ():
                level = trust.of_part(found, region, self.shape is not None)
                if region.is_all and not self.tried and trust.lacks_only_bounds(found):
                    self.unbounded = self.unbounded or found.maze.shape
                is_whole = level and vetoes.is_complete(found) and not vetoes.goes_on(ink, found)
                is_settled |= bool(is_whole) or (region.is_all and _leaves_nothing_to_find(found))
                yield level, found, region
            # A doubtful grid must not win only because the search ended early.
            if is_settled or (not self.best and _has_tried_enough(self.fits, self.fits - before)):
                return

    def look(self, colouring: Colouring) -> None:
        ink, needs_proof = colouring.ink, _needs_proof(colouring, self.tried, self.knows_walls)
        is_new = not _is_like_one_tried(self.picture, ink, self.tried)
        for level, found, region in self._findings(ink, needs_proof) if is_new else ():
            rank = level, not found.smudges
            if not level or (self.best and rank <= self.best[:2]):
                continue
            if needs_proof and not (level == Trust.MAZE and trust.proves_its_colours(found.maze)):
                continue
            known = self.shape is not None, self.knows_walls, self.near_miss
            candidate = vetoes.Candidate(self.picture, ink, found, region, *known)
            if not vetoes.is_vetoed(candidate):
                self.best = _Best(*rank, found, colouring)
                if rank == (Trust.MAZE, True):
                    break
        self.tried.append(colouring)

    def is_enlarged(self) -> bool:
        """Whether the pixels are an uneven enlargement, which no grid has been seen to explain."""
        ink = self.tried[0].ink
        if self.picture.colour_count > rules.patch_colours.few_colours:
            return False
        box, found = inked_box(ink.profiles(ink.whole)), self.best and self.best.found
        is_sure = found and found.pitch > (2 if found.is_exact else 2 * blocks.LEAST_PITCH)
        is_whole = found and found.area > rules.is_enlarged.share * prod(map(len, box))
        if self.shape or not all(box) or (is_sure and is_whole):
            return False
        pixels = blocks.read_pixels(ink, box)
        return isinstance(pixels, Finding) and vetoes.is_enlarged(pixels)

    def refusal(self) -> FormatError:
        if self.near_miss and (self.shape or self.picture.colour_count > 2):
            return _unclear(self.near_miss)
        if self.shape:
            return FormatError(f"the picture's walls do not line up with shape {self.shape}")
        if self.is_enlarged():
            cause = "ambiguous: the squares are enlarged unevenly; give their number with "
            return FormatError(Message(cause, Option("shape", "")))
        if self.unbounded:
            advice = Advice((Option("shape", self.unbounded), " if that is the size in squares"))
            return FormatError(Message("ambiguous: an open edge is like the margin", advice))
        return FormatError(NO_GRID)


def _pixel_by_pixel(picture: Picture, shape: Shape, is_dark: bool, ends: list[bytes]) -> Maze:
    """Takes each pixel for a square, in a picture of just that shape or of a single colour."""
    if shape[0] > picture.height or shape[1] > picture.width:
        raise FormatError(f"the picture has fewer pixels than shape {shape}")
    plain = picture.ink(lambda colour: (2 * lightness_of(colour) < 1) == is_dark)
    in_black = Colouring(
        plain, Tones((0, 0, 0), picture.colours[picture.pixels[0]]), is_dark, None, 0
    )
    colouring = next(colourings(picture, is_dark), in_black)
    if isinstance(found := blocks.read_pixels(colouring.ink, Box(*map(range, shape))), Doubt):
        raise _unclear(found)
    return spots.with_ends(picture, colouring, found, ends)


def maze_in(picture: Picture, shape: Shape | None, is_dark: bool | None, ends: list[bytes]) -> Maze:
    """The other arguments are what the caller knows: `ends` has two colours, or none."""
    is_blank = not any(colourings(picture, None))
    if (picture.height, picture.width) == (shape or (1, 1)) or (is_blank and shape):
        return _pixel_by_pixel(picture, shape or (1, 1), is_dark is not False, ends)
    if is_blank:
        raise FormatError("the picture is all one colour, so it shows no maze")
    search = _Search(picture, shape, is_dark is not None)
    for colouring in colourings(picture, is_dark):
        search.look(colouring)
        if search.best and search.best.level == Trust.MAZE:
            break
    if search.best is None or search.is_enlarged():
        raise search.refusal()
    return spots.with_ends(picture, search.best.colouring, search.best.found, ends)
