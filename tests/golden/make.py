"""Writes vectors.txt from the reference: `cd tests && python -m golden.make`.

Released lines never change. Add cases at the end.
"""

import zlib

import reference
from golden import PATH, WHOLE, Vector
from reference.tiled import window

WITH_ORIGIN = "dfs", "prim", "growing-tree", "hunt-and-kill"
WITH_MASK = (*WITH_ORIGIN, "kruskal", "wilson")
ALGORITHMS = (*WITH_MASK, "tiled", "eller", "division", "sidewinder", "binary-tree")

# Round each size at which the C changes its way: vectors of 16, 32 and 64 squares, strips of 64
# cells, 1,024 draws, lanes, DFS's blocks and view, Kruskal's blocks, tiles and their groups of 8.
COMMON = [(1, 1), (1, 9), (9, 1), (2, 2), (3, 8), (8, 9), (16, 16), (17, 17), (5, 32), (5, 33)]
COMMON += [(4, 63), (4, 64), (4, 65), (32, 32), (25, 41), (70, 2), (3, 129), (65, 65)]
FOR_DFS = [(64, 128), (64, 129), (176, 3), (177, 3), (3, 192), (3, 193), (2, 20_000), (20_000, 2)]
FOR_DFS += [(255, 257), (513, 577), (700, 900)]
FOR_KRUSKAL = [(127, 127), (128, 128), (129, 129), (2, 1025), (1025, 2), (130, 257), (385, 390)]
FOR_TILED = [(127, 129), (128, 128), (129, 257), (1, 1100), (1100, 1), (2, 8400), (8400, 3)]
FOR_TILED += [(150, 513), (390, 650)]
LARGE = {"dfs": FOR_DFS, "kruskal": FOR_KRUSKAL, "tiled": FOR_TILED}


def cases():
    for name in ALGORITHMS:
        base = Vector(name, 20, 27, bias=WHOLE // 2 if name == "growing-tree" else 0)
        for number, (rows, cols) in enumerate(COMMON + LARGE.get(name, [])):
            yield base._replace(rows=rows, cols=cols, border=number % 2, seed=number)
        yield base._replace(seed=2**64 - 1, index=2**64 - 1)
        yield base._replace(seed=2**32, index=2**32)
        for rooms in (-1, 3, 90):
            yield base._replace(rooms=rooms, border=rooms % 2)
        yield base._replace(loops=1)
        yield base._replace(loops=19 * 26)
        yield base._replace(braid=WHOLE // 3)
        yield base._replace(braid=WHOLE)
        yield base._replace(border=1, entrances=1)
        yield base._replace(border=1, entrances=2)
        shaped = base._replace(border=1, rooms=4, loops=7, braid=WHOLE // 4, entrances=2)
        yield shaped
        if name in WITH_ORIGIN:
            yield base._replace(origin_row=0, origin_col=0)
            yield base._replace(border=1, origin_row=39, origin_col=13)
        if name in WITH_MASK:
            yield base._replace(mask=5)
            yield base._replace(mask=11, border=1, entrances=1)
            yield shaped._replace(mask=23)
    for bias in (0, 1, WHOLE // 10, WHOLE):
        yield Vector("growing-tree", 30, 30, bias=bias)
    yield Vector("kruskal", 140, 260, mask=13)
    yield Vector("tiled", 270, 140, border=1, rooms=9, loops=5, entrances=2)
    for top, left in ((0, 0), (2**33 - 21, 2**41 - 30), (2**59 - 25, 2**62 - 41)):
        yield Vector("tiled", 2**61, 2**61, top=top, left=left, side=40)


def squares_of(vector):
    if vector.side:
        cells, key = (vector.rows, vector.cols), (vector.seed, vector.index)
        return window(cells, key, vector.top, vector.left, vector.side, vector.side)
    return reference.generate(**vector.options()).grid


def crc_of(vector):
    return zlib.crc32(b"".join(map(bytes, squares_of(vector))))


if __name__ == "__main__":
    lines = [" ".join(map(str, case._replace(crc=crc_of(case)))) for case in cases()]
    PATH.write_text("\n".join(["# " + " ".join(Vector._fields), *lines, ""]), newline="\n")
