"""What is released stays. Add to these records, and never change what is in them."""

import inspect
import pickle
from pathlib import Path

import pytest

import mazecore
from mazecore._cli.arguments import make_parser

RECORDS = Path(__file__).with_name("compatibility")
MAZE = mazecore.generate((9, 13), border=True, rooms=1, entrances="farthest", seed=5, index=6)


def describe(name, member):
    if not inspect.isfunction(member):
        return name
    signature = inspect.signature(member)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return name + str(inspect.Signature(bare))


def public_interface():
    for name in mazecore.__all__:
        yield describe(name, value := getattr(mazecore, name))
        if not inspect.isclass(value):
            continue
        if issubclass(value, tuple):
            yield f"{name}{value._fields}"
            continue
        own = {key for kind in value.__mro__ if kind.__module__ == "mazecore" for key in vars(kind)}
        for key in sorted(key for key in own if key == "__init__" or not key.startswith("_")):
            yield describe(f"{name}.{key}", getattr(value, key))
    yield from (f"algorithm {number} {name}" for number, name in enumerate(mazecore.ALGORITHMS))
    for command, parser in make_parser()._actions[-1].choices.items():
        yield " ".join(
            [command, *(flag for each in parser._actions for flag in each.option_strings)]
        )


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


def test_public_names_signatures_and_flags():
    assert list(public_interface()) == (RECORDS / "interface.txt").read_text().splitlines()


def test_pickles_from_1_0_open_whole():
    *values, batch = pickle.loads((RECORDS / "1.0.pickle").read_bytes())
    *expected, same_batch = stored_values()
    assert values == expected
    for old, new in zip([values[0], *batch], [MAZE, *same_batch], strict=True):
        for name in ("seed", "index", "start", "goal", "rooms", "lattice"):
            assert (old, getattr(old, name)) == (new, getattr(new, name))
    for name in ("steps", "routes", "distances"):
        assert getattr(batch, name) == getattr(same_batch, name)


@pytest.mark.parametrize("extension", ["png", "blocks", "lines", "txt"])
def test_files_from_1_0_open_whole(extension):
    assert mazecore.load(RECORDS / f"1.0.{extension}") == MAZE
