"""Each line that ends in `# wrong` must fail both type checkers, and no other line may."""

from typing import IO

import numpy
from typing_extensions import assert_type

import mazecore
from mazecore import Array, Batch, Graph, GraphRoute, Maze, Route, World, dumps, generate, save


def right(text: IO[str], binary: IO[bytes], name: str, chosen: mazecore.Algorithm) -> None:
    maze = generate((21, 31), border=True, algorithm=chosen, entrances=("top", (1, 1)), rooms=2)
    for algorithm in mazecore.ALGORITHMS:
        generate(cells=9, algorithm=algorithm, mask=numpy.ones((17, 17), bool))
    assert_type(batch := mazecore.generate_batch(9, 21, steps=40, pad_to=22), Batch)
    mazecore.generate_batch(9, 21, steps=(40, None), ends="farthest").render(start="red")
    text.write(dumps(maze, "svg", title="A", scale=3))
    binary.write(dumps(maze, "png", wall_color=(1, 2, 3)))
    assert_type(dumps(maze, name), str | bytes)
    assert_type(maze[0, 0], int)
    assert_type(maze[0], Array)
    assert_type(maze[:3, :3], Maze)
    assert_type(World(9)[:3, :3], Maze)
    assert_type(mazecore.solve([[0, 1]]), Route | None)
    assert_type(mazecore.solve(memoryview(b"")), Route | None)
    assert_type(mazecore.solve(mazecore.generate_on(Graph.rings(3))), GraphRoute | None)
    assert_type(mazecore.farthest_pair(maze), tuple[tuple[int, int], tuple[int, int]])
    assert_type(mazecore.check(batch).imperfect, int)
    save(mazecore.trace(9), "x.gif", seconds=2)


def wrong(text: IO[str], maze: Maze) -> None:
    generate(9, algorithm="dsf")  # wrong
    generate(9, boarder=True)  # wrong
    generate(9, border=True, entrances="corner")  # wrong
    generate(9, border=True, entrances=("top", "middle"))  # wrong
    generate("9")  # wrong
    mazecore.generate_into(bytearray(81), 9, loops="2")  # wrong
    mazecore.generate_batch(2, 9, ends="far")  # wrong
    mazecore.generate_batch(2, 9, index=1)  # wrong
    mazecore.generate_batch(2, 9, fields=["move"])  # wrong
    mazecore.generate_on(Graph.rings(3), algorithm="eller")  # wrong
    mazecore.trace(9, algorithm="dsf")  # wrong
    save(maze, "x.png", scael=3)  # wrong
    save(maze, "x.svg", style="line")  # wrong
    mazecore.save_book([maze], "x.pdf", wall_colour="red")  # wrong
    text.write(dumps(maze, "png"))  # wrong
    mazecore.solve("maze.txt")  # wrong
    mazecore.check(None)  # wrong
    mazecore.stats(maze, unit="cell")  # wrong
    mazecore.explore(maze, method="a*")  # wrong
    mazecore.load("x.txt", read_as="ascii")  # wrong
    World(9, doors="open")  # wrong
    print(maze[0, 0].shape)  # wrong
    print(maze[0, :])  # wrong
