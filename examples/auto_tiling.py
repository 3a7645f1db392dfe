"""Choosing a tile for each wall, and putting loot in dead ends, both with `exits`."""

import random

import numpy

import mazecore

maze = mazecore.generate((11, 21), border=True, entrances="corners", seed=1)
walls, exits = numpy.asarray(maze) == 1, numpy.asarray(mazecore.exits(maze))

# Outside the grid counts as wall, so open ground is put round it first.
open_sides = numpy.asarray(mazecore.exits(numpy.pad(walls, 1)))[1:-1, 1:-1]
tiles = numpy.array(list("┼┬┤┐┴─┘╴├┌│╷└╶╵·"))
level = numpy.where(walls, tiles[open_sides], " ")
assert level[-1, 0] + level[-1, 1] + level[0, -1] == "└─┐"

is_dead_end = ~walls & numpy.isin(exits, [1, 2, 4, 8])
is_dead_end[maze.start] = is_dead_end[maze.goal] = False
dead_ends = numpy.argwhere(is_dead_end).tolist()
for row, col in random.Random(1).sample(dead_ends, min(3, len(dead_ends))):
    level[row, col] = "$"
assert (level == "$").sum() == 3
