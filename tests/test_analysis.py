import random
from collections import Counter

import pytest

from mazecore import Maze, check, generate, stats
from oracles import counts, grid_of, random_grid
from reference.ends import open_squares, steps_from


def test_the_founding_example_is_perfect():
    report = check(grid_of("00010 11010 01000 01110 00000"))
    assert report
    assert (report.perfect, report.open, report.components, report.loops) == (True, 17, 1, 0)


def test_a_loop_and_an_island_do_not_cancel_out():
    report = check(grid_of("00000 01011 00010"))
    assert not report
    assert str(report) == (
        "not perfect: 1 loop, through square (2, 2); "
        "2 separate parts: square (2, 4) is cut off from square (0, 0)"
    )


def test_all_wall_is_not_perfect():
    assert str(check([[1]])) == "not perfect: no square is open"


@pytest.mark.usefixtures("each_cpu")
@pytest.mark.parametrize("seed", range(120))
def test_check_on_random_grids(seed):
    grid = random_grid(seed, longest=60 if seed % 4 == 0 else 20)
    report, squares = check(grid), open_squares(grid)
    assert report[:3] == counts(grid)
    assert report.first == min(squares, default=None)
    if squares:
        unreached = set(squares) - steps_from(squares[0], set(squares)).keys()
        assert report.cut_off == min(unreached, default=None)
    assert (report.on_loop is None) == (report.loops == 0)
    if report.on_loop:
        grid[report.on_loop[0]][report.on_loop[1]] = 1
        assert counts(grid)[2] < report.loops


@pytest.mark.usefixtures("each_cpu")
def test_check_against_scipy_on_large_grids():
    numpy, ndimage = pytest.importorskip("numpy"), pytest.importorskip("scipy.ndimage")
    rng = numpy.random.default_rng(1)
    for shape in [(700, 700), (3, 1_100_000), (50_000, 5), (40, 140_000)]:
        is_open = rng.random(shape) < 0.58
        labels, components = ndimage.label(is_open)
        edges = (is_open[1:] & is_open[:-1]).sum() + (is_open[:, 1:] & is_open[:, :-1]).sum()
        report = check(~is_open)
        assert report[:3] == (is_open.sum(), components, edges - is_open.sum() + components)
        assert 0 != labels[report.first] != labels[report.cut_off] != 0


def test_any_changed_passage_spoils_a_maze():
    rng, maze = random.Random(1), generate(201, seed=1)
    for _ in range(40):
        squares, at = bytearray(maze.tobytes()), 2 * rng.randrange(201 * 201 // 2) + 1
        squares[at] ^= 1
        report = check(memoryview(squares).cast("B", (201, 201)))
        assert (report.components, report.loops) == ((2, 0) if squares[at] else (1, 1))


def texture(grid, counted):
    squares, kinds = set(open_squares(grid)), Counter()
    for row, col in filter(counted, squares):
        upright = ((row - 1, col) in squares) + ((row + 1, col) in squares)
        ways = upright + ((row, col - 1) in squares) + ((row, col + 1) in squares)
        kinds["turn" if ways == 2 and upright == 1 else ways] += 1
    return tuple(kinds[kind] for kind in (0, 1, 2, "turn", 3, 4))


@pytest.mark.parametrize("seed", range(40))
def test_stats_on_random_grids(seed):
    grid = random_grid(seed)
    result, lattice = stats(grid), Maze(grid).lattice
    assert result.unit == ("cells" if lattice else "squares")
    assert result[1:7] == texture(grid, lambda at: lattice in (None, (at[0] % 2, at[1] % 2)))
    assert (result.open, result.components, result.loops) == counts(grid)


def test_stats_counts_the_cells_of_a_maze():
    result = stats(grid_of("00010 11010 01000 01110 00000"))
    assert result == ("cells", 0, 3, 1, 4, 1, 0, 17, 1, 0, 14)
    assert "dead ends      3 cells (33.3%)" in str(result)
