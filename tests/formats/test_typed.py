"""Typed mazes: marks, items, line art and walls per cell, and errors whose advice works."""

import ast
import re

import pytest

from mazecore import FormatError, Maze, dumps, generate, loads
from oracles import grid_of

BENT = "11111 10001 11101 10001 11111"
CORRIDORS = generate((11, 15), border=True, seed=3)


@pytest.mark.parametrize(
    ("text", "squares"),
    [
        ("0\nxxxxx\nx   x\nxxx x\nx   x\nxxxxx\n", BENT),
        ("##### <- top\n#   #\n### #\n#   #\n#####\n", BENT),
        (
            "@ @ @ @ @\n@ - @ - @\n@ - @ - @\n@ - - - @\n@ @ @ - @  <- the door\n",
            "11111 10101 10101 10001 11101",
        ),
        ("Maze: 11111\n10001\n11101\n10001\n11111\n", BENT),
        ("5x5* o12\n*****\n*   *\n*** *\n*   *\n*****\n", BENT),
        ("0 #####\n1 #...#\n2 ###.#\n3 #...#\n4 #####\n", BENT),
        ("🌲🌲🌲🌲🌲\n🌲🟨🟨🟨🌲\n🌲🌲🌲🟨🌲\n🌲🟨🟨🟨🌲\n🌲🌲🌲🌲🌲\n", BENT),
        ("###\n   \n###\n", "111 000 111"),
        ("\t1\t1\n1\t1\t", "011 110"),
        ("0,1,2\n1,1,1\n1,0,1\n", "111 101"),
        (",0,1\n0,1,1\n1,0,1\n", "11 01"),
        ("┌───┐\n├─╴ │\n└───┘\n", BENT),
        ("╔═══════╗\n║       ║\n╠════   ║\n║       ║\n╚═══════╝\n", BENT),
        (" ___\n|_  |\n|___|\n", BENT),
        (" _ _\n|_  |\n|_ _|\n", BENT),
        (" - - \n|. .|\n -   \n|. .|\n - - \n", BENT),
        ("D3\nD6\n\n0,0\n0,1\n", BENT),
        (
            "0 0 1 0 1 1\n0 1 1 0 1 1\n1 0 1 1 1 0\n1 1 1 1 1 0\n2 0 1 1 1 1\n2 1 1 1 1 1\n",
            "1111111 1000101 1111111 1000101 1111111",
        ),
        (
            '  cell  ,E,W,N,S\n"(1, 1)",1,0,0,0\n"(2, 1)",1,0,0,0\n'
            '"(1, 2)",0,1,0,1\n"(2, 2)",0,1,1,0\n',
            BENT,
        ),
        ("# # 2 3\nS 1 4 #\n# # 2 E\n", "1100 0001 1100"),
        ("P1\f2\v2\n0 1\f1\v0\n", "01 10"),
    ],
)
def test_forms(text, squares):
    assert loads(text).tolist() == grid_of(squares)


@pytest.mark.parametrize(
    ("text", "wall", "start", "goal"),
    [
        ("#####\n#B A#\n#####", None, (1, 3), (1, 1)),
        ("#####\n#e s#\n#####", "#", (1, 3), (1, 1)),
        ("11111\n1P0E1\n11111", None, (1, 1), (1, 3)),
        ("1 1 1 1 1\n1 2 0 3 1\n1 1 1 1 1", None, (1, 1), (1, 3)),
        ("0 0 0 0 0\n0 3 1 2 0\n0 0 0 0 0", 0, (1, 3), (1, 1)),
        ("## ##\n#S  #\n#####", None, (1, 1), (0, 2)),
        ("#####\n#S S#\n#G G#\n#####", None, None, None),
        ("1111111\n1PC0CE1\n1111111", None, (1, 1), (1, 5)),
        ("FFFFWF\nFWWFFF\nFFWFWF\nWFFFWE", None, None, (3, 5)),
    ],
)
def test_marks(text, wall, start, goal):
    maze = loads(text, wall=wall)
    assert (maze.start, maze.goal) == (start, goal)


def with_symbol(symbol, places):
    grid = CORRIDORS.tolist()
    for row, col in places:
        grid[row][col] = symbol
    return "\n".join(" ".join(map(str, row)) for row in grid)


def test_a_value_in_the_corridors_is_an_item_and_one_in_the_walls_is_refused():
    assert loads(with_symbol(7, [(1, 1), (5, 7), (9, 3)])) == CORRIDORS
    inner_walls = [(row, col) for row in (2, 4) for col in range(1, 14) if CORRIDORS[row, col]]
    with pytest.raises(FormatError, match="'7' is neither"):
        loads(with_symbol(7, inner_walls))


def test_a_row_with_no_wall_stays_when_the_wall_is_named():
    assert loads("---\n-@-\n-@-\n", wall="@").tolist() == grid_of("000 010 010")
    assert loads(",M,\n,M,\n,,\n", wall="M").tolist() == grid_of("010 010 000")


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("###\n#?#\n###\n", ["111 101 111", "111 111 111"]),
        ("#####\n#** #\n#####\n", ["11111 10001 11111", "11111 11101 11111"]),
        ("#,#,#\n#,%,.\n", ["111 100", "111 110"]),
        ("0 1 0\n0 2 0\n", ["010 000"]),
        ("qkqkq\nkkqqk\nqkkqk\n", ["01010 11001 01101"]),
        ("+-+--+\n|    |\n+-+--+\n", ["111111 100001 111111"]),
    ],
)
def test_each_option_that_an_error_names_works(text, readings):
    with pytest.raises(FormatError) as caught:
        loads(text)
    advice = re.findall(r"(\w+)=('[^']*'|\d+)", str(caught.value))
    found = [loads(text, **{name: ast.literal_eval(value)}).tolist() for name, value in advice]
    assert found == list(map(grid_of, readings))


def test_a_tie_names_both_readings():
    text = "0 0 1 0 1 1\n0 1 1 0 1 1\n1 0 1 1 1 0\n1 1 1 1 1 0\n"
    with pytest.raises(FormatError, match="ambiguous.*read_as='matrix'.*read_as='num'"):
        loads(text)
    assert loads(text, read_as="matrix").shape == (4, 6)
    assert loads(text, read_as="num").tolist() == grid_of("11111 10001 11111 10001 11111")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("0 0 1 0 1 1\n1 0 1 1 1 1\n2 0 1 1 1 1\n", "disagree"),
        ("0 0 1 0 1 1\n1 0 1 0 1 0\n2 1 1 1 1 0\n", "truncated"),
        (dumps(generate(33, border=True, seed=1), "maz")[:-1] + b"\0", "disagree"),
        ("┌───┐\n├─╴ │\n│ ╶─┤\n", "truncated"),
        (" ___\n|_  |\n|   |\n", "truncated"),
        ("#S##### go\n#.....#\n#####G#\n", "ragged"),
    ],
)
def test_damage_is_refused(data, cause):
    with pytest.raises(FormatError, match=cause):
        loads(data)


def test_two_odd_values_are_marks_and_one_in_a_wall_is_refused():
    grid = generate((11, 15), border=True, braid=1, seed=3).tolist()
    plain = Maze(grid)
    grid[1][1], grid[9][13] = 200, 201
    assert loads(repr(grid)) == plain
    grid = CORRIDORS.tolist()
    row, col = next((r, c) for r in (2, 4) for c in range(1, 14, 2) if grid[r][c])
    grid[row][col] = 2
    with pytest.raises(FormatError, match="'2' is neither"):
        loads(repr(grid))
