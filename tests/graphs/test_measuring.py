"""The analysis of a GraphMaze, and the difficulty of any maze, against networkx."""

import json
import pickle
from collections import Counter

import pytest

import mazecore
from mazecore import (
    Graph,
    check,
    difficulty,
    dumps,
    generate,
    generate_on,
    loads,
    solve,
)

networkx = pytest.importorskip("networkx")


def measured(graph, route):
    ways = (graph.degree[node] - (number > 0) for number, node in enumerate(route[:-1]))
    decoys = networkx.multi_source_dijkstra_path_length(graph, set(route))
    return len(route) - 1, sum(count > 1 for count in ways), max(decoys.values())


@pytest.mark.parametrize("seed", range(12))
def test_a_graph_maze(seed):
    shape = [Graph.hexagons(7, 8), Graph.rings(5), Graph.floors(2, 4, 5)][seed % 3]
    maze = generate_on(shape, seed=seed, loops=seed // 6 * 5, entrances="random")
    graph, route = networkx.Graph(maze.passages.tolist()), solve(maze)
    steps = networkx.single_source_shortest_path_length(graph, maze.start)
    assert mazecore.distances(maze, maze.start) == [steps[cell] for cell in range(len(shape))]
    assert (route[0], route[-1], route.steps) == (maze.start, maze.goal, steps[maze.goal])
    assert networkx.is_path(graph, list(route))
    assert pickle.loads(pickle.dumps(route)).steps == route.steps
    assert difficulty(maze) == measured(graph, list(route))
    counts, degrees = mazecore.stats(maze), Counter(min(4, n) for _, n in graph.degree)
    found = counts.dead_ends, counts.straights + counts.turns, counts.junctions, counts.crossings
    assert found == tuple(degrees[n] for n in range(1, 5))
    assert counts.longest_route == networkx.diameter(graph)
    if not check(maze):
        assert any(check(maze).on_loop in cycle for cycle in networkx.cycle_basis(graph))


@pytest.mark.parametrize("seed", range(60))
def test_the_farthest_pair_is_exact_with_loops_and_in_pieces(seed):
    shapes = Graph.hexagons(11, 13), Graph.rings(7), Graph.squares(9, 14, wrap=(True, True))
    fields = json.loads(dumps(generate_on(shapes[seed % 3], seed=seed, braid=1), "json"))
    if seed % 2:
        del fields["passages"][seed % 5 :: 5]
    maze, graph = loads(json.dumps(fields)), networkx.Graph(fields["passages"])
    longest = max(max(steps.values()) for _, steps in networkx.shortest_path_length(graph))
    assert solve(maze, *mazecore.farthest_pair(maze)).steps == longest
    assert mazecore.stats(maze).longest_route == longest


@pytest.mark.parametrize("seed", range(8))
def test_the_difficulty_of_a_grid(seed):
    maze = generate(
        21, border=True, entrances="random", algorithm="kruskal", loops=seed % 2 * 4, seed=seed
    )
    assert difficulty(maze) == measured(networkx.Graph(maze.edges()), list(solve(maze)))


def test_turns_are_told_from_straights():
    counts = mazecore.stats(
        generate_on(Graph.squares(3, 3).masked([[1, 1, 1], [0, 0, 1], [0, 0, 1]]))
    )
    assert (counts.straights, counts.turns) == (2, 1)


def test_a_maze_in_pieces():
    fields = json.loads(dumps(generate_on(Graph.squares(1, 5)), "json"))
    maze = loads(json.dumps(fields | {"passages": [[0, 1], [2, 3], [3, 4]]}))
    assert str(check(maze)) == "not perfect: 2 separate parts: cell 2 is cut off from cell 0"
    assert (solve(maze), mazecore.farthest_pair(maze)) == (None, (2, 4))
    assert mazecore.distances(maze, 0) == [0, 1, -1, -1, -1]
    with pytest.raises(ValueError, match="no route"):
        difficulty(maze)


def test_distances_fill_a_buffer():
    numpy = pytest.importorskip("numpy")
    mazecore.distances(generate_on(Graph.squares(1, 3)), 0, out=(out := numpy.zeros(3, "int32")))
    assert out.tolist() == [0, 1, 2]


WITH_CORNERS = generate(11, border=True, entrances="corners", seed=1)


def test_difficulty_takes_the_ends_that_solve_does():
    assert (
        mazecore.difficulty(WITH_CORNERS, (1, 1), (9, 1)).steps
        == mazecore.solve(WITH_CORNERS, (1, 1), (9, 1)).steps
    )
    assert mazecore.difficulty(generate_on(Graph([(0, 1), (1, 2)])), 1, 0).steps == 1
