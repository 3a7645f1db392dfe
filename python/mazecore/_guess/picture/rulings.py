"""Along one direction of a picture: where its edges are, and which even rulings they lie on."""

from collections.abc import Iterable, Iterator
from itertools import product
from statistics import fmean, median
from typing import NamedTuple, TypeAlias

from ..._native.pixels import Profile, Weights
from .. import rules

_FEW_STEPS = 40
_LEAST_SHARE, _NEARLY_ALL, _CLEARLY_MORE = 0.55, 0.995, 0.02  # of the weight of the marks
_NOISE, _CREST = 1 / 200, 1 / 4  # of the highest sum in a profile, and in one hump
_FAINT, _FAINT_BESIDE = 0.04, 0.4  # of the usual weight of an edge, and of the last one
_SAME_PLACE = 1.2  # pixels
_SQUARE = 1.15  # the most by which the sides of a square differ


class Mark(NamedTuple):
    """An edge, or the middle of a line."""

    place: float
    weight: float
    width: float


class Ruling(NamedTuple):
    first: float
    pitch: float
    steps: int
    share: float = 1
    """The share of the marks' weight that is on it."""
    used: float = 1
    """The part of its inner lines that have a mark."""

    def places(self) -> list[float]:
        return [self.first + step * self.pitch for step in range(self.steps + 1)]


def _is_deep(dip: int, beside: int) -> bool:
    return dip < rules.is_deep.share * beside


def edges_in(sums: list[int], first: int) -> list[Mark]:
    """Each hump of a profile's rises or falls, to a fraction of a pixel."""
    noise, edges, start = max(sums) * _NOISE, [], None
    padded = [0, *sums, 0, 0]
    for at, (before, own, after) in enumerate(zip(padded, padded[1:], padded[2:])):
        is_dip = before > own < after and _is_deep(own, max(before, after))
        if start is not None and (own <= noise or is_dip):
            hump = sums[start:at]
            top = max(hump)
            crest = [(n, height) for n, height in enumerate(hump) if height >= _CREST * top]
            middle = sum(n * height for n, height in crest) / sum(height for _, height in crest)
            edges.append(Mark(first + start + middle, sum(hump), sum(hump) / top))
            start = None
        if start is None and own > noise:
            start = at
    return edges


def strong(marks: list[Mark], part: float = 0.1) -> list[Mark]:
    """The marks that weigh at least `part` of the upper quartile of the weights."""
    weights = sorted(mark.weight for mark in marks)
    least = part * weights[len(weights) * 3 // 4] if marks else 0
    return [mark for mark in marks if mark.weight >= least]


class Edges(NamedTuple):
    rises: list[Mark]
    falls: list[Mark]

    @staticmethod
    def of(profile: Profile) -> "Edges":
        return Edges(*(edges_in(sums, profile.first) for sums in (profile.rise, profile.fall)))

    def stripes(self, of_paper: bool = False) -> list[Mark]:
        """Pairs each rise with the next fall, or the reverse for paper, and skips faint edges."""
        kept = set(strong(self.rises + self.falls, _FAINT))
        signed = [(e, (kind == 0) != of_paper) for kind, each in enumerate(self) for e in each]
        stripes, first = [], None
        for edge, opens in sorted(pair for pair in signed if pair[0] in kept):
            if first and edge.weight < _FAINT_BESIDE * first.weight:
                continue
            if first and not opens:
                width, weight = edge.place - first.place, min(first.weight, edge.weight)
                stripes.append(Mark(first.place + width / 2, weight, width))
            first = edge if opens else None
        return stripes


def mended(edges: Edges, stripes: list[Mark], width: float) -> list[Mark]:
    rule, whole = rules.mended, []
    for stripe in stripes:
        for side in (-1, 1) if rule.width <= width > rule.times * stripe.width else ():
            edge = stripe.place - side * stripe.width / 2
            misses = (abs(other.place - edge - side * width) for other in edges[side > 0])
            if any(miss < rule.slack * width for miss in misses):
                stripe = Mark(edge + side * width / 2, stripe.weight, width)
                break
        whole.append(stripe)
    return whole


def usual_width(marks: list[Mark]) -> float:
    """The median, by weight."""
    half = sum(mark.weight for mark in marks) / 2
    for mark in sorted(marks, key=lambda mark: mark.width):
        if (half := half - mark.weight) <= 0:
            return mark.width
    return 0


def slack_of(pitch: float) -> float:
    """How far a mark may be from its line."""
    return min(0.28 * pitch, max(1.1, pitch / 8))


def _spread_of(gap: float) -> float:
    """How much the gaps between the lines of one ruling may differ."""
    return max(1.1, gap / 5)


class Axis:
    def __init__(self, marks: list[Mark], spans: list[tuple[float, float]]) -> None:
        """`spans` has where the first and the last line may be, the likeliest first."""
        self.marks, self.spans = marks, spans
        self._weights, self._total = Weights(marks), sum(mark.weight for mark in marks)

    def _best(self, steps: int) -> Ruling:
        rulings = []
        for first, last in self.spans:
            pitch = (last - first) / steps
            on = self._weights.on_ruling(first, pitch, slack_of(pitch))
            rulings.append(Ruling(first, pitch, steps, on / self._total if self._total else 1))
        return max(rulings, key=lambda ruling: round(ruling.share, 2))

    def ruling(self, steps: int) -> Ruling:
        """The best with so many steps."""
        best = self._best(steps)
        offsets = ((mark.place - best.first) / best.pitch for mark in self.marks)
        slack = slack_of(best.pitch) / best.pitch
        used = {round(offset) for offset in offsets if abs(offset - round(offset)) <= slack}
        return best._replace(used=len(used - {0, steps}) / max(1, steps - 1))

    @property
    def length(self) -> float:
        return self.spans[0][1] - self.spans[0][0]

    def _likely_steps(self) -> Iterable[int]:
        """Every small number, and those near the one that the usual gap between marks gives."""
        places = sorted(mark.place for mark in strong(self.marks))
        gaps = [b - a for a, b in zip(places, places[1:]) if b - a > _SAME_PLACE]
        steps = set(range(1, min(_FEW_STEPS, 4 * len(places) + 4)))
        if gaps:
            middle = median(gaps)
            usual = fmean([g for g in gaps if abs(g - middle) <= _spread_of(middle)] or gaps)
            for near in (round(self.length / usual * part) for part in (0.5, 1, 2)):
                reach = 3 + min(30, near // 40)
                steps.update(range(max(1, near - reach), near + reach + 1))
        return sorted(steps)

    def rulings(self, least_pitch: float) -> Iterator[Ruling]:
        """Yields the coarsest ruling that fits most marks, and each finer one that fits more."""
        best = _LEAST_SHARE
        for steps in self._likely_steps():
            if best >= _NEARLY_ALL or self.length < least_pitch * steps:
                return
            if (share := self._best(steps).share) > min(best + _CLEARLY_MORE, _NEARLY_ALL):
                best = share
                yield self.ruling(steps)


Pair: TypeAlias = tuple[Ruling, Ruling]


def _is_evident(pair: Pair) -> bool:
    rule, (small, large) = rules.is_evident, sorted(ruling.pitch for ruling in pair)
    has_marks = all(each.steps >= rule.steps and each.used >= rule.used for each in pair)
    return has_marks and large < rule.oblong * small


def is_square(pair: Pair) -> bool:
    small, large = sorted(ruling.pitch for ruling in pair)
    return large <= _SQUARE * small


def pairs_of(down: Axis, across: Axis, least_pitch: float) -> list[Pair]:
    """The coarsest first. Oblong squares need marks that leave no doubt of them."""
    if not down.spans or not across.spans:
        return []
    own = [list(axis.rulings(least_pitch))[-3:] for axis in (down, across)]
    pairs = set(filter(_is_evident, product(own[0], own[1])))
    for pitch in {ruling.pitch for ruling in own[0] + own[1]}:
        a, b = (axis.ruling(max(1, round(axis.length / pitch))) for axis in (down, across))
        is_fit = min(a.share, b.share) >= _LEAST_SHARE and min(a.pitch, b.pitch) >= least_pitch
        if is_fit and is_square((a, b)):
            pairs.add((a, b))
    return sorted(pairs, key=lambda pair: (pair[0].steps * pair[1].steps, pair))
