"""The ways to divide a picture's colours into wall, paper and others."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, permutations
from math import dist, hypot
from typing import NamedTuple, TypeAlias

from ..._native.pixels import OTHER_COLOUR, Ink
from .. import rules

RGB: TypeAlias = tuple[int, int, int]

_SAME_COLOUR = 34  # distances are between (red, green, blue) triples
_LEAST_CONTRAST = 48
_ON_AXIS, _OFF_AXIS = 50, 90  # from the line between wall and paper
_LEAST_SHARE = 0.004
_MOST_COLOURS, _MOST_PAPERS = 5, 3
_FLAT = 0.3  # of a colour's pixels
_OTHER = OTHER_COLOUR / 255


class Picture(NamedTuple):
    pixels: bytes
    """An index into `colours` for each."""
    height: int
    width: int
    colours: list[RGB]
    counts: list[int]
    """How many pixels have each colour."""
    flat_counts: Sequence[int] = ()
    """How many of those lie in a patch of that colour, and not on a rim or a thin line."""

    @property
    def colour_count(self) -> int:
        return sum(map(bool, self.counts))

    def is_flat(self, index: int) -> bool:
        return bool(self.flat_counts) and self.flat_counts[index] > _FLAT * self.counts[index]

    def ink(self, shade_of: Callable[[RGB], float]) -> Ink:
        shades = bytes(map(_shade, map(shade_of, self.colours)))
        return Ink(self.pixels, self.height, self.width, shades.ljust(256, b"\0"))


def _shade(share: float) -> int:
    """Only the share `_OTHER` itself gives the shade of another colour."""
    shade = max(0, min(255, round(255 * share)))
    return 0 if shade == OTHER_COLOUR and share != _OTHER else shade


class Tones(NamedTuple):
    """The colours of wall and paper. Smoothing gives those on the line between them."""

    wall: RGB
    paper: RGB

    def along(self, colour: RGB) -> float:
        moves = ((c - p) * (w - p) for c, w, p in zip(colour, *self))
        return sum(moves) / dist(*self) ** 2

    def offset(self, colour: RGB) -> list[float]:
        """The way from that line to the colour, which is alike for all blends of one colour."""
        along = self.along(colour)
        return [c - p - along * (w - p) for c, w, p in zip(colour, *self)]

    def aside(self, colour: RGB) -> float:
        return hypot(*self.offset(colour)) / max(1, self.along(colour))

    def shade_of(self, colour: RGB) -> float:
        if (aside := self.aside(colour)) >= _OFF_AXIS:
            return _OTHER
        return min(1, self.along(colour)) * min(1, (_OFF_AXIS - aside) / (_OFF_AXIS - _ON_AXIS))


class Colouring(NamedTuple):
    ink: Ink
    tones: Tones
    is_dark: bool
    """Whether the walls are darker than the paper."""
    wall: int | None
    """The index of the walls' colour, or None if they are all that is not paper."""
    share: float
    """The share of the picture that has the walls' colour."""


def lightness_of(colour: RGB) -> float:
    return (3 * colour[0] + 6 * colour[1] + colour[2]) / 2550


def _like_colours(picture: Picture) -> dict[int, list[int]]:
    """The indices of the colours, in groups under the commonest of each."""
    groups: dict[int, list[int]] = {}
    colours, counts = picture.colours, picture.counts
    for index in sorted(filter(counts.__getitem__, range(len(counts))), key=lambda i: -counts[i]):
        like = (main for main in groups if dist(colours[main], colours[index]) < _SAME_COLOUR)
        groups.setdefault(next(like, index), []).append(index)
    return groups


def _darkest_colour(picture: Picture, shares: dict[int, float]) -> list[int]:
    common = [index for index in shares if shares[index] > rules.darkest_colour.share]
    return sorted(common, key=lambda index: sum(picture.colours[index]))[:1]


def _main_colours(picture: Picture, shares: dict[int, float]) -> list[int]:
    common = sorted(shares, key=shares.__getitem__, reverse=True)[:_MOST_COLOURS]
    common = [i for n, i in enumerate(common) if shares[i] > (_LEAST_SHARE if n > 1 else 0)]
    return list(dict.fromkeys(common + _darkest_colour(picture, shares)))


def _is_blend_of_others(tones: Tones, others: list[RGB]) -> bool:
    pairs = combinations((other for other in others if other not in tones), 2)
    most = rules.is_blend_of_others.detour
    return any(dist(a, tones.wall) + dist(tones.wall, b) < most * dist(a, b) for a, b in pairs)


def _patch_colours(picture: Picture, groups: dict[int, list[int]]) -> list[RGB]:
    rule, flat = rules.patch_colours, picture.flat_counts or [0] * len(picture.counts)
    patches = []
    for main, group in groups.items():
        count, flat_count = (sum(map(each.__getitem__, group)) for each in (picture.counts, flat))
        is_flat = flat_count >= max(1, rule.flat_share * count)
        colour = picture.colours[main]
        # With a pixel or two for a square nothing is flat, but the colours are few and pure.
        is_pure = (
            picture.colour_count <= rule.few_colours and max(colour) - min(colour) > _SAME_COLOUR
        )
        if count <= rule.share * len(picture.pixels) and (is_flat or is_pure):
            patches.append(colour)
    return patches


def is_a_tone(tones: Tones, colour: RGB) -> bool:
    return tones.aside(colour) < rules.patch_colours.aside


def _marks_among(patches: list[RGB], tones: Tones, is_mixed: bool) -> list[RGB]:
    """Many patches that are like the walls may be walls, and so may any if the walls are mixed."""
    marks = [c for c in patches if min(map(partial(dist, c), tones)) >= _LEAST_CONTRAST]
    if len(marks) <= rules.patch_colours.most:
        return marks
    return [colour for colour in marks if not (is_mixed or is_a_tone(tones, colour))]


def _with_marks(
    shade_of: Callable[[RGB], float], marks: list[RGB], tones: Tones
) -> Callable[[RGB], float]:
    """A mark's blends with the paper are no wall either."""
    blends = [Tones(mark, tones.paper) for mark in marks if not is_a_tone(tones, mark)]

    def shade(colour: RGB) -> float:
        nearest = min(_SAME_COLOUR, *(dist(colour, tone) for tone in tones))
        if any(dist(colour, mark) < nearest for mark in marks):
            return _OTHER
        own, aside = shade_of(colour), tones.aside(colour)
        is_rim = any(2 * b.aside(colour) < aside and b.along(colour) <= 1 for b in blends)
        return 0 if is_rim and own != _OTHER else own

    return shade


def _unlike(paper: RGB, full: float) -> Callable[[RGB], float]:
    return lambda colour: dist(colour, paper) / full


def _mixed_walls(
    picture: Picture, pairs: list[Tones], patches: list[RGB]
) -> Iterator[tuple[Ink, Tones]]:
    for paper in dict.fromkeys(tones.paper for tones in pairs):
        nearest = min((each for each in pairs if each.paper == paper), key=lambda t: dist(*t))
        unlike = _unlike(paper, max(rules.mixed_walls.contrast, dist(*nearest)))
        tones = next(each for each in pairs if each.paper == paper)
        marks = _marks_among(patches, tones, is_mixed=True)
        yield picture.ink(_with_marks(unlike, marks, tones)), tones


def colourings(picture: Picture, is_dark: bool | None) -> Iterator[Colouring]:
    """The likeliest first. `is_dark` is what the caller knows of the walls."""
    groups, colours = _like_colours(picture), picture.colours
    counts = {main: sum(map(picture.counts.__getitem__, each)) for main, each in groups.items()}
    shares = {main: count / len(picture.pixels) for main, count in counts.items()}
    mains, patches = _main_colours(picture, shares), _patch_colours(picture, groups)
    walls = {
        tones: wall
        for wall, paper in permutations(mains, 2)
        if paper in mains[:_MOST_PAPERS]
        and (paper in mains[:2] or shares[paper] > rules.patch_colours.share)
        and dist(*(tones := Tones(colours[wall], colours[paper]))) >= _LEAST_CONTRAST
        and not _is_blend_of_others(tones, [colours[index] for index in mains])
    }
    contrasts = {tones: lightness_of(tones.paper) - lightness_of(tones.wall) for tones in walls}
    pairs = sorted(walls, key=lambda tones: -abs(contrasts[tones]))
    for dark in (True, False) if is_dark is None else (is_dark,):
        own = [tones for tones in pairs if (contrasts[tones] > 0) == dark]
        for tones in own:
            marks = _marks_among(patches, tones, is_mixed=False)
            ink = picture.ink(_with_marks(tones.shade_of, marks, tones))
            yield Colouring(ink, tones, dark, walls[tones], shares[walls[tones]])
        for ink, tones in _mixed_walls(picture, own, patches):
            yield Colouring(ink, tones, dark, None, 0)
