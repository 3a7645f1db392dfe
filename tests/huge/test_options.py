"""A maze remembers how it was made, and believes no file about that."""

import json
import pickle

import pytest

import mazecore
from mazecore import Maze, World, dumps, generate, loads

DIAMOND = [[abs(r - 10) + abs(c - 10) < 11 for c in range(21)] for r in range(21)]
RECIPES = [
    {"size": 9, "seed": 0},
    {"cells": (4, 9), "seed": "text", "index": 2**64 - 1, "algorithm": "wilson"},
    {"size": 21, "seed": 2**64 - 1, "algorithm": "growing-tree", "bias": 0, "origin": (0, 0)},
    {"size": 21, "border": True, "entrances": ("top", (9, 9)), "pad_to": 24, "braid": 0.3},
    {"size": 21, "rooms": [(2, 2, 3, 5)], "loops": 2},
    {"mask": DIAMOND, "rooms": 1},
]
KEEPING = ["png", "svg", "npz", "tmx", "tmj"]


@pytest.mark.parametrize("format", KEEPING)
@pytest.mark.parametrize("recipe", RECIPES)
def test_a_file_makes_its_maze_again(recipe, format):
    maze = generate(**{"seed": 5, **recipe})
    assert type(maze.options["seed"]) is int
    passed_on = pickle.loads(pickle.dumps(loads(dumps(loads(dumps(maze, format)), format))))
    assert passed_on.options == maze.options
    again = generate(**passed_on.options)
    assert (again, again.start, again.rooms) == (maze, maze.start, maze.rooms)


def test_drawings_worlds_and_batches_have_them_too():
    pytest.importorskip("PIL")
    maze = generate(21, seed=1)
    assert loads(dumps(maze, "png", style="lines", route=True)).options == maze.options
    assert generate(**loads(dumps(World(21, seed=1), "svg")).options) == World(21, seed=1)[:, :]
    batch = mazecore.generate_batch(9, 11, seed=1, steps=(20, 30))
    assert [generate(**maze.options) for maze in batch] == list(batch)
    batch.grids.data[0, 0, 0] = 1
    assert batch[0].options is None


def test_they_are_none_for_any_other_grid():
    maze = generate(21, seed=1)
    others = [Maze(maze.tolist()), maze[2:, 2:], mazecore.scale(maze, corridor=2)]
    others += [mazecore.scatter(9, density=0.2), World(601, seed=1)[:21, :21]]
    others += [loads(dumps(World(601, doors="all"), "png")), loads(dumps(maze, "png"), wall=0)]
    assert [other.options for other in others] == [None] * len(others)


def test_changing_the_answer_or_the_mask_changes_nothing():
    mask = memoryview(bytearray(bytes(Maze(DIAMOND)))).cast("B", (21, 21))
    maze = generate(mask=mask, seed=1, out=mask)
    maze.options["seed"] = 2
    assert generate(**maze.options) == maze == generate(mask=DIAMOND, seed=1)


@pytest.mark.parametrize(
    "note",
    [
        '{"seed": 2, "size": [9, 9]}',
        '{"seed": 1, "size": [999999999, 999999999]}',
        '{"seed": 1, "size": [9, 9], "loops": 1000}',
        '{"seed": 1, "size": [9, 9], "mask": "AAAA"}',
        '{"seed": 1, "size": [9, 9], "algorithm": "</metadata>"}',
        '{"seed": [], "size": {}}',
        '{"size": [9, 9]}',
        "[" * 1500,
        "7",
        7,
    ],
    ids=lambda note: str(note)[:60],
)
def test_a_false_note_is_ignored(note):
    fields = json.loads(dumps(maze := generate(9, seed=1), "tmj"))
    fields["properties"][0]["value"] = note
    found = loads(json.dumps(fields))
    assert loads(dumps(found, "svg")).options is None
    assert (found, found.options) == (maze, None)


def test_a_buffer_that_is_used_again_takes_its_options_with_it():
    view = generate(11, seed=1, out=(memory := bytearray(121)))
    assert view.options == generate(11, seed=1).options
    row, scaled = view[3], mazecore.scale(view)
    mazecore.generate_into(memory, 11, seed=2)
    assert (view.options, Maze(view).options) == (None, None)
    assert (row, scaled) == (generate(11, seed=1)[3], generate(11, seed=1))
