"""Scattered obstacles, their ends, diagonal routes and random scenarios."""

import heapq
from decimal import Decimal
from itertools import permutations

from .ends import choose_ends, open_squares, steps_from
from .streams import DENSITY, OBSTACLES, SCENARIO, Stream, share

WAYS = (-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)
ROOT_2 = Decimal(2).sqrt().quantize(Decimal("1e-20"))  # so that every sum is exact


def _inside(size, on, border):
    return [side - 2 * border - (on == "walls" and side % 2 == 0) for side in size]


def scatter(size, key, density=None, walls=None, on="squares", border=False):
    grid, (rows, cols) = [[1] * size[1] for _ in range(size[0])], _inside(size, on, border)
    inside = [(r, c) for r in range(rows) for c in range(cols)]
    places = [(r, c) for r, c in inside if on == "squares" or (r + c) % 2]
    for r, c in inside:
        grid[r + border][c + border] = r % 2
    stream = Stream(key, OBSTACLES)
    if walls is None:
        low, high = map(share, density if isinstance(density, tuple) else (density, density))
        chance = low + Stream(key, DENSITY).below(high - low + 1)
    for done, (r, c) in enumerate(places):
        if walls is None:
            is_wall = stream.bits(32) < chance
        else:
            is_wall = stream.below(len(places) - done) < walls
            walls -= is_wall
        grid[r + border][c + border] = int(is_wall)
    return grid


def scattered_ends(grid, key, kind, on="squares", border=False):
    """None for a grid that is skipped."""
    rows, cols = _inside((len(grid), len(grid[0])), on, border)
    corners = (int(border), int(border)), (rows - 1 + border, cols - 1 + border)
    pitch, squares = 2 if on == "walls" else 1, set(open_squares(grid))
    ends = corners if kind == "corners" else choose_ends(grid, border, key, kind, pitch)
    return (
        ends if ends and ends[1] in squares and steps_from(ends[1], squares).get(ends[0]) else None
    )


def _steps(squares, r, c):
    for down, right in WAYS:
        if {(r + down, c + right), (r + down, c), (r, c + right)} <= squares:
            yield (r + down, c + right), ROOT_2 if down and right else 1


def diagonal_costs(grid, goal):
    squares, costs, heap = set(open_squares(grid)), {}, [(0, goal)]
    while heap:
        cost, here = heapq.heappop(heap)
        if here not in costs:
            costs[here] = cost
            for there, step in _steps(squares, *here):
                heapq.heappush(heap, (cost + step, there))
    return costs


def diagonal_route(grid, start, goal):
    squares, costs, route = set(open_squares(grid)), diagonal_costs(grid, goal), [start]
    while start in costs and (here := route[-1]) != goal:
        route.append(
            next(to for to, step in _steps(squares, *here) if costs[to] + step == costs[here])
        )
    return route if start in costs else None


def _joined_pairs(grid):
    squares = set(open_squares(grid))
    while squares:
        component = sorted(steps_from(min(squares), squares))
        yield from permutations(component, 2)
        squares -= set(component)


def scenario_pairs(grid, seed, count):
    squares, cols = set(open_squares(grid)), len(grid[0])
    pairs, index = [], 0
    while len(pairs) < count and index < 10_000 * (len(pairs) + 1) + max(count, 16_384):
        stream, pair, index = Stream((seed, index), SCENARIO), [], index + 1
        while len(pair) < 2:
            if (square := divmod(stream.below(len(grid) * cols), cols)) in squares:
                pair.append(square)
        if steps_from(pair[0], squares).get(pair[1]):
            pairs.append(tuple(pair))
    joined = list(_joined_pairs(grid))
    streams = (Stream((seed, index + n), SCENARIO) for n in range(count - len(pairs)))
    return pairs + [joined[stream.below(len(joined))] for stream in streams]
