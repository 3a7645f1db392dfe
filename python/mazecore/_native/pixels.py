"""The loops that find a maze in a picture, or in the paths of our own SVG."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from .._base import machine
from .._base.arguments import Shape
from .call import Call, ffi, lib

OTHER_COLOUR: int = lib.MC_OTHER_COLOUR
HALF_SHADE = 128
EDGE_HEIGHT: int = lib.MC_EDGE_HEIGHT
CLEAR, SOLID, MARKED, LABELLED, LINE, BESIDE, HIDDEN, DOUBTFUL = range(lib.MC_DOUBTFUL + 1)

_BAND_PIXELS = 1 << 22


class Box(NamedTuple):
    down: range
    across: range


class Profile(NamedTuple):
    """Sums of ink for each line of pixels from `first`, and for one more past the last."""

    first: int
    ink: list[int]
    rise: list[int]
    fall: list[int]


def _bands(count: int, pixels: int) -> Iterator[tuple[int, int]]:
    step = max(1, count * _BAND_PIXELS // max(1, pixels))
    return ((first, min(count, first + step)) for first in range(0, count, step))


class Ink(NamedTuple):
    """A picture's palette indices, with the shade of each: 0 for paper, up to 255 for wall."""

    pixels: bytes
    height: int
    width: int
    shades: bytes

    @property
    def whole(self) -> Box:
        return Box(range(self.height), range(self.width))

    def inverse(self) -> "Ink":
        return self._replace(shades=bytes(255 * (shade < HALF_SHADE) for shade in self.shades))

    def _picture(self, call: Call, offset: int = 0) -> Any:
        pixels = call.pointer(memoryview(self.pixels)) + offset
        return ffi.new("mc_picture *", (pixels, self.height, self.width, list(self.shades)))

    def profiles(self, box: Box) -> tuple[Profile, Profile]:
        """The profiles down the box and across it, as if it had paper all round."""
        assert all(0 <= s.start < s.stop <= len(w) for s, w in zip(box, self.whole))
        rows, cols = map(len, box)
        sums = [[ffi.new("uint32_t[]", len(side) + 1) for _ in range(3)] for side in box]
        down, across = (ffi.new("mc_profile *", each) for each in sums)
        scratch = ffi.new("uint8_t[]", 2 * (cols + 2))
        with Call(0, None) as call:
            picture = self._picture(call, box.down.start * self.width + box.across.start)
            for band in _bands(rows + 1, rows * cols):
                lib.mc_add_profiles(picture, rows, cols, *band, down, across, scratch)
        one, other = (Profile(side.start, *map(list, each)) for side, each in zip(box, sums))
        return one, other

    def kinds(self, down: list[int], across: list[int], doubt: tuple[int, int] | None) -> bytearray:
        """The kind of each patch between these cuts and, with `doubt`, of each seam and post."""
        for cuts, length in ((down, self.height), (across, self.width)):
            assert [0, *cuts, length] == sorted([0, *cuts, length])
            assert all(start < stop for start, stop in zip(cuts[1::2], cuts[2::2]))
        rows, cols = len(down) - 1, len(across) - 1
        machine.require_memory(3 * rows * cols, "the squares of this picture")
        kinds, places = bytearray(rows * cols), [ffi.new("int32_t[]", c) for c in (down, across)]
        table = ffi.new("mc_cuts *", (*places, rows, cols, *(doubt or ())))
        with Call(0, None) as call:
            picture, out = self._picture(call), call.pointer(kinds)
            for judge in (lib.mc_judge_patches, lib.mc_judge_seams)[: 2 if doubt else 1]:
                for band in _bands(rows, 4 * len(self.pixels)):
                    judge(picture, table, *band, out)
        return kinds


class Weights:
    """Weights at places along a line."""

    def __init__(self, marks: Iterable[Sequence[float]]) -> None:
        """Each mark begins with its place and its weight."""
        self._marks = ffi.new("double[]", [number for mark in marks for number in mark[:2]])

    def on_ruling(self, first: float, pitch: float, slack: float) -> float:
        count = len(self._marks) // 2
        return float(lib.mc_weight_on_ruling(self._marks, count, first, pitch, slack))


class PathReader:
    """Puts the walls of our own SVG back into squares."""

    def __init__(self, shape: Shape) -> None:
        self.squares = machine.allocate(shape[0] * shape[1], "the maze in this file")
        self._shape = shape
        self._budget = ffi.new("int64_t *", 4 * (shape[0] + 2) * (shape[1] + 2))

    def read(self, data: bytes, pitch: int) -> bool:
        """`pitch` is 0 for strokes. False if the data is not as we write it."""
        with Call(0, None) as call:
            out = call.pointer(self.squares)
            return bool(lib.mc_read_paths(data, len(data), pitch, *self._shape, out, self._budget))
