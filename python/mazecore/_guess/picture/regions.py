"""The parts of a picture that may be its maze, without captions, axes, frames and margins."""

import re
from collections import Counter, deque
from collections.abc import Iterator
from typing import NamedTuple

from ..._native.pixels import Box, Ink, Profile

_MOST_REGIONS, _MOST_FRAMES = 14, 2
SAMPLED_LINES, _SAMPLED_LENGTH = 32, 4096
_RUN = re.compile(b"\1+")


class Region(NamedTuple):
    box: Box
    profiles: tuple[Profile, Profile]
    is_all: bool = False
    """Whether it has all of the picture's ink."""
    is_cut_out: bool = False
    """Whether its outer wall was cut from a margin of the same colour."""


def run_lengths(ink: Ink, box: Box) -> tuple[Counter[int], Counter[int]]:
    """Counts the runs of paper and of wall by length in a sample of lines, without the margins."""
    is_wall = bytes(shade >= 128 for shade in ink.shades)
    runs: tuple[Counter[int], Counter[int]] = Counter(), Counter()
    corner = box.down.start * ink.width + box.across.start
    for lines, length, step, stride in (
        (*map(len, box), 1, ink.width),
        (*map(len, box[::-1]), ink.width, 1),
    ):
        for number in range(0, lines, lines // SAMPLED_LINES | 1):
            at = corner + number * stride
            line = ink.pixels[at : at + min(length, _SAMPLED_LENGTH) * step : step].translate(
                is_wall
            )
            runs[0].update(map(len, filter(None, line.strip(b"\0").split(b"\1"))))
            runs[1].update(map(len, filter(None, line.split(b"\0"))))
    return runs


def _stretches(profile: Profile, least: float) -> list[range]:
    """The ranges of neighbouring lines that each have at least this much ink."""
    found = _RUN.finditer(bytes(ink >= least for ink in profile.ink))
    return [range(profile.first + run.start(), profile.first + run.end()) for run in found]


def _spanning(stretches: list[range]) -> range:
    return range(stretches[0].start, stretches[-1].stop) if stretches else range(0)


def inked_box(profiles: tuple[Profile, Profile]) -> Box:
    return Box(*(_spanning(_stretches(profile, 1)) for profile in profiles))


def _with(box: Box, axis: int, side: range) -> Box:
    return Box(box.down, side) if axis else Box(side, box.across)


def _apart(region: Region) -> Iterator[Box]:
    """Yields boxes that leave out what blank lines cut off, unless that could be a second maze."""
    for axis, profile in enumerate(region.profiles):
        parts = _stretches(profile, 1)
        *others, longest = sorted(parts, key=len)
        if others:
            large = [part for part in parts if 4 * len(part) >= len(longest)]
            yield _with(region.box, axis, _spanning(large))
            if 5 * len(others[-1]) < 3 * len(longest):
                yield _with(region.box, axis, longest)


def _solid_stretches(region: Region) -> list[list[range]]:
    return [_stretches(profile, 0.6 * max(profile.ink)) for profile in region.profiles]


def _unframed(region: Region) -> Iterator[Box]:
    """Yields boxes that leave out a frame all round, or a bar at the top or the left."""
    box, solid = region.box, _solid_stretches(region)
    yield Box(*(range(parts[0].stop, parts[-1].start) for parts in solid))
    for axis, parts in enumerate(solid):
        if len(parts) > 2 and len(parts[0]) > 1.5 * min(map(len, parts)):
            yield _with(box, axis, range(parts[0].stop, box[axis].stop))
    if len(solid[0]) > 2:
        yield Box(_spanning(solid[0][1:]), box.across)


def _inked_regions(ink: Ink) -> Iterator[Region]:
    waiting, seen = deque([(ink.whole, 0)]), set[Box]()
    first: Box | None = None
    while waiting and len(seen) < 2 * _MOST_REGIONS:
        box, frames = waiting.popleft()
        if not all(box) or box in seen:
            continue
        profiles = ink.profiles(box)
        if not all(inked := inked_box(profiles)) or inked in seen:
            continue
        seen |= {box, inked}
        first = first or inked
        # A maze is most of its picture. A smaller part could be anything.
        if 12 * len(inked.down) * len(inked.across) < len(first.down) * len(first.across):
            continue
        region = Region(inked, profiles if inked == box else ink.profiles(inked), inked == first)
        yield region
        apart = list(_apart(region))
        waiting.extendleft((part, frames) for part in reversed(apart))
        if not apart or len(seen) > 2:
            without_ticks = Box(*map(_spanning, _solid_stretches(region)))
            waiting.append((without_ticks, frames))
            waiting.extend(
                (part, frames + 1) for part in _unframed(region) if frames < _MOST_FRAMES
            )


def _wall_widths(ink: Ink, box: Box) -> list[int]:
    """The thinnest common one, and the next too if that may be only a grid line."""
    runs = run_lengths(ink, box)[1]
    common = sorted(length for length in runs if 6 * runs[length] >= max(runs.values()))
    return common[:1] + [length for length in common if length > 3 * common[0]][:1]


def _walled_in(ink: Ink, floor: Region, thickness: int) -> Box:
    """The floor with a wall round it. A side that has only a doorway is that wall already."""
    sides = []
    for side, other, profile, whole in zip(floor.box, floor.box[::-1], floor.profiles, ink.whole):
        before, after = (thickness * (3 * profile.ink[at] > len(other)) for at in (0, -2))
        sides.append(range(max(0, side.start - before), min(len(whole), side.stop + after)))
    return Box(*sides)


def regions(ink: Ink) -> Iterator[Region]:
    """The largest first."""
    yield from _inked_regions(ink)
    for floor in _inked_regions(ink.inverse()):
        for thickness in _wall_widths(ink, floor.box) if floor.box != ink.whole else ():
            box = _walled_in(ink, floor, thickness)
            yield Region(box, ink.profiles(box), is_cut_out=True)
