"""A `maze_map` for the PointMaze and AntMaze environments of Gymnasium-Robotics.

Their limit on an episode does not grow with the maze. A controller that follows the route in
PointMaze takes about 33 steps for each square, so this allows 50.
"""

import mazecore

maze = mazecore.generate(cells=4, border=True, seed=1)
route, maze_map = mazecore.solve(maze, *mazecore.farthest_pair(maze)), maze.tolist()
assert route is not None
for (row, col), mark in zip((route[0], route[-1]), "rg"):
    maze_map[row][col] = mark
options = {"maze_map": maze_map, "max_episode_steps": 50 * route.steps}
assert options["max_episode_steps"] == 1300  # now gymnasium.make("PointMaze_UMaze-v3", **options)
