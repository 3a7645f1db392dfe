"""Mazes on graphs, against the reference, golden vectors and independent oracles."""

import hashlib
import json
import math
import pickle
import random
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

from mazecore import Graph, check, dumps, generate_on, loads
from reference import on_graphs

ALGORITHMS = "dfs", "kruskal", "wilson", "prim", "growing-tree", "hunt-and-kill"
SHAPES = [
    *(
        (name, sizes)
        for name in ("squares", "hexagons", "octagons")
        for sizes in [(1, 1), (1, 6), (5, 1), (2, 4), (6, 9), (7, 10)]
    ),
    *(("triangles", sizes) for sizes in [(1, 1), (1, 7), (5, 2), (6, 11), (7, 8)]),
    *(("rings", (count,)) for count in (1, 2, 3, 7)),
    *(("floors", sizes) for sizes in [(1, 3, 4), (3, 1, 1), (4, 3, 7)]),
]
GOLDEN = json.loads((Path(__file__).parent.parent / "golden/graphs.json").read_text())
DISC = [[(r - 10) ** 2 + (c - 10) ** 2 < 100 for c in range(21)] for r in range(21)]


def random_graph(rng):
    cells = rng.randint(2, 30)
    tree = {(rng.randrange(cell), cell) for cell in range(1, cells)}
    share = rng.choice([0, 0.1, 0.9])
    return cells, sorted(tree | {e for e in combinations(range(cells), 2) if rng.random() < share})


def random_options(rng, cells, edges):
    options = {
        "algorithm": rng.choice(ALGORITHMS),
        "seed": rng.getrandbits(64),
        "index": rng.randrange(3),
    }
    options |= {"bias": rng.random()} if options["algorithm"] == "growing-tree" else {}
    if options["algorithm"] != "kruskal" and rng.random() < 0.3:
        options["origin"] = rng.randrange(cells)
    if rng.random() < 0.4:
        options |= {
            "loops": rng.randint(0, len(edges) - cells + 1),
            "braid": rng.choice([0, 0.5, 1]),
        }
    return options


@pytest.mark.parametrize(("name", "sizes"), SHAPES)
def test_each_shape_follows_the_specification(name, sizes):
    graph, (cells, edges) = getattr(Graph, name)(*sizes), getattr(on_graphs, name)(*sizes)
    assert (len(graph), graph.edges) == (cells, edges)
    rng = random.Random(cells)
    for _ in range(20):
        options = random_options(rng, cells, edges)
        assert generate_on(graph, **options).passages == on_graphs.passages(cells, edges, **options)


def test_any_graph_follows_the_specification():
    rng = random.Random(1)
    for _ in range(200):
        cells, edges = random_graph(rng)
        options, given = random_options(rng, cells, edges), rng.sample(edges * 2, 2 * len(edges))
        graph = Graph([rng.sample(edge, 2) for edge in given])
        assert generate_on(graph, **options).passages == on_graphs.passages(cells, edges, **options)


@pytest.mark.parametrize("wrap", [(False, False), (True, False), (False, True), (True, True)])
@pytest.mark.parametrize("weave", [0, 0.4, 1])
def test_wrap_and_weave_follow_the_specification(wrap, weave):
    rng = random.Random(2)
    for rows, cols in (3, 3), (3, 4), (7, 9), (8, 8):
        cells, edges = on_graphs.squares(rows, cols, wrap)
        options = random_options(rng, cells, edges[: len(edges) * 3 // 4 + 1])
        edges = on_graphs.woven(rows, cols, edges, (options["seed"], options["index"]), weave)
        maze = generate_on(Graph.squares(rows, cols, wrap=wrap), weave=weave, **options)
        assert maze.passages == on_graphs.passages(cells, edges, **options)
        assert loads(dumps(maze, "json")) == maze


def test_a_tunnel_never_doubles_an_edge_that_wraps():
    torus = Graph.squares(3, 3, wrap=True)
    for seed in range(8):
        assert generate_on(torus, weave=1, seed=seed) == generate_on(torus, seed=seed)


def outcome_of(case):
    graph = getattr(Graph, case["shape"])(*case["sizes"])
    graph = graph.masked(DISC, join=True) if case["masked"] else graph
    maze = generate_on(graph, **case["options"])
    digest = hashlib.sha256(json.dumps(maze.passages.tolist()).encode()).hexdigest()[:16]
    return [len(graph), maze.start, maze.goal, digest]


def test_golden_vectors():
    assert len(GOLDEN) > 30
    assert list(map(outcome_of, GOLDEN)) == [case["outcome"] for case in GOLDEN]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_maze_is_a_spanning_tree(algorithm):
    networkx = pytest.importorskip("networkx")
    wholes = (
        Graph.hexagons(30, 31),
        Graph.triangles(20, 41),
        Graph.octagons(15, 15),
        Graph.rings(14),
    )
    for whole in (*wholes, Graph.floors(3, 12, 12), Graph.squares(20, 20, wrap=True)):
        for graph in whole, whole.masked(DISC, join=True), whole.masked(DISC).largest_piece():
            passages = generate_on(graph, algorithm=algorithm, seed=3).passages.tolist()
            tree = networkx.Graph(passages)
            assert (networkx.is_tree(tree), len(tree)) == (True, len(graph))
            assert set(map(tuple, passages)) <= set(map(tuple, graph.edges.tolist()))


@pytest.mark.slow
@pytest.mark.parametrize(
    "graph", [Graph.hexagons(2, 3), Graph.rings(2), Graph.floors(2, 2, 2)], ids=repr
)
@pytest.mark.parametrize(
    ("algorithm", "is_uniform"), [("wilson", True), ("dfs", False), ("prim", False)]
)
def test_only_wilson_draws_each_tree_equally_often(graph, algorithm, is_uniform):
    numpy, stats = pytest.importorskip("numpy"), pytest.importorskip("scipy.stats")
    laplacian = numpy.zeros((len(graph),) * 2)
    for a, b in graph.edges.tolist():
        laplacian[[a, b, a, b], [a, b, b, a]] += 1, 1, -1, -1
    trees = round(numpy.linalg.det(laplacian[1:, 1:]))  # the matrix-tree theorem
    mazes = (
        generate_on(graph, algorithm=algorithm, seed=1, index=n)
        for n in range(max(4000, 20 * trees))
    )
    counts = list(Counter(maze.passages.tobytes() for maze in mazes).values())
    assert (stats.chisquare(counts + [0] * (trees - len(counts))).pvalue > 0.001) == is_uniform


def test_cells_on_rings_keep_a_similar_width():
    graph = Graph.rings(60)
    radii = Counter(
        round(math.hypot(y - 60, x - 60) - 0.5) for y, x in graph.positions.tolist()[1:]
    )
    assert sorted(radii) == list(range(1, 60))
    assert all(0.78 < 2 * math.pi * (ring + 0.5) / count < 1.8 for ring, count in radii.items())


@pytest.mark.parametrize(
    ("name", "sizes"),
    [("hexagons", (9, 9)), ("triangles", (8, 15)), ("octagons", (6, 6)), ("rings", (6,))],
)
def test_entrances_are_where_they_are_named(name, sizes):
    graph = getattr(Graph, name)(*sizes)
    ys, xs = zip(*graph.positions.tolist())
    down, across = (generate_on(graph, entrances=e) for e in (("top", "bottom"), ("left", "right")))
    assert (ys[down.start], ys[down.goal]) == (min(ys), max(ys))
    assert (xs[across.start], xs[across.goal]) == (min(xs), max(xs))
    middle = generate_on(graph, entrances=(len(graph) - 1, "center"))
    assert middle.start == len(graph) - 1
    assert math.dist(graph.positions[middle.goal], (sum(ys) / len(ys), sum(xs) / len(xs))) < 1.1
    assert (
        len(
            {
                (m := generate_on(graph, entrances="random", seed=s)).start + 1j * m.goal
                for s in range(30)
            }
        )
        > 15
    )


def test_floors_are_entered_on_the_first_and_left_on_the_last():
    maze = generate_on(Graph.floors(3, 4, 4), entrances=("top", "bottom"))
    assert (maze.start // 16, maze.goal // 16) == (0, 2)


def test_a_mask_keeps_the_cells_whose_centres_it_covers():
    left = Graph.squares(4, 6).masked([[1, 0]])
    assert (left.edges, left.positions) == (
        Graph.squares(4, 3).edges,
        Graph.squares(4, 3).positions,
    )
    assert len(left.masked([[1], [0]])) == 6
    apart = Graph.squares(3, 5).masked([[1, 0, 0, 0, 1]])
    assert (len(apart), len(apart.largest_piece())) == (6, 3)
    assert len(Graph.squares(3, 5).masked([[1, 0, 0, 0, 1]], join=True)) == 9
    own = Graph([(0, 1), (1, 2), (2, 3)], positions=[(0, 0), (0, 1), (0, 2), (0, 3)])
    assert own.masked([[0, 1]]) == Graph([(0, 1)], positions=[(0, 2), (0, 3)])


def test_graphs_from_other_libraries():
    networkx, numpy = pytest.importorskip("networkx"), pytest.importorskip("numpy")
    grid = networkx.grid_2d_graph(3, 4)
    assert Graph(grid).edges == Graph.squares(3, 4).edges
    assert Graph(grid).positions[5] == [1, 1]
    named = networkx.Graph([("b", "a"), ("a", "c")])
    graph = Graph(named, positions={"a": (1, 2), "b": (0, 0), "c": (3, 4)})
    assert (graph.edges, graph.positions) == ([[0, 1], [1, 2]], [[0, 0], [-2, 1], [-4, 3]])
    assert (
        Graph(numpy.array([[2, 1], [1, 0]]))
        == Graph({(0, 1), (1, 2)})
        == Graph(networkx.path_graph(3))
    )


@pytest.mark.parametrize(
    "graph",
    [
        Graph.rings(4),
        Graph.octagons(5, 5).masked(DISC, join=True),
        Graph([(0, 1), (1, 2)], positions=[(0, 0), (1, 0.5), (2, 0)]),
    ],
    ids=repr,
)
def test_values_are_comparable_picklable_and_stored_as_json(graph):
    maze = generate_on(graph, seed=5, index=2, entrances=("top", "bottom"))
    for copy in pickle.loads(pickle.dumps(maze)), loads(dumps(maze, "json")):
        assert (copy, hash(copy), copy.graph) == (maze, hash(maze), graph)
        assert (copy.start, copy.goal, copy.seed, copy.index) == (maze.start, maze.goal, 5, 2)
        assert dumps(copy, "svg") == dumps(maze, "svg")
    assert b"mazecore._" not in pickle.dumps(maze)
    assert maze != generate_on(Graph.rings(3), seed=5)
    with pytest.raises(AttributeError):
        maze.start = 0
    with pytest.raises(TypeError, match="read-only"):
        graph.edges.data[0, 0] = 1


HEXAGONS = Graph.hexagons(3, 3)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Graph([(0, 1), (2, 2)]), r"edges\[1\] is \(2, 2\), which joins a cell to itself"),
        (lambda: Graph([(0, 5)], cells=3), "not among the cells 0 to 2"),
        (lambda: Graph([(0, -1)]), "not among the cells"),
        (lambda: Graph([0, 1, 2]), "pairs of cells"),
        (lambda: Graph([(0, 0.5)]), "only ints"),
        (lambda: Graph([]), "give cells="),
        (lambda: Graph([(0, 2**28)]), "at most 268,435,456 cells"),
        (lambda: Graph([(0, 1)], cells=2, positions=[(0, 0)]), "each of the 2 cells"),
        (lambda: Graph([(0, 1)], positions=[(0, 0), (0, math.nan)]), "finite"),
        (lambda: Graph.hexagons(0, 3), "rows must be at least 1"),
        (lambda: Graph.hexagons(20_000, 20_000), "at most 268,435,456"),
        (lambda: Graph.rings(10**6), "at most"),
        (lambda: Graph.squares(2, 5, wrap=(True, False)), "at least 3 cells"),
        (lambda: HEXAGONS.masked([[0]]), "mask is empty"),
        (lambda: Graph([(0, 1)]).masked([[1]]), "positions="),
        (lambda: generate_on(Graph([(0, 1), (2, 3)])), "2 pieces: cell 2 is cut off"),
        (lambda: generate_on(Graph([(0, 1), (2, 3), (4, 5)])), "3 pieces"),
        (lambda: Graph.triangles(3, 1), "cols must be at least 2"),
        (lambda: generate_on([(0, 1)]), "must be a Graph"),
        (lambda: generate_on(HEXAGONS, algorithm="eller"), "choose from dfs"),
        (lambda: generate_on(HEXAGONS, weave=0.5), "weave needs squares"),
        (lambda: generate_on(HEXAGONS, bias=0.5), "only for the algorithm"),
        (lambda: generate_on(HEXAGONS, algorithm="kruskal", origin=0), "cannot use origin"),
        (lambda: generate_on(HEXAGONS, origin=9), "at most 8"),
        (lambda: generate_on(HEXAGONS, loops=9), "at most 8 are possible"),
        (lambda: generate_on(HEXAGONS, entrances=(1, 1)), "must differ"),
        (lambda: generate_on(HEXAGONS, entrances=("up", 1)), "choose from top"),
        (
            lambda: generate_on(Graph.squares(3, 3, wrap=True), entrances=("top", 1)),
            "no outer wall",
        ),
        (lambda: dumps(generate_on(HEXAGONS), "csv"), "holds only squares"),
        (lambda: dumps(generate_on(Graph([(0, 1)])), "svg"), "positions="),
        (
            lambda: loads(dumps(generate_on(HEXAGONS), "json").replace("[[0,", "[[0,8],[0,")),
            "no edge",
        ),
        (lambda: loads(dumps(generate_on(HEXAGONS), "json"), max_squares=8), "over the limit"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        call()


def test_loops_are_counted():
    assert check(generate_on(Graph.octagons(6, 6), loops=7, seed=1))[:3] == (61, 1, 7)
