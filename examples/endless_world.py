"""An endless level, with a compass that points along the way to a nearby place.

Positions count from the centre, so they can be negative.
"""

import mazecore

world = mazecore.World(2**40 + 1, algorithm="jigsaw", seed="overworld", doors="all", braid=0.5)
CENTRE, REACH = 2**39, 100


def is_wall(row, col):
    return world[CENTRE + row, CENTRE + col]


def compass(here, there):
    """The moves from here to there, as the letters N, E, S and W."""
    top, left = (min(a, b) - REACH for a, b in zip(here, there))
    rows, cols = (abs(a - b) + 2 * REACH + 1 for a, b in zip(here, there))
    around = world.window(CENTRE + top, CENTRE + left, rows, cols)
    start, goal = ((row - top, col - left) for row, col in (here, there))
    route = mazecore.solve(around, start, goal)
    return route.moves("NESW") if route else ""


row, col = 0, 0  # where both are even, a square is always open
for move in compass((row, col), (-100, -60)):
    row, col = row + (move == "S") - (move == "N"), col + (move == "E") - (move == "W")
    assert not is_wall(row, col)
assert (row, col) == (-100, -60)
