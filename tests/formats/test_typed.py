"""Typed mazes: marks, items, line art and walls per cell, and errors whose advice works."""

import ast
import pickle
import re

import pytest

from mazecore import FormatError, Maze, dumps, generate, loads, solve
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
        ("qkqkq\nkkqqk\nqkkqk\n", ["01010 11001 01101", "10101 00110 10010"]),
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


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("00100\n0I100\n001X0\n00000\n", ("I", "X")),
        ("1,1,1,1,1\n1,in,0,0,1\n1,1,1,out,1\n1,1,1,1,1\n", ("in", "out")),
        ("[[1,1,1,1,1],[1,8,0,0,1],[1,1,1,5,1],[1,1,1,1,1]]", (8, 5)),
        ("#####\n#G..#\n###S#\n#####\n", ("G", "S")),
    ],
)
def test_named_ends(text, ends):
    maze = loads(text, ends=ends)
    assert (maze.start, maze.goal) == ((1, 1), (2, 3))


def test_named_ends_in_line_art():
    maze = loads("+--+--+\n|? S !|\n+--+--+\n".replace("S", " "), ends=("!", "?"))
    assert (maze.start, maze.goal) == ((1, 3), (1, 1))


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        ("#####\n#I.I#\n#X###\n", {"ends": ("I", "X")}, "'I', which is in 2 squares"),
        ("#####\n#I..#\n#####\n", {"ends": ("I", "X")}, "'X', which is in 0 squares"),
        ("#####\n#I.X#\n#####\n", {"ends": ("I", "X"), "wall": "#X"}, "is wall"),
        ("#####\n#I.X#\n#####\n", {"ends": "IX"}, "two different symbols"),
        (dumps(CORRIDORS, "pbm"), {"ends": ("I", "X")}, "no use"),
        (dumps(CORRIDORS, "png"), {"ends": ("red", "blue")}, "no use"),
    ],
)
def test_ends_that_name_nothing(data, options, cause):
    with pytest.raises(ValueError, match=cause):
        loads(data, **options)


def test_two_unknown_marks_are_not_passed_over():
    grid = CORRIDORS.tolist()
    grid[3][1], grid[5][13] = 200, 201
    maze = loads(repr(grid))
    for same in (maze, pickle.loads(pickle.dumps(maze)), loads(repr(grid), packed=True)):
        with pytest.raises(ValueError, match="'200' and '201'.*ends are unknown"):
            solve(same)
    assert solve(maze, (3, 1), (5, 13)) == solve(loads(repr(grid), ends=(200, 201)))


def test_a_wide_door_is_not_both_ends():
    assert loads("#.S####\n#.....#\n#.....#\n#.....#\n####.##\n").goal == (4, 4)


@pytest.mark.parametrize("trim", [str, str.rstrip])
def test_shape_tells_open_columns_from_an_indent(trim):
    rows = ["   #  ", "  S#E ", "  ##  ", "     #"]
    text = "\n".join(map(trim, rows))
    with pytest.raises(FormatError, match=r"indent.*shape=\(4, 6\).*shape=\(4, 4\)"):
        loads(text)
    assert solve(loads(text, shape=(4, 6))).steps == 8
    assert solve(loads(text, shape=(4, 4))) is None


def test_a_last_row_that_ends_in_open_squares():
    rows = "#######\n    # #\n### # #\n#     #\n#####"
    assert loads(rows + "  ") == loads(rows, shape=(5, 7)) == loads(rows.replace(" ", ".") + "..")
    with pytest.raises(FormatError, match="truncated"):
        loads(rows)


def test_an_empty_row_between_two_mazes_is_not_dropped():
    with pytest.raises(FormatError, match="splits"):
        loads("1,1,1\n1,0,1\n1,1,1\n,,\n1,1,1\n1,0,1\n1,0,1\n1,1,1\n")


@pytest.mark.parametrize("letter", "CK")
def test_no_letter_is_special_as_an_item(letter):
    room = "#########\n#.......#\n#S.{}.G#\n#..{}..#\n#########\n"
    assert solve(loads(room.format("...", 3 * letter))).steps == 6
    with pytest.raises(FormatError, match="unknown character"):
        loads(room.format(3 * letter, "..."))
    assert solve(loads(f"1111111\n1000001\n1P{3 * letter}E1\n1111111\n")).steps == 4


@pytest.mark.parametrize(
    "text",
    [
        "1 3\n0 2\n1 5\n0 4\n3 5\n2 4\n",
        "[[1, 3], [0, 2], [1, 5], [0, 4]]",
        "Dear all,\nthe maze is attached.\n",
        "% #######\n% S...#.#\n% ###.#.#\n% #.....G\n% #######\n",
    ],
)
def test_no_advice_leads_to_a_grid_that_is_not_there(text):
    with pytest.raises(FormatError) as caught:
        loads(text)
    assert "wall=" not in str(caught.value)


def test_a_blank_row_in_a_sheet_and_a_fence_round_json():
    assert loads("1,1,1\n\n0,0,1\n1,0,1\n1,0,0\n").tolist() == grid_of("111 001 101 100")
    assert loads('```json\n{"maze": [[1, 0], [0, 0]]}\n```\n').tolist() == grid_of("10 00")


@pytest.mark.parametrize(
    "rows",
    [
        ["#######", "#   # #", "# ### #", "       ", "# ### #", "# #   #", "#######"],
        ["+-+-+-+", "|   | |", "+ +-+ +", "       ", "+ +-+ +", "| |   |", "+-+-+-+"],
    ],
)
def test_a_row_that_has_only_its_labels_is_a_corridor(rows):
    labelled = [f"END  {row} START" if row.isspace() else f"     {row}" for row in rows]
    maze = loads("\n".join(labelled))
    assert (maze.shape, maze.start, maze.goal, solve(maze).steps) == ((7, 7), (3, 6), (3, 0), 6)
