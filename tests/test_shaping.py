from itertools import combinations, product

import pytest

from mazecore import ALGORITHMS, Maze, check, generate, generate_into, scale, solve, stats
from oracles import FOLLOW_A_MASK, counts, grid_of
from reference.ends import open_squares, steps_from

DISC = [[(row - 20) ** 2 + (col - 20) ** 2 <= 400 for col in range(41)] for row in range(41)]


def gaps_of(maze):
    rows, cols = maze.shape
    return [
        (r, c) for r, c in open_squares(maze.tolist()) if r in (0, rows - 1) or c in (0, cols - 1)
    ]


@pytest.mark.parametrize("algorithm", FOLLOW_A_MASK)
def test_a_mask_is_filled_and_not_left(algorithm):
    grid = generate(41, border=True, mask=DISC, algorithm=algorithm, seed=1).tolist()
    cells = [(r, c) for r, c in product(range(1, 41, 2), repeat=2) if DISC[r][c]]
    assert counts(grid) == (2 * len(cells) - 1, 1, 0)
    assert all(DISC[row][col] for row, col in open_squares(grid))


@pytest.mark.parametrize("algorithm", FOLLOW_A_MASK)
def test_a_full_mask_changes_nothing(algorithm):
    options = {"algorithm": algorithm, "seed": 4}
    assert generate(301, mask=[[True] * 301] * 301, **options) == generate(301, **options)


def test_the_mask_may_be_the_output_buffer():
    buffer = memoryview(bytearray(b"".join(map(bytes, DISC)))).cast("B", (41, 41))
    generate_into(buffer, mask=buffer, border=True, seed=1, rooms=2)
    assert Maze(buffer) == generate(41, mask=DISC, border=True, seed=1, rooms=2)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_touching_rooms_are_nodes_of_a_tree(algorithm):
    rooms = (1, 1, 5, 7), (1, 9, 5, 3), (7, 1, 3, 11), (19, 19, 1, 1)
    maze = generate(21, border=True, rooms=rooms, algorithm=algorithm, seed=1)
    assert maze.rooms == rooms
    assert gaps_of(maze) == []
    for top, left, rows, cols in rooms:
        assert not any(maze[top : top + rows, left : left + cols].tobytes())
    assert counts(maze.tolist())[1:] == (1, 4 * 6 + 4 * 2 + 2 * 10)


def test_random_rooms_are_those_that_are_reported():
    maze = generate(61, rooms=12, seed=3)
    assert len(maze.rooms) == 12
    assert generate(61, rooms=maze.rooms, seed=3) == maze


@pytest.mark.parametrize("loops", [1, 7, 9 * 14])
def test_loops_are_added_to_the_same_maze(loops):
    base, looped = (generate(cells=(10, 15), seed=2, loops=n).tolist() for n in (0, loops))
    assert counts(looped)[1:] == (1, loops)
    assert set(open_squares(base)) < set(open_squares(looped))


@pytest.mark.parametrize("braid", [0.1, 0.5, 1.0])
def test_braid_removes_its_share(braid):
    before, after = (stats(generate(101, seed=1, braid=b, algorithm="prim")) for b in (0, braid))
    assert before.dead_ends - after.dead_ends == pytest.approx(braid * before.dead_ends, abs=1.5)
    assert (after.dead_ends == 0) == (braid == 1)


def test_braid_leaves_a_corridor_alone():
    assert generate((1, 9), braid=1).tolist() == [[0] * 9]


@pytest.mark.parametrize("cells", [(1, 1), (1, 4), (4, 1), (7, 9)])
def test_corner_entrances(cells):
    maze = generate(cells=cells, border=True, entrances="corners", seed=1)
    assert gaps_of(maze) == [maze.start, maze.goal] == [(0, 1), (2 * cells[0], 2 * cells[1] - 1)]
    assert check(maze).perfect


@pytest.mark.parametrize("seed", range(8))
def test_farthest_entrances_are_the_farthest(seed):
    maze = generate(cells=(5, 7), border=True, entrances="farthest", seed=seed, algorithm="wilson")
    squares = set(open_squares(maze.tolist()))
    rim = [
        (r, c) for r, c in product(range(1, 11, 2), range(1, 15, 2)) if r in (1, 9) or c in (1, 13)
    ]
    assert gaps_of(maze) == sorted([maze.start, maze.goal])
    assert solve(maze).steps == 2 + max(steps_from(a, squares)[b] for a, b in combinations(rim, 2))


def test_scale_widens_by_the_lattice():
    maze = Maze(grid_of("10111 10001 11101"), start=(0, 1), goal=(2, 3))
    wide = scale(maze, corridor=2)
    assert wide.tolist() == grid_of("1001111 1000001 1000001 1111001")
    assert (wide.start, wide.goal, wide.lattice) == ((0, 1), (3, 4), None)
    assert scale(grid_of("000 110 000"), wall=2).tolist() == grid_of("0000 1110 1110 0000")


def test_scale_moves_rooms():
    maze = generate(11, border=True, rooms=[(3, 1, 3, 5)], seed=1)
    assert scale(maze, corridor=3, wall=2).rooms == ((7, 2, 8, 13),)


def test_only_two_widths_need_a_lattice():
    assert scale([[0, 0], [0, 0]], corridor=2, wall=2).shape == (4, 4)
    with pytest.raises(ValueError, match="lattice"):
        scale([[0, 0], [0, 0]], corridor=2)
    with pytest.raises(ValueError, match="corridor must be at least 1"):
        scale([[0]], corridor=0)
