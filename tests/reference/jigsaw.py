"""The "jigsaw" algorithm: tiles of 32 x 32 cells, whose draws depend on their corners' colours."""

from functools import cache
from types import SimpleNamespace

from . import shaping
from .graph import EAST, NORTH, SOUTH, WEST, neighbour
from .streams import BRAID, COLOURS, Stream
from .tiled import ACROSS, Tiling

SHIFTS = (2, 4), (4, 9), (7, 2), (9, 7)


class Jigsaw(Tiling):
    def __init__(self, rows, cols, key, doors="tree"):
        super().__init__(rows, cols, key, 32, doors)
        self.colour = cache(self.colour)

    def colour(self, i, j):
        return Stream(self.key, COLOURS, i, j // 32).word() >> 2 * (j % 32) & 3

    def corner(self, tile):
        return [
            0 if number == 0 else size if number == count else 32 * number - shift
            for number, shift, count, size in zip(
                tile, SHIFTS[self.colour(*tile)], self.counts, self.size
            )
        ]

    def name_of_border(self, tile, along):
        return self.colour(*tile), self.colour(*neighbour(tile, EAST if along == ACROSS else SOUTH))

    def name_of_tile(self, tile):
        (i, j), (down, across) = tile, self.counts
        corners = (i, j), (i, j + 1), (i + 1, j), (i + 1, j + 1)
        edges = {NORTH: i == 0, EAST: j + 1 == across, SOUTH: i + 1 == down, WEST: j == 0}
        colours = sum(self.colour(*corner) * 4**k for k, corner in enumerate(corners))
        return colours + 256 * sum(2**way for way in edges if edges[way]), 0

    def course(self, length, start, end):
        reach = max(length // 2 - 1, 0)
        return length - length % 2, min(max(end, start - reach), start + reach)

    def braiding(self, tile, share):
        """The walls that braid opens in one piece."""
        passages = set(self.walk(tile))
        tree, cells = set(passages), {cell for passage in passages for cell in passage}
        piece = SimpleNamespace(
            cells=sorted(cells),
            exits=lambda cell: [way for way in range(4) if neighbour(cell, way) in cells],
        )
        shaping.braid(piece, Stream(self.key, BRAID, *self.name_of_tile(tile)), passages, share)
        return passages - tree
