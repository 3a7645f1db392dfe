"""Each item of a filtered batch is the first of its own candidates that passes."""

from itertools import islice

import pytest

import mazecore
from mazecore import generate, generate_batch, scatter_batch
from reference.streams import candidates

FIELDS = "routes", "distances", "moves", "policy"


def unpadded(one):
    return {**one.arrays, "moves": bytes(one.moves).rstrip(b"\4")}


def one_at_a_time(count, first, steps, unique, **options):
    """Yields an unfiltered batch of one for each item, with the tries that it took."""
    seen = set()
    for item in range(first, first + count):
        for tries, index in enumerate(candidates(item), 1):
            one = generate_batch(1, first=index, **options)
            if (not steps or steps[0] <= one.steps[0] <= steps[1]) and one[0] not in seen:
                yield one, tries
                break
        if unique:
            seen.add(one[0])


@pytest.mark.parametrize("options", [{}, {"algorithm": "prim"}, {"loops": 1}])
@pytest.mark.parametrize(("steps", "unique"), [((8, 12), False), (None, True), ((7, 8), True)])
@pytest.mark.parametrize("first", [7, 2**64 - 150])
def test_each_item_is_its_first_candidate_that_passes(options, steps, unique, first):
    options = {"cells": (3, 4), "seed": 5, "fields": FIELDS, **options}
    expected, tries = zip(*one_at_a_time(150, first, steps, unique, **options))
    options |= {"first": first, "steps": steps, "unique": unique}
    batch = generate_batch(150, max_tries=sum(tries), **options)
    assert [unpadded(batch.take([n])) for n in range(150)] == list(map(unpadded, expected))
    assert [maze.index for maze in batch] == batch.indices == [one.first for one in expected]
    assert batch.next_index == first + 150
    with pytest.raises(ValueError, match=f"149 of the 150 .* in {sum(tries) - 1:,} tries"):
        generate_batch(150, max_tries=sum(tries) - 1, **options)


@pytest.mark.parametrize(
    "make",
    [
        lambda *count, **more: generate_batch(*count, 21, seed=1, steps=(60, 120), **more),
        lambda *count, **more: scatter_batch(*count, 9, density=0.3, seed=1, steps=(9, 30), **more),
        lambda *count, **more: scatter_batch(
            *count, 9, density=0.2, seed=1, ends="corners", **more
        ),
    ],
)
def test_ranges_of_first_are_parts_of_one_batch_on_any_threads(make):
    seen = []
    whole = make(70_000, fields=[], threads=1, progress=lambda *state: seen.append(state))
    assert seen == sorted(seen)
    assert seen[-1] == (70_000, 70_000)
    assert len(set(whole.indices)) == 70_000
    for first, count in ((0, 3000), (3000, 1), (60_000, 10_000)):
        part = make(count, first=first, fields=[])
        assert part.arrays == whole.take(slice(first, first + count)).arrays


def test_a_test_set_shares_no_maze_with_its_training_set():
    train = generate_batch(10_000, 31, seed=1, steps=(100, 200), fields=[])
    test = generate_batch(1000, 31, seed=1, steps=(100, 200), fields=[], first=10_000)
    assert len({*train, *test}) == 11_000


def test_near_items_share_no_candidate():
    """Euclid's algorithm lists each number of tries at which two items first come nearer."""
    _, step = islice(candidates(0), 2)
    (farther, apart), (fewer, tries) = (2**64, step), (0, 1)
    while apart >= 10**12:
        times = farther // apart
        (farther, apart), (fewer, tries) = (apart, farther % apart), (tries, fewer + times * tries)
    assert tries > 4_000_000


@pytest.mark.parametrize("threads", [1, 3])
def test_a_filter_that_nothing_passes_says_what_it_saw(threads):
    indices = islice(candidates(0), 500)
    steps = [generate_batch(1, 31, seed=1, first=index, fields=[]).steps[0] for index in indices]
    seen = f"0 of the 5 .* 500 tries.* {min(steps)} to {max(steps)} "
    with pytest.raises(ValueError, match=seen):
        generate_batch(5, 31, seed=1, steps=(500, 510), max_tries=500, threads=threads)


def test_other_filters_that_give_up_say_why():
    with pytest.raises(ValueError, match=r"only 88 of the 100,000 .* were repeats"):
        generate_batch(100_000, cells=3, seed=1, unique=True)
    with pytest.raises(ValueError, match="none had ends"):
        scatter_batch(1, 8, density=1, solved=True, max_tries=100)


def test_a_filter_skips_mazes_without_two_dead_ends():
    def has_ends(index):
        return mazecore.stats(generate(7, seed=1, loops=2, index=index)).dead_ends > 1

    batch = generate_batch(60, 7, seed=1, loops=2, ends="dead-ends", steps=(0, 99))
    assert batch.indices == [next(filter(has_ends, candidates(item))) for item in range(60)]
    assert batch.indices != list(range(60))


def test_a_recipe_that_fails_names_the_first_candidate_that_is_reached():
    def first_failure():
        for item in range(1000):
            for index in candidates(item):
                try:
                    if generate_batch(1, first=index, fields=[], **options).steps[0] >= 10:
                        break
                except ValueError:
                    return item, index
        return None

    options = {"size": 15, "rooms": 10, "seed": 1}
    item, index = first_failure()
    assert item > 1
    assert len(generate_batch(item, steps=(10, None), **options)) == item
    with pytest.raises(ValueError, match=rf"maze {item} of the batch \(seed 1, index {index}\)"):
        generate_batch(1000, steps=(10, None), **options)


def test_a_count_past_the_last_index_is_blamed_on_the_count():
    for count, first in ((10**30, 0), (3, 2**64 - 2)):
        with pytest.raises(ValueError, match=r"^count .* is too large"):
            generate_batch(count, 1, first=first)


@pytest.mark.parametrize(
    ("short", "long"), [(20, (20, 20)), ((20, None), (20, 999)), ((None, 8), (0, 8))]
)
def test_steps_may_be_one_number_or_open_at_an_end(short, long):
    batches = (generate_batch(9, 11, seed=1, steps=steps) for steps in (short, long))
    assert next(batches).arrays == next(batches).arrays
