"""The calls of a World, and traces beside the calls that they explain."""

import random
from functools import partial

import mazecore
from measuring import Job, best_times, table


def _ratio(job: Job, baseline: Job, rounds: int = 15) -> float:
    ours, theirs = best_times(job, baseline, rounds=rounds)
    return ours / theirs


def _calls_in(world: mazecore.World) -> dict[str, float]:
    """Microseconds for each call. Each far place is new, so no tile is at hand for it."""
    rng, count = random.Random(1), 200
    places = [(2 * rng.randrange(10**17), 2 * rng.randrange(10**17)) for _ in range(count)]
    top, left = places[0]
    routes = [world.route(start, goal) for start, goal in zip(places, places[::-1])]
    jobs: dict[str, Job] = {
        "`world[r, c]` of a far wall or passage": lambda: [world[r, c + 1] for r, c in places],
        "The same, near the last one": lambda: [world[top, left + 2 * n + 1] for n in range(count)],
        "A far window of 512 x 512": lambda: [world.window(*at, 512, 512) for at in places],
        "A window of 64 x 64 that moves by a square": lambda: [
            world.window(top, left + n, 64, 64) for n in range(count)
        ],
        "`step_toward` a far goal": lambda: [world.step_toward(r.start, r.goal) for r in routes],
        "`route.window` of 512 x 512": lambda: [r.window(*r.start, 512, 512) for r in routes],
    }
    return {label: time / count * 1e6 for label, time in zip(jobs, best_times(*jobs.values()))}


def routes() -> None:
    make = partial(mazecore.World, 10**18 + 1, seed=1)
    worlds = make(), make(algorithm="jigsaw"), make(algorithm="jigsaw", braid=0.5)
    columns = list(map(_calls_in, worlds))
    rows = ((label, *(column[label] for column in columns)) for label in columns[0])
    table("Microseconds | `tiled` | `jigsaw` | With `braid=0.5`", rows)


def lessons() -> None:
    mazes = [mazecore.generate(31, seed=1, index=index) for index in range(1000)]
    make, large = partial(mazecore.generate, 2049, seed=1), mazecore.generate(4097, seed=1)
    rows = [
        (
            f"`explore` of 1,000 mazes of 31 x 31, `{method}`",
            "`solve`",
            _ratio(
                lambda method=method: [mazecore.explore(maze, method=method) for maze in mazes],
                lambda: [mazecore.solve(maze) for maze in mazes],
            ),
        )
        for method in ("bfs", "dfs", "astar")
    ]
    tracing, covering = (
        partial(mazecore.trace, 2049, seed=1),
        partial(mazecore.wall_rectangles, large),
    )
    rows.append(("`trace` of 2049² squares", "`generate`", _ratio(tracing, make, 5)))
    rows.append(
        (
            "`wall_rectangles` of 4097² squares",
            "`generate`",
            _ratio(covering, partial(mazecore.generate, 4097), 5),
        )
    )
    table("Job | Beside | Times as long", rows)
