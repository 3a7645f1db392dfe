"""Draws the pictures in docs/images, and measures the table in docs/algorithms.md."""

import re
from pathlib import Path

import numpy
from PIL import Image

import mazecore
from generating import baseline, into
from mazecore import Graph
from mazecore._cli import main
from measuring import best_times, peak_memory, shown

DOCS = Path(__file__).resolve().parent.parent / "docs"
CELLS = 2048
WHEN = {
    "dfs": "Long winding corridors and few forks. The default.",
    "kruskal": "Many short dead ends, with no grain. Uses all threads.",
    "tiled": "The look of `dfs`, at any size, on all threads, or a window at a time.",
    "wilson": "Every possible maze equally often: a fair sample.",
    "prim": "The most dead ends. Routes are short and lead to the origin.",
    "growing-tree": "A dial from `dfs` toward `prim`. Shown at the default `bias=0.5`.",
    "hunt-and-kill": "Winding like `dfs`, with shorter routes.",
    "eller": "Close to `kruskal`, built a row at a time.",
    "division": "Long straight walls and nested chambers.",
    "sidewinder": "Very fast and easy: the top row is one corridor.",
    "binary-tree": "The simplest and easiest: every route leads down and right.",
    "jigsaw": "The look of `dfs` at sizes beyond all the others, from pieces that repeat.",
}


def row_for(algorithm: str) -> str:
    small = mazecore.generate(cells=14, border=True, algorithm=algorithm, seed=1)
    mazecore.save(small, DOCS / "images" / f"{algorithm}.svg", scale=4)
    counts = mazecore.stats(mazecore.generate(cells=CELLS, algorithm=algorithm, seed=1))
    kinds = counts.dead_ends, counts.straights, counts.turns, counts.junctions, counts.crossings
    job = into(CELLS, algorithm)
    ours, theirs = best_times(job, baseline(CELLS))
    columns = [
        f"![{algorithm}](images/{algorithm}.svg)",
        f"`{algorithm}`",
        " / ".join(f"{100 * count / CELLS**2:.0f}" for count in kinds),
        f"{shown(ours * 1e9 / CELLS**2)} ({ours / theirs:.2f})",
        shown(peak_memory(job) / CELLS**2),
        WHEN[algorithm],
    ]
    return f"| {' | '.join(columns)} |\n"


def draw_shapes() -> None:
    """Side by side in one file."""
    sides = {"entrances": ("top", "bottom")}
    shapes = [
        (Graph.rings(8), {"entrances": ("top", "center")}),
        (Graph.hexagons(12, 10), sides),
        (Graph.triangles(9, 15), sides),
        (Graph.octagons(6, 6), sides),
        (Graph.squares(10, 10), {"weave": 1, **sides}),
        (Graph.floors(4, 5, 5), {"stairs": 2, **sides}),
    ]
    parts = []
    for number, (graph, options) in enumerate(shapes):
        picture = mazecore.dumps(mazecore.generate_on(graph, seed=1, **options), "svg")
        place = f'x="{140 * number}" width="140" height="140"'
        parts.append(re.sub(r'width="\S+" height="\S+"', place, picture.split("\n", 1)[1], count=1))
    opening = '<svg xmlns="http://www.w3.org/2000/svg" width="840" height="140">\n'
    paper = '<rect width="840" height="140" fill="#ffffff"/>\n'
    (DOCS / "images" / "shapes.svg").write_text("".join([opening, paper, *parts, "</svg>\n"]))


def draw_examples() -> None:
    mask = mazecore.text_mask("mazecore", cells=140)
    banner = mazecore.generate(
        mask.shape, border=True, mask=mask, entrances=("left", "right"), seed=1
    )
    mazecore.save(banner, DOCS / "images" / "banner.svg", route=True, scale=3, line_width=0.2)
    draw_shapes()
    ring = [[81 < (r - 24) ** 2 + (c - 24) ** 2 < 600 for c in range(49)] for r in range(49)]
    shaped = mazecore.generate(49, border=True, mask=ring, rooms=5, entrances="farthest", seed=2)
    mazecore.save(shaped, DOCS / "images" / "shaped.png", scale=5, heat=True)


def draw_openings() -> None:
    """The pictures under the first example of a page."""
    images = DOCS / "images"
    window = mazecore.World(10**18 + 1, seed=7).window(10**17, 0, 41, 81)
    mazecore.save(window, images / "window.png", scale=6)
    level = mazecore.generate(201, rooms=40, braid=0.5, seed=1)
    route = mazecore.Router(level).route((0, 0), (200, 200))
    mazecore.save(level, images / "route.png", route=route, scale=2)
    dungeon = mazecore.generate((31, 51), border=True, rooms=8, braid=0.3, seed=1)
    mazecore.save(dungeon, images / "level.png", scale=8)
    rings = mazecore.generate_on(Graph.rings(12), entrances=("top", "center"), seed=1)
    mazecore.save(rings, images / "round.svg", route=True, scale=6)
    tasks = mazecore.generate_batch(1000, 15, border=True, solved=True, seed=1).take(slice(6))
    pictures = numpy.asarray(tasks.render(start="green", goal="blue", route="salmon", scale=7))
    spaced = numpy.pad(pictures, [(0, 0), (0, 0), (0, 8), (0, 0)], constant_values=255)
    Image.fromarray(numpy.hstack(list(spaced))).save(images / "tasks.png", optimize=True)


def draw_puzzles() -> None:
    """Runs the commands that stand under the pictures."""
    for flags, name in re.findall(
        r"`mazecore (puzzle .*?) -o (\S+)`", (DOCS / "puzzles.md").read_text()
    ):
        main([*flags.split(), "-o", str(path := DOCS / "images" / f"puzzle-{name}")])
        with Image.open(path) as picture:
            picture.thumbnail((380, 380), Image.Resampling.LANCZOS)
            picture.quantize(64, Image.Quantize.FASTOCTREE).save(path, optimize=True)


def draw_lessons() -> None:
    options = {"border": True, "entrances": "corners", "seed": 2}
    traces = {name: mazecore.trace(25, algorithm=name, **options) for name in ("dfs", "kruskal")}
    traces["astar"] = mazecore.explore(mazecore.generate(25, braid=0.5, **options), method="astar")
    for name, trace in traces.items():
        mazecore.save(trace, DOCS / "images" / f"{name}.gif", scale=8, max_frames=120)


if __name__ == "__main__":
    (DOCS / "images").mkdir(exist_ok=True)
    draw_examples()
    draw_openings()
    draw_puzzles()
    draw_lessons()
    page = DOCS / "algorithms.md"
    rows = "".join(map(row_for, mazecore.ALGORITHMS))
    page.write_text(re.sub(r"(?m)(^\| !\[.*\n)+", lambda _: rows, page.read_text(), count=1))
