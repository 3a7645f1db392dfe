"""The spots of other colours on a picture's maze, and the ends that they mark."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, groupby, islice, pairwise
from math import dist, hypot, inf
from operator import itemgetter, mul
from typing import NamedTuple

from ..._ask.analysis import check
from ..._ask.of_grid import ends_of, gaps_in
from ..._base.arguments import Position
from ..._base.errors import FormatError, Message, Option
from ..._native.pixels import OTHER_COLOUR, Box, Ink, Profile
from ..._sources import outline
from ..._values.maze import Maze
from .. import rules
from .blocks import GREY
from .findings import Finding
from .palette import RGB, Colouring, Picture, Tones, is_a_tone
from .regions import stretches

_MOST_HUES, _MOST_PIECES = 8, 12
_THINNEST = 1 / 7  # of the pitch; a thinner line has no inside
_SAME_HUE = 0.9  # the cosine of the angle between two colours' offsets
_OTHER_SHADE = 70  # the distance from which a flat colour of the same hue is another mark
_LIKE_ITS_NAME, _NAMED_HUE = 60, 0.8


class Spot(NamedTuple):
    pixels: int
    square: Position
    colour: RGB

    @property
    def greenness(self) -> float:
        """Red counts as a little greener than blue, so that those two have an order."""
        red, green, blue = self.colour
        return green - 0.45 * red - 0.55 * blue

    def __str__(self) -> str:
        return f"#{bytes(self.colour).hex()} at {self.square}"


def _cosine(one: Sequence[float], other: Sequence[float]) -> float:
    return float(sum(map(mul, one, other)) / (hypot(*one) * hypot(*other) or 1))


def _stands_out(picture: Picture, colouring: Colouring, index: int) -> bool:
    """Smoothing gives tones between wall and paper too, but not in flat patches."""
    rule, tones, colour = rules.stands_out, colouring.tones, picture.colours[index]
    if dist(colour, tones.paper) < rule.contrast:
        return False
    if tones.aside(colour) >= rule.aside or colouring.ink.shades[index] == OTHER_COLOUR:
        return True
    return abs(tones.along(colour)) >= (rule.flat_tone if picture.is_flat(index) else rule.tone)


def _is_blend(colour: RGB, mark: RGB, tones: Tones) -> bool:
    return any(Tones(mark, tone).aside(colour) < _OTHER_SHADE for tone in tones if tone != mark)


def _hues(picture: Picture, colouring: Colouring, pixels: bytes) -> list[list[int]]:
    """The indices of the marks' colours, with each one's blends and noise in its group."""
    tones, colours, counts = colouring.tones, picture.colours, picture.counts
    marks = [i for i in range(len(counts)) if counts[i] and _stands_out(picture, colouring, i)]
    left = pixels.translate(None, bytes(set(range(256)) - set(marks)))
    marks = sorted(filter(left.__contains__, marks), key=left.count, reverse=True)
    hue = {
        i: [1.0] * 3 if is_a_tone(tones, colours[i]) else tones.offset(colours[i]) for i in marks
    }
    groups: dict[int, list[int]] = {}
    for index in marks:
        like = [main for main in groups if _cosine(hue[main], hue[index]) > _SAME_HUE]
        main = min(like, key=lambda main: dist(colours[main], colours[index]), default=index)
        is_far = dist(colours[main], colours[index]) > _OTHER_SHADE
        is_own_patch = is_far and (
            picture.is_flat(index) or not _is_blend(colours[index], colours[main], tones)
        )
        groups.setdefault(index if is_own_patch else main, []).append(index)
    return list(groups.values())[:_MOST_HUES]


def _owners(found: Finding, cuts: list[float], length: int, reach: float) -> list[int]:
    """For each line of pixels, the square that it is well inside, or else one past the last."""
    owners, last = [len(cuts) - 1] * length, len(cuts) - 2
    for number, (start, stop) in enumerate(pairwise(cuts)):
        rim = min((stop - start) / 4, max(2, (stop - start) / 6) if found.has_lines else inf)
        start, stop = start + rim - reach * (number == 0), stop - rim + reach * (number == last)
        if stop - start > _THINNEST * found.pitch or not found.has_lines:
            middle = min(length - 1, max(0, int((start + stop) / 2)))
            inside = range(length)[max(0, min(middle, round(start))) : max(middle + 1, round(stop))]
            owners[inside.start : inside.stop] = [number] * len(inside)
    return owners


def _floor_of(picture: Picture, colouring: Colouring, found: Finding, reach: float) -> bytes:
    """The pixels, with paper in place of all but the insides of the open squares."""
    paper = bytes([picture.colours.index(colouring.tones.paper)])
    down, across = (
        _owners(found, cuts, length, reach)
        for cuts, length in ((found.down, picture.height), (found.across, picture.width))
    )
    pick, rows, y = itemgetter(*across, -1), [], 0
    for row, run in groupby(down):
        walls = found.maze._row(row) + b"\1" if row < len(found.maze) else None
        hidden = (bytes(pick(walls)[:-1]) if walls else b"\1" * picture.width) * len(list(run))
        mask, band = int.from_bytes(hidden, "big"), picture.pixels[y : (y := y + len(hidden))]
        kept = int.from_bytes(band, "big") & ~(255 * mask) | paper[0] * mask
        rows.append(kept.to_bytes(len(band), "big"))
    return b"".join(rows)


def _parts(profile: Profile, gap: float) -> list[range]:
    parts: list[range] = []
    for part in stretches(profile, 1):
        is_joined = parts and part.start - parts[-1].stop < gap
        parts.append(range(parts.pop().start, part.stop) if is_joined else part)
    return parts


def _pieces(ink: Ink, box: Box, gap: float) -> Iterator[tuple[Box, tuple[Profile, Profile]]]:
    """Cuts the ink apart along blank lines, and gives each piece with its profiles."""
    profiles = ink.profiles(box)
    down, across = (_parts(profile, gap) for profile in profiles)
    if len(down) == len(across) == 1:
        yield Box(down[0], across[0]), profiles
    elif len(down) > 1:
        for part in down:
            yield from _pieces(ink, Box(part, box.across), gap)
    else:
        for part in across:
            yield from _pieces(ink, Box(down[0], part), gap)


def _middle_of(profile: Profile) -> float:
    return profile.first + 0.5 + sum(map(mul, count(), profile.ink)) / sum(profile.ink)


def _counts_in(ink: Ink, box: Box) -> Counter[int]:
    starts = (y * ink.width + box.across.start for y in box.down)
    return Counter(b"".join(ink.pixels[at : at + len(box.across)] for at in starts))


def _is_a_speck(pixels: int, largest: int, found: Finding, has_route: bool = False) -> bool:
    rule = rules.is_a_speck
    side = rule.side_beside_route if has_route else rule.side
    return pixels < max((side * found.pitch) ** 2, rule.share * largest)


def _marks_in(picture: Picture, colouring: Colouring, found: Finding, reach: float) -> list[Ink]:
    """The marks of each hue. With `reach`, they may stand so far outside a door."""
    if picture.colour_count <= 2 and not found.smudges:
        return []
    floor = colouring.ink._replace(pixels=_floor_of(picture, colouring, found, reach))
    hues = _hues(picture, colouring, floor.pixels)
    return [floor._replace(shades=bytes(255 * (i in hue) for i in range(256))) for hue in hues]


def _spots_in(picture: Picture, found: Finding, marks: list[Ink]) -> list[Spot]:
    rule, spots, has_route = rules.spots_in, [], False
    for ink in marks:
        for piece, profiles in islice(
            _pieces(ink, ink.whole, rule.gap * found.pitch), _MOST_PIECES
        ):
            square = found.square_at(*map(_middle_of, profiles))
            if max(map(len, piece)) > rule.side * found.pitch:
                has_route = True
            elif not found.maze[square]:
                counts = _counts_in(ink, piece)
                colour = picture.colours[max(counts, key=lambda i: counts[i] * ink.shades[i])]
                spots.append(Spot(sum(profiles[0].ink), square, colour))
    most = max(spots).pixels if spots else 0
    kept = (spot for spot in sorted(spots) if not _is_a_speck(spot.pixels, most, found, has_route))
    return sorted({spot.square: spot for spot in kept}.values(), key=lambda spot: -spot.greenness)


def _named(spots: list[Spot], name: bytes) -> Position:
    """A name such as "green" stands for any shade of its hue."""

    def hue(colour: Sequence[int]) -> list[float]:
        return [part - sum(colour) / 3 for part in colour]

    near = [spot for spot in spots if dist(spot.colour, name) < _LIKE_ITS_NAME]
    like = near or [spot for spot in spots if _cosine(hue(spot.colour), hue(name)) > _NAMED_HUE]
    if len(like) != 1:
        listed = ", ".join(map(str, spots[:_MOST_HUES])) or "none"
        cause = f" names #{name.hex()}, and {len(like)} spots are like it; the picture has {listed}"
        raise FormatError(Message(Option("ends"), cause))
    return like[0].square


def _is_near(one: Position, other: Position) -> bool:
    return dist(one, other) < 2


def _is_marked(found: Finding, marks: list[Ink], square: Position) -> bool:
    sides = zip(marks[0].whole, (found.down, found.across), square)
    box = Box(*(whole[max(0, int(cuts[at])) : int(cuts[at + 1]) + 1] for whole, cuts, at in sides))
    return any(ink.shades[index] for ink in marks for index in _counts_in(ink, box))


def _is_an_item(spot: Spot, spots: list[Spot]) -> bool:
    alike = (dist(spot.colour, other.colour) < rules.spots_in.contrast for other in spots)
    return sum(alike) >= rules.is_an_item.count


def _may_mark_other_ends(found: Finding, spots: list[Spot], marks: list[Ink]) -> bool:
    if doors := gaps_in(found.maze._squares):
        away = (spot for spot in spots if not any(_is_near(spot.square, door) for door in doors))
        return not all(_is_an_item(spot, spots) for spot in away)
    if not all(_is_an_item(spot, spots) for spot in spots):
        return {spot.square for spot in spots} != set(ends_of(found.maze))
    most = max((sum(ink.profiles(ink.whole)[0].ink) for ink in marks), default=0)
    if not most or _is_a_speck(most, 0, found):
        return False
    return not all(_is_marked(found, marks, end) for end in ends_of(found.maze))


def _are_ends(spots: list[Spot], tones: Tones) -> bool:
    rule = rules.spots_in
    are_clear = all(dist(spot.colour, tones.paper) >= rule.clear for spot in spots)
    return len(spots) == 2 and are_clear and dist(spots[0].colour, spots[1].colour) >= rule.contrast


def _is_half_wall(spot: Spot, tones: Tones) -> bool:
    shade = round(255 * tones.along(spot.colour))
    return is_a_tone(tones, spot.colour) and shade in GREY


def _may_have_made_a_wall(found: Finding, spots: list[Spot]) -> bool:
    return bool(spots) and found.has_lines and check(found.maze).components > 1


def _with_own_floor(picture: Picture, colouring: Colouring, found: Finding) -> Colouring:
    """The fit needs only the walls' colour, and may have taken the page round them for paper."""
    counts, (wall, paper) = found.floor_colours(picture), colouring.tones
    on_paper = sum(
        n for colour, n in counts.items() if dist(colour, paper) < rules.stands_out.contrast
    )
    if on_paper >= rules.with_own_floor.share * counts.total():
        return colouring
    floor = counts.most_common(1)[0][0]
    return colouring if floor == wall else colouring._replace(tones=Tones(wall, floor))


def with_ends(picture: Picture, colouring: Colouring, found: Finding, names: list[bytes]) -> Maze:
    """`names` has the colours of the start and the goal, if the caller knows them."""
    if picture.colour_count > 2:
        colouring = _with_own_floor(picture, colouring, found)
    maze, marks = found.maze, _marks_in(picture, colouring, found, 0)
    spots, doors = _spots_in(picture, found, marks), gaps_in(maze._squares)
    if found.has_lines and doors and len(spots) < 2:
        wider = _spots_in(picture, found, _marks_in(picture, colouring, found, found.pitch / 2))
        spots = wider if _are_ends(wider, colouring.tones) else spots
    if _may_have_made_a_wall(found, spots):
        raise FormatError("ambiguous: the maze is in separate parts, or a spot looks like a wall")
    if names:
        start, goal = (_named(spots, name) for name in names)
        if start == goal:
            raise FormatError(Message(Option("ends"), f" names the spot at {start} twice"))
        return outline.with_ends(maze, start, goal)
    if _are_ends(spots, colouring.tones):
        return outline.with_ends(maze, spots[0].square, spots[1].square)
    for spot in spots:
        if not found.has_lines and _is_half_wall(spot, colouring.tones):
            raise FormatError(f"ambiguous: the square {spot.square} is neither wall nor open")
    if len(spots) == len(doors) == 1 and outline.only_gap(maze, spots[0].square):
        return outline.with_ends(maze, spots[0].square, None)
    if _may_mark_other_ends(found, spots, marks):
        listed = f" ({', '.join(map(str, spots[:_MOST_HUES]))})" if spots else ""
        return outline.with_doubt(maze, f"the picture's marks{listed} are not two distinct spots")
    if found.may_hide_doors and not doors:
        return outline.with_doubt(maze, "the picture's outer wall is clipped, and may have doors")
    return maze
