"""The ends and the route of a solved batch. These work on squares."""

from collections import deque

from .lattice import neighbour
from .streams import ENDS, Stream


def open_squares(grid):
    return [(r, c) for r, row in enumerate(grid) for c, square in enumerate(row) if square == 0]


def steps_from(origin, squares):
    steps, queue = {origin: 0}, deque([origin])
    while queue:
        here = queue.popleft()
        for there in (neighbour(here, way) for way in range(4)):
            if there in squares and there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


def farthest_pair(grid):
    squares, best = set(open_squares(grid)), (-1, None)
    while squares:
        steps = steps_from(min(squares), squares)
        one = max(sorted(steps), key=steps.get)
        steps = steps_from(one, squares)
        other = max(sorted(steps), key=steps.get)
        if steps[other] > best[0]:
            best = steps[other], (min(one, other), max(one, other))
        squares -= steps.keys()
    return best[1]


def choose_ends(grid, border, key, kind):
    if kind == "farthest":
        return farthest_pair(grid)
    squares, stream = set(open_squares(grid)), Stream(key, ENDS)
    cells = [(r, c) for r, c in open_squares(grid) if r % 2 == c % 2 == border]
    goals = [cell for cell in cells if any(neighbour(cell, way) in squares for way in range(4))]
    goal = goals[stream.below(len(goals)) if kind == "random" else -1]
    steps = steps_from(goal, squares)
    starts = [cell for cell in cells if steps.get(cell, 0) > 0]
    return starts[stream.below(len(starts)) if kind == "random" else 0], goal


def route(grid, start, goal):
    steps, squares = steps_from(goal, set(open_squares(grid))), [start]
    while (here := squares[-1]) != goal:
        around = (neighbour(here, way) for way in range(4))
        squares.append(next(there for there in around if steps.get(there) == steps[here] - 1))
    return squares
