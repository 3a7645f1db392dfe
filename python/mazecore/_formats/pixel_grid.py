"""Finds the squares in a picture of a maze, from the places where wall meets open."""

import re
from collections import Counter
from itertools import product
from typing import NamedTuple

from .._arguments import Shape
from .._errors import FormatError

_RUN = re.compile(b"\0+|\1+")
_SAMPLED_LINES = 256


class Bitmap(NamedTuple):
    pixels: bytes  # 1 for wall
    height: int
    width: int

    def rows(self) -> list[bytes]:
        return [self.pixels[at : at + self.width] for at in range(0, len(self.pixels), self.width)]

    def columns(self) -> list[bytes]:
        return [self.pixels[x :: self.width] for x in range(self.width)]


class Side(NamedTuple):
    """The picture along one direction, in pixels."""

    length: int
    inked: range  # from the first wall to the last
    edges: list[int]  # where many lines change between wall and open

    def fits(self, first: float, pitch: float, count: int) -> bool:
        """Whether every edge is between two of `count` squares that begin at `first`."""
        is_whole = pitch == int(pitch) and first == int(first)
        slack = 0 if pitch < 4 and is_whole else min(pitch / 3, max(1, pitch / 8))
        is_inside = first >= -slack and first + count * pitch <= self.length + slack
        return is_inside and self.misfit(first, pitch) <= slack

    def misfit(self, first: float, pitch: float) -> float:
        """How far the worst edge is from a line between squares."""
        places = ((edge - first) / pitch for edge in self.edges)
        return pitch * max((abs(place - round(place)) for place in places), default=0)

    def cuts(self, span: range) -> list[int]:
        return sorted({span.start, span.stop, *(edge for edge in self.edges if edge in span)})


def _thinnest_feature(*directions: list[bytes]) -> int:
    """The shortest run of pixels that is too common to be noise, margins aside."""
    runs: Counter[int] = Counter()
    for lines in directions:
        for line in lines[:: max(1, len(lines) // _SAMPLED_LINES) | 1]:
            runs.update(map(len, _RUN.findall(line.strip(b"\0"))))
    common = [length for length, count in runs.items() if 20 * count >= runs.total()]
    return min(common or runs, default=1)


def _side_of(lines: list[bytes], feature: int) -> Side:
    inked = [number for number, line in enumerate(lines) if 1 in line]
    numbers = [int.from_bytes(line, "big") for line in lines]
    changes = [0, *((a ^ b).bit_count() for a, b in zip(numbers, numbers[1:]))]
    # Blur spreads an edge over neighbouring lines. The strongest of those is the edge.
    reach = (feature - 2) // 2 if feature > 3 else 0
    edges = [
        at
        for at, count in enumerate(changes)
        if 2 * count >= feature
        and count > max(changes[max(0, at - reach) : at], default=0)
        and count >= max(changes[at : at + reach + 1])
    ]
    return Side(len(lines), range(inked[0], inked[-1] + 1) if inked else range(0), edges)


def _centres(first: float, pitch: float, count: int) -> list[int]:
    return [int(first + (number + 0.5) * pitch) for number in range(count)]


def _alternating(side: Side) -> list[int] | None:
    """Centres for thin walls between wide corridors, each taken as one square."""
    cuts = side.cuts(side.inked)
    widths = [b - a for a, b in zip(cuts, cuts[1:])]
    thin, wide = widths[0::2], widths[1::2]
    if len(widths) < 5 or len(widths) % 2 == 0 or max(max(w) - min(w) for w in (thin, wide)) > 1:
        return None
    is_in_whole_squares = len({*widths}) == 2 and wide[0] in (2 * thin[0], 3 * thin[0])
    if min(wide) <= max(thin) + 1 or is_in_whole_squares:
        return None
    return [(a + b) // 2 for a, b in zip(cuts, cuts[1:])]


def _even_squares(sides: list[Side], spans: list[range]) -> list[list[int]] | None:
    """Centres for the largest equal squares that fill the spans and suit every edge."""
    cuts = [side.cuts(span) for side, span in zip(sides, spans)]
    gaps = [b - a for places in cuts for a, b in zip(places, places[1:])]
    least = min(gaps)
    # A fractional pitch shows as gaps of two neighbouring lengths.
    units = [gap for gap in gaps if gap <= least + max(1, least // 4) and 2 * gap < 3 * least + 1]
    pitch = sum(units) / len(units)
    is_exact = all(gap % pitch == 0 for gap in gaps)
    if not is_exact and max(gaps) > len(units) * pitch**2 / 4:
        return None  # too few squares to say how many fill the longest gap
    centres = []
    for side, span, places in zip(sides, spans, cuts):
        count = sum(max(1, round((b - a) / pitch)) for a, b in zip(places, places[1:]))
        if not is_exact:
            near = range(max(1, count - 1 - count // 16), count + 2 + count // 16)
            count = min((side.misfit(span.start, len(span) / n), abs(n - count), n) for n in near)[
                2
            ]
        own = len(span) / count
        if abs(own - pitch) > pitch / 4 or not side.fits(span.start, own, count):
            return None
        centres.append(_centres(span.start, own, count))
    return centres


def _has_outer_wall(rows: list[bytes], down: range, across: range) -> bool:
    if not down or not any(0 in rows[y][across.start : across.stop] for y in down):
        return False
    ring = [rows[y][across.start : across.stop] for y in (down[0], down[-1])]
    ring += [bytes(rows[y][x] for y in down) for x in (across[0], across[-1])]
    # Each side of a tiny maze may be a third gap.
    if not all(2 * side.count(1) > len(side) and 1 in side[:2] and 1 in side[-2:] for side in ring):
        return False
    # The inner walls of a small borderless maze can form a ring too, with one wide gap.
    gaps = [len(gap) / len(side) for side in ring for gap in re.findall(b"\0+", side[1:-1])]
    return len(gaps) in (0, 2) or max(gaps) < 1 / 8


def _placements(side: Side, count: int) -> list[tuple[float, float]]:
    """Each (first, pitch) that suits a known count. Open edges may lie outside the walls."""
    options = {(0.0, side.length / count)}
    for before, after in product((0, 1), repeat=2):
        if side.inked and count > before + after:
            pitch = len(side.inked) / (count - before - after)
            options.add((side.inked.start - before * pitch, pitch))
    return sorted(option for option in options if option[1] >= 1 and side.fits(*option, count))


def _with_shape(sides: list[Side], shape: Shape, is_walled: bool) -> list[list[int]]:
    alternating = [_alternating(side) or [] for side in sides]
    if tuple(map(len, alternating)) == shape:
        return alternating
    found = []
    for pair in product(*(_placements(side, count) for side, count in zip(sides, shape))):
        margins = [
            (first, side.length - first - count * pitch)
            for (first, pitch), side, count in zip(pair, sides, shape)
        ]
        fills_walls = all(
            (first, round(count * pitch)) == (side.inked.start, len(side.inked))
            for (first, pitch), side, count in zip(pair, sides, shape)
        )
        # Prefer the outer wall, then square squares, then no margin, then even margins.
        rank = (
            not (is_walled and fills_walls),
            abs(pair[0][1] - pair[1][1]) > pair[0][1] / 8,
            any(abs(margin) > 0.5 for both in margins for margin in both),
            round(sum(abs(before - after) for before, after in margins)),
        )
        found.append((rank, [_centres(*place, count) for place, count in zip(pair, shape)]))
    if not found:
        raise FormatError(f"the picture's walls do not line up with shape {shape}")
    return min(found)[1]


def find_squares(bitmap: Bitmap, shape: Shape | None) -> list[list[int]]:
    """The pixel at the centre of each row of squares, and of each column."""
    if shape == (bitmap.height, bitmap.width):
        return [list(range(side)) for side in shape]
    rows, columns = bitmap.rows(), bitmap.columns()
    feature = _thinnest_feature(rows, columns)
    sides = [_side_of(rows, feature), _side_of(columns, feature)]
    is_walled = _has_outer_wall(rows, *(side.inked for side in sides))
    if shape:
        return _with_shape(sides, shape, is_walled)
    advice = "give the maze's size in squares with shape="
    if not any(side.edges for side in sides) and len(bitmap.pixels) > 1:
        raise FormatError(f"ambiguous: the picture is all one colour; {advice}")

    spans = [side.inked if is_walled else range(side.length) for side in sides]
    thin_walls = [_alternating(side) or [] for side in sides]
    if is_walled and all(thin_walls):
        return thin_walls
    if not (centres := _even_squares(sides, spans)):
        raise FormatError(f"ambiguous: the picture is not a regular grid of squares; {advice}")
    # Without an outer wall, one blank line of squares may be a corridor. More is a margin.
    blank = [
        (sum(at < side.inked.start for at in line), sum(at >= side.inked.stop for at in line))
        for side, line in zip(sides, centres)
    ]
    has_margin = all(map(all, blank)) or (max(map(max, blank)) > 1 and min(map(len, centres)) > 3)
    if has_margin and not is_walled and len(bitmap.pixels) > 1:
        raise FormatError(f"ambiguous: an open edge cannot be told from the margin; {advice}")
    return centres
