"""load_batch: files that hold several mazes.

A text that is laid out as mazecore writes it is read without a loop over its mazes. Any other is
left to the readers of single mazes.
"""

import io
import json
import re
from array import array
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, islice, repeat
from operator import mod

from .._base.errors import FormatError, Message
from .._formats.text import read_as_written
from .._sources.input_file import InputFile
from .._sources.outline import batch_of_mazes
from .._values.array import Array, copied_array
from .._values.batch import Batch, batch_of
from .._values.maze import Maze
from .._values.stack import stack_of
from . import reading
from .writing import File

_START, _GOAL, _FILLER = b"\2", b"\3", b"\4"
_UNMARKED = bytes.maketrans(_START + _GOAL, b"\0\0")

_PIECE = re.compile(r"(?:[^\n]+\n?)+")


def _coded(raw: bytes, opens: bytes, walls: bytes, dropped: bytes) -> bytes:
    codes = bytes(len(opens)) + b"\1" * len(walls) + _START + _GOAL
    return raw.translate(bytes.maketrans(opens + walls + b"SG", codes), dropped)


def _agree(one: bytes | bytearray, other: bytes | bytearray) -> bool:
    return one.translate(_UNMARKED) == other


def _from_lines(raw: bytes) -> bytes:
    """Three characters are two squares, once each line has been filled out."""
    raw = raw.replace(b"\n\n", b"\n").replace(b"\n", 2 * _FILLER)
    codes = bytearray(_coded(raw, b" *", b"+-|#", b""))
    if not _agree(codes[1::3], codes[2::3]):
        return b""
    del codes[2::3]
    return bytes(codes).replace(_FILLER, b"")


def _from_blocks(raw: bytes) -> bytes:
    codes = _coded(raw, b" \x81", b"\x80", b"\n\x82")
    return codes[::2] if _agree(codes[::2], codes[1::2]) else b""


# The characters that stand for squares, and the way from the text to a byte for each square.
_LAYOUTS: list[tuple[bytes, Callable[[bytes], bytes]]] = [
    (b"01", lambda raw: _coded(raw, b"0", b"1", b"\n ,")),
    (b".+#SG", lambda raw: _coded(raw, b".+", b"#", b"\n")),
    (b" \x80\x81SG", _from_blocks),
    (b" *+-|#SG", _from_lines),
]


def _marked(codes: bytes, mark: bytes, shape: tuple[int, int, int]) -> Array | None:
    """Where the mark is, if each maze has it once."""
    (count, rows, cols), offsets = shape, list(map(re.Match.start, re.finditer(mark, codes)))
    if list(map((rows * cols).__rfloordiv__, offsets)) != list(range(count)):
        return None
    pairs = map(divmod, map(mod, offsets, repeat(rows * cols)), repeat(cols))
    return copied_array(array("i", chain.from_iterable(pairs)), (count, 2), "i")


def regular_stack(text: str, first: Maze) -> dict[str, Array] | None:
    """Reads mazes that stand between blank lines and are all laid out like the first."""
    if not text.isascii():
        text = text.replace("█", "\x80").replace("·", "\x81").replace("▒", "\x82")
    raw = text.encode("latin-1", "replace").rstrip(b"\n") + b"\n\n"
    length = raw.find(b"\n\n") + 2
    shape = len(raw) // length, *first.shape
    for letters, read in _LAYOUTS:
        outline = raw.translate(bytes.maketrans(letters, b"\xff" * len(letters)))
        if outline != outline[:length] * shape[0] or not _agree(
            read(raw[:length]), first.tobytes()
        ):
            continue
        if len(codes := read(raw)) != shape[0] * len(first._flat):
            return None
        arrays = {"grids": Array._over(memoryview(bytearray(codes).translate(_UNMARKED)), shape)}
        if _START not in codes and _GOAL not in codes:
            return arrays
        starts, goals = _marked(codes, _START, shape), _marked(codes, _GOAL, shape)
        return {**arrays, "starts": starts, "goals": goals} if starts and goals else None
    return None


def json_stack(text: str) -> Array | None:
    """Reads a JSON array of grids. Any other text gives None."""
    if not re.match(r"\s*\[\s*\[\s*\[", text):
        return None
    raw = text.encode("ascii", "replace").translate(None, b" \t\n")
    outline, codes = raw.replace(b"1", b"0"), _coded(raw, b"0", b"1", b"[],")
    cols = outline[: outline.find(b"]")].count(b"0")
    area = outline[: outline.find(b"]]")].count(b"0")
    if cols and area >= cols:
        shape, expected = (len(codes) // area, area // cols, cols), b"0"
        for side in reversed(shape):
            expected = b"[" + ((expected + b",") * side)[:-1] + b"]"
        if outline == expected:
            return copied_array(codes, shape)
    try:
        return stack_of(json.loads(text))
    except json.JSONDecodeError as error:
        raise FormatError(f"not valid JSON: {error.msg}", error.lineno, error.colno) from None
    except (RecursionError, TypeError, ValueError) as error:
        raise FormatError(f"not an array of grids: {error}") from None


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
    if (grids := json_stack(file.text)) is not None:
        return {"grids": file.with_wall_values(grids)}
    text = file.text.strip("\n")
    if (end := text.find("\n\n")) > 0 and file.wall is None:
        with suppress(FormatError):
            # Mazes of one row look like one maze, double-spaced.
            if len(first := _read_piece(file, text[: end + 1])) > 1 or prefers_several:
                return regular_stack(text, first)
    return None


def _looks_like_several(text: str) -> bool:
    pieces = islice(_PIECE.finditer(text), 2)
    heights = [piece.group().strip().count("\n") for piece in pieces]
    return len(heights) == 2 and min(heights) > 0


def _read_text(file: InputFile, prefers_several: bool) -> Batch | Maze:
    if maze := read_as_written(file):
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
    """Reads a file of one maze or several. None leaves a single maze unread, to be streamed."""
    about = reading.format_of(file)
    if file.shape or file.read_as or file.window or file.ends:
        return None
    if about.is_text and about.separators:
        return _read_text(file, prefers_several)
    batch: Batch | None = about.tried("read_batch", file)
    return batch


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
