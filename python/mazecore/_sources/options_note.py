"""The options that made a maze, as JSON for a file to carry.

What is read is only a claim, which `Maze.options` checks. So a picture that was edited keeps its
squares and loses its options.
"""

import base64
import json
import zlib
from contextlib import suppress
from typing import Any

from .._make.recipe import options_of, recipe_claimed
from .._native.grid import Squares, stride_of
from .._values.maze import Claim, Maze, maze_from_squares
from .row_source import RowSource

NAME = "mazecore-options"


def options_in(source: RowSource) -> dict[str, Any] | None:
    """The options of the source's maze, with its index, in the form that `generate` keeps."""
    recipe = recipe_claimed(source.grid._claimed_options(), source.grid.shape)
    return recipe and {**options_of(recipe), "index": recipe.number}


def of(source: RowSource) -> str:
    """ASCII with no defaults in it. It is empty if the options are not known."""
    options = options_in(source) or {}
    if mask := options.get("mask"):
        options["mask"] = base64.b64encode(zlib.compress(mask._memory)).decode()
    needed = {
        name: value
        for name, value in options.items()
        if value or (name in ("seed", "bias") and value is not None)
    }
    return json.dumps(needed, separators=(",", ":"), sort_keys=True) if needed else ""


def _mask_in(text: str, size: Any, maze: Maze) -> Maze:
    rows, cols = size
    if not (0 < rows <= maze.shape[0] and 0 < cols <= maze.shape[1]):
        raise ValueError("the mask is larger than the maze")
    length = rows * stride_of(cols, packed=True)
    bits = zlib.decompressobj().decompress(base64.b64decode(text), length)
    if len(bits) != length:
        raise ValueError("the mask is cut short")
    return maze_from_squares(Squares(memoryview(bits), (rows, cols), True))


def with_claim(maze: Maze, note: object) -> Maze:
    """Gives a new maze the options in the note. One that makes no sense is ignored."""
    with suppress(KeyError, RecursionError, TypeError, ValueError, zlib.error):
        options = json.loads(note)  # type: ignore[arg-type]
        claim = Claim({"index": 0, **options})
        if "mask" in claim:
            claim["mask"] = _mask_in(claim["mask"], claim["size"], maze)
        maze._options = claim
    return maze
