"""Under `ulimit -v`, a request that is too large is refused, and the process goes on."""

import pytest

from oracles import needs_cpython, needs_linux, needs_processes, run_python

CAPPED = """
import mmap, resource
from mazecore import *
used = int(open("/proc/self/statm").read().split()[0]) * mmap.PAGESIZE
resource.setrlimit(resource.RLIMIT_AS, (used + 2**28, resource.getrlimit(resource.RLIMIT_AS)[1]))
try:
    mmap.mmap(-1, 2**29)
    print("ignored")
except OSError:
    for request in {requests!r}:
        try:
            print("made", eval(request))
        except MemoryError as error:
            print(error)
    print(check(generate(301)).perfect)
"""
REFUSALS = {
    "trace(20001)": "the trace needs 2.4 GB",
    "explore(generate(12001, algorithm='binary-tree'))": "working memory for 144,024,001 squares",
    "solve(World(10**6 + 1, seed=1))": "the route needs",
    "World(10**18 + 1).route().window(0, 0, 30000, 30000)": "a window of 30000 x 30000",
    "Graph.hexagons(4000, 9000)": "36,000,000 cells",
    "generate_batch(10**6, 31, fields=['moves'])": "the batch needs",
    "generate_batch(10**8, 3, unique=True)": "remembering which mazes were seen",
    "generate_batch(9, 31).render(scale=300)": "an array of the pictures",
    "scatter(30000, density=0.3)": "a grid of 30000 x 30000",
    "random_scenarios([[0, 0]], 10**8)": "an array of the ends",
    "route_costs(scatter(7000, walls=0), (0, 0), (1, 1), diagonal=True)": "working memory",
    "Router(scatter(5000, density=0.2, seed=1), diagonal=True)": "working memory",
}


@needs_cpython
@needs_linux
@needs_processes
def test_each_refusal_names_what_was_too_large():
    *errors, last = run_python(CAPPED.format(requests=list(REFUSALS))).splitlines()
    if last == "ignored":
        pytest.skip("this system, such as an emulator, does not keep the limit")
    assert last == "True"
    for error, words in zip(errors, REFUSALS.values(), strict=True):
        assert words in error
