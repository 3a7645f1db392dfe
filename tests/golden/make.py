"""Writes vectors.txt and batches.txt from the reference: `cd tests && python -m golden.make`.

Released lines never change. Add cases at the end.
"""

import zlib

import reference
from golden import BATCH_PATH, PATH, WHOLE, BatchVector, Vector, crc_of_batch
from reference import ends
from reference.jigsaw import Jigsaw
from reference.tiled import Tiling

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
# Round a piece, a group of 8, a word of 32 colours, and a run of 512 packed squares.
FOR_JIGSAW = [(31, 33), (33, 34), (64, 97), (257, 65), (1, 2100), (2100, 2), (40, 1060), (290, 700)]
LARGE = {"dfs": FOR_DFS, "kruskal": FOR_KRUSKAL, "tiled": FOR_TILED, "jigsaw": FOR_JIGSAW}


def cases_of(name):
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


def cases():
    for name in ALGORITHMS:
        yield from cases_of(name)
    for bias in (0, 1, WHOLE // 10, WHOLE):
        yield Vector("growing-tree", 30, 30, bias=bias)
    yield Vector("kruskal", 140, 260, mask=13)
    yield Vector("tiled", 270, 140, border=1, rooms=9, loops=5, entrances=2)
    for top, left in ((0, 0), (2**33 - 21, 2**41 - 30), (2**59 - 25, 2**62 - 41)):
        yield Vector("tiled", 2**61, 2**61, top=top, left=left, side=40)
    yield from cases_of("jigsaw")
    yield Vector("jigsaw", 97, 129, border=1, braid=WHOLE // 2, entrances=1)
    yield Vector("jigsaw", 270, 140, braid=WHOLE, entrances=2, border=1)
    yield Vector("jigsaw", 270, 140, border=1, rooms=9, loops=5, braid=WHOLE // 2)
    for top, left in ((0, 0), (2**33 - 41, 2**41 - 50), (2**60 - 45, 2**62 - 91)):
        for braid in (0, WHOLE // 2):
            yield Vector("jigsaw", 2**61, 2**61, braid=braid, top=top, left=left, side=90)


def squares_of(vector):
    if vector.side:
        cells, key = (vector.rows, vector.cols), (vector.seed, vector.index)
        world = {"tiled": Tiling, "jigsaw": Jigsaw}[vector.algorithm](*cells, key)
        return world.window(vector.top, vector.left, vector.side, vector.side, vector.braid)
    return reference.generate(**vector.options()).grid


def crc_of(vector):
    return zlib.crc32(b"".join(map(bytes, squares_of(vector))))


def batch_cases():
    # Counts round the four lanes, and sizes round a word of squares, a strip and a lane.
    sizes = (1, 2), (2, 1), (2, 2), (3, 8), (15, 15), (16, 16), (5, 32), (4, 33), (3, 65), (177, 2)
    for kind in (1, 2, 3):
        for number, (rows, cols) in enumerate(sizes):
            maze = Vector("dfs", rows, cols, border=(number + kind) % 2, seed=number)
            yield BatchVector(maze, 3 + number, kind)
        base = Vector("dfs", 9, 11, index=2**32 - 2)
        for name in ALGORITHMS[1:]:
            bias = WHOLE // 2 if name == "growing-tree" else 0
            yield BatchVector(base._replace(algorithm=name, bias=bias, border=kind % 2), 5, kind)
        for shaping in ({"loops": 12}, {"braid": WHOLE}, {"rooms": 3}, {"mask": 5}):
            yield BatchVector(base._replace(**shaping), 5, kind)
        yield BatchVector(base._replace(origin_row=0, origin_col=20), 5, kind)
        yield BatchVector(Vector("dfs", 70, 130, border=1), 2, kind)
    for kind in (1, 2):
        yield BatchVector(Vector("dfs", 1, 1, border=1, entrances=kind), 2, kind)
        for loops in (0, 9):
            yield BatchVector(Vector("dfs", 9, 11, border=1, entrances=kind, loops=loops), 6, kind)
    # More than a flock, round the sizes of its vectors.
    for number, (rows, cols) in enumerate([(1, 2), (8, 16), (9, 5), (16, 16)]):
        yield BatchVector(Vector("dfs", rows, cols, border=number % 2), 37 + number, 1 + number % 3)
    yield BatchVector(Vector("jigsaw", 33, 40, braid=WHOLE // 2), 3, 3)


def crc_of_solved(vector):
    grids, starts, goals, steps, routes, distances = fields = [[] for _ in range(6)]
    for index in range(vector.maze.index, vector.maze.index + vector.count):
        grid, start, goal, *_ = reference.generate(**vector.maze._replace(index=index).options())
        if start is None:
            key = vector.maze.seed, index
            start, goal = ends.choose_ends(grid, vector.maze.border, key, vector.kind())
        route = set(ends.route(grid, start, goal))
        to_goal = ends.steps_from(goal, set(ends.open_squares(grid)))
        squares = [(row, col) for row in range(len(grid)) for col in range(len(grid[0]))]
        grids += (grid[row][col] for row, col in squares)
        starts += start
        goals += goal
        steps.append(len(route) - 1)
        routes += (square in route for square in squares)
        distances += (to_goal.get(square, -1) for square in squares)
    return crc_of_batch(*fields)


def write(path, names, rows):
    lines = [" ".join(map(str, row)) for row in [("#", *names), *rows]]
    path.write_text("\n".join([*lines, ""]), newline="\n")


if __name__ == "__main__":
    write(PATH, Vector._fields, [case._replace(crc=crc_of(case)) for case in cases()])
    batches = [(*case.maze._replace(crc=crc_of_solved(case)), *case[1:]) for case in batch_cases()]
    write(BATCH_PATH, Vector._fields + BatchVector._fields[1:], batches)
