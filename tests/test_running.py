"""Progress, interruption, threads and processes."""

import io
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.util import find_spec

import pytest

import mazecore
from mazecore import World, generate, generate_batch, generate_into
from mazecore._formats.table import FORMATS
from oracles import needs_cpython, needs_linux, needs_processes, run_python

WRITABLE = [
    name
    for name in FORMATS
    if find_spec({"pdf": "reportlab", "gif": "PIL", "parquet": "pyarrow"}.get(name, "zlib"))
]


@cache
def large():
    return generate(2001, seed=1)


@cache
def braided_graph():
    return mazecore.generate_on(mazecore.Graph.hexagons(400, 400), braid=1, seed=1)


LONG_CALLS = {
    **{
        name: lambda name=name, **p: generate(1201, algorithm=name, **p)
        for name in mazecore.ALGORITHMS
    },
    "shaped": lambda **p: generate(901, border=True, rooms=9, braid=1, entrances="farthest", **p),
    "graph": lambda **p: mazecore.generate_on(mazecore.Graph.hexagons(900, 900), **p),
    "into": lambda **p: generate_into(bytearray(2001**2), 2001, **p),
    "batch": lambda **p: generate_batch(5000, 31, solved=True, **p),
    "window": lambda **p: World(10**9 + 1).window(5, 5, 3000, 3000, **p),
    "check": lambda **p: mazecore.check(large(), **p),
    "solve": lambda **p: mazecore.solve(large(), **p),
    "distances": lambda **p: mazecore.distances(large(), (0, 0), **p),
    "farthest": lambda **p: mazecore.farthest_pair(large(), **p),
    "farthest with loops": lambda **p: mazecore.farthest_pair(generate(1001, braid=1), **p),
    "farthest in a graph": lambda **p: mazecore.farthest_pair(braided_graph(), **p),
    "stats": lambda **p: mazecore.stats(large(), **p),
    "scale": lambda **p: mazecore.scale(large(), corridor=2, **p),
    "save": lambda **p: mazecore.save(large(), io.BytesIO(), format="pbm", **p),
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_progress_rises_to_its_total_on_the_callers_thread(name):
    reports = []
    LONG_CALLS[name](progress=lambda *report: reports.append((*report, threading.get_ident())))
    dones, totals, threads = zip(*reports)
    assert list(dones) == sorted(dones)
    assert set(totals) == {dones[-1]}
    assert dones[0] < dones[-1]
    assert set(threads) == {threading.get_ident()}


SMALL = generate(9, seed=1)


@pytest.mark.parametrize(
    "call",
    [
        lambda **p: mazecore.stats([[1, 1]], **p),
        lambda **p: mazecore.solve([[0, 1, 0]], **p),
        lambda **p: mazecore.scale(SMALL, **p),
        lambda **p: mazecore.dumps(generate_batch(3, 5), "npy", **p),
        lambda **p: mazecore.dumps(generate_batch(0, 5), "npy", **p),
        lambda **p: mazecore.dumps(SMALL, "png", heat=True, route=True, **p),
        *(lambda f=f, **p: mazecore.dumps(SMALL, f, **p) for f in WRITABLE),
        *(lambda f=f, **p: mazecore.dumps(World(9), f, **p) for f in WRITABLE),
    ],
)
def test_progress_ends_at_its_total_however_little_there_is_to_do(call):
    reports = []
    call(progress=lambda *report: reports.append(report))
    assert reports == sorted(reports)
    assert {total for _, total in reports} == {reports[-1][0]}


@pytest.mark.parametrize("grid", [SMALL, World(9), generate_batch(2, 5)])
@pytest.mark.parametrize("option", [{"progress": 3}, {"threads": 0}, {"threads": "2"}])
def test_saving_checks_progress_and_threads(grid, option):
    with pytest.raises((TypeError, ValueError), match=f"{next(iter(option))} must be"):
        mazecore.save(grid, io.BytesIO(), format="npy", **option)


class EnoughError(Exception):
    pass


@pytest.mark.parametrize("name", LONG_CALLS)
@pytest.mark.parametrize("turn", [1, 2])
def test_what_progress_raises_stops_the_call(name, turn):
    reports = []

    def progress(done, total):
        reports.append(done)
        if len(reports) == turn:
            raise EnoughError

    with pytest.raises(EnoughError):
        LONG_CALLS[name](progress=progress)
    assert len(reports) == turn


def test_progress_may_call_the_package():
    inner = []
    outer = generate(301, seed=1, progress=lambda *_: inner.append(generate(99, seed=2)))
    assert (outer, set(inner)) == (generate(301, seed=1), {generate(99, seed=2)})


@needs_processes
def test_ctrl_c_stops_a_call_that_would_take_hours():
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        timer.start()
        with pytest.raises(KeyboardInterrupt):
            generate_batch(2, cells=(2, 2_000_000), algorithm="wilson", seed=1, threads=2)
    finally:
        timer.join()
        signal.signal(signal.SIGINT, previous)


@needs_processes
def test_concurrent_threads_get_the_serial_results():
    world = World(10**12 + 1, seed=1)

    def work(number):
        maze = generate(301, algorithm=mazecore.ALGORITHMS[number % 11], seed=number, threads=2)
        return maze, mazecore.solve(maze).steps, world.window(number, 7, 300, 300)

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(work, range(44))) == list(map(work, range(44)))


@needs_processes
@needs_cpython
def test_a_buffer_that_another_thread_scribbles_on_does_no_harm():
    memory, is_done = bytearray(b"\x07") * (4 * 801**2 + 8), threading.Event()
    inside = memoryview(memory)[4:-4]
    grid, steps = inside[: 801**2].cast("B", (801, 801)), inside.cast("i")

    def scribble():
        while not is_done.is_set():
            inside[:] = bytes(len(inside))
            inside[::3] = b"\1" * len(inside[::3])

    thread = threading.Thread(target=scribble)
    thread.start()
    try:
        for algorithm in mazecore.ALGORITHMS:
            generate_into(grid, algorithm=algorithm, braid=0.1)
            mazecore.check(grid)
            mazecore.distances(generate(801), (0, 0), out=steps)
    finally:
        is_done.set()
        thread.join()
    assert memory[:4] == memory[-4:] == b"\x07" * 4


@needs_cpython
def test_a_buffer_cannot_be_resized_during_a_call():
    buffer = bytearray(81)
    with pytest.raises(BufferError):
        generate_into(buffer, 9, progress=lambda *_: buffer.clear())


@needs_linux
def test_no_thread_outlives_its_call():
    code = """
import os, time, mazecore
before = len(os.listdir("/proc/self/task"))
mazecore.generate(3001, algorithm="kruskal", threads=4)
time.sleep(0.2)  # the kernel unlists a thread a moment after it is joined
print(len(os.listdir("/proc/self/task")) - before)
"""
    assert run_python(code) == "0"


@needs_processes
@pytest.mark.skipif(not hasattr(os, "fork"), reason="no fork here")
def test_forked_processes_draw_different_seeds():
    code = """
import os, mazecore
mazecore.generate(1201, algorithm="tiled", threads=2)
for _ in range(3):
    if os.fork() == 0:
        print(hash(mazecore.generate(1201, algorithm="tiled", threads=2)), flush=True)
        os._exit(0)
    os.wait()
"""
    assert len(set(run_python(code).split())) == 3


@needs_processes
def test_numpy_and_pillow_are_never_imported():
    code = """
import pickle, sys, mazecore, mazecore._cli
maze = pickle.loads(pickle.dumps(mazecore.generate(9, seed="x")))
mazecore.stats(maze), mazecore.generate_batch(2, 9, solved=True), mazecore.check(mazecore.World(9))
for format in "matrix csv json text blocks pbm npy map png".split():
    assert mazecore.loads(mazecore.dumps(maze, format)) == maze
print(sorted({"numpy", "PIL", "dask"} & set(sys.modules)))
"""
    assert run_python(code) == "[]"


@needs_processes
def test_only_what_is_used_is_loaded():
    code = """
import sys, mazecore
def loaded(package):
    return [name.rpartition(".")[2] for name in sys.modules if name.startswith(package)]
str(maze := mazecore.generate(9, border=True, entrances="corners"))
print(len(loaded("mazecore")) <= 30)
mazecore.loads(mazecore.dumps(maze, "npy"))
print(*sorted(loaded("mazecore._formats.") + loaded("mazecore._guess.")))
"""
    assert run_python(code).split() == ["True", "npy", "table"]


@needs_processes
@pytest.mark.slow
@pytest.mark.parametrize("name", ["check", "load", "save_book", "World", "Graph", "Batch"])
def test_a_pickle_has_public_names_whatever_was_used_first(name):
    code = f"""
import pickle, mazecore
mazecore.{name}
values = mazecore.solve([[0]]), mazecore.check([[0]]), mazecore.trace(3)
print(b"mazecore._" in pickle.dumps(values))
"""
    assert run_python(code) == "False"


@needs_processes
def test_the_portable_path_can_be_forced():
    code = "from mazecore._native import call; print(call.cpu())"
    assert run_python(code, env={**os.environ, "MAZECORE_CPU": "portable"}) == "0"
