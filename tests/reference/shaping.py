"""Rooms, loops, braid and entrances. Rooms are (rows, cols) ranges of cells here."""

from itertools import product

from .graph import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    DisjointSets,
    directions_in,
    neighbour,
    steps_from,
    wall,
)
from .streams import LOOPS, ROOM_DOORS, ROOMS, Stream


def squares_of(graph, room):
    spans = [range(2 * side[0] + graph.border, 2 * side[-1] + graph.border + 1) for side in room]
    return product(*spans)


def random_rooms(graph, key, count):
    height, width = graph.rows, graph.cols
    largest = max([2, *(side for side in range(2, 9) if 2 * count * side**2 <= height * width)])
    stream, taken = Stream(key, ROOMS), set()

    def candidates():
        for _ in range(64):
            rows, cols = (2 + stream.below(min(largest, side) - 1) for side in (height, width))
            top, left = stream.below(height - rows + 1), stream.below(width - cols + 1)
            yield range(top, top + rows), range(left, left + cols)
        for top, left in product(range(height - 1), range(width - 1)):
            yield range(top, top + 2), range(left, left + 2)

    def fits(room):
        return taken.isdisjoint(product(*room)) and all(map(graph.allows, squares_of(graph, room)))

    for _ in range(count):
        if min(height, width) < 2 or not (room := next(filter(fits, candidates()), None)):
            raise ValueError("no place for a room")
        taken.update(product(*room))
        yield room


def open_rooms(graph, key, passages, rooms):
    room_of = {cell: number for number, room in enumerate(rooms) for cell in product(*room)}
    sets, doors = DisjointSets(), []
    for a, b in graph.walls:
        if a in room_of and room_of[a] == room_of.get(b):
            passages.add((a, b))
            sets.unite(a, b)
        elif (a, b) in passages and (a in room_of or b in room_of):
            doors.append((a, b))
        elif (a, b) in passages:
            sets.unite(a, b)
    for door in Stream(key, ROOM_DOORS).deal(doors):
        if not sets.unite(*door):
            passages.remove(door)


def add_loops(graph, key, passages, wanted):
    closed, stream = [w for w in graph.walls if w not in passages], Stream(key, LOOPS)
    if wanted > len(closed):
        raise ValueError("too many loops")
    for passed, a_wall in enumerate(closed):
        if stream.below(len(closed) - passed) < wanted:
            passages.add(a_wall)
            wanted -= 1


def braid(graph, stream, passages, share):
    def is_dead_end(cell):
        return len(directions_in(passages, cell)) == 1

    dead_ends = list(filter(is_dead_end, graph.cells))
    wanted = (len(dead_ends) * share + 2**31) >> 32
    for cell in stream.deal(dead_ends):
        if wanted <= 0:
            break
        ways = [way for way in graph.exits(cell) if wall(cell, way) not in passages]
        if ways and is_dead_end(cell):
            ways = [w for w in ways if is_dead_end(neighbour(cell, w)) == (wanted > 1)] or ways
            way = ways[stream.below(len(ways))]
            wanted -= 1 + is_dead_end(neighbour(cell, way))
            passages.add(wall(cell, way))


def entrances(graph, passages, kind):
    def gaps(cell):
        outside = [neighbour(cell, way) for way in (NORTH, WEST, EAST, SOUTH)]
        return [
            graph.square(cell, (row, col))
            for row, col in outside
            if not (0 <= row < graph.rows and 0 <= col < graph.cols)
        ]

    def farthest(origin):
        steps = steps_from(origin, passages)
        return max(sorted(filter(gaps, steps)), key=steps.get)

    for first in filter(gaps, graph.cells):
        rim = sorted(filter(gaps, steps_from(first, passages)))
        if sum(len(gaps(cell)) for cell in rim) >= 2:
            if kind == "farthest":
                rim = sorted([farthest(first), farthest(farthest(first))])
            return gaps(rim[0])[0], gaps(rim[-1])[-1]
    raise ValueError("no place for entrances")
