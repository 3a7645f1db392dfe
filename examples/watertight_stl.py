"""A model for a 3-D printer.

A printer needs one closed surface, and boxes that touch are not that. So trimesh joins them, for
which it needs the package manifold3d.
"""

import manifold3d  # noqa: F401
import trimesh

import mazecore

maze, SIDE, FLOOR, HEIGHT = mazecore.generate(21, border=True, seed=1), 4, 2, 8  # millimetres


def box(rectangle, height):
    top, left, rows, cols = rectangle
    corners = [left * SIDE, -(top + rows) * SIDE, 0], [(left + cols) * SIDE, -top * SIDE, height]
    return trimesh.creation.box(bounds=corners)


walls = [box(rectangle, HEIGHT) for rectangle in mazecore.wall_rectangles(maze)]
trimesh.boolean.union([box((0, 0, *maze.shape), FLOOR), *walls]).export("maze.stl")

printed = trimesh.load("maze.stl")
volume = SIDE**2 * (21 * 21 * FLOOR + maze.tobytes().count(1) * (HEIGHT - FLOOR))
assert printed.is_watertight
assert round(printed.volume) == volume
