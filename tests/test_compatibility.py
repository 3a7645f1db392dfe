"""What is released stays. Add to these records, and never change what is in them."""

import pickle
import pickletools
import re
from pathlib import Path

import pytest

import mazecore
from compatibility import breaks, describe, interface, results, stored
from mazecore._core import lib

RECORDS = Path(__file__).with_name("compatibility")
NEEDED = {"gif": "PIL", "drawn.png": "PIL", "floors.png": "PIL", "parquet": "pyarrow"}
WITHOUT_ENDS = "1.1.maz", "1.1.num", "1.1.gif"
MAZE = mazecore.generate((9, 13), border=True, rooms=1, entrances="farthest", seed=5, index=6)


def stored_values():
    return [
        MAZE,
        mazecore.World(2**61 + 1, border=True, seed=1, index=2),
        mazecore.solve(MAZE),
        mazecore.distances(MAZE, MAZE.start),
        mazecore.check([[0, 0, 1, 0], [0, 0, 1, 1]]),
        mazecore.stats(MAZE),
        mazecore.generate_batch(2, 7, seed=3, first=4, solved=True, rooms=1),
    ]


@pytest.mark.parametrize("record", sorted(RECORDS.glob("*.interface")), ids=lambda path: path.stem)
def test_released_names_parameters_and_flags_remain(record):
    assert list(breaks(record.read_text().splitlines(), interface())) == []


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        (lambda a, b=1, *, c=2: 0, []),
        (lambda a=0, b=1, c=2, *more, d=3, **rest: 0, []),
        (lambda a, b=1: 0, ["f(c) is gone"]),
        (lambda a, b=5, *, c=2: 0, ["f(b) has lost default=1"]),
        (lambda a, new=0, b=1, *, c=2: 0, ["f(b) has lost position=1"]),
        (lambda a, /, b=1, *, c=2: 0, ["f(a) has lost keyword"]),
        (lambda a, b=1, *, c=2, d: 0, ["f(d) is new and required"]),
    ],
)
def test_the_record_allows_growth_and_nothing_else(later, expected):
    released = describe("f", lambda a, b=1, *, c=2: 0)
    assert list(breaks(released, describe("f", later))) == expected


def test_no_new_pickle_names_a_private_module():
    everything = [stored_values(), stored.PICKLED, [getattr(mazecore, n) for n in mazecore.__all__]]
    texts = {str(argument) for _, argument, _ in pickletools.genops(pickle.dumps(everything))}
    assert {text for text in texts if text.startswith("mazecore")} == {"mazecore"}


def test_pickles_from_1_0_open_whole():
    *values, batch = pickle.loads((RECORDS / "1.0.pickle").read_bytes())
    *expected, same_batch = stored_values()
    assert values == expected
    for old, new in zip([values[0], *batch], [MAZE, *same_batch], strict=True):
        for name in ("seed", "index", "start", "goal", "rooms", "lattice"):
            assert (old, getattr(old, name)) == (new, getattr(new, name))
    for name in ("steps", "routes", "distances"):
        assert getattr(batch, name) == getattr(same_batch, name)


@pytest.mark.parametrize("extension", ["png", "blocks", "lines", "txt", "svg"])
def test_files_from_1_0_open_whole(extension):
    assert (found := mazecore.load(RECORDS / f"1.0.{extension}")) == MAZE
    if extension == "svg":
        assert (found.start, found.goal) == (MAZE.start, MAZE.goal)


def whole(value):
    """With what equality leaves out."""
    if isinstance(value, mazecore.Batch):
        arrays = value.arrays | {"grids": value.render()}
        if "moves" in arrays:  # which a bound on the steps now pads further
            arrays["moves"] = [bytes(row).rstrip(b"\4") for row in value.moves]
        return arrays, value.indices, value.options, value.seed, value.first, value.next_index
    if isinstance(value, mazecore.GraphMaze):
        return value, value.start, value.goal, value.seed, mazecore.dumps(value, "svg")
    if isinstance(value, mazecore.Maze):
        return type(value), value, value.start, value.goal
    if isinstance(value, mazecore.Router):
        return value.grid, value.diagonal, value.cost(value.grid.start, value.grid.goal)
    if isinstance(value, (mazecore.Report, mazecore.Verdicts)):
        return repr(value), str(value), vars(value)
    return type(value), value


@pytest.mark.parametrize("version", stored.PICKLED)
def test_later_pickles_open_whole(version):
    values = pickle.loads((RECORDS / f"{version}.pickle").read_bytes())
    assert list(map(whole, values)) == list(map(whole, stored.PICKLED[version]))


def test_a_pickle_keeps_bits_and_options():
    maze, batch, *_ = pickle.loads((RECORDS / "2.0.pickle").read_bytes())
    assert (maze.packed, batch.packed, maze.options) == (True, True, stored.SHAPED.options)


@pytest.mark.parametrize("name", [f"{v}.{kind}" for v in stored.SAVED for kind in stored.SAVED[v]])
def test_later_files_open_whole(name):
    version, kind = name[:3], name[4:]
    if module := NEEDED.get(kind):
        pytest.importorskip(module)
    saved = stored.SAVED[version][kind]
    if isinstance(saved, mazecore.Batch):
        found = mazecore.load_batch(RECORDS / name)
        assert mazecore.dumps(found, "jsonl") == mazecore.dumps(saved, "jsonl")
        assert kind == "jsonl" or whole(found) == whole(saved)
        return
    found, saved = mazecore.load(RECORDS / name), getattr(saved, "maze", saved)
    kept = slice(2 if name in WITHOUT_ENDS else None)  # the type and the squares come first
    assert whole(found)[kept] == whole(saved)[kept]
    if version != "1.1" and isinstance(saved, mazecore.Maze) and kind not in ("pbm", "gif"):
        assert found.options == saved.options


def test_scenarios_from_1_1_open_whole():
    assert mazecore.load_scenarios(RECORDS / "1.1.scen") == stored.SCENARIOS


RESULTS = [
    (path.stem, *line.split(" ", 1))
    for path in sorted(RECORDS.glob("*.results"))
    for line in path.read_text().splitlines()
]


@pytest.mark.usefixtures("each_cpu")
@pytest.mark.parametrize(("version", "crc", "expression"), RESULTS, ids=[r[1] for r in RESULTS])
def test_released_results_remain(version, crc, expression):
    assert results.crc_of(expression, version) == int(crc), expression


def test_the_c_library_has_the_version_of_the_package():
    major, minor, patch = map(int, re.findall(r"\d+", mazecore.__version__)[:3])
    assert lib.mc_version() == 10_000 * major + 100 * minor + patch
