"""An occupancy map for the map server of ROS.

That is a grey picture in which black is occupied and white is free, and a YAML file that gives its
scale. The map's origin is the picture's lower left corner.
"""

from pathlib import Path

from PIL import Image

import mazecore

METRES = 0.05  # per pixel
maze = mazecore.generate(cells=8, border=True, entrances="corners", seed=1)
floor_plan = mazecore.scale(maze, corridor=20, wall=2)  # corridors of 1 m, and walls of 10 cm
rows, cols = floor_plan.shape
greys = floor_plan.tobytes().replace(b"\0", b"\xfe").replace(b"\1", b"\0")
Path("maze.pgm").write_bytes(b"P5\n%d %d\n255\n" % (cols, rows) + greys)
Path("maze.yaml").write_text(
    f"image: maze.pgm\nresolution: {METRES}\norigin: [0.0, 0.0, 0.0]\n"
    "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
)

assert floor_plan.start is not None
row, col = floor_plan.start
x, y = (col + 0.5) * METRES, (rows - row - 0.5) * METRES  # where the robot begins
assert 0.1 < x < 1.1
assert 8.8 < y < 8.9

assert Image.open("maze.pgm").getpixel((col, row)) == 254
