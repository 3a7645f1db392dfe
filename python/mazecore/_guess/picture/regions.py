"""The parts of a picture that may be its maze, without captions, axes, frames and margins."""

import re
from collections import Counter, deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..._native.pixels import HALF_SHADE, Box, Ink, Profile
from .. import rules

_MOST_REGIONS, _MOST_FLOORS, _MOST_FRAMES = 14, 6, 2
SAMPLED_LINES, _SAMPLED_LENGTH = 32, 4096
_SOLID = 0.6  # of the ink in the fullest line
_COMMON = 1 / 6  # of the count of the commonest length of run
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
    is_wall = bytes(shade >= HALF_SHADE for shade in ink.shades)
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


def stretches(profile: Profile, least: float) -> list[range]:
    """The ranges of neighbouring lines that each have at least this much ink."""
    found = _RUN.finditer(bytes(map(float(least).__le__, profile.ink)))
    return [range(profile.first + run.start(), profile.first + run.end()) for run in found]


def _spanning(parts: list[range]) -> range:
    return range(parts[0].start, parts[-1].stop) if parts else range(0)


def inked_box(profiles: tuple[Profile, Profile]) -> Box:
    return Box(*(_spanning(stretches(profile, 1)) for profile in profiles))


def _with(box: Box, axis: int, side: range) -> Box:
    return Box(box.down, side) if axis else Box(side, box.across)


def _apart(region: Region) -> Iterator[Box]:
    for axis, profile in enumerate(region.profiles):
        parts = stretches(profile, 1)
        *others, longest = sorted(parts, key=len)
        if others:
            large = [part for part in parts if len(part) >= rules.apart.small * len(longest)]
            yield _with(region.box, axis, _spanning(large))
            if len(others[-1]) < rules.apart.second_maze * len(longest):
                yield _with(region.box, axis, longest)


def _solid_stretches(region: Region) -> list[list[range]]:
    return [stretches(profile, _SOLID * max(profile.ink)) for profile in region.profiles]


def _unframed(region: Region) -> Iterator[Box]:
    box, solid = region.box, _solid_stretches(region)
    yield Box(*(range(parts[0].stop, parts[-1].start) for parts in solid))
    for axis, parts in enumerate(solid):
        if len(parts) > 2 and len(parts[0]) > rules.unframed.bar * min(map(len, parts)):
            yield _with(box, axis, range(parts[0].stop, box[axis].stop))
    if len(solid[0]) > 2:
        yield Box(_spanning(solid[0][1:]), box.across)


def _without_ticks(region: Region) -> Box:
    return Box(*map(_spanning, _solid_stretches(region)))


def _is_a_detail(box: Box, whole: Box) -> bool:
    part, area = (len(each.down) * len(each.across) for each in (box, whole))
    return part < rules.is_a_detail.share * area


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
        if _is_a_detail(inked, first):
            continue
        region = Region(inked, profiles if inked == box else ink.profiles(inked), inked == first)
        yield region
        apart = list(_apart(region))
        waiting.extendleft((part, frames) for part in reversed(apart))
        if not apart or len(seen) > 2:
            waiting.append((_without_ticks(region), frames))
            waiting.extend(
                (part, frames + 1) for part in _unframed(region) if frames < _MOST_FRAMES
            )


def _wall_widths(ink: Ink, box: Box) -> list[int]:
    """The thinnest common one, and the next too if that may be only a grid line."""
    runs = run_lengths(ink, box)[1]
    common = sorted(length for length in runs if runs[length] >= _COMMON * max(runs.values()))
    wide = [length for length in common if length > rules.cut_from_margin.grid_line * common[0]]
    return common[:1] + wide[:1]


def _walled_in(ink: Ink, floor: Region, thickness: int) -> Box:
    """The floor with a wall round it. A side that has only a doorway is that wall already."""
    sides = []
    for side, other, profile, whole in zip(floor.box, floor.box[::-1], floor.profiles, ink.whole):
        doorway = rules.cut_from_margin.doorway * len(other)
        before, after = (thickness * (profile.ink[at] > doorway) for at in (0, -2))
        sides.append(range(max(0, side.start - before), min(len(whole), side.stop + after)))
    return Box(*sides)


def _is_in_a_margin(ink: Ink, floor: Box) -> bool:
    (down, across), width = floor, ink.width
    first, last = down.start * width, down.stop * width
    rows = [
        slice(y * width + across.start, y * width + across.stop)
        for y in (down.start - 1, down.stop)
        if 0 <= y < ink.height
    ]
    columns = [
        slice(first + x, last, width) for x in (across.start - 1, across.stop) if 0 <= x < width
    ]
    sides = [ink.pixels[side].translate(ink.inverse().shades) for side in rows + columns]
    return bool(sides) and all(s.count(0) >= rules.is_in_a_margin.share * len(s) for s in sides)


def _cut_from_margin(ink: Ink) -> Iterator[Region]:
    for floor in islice(_inked_regions(ink.inverse()), _MOST_FLOORS):
        for thickness in _wall_widths(ink, floor.box) if _is_in_a_margin(ink, floor.box) else ():
            box = _walled_in(ink, floor, thickness)
            yield Region(box, ink.profiles(box), is_cut_out=True)


def regions(ink: Ink) -> Iterator[Region]:
    """The largest first."""
    yield from _inked_regions(ink)
    yield from _cut_from_margin(ink)
