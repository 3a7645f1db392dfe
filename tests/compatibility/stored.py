"""Values of each kind that a release added. Its records hold them as it stored them."""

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

PICKLED, SAVED = {}, {}
PICKLED["1.1"] = [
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
SAVED["1.1"] = {
    **dict.fromkeys(("box", "maz", "num", "tmx", "tmj", "svg"), MAZE),
    "gif": SEARCH,
    "woven.json": WOVEN,
    "own.json": OWN,
    "round.json": ROUND,
    "npz": BATCH,
}

SHAPED = mazecore.generate(
    mask=MASK, border=True, entrances=("top", "center"), loops=1, seed="text", index=2, packed=True
)
TASKS = mazecore.generate_batch(
    3, 9, seed=3, loops=2, origin="start", ties="SWEN", fields=["moves"], max_moves=12, packed=True
)
JIGSAW = mazecore.World(
    10**18 + 1, border=True, algorithm="jigsaw", braid=0.5, entrances="corners", seed=1
)
FLOORS = mazecore.puzzle(Graph.floors(2, 4, 5), seed=1)
TRIANGLE = mazecore.generate_on(Graph.triangle(4), entrances="farthest", seed=1)

PICKLED["2.0"] = [
    SHAPED,
    TASKS,
    JIGSAW,
    JIGSAW.route(),
    FLOORS,
    TRIANGLE,
    Graph.hexagon(3),
    mazecore.solve(SHAPED, diagonal=True),
    mazecore.Router(SHAPED, diagonal=True),
    mazecore.check(SHAPED, strict=True),
    mazecore.check(TASKS),
    mazecore.verify_batch(TASKS, ["RR", "DD", ""]),
    mazecore.wall_segments(TRIANGLE),
]
SAVED["2.0"] = {
    **dict.fromkeys(("pbm", "png", "drawn.png", "svg", "tmx", "tmj", "gif", "one.npz"), SHAPED),
    **dict.fromkeys(("npz", "parquet", "jsonl"), TASKS),
    "floors.png": FLOORS,
    "floors.json": FLOORS,
    "triangle.json": TRIANGLE,
}
OPTIONS = {"drawn.png": {"style": "lines", "scale": 4}, "floors.png": {"scale": 4}}
