"""A compass for a perfect world. It works at any distance, for the cost of about one tile."""

import mazecore

world, CENTRE = mazecore.World(2**40 + 1, seed="labyrinth"), 3 * 10**11  # away from the long walls
NAMES = {(-1, 0): "north", (0, 1): "east", (1, 0): "south", (0, -1): "west"}


def compass(here, there):
    here, there = ((CENTRE + row, CENTRE + col) for row, col in (here, there))
    row, col = world.step_toward(here, there)
    return NAMES.get((row - here[0], col - here[1]), "arrived")


assert compass((0, 0), (-(10**9), 10**9)) in NAMES.values()
assert compass((-4, -4), (-4, -4)) == "arrived"
