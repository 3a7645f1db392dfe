"""The ways to divide a picture's colours into wall, paper and others."""

from collections.abc import Callable, Iterator
from itertools import combinations, permutations
from math import dist
from typing import NamedTuple, TypeAlias

from ..._native.pixels import OTHER_COLOUR, Ink

RGB: TypeAlias = tuple[int, int, int]

_SAME_COLOUR = 34  # distances are between (red, green, blue) triples
_LEAST_CONTRAST = 48
_ON_AXIS, _OFF_AXIS = 50, 90  # from the line between wall and paper
_LEAST_SHARE = 0.004
_MOST_COLOURS = 5


class Picture(NamedTuple):
    pixels: bytes
    """An index into `colours` for each."""
    height: int
    width: int
    colours: list[RGB]
    counts: list[int]
    """How many pixels have each colour."""

    def ink(self, shade_of: Callable[[RGB], float]) -> Ink:
        shades = bytes(max(0, min(255, round(255 * shade_of(each)))) for each in self.colours)
        return Ink(self.pixels, self.height, self.width, shades.ljust(256, b"\0"))


class Colouring(NamedTuple):
    ink: Ink
    is_dark: bool
    """Whether the walls are darker than the paper."""
    wall: int | None
    """The index of the walls' colour, or None if they are all that is not paper."""
    share: float
    """The share of the picture that has the walls' colour."""


def lightness_of(colour: RGB) -> float:
    return (3 * colour[0] + 6 * colour[1] + colour[2]) / 2550


def _main_colours(picture: Picture) -> dict[int, float]:
    """The index and the share of each, with like colours counted together."""
    shares: dict[int, float] = {}
    colours = picture.colours
    for index in sorted(range(len(colours)), key=lambda index: -picture.counts[index]):
        like = (main for main in shares if dist(colours[main], colours[index]) < _SAME_COLOUR)
        main = next(like, index)
        shares[main] = shares.get(main, 0) + picture.counts[index] / len(picture.pixels)
    common = sorted(shares, key=shares.__getitem__, reverse=True)[:_MOST_COLOURS]
    common = [i for n, i in enumerate(common) if shares[i] > (_LEAST_SHARE if n > 1 else 0)]
    # Smoothing leaves few pixels of a thin line at its full strength.
    darkest = min(
        (i for i in shares if shares[i] > _LEAST_SHARE / 4), key=lambda i: sum(colours[i])
    )
    return {index: shares[index] for index in (*common, darkest)}


def _between(wall: RGB, paper: RGB) -> Callable[[RGB], float]:
    axis = [w - p for w, p in zip(wall, paper)]

    def shade_of(colour: RGB) -> float:
        along = sum((c - p) * a for c, p, a in zip(colour, paper, axis)) / dist(wall, paper) ** 2
        aside = dist(colour, [p + along * a for p, a in zip(paper, axis)]) / max(1, along)
        if aside >= _OFF_AXIS:
            return OTHER_COLOUR / 255
        return min(1, along) * min(1, (_OFF_AXIS - aside) / (_OFF_AXIS - _ON_AXIS))

    return shade_of


def _is_blend_of_others(wall: RGB, paper: RGB, others: list[RGB]) -> bool:
    """Whether the wall's colour lies between two others, and so is only a smoothed rim."""
    pairs = combinations((other for other in others if other not in (wall, paper)), 2)
    return any(dist(a, wall) + dist(wall, b) < 1.03 * dist(a, b) for a, b in pairs)


def _unlike(paper: RGB, full: float) -> Callable[[RGB], float]:
    return lambda colour: dist(colour, paper) / full


def colourings(picture: Picture, is_dark: bool | None) -> Iterator[Colouring]:
    """The likeliest first. `is_dark` is what the caller knows of the walls."""
    shares, colours = _main_colours(picture), picture.colours
    lightness = {index: lightness_of(colours[index]) for index in shares}
    papers = list(shares)[:3]
    pairs = [
        (wall, paper)
        for wall, paper in permutations(shares, 2)
        if paper in papers and dist(colours[wall], colours[paper]) >= _LEAST_CONTRAST
    ]
    mains = [colours[index] for index in shares]
    pairs = [(w, p) for w, p in pairs if not _is_blend_of_others(colours[w], colours[p], mains)]
    pairs.sort(key=lambda pair: -abs(lightness[pair[0]] - lightness[pair[1]]))
    for dark in (True, False) if is_dark is None else (is_dark,):
        own = [pair for pair in pairs if (lightness[pair[0]] < lightness[pair[1]]) == dark]
        for wall, paper in own:
            ink = picture.ink(_between(colours[wall], colours[paper]))
            yield Colouring(ink, dark, wall, shares[wall])
        for paper in dict.fromkeys(paper for _, paper in own):
            nearest = min(dist(colours[w], colours[paper]) for w, other in own if other == paper)
            ink = picture.ink(_unlike(colours[paper], max(100, nearest)))
            yield Colouring(ink, dark, None, 0)
