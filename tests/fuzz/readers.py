"""An atheris harness for the readers: `python tests/fuzz/readers.py -max_total_time=600 CORPUS`.

Any input must give a FormatError or a valid maze, and that maze must survive being written.
An empty corpus folder is first filled with a small file in each format.
"""

import sys
import warnings
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["mazecore"]):
    import mazecore
    from mazecore._formats.table import FORMATS

HINTS = {}, {}, {}, {"wall": "#"}, {"wall": 0}, {"shape": (7, 7)}, {"ends": ("S", "G")}
PASTED = [
    "maze = np.array([[0., 1.],\n [1., 0.]], dtype=int)  # two rows\n",
    'Title\n"1";"S";"0,0"\n',
    "2 2\n01\n10\n",
    '{"grid": [[0, 1]]}',
    "%%%%%\n%.GP%\n%%%%%\n",
    "-----\n|   |\n+----\n",
    " _ _\n|_  |\n|_ _|\n",
    "D3\nD6\n\n0,0\n0,1\n",
    ",0,1\n0,1,\n1,A,B\n",
    'cell,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,1,0,0\n',
    "<svg><style>g{stroke:red}</style>"
    '<g id="a"><path d="M0 0h9v9H0zm3 0v6"/></g><use href="#a"/></svg>',
    mazecore.dumps(
        mazecore.generate_on(mazecore.Graph.squares(3, 4), weave=1, entrances="random", seed=1),
        "json",
    ),
    mazecore.dumps(
        mazecore.generate_on(mazecore.Graph([(0, 1)], positions=[(0, 0), (1, 1)]), seed=1), "json"
    ),
    "      #####\nIN-->     #\n      # # #\n      #     <- out\n      #####\n",
    "> ###\n> S G\n> ###\n",
    "h = [[1, 0]]\nv = [[0], [0]]\n",
    "2 2\n0 1\n0 1\n\n1 0\n1 1\n",
    '{"cells": [[{"n": 1, "e": 0, "s": 1, "w": 1}, {"n": 1, "e": 1, "s": 1, "w": 0}]]}',
    '[{"x": 0, "y": 0, "type": "wall"}, {"x": 1, "y": 0, "type": "start"}]',
    "P1 2 1 0 1",
    "P2 3 3 9 0 0 0 0 9 0 0 0 0\n",
]


def read_one(data):
    try:
        maze = mazecore.loads(data, max_squares=1 << 16, **HINTS[len(data) % len(HINTS)])
    except mazecore.FormatError:
        return
    except ValueError as error:
        if "is for character grids" in str(error) or "is not a colour" in str(error):
            return
        raise
    if isinstance(maze, mazecore.GraphMaze):
        assert mazecore.loads(mazecore.dumps(maze, "json")) == maze
        maze._repr_svg_()
        return
    checked = mazecore.Maze(maze.data, start=maze.start, goal=maze.goal)
    # A matrix that looks inverted is refused, unless it is told which number is wall.
    for format, wall in (("text", None), ("blocks", None), ("csv", 1)):
        assert mazecore.loads(mazecore.dumps(checked, format), wall=wall) == maze, format


def seed(folder):
    maze = mazecore.generate(7, border=True, entrances="corners", seed=1)
    own = [name for name in FORMATS if name not in ("pdf", "parquet")]  # pyarrow decodes that
    for number, data in enumerate([*(mazecore.dumps(maze, name) for name in own), *PASTED]):
        (folder / f"seed{number}").write_bytes(data.encode() if isinstance(data, str) else data)


if __name__ == "__main__":
    for folder in (Path(name) for name in sys.argv[1:] if not name.startswith("-")):
        if folder.is_dir() and not any(folder.iterdir()):
            seed(folder)
    warnings.simplefilter("ignore")
    atheris.Setup(sys.argv, read_one)
    atheris.Fuzz()
