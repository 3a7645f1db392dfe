"""Tuning a tree into a puzzle, and stairs. Every measure is taken afresh from the whole maze."""

from . import streams
from .graph import DisjointSets
from .streams import Stream

LEVELS = {"easy": (80, 8, 1), "medium": (170, 21, 2), "hard": (260, 36, 3)}


def neighbours_in(passages):
    neighbours = {}
    for a, b in sorted(passages):
        neighbours.setdefault(a, []).append(b)
        neighbours.setdefault(b, []).append(a)
    return neighbours


def parents_from(neighbours, first, avoided=()):
    parents, queue = {first: None}, [first]
    for cell in queue:
        for other in neighbours[cell]:
            if other not in parents and other not in avoided:
                parents[other] = cell
                queue.append(other)
    return parents


def way(neighbours, first, last):
    parents, cells = parents_from(neighbours, last), [first]
    while cells[-1] != last:
        cells.append(parents[cells[-1]])
    return cells


def branch_sizes(neighbours, route):
    """For each cell of the route but its last, the cells in each side branch."""
    on_route = set(route)
    return [
        [len(parents_from(neighbours, n, on_route)) for n in neighbours[cell] if n not in on_route]
        for cell in route[:-1]
    ]


def tuned(edges, passages, start, goal, level, key, rim=()):
    passages, cells, (detour, forks, least_forks) = set(passages), len(passages) + 1, LEVELS[level]
    aimed_moves = len(way(neighbours_in(edges), start, goal)) - 1 + cells * detour // 1000
    aimed_forks = max(least_forks, cells * forks // 1000)

    def misfit(tree):
        route = way(neighbours := neighbours_in(tree), start, goal)
        branches = branch_sizes(neighbours, route)
        real = sum(max(sizes, default=0) >= 10 for sizes in branches)
        stubs = sum(size < 10 for sizes in branches for size in sizes)
        dead_ends = sum(len(others) == 1 for others in neighbours.values())
        aims = 2 * abs(len(route) - 1 - aimed_moves) + 24 * abs(real - aimed_forks)
        on_rim = sum(cell in rim for cell in route[:-1])
        return aims + 2 * abs(dead_ends - cells // 8) + 6 * stubs + 3 * on_rim

    stream, best = Stream(key, streams.TUNING), misfit(passages)
    for edge in 24 * edges:
        if edge not in passages and len(loop := way(neighbours_in(passages), *edge)) <= 256:
            at = stream.below(len(loop) - 1)
            changed = passages - {tuple(sorted(loop[at : at + 2]))} | {edge}
            if (own := misfit(changed)) <= best:
                passages, best = changed, own
    return sorted(passages)


def with_few_stairs(edges, floor_cells, count, key):
    stream, kept, wanted = Stream(key, streams.STAIRS), [], 0
    for a, b in edges:
        if b - a == floor_cells:
            wanted = wanted if a % floor_cells else count
            if stream.below(floor_cells - a % floor_cells) >= wanted:
                continue
            wanted -= 1
        kept.append((a, b))
    return kept


def with_stairs_open(edges, tree, floor_cells, key):
    stairs, sets = [(a, b) for a, b in edges if b - a == floor_cells], DisjointSets()
    others = Stream(key, streams.STAIR_LOOPS).deal(edge for edge in tree if edge not in stairs)
    return sorted(edge for edge in [*stairs, *others] if sets.unite(*edge))
