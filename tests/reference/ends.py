"""The ends and the route of a solved batch. These work on squares."""

from collections import deque

from .graph import neighbour
from .streams import ENDS, LENGTH, ORIGIN, Stream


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


def swept_pair(grid):
    """The pair of the "farthest" ends, which is the farthest only if there is no loop."""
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


def choose_ends(grid, border, key, kind, pitch=2):
    """None if the grid has no such ends. With a pitch of 1, every square counts as a cell."""
    squares, stream = set(open_squares(grid)), Stream(key, ENDS)
    if kind.startswith("farthest"):
        pair = swept_pair(grid)
        return pair[::-1] if pair and kind != "farthest" and stream.below(2) else pair
    ways = {
        (r, c): sum(neighbour((r, c), way) in squares for way in range(4))
        for r, c in open_squares(grid)
        if (r - border) % pitch == (c - border) % pitch == 0
    }
    goals = [cell for cell, n in ways.items() if n == 1 or (n > 1 and kind != "dead-ends")]
    if not goals:
        return None
    goal = goals[-1 if kind == "corners" else stream.below(len(goals))]
    steps = steps_from(goal, squares)
    starts = [cell for cell in goals if steps.get(cell, 0) > 0]
    return (starts[0 if kind == "corners" else stream.below(len(starts))], goal) if starts else None


def ends_from_origin(grid, border, key):
    cells = [(r, c) for r, c in open_squares(grid) if r % 2 == c % 2 == border]
    start = cells[Stream(key, ORIGIN).below(len(cells))]
    steps = steps_from(start, set(open_squares(grid)))
    goals = [cell for cell in cells if steps.get(cell, 0) > 0]
    return (start, goals[Stream(key, ENDS).below(len(goals))]) if goals else None


def length_of_item(seed, number, least, most):
    return max(1, least) + Stream((seed, number), LENGTH).below(most - max(1, least) + 1)


def ends_at_distance(grid, key, length):
    squares, stream = open_squares(grid), Stream(key, ENDS)
    sweeps = [steps_from(end, set(squares)) for end in swept_pair(grid) or ()]
    if not sweeps or sweeps[0][swept_pair(grid)[1]] < length:
        return None
    goals = [it for it in squares if any(steps.get(it, 0) >= length for steps in sweeps)]
    goal = goals[stream.below(len(goals))]
    steps = steps_from(goal, set(squares))
    starts = [it for it in squares if steps.get(it) == length]
    return starts[stream.below(len(starts))], goal


def count_shortest_routes(grid, start, goal):
    steps, counts = steps_from(goal, set(open_squares(grid))), {goal: 1}
    for here in list(steps)[1:]:
        around = (neighbour(here, way) for way in range(4))
        counts[here] = sum(counts[it] for it in around if steps.get(it) == steps[here] - 1)
    return counts[start]


def route(grid, start, goal):
    steps, squares = steps_from(goal, set(open_squares(grid))), [start]
    while (here := squares[-1]) != goal:
        around = (neighbour(here, way) for way in range(4))
        squares.append(next(there for there in around if steps.get(there) == steps[here] - 1))
    return squares
