"""load_batch: files that hold several mazes."""

import io
import re
from contextlib import suppress
from itertools import islice

from .._base.errors import FormatError, Message
from .._values.array import Array
from .._values.batch import Batch, batch_of
from .._values.maze import Maze
from . import reading
from .input_file import InputFile
from .outline import batch_of_mazes
from .text import clean, stacks
from .writing import File

_PIECE = re.compile(r"(?:[^\n]+\n?)+")


def _read_piece(file: InputFile, text: str) -> Maze:
    return reading.read(
        InputFile(io.StringIO(text, ""), file.given_max_squares, file.wall, doubts_ones=False)
    )


def _one_by_one(file: InputFile) -> Batch:
    mazes: list[Maze] = []
    for piece in _PIECE.finditer(file.text):
        try:
            mazes.append(_read_piece(file, piece.group()))
            if (shape := mazes[-1].shape) != mazes[0].shape:
                mazes.pop()
                raise FormatError(f"its shape is {shape}, and the first has {mazes[0].shape}")
        except FormatError as error:
            line = file.text.count("\n", 0, piece.start()) + (error.line or 1)
            cause = Message(f"maze {len(mazes)} of the file: ", error.cause)
            raise FormatError(cause, line, error.column) from None
    return batch_of_mazes(mazes)


def _read_regular(file: InputFile, prefers_several: bool) -> dict[str, Array] | None:
    if (grids := stacks.json_stack(file.text)) is not None:
        return {"grids": file.with_wall_values(grids)}
    text = file.text.strip("\n")
    if (end := text.find("\n\n")) > 0 and file.wall is None:
        with suppress(FormatError):
            # Mazes of one row look like one maze, double-spaced.
            if len(first := _read_piece(file, text[: end + 1])) > 1 or prefers_several:
                return stacks.regular_stack(text, first)
    return None


def _looks_like_several(text: str) -> bool:
    pieces = islice(_PIECE.finditer(text), 2)
    heights = [piece.group().strip().count("\n") for piece in pieces]
    return len(heights) == 2 and min(heights) > 0


def _read_text(file: InputFile, prefers_several: bool) -> Batch | Maze:
    if maze := clean.read(file):
        return maze
    fault = None
    try:
        arrays = _read_regular(file, prefers_several)
    except FormatError as error:
        arrays, fault = None, error
    if arrays:
        batch = batch_of(arrays)
    else:
        try:
            return reading.read(file)
        except FormatError as error:
            if fault or not _looks_like_several(file.text):
                raise fault or error from None
        batch = _one_by_one(file)
    file.require_stack(*batch.grids.shape)
    if re.fullmatch(r"[][01\s,;]*", file.opening):
        file.require_ones_are_walls(batch.grids)
    return batch


def read_any(file: InputFile, prefers_several: bool = False) -> Batch | Maze | None:
    """None for a single maze that has not been read yet, and so can still be streamed."""
    about = reading.format_of(file)
    if file.shape or file.read_as:
        return None
    if about.read_batch:
        return about.read_batch(file)
    return _read_text(file, prefers_several) if about.is_text and about.separators else None


def load_batch(
    file: File, *, wall: str | int | None = None, max_squares: int | None = None
) -> Batch:
    """Read mazes of one size from a path or an open file. An npz gives back all that was saved.

    Args:
        wall: As for `load`.
        max_squares: Refuse a file with more squares in all. By default only memory limits it.

    >>> mazecore.save(mazecore.generate_batch(3, 5, seed=1, solved=True), "train.npz")
    >>> mazecore.load_batch("train.npz").steps
    Array([10, 6, 2])
    """
    with reading.opened(file) as opened_file:
        source = reading.input_from(opened_file, wall, None, max_squares)
        found = read_any(source, prefers_several=True)
        if isinstance(found, Batch):
            return found
        return batch_of_mazes([found or reading.read(source)])
