"""Pillow takes a maze as an array, and networkx takes its edges."""

import networkx
from PIL import Image

import mazecore

maze = mazecore.generate(41, border=True, seed=1)
picture = Image.fromarray(maze).point(lambda square: 0 if square else 255)
picture.resize((410, 410), Image.Resampling.NEAREST).save("maze.bmp")
assert mazecore.load("maze.bmp") == maze
assert networkx.is_tree(networkx.Graph(maze.edges()))
