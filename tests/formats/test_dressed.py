"""A known maze in random dress is read right or refused, and nearly always read."""

import random

import pytest

from dressing import random_maze, texts
from mazecore import FormatError, loads


def read_or_none(data):
    try:
        return loads(data)
    except FormatError:
        return None


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 600, 200))
def test_text(first):
    refused = 0
    for seed in range(first, first + 200):
        maze = random_maze(rng := random.Random(seed))
        text, ends = texts.dressed(maze, rng)
        if (found := read_or_none(text)) is None:
            refused += 1
        else:
            assert (found, (found.start, found.goal)) == (maze, ends), text
    assert refused <= 4


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 60, 20))
def test_pictures(first):
    pytest.importorskip("PIL")
    from dressing import pictures

    refused = 0
    for seed in range(first, first + 20):
        maze = random_maze(rng := random.Random(seed))
        data, done, is_plain = pictures.dressed(maze, rng)
        if is_plain and (found := read_or_none(data)) is None:
            refused += 1
        elif is_plain and done[2] == done[3]:  # the page has the walls' colour
            assert len(set(map(pictures.without_solid_margins, (found, maze)))) == 1, (seed, done)
        elif is_plain:
            assert found == maze, (seed, done)
    assert refused <= 2
