"""Small mazes, for which checking the options would take most of the time.

The options are checked once, and what they give is cached. Whatever is unusual gives None here, and
is left to the general way.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from .._base.arguments import integer, thread_limit
from .._native.call import MOST_SMALL_SQUARES
from .._native.shape import PlainMaker
from .._values.maze import Maze
from .recipe import LAST_INDEX, make_recipe, options_of, seed_number

_Prepared = TypeVar("_Prepared")

_CONSTANTS = frozenset([int, float, bool, str, type(None)])


def cached(prepare: Callable[..., _Prepared]) -> Callable[..., _Prepared | None]:
    """Calls `prepare` with some values and with the options, but not their seed.

    It gives None unless they are all constants, or tuples of those.
    """

    # The parts of tuples come last, only so that the cache tells 1 from 1.0 and True.
    @lru_cache(maxsize=64, typed=True)
    def remembered(count: int, names: tuple[str, ...], *given: Any) -> _Prepared:
        return prepare(*given[:count], **dict(zip(names, given[count:])))

    def look_up(options: Any, *values: Any) -> _Prepared | None:
        (options := options.copy()).pop("seed", None)
        given = *values, *options.values()
        parts = [part for value in given if type(value) is tuple for part in value]
        if {*map(type, given)} - {tuple} | {*map(type, parts)} <= _CONSTANTS:
            return remembered(len(values), tuple(options), *given, *parts)
        return None

    return look_up


def _prepare(size: Any, **options: Any) -> tuple[Any, ...] | None:
    recipe = make_recipe(size, 0, seed=0, **options)
    has_outcome = recipe.entrances or recipe.room_count or recipe.padded != recipe.shape
    if has_outcome or recipe.shape[0] * recipe.shape[1] > MOST_SMALL_SQUARES:
        return None
    del (known := options_of(recipe))["seed"]
    return PlainMaker(recipe).make, recipe.shape, (int(recipe.border), int(recipe.border)), known


_prepared, _prepared_for_size = cached(_prepare), lru_cache(maxsize=64)(_prepare)


def small_maze(size: Any, seed: Any, index: Any, threads: Any, options: Any) -> Maze | None:
    has_only_size = not options and type(size) is int
    if not (prepared := _prepared_for_size(size) if has_only_size else _prepared(options, size)):
        return None
    if type(seed) is not int or not 0 <= seed <= LAST_INDEX:
        seed = seed_number(seed)
    if type(index) is not int or not 0 <= index <= LAST_INDEX:
        index = integer("index", index, 0, LAST_INDEX)
    if threads is not None:
        thread_limit(threads)
    make, shape, lattice, known = prepared
    if (squares := make(seed, index)) is None:
        return None
    return object.__new__(Maze)._fill(squares, shape, lattice, seed, index, None, None, (), known)
