"""The loops behind the file formats. Each takes a band, which is whole rows of squares."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, TypeAlias

from .._base.arguments import Position, Shape
from .call import Call, cpu, ffi, lib
from .grid import Squares

Band: TypeAlias = bytes | bytearray

FIRST_JOINED_POST: int = lib.MC_FIRST_JOINED_POST

_WORD_SIZE = ffi.sizeof("mc_word")
_SLACK = 64  # for the C to write past its end

_POSITION_SIZE = ffi.sizeof("int32_t[2]")
_STEP = 1 << 22


def _grid(band: Band, cols: int, skipped_rows: int = 0) -> tuple[Any, Any]:
    """The mc_grid, and the pointer that keeps its squares in place."""
    squares = ffi.from_buffer("uint8_t[]", band)
    rows = len(band) // cols - skipped_rows
    return ffi.new("mc_grid *", (squares + skipped_rows * cols, rows, cols)), squares


def _written(text: Any, length: int) -> bytes:
    return bytes(ffi.buffer(text, length))


_uncleared = ffi.new_allocator(should_clear_after_alloc=False)


class Alphabet:
    """How to spell rows. `words` has those for each value of a square, from 0.

    Give four lists to tell apart even and odd columns of even rows, and then those of odd rows.
    The `separator` goes between squares.
    """

    def __init__(
        self,
        *words: Sequence[bytes],
        separator: bytes = b"",
        before: bytes = b"",
        after: bytes = b"",
    ) -> None:
        def word(text: bytes) -> tuple[list[int], int]:
            return list(text), len(text)

        tables = [[word(each + separator) for each in table] for table in words] * (4 // len(words))
        fields = (tables[:2], tables[2:]), word(before), word(after), len(separator)
        self._alphabet = ffi.new("mc_alphabet *", fields)
        self._longest = max(length for table in tables for _, length in table)
        self._tables, self._fixed = tables, len(before + after) - len(separator)

    @cached_property
    def _starts(self) -> Any:
        """Tells a word by its first byte. The words must have one length in each kind of column."""
        starts = ffi.new("mc_word_starts *", {"before": self._alphabet.before.length})
        starts.even, starts.odd = (table[0][1] for table in self._tables[:2])
        for kind, table in enumerate(self._tables):
            for value, (word, _) in enumerate(table):
                starts.values[kind // 2][kind % 2][word[0]] = value
        return starts

    def cols_in(self, length: int) -> int:
        """The squares in a row of so many bytes, or 0 if no row has that many."""
        pairs, rest = divmod(length - self._fixed, self._starts.even + self._starts.odd)
        return max(0, int(2 * pairs + bool(rest))) if rest in (0, self._starts.even) else 0

    def unspell(self, text: memoryview, cols: int, top: int) -> bytearray:
        """The squares that whole rows would spell. Only spelling them again shows that they do."""
        pairs, rest = divmod(cols, 2)
        length = self._fixed + (pairs + rest) * self._starts.even + pairs * self._starts.odd
        band = bytearray(len(text) // length * cols)
        with Call(0, None) as call:
            sizes = length, top, len(band) // cols, cols
            lib.mc_unspell_rows(self._starts, call.pointer(text), *sizes, call.pointer(band))
        return band

    def spell(self, band: Band, cols: int, top: int = 0) -> bytes:
        grid, _squares = _grid(band, cols)
        text = _uncleared(
            "uint8_t[]", len(band) * self._longest + 2 * _WORD_SIZE * grid.rows + _SLACK
        )
        return _written(text, lib.mc_spell_rows(self._alphabet, grid, top % 2, text))


def with_posts_joined(bands: Iterable[Band], cols: int) -> Iterator[Band]:
    """Each post becomes FIRST_JOINED_POST plus the direction mask of its walls."""
    waiting, top = bytes(cols), 0
    for band in chain(bands, [bytes(cols)]):
        waiting = waiting[-2 * cols :] + band
        grid, _squares = _grid(waiting, cols)
        if grid.rows > 2:
            joined = bytearray(len(waiting) - 2 * cols)
            with ffi.from_buffer("uint8_t[]", joined) as pointer:
                lib.mc_join_posts(grid, top, pointer)
            top += grid.rows - 2
            yield joined


def pad(band: Band, cols: int, left: int, right: int) -> bytearray:
    """Adds so many columns of wall to each side of the band."""
    grid, _squares = _grid(band, cols)
    out: bytearray = bytearray(b"\1") * (grid.rows * (left + cols + right))
    with ffi.from_buffer("uint8_t[]", out) as pointer:
        lib.mc_copy_rows(grid, left + cols + right, pointer + left)
    return out


def scanlines(band: Band, cols: int, scale: int, depth: int, lines: int) -> bytearray:
    grid, _squares = _grid(band, cols)
    pixels = _uncleared("uint8_t[]", cols * scale + _SLACK)
    layout = ffi.new("mc_png_layout *", (scale, depth, lines, pixels, cpu()))
    out = bytearray(grid.rows * lines * (1 + (cols * scale * depth + 7) // 8))
    with ffi.from_buffer("uint8_t[]", out) as pointer:
        lib.mc_make_scanlines(layout, grid, pointer)
    return out


class Pen:
    """Writes SVG path data for the bands of one picture, in order. `corner` is its first square."""

    def __init__(self, shape: Shape, corner: Position) -> None:
        self._cols, self._corner, self._row = shape[1], corner, 0
        self._above: Band = bytes(shape[1])
        self._tops = ffi.new("int64_t[]", shape[1] // 2 + 1)
        self._longest_shape = 5 * (len(str(max(shape) + 2)) + 2)

    def _text_for(self, band: Band) -> Any:
        """A square begins at most one shape."""
        return _uncleared("uint8_t[]", (len(band) + self._cols) * self._longest_shape + _SLACK)

    def slabs(self, band: Band) -> bytes:
        (grid, _squares), text = _grid(band, self._cols), self._text_for(band)
        return _written(text, lib.mc_write_slabs(grid, self._row, *self._corner, text))

    def strokes(self, band: Band) -> bytes:
        """The last band must be a row that is all open."""
        (grid, _squares), text = (
            _grid(bytes(self._above) + band, self._cols, 1),
            self._text_for(band),
        )
        length = lib.mc_write_strokes(grid, self._row, *self._corner, self._tops, cpu(), text)
        return _written(text, length)

    def move_past(self, band: Band) -> None:
        self._above, self._row = band[-self._cols :], self._row + len(band) // self._cols


def note_route(squares: Squares, positions: memoryview, bits: memoryview | None) -> int | None:
    """Sets a bit for each position's square. It gives the number of the first that is not open."""
    with Call(0, None) as call:
        grid, marks = squares.to_c(call), call.pointer(bits)
        for at in range(0, len(positions), _STEP):
            part = positions[at : at + _STEP]
            count = len(part) // _POSITION_SIZE
            good = lib.mc_note_route(grid, call.pointer(part, "int32_t[]"), count, marks)
            if good < count:
                return int(at // _POSITION_SIZE + good)
    return None


def paint_route(bits: memoryview, first: int, mark: int, band: bytearray) -> None:
    with Call(0, None) as call:
        lib.mc_paint_route(call.pointer(bits), first, len(band), mark, call.pointer(band))


def paint_marked(route: memoryview, mark: int, band: bytearray) -> None:
    """`route` has a byte for each square of the band."""
    with Call(0, None) as call:
        lib.mc_paint_marked(call.pointer(route), len(band), mark, call.pointer(band))


def paint_outside(
    squares: Squares, lattice: Position, top: int, mark: int, band: bytearray
) -> None:
    """`band` is whole rows from row `top`, and the lattice's first cell is inside the grid."""
    with Call(0, None) as call:
        grid, rows = squares.to_c(call), len(band) // squares.shape[1]
        lib.mc_paint_outside(grid, lattice, top, rows, mark, call.pointer(band))


def largest(numbers: memoryview) -> int:
    parts = (numbers[at : at + _STEP] for at in range(0, len(numbers), _STEP))
    return max(int(lib.mc_largest(ffi.from_buffer("int32_t[]", p), len(p) // 4)) for p in parts)


def paint_heat(
    distances: memoryview, farthest: int, first_shade: int, band: bytearray, at: int
) -> None:
    """Shades the band's squares by their distances, beginning at offset `at`."""
    with Call(0, None) as call:
        numbers, count = call.pointer(distances, "int32_t[]"), len(distances) // 4
        assert at + count <= len(band)
        lib.mc_paint_heat(numbers, count, farthest, first_shade, call.pointer(band) + at)


def find_bad_position(
    squares: memoryview, shape: Shape, stride: int, positions: memoryview
) -> int | None:
    count = positions.nbytes // 8
    with Call(0, None) as call:
        pairs = call.pointer(positions, "int32_t[]")
        found: int = lib.mc_find_bad_position(call.grid(squares, shape), stride, pairs, count)
    return found if found < count else None
