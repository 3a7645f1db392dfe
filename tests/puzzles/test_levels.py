"""Puzzles of a chosen level, stairs, and the measure of real forks."""

import pickle
import random
import zlib
from collections import Counter

import pytest

from mazecore import (
    Graph,
    Maze,
    check,
    difficulty,
    dumps,
    generate,
    generate_on,
    load,
    loads,
    puzzle,
    solve,
)
from mazecore._cli import main
from reference import on_graphs, puzzles

LEVELS = "easy", "medium", "hard"
RING = [[20 < (r - 10) ** 2 + (c - 10) ** 2 < 110 for c in range(21)] for r in range(21)]


def pairs(array):
    return list(map(tuple, array.tolist()))


def cell_passages(maze):
    """The passages of a walled grid, with its cells numbered in reading order."""
    rows, cols = (side // 2 for side in maze.shape)
    cells = {(2 * (n // cols) + 1, 2 * (n % cols) + 1): n for n in range(rows * cols)}
    return sorted(
        (number, cells[other])
        for (r, c), number in cells.items()
        for other, wall in (((r, c + 2), (r, c + 1)), ((r + 2, c), (r + 1, c)))
        if other in cells and not (maze[r, c] or maze[other] or maze[wall])
    ), cells


def rim_of(edges, sides):
    return {cell for cell, others in puzzles.neighbours_in(edges).items() if len(others) < sides}


def measured(maze):
    """The moves and the real forks, by the reference's own searches."""
    passages, cells = cell_passages(maze)
    route = [cells[square] for square in solve(maze) if square in cells]
    sizes = puzzles.branch_sizes(puzzles.neighbours_in(passages), route)
    return len(route) - 1, sum(max(each, default=0) >= 10 for each in sizes)


@pytest.mark.parametrize("entrances", [None, "corners", "random", "farthest"])
def test_the_levels_at_30_by_30(entrances):
    for seed in range(8):
        easy, medium, hard = (
            measured(puzzle(61, level=level, seed=seed, entrances=entrances)) for level in LEVELS
        )
        assert (hard[0] >= 220, hard[1] >= 25) == (True, True)
        assert (3 * easy[0] < 2 * hard[0], 3 * easy[1] < hard[1]) == (True, True)
        assert all(a < b < c for a, b, c in zip(easy, medium, hard))


def test_an_easy_route_does_not_just_follow_the_outer_wall():
    for seed in range(10):
        route = solve(puzzle((41, 31), level="easy", seed=seed))
        assert sum(row in (1, 39) or col in (1, 29) for row, col in route) < len(route) / 3


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("mask", [None, RING])
def test_a_grid_follows_the_specification(level, mask):
    how = {"seed": 3, "index": 2, "entrances": ("top", "bottom")}
    first = generate(21 if mask else (11, 15), border=True, mask=mask, **how)
    (tree, cells), maze = cell_passages(first), puzzle(mask or first.shape, level=level, **how)
    allowed = mask or [[True] * 15] * 11
    edges = cell_passages(Maze([[not each for each in row] for row in allowed]))[0]
    start, *_, goal = (cells[square] for square in solve(first) if square in cells)
    assert cell_passages(maze)[0] == puzzles.tuned(
        edges, tree, start, goal, level, (3, 2), rim_of(edges, 4)
    )
    assert (maze.start, maze.goal, maze.seed, maze.options) == (first.start, first.goal, 3, None)
    assert check(maze).perfect


@pytest.mark.parametrize(
    ("graph", "sides"), [(Graph.rings(3), 4), (Graph.hexagon(4), 6), (Graph.triangle(6), 3)]
)
def test_a_graph_follows_the_specification(graph, sides):
    maze = puzzle(graph, level="hard", seed=5)
    tree = pairs(generate_on(graph, seed=5).passages)
    edges = pairs(graph.edges)
    expected = puzzles.tuned(
        edges, tree, maze.start, maze.goal, "hard", (5, 0), rim_of(edges, sides)
    )
    assert pairs(maze.passages) == expected


@pytest.mark.slow
def test_long_loops_are_skipped_as_the_specification_says():
    for cells in (255, 256, 257):
        graph = Graph([(n, (n + 1) % cells) for n in range(cells)])
        maze, first = puzzle(graph, entrances=(0, 9), seed=1), generate_on(graph, seed=1)
        given = pairs(graph.edges), pairs(first.passages), 0, 9
        assert pairs(maze.passages) == puzzles.tuned(*given, "medium", (1, 0))


@pytest.mark.parametrize(
    ("where", "level", "crc"),
    [
        ((61, 81), "hard", 1061776077),
        ((201, 201), "easy", 1978079938),
        (Graph.rings(20), "medium", 2993999754),
        (Graph.floors(3, 12, 12), "hard", 1081104144),
    ],
)
def test_a_seed_keeps_its_puzzle(where, level, crc):
    assert zlib.crc32(dumps(puzzle(where, level=level, seed=1), "json").encode()) == crc


@pytest.mark.parametrize(
    "where",
    [
        (3, 5),
        (5, 3),
        (3, 41),
        RING,
        Graph([(0, 1)]),
        Graph([(0, 1), (1, 2), (2, 0), (2, 3)]),
        Graph.squares(5, 6, wrap=(True, True)),
        Graph.squares(5, 6, wrap=(True, False)),
        Graph.octagons(4, 4),
        Graph.floors(3, 1, 1),
        Graph.floors(3, 9, 9).masked(RING),
    ],
)
def test_any_shape_gives_a_perfect_puzzle_with_two_ends(where):
    maze = puzzle(where, level="hard", seed=1)
    assert (check(maze).perfect, maze.start != maze.goal) == (True, True)
    for same in (pickle.loads(pickle.dumps(maze)), puzzle(where, level="hard", seed=1)):
        assert (same, same.start, same.goal) == (maze, maze.start, maze.goal)


def test_a_mask_may_be_an_array_and_a_size_too():
    numpy = pytest.importorskip("numpy")
    assert puzzle(numpy.array(RING), seed=1) == puzzle(RING, seed=1)
    assert puzzle(numpy.array([9, 9]), seed=1) == puzzle(numpy.int64(9), seed=1)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: puzzle(21, level="evil"), "easy"),
        (lambda: puzzle(20), r"odd number.*not \(20, 20\)$"),
        (lambda: puzzle([[r != 3] * 7 for r in range(7)]), "pieces, and a puzzle needs one"),
        (lambda: puzzle(2**16 + 1), "at most"),
        (lambda: generate_on(Graph.squares(3, 3), stairs=1), "several floors"),
        (lambda: generate_on(Graph.floors(2, 2, 2), stairs=5), "at most 4"),
        (lambda: generate_on(Graph.floors(2, 2, 2), stairs=0), "at least 1"),
        (lambda: difficulty(puzzle(9), least_decoy=-1), "at least 0"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def stairs_in(maze, floor_cells):
    return Counter(a // floor_cells for a, b in maze.passages if b - a == floor_cells)


@pytest.mark.parametrize("algorithm", ["dfs", "kruskal", "wilson", "prim"])
@pytest.mark.parametrize("stairs", [1, 3, 20])
def test_stairs_are_exact_and_follow_the_specification(algorithm, stairs):
    graph, how = Graph.floors(3, 4, 5), {"seed": 2, "algorithm": algorithm}
    maze = generate_on(graph, stairs=stairs, **how)
    edges = puzzles.with_few_stairs(pairs(graph.edges), 20, stairs, (2, 0))
    tree = list(map(tuple, on_graphs.passages(60, edges, **how)))
    assert pairs(maze.passages) == puzzles.with_stairs_open(edges, tree, 20, (2, 0))
    looped = generate_on(graph, stairs=stairs, loops=4, **how)
    assert stairs_in(maze, 20) == stairs_in(looped, 20) == {0: stairs, 1: stairs}
    assert (check(maze).perfect, check(looped).loops) == (True, 4)


def test_a_puzzle_has_few_stairs_and_crosses_every_floor():
    maze = puzzle(Graph.floors(3, 15, 15), seed=1)
    assert set(stairs_in(maze, 225).values()) <= {1, 2}
    assert (maze.start // 225, maze.goal // 225) == (0, 2)


def test_least_decoy_counts_the_forks_with_so_large_a_branch():
    for seed in range(60):
        rng = random.Random(seed)
        least, loops = rng.choice([1, 2, 5, 10, 40]), rng.choice([0, 3])
        grid = generate(17, border=True, algorithm="wilson", loops=loops, seed=seed)
        passages, cells = cell_passages(grid)
        maze = generate_on(Graph.hexagons(7, 7), algorithm="wilson", loops=loops, seed=seed)
        for each, links, route in (
            (grid, passages, [cells[square] for square in solve(grid) if square in cells]),
            (maze, pairs(maze.passages), list(solve(maze))),
        ):
            sizes = puzzles.branch_sizes(puzzles.neighbours_in(links), route)
            real = sum(max(own, default=0) >= least for own in sizes)
            assert difficulty(each, least_decoy=least) == difficulty(each)._replace(decisions=real)


@pytest.mark.parametrize(
    ("flags", "where"),
    [("21 31", (21, 31)), ("", 51), ("9 --cells", 19), ("5 --grid rings", Graph.rings(5))],
)
def test_the_command_makes_what_the_function_does(flags, where, tmp_path):
    pytest.importorskip("PIL")
    path = str(tmp_path / "puzzle.png")
    assert main([*f"puzzle {flags} --level hard --seed 4 --index 1 -o".split(), path]) == 0
    maze, found = puzzle(where, level="hard", seed=4, index=1), load(path)
    assert (found, found.start, found.goal) == (maze, maze.start, maze.goal)


def test_the_command_tunes_a_weave(tmp_path):
    assert (
        main(["puzzle", "20", "--weave", "1", "--level", "hard", "-o", str(tmp_path / "a.json")])
        == 0
    )
    maze = loads((tmp_path / "a.json").read_bytes())
    assert (check(maze).perfect, difficulty(maze, least_decoy=10).decisions >= 12) == (True, True)
