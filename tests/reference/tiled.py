"""The "tiled" algorithm, for a tile side of 16, 24, 32 and so on. The package's is 128."""

from functools import cache
from itertools import product

from .algorithms import depth_first
from .graph import NORTH, WEST, CellGraph, neighbour, wall
from .streams import CORNER, LEFT_BORDER, TILE, TILE_LINKS, TILE_TREE, TOP_BORDER, Stream

DOWN, ACROSS = 0, 1


def ceil_div(a, b):
    return -(-a // b)


class Tiling:
    def __init__(self, rows, cols, key, side=128, doors="tree"):
        self.doors = doors
        self.size, self.key, self.side, self.zone = (rows, cols), key, side, 3 * side // 8
        self.counts = ceil_div(rows, side), ceil_div(cols, side)
        self.corner, self.border = cache(self.corner), cache(self.border)

    def corner(self, tile):
        stream = Stream(self.key, CORNER, *tile)
        shifts = [self.side // 16 + stream.below(self.side // 4) for _ in range(2)]
        return [
            number * self.side - (shift if 0 < number < count else 0)
            for number, shift, count in zip(tile, shifts, self.counts)
        ]

    def name_of_border(self, tile, along):
        return tile

    def name_of_tile(self, tile):
        return tile

    def course(self, length, start, end):
        """How many places of a border meander, and the shift at which they end."""
        return length, end

    def core(self, tile, axis):
        first = tile[axis] * self.side
        return range(first, min(first + self.side - self.zone, self.size[axis]))

    def border(self, tile, along):
        """The top border runs ACROSS: (its door's column, {column: the tile's first row})."""
        normal = 1 - along
        purpose = TOP_BORDER if along == ACROSS else LEFT_BORDER
        stream = Stream(self.key, purpose, *self.name_of_border(tile, along))
        door = self.core(tile, along)[stream.below(len(self.core(tile, along)))]
        first, last = self.corner(tile), self.corner((tile[0] + normal, tile[1] + along))
        regular = tile[normal] * self.side
        shift = start = regular - first[normal]
        length, end = self.course(last[along] - first[along], start, regular - last[normal])
        places = dict.fromkeys(range(first[along], last[along]), regular - end)
        for t in range(length):
            if t > 0 and t % 2 == 0:
                draw = stream.below(6 * (length - t))
                step = (1 + draw % 3) * (1 if draw // 3 < length - t + end - shift else -1)
                shift += step if 0 <= shift + step < self.zone else -step
            for centre, reach in ((start, t // 2), (end, (length - 1 - t) // 2)):
                shift = min(max(shift, centre - reach), centre + reach)
            places[first[along] + t] = regular - shift
        return door, places

    def band_of(self, cell, axis):
        """The cell's row of tiles (axis DOWN) or column of tiles."""
        along, number = 1 - axis, cell[axis] // self.side + 1
        if number == self.counts[axis]:
            return number - 1
        for other in (cell[along] // self.side, cell[along] // self.side + 1):
            _, places = self.border((number, other) if axis == DOWN else (other, number), along)
            if cell[along] in places:
                return number if cell[axis] >= places[cell[along]] else number - 1
        raise AssertionError("the borders leave a gap")

    def tile_of(self, cell):
        if 0 <= cell[0] < self.size[0] and 0 <= cell[1] < self.size[1]:
            return self.band_of(cell, DOWN), self.band_of(cell, ACROSS)
        return None

    def is_joined(self, tile, way):
        if self.doors == "all":
            return True
        axis, level = DOWN if way == NORTH else ACROSS, 0
        while tile[axis] % 8 ** (level + 1) == 0:
            level += 1
        span = 8**level
        member = tile[0] // span, tile[1] // span
        links = Stream(self.key, TILE_LINKS + level, *member)
        offsets = {
            a: links.below(min(span, self.counts[a] - member[a] * span)) for a in (ACROSS, DOWN)
        }
        if tile[1 - axis] % span != offsets[1 - axis]:
            return False
        group = CellGraph(
            *(min(8, ceil_div(self.counts[a], span) - member[a] // 8 * 8) for a in (0, 1))
        )
        stream = Stream(self.key, TILE_TREE + level, member[0] // 8, member[1] // 8)
        origin = group.cells[stream.below(len(group.cells))]
        return wall((member[0] % 8, member[1] % 8), way) in set(
            depth_first(origin, group.exits, stream)
        )

    def walk(self, tile, noting=iter):
        tile_of, stream = cache(self.tile_of), Stream(self.key, TILE, *self.name_of_tile(tile))
        origin = tuple(
            core[stream.below(len(core))] for core in (self.core(tile, a) for a in (0, 1))
        )

        def exits(cell):
            return [way for way in range(4) if tile_of(neighbour(cell, way)) == tile]

        yield from depth_first(*noting([origin]), exits, stream)

    def passages(self, tile, noting=iter):
        yield from self.walk(tile, noting)
        if tile[0] > 0 and self.is_joined(tile, NORTH):
            col, rows = self.border(tile, ACROSS)
            yield wall((rows[col], col), NORTH)
        if tile[1] > 0 and self.is_joined(tile, WEST):
            row, cols = self.border(tile, DOWN)
            yield wall((row, cols[row]), WEST)

    def tiles(self):
        return product(*map(range, self.counts))

    def carve(self, graph, key, starts, noting=iter):
        for tile in self.tiles():
            yield from self.passages(tile, noting)

    def window(self, top, left, rows, cols, braid=0):
        """Squares of a borderless world, from only the tiles near them."""
        side, zone = self.side, self.zone
        spans = [
            range(first // 2 // side, min(((first + length) // 2 + zone) // side + 1, count))
            for first, length, count in zip((top, left), (rows, cols), self.counts)
        ]
        passages = {
            (a[0] + b[0], a[1] + b[1])
            for tile in product(*spans)
            for a, b in (*self.passages(tile), *(self.braiding(tile, braid) if braid else ()))
        }
        return [
            [int((r % 2 or c % 2) and (r, c) not in passages) for c in range(left, left + cols)]
            for r in range(top, top + rows)
        ]
