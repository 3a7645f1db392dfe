"""Costs, answers, searches and adjacency in a GraphMaze, against networkx."""

import json
import pickle
from random import Random

import pytest

from mazecore import (
    Graph,
    World,
    adjacency,
    distances,
    dumps,
    explore,
    generate,
    generate_on,
    loads,
    route_costs,
    solve,
    verify,
)

networkx = pytest.importorskip("networkx")

GRAPHS = {
    "hexagons": (Graph.hexagons(7, 9), {}),
    "rings with loops": (Graph.rings(5), {"loops": 9}),
    "torus": (Graph.squares(6, 7, wrap=(True, True)), {"braid": 1}),
    "floors": (Graph.floors(3, 4, 4), {"loops": 20}),
    "weave": (Graph.squares(9, 9), {"weave": 1, "loops": 4}),
    "no positions": (Graph(networkx.petersen_graph()), {"loops": 3}),
    "one cell": (Graph.squares(1, 1), {}),
}


def cut_apart(maze):
    """Only a file can give a maze that is in pieces."""
    fields = json.loads(dumps(maze, "json"))
    del fields["passages"][::9]
    return loads(json.dumps(fields))


@pytest.fixture(params=[*GRAPHS, "in pieces", "in pieces with loops"])
def case(request):
    graph, options = GRAPHS.get(
        request.param, (Graph.squares(8, 8), {"loops": 5 * ("loops" in request.param)})
    )
    maze = generate_on(graph, seed=3, **options)
    maze = maze if request.param in GRAPHS else cut_apart(maze)
    oracle = networkx.empty_graph(len(graph))
    oracle.add_edges_from(maze.passages.tolist())
    rng = Random(1)
    pairs = [(rng.randrange(len(graph)), rng.randrange(len(graph))) for _ in range(40)]
    return maze, oracle, dict(networkx.shortest_path_length(oracle)), pairs


def test_costs(case):
    maze, oracle, steps, pairs = case
    pairs = [*pairs, *sorted(pairs), *sorted(pairs, key=lambda pair: pair[1])]
    assert route_costs(maze, *zip(*pairs)) == [steps[a].get(b, -1) for a, b in pairs]
    from_first = [steps[0].get(cell, -1) for cell in oracle]
    assert route_costs(maze, 0, range(len(oracle))) == from_first == distances(maze)
    assert (route_costs(maze, list(oracle), 0), route_costs(maze, [], [])) == (from_first, [])


def test_costs_in_a_deep_tree():
    maze, rng = generate_on(Graph.squares(60, 60), seed=1), Random(2)
    starts, goals = ([rng.randrange(3600) for _ in range(60)] for _ in range(2))
    assert route_costs(maze, starts, goals) == [
        solve(maze, *ends).steps for ends in zip(starts, goals)
    ]


def test_adjacency(case):
    maze, oracle, _, _ = case
    positions, indptr, indices = adjacency(maze)
    assert [indices[indptr[n] : indptr[n + 1]] for n in oracle] == [
        sorted(oracle[n]) for n in oracle
    ]
    assert positions == maze.graph.positions


@pytest.mark.parametrize("method", ["bfs", "dfs", "astar"])
def test_searches(case, method):
    maze, oracle, steps, pairs = case
    for start, goal in pairs:
        search = explore(maze, start, goal, method=method)
        order, route = search.order.tolist(), search.route
        if method == "astar":
            assert len(set(order)) == len(order) <= len(steps[start])
        else:
            edges = getattr(networkx, f"{method}_edges")(oracle, start, sort_neighbors=sorted)
            whole = [start, *(cell for _, cell in edges)]
            assert order == (whole[: whole.index(goal) + 1] if route else whole)
        assert (route is None) == (goal not in steps[start])
        if route:
            assert networkx.is_path(oracle, route.tolist())
            assert (route.start, route.goal, order[-1]) == (start, goal, goal)
            assert method == "dfs" or route.steps == steps[start][goal]
    assert pickle.loads(pickle.dumps(search)) == search


def test_a_star_goes_straight_through_an_open_field():
    field = generate_on(Graph.squares(9, 9), loops=64)
    assert len(explore(field, 0, 80, method="astar").order) == 17


def test_answers(case):
    maze, oracle, steps, pairs = case
    rng = Random(4)
    for start, goal in pairs:
        walk = [start]
        for _ in range(rng.randrange(9)):
            walk.append(
                rng.choice([*oracle[walk[-1]]] * 9 + [-1, 0, 10**6]) if walk[-1] in oracle else 1
            )
        goal = walk[-1] if walk[-1] in oracle and rng.random() < 0.7 else goal
        fault = next(
            (n for n, step in enumerate(zip(walk, walk[1:])) if not oracle.has_edge(*step)), None
        )
        reached = fault is None and walk[-1] == goal
        shortest = reached and len(walk) - 1 == steps[start][goal]
        for answer in (walk, " -> ".join(map(str, walk)), str(walk), list(map(float, walk))):
            assert verify(maze, answer, start, goal) == (
                fault is None,
                reached,
                shortest,
                len(walk) - 1,
                fault,
            )


@pytest.mark.parametrize(
    ("answer", "steps", "fault"),
    [
        ([1, 2], 2, None),
        ("0, 1, left", 2, 1),
        ([0, 1, None, 2], 3, 1),
        ([(0, 1)], 1, 0),
        ([0, 2**40], 1, 0),
        ("", 0, None),
    ],
)
def test_a_wrong_answer_is_a_verdict(answer, steps, fault):
    verdict = verify(generate_on(Graph([(0, 1), (1, 2)])), answer)
    assert (verdict.steps, verdict.fault) == (steps, fault)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda maze: route_costs(maze, [0, 7], 1), "each of starts must be at most 6"),
        (lambda maze: route_costs(maze, 0, [-1]), "each of goals must be at least 0"),
        (lambda maze: route_costs(maze, [(0, 1)], 1), "must be cell numbers"),
        (lambda maze: route_costs(maze, [0, 1], [1, 2, 3]), "2 starts and 3 goals"),
        (lambda maze: route_costs(maze, 0, 1, diagonal=True), "only for a grid"),
        (lambda maze: verify(maze, [0], letters="NESW"), "letters has no use"),
        (lambda maze: dumps(explore(maze), "gif"), "only the search of a grid"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(generate_on(Graph.rings(2)))


def test_every_route_has_ends_steps_and_a_cost():
    routes = [
        solve(generate(21, seed=1), (0, 2), (20, 4)),
        World(21, seed=1).route((0, 2), (20, 4)),
        solve(generate_on(Graph.rings(3), seed=1), 4, 9),
    ]
    for route in routes:
        places = list(route)
        assert (route.start, route.goal, route.steps) == (places[0], places[-1], len(places) - 1)
        assert (route.cost, type(route.cost)) == (route.steps, float)
