"""`check` with `strict`, which also asks for a full lattice and a closed border."""

import json
import random
from itertools import product

import pytest

from mazecore import ALGORITHMS, Graph, Maze, check, dumps, generate, generate_batch, generate_on
from mazecore._cli import main

MAZE = generate((7, 9), border=True, entrances="corners", seed=1)


def changed(maze, squares, value):
    rows = maze.tolist()
    for row, col in squares:
        rows[row][col] = value
    return Maze(rows)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("options", [{}, {"border": True}, {"border": True, "entrances": "random"}])
def test_every_algorithm_is_strictly_perfect(algorithm, options):
    maze = generate((9, 13), algorithm=algorithm, seed=2, packed=True, **options)
    assert (check(maze, strict=True).faults, str(check(maze, strict=True))) == (
        (),
        str(check(maze)),
    )


def test_cells_that_were_never_carved():
    maze = changed(Maze([[1] * 9] * 7), [(1, 1), (1, 2), (1, 3)], 0)
    assert (check(maze).perfect, check(maze, strict=True).perfect) == (True, False)
    assert (
        str(check(maze, strict=True))
        == "not perfect: 10 cells not carved, the first at square (1, 5)"
    )


def test_holes_in_the_border():
    maze = changed(MAZE, [(0, 3), (0, 7), (3, 0), (6, 1)], 0)
    assert check(maze).perfect
    assert check(maze, strict=True).faults == (
        "6 gaps in the outer wall, the third at square (0, 7)",
    )


def test_a_side_with_no_wall_and_a_loop_are_both_told():
    text = str(check(generate((7, 9), border=True, loops=1, seed=1)[:-1, :], strict=True))
    assert text.startswith("not perfect: 1 loop")
    assert text.endswith("; cells in place of the outer wall at the bottom")


def test_random_damage_is_counted():
    maze = generate(21, border=True, seed=1)
    for seed in range(40):
        rng = random.Random(seed)
        cells = sorted(rng.sample(list(product(range(1, 21, 2), repeat=2)), rng.randint(2, 9)))
        posts = sorted(rng.sample(list(product(range(0, 21, 2), repeat=2)), rng.randint(2, 9)))
        assert check(changed(changed(maze, cells, 1), posts, 0), strict=True).faults == (
            f"{len(cells)} cells not carved, the first at square {cells[0]}",
            f"{len(posts)} posts missing, the first at square {posts[0]}",
        )


def test_a_stack_counts_each_maze_once():
    numpy = pytest.importorskip("numpy")
    grids = numpy.array(generate_batch(5, 9, border=True, seed=1))
    grids[[1, 3], 0, 1::2] = 0
    grids[[3, 4], 1:-1, 1::2] = 0
    report = check(grids, strict=True)
    assert (report.imperfect, report.first_imperfect, check(grids).imperfect) == (3, 1, 2)
    assert "4 gaps" in str(report)


def test_a_graph_has_no_use_for_it():
    with pytest.raises(ValueError, match="strict has no use"):
        check(generate_on(Graph.rings(2)), strict=True)


def test_the_command(tmp_path, capsys):
    (path := tmp_path / "maze.txt").write_text(dumps(changed(MAZE, [(3, 0)], 0), "matrix"))
    assert (main(["check", str(path)]), main(["check", str(path), "--strict", "--json"])) == (0, 1)
    assert json.loads(capsys.readouterr().out.splitlines()[1])["faults"][0].startswith("3 gaps")


def test_a_known_lattice_is_the_one_that_counts():
    rows = [[1, 0, 1], [1, 0, 1], [0, 0, 1], [1, 0, 1], [1, 0, 1]]
    assert check(rows, strict=True)  # with cells on the even rows
    report = check(Maze(rows, lattice=(1, 1)), strict=True)
    assert repr(report).endswith(f"faults={report.faults})")
    assert [fault.partition(",")[0] for fault in report.faults] == ["1 post missing"]
