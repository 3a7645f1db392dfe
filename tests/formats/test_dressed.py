"""A known maze in random dress is read right or refused, and nearly always read."""

import ast
import random
import re

import pytest

from dressing import random_maze, texts, verdict
from mazecore import FormatError, loads

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("first", range(0, 900, 300))
def test_text(first):
    verdicts = []
    for seed in range(first, first + 300):
        maze = random_maze(rng := random.Random(seed))
        text, ends, options = texts.dressed(maze, rng)
        verdicts.append(verdict(text, maze, ends, **options))
        assert verdicts[-1] != "misread", text
    assert verdicts.count("refused") <= 0.02 * len(verdicts)


@pytest.mark.parametrize("first", range(0, 200, 100))
def test_pictures(first):
    pytest.importorskip("PIL")
    from dressing import pictures

    verdicts = []
    for seed in range(first, first + 100):
        maze = random_maze(rng := random.Random(seed))
        data, done, is_plain, spots = pictures.dressed(maze, rng)
        if is_plain:
            verdicts.append(verdict(data, maze, list(spots), is_ordered=False))
            assert verdicts[-1] != "misread", (seed, done)
    assert verdicts.count("refused") <= 0.07 * len(verdicts)


@pytest.mark.parametrize("seed", [40003, 41101], ids=["spots-in-light-walls", "cut-at-two-doors"])
def test_an_inverse_or_a_part_is_not_taken_for_the_maze(seed):
    pytest.importorskip("PIL")
    from dressing import pictures

    maze = random_maze(rng := random.Random(seed))
    data, _, _, spots = pictures.dressed(maze, rng)
    assert verdict(data, maze, list(spots), is_ordered=False) != "misread"


def spoiled(text, rng):
    """Changes a few characters, or puts one before each line."""
    stray = rng.choice('?~27kK%|"')
    if rng.random() < 0.3:
        return re.sub("(?m)^(?=.)", stray + rng.choice(["", " "]), text)
    places = [found.start() for found in re.finditer("[#.01 X]", text)]
    for at in rng.sample(places, min(len(places), rng.randint(1, 3))):
        text = text[:at] + stray + text[at + 1 :]
    return text


def test_all_advice_reads_the_file_and_keeps_its_marks():
    followed = 0
    for seed in range(500):
        maze = random_maze(rng := random.Random(seed))
        text, ends, options = texts.dressed(maze, rng)
        try:
            loads(changed := spoiled(text, rng))
        except FormatError as error:
            advice = re.findall(r"(\w+)=('[^']*'|\"[^\"]*\"|\d+|\([^)]*\))", str(error))
            for name, value in advice:
                found, followed = loads(changed, **{name: ast.literal_eval(value)}), followed + 1
                if ends and not options and "Legend" not in text and re.search("S.*[EG]", text):
                    assert None not in (found.start, found.goal), changed
                assert 1 in found.tolist()[0] or name != "wall", changed
    assert followed > 100
