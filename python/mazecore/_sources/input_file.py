"""What a reader is given: the file's bytes or text, and the caller's hints."""

import copy
import io
import json
import os
import re
import stat
import sys
from collections.abc import Iterator
from functools import cached_property, partial
from typing import IO, Any, Literal, NamedTuple, TypeAlias, get_args

from .._base import machine
from .._base.arguments import Rect, Shape, window_in
from .._base.errors import FormatError, ForPython, Message, Option
from .._values.array import Array, copied_array
from .._values.integers import rows_in_bands
from .._values.maze import Maze, maze_of
from . import outline
from .outline import inverse

HEAD = 1 << 16
_CONTROL = re.compile("[\0-\x08\x0e-\x1f\x7f]")
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
_FENCE = re.compile(r"(?m)\A```\w*$|^```(?=\s*\Z)")
_LONGEST_COLOUR_CODE = 64
# No-break and wide spaces, and the selectors that follow some emoji.
_INVISIBLE = {"\xa0": " ", "\u3000": " ", "\ufe0f": "", "\ufe0e": ""}

_STEP = 1 << 22
_JUDGED_GRIDS = 16
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|II[*+]\0|MM\0[*+]|RIFF....WEBP"
    rb"|P[2356]\s*[#0-9]",
    re.S,
)
# The most that a square takes. numpy.savetxt uses 25 bytes, and an SVG can use an element.
_TEXT_BYTES, _MARKUP_BYTES = 32, 256

ReadAs: TypeAlias = Literal["lines", "box", "hex", "matrix", "num", "pyamaze", "text"]
READ_AS = get_args(ReadAs)
MAX_SQUARES = 2**31
SEVERAL = ForPython("; if these are several mazes, load_batch() reads them")


def plain(text: str) -> str:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if "\r" in text:
        text = re.sub("\r(?<!\r\r)\r*\n|\r", "\n", text)
    if text.startswith("```"):  # as it is copied from a chat or a README
        text = _FENCE.sub("", text)
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    if control := _CONTROL.search(text, 0, HEAD - _LONGEST_COLOUR_CODE):
        cause = "not text, and not a format that mazecore reads; save text as UTF-8"
        raise fault_at(text, control.start(), cause)
    for invisible, plain in _INVISIBLE.items():
        text = text.replace(invisible, plain)
    return text


def decoded(raw: bytes | bytearray) -> str:
    """A title may be in any code page. The maze itself is refused if it has such a letter."""
    return raw.decode(json.detect_encoding(raw), "replace")


def fault_at(text: str, offset: int, cause: str) -> FormatError:
    return FormatError(cause, text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))


class PackedRows(NamedTuple):
    """A maze that is read a band at a time, at a bit per square."""

    shape: Shape
    bands: Iterator[memoryview]


class _Encoded:
    """The bytes of a file that is open for text."""

    def __init__(self, file: IO[str]) -> None:
        self._file, self._unread = file, b""

    def read(self, count: int) -> bytes:
        try:
            more = self._unread or self._file.read(count).encode("utf-8", "replace")
        except UnicodeDecodeError as error:
            raise FormatError(f"not {error.encoding} text; open the file with 'rb'") from None
        self._unread = more[count:]
        return more[:count]


class InputFile:
    """`head` is the file's first bytes. `take` consumes the file from its start."""

    def __init__(
        self,
        file: IO[Any],
        max_squares: int | None,
        wall: str | None = None,
        shape: Shape | None = None,
        read_as: str | None = None,
        doubts_ones: bool = True,
    ) -> None:
        """With no `max_squares`, the default limits only what is held in memory.

        Without `doubts_ones`, 1 is wall even where the zeros look like a maze.
        """
        self.doubts_ones = doubts_ones and wall is None
        self.given_max_squares, self.wall, self.shape = max_squares, wall, shape
        self.read_as = read_as
        self.packed = False
        """Whether bits are wanted. A reader that cannot make them directly gives bytes."""
        self.window: object = None
        """The rectangle that is wanted, until a reader claims it with `part_wanted`."""
        self.ends: tuple[Any, Any] | None = None
        """The symbols or colours of the start and the goal."""
        self.has_used_ends = False
        self._was_text = isinstance(file.read(0), str)
        self._file: Any = _Encoded(file) if self._was_text else file
        self._unread = b""
        self._contents: bytes | bytearray | None = None
        self._size = None if self._was_text else _bytes_left(file)
        self.head = self._unread = bytes(self.take(HEAD))

    def take(self, count: int | None = None) -> bytearray:
        """Up to `count` bytes, or all. Memory grows only as bytes arrive."""
        taken = bytearray(self._unread[:count])
        self._unread = self._unread[len(taken) :]
        while count is None or len(taken) < count:
            if not (more := self._file.read(min(_STEP, count - len(taken)) if count else _STEP)):
                break
            taken += more
        return taken

    def skip(self, count: int) -> None:
        count -= len(self.take(min(count, len(self._unread))))
        if self._size is not None:
            self._file.seek(count, os.SEEK_CUR)
            return
        for left in range(count, 0, -_STEP):
            if len(self.take(min(left, _STEP))) < min(left, _STEP):
                raise FormatError("truncated: the file is shorter than its header says")

    def part_wanted(self, shape: Shape) -> Rect:
        """For a reader that reads only the rows that it needs, and straight into bits."""
        rect = 0, 0, *shape
        if self.window is not None and self.shape is None:  # a shape is verified on the whole
            rect, self.window = window_in(shape, self.window, "maze"), None
        self.require_squares(*(rect[2:] if all(shape) else shape), is_direct=True)
        return rect

    def ends_wanted(self) -> tuple[Any, Any] | None:
        """For a reader that looks for marks. With any other, naming them is an error."""
        self.has_used_ends = True
        return self.ends

    def with_option(self, option: Option) -> "InputFile":
        """The same contents, to be read again with other hints."""
        other = copy.copy(self)
        value = str(option.value) if option.name == "wall" else option.value
        setattr(other, option.name, value)
        other.doubts_ones &= other.wall is None
        return other

    def peek(self, count: int) -> bytes:
        """Gives the bytes that `take` would, and leaves them to be taken."""
        taken = bytes(self.take(count))
        self._unread = taken + self._unread
        return taken

    def is_longer_than(self, count: int) -> bool:
        """Whether the file is known to be longer, without reading it."""
        return (self._size or 0) > count

    def seekable(self) -> IO[bytes]:
        """All of the file, for a format whose directory is at its end."""
        if self._was_text:
            raise FormatError("this format is binary; open the file with 'rb'")
        return io.BytesIO(self.contents(_MARKUP_BYTES)) if self._size is None else self._file

    def require_stack(self, count: int, rows: int, cols: int) -> None:
        """The default limit is for each maze, and one that was given is for all together."""
        self.require_squares(rows, cols)
        if (limit := self.given_max_squares) and count * rows * cols > limit:
            raise _over_limit(f"{count} x {rows} x {cols} squares", limit)

    def require_squares(
        self,
        rows: int,
        cols: int,
        what: str = "squares",
        limit: int | None = None,
        is_direct: bool = False,
    ) -> None:
        """What is read straight into bits takes no more memory than its file takes room."""
        default = sys.maxsize**2 if is_direct and self.packed else MAX_SQUARES
        limit = limit or self.given_max_squares or default
        if not rows or not cols:
            raise FormatError(f"the size is {rows} x {cols}, so there is no maze")
        if rows * cols > limit:
            raise _over_limit(f"{rows} x {cols} {what}", limit)

    def require_bytes(self, count: int, have: int | None = None) -> None:
        """Refuses a header that claims `count` bytes in all, if the file has fewer."""
        have = self._size if have is None else have
        if have is not None and have < count:
            raise FormatError(
                f"truncated: the header needs {count:,} bytes, and there are {have:,}"
            )

    def require_end(self) -> None:
        if self.take(HEAD).strip():
            raise FormatError(Message("there is more data after the maze", SEVERAL))

    def is_inverted(self) -> bool:
        """Whether `wall=0` swaps wall and open, in a format of numbers or a picture."""
        if self.wall not in (None, "0", "1"):
            raise ValueError(
                Message(
                    Option("wall", self.wall), " is for character grids; here it must be 0 or 1"
                )
            )
        return self.wall == "0"

    def has_dark_walls(self) -> bool | None:
        """Whether a picture's walls are dark, or None if the caller does not say."""
        return None if self.wall is None else not self.is_inverted()

    def with_wall_value(self, maze: Maze) -> Maze:
        if not self.is_inverted():
            return maze
        return inverse(maze)

    def with_wall_values(self, grids: Array) -> Array:
        if not self.is_inverted() or not len(grids):
            return grids
        tall = maze_of(grids._flat, (len(grids) * grids.shape[1], grids.shape[2]))
        return copied_array(self.with_wall_value(tall)._flat, grids.shape)

    def require_ones_are_walls(self, grids: Array) -> None:
        """A small grid can look inverted by chance, so most of the first few must."""
        some = grids[: _JUDGED_GRIDS * self.doubts_ones]
        mazes = (maze_of(grid._flat, grid.shape) for grid in some)
        if 2 * sum(map(outline.seems_inverted, mazes)) > len(some):
            raise outline.inversion_refusal()

    def of_bits(self, maze: Maze) -> Maze:
        """Applies `wall` to a maze of 0 and 1, and refuses one that looks inverted without it."""
        if self.doubts_ones and outline.seems_inverted(maze):
            raise outline.inversion_refusal()
        return self.with_wall_value(maze)

    def of_bit_stack(self, grids: Array) -> Array:
        self.require_ones_are_walls(grids)
        return self.with_wall_values(grids)

    def contents(self, bytes_per_square: int, spare: int = 1 << 20) -> bytes | bytearray:
        """All of the file. One that is too long for `max_squares` is refused without reading on."""
        if self._contents is None:
            limit = self.given_max_squares
            most = spare + bytes_per_square * limit if limit else sys.maxsize - 1
            if not self.is_longer_than(most):
                self._contents = self._take_all(most + 1)
            if self._contents is None or len(self._contents) > most:
                raise _over_limit(f"a file of more than {most:,} bytes", limit or MAX_SQUARES)
        return self._contents

    def _take_all(self, most: int) -> bytes | bytearray:
        if self._size is not None:
            machine.require_memory(2 * self._size, "reading the file")
        if isinstance(self._file, io.BytesIO) and self._size == len(self._file.getvalue()):
            self._file.seek(0)
            return self._file.read()  # which makes no copy
        taken = self.take(min(most, machine.LARGE))
        while len(taken) < most and (more := self.take(min(most - len(taken), machine.LARGE))):
            machine.require_memory(len(taken), "reading on in the file")
            taken += more
        return taken

    @property
    def is_picture(self) -> bool:
        """Whether it is in one of the formats that Pillow opens for us."""
        return _PICTURE.match(self.head) is not None

    @property
    def is_json_object(self) -> bool:
        return re.match(r'\s*\{\s*"[^"\n]*"\s*:', self.opening) is not None

    @property
    def is_json_of_objects(self) -> bool:
        return re.match(r"""\s*(\[\s*){1,2}\{\s*("[^"\n]*"|'\w*')\s*:""", self.opening) is not None

    @cached_property
    def opening(self) -> str:
        """The start of `text`, which is enough to tell most formats by."""
        return plain(decoded(self.head))

    @property
    def text_bytes(self) -> bytes | bytearray:
        unit = len("  ".encode(encoding := json.detect_encoding(self.head))) - len(
            " ".encode(encoding)
        )
        is_markup = self.opening.lstrip().startswith("<")
        return self.contents(unit * (_MARKUP_BYTES if is_markup else _TEXT_BYTES))

    @cached_property
    def text(self) -> str:
        """All of the file, with plain newlines and spaces."""
        machine.require_memory(4 * len(self.text_bytes), "reading the file as text")
        return plain(decoded(self.text_bytes))

    def lines_in_pieces(self, size: int) -> Iterator[list[str]]:
        """Whole lines, about `size` characters at a time, so that Ctrl-C need not wait for all."""
        own = io.BytesIO()
        own.writelines(rows_in_bands(memoryview(self.text_bytes)))
        own.seek(0)
        text = io.TextIOWrapper(own, json.detect_encoding(self.head), "replace")
        return iter(partial(text.readlines, size), [])


def _over_limit(size: str, limit: int) -> FormatError:
    cause = f"{size} is over the limit of {limit:,}; raise "
    return FormatError(Message(cause, Option("max_squares"), " to read it"))


def _bytes_left(file: IO[Any]) -> int | None:
    if isinstance(file, io.BytesIO):
        return len(file.getvalue()) - file.tell()
    # A gzip file's descriptor, for one, has another size than its contents.
    if isinstance(getattr(file, "raw", file), io.FileIO):
        status = os.fstat(file.fileno())
        if stat.S_ISREG(status.st_mode) and status.st_size:
            return status.st_size - file.tell()
    return None
