"""Doors on the route, and each key where the player can get while its door is still shut.

A key goes to the square that is farthest from the route, among those that the previous door has
opened up. If that stretch has no side passage, the key lies on the route.
"""

import numpy

import mazecore

maze = mazecore.generate(41, border=True, algorithm="prim", entrances="farthest", seed=1)
route = mazecore.solve(maze)
assert route is not None
doors = [route[len(route) * number // 4] for number in (1, 2, 3)]


def steps_with_shut(shut):
    grid = numpy.array(maze)
    for door in shut:
        grid[door] = 1
    return numpy.asarray(mazecore.distances(grid, maze.start))


# A square's detour is its share of the extra steps that a visit to it adds to the route.
detours = (steps_with_shut([]) + mazecore.distances(maze, maze.goal) - route.steps) // 2
keys, seen = [], numpy.zeros(maze.shape, bool)
for door in doors:
    reached = steps_with_shut([door]) >= 0
    best = numpy.where(reached & ~seen, detours, -1).argmax()
    keys.append(numpy.unravel_index(best, maze.shape))
    seen = reached

# Play it through: each key is within reach, and the goal is not until the last door opens.
for number, key in enumerate(keys):
    steps = steps_with_shut(doors[number:])
    assert steps[key] >= 0
    assert steps[maze.goal] == -1
