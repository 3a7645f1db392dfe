"""A small array that needs no NumPy, and that NumPy wraps without a copy."""

import sys
from collections.abc import Iterator, Sequence
from math import prod
from typing import Any, ClassVar, Literal, SupportsIndex, TypeAlias, overload

from .._base import machine
from .._base.arguments import is_sequence, item_index, shown, span
from .._base.publishing import public
from .._native.grid import address_of

ItemType: TypeAlias = Literal["?", "B", "i", "q", "Q", "d"]
ITEM_SIZES = {"?": 1, "B": 1, "i": 4, "q": 8, "Q": 8, "d": 8}
ITEM_NAMES = {"?": "bool", "B": "uint8", "i": "int32", "q": "int64", "Q": "uint64", "d": "float64"}

_BAND = 1 << 22
_ORDER = "<" if sys.byteorder == "little" else ">"
TYPE_STRINGS = {
    "?": "|b1",
    "B": "|u1",
    "i": f"{_ORDER}i4",
    "q": f"{_ORDER}i8",
    "Q": f"{_ORDER}u8",
    "d": f"{_ORDER}f8",
}


def bands(flat: memoryview) -> Iterator[tuple[int, bytes]]:
    """Copies of a long buffer's parts, with their offsets, so that Ctrl-C gets its turn."""
    for at in range(0, len(flat), _BAND):
        yield at, flat[at : at + _BAND].tobytes()


def same_bytes(first: memoryview, second: memoryview) -> bool:
    return len(first) == len(second) and all(a == b for a, b in zip(bands(first), bands(second)))


def swap_bytes(raw: bytearray, size: int) -> None:
    for low, high in zip(range(size // 2), reversed(range(size))):
        raw[low::size], raw[high::size] = raw[high::size], raw[low::size]


def blank(cls: type) -> Any:
    """What a `__reduce__` starts with, to make an instance for `__setstate__` to fill."""
    import copyreg

    return copyreg.__newobj__, (cls,)  # type: ignore[attr-defined]


def is_plain_number(value: object) -> bool:
    """NumPy's own numbers are left out, because they know how to compare with an array."""
    return hasattr(value, "__float__") and not hasattr(value, "__array__")


def refuse_number(array: object, other: object) -> None:
    """Python would call the two unequal, where a NumPy user expects an answer for each item."""
    if is_plain_number(other):
        raise TypeError(
            f"cannot compare a whole {type(array).__name__} with the number {shown(other)}; "
            "numpy.asarray() gives an array that compares item by item"
        )


@public
class Array:
    """A row-major array of uint8, int32, int64, uint64 or float64, which needs no NumPy.

    `a[i, j]` is a number, and `a[i]` and `a[i:j]` are views. It equals nested lists of the same
    items. `numpy.asarray(a)` wraps it without a copy.

    >>> steps = mazecore.distances([[0, 0], [1, 0]], (0, 0))
    >>> steps.shape, steps[1, 1], steps[0]
    ((2, 2), 2, Array([0, 1]))
    """

    __slots__ = ("__weakref__", "_flat", "_item", "_shape")
    __hash__: ClassVar[Any] = None

    _flat: memoryview
    _item: ItemType
    _shape: tuple[int, ...]
    _packed = False
    """Whether `_flat` is a new copy each time, as it is in a packed Maze."""

    def __init__(self, *args: Any, **options: Any) -> None:
        raise TypeError("an Array comes from calls such as distances(); it is not made directly")

    @staticmethod
    def _over(flat: memoryview, shape: tuple[int, ...], item: ItemType = "B") -> "Array":
        array = object.__new__(Array)
        array._flat, array._shape, array._item = flat, shape, item
        return array

    @property
    def shape(self) -> tuple[int, ...]:
        """The length along each dimension."""
        return self._shape

    @property
    def data(self) -> memoryview:
        """The items in place, with the array's shape. If there are none, it is flat."""
        shaped: Any = flat.cast(self._item, self._shape) if (flat := self._flat) else b""
        return memoryview(shaped)

    def __buffer__(self, flags: int) -> memoryview:
        if prod(self._shape):
            return self.data
        # NumPy prefers this to __array_interface__, and only ctypes gives a shape to no items.
        import ctypes

        name = "double" if self._item == "d" else ITEM_NAMES[self._item]
        kind = getattr(ctypes, f"c_{name}")
        for length in reversed(self._shape):
            kind *= length
        return memoryview(kind())

    @property
    def __array_interface__(self) -> dict[str, Any]:
        size, flat = ITEM_SIZES[self._item], self._flat[:]
        # pygame takes only an address, which is good while this object holds the memory.
        has_address = flat and not self._packed and sys.implementation.name == "cpython"
        return {
            "version": 3,
            "shape": self._shape,
            "typestr": TYPE_STRINGS[self._item],
            "data": (address_of(flat), flat.readonly) if has_address else flat,
            # Pillow asks for tobytes() when there are strides, and else for a buffer.
            "strides": tuple(size * prod(self._shape[i + 1 :]) for i in range(len(self._shape))),
        }

    def __dlpack__(
        self,
        *,
        stream: None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        from .._native.dlpack import capsule_of

        if stream is not None or dl_device not in (None, self.__dlpack_device__()):
            raise BufferError("the items are in the CPU's memory; give no stream and no device")
        flat, has_flags = self._flat, max_version is not None and max_version[0] >= 1
        # The first DLPack cannot say that memory is read-only.
        needs_copy = self._packed or (flat.readonly and not has_flags)
        if needs_copy and copy is False:
            cause = "it is packed" if self._packed else "this DLPack cannot mark it read-only"
            raise BufferError(f"the array must be copied, because {cause}")
        is_copy = bool(needs_copy or copy)
        flat = memoryview(bytearray(flat)) if is_copy else flat[:]
        return capsule_of(flat, self._shape, TYPE_STRINGS[self._item], has_flags, is_copy)

    def __dlpack_device__(self) -> tuple[int, int]:
        return 1, 0  # the CPU

    def __bytes__(self) -> bytes:
        return self.tobytes()

    def tobytes(self) -> bytes:
        r"""A copy of the items, row by row, in the byte order of this machine.

        >>> mazecore.Maze([[0, 0], [1, 0]]).tobytes()
        b'\x00\x00\x01\x00'
        """
        return self._flat.tobytes()

    def tolist(self) -> list[Any]:
        """A copy of the items as nested lists.

        >>> mazecore.distances([[0, 0], [1, 0]], (0, 0)).tolist()
        [[0, 1], [-1, 2]]
        """
        if not 0 < len(self._flat) <= _BAND and len(self._shape) > 1:
            return [part.tolist() for part in self]
        return self.data.tolist()

    def __len__(self) -> int:
        return self._shape[0]

    def __iter__(self) -> Iterator[Any]:
        if len(self._shape) == 1:
            return iter(self._flat.cast(self._item))
        return map(self.__getitem__, range(len(self)))

    @overload
    def __getitem__(self, key: slice) -> "Array": ...
    @overload
    def __getitem__(self, key: SupportsIndex | tuple[SupportsIndex, ...]) -> Any: ...
    def __getitem__(self, key: Any) -> Any:
        size = ITEM_SIZES[self._item]
        if isinstance(key, slice):
            first, count = span(key, len(self))
            first, shape = first * prod(self._shape[1:]), (count, *self._shape[1:])
        else:
            indices = key if isinstance(key, tuple) else (key,)
            if len(indices) > len(self._shape):
                raise IndexError(f"{len(indices)} indices are too many for shape {self._shape}")
            first, shape = 0, self._shape[len(indices) :]
            for index, length in zip(indices, self._shape):
                first = first * length + item_index(index, length)
            if not shape:
                return self._flat.cast(self._item)[first]
            first *= prod(shape)
        flat = self._flat[first * size : (first + prod(shape)) * size]
        return Array._over(flat, shape, self._item)

    def __eq__(self, other: object) -> bool:
        refuse_number(self, other)
        if isinstance(other, Array) and other._item == self._item:
            return self._shape == other._shape and same_bytes(self._flat, other._flat)
        if isinstance(other, (Array, list, tuple)):
            if (
                len(self._shape) == 1
                and not isinstance(other, Array)
                and set(map(type, other)) <= {int, bool, float}
            ):
                return self.tolist() == list(other)
            return len(self) == len(other) and all(map(_same_item, self, other))
        return NotImplemented

    def __contains__(self, value: object) -> bool:
        """Whether any item is this number, or any row this sequence."""
        if not is_sequence(value):
            return value in self._flat.cast(self._item)
        return any(_same_item(row, value) for row in self)

    def __repr__(self) -> str:
        if prod(self._shape) <= 64:
            return f"Array({self.tolist()})"
        return f"<Array of {ITEM_NAMES[self._item]}, shape {self._shape}>"

    def __reduce__(self) -> tuple[Any, ...]:
        state = {"shape": self._shape, "item": self._item, "byteorder": sys.byteorder}
        return *blank(Array), {**state, "bytes": bytearray(self._flat)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._shape, self._item, raw = state["shape"], state["item"], state["bytes"]
        if state["byteorder"] != sys.byteorder:
            swap_bytes(raw, ITEM_SIZES[self._item])
        self._flat = memoryview(raw)


Sequence.register(Array)  # which is what Polars asks of a column


def is_position(key: object) -> bool:
    """Whether it is one row of an Array of positions, such as `batch.starts[0]`."""
    return isinstance(key, Array) and key.shape == (2,)


def new_array(shape: tuple[int, ...], item: ItemType, what: str, *advice: str) -> Array:
    """An array of zeros. `what` and `advice` are for the error if it does not fit."""
    return Array._over(machine.allocate(prod(shape) * ITEM_SIZES[item], what, *advice), shape, item)


def copied_array(items: Any, shape: tuple[int, ...], item: ItemType = "B") -> Array:
    """Copies any buffer that already holds items of that type."""
    return Array._over(memoryview(bytearray(items)), shape, item)


def _same_item(ours: object, theirs: object) -> bool:
    return is_sequence(ours) == is_sequence(theirs) and bool(ours == theirs)
