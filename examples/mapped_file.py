"""A maze that is made straight into a file.

The packed layout is that of a raw PBM, so a header in front turns the mapping into a picture.
"""

import mmap

import mazecore

side = 2001
header = b"P4\n%d %d\n" % (side, side)
with open("maze.pbm", "w+b") as file:
    file.truncate(len(header) + side * ((side + 7) // 8))
    memory = mmap.mmap(file.fileno(), 0)
    memory.write(header)
    bits = memoryview(memory)[len(header) :]
    maze = mazecore.generate(side, rooms=9, seed=1, packed=True, out=bits)
    memory.flush()
assert len(maze.rooms) == 9
assert mazecore.load("maze.pbm") == maze
