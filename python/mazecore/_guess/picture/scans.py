"""Straightens a sheet that lay a little askew on the scanner."""

from array import array
from math import degrees
from operator import sub

from PIL import Image, ImageStat

from .. import rules

_COARSE_SIDE, _FINE_SIDE = 256, 2048


def _paper_of(picture: Image.Image) -> tuple[int, ...]:
    rim = Image.new("1", picture.size, 1)
    rim.paste(0, (1, 1, picture.width - 1, picture.height - 1))
    return tuple(ImageStat.Stat(picture, rim).median)


def _sharpness(grey: Image.Image, angle: float, paper: int) -> float:
    """How much neighbouring rows and columns differ, which is most when lines lie along them."""
    turned = grey.rotate(angle, fillcolor=paper).convert("F")
    total = 0.0
    for size in ((1, grey.height), (grey.width, 1)):
        means = array("f", turned.resize(size, Image.Resampling.BOX).tobytes())
        total += sum(step * step for step in map(sub, means, means[1:]))
    return total


def _in_grey(picture: Image.Image) -> tuple[Image.Image, int]:
    grey = picture.convert("L").reduce(-(-max(picture.size) // _FINE_SIDE))
    return grey, _paper_of(grey)[0]


def lacks_straight_lines(picture: Image.Image) -> bool:
    rule = rules.lacks_straight_lines
    if min(picture.size) < rules.straightened.pixels or picture.getcolors(int(rule.colours)):
        return False
    grey, paper = _in_grey(picture)
    askew = min(_sharpness(grey, way * rule.degrees, paper) for way in (-1, 1))
    return _sharpness(grey, 0, paper) < rule.gain * askew


def _tilt_of(picture: Image.Image) -> float:
    """Each round has twice the pixels of the last, and tries angles half as far apart."""
    rule, (fine, paper) = rules.straightened, _in_grey(picture)
    side, level = max(fine.size), _sharpness(fine, 0, paper)
    slight = degrees(4 / side)  # which moves one end of a line by four pixels
    if all(level > rule.gain * _sharpness(fine, way * slight, paper) for way in (-1, 1)):
        return 0
    angle, reach = 0.0, rule.degrees
    for halvings in reversed(range((side // _COARSE_SIDE).bit_length() + 1)):
        grey = fine.reduce(1 << max(0, halvings - 1))
        step = degrees((2 if halvings else 0.7) / max(grey.size))
        count = round(reach / step)
        angles = [angle + number * step for number in range(-count, count + 1)]
        best, angle = max((_sharpness(grey, each, paper), each) for each in angles)
        reach = step
    return angle if best > rule.gain * level else 0


def straightened(picture: Image.Image) -> Image.Image | None:
    """None means that the picture is as straight as it can be made."""
    if min(picture.size) < rules.straightened.pixels or not (angle := _tilt_of(picture)):
        return None
    smoothly = Image.Resampling.BICUBIC
    return picture.rotate(angle, smoothly, expand=True, fillcolor=_paper_of(picture))
