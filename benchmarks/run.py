"""Measures the installed mazecore: `python benchmarks/run.py [SECTION ...]`.

It needs `cc`, the `benchmarks` extra and an idle machine, and prints the tables of
docs/performance.md.
"""

import platform
import sys

import analysing
import generating
import growing
import jobs
import mazecore
import responding
import routing
import worlds

SECTIONS = {
    section.__name__: section
    for section in (
        generating.speed,
        generating.jigsaw,
        generating.teams,
        generating.peers,
        jobs.shaping,
        generating.batches,
        jobs.labels,
        jobs.datasets,
        generating.scaling,
        generating.thin,
        analysing.analysis,
        routing.router,
        routing.large_router,
        jobs.graphs,
        worlds.routes,
        worlds.lessons,
        jobs.pictures,
        analysing.files,
        responding.calls,
        responding.interruptions,
        growing.growth,
    )
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SECTIONS):
        sys.exit(f"unknown section {', '.join(unknown)}; choose from {', '.join(SECTIONS)}")
    print(
        f"mazecore {mazecore.__version__}, Python {platform.python_version()}, {platform.machine()}"
    )
    for name in sys.argv[1:] or SECTIONS:
        SECTIONS[name]()
