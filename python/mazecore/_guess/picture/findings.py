"""What a fit reads from a picture."""

from bisect import bisect
from collections import Counter
from itertools import compress, islice
from math import ceil, floor
from operator import itemgetter
from typing import NamedTuple

from ..._base.arguments import Position, Shape
from ..._native.grid import Squares
from ..._native.pixels import BESIDE, DOUBTFUL, LABELLED, LINE, MARKED, SOLID, Box, Ink
from ..._sources.outline import SWAPPED
from ..._values.maze import Maze
from .palette import RGB, Picture

AS_WALLS = bytes(kind in (SOLID, LABELLED, LINE, BESIDE) for kind in range(256))
_FEW_FAULTS, _FAULTY_SHARE, _FEW_SQUARES = 8, 0.02, 30
_SAMPLED_SQUARES = 1 << 16
_THICK_WALL = 0.6  # of the pitch


class Doubt(NamedTuple):
    """The pixels where a fit found something that is neither wall nor open."""

    x: int
    y: int
    faults: int
    squares: int
    is_grey: bool = False

    @property
    def is_near_miss(self) -> bool:
        is_rare = self.faults < _FAULTY_SHARE * self.squares
        return self.faults <= (_FEW_FAULTS if is_rare else 2 * (self.squares >= _FEW_SQUARES))


class Finding(NamedTuple):
    maze: Maze
    down: list[float]
    """Where each row of squares begins, in pixels, and where the last one ends."""
    across: list[float]
    smudges: int
    """The squares with ink that the maze does not explain, such as letters."""
    is_exact: bool = False
    """Whether every edge is just where the maze puts it."""
    is_framed: bool = False
    has_grid_lines: bool = False
    has_lines: bool = False
    """Whether walls and corridors differ in width."""
    only_drawn: Maze | None = None
    """The maze without the posts that no line meets."""
    may_hide_doors: bool = False
    """Whether two facing sides of the outer wall are clipped away."""

    @property
    def drawn(self) -> Maze:
        return self.maze if self.only_drawn is None else self.only_drawn

    def square_at(self, y: float, x: float) -> Position:
        row, col = (
            min(max(0, bisect(cuts, place) - 1), len(cuts) - 2)
            for cuts, place in ((self.down, y), (self.across, x))
        )
        return row, col

    def middles(self, picture: Picture) -> bytes:
        """The pixel in the middle of each square."""
        pixels, width = picture.pixels, picture.width
        ys, xs = (
            [max(0, min(side - 1, int((a + b) / 2))) for a, b in zip(cuts, cuts[1:])]
            for cuts, side in ((self.down, picture.height), (self.across, width))
        )
        pick = itemgetter(*xs, 0)
        return b"".join(bytes(pick(pixels[y * width : (y + 1) * width])[:-1]) for y in ys)

    def floor_colours(self, picture: Picture) -> Counter[RGB]:
        """Counts the colours in the middles of the first open squares."""
        is_open = self.maze.tobytes().translate(SWAPPED)
        some = islice(compress(self.middles(picture), is_open), _SAMPLED_SQUARES)
        return Counter(map(picture.colours.__getitem__, some))

    @property
    def has_thick_walls(self) -> bool:
        return self.has_lines and self.across[1] - self.across[0] > _THICK_WALL * self.pitch

    @property
    def area(self) -> float:
        return (self.down[-1] - self.down[0]) * (self.across[-1] - self.across[0])

    @property
    def box(self) -> Box:
        sides = self.down, self.across
        return Box(*(range(max(0, ceil(cuts[0])), floor(cuts[-1])) for cuts in sides))

    @property
    def pitch(self) -> float:
        """The pixels of two squares."""
        return 2 * (self.across[-1] - self.across[0]) / max(1, self.maze.shape[1] - self.has_lines)


class PatchTable(NamedTuple):
    """The kinds of the patches of a picture, and of the seams between them."""

    kinds: bytearray
    down: list[int]
    across: list[int]

    @staticmethod
    def of(ink: Ink, cuts: list[list[int]], doubt: tuple[int, int] | None = None) -> "PatchTable":
        return PatchTable(ink.kinds(cuts[0], cuts[1], doubt), *cuts)

    @property
    def shape(self) -> Shape:
        return len(self.down) - 1, len(self.across) - 1

    def _rows(self, first: int, columns: slice) -> bytes:
        rows, cols = self.shape
        starts = range(first * cols, (rows - 1) * cols, 2 * cols)
        return b"".join(self.kinds[at : at + cols][columns] for at in starts)

    def patches(self) -> bytes:
        return self._rows(1, slice(1, None, 2))

    def inner_seams(self) -> bytes:
        return self._rows(1, slice(2, -1, 2)) + self._rows(2, slice(1, None, 2))

    def outer_seams(self) -> list[bytes]:
        """The top, right, bottom and left."""
        return [side[1::2] for side in Squares(memoryview(self.kinds), self.shape).sides()]

    def doubt_at(self, at: int, count: int = 1) -> Doubt:
        row, col = divmod(at, self.shape[1])
        x, y = (sum(cuts[n : n + 2]) // 2 for cuts, n in ((self.across, col), (self.down, row)))
        return Doubt(x, y, count, len(self.kinds) // 2)

    def doubt(self, in_seams: bool) -> Doubt | None:
        kinds = self.kinds if in_seams else self.patches()
        if (at := kinds.find(DOUBTFUL)) < 0:
            return None
        if in_seams:
            return self.doubt_at(at, kinds.count(DOUBTFUL))
        row, col = divmod(at, self.shape[1] // 2)
        return self.doubt_at((2 * row + 1) * self.shape[1] + 2 * col + 1, kinds.count(DOUBTFUL))


def smudges_in(kinds: bytes) -> int:
    return kinds.count(MARKED) + kinds.count(LABELLED)
