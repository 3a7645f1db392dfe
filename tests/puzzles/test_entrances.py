"""Chosen and random entrances on a grid."""

from io import BytesIO
from itertools import combinations
from random import Random

import pytest

from mazecore import (
    Maze,
    check,
    dumps,
    generate,
    generate_batch,
    generate_into,
    load_batch,
    solve,
    verify,
)

DIAMOND = [[abs(r - 9) + abs(c - 11) <= 6 for c in range(23)] for r in range(21)]


@pytest.mark.parametrize(
    ("mask", "entrances", "ends"),
    [
        (None, ("top", "bottom"), ((0, 11), (20, 11))),
        (None, ("right", "left"), ((9, 22), (9, 0))),
        (None, ((0, 1), "center"), ((0, 1), (9, 11))),
        (None, ((3, 3), (19, 22)), ((3, 3), (19, 22))),
        (DIAMOND, ("top", "bottom"), ((2, 11), (16, 11))),
        (DIAMOND, ("left", "center"), ((9, 4), (9, 11))),
    ],
)
def test_only_the_gaps_change(mask, entrances, ends):
    options = {"size": (21, 23), "border": True, "mask": mask, "seed": 1}
    maze, closed = generate(entrances=entrances, **options), generate(**options).tolist()
    for row, col in ends:
        closed[row][col] = 0
    assert (maze, maze.start, maze.goal, check(maze).perfect) == (Maze(closed), *ends, True)
    generate_into(packed := bytearray(21 * 3), packed=True, entrances=entrances, **options)
    assert [
        [packed[3 * r + c // 8] >> 7 - c % 8 & 1 for c in range(23)] for r in range(21)
    ] == closed


@pytest.mark.parametrize("mask", [None, DIAMOND])
def test_random_gaps_lead_out_on_opposite_sides(mask):
    seen = set()
    for seed in range(100):
        maze = generate((21, 23), border=True, mask=mask, entrances="random", seed=seed)
        route, ways = solve(maze), []
        for (row, col), inside in (route[0], route[1]), (route[-1], route[-2]):
            ways.append(way := (row - inside[0], col - inside[1]))
            beyond = [(row + n * way[0], col + n * way[1]) for n in range(1, 23)]
            assert all(maze[r, c] for r, c in beyond if 0 <= r < 21 and 0 <= c < 23)
        assert (check(maze).perfect, ways[0]) == (True, (-ways[1][0], -ways[1][1]))
        seen.add((maze.start, maze.goal))
    assert len(seen) > 60


def test_golden_random_entrances():
    mazes = [generate(41, border=True, entrances="random", seed=seed) for seed in range(3)]
    assert [(maze.start, maze.goal) for maze in mazes] == [
        ((13, 40), (33, 0)),
        ((40, 1), (0, 39)),
        ((3, 0), (3, 40)),
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"entrances": ("top", "top")}, "must differ"),
        ({"entrances": ("top",)}, "two ends"),
        ({"entrances": ("top", "middle")}, "choose from top"),
        ({"entrances": ("top", (0, 0))}, "neither a cell nor"),
        ({"entrances": ("top", (2, 1))}, "neither a cell nor"),
        ({"entrances": ("top", (99, 1))}, "outside"),
        ({"entrances": "random", "border": False}, "border=True"),
        ({"entrances": "random", "mask": [[0] * 23] * 21}, "mask is empty"),
        ({"entrances": "random", "mask": DIAMOND, "allow_pieces": True}, "one piece"),
    ],
)
def test_bad_entrances_leave_the_buffer(options, cause):
    with pytest.raises(ValueError, match=cause):
        generate_into(buffer := bytearray(21 * 23), (21, 23), **{"border": True, **options})
    assert not any(buffer)


def nearest(cells, weights):
    """The first of the cells that are nearest the middle of all their spans."""
    middles = [min(side) + max(side) for side in zip(*cells)]
    return lambda cell: (sum(w * (2 * n - m) ** 2 for w, n, m in zip(weights, cell, middles)), cell)


def specified_end(cells, place):
    if place == "center":
        return min(cells, key=nearest(cells, (1, 1)))
    axis, step = {"top": (0, -1), "bottom": (0, 1), "left": (1, -1), "right": (1, 1)}[place]
    line = step * max(step * cell[axis] for cell in cells)
    row, col = min((c for c in cells if c[axis] == line), key=nearest(cells, (axis, 1 - axis)))
    return (row, col + step) if axis else (row + step, col)


@pytest.mark.parametrize("seed", range(60))
def test_named_ends_follow_the_specification_in_any_mask(seed):
    rng = Random(seed)
    shape, cells = (rng.choice([3, 9, 21]), rng.choice([3, 15, 141])), [(1, 1)]
    for _ in range(rng.randrange(600)):
        (row, col), (down, across) = (
            cells[-1],
            rng.choice([(0, 2), (0, 2), (2, 0), (0, -2), (-2, 0)]),
        )
        if 0 < row + down < shape[0] and 0 < col + across < shape[1]:
            cells.append((row + down, col + across))
    cells = set(cells[len(cells) // 3 :])
    mask = [[r * c % 2 == 0 or (r, c) in cells for c in range(shape[1])] for r in range(shape[0])]
    for places in combinations(["top", "right", "bottom", "left", "center"], 2):
        maze = generate(mask=mask, border=True, entrances=places, seed=seed)
        assert [maze.start, maze.goal] == [specified_end(cells, place) for place in places]


KINDS = ["random", ("top", "center"), ((3, 11), "left"), ((9, 9), (9, 13))]


@pytest.mark.parametrize("entrances", KINDS, ids=str)
@pytest.mark.parametrize(
    "more", [{}, {"mask": DIAMOND}, {"loops": 3, "pad_to": 24}], ids=["whole", "masked", "padded"]
)
def test_a_batch_takes_every_kind(entrances, more):
    options = {"size": (21, 23), "border": True, "entrances": entrances, "seed": 5, **more}
    for filters in ({}, {"solved": True}, {"steps": (None, 45), "fields": ["moves"]}):
        batch = generate_batch(6, **options, **filters)
        for n, (maze, index) in enumerate(zip(batch, batch.indices)):
            alone = generate(index=index, **options)
            assert (maze, maze.start, maze.goal) == (alone, alone.start, alone.goal)
            assert not filters or batch.steps[n] == solve(alone).steps
            assert "fields" not in filters or verify(alone, batch.moves[n]).shortest
        stored = load_batch(BytesIO(dumps(batch, "npz")))
        assert generate_batch(6, **stored.options).arrays == batch.arrays


def test_a_route_from_a_gap_to_a_cell_has_odd_steps():
    options = {"size": 9, "border": True, "entrances": ("top", "center"), "seed": 1}
    assert generate_batch(3, steps=7, **options).steps == [7, 7, 7]
    with pytest.raises(ValueError, match="an odd number of steps"):
        generate_batch(3, steps=8, **options)


@pytest.mark.parametrize("algorithm", ["dfs", "tiled"])
@pytest.mark.parametrize("pad_to", [(7, 7), (7, 8), (8, 9), (9, 16), (7, 30)])
def test_a_buffer_is_padded_like_a_maze(algorithm, pad_to):
    options = {"size": 7, "algorithm": algorithm, "seed": 2}
    rows = [row + [1] * (pad_to[1] - 7) for row in generate(**options).tolist()]
    rows += [[1] * pad_to[1]] * (pad_to[0] - 7)
    generate_into(squares := bytearray(b"\7" * 300), pad_to=pad_to, **options)
    assert squares == b"".join(map(bytes, rows)).ljust(300, b"\7")
    generate_into(packed := bytearray(b"\7" * 99), pad_to=pad_to, packed=True, **options)
    assert packed == dumps(rows, "pbm")[-len(rows) * -(-pad_to[1] // 8) :].ljust(99, b"\7")


@pytest.mark.parametrize("options", [{}, {"mask": DIAMOND}, {"pad_to": (24, 24)}])
def test_an_answer_in_cells_may_pass_any_entrance(options):
    for seed in range(10):
        maze = generate((21, 23), border=True, entrances="random", seed=seed, **options)
        route = solve(maze)
        verdict = verify(maze, "{" + route.moves(unit="cells") + "}", unit="cells")
        assert (verdict.shortest, verdict.steps) == (True, route.steps // 2 - 1)
    with pytest.raises(ValueError, match="neither a cell nor an entrance"):
        verify(maze, "", goal=route[2], unit="cells")
