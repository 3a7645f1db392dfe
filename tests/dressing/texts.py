"""Types out a maze, as people and their programs do."""

import json
import re
from itertools import product

GLYPHS = "·╵╶└╷│┌├╴┘─┴┐┤┬┼"
SYMBOLS = [
    "# ",
    "#.",
    "X ",
    "xo",
    "* ",
    "%.",
    "@-",
    "W.",
    "+ ",
    "10",
    "█ ",
    "⬛⬜",
    "🧱🌿",
    "B.",
    "0 ",
    "1 ",
]
PROSE = ["Maze 1", "# seed 10, 1 = wall", "=== Level 10 ===", "A maze by a student", "// walls: #"]


def _squares(maze, rng, ends):
    wall, floor = rng.choice(SYMBOLS)
    grid = maze.tolist(wall, floor)
    pairs = ["SE", "SG", "PE", "se"] + (["23"] if floor == "0" else ["AB"] * (wall != "B"))
    for (row, col), mark in zip(ends, rng.choice(pairs)):
        grid[row][col] = mark
    between = rng.choice(["", "", " ", ",", "\t", "; "] if floor != " " else ["", "", " "])
    return [between.join(row) for row in grid]


def _numbers(maze, rng, ends):
    values = rng.choice([("1", "0"), ("1.0", "0.0"), ("True", "False"), ("1", "")])
    between = rng.choice([",", ";", "\t"] + [" ", ", "] * bool(values[1]))
    rows = [between.join(row) for row in maze.tolist(*values)]
    if between == "," and rng.random() < 0.5:  # as pandas writes it
        header = "".join(f",{col}" for col in range(maze.shape[1]))
        return [header] + [f"{number},{row}" for number, row in enumerate(rows)]
    if between == ", ":
        return ["maze = [", *(f"    [{row}]," for row in rows), "]"]
    return rows


def _dashes(maze, rng, ends):
    width, post = rng.randint(1, 4), rng.choice("++o ")
    marks = dict(zip(ends, "SG"))

    def square(row, col):
        if row % 2 == 0:
            return (("-" if maze[row, col] else " ") * width) if col % 2 else post
        return (
            marks.get((row, col), "").center(width) if col % 2 else "|" if maze[row, col] else " "
        )

    return ["".join(square(row, col) for col in range(maze.shape[1])) for row in range(len(maze))]


def _underscores(maze, rng, ends):
    width, (rows, cols) = rng.randint(1, 3), maze.shape
    lines = []
    for row in range(0, rows, 2):
        bars = ["|" if row and maze[row - 1, col] else " " for col in range(0, cols, 2)]
        floors = [("_" if maze[row, col] else " ") * width for col in range(1, cols, 2)]
        lines.append("".join(map(str.__add__, bars, [*floors, ""])))
    return lines


def _box(maze, rng, ends):
    width, (rows, cols) = rng.choice([1, 3]), maze.shape

    def is_wall(row, col):
        return 0 <= row < rows and 0 <= col < cols and maze[row, col]

    def square(row, col):
        if row % 2 or col % 2:
            return (" │"[maze[row, col]] if row % 2 else " ─"[maze[row, col]]) * (
                width if col % 2 else 1
            )
        arms = (
            is_wall(row - 1, col),
            is_wall(row, col + 1),
            is_wall(row + 1, col),
            is_wall(row, col - 1),
        )
        return GLYPHS[sum(arm << way for way, arm in enumerate(arms))]

    step = rng.choice([1, 2])
    return ["".join(square(row, col) for col in range(cols)) for row in range(0, rows, step)]


def _hex_digits(maze, rng, ends):
    def digit(row, col):
        sides = maze[row - 1, col], maze[row, col + 1], maze[row + 1, col], maze[row, col - 1]
        return f"{sum(side << way for way, side in enumerate(sides)):X}"

    rows, cols = maze.shape
    return ["".join(digit(row, col) for col in range(1, cols, 2)) for row in range(1, rows, 2)]


def _in_json(maze, rng, ends):
    """An object for each square or for each cell."""
    (rows, cols), marks = maze.shape, dict(zip(ends, ("start", "end")))
    names = rng.choice(["north east south west", "top right bottom left", "N E S W"]).split()
    sense, key = rng.choice([(True, "wall"), (True, "isWall"), (False, "walkable"), (None, "type")])
    is_nested, is_flat = rng.random() < 0.5, rng.random() < 0.3

    def square(row, col):
        kind = "wall" if maze[row, col] else marks.get((row, col), "path")
        flags = {"isStart": kind == "start", "isEnd": kind == "end"}
        return {key: kind} if sense is None else {key: bool(maze[row, col]) == sense, **flags}

    def cell(row, col):
        sides = maze[row - 1, col], maze[row, col + 1], maze[row + 1, col], maze[row, col - 1]
        walls = {name: bool(side) != (sense is False) for name, side in zip(names, sides)}
        flags = {f"is_{name}": marks.get((row, col)) == name for name in ("start", "end")}
        return {**({"walls": walls} if is_nested else walls), **flags}

    make, first, step = rng.choice([(square, 0, 1), (cell, 1, 2)])
    grid = [
        [
            {**({"x": col // step, "y": row // step} if is_flat else {}), **make(row, col)}
            for col in range(first, cols, step)
        ]
        for row in range(first, rows, step)
    ]
    if is_flat:
        grid = rng.sample(items := [each for row in grid for each in row], len(items))
    elif make is cell and rng.random() < 0.3:
        grid = list(zip(*grid))
    whole = rng.choice([grid, {"width": cols, rng.choice(["maze", "cells", "rows"]): grid}])
    return json.dumps(whole, indent=rng.choice([None, 1]))


def _wall_tables(maze, rng):
    """Tables of the walls in each direction. Only those with the outer wall can show doors."""
    squares, (rows, cols) = maze.tolist(), (side // 2 for side in maze.shape)
    forms = {"outer": ([row[1::2] for row in squares[::2]], [row[::2] for row in squares[1::2]])}
    if not maze.start:
        forms["inner"] = maze.horizontal_walls(), maze.vertical_walls()
        forms["cells"] = [row[1::2] for row in squares[2::2]], [row[2::2] for row in squares[1::2]]
    level, upright = forms[form := rng.choice(sorted(forms))]
    if rng.random() < 0.3:
        return json.dumps({"vertical_walls": upright, "horizontal_walls": level})
    tables = ("\n".join(" ".join(map(str, row)) for row in each) for each in (level, upright))
    if form == "cells":
        return f"{rows} {cols}\n" + rng.choice(["\n", "\n\n"]).join([*tables][::-1]) + "\n"
    named = f"horizontal = {level}\nvertical = {upright}\n"
    return rng.choice(
        ["\n\n".join(tables), named, repr((level, upright)), f"[{level},\n{upright}]"]
    )


def _labelled(lines, maze, rng):
    """Puts words and arrows at the two doors, and gives the doors in their order."""
    doors = rng.sample([maze.start, maze.goal], 2)
    words = rng.choice([("START", "END"), ("in", "out"), ("Entrance", "Exit")])
    lines, above, below = [" " * 14 + line for line in lines], [], []
    for (row, col), word in zip(doors, words):
        if col == 0:
            lines[row] = (word + rng.choice(["-->", " -> ", " \u2192", " "])).rjust(14) + lines[
                row
            ][14:]
        elif col == maze.shape[1] - 1:
            lines[row] += rng.choice(["<--", " <- ", " --> ", " "]) + word
        else:
            edge, arrow = (below, "^") if row else (above, "v")
            edge += [" " * (14 + col) + text for text in (word, arrow)][:: -1 if row else 1]
    return above + lines + below, doors


def _with_named_ends(maze, rng, ends):
    wall, floor, *marks = rng.choice(["#.IX", "10IX", "XO*#", "# @$", "#.ES", "10@9"])
    grid = maze.tolist(wall, floor)
    for (row, col), mark in zip(ends, marks):
        grid[row][col] = mark
    between = rng.choice(["", " ", ","] if floor != " " else [""])
    return "\n".join(between.join(row) for row in grid), ends, {"ends": marks}


def dressed(maze, rng):
    """The text, the start and the goal that are marked in it, and the options that it needs."""
    lines_forms = [_squares] * 5 + [_numbers, _dashes, _underscores, _box, _hex_digits]
    form = rng.choice([*lines_forms, _in_json, _wall_tables, _with_named_ends])
    cells = list(product(*(range(1, side, 2) for side in maze.shape)))
    if form is _with_named_ends:
        return form(maze, rng, rng.sample(cells, 2))
    ends = rng.sample(cells, 2) * (form in (_squares, _dashes, _in_json) and rng.random() < 0.5)
    if form in (_in_json, _wall_tables):
        return form(maze, rng, ends) if form is _in_json else form(maze, rng), ends, {}
    lines = form(maze, rng, ends)
    if rng.random() < 0.3:
        lines = [line.rstrip(" ") for line in lines]
    if form is _numbers and "0" in lines[1][-9:] and "," in lines[0][1:2] and rng.random() < 0.5:
        lines.insert(rng.choice([1, 2]), "," * lines[0].count(","))
    if form in (_squares, _dashes) and maze.start and not ends and rng.random() < 0.6:
        lines, ends = _labelled(lines, maze, rng)
    elif rng.random() < 0.2:
        lines = ["    " + line for line in lines]
    elif form is _squares and rng.random() < 0.15:
        lines[rng.choice([0, -1])] += "  <- the door"
    above = rng.choice([[], [], [rng.choice(PROSE)], [rng.choice(PROSE), ""]])
    if form is _squares and rng.random() < 0.3:
        above.append(rng.choice(["{} {}", "{}x{}", "{}\n{}", "{1},{0}"]).format(*maze.shape))
    below = rng.choice([[], [], ["", "Legend: S start, E end"], ["done in 12 steps"]])
    text = "\n".join(above + lines + below)
    if rng.random() < 0.1:
        text = "You wrote:\n" + re.sub("(?m)^", rng.choice(["> ", "> > "]), text)
    text += "\n" * rng.randint(0, 2)
    return text.replace("\n", rng.choice(["\n", "\r\n"])), ends, {}
