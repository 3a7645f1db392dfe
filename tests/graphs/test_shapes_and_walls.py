"""Whole hexagons and triangles, mazes from given passages, and walls as segments."""

import pickle
from collections import Counter
from itertools import product
from math import dist
from xml.etree import ElementTree

import pytest

from mazecore import (
    Graph,
    GraphMaze,
    check,
    dumps,
    generate,
    generate_on,
    loads,
    scatter,
    solve,
    wall_segments,
)


def degrees_of(graph):
    return Counter(Counter(cell for edge in graph.edges for cell in edge).values())


@pytest.mark.parametrize("side", range(3, 9))
def test_a_hexagon_and_a_triangle_are_regular(side):
    inner = 3 * (side - 1) * (side - 2) + 1
    assert degrees_of(Graph.hexagon(side)) == {3: 6, 4: 6 * (side - 2), 6: inner}
    rim = 3 * (side - 2)
    assert degrees_of(Graph.triangle(side)) == {1: 3, 2: rim, 3: side**2 - rim - 3}
    assert (len(Graph.hexagon(1)), len(Graph.triangle(1))) == (1, 1)


def test_a_maze_from_your_own_passages():
    maze = GraphMaze(Graph.squares(2, 2), [(1, 0), (1, 3), (3, 2)], start=0, goal=2)
    assert (list(solve(maze)), check(maze).perfect, maze.seed) == ([0, 1, 3, 2], True, None)
    for same in (pickle.loads(pickle.dumps(maze)), loads(dumps(maze, "json"))):
        assert (same, same.start, same.goal, same.seed) == (maze, 0, 2, None)
    assert check(GraphMaze(Graph.squares(2, 2), [])).components == 4
    woven = generate_on(Graph.squares(8, 8), weave=1, seed=1)
    assert dumps(GraphMaze(woven.graph, woven.passages), "svg") == dumps(woven, "svg")


@pytest.mark.parametrize(
    ("passages", "ends", "cause"),
    [([(0, 3)], {}, "no edge"), ([(0, 4)], {}, "not among"), ([(0, 1)], {"goal": 4}, "at most 3")],
)
def test_passages_that_the_graph_lacks(passages, ends, cause):
    with pytest.raises(ValueError, match=cause):
        GraphMaze(Graph.squares(2, 2), passages, **ends)


def crosses(a, b, segment):
    def turn(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    c, d = segment[:2], segment[2:]
    return turn(a, b, c) * turn(a, b, d) <= 0 and turn(c, d, a) * turn(c, d, b) < 0


@pytest.mark.parametrize(
    "graph", [Graph.hexagon(3), Graph.triangles(4, 7), Graph.octagons(3, 3), Graph.squares(4, 5)]
)
def test_segments_block_just_the_closed_edges(graph):
    maze, places = generate_on(graph, seed=1), graph.positions.tolist()
    walls, passages = wall_segments(maze).tolist(), maze.passages.tolist()
    for a, b in graph.edges.tolist():
        is_blocked = any(crosses(places[a], places[b], wall) for wall in walls)
        assert is_blocked == ([a, b] not in passages)


@pytest.mark.parametrize("border", [False, True])
def test_segments_of_a_grid_are_its_walls(border):
    maze = generate((9, 13), border=border, seed=1)
    covered = Counter()
    for top, left, bottom, right in (map(int, wall) for wall in wall_segments(maze).tolist()):
        rows, cols = (range(min(pair), max(pair) + 1) for pair in ((top, bottom), (left, right)))
        covered.update(at for at in product(rows, cols) if sum(at) % 2)
    inside = {at: count for at, count in covered.items() if 0 <= at[0] < 9 and 0 <= at[1] < 13}
    assert inside == {at: 1 for at in product(range(9), range(13)) if maze[at] and sum(at) % 2}


def test_a_grid_with_no_lattice_gives_its_outlines():
    grid = scatter((9, 9), density=0.4, seed=1)
    sides = 4 * check(grid).open - 2 * len(grid.edges())
    assert sum(dist(wall[:2], wall[2:]) for wall in wall_segments(grid).tolist()) == sides
    assert wall_segments([[1, 1], [1, 1]]).shape == (0, 4)
    with pytest.raises(ValueError, match="no walls"):
        wall_segments(generate_on(Graph([(0, 1)], positions=[(0, 0), (0, 1)])))


def test_a_route_in_rings_goes_round_or_straight_out():
    from mazecore._drawing.scenes import drawing_of
    from mazecore._native.scene import ROUTE

    maze = generate_on(Graph.rings(9), entrances=("top", "center"), seed=1)
    (path,) = drawing_of(maze).paths(ROUTE, solve(maze)._flat)
    points = [complex(x - 18_000, y - 18_000) for x, y in zip(path[::2], path[1::2])]
    assert (round(abs(points[0]), -2), points[-1]) == (18_000, 0)
    for a, b in zip(points, points[1:-1]):
        assert abs(abs(a) - abs(b)) < 3 or abs((a / b).imag) < 0.002


def layers_of(maze, **options):
    root = ElementTree.fromstring(dumps(maze, "svg", **options))
    return {each.get("class") or each.text: each for each in root}


def test_floors_have_names_and_a_legend_and_a_weave_has_shaded_gaps():
    floors = layers_of(generate_on(Graph.floors(2, 12, 12), stairs=2, seed=1))
    assert {"Floor 1", "Floor 2", "legend", "Down, one floor lower"} <= floors.keys()
    woven = layers_of(generate_on(Graph.squares(5, 5), weave=1, seed=1))
    assert woven["gaps"].get("fill") == "#b2b2b2"


@pytest.mark.parametrize(
    ("graph", "side"), [(Graph.hexagons(3, 3), 1.15), (Graph.octagons(3, 3), 0.83)]
)
def test_blocks_leave_most_of_a_passage_open(graph, side):
    assert (
        float(layers_of(generate_on(graph), style="blocks")["walls"].get("stroke-width")) < side / 2
    )
