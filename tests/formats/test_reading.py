"""Text and array files as people really have them."""

import gzip
import io
import json
import pickle
import pprint

import pytest

from mazecore import FormatError, Maze, dumps, generate, load, loads
from oracles import grid_of

GRID = grid_of("1011111 1000001 1110101 1000100 1111111")
MAZE = Maze(GRID)


def rows(between, wall="1", open="0", before="", after=""):
    return "".join(before + between.join(row) + after + "\n" for row in MAZE.tolist(wall, open))


LINES = "+  +--+--+\n|        |\n+--+  +  +\n|     |   \n+--+--+--+\n"
FORMS = {
    **{f"split by {s!r}": rows(s) for s in (" ", "\t", ",", ";", "", ", ", "   ", " ; ")},
    **{f"wall {w} open {o!r}": rows("", w, o) for w in "#%@*X█" for o in " ."},
    "trailing separators": rows(",", after=","),
    "empty first column": rows(",", before=","),
    "floats": rows(" ", "1.0", "0.0"),
    "savetxt": rows(" ", "1.000000000000000000e+00", "0.000000000000000000e+00"),
    "decimal commas": rows(";", "1,0", "0,0"),
    "quotes": rows(",", '"1"', '"0"'),
    "booleans": rows(",", "TRUE", "FALSE"),
    "column names": "a,b,c,d,e,f,g\n" + rows(","),
    "empty sheet rows": ",,,,,,\n" + rows(",") + ",,,,,,\n",
    "size line": "5 7\n" + rows(" "),
    "python": repr(GRID),
    "python on lines": "maze = " + pprint.pformat(GRID, width=30) + "  # 1 is wall\n",
    "python bools": repr(MAZE.tolist(True, False)),
    "tuples": repr(tuple(map(tuple, GRID))),
    "printed rows": rows(", ", before="[", after="]"),
    "strings": repr(rows("").split()),
    "quoted characters": "maze = [\n" + rows("", "#", " ", '    "', '",') + "]\n",
    "java": "int[][] maze = new int[5][7] {\n" + rows(",", before="{", after="}, // row") + "};\n",
    "numpy str": "[" + rows(" ", "1.", "0.", "[", "]").strip() + "]\n",
    "numpy repr": f"array({GRID}, shape=(5, 7), dtype=uint8)",
    "matlab": "M = [" + rows(" ").strip().replace("\n", "; ") + "];",
    "indented json": json.dumps(GRID, indent=2),
    "spaced characters": rows(" ", "#", "."),
    "spaced characters with blanks": rows(" ", "#", " "),
    "characters with commas": rows(",", "#", "."),
    "lists of characters": repr(MAZE.tolist("#", " ")),
    "strings on one line": repr(rows("", "#", ".").split()),
    "triple quotes": f'maze = """\n{rows("", "#", " ")}"""\n',
    "characters with a size": "7 5\n" + rows("", "#", "."),
    "numpy scalars": repr(GRID).replace("1", "np.int64(1)"),
    "python with ends": f"maze = {GRID}\nstart = (0, 1)\n",
    "blocks": rows("", "██", "  "),
    "lines": LINES,
    "lines with o": LINES.replace("+", "o"),
    "narrow lines": "+ +-+-+\n|     |\n+-+ + +\n|   |  \n+-+-+-+\n",
    "wide lines": "o   o---o---o\n|           |\no---o   o   o\n|       |    \no---o---o---o\n",
    "map": dumps(MAZE, "map"),
}
HABITS = {
    "as it is": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16, high byte first": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "blank lines": lambda text: f"\n  \n{text}\n\n",
    "indent": lambda text: "".join("    " + line for line in text.splitlines(keepends=True)),
    "tab indent": lambda text: "".join("\t" + line for line in text.splitlines(keepends=True)),
    "no final newline": lambda text: text.rstrip("\n"),
    "trailing spaces": lambda text: text.replace("\n", "   \n"),
    "trimmed": lambda text: "\n".join(line.rstrip() for line in text.split("\n")),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_with_each_habit(form):
    for name, habit in HABITS.items():
        assert loads(habit(FORMS[form])) == MAZE, name


@pytest.mark.parametrize("form", sorted(FORMS.keys() - {"map"}))
@pytest.mark.parametrize(
    "prose",
    [
        "Maze 1",
        "My maze (5 x 7)",
        "# seed 10, 1 = wall",
        "=== Level 10 ===",
        "What a maze!",
        "P2 maze",
        "Start: 0 1",
    ],
)
def test_a_title_or_a_remark(form, prose):
    assert loads(f"{prose}\n{FORMS[form]}") == loads(f"{FORMS[form]}\n{prose}\n") == MAZE


def test_only_the_common_part_of_an_indent_goes():
    assert loads("   ##\n  # #\n  ###\n").tolist() == grid_of("011 101 111")


def test_an_object_with_one_grid():
    assert loads(json.dumps({"name": "a", "size": [5, 7], "grid": GRID})) == MAZE


def test_an_object_whose_grid_is_not_rows_of_numbers():
    for grid in (MAZE.tolist("#", "."), rows("", "#", " ").splitlines()):
        assert loads(json.dumps({"maze": grid, "path": [[0, 0], [1, 0]]})) == MAZE
    assert loads(json.dumps({"maze": [{"row": row} for row in GRID]})) == MAZE
    with pytest.raises(FormatError, match="in 'maze', row 1: the value '7'"):
        loads('{"maze": [[0, 1], [7, 0]]}')


@pytest.mark.parametrize("size", ["10 10", "10"])
def test_a_size_line_that_is_all_ones_and_zeros(size):
    assert loads(size + "\n" + "1010101010\n" * 10).shape == (10, 10)


def test_cs61b_pictures():
    assert loads("-----\n|   |\n+ +-+\n|   |\n+----\nA fine maze!\n").tolist() == grid_of(
        "11111 10001 10111 10001 11111"
    )
    assert loads("---------\n|       |\n+--------\n").shape == (3, 9)
    assert loads("---\n| |\n+ +\n| |\n+--\n").shape == (5, 3)


@pytest.mark.parametrize(
    ("text", "start", "goal"),
    [
        ("#####\nS   E\n#####", (1, 0), (1, 4)),
        ("#####\n#G+S#\n#####", (1, 3), (1, 1)),
        ("1,1,1\nS,0,F\n", (1, 0), (1, 2)),
        (" S\n+ +-+\n|   |\n+-+ +\n   E\n", (0, 1), (2, 3)),
        ("██████████\n██S    E██\n██████████", (1, 1), (1, 3)),
        ("%%%%%%\n%P oG%\n%%%%%%", (1, 1), None),
        ("S01\n10G\n", (0, 0), (1, 2)),
        ("%%%%%\n%. P%\n%%%%%", (1, 3), (1, 1)),
        ("%%%%%%%\n%G.oP.%\n%%%%%%%", (1, 4), None),
        ("+---+---+\n| G   G |\n+   +   +\n| S |   |\n+---+---+", (3, 1), (1, 1)),
    ],
)
def test_marks(text, start, goal):
    maze = loads(text)
    assert (maze.start, maze.goal, maze[start]) == (start, goal, 0)


def test_wall_overrides_the_guess():
    assert loads("#*#\n", wall="#").tolist() == [[1, 0, 1]]
    assert loads("WWWW\nWabW\nWWWW", wall="W").tolist() == grid_of("1111 1001 1111")
    assert loads("W W W\nW c W", wall="W").tolist() == grid_of("111 101")
    with pytest.raises(FormatError, match="no character is X"):
        loads("###\n#.#", wall="X")
    assert loads("0 1 S\n", wall=0).tolist() == [[1, 0, 0]]
    assert loads(dumps([[0, 1]], "pbm"), wall=0).tolist() == [[1, 0]]


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ("", 1, 1, "empty"),
        ("Only words here\n", 1, 1, "no maze"),
        ("0 1 0\n0 1\n0 1 0\n", 2, 4, "ragged"),
        ("0 1 0\n0 1 0\n0 1", 3, 4, "truncated"),
        ("0 1 0\n0 2 0\n", 2, 3, "'2' is neither 0 nor 1"),
        ("0 1 2\n0 1 0\n", 1, 5, "'2' is neither"),
        ("0 1 0\n0 1 x\n", 2, 5, "'x' is neither"),
        ("0,1,0\n0,nan,0\n", 2, 3, "'nan' is neither"),
        ("0,1,0\n0,oops,1\n", 2, 3, "'oops' is neither"),
        ("1,oops\n0,1\n", 1, 3, "'oops' is neither"),
        ("[[null, 1], [0, 1]]", 1, 3, "'null' is neither"),
        ("[x, 1, 1]\n[0, 1, 1]\n", 1, 1, "neither a remark nor"),
        ("[0, 1]\n1, 1\n", 2, 1, "neither a remark nor"),
        ("0 1 0\n0 0 0\nO O O", 3, 1, "'O' is neither"),
        ("001\n101\n109", 3, 3, "'9' is neither"),
        ("Sxx.\n.#..\n.#.E", 2, 2, "both 'x' and '#' could be wall"),
        ("5 5\n#####\n#   #\n# # #", 1, 1, "truncated"),
        ('["###", "#.#"', 1, 14, "truncated"),
        ("  +--+\nS    |\n  +--+", 2, 1, "left of the outer wall"),
        (" +--+\n\t|  |\n +--+", 1, 1, "left of the outer wall"),
        ("0,,1\n1,,0\n", 1, 3, "empty field"),
        ("0,1 1,0\n", 1, 3, "mixes separators"),
        ("0 1\n1 0\n\n0 0\n1 1\n", 3, 1, "a blank line splits the maze"),
        ("5 5\n0 1\n1 0\n", 1, 1, "nor the size"),
        ("[[0, 1],\n [1, 0]", 2, 8, "truncated"),
        ("[[0, 1],\n [1, ", 2, 6, "truncated"),
        ("[[0 1 ... 0]\n [1 0 ... 1]]", 1, 7, "cut short"),
        ("[[0, 1]]\n[[1, 0]]", 2, 2, "second matrix"),
        ("###\n#?#\n###\n", 2, 2, r"unknown character '\?'"),
        ("#?#\n# #\n###\n", 1, 2, "unknown character"),
        ("#####\n#** #\n#####\n", 2, 2, "ambiguous: both '#' and '\\*'"),
        ("#.#\n#.\n#.#\n", 2, 3, "ragged"),
        ("#####\n#   #\n#   ##\n#   #\n#####\n", 3, 6, "ragged"),
        ("#####\n#   #\n###", 3, 4, "truncated"),
        ("###\n#\t#\n###\n", 2, 2, "unknown character"),
        ("+--+--+\n|     |\n+--+  +\n|     |\n", 4, 1, "truncated"),
        ("+--+--+\n|   | |\n+--+--+\n", 2, 5, "out of line"),
        ("+--+--+\n|     |\n+- +--+\n", 3, 2, "only part"),
        ("+--+--+\n|     |\n+--+\n", 3, 5, "truncated"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..\n", 6, 1, "truncated"),
        ("type octile\nheight 1\nwidth 2\nmap\n.x\n", 5, 2, "unknown character"),
        ("P1\n2 2\n0 1\n1 2\n", 4, 3, "neither 0 nor 1"),
        ("<svg></svg>", 1, 1, "SVG"),
        ('{"grid": [[0, ?]]}', 1, 15, "JSON"),
    ],
)
def test_faults_have_a_place_and_a_cause(text, line, column, cause):
    if cause == "SVG":
        pytest.importorskip("resvg_py")
    with pytest.raises(FormatError, match=cause) as caught:
        loads(text)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.line, error.column) == (line, column)
    assert str(error).startswith(f"line {line}, column {column}: ")


@pytest.mark.parametrize("format", ["pbm", "npy", "png", "map", "json"])
def test_every_truncation_is_refused(format):
    data = dumps(generate(9, seed=1), format)
    for length in range(len(data.rstrip() if isinstance(data, str) else data)):
        with pytest.raises((FormatError, ImportError)):
            loads(data[:length])


class Pipe(io.RawIOBase):
    """Has no size, and hands out a few bytes at a time."""

    def __init__(self, data):
        self.source = io.BytesIO(data)

    def read(self, count=-1):
        return self.source.read(min(count, 7))


@pytest.mark.parametrize("stream", [io.BytesIO, Pipe])
def test_headers_that_claim_too_much(stream):
    npy = dumps([[0]], "npy").replace(b"(1, 1), }        ", b"(40000, 40000), }")
    for data in (b"P4\n40000 40000\n\0\0", npy):
        with pytest.raises(FormatError, match="truncated"):
            load(stream(data))
    with pytest.raises(FormatError, match="max_squares"):
        load(stream(b"P4\n9999999 9999999\n"))


@pytest.mark.parametrize("format", ["pbm", "npy", "png", "map", "csv", "text", "lines"])
def test_limit_shape_and_streams(format):
    data = dumps(MAZE, format)
    data = data.encode() if isinstance(data, str) else data
    assert load(Pipe(data), max_squares=35, shape=(5, 7)) == MAZE
    with gzip.open(io.BytesIO(gzip.compress(data))) as file:
        assert load(file) == MAZE
    with pytest.raises(FormatError, match="limit of 34"):
        loads(data, max_squares=34)
    with pytest.raises(FormatError, match="not the given shape"):
        loads(data, shape=(7, 5))


def test_plain_pbm_with_comments():
    assert loads("P1 # a comment\n3 # width\n2\n010\n1 1 0\n").tolist() == grid_of("010 110")


def test_numpy_files_of_any_number_type():
    numpy = pytest.importorskip("numpy")

    def saved(array):
        numpy.save(file := io.BytesIO(), array)
        return file.getvalue()

    for dtype in ("bool", "int8", "<i8", ">u2", "float32", ">f8"):
        assert loads(saved(numpy.array(GRID, dtype))) == MAZE
        assert loads(saved(numpy.array(GRID, dtype, order="F"))) == MAZE
    wide = generate((5, 61), seed=1)
    assert loads(str(numpy.asarray(wide, float))) == loads(repr(numpy.asarray(wide))) == wide
    for array, cause in [
        (numpy.array(GRID, object), "objects are never loaded"),
        (numpy.zeros((2, 2, 2)), "2 dimensions"),
        (numpy.array([[0, 3], [0, 0]], order="F"), r"3 at \(0, 1\)"),
    ]:
        with pytest.raises(FormatError, match=cause):
            loads(saved(array))


def test_an_old_code_page_is_named_as_the_cause():
    text = dumps(MAZE, "text").replace("#", "\u2588").replace(".", "\u2591")
    with pytest.raises(FormatError, match="not UTF-8"):
        loads(text.encode("cp437"))
