"""Values of each kind that 1.1 added. The records hold them as that release stored them."""

import mazecore
from mazecore import Graph

from . import filters

MAZE = mazecore.generate(11, border=True, entrances=("left", "bottom"), seed=5)
MASK = [[1] * 7] * 5 + [[1, 1, 1, 0, 0, 0, 0]] * 2
BATCH = filters.generate_batch(
    3, mask=MASK, seed=3, steps=(6, 20), fields=["moves", "policy"], pad_to=8
)
WOVEN = mazecore.generate_on(Graph.squares(5, 6), weave=1, entrances=("top", "right"), seed=1)
OWN = mazecore.generate_on(
    Graph([(0, 1), (1, 2), (0, 2)], positions=[(0, 0), (0.5, 1), (2, 0)]), seed=2
)
ROUND = mazecore.generate_on(Graph.rings(4).masked([[1, 1], [1, 0]], join=True), seed=3)
SCENARIOS = mazecore.random_scenarios(MAZE, 3, seed=1, map_name="1.1.map")
SEARCH = mazecore.explore(MAZE, method="astar")
VAST = mazecore.World(10**18 + 1, seed=1)

PICKLED = [
    WOVEN,
    OWN,
    ROUND,
    ROUND.graph,
    mazecore.solve(WOVEN),
    SCENARIOS,
    SEARCH,
    mazecore.trace(5, seed=1),
    mazecore.World(1001, seed=1, doors="all"),
    VAST.route(),
    mazecore.solve(VAST, (10**17, 0), (10**17, 0)),
    mazecore.adjacency(MAZE),
    mazecore.difficulty(MAZE),
    mazecore.verify(MAZE, "RRU"),
    BATCH,
]
SAVED = {
    **dict.fromkeys(("box", "maz", "num", "tmx", "tmj", "svg"), MAZE),
    "gif": SEARCH,
    "woven.json": WOVEN,
    "own.json": OWN,
    "round.json": ROUND,
    "npz": BATCH,
}
